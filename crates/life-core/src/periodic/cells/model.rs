//! A problem as variables and constraints.
//!
//! A variable says whether a site, and each that the symmetry makes equal to it, is in state 1.
//! Under a Generations rule the other states follow from when a cell was last alive. A block's
//! constraint then gives a helper variable, "alive next unless it is dying", and clauses do the rest.
//! Clauses also tie together the generations of a cell that is stable, or of a shorter period.

use std::collections::BTreeSet;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::periodic::implications::{ALIVE, DEAD, Implications, SLOTS, WEIGHTS};
use crate::periodic::problem::{Isometry, Problem, Site};
use crate::periodic::sweep::Sweep;
use crate::rule::LinearMap;

/// The variable of every site that cannot be alive.
pub(super) const OUTSIDE: u32 = 0;

/// The most variables by which a pattern is compared with its images.
const MAX_COMPARED: usize = 256;

/// A variable with a value: `2 * variable`, and 1 more for alive.
pub(super) type Literal = u32;

pub(super) fn literal(variable: u32, alive: bool) -> Literal {
    2 * variable + u32::from(alive)
}

/// The digit of a descriptor that a literal gives its variable.
#[inline]
pub(super) fn digit(literal: Literal) -> u8 {
    if literal & 1 == 1 { ALIVE } else { DEAD }
}

#[derive(Debug)]
pub(super) struct Model {
    pub problem: Arc<Problem>,
    pub implications: Box<Implications>,
    /// The variable of each site. They are numbered from 1 in the order of the sweep.
    pub variables: Vec<u32>,
    /// The first helper variable, after those of sites.
    pub first_helper: u32,
    /// The variables in each block's descriptor. Block 0 only pads the `occurrences`.
    pub blocks: Vec<[u32; SLOTS]>,
    /// For each variable, the blocks that it is in, with its weight there.
    pub occurrences: Vec<[(u32, u16); SLOTS]>,
    pub clauses: Vec<SmallVec<[Literal; 4]>>,
    /// For each literal, the clauses that hold its opposite. Empty if there are no clauses.
    pub watchers: Vec<Vec<u32>>,
    /// Pairs of variables that the clauses make equal.
    pub equalities: Vec<[u32; 2]>,
    /// The known cells.
    pub given: Vec<Literal>,
    /// Variables of row 0, of which one must be alive if the pattern can slide there.
    pub front: Option<Vec<u32>>,
    /// For each way to take a solution to another, the images of the first variables.
    pub images: Vec<Vec<u32>>,
}

/// The most bytes that a model takes, and that a thread takes to search it.
pub(in crate::periodic) fn size(problem: &Problem) -> (u64, u64) {
    let blocks = ((problem.width + 2) * (problem.height + 2) * problem.period) as u64;
    let ageing_clauses = match problem.dying_states() as u64 {
        0 => 0,
        dying => blocks * (dying + 6),
    };
    let equality_clauses = 2 * problem.known.repeating.len() as u64 * problem.period as u64;
    let images = 8 * MAX_COMPARED as u64 * problem.period as u64;
    let shared = (1 << 19) + images + 256 * blocks + 160 * (ageing_clauses + equality_clauses);
    (shared, 320 * blocks)
}

impl Model {
    pub(super) fn new(problem: Arc<Problem>, sweep: &Sweep) -> Self {
        let mut model = Self {
            implications: Box::new(*problem.implications()),
            variables: vec![OUTSIDE; problem.sites()],
            first_helper: 1,
            blocks: vec![[OUTSIDE; SLOTS]],
            occurrences: Vec::new(),
            clauses: Vec::new(),
            watchers: Vec::new(),
            equalities: Vec::new(),
            given: Vec::new(),
            front: None,
            images: Vec::new(),
            problem: Arc::clone(&problem),
        };
        let sites = model.number_sites(&problem, sweep);
        let leads = |&(_, row, t): &Site| row == 0 && (t == 0 || !sweep.can_rephase());
        let front = sweep_order(&problem, sweep, 0).filter(leads);
        let front = front.map(|(column, row, t)| model.variable(sweep.site(column, row, t)));
        model.front = sweep.can_slide(&problem).then(|| front.collect());
        model.fix_known_cells(&problem);
        model.occurrences = vec![Default::default(); model.first_helper as usize];
        model.add_blocks(&problem, sweep);
        model.tie_repeating_cells(&problem);
        model.watch_clauses();
        model.find_images(&problem, sweep, &sites);
        model
    }

