//! Grundy values and their periods.

use pearls_core::{PeriodOptions, PeriodSearch, SolveError};
use quickcheck::TestResult;

use crate::oracle::{Rules, game, seeded, seeded_with_discards};

fn assert_values(rules: &Rules, heaps: usize) -> u64 {
    let expected = rules.grundy_values(heaps);
    let mut values = rules.game().grundy_values();
    let first_wrong = expected
        .iter()
        .position(|&value| values.next() != Some(value));
    assert_eq!(first_wrong, None, "{}", rules.text);
    expected.into_iter().max().unwrap()
}

fn period(text: &str, options: PeriodOptions) -> Result<Option<(u64, u64)>, SolveError> {
    let period = PeriodSearch::new(&game(text), options).run(u64::MAX)?;
    Ok(period.map(|period| (period.preperiod(), period.period())))
}

#[test]
fn values_agree_with_the_mex_of_every_option() {
    fn agree(rules: Rules) {
        assert_values(&rules, if rules.text == "nim" { 999 } else { 1500 });
    }
    seeded(150).quickcheck(agree as fn(_));
}

#[test]
fn sparse_games_stay_right_far_out() {
    for code in ["0.127", "0.16", "0.354", "0.376", "0.6", "0.106"] {
        assert_values(&Rules::code(code), 9000);
    }
}

#[test]
fn values_past_a_byte_stay_right() {
    for (code, heaps) in [
        ("0.04", 16_000),
        ("0.777777777777777777777777777777777", 1500),
    ] {
        assert!(assert_values(&Rules::code(code), heaps) > 255, "{code}");
    }
    let amounts = Vec::from_iter((1..=300).map(|n| n.to_string())).join(",");
    let values = game(&format!("subtract:{amounts}")).grundy_values();
    assert!(values.take(2000).eq((0..2000).map(|heap| heap % 301)));
}

#[test]
fn a_proved_period_is_the_least_and_goes_on() {
    fn holds(rules: Rules) -> TestResult {
        let Some((from, step)) = period(&rules.text, PeriodOptions::new().up_to(400)).unwrap()
        else {
            return TestResult::discard();
        };
        let values = rules.grundy_values(1200);
        let from = from as usize;
        let step = step as usize;
        let repeats =
            |from: usize, step: usize| (from..1200 - step).all(|n| values[n] == values[n + step]);
        assert!(repeats(from, step) && (from == 0 || !repeats(from - 1, step)));
        assert!((1..step).all(|less| !repeats(600, less)));
        TestResult::passed()
    }
    seeded_with_discards(80).quickcheck(holds as fn(_) -> _);
}

#[test]
fn a_period_needs_its_whole_window() {
    assert_eq!(period("kayles", PeriodOptions::new().up_to(166)), Ok(None));
    assert_eq!(
        period("kayles", PeriodOptions::new().up_to(167)),
        Ok(Some((71, 12)))
    );
    assert_eq!(period("0.4", PeriodOptions::new().up_to(2)), Ok(None));
    assert_eq!(period("0.4", PeriodOptions::new()), Ok(Some((54, 34))));
    assert_eq!(
        period("subtract:1,2", PeriodOptions::new()),
        Ok(Some((0, 3)))
    );
    assert_eq!(period("nim", PeriodOptions::new()), Ok(None));
}

#[test]
fn a_paused_search_goes_on_to_the_same_period() {
    let mut search = PeriodSearch::new(&game("0.45"), PeriodOptions::new());
    let pauses = std::iter::repeat_with(|| search.run(1))
        .take_while(Result::is_err)
        .count();
    assert!(pauses > 1000);
    assert_eq!(search.run(0).unwrap().unwrap().period(), 20);
}

#[test]
fn the_memory_limit_counts_a_byte_a_heap() {
    let limit = |bytes| PeriodOptions::new().memory_limit(bytes);
    assert_eq!(
        period("kayles", limit(167)),
        Err(SolveError::Memory { limit: 167 })
    );
    assert_eq!(period("kayles", limit(168)), Ok(Some((71, 12))));
}
