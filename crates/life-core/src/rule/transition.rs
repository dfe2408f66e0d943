//! One part of a two-state rule, such as `B3` or `S2a`.

use std::fmt;
use std::str::FromStr;

use super::block::{CENTRE, Table, arrangements};
use super::error::{RuleError, RuleErrorKind};
use super::neighbourhood::Neighbourhood;

/// How finely a two-state rule tells one neighbourhood from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleSpace {
    /// Only the number of neighbours counts, as in `B36/S23`.
    Totalistic,
    /// Their arrangement counts too, up to turns and reflections, as in `B2-a/S12`.
    Isotropic,
    /// Each block has its own outcome, as in a `MAP` rule.
    Map,
}

/// The neighbourhoods that one part of a two-state rule, such as `B3` or `S2a`, makes alive.
///
/// ```
/// # use life_core::{Rule, Transition};
/// let tlife = Rule::default()
///     .without_transition(Transition::survival(2).with_letter('i'))?
///     .with_transition(Transition::survival(4).with_letter('q'))?;
/// assert_eq!(tlife.to_string(), "B3/S2-i34q");
/// # Ok::<(), life_core::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transition {
    survival: bool,
    count: u32,
    extent: Extent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Extent {
    Any,
    Letter(char),
    /// As a [`Table`] numbers it.
    Block(u16),
}

impl Transition {
    /// A dead cell with this many live neighbours is born.
    pub const fn birth(count: u32) -> Self {
        Self {
            survival: false,
            count,
            extent: Extent::Any,
        }
    }

    /// A live cell with this many live neighbours survives.
    pub const fn survival(count: u32) -> Self {
        Self {
            survival: true,
            ..Self::birth(count)
        }
    }

    /// Only the arrangement with this letter: Hensel's, or `o`, `m` or `p` among hexagons.
    #[must_use]
    pub const fn with_letter(self, letter: char) -> Self {
        Self {
            extent: Extent::Letter(letter.to_ascii_lowercase()),
            ..self
        }
    }

    /// One 3 x 3 block, row by row, without its turns and reflections.
    ///
    /// ```
    /// # use life_core::Transition;
    /// let from_north = Transition::from_block([[false, true, false], [false; 3], [false; 3]]);
    /// assert_eq!(from_north.to_string(), "B[.o./.../...]");
    /// ```
    pub fn from_block(rows: [[bool; 3]; 3]) -> Self {
        Self::of_block(
            rows.as_flattened()
                .iter()
                .fold(0, |bits, &alive| bits << 1 | u16::from(alive)),
        )
    }

    fn of_block(block: u16) -> Self {
        Self {
            survival: block & CENTRE != 0,
            count: (block & !CENTRE).count_ones(),
            extent: Extent::Block(block),
        }
    }

    /// Whether the cell is alive beforehand.
    pub fn is_survival(&self) -> bool {
        self.survival
    }

    /// The number of live neighbours.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Its letter, if it is one arrangement with all its turns and reflections.
    pub fn letter(&self) -> Option<char> {
        match self.extent {
            Extent::Letter(letter) => Some(letter),
            _ => None,
        }
    }

    /// Its block, if it is just one; see [`from_block`](Self::from_block).
    pub fn block(&self) -> Option<[[bool; 3]; 3]> {
        match self.extent {
            Extent::Block(block) => {
                Some([6, 3, 0].map(|row| [2, 1, 0].map(|column| block >> (row + column) & 1 == 1)))
            }
            _ => None,
        }
    }

    /// Every transition of a space, births first, by count and then by letter. No two overlap.
    ///
    /// Any neighbourhood but the hexagonal and von Neumann's is taken as Moore's.
    ///
    /// ```
    /// # use life_core::rule::{Neighbourhood, RuleSpace, Transition};
    /// let count = |space| Transition::all(space, Neighbourhood::Moore).count();
    /// assert_eq!([RuleSpace::Totalistic, RuleSpace::Isotropic, RuleSpace::Map].map(count), [18, 102, 512]);
    /// ```
    pub fn all(
        space: RuleSpace,
        neighbourhood: Neighbourhood,
    ) -> impl Iterator<Item = Self> + Clone {
        let neighbourhood = neighbourhood.of_table();
        let counts = 0..=neighbourhood.mask().count_ones();
        let mut all = Vec::new();
        for whole in counts
            .clone()
            .map(Self::birth)
            .chain(counts.map(Self::survival))
        {
            match space {
                RuleSpace::Totalistic => all.push(whole),
                RuleSpace::Isotropic => all.extend(whole.by_letter(neighbourhood)),
                RuleSpace::Map => all.extend(whole.by_block(neighbourhood)),
            }
        }
        all.into_iter()
    }

