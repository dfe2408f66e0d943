//! Rules past the finite octal codes: their text, values, periods and huge heaps.

use pearls_core::{
    Convention, Game, Move, Outcome, Period, PeriodOptions, PeriodSearch, Position,
    QuotientOptions, QuotientSearch, SolveError, Solver,
};
use quickcheck::TestResult;

use crate::oracle::{General, Rows, Rules, game, partitions, seeded, seeded_with_discards};
use crate::solver::assert_agrees;

fn search(text: &str, up_to: u64) -> PeriodSearch {
    let mut search = PeriodSearch::new(&game(text), PeriodOptions::new().up_to(up_to));
    search.run(u64::MAX).unwrap();
    search
}

fn numbers(period: Period) -> [u64; 3] {
    [period.preperiod(), period.period(), period.saltus()]
}

#[test]
fn moves_follow_the_digits_and_can_be_played_and_read() {
    fn agree(General(rules): General, Rows(rows): Rows<13>) {
        let game = rules.game();
        let position = Position::from(&rows[..]);
        let expected = Vec::from_iter(rules.options(&rows).into_iter().map(Position::from));
        for game in [game.clone(), rules.as_function()] {
            assert_eq!(Vec::from_iter(game.options(&position)), expected);
            for (mv, expected) in game.moves(&position).zip(&expected) {
                assert_eq!(
                    game.after(&position, mv.to_string().parse().unwrap())
                        .as_ref(),
                    Ok(expected)
                );
            }
            let fallback = game
                .fallback_move(&position)
                .map(|mv| game.after(&position, mv).unwrap());
            assert_eq!(fallback.is_none(), expected.is_empty());
        }
        for [count, a, b] in (0..216).map(|n| [n / 36, n / 6 % 6, n % 6]) {
            let sorted = |next: Position| {
                let mut rows = Vec::from_iter(next.rows().iter().copied().filter(|&n| n > 0));
                rows.sort_unstable();
                rows
            };
            let row = Position::from([10]);
            let is_listed = 10u64.checked_sub(count + a + b).is_some_and(|c| {
                game.options(&row)
                    .any(|next| sorted(next) == sorted([a, b, c].into()))
            });
            assert_eq!(
                game.after(&row, Move::split_twice(0, count, a, b)).is_ok(),
                is_listed
            );
        }
        assert_eq!(game.to_string().parse(), Ok(game));
    }
    seeded(100).quickcheck(agree as fn(_, _));
}

#[test]
fn values_are_the_mex_of_every_option() {
    fn agree(General(rules): General) {
        let expected = rules.plain_values(if rules.text.contains('[') { 32 } else { 90 });
        for game in [rules.game(), rules.as_function()] {
            let values = Vec::from_iter(game.grundy_values().take(expected.len()));
            assert_eq!(values, expected, "{}", rules.text);
        }
    }
    seeded(60).quickcheck(agree as fn(_));
    for code in ["4!.0", "0.6!", "4!.06", "0.4!7"] {
        let expected = Rules::code(code).plain_values(1200);
        assert!(game(code).grundy_values().take(1200).eq(expected), "{code}");
    }
}

#[test]
fn every_method_of_the_solver_agrees_with_the_recursion() {
    fn agree(General(mut rules): General, Rows(rows): Rows<7>) {
        for game in [rules.game(), rules.as_function()] {
            assert_agrees(&mut Solver::new(game), &mut rules, &rows);
        }
    }
    seeded(100).quickcheck(agree as fn(_, _));
}

#[test]
fn quotients_agree_with_the_recursion() {
    fn agree(General(mut rules): General) -> TestResult {
        rules.misere = true;
        let mut search = QuotientSearch::new(&rules.game(), QuotientOptions::new().up_to(40));
        let _ = search.run(1_000_000);
        let quotient = search.quotient();
        if !quotient.is_complete() && quotient.up_to() < 4 {
            return TestResult::discard();
        }
        for rows in partitions(
            13,
            if quotient.is_complete() {
                13
            } else {
                quotient.up_to()
            },
        ) {
            assert_eq!(
                quotient.outcome(&rows[..].into()),
                Some(rules.outcome(&rows))
            );
        }
        assert_eq!(quotient.to_string().parse().as_ref(), Ok(quotient));
        TestResult::passed()
    }
    seeded_with_discards(50).quickcheck(agree as fn(_) -> _);
}

