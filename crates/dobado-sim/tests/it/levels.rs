//! Building levels, their limits, and generated mazes.

use dobado_lang::Action;
use dobado_sim::level::{Lesson, LevelFormat, MazeStyle};
use dobado_sim::{Heading, Level, LevelBuilder, Simulation, SimulationOptions};

use crate::oracle::assert_apart;
use crate::{bare_robot_at, robot_at, simulation};

fn refusal(level: LevelBuilder) -> String {
    level.build().unwrap_err().to_string()
}

#[test]
fn a_robot_may_start_touching_a_solid_but_not_in_it() {
    let level = |x| {
        robot_at(x, 100.0, 0)
            .obstacle(0.0, 0.0, 5.0, 5.0)
            .obstacle(110.0, 0.0, 200.0, 200.0)
    };
    assert!(level(100.0).build().is_ok());
    assert_eq!(
        refusal(level(100.0001)),
        "the robot of starting point 1, at (100.0001, 100), overlaps obstacle 2"
    );
    assert!(refusal(level(200.0)).ends_with("obstacle 2"));
    assert!(refusal(level(50.0).segment(0.0, 50.0, 100.0, 160.0)).ends_with("segment 1"));
    assert_eq!(
        refusal(level(9.0)),
        "the robot of starting point 1, at (9, 100), is not inside the arena"
    );
}

#[test]
fn a_bad_object_is_named() {
    let level = || robot_at(100.0, 100.0, 0);
    assert_eq!(
        refusal(bare_robot_at(100.0, 100.0, 0)),
        "the level has no objective"
    );
    assert_eq!(
        refusal(LevelBuilder::new().objective(0.0, 0.0, 1.0, 1.0)),
        "the level has no starting point"
    );
    assert_eq!(
        refusal(level().objective(0.0, 0.0, -1.0, 1.0)),
        "objective 2 has a negative size"
    );
    assert_eq!(
        refusal(level().arena(0.0, 0.0, 0.0, 9.0)),
        "the arena must have a size above zero"
    );
    assert_eq!(
        refusal(level().starting_point(50.0, 50.0, 0.0, Heading::default())),
        "starting point 2 must have a size above zero"
    );
    assert!(refusal(level().velocity(-1.0)).starts_with("the velocity of starting point 1"));
    for bad in [f64::NAN, f64::INFINITY, 100_000.0] {
        assert!(
            refusal(level().obstacle(1.0, 1.0, bad, 1.0)).starts_with("obstacle 1 is out of range")
        );
    }
}

#[test]
fn each_limit_is_named() {
    let many = |count, add: fn(LevelBuilder) -> LevelBuilder| {
        refusal((0..count).fold(robot_at(100.0, 100.0, 0), |level, _| add(level)))
    };
    assert_eq!(
        many(500_001, |level| level.obstacle(0.0, 0.0, 1.0, 1.0)),
        "too many obstacles and segments: the limit is 500000"
    );
    assert_eq!(
        many(128, |level| level.objective(0.0, 0.0, 1.0, 1.0)),
        "too many objectives: the limit is 128"
    );
    assert_eq!(
        many(256, |level| level.starting_point(
            50.0,
            50.0,
            1.0,
            Heading::default()
        )),
        "too many starting points: the limit is 256"
    );
    let long = " ".repeat(Level::MAX_TEXT_BYTES + 1).parse::<Level>();
    assert_eq!(
        long.unwrap_err().to_string(),
        "too many bytes of text: the limit is 67108864"
    );
    assert!(
        Level::maze(513, 1, 0)
            .unwrap_err()
            .to_string()
            .ends_with("the limit is 512")
    );
    assert!(Level::maze(4, 0, 0).is_err() && Level::maze(usize::MAX, usize::MAX, 0).is_err());
}

