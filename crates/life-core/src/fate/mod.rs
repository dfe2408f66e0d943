//! A pattern's fate: watch it until it ends, go back for when it did, and name what is left.

mod growth;
mod growth_period;
mod naming;
mod onset;
mod settling;
mod verdict;
mod watch;

use parlour_base::Budget;

use growth_period::GrowthPeriod;
use naming::Naming;
use onset::{Moment, Onset};
pub use verdict::{Fate, FateKind};
use watch::{Ending, Watch};

use crate::number::Count;
use crate::object::cycle::common_period;
use crate::object::cycle_search::CycleSearch;
use crate::object::stepper::Stepper;
use crate::object::{self, Object, ObjectError, cells};
use crate::pattern::Pattern;
use crate::universe::{Universe, UniverseError, UniverseOptions};

/// How a [`FateSearch`] runs. No option changes a verdict that is proved.
///
/// ```
/// # use life_core::{FateOptions, FateSearch, UniverseOptions};
/// let options = FateOptions::new().universe(UniverseOptions::new().memory_limit(64 << 20));
/// assert!(FateSearch::with_options(&"3o!".parse()?, options)?.run(100_000)?.is_proved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FateOptions {
    universe: UniverseOptions,
}

impl FateOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The engine, threads and memory limit of each universe that the search runs.
    #[must_use]
    pub fn universe(mut self, options: UniverseOptions) -> Self {
        self.universe = options.repeatable();
        self
    }
}

#[derive(Clone, Debug)]
enum Stage {
    Watching(Box<Watch>),
    Dating(Box<Onset>),
    Naming(Fate, Box<Naming>),
    Growing(Fate, Box<GrowthPeriod>),
    Done(Fate),
}

/// Finds out what becomes of a pattern, under any rule and on any grid.
///
/// It looks at about √n of n generations, and leaps to the next collision when all that is left
/// are ships in flight. Once the pattern has settled, [`objects`](Self::objects) says into what.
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
    options: UniverseOptions,
    /// The later stages use its universe too.
    search: CycleSearch,
    generation: Count,
    stage: Stage,
    settled: Option<Moment>,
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
        let universe = Universe::with_options(pattern, options.universe)?;
        let start = universe.to_pattern();
        Ok(Self {
            options: options.universe,
            search: CycleSearch::new(universe),
            generation: pattern.generation().clone(),
            stage: Stage::Watching(Box::new(Watch::new(&start, options.universe))),
            settled: None,
            work: 0,
            start,
        })
    }

    /// The furthest generation that the search has looked at.
    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// Whether the fate is known.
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

    /// The pattern at the [generation](Fate::generation) from which a proved fate holds.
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
    /// cells. Each shape is run for one period; the pattern itself is not run again.
    ///
    /// # Errors
    ///
    /// If the fate is not proved, the cells are too many to list, or the rule is not a two-state
    /// or Generations rule without B0 on the open plane.
    pub fn objects(&self) -> Result<Vec<Object>, ObjectError> {
        let stepper = Stepper::new(self.start.rule())?;
        let cycles = &self.settled.as_ref().ok_or(ObjectError::Unsettled)?.cycles;
        object::objects(stepper, cycles, cells::max_cells(self.options))
    }

    fn run_stages(&mut self, budget: &mut Budget) -> Result<Fate, UniverseError> {
        loop {
            let next = match &mut self.stage {
                Stage::Watching(watch) => {
                    let ending = watch.run(&mut self.search, budget);
                    self.generation = self.search.universe().generation().clone();
                    ending?.map(|ending| self.after_watching(ending))
                }
                Stage::Dating(onset) => {
                    let moment = onset.run(self.search.universe_mut(), budget)?;
                    moment.map(|moment| self.after_dating(moment))
                }
                Stage::Naming(fate, naming) => {
                    let named = naming.run(fate.displacement.unwrap_or_default(), budget);
                    named.map(|apgcode| {
                        Stage::Done(Fate {
                            apgcode,
                            ..fate.clone()
                        })
                    })
                }
                Stage::Growing(fate, growth) => {
                    let period = growth.run(self.search.universe_mut(), budget)?;
                    period.is_some().then(|| {
                        Stage::Done(Fate {
                            period,
                            ..fate.clone()
                        })
                    })
                }
                Stage::Done(fate) => return Ok(fate.clone()),
            };
            match next {
                Some(stage) => self.stage = stage,
                None => return Ok(Fate::UNKNOWN),
            }
        }
    }

    fn after_watching(&self, ending: Ending) -> Stage {
        let (fate, period) = match ending {
            Ending::Settles(settled) => {
                return Stage::Dating(Box::new(Onset::new(&self.start, settled)));
            }
            Ending::Grows(fate, period) => (fate, period),
        };
        match self.start.bounds().and_then(|bounds| bounds.to_rect()) {
            Some(home) => {
                let growth = GrowthPeriod::new(self.search.universe(), home, period);
                Stage::Growing(fate, Box::new(growth))
            }
            None => Stage::Done(Fate {
                period: Some(period),
                ..fate
            }),
        }
    }

    fn after_dating(&mut self, moment: Moment) -> Stage {
        let fate = judge(&moment);
        let naming = (fate.period)
            .filter(|_| fate.kind != FateKind::Settles)
            .and_then(|period| {
                Naming::new(&moment.pattern, period, cells::max_cells(self.options))
            });
        self.settled = Some(moment);
        match naming {
            Some(naming) => Stage::Naming(fate, Box::new(naming)),
            None => Stage::Done(fate),
        }
    }
}

/// The verdict, but for the apgcode, on a run that is nothing but its cycles from a moment on.
fn judge(
    Moment {
        pattern, cycles, ..
    }: &Moment,
) -> Fate {
    let rule = pattern.rule();
    let period = common_period(cycles);
    let fate = |kind| Fate::new(kind, pattern.generation().clone(), pattern.population());
    let periodic = |kind| Fate {
        period: Some(period),
        ..fate(kind)
    };
    // While B0 has the background alive, the cells are stored inverted.
    let inverted = rule.background_alive(pattern.generation().to_big().bit(0));
    let uniform = |stored_alive: bool| {
        if stored_alive != inverted {
            fate(FateKind::Fills)
        } else {
            fate(FateKind::Dies)
        }
    };
    let Some(first) = cycles.first() else {
        return uniform(false);
    };
    if !cycles.iter().all(|cycle| cycle.keeps_pace_with(first)) {
        return periodic(FateKind::Settles);
    }
    let area = rule.grid().rect().map(|rect| rect.width() * rect.height());
    // In a rule file's terms a grid without state 0 is no more alive than any other.
    let can_fill = rule.block().is_some() || rule.states() == 2;
    let is_full = can_fill && area.is_some_and(|area| pattern.population() == area);
    let laps = (period / first.period) as i64;
    match (period, first.displacement) {
        (1, (0, 0)) if is_full => uniform(true),
        (1, (0, 0)) => periodic(FateKind::StillLife),
        (_, (0, 0)) => periodic(FateKind::Oscillator),
        (_, (dx, dy)) => Fate {
            displacement: Some((dx * laps, dy * laps)),
            ..periodic(FateKind::Spaceship)
        },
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
        Stepper::new(self.rule())?;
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
