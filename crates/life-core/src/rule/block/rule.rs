//! A 3 x 3 table, what the states mean to it, and how it prints.

use std::fmt;

use super::table::{CENTRE, Table};
use super::{arrangements, counts, map};
use crate::rule::neighbourhood::Neighbourhood;
use crate::rule::symmetry::RuleSymmetry;
use crate::rule::traits::{Lattice, Traits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Notation {
    Counts,
    Map,
    Wolfram(u8),
    Immigration,
    QuadLife,
}

/// A table, and what the states mean to it.
///
/// With one colour only state 1 is alive, and a cell that does not survive ages through the higher
/// states, if there are any. With more colours every state but 0 is alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BlockRule {
    pub(super) table: Table,
    pub(super) neighbourhood: Neighbourhood,
    pub(super) states: u16,
    pub(super) notation: Notation,
    /// Whether it is spelt with its number of states, which may still be two.
    pub(super) generations: bool,
}

impl BlockRule {
    /// With two states.
    pub(super) fn new(table: Table, neighbourhood: Neighbourhood, notation: Notation) -> Self {
        Self {
            table,
            neighbourhood,
            states: 2,
            notation,
            generations: false,
        }
    }

    /// With two states, in the shortest notation. Only the neighbourhood may matter to `table`.
    pub(in crate::rule) fn of_table(table: Table, neighbourhood: Neighbourhood) -> Self {
        let neighbourhood = neighbourhood.of_table();
        let has_counts = match neighbourhood {
            Neighbourhood::VonNeumann => arrangements::is_totalistic(table, neighbourhood),
            _ => arrangements::is_isotropic(table, neighbourhood),
        };
        let notation = if has_counts {
            Notation::Counts
        } else {
            Notation::Map
        };
        Self::new(table, neighbourhood, notation)
    }

    /// With the same states and neighbourhood.
    pub(in crate::rule) fn with_table(self, table: Table) -> Self {
        self.with_table_on(table, self.neighbourhood)
    }

    /// With the same states.
    pub(in crate::rule) fn with_table_on(self, table: Table, neighbourhood: Neighbourhood) -> Self {
        Self {
            states: self.states,
            generations: self.generations,
            ..Self::of_table(table, neighbourhood)
        }
    }

    pub(crate) fn conway() -> Self {
        let with =
            |count| arrangements::births(arrangements::with_count(Neighbourhood::Moore, count));
        let table = with(3).union(with(2).union(with(3)).with_live_centre());
        Self::new(table, Neighbourhood::Moore, Notation::Counts)
    }

    /// Whether the two can take turns: they have the same cells and states, and no B0.
    pub(in crate::rule) fn can_alternate_with(&self, other: &Self) -> bool {
        let is_plain = |rule: &Self| {
            matches!(rule.notation, Notation::Counts | Notation::Map) && !rule.table.next(0)
        };
        let is_alike = self.states == other.states && self.neighbourhood == other.neighbourhood;
        is_alike && is_plain(self) && is_plain(other)
    }

    pub(crate) fn states(&self) -> u16 {
        self.states
    }

    pub(crate) fn colours(&self) -> u8 {
        match self.notation {
            Notation::Immigration => 2,
            Notation::QuadLife => 4,
            _ => 1,
        }
    }

    pub(in crate::rule) fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// The neighbours' bits in a block.
    pub(crate) fn mask(&self) -> u16 {
        self.neighbourhood.mask()
    }

    /// The rule as written.
    pub(crate) fn table(&self) -> Table {
        self.table
    }

    /// The tables that step the stored cells from an even and from an odd generation.
    ///
    /// While the background is alive the cells are stored inverted, so neither table has B0.
    pub(crate) fn phases(&self) -> [Table; 2] {
        [false, true].map(|odd| {
            let mut table = self.table;
            if self.background_alive(odd) {
                table = table.with_inputs_inverted();
            }
            if self.background_alive(!odd) {
                table = table.with_outputs_inverted();
            }
            table
        })
    }

