//! Mazes that a search was not given, to try its program on.

use super::searcher::Search;
use crate::level::Level;
use crate::level::MazeStyle;

const MAX_MAZES: usize = 60;

/// The most cells in all the mazes together, unless one alone has more.
const MAX_CELLS: usize = 1 << 16;

/// Far from the seeds that people type, so that their mazes are seldom drawn.
const FIRST_SEED: u64 = 1 << 32;

impl Search {
    /// Up to 60 different perfect mazes that the search was not given, in each perfect
    /// [style](MazeStyle) by turns. A [`Grading`](crate::Grading) on them shows whether a program
    /// solves mazes, or has only learnt its own levels.
    ///
    /// They have the size of the first of its levels that [is a maze](Level::maze_size); if none
    /// is, there are none. There are fewer of a size that is tiny, or above 33 by 33 cells.
    ///
    /// ```
    /// # use dobado_sim::{Grading, Level, Search, SearchOptions, SearchOutcome};
    /// let mut search = Search::with_options(&Level::maze(4, 4, 0)?, SearchOptions::new().general(true))?;
    /// let SearchOutcome::Solved { program, .. } = search.run(100_000) else { panic!() };
    ///
    /// let mut grading = Grading::new(&[program], &search.unseen_mazes());
    /// grading.run(Grading::DEFAULT_BUDGET);
    /// assert!(grading.grades().filter(|grade| grade.outcome.name() == "arrived").count() > 50);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn unseen_mazes(&self) -> Vec<Level> {
        let given = || self.course.levels.iter().map(|physics| &physics.level);
        let Some((columns, rows)) = given().find_map(Level::maze_size) else {
            return Vec::new();
        };
        let styles = MazeStyle::ALL.iter().filter(|style| style.is_perfect());
        let count = (MAX_CELLS / (columns * rows)).clamp(1, MAX_MAZES);
        let drawn = (FIRST_SEED..).zip(styles.cycle()).take(count);
        let mut mazes: Vec<Level> = Vec::new();
        for maze in
            drawn.flat_map(|(seed, &style)| Level::maze_in_style(columns, rows, seed, style))
        {
            let differs = |other: &Level| other.segments() != maze.segments();
            if given().all(differs) && mazes.iter().all(differs) {
                mazes.push(maze);
            }
        }
        mazes
    }
}
