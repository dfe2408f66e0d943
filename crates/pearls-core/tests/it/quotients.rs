//! Computing misère quotients.

use std::collections::HashSet;

use pearls_core::misere::Element;
use pearls_core::{Outcome, Position, QuotientOptions, QuotientSearch, SolveError};

use crate::oracle::{Rules, game, partitions, quotient, seeded};

#[test]
fn every_small_position_has_the_outcome_of_the_recursion() {
    fn agree(mut rules: Rules) {
        rules.misere = true;
        let mut search = QuotientSearch::new(&rules.game(), QuotientOptions::new().up_to(18));
        let _ = search.run(2_000_000);
        let quotient = search.quotient();
        let largest = if quotient.is_complete() {
            18
        } else {
            quotient.up_to()
        };
        for rows in partitions(18, largest) {
            assert_eq!(
                quotient.outcome(&rows[..].into()),
                Some(rules.outcome(&rows)),
                "{rows:?}"
            );
        }
        assert_eq!(quotient.to_string().parse().as_ref(), Ok(quotient));
    }
    seeded(100).quickcheck(agree as fn(_));
}

#[test]
fn a_period_holds_past_the_heaps_that_prove_it() {
    for code in ["0.75", "0.123", "0.71", "0.31"] {
        let quotient = quotient(code, u64::MAX);
        let mut rules = Rules::code(code);
        for rows in (quotient.up_to()..quotient.up_to() + 7).flat_map(|n| [[n, 0], [n, 1], [n, 4]])
        {
            assert_eq!(quotient.outcome(&rows.into()), Some(rules.outcome(&rows)));
        }
    }
}

#[test]
fn nim_has_two_elements_for_each_value_and_two_more() {
    for power in [2, 4, 8, 32] {
        let nim = quotient("nim", 2 * power - 1);
        assert_eq!(
            (nim.order() as u64, nim.p_positions().count()),
            (2 * power + 2, 2)
        );
        assert_eq!((nim.image(2 * power), nim.is_complete()), (None, false));
    }
}

#[test]
fn kayles_has_five_losing_heaps() {
    let kayles = quotient("kayles", u64::MAX);
    let is_losing = |&heap: &u64| kayles.outcome(&Position::from([heap])) == Some(Outcome::Losing);
    assert_eq!(
        Vec::from_iter((0..1000).chain([u64::MAX]).filter(is_losing)),
        [1, 4, 9, 12, 20]
    );
    assert_eq!(kayles.image(83), kayles.image(83 + 12_000_000_000_000));
}

#[test]
fn a_failure_that_wraps_its_counter_is_mended() {
    let quotient = quotient("0.26", 15);
    let rows = [15, 4, 4, 4, 4, 4, 2];
    assert_eq!(
        quotient.outcome(&rows.into()),
        Some(Rules::code("0.26").outcome(&rows))
    );
}

#[test]
fn the_relations_rewrite_every_product_to_its_element() {
    let padded =
        |x: &Element| Vec::from_iter((0..12).map(|at| x.exponents().get(at).copied().unwrap_or(0)));
    for code in ["0.123", "0.77", "0.71"] {
        let quotient = quotient(code, u64::MAX);
        let rules = Vec::from_iter(
            quotient
                .relations()
                .map(|(left, right)| (padded(&left), padded(&right))),
        );
        let divides = |left: &[u32], word: &[u32]| left.iter().zip(word).all(|(l, w)| l <= w);
        assert!(
            rules
                .iter()
                .all(|(a, _)| rules.iter().filter(|(b, _)| divides(a, b)).count() == 1)
        );
        assert_eq!(
            HashSet::<Element>::from_iter(quotient.elements()).len(),
            quotient.order()
        );
        for (x, y) in quotient
            .elements()
            .flat_map(|x| quotient.elements().map(move |y| (x.clone(), y)))
        {
            let mut word = Vec::from_iter(padded(&x).iter().zip(padded(&y)).map(|(a, b)| a + b));
            while let Some((left, right)) = rules.iter().find(|(left, _)| divides(left, &word)) {
                (0..12).for_each(|at| word[at] = word[at] - left[at] + right[at]);
            }
            assert_eq!(word, padded(&quotient.product(&x, &y).unwrap()));
        }
    }
}

#[test]
fn pausing_and_resuming_change_nothing() {
    let expected = quotient("0.07", 26);
    let mut search = QuotientSearch::resume(quotient("0.07", 15), QuotientOptions::new().up_to(26));
    let pauses = std::iter::repeat_with(|| search.run(1).is_err())
        .take_while(|&paused| paused)
        .count();
    assert!(pauses > 1000);
    assert_eq!(search.quotient(), &expected);
}

#[test]
fn a_quotient_that_keeps_growing_ends_with_the_part_that_was_proved() {
    let mut search = QuotientSearch::new(&game("0.354"), QuotientOptions::new());
    assert_eq!(search.run(5_000_000), Err(SolveError::Budget));
    assert_eq!(search.quotient(), &quotient("0.354", 4));

    let mut search =
        QuotientSearch::new(&game("0.354"), QuotientOptions::new().memory_limit(500_000));
    for _ in 0..2 {
        assert_eq!(
            search.run(u64::MAX),
            Err(SolveError::Memory { limit: 500_000 })
        );
        assert_eq!(search.quotient().up_to(), 4);
    }
}
