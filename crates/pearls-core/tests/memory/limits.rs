//! Each solver stays within its limit, a third more, and 256 KiB.

use pearls_core::{
    Game, PeriodOptions, PeriodSearch, Position, Quotient, QuotientOptions, QuotientSearch, Search,
    SearchOptions, SolveError, Solver, SolverOptions,
};

const LIMIT: u64 = 1 << 20;
const FULL: Result<(), SolveError> = Err(SolveError::Memory { limit: LIMIT });

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

#[track_caller]
fn assert_within(what: &str, work: impl FnOnce()) {
    let peak = allocation_counter::measure(work).bytes_max;
    assert!(peak <= LIMIT + LIMIT / 3 + (256 << 10), "{what}: {peak}");
}

#[test]
fn grundy_values_stop_at_the_limit() {
    for text in ["subtract:1000000", "0.354"] {
        assert_within(text, || {
            let options = PeriodOptions::new().memory_limit(LIMIT);
            let mut search = PeriodSearch::new(&game(text), options);
            assert_eq!(search.run(u64::MAX).map(drop), FULL);
            assert_eq!(search.heaps(), LIMIT);
        });
    }
    assert_within("the iterator", || {
        let values = game("subtract:1000000").try_grundy_values(u64::MAX, LIMIT);
        assert_eq!(values.last().unwrap().map(drop), FULL);
    });
}

#[test]
fn quotients_stop_at_the_limit() {
    for text in [
        "subtract:1000000",
        "subtract:45000",
        "0.07",
        "0.354",
        "0.6",
        "4.77",
    ] {
        assert_within(text, || {
            let options = QuotientOptions::new().memory_limit(LIMIT);
            let mut search = QuotientSearch::new(&game(text), options);
            assert_eq!(search.run(u64::MAX).map(drop), FULL, "{text}");
        });
    }
}

#[test]
fn a_quotient_file_is_read_or_refused_within_the_limit() {
    let tables = "parlour-quotient 1 game subtract:1e8\norder 1 losing heaps";
    for (heaps, is_read) in [(500_000, true), (2_000_000, false)] {
        let text = format!("{tables}{} end", " 0".repeat(heaps));
        assert_within("a long heap map", || {
            assert_eq!(Quotient::parse_within(&text, LIMIT).is_ok(), is_read);
        });
    }
}

#[test]
fn searches_stop_at_the_limit() {
    let deep = Position::from([1 << 40]);
    let wide = Position::from_iter(1 << 20..(1 << 20) + 200);
    for (text, position) in [("subtract:1", &deep), ("kayles", &deep), ("kayles", &wide)] {
        assert_within(text, || {
            let options = SearchOptions::new().memory_limit(LIMIT);
            let mut search = Search::with_options(game(text), options);
            assert_eq!(search.outcome(position).map(drop), FULL);
            assert_eq!(search.grundy_value(position).map(drop), FULL);
        });
    }
}

#[test]
fn a_solver_shares_one_limit_among_its_methods() {
    let far = Position::from([1 << 40]);
    for text in ["0.354", "subtract:1000000", "subtract:1000000 normal"] {
        assert_within(text, || {
            let options = SolverOptions::new().memory_limit(LIMIT);
            let mut solver = Solver::with_options(game(text), options);
            assert_eq!(solver.winning_move(&far).map(drop), FULL);
            assert!(solver.grundy_value(&far).is_err());
            assert_eq!(solver.outcome(&far).map(drop), FULL);
        });
    }
}

#[test]
fn the_shortcuts_and_the_shortest_win_keep_to_the_limit() {
    let solver = |game| Solver::with_options(game, SolverOptions::new().memory_limit(LIMIT));
    assert_within("the shortest win", || {
        assert_eq!(
            solver(game("kayles normal"))
                .moves_to_end(&[90, 71].into())
                .map(drop),
            FULL
        );
    });
    assert_within("the sieve", || {
        assert_eq!(
            solver(game("subtract:fibonacci normal"))
                .outcome(&[1 << 29].into())
                .map(drop),
            FULL
        );
    });
    assert_within("a function", || {
        let chain = Game::from_fn(|heap| heap.checked_sub(1).map(|rest| [rest]));
        assert_eq!(solver(chain).outcome(&[1 << 22].into()).map(drop), FULL);
    });
}

#[test]
fn a_question_about_nim_allocates_nothing() {
    let position = Position::from([3, 4, 5, 1 << 60]);
    let measured = allocation_counter::measure(|| {
        let mut solver = Solver::new(Game::default());
        assert!(solver.outcome(&position).is_ok() && solver.genus(&position).is_ok());
        assert_eq!(solver.winning_move(&position), solver.best_move(&position));
        assert_eq!(solver.winning_moves(&position).unwrap().count(), 1);
        assert!(solver.marked_moves(&position).unwrap().next().is_some());
        assert!(solver.moves_to_end(&position).is_ok() && solver.grundy_value(&position).is_ok());
    });
    assert_eq!(measured.count_total, 0);
}