    /// Whether it is every arrangement of its count.
    #[cfg(feature = "larger-than-life")]
    pub(super) fn is_whole_count(self) -> bool {
        self.extent == Extent::Any
    }

    /// The blocks that it covers. There are none if the neighbourhood has no such transition.
    pub(super) fn blocks(self, neighbourhood: Neighbourhood) -> Table {
        let cells = neighbourhood.mask() | CENTRE;
        let births = match self.extent {
            Extent::Any => {
                arrangements::births(arrangements::with_count(neighbourhood, self.count))
            }
            Extent::Letter(letter) => {
                let lettered = arrangements::with_letter(neighbourhood, self.count, letter);
                lettered.map_or(Table::EMPTY, |one| one.births)
            }
            Extent::Block(block) if block & !cells == 0 => return Table::matching(block, cells),
            Extent::Block(_) => Table::EMPTY,
        };
        if self.survival {
            births.with_live_centre()
        } else {
            births
        }
    }

    /// A whole count's arrangements, or the count itself if it has only one.
    fn by_letter(self, neighbourhood: Neighbourhood) -> impl Iterator<Item = Self> {
        let arrangements = arrangements::with_count(neighbourhood, self.count).iter();
        arrangements.map(move |one| one.letter.map_or(self, |letter| self.with_letter(letter)))
    }

    fn by_block(self, neighbourhood: Neighbourhood) -> impl Iterator<Item = Self> {
        let blocks = self.blocks(neighbourhood);
        let cells = neighbourhood.mask() | CENTRE;
        let own = (0..512).filter(move |&block| block & !cells == 0 && blocks.next(block));
        own.map(Self::of_block)
    }

    /// Lists as much of it as `table` has, in the fewest parts.
    pub(super) fn list(self, table: Table, neighbourhood: Neighbourhood, listed: &mut Vec<Self>) {
        let blocks = self.blocks(neighbourhood);
        if !table.meets(blocks) {
            return;
        }
        let has_letters = arrangements::with_count(neighbourhood, self.count).len() > 1;
        if table.contains(blocks) {
            listed.push(self);
        } else if self.extent == Extent::Any && has_letters {
            for part in self.by_letter(neighbourhood) {
                part.list(table, neighbourhood, listed);
            }
        } else {
            let parts = self.by_block(neighbourhood);
            listed.extend(parts.filter(|part| table.meets(part.blocks(neighbourhood))));
        }
    }
}

/// Reads what is printed, in any letter case: `B3`, `S2a` or `B[.o./.../...]`.
impl FromStr for Transition {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let kind = RuleErrorKind::Invalid("expected a transition such as B3 or S2a");
        read(&text.trim().to_ascii_lowercase()).ok_or_else(|| RuleError::about(text, kind))
    }
}

fn read(text: &str) -> Option<Transition> {
    let rest = text.strip_prefix(['b', 's'])?;
    let survival = text.starts_with('s');
    if rest.starts_with('[') {
        let cells = rest.chars().filter(|c| ".o".contains(*c)).take(9);
        let block = Transition::of_block(cells.fold(0, |bits, c| bits << 1 | u16::from(c == 'o')));
        return block
            .to_string()
            .eq_ignore_ascii_case(text)
            .then_some(block);
    }
    let letters = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let extent = match *letters.as_bytes() {
        [] => Extent::Any,
        [letter @ b'a'..=b'z'] => Extent::Letter(letter.into()),
        _ => return None,
    };
    Some(Transition {
        survival,
        count: rest[..rest.len() - letters.len()].parse().ok()?,
        extent,
    })
}

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.survival { 'S' } else { 'B' };
        f.pad(&match self.block() {
            Some(rows) => {
                let rows = rows
                    .map(|row| String::from_iter(row.map(|alive| if alive { 'o' } else { '.' })));
                format!("{kind}[{}]", rows.join("/"))
            }
            None => format!("{kind}{}{}", self.count, String::from_iter(self.letter())),
        })
    }
}
