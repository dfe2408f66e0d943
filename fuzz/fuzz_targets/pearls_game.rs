//! Any text that parses as a game prints back, and can be played on rows of any size.
#![no_main]

use libfuzzer_sys::fuzz_target;
use parlour::pearls::{Game, Opponent, Position, Solver, SolverOptions, Strength};

fuzz_target!(|text: &str| {
    let Ok(game) = text.parse::<Game>() else {
        return;
    };
    assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
    assert!(game.rules_in_words().ends_with('.') && !game.title().is_empty());
    let mut solver = Solver::with_options(game.clone(), SolverOptions::new().budget(100_000));
    for position in [Position::from([3, 8]), Position::from([u64::MAX, 0, 5])] {
        for strength in [Strength::Random, Strength::Perfect] {
            match Opponent::new(strength, 1).choose(&mut solver, &position) {
                Ok(Some(mv)) => assert!(game.after(&position, mv).is_ok()),
                Ok(None) => assert!(game.is_over(&position)),
                Err(_) => assert_eq!(strength, Strength::Perfect),
            }
        }
    }
});
