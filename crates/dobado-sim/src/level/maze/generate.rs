//! Seeded random mazes, by several methods.

use std::fmt;
use std::str::FromStr;

use parlour_base::Random;

use super::walls::{Cell, Maze, Side};
use crate::level::checked::Level;
use crate::level::error::LevelError;

/// A method of making a random maze. Each leaves its own kind of passages.
///
/// ```
/// # use dobado_sim::level::MazeStyle;
/// let style: MazeStyle = "braid".parse()?;
/// assert!(!style.is_perfect());
/// assert_eq!(style.name(), "braid");
/// # Ok::<(), dobado_sim::level::UnknownMazeStyle>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeStyle {
    /// Depth-first search: long, winding passages. The style of [`Level::maze`].
    #[default]
    Backtracker,
    /// Prim's method: many short dead ends.
    Prim,
    /// Kruskal's method: short passages, evenly spread.
    Kruskal,
    /// Wilson's method: every perfect maze is equally likely.
    Wilson,
    /// Sidewinder: an open top row, which every row leads up to.
    Sidewinder,
    /// Recursive division: long straight walls with one gap each.
    Division,
    /// A backtracker's maze with each dead end opened, which makes loops.
    Braid,
    /// Wilson's maze with about one inner wall in eight taken out, which makes loops.
    Loops,
}

impl MazeStyle {
    /// All of them.
    pub const ALL: &'static [Self] = &[
        Self::Backtracker,
        Self::Prim,
        Self::Kruskal,
        Self::Wilson,
        Self::Sidewinder,
        Self::Division,
        Self::Braid,
        Self::Loops,
    ];

    /// Its name in lower case, which [`parse`](str::parse) reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Backtracker => "backtracker",
            Self::Prim => "prim",
            Self::Kruskal => "kruskal",
            Self::Wilson => "wilson",
            Self::Sidewinder => "sidewinder",
            Self::Division => "division",
            Self::Braid => "braid",
            Self::Loops => "loops",
        }
    }

    /// Whether its mazes have exactly one way between any two cells.
    pub const fn is_perfect(self) -> bool {
        !matches!(self, Self::Braid | Self::Loops)
    }
}

impl fmt::Display for MazeStyle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A word that is no [`MazeStyle`]'s name. Its message lists the names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the styles of maze are {}", Vec::from_iter(MazeStyle::ALL.iter().map(|style| style.name())).join(", "))]
#[non_exhaustive]
pub struct UnknownMazeStyle;

impl FromStr for MazeStyle {
    type Err = UnknownMazeStyle;

    fn from_str(name: &str) -> Result<Self, UnknownMazeStyle> {
        let mut styles = Self::ALL.iter().copied();
        let found = styles.find(|style| style.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or(UnknownMazeStyle)
    }
}

impl Level {
    /// A random maze with exactly one way between any two cells, at the scale of a micromouse maze.
    ///
    /// The robot starts in the bottom-left cell, and the objective is in the top-right one. A seed
    /// gives the same maze everywhere. Takes time linear in the number of cells.
    ///
    /// # Errors
    ///
    /// If a side is zero or above [`MAX_MAZE_SIDE`](Self::MAX_MAZE_SIDE).
    ///
    /// ```
    /// # use dobado_sim::Level;
    /// let maze = Level::maze(16, 12, 7)?;
    /// assert_eq!((maze.arena().width(), maze.arena().height()), (640.0, 480.0));
    /// assert_ne!(maze, Level::maze(16, 12, 8)?);
    /// # Ok::<(), dobado_sim::level::LevelError>(())
    /// ```
    pub fn maze(columns: usize, rows: usize, seed: u64) -> Result<Self, LevelError> {
        Self::maze_in_style(columns, rows, seed, MazeStyle::Backtracker)
    }

