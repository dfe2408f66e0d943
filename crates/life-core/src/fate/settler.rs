//! `Settler`: what one small pattern after another leaves.

use super::options::FateOptions;
use super::search::FateSearch;
#[cfg(feature = "bitboard")]
use crate::ash::field_run::{FieldRun, Stride};
use crate::ash::long_run;
use crate::ash::prover::{End, Limits, Prover};
use crate::number::Count;
use crate::object::error::ObjectError;
use crate::object::placed::{self, Object};
use crate::object::stepper::Stepper;
use crate::object::{cells, of_cycles};
use crate::pattern::Pattern;
use crate::rule::{Grid, Rule};

/// The work of taking in a pattern.
const START_WORK: u64 = 16;

/// When a [`Settler`] gives a pattern up.
///
/// ```
/// # use life_core::{Pattern, Rule, Settler, fate::SettlerOptions};
/// let options = SettlerOptions::new().max_generations(1000);
/// let mut settler = Settler::with_options(&Rule::default(), options)?;
/// assert!(settler.objects(&Pattern::builtin("r-pentomino").unwrap()).is_err());
/// # Ok::<(), life_core::ObjectError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SettlerOptions {
    pub(crate) limits: Limits,
    /// Whether a run that ends with up to twice the most cells still lists them, for the census
    /// to name its growth.
    pub(crate) lists_growth: bool,
}

impl SettlerOptions {
    /// The census's limits.
    pub fn new() -> Self {
        Self {
            limits: Limits::DEFAULT,
            lists_growth: false,
        }
    }

    /// The most generations to run: 60,000 by default, and at most 2^32.
    #[must_use]
    pub fn max_generations(mut self, generations: u64) -> Self {
        self.limits.generations = generations;
        self
    }

    /// A pattern is given up once it is seen to have more cells: 20,000 by default, and at most 2^22.
    #[must_use]
    pub fn max_population(mut self, cells: u64) -> Self {
        self.limits.population = cells;
        self
    }

    /// The longest period that is looked for: 2,048 by default, and from 1 to 65,536.
    #[must_use]
    pub fn max_period(mut self, generations: u64) -> Self {
        self.limits.period = generations;
        self
    }
}

impl Default for SettlerOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// What a run has left.
pub(crate) enum Remains {
    /// On the open plane.
    Run(End),
    /// On a bounded grid.
    Objects(Vec<Object>),
}

/// Runs one small pattern after another until it has settled, and gives the objects that it leaves.
///
/// Keep one for a whole search, or one a thread. It reuses its memory and remembers each shape that
/// it has met, so a collision of a few gliders takes microseconds. No answer depends on what it has
/// seen before. Unlike a [`FateSearch`], it does not go back for the first settled generation.
///
/// ```
/// # use life_core::{Pattern, Rule, Settler};
/// let mut settler = Settler::new(&Rule::default())?;
/// let objects = settler.objects(&"4o!".parse()?)?;
/// assert_eq!(objects[0].to_string(), "beehive at (0, -1)");
/// assert_eq!(settler.objects(&Pattern::builtin("r-pentomino").unwrap())?.len(), 25);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Settler {
    rule: Rule,
    /// A run that passes this population ends without listing its cells.
    most_listed: u64,
    prover: Prover,
    #[cfg(feature = "bitboard")]
    run: Option<FieldRun>,
    /// Where the prover's (0, 0) lies.
    origin: (i64, i64),
    generation: Count,
}

impl Settler {
    /// A settler for one rule, with the default limits.
    ///
    /// # Errors
    ///
    /// If the rule gives birth in empty space without being a B0 rule, as only a rule file can.
    pub fn new(rule: &Rule) -> Result<Self, ObjectError> {
        Self::with_options(rule, SettlerOptions::new())
    }

