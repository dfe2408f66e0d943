//! Writes apgcodes, Catagolue's names for objects, such as `xq4_153`.
//!
//! After the prefix come the cells in extended Wechsler form: bands of five rows parted by `z`,
//! with a base-32 digit for each column. `w`, `x` and `y` with a digit stand for 2, 3 and 4 to 39
//! empty columns. Of all phases, in all orientations that the rule allows, the shortest form counts,
//! and then the first in ASCII order. With dying cells there is a form for each bit plane.

use super::cells::corners;
use super::stepper::Stepper;
use crate::geometry::Cell;
use crate::pattern::strips::ones;
use crate::rule::{LinearMap, RuleSymmetry};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The widest or highest phase of a whole pattern that gets a name. Forms grow with empty space.
pub(crate) const MAX_SIDE: u64 = 4096;

/// The most cells, in all its phases together, of a whole pattern that gets a name.
pub(crate) const MAX_CELLS: u64 = 1 << 20;

/// The work of naming, for each cell of a phase.
pub(crate) const CELL_WORK: u64 = 12;

/// Takes the phases of one period in order, and then gives the apgcode.
#[derive(Clone, Debug)]
pub(crate) struct Namer {
    symmetry: RuleSymmetry,
    states: u16,
    phases: u64,
    population: usize,
    best: String,
    /// The first phase if that has the best form, and otherwise the last that has.
    best_phase: u64,
}

impl Namer {
    pub(crate) fn new(stepper: &Stepper) -> Self {
        Self {
            symmetry: stepper.symmetry,
            states: stepper.states,
            phases: 0,
            population: 0,
            best: String::new(),
            best_phase: 0,
        }
    }

    /// Takes the next phase, which lies near the origin and spans less than 2^27 cells.
    pub(crate) fn add(&mut self, cells: &[Cell]) {
        let mut image = Vec::new();
        let mut marks = Vec::new();
        let mut form = String::new();
        for map in self.symmetry.maps() {
            image.clear();
            image.extend(mapped(cells, map));
            self.mark(&image, &mut marks);
            encode(&marks, &mut form);
            let order = (form.len(), &form).cmp(&(self.best.len(), &self.best));
            if self.best.is_empty() || order.is_lt() || order.is_eq() && self.best_phase != 0 {
                std::mem::swap(&mut self.best, &mut form);
                self.best_phase = self.phases;
            }
        }
        (self.phases, self.population) = (self.phases + 1, cells.len());
    }

    /// How many phases it has taken.
    pub(super) fn phases(&self) -> u64 {
        self.phases
    }

    /// The fewest generations from a phase with the best form to the first phase.
    pub(super) fn phase(&self) -> u64 {
        (self.phases - self.best_phase) % self.phases
    }

    pub(crate) fn apgcode(&self, displacement: (i64, i64)) -> String {
        match (self.phases, displacement) {
            (1, (0, 0)) => format!("xs{}_{}", self.population, self.best),
            (period, (0, 0)) => format!("xp{period}_{}", self.best),
            (period, _) => format!("xq{period}_{}", self.best),
        }
    }

    /// Lists a word for each bit of each cell's state, sorted as the form is written: from the top,
    /// 4 bits of plane, 28 of band, 27 of column and 5 of the column's digit.
    fn mark(&self, cells: &[Cell], marks: &mut Vec<u64>) {
        let [left, top, ..] = corners(cells);
        marks.clear();
        for cell in cells {
            let x = cell.x.abs_diff(left);
            let y = cell.y.abs_diff(top);
            // Plane 0 has the live cells, plane 1 the dying, and the rest count down their lives.
            let planes = match u64::from(cell.state) {
                1 => 1,
                dying => 2 + 4 * (u64::from(self.states) - 1 - dying),
            };
            let place = (y / 5) << 32 | x << 5 | 1 << (y % 5);
            marks.extend(ones(planes).map(|plane| u64::from(plane) << 60 | place));
        }
        marks.sort_unstable();
    }
}

/// The apgcode of cells near the origin, if they are periodic within the limits and small enough.
#[cfg(feature = "census")]
pub(crate) fn of(
    stepper: &Stepper,
    cells: &[Cell],
    limits: super::orbit::OrbitLimits,
) -> Option<String> {
    (super::cells::span(cells) < MAX_SIDE).then_some(())?;
    let orbit = super::orbit::Orbit::find(stepper, cells, limits)?;
    let mut namer = Namer::new(stepper);
    orbit.phases.iter().for_each(|phase| namer.add(phase));
    Some(namer.apgcode(orbit.displacement))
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
    for plane in 0..=marks.last().map_or(0, |last| last >> 60) {
        let (of_plane, rest) = marks.split_at(marks.partition_point(|mark| mark >> 60 == plane));
        form.extend((plane > 0).then_some('_'));
        form.extend(of_plane.is_empty().then_some('0'));
        encode_plane(of_plane, form);
        marks = rest;
    }
}

fn encode_plane(marks: &[u64], form: &mut String) {
    let mut band = 0;
    let mut x = 0;
    for column in marks.chunk_by(|a, b| a >> 5 == b >> 5) {
        let its_band = column[0] << 4 >> 36;
        let its_x = u64::from(column[0] as u32 >> 5);
        while band < its_band {
            form.push('z');
            band += 1;
            x = 0;
        }
        while x < its_x {
            let gap = (its_x - x).min(39);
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
