//! Trains a wall follower of the same kind as the built-in one, and prints it. It takes a minute or
//! two, and the result is always the same.
//!
//! ```sh
//! cargo run --release -p dobado-sim --example wall_follower
//! ```
//!
//! The program is a table of an action for each `laserDistance`. The first table turns left when a
//! wall is near, moves at a middling distance, and turns right otherwise. At the end of a wall that
//! gets stuck: it turns left for the near post, and right for the wall behind it. So the table must
//! also move at just those far distances that come up there, and this search finds them.
//!
//! Whole runs are too long to try each change on. So runs in random mazes are cut into *scenes*: a
//! pose, and the next two cells that a hand on the right wall leads to. A change is tried only on
//! the scenes that read the changed entry, and kept if they fail less.

use std::error::Error;

use dobado_lang::{Action, Comparison, Condition, Program, ProgramBuilder, Reading, Scan};
use dobado_sim::level::{LevelFormat, MazeStyle};
use dobado_sim::run::Pose;
use dobado_sim::{Level, Simulation, SimulationOptions};
use parlour_base::Random;

/// The cells along a side of each maze.
const SIDE: usize = 16;
/// The distances that the table tells apart. The last stands for all greater ones too.
const DISTANCES: usize = 512;
/// Nearer distances keep their first actions. Nearly every scene reads them, so a change there is
/// costly to try, and is mostly kept by luck.
const FIRST_FREE: usize = 41;

/// Each round cuts new scenes, until this many runs have failed or it has the most scenes. Further
/// rounds of this size gain little, as their few failures are then mostly wrong turnings.
const ROUNDS: usize = 26;
const FAILED_RUNS: usize = 100;
const MAX_SCENES: usize = 150_000;
const CHANGES_PER_ROUND: usize = 600;

/// A robot that takes a wrong turning mostly finds its way later, and one that is stuck never does.
const LOSS_ASTRAY: i64 = 1;
const LOSS_STUCK: i64 = 12;

/// A scene is looked at after every few steps, and given up after many.
const STRIDE: u64 = 4;
const MAX_STEPS: u64 = 1200;

/// The action for each distance of an objective, and then for each distance of anything else.
type Table = [Action; 2 * DISTANCES];
/// A cell's column and row.
type Cell = (usize, usize);

fn entry(reading: Reading) -> usize {
    let half = if reading.laser_scan == Scan::Objective {
        0
    } else {
        DISTANCES
    };
    half + (reading.laser_distance as usize).min(DISTANCES - 1)
}

fn first_table() -> Table {
    std::array::from_fn(|entry| match entry.checked_sub(DISTANCES) {
        None if entry < 64 => Action::MoveForward,
        // A robot that is wedged in a corner reads up to 4.
        Some(..=4) => Action::TurnLeft,
        // Searches that may change the near distances too keep finding this entry.
        Some(6) => Action::TurnRight,
        Some(..=20) => Action::MoveForward,
        _ => Action::TurnRight,
    })
}

fn program(table: &Table) -> Result<Program, Box<dyn Error>> {
    let mut builder = ProgramBuilder::new();
    builder.condition(Condition::LaserScan(Scan::Objective));
    for half in table.chunks(DISTANCES) {
        let ends = (1..DISTANCES).filter(|&end| half[end - 1] != half[end]);
        for end in ends {
            builder.condition(Condition::LaserDistance(Comparison::Less, end as u32));
            builder.action(half[end - 1]);
        }
        builder.action(half[DISTANCES - 1]);
    }
    Ok(builder.build()?)
}

struct Maze {
    simulation: Simulation,
    /// The cells that a hand on the right wall leads through, from the start on.
    route: Vec<Cell>,
}

