//! The surface that cells live on: the open plane, or a bounded grid and how its edges join.

use std::fmt;
use std::ops::RangeInclusive;

use nom::character::complete::{char, i64 as signed, one_of, u64 as unsigned};
use nom::combinator::{opt, peek};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::error::{Fault, RuleError, RuleErrorKind};
use crate::geometry::Rect;

const MAX_SIDE: u64 = 2_000_000_000;
const TOO_LONG: &str = "a grid's side is at most 2,000,000,000 cells";

/// How the edges of a [`Grid`] are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// `:P`, and the open plane: nothing is joined, and cells beyond an edge are dead.
    #[default]
    Plane,
    /// `:T`: opposite edges are joined, perhaps with a shift. With one infinite side it is a tube.
    Torus,
    /// `:K`: as a torus, with one pair of edges reversed.
    KleinBottle,
    /// `:C`: both pairs of edges are reversed.
    CrossSurface,
    /// `:S`: the top is joined to the left, and the right to the bottom.
    Sphere,
}

/// One dimension, and what crossing an edge that runs along it does to that coordinate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Side {
    length: u32,
    twist: bool,
    shift: i32,
}

impl Side {
    fn cells(self) -> RangeInclusive<i64> {
        match i64::from(self.length) {
            0 => i64::MIN..=i64::MAX,
            length => -(length / 2)..=length - length / 2 - 1,
        }
    }

    /// How many lengths `at` lies past the last cell, or if negative before the first.
    fn lap(self, at: i64) -> i64 {
        if self.cells().contains(&at) {
            return 0;
        }
        let length = i64::from(self.length);
        let is_in_next = at.rem_euclid(length) > *self.cells().end();
        at.div_euclid(length) + i64::from(is_in_next)
    }

    /// Where `at` comes back in, having crossed the other dimension's edge `crossings` times.
    fn wrap(self, at: i64, crossings: i64) -> i64 {
        if self.length == 0 {
            return at;
        }
        let length = i64::from(self.length);
        let first = *self.cells().start();
        let shift = i64::from(self.shift);
        let along = at % length - first;
        let offset = if !self.twist {
            along + crossings % length * shift
        } else if crossings % 2 == 0 {
            along
        } else {
            // Golly shifts against the direction that its manual draws.
            -shift - 1 - along
        };
        first + offset.rem_euclid(length)
    }
}

/// The surface of a [`Rule`](crate::Rule), which its suffix gives. The default is the open plane.
///
/// The top-left cell of a `w` by `h` grid is at (-⌊w/2⌋, -⌊h/2⌋).
///
/// ```
/// # use life_core::{Rect, Rule, rule::Topology};
/// let grid = "B3/S23:T7,4".parse::<Rule>()?.grid();
/// assert_eq!(grid.topology(), Topology::Torus);
/// assert_eq!(grid.rect(), Some(Rect::new(-3, -2, 7, 4)));
/// # Ok::<(), life_core::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    topology: Topology,
    across: Side,
    down: Side,
}

impl Grid {
    /// A grid whose opposite edges are joined. A side of 0 has no end, which makes a tube.
    ///
    /// ```
    /// # use life_core::{Grid, Rule};
    /// let rule = Rule::default().with_grid(Grid::torus(64, 48)?);
    /// assert_eq!(rule.to_string(), "B3/S23:T64,48");
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn torus(width: u32, height: u32) -> Result<Self, RuleError> {
        Self::new(Topology::Torus, width, height)
    }

    /// A grid with dead cells beyond its edges. A side of 0 has no end.
    ///
    /// ```
    /// assert!(!life_core::Grid::plane(10, 0)?.contains(5, 0));
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn plane(width: u32, height: u32) -> Result<Self, RuleError> {
        Self::new(Topology::Plane, width, height)
    }