    /// Its columns and rows, if it is a maze: if nothing in it is solid but walls between cells of
    /// 40 units.
    ///
    /// ```
    /// # use dobado_sim::{Builtin, Level};
    /// assert_eq!(Level::maze(5, 3, 0)?.maze_size(), Some((5, 3)));
    /// assert_eq!(Builtin::named("open-field").unwrap().level().maze_size(), None);
    /// # Ok::<(), dobado_sim::level::LevelError>(())
    /// ```
    pub fn maze_size(&self) -> Option<(usize, usize)> {
        // An empty arena is no maze, though it can be written as one.
        let maze = Maze::of(self).filter(|_| !self.segments().is_empty())?;
        Some((maze.columns, maze.rows))
    }

    /// As [`maze`](Self::maze), by another method. Every cell can be reached in every style.
    ///
    /// # Errors
    ///
    /// If a side is zero or above [`MAX_MAZE_SIDE`](Self::MAX_MAZE_SIDE).
    ///
    /// ```
    /// # use dobado_sim::level::MazeStyle;
    /// # use dobado_sim::Level;
    /// let maze = Level::maze_in_style(8, 8, 7, MazeStyle::Kruskal)?;
    /// assert_ne!(maze, Level::maze(8, 8, 7)?);
    /// # Ok::<(), dobado_sim::level::LevelError>(())
    /// ```
    pub fn maze_in_style(
        columns: usize,
        rows: usize,
        seed: u64,
        style: MazeStyle,
    ) -> Result<Self, LevelError> {
        let mut maze = Maze::filled(columns, rows, true)?;
        let random = &mut Random::new(seed);
        match style {
            MazeStyle::Backtracker => maze.backtrack(random),
            MazeStyle::Prim => maze.prim(random),
            MazeStyle::Kruskal => maze.kruskal(random),
            MazeStyle::Wilson => maze.wilson(random),
            MazeStyle::Sidewinder => maze.sidewinder(random),
            MazeStyle::Division => maze.divide(random),
            MazeStyle::Braid => {
                maze.backtrack(random);
                maze.open_dead_ends(random);
            }
            MazeStyle::Loops => {
                maze.wilson(random);
                maze.open_some_walls(random);
            }
        }
        maze.level(&[], &[(0, columns - 1)])
    }
}

/// One of some choices. A number is drawn even if there are none, as released seeds rely on it.
fn pick<T>(mut choices: impl Iterator<Item = T> + Clone, random: &mut Random) -> Option<T> {
    let index = random.word() % choices.clone().count().max(1) as u64;
    choices.nth(index as usize)
}

/// The methods that make a perfect maze start from one that has every wall.
impl Maze {
    fn open(&mut self, cell: Cell, side: Side) {
        self.set_wall(cell, side, false);
    }

    /// A flag for each cell, set only for the top-left one.
    fn only_first_cell(&self) -> Vec<Vec<bool>> {
        let mut flags = vec![vec![false; self.columns]; self.rows];
        flags[0][0] = true;
        flags
    }

    /// Each place for a wall between two cells, once: a cell, its neighbour, and the side.
    fn inner_sides(&self) -> Vec<(Cell, Cell, Side)> {
        let sides = self
            .cells()
            .flat_map(|cell| [(cell, Side::East), (cell, Side::South)]);
        sides
            .filter_map(|(cell, side)| Some((cell, self.beside(cell, side)?, side)))
            .collect()
    }

    fn backtrack(&mut self, random: &mut Random) {
        let mut joined = self.only_first_cell();
        let mut path = vec![(0, 0)];
        while let Some(&cell) = path.last() {
            let fresh = self
                .neighbours(cell)
                .filter(|&(next, _)| !joined[next.0][next.1]);
            let Some((next, side)) = pick(fresh, random) else {
                path.pop();
                continue;
            };
            self.open(cell, side);
            joined[next.0][next.1] = true;
            path.push(next);
        }
    }

