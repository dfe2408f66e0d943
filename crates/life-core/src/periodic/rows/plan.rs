//! What is fixed about a search by rows, and shared by all threads.

use std::sync::Arc;

use super::tables::Step;
use crate::periodic::byte_set::ByteSet;
use crate::periodic::problem::Problem;
use crate::periodic::sweep::Sweep;

pub(super) const MAX_PERIOD: usize = 16;

/// Two layers, and two bits for the subperiods, must fit the 128 bits of a dead end's key.
const MAX_LAYER_BITS: i64 = 63;

/// A bound on the bytes of a layer, with its place on the walk's stack and its known cells.
const LAYER_BYTES: u64 = 3600;

/// The empty layers above the box, and below it.
pub(super) const BORDER: usize = 2;

/// The bytes that all threads share, and those of each, if this method can take the problem.
pub(in crate::periodic) fn size(problem: &Problem, sweep: &Sweep) -> Option<(u64, u64)> {
    let bits = sweep.free_columns(problem);
    let is_plain = problem.dying_states() == 0 && problem.known.repeating.is_empty();
    let at_most_mirrored =
        !problem.symmetry.is_glide() && problem.symmetry.maps().all(|map| map == sweep.mirror());
    let is_narrow = bits <= 8 && bits * problem.period <= MAX_LAYER_BITS;
    if !(is_plain && at_most_mirrored && is_narrow && problem.period <= MAX_PERIOD as i64) {
        return None;
    }
    let layers = (sweep.rows + sweep.forwards) as u64 + 2 * BORDER as u64 + 1;
    let steps = 1 + u64::from(sweep.sideways != 0);
    Some((steps * Step::size(bits), layers * LAYER_BYTES))
}

#[derive(Debug)]
pub(super) struct Plan {
    pub problem: Arc<Problem>,
    pub sweep: Sweep,
    pub period: usize,
    pub bits: usize,
    pub step: Step,
    /// The step from generation P - 1, if it moves sideways.
    pub last_step: Option<Step>,
    /// The layer of row 0, for each generation up to P.
    pub first_layers: [usize; MAX_PERIOD + 1],
    pub layers: usize,
    /// The generations and the move sideways after which the pattern must not recur.
    pub subperiods: Vec<(usize, i64)>,
    /// The delays, each with a mirror or not, that take every solution to another.
    pub symmetries: Vec<(usize, bool)>,
    /// Whether only patterns that touch row 0 are sought.
    pub can_slide: bool,
    /// For each layer with known cells, the rows of each generation that agree with them.
    pub known: Vec<Option<Box<[ByteSet; MAX_PERIOD]>>>,
}

impl Plan {
    pub(super) fn new(problem: Arc<Problem>, sweep: Sweep) -> Self {
        let period = problem.period as usize;
        let first_layers: [usize; MAX_PERIOD + 1] =
            std::array::from_fn(|t| BORDER + t * sweep.forwards as usize / period);
        let can_mirror = problem.isometries.is_empty() && sweep.can_mirror(&problem);
        let symmetries = (0..Sweep::delays(&problem) as usize)
            .flat_map(|delay| [(delay, false), (delay, true)])
            .filter(|&(delay, mirrors)| if mirrors { can_mirror } else { delay > 0 });
        let subperiod = |q: i64| (period / q as usize, sweep.sideways / q);
        let mut plan = Self {
            sweep,
            period,
            bits: sweep.free_columns(&problem) as usize,
            step: Step::new(&problem, &sweep, 0),
            last_step: (sweep.sideways != 0).then(|| Step::new(&problem, &sweep, sweep.sideways)),
            first_layers,
            layers: first_layers[period - 1] + sweep.rows as usize + BORDER,
            subperiods: problem.subperiod_divisors().map(subperiod).collect(),
            symmetries: symmetries.collect(),
            can_slide: sweep.can_slide(&problem),
            known: Vec::new(),
            problem,
        };
        plan.place_known_cells();
        plan
    }

    fn place_known_cells(&mut self) {
        for cell in &self.problem.known.fixed {
            let (x, y, t) = self.problem.wrap(cell.site());
            if self.problem.index((x, y, t)).is_none() {
                debug_assert!(!cell.alive, "the known cells have been checked");
                continue;
            }
            let (column, row) = self.sweep.place(x, y);
            let layer = self.first_layers[t as usize] + row as usize;
            self.known.resize(self.known.len().max(layer + 1), None);
            let rows = self.known[layer].get_or_insert(Box::new([self.step.rows; MAX_PERIOD]));
            let agrees = |&row: &u8| (self.step.cells(row) >> column & 1 == 1) == cell.alive;
            rows[t as usize] = rows[t as usize].filter(agrees).collect();
        }
    }

    /// The rows that the box and the known cells allow in a layer's generation `t`.
    #[inline]
    pub(super) fn rows(&self, layer: usize, t: usize) -> ByteSet {
        if !self.is_inside(layer, t) {
            return ByteSet::of(0);
        }
        match self.known.get(layer) {
            Some(Some(rows)) => rows[t],
            _ => self.step.rows,
        }
    }

    /// Whether known cells limit the choice of a layer, directly or by the lookahead.
    #[inline]
    pub(super) fn meets_known_cells(&self, layer: usize) -> bool {
        self.known.iter().skip(layer).take(2).any(Option::is_some)
    }

    /// Whether the end of the box limits the choice of a layer, directly or by the lookahead.
    #[inline]
    pub(super) fn meets_end(&self, layer: usize) -> bool {
        layer + 1 >= BORDER + self.sweep.rows as usize
    }

    #[inline]
    pub(super) fn step(&self, t: usize) -> &Step {
        match &self.last_step {
            Some(step) if t + 1 == self.period => step,
            _ => &self.step,
        }
    }

    #[inline]
    pub(super) fn moves_up(&self, t: usize) -> bool {
        self.first_layers[t + 1] > self.first_layers[t]
    }

    #[inline]
    pub(super) fn is_inside(&self, layer: usize, t: usize) -> bool {
        layer.wrapping_sub(self.first_layers[t]) < self.sweep.rows as usize
    }

    /// The last layer that holds a row 0. Those after it are all alike, until the box ends.
    pub(super) fn last_front_layer(&self) -> usize {
        self.first_layers[self.period - 1]
    }
}