    fn add_blocks(&mut self, problem: &Problem, sweep: &Sweep) {
        let stable = problem.known.repeating.iter();
        let stable = stable.filter(|cell| cell.period == 1);
        let stable = BTreeSet::from_iter(stable.map(|cell| (cell.x.into(), cell.y.into())));
        let is_still = |x, y| stable.contains(&(x, y)) || problem.index((x, y, 0)).is_none();
        for (column, row, t) in sweep_order(problem, sweep, 1) {
            let site @ (x, y, _) = sweep.site(column, row, t);
            // A block of stable cells says the same in every generation.
            let is_repeat = t > 0
                && !stable.is_empty()
                && (0..9).all(|at| is_still(x - 1 + at % 3, y - 1 + at / 3));
            // One of each orbit is enough. Those that lie farther out state nothing new.
            let orbit = problem.orbit(site);
            let first = orbit.filter(|&(x, y, _)| problem.is_near(x, y)).min();
            if !is_repeat && first == Some(site) {
                self.add_block(problem, site);
            }
        }
    }

    fn tie_repeating_cells(&mut self, problem: &Problem) {
        for cell in &problem.known.repeating {
            for t in 0..problem.period {
                let pair = [t, t + i64::from(cell.period)]
                    .map(|t| self.variable((cell.x.into(), cell.y.into(), t)));
                let [now, later] = pair;
                if now != later {
                    self.equalities.push(pair);
                    for alive in [false, true] {
                        let clause = [literal(now, alive), literal(later, !alive)];
                        self.clauses.push(clause[..].into());
                    }
                }
            }
        }
    }

    fn find_images(&mut self, problem: &Problem, sweep: &Sweep, sites: &[Site]) {
        let mut isometries = Vec::new();
        for delay in 0..Sweep::delays(problem) {
            if delay > 0 {
                isometries.push(Isometry::new(LinearMap::SQUARE[0], delay));
            }
            if sweep.can_mirror(problem) {
                isometries.push(Isometry::new(sweep.mirror(), delay));
            }
        }
        for isometry in isometries {
            let image = |&site| self.variable(problem.image(site, isometry));
            let images = sites.iter().take(MAX_COMPARED).map(image).collect();
            self.images.push(images);
        }
    }

    /// For each prime by which the period could be divided, the pairs of variables that would then
    /// all be equal.
    pub(super) fn subperiods(&self) -> impl Iterator<Item = impl Iterator<Item = [u32; 2]>> {
        let problem = &*self.problem;
        let (dx, dy) = problem.displacement;
        problem.subperiod_divisors().map(move |q| {
            let sites = problem.all_sites().zip(&self.variables);
            sites.map(move |((x, y, t), &variable)| {
                let later = (x + dx / q, y + dy / q, t + problem.period / q);
                [variable, self.variable(later)]
            })
        })
    }

    pub(super) fn variable(&self, site: Site) -> u32 {
        self.problem
            .index(site)
            .map_or(OUTSIDE, |index| self.variables[index])
    }

    /// Gives each orbit that can be alive a variable, and returns a site for each variable.
    fn number_sites(&mut self, problem: &Problem, sweep: &Sweep) -> Vec<Site> {
        let can_live = |site| problem.can_live(site);
        let mut sites = Vec::new();
        for (column, row, t) in sweep_order(problem, sweep, 0) {
            let site = sweep.site(column, row, t);
            if self.variable(site) == OUTSIDE && problem.orbit(site).all(can_live) {
                for index in problem.orbit(site).filter_map(|image| problem.index(image)) {
                    self.variables[index] = self.first_helper;
                }
                self.first_helper += 1;
                sites.push(site);
            }
        }
        sites
    }

