//! Catagolue's soups: 256 bits from a seed and a number, laid out with some symmetry.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};
use smallvec::SmallVec;

use super::error::{CensusError, SYMMETRY_NAMES as NAMES};
use crate::geometry::Cell;
use crate::object::cells::corners;
use crate::pattern::Pattern;
use crate::pattern::strips::ones;
use crate::rule::Rule;

/// Pieces of rows: a place, and a bit for each cell from there to the right.
pub(crate) type Rows = SmallVec<[((i64, i64), u64); 32]>;

/// The shape of a census's soups. It is read and printed by Catagolue's name.
///
/// `C2` and `C4` are the same after a half and a quarter turn; `D2`, `D4` and `D8` have 1, 2 and 4
/// mirrors, straight (`+`) or diagonal (`x`). The last digit tells where the centre is: on a cell
/// (1), on an edge (2) or on a corner (4).
///
/// ```
/// # use life_core::{Reflection, Rule, SoupSymmetry};
/// let symmetry: SoupSymmetry = "D2_+1".parse()?;
/// let soup = symmetry.soup(Rule::default(), "example", 7);
/// assert_eq!(soup.reflect(Reflection::TopBottom), soup);
/// # Ok::<(), life_core::CensusError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SoupSymmetry {
    /// `C1`: 16 x 16 cells without symmetry.
    #[default]
    C1,
    /// `8x32`: the same bits in 8 rows.
    Rows8,
    /// `4x64`.
    Rows4,
    /// `2x128`.
    Rows2,
    /// `1x256`.
    Rows1,
    /// `C2_1`.
    C2_1,
    /// `C2_2`.
    C2_2,
    /// `C2_4`.
    C2_4,
    /// `C4_1`.
    C4_1,
    /// `C4_4`.
    C4_4,
    /// `D2_+1`.
    D2Plus1,
    /// `D2_+2`.
    D2Plus2,
    /// `D2_x`.
    D2X,
    /// `D4_+1`.
    D4Plus1,
    /// `D4_+2`.
    D4Plus2,
    /// `D4_+4`.
    D4Plus4,
    /// `D4_x1`.
    D4X1,
    /// `D4_x4`.
    D4X4,
    /// `D8_1`.
    D8_1,
    /// `D8_4`.
    D8_4,
}

use SoupSymmetry::*;

impl SoupSymmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[
        C1, Rows8, Rows4, Rows2, Rows1, C2_1, C2_2, C2_4, C4_1, C4_4, D2Plus1, D2Plus2, D2X,
        D4Plus1, D4Plus2, D4Plus4, D4X1, D4X4, D8_1, D8_4,
    ];

    /// The soup that Catagolue makes of a seed followed by a number in decimal.
    ///
    /// Its bits are the SHA-256 of that text, row by row and high bit first, from (0, 0).
    ///
    /// ```
    /// # use life_core::{Rule, SoupSymmetry};
    /// let row = SoupSymmetry::Rows1.soup(Rule::default(), "example", 0);
    /// assert!(row.cells().all(|cell| cell.y == 0 && cell.x < 256));
    /// ```
    pub fn soup(self, rule: Rule, seed: &str, number: u64) -> Pattern {
        let cells = |((x, y), bits)| ones(bits).map(move |bit| (x + i64::from(bit), y));
        Pattern::from_cells(rule, self.rows(seed, number).into_iter().flat_map(cells))
    }

    /// The columns that the bits are laid out in, before any are mirrored.
    fn width(self) -> i64 {
        match self {
            Rows8 => 32,
            Rows4 => 64,
            Rows2 => 128,
            Rows1 => 256,
            _ => 16,
        }
    }

    /// A place near the middle of its soups.
    pub(super) fn centre(self) -> (i64, i64) {
        (self.width() / 32 * 16, 0)
    }

    /// The width and the height of its soups.
    pub(super) fn size(self) -> (u64, u64) {
        let mut images = Vec::new();
        let far_corner = (self.width() - 1, 256 / self.width() - 1);
        self.images(far_corner, &mut |place| images.push(Cell::from(place)));
        images.push(Cell::from((0, 0)));
        let [left, top, right, bottom] = corners(&images);
        (right.abs_diff(left) + 1, bottom.abs_diff(top) + 1)
    }

    pub(crate) fn rows(self, seed: &str, number: u64) -> Rows {
        let digest = Sha256::new()
            .chain_update(seed)
            .chain_update(number.to_string())
            .finalize();
        let pieces = digest.chunks(2).zip((0..).step_by(16)).map(|(bytes, at)| {
            let bits = u16::from_be_bytes([bytes[0], bytes[1]]).reverse_bits();
            ((at % self.width(), at / self.width()), u64::from(bits))
        });
        if self == C1 || self.width() > 16 {
            return pieces.collect();
        }
        let mut rows: Rows = (-16..16).map(|y| ((-16, y), 0)).collect();
        let mut put = |(x, y): (i64, i64)| rows[(y + 16) as usize].1 |= 1 << (x + 16);
        for ((_, y), bits) in pieces {
            for x in ones(bits).map(i64::from) {
                // Catagolue makes this one exception, for seeds that begin with `l_`.
                let transposed = self == C2_2 && !seed.starts_with("l_");
                self.images(if transposed { (y, x) } else { (x, y) }, &mut put);
            }
        }
        rows
    }

    /// Visits the places of the cells that one live bit makes.
    fn images(self, (x, y): (i64, i64), put: &mut impl FnMut((i64, i64))) {
        // A mirror takes x to k - x: it runs through cell 0, or along the edge before it.
        let is_on_cell = NAMES[self as usize].ends_with('1');
        let k = if is_on_cell { 0 } else { -1 };
        let mut all = |places: &[(i64, i64)]| places.iter().copied().for_each(&mut *put);
        let quarters = |x, y| [(x, y), (k - x, y), (x, k - y), (k - x, k - y)];
        match self {
            C2_1 | C2_4 => all(&[(x, y), (k - x, k - y)]),
            C2_2 => all(&[(x, y), (-1 - x, -y)]),
            C4_1 | C4_4 => all(&[(x, y), (k - x, k - y), (y, k - x), (k - y, x)]),
            D2Plus1 | D2Plus2 => all(&[(x, y), (x, k - y)]),
            D4Plus1 | D4Plus4 => all(&quarters(x, y)),
            D4Plus2 => all(&[(x, y), (-1 - x, y), (x, -y), (-1 - x, -y)]),
            D2X | D8_1 | D8_4 if x < y => {}
            D2X => all(&[(x, y), (y, x)]),
            D8_1 | D8_4 => all([quarters(x, y), quarters(y, x)].as_flattened()),
            // The bits above the diagonal fill two opposite quarters, and those below it the others.
            D4X1 | D4X4 => {
                for [first, second, third, fourth] in [quarters(x, y), quarters(y, x)] {
                    if x >= y {
                        all(&[first, fourth]);
                    }
                    if x <= y {
                        all(&[second, third]);
                    }
                }
            }
            C1 | Rows8 | Rows4 | Rows2 | Rows1 => all(&[(x, y)]),
        }
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize])
    }
}

/// Letter case does not matter.
impl FromStr for SoupSymmetry {
    type Err = CensusError;

    fn from_str(text: &str) -> Result<Self, CensusError> {
        let named = (NAMES.iter()).position(|name| name.eq_ignore_ascii_case(text.trim()));
        named
            .map(|at| Self::ALL[at])
            .ok_or(CensusError::UnknownSymmetry)
    }
}