    /// A grid of any topology. A Klein bottle has its left and right edges reversed.
    ///
    /// It fails where the suffix would: for a side above 2,000,000,000, an endless side on anything
    /// but a plane or a torus, and a sphere that is not square.
    ///
    /// ```
    /// # use life_core::{Grid, rule::Topology};
    /// assert!(Grid::new(Topology::Sphere, 30, 30).is_ok());
    /// assert!(Grid::new(Topology::Sphere, 30, 20).is_err());
    /// ```
    pub fn new(topology: Topology, width: u32, height: u32) -> Result<Self, RuleError> {
        let [across, down] = [width, height].map(|length| Side {
            length,
            ..Side::default()
        });
        Self {
            topology,
            across,
            down,
        }
        .validated()
    }

    /// The same grid with its joins shifted: the top and bottom edges by `across` columns, or the
    /// left and right ones by `down` rows. Only a torus or a Klein bottle shifts, and one way.
    ///
    /// ```
    /// # use life_core::{Grid, Rule};
    /// let rule = Rule::default().with_grid(Grid::torus(30, 20)?.with_shift(7, 0)?);
    /// assert_eq!(rule.to_string(), "B3/S23:T30+7,20");
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn with_shift(mut self, across: i32, down: i32) -> Result<Self, RuleError> {
        self.across.shift = across;
        self.down.shift = down;
        self.validated()
    }

    /// The same Klein bottle with its top and bottom edges reversed, and not its left and right.
    ///
    /// ```
    /// # use life_core::{Grid, Rule, rule::Topology};
    /// let grid = Grid::new(Topology::KleinBottle, 30, 20)?.with_twist_across()?;
    /// assert_eq!(Rule::default().with_grid(grid).to_string(), "B3/S23:K30*,20");
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn with_twist_across(mut self) -> Result<Self, RuleError> {
        self.across.twist = true;
        self.down.twist = false;
        self.validated()
    }

    /// Checks a grid that was put together from its parts.
    fn validated(self) -> Result<Self, RuleError> {
        let width = self.width();
        let height = self.height();
        let refuse =
            |why| RuleError::about(&format!("{width} x {height}"), RuleErrorKind::Grid(why));
        if u64::from(width.max(height)) > MAX_SIDE {
            return Err(refuse(TOO_LONG));
        }
        // `joined` gives a cross-surface its two twists itself.
        let has_both_twists = self.across.twist && self.down.twist;
        let reduced = |side: Side| Side {
            twist: side.twist && !has_both_twists,
            shift: side
                .shift
                .checked_rem(side.length as i32)
                .unwrap_or(side.shift.signum()),
            ..side
        };
        Self::joined(self.topology, reduced(self.across), reduced(self.down)).map_err(refuse)
    }

    /// With each side at least `least` long, unless it is the open plane.
    #[cfg(feature = "larger-than-life")]
    pub(super) fn with_least_side(mut self, least: u32) -> Self {
        if !self.is_open() {
            self.across.length = self.across.length.max(least);
            self.down.length = self.down.length.max(least);
        }
        self
    }

    /// How the edges are joined.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The number of columns, or 0 if there is no end to them.
    pub fn width(&self) -> u32 {
        self.across.length
    }

    /// The number of rows, or 0 if there is no end to them.
    pub fn height(&self) -> u32 {
        self.down.length
    }

    /// Whether this is the open plane, endless both ways.
    pub fn is_open(&self) -> bool {
        self.width() == 0 && self.height() == 0
    }

    /// Whether the cell (`x`, `y`) is on the grid.
    pub fn contains(&self, x: i64, y: i64) -> bool {
        self.columns().contains(&x) && self.rows().contains(&y)
    }

    /// All of the grid, if both sides are finite.
    pub fn rect(&self) -> Option<Rect> {
        let x = *self.columns().start();
        let y = *self.rows().start();
        let width = self.width().into();
        let height = self.height().into();
        (width > 0 && height > 0).then(|| Rect::new(x, y, width, height))
    }

    pub(crate) fn columns(&self) -> RangeInclusive<i64> {
        self.across.cells()
    }

    pub(crate) fn rows(&self) -> RangeInclusive<i64> {
        self.down.cells()
    }

