//! Grading against the bare steps of the same runs, and a race's cost against its robots.

use std::hint::black_box;

use parlour::dobado::contest::ContestOptions;
use parlour::dobado::{
    Builtin, Grading, Heading, Level, LevelBuilder, Program, Simulation, SimulationOptions,
};
use parlour_benches::arena::wanderer;
use parlour_benches::{median, timed};

const PROGRAMS: usize = 1000;
const MAX_STEPS: u64 = 10_000;
const ROUNDS: usize = 3;

/// Programs such as a class writes: a few ideas, with many thresholds.
fn class() -> Vec<Program> {
    let program = |index: usize| {
        let turn = ["turnLeft", "turnRight"][index % 2];
        let near = index / 10;
        let text = match index / 2 % 5 {
            0 => format!("IF laserDistance > {near} moveForward ELSE {turn}"),
            1 => format!("IF laserDistance < {near} faceObjective ELSE moveForward"),
            2 => format!("IF laserScan = objective moveForward ELSE {turn}"),
            3 => format!(
                "IF laserScan = objective moveForward ELSE IF laserDistance < {near} {turn} ELSE moveForward"
            ),
            _ => format!(
                "IF laserDistance < {near} {turn} ELSE IF laserScan = wall faceObjective ELSE moveForward"
            ),
        };
        text.parse().expect("a valid program")
    };
    (0..PROGRAMS).map(program).collect()
}

/// The bare runs are set up before the clock starts, and earn no credit.
fn grading(name: &str, programs: &[Program], levels: &[Level]) {
    let grade = |threads: usize| {
        let options = ContestOptions::new().steps(MAX_STEPS).threads(threads);
        let mut grading = Grading::with_options(programs, levels, options).expect("valid options");
        grading.run(Grading::DEFAULT_BUDGET);
        grading.grades().map(|grade| grade.steps).sum::<u64>()
    };
    let mut steps = 0;
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..ROUNDS {
        let mut runs: Vec<Simulation> = levels
            .iter()
            .flat_map(|level| programs.iter().map(move |bot| Simulation::new(level, bot)))
            .collect();
        let bare = timed(|| {
            let run = |run: &mut Simulation| {
                run.run(MAX_STEPS);
                run.steps()
            };
            runs.iter_mut().map(run).sum::<u64>()
        });
        steps = bare.0;
        let all = [bare, timed(|| grade(1)), timed(|| grade(2))];
        for (times, (made, seconds)) in times.iter_mut().zip(all) {
            assert_eq!(made, steps);
            times.push(seconds);
        }
    }
    let [bare, one, two] = times.map(|seconds| median(&seconds));
    println!(
        "{name:8} {steps:9} {bare:8.3} s {one:8.3} s {:6.2} {two:8.3} s",
        one / bare
    );
}

/// Wanderers on a square grid, 60 units apart, with an objective that none can reach.
fn crowd(side: u32) -> Simulation {
    let width = f64::from(60 * side);
    let level = LevelBuilder::new()
        .arena(0.0, 0.0, width, width)
        .objective(-90.0, 0.0, 10.0, 10.0);
    let add = |level: LevelBuilder, index: u32| {
        let [x, y] = [index % side, index / side].map(|place| f64::from(30 + 60 * place));
        level.starting_point(x, y, 5.0, Heading::from_degrees(index as i32 * 23))
    };
    let level = (0..side * side).fold(level, add).build().expect("room");
    let programs = vec![wanderer(); level.starting_points().len()];
    Simulation::race(&level, &programs, SimulationOptions::new().turn(37)).expect("a valid race")
}

fn main() {
    println!("levels       steps       bare    grading  ratio  2 threads");
    let course: Vec<Level> = Builtin::COURSE.iter().map(Builtin::level).collect();
    let maze = |seed| Level::maze(16, 16, seed).expect("a valid size");
    let programs = class();
    let mazes = Vec::from_iter((0..10).map(maze));
    grading("course", &programs, &course);
    grading("mazes", &programs, &mazes);

    println!("\nrobots  a robot's step");
    for side in [2, 4, 8, 16] {
        let round = |_| {
            let mut race = crowd(side);
            let seconds = timed(|| black_box(race.run(u64::from(200_000 / (side * side))))).1;
            seconds * 1e9 / (race.steps() * u64::from(side * side)) as f64
        };
        let nanoseconds = median(&Vec::from_iter((0..ROUNDS).map(round)));
        println!("{:6} {nanoseconds:12.0} ns", side * side);
    }
}
