//! Mazes of square cells, and the levels that they make.

use std::collections::VecDeque;
use std::ops::Range;

use crate::geometry::{Heading, Point};
use crate::level::builder::LevelBuilder;
use crate::level::checked::Level;
use crate::level::error::{LevelError, LevelErrorKind, LevelObject};

const CELL: f64 = 40.0;
const RADIUS: f64 = 10.0;
const OBJECTIVE: f64 = 10.0;

/// A cell's row and column. In this order, cells sort topmost first and then leftmost.
pub(crate) type Cell = (usize, usize);

/// A side of a cell, in the order in which maze files list them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

/// The walls between and around the cells of a grid.
pub(crate) struct Maze {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    /// For each line between rows, from the top edge down: whether each column has a wall on it.
    horizontal: Vec<Vec<bool>>,
    /// For each row: whether each line between columns, from the left edge on, has a wall.
    vertical: Vec<Vec<bool>>,
}

impl Maze {
    /// A maze of these walls: one more horizontal line than rows, one more vertical than columns.
    pub(crate) fn new(horizontal: Vec<Vec<bool>>, vertical: Vec<Vec<bool>>) -> Self {
        let columns = horizontal[0].len();
        let rows = vertical.len();
        Self {
            columns,
            rows,
            horizontal,
            vertical,
        }
    }

    /// A maze that has every wall, or none.
    pub(crate) fn filled(columns: usize, rows: usize, wall: bool) -> Result<Self, LevelErrorKind> {
        Self::check_side(columns)?;
        Self::check_side(rows)?;
        Ok(Self::new(
            vec![vec![wall; columns]; rows + 1],
            vec![vec![wall; columns + 1]; rows],
        ))
    }

    /// The walls of a level, if it has nothing solid but walls between the cells of a maze.
    pub(crate) fn of(level: &Level) -> Option<Self> {
        let line =
            |units: f64| (units >= 0.0 && units % CELL == 0.0).then(|| (units / CELL) as usize);
        let post = |point: Point| line(point.y()).zip(line(point.x()));
        let (rows, columns) = post(level.arena().max())?;
        if post(level.arena().min())? != (0, 0) || !level.obstacles().is_empty() {
            return None;
        }
        let mut maze = Self::filled(columns, rows, false).ok()?;
        for segment in level.segments() {
            let a = post(segment.from())?;
            let b = post(segment.to())?;
            let (top, left) = a.min(b);
            let (bottom, right) = a.max(b);
            match (top == bottom, left == right) {
                (true, false) => maze
                    .horizontal
                    .get_mut(top)?
                    .get_mut(left..right)?
                    .fill(true),
                (false, true) => {
                    for walls in maze.vertical.get_mut(top..bottom)? {
                        *walls.get_mut(left)? = true;
                    }
                }
                _ => return None,
            }
        }
        // The arena's edge is solid whether or not a segment lies on it.
        for cell in maze.cells() {
            for side in Side::ALL {
                if maze.beside(cell, side).is_none() {
                    maze.set_wall(cell, side, true);
                }
            }
        }
        Some(maze)
    }

    pub(crate) fn check_side(cells: usize) -> Result<(), LevelErrorKind> {
        let what = "cells along a side of the maze";
        let limit = Level::MAX_MAZE_SIDE;
        match cells {
            0 => Err(LevelErrorKind::ZeroSize(LevelObject::Arena)),
            _ if cells > limit => Err(LevelErrorKind::TooMany { what, limit }),
            _ => Ok(()),
        }
    }

    /// Every cell, row by row.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    }

    /// The cell that holds a point, or the nearest one.
    pub(crate) fn cell_at(&self, point: Point) -> Cell {
        let index = |units: f64, count: usize| ((units / CELL) as usize).min(count - 1);
        (index(point.y(), self.rows), index(point.x(), self.columns))
    }

    pub(crate) fn has_wall(&self, (row, column): Cell, side: Side) -> bool {
        match side {
            Side::North => self.horizontal[row][column],
            Side::East => self.vertical[row][column + 1],
            Side::South => self.horizontal[row + 1][column],
            Side::West => self.vertical[row][column],
        }
    }

