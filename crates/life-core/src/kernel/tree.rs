//! The step for rules that are looked up cell by cell, such as rule files.
//!
//! The bit planes are spread out to a byte a cell. In a window, a cell is then looked up again only
//! if something beside it has just changed, which in a wire or a loop is seldom.

use super::layout::Window;
use crate::pattern::strips::{Planes, occupied, ones};
use crate::rule::Rule;
use crate::rule::tree::{Diagram, TreeRule};

/// The units of work for each level of a diagram, in a generation of a half-busy window.
const LEVEL_COST: u64 = 40;
/// The same for a whole table that has no diagram, whose lines are matched one word at a time.
const TABLE_COST: u64 = 5000;

/// Each bit of a byte, moved to the lowest bit of a byte of its own.
const SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte / 2] << 8 | (byte % 2) as u64;
        byte += 1;
    }
    table
};

/// The states of 64 cells.
#[inline]
pub(crate) fn to_bytes(planes: &[u64]) -> [u8; 64] {
    let mut bytes = [0; 64];
    for (group, eight) in bytes.chunks_exact_mut(8).enumerate() {
        let spread =
            |high: u64, plane: &u64| high << 1 | SPREAD[usize::from((plane >> (8 * group)) as u8)];
        eight.copy_from_slice(&planes.iter().rev().fold(0, spread).to_le_bytes());
    }
    bytes
}