impl Maze {
    fn new(random: &mut Random) -> Result<Self, Box<dyn Error>> {
        let styles: Vec<_> = MazeStyle::ALL
            .iter()
            .filter(|style| style.is_perfect())
            .collect();
        let level = Level::maze_in_style(
            SIDE,
            SIDE,
            random.word(),
            *styles[random.below(styles.len())],
        )?;
        let (picture, _) = level.write(LevelFormat::Micromouse)?;
        let lines: Vec<&[u8]> = picture.split(|&byte| byte == b'\n').collect();
        let mut cell: Cell = (0, SIDE - 1);
        let mut way: (isize, isize) = (0, -1);
        let mut route = vec![cell];
        // Once round a perfect maze passes each opening twice.
        while route.len() < 2 * SIDE * SIDE {
            let is_wall = |(dx, dy): (isize, isize)| {
                lines[(2 * cell.1 + 1).wrapping_add_signed(dy)]
                    [(4 * cell.0 + 2).wrapping_add_signed(2 * dx)]
                    != b' '
            };
            // Right first, and then further and further to the left.
            way = (-way.1, way.0);
            while is_wall(way) {
                way = (way.1, -way.0);
            }
            cell = (
                cell.0.wrapping_add_signed(way.0),
                cell.1.wrapping_add_signed(way.1),
            );
            route.push(cell);
        }
        let simulation = Simulation::without_program(&level, SimulationOptions::new())?;
        Ok(Self { simulation, route })
    }

    fn pose(&self) -> Pose {
        let robot = self.simulation.robot();
        Pose::new(robot.position().x(), robot.position().y(), robot.heading())
    }

    /// Plays the scene that starts at a pose, in the cell at an index of the route.
    fn play(&mut self, start: Pose, index: usize, table: &Table) -> Take {
        let mut take = Take {
            loss: LOSS_STUCK,
            read: [0; _],
            last_read: [0; _],
            next: None,
        };
        self.simulation
            .reset_to(&[start])
            .expect("a robot has been there");
        let mut reached = index;
        let mut pose = start;
        while self.simulation.steps() < MAX_STEPS {
            self.simulation
                .drive(STRIDE, |reading| table[take.note(entry(reading))]);
            let before = std::mem::replace(&mut pose, self.pose());
            let cell = ((pose.x / 40.0) as usize, (pose.y / 40.0) as usize);
            if cell == self.route[reached + 1] {
                reached += 1;
                take.next = take.next.or(Some(pose));
            }
            if reached == index + 2 || self.simulation.robot().objective().is_none() {
                take.loss = 0;
                break;
            }
            if !self.route[reached.saturating_sub(1)..=reached].contains(&cell) {
                take.loss = LOSS_ASTRAY;
                break;
            }
            if pose == before {
                break;
            }
        }
        take
    }
}

/// How a table did in a scene.
struct Take {
    loss: i64,
    /// A bit for each entry that was read, and may be changed.
    read: [u64; 2 * DISTANCES / 64],
    /// The entries that it came to last, the latest first.
    last_read: [u16; 16],
    /// The pose in which the robot entered the next cell.
    next: Option<Pose>,
}

impl Take {
    fn has_read(&self, entry: usize) -> bool {
        self.read[entry / 64] >> (entry % 64) & 1 == 1
    }

    fn note(&mut self, entry: usize) -> usize {
        let is_free = !(DISTANCES..DISTANCES + FIRST_FREE).contains(&entry);
        if is_free && !self.has_read(entry) {
            self.read[entry / 64] |= 1 << (entry % 64);
            self.last_read.rotate_right(1);
            self.last_read[0] = entry as u16;
        }
        entry
    }
}

struct Scene {
    maze: usize,
    start: Pose,
    index: usize,
    take: Take,
}

#[derive(Default)]
struct Round {
    mazes: Vec<Maze>,
    scenes: Vec<Scene>,
}

