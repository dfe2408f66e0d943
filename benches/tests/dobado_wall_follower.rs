//! How often the built-in `wall-follower` arrives. `MAZES=2000` draws that many of each style.

use parlour::dobado::level::MazeStyle;
use parlour::dobado::{Builtin, Level, Program, Simulation};

fn wall_follower() -> Program {
    Builtin::named("wall-follower").unwrap().program()
}

#[test]
#[ignore = "takes several seconds"]
fn it_arrives_in_98_of_100_perfect_mazes_of_each_style() {
    let count: u64 = std::env::var("MAZES").map_or(500, |text| text.parse().unwrap());
    let program = wall_follower();
    for &style in MazeStyle::ALL.iter().filter(|style| style.is_perfect()) {
        let mut arrived = 0;
        let mut steps = 0;
        for seed in 0..count {
            let maze = Level::maze_in_style(16, 16, seed, style).unwrap();
            let mut simulation = Simulation::new(&maze, &program);
            if simulation.run(200_000).name() == "arrived" {
                arrived += 1;
                steps += simulation.steps();
            }
        }
        let mean = steps / arrived.max(1);
        println!("{style}: {arrived} of {count}, in a mean of {mean} steps");
        assert!(100 * arrived >= 98 * count, "{style}");
    }
}

fn arrivals(levels: impl Iterator<Item = Level>) -> usize {
    let program = wall_follower();
    levels
        .filter(|level| Simulation::new(level, &program).run(200_000).name() == "arrived")
        .count()
}

#[test]
#[ignore = "needs the shared data"]
fn it_seldom_arrives_in_a_maze_with_loops() {
    let folder = std::fs::read_dir(parlour_benches::shared("dobado/micromouse/classic")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "txt"));
    let contests: Vec<Level> = paths
        .map(|path| std::fs::read_to_string(path).unwrap().parse().unwrap())
        .collect();
    assert_eq!((contests.len(), arrivals(contests.into_iter())), (115, 18));

    let braided =
        (0..2000).map(|seed| Level::maze_in_style(16, 16, seed, MazeStyle::Braid).unwrap());
    assert_eq!(arrivals(braided), 126);
}
