//! A problem as variables and constraints.
//!
//! A variable says whether a site, and each that the symmetry makes equal to it, is in state 1.
//! Under a Generations rule the other states follow from when a cell was last alive. A block's
//! constraint then gives a helper variable, "alive next unless it is dying", and clauses do the rest.

use std::sync::Arc;

use smallvec::SmallVec;

use super::implications::{ALIVE, DEAD, Implications, SLOTS, WEIGHTS, implications};
use crate::periodic::PeriodicError;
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
    /// The known cells.
    pub given: Vec<Literal>,
    /// Variables of row 0, of which one must be alive if the pattern can slide there.
    pub front: Option<Vec<u32>>,
    /// For each way to take a solution to another, the images of the first variables.
    pub images: Vec<Vec<u32>>,
}

impl Model {
    /// The most bytes that one takes, and that a thread takes to search it.
    pub(super) fn size(problem: &Problem) -> (u64, u64) {
        let blocks = ((problem.width + 2) * (problem.height + 2) * problem.period) as u64;
        let clauses = match problem.dying_states() as u64 {
            0 => 0,
            dying => dying + 6,
        };
        let images = 8 * MAX_COMPARED as u64 * problem.period as u64;
        (
            (1 << 19) + images + blocks * (256 + 160 * clauses),
            blocks * 320,
        )
    }

    pub(super) fn new(problem: Arc<Problem>, sweep: &Sweep) -> Result<Self, PeriodicError> {
        let mut model = Self {
            implications: implications(&problem.block.table()),
            variables: vec![OUTSIDE; problem.sites()],
            first_helper: 1,
            blocks: vec![[OUTSIDE; SLOTS]],
            occurrences: Vec::new(),
            clauses: Vec::new(),
            watchers: Vec::new(),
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
        model.fix_known_cells(&problem)?;
        model.occurrences = vec![Default::default(); model.first_helper as usize];
        for (column, row, t) in sweep_order(&problem, sweep, 1) {
            let site = sweep.site(column, row, t);
            // One of each orbit is enough. Those that lie farther out state nothing new.
            let is_near = |&(x, y, _): &Site| {
                (-1..=problem.width).contains(&x) && (-1..=problem.height).contains(&y)
            };
            if problem.orbit(site).filter(is_near).min() == Some(site) {
                model.add_block(&problem, site);
            }
        }
        model.watch_clauses();
        let mirror = sweep.can_mirror(&problem).then(|| sweep.mirror());
        for delay in 0..Sweep::delays(&problem) {
            for map in (delay > 0)
                .then_some(LinearMap::SQUARE[0])
                .into_iter()
                .chain(mirror)
            {
                let image = |&site| model.variable(problem.image(site, Isometry::new(map, delay)));
                model
                    .images
                    .push(sites.iter().take(MAX_COMPARED).map(image).collect());
            }
        }
        Ok(model)
    }

    pub(super) fn variable(&self, site: Site) -> u32 {
        self.problem
            .index(site)
            .map_or(OUTSIDE, |index| self.variables[index])
    }

    /// Gives each orbit that can be alive a variable, and returns a site for each variable.
    fn number_sites(&mut self, problem: &Problem, sweep: &Sweep) -> Vec<Site> {
        let can_live = |(x, y, t): Site| {
            // It must be born from within the box, and stay within it while it is dying.
            let (before_x, before_y, _) = problem.wrap((x, y, t - 1));
            (-1..=problem.width).contains(&before_x)
                && (-1..=problem.height).contains(&before_y)
                && [0, problem.dying_states()]
                    .iter()
                    .all(|age| problem.index((x, y, t + age)).is_some())
        };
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

    fn fix_known_cells(&mut self, problem: &Problem) -> Result<(), PeriodicError> {
        let mut is_dead = vec![false; self.first_helper as usize];
        for cell in problem.known.iter().filter(|cell| !cell.alive) {
            for age in 0..=problem.dying_states() {
                let site = (
                    cell.x.into(),
                    cell.y.into(),
                    i64::from(cell.generation) - age,
                );
                is_dead[self.variable(site) as usize] = true;
            }
        }
        for cell in problem.known.iter().filter(|cell| cell.alive) {
            let x = cell.x;
            let y = cell.y;
            let generation = cell.generation;
            let cause = match self.variable((x.into(), y.into(), generation.into())) {
                OUTSIDE => "the pattern would leave the box",
                variable if is_dead[variable as usize] => "it is also known to be dead",
                variable => {
                    self.given.push(literal(variable, true));
                    continue;
                }
            };
            return Err(PeriodicError::Contradiction {
                x,
                y,
                generation,
                cause,
            });
        }
        let dead = (1..self.first_helper).filter(|&variable| is_dead[variable as usize]);
        self.given
            .extend(dead.map(|variable| literal(variable, false)));
        Ok(())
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
        recent
            .iter()
            .for_each(|&before| add(&[dead(before), alive(now), dead(next)]));
        add(&Vec::from_iter(
            [dead(helper), alive(next)]
                .into_iter()
                .chain(recent.into_iter().map(alive)),
        ));
        helper
    }

    fn watch_clauses(&mut self) {
        if !self.clauses.is_empty() {
            self.watchers = vec![Vec::new(); 2 * self.occurrences.len()];
        }
        for (number, clause) in (0..).zip(&mut self.clauses) {
            clause.sort_unstable();
            clause.dedup();
            clause
                .iter()
                .for_each(|&literal| self.watchers[literal as usize ^ 1].push(number));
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
