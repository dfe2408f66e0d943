//! Simulations, contests and maps.

use dobado_lang::{Action, Program};
use dobado_sim::contest::ContestOptions;
use dobado_sim::{
    Grading, Heading, Level, LevelBuilder, Reachability, Simulation, SimulationOptions, Tournament,
};

use crate::peak;

/// Robots in rows, and an objective that none can reach.
fn crowd(robots: u32) -> Level {
    let level = LevelBuilder::new().objective(-90.0, 0.0, 10.0, 10.0);
    let add = |level: LevelBuilder, index: u32| {
        let x = f64::from(20 + index % 16 * 35);
        let y = f64::from(20 + index / 16 * 28);
        level.starting_point(x, y, 5.0, Heading::from_degrees(index as i32 * 23))
    };
    (0..robots).fold(level, add).build().unwrap()
}

#[test]
fn a_step_allocates_nothing() {
    let wanderer: Program = "IF laserDistance > 15 moveForward ELSE turnLeft"
        .parse()
        .unwrap();
    for robots in [1, 4, 256] {
        let options = SimulationOptions::new().turn(37);
        let mut race = Simulation::race(
            &crowd(robots),
            &vec![wanderer.clone(); robots as usize],
            options,
        )
        .unwrap();
        assert_eq!(peak(|| assert_eq!(race.run(200).name(), "undecided")), 0);
    }
}

#[test]
fn proving_a_loop_takes_a_few_copies_of_the_robots() {
    let mut race = Simulation::race(
        &crowd(64),
        &vec![Action::TurnLeft.into(); 64],
        SimulationOptions::new(),
    )
    .unwrap();
    let one_copy = peak(|| drop(race.clone()));
    assert!(peak(|| assert_eq!(race.run(10_000).name(), "never")) <= 6 * one_copy);
}

#[test]
fn a_contest_holds_its_results_and_a_bounded_number_of_runs() {
    let programs = vec![Action::MoveForward.into(); 2000];
    let levels = vec![crowd(4); 5];
    let options = ContestOptions::new().steps(10);
    let limit = (1 << 20) + 2000 * 5 * 80;
    // Each map has cells of 2 units, and keeps 5 bytes for each.
    let maps = 5 * 322 * 242 * 5;
    let grading = peak(|| {
        assert_eq!(
            Grading::with_options(&programs, &levels, options.clone())
                .unwrap()
                .run(u64::MAX),
            10_000
        )
    });
    let tournament = peak(|| {
        assert_eq!(
            Tournament::with_options(&programs, &levels, options)
                .unwrap()
                .run(u64::MAX),
            10_000
        )
    });
    assert!(
        grading <= limit + maps && tournament <= limit + maps,
        "{grading} {tournament}"
    );
}

#[test]
fn the_map_of_the_largest_arena_is_capped() {
    let level = crowd(1)
        .to_builder()
        .arena(-1e5, -1e5, 2e5, 2e5)
        .build()
        .unwrap();
    let bytes = peak(|| {
        assert_eq!(
            Reachability::new(&level).run(Reachability::DEFAULT_BUDGET),
            Some(true)
        )
    });
    assert!(bytes <= 24 << 20, "{bytes}");
}