    fn prim(&mut self, random: &mut Random) {
        let mut joined = self.only_first_cell();
        let mut frontier: Vec<(Cell, Side)> = self.neighbours((0, 0)).collect();
        while !frontier.is_empty() {
            let (cell, entered) = frontier.swap_remove(random.below(frontier.len()));
            if !std::mem::replace(&mut joined[cell.0][cell.1], true) {
                self.open(cell, entered.opposite());
                frontier.extend(
                    self.neighbours(cell)
                        .filter(|&(next, _)| !joined[next.0][next.1]),
                );
            }
        }
    }

    fn kruskal(&mut self, random: &mut Random) {
        let mut walls = self.inner_sides();
        // A union-find forest over the cells, with path halving.
        let mut parents: Vec<usize> = (0..self.rows * self.columns).collect();
        while !walls.is_empty() {
            let (cell, next, side) = walls.swap_remove(random.below(walls.len()));
            let [a, b] = [cell, next].map(|(row, column)| {
                let mut index = row * self.columns + column;
                while parents[index] != index {
                    parents[index] = parents[parents[index]];
                    index = parents[index];
                }
                index
            });
            if a != b {
                parents[a] = b;
                self.open(cell, side);
            }
        }
    }

    fn wilson(&mut self, random: &mut Random) {
        let mut joined = self.only_first_cell();
        // Keeping only the last way out of each cell erases the loops of a random walk.
        let mut exits: Vec<Vec<Option<(Cell, Side)>>> = vec![vec![None; self.columns]; self.rows];
        for first in self.cells() {
            let mut cell = first;
            while !joined[cell.0][cell.1]
                && let Some(exit) = pick(self.neighbours(cell), random)
            {
                exits[cell.0][cell.1] = Some(exit);
                cell = exit.0;
            }
            cell = first;
            while !std::mem::replace(&mut joined[cell.0][cell.1], true)
                && let Some((next, side)) = exits[cell.0][cell.1]
            {
                self.open(cell, side);
                cell = next;
            }
        }
    }

    fn sidewinder(&mut self, random: &mut Random) {
        let mut run_start = 0;
        for (row, column) in self.cells() {
            if column + 1 < self.columns && (row == 0 || random.one_in(2)) {
                self.open((row, column), Side::East);
                continue;
            }
            if row > 0 {
                self.open(
                    (row, run_start + random.below(column + 1 - run_start)),
                    Side::North,
                );
            }
            run_start = (column + 1) % self.columns;
        }
    }

    /// Cuts each block of cells in two, across its longer side, and opens one wall on the cut.
    fn divide(&mut self, random: &mut Random) {
        let mut blocks = vec![(0..self.rows, 0..self.columns)];
        while let Some((rows, columns)) = blocks.pop() {
            if rows.len() > columns.len() {
                let cut = rows.start + 1 + random.below(rows.len() - 1);
                self.open(
                    (cut, columns.start + random.below(columns.len())),
                    Side::North,
                );
                blocks.extend([(rows.start..cut, columns.clone()), (cut..rows.end, columns)]);
            } else if columns.len() > 1 {
                let cut = columns.start + 1 + random.below(columns.len() - 1);
                self.open((rows.start + random.below(rows.len()), cut), Side::West);
                blocks.extend([(rows.clone(), columns.start..cut), (rows, cut..columns.end)]);
            }
        }
    }

    fn open_dead_ends(&mut self, random: &mut Random) {
        for cell in self.cells() {
            let walls = Side::ALL.iter().filter(|&&side| self.has_wall(cell, side));
            let closed = self
                .neighbours(cell)
                .filter(|&(_, side)| self.has_wall(cell, side));
            if walls.count() == 3
                && let Some((_, side)) = pick(closed, random)
            {
                self.open(cell, side);
            }
        }
    }

    fn open_some_walls(&mut self, random: &mut Random) {
        let mut walls = self.inner_sides();
        walls.retain(|&(cell, _, side)| self.has_wall(cell, side));
        for _ in 0..walls.len().div_ceil(8) {
            let (cell, _, side) = walls.swap_remove(random.below(walls.len()));
            self.open(cell, side);
        }
    }
}