    /// Finite, and joined both ways with no twist or shift.
    pub(crate) fn is_plain_torus(&self) -> bool {
        let unshifted = self.across.shift == 0 && self.down.shift == 0;
        self.topology == Topology::Torus && unshifted && self.rect().is_some()
    }

    /// Whether a cell's column, and its row, is an odd one. A finite side counts from its first
    /// cell, as in Golly, and an endless one from 0.
    pub(crate) fn parity(&self, x: i64, y: i64) -> (bool, bool) {
        let is_odd = |at: i64, side: Side| (at ^ i64::from(side.length / 2)) & 1 == 1;
        (is_odd(x, self.across), is_odd(y, self.down))
    }

    /// No edge is joined.
    pub(crate) fn is_plane(&self) -> bool {
        self.topology == Topology::Plane
    }

    /// The cell that shows at a place, however far out that is; `None` beyond an unjoined edge.
    pub(crate) fn source(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let lap_x = self.across.lap(x);
        let lap_y = self.down.lap(y);
        match self.topology {
            _ if lap_x == 0 && lap_y == 0 => Some((x, y)),
            Topology::Plane => None,
            Topology::Sphere => {
                // Each lap is the last one turned about a corner: mirrored, with its axes swapped.
                let mirror = Side {
                    twist: true,
                    ..self.across
                };
                let x = mirror.wrap(x, lap_x);
                let y = mirror.wrap(y, lap_y);
                Some(if (lap_x ^ lap_y) % 2 == 0 {
                    (x, y)
                } else {
                    (y, x)
                })
            }
            _ => Some((self.across.wrap(x, lap_y), self.down.wrap(y, lap_x))),
        }
    }

    /// Reads what follows a rule's colon, in lower case.
    pub(super) fn parse(text: &str) -> Result<Self, Fault> {
        use Topology::*;
        let refuse = |rest, why| Fault::at(rest, RuleErrorKind::Grid(why));
        let topology = match text.as_bytes().first() {
            None | Some(b'p') => Plane,
            Some(b't') => Torus,
            Some(b'k') => KleinBottle,
            Some(b'c') => CrossSurface,
            Some(b's') => Sphere,
            Some(_) => return Err(refuse(text, "a grid begins with P, T, K, C or S")),
        };
        let sizes = text.get(1..).unwrap_or("");
        if sizes.is_empty() {
            return Ok(Self::default());
        }
        let malformed = |rest| refuse(rest, "expected a grid's size, as in :T30,20");
        let (rest, (across, down)) = (side, opt(preceded(char(','), opt(side))))
            .parse(sizes)
            .map_err(|error| match error {
                nom::Err::Failure(fault) => fault,
                _ => malformed(sizes),
            })?;
        if !rest.is_empty() {
            return Err(malformed(rest));
        }
        let square = Side {
            length: across.length,
            ..Side::default()
        };
        Self::joined(topology, across, down.flatten().unwrap_or(square))
            .map_err(|why| refuse(text, why))
    }

