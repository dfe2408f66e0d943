//! Moving and sliding, and the faults that simulators of this kind have had.

use dobado_lang::Action;
use dobado_sim::run::CycleKind;
use dobado_sim::{LevelBuilder, Outcome};

use crate::oracle::{Place, assert_apart, place};
use crate::{bare_robot_at, robot_at, simulation};

const SPEEDS: [f64; 6] = [0.3, 1.0, 7.0, 19.0, 333.0, 100_000.0];

fn after(level: &LevelBuilder, speed: f64, steps: u64) -> Place {
    let mut simulation = simulation(level, "moveForward", speed);
    simulation.run(steps);
    assert_apart(&simulation);
    place(simulation.robot().position())
}

/// Where a robot that only goes forward comes to rest.
fn rest(level: &LevelBuilder, speed: f64) -> Place {
    match simulation(level, "moveForward", speed).run(1_000_000) {
        Outcome::Never { cycle, .. } if cycle.kind == CycleKind::Stuck => place(cycle.position),
        outcome => panic!("at speed {speed} it {outcome}"),
    }
}

#[track_caller]
fn assert_near(found: Place, expected: Place, tolerance: f64) {
    let apart = (found[0] - expected[0]).hypot(found[1] - expected[1]);
    assert!(apart <= tolerance, "{found:?} is not {expected:?}");
}

#[test]
fn a_free_robot_goes_its_speed_along_its_heading() {
    for degrees in 0..360 {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let expected = [320.0 + 150.0 * cos, 240.0 + 150.0 * sin];
        assert_near(
            after(&robot_at(320.0, 240.0, degrees), 1.5, 100),
            expected,
            0.008,
        );
    }
}

#[test]
fn a_fast_robot_does_not_tunnel_through_a_thin_wall() {
    for speed in SPEEDS {
        let upright = robot_at(50.0, 100.0, 0).segment(200.0, 0.0, 200.0, 480.0);
        assert_eq!(rest(&upright, speed), [190.0, 100.0]);
        let slanted = robot_at(50.0, 50.0, 45).segment(0.0, 400.0, 400.0, 0.0);
        let [x, y] = rest(&slanted, speed);
        assert_near([x + y, 0.0], [400.0 - 200f64.sqrt(), 0.0], 0.001);
    }
}

#[test]
fn a_robot_does_not_squeeze_between_walls_that_meet() {
    for speed in SPEEDS {
        for degrees in [-9, 0, 4] {
            let wedge = robot_at(50.0, 240.0, degrees)
                .segment(0.0, 15.0, 300.0, 240.0)
                .segment(0.0, 465.0, 300.0, 240.0);
            assert_near(rest(&wedge, speed), [300.0 - 10.0 / 0.6, 240.0], 0.002);
        }
        let corner = robot_at(50.0, 50.0, 45)
            .obstacle(200.0, 0.0, 50.0, 200.0)
            .obstacle(0.0, 200.0, 200.0, 50.0);
        assert_eq!(rest(&corner, speed), [190.0, 190.0]);
    }
}

#[test]
fn a_gap_lets_a_robot_through_only_if_it_is_as_wide() {
    let gap = |half: f64| {
        robot_at(50.0, 240.0, 0)
            .segment(200.0, 0.0, 200.0, 240.0 - half)
            .segment(200.0, 240.0 + half, 200.0, 480.0)
    };
    for speed in SPEEDS {
        assert_eq!(rest(&gap(10.0), speed), [630.0, 240.0]);
        assert!(rest(&gap(9.9999), speed)[0] < 200.0);
    }
}

#[test]
fn a_wall_of_zero_length_is_a_point() {
    let dot = |y| robot_at(50.0, 100.0, 0).segment(200.0, y, 200.0, y);
    assert_eq!(rest(&dot(100.0), 1.0), [190.0, 100.0]);
    assert_near(rest(&dot(103.0), 1.0), [630.0, 93.0], 0.1);
}

#[test]
fn a_robot_slides_along_a_wall_with_the_rest_of_its_stride() {
    assert_eq!(after(&robot_at(100.0, 10.0, -60), 1.0, 10), [105.0, 10.0]);
    assert_eq!(after(&robot_at(100.0, 30.0, -60), 200.0, 1), [200.0, 10.0]);
    // Half of a level stride is along each axis of a wall at 45 degrees.
    let slope = robot_at(100.0, 300.0, 0).segment(0.0, 414.1422, 414.1422, 0.0);
    assert_near(after(&slope, 1.0, 100), [150.0, 250.0], 0.02);
}

#[test]
fn a_robot_slides_round_a_corner_that_its_laser_misses() {
    let level = robot_at(50.0, 100.0, 0).obstacle(200.0, 100.1, 50.0, 50.0);
    assert_near(rest(&level, 1.0), [630.0, 90.1], 0.1);
}

#[test]
fn the_joints_of_a_wall_do_not_catch_a_sliding_robot() {
    let pieces = |level: LevelBuilder, rise: f64| {
        (0..64).map(f64::from).fold(level, |level, piece| {
            level.segment(
                piece * 10.0,
                300.0 - piece * rise,
                piece * 10.0 + 10.0,
                300.0 - (piece + 1.0) * rise,
            )
        })
    };
    for speed in SPEEDS {
        assert_eq!(
            rest(&pieces(robot_at(20.0, 280.0, 70), 0.0), speed),
            [630.0, 290.0]
        );
        assert_near(
            rest(&pieces(robot_at(20.0, 280.0, 50), 3.0), speed),
            [630.0, 100.56],
            0.01,
        );
    }
}

#[test]
fn a_robot_that_touches_a_wall_can_leave_it() {
    for level in [
        robot_at(600.0, 100.0, 0),
        robot_at(50.0, 100.0, 0).obstacle(200.0, 0.0, 10.0, 480.0),
        robot_at(50.0, 50.0, 45).obstacle(100.0, 100.0, 10.0, 10.0),
        robot_at(50.0, 50.0, 45).segment(0.0, 400.0, 400.0, 0.0),
    ] {
        let mut stuck = simulation(&level, "moveForward", 1.0);
        assert_eq!(stuck.run(1000).name(), "never");
        for degrees in [91, 135, 180, 269] {
            let mut leaving = stuck.clone();
            leaving.drive(degrees, |_| Action::TurnRight);
            leaving.drive(5, |_| Action::MoveForward);
            assert_eq!(
                leaving.robot().blocked_steps(),
                stuck.robot().blocked_steps()
            );
        }
    }
}

#[test]
fn an_objective_is_collected_by_a_touch_at_any_speed_but_not_through_a_wall() {
    let beside = |y| bare_robot_at(50.0, 100.0, 0).objective(300.0, y, 1.0, 1.0);
    for speed in SPEEDS {
        let outcome =
            |level: &LevelBuilder| simulation(level, "moveForward", speed).run(10_000).name();
        assert_eq!(outcome(&beside(110.0)), "arrived");
        assert_eq!(outcome(&beside(110.0001)), "never");
        assert_eq!(
            outcome(&beside(100.0).segment(299.0, 0.0, 299.0, 480.0)),
            "never"
        );
    }
}