impl Round {
    /// Runs a table in new mazes, and cuts a scene at each cell.
    fn new(table: &Table, random: &mut Random) -> Result<Self, Box<dyn Error>> {
        let mut round = Self::default();
        let mut failures = 0;
        while failures < FAILED_RUNS && round.scenes.len() < MAX_SCENES {
            let mut maze = Maze::new(random)?;
            let mut next = Some(maze.pose());
            for index in 0..maze.route.len() - 2 {
                let Some(start) = next else { break };
                let take = maze.play(start, index, table);
                next = take.next;
                failures += usize::from(next.is_none() && take.loss > 0);
                round.scenes.push(Scene {
                    maze: round.mazes.len(),
                    start,
                    index,
                    take,
                });
            }
            round.mazes.push(maze);
        }
        Ok(round)
    }

    fn failures(&self) -> Vec<usize> {
        (0..self.scenes.len())
            .filter(|&scene| self.scenes[scene].take.loss > 0)
            .collect()
    }

    fn replay(&mut self, scene: usize, table: &Table) -> Take {
        let Scene {
            maze, start, index, ..
        } = self.scenes[scene];
        self.mazes[maze].play(start, index, table)
    }

    /// Swaps moving and turning at some entries, and keeps that if it helps the scene `aim` and the
    /// scenes together fail less.
    fn try_change(
        &mut self,
        table: &mut Table,
        entries: &[usize],
        aim: usize,
        failures: &[usize],
    ) -> bool {
        let mut changed = *table;
        for &entry in entries {
            changed[entry] = match table[entry] {
                Action::MoveForward => Action::TurnRight,
                _ => Action::MoveForward,
            };
        }
        if self.replay(aim, &changed).loss >= self.scenes[aim].take.loss {
            return false;
        }
        let mut takes = Vec::new();
        let mut gain = 0;
        // Only failures can gain, so they go first, and the rest only while a gain is left.
        let successes = (0..self.scenes.len()).map(|scene| (scene, false));
        for (scene, is_failure) in failures.iter().map(|&scene| (scene, true)).chain(successes) {
            if !is_failure && gain <= 0 {
                return false;
            }
            let old = &self.scenes[scene].take;
            if is_failure == (old.loss > 0) && entries.iter().any(|&entry| old.has_read(entry)) {
                gain += old.loss;
                let take = self.replay(scene, &changed);
                gain -= take.loss;
                takes.push((scene, take));
            }
        }
        if gain <= 0 {
            return false;
        }
        for (scene, take) in takes {
            self.scenes[scene].take = take;
        }
        *table = changed;
        true
    }

    /// Tries changes of one or two entries, which some failing scene read near its end.
    fn improve(&mut self, table: &mut Table, random: &mut Random) {
        let mut failures = self.failures();
        for _ in 0..CHANGES_PER_ROUND {
            let Some(&scene) = failures.get(random.below(failures.len())) else {
                return;
            };
            let suspects = self.scenes[scene].take.last_read;
            let mut suspect = || {
                let window = 1 + random.below(suspects.len());
                usize::from(suspects[random.below(window)])
            };
            let mut entries = vec![suspect(), suspect()];
            entries.truncate(1 + random.below(2));
            if self.try_change(table, &entries, scene, &failures) {
                failures = self.failures();
            }
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let random = &mut Random::new(0);
    let mut table = first_table();
    let mut best = table;
    let mut least_rate = f64::INFINITY;
    for number in 1..=ROUNDS {
        let mut round = Round::new(&table, random)?;
        // The scenes are new, so they show fairly how good the table is.
        let loss: i64 = round.scenes.iter().map(|scene| scene.take.loss).sum();
        let rate = loss as f64 / round.scenes.len() as f64;
        eprintln!("round {number} of {ROUNDS}: a loss of {rate:.5} a scene");
        if rate < least_rate {
            least_rate = rate;
            best = table;
        }
        if number < ROUNDS {
            round.improve(&mut table, random);
        }
    }
    println!("# A right-hand wall follower for mazes of 40-unit cells, at speed 1 and turn 1.");
    print!("{}", program(&best)?);
    Ok(())
}
