//! What a check that is done piece by piece has shown so far.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// More pieces are needed.
    Open,
    Confirmed,
    /// The claim is false, or cannot be shown within the check's limit.
    Unconfirmed,
}
