//! The solver, on any budget, agrees with the recursion; and Grundy values with their definition.
#![no_main]

use libfuzzer_sys::fuzz_target;
use parlour::pearls::{Game, Position, Search, SearchOptions, SolveError, Solver, SolverOptions};

fuzz_target!(|input: (Game, [u8; 3], u16, u16)| {
    let (game, rows, budget, far) = input;
    let position = Position::from_iter(
        rows.iter()
            .zip([13, 8, 5])
            .map(|(&n, cap)| u64::from(n % cap)),
    );
    let options = SolverOptions::new().budget(u64::from(budget) + 1);
    let mut solver = Solver::with_options(game.clone(), options);
    let found = loop {
        match solver.winning_moves(&position) {
            Err(SolveError::Budget) => {}
            moves => {
                break Vec::from_iter(moves.unwrap().map(|mv| game.after(&position, mv).unwrap()));
            }
        }
    };
    let mut search = Search::new(game.clone());
    assert_eq!(
        found,
        Vec::from_iter(search.winning_moves(&position).unwrap())
    );
    let mut unhurried = Solver::new(game.clone());
    assert_eq!(
        unhurried.moves_to_end(&position),
        search.moves_to_end(&position)
    );
    let plain = SearchOptions::new().without_memo().budget(2000);
    if let Ok(best) = Search::with_options(game.clone(), plain).winning_move(&position) {
        assert_eq!(best.as_ref(), found.first());
    }

    let far = u64::from(far % 2048);
    let values = Vec::from_iter(game.grundy_values().take(far as usize + 1));
    let value = |next: Position| {
        next.rows()
            .iter()
            .fold(0, |xor, &n| xor ^ values[n as usize])
    };
    let mut options = Vec::from_iter(game.options(&Position::from([far])).map(value));
    options.sort_unstable();
    assert_eq!(
        (0..).find(|value| options.binary_search(value).is_err()),
        values.last().copied()
    );
});
