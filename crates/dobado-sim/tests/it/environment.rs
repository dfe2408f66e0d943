//! Acting, resetting, measuring the walk and rewinding.

use dobado_lang::Action;
use dobado_sim::run::{Pose, Timeline, WalkMap};
use dobado_sim::{Builtin, Heading, Level, Simulation, SimulationError, SimulationOptions, Step};

use crate::{bare_robot_at, program};

#[test]
fn acting_as_a_program_would_gives_its_steps() {
    for builtin in Builtin::COURSE {
        let mut followed = Simulation::new(&builtin.level(), &builtin.program());
        let mut acted =
            Simulation::without_program(&builtin.level(), SimulationOptions::new()).unwrap();
        let seen = |step: Step| {
            (
                step.number,
                step.reading,
                step.blocked,
                step.position,
                step.heading,
            )
        };
        for step in followed.trace(10_000) {
            assert_eq!(acted.act(step.action).map(seen), Some(seen(step)));
        }
        assert_eq!(
            (acted.act(Action::TurnLeft), acted.outcome()),
            (None, followed.outcome())
        );
    }
}

#[test]
fn a_reset_run_is_that_of_a_level_that_starts_there() {
    let level = |x, y, degrees| {
        let level = bare_robot_at(x, y, degrees).obstacle(200.0, 0.0, 50.0, 300.0);
        level.objective(600.0, 400.0, 20.0, 20.0).build().unwrap()
    };
    let wanderer = program("IF laserDistance > 15 moveForward ELSE turnLeft");
    let mut used = Simulation::new(&level(50.0, 50.0, 0), &wanderer);
    used.run(700);
    let pose = |x, y| Pose::new(x, y, Heading::from_degrees(33));
    for no_room in [pose(225.0, 100.0), pose(5.0, 50.0), pose(f64::NAN, 50.0)] {
        assert_eq!(used.reset_to(&[no_room]), Err(SimulationError::NoRoom(0)));
    }
    assert_eq!(
        used.reset_to(&[pose(50.0, 50.0); 2]),
        Err(SimulationError::NoSuchRobot(1))
    );
    assert_eq!(used.steps(), 700);

    used.reset_to(&[pose(300.5, 120.0)]).unwrap();
    assert!(
        used.trace(900)
            .eq(Simulation::new(&level(300.5, 120.0, 33), &wanderer).trace(900))
    );
    used.reset();
    assert!(
        used.trace(900)
            .eq(Simulation::new(&level(50.0, 50.0, 0), &wanderer).trace(900))
    );
}

#[test]
fn the_walk_is_the_length_of_a_taut_string() {
    let walk = |level: &Level| {
        let simulation = Simulation::new(level, &program("turnLeft"));
        WalkMap::new(level).distance(&simulation.robot())
    };
    let open = |x, y| bare_robot_at(x, y, 0).objective(500.0, 50.0, 0.0, 0.0);
    for (x, y) in [(20.0, 50.0), (100.0, 450.0), (300.0, 150.0), (450.0, 300.0)] {
        let exact = f64::hypot(500.0 - x, 50.0 - y) - 10.0;
        let measured = walk(&open(x, y).build().unwrap()).unwrap();
        assert!(
            (measured - exact).abs() < 8.0 + 0.02 * exact,
            "{measured} {exact}"
        );
    }
    // Two legs of 320 to the wall's end, and a bend of about 18 round it, less the radius.
    let parted = open(100.0, 50.0).segment(300.0, 0.0, 300.0, 300.0);
    let measured = walk(&parted.build().unwrap()).unwrap();
    assert!((measured - 648.0).abs() < 20.0, "{measured}");
    assert_eq!(
        walk(&parted.segment(300.0, 300.0, 300.0, 480.0).build().unwrap()),
        None
    );

    let elsewhere = Simulation::new(&Level::maze(2, 2, 0).unwrap(), &program("turnLeft"));
    assert_eq!(
        WalkMap::new(&open(20.0, 50.0).build().unwrap()).distance(&elsewhere.robot()),
        None
    );
}

#[test]
fn seeking_any_way_gives_the_run_at_that_step() {
    let follower = Builtin::named("wall-follower").unwrap();
    let start = Simulation::new(&Level::maze(16, 16, 1).unwrap(), &follower.program());
    let mut timeline = Timeline::new(start.clone());
    for step in [9000, 8999, 10, 5000, 3977, 0, 1024, 1023] {
        timeline.seek(step);
        let mut straight = Timeline::new(start.clone());
        straight.advance(step);
        let mut plain = start.clone();
        plain.run(step);
        assert_eq!(timeline.simulation().steps(), step);
        assert_eq!(
            timeline.simulation().robot().position(),
            plain.robot().position()
        );
        assert_eq!(timeline.trails()[0].lines(), straight.trails()[0].lines());
    }
}
