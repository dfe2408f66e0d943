//! Finding a program: shares the work among the maps, the beam, pruning, the enumeration and
//! the search for a general program.
//!
//! Each call of [`Search::advance`] does one small piece of work, and which piece depends only on
//! the work done so far. That is why the cutting of a budget into calls changes nothing.

use std::convert::Infallible;
use std::fmt;

use dobado_lang::Program;
use parlour_base::{Random, Status, Task};

use super::beam::{Beam, BeamStep};
use super::budget::memory_share;
use super::course::Course;
use super::exhaustive::{Exhaustive, Scope};
use super::general::GeneralSearch;
use super::history::History;
use super::options::SearchOptions;
use super::outcome::{Proof, SearchOutcome};
use super::pass::Pass;
use super::prune::Pruning;
use super::split_leaf::BoxShape;
use super::states::States;
use super::trial::Scoring;
use super::verdict::Verdict;
use super::verify::Verification;
use crate::level::{Builtin, Level};
use crate::run::Physics;
use crate::run::SimulationError;

/// Unless the smallest program is asked for, a solved search ends at the first of these numbers of
/// passes and units of work. One for the fewest steps has twice as many.
const IMPROVING_PASSES: u32 = 8;
const IMPROVING_WORK: u64 = 25_000_000;

/// The search for a general program has two thirds of the work, until it has done this much.
const GENERAL_WORK: u64 = 25_000_000;

/// The enumeration gets one part in this many of the work: little while the beam is far more likely
/// to find a program, and half once a proof of the smallest is wanted.
const ENUMERATING_PARTS: u64 = 16;
const PROVING_PARTS: u64 = 2;

/// A pruned program may take twice the steps of the best one, and this many more. It is given up
/// after that, since most pruned programs wander for long without repeating a state.
const PRUNING_SLACK: u64 = 1000;

/// The paces that passes for the fewest steps take turns at; see [`Scoring::pace`].
const PACES: [u64; 3] = [64, 40, 96];

/// A search for a small program that brings a level's first robot to all its objectives, or does
/// so in each of [several levels](Self::for_levels).
///
/// It finds some program early and then better ones, until it [is done](Self::is_done).
/// What it finds depends only on the levels and the options, and not on how the budget is cut up.
///
/// ```
/// # use dobado_sim::{Level, Search, SearchOutcome, Simulation};
/// let level = Level::maze(4, 4, 0)?;
/// let SearchOutcome::Solved { program, steps, .. } = Search::new(&level).run(2_000_000) else {
///     panic!("a small maze takes less than that");
/// };
/// assert_eq!(Simulation::new(&level, &program).run(steps).name(), "arrived");
/// # Ok::<(), dobado_sim::level::LevelError>(())
/// ```
#[derive(Clone)]
pub struct Search {
    pub(super) course: Course,
    options: SearchOptions,
    random: Random,
    beam: Beam,
    passes: u32,
    pruning: Pruning,
    exhaustive: Exhaustive,
    /// Present for as long as a general program is wanted and may yet be found.
    general: Option<GeneralSearch>,
    is_general: bool,
    verification: Option<Verification>,
    states: Option<States>,
    /// The best program so far, and its steps.
    best: Option<(Program, u64)>,
    /// The level in which no program arrives, and why.
    proof: Option<(usize, Proof)>,
    /// The sum of all budgets so far.
    allowed: u64,
    work: u64,
    exhaustive_work: u64,
}

impl Search {
    /// A budget that is enough for a contest maze, and takes several seconds.
    pub const DEFAULT_BUDGET: u64 = 50_000_000;

    /// A budget that takes about 10 ms.
    pub const FRAME_BUDGET: u64 = 100_000;

    /// A search with the default options. Does none of the work yet.
    ///
    /// ```
    /// # use dobado_sim::{Level, Search};
    /// assert_eq!(Search::new(&Level::maze(2, 2, 0).unwrap()).work(), 0);
    /// ```
    pub fn new(level: &Level) -> Self {
        Self::start(vec![Physics::new(level, 0)], SearchOptions::new())
    }

