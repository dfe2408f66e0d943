//! Results that no release and no processor may change.

use std::cmp::Reverse;

use dobado_lang::Action;
use dobado_sim::{
    Builtin, Heading, Level, LevelBuilder, Outcome, Robot, Simulation, SimulationOptions,
};

use crate::program;

const SAMPLE: &str = include_str!("sample.json");

/// FNV-1a, since the standard hasher is free to change.
fn digest(hash: u64, text: &str) -> u64 {
    text.bytes().fold(hash, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

#[test]
fn the_json_that_the_first_release_wrote_still_opens() {
    let expected = LevelBuilder::new()
        .arena(-10.0, 5.5, 400.0, 300.0)
        .obstacle(120.0, 80.25, 40.0, 90.0)
        .obstacle(250.0, 200.0, 70.0001, 15.0)
        .segment(200.0, 5.5, 260.0, 130.0)
        .segment(20.0, 260.0, 170.0, 215.0)
        .objective(350.0, 30.0, 10.0, 12.0)
        .objective(135.0, 120.0, 10.0, 10.0)
        .starting_point(30.0, 40.0, 10.0, Heading::from_degrees(35))
        .starting_point(307.5, 257.5, 7.5, Heading::from_degrees(-90))
        .velocity(2.5)
        .build();
    assert_eq!(SAMPLE.parse(), expected);
    assert!(expected.unwrap().to_string().lines().eq(SAMPLE.lines()));
}

#[test]
fn a_long_run_has_its_stored_hash() {
    let programs = vec![program("IF laserDistance > 1 moveForward ELSE turnLeft"); 2];
    let options = SimulationOptions::new().turn(23);
    let mut race = Simulation::race(&SAMPLE.parse().unwrap(), &programs, options).unwrap();
    let mut hash = 0;
    for step in 0..100_000 {
        // Outside pushes keep the run from settling into a loop.
        race.drive(1, |reading| match step % 500 {
            0 => Action::FaceObjective,
            1 => Action::ChangeObjective,
            _ if step % 50 == 0 => Action::TurnRight,
            ..250 => Action::MoveForward,
            _ => programs[0].decide(reading),
        });
        for robot in race.robots() {
            hash = digest(
                hash,
                &format!(
                    "{} {} {}",
                    robot.position(),
                    robot.heading(),
                    robot.reading()
                ),
            );
        }
    }
    assert!(race.robots().all(|robot| robot.blocked_steps() > 1000));
    assert_eq!(hash, 0xe0d519be5d531f3b);
}

#[test]
fn a_seed_gives_its_stored_maze() {
    assert_eq!(
        digest(0, &Level::maze(20, 13, 2024).unwrap().to_string()),
        0xc2ef6d1ded75f766
    );
}

/// Programs that between them use every sensor and action, and slide, stall, patrol and arrive.
const PROGRAMS: [&str; 6] = [
    "moveForward",
    "IF laserDistance > 15 moveForward ELSE turnLeft",
    "IF laserScan = objective moveForward ELSE IF laserDistance > 0 moveForward ELSE turnRight",
    "IF laserScan = wall faceObjective ELSE moveForward",
    "IF laserScan = robot turnRight ELSE IF laserDistance > 4 moveForward ELSE turnLeft",
    "IF objectiveDistance = 150 changeObjective ELSE IF laserDistance < 9 turnLeft ELSE moveForward",
];

/// Every step of a run, and each robot's record at its end.
fn digest_run(hash: u64, mut simulation: Simulation, steps: u64) -> u64 {
    let mut untraced = simulation.clone();
    untraced.run(steps);
    let hash = simulation.trace(steps).fold(hash, |hash, step| {
        let numbers = [
            step.position.x().to_bits(),
            step.position.y().to_bits(),
            step.heading.degrees().into(),
            step.reading.laser_distance.into(),
            step.reading.objective_distance.into(),
            step.leaf as u64 * 2 + u64::from(step.blocked),
        ];
        let mix =
            |hash: u64, number: u64| (hash.rotate_left(5) ^ number).wrapping_mul(0x100_0000_01b3);
        numbers.into_iter().fold(hash, mix)
    });
    untraced.robots().fold(hash, |hash, robot| {
        let outcome = robot.outcome().name();
        let position = robot.position();
        let approach = robot.closest_approach();
        let blocked = robot.blocked_steps();
        let steps = untraced.steps();
        // The hash holds each robot's rank by its distance in a straight line.
        let merit = |robot: &Robot<'_>| {
            let steps = match robot.outcome() {
                Outcome::Arrived { steps, .. } => steps,
                _ => 0,
            };
            (
                Reverse(robot.collected().count()),
                robot.closest_approach(),
                steps,
            )
        };
        let place = 1 + untraced
            .robots()
            .filter(|other| merit(other) < merit(&robot))
            .count();
        digest(
            hash,
            &format!("{outcome} {steps} {position} {approach} {blocked} {place}"),
        )
    })
}

#[test]
fn the_runs_of_the_first_release_stay_the_same_step_for_step() {
    let names = [
        "open-field",
        "detour",
        "race-track",
        "four-corners",
        "zigzag",
        "labyrinth",
    ];
    let builtin = names.map(|name| Builtin::named(name).unwrap().level());
    let others = [SAMPLE.parse().unwrap(), Level::maze(9, 7, 5).unwrap()];
    let plain = SimulationOptions::new();
    let motions = [plain, plain.speed(7.5).turn(37), plain.speed(40.0).turn(90)];
    let mut hash = 0;
    for level in builtin.iter().chain(&others) {
        for (text, options) in PROGRAMS
            .iter()
            .flat_map(|text| motions.map(|options| (text, options)))
        {
            let mut simulation = Simulation::with_options(level, &program(text), options).unwrap();
            hash = digest_run(hash, simulation.clone(), 4000);
            hash = digest(hash, &simulation.run(4000).to_string());
        }
    }
    assert_eq!(hash, 0x2e47a730a121fb29);

    let mut crowded = LevelBuilder::new()
        .segment(300.0, 330.0, 420.0, 400.0)
        .obstacle(500.0, 100.0, 30.0, 200.0)
        .objective(600.0, 440.0, 20.0, 20.0)
        .objective(20.0, 440.0, 20.0, 20.0);
    for index in 0..60 {
        let x = f64::from(30 + index % 10 * 45);
        let y = f64::from(30 + index / 10 * 50);
        let radius = f64::from(2 + index % 17);
        let heading = Heading::from_degrees(index * 45);
        crowded = crowded
            .starting_point(x, y, radius, heading)
            .velocity(f64::from(1 + index % 4));
    }
    let crowded = crowded.build().unwrap();
    let mut hash = 0;
    for (robots, options) in [2, 7, 60]
        .into_iter()
        .flat_map(|robots| motions.map(|options| (robots, options)))
    {
        let programs: Vec<_> = PROGRAMS
            .into_iter()
            .cycle()
            .take(robots)
            .map(program)
            .collect();
        hash = digest_run(
            hash,
            Simulation::race(&crowded, &programs, options).unwrap(),
            1000,
        );
    }
    assert_eq!(hash, 0x3b4c54344944968c);
}
