//! A model as clauses for the SAT solver. Every leaf of the tree of cells satisfies them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;

use batsat::Lit;

use super::model::{Literal, Model, OUTSIDE};
use crate::periodic::implications::{ALIVE, CONFLICT, DESCRIPTORS, UNKNOWN, WEIGHTS, digits};
use crate::sat::{CLAUSE_WORK, Sat};

/// The conflicts in one call of the solver, after which the search can stop.
const SLICE: u32 = 1000;

/// The variables by which a pattern is compared with its images. Later ones seldom decide.
const COMPARED: usize = 64;

/// About the bytes of a model's formula before it has learned anything, under a rule like Life.
pub(super) fn size(model: &Model) -> u64 {
    30_000 * model.blocks.len() as u64
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Possible,
    Impossible,
    Undecided,
}

/// A number in unary: the nth literal, from 0, must hold if the number is over n.
type Counter = Vec<Lit>;

pub(super) struct Formula {
    sat: Sat,
    /// For each variable of the model, the literal that says that it is alive.
    alive: Vec<Lit>,
    /// The population of each phase, counted as far as the first cap.
    populations: Vec<Counter>,
    /// The lowest cap that has been stated.
    cap: u64,
    /// Whether each variable is alive in the last solution, or nothing if that is over the cap.
    witness: Vec<bool>,
    work: u64,
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Formula").finish_non_exhaustive()
    }
}

impl Formula {
    pub(super) fn new(model: &Model) -> Self {
        let mut formula = Self {
            sat: Sat::new(),
            alive: Vec::new(),
            populations: Vec::new(),
            cap: u64::MAX,
            witness: Vec::new(),
            work: 0,
        };
        formula.add_variables(model);
        formula.add(vec![!formula.alive[OUTSIDE as usize]]);
        for &literal in &model.given {
            formula.add(vec![formula.literal(literal)]);
        }
        formula.add_blocks(model);
        for clause in &model.clauses {
            formula.add(clause.iter().map(|&it| formula.literal(it)).collect());
        }
        let some_alive = model.front.as_ref().unwrap_or(&model.variables);
        formula.add(some_alive.iter().map(|&it| formula.cell(it)).collect());
        for pairs in model.subperiods() {
            formula.add_difference(pairs);
        }
        for images in &model.images {
            formula.add_order(images);
        }
        formula
    }

    fn cell(&self, variable: u32) -> Lit {
        self.alive[variable as usize]
    }

    fn literal(&self, literal: Literal) -> Lit {
        self.cell(literal / 2) ^ (literal & 1 == 0)
    }

    fn add(&mut self, mut clause: Vec<Lit>) {
        self.sat.add(&mut clause);
        self.work += CLAUSE_WORK;
    }

    /// Variables that must be equal share a literal.
    fn add_variables(&mut self, model: &Model) {
        let mut lower = Vec::from_iter(0..model.occurrences.len());
        for &[a, b] in &model.equalities {
            let entry = &mut lower[a.max(b) as usize];
            *entry = (*entry).min(a.min(b) as usize);
        }
        for lower in lower {
            let literal = match self.alive.get(lower) {
                Some(&literal) => literal,
                None => self.sat.variable(),
            };
            self.alive.push(literal);
        }
    }

    /// Forbids in each block every descriptor that is a conflict, and has no known cell to spare.
    fn add_blocks(&mut self, model: &Model) {
        let is_conflict = |descriptor: u16| model.implications[usize::from(descriptor)] == CONFLICT;
        let is_minimal = |&descriptor: &u16| {
            let mut slots = digits(descriptor).into_iter().zip(WEIGHTS);
            slots.all(|(digit, weight)| {
                digit == UNKNOWN || !is_conflict(descriptor - weight * u16::from(digit))
            })
        };
        let conflicts = (0..DESCRIPTORS).filter(|&it| is_conflict(it));
        let conflicts = Vec::from_iter(conflicts.filter(is_minimal).map(digits));
        for block in &model.blocks[1..] {
            for conflict in &conflicts {
                let slots = block.iter().zip(conflict);
                let known = slots.filter(|&(_, &digit)| digit != UNKNOWN);
                let differs =
                    known.map(|(&variable, &digit)| self.cell(variable) ^ (digit == ALIVE));
                let clause = Vec::from_iter(differs);
                // At the edges of the box and among stable cells, most clauses always hold.
                let holds = |&it: &Lit| it == !self.cell(OUTSIDE) || clause.contains(&!it);
                if clause.iter().any(holds) {
                    self.work += 1;
                } else {
                    self.add(clause);
                }
            }
        }
    }