#[test]
fn nothing_overflows_at_the_limit_of_the_coordinates() {
    let far = Level::MAX_COORDINATE;
    for (radius, at) in [(0.0001, far - 1.0), (far / 2.0, far / 2.0)] {
        for degrees in (0..360).step_by(7) {
            let level = LevelBuilder::new()
                .arena(-far, -far, 2.0 * far, 2.0 * far)
                .segment(-far, far, far, 0.0001 - far)
                .objective(-far, -far, 0.0, 0.0)
                .starting_point(at, at, radius, Heading::from_degrees(degrees));
            let mut run = simulation(
                &level,
                "IF objectiveDistance > 0 moveForward ELSE turnLeft",
                far,
            );
            while run.trace(1).count() > 0 && run.steps() < 50 {
                assert_apart(&run);
            }
        }
    }
}

#[test]
fn a_generated_maze_is_a_tree_that_a_wall_follower_solves() {
    for (columns, rows, seed) in [(1, 1, 0), (1, 9, 1), (12, 7, 2), (30, 30, 3)] {
        let level = Level::maze(columns, rows, seed).unwrap();
        let lengths = level
            .segments()
            .iter()
            .map(|wall| wall.to().x() - wall.from().x() + wall.to().y() - wall.from().y());
        assert_eq!(
            lengths.sum::<f64>(),
            40.0 * ((columns + 1) * (rows + 1)) as f64
        );

        let options = SimulationOptions::new().speed(40.0).turn(90);
        let mut last = Action::MoveForward;
        let outcome =
            Simulation::without_program(&level, options)
                .unwrap()
                .drive(100_000, |reading| {
                    last = match last {
                        Action::MoveForward => Action::TurnLeft,
                        _ if reading.laser_distance > 10 => Action::MoveForward,
                        _ => Action::TurnRight,
                    };
                    last
                });
        assert_eq!(outcome.name(), "arrived");
    }
}

#[test]
fn every_style_joins_all_cells_and_has_loops_only_if_it_says_so() {
    for (&style, seed) in MazeStyle::ALL
        .iter()
        .flat_map(|style| (0..12).map(move |seed| (style, seed)))
    {
        let (columns, rows) = [(1, 1), (1, 7), (7, 1), (2, 2), (9, 6), (16, 16)][seed as usize % 6];
        let level = Level::maze_in_style(columns, rows, seed, style).unwrap();
        let text = String::from_utf8(level.write(LevelFormat::Micromouse).unwrap().0).unwrap();
        // The drawing with one character for each post, wall and cell.
        let open_places = |line: &str| {
            line.bytes()
                .step_by(2)
                .map(|byte| b" SG".contains(&byte))
                .collect()
        };
        let mut open: Vec<Vec<bool>> = text.lines().map(open_places).collect();
        let passages = open.iter().flatten().filter(|open| **open).count() - columns * rows;
        let mut pending = vec![(1, 1)];
        while let Some((y, x)) = pending.pop() {
            if std::mem::take(&mut open[y][x]) {
                pending.extend([(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]);
            }
        }
        assert!(!open.concat().contains(&true), "{style}\n{text}");
        let is_tree = style.is_perfect() || columns.min(rows) == 1;
        assert_eq!(passages == columns * rows - 1, is_tree, "{style}\n{text}");
    }
}

#[test]
fn options_override_a_lesson_which_overrides_a_velocity() {
    let with = |lesson| robot_at(100.0, 100.0, 0).velocity(2.0).lesson(lesson);
    let level = with(Lesson::new().with_speed(5.0).with_turn(90))
        .build()
        .unwrap();
    let after_two_steps = |options| {
        let mut simulation = Simulation::without_program(&level, options).unwrap();
        simulation.drive(1, |_| Action::MoveForward);
        simulation.drive(1, |_| Action::TurnRight);
        (
            simulation.robot().position().x(),
            simulation.robot().heading().degrees(),
        )
    };
    assert_eq!(after_two_steps(SimulationOptions::new()), (105.0, 90));
    assert_eq!(
        after_two_steps(SimulationOptions::new().speed(1.0).turn(1)),
        (101.0, 1)
    );
    assert_eq!(level.to_builder().build(), Ok(level));
    assert!(refusal(with(Lesson::new().with_turn(0))).starts_with("in the lesson, the turn"));
    assert!(
        refusal(with(Lesson::new().with_speed(f64::NAN))).starts_with("in the lesson, the speed")
    );
}
