//! Margolus rules: the grid is cut into blocks of 2 x 2 cells, and a table replaces each block.
//!
//! In an even generation a block's top-left cell has an even column and row, and in an odd one an
//! odd column and row. A block is the sum of its live cells:
//!
//! ```text
//! 1 2
//! 4 8
//! ```

use std::fmt;

use nom::Parser;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{one_of, u8 as number};
use nom::combinator::opt;

use super::error::{Fault, RuleErrorKind};
use super::motion::{Motion, Motions};
use super::neighbourhood::Neighbourhood;
use super::symmetry::{LinearMap, RuleSymmetry};
use super::traits::{Lattice, Traits};

/// What each block becomes.
pub(crate) type Blocks = [u8; 16];

const FULL: u8 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MargolusRule {
    /// For even and for odd generations. An empty block stays empty, or else the tables are equal,
    /// and swap it with the full one.
    written: [Blocks; 2],
}

impl MargolusRule {
    pub(super) fn alternating_with(&self, odd: &Self) -> Option<Self> {
        (!self.flashes() && !odd.flashes()).then_some(Self {
            written: [self.written[0], odd.written[1]],
        })
    }

    fn flashes(&self) -> bool {
        self.written[0][0] == FULL
    }

    pub(super) fn background_alive(&self, odd_generation: bool) -> bool {
        self.flashes() && odd_generation
    }

    /// The table for the stored cells, which are inverted while the background is alive.
    pub(crate) fn stored(&self, odd: bool) -> Blocks {
        let flip = |odd| if self.background_alive(odd) { FULL } else { 0 };
        let table = &self.written[usize::from(odd)];
        std::array::from_fn(|block| table[block ^ usize::from(flip(odd))] ^ flip(!odd))
    }

    /// The next stored state of the middle one of nine cells, given the parity of its place.
    pub(crate) fn next_state(&self, odd: bool, parity: (bool, bool), cells: [u8; 9]) -> u8 {
        next_state(&self.stored(odd), odd, parity, cells)
    }

    pub(super) fn next_state_as_written(
        &self,
        odd: bool,
        parity: (bool, bool),
        cells: [u8; 9],
    ) -> u8 {
        next_state(&self.written[usize::from(odd)], odd, parity, cells)
    }

    /// Whether both tables commute with a motion that keeps the first block in its place.
    fn is_kept_by(&self, motion: Motion) -> bool {
        let image = |block: u8| -> u8 {
            let moved = |cell: i64| {
                let (x, y) = motion.apply((cell % 2, cell / 2));
                (block >> cell & 1) << (x + 2 * y)
            };
            (0..4).map(moved).sum()
        };
        let commutes = |table: &Blocks| {
            let next = |block: u8| table[usize::from(block)];
            (0..16).all(|block| next(image(block)) == image(next(block)))
        };
        self.written.iter().all(commutes)
    }

    pub(super) fn motions(&self) -> Motions {
        let all = LinearMap::SQUARE.map(|map| Motion::new(map, Lattice::Blocks));
        let mut motions: Motions = all.into_iter().filter(|&it| self.is_kept_by(it)).collect();
        if self.stored(false) == self.stored(true) {
            let delayed = |motion| Motion {
                is_delayed: true,
                ..motion
            };
            motions.extend(motions.clone().into_iter().map(delayed));
        }
        motions
    }

    pub(super) fn traits(&self) -> Traits {
        // Any other turn or reflection about a cell takes the even blocks to other places.
        let symmetry = RuleSymmetry::of(Neighbourhood::Moore, |map| {
            matches!(map.0, [1, 0, 0, 1] | [0, 1, 1, 0])
                && self.is_kept_by(Motion::new(map, Lattice::Blocks))
        });
        Traits {
            states: 2,
            range: 1,
            period: 2,
            lattice: Lattice::Blocks,
            symmetry,
            quiescent: true,
        }
    }
}

fn next_state(
    table: &Blocks,
    odd: bool,
    (odd_column, odd_row): (bool, bool),
    cells: [u8; 9],
) -> u8 {
    // Where the cell lies in its block.
    let x = usize::from(odd_column != odd);
    let y = usize::from(odd_row != odd);
    let corner = 4 - x - 3 * y;
    let block =
        cells[corner] | cells[corner + 1] << 1 | cells[corner + 3] << 2 | cells[corner + 4] << 3;
    table[usize::from(block)] >> (x + 2 * y) & 1
}

impl fmt::Display for MargolusRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [even, odd] = self
            .written
            .map(|table| table.map(|block| block.to_string()).join(","));
        write!(f, "M{even}")?;
        if odd != even {
            write!(f, "|M{odd}")?;
        }
        Ok(())
    }
}

/// What follows LifeViewer's `M` or MCell's `MS,D`.
fn after_prefix(text: &str) -> Option<&str> {
    let mut prefix = (one_of::<_, _, Fault>("Mm"), opt(tag_no_case("S,D")));
    prefix.parse(text).ok().map(|(rest, _)| rest)
}

/// Whether it begins as a Margolus rule does.
pub(super) fn begins(text: &str) -> bool {
    after_prefix(text).is_some_and(|rest| (number::<_, Fault>, one_of(",;")).parse(rest).is_ok())
}

/// `text` has no spaces and no grid.
pub(super) fn parse(text: &str) -> Result<MargolusRule, Fault> {
    let invalid = |at, why| Fault::at(at, RuleErrorKind::Invalid(why));
    let malformed = |at| invalid(at, "a Margolus rule has 16 numbers from 0 to 15");
    let numbers = after_prefix(text).ok_or(malformed(text))?;
    let mut rest = numbers;
    let mut table = [0; 16];
    for (block, next) in table.iter_mut().enumerate() {
        if block > 0 {
            rest = rest.strip_prefix([',', ';']).ok_or(malformed(rest))?;
        }
        let Ok((after, value @ ..=FULL)) = number::<_, Fault>(rest) else {
            return Err(malformed(rest));
        };
        *next = value;
        rest = after;
    }
    if !rest.is_empty() {
        return Err(malformed(rest));
    }
    if !matches!(table, [0, ..] | [FULL, .., 0]) {
        let why = "a Margolus rule must begin with 0, or begin with 15 and end with 0";
        return Err(invalid(numbers, why));
    }
    Ok(MargolusRule {
        written: [table; 2],
    })
}
