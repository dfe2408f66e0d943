//! The one front of all engines.

mod advanced;
mod cycles;
mod driver;
mod engine_choice;
mod error;
mod factory;
mod migration;
mod options;
mod progress;
mod viewport;
mod wrapping;

use std::fmt;

use crate::engine::{Area, Backend, Engine};
use crate::geometry::{Bounds, Cell, Rect};
use crate::number::Count;
use crate::pattern::{Body, Cells, Pattern};
use crate::rule::Rule;
use driver::Driver;
pub use error::UniverseError;
use factory::{Factory, Kind};
pub use options::UniverseOptions;
pub use progress::Progress;
pub use viewport::Viewport;

/// Cells that evolve under a rule.
///
/// It picks an engine, and changes it when the run shows that another would be faster: a soup
/// stays on tiles, and a gun that is taken far moves to HashLife.
///
/// ```
/// # use life_core::{Pattern, Universe};
/// let mut universe = Universe::new(&"b2o$2o$bo!".parse()?)?;
/// universe.advance(1103)?;
/// assert_eq!(universe.population(), 116);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Universe {
    driver: Driver,
    generation: Count,
    target: Count,
    work: u64,
    dropped: Count,
    /// The name and comments, with no cells.
    labels: Pattern,
}

impl Universe {
    /// A budget that takes about 10 ms, which suits one frame of an animation.
    pub const FRAME_BUDGET: u64 = 500_000;
    /// A budget that takes about ten seconds.
    pub const DEFAULT_BUDGET: u64 = 500_000_000;

