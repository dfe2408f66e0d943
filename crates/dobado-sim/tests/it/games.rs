//! What a game needs of a simulation: patrols, driving by hand, and new programs.

use dobado_lang::Action;
use dobado_sim::{Heading, Outcome, Simulation, SimulationError, SimulationOptions};

use crate::{bare_robot_at, program, robot_at};

#[test]
fn a_patrol_goes_on_round_its_proved_loop() {
    let level = robot_at(600.0, 100.0, 0).build().unwrap();
    let patrol = program("IF laserDistance > 0 moveForward ELSE turnRight");
    let start =
        Simulation::with_options(&level, &patrol, SimulationOptions::new().turn(90)).unwrap();
    let mut run = start.clone();
    let mut driven = start;
    let proved = run.run(100_000);
    assert!(run.is_done());

    run.set_keep_moving(true);
    let steps = run.steps();
    assert_eq!((run.run(1000), run.trace(500).count()), (proved, 500));
    driven.drive(steps + 1500, |reading| patrol.decide(reading));
    assert_eq!(
        (run.steps(), run.robot().position()),
        (driven.steps(), driven.robot().position())
    );
}

#[test]
fn any_robot_can_be_driven_or_given_a_new_program() {
    let level = bare_robot_at(100.0, 100.0, 0)
        .starting_point(100.0, 200.0, 10.0, Heading::from_degrees(0))
        .objective(200.0, 0.0, 10.0, 480.0);
    let programs = [Action::MoveForward.into(), Action::TurnLeft.into()];
    let mut race =
        Simulation::race(&level.build().unwrap(), &programs, SimulationOptions::new()).unwrap();
    race.set_program(1, None).unwrap();
    assert_eq!(
        race.run(1000).to_string(),
        "never arrives: stands still at (100, 200) from step 0"
    );
    assert_eq!(race.steps(), 91);

    let outcome = race.drive_robots(40, |robot, _| (robot == 1).then_some(Action::MoveForward));
    assert_eq!(outcome.name(), "undecided");
    race.set_program(1, Some(&programs[0])).unwrap();
    assert!(matches!(
        race.run(1000),
        Outcome::Arrived { steps: 181, .. }
    ));
    let second = race.robots().nth(1).unwrap();
    assert_eq!(second.outcome(), race.outcome());
    assert!(second.leaf_counts().eq([(0, 50)]));
    assert_eq!(
        race.set_program(2, None),
        Err(SimulationError::NoSuchRobot(2))
    );
}
