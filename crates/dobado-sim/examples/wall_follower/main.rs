//! Trains the built-in `wall-follower` from a table of a few lines, and prints it. It takes about
//! nine minutes. A number as its argument is another seed, which gives another table.
//!
//! ```sh
//! cargo run --release -p dobado-sim --example wall_follower
//! ```
//!
//! The robot turns left when a wall is near, moves at a middling distance, and turns right
//! otherwise. At the end of a wall that gets stuck: it turns left for the near post, and right for
//! the wall behind it. So it must also move at some far distances: enough to pass the post, and not
//! so many that it leaves the wall.
//!
//! Each far distance has odds of moving against turning, and each maze is run with a table drawn
//! by those odds. Where the robot fails, the last few cells are run again with one entry changed at
//! a time. If that gets it through, the action that it had there becomes less likely.

mod maze;
mod table;

use std::collections::BTreeSet;
use std::error::Error;

use dobado_lang::Action;
use parlour_base::Random;

use maze::{Failure, Maze, Waypoint};
use table::{ENTRIES, Table, entry, fixed_action, program};

/// The best of the seeds 0 to 5, whose tables arrive in 98.7% to 99.2% of perfect mazes.
const SEED: u64 = 1;
const MAZES: usize = 400_000;
/// One maze in so many is run to its end, and the others only through their first cells. The start
/// is in the middle of a cell, away from any wall, and so needs practice of its own.
const WHOLE_RUN_EVERY: usize = 4;
const FIRST_CELLS: usize = 2;
const REPORT_EVERY: usize = MAZES / 10;

/// A failure is run again from so many cells before it, to so many after.
const REPLAYED_CELLS: usize = 2;
/// Against getting stuck. A robot that is lost mostly arrives all the same.
const WEIGHT_OF_LOST: f64 = 0.15;
/// How much a failure counts against an action that was all but certain. It keeps early choices
/// open, and falls to nothing by the last maze.
const FIRST_DOUBT: f64 = 0.08;
/// Longer odds would take too many failures to turn round.
const MAX_ODDS: f64 = 8000.0;

/// For each entry, the odds of moving against turning right. They are only added, multiplied and
/// divided, which gives the same bits on every platform.
struct Odds([f64; ENTRIES]);

impl Odds {
    fn new() -> Self {
        Self(std::array::from_fn(|entry| {
            let is_near_objective = entry < 64;
            if is_near_objective { 20.0 } else { 0.4 }
        }))
    }

    /// The table that moves wherever the chance of moving is above a `threshold`.
    fn table(&self, mut threshold: impl FnMut() -> f64) -> Table {
        std::array::from_fn(|entry| match fixed_action(entry) {
            Some(action) => action,
            None if self.chance_of_moving(entry) > threshold() => Action::MoveForward,
            None => Action::TurnRight,
        })
    }

    fn chance_of_moving(&self, entry: usize) -> f64 {
        self.0[entry] / (1.0 + self.0[entry])
    }

    /// Makes an action less likely. An unlikely one has had fewer chances to fail, so loses more.
    fn blame(&mut self, entry: usize, action: Action, weight: f64, doubt: f64) {
        let factor = |chance: f64| {
            let root = 1.0 + weight * (1.0 - chance + doubt);
            root * root * root * root
        };
        let moving = self.chance_of_moving(entry);
        let odds = match action {
            Action::MoveForward => self.0[entry] / factor(moving),
            _ => self.0[entry] * factor(1.0 - moving),
        };
        self.0[entry] = odds.clamp(1.0 / MAX_ODDS, MAX_ODDS);
    }
}

/// The entries of which any one, if changed, gets the robot past its failure after `waypoints`.
fn culprits(maze: &mut Maze, table: &Table, waypoints: &[Waypoint]) -> Vec<usize> {
    let last = waypoints.len() - 1;
    let start = waypoints[last.saturating_sub(REPLAYED_CELLS)];
    let end = waypoints[last].index + REPLAYED_CELLS;
    let mut read = BTreeSet::new();
    maze.walk(start, end, |reading| {
        read.insert(entry(reading));
        table[entry(reading)]
    });
    let is_culprit = |&suspect: &usize| {
        let mut changed = *table;
        changed[suspect] = match table[suspect] {
            Action::MoveForward => Action::TurnRight,
            _ => Action::MoveForward,
        };
        let walk = maze.walk(start, end, |reading| changed[entry(reading)]);
        walk.failure.is_none()
    };
    read.retain(|&entry| fixed_action(entry).is_none());
    read.into_iter().filter(is_culprit).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let argument = std::env::args().nth(1);
    let seed = argument.map_or(Ok(SEED), |text| text.parse())?;
    let random = &mut Random::new(seed);
    let mut odds = Odds::new();
    let mut failures = 0;
    for number in 1..=MAZES {
        let mut maze = Maze::new(random)?;
        let table = odds.table(|| random.word() as f64 / u64::MAX as f64);
        let is_whole = number % WHOLE_RUN_EVERY == 0;
        let end = if is_whole { maze.lap() } else { FIRST_CELLS };
        let walk = maze.walk(maze.start, end, |reading| table[entry(reading)]);
        if let Some(failure) = walk.failure {
            failures += 1;
            let weight = match failure {
                Failure::Stuck => 1.0,
                Failure::Lost => WEIGHT_OF_LOST,
            };
            let doubt = FIRST_DOUBT * (MAZES - number) as f64 / MAZES as f64;
            for entry in culprits(&mut maze, &table, &walk.waypoints) {
                odds.blame(entry, table[entry], weight, doubt);
            }
        }
        if number % REPORT_EVERY == 0 {
            eprintln!("{number} of {MAZES} mazes: {failures} more failures");
            failures = 0;
        }
    }
    println!("# A right-hand wall follower for mazes of 40-unit cells, at speed 1 and turn 1.");
    println!("# The example `wall_follower` of dobado-sim trains it.");
    print!("{}", program(&odds.table(|| 0.5)));
    Ok(())
}
