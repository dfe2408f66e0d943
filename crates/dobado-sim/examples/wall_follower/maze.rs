//! A random maze, and how well a robot keeps to the route along its walls.

use std::error::Error;

use dobado_lang::{Action, Reading};
use dobado_sim::level::{LevelFormat, MazeStyle};
use dobado_sim::run::Pose;
use dobado_sim::{Level, Simulation, SimulationOptions};
use parlour_base::Random;

/// The cells along a side of a maze, and the units along a side of a cell.
const SIDE: usize = 16;
const CELL: f64 = 40.0;
/// The steps between two looks at where the robot is.
const STRIDE: u64 = 8;
/// A robot that takes more steps than this to the route's next cell is lost. It needs about 130.
const MAX_STEPS: u64 = 800;

/// A cell's column and row.
type Cell = (usize, usize);

#[derive(Clone, Copy)]
pub(crate) enum Failure {
    Stuck,
    Lost,
}

/// Where a robot entered the cell at an index of the route.
#[derive(Clone, Copy)]
pub(crate) struct Waypoint {
    pub(crate) index: usize,
    pose: Pose,
}

pub(crate) struct Walk {
    /// From the one where it began.
    pub(crate) waypoints: Vec<Waypoint>,
    pub(crate) failure: Option<Failure>,
}

pub(crate) struct Maze {
    simulation: Simulation,
    route: Vec<Cell>,
    pub(crate) start: Waypoint,
}

impl Maze {
    /// A perfect maze of any style.
    pub(crate) fn new(random: &mut Random) -> Result<Self, Box<dyn Error>> {
        let styles = Vec::from_iter(MazeStyle::ALL.iter().filter(|style| style.is_perfect()));
        let style = *styles[random.below(styles.len())];
        let level = Level::maze_in_style(SIDE, SIDE, random.word(), style)?;
        let (picture, _) = level.write(LevelFormat::Micromouse)?;
        let simulation = Simulation::without_program(&level, SimulationOptions::new())?;
        let pose = pose(&simulation);
        Ok(Self {
            simulation,
            route: route(&picture),
            start: Waypoint { index: 0, pose },
        })
    }

    /// Drives the robot until it fails, arrives, or comes to the route's cell of index `end`.
    pub(crate) fn walk(
        &mut self,
        start: Waypoint,
        end: usize,
        mut driver: impl FnMut(Reading) -> Action,
    ) -> Walk {
        let simulation = &mut self.simulation;
        simulation
            .reset_to(&[start.pose])
            .expect("a robot has been there");
        let mut waypoints = vec![start];
        let mut now = start;
        let mut deadline = MAX_STEPS;
        let failure = loop {
            simulation.drive(STRIDE, &mut driver);
            let before = std::mem::replace(&mut now.pose, pose(simulation));
            let cell = ((now.pose.x / CELL) as usize, (now.pose.y / CELL) as usize);
            if cell == self.route[(now.index + 1) % self.route.len()] {
                now.index += 1;
                waypoints.push(now);
                deadline = simulation.steps() + MAX_STEPS;
            }
            if now.index == end || simulation.robot().objective().is_none() {
                break None;
            } else if now.pose == before {
                break Some(Failure::Stuck);
            } else if simulation.steps() > deadline {
                break Some(Failure::Lost);
            }
        };
        Walk { waypoints, failure }
    }

    /// The index at which the route is back at its start.
    pub(crate) fn lap(&self) -> usize {
        self.route.len()
    }
}

fn pose(simulation: &Simulation) -> Pose {
    let robot = simulation.robot();
    Pose::new(robot.position().x(), robot.position().y(), robot.heading())
}

/// The cells that a hand on the right wall leads through, once round a micromouse picture.
fn route(picture: &[u8]) -> Vec<Cell> {
    let lines: Vec<&[u8]> = picture.split(|&byte| byte == b'\n').collect();
    let is_wall = |(column, row): Cell, (dx, dy): (isize, isize)| {
        let line = lines[(2 * row + 1).wrapping_add_signed(dy)];
        line[(4 * column + 2).wrapping_add_signed(2 * dx)] != b' '
    };
    let mut cell: Cell = (0, SIDE - 1);
    // From west the first way tried is north, which the robot faces at the start.
    let mut way: (isize, isize) = (-1, 0);
    let mut route = Vec::new();
    // A perfect maze has one opening fewer than cells, and a lap passes each twice.
    for _ in 0..2 * (SIDE * SIDE - 1) {
        route.push(cell);
        // Right first, and then further and further to the left.
        way = (-way.1, way.0);
        while is_wall(cell, way) {
            way = (way.1, -way.0);
        }
        cell.0 = cell.0.wrapping_add_signed(way.0);
        cell.1 = cell.1.wrapping_add_signed(way.1);
    }
    route
}
