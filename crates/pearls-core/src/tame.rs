//! The value of a position that plays like a Nim position under misère play.

use crate::outcome::Convention;

/// The value of a tame position.
///
/// It is *firm* if it plays like a Nim position with a heap above 1, and otherwise *fickle*. Once a
/// sum has a firm part, its misère outcome is its outcome under normal play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tame {
    pub(crate) value: u64,
    pub(crate) is_firm: bool,
}

impl Tame {
    /// What to add to a position so that its misère outcome is that under `convention`.
    pub(crate) fn beside(convention: Convention) -> Self {
        Self {
            value: 0,
            is_firm: convention == Convention::Normal,
        }
    }

    pub(crate) fn of_nim(heap: u64) -> Self {
        Self {
            value: heap,
            is_firm: heap > 1,
        }
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            value: self.value ^ other.value,
            is_firm: self.is_firm | other.is_firm,
        }
    }

    pub(crate) fn misere_value(self) -> u64 {
        self.value ^ u64::from(!self.is_firm)
    }
}
