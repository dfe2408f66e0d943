//! `FateSearch`: watch a pattern until it ends, go back for when it did, and name what is left.

use parlour_base::{Budget, Status, Task};

use super::emitter::found::Emitter;
use super::growth::Growth;
use super::growth_period::GrowthPeriod;
use super::moment::Moment;
use super::naming::Naming;
use super::onset::Onset;
use super::options::FateOptions;
#[cfg(feature = "bitboard")]
use super::shortcut::{Outcome, Shortcut};
use super::verdict::{Fate, FateKind};
use super::watch::{Ending, Watch};
use crate::number::Count;
use crate::object::error::ObjectError;
use crate::object::placed::Object;
use crate::object::{cells, of_cycles};
use crate::pattern::Pattern;
use crate::universe::{Universe, UniverseError};

#[derive(Clone, Debug)]
enum Stage {
    #[cfg(feature = "bitboard")]
    Shortcut(Box<Shortcut>),
    Watching(Box<Watch>),
    Dating(Box<(Onset, Universe)>),
    Naming(Fate, Box<Naming>),
    Growing(Fate, Box<(GrowthPeriod, Universe)>),
    Done(Fate),
}

/// Finds out what becomes of a pattern, under any rule and on any grid.
///
/// It looks at about √n of n generations, and leaps to the next collision when all that is left
/// are ships in flight. Once the pattern has settled, [`objects`](Self::objects) says into what.
/// Under a History rule it looks at the [live cells](Pattern::live_cells).
///
/// ```
/// # use life_core::FateSearch;
/// let mut search = FateSearch::new(&"b2o$2o$bo!".parse()?)?;
/// while !search.is_done() {
///     search.run(FateSearch::FRAME_BUDGET)?; // Draw a frame, or give up, between calls.
/// }
/// let fate = search.run(0)?;
/// assert_eq!(fate.to_string(), "settles at generation 1103 with 116 cells, period 4");
/// assert_eq!(search.objects()?.len(), 25);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FateSearch {
    start: Pattern,
    options: FateOptions,
    generation: Count,
    stage: Stage,
    settled: Option<Moment>,
    emitter: Option<Emitter>,
    work: u64,
}

impl FateSearch {
    /// The work of about 10 ms.
    pub const FRAME_BUDGET: u64 = 500_000;

    /// The work of about a minute, which finds the period of a Demonoid.
    pub const DEFAULT_BUDGET: u64 = 2_500_000_000;

    /// Starts a search with the default options.
    ///
    /// # Errors
    ///
    /// If no [`Universe`] can hold the pattern.
    pub fn new(pattern: &Pattern) -> Result<Self, UniverseError> {
        Self::with_options(pattern, FateOptions::new())
    }

    /// Starts a search.
    ///
    /// # Errors
    ///
    /// If no [`Universe`] with these options can hold the pattern.
    pub fn with_options(pattern: &Pattern, options: FateOptions) -> Result<Self, UniverseError> {
        let mut search = Self {
            start: pattern.live_cells(),
            options,
            generation: pattern.generation().clone(),
            stage: Stage::Done(Fate::UNKNOWN),
            settled: None,
            emitter: None,
            work: 0,
        };
        #[cfg(feature = "bitboard")]
        if let Some(shortcut) = Shortcut::new(&search.start, &search.options) {
            search.stage = Stage::Shortcut(Box::new(shortcut));
            return Ok(search);
        }
        search.stage = search.start_watching()?;
        Ok(search)
    }