    pub(crate) fn set_wall(&mut self, (row, column): Cell, side: Side, wall: bool) {
        match side {
            Side::North => self.horizontal[row][column] = wall,
            Side::East => self.vertical[row][column + 1] = wall,
            Side::South => self.horizontal[row + 1][column] = wall,
            Side::West => self.vertical[row][column] = wall,
        }
    }

    /// The cell across a side, unless that side is on the maze's edge.
    pub(crate) fn beside(&self, (row, column): Cell, side: Side) -> Option<Cell> {
        match side {
            Side::North => (row > 0).then(|| (row - 1, column)),
            Side::East => (column + 1 < self.columns).then_some((row, column + 1)),
            Side::South => (row + 1 < self.rows).then_some((row + 1, column)),
            Side::West => (column > 0).then(|| (row, column - 1)),
        }
    }

    /// The cells beside a cell, each with the side that it is on. Seeded mazes depend on the order.
    pub(super) fn neighbours(
        &self,
        cell: Cell,
    ) -> impl Iterator<Item = (Cell, Side)> + Clone + use<> {
        [Side::North, Side::West, Side::East, Side::South]
            .map(|side| Some((self.beside(cell, side)?, side)))
            .into_iter()
            .flatten()
    }

    /// The length of the shortest walk to each cell; `u32::MAX` where there is none.
    fn distances(&self, start: Cell) -> Vec<Vec<u32>> {
        let mut distances = vec![vec![u32::MAX; self.columns]; self.rows];
        distances[start.0][start.1] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            for ((row, column), side) in self.neighbours(cell) {
                if !self.has_wall(cell, side) && distances[row][column] == u32::MAX {
                    distances[row][column] = distances[cell.0][cell.1] + 1;
                    queue.push_back((row, column));
                }
            }
        }
        distances
    }

    /// The level. Its objective is the goal with the shortest walk from the first start, and the
    /// rest of `goals`, which are in order, are its other goals.
    ///
    /// With no starts the robot is in the bottom-left cell; with no goals they are the central cells.
    pub(crate) fn level(&self, starts: &[Cell], goals: &[Cell]) -> Result<Level, LevelError> {
        let rows = self.rows;
        let columns = self.columns;
        let corner = [(rows - 1, 0)];
        let top = (rows - 1) / 2;
        let left = (columns - 1) / 2;
        let bottom = rows / 2;
        let right = columns / 2;
        let mut central = vec![(top, left), (top, right), (bottom, left), (bottom, right)];
        central.sort_unstable();
        central.dedup();
        let starts = if starts.is_empty() { &corner } else { starts };
        let goals = if goals.is_empty() { &central } else { goals };
        let distances = self.distances(starts[0]);
        let nearest = goals
            .iter()
            .min_by_key(|&&cell| (distances[cell.0][cell.1], cell));

        let at = |cells: usize| cells as f64 * CELL;
        let centre = |&(row, column): &Cell| (at(column) + CELL / 2.0, at(row) + CELL / 2.0);
        let mut builder = LevelBuilder::new().arena(0.0, 0.0, at(columns), at(rows));
        for (line, walls) in self.horizontal.iter().enumerate() {
            for run in runs(columns, |column| walls[column]) {
                builder = builder.segment(at(run.start), at(line), at(run.end), at(line));
            }
        }
        for line in 0..=columns {
            for run in runs(rows, |row| self.vertical[row][line]) {
                builder = builder.segment(at(line), at(run.start), at(line), at(run.end));
            }
        }
        for goal in goals {
            let (x, y) = centre(goal);
            let left = x - OBJECTIVE / 2.0;
            let top = y - OBJECTIVE / 2.0;
            builder = if Some(goal) == nearest {
                builder.objective(left, top, OBJECTIVE, OBJECTIVE)
            } else {
                builder.other_goal(left, top, OBJECTIVE, OBJECTIVE)
            };
        }
        for (x, y) in starts.iter().map(centre) {
            builder = builder.starting_point(x, y, RADIUS, Heading::from_degrees(-90));
        }
        builder.build()
    }
}

/// The longest ranges below `count` in which there is a wall everywhere.
fn runs(count: usize, wall: impl Fn(usize) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = (end..count).find(|&index| wall(index))?;
        end = (start..count).find(|&index| !wall(index)).unwrap_or(count);
        Some(start..end)
    })
}