    /// The grid in its canonical form, or why it cannot exist.
    fn joined(topology: Topology, mut across: Side, mut down: Side) -> Result<Self, &'static str> {
        use Topology::*;
        let shifted = across.shift != 0 || down.shift != 0;
        let infinite = across.length == 0 || down.length == 0;
        if topology == KleinBottle && !across.twist {
            down.twist = true;
        }
        let straight_shift = [across, down]
            .iter()
            .any(|side| side.shift != 0 && !side.twist);
        let why = match topology {
            KleinBottle if across.twist && down.twist => "a Klein bottle has only one twist",
            KleinBottle if straight_shift => "a Klein bottle shifts only on its twisted edges",
            Plane | Torus | CrossSurface | Sphere if across.twist || down.twist => {
                "only a Klein bottle takes a twist"
            }
            Plane | CrossSurface | Sphere if shifted => "only a torus or a Klein bottle shifts",
            KleinBottle | CrossSurface | Sphere if infinite => {
                "only a plane or a torus can be infinite"
            }
            Sphere if across.length != down.length => "a sphere's sides must be equal",
            Torus if shifted && infinite => "an infinite grid cannot shift",
            Torus if across.shift != 0 && down.shift != 0 => "a torus shifts one way only",
            _ => "",
        };
        if !why.is_empty() {
            return Err(why);
        }
        for side in [&mut across, &mut down] {
            side.twist |= topology == CrossSurface;
            if side.twist {
                // Along a twisted edge, Golly takes every shift as 1, and none on an odd side.
                side.shift = i32::from(side.shift != 0 && side.length % 2 == 0);
            }
        }
        let grid = Self {
            topology,
            across,
            down,
        };
        Ok(if grid.is_open() {
            Self::default()
        } else {
            grid
        })
    }

    /// Prints the suffix, colon included; nothing for the open plane.
    pub(super) fn print(&self, f: &mut impl fmt::Write) -> fmt::Result {
        let letter = match self.topology {
            _ if self.is_open() => return Ok(()),
            Topology::Sphere => return write!(f, ":S{}", self.width()),
            Topology::Plane => ":P",
            Topology::Torus => ":T",
            Topology::KleinBottle => ":K",
            Topology::CrossSurface => ":C",
        };
        for (before, side) in [(letter, self.across), (",", self.down)] {
            write!(f, "{before}{}", side.length)?;
            if side.twist && self.topology == Topology::KleinBottle {
                f.write_char('*')?;
            }
            if side.shift != 0 {
                write!(f, "{:+}", side.shift)?;
            }
        }
        Ok(())
    }
}

fn side(text: &str) -> IResult<&str, Side, Fault> {
    let shift = preceded(peek(one_of("+-")), signed);
    let (rest, (length, twist, shift)) = (unsigned, opt(char('*')), opt(shift)).parse(text)?;
    if length > MAX_SIDE {
        let kind = RuleErrorKind::Grid(TOO_LONG);
        return Err(nom::Err::Failure(Fault::at(text, kind)));
    }
    let shift = shift.unwrap_or(0);
    let side = Side {
        length: length as u32,
        twist: twist.is_some(),
        shift: shift.checked_rem(length as i64).unwrap_or(shift.signum()) as i32,
    };
    Ok((rest, side))
}

#[cfg(test)]
mod tests {
    use super::Grid;

    /// The ring round a grid whose cells are lettered in reading order: top, bottom, left, right.
    fn ring(suffix: &str) -> String {
        let grid = Grid::parse(&suffix.to_lowercase()).unwrap();
        let (left, right) = grid.columns().into_inner();
        let (top, bottom) = grid.rows().into_inner();
        let letter = |x, y| match grid.source(x, y) {
            Some((x, y)) => {
                char::from(b'A' + ((y - top) * i64::from(grid.width()) + x - left) as u8)
            }
            None => '.',
        };
        let rows = [top - 1, bottom + 1].map(|y| {
            (left - 1..=right + 1)
                .map(|x| letter(x, y))
                .collect::<String>()
        });
        let columns =
            [left - 1, right + 1].map(|x| grid.rows().map(|y| letter(x, y)).collect::<String>());
        [rows, columns].concat().join(" ")
    }

    #[test]
    fn edges_join_as_in_golly() {
        for (suffix, expected) in [
            ("P4,3", "...... ...... ... ..."),
            ("T4,3", "LIJKLI DABCDA DHL AEI"),
            ("T4+1,3", "KLIJKL ABCDAB DHL AEI"),
            ("T4,3+1", "HIJKLA LABCDE LDH EIA"),
            ("K4*,3", "ILKJIL ADCBAD DHL AEI"),
            ("K4,3*", "DIJKLA LABCDI LHD IEA"),
            ("K4*+1,3", "LKJILK DCBADC DHL AEI"),
            ("K3,4*+1", "LJKLJ IABCG IFCL GDAJ"),
            ("C4,3", "ALKJID IDCBAL LHD IEA"),
            ("S3", "AADGC GCFII ABC GHI"),
        ] {
            assert_eq!(ring(suffix), expected, "{suffix}");
        }
        assert_eq!(
            Grid::parse("t0,4").unwrap().source(i64::MIN, 2),
            Some((i64::MIN, -2))
        );
    }
}