/// One bit of each of eight states, which are a byte each.
#[inline(always)]
pub(crate) fn plane_of(states: u64, plane: usize) -> u8 {
    // The product gathers the eight bytes' lowest bits in its top byte.
    let lowest = states >> plane & 0x0101_0101_0101_0101;
    (lowest.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The low `planes` bits of up to 64 states, which come in whole eights.
#[inline]
pub(crate) fn to_planes(bytes: &[u8], planes: usize) -> Planes {
    let mut words = Planes::default();
    for (group, eight) in bytes.as_chunks::<8>().0.iter().enumerate() {
        for (plane, word) in words[..planes].iter_mut().enumerate() {
            *word |= u64::from(plane_of(u64::from_le_bytes(*eight), plane)) << (8 * group);
        }
    }
    words
}

#[derive(Debug)]
pub(crate) struct TreeLogic {
    /// Holds the tree, which may be too large to copy.
    rule: Rule,
    planes: usize,
    last_state: u8,
    quiescent: bool,
}

impl TreeLogic {
    pub(super) fn new(rule: &Rule) -> Self {
        Self {
            rule: rule.clone(),
            planes: rule.planes(),
            last_state: (rule.states() - 1) as u8,
            quiescent: rule.traits().quiescent,
        }
    }

    #[inline]
    fn tree(&self) -> &TreeRule {
        self.rule.tree().expect("it is made only for a rule tree")
    }

    /// The units of work in a generation of a window that is about half busy.
    pub(super) fn cost(&self) -> u64 {
        match self.tree().diagram() {
            Some(diagram) => LEVEL_COST * diagram.order.len() as u64,
            None => TABLE_COST,
        }
    }

    /// The next states of 64 cells. `word(plane, row, column)` gives a plane of their neighbours at
    /// one place of the 3 x 3 block.
    #[cfg(feature = "bitboard")]
    pub(super) fn step_word(&self, word: impl Fn(usize, usize, usize) -> u64) -> Planes {
        let mut around = [Planes::default(); 9];
        for (place, planes) in around.iter_mut().enumerate() {
            for (plane, bits) in planes[..self.planes].iter_mut().enumerate() {
                *bits = word(plane, place / 3, place % 3);
            }
        }
        if self.quiescent && occupied(around.as_flattened()) == 0 {
            return Planes::default();
        }
        let bytes = |place: usize| self.states_of(&around[place]);
        let next = match self.tree().diagram() {
            // A level at a time, so that the 64 look-ups overlap.
            Some(diagram) => {
                let mut at = [diagram.root; 64];
                for &place in &diagram.order {
                    for (at, state) in at.iter_mut().zip(bytes(place.into())) {
                        *at = diagram.words[*at as usize + usize::from(state)];
                    }
                }
                at.map(|state| state as u8)
            }
            None => {
                let around: [_; 9] = std::array::from_fn(bytes);
                std::array::from_fn(|x| {
                    self.tree()
                        .next_state(around.each_ref().map(|cells| cells[x]))
                })
            }
        };
        to_planes(&next, self.planes)
    }

    /// Spare cells beyond a grid's edge may hold any bits, so states are cut to the rule's last.
    fn states_of(&self, planes: &Planes) -> [u8; 64] {
        let mut bytes = to_bytes(&planes[..self.planes]);
        for state in &mut bytes {
            *state = self.last_state.min(*state);
        }
        bytes
    }

    /// Steps a window's planes in place. Each generation spoils one more cell on every side.
    pub(super) fn advance(&self, planes: &mut [Window], generations: u32) {
        match self.tree().diagram() {
            Some(diagram) if diagram.order.len() == 5 => {
                self.advance_by(planes, generations, lookup::<5>(diagram, 64))
            }
            Some(diagram) if diagram.order.len() == 9 => {
                self.advance_by(planes, generations, lookup::<9>(diagram, 64))
            }
            _ => self.advance_by(planes, generations, |cells, corner| {
                self.at(cells, corner, 64)
            }),
        }
    }

    /// The next state of the block whose top-left cell is `cells[corner]`, with rows `stride` apart.
    fn at(&self, cells: &[u8], corner: usize, stride: usize) -> u8 {
        self.tree().next_state(std::array::from_fn(|place| {
            cells[corner + place / 3 * stride + place % 3]
        }))
    }

    fn advance_by(
        &self,
        planes: &mut [Window],
        generations: u32,
        next: impl Fn(&[u8], usize) -> u8,
    ) {
        let mut cells = [[0; 64]; 64];
        let mut changed = [if self.quiescent { 0 } else { u64::MAX }; 64];
        for y in 0..64 {
            let mut row = Planes::default();
            for (bits, plane) in row.iter_mut().zip(&*planes) {
                *bits = plane.row(y);
            }
            if occupied(&row) != 0 {
                changed[y] |= occupied(&row);
                cells[y] = self.states_of(&row);
            }
        }
        let diagonals = self
            .tree()
            .diagram()
            .is_none_or(|diagram| diagram.order.len() > 5);
        let mut stepped = cells;
        let mut touched = [0; 64];
        for spoilt in 1..=generations.min(31) as usize {
            let before = std::mem::replace(&mut changed, [0; 64]);
            for y in spoilt..64 - spoilt {
                let column = before[y - 1] | before[y] | before[y + 1];
                let beside = if diagonals { column } else { before[y] };
                let whole = u64::MAX << spoilt & u64::MAX >> spoilt;
                for x in ones((column | beside << 1 | beside >> 1) & whole).map(|x| x as usize) {
                    stepped[y][x] = next(cells.as_flattened(), 64 * (y - 1) + x - 1);
                    changed[y] |= u64::from(stepped[y][x] != cells[y][x]) << x;
                }
            }
            for y in (0..64).filter(|&y| changed[y] != 0) {
                cells[y] = stepped[y];
                touched[y] = changed[y];
            }
        }
        for y in (0..64).filter(|&y| touched[y] != 0) {
            for (plane, bits) in planes.iter_mut().zip(to_planes(&cells[y], self.planes)) {
                plane.0[y % 8][y / 8] = bits;
            }
        }
    }

    /// The middle 4 x 4 of 8 x 8 cells, after two generations: a word for each row.
    #[cfg(feature = "hashlife")]
    pub(crate) fn centre_of_eight(&self, cells: &[u8; 64]) -> [u32; 4] {
        #[inline(always)]
        fn twice(cells: &[u8; 64], next: impl Fn(&[u8], usize) -> u8) -> [u32; 4] {
            let mut once = [0; 64];
            for y in 0..6 {
                for x in 0..6 {
                    once[8 * y + x] = next(cells, 8 * y + x);
                }
            }
            let mut rows = [0; 4];
            for (y, row) in rows.iter_mut().enumerate() {
                for x in 0..4 {
                    *row |= u32::from(next(&once, 8 * y + x)) << (8 * x);
                }
            }
            rows
        }
        match self.tree().diagram() {
            Some(diagram) if diagram.order.len() == 5 => twice(cells, lookup::<5>(diagram, 8)),
            Some(diagram) if diagram.order.len() == 9 => twice(cells, lookup::<9>(diagram, 8)),
            _ => twice(cells, |cells, corner| self.at(cells, corner, 8)),
        }
    }
}

/// [`TreeLogic::at`] for a diagram of `N` levels, unrolled.
#[inline(always)]
fn lookup<const N: usize>(diagram: &Diagram, stride: usize) -> impl Fn(&[u8], usize) -> u8 {
    let offset = |place: usize| place / 3 * stride + place % 3;
    let offsets: [usize; N] = std::array::from_fn(|level| offset(diagram.order[level].into()));
    let words = &diagram.words[..];
    let root = diagram.root;
    #[inline(always)]
    move |cells, corner| {
        let descend =
            |at: u32, offset: &usize| words[at as usize + usize::from(cells[corner + offset])];
        offsets.iter().fold(root, descend) as u8
    }
}