    fn fix_known_cells(&mut self, problem: &Problem) {
        for cell in problem.known.fixed.iter().filter(|cell| cell.alive) {
            self.given.push(literal(self.variable(cell.site()), true));
        }
        let dead = BTreeSet::from_iter(problem.known_dead_sites().map(|site| self.variable(site)));
        self.given
            .extend(dead.into_iter().map(|variable| literal(variable, false)));
    }

    fn add_block(&mut self, problem: &Problem, (x, y, t): Site) {
        let mut block: [u32; SLOTS] = std::array::from_fn(|slot| match slot as i64 {
            9 => self.variable((x, y, t + 1)),
            bit => self.variable((x + 1 - bit % 3, y + 1 - bit / 3, t)),
        });
        let mut recent =
            Vec::from_iter((1..=problem.dying_states()).map(|age| self.variable((x, y, t - age))));
        recent.retain(|&variable| variable != OUTSIDE);
        if !recent.is_empty() {
            block[9] = self.add_ageing(block[4], block[9], recent);
        }
        let number = self.blocks.len() as u32;
        for (&variable, weight) in block.iter().zip(WEIGHTS).filter(|slot| *slot.0 != OUTSIDE) {
            // A variable has at most one occurrence for each slot, as one block of an orbit is kept.
            let mut occurrences = self.occurrences[variable as usize].iter_mut();
            if let Some(found) = occurrences.find(|(block, _)| [number, 0].contains(block)) {
                *found = (number, found.1 + weight);
            }
        }
        self.blocks.push(block);
    }

    /// Returns a helper that `next` equals, unless the cell is not alive `now` but was in a `recent`
    /// generation.
    fn add_ageing(&mut self, now: u32, next: u32, mut recent: Vec<u32>) -> u32 {
        let helper = self.occurrences.len() as u32;
        self.occurrences.push(Default::default());
        recent.sort_unstable();
        recent.dedup();
        let alive = |variable| literal(variable, true);
        let dead = |variable| literal(variable, false);
        let mut add = |clause: &[Literal]| self.clauses.push(clause.into());
        add(&[dead(next), alive(helper)]);
        add(&[dead(helper), dead(now), alive(next)]);
        for &before in &recent {
            add(&[dead(before), alive(now), dead(next)]);
        }
        let mut unless_dying = vec![dead(helper), alive(next)];
        unless_dying.extend(recent.into_iter().map(alive));
        add(&unless_dying);
        helper
    }

    fn watch_clauses(&mut self) {
        if !self.clauses.is_empty() {
            self.watchers = vec![Vec::new(); 2 * self.occurrences.len()];
        }
        for (number, clause) in (0..).zip(&mut self.clauses) {
            clause.sort_unstable();
            clause.dedup();
            for &literal in clause.iter() {
                self.watchers[literal as usize ^ 1].push(number);
            }
        }
    }
}

/// The columns, rows and generations of the box and a margin round it, in the order of the search.
///
/// Rows go by their distance from a ship's front, which moves on a little with each generation.
fn sweep_order(
    problem: &Problem,
    sweep: &Sweep,
    margin: i64,
) -> impl Iterator<Item = Site> + use<> {
    let columns = -margin..sweep.columns + margin;
    let period = problem.period;
    let rows = (-margin..sweep.rows + margin).flat_map(|row| (0..period).map(move |t| (row, t)));
    let mut rows = Vec::from_iter(rows);
    rows.sort_unstable_by_key(|&(row, t)| (row * period + t * sweep.forwards, t));
    rows.into_iter()
        .flat_map(move |(row, t)| columns.clone().map(move |column| (column, row, t)))
}
