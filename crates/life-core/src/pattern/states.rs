//! What a rule's states mean, so that cells can move from one rule to another.

use super::body::Body;
use super::strips::{self, Planes};
use crate::rule::Rule;

/// The states of a rule, or of a file whose rule is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct States {
    meaning: Meaning,
    highest: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Meaning {
    /// States 1 to `colours` are alive, and higher ones are dying.
    Ageing { colours: u8 },
    /// History and Super: odd states are alive, and even ones dead.
    Marks,
    /// A rule file's states, which may mean anything.
    Numbers,
}

impl States {
    /// Those of a History or Super rule that is not supported.
    pub(crate) const ANY_MARKS: Self = Self {
        meaning: Meaning::Marks,
        highest: u8::MAX,
    };

    /// Those of any other rule that is not supported.
    pub(crate) const ANY_NUMBERS: Self = Self {
        meaning: Meaning::Numbers,
        highest: u8::MAX,
    };

    pub(crate) fn of(rule: &Rule) -> Self {
        let meaning = if rule.has_marks() {
            Meaning::Marks
        } else if rule.tree().is_some() {
            Meaning::Numbers
        } else {
            Meaning::Ageing {
                colours: rule.colours(),
            }
        };
        Self {
            meaning,
            highest: (rule.states() - 1) as u8,
        }
    }

    /// How many there are, dead included.
    pub(crate) fn count(self) -> u16 {
        u16::from(self.highest) + 1
    }

    pub(crate) fn has_marks(self) -> bool {
        self.meaning == Meaning::Marks
    }

    /// The cells in the states of `to`; `None` if no cell changes.
    pub(crate) fn convert(self, body: &Body, to: Self) -> Option<Body> {
        if self == to {
            return None;
        }
        // The states that change are always the highest ones.
        let first_changed = (2..=self.highest).find(|&state| self.state_in(to, state) != state)?;
        if !body.has_state_above(first_changed - 1) {
            return None;
        }
        let planes = to.highest.ilog2() as usize + 1;
        Some(body.recolour(planes, |cells| {
            let mut converted = Planes::default();
            let mut left = strips::occupied(&cells);
            while left != 0 {
                let state = strips::state_at(&cells, left.trailing_zeros());
                let alike = strips::in_state(&cells, state);
                strips::paint(&mut converted, alike, self.state_in(to, state));
                left &= !alike;
            }
            converted
        }))
    }

    /// What one of these states is among those of `to`.
    fn state_in(self, to: Self, state: u8) -> u8 {
        match (self.meaning, to.meaning) {
            (Meaning::Marks | Meaning::Numbers, Meaning::Marks) if state <= to.highest => state,
            // A table with room for all the marks may well be a variant of History.
            (Meaning::Marks, Meaning::Numbers) if self.highest <= to.highest => state,
            (Meaning::Marks, _) | (Meaning::Numbers, Meaning::Marks) => state % 2,
            (Meaning::Numbers, _) => state.min(to.highest),
            (Meaning::Ageing { colours }, _) if state <= colours => state.min(to.last_colour()),
            (Meaning::Ageing { colours }, Meaning::Ageing { colours: alive })
                if alive < to.highest =>
            {
                alive.saturating_add(state - colours).min(to.highest)
            }
            (Meaning::Ageing { .. }, _) => 0,
        }
    }

    /// The highest state that a plain live cell can take.
    fn last_colour(self) -> u8 {
        match self.meaning {
            Meaning::Ageing { colours } => colours,
            Meaning::Marks => 1,
            Meaning::Numbers => self.highest,
        }
    }
}
