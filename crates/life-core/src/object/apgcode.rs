//! Writes apgcodes, Catagolue's names for objects, such as `xq4_153`.
//!
//! After the prefix come the cells in extended Wechsler form: bands of five rows parted by `z`,
//! with a base-32 digit for each column. `w`, `x` and `y` with a digit stand for 2, 3 and 4 to 39
//! empty columns. Of all phases, in all orientations that the rule allows, the shortest form counts,
//! and then the first in ASCII order. With more states there is a form for each bit plane.
//!
//! Something too large for a form in every phase is only `ov_` and its prefix, such as `ov_p30`.

use super::cells::corners;
use super::stepper::{Parity, Stepper};
use crate::geometry::Cell;
use crate::pattern::strips::ones;
use crate::rule::{Lattice, Motion, Motions, Traits};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// Catagolue's limits on a phase that gets a form: the area of its bounds with a cell more on every
/// side, and the length of the form.
const MAX_AREA: u64 = 40_000;
const MAX_LENGTH: usize = 1280;

/// The most cells, in all its phases together, of something that gets a name.
pub(crate) const MAX_CELLS: u64 = 1 << 20;

/// The work of naming, for each cell of a phase.
pub(crate) const CELL_WORK: u64 = 12;

/// The longest run of empty columns that one `y` and its digit stand for.
const MAX_GAP: usize = 39;

/// The rows of a band.
const BAND: usize = 5;

/// A turn among hexagons shears the bounds. An image with more columns in all its bands than this is
/// so long and slanted that another has the shorter form.
const MAX_COLUMNS: usize = 1 << 17;

/// Takes the phases of one period in order, and then gives the apgcode.
#[derive(Clone, Debug)]
pub(crate) struct Namer {
    traits: Traits,
    motions: Motions,
    /// Whether the states above 1 are those of dying cells.
    has_dying: bool,
    /// That of the first phase.
    parity: Parity,
    phases: u64,
    population: usize,
    /// Empty while no phase has had a form.
    best: String,
    /// The first phase if that has the best form, and otherwise the last that has.
    best_phase: u64,
}

impl Namer {
    pub(crate) fn new(stepper: &Stepper, parity: Parity) -> Self {
        Self {
            traits: *stepper.rule().traits(),
            motions: stepper.rule().motions(),
            has_dying: stepper.rule().colours() == 1,
            parity,
            phases: 0,
            population: 0,
            best: String::new(),
            best_phase: 0,
        }
    }

    /// Takes the next phase, which lies within 2^62 cells of the origin.
    pub(crate) fn add(&mut self, cells: &[Cell]) {
        let [left, top, right, bottom] = corners(cells);
        let side = |first: i64, last: i64| last.abs_diff(first).saturating_add(3);
        if side(left, right).saturating_mul(side(top, bottom)) <= MAX_AREA {
            self.try_orientations(cells);
        }
        self.phases += 1;
        self.population = cells.len();
    }

    fn try_orientations(&mut self, cells: &[Cell]) {
        let mut image = Vec::with_capacity(cells.len());
        let mut digits = Vec::new();
        let mut form = String::with_capacity(cells.len());
        for &motion in &self.motions {
            image.clear();
            image.extend(mapped(cells, motion));
            let age = self.phases + u64::from(motion.is_delayed);
            if !self.spell(&image, age, &mut digits, &mut form) {
                continue;
            }
            let order = (form.len(), &form).cmp(&(self.best.len(), &self.best));
            let is_better = order.is_lt() || order.is_eq() && self.best_phase != 0;
            if form.len() <= MAX_LENGTH && (self.best.is_empty() || is_better) {
                std::mem::swap(&mut self.best, &mut form);
                self.best_phase = self.phases;
            }
        }
    }

    /// Where a form of a phase of this `age` starts: at its corner, or a cell further out.
    ///
    /// A code is read as a pattern at (0, 0) in generation 0, so the rule must be the same there. If
    /// it is not at any place, as in the odd generations of a B0 rule, the phase has no form.
    fn origin(&self, age: u64, left: i64, top: i64) -> Option<(i64, i64)> {
        let generation = self.parity.generation() + age;
        let places = [
            (left, top),
            (left - 1, top),
            (left, top - 1),
            (left - 1, top - 1),
        ];
        let mut places = places.into_iter();
        places.find(|&(x, y)| self.traits.repeats_after(generation, x, y))
    }

