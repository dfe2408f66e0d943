//! What a search is asked for.

use crate::run::SimulationOptions;

/// How a [`Search`](crate::Search) goes about it.
///
/// ```
/// # use dobado_sim::{Level, Search, SearchOptions, SimulationOptions};
/// let options = SearchOptions::new().simulation(SimulationOptions::new().speed(4.0).turn(15)).seed(7);
/// let mut search = Search::with_options(&Level::maze(3, 3, 0)?, options)?;
/// assert_eq!(search.run(200_000).name(), "solved");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct SearchOptions {
    pub(super) simulation: SimulationOptions,
    pub(super) smallest: bool,
    pub(super) fewest_steps: bool,
    pub(super) general: bool,
    pub(super) seed: u64,
    pub(super) memory_limit: usize,
}

impl SearchOptions {
    /// The default speed and turn, a small program but not the smallest, seed 0 and 1 GiB.
    pub const fn new() -> Self {
        Self {
            simulation: SimulationOptions::new(),
            smallest: false,
            fewest_steps: false,
            general: false,
            seed: 0,
            memory_limit: 1 << 30,
        }
    }

    /// Sets the speed and the turn at which the program must arrive.
    ///
    /// ```
    /// # use dobado_sim::{Level, Search, SearchOptions, SimulationOptions};
    /// let options = SearchOptions::new().simulation(SimulationOptions::new().turn(0));
    /// assert!(Search::with_options(&Level::maze(2, 2, 0).unwrap(), options).is_err());
    /// ```
    pub const fn simulation(mut self, options: SimulationOptions) -> Self {
        self.simulation = options;
        self
    }

    /// Sets whether the search goes on until its program is proved to have the fewest conditions.
    ///
    /// Each condition more makes the proof far longer, so beyond one or two it is mostly the budget
    /// that ends the search, with the smallest program found.
    ///
    /// ```
    /// # use dobado_sim::{Level, Search, SearchOptions};
    /// let options = SearchOptions::new().smallest(true);
    /// let mut search = Search::with_options(&Level::maze(1, 2, 0).unwrap(), options).unwrap();
    /// assert!(search.run(10_000).to_string().contains("(proved the fewest)"));
    /// ```
    pub const fn smallest(mut self, smallest: bool) -> Self {
        self.smallest = smallest;
        self
    }

    /// Sets the seed of the search's random choices. Another seed finds another program.
    ///
    /// ```
    /// # use dobado_sim::SearchOptions;
    /// assert_eq!(SearchOptions::new().seed(0), SearchOptions::new());
    /// ```
    pub const fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Sets whether the search aims at the fewest steps, as for a level's par, and not at the
    /// fewest conditions. The result is the best found, with no proof. It overrides `smallest`.
    ///
    /// ```
    /// # use dobado_sim::{Level, Search, SearchOptions};
    /// let options = SearchOptions::new().fewest_steps(true);
    /// let mut search = Search::with_options(&Level::maze(2, 2, 0)?, options)?;
    /// assert_eq!(search.run(100_000).name(), "solved");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn fewest_steps(mut self, fewest_steps: bool) -> Self {
        self.fewest_steps = fewest_steps;
        self
    }

    /// Sets whether the search prefers a program that reads only the laser. Such a program is not
    /// small, but it cannot learn a level by heart, and so tends to arrive in mazes that it has
    /// never seen. It starts from the [`Builtin`](crate::Builtin) `wall-follower`.
    ///
    /// If it finds none, the answer is the one that the other options ask for;
    /// [`Search::is_general`](crate::Search::is_general) tells which.
    ///
    /// ```
    /// # use dobado_sim::{Level, Search, SearchOptions};
    /// let options = SearchOptions::new().general(true);
    /// let mut search = Search::with_options(&Level::maze(5, 5, 0)?, options)?;
    /// search.run(100_000);
    /// assert!(search.is_general());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn general(mut self, general: bool) -> Self {
        self.general = general;
        self
    }

    /// Sets the most bytes to use; less than 4 MiB counts as that. With less, maps are coarser,
    /// runs shorter and proofs fewer, but every answer still holds.
    ///
    /// ```
    /// # use dobado_sim::{Level, Search, SearchOptions};
    /// let options = SearchOptions::new().memory_limit(4 << 20);
    /// let mut search = Search::with_options(&Level::maze(2, 2, 0)?, options)?;
    /// assert_eq!(search.run(100_000).name(), "solved");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn memory_limit(mut self, bytes: usize) -> Self {
        self.memory_limit = bytes;
        self
    }
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self::new()
    }
}
