//! `History` and `Super`: suffixes that add states to a two-state rule, to mark its cells.

/// Under both, odd states are alive and state 6 is a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Marks {
    History,
    Super,
}

impl Marks {
    pub(crate) const WALL: u8 = 6;

    /// The suffix of a rule as it is written, with any grid. The rule need not be one that we run.
    pub(crate) fn of_text(text: &str) -> Option<Self> {
        let without_grid = text.split(':').next()?;
        Self::split(without_grid.trim_end()).map(|(_, marks)| marks)
    }

    /// What stands before the suffix, if `text` has one.
    pub(super) fn split(text: &str) -> Option<(&str, Self)> {
        [Self::History, Self::Super]
            .into_iter()
            .find_map(|marks| Some((strip_suffix(text, marks.suffix())?, marks)))
    }

    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
        }
    }
}

/// In any letter case.
fn strip_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (before, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(before)
}