    /// The fewest generations from a phase with the best form to the first phase, if any has a form.
    pub(super) fn phase(&self) -> Option<u64> {
        (!self.best.is_empty()).then(|| (self.phases - self.best_phase) % self.phases)
    }

    pub(crate) fn apgcode(&self, displacement: (i64, i64)) -> String {
        if self.best.is_empty() {
            return oversized(self.phases, displacement, self.population);
        }
        let prefix = prefix(self.phases, displacement, self.population);
        format!("x{prefix}_{}", self.best)
    }

    /// The planes that have a cell of this state, as bits.
    fn planes(&self, state: u8) -> u64 {
        match u64::from(state) {
            // Plane 0 has the live cells, plane 1 the dying, and the rest count down their lives.
            dying @ 2.. if self.has_dying => 2 + 4 * (u64::from(self.traits.states) - 1 - dying),
            state => state,
        }
    }

    /// Writes the form of cells in any order, and tells whether they have one. `digits` is scratch.
    fn spell(&self, cells: &[Cell], age: u64, digits: &mut Vec<u8>, form: &mut String) -> bool {
        let [left, top, right, bottom] = corners(cells);
        let Some((left, top)) = self.origin(age, left, top) else {
            return false;
        };
        let width = (right - left) as usize + 1;
        let columns = width * ((bottom - top) as usize / BAND + 1);
        if columns > MAX_COLUMNS {
            return false;
        }
        let used = cells
            .iter()
            .fold(1, |all, cell| all | self.planes(cell.state));
        digits.clear();
        digits.resize((used.ilog2() as usize + 1) * columns, 0);
        for cell in cells {
            let y = (cell.y - top) as usize;
            let column = y / BAND * width + (cell.x - left) as usize;
            for plane in ones(self.planes(cell.state)) {
                digits[plane as usize * columns + column] |= 1 << (y % BAND);
            }
        }
        form.clear();
        for plane in digits.chunks(columns) {
            if !form.is_empty() {
                form.push('_');
            }
            spell_plane(plane, width, form);
        }
        true
    }
}

fn prefix(period: u64, displacement: (i64, i64), population: usize) -> String {
    match (period, displacement) {
        (1, (0, 0)) => format!("s{population}"),
        (_, (0, 0)) => format!("p{period}"),
        _ => format!("q{period}"),
    }
}

/// The code of something that has no form.
pub(crate) fn oversized(period: u64, displacement: (i64, i64), population: usize) -> String {
    format!("ov_{}", prefix(period, displacement, population))
}

/// The cells turned or reflected, and so no longer in order. Where cells are not all alike, they
/// span at most 2^60, and are first moved near the origin.
pub(crate) fn mapped(cells: &[Cell], motion: Motion) -> impl Iterator<Item = Cell> {
    let (left, top) = match cells.first() {
        Some(first) if motion.lattice != Lattice::Cells => (first.x & !1, first.y & !1),
        _ => (0, 0),
    };
    cells.iter().map(move |&cell| {
        let (x, y) = motion.apply((cell.x - left, cell.y - top));
        Cell { x, y, ..cell }
    })
}

/// Empty columns at the end of a band, and empty bands at the end, are left out.
fn spell_plane(digits: &[u8], width: usize, form: &mut String) {
    let Some(last) = digits.iter().rposition(|&digit| digit != 0) else {
        form.push('0');
        return;
    };
    for (at, band) in digits[..=last].chunks(width).enumerate() {
        if at > 0 {
            form.push('z');
        }
        let mut gap = 0;
        for &digit in band {
            if digit == 0 {
                gap += 1;
            } else {
                spell_gap(std::mem::take(&mut gap), form);
                form.push(DIGITS[usize::from(digit)].into());
            }
        }
    }
}

fn spell_gap(mut columns: usize, form: &mut String) {
    while columns > 0 {
        let gap = columns.min(MAX_GAP);
        match gap {
            1 => form.push('0'),
            2 => form.push('w'),
            3 => form.push('x'),
            _ => form.extend(['y', DIGITS[gap - 4].into()]),
        }
        columns -= gap;
    }
}
