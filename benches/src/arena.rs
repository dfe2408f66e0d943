//! Levels for measuring the DobadoBots arena.

use parlour::dobado::{Heading, Level, LevelBuilder, Program};

/// A program that reads the laser in every step, and moves in most.
pub fn wanderer() -> Program {
    let text = "IF laserDistance > 15 moveForward ELSE turnLeft";
    text.parse().expect("a valid program")
}

/// Boxes of 10 to 40 units, one to each 80 by 80 of an arena of at least 640 by 640.
///
/// The objective is inside a box, so that no run ends by arriving.
pub fn scattered(obstacles: usize, seed: u64) -> Level {
    let side = (80.0 * (obstacles as f64).sqrt()).max(640.0).round();
    let mut state = seed;
    let mut below = |limit: f64| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        ((state >> 33) % limit as u64) as f64
    };
    let mut builder = LevelBuilder::new()
        .arena(0.0, 0.0, side, side)
        .starting_point(side / 2.0, side / 2.0, 10.0, Heading::from_degrees(20))
        .obstacle(0.0, 0.0, 30.0, 30.0)
        .objective(10.0, 10.0, 10.0, 10.0);
    let mut placed = 1;
    while placed < obstacles {
        let x = below(side - 40.0);
        let y = below(side - 40.0);
        if (x - side / 2.0).abs().max((y - side / 2.0).abs()) > 60.0 {
            builder = builder.obstacle(x, y, 10.0 + below(31.0), 10.0 + below(31.0));
            placed += 1;
        }
    }
    builder.build().expect("the start is kept free")
}
