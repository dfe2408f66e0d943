//! Bouton's rule: Nim in closed form, under both conventions.

use std::cmp::Reverse;

use crate::moves::Move;
use crate::outcome::Convention;
use crate::tame::Tame;

/// All that the rule needs to know of some rows.
#[derive(Clone, Copy)]
struct Summary {
    xor: u64,
    above_one: usize,
}

impl Summary {
    fn of(rows: &[u64], outside: Tame) -> Self {
        let mut xor = outside.value;
        let mut above_one = usize::from(outside.is_firm);
        for &size in rows {
            xor ^= size;
            above_one += usize::from(size > 1);
        }
        Self { xor, above_one }
    }

    fn without(self, size: u64) -> Self {
        Self {
            xor: self.xor ^ size,
            above_one: self.above_one - usize::from(size > 1),
        }
    }

    /// The one size of a further row that makes the position lost.
    fn balance(self) -> u64 {
        self.xor ^ u64::from(self.above_one == 0)
    }
}

pub(crate) fn is_losing(rows: &[u64], convention: Convention) -> bool {
    Summary::of(rows, Tame::beside(convention)).balance() == 0
}

/// Every winning move, row by row: no row has two.
pub(crate) fn winning_moves(rows: &[u64], convention: Convention) -> impl Iterator<Item = Move> {
    moves_beside(rows, Tame::beside(convention))
}

/// The value of some rows.
pub(crate) fn value(rows: &[u64]) -> Tame {
    let values = rows.iter().copied().map(Tame::of_nim);
    values.fold(Tame::default(), Tame::plus)
}

/// The winning moves beside other games, whose sum is `outside`.
pub(crate) fn moves_beside(rows: &[u64], outside: Tame) -> impl Iterator<Item = Move> {
    let all = Summary::of(rows, outside);
    rows.iter().enumerate().filter_map(move |(row, &size)| {
        let target = all.without(size).balance();
        (target < size).then(|| Move::take(row, size - target))
    })
}

/// How many moves are left if the winner hurries and the loser delays.
///
/// The loser takes one pearl from a row whose lowest set bit is least, and then every winning reply
/// takes one too. So a lost position lasts one move for each pearl. Under misère play it lasts one
/// less if a row is above 1: the winner once takes two, to leave an odd number of single pearls.
pub(crate) fn moves_to_end(rows: &[u64], convention: Convention) -> u128 {
    let pearls: u128 = rows.iter().map(|&size| u128::from(size)).sum();
    let above_one = rows.iter().filter(|&&size| size > 1).count();
    let lost =
        |pearls, above_one| pearls - u128::from(convention == Convention::Misere && above_one > 0);
    let won = winning_moves(rows, convention).map(|mv| {
        let size = rows[mv.row()];
        let shrunk = usize::from(size > 1 && size - mv.count() <= 1);
        1 + lost(pearls - u128::from(mv.count()), above_one - shrunk)
    });
    won.min().unwrap_or_else(|| lost(pearls, above_one))
}

/// The fastest win, or the longest defence.
pub(crate) fn best_move(rows: &[u64], convention: Convention) -> Option<Move> {
    let fastest = winning_moves(rows, convention).min_by_key(|mv| Reverse(mv.count()));
    let live = (0..rows.len()).filter(|&row| rows[row] > 0);
    fastest.or_else(|| {
        Some(Move::take(
            live.min_by_key(|&row| rows[row].trailing_zeros())?,
            1,
        ))
    })
}
