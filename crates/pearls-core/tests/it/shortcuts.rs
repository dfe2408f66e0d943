//! The answers that need no table of Grundy values, against those that have one.

use pearls_core::{
    Convention, Game, Move, Outcome, Position, SolveError, Solver, SolverOptions, SumSolver,
};

use crate::oracle::game;
use crate::search::insist;

fn winning_moves(solver: &mut Solver, rows: &[u64]) -> Vec<Move> {
    insist(|| solver.winning_moves(&rows.into()).map(Vec::from_iter))
}

#[test]
fn the_sieve_of_one_heap_agrees_with_the_grundy_values() {
    for set in [
        "squares",
        "cubes",
        "fibonacci",
        "powers-of-2",
        "primes",
        "7,300,9001,25000",
    ] {
        let far = if set == "primes" { 5000 } else { 70_000 };
        for convention in ["normal", "misere"] {
            let game = game(&format!("subtract:{set} {convention}"));
            let mut sieved = Solver::with_options(game.clone(), SolverOptions::new().budget(999));
            let mut valued = Solver::new(game);
            valued.outcome(&[far + 30, far + 30].into()).unwrap();
            for heap in (1..30).chain(far..far + 30) {
                let row = Position::from([0, heap]);
                assert_eq!(
                    Ok(insist(|| sieved.outcome(&row))),
                    valued.outcome(&row),
                    "{set}: {heap}"
                );
                assert_eq!(
                    winning_moves(&mut sieved, row.rows()),
                    winning_moves(&mut valued, row.rows())
                );
            }
            assert!(sieved.solved_up_to() < far, "{set}");
        }
    }
}

/// Divide a heap by 2, 3 or 5, or, if the game `splits`, leave a half and a third of it.
fn division(splits: bool, convention: Convention) -> Game {
    let options = move |heap: u64| {
        let all = [
            [heap / 2, 0],
            [heap / 3, 0],
            [heap / 5, 0],
            [heap / 2, heap / 3],
        ];
        all.into_iter().take(if heap == 0 {
            0
        } else {
            3 + usize::from(splits)
        })
    };
    Game::from_fn(options).with_convention(convention)
}

#[test]
fn the_shortcuts_of_a_function_agree_with_its_table() {
    for (splits, convention) in [
        (false, Convention::Normal),
        (true, Convention::Normal),
        (false, Convention::Misere),
    ] {
        let game = division(splits, convention);
        let mut tabled = Solver::new(game.clone());
        tabled.first_wild_heap(60_000).unwrap();
        for heap in (1..=60).map(|n| 1000 * n) {
            tabled.grundy_value(&[heap].into()).unwrap();
        }
        let values = Vec::from_iter(game.grundy_values().take(60_001));
        for heap in (50_000..60_000).step_by(997) {
            let mut solver = Solver::with_options(game.clone(), SolverOptions::new().budget(50));
            let value = insist(|| solver.grundy_value(&[heap, 77].into()));
            assert_eq!(value, values[heap as usize] ^ values[77]);
            for rows in [&[heap][..], &[heap, 77]] {
                assert_eq!(
                    winning_moves(&mut solver, rows),
                    winning_moves(&mut tabled, rows)
                );
                assert_eq!(
                    Ok(insist(|| solver.outcome(&rows.into()))),
                    tabled.outcome(&rows.into())
                );
            }
            assert!(solver.solved_up_to() < heap || convention == Convention::Misere);
        }
    }
}

#[test]
fn a_sparse_function_is_played_at_a_trillion() {
    const FAR: u64 = 1_000_000_000_000;
    let conventions = [Convention::Normal, Convention::Misere];
    for convention in &conventions[..if cfg!(feature = "memo") { 2 } else { 1 }] {
        let game = division(false, *convention);
        let mut solver =
            Solver::with_options(game.clone(), SolverOptions::new().budget(50_000_000));
        for position in [
            Position::from([FAR]),
            Position::from([FAR, 6]),
            Position::from([FAR, 2]),
        ] {
            let best = solver.winning_move(&position).unwrap();
            let mv = best.or(game.fallback_move(&position)).unwrap();
            let next = solver.outcome(&game.after(&position, mv).unwrap());
            assert_eq!(next == Ok(Outcome::Losing), best.is_some());
        }
    }
    let mut sum = SumSolver::new(
        [division(true, Convention::Normal), game("nim")],
        Convention::Normal,
    );
    let value = Solver::new(division(true, Convention::Normal))
        .grundy_value(&[FAR].into())
        .unwrap();
    assert_eq!(sum.winning_move(&[[FAR].into(), [value].into()]), Ok(None));
    assert!(
        sum.winning_move(&[[FAR].into(), [value ^ 1].into()])
            .unwrap()
            .is_some()
    );

    let stuck =
        Game::from_fn(|heap| (heap > 0).then_some([if heap == FAR / 4 { heap } else { heap / 2 }]));
    let found = Solver::new(stuck.with_convention(Convention::Normal)).outcome(&[FAR].into());
    assert_eq!(found, Err(SolveError::NotSmaller { heap: FAR / 4 }));
}