    /// A settler with other limits.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_options(rule: &Rule, options: SettlerOptions) -> Result<Self, ObjectError> {
        of_cycles::check_rule(rule)?;
        let rule = rule.without_marks();
        let limits = options.limits.clamped();
        let stepper = Stepper::new(&rule.clone().with_grid(Grid::default()));
        Ok(Self {
            most_listed: limits.population * if options.lists_growth { 2 } else { 1 },
            #[cfg(feature = "bitboard")]
            run: FieldRun::new(&Stepper::new(&rule)),
            prover: Prover::new(stepper, limits),
            origin: (0, 0),
            generation: Count::ZERO,
            rule,
        })
    }

    /// The objects that a pattern leaves under the settler's rule, in the reading order of their
    /// first cells. They are as they are at [`generation`](Self::generation).
    ///
    /// # Errors
    ///
    /// [`ObjectError::Unsettled`] if a limit is reached first, as it is by all that grows.
    pub fn objects(&mut self, pattern: &Pattern) -> Result<Vec<Object>, ObjectError> {
        let separation = match self.settle(pattern)? {
            Remains::Run(End::Settled(separation)) => separation,
            Remains::Run(End::Limit | End::Abandoned) => return Err(ObjectError::Unsettled),
            Remains::Objects(objects) => return Ok(objects),
        };
        let catalogue = &self.prover.catalogue;
        let mut objects = Vec::with_capacity(separation.len());
        for (cluster, entry) in separation.parts() {
            let (x, y) = catalogue.stepper().anchor(cluster[0]);
            let anchor = (x.wrapping_add(self.origin.0), y.wrapping_add(self.origin.1));
            objects.extend(catalogue.objects(entry).iter().map(|it| it.moved(anchor)));
        }
        placed::sort(&mut objects);
        Ok(objects)
    }

    /// The generation that the last pattern was run to, counted as its own generation is. It is
    /// some time after the pattern has settled.
    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// The catalogue, the last cells and the work of the runs.
    #[cfg(feature = "census")]
    pub(crate) fn prover(&mut self) -> &mut Prover {
        &mut self.prover
    }

    /// The live cells of a pattern under a rule, with any walls that act on them.
    pub(crate) fn adapt(rule: &Rule, pattern: Pattern) -> Pattern {
        if pattern.rule() == rule {
            return pattern;
        }
        let live = pattern.live_cells();
        if live.rule().without_marks() == *rule {
            live
        } else {
            live.with_rule(rule.clone())
        }
    }

    pub(crate) fn settle(&mut self, pattern: &Pattern) -> Result<Remains, ObjectError> {
        self.prover.work += START_WORK;
        self.generation = pattern.generation().clone();
        self.prover.restart();
        let adapted;
        let pattern = if *pattern.rule() == self.rule {
            pattern
        } else {
            adapted = Self::adapt(&self.rule, pattern.clone());
            &adapted
        };
        if !self.rule.grid().is_open() || pattern.rule().has_marks() {
            return self.search(pattern);
        }
        let listed = cells::list(pattern, self.prover.limits.population).ok();
        let Some(listed) = listed.filter(|cells| cells::span(cells) <= cells::MAX_SPAN) else {
            return Ok(Remains::Run(End::Abandoned));
        };
        let stepper = self.prover.catalogue.stepper();
        self.prover.parity = stepper.parity(pattern.generation());
        self.origin = listed
            .first()
            .map_or((0, 0), |&first| stepper.anchor(first));
        self.prover.cells.clear();
        (self.prover.cells).extend(cells::counted_from(&listed, self.origin));
        #[cfg(feature = "bitboard")]
        if let Some(run) = &mut self.run
            && let Some((x, y)) = run.field.start_from(&self.prover.cells)
        {
            self.origin = (self.origin.0.wrapping_add(x), self.origin.1.wrapping_add(y));
            return Ok(Remains::Run(self.run_field()));
        }
        Ok(Remains::Run(self.run_long(0)))
    }

    /// Runs pieces of rows round `centre`, which spares a soup the making of a pattern. `None` if
    /// the rule has no field.
    #[cfg(feature = "census")]
    pub(crate) fn settle_rows(
        &mut self,
        centre: (i64, i64),
        rows: impl Iterator<Item = ((i64, i64), u64)>,
    ) -> Option<End> {
        self.origin = self.run.as_mut()?.field.start(centre, rows);
        self.generation = Count::ZERO;
        self.prover.restart();
        Some(self.run_field())
    }

    /// The field has just got its cells.
    #[cfg(feature = "bitboard")]
    fn run_field(&mut self) -> End {
        let run = self.run.as_mut().expect("the rule has a field");
        run.restart();
        loop {
            match run.stride(&mut self.prover) {
                Stride::Running => {}
                Stride::Ended(end) => {
                    self.generation = &self.generation + &run.age().into();
                    return end;
                }
                Stride::Outgrown => {
                    let age = run.age();
                    return self.run_long(age);
                }
            }
        }
    }

    fn run_long(&mut self, age: u64) -> End {
        let (end, age) = long_run::finish(&mut self.prover, age, self.most_listed);
        self.generation = &self.generation + &age.into();
        end
    }

    /// Edges and walls act on the objects, so there the whole pattern must be seen to repeat.
    fn search(&mut self, pattern: &Pattern) -> Result<Remains, ObjectError> {
        let limits = self.prover.limits;
        let options = FateOptions::new().max_population(limits.population);
        let mut search = FateSearch::with_options(pattern, options)?;
        let last = pattern.generation() + &limits.generations.into();
        while !search.is_done() && *search.generation() <= last {
            search.run(FateSearch::FRAME_BUDGET)?;
        }
        self.prover.work += search.work();
        match search.settled().map(Pattern::generation) {
            Some(generation) if *generation <= last => {
                self.generation = generation.clone();
                Ok(Remains::Objects(search.objects()?))
            }
            _ => Ok(Remains::Run(End::Abandoned)),
        }
    }
}
