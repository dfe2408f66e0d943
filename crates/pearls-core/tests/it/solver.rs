//! The solver, by each of its methods.

use pearls_core::{Outcome, Position, SolveError, Solver, SolverOptions};

use crate::oracle::{Rows, Rules, game, quotient, seeded};
use crate::search::insist;

pub(crate) fn assert_agrees(solver: &mut Solver, rules: &mut Rules, rows: &[u64]) {
    let game = rules.game();
    let position = Position::from(rows);
    let expected = rules.winning_options(rows);
    let after = |mv| game.after(&position, mv).unwrap();
    assert_eq!(
        insist(|| solver.winning_move(&position))
            .map(after)
            .as_ref(),
        expected.first()
    );
    assert_eq!(
        insist(|| solver
            .winning_moves(&position)
            .map(|moves| Vec::from_iter(moves.map(after)))),
        expected
    );
    assert_eq!(insist(|| solver.outcome(&position)), rules.outcome(rows));
}

#[test]
fn every_method_agrees_with_the_recursion() {
    fn agree(mut rules: Rules, first: Rows<8>, second: Rows<8>, budget: u16) {
        let options = SolverOptions::new().budget(u64::from(budget) + 1);
        let mut solver = Solver::with_options(rules.game(), options);
        assert_agrees(&mut solver, &mut rules, &first.0);
        assert_agrees(&mut solver, &mut rules, &second.0);
    }
    seeded(200).quickcheck(agree as fn(_, _, _, _));
}

#[test]
fn past_the_quotient_the_search_answers() {
    let mut rules = Rules::code("0.354");
    let mut solver = Solver::with_options(rules.game(), SolverOptions::new().budget(5000));
    for rows in [&[9, 5, 2][..], &[5, 5, 5], &[13]] {
        assert_agrees(&mut solver, &mut rules, rows);
    }
    assert_eq!(solver.quotient().unwrap().up_to(), 4);
}

#[test]
fn no_winning_split_is_skipped_past_the_period() {
    for code in ["0.77", "0.137", "0.75", "4.56", "0.52"] {
        let values = Rules::code(code).grundy_values(900);
        let mut solver = Solver::new(game(&format!("{code} normal")));
        for rows in (0..30).map(|n| [860 + n, n]) {
            let game = solver.game().clone();
            let position = Position::from(rows);
            let xor = |next: &Position| {
                next.rows()
                    .iter()
                    .fold(0, |xor, &n| xor ^ values[n as usize])
            };
            let found = solver
                .winning_moves(&position)
                .unwrap()
                .map(|mv| game.after(&position, mv).unwrap());
            assert!(found.eq(game.options(&position).filter(|next| xor(next) == 0)));
        }
    }
}

#[test]
fn a_thousand_heaps_of_any_size_take_little_work() {
    for text in ["kayles", "kayles normal"] {
        let mut solver = Solver::with_options(game(text), SolverOptions::new().budget(5_000_000));
        let mut rows = Vec::from_iter((0..1000).map(|n| u64::MAX - n * n * 1_000_003));
        rows.push(1);
        let position = Position::from(rows);
        let best = solver.winning_move(&position).unwrap().unwrap();
        let lost = solver.game().after(&position, best).unwrap();
        assert_eq!(solver.outcome(&lost), Ok(Outcome::Losing));
        assert_eq!(solver.winning_move(&lost), Ok(None));
        let reply = solver.game().fallback_move(&lost).unwrap();
        assert_eq!(
            solver.outcome(&solver.game().after(&lost, reply).unwrap()),
            Ok(Outcome::Winning)
        );
    }
}

#[test]
fn a_saved_quotient_needs_no_budget() {
    let mut solver =
        Solver::from_quotient(quotient("kayles", u64::MAX), SolverOptions::new().budget(0));
    assert_eq!(solver.outcome(&Position::from([20])), Ok(Outcome::Losing));
}

#[test]
fn an_unsolved_position_is_an_error_and_never_a_guess() {
    let far = Position::from([1 << 60]);
    for text in ["0.354", "0.6 normal"] {
        let mut solver = Solver::with_options(game(text), SolverOptions::new().budget(30_000_000));
        assert_eq!(solver.winning_move(&far), Err(SolveError::Budget));
        let mut solver =
            Solver::with_options(game(text), SolverOptions::new().memory_limit(50_000));
        assert_eq!(
            solver.outcome(&far),
            Err(SolveError::Memory { limit: 50_000 })
        );
        assert_eq!(solver.outcome(&Position::from([1])), Ok(Outcome::Losing));
    }
}

const _: fn() = || {
    fn shareable<T: Send + Sync + Clone + std::fmt::Debug + 'static>() {}
    shareable::<Solver>();
};