    /// The furthest generation that the search has looked at.
    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// Whether the search has ended.
    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done(_))
    }

    /// The units of work that all calls of [`run`](Self::run) have spent.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Works for about `budget` units, those of [`Universe::advance_within`]. If the fate is still
    /// [`Unknown`](FateKind::Unknown), the next call goes on from there; once it is known, every
    /// call returns it.
    ///
    /// # Errors
    ///
    /// If the pattern outgrows the universe's limits.
    pub fn run(&mut self, budget: u64) -> Result<Fate, UniverseError> {
        let mut budget = Budget::new(budget);
        let fate = self.run_stages(&mut budget);
        self.work = self.work.saturating_add(budget.spent());
        fate
    }

    /// The gun, the puffer or the rake that makes the pattern grow, if there is a single one.
    pub fn emitter(&self) -> Option<&Emitter> {
        self.emitter.as_ref()
    }

    /// The pattern at the [generation](Fate::generation) from which it has settled, died or repeats.
    ///
    /// ```
    /// # use life_core::FateSearch;
    /// let mut search = FateSearch::new(&"2o$o!".parse()?)?;
    /// search.run(FateSearch::DEFAULT_BUDGET)?;
    /// assert_eq!(search.settled().unwrap().population(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn settled(&self) -> Option<&Pattern> {
        self.settled.as_ref().map(|moment| &moment.pattern)
    }

    /// The objects of the [`settled`](Self::settled) pattern, in the reading order of their first
    /// cells. Each shape is run for one period. The pattern itself is run again only on a bounded
    /// grid, to check the objects against it.
    ///
    /// # Errors
    ///
    /// If the pattern is not known to settle, its cells are too many to list, or its rule is a rule
    /// file that gives birth in empty space.
    pub fn objects(&self) -> Result<Vec<Object>, ObjectError> {
        let rule = self.start.rule();
        of_cycles::check_rule(rule)?;
        let cycles = &self.settled.as_ref().ok_or(ObjectError::Unsettled)?.cycles;
        of_cycles::objects(rule, cycles, self.max_cells())
    }

    pub(super) fn max_cells(&self) -> u64 {
        cells::max_cells(self.options.universe)
    }

    fn run_stages(&mut self, budget: &mut Budget) -> Result<Fate, UniverseError> {
        loop {
            if let Stage::Done(fate) = &self.stage {
                return Ok(fate.clone());
            }
            match self.run_stage(budget)? {
                Some(next) => self.stage = next,
                None => return Ok(Fate::UNKNOWN),
            }
        }
    }

    /// Returns the next stage, unless the budget ends first.
    fn run_stage(&mut self, budget: &mut Budget) -> Result<Option<Stage>, UniverseError> {
        match &mut self.stage {
            #[cfg(feature = "bitboard")]
            Stage::Shortcut(shortcut) => {
                let outcome = shortcut.run(budget);
                self.generation = self.start.generation() + &shortcut.age().into();
                match outcome {
                    Outcome::Pending => Ok(None),
                    Outcome::Settled(moment) => Ok(Some(self.after_dating(moment))),
                    Outcome::Capped(fate) => Ok(Some(Stage::Done(fate))),
                    Outcome::GaveUp => self.start_watching().map(Some),
                }
            }
            Stage::Watching(watch) => {
                let ending = watch.run(budget);
                self.generation = watch.generation().max(&self.generation).clone();
                let Some(ending) = ending? else {
                    return Ok(None);
                };
                let universe = watch.take_universe();
                Ok(Some(self.after_watching(ending, universe)))
            }
            Stage::Dating(dating) => {
                let (onset, universe) = &mut **dating;
                let moment = onset.run(universe, budget)?;
                Ok(moment.map(|moment| self.after_dating(moment)))
            }
            Stage::Naming(fate, naming) => {
                if !naming.run(budget)?.is_done() {
                    return Ok(None);
                }
                fate.apgcode = naming.apgcode(fate.displacement.unwrap_or_default());
                Ok(Some(Stage::Done(fate.clone())))
            }
            Stage::Growing(fate, growing) => {
                let (growth, universe) = &mut **growing;
                let Some(period) = growth.run(universe, budget)? else {
                    return Ok(None);
                };
                fate.period = Some(period);
                Ok(Some(Stage::Done(fate.clone())))
            }
            Stage::Done(_) => Ok(None),
        }
    }

    fn start_watching(&mut self) -> Result<Stage, UniverseError> {
        let universe = Universe::with_options(&self.start, self.options.universe)?;
        // A bounded grid may have moved the cells.
        self.start = universe.to_pattern();
        let watch = Watch::new(&self.start, universe, &self.options);
        Ok(Stage::Watching(Box::new(watch)))
    }

    fn after_watching(&mut self, ending: Ending, universe: Universe) -> Stage {
        let Growth { fate, emitter } = match ending {
            Ending::Settles(settled) => {
                return Stage::Dating(Box::new((Onset::new(&self.start, settled), universe)));
            }
            Ending::Capped(fate) => return Stage::Done(fate),
            Ending::Grows(growth) => growth,
        };
        self.emitter = emitter;
        let home = self.start.bounds().and_then(|bounds| bounds.to_rect());
        match (&self.emitter, home, fate.period) {
            (None, Some(home), Some(period)) => {
                let growth = GrowthPeriod::new(&universe, home, period);
                Stage::Growing(fate, Box::new((growth, universe)))
            }
            _ => Stage::Done(fate),
        }
    }

    fn after_dating(&mut self, moment: Moment) -> Stage {
        let fate = moment.fate();
        let naming = match fate.period {
            Some(period) if fate.kind != FateKind::Settles => {
                Naming::new(&moment.pattern, period, self.max_cells())
            }
            _ => None,
        };
        self.settled = Some(moment);
        match naming {
            Some(naming) => Stage::Naming(fate, Box::new(naming)),
            None => Stage::Done(fate),
        }
    }
}

impl Task for FateSearch {
    type Error = UniverseError;
    const FRAME_BUDGET: u64 = Self::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status, UniverseError> {
        self.run(budget)?;
        Ok(Status::done_if(self.is_done()))
    }

    fn work(&self) -> u64 {
        self.work
    }
}

impl Pattern {
    /// The still lifes, oscillators and spaceships that a settled pattern is made of, in the
    /// reading order of their first cells.
    ///
    /// It is the short form of a [`FateSearch`] with the default budget, which also tells what a
    /// pattern that has not settled yet comes to.
    ///
    /// # Errors
    ///
    /// If the pattern has not settled, and as for [`FateSearch::objects`].
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let traffic_light: Pattern = "2b3o2$o5bo$o5bo$o5bo2$2b3o!".parse()?;
    /// let names: Vec<_> = traffic_light.objects()?.iter().map(|it| it.name()).collect();
    /// assert_eq!(names, [Some("blinker"); 4]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn objects(&self) -> Result<Vec<Object>, ObjectError> {
        of_cycles::check_rule(self.rule())?;
        let mut search = FateSearch::new(self)?;
        search.run(FateSearch::DEFAULT_BUDGET)?;
        match search.settled().map(Pattern::generation) {
            Some(generation) if generation != self.generation() => Err(ObjectError::SettlesLater {
                generation: generation.clone(),
            }),
            _ => search.objects(),
        }
    }
}
