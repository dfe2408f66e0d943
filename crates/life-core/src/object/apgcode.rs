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
use crate::rule::{LinearMap, Traits};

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
const MAX_GAP: u64 = 39;

/// Takes the phases of one period in order, and then gives the apgcode.
#[derive(Clone, Debug)]
pub(crate) struct Namer {
    traits: Traits,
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
        let mut marks = Vec::with_capacity(cells.len());
        let mut form = String::new();
        for map in self.traits.symmetry.maps() {
            image.clear();
            image.extend(mapped(cells, map));
            let Some(origin) = self.origin(&image) else {
                continue;
            };
            self.mark(&image, origin, &mut marks);
            encode(&marks, &mut form);
            let order = (form.len(), &form).cmp(&(self.best.len(), &self.best));
            let is_better = order.is_lt() || order.is_eq() && self.best_phase != 0;
            if form.len() <= MAX_LENGTH && (self.best.is_empty() || is_better) {
                std::mem::swap(&mut self.best, &mut form);
                self.best_phase = self.phases;
            }
        }
    }

    /// Where a form of the phase in hand starts: at its corner, or a cell further out.
    ///
    /// A code is read as a pattern at (0, 0) in generation 0, so the rule must be the same there. If
    /// it is not at any place, as in the odd generations of a B0 rule, the phase has no form.
    fn origin(&self, cells: &[Cell]) -> Option<(i64, i64)> {
        let [left, top, ..] = corners(cells);
        let generation = self.parity.generation() + self.phases;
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

    /// Lists a mark for each bit of each cell's state, in the order in which the form is written.
    fn mark(&self, cells: &[Cell], (left, top): (i64, i64), marks: &mut Vec<u64>) {
        marks.clear();
        for cell in cells {
            let x = cell.x.abs_diff(left);
            let y = cell.y.abs_diff(top);
            let planes = match u64::from(cell.state) {
                // Plane 0 has the live cells, plane 1 the dying, and the rest count down their lives.
                dying @ 2.. if self.has_dying => {
                    2 + 4 * (u64::from(self.traits.states) - 1 - dying)
                }
                state => state,
            };
            let place = (y / 5) << BAND_SHIFT | x << COLUMN_SHIFT | 1 << (y % 5);
            marks.extend(ones(planes).map(|plane| u64::from(plane) << PLANE_SHIFT | place));
        }
        marks.sort_unstable();
    }
}

/// A mark is a word that holds, from its top, a plane, a band, a column, and a bit of that column's
/// digit.
const PLANE_SHIFT: u32 = 60;
const BAND_SHIFT: u32 = 32;
const COLUMN_SHIFT: u32 = 5;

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

/// The cells turned or reflected, and so no longer in order.
pub(crate) fn mapped(cells: &[Cell], map: LinearMap) -> impl Iterator<Item = Cell> {
    cells.iter().map(move |&cell| {
        let (x, y) = map.apply((cell.x, cell.y));
        Cell { x, y, ..cell }
    })
}

fn encode(mut marks: &[u64], form: &mut String) {
    form.clear();
    let last_plane = marks.last().map_or(0, |last| last >> PLANE_SHIFT);
    for plane in 0..=last_plane {
        let count = marks.partition_point(|mark| mark >> PLANE_SHIFT == plane);
        if plane > 0 {
            form.push('_');
        }
        if count == 0 {
            form.push('0');
        }
        encode_plane(&marks[..count], form);
        marks = &marks[count..];
    }
}

fn encode_plane(marks: &[u64], form: &mut String) {
    let mut band = 0;
    let mut x = 0;
    for column in marks.chunk_by(|a, b| a >> COLUMN_SHIFT == b >> COLUMN_SHIFT) {
        let its_band = (column[0] % (1 << PLANE_SHIFT)) >> BAND_SHIFT;
        let its_x = (column[0] % (1 << BAND_SHIFT)) >> COLUMN_SHIFT;
        while band < its_band {
            form.push('z');
            band += 1;
            x = 0;
        }
        while x < its_x {
            let gap = (its_x - x).min(MAX_GAP);
            match gap {
                1 => form.push('0'),
                2 => form.push('w'),
                3 => form.push('x'),
                _ => form.extend(['y', DIGITS[gap as usize - 4].into()]),
            }
            x += gap;
        }
        let digit = column.iter().fold(0, |digit, mark| digit | mark & 31);
        form.push(DIGITS[digit as usize].into());
        x += 1;
    }
}
