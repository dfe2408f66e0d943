//! The two ways in which an engine gets stuck.

/// Why an engine could not go on. Its cells are then as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Memory,
    Range,
}
