//! Several robots in one arena.

use dobado_lang::Scan;
use dobado_sim::{Heading, LevelBuilder, Outcome, Simulation, SimulationError, SimulationOptions};

use crate::{bare_robot_at, program, robot_at};

fn race(level: &LevelBuilder, texts: &[&str]) -> Result<Simulation, SimulationError> {
    let programs: Vec<_> = texts.iter().copied().map(program).collect();
    Simulation::race(&level.build().unwrap(), &programs, SimulationOptions::new())
}

fn with_robot(level: LevelBuilder, x: f64, y: f64, degrees: i32) -> LevelBuilder {
    level.starting_point(x, y, 10.0, Heading::from_degrees(degrees))
}

#[test]
fn robots_act_in_order_and_see_and_block_each_other() {
    let level = with_robot(robot_at(100.0, 100.0, 0), 141.0, 100.0, 180);
    let mut race = race(&level, &["moveForward"; 2]).unwrap();
    let seen = race
        .step()
        .map(|step| (step.reading.laser_scan, step.reading.laser_distance));
    assert!(seen.eq([(Scan::Robot, 21), (Scan::Robot, 20)]));
    assert_eq!(race.run(1000).name(), "never");
    assert!(
        race.robots()
            .map(|robot| robot.position().x())
            .eq([111.0, 131.0])
    );
}

#[test]
fn a_robot_that_waits_sees_another_come_and_go() {
    let level = with_robot(robot_at(100.0, 100.0, 0), 200.0, 50.0, 90);
    let waits = "IF laserScan = robot moveForward ELSE changeObjective";
    let mut race = race(&level, &[waits, "moveForward"]).unwrap();
    race.run(1000);
    assert_eq!(race.robot().position().x(), 121.0);
}

#[test]
fn a_robot_that_has_arrived_is_out_of_the_way() {
    let level = with_robot(bare_robot_at(100.0, 100.0, 0), 150.0, 100.0, 0)
        .objective(200.0, 95.0, 10.0, 10.0);
    let mut race = race(&level, &["moveForward"; 2]).unwrap();
    assert!(matches!(race.run(1000), Outcome::Arrived { steps: 90, .. }));
    assert!(matches!(
        race.ranking().next().unwrap().outcome(),
        Outcome::Arrived { steps: 40, .. }
    ));
}

#[test]
fn the_ranking_is_by_steps_then_objectives_then_approach() {
    let goals = bare_robot_at(100.0, 20.0, 0)
        .objective(200.0, 0.0, 10.0, 480.0)
        .objective(400.0, 0.0, 10.0, 480.0);
    let level = [460.0, 100.0, 150.0, 240.0]
        .into_iter()
        .fold(goals, |level, y| with_robot(level, 100.0, y, 0));
    let halfway = "IF objectiveDistance > 200 turnLeft ELSE moveForward";
    let mut race = race(
        &level,
        &["turnLeft", "turnLeft", halfway, "moveForward", "turnLeft"],
    )
    .unwrap();
    assert_eq!(race.run(100_000).name(), "never");
    let ranking: Vec<_> = race
        .ranking()
        .map(|robot| (robot.place(), robot.index()))
        .collect();
    assert_eq!(ranking, [(1, 3), (2, 2), (3, 4), (4, 0), (4, 1)]);
}

#[test]
fn a_race_needs_room_for_each_robot() {
    let level = with_robot(robot_at(100.0, 100.0, 0), 119.0, 100.0, 0);
    let refusal = |robots| {
        race(&level, &vec!["turnLeft"; robots])
            .err()
            .map(|error| error.to_string())
    };
    assert_eq!(refusal(0).unwrap(), "a race needs at least one program");
    assert_eq!(refusal(1), None);
    assert_eq!(
        refusal(2).unwrap(),
        "the robots of starting point 1 and starting point 2 overlap"
    );
    assert_eq!(
        refusal(3).unwrap(),
        "each of the 3 programs needs a starting point, and the level has 2"
    );
}

#[test]
fn a_loop_is_dated_by_the_robots_own() {
    let level = with_robot(
        with_robot(robot_at(600.0, 100.0, 0), 100.0, 200.0, 0),
        300.0,
        300.0,
        0,
    );
    let mut race = race(&level, &["moveForward", "moveForward", "turnLeft"]).unwrap();
    race.run(100_000);
    let loops = race.robots().map(|robot| match robot.outcome() {
        Outcome::Never { cycle, .. } => (cycle.start, cycle.length.get(), cycle.position.x()),
        other => panic!("{other}"),
    });
    assert_eq!(
        Vec::from_iter(loops),
        [(30, 1, 630.0), (530, 1, 630.0), (0, 360, 300.0)]
    );
}

#[test]
fn a_robot_behind_a_wall_ranks_below_one_with_a_shorter_walk() {
    let level = with_robot(bare_robot_at(25.0, 120.0, 180), 310.0, 20.0, 180)
        .arena(0.0, 0.0, 400.0, 200.0)
        .obstacle(0.0, 95.0, 360.0, 10.0)
        .objective(20.0, 80.0, 10.0, 10.0);
    let mut race = race(&level, &["turnLeft", "moveForward"]).unwrap();
    race.run(10_000);
    let [behind, walker] = [0, 1].map(|index| race.robots().nth(index).unwrap());
    assert!(behind.closest_approach() < walker.closest_approach());
    assert_eq!((behind.place(), walker.place()), (2, 1));
    assert!((walker.closest_walk().unwrap() - 50.0).abs() <= 8.0);
}

#[test]
fn a_diagonal_walk_is_no_longer_than_it_looks() {
    let level = with_robot(bare_robot_at(110.0, 110.0, 0), 300.0, 10.0, 0)
        .objective(295.0, 305.0, 10.0, 10.0);
    let race = race(&level, &["turnLeft"; 2]).unwrap();
    // About 275 units away on the slant, and 300 straight down.
    assert!(race.ranking().map(|robot| robot.index()).eq([0, 1]));
}
