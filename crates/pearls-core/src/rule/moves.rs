//! The moves of a row, with the parts that each leaves.
//!
//! This iterator is written out, since a chain of adapters would be compiled anew for each use.

use super::code::Takes;
use super::function::Options;
use super::take::TakeMoves;
use crate::moves::{Move, Parts};

pub(super) enum Source<'a> {
    /// The takes that are to come, from the last, and the moves of the present one.
    Code(Takes<'a>, Option<TakeMoves>),
    /// The options that are to come, and how many have been.
    Function(Options, u64),
}

/// The moves of one row, by rising remainder or in a function's order.
pub(crate) struct RowMoves<'a> {
    pub(super) row: usize,
    pub(super) size: u64,
    pub(super) source: Source<'a>,
}

impl Iterator for RowMoves<'_> {
    type Item = (Move, Parts);

    fn next(&mut self) -> Option<(Move, Parts)> {
        match &mut self.source {
            Source::Code(takes, moves) => loop {
                if let Some(mv) = moves.as_mut().and_then(TakeMoves::next) {
                    return Some((mv, mv.parts(self.size)));
                }
                *moves = Some(takes.next_back()?.moves(self.row, self.size));
            },
            Source::Function(options, index) => {
                let parts = options.next()?;
                let mv = move_to(self.row, self.size, &parts)
                    .unwrap_or(Move::numbered(self.row, *index));
                *index += 1;
                Some((mv, parts))
            }
        }
    }
}

/// The take and split that leaves these parts of a row, if there is one.
fn move_to(row: usize, size: u64, parts: &[u64]) -> Option<Move> {
    let count = parts
        .iter()
        .try_fold(size, |rest, &part| rest.checked_sub(part))?;
    match *parts {
        [] | [_] => Some(Move::take(row, count)),
        [left, _] => Some(Move::split(row, count, left)),
        [left, middle, _] => Some(Move::split_twice(row, count, left, middle)),
        _ => None,
    }
}
