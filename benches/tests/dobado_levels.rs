//! Other people's levels: the game's own, contest mazes, and Lehman and Stanley's.

use std::fs;
use std::path::PathBuf;

use parlour::dobado::level::LevelFormat;
use parlour::dobado::{
    Action, Grading, Hint, Level, LevelFile, Outcome, Program, Reachability, Scan, Simulation,
    SimulationOptions,
};
use parlour_benches::shared;

/// Every file of this extension in these folders, with its text.
fn files(folders: &[&str], extension: &str) -> Vec<(PathBuf, String)> {
    let entries = folders
        .iter()
        .flat_map(|folder| fs::read_dir(shared(&format!("dobado/{folder}"))).unwrap());
    let paths = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|own| own == extension));
    let files: Vec<_> = paths
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect();
    assert!(!files.is_empty(), "no levels in {folders:?}");
    files
}

fn mazes() -> Vec<(PathBuf, String)> {
    files(
        &[
            "micromouse/classic",
            "micromouse/halfsize",
            "micromouse/training",
        ],
        "txt",
    )
}

fn read<T: std::str::FromStr<Err: std::fmt::Debug>>(path: &str) -> T {
    fs::read_to_string(shared(path)).unwrap().parse().unwrap()
}

#[test]
#[ignore = "needs the shared data"]
fn every_level_loads_however_it_is_saved_and_survives_json() {
    for (path, text) in [
        mazes(),
        files(&["levels"], "json"),
        files(&["novelty"], "txt"),
    ]
    .concat()
    {
        let level: Level = text
            .parse()
            .unwrap_or_else(|error| panic!("{path:?}: {error}"));
        let resaved = format!("\u{feff}A title\r\n\r\n{}\r\n", text.replace('\n', "\r\n"));
        assert_eq!(resaved.parse().as_ref(), Ok(&level), "{path:?}");
        assert_eq!(level.to_string().parse(), Ok(level), "{path:?}");
    }
}

#[test]
#[ignore = "needs the shared data"]
fn a_maze_has_exactly_the_walls_and_marks_that_are_drawn() {
    for (path, text) in mazes() {
        let level: Level = text.parse().unwrap();
        let picture: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
        let drawn_at = |x: f64, y: f64| picture[(y / 20.0) as usize][(x / 10.0) as usize];
        let mut walls = 0;
        for segment in level.segments() {
            let from = segment.from();
            let to = segment.to();
            let cells = (to.x() - from.x() + to.y() - from.y()) / 40.0;
            for part in (0..cells as usize).map(|cell| (cell as f64 + 0.5) / cells) {
                let between = |a: f64, b: f64| (a + (b - a) * part).round();
                let symbol = drawn_at(between(from.x(), to.x()), between(from.y(), to.y()));
                assert!(b"-|".contains(&symbol), "{path:?}");
                walls += 1;
            }
        }
        assert_eq!(
            walls,
            text.matches("---").count() + text.matches('|').count(),
            "{path:?}"
        );
        if text.contains('G') {
            assert_eq!(
                1 + level.other_goals().len(),
                text.matches('G').count(),
                "{path:?}"
            );
        }
        for (mark, at) in [
            ('S', level.starting_points()[0].position()),
            ('G', level.objectives()[0].centre()),
        ] {
            assert!(
                !text.contains(mark) || drawn_at(at.x(), at.y()) == mark as u8,
                "{path:?}"
            );
        }
    }
}

/// A walk along the left-hand wall must reach the objective of a maze exactly when it does on paper.
#[test]
#[ignore = "needs the shared data"]
fn a_wall_follower_takes_the_same_walk_as_on_the_picture() {
    let mut arrivals = 0;
    for (path, text) in mazes() {
        let level: Level = text.parse().unwrap();
        let picture: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
        let options = SimulationOptions::new().speed(40.0).turn(90);
        let mut simulation = Simulation::without_program(&level, options).unwrap();
        let start = simulation.robot().position();
        let mut x = start.x();
        let mut y = start.y();
        let mut dx = 0.0;
        let mut dy = -40.0;
        let mut moved = true;
        for _ in 0..20_000 {
            let wall =
                picture[((y + dy / 2.0) / 20.0) as usize][((x + dx / 2.0) / 10.0) as usize] != b' ';
            let reading = simulation.robot().reading();
            assert_eq!(
                wall,
                reading.laser_distance == 10 && reading.laser_scan != Scan::Objective,
                "{path:?}"
            );
            let action = match (moved, wall) {
                (true, _) => Action::TurnLeft,
                (false, true) => Action::TurnRight,
                (false, false) => Action::MoveForward,
            };
            match action {
                Action::TurnLeft => (dx, dy) = (dy, -dx),
                Action::TurnRight => (dx, dy) = (-dy, dx),
                _ => (x, y) = (x + dx, y + dy),
            }
            moved = action == Action::MoveForward;
            let arrived = matches!(simulation.drive(1, |_| action), Outcome::Arrived { .. });
            let at = simulation.robot().position();
            let mut goals = level.objectives().iter().chain(level.other_goals());
            let is_on_goal = goals.any(|goal| goal.centre() == at);
            assert_eq!((at.x(), at.y(), arrived), (x, y, is_on_goal), "{path:?}");
            if arrived {
                arrivals += 1;
                break;
            }
        }
    }
    assert!(arrivals > 0);
}