#[test]
fn a_proved_period_goes_on_and_wins_on_huge_heaps() {
    fn holds(General(rules): General) -> TestResult {
        let game = rules.game().with_convention(Convention::Normal);
        let mut search = PeriodSearch::new(&game, PeriodOptions::new().up_to(200));
        let Ok(Some(_)) = search.run(20_000_000) else {
            return TestResult::discard();
        };
        // A function is never given a period, so its values are computed one by one.
        let coded = game.clone();
        let options = move |heap: u64| {
            Vec::from_iter(
                coded
                    .options(&[heap].into())
                    .map(|next| next.rows().to_vec()),
            )
        };
        let has_endless_splits = rules.text.contains('[') && rules.plain_moves(60) > 2000;
        let heaps = if has_endless_splits { 70 } else { 213 };
        let expected = Vec::from_iter(Game::from_fn(options).grundy_values().take(heaps));
        assert_eq!(expected.len(), heaps);
        assert_eq!(
            Vec::from_iter(search.values().take(heaps)),
            expected,
            "{game}"
        );
        let mut solver = Solver::new(game.clone());
        for other in [0, 7, 1 << 30, (1 << 50) - 3, (1 << 50) + 1] {
            let position = Position::from([1 << 50, other]);
            match solver.winning_move(&position).unwrap() {
                Some(mv) => assert_eq!(
                    solver.grundy_value(&game.after(&position, mv).unwrap()),
                    Ok(0)
                ),
                None => assert_eq!(solver.grundy_value(&position), Ok(0), "{game}"),
            }
        }
        TestResult::passed()
    }
    seeded_with_discards(25).quickcheck(holds as fn(_) -> _);
}

#[test]
fn a_saltus_is_proved_only_where_the_argument_holds() {
    for (text, expected) in [
        ("lasker", [1, 4, 4]),
        ("allbut:2,3,7", [0, 4, 2]),
        ("0.C", [1, 2, 1]),
        ("allbut:3", [0, 6, 3]),
        ("0.[30]", [0, 2, 0]),
    ] {
        assert_eq!(
            search(text, 999).run(0).unwrap().map(numbers),
            Some(expected),
            "{text}"
        );
    }
    for (text, expected) in [("0.3F", [0, 6, 3]), ("subtract:powers-of-2", [0, 3, 0])] {
        let mut search = search(text, 300);
        assert_eq!(
            (search.run(0), search.apparent().map(numbers)),
            (Ok(None), Some(expected))
        );
    }
}

#[test]
fn a_value_past_64_bits_is_an_error() {
    let mut lasker = Solver::new(game("lasker normal"));
    assert_eq!(
        lasker.grundy_value(&[u64::MAX - 1].into()),
        Ok(u64::MAX - 1)
    );
    assert_eq!(
        lasker.outcome(&[u64::MAX].into()),
        Err(SolveError::TooLarge)
    );
}

#[test]
fn an_option_that_is_no_smaller_is_an_error_everywhere() {
    let bad =
        Game::from_fn(|heap| (heap > 0).then_some([if heap == 5 { 6 } else { heap.max(1) - 1 }]));
    let error = SolveError::NotSmaller { heap: 5 };
    let far = Position::from([9]);
    assert_eq!(
        bad.try_grundy_values(1 << 20, 1 << 20).last(),
        Some(Err(error.clone()))
    );
    assert_eq!(
        QuotientSearch::new(&bad, QuotientOptions::new()).run(1 << 30),
        Err(error.clone())
    );
    for convention in [Convention::Misere, Convention::Normal] {
        let mut solver = Solver::new(bad.clone().with_convention(convention));
        assert_eq!(solver.winning_move(&far), Err(error.clone()));
        assert_eq!(solver.moves_to_end(&far), Err(error.clone()));
        assert!(solver.outcome(&[4].into()).is_ok());
    }
}

#[test]
fn an_option_may_hold_more_pearls_than_its_heap() {
    // Mock Turtles, whose values are the odious numbers.
    let turtles = Game::from_fn(|heap| (0..heap).flat_map(|a| (0..a.max(1)).map(move |b| [a, b])));
    assert!(
        turtles
            .grundy_values()
            .take(8)
            .eq([0, 1, 2, 4, 7, 8, 11, 13])
    );
    let mut solver = Solver::new(turtles.with_convention(Convention::Normal));
    let position = Position::from([6, 5, 4]);
    let best = solver
        .winning_moves(&position)
        .unwrap()
        .find(|mv| mv.to_string().starts_with("option"))
        .unwrap();
    let next = solver
        .game()
        .after(&position, best.to_string().parse().unwrap())
        .unwrap();
    assert_eq!(solver.outcome(&next), Ok(Outcome::Losing));
}

#[test]
fn a_saved_run_goes_on_and_a_damaged_one_is_refused() {
    for text in ["0.45", "0.9C", "grundy", "nim"] {
        let saved = search(text, 300).to_string();
        let typed = format!(
            "\u{feff}My run\r\n{}",
            saved.to_uppercase().replace('\n', "\r\n")
        );
        let mut resumed = PeriodSearch::resume(&typed, PeriodOptions::new().up_to(1100)).unwrap();
        let mut straight = search(text, 1100);
        assert_eq!(resumed.run(u64::MAX), straight.run(0));
        let [resumed, straight] =
            [resumed, straight].map(|run| Vec::from_iter(run.values().take(1101)));
        assert_eq!(resumed.len(), 1101);
        assert_eq!(resumed, straight);
    }
    let saved = search("kayles", 100).to_string();
    for (from, to, cause) in [
        ("period 1", "period 2", "version 2"),
        ("0.77", "0.76", "damaged"),
        ("\n0123", "\n0122", "damaged"),
        ("\n0123", "\n0x23", "hexadecimal"),
        ("sum", "", "expected"),
    ] {
        let error =
            PeriodSearch::resume(&saved.replace(from, to), PeriodOptions::new()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