    /// A search with these options. Does none of the work yet. See [`SearchOptions`] for an example.
    ///
    /// # Errors
    ///
    /// If the speed or the turn is out of range.
    pub fn with_options(level: &Level, options: SearchOptions) -> Result<Self, SimulationError> {
        Self::for_levels(level, [], options)
    }

    /// A search for one program that arrives in `first` and in each of `others`.
    ///
    /// # Errors
    ///
    /// If the speed or the turn is out of range.
    ///
    /// ```
    /// # use dobado_sim::{Level, Search, SearchOptions};
    /// let (first, second) = (Level::maze(2, 2, 0)?, Level::maze(3, 2, 1)?);
    /// let mut search = Search::for_levels(&first, [&second], SearchOptions::new())?;
    /// assert_eq!(search.run(200_000).name(), "solved");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn for_levels<'a>(
        first: &'a Level,
        others: impl IntoIterator<Item = &'a Level>,
        options: SearchOptions,
    ) -> Result<Self, SimulationError> {
        let levels = std::iter::once(first).chain(others);
        let levels = levels.map(|level| Physics::new(level, 0).with_options(options.simulation));
        Ok(Self::start(levels.collect::<Result<_, _>>()?, options))
    }

    fn start(levels: Vec<Physics>, options: SearchOptions) -> Self {
        let bytes = memory_share(options.memory_limit);
        Self {
            general: options
                .general
                .then(|| GeneralSearch::new(&Builtin::WALL_FOLLOWER.program(), levels.len())),
            is_general: false,
            course: Course::new(levels, bytes),
            options,
            random: Random::new(options.seed),
            beam: Beam::new(pass(0, None, options)),
            passes: 0,
            pruning: Pruning::default(),
            exhaustive: Exhaustive::new(bytes, Scope::default()),
            verification: None,
            states: None,
            best: None,
            proof: None,
            allowed: 0,
            work: 0,
            exhaustive_work: 0,
        }
    }

    /// Goes on until it is finished or has done `budget` more work, and says where it stands.
    ///
    /// A unit of work is about one simulated step. A call ends the piece of work that it is doing,
    /// and what that takes beyond the budget is taken from the next call's.
    ///
    /// ```
    /// # use dobado_sim::{Level, Search};
    /// let mut search = Search::new(&Level::maze(3, 3, 0).unwrap());
    /// while search.run(Search::FRAME_BUDGET).name() == "undecided" {}
    /// ```
    pub fn run(&mut self, budget: u64) -> SearchOutcome {
        self.allowed = self.allowed.saturating_add(budget);
        while self.work < self.allowed && !self.is_done() {
            self.advance();
        }
        match (&self.best, self.proof) {
            (Some((program, steps)), _) => SearchOutcome::Solved {
                program: program.clone(),
                steps: *steps,
                smallest: self.is_smallest(),
            },
            (None, Some((_, proof))) => SearchOutcome::Impossible { proof },
            (None, None) => SearchOutcome::Undecided,
        }
    }

    /// Whether more budget would change nothing: a level is impossible, the program is general or
    /// proved the smallest or, unless the smallest was asked for, the effort to improve it is spent.
    ///
    /// ```
    /// # use dobado_sim::{Level, Search};
    /// let mut search = Search::new(&Level::maze(1, 2, 0).unwrap());
    /// search.run(Search::FRAME_BUDGET);
    /// assert!(search.is_done());
    /// ```
    pub fn is_done(&self) -> bool {
        let Some((_, steps)) = self.best else {
            return self.proof.is_some();
        };
        if self.is_general || self.general.is_some() {
            return self.is_general;
        }
        let is_spent = |times: u32| {
            self.pruning.is_done()
                && self.verification.is_none()
                && (self.passes >= times * IMPROVING_PASSES
                    || self.work >= u64::from(times) * IMPROVING_WORK)
        };
        if self.options.fewest_steps {
            steps == 0 || is_spent(2)
        } else {
            self.is_smallest() || (!self.options.smallest && is_spent(1))
        }
    }

    /// The work done so far, in the units of a budget.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The best program so far that arrives. A search that is stopped early may have one already.
    ///
    /// ```
    /// # use dobado_sim::{Level, Search};
    /// let mut search = Search::new(&Level::maze(3, 3, 0).unwrap());
    /// while search.best_program().is_none() {
    ///     search.run(1000);
    /// }
    /// assert!(!search.is_done()); // It would go on to look for a smaller one.
    /// ```
    pub fn best_program(&self) -> Option<&Program> {
        self.best.as_ref().map(|(program, _)| program)
    }

    /// It is proved that no program with fewer conditions than this arrives.
    ///
    /// ```
    /// # use dobado_sim::{Level, Search};
    /// let mut search = Search::new(&Level::maze(2, 1, 0).unwrap());
    /// search.run(Search::FRAME_BUDGET);
    /// assert_eq!(search.fewest_possible(), 1); // The robot has to turn, and to go.
    /// ```
    pub fn fewest_possible(&self) -> usize {
        self.exhaustive.lower_bound()
    }

    /// If the outcome is `Impossible`, the level that its proof is about; the first is 0.
    ///
    /// ```
    /// # use dobado_sim::{Level, Search, SearchOptions};
    /// let walled: Level = "o---o---o\n| S | G |\no---o---o".parse()?;
    /// let mut search = Search::for_levels(&Level::maze(2, 2, 0)?, [&walled], SearchOptions::new())?;
    /// search.run(Search::FRAME_BUDGET);
    /// assert_eq!(search.impossible_level(), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn impossible_level(&self) -> Option<usize> {
        self.proof.map(|(level, _)| level)
    }

    /// Whether the program is a general one, as [`SearchOptions::general`] asks for.
    pub fn is_general(&self) -> bool {
        self.is_general
    }

    fn is_smallest(&self) -> bool {
        self.best_conditions() <= self.fewest_possible()
    }

    fn best_conditions(&self) -> usize {
        (self.best.as_ref()).map_or(usize::MAX, |(program, _)| program.conditions())
    }

    /// Whether a program of so many conditions and steps would replace the best.
    fn is_better(&self, conditions: usize, steps: u64) -> bool {
        match &self.best {
            Some((best, least)) if self.options.fewest_steps => {
                (steps, conditions) < (*least, best.conditions())
            }
            _ => conditions < self.best_conditions(),
        }
    }

    /// Does one piece of work. What has been begun comes first.
    fn advance(&mut self) {
        let wants_proof =
            self.options.smallest && !self.options.fewest_steps && self.best.is_some();
        let exhaustive_share = self.work
            / if wants_proof {
                PROVING_PARTS
            } else {
                ENUMERATING_PARTS
            };
        if self.verification.is_some() {
            self.verify();
        } else if (self.general.as_ref()).is_some_and(|it| it.work <= self.work - self.work / 3) {
            self.generalize();
        } else if self.states.is_some() {
            self.visit_states();
        } else if self.beam.is_busy() {
            self.grow();
        } else if !self.course.is_mapped() {
            let unreachable = self.course.build_map(&mut self.work);
            self.proof =
                unreachable.map(|(level, objective)| (level, Proof::NoWayThrough { objective }));
        } else if let Some((best, steps)) = &self.best
            && let Some(smaller) = self.pruning.next(best)
        {
            let slack = if self.options.fewest_steps {
                0
            } else {
                steps + PRUNING_SLACK
            };
            self.verification = Some(Verification::new(&smaller, steps + slack));
        } else if self.exhaustive_work <= exhaustive_share && !self.exhaustive.is_out_of_memory() {
            self.enumerate();
        } else {
            self.grow();
        }
    }

    fn verify(&mut self) {
        let Some(mut verification) = self.verification.take() else {
            return;
        };
        match verification.advance(&self.course, self.options.simulation, &mut self.work) {
            Verdict::Open => self.verification = Some(verification),
            Verdict::Confirmed if verification.is_general => {
                self.general = None;
                self.is_general = true;
                self.best = Some((verification.program, verification.steps));
            }
            Verdict::Confirmed
                if self.is_better(verification.program.conditions(), verification.steps) =>
            {
                self.best = Some((verification.program, verification.steps));
            }
            Verdict::Confirmed | Verdict::Unconfirmed => {}
        }
    }

    fn generalize(&mut self) {
        let Some(general) = &mut self.general else {
            return;
        };
        let before = general.work;
        let found = general.advance(&self.course.levels, &mut self.random);
        self.work += general.work - before;
        if let Some(program) = found {
            let mut verification = Verification::new(&program, u64::MAX);
            verification.is_general = true;
            self.verification = Some(verification);
        } else if general.work >= GENERAL_WORK {
            self.general = None;
        }
    }

    fn visit_states(&mut self) {
        let Some(states) = &mut self.states else {
            return;
        };
        let level = states.level;
        match states.advance(&self.course.levels[level], &mut self.work) {
            Verdict::Open => {}
            Verdict::Confirmed => self.proof = Some((level, Proof::Exhausted)),
            Verdict::Unconfirmed => self.states = self.states_of(level + 1),
        }
    }

    fn states_of(&self, level: usize) -> Option<States> {
        let bytes = memory_share(self.options.memory_limit);
        Some(States::new(level, self.course.levels.get(level)?, bytes))
    }

    fn enumerate(&mut self) {
        let before = self.work;
        let limit = self.best_conditions();
        let found = self.exhaustive.advance(&self.course, limit, &mut self.work);
        self.verification = found.map(|found| Verification::new(&found.program, u64::MAX));
        self.exhaustive_work += self.work - before;
    }

    fn grow(&mut self) {
        let limit = if self.options.fewest_steps {
            usize::MAX
        } else {
            self.best_conditions()
        };
        match self
            .beam
            .advance(&self.course, limit, &mut self.random, &mut self.work)
        {
            BeamStep::Found(program, steps) if self.is_better(program.conditions(), steps) => {
                self.verification = Some(Verification::new(&program, steps));
                self.pruning = Pruning::new(&program);
            }
            BeamStep::Going | BeamStep::Found(..) => {}
            BeamStep::Over => self.next_pass(),
        }
    }

    fn next_pass(&mut self) {
        self.passes = self.passes.saturating_add(1);
        let best_steps = self.best.as_ref().map(|&(_, steps)| steps);
        self.beam = Beam::new(pass(self.passes, best_steps, self.options));
        if self.best.is_none() {
            self.states = self.states_of(0).filter(|_| self.passes == 1);
            // A map may have led through a gap that is a little too narrow.
            self.course.refine_maps(self.passes);
        }
    }
}