    /// One entry of [`phases`](Self::phases).
    fn lives(&self, odd: bool, block: u16) -> bool {
        let before = if self.background_alive(odd) { 0o777 } else { 0 };
        self.table.next(block ^ before) != self.background_alive(!odd)
    }

    pub(in crate::rule) fn background_alive(&self, odd_generation: bool) -> bool {
        self.table.next(0) && (odd_generation || self.table.next(0o777))
    }

    /// The next stored state of the middle one of nine cells, which are in reading order.
    pub(crate) fn next_state(&self, odd: bool, cells: [u8; 9]) -> u8 {
        self.next_state_by(cells, |block| self.lives(odd, block))
    }

    /// The same for cells that are never stored inverted.
    pub(in crate::rule) fn next_state_as_written(&self, cells: [u8; 9]) -> u8 {
        self.next_state_by(cells, |block| self.table.next(block))
    }

    fn next_state_by(&self, cells: [u8; 9], lives: impl Fn(u16) -> bool) -> u8 {
        let ages = self.colours() == 1;
        let alive = |state: u8| if ages { state == 1 } else { state != 0 };
        let block = cells
            .iter()
            .fold(0, |bits, &state| bits << 1 | u16::from(alive(state)));
        let lives = lives(block);
        match cells[4] {
            0 | 1 if ages && lives => 1,
            state @ 1.. if ages => ((u16::from(state) + 1) % self.states) as u8,
            _ if !lives => 0,
            // A newborn takes the colour of two of its three parents, or else the one that none has.
            0 => {
                let parents = |colour: u8| cells.iter().filter(|&&state| state == colour).count();
                let shared = (1..=4).find(|&colour| parents(colour) > 1);
                shared
                    .or((1..=4).find(|&colour| parents(colour) == 0))
                    .unwrap_or(0)
            }
            colour => colour,
        }
    }

    pub(in crate::rule) fn traits(&self) -> Traits {
        Traits {
            states: self.states,
            range: 1,
            period: 1 + u8::from(self.background_alive(false) != self.background_alive(true)),
            lattice: Lattice::Cells,
            symmetry: self.symmetry(),
            quiescent: true,
        }
    }

    fn symmetry(&self) -> RuleSymmetry {
        let hexagonal = self.neighbourhood == Neighbourhood::Hexagonal;
        // Counts and letters cannot tell one direction from another.
        let by_counts = !matches!(self.notation, Notation::Map | Notation::Wolfram(_));
        if (by_counts && !hexagonal) || arrangements::is_isotropic(self.table, Neighbourhood::Moore)
        {
            return RuleSymmetry::SQUARE;
        }
        RuleSymmetry::of(self.neighbourhood, |map| {
            by_counts || self.table.is_invariant(map, self.mask() | CENTRE)
        })
    }

    pub(in crate::rule) fn family_name(&self) -> &'static str {
        match (self.colours(), self.states) {
            (1, 2) => "two-state rules",
            (1, _) => "Generations rules",
            _ => "coloured rules",
        }
    }

    pub(in crate::rule) fn names_its_states(&self) -> bool {
        self.generations || self.states > 2
    }
}

impl fmt::Display for BlockRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = &self.table;
        let neighbourhood = self.neighbourhood;
        let [births, survivals] = [false, true].map(|survival| counts::List {
            table,
            neighbourhood,
            survival,
        });
        match self.notation {
            Notation::Counts if self.generations => write!(f, "{survivals}/{births}"),
            Notation::Counts => write!(f, "B{births}/S{survivals}"),
            Notation::Map => write!(
                f,
                "MAP{}",
                map::encode(table, neighbourhood, self.generations)
            ),
            Notation::Wolfram(number) => write!(f, "W{number}"),
            Notation::Immigration => f.write_str("Immigration"),
            Notation::QuadLife => f.write_str("QuadLife"),
        }?;
        if self.generations {
            write!(f, "/{}", self.states)?;
        }
        match (self.notation, neighbourhood) {
            (Notation::Counts, Neighbourhood::Hexagonal) => f.write_str("H"),
            (Notation::Counts, Neighbourhood::VonNeumann) => f.write_str("V"),
            _ => Ok(()),
        }
    }
}