    /// Starts from a pattern, with its rule and generation, and the default options.
    ///
    /// Cells outside a bounded grid are left out, and [`dropped`](Self::dropped) counts them.
    ///
    /// ```
    /// # use life_core::Universe;
    /// let universe = Universe::new(&"x = 9, y = 1, rule = B3/S23:P4,4\n9o!".parse()?)?;
    /// assert_eq!((universe.population(), universe.dropped()), (4.into(), &5.into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(pattern: &Pattern) -> Result<Self, UniverseError> {
        Self::with_options(pattern, UniverseOptions::new())
    }

    /// Starts from a pattern, with a choice of engine, threads and memory.
    ///
    /// ```
    /// # use life_core::{Universe, UniverseOptions};
    /// let options = UniverseOptions::new().memory_limit(16 << 20);
    /// assert_eq!(Universe::with_options(&"3o!".parse()?, options)?.population(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_options(
        pattern: &Pattern,
        options: UniverseOptions,
    ) -> Result<Self, UniverseError> {
        let factory = Factory::new(pattern.rule(), options);
        let (body, dropped) = pattern.placed();
        let (kind, backend) = factory.start(&body)?;
        Ok(Self {
            dropped,
            ..Self::assemble(pattern, factory, kind, backend)
        })
    }

    /// Starts with no live cells, at generation 0.
    ///
    /// ```
    /// # use life_core::{Rule, Universe};
    /// let mut universe = Universe::empty(Rule::default());
    /// for x in -1..=1 {
    ///     universe.set(x, 0, 1)?;
    /// }
    /// universe.advance(1)?;
    /// assert_eq!((universe.get(0, -1), universe.get(-1, 0)), (1, 0));
    /// # Ok::<(), life_core::UniverseError>(())
    /// ```
    pub fn empty(rule: Rule) -> Self {
        let factory = Factory::new(&rule, UniverseOptions::new());
        let mut kinds = [Kind::Tiled, Kind::Range, Kind::Dense].into_iter();
        let kind = kinds
            .find(|&kind| factory.allows(kind))
            .unwrap_or(Kind::Reference);
        let backend = factory.build(kind);
        Self::assemble(
            &Pattern::from_body(Body::default(), rule, None),
            factory,
            kind,
            backend,
        )
    }

    fn assemble(
        pattern: &Pattern,
        factory: Factory,
        kind: Kind,
        backend: Box<dyn Backend>,
    ) -> Self {
        Self {
            driver: Driver::new(factory, kind, backend),
            target: Count::ZERO,
            work: 0,
            generation: pattern.generation().clone(),
            dropped: Count::ZERO,
            labels: pattern.evolved(Body::default(), Rule::default(), Count::ZERO),
        }
    }

    /// The rule, with its grid.
    pub fn rule(&self) -> &Rule {
        &self.driver.factory.rule
    }

    /// Goes on under another rule, which loads the cells anew.
    ///
    /// States that it lacks are treated as by [`Pattern::with_rule`], and cells outside its grid
    /// are left out and counted by [`dropped`](Self::dropped).
    ///
    /// ```
    /// # use life_core::Universe;
    /// let mut universe = Universe::new(&"3o!".parse()?)?;
    /// universe.set_rule("B/S".parse()?)?;
    /// universe.advance(1)?;
    /// assert_eq!(universe.population(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), UniverseError> {
        let pattern = self.to_pattern().with_rule(rule);
        *self = Self {
            target: self.target.clone(),
            work: self.work,
            ..Self::with_options(&pattern, self.driver.factory.options)?
        };
        Ok(())
    }

    /// The engine that holds the cells now. It is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.driver.backend.engine()
    }

    /// The present generation.
    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// How many cells fell outside the grid when the universe was made, or its rule last set.
    pub fn dropped(&self) -> &Count {
        &self.dropped
    }

    /// Whether a rule with B0 has the endless background alive now.
    ///
    /// As in Golly, every other method then shows the cells inverted, so that they stay finite.
    ///
    /// ```
    /// # use life_core::Universe;
    /// let mut universe = Universe::empty("B0/S".parse()?);
    /// universe.advance(1)?;
    /// assert!(universe.background_alive());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn background_alive(&self) -> bool {
        self.rule().background_alive(self.is_odd())
    }

    /// The number of cells in any state but 0. Takes about as long as one generation.
    ///
    /// ```
    /// # use life_core::Universe;
    /// assert_eq!(Universe::new(&"2o$2o!".parse()?)?.population(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn population(&self) -> Count {
        self.driver.backend.population()
    }

    /// The smallest rectangle round the live cells, if there are any.
    ///
    /// ```
    /// # use life_core::{Rect, Universe};
    /// let universe = Universe::new(&"3o!".parse()?)?;
    /// assert_eq!(universe.bounds().and_then(|bounds| bounds.to_rect()), Some(Rect::new(0, 0, 3, 1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bounds(&self) -> Option<Bounds> {
        self.driver.backend.bounds()
    }

    /// The state of a cell: 0 if it is dead or outside the grid.
    ///
    /// ```
    /// # use life_core::Universe;
    /// let universe = Universe::new(&"3o!".parse()?)?;
    /// assert_eq!((universe.get(2, 0), universe.get(3, 0)), (1, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn get(&self, x: i64, y: i64) -> u8 {
        self.driver.backend.get(x, y)
    }

    /// The live cells in reading order, as [`Pattern::cells`] gives them.
    ///
    /// ```
    /// # use life_core::Universe;
    /// let universe = Universe::new(&"3o!".parse()?)?;
    /// assert!(universe.cells().map(|cell| cell.x).eq(0..3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cells(&self) -> Cells {
        Cells::new(self.driver.backend.body())
    }

    /// The cells as they are now, with the rule, the generation, and the first pattern's name and
    /// comments. Its cost follows the engine's memory, not the number of cells.
    ///
    /// ```
    /// # use life_core::Universe;
    /// let mut universe = Universe::new(&"3o!".parse()?)?;
    /// universe.advance(7)?;
    /// assert_eq!(*universe.to_pattern().generation(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_pattern(&self) -> Pattern {
        self.labels.evolved(
            self.driver.backend.body(),
            self.rule().clone(),
            self.generation.clone(),
        )
    }

    /// Sets the state of a cell. Like every edit, it keeps what the engine has learnt.
    ///
    /// ```
    /// # use life_core::Universe;
    /// let mut universe = Universe::new(&"3o!".parse()?)?;
    /// universe.set(1, 0, 0)?;
    /// assert_eq!(universe.population(), 2);
    /// assert!(universe.set(1, 0, 2).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set(&mut self, x: i64, y: i64, state: u8) -> Result<(), UniverseError> {
        let states = self.rule().states();
        if u16::from(state) >= states {
            Err(UniverseError::NoSuchState { state, states })
        } else if !self.rule().grid().contains(x, y) {
            Err(UniverseError::OutsideGrid { x, y })
        } else if state == 0 {
            self.clear(Rect::new(x, y, 1, 1))
        } else {
            let body = Body::from_cells(vec![Cell { x, y, state }]);
            self.driver.edit(|backend| backend.paste(&body))
        }
    }

    /// Writes a pattern's live cells, moved by (`dx`, `dy`), over the universe's.
    ///
    /// The universe keeps its own rule. Returns how many cells fell outside its grid.
    ///
    /// ```
    /// # use life_core::{Pattern, Rect, Rule, Universe};
    /// let mut universe = Universe::empty(Rule::default());
    /// universe.paste(&"2o$2o!".parse()?, 10, 20)?;
    /// universe.clear(Rect::new(0, 0, 11, 100))?;
    /// assert_eq!(universe.population(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn paste(&mut self, pattern: &Pattern, dx: i64, dy: i64) -> Result<Count, UniverseError> {
        let (body, dropped) = pattern
            .translate(dx, dy)
            .with_rule(self.rule().clone())
            .placed();
        self.driver.edit(|backend| backend.paste(&body))?;
        Ok(dropped)
    }

    /// Kills every cell of a rectangle.
    ///
    /// ```
    /// # use life_core::{Rect, Universe};
    /// let mut universe = Universe::new(&"3o!".parse()?)?;
    /// universe.clear(Rect::new(1, -5, 10, 10))?;
    /// assert_eq!(universe.population(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clear(&mut self, rect: Rect) -> Result<(), UniverseError> {
        Area::of_rect(rect).map_or(Ok(()), |area| {
            self.driver.edit(|backend| backend.clear(area))
        })
    }

    /// Fills `bytes` with a viewport's pixels, row by row, without allocating.
    ///
    /// At zoom 0 a byte is a cell's state. Zoomed out, it is the share of live cells under the
    /// pixel, from 0 to 255 and rounded up, so that a lone cell never vanishes.
    ///
    /// ```
    /// # use life_core::{Universe, Viewport};
    /// let universe = Universe::new(&"3o!".parse()?)?;
    /// let mut bytes = [0; 4];
    /// universe.render(&Viewport::new(0, 0, 4, 1), &mut bytes)?;
    /// assert_eq!(bytes, [1, 1, 1, 0]);
    /// universe.render(&Viewport::new(0, 0, 4, 1).zoom_out(1), &mut bytes)?;
    /// assert_eq!(bytes, [128, 64, 0, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn render(&self, viewport: &Viewport, bytes: &mut [u8]) -> Result<(), UniverseError> {
        if viewport.len() != bytes.len() as u64 {
            return Err(UniverseError::BufferSize {
                pixels: viewport.len(),
                bytes: bytes.len(),
            });
        }
        viewport.draw(&*self.driver.backend, bytes);
        Ok(())
    }

    /// Advances by some generations, however much work that takes.
    ///
    /// ```
    /// # use life_core::Universe;
    /// let mut universe = Universe::new(&"3o!".parse()?)?;
    /// universe.advance(1)?;
    /// assert_eq!(universe.get(1, -1), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advance(&mut self, generations: u64) -> Result<(), UniverseError> {
        self.advance_within(&generations.into(), u64::MAX).map(drop)
    }

    /// Advances by any number of generations, or until `budget` units of work are spent.
    ///
    /// A unit is about 4,096 cell updates of Life. A slower engine or rule spends more of them
    /// on a generation. A call does some work on any budget, and can
    /// pass it by one pass over the cells or nodes. Garbage collection and changes of engine count
    /// as work, and stop and go on like the rest.
    ///
    /// ```
    /// # use life_core::{Count, Universe};
    /// let mut universe = Universe::new(&"b2o$2o$bo!".parse()?)?;
    /// let mut remaining = Count::from(1103);
    /// while !remaining.is_zero() {
    ///     remaining = universe.advance_within(&remaining, 1_000)?.remaining().clone();
    /// }
    /// assert_eq!(universe.population(), 116);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advance_within(
        &mut self,
        generations: &Count,
        budget: u64,
    ) -> Result<Progress, UniverseError> {
        self.set_target(&self.generation + generations);
        self.run(budget)
    }

    /// Sets the generation that [`run`](Self::run) goes to. An advance sets it too.
    ///
    /// ```
    /// # use life_core::Universe;
    /// let mut universe = Universe::new(&"3o!".parse()?)?;
    /// universe.set_target(100.into());
    /// assert!(!universe.is_done());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_target(&mut self, generation: Count) {
        self.target = generation;
    }

    /// Goes on towards the target, as [`advance_within`](Self::advance_within) does.
    ///
    /// ```
    /// # use life_core::Universe;
    /// let mut universe = Universe::new(&"b2o$2o$bo!".parse()?)?;
    /// universe.set_target(1103.into());
    /// while !universe.run(Universe::FRAME_BUDGET)?.is_done() {}
    /// assert_eq!(universe.population(), 116);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run(&mut self, budget: u64) -> Result<Progress, UniverseError> {
        let wanted = self
            .target
            .checked_sub(&self.generation)
            .unwrap_or_default();
        let mut remaining = wanted.clone();
        let mut work = 0;
        while !remaining.is_zero() && (work == 0 || work < budget) {
            let stretch = self
                .driver
                .advance(&remaining, self.is_odd(), budget - work)?;
            remaining = remaining
                .checked_sub(&stretch.generations)
                .unwrap_or_default();
            self.generation = &self.generation + &stretch.generations;
            work = work.saturating_add(stretch.work);
            self.work = self.work.saturating_add(stretch.work);
        }
        Ok(Progress {
            advanced: wanted.checked_sub(&remaining).unwrap_or_default(),
            remaining,
            work,
        })
    }

    /// Whether the target has been reached. A new universe is at its target.
    pub fn is_done(&self) -> bool {
        self.generation >= self.target
    }

    /// The units of work that all advances have spent.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Tells the choice of engine that calls to come, however short, will add up to `generations`.
    pub(crate) fn plan_for(&mut self, generations: u64) {
        self.driver.choice.plan_for(generations);
    }

    /// Takes the cells and the generation of a pattern of the same rule, and keeps what the engine
    /// has learnt. After an error the universe may be empty.
    pub(crate) fn load(&mut self, pattern: &Pattern) -> Result<(), UniverseError> {
        self.driver.edit(|backend| backend.clear(Area::ALL))?;
        let (body, _) = pattern.placed();
        self.driver.edit(|backend| backend.paste(&body))?;
        self.generation = pattern.generation().clone();
        self.target = Count::ZERO;
        Ok(())
    }

    /// The units of work in reading the population and the bounds now.
    pub(crate) fn scan_work(&self) -> u64 {
        self.driver.backend.scan_work()
    }

    fn is_odd(&self) -> bool {
        self.generation
            .to_u64()
            .map_or_else(|| self.generation.to_big().bit(0), |small| small % 2 == 1)
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Universe")
            .field("rule", self.rule())
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("engine", &self.engine())
            .finish_non_exhaustive()
    }
}