/// The plan for the pass of this number, given the steps of the best program so far.
fn pass(number: u32, best_steps: Option<u64>, options: SearchOptions) -> Pass {
    let bytes = memory_share(options.memory_limit);
    let to_beat = best_steps.filter(|_| options.fewest_steps);
    let narrow_every = if best_steps.is_some() { 3 } else { 2 };
    // Wide boxes save conditions, which matters little beside steps.
    let is_narrow = to_beat.is_some() || number.is_multiple_of(narrow_every);
    Pass {
        effort: number,
        shape: if is_narrow {
            BoxShape::Narrow
        } else {
            BoxShape::Wide
        },
        scoring: Scoring {
            pace: to_beat.map(|_| PACES[number as usize % PACES.len()]),
            max_steps: (History::max_steps(bytes) as u64).min(to_beat.unwrap_or(u64::MAX)) as usize,
        },
        bytes,
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Search");
        fields
            .field("options", &self.options)
            .field("work", &self.work);
        fields
            .field("best", &self.best)
            .field("proof", &self.proof)
            .finish_non_exhaustive()
    }
}

impl Task for Search {
    type Error = Infallible;

    const FRAME_BUDGET: u64 = Self::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status, Infallible> {
        // Unlike `run`, it owes nothing for what earlier calls overspent, so it always gets further.
        self.allowed = self.allowed.max(self.work);
        self.run(budget);
        Ok(Status::done_if(self.is_done()))
    }

    fn work(&self) -> u64 {
        self.work()
    }
}
