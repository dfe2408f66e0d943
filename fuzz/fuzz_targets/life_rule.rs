//! Any text as a rule: what is read prints in a form that reads back, a fault has a place, and a
//! rule of a short range runs on the fast engine as on the reference.

#![no_main]

use parlour::life::rule::RuleRange;
use parlour::life::{Count, Engine, Pattern, Rule, Transition, Universe, UniverseOptions};

/// A small soup some generations on, unless the engine refuses it.
fn run(rule: &Rule, engine: Engine) -> Option<Pattern> {
    let soup = Pattern::soup(rule.clone(), 4, 4, 0.5, 1).ok()?;
    let options = UniverseOptions::new().engine(engine).memory_limit(1 << 20);
    let mut universe = Universe::with_options(&soup, options).ok()?;
    universe.advance(3).ok()?;
    Some(universe.to_pattern())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Rule>() {
        Ok(rule) => {
            assert_eq!(rule.to_string().parse().as_ref(), Ok(&rule));
            if rule.range() <= 3
                && let Some(plain) = run(&rule, Engine::Reference)
                && let Some(fast) = run(&rule, Engine::Bitboard)
            {
                assert!(plain.cells().eq(fast.cells()));
            }
        }
        Err(error) => assert!((1..=text.chars().count() + 1).contains(&error.column)),
    }
    if let Ok(range) = text.parse::<RuleRange>() {
        assert!(range.contains(&range.sample(1)));
    }
    if let Ok(transition) = text.parse::<Transition>() {
        assert_eq!(transition.to_string().parse(), Ok(transition));
    }
    if let Ok(count) = text.parse::<Count>() {
        assert_eq!(count.to_string().parse(), Ok(count));
    }
});
