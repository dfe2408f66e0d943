//! The game-tree search, on heap games and on games of the caller's own.

use pearls_core::{
    Convention, Game, Impartial, Outcome, Position, Search, SearchOptions, SolveError,
};

use crate::oracle::{Rows, Rules, seeded};

/// Normal play on numbers, with at most one move from each.
#[derive(Debug)]
struct Chain(fn(u64) -> Option<u64>);

impl Impartial for Chain {
    type Position = u64;

    fn options(&self, &position: &u64) -> impl Iterator<Item = u64> {
        self.0(position).into_iter()
    }

    fn convention(&self) -> Convention {
        Convention::Normal
    }
}

/// Asks again for as long as the budget ends.
pub(crate) fn insist<T>(mut ask: impl FnMut() -> Result<T, SolveError>) -> T {
    loop {
        match ask() {
            Err(SolveError::Budget) => {}
            answer => return answer.unwrap(),
        }
    }
}

#[test]
fn the_search_agrees_with_the_recursion_however_often_it_is_paused() {
    fn agree(mut rules: Rules, Rows(mut rows): Rows<6>, budget: u8, use_memo: bool) {
        while !(cfg!(feature = "memo") && use_memo) && rows.iter().sum::<u64>() > 6 {
            rows.pop();
        }
        let options = SearchOptions::new().budget(u64::from(budget) + 1);
        let options = if use_memo {
            options
        } else {
            options.without_memo()
        };
        let mut search = Search::with_options(rules.game(), options);
        let position = Position::from(&rows[..]);
        assert_eq!(insist(|| search.outcome(&position)), rules.outcome(&rows));
        let moves = insist(|| search.winning_moves(&position).map(Vec::from_iter));
        assert_eq!(moves, rules.winning_options(&rows));
        let values = rules.grundy_values(6);
        let value = rows
            .iter()
            .fold(0, |xor, &heap| xor ^ values[heap as usize]);
        assert_eq!(insist(|| search.grundy_value(&position)), value);
    }
    seeded(300).quickcheck(agree as fn(_, _, _, _));
}

#[test]
fn a_game_a_million_moves_deep_does_not_overflow() {
    let mut search = Search::new(Chain(|n| n.checked_sub(1)));
    assert_eq!(search.outcome(&1_000_001), Ok(Outcome::Winning));
}

#[test]
fn a_position_with_endless_options_is_won_by_an_early_one() {
    let best = Search::new(Game::default()).winning_move(&Position::from([u64::MAX]));
    assert_eq!(best, Ok(Some(Position::from([1]))));
}

#[cfg(feature = "memo")]
#[test]
fn options_past_the_first_batch_count() {
    let mut search = Search::new(Game::default());
    for size in [63, 64, 65, 128, 300] {
        assert_eq!(search.grundy_value(&Position::from([size])), Ok(size));
    }
    assert_eq!(
        search.outcome(&Position::from([70, 70])),
        Ok(Outcome::Losing)
    );
}

#[test]
fn a_circling_game_is_refused() {
    let mut search = Search::new(Chain(|n| Some(if n < 1000 { n + 1 } else { 300 })));
    assert_eq!(search.outcome(&0), Err(SolveError::Cycle));
    assert_eq!(
        Search::new(Chain(Some)).grundy_value(&0),
        Err(SolveError::Cycle)
    );
}

#[test]
fn a_search_stays_usable_after_each_limit() {
    let limits = [
        (SearchOptions::new().budget(1000), SolveError::Budget),
        (
            SearchOptions::new().memory_limit(50_000),
            SolveError::Memory { limit: 50_000 },
        ),
    ];
    for (options, error) in limits {
        let mut search = Search::with_options(Chain(|n| n.checked_sub(1)), options);
        assert_eq!(search.outcome(&u64::MAX), Err(error));
        assert_eq!(search.outcome(&10), Ok(Outcome::Losing));
    }
}

/// Positions of three words are listed in batches. The indices are dense, sparse past the memory
/// limit, or absent.
#[cfg(feature = "memo")]
#[test]
fn the_array_and_the_hash_table_give_the_values_of_nim_on_any_budget() {
    use pearls_core::FnGame;

    fn assert_nim(game: impl Impartial<Position = [u64; 3]>, budget: u64) {
        let mut search = Search::with_options(
            game,
            SearchOptions::new().budget(budget).memory_limit(1 << 22),
        );
        for heaps in [[2, 3, 140], [9, 7, 14], [9, 7, 15]] {
            let value = heaps[0] ^ heaps[1] ^ heaps[2];
            assert_eq!(
                insist(|| search.outcome(&heaps)) == Outcome::Losing,
                value == 0
            );
            assert_eq!(insist(|| search.grundy_value(&heaps)), value);
            let length = pearls_core::Solver::new(crate::oracle::game("nim normal"))
                .moves_to_end(&heaps.into());
            assert_eq!(Ok(insist(|| search.moves_to_end(&heaps))), length);
        }
    }
    let nim = FnGame::new(Convention::Normal, |&heaps: &[u64; 3]| {
        (0..3).flat_map(move |row| {
            (0..heaps[row]).rev().map(move |rest| {
                let mut next = heaps;
                next[row] = rest;
                next
            })
        })
    });
    for budget in [1, 37, u64::MAX] {
        assert_nim(nim.clone(), budget);
        for gap in [1, 1000] {
            assert_nim(
                nim.clone()
                    .with_index(|&[a, b, c]| gap * (a + 10 * b + 100 * c) as usize),
                budget,
            );
        }
    }
}