#[test]
#[ignore = "needs the shared data"]
fn the_introduction_arrives_on_both_levels_of_the_game() {
    let program: Program = read("dobado/programs/introduction.script");
    for (name, expected) in [("level1", 835), ("level2", 895)] {
        let outcome =
            Simulation::new(&read(&format!("dobado/levels/{name}.json")), &program).run(10_000);
        assert!(
            matches!(outcome, Outcome::Arrived { steps, .. } if steps == expected),
            "{name} {outcome}"
        );
    }
}

#[test]
#[ignore = "needs the shared data"]
fn lehman_and_stanleys_mazes_have_their_published_figures() {
    for (name, corner, start, exit) in [
        ("medium", "(295, 135)", "(30, 22)", "(270, 100)"),
        ("hard", "(200, 200)", "(36, 184)", "(31, 20)"),
    ] {
        let level: Level = read(&format!("dobado/novelty/{name}_maze.txt"));
        let robot = level.starting_points()[0];
        let points = [
            level.arena().min(),
            level.arena().max(),
            robot.position(),
            level.objectives()[0].centre(),
        ];
        assert_eq!(
            points.map(|point| point.to_string()),
            ["(5, 5)", corner, start, exit]
        );
        assert_eq!((level.segments().len(), robot.radius()), (11, 8.0));
    }
}

#[test]
#[ignore = "needs the shared data"]
fn every_maze_keeps_its_walls_as_a_list_of_cells() {
    for (path, text) in mazes() {
        let level: Level = text.parse().unwrap();
        let is_square = level.arena().width() == level.arena().height();
        let formats = [LevelFormat::Micromouse, LevelFormat::Num, LevelFormat::Maz];
        for &format in &formats[..2 + usize::from(is_square)] {
            let file = LevelFile::read(&level.write(format).unwrap().0).unwrap();
            assert_eq!(
                (file.format(), file.level().segments()),
                (format, level.segments()),
                "{path:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs the shared data"]
fn an_objective_is_reachable_exactly_when_it_is_on_the_picture() {
    for (path, text) in mazes().into_iter().step_by(4) {
        let level: Level = text.parse().unwrap();
        let picture: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
        let [start, goal] = [
            level.starting_points()[0].position(),
            level.objectives()[0].centre(),
        ]
        .map(|at| (at.x() as usize / 10, at.y() as usize / 20));
        let mut seen = vec![start];
        let mut open = vec![start];
        while let Some((x, y)) = open.pop() {
            for (dx, dy) in [(2, 0), (-2, 0), (0, 1), (0, -1)] {
                let ahead = |halves: isize| {
                    x.checked_add_signed(halves * dx)
                        .zip(y.checked_add_signed(halves * dy))
                        .filter(|&(x, y)| y < picture.len() && x < picture[y].len())
                };
                if let Some(((x, y), next)) = ahead(1).zip(ahead(2))
                    && picture[y][x] == b' '
                    && !seen.contains(&next)
                {
                    seen.push(next);
                    open.push(next);
                }
            }
        }
        let found = Reachability::new(&level).run(Reachability::DEFAULT_BUDGET);
        assert_eq!(found, Some(seen.contains(&goal)), "{path:?}");
    }
}

#[test]
#[ignore = "needs the shared data"]
fn a_robot_that_hits_the_first_wall_earns_little_and_one_that_misses_is_told() {
    let ahead: Program = read("cases/ahead.script");
    let mut grading = Grading::new(&[ahead], &[read("cases/credit-through-wall.txt")]);
    grading.run(Grading::DEFAULT_BUDGET);
    assert!(grading.grade(0, 0).unwrap().credit < 0.05);

    let aim = "IF laserScan = objective moveForward ELSE faceObjective";
    let mut run = Simulation::new(&read("cases/far-objective.json"), &aim.parse().unwrap());
    run.run(1000);
    assert!(run.robot().hints().eq([Hint::LaserMissesObjective]));
}