    /// Says that the variables of at least one pair differ.
    fn add_difference(&mut self, pairs: impl Iterator<Item = [u32; 2]>) {
        let pairs = BTreeSet::from_iter(pairs.map(|pair| pair.map(|it| self.cell(it))));
        let mut differences = Vec::new();
        for [a, b] in pairs.into_iter().filter(|[a, b]| a != b) {
            let differs = self.sat.variable();
            self.add(vec![!differs, a, b]);
            self.add(vec![!differs, !a, !b]);
            differences.push(differs);
        }
        self.add(differences);
    }

    /// Says that the pattern is alive at its first difference from an image.
    fn add_order(&mut self, images: &[u32]) {
        let mut equal_so_far = !self.cell(OUTSIDE);
        for (own, &image) in (1..).zip(images).take(COMPARED) {
            let own = self.cell(own);
            let image = self.cell(image);
            let still_equal = self.sat.variable();
            self.add(vec![!equal_so_far, own, !image]);
            self.add(vec![!equal_so_far, own, still_equal]);
            self.add(vec![!equal_so_far, !image, still_equal]);
            equal_so_far = still_equal;
        }
    }

    /// Says that some phase has at most `cap` live cells.
    fn lower_cap(&mut self, model: &Model, cap: u64) {
        let problem = &*model.problem;
        self.cap = cap;
        if self.populations.is_empty() {
            let mut sums = BTreeMap::new();
            for t in 0..problem.period {
                let area = [0..problem.width, 0..problem.height];
                let population = self.count(model, area, t, &mut sums);
                self.populations.push(population);
            }
        }
        let is_within = |counter: &Counter| counter.get(cap as usize).map(|&is_over| !is_over);
        if let Some(clause) = self.populations.iter().map(is_within).collect() {
            self.add(clause);
        }
        self.witness.clear();
    }

    /// Counts a rectangle's live cells by halves, so that the solver can learn bounds on regions.
    /// `sums` lets the phases share the counters of stable regions.
    fn count(
        &mut self,
        model: &Model,
        [columns, rows]: [Range<i64>; 2],
        t: i64,
        sums: &mut BTreeMap<[Counter; 2], Counter>,
    ) -> Counter {
        let width = columns.end - columns.start;
        let height = rows.end - rows.start;
        let halves = if width * height == 1 {
            return vec![self.cell(model.variable((columns.start, rows.start, t)))];
        } else if width > height {
            let middle = columns.start + width / 2;
            [columns.start..middle, middle..columns.end].map(|half| [half, rows.clone()])
        } else {
            let middle = rows.start + height / 2;
            [rows.start..middle, middle..rows.end].map(|half| [columns.clone(), half])
        };
        let halves = halves.map(|half| self.count(model, half, t, sums));
        let sum = sums.entry(halves);
        sum.or_insert_with_key(|[a, b]| self.sum(a, b)).clone()
    }

    fn sum(&mut self, a: &[Lit], b: &[Lit]) -> Counter {
        let length = (a.len() + b.len()).min(self.cap as usize + 1);
        let sum = Counter::from_iter((0..length).map(|_| self.sat.variable()));
        let at_least = |counter: &[Lit], n: usize| n.checked_sub(1).map(|at| counter[at]);
        for i in 0..=a.len() {
            for j in (0..=b.len()).filter(|j| (1..=length).contains(&(i + j))) {
                let premises = at_least(a, i).into_iter().chain(at_least(b, j));
                let mut clause = Vec::from_iter(premises.map(|premise| !premise));
                clause.push(sum[i + j - 1]);
                self.add(clause);
            }
        }
        sum
    }

    /// Works for one slice on whether a pattern within the cap can have the literals of a path. The
    /// cap must never rise from one call to the next.
    pub(super) fn solve(&mut self, model: &Model, path: &[Literal], cap: Option<u64>) -> Verdict {
        let cap = cap.unwrap_or(u64::MAX);
        debug_assert!(cap <= self.cap);
        if cap < self.cap.min(model.problem.area() as u64) {
            self.lower_cap(model, cap);
        }
        if !self.witness.is_empty() && path.iter().all(|&literal| self.is_in_witness(literal)) {
            return Verdict::Possible;
        }
        let assumptions = Vec::from_iter(path.iter().map(|&it| self.literal(it)));
        let (answer, work) = self.sat.solve(&assumptions, SLICE);
        self.work += work;
        match answer {
            Some(true) => {
                self.witness = self.alive.iter().map(|&it| self.sat.holds(it)).collect();
                Verdict::Possible
            }
            Some(false) => Verdict::Impossible,
            None => Verdict::Undecided,
        }
    }

    /// Whether a literal holds in the solution behind the last verdict, which must be `Possible`.
    pub(super) fn is_in_witness(&self, literal: Literal) -> bool {
        self.witness[literal as usize / 2] == (literal & 1 == 1)
    }

    /// The work done since this was last called.
    pub(super) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.sat.bytes()
    }
}
