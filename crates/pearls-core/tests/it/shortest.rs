//! The search for the shortest win, against the search of the whole tree.

use pearls_core::{
    Convention, Game, Move, Position, Search, SolveError, Solver, SolverOptions, SumSolver,
};

use crate::oracle::{General, Rows, Rules, game, seeded};
use crate::search::insist;

fn assert_agrees(solver: &mut Solver, position: &Position) {
    let game = solver.game().clone();
    let mut search = Search::new(game.clone());
    let length = insist(|| solver.moves_to_end(position));
    assert_eq!(
        Ok(length),
        search.moves_to_end(position),
        "{game}: {position}"
    );
    let best = insist(|| solver.best_move(position)).map(|mv| game.after(position, mv).unwrap());
    assert_eq!(Ok(best), search.best_move(position), "{game}: {position}");
}

#[test]
fn the_length_and_the_first_best_move_are_those_of_the_whole_tree() {
    fn agree(
        octal: Rules,
        General(general): General,
        first: Rows<10>,
        second: Rows<7>,
        budget: u16,
    ) {
        let options = SolverOptions::new().budget(u64::from(budget) + 1);
        let mut games = vec![
            (general.game(), &second.0),
            (general.as_function(), &second.0),
        ];
        if octal.text != "nim" {
            games.push((octal.game(), &first.0));
        }
        for (game, rows) in games {
            let mut solver = Solver::with_options(game, options.clone());
            assert_agrees(&mut solver, &rows[..rows.len() / 2].into());
            assert_agrees(&mut solver, &rows[..rows.len().min(3)].into());
        }
    }
    seeded(60).quickcheck(agree as fn(_, _, _, _, _));
}

#[test]
fn long_games_and_heaps_past_the_table_have_their_lengths() {
    for text in [
        "subtract:1,3,4",
        "subtract:2,5 normal",
        "subtract:squares",
        "0.123 normal",
    ] {
        for memory in [1 << 30, 1 << 21] {
            let mut solver =
                Solver::with_options(game(text), SolverOptions::new().memory_limit(memory));
            for rows in [&[40, 47][..], &[0, 300], &[700, 2]] {
                assert_agrees(&mut solver, &rows.into());
            }
        }
    }
    // So many rows have no key of 64 bits.
    let many = Position::from_iter([2; 70].into_iter().chain([3]));
    assert_agrees(&mut Solver::new(game("kayles normal")), &many);
}

#[test]
fn a_short_win_takes_little_work() {
    let options = SolverOptions::new().budget(30_000_000);
    for (text, heap, length) in [
        ("lasker", 40, 2),
        ("lasker", 5000, 2),
        ("allbut:2,3 normal", 9000, 1),
    ] {
        let mut solver = Solver::with_options(game(text), options.clone());
        assert_eq!(solver.moves_to_end(&[heap].into()), Ok(length), "{text}");
    }
}

#[test]
fn terms_of_one_game_are_one_game() {
    let mut sum = SumSolver::new([Game::default(), game("0.[3] normal")], Convention::Misere);
    let position = [Position::from([20, 30]), Position::from([40, 50])];
    assert_eq!(sum.moves_to_end(&position), Ok(124));
    assert_eq!(sum.best_move(&position), Ok(Some((0, Move::take(0, 16)))));
    assert_eq!(sum.work(), 0);

    let mut wild = SumSolver::new([game("kayles"), game("0.77")], Convention::Misere);
    let expected = Solver::new(game("kayles")).winning_move(&[1 << 40, 7].into());
    let found = wild.winning_move(&[[1 << 40].into(), [7].into()]);
    assert_eq!(found, expected.map(|mv| Some((0, mv.unwrap()))));
}

#[test]
fn a_row_with_too_many_moves_is_won_at_once_or_refused_for_its_size() {
    let solver =
        |text| Solver::with_options(game(text), SolverOptions::new().memory_limit(1 << 24));
    let huge = Position::from([1 << 62]);
    assert_eq!(solver("lasker").moves_to_end(&huge), Ok(2));
    assert_eq!(
        solver("lasker normal").best_move(&huge),
        Ok(Some(Move::take(0, 1 << 62)))
    );
    assert_eq!(
        solver("kayles").moves_to_end(&[1 << 40].into()),
        Err(SolveError::TooLarge)
    );
}
