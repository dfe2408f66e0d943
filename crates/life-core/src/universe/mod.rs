#![doc = include_str!("../../guide/universe.md")]

mod advanced;
mod cycles;
mod driver;
mod engine_choice;
mod error;
mod factory;
mod migration;
mod options;
mod placement;
mod progress;
mod race;
mod render;
mod ring;
mod rival;
mod viewport;

use std::fmt;

use parlour_base::{Status, Task};

use crate::engine::{Area, Backend};
pub use crate::engine::{Engine, EngineError};
use crate::geometry::{Bounds, Cell, Rect};
use crate::number::Count;
use crate::pattern::{Body, Cells, Pattern};
use crate::rule::Rule;
use driver::Driver;
pub use error::UniverseError;
use factory::{Factory, Kind};
pub use options::UniverseOptions;
use placement::{place, place_near};
pub use progress::Progress;
use ring::Ring;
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
    /// No cell is lost to a bounded grid. A pattern that lies over an edge is wrapped round a torus
    /// or tube, and moved to the middle of any other grid. One that is wider or higher than the grid
    /// is refused.
    ///
    /// ```
    /// # use life_core::{Pattern, Universe};
    /// let far = "3o!".parse::<Pattern>()?.translate(1000, 0);
    /// let universe = Universe::new(&far.clone().with_rule("B3/S23:T8,8".parse()?))?;
    /// assert!(universe.cells().map(|cell| cell.x).eq(0..3));
    /// assert!(Universe::new(&far.with_rule("B3/S23:T2,2".parse()?)).is_err());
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
        let body = place(pattern)?;
        let (kind, backend) = factory.start(&body)?;
        Ok(Self::assemble(pattern, factory, kind, backend))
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
            labels: pattern.evolved(Body::default(), pattern.rule().clone(), Count::ZERO),
        }
    }

    /// The rule, with its grid.
    pub fn rule(&self) -> &Rule {
        &self.driver.factory.rule
    }

    /// Goes on under another rule, which loads the cells anew.
    ///
    /// States that it lacks are treated as by [`Pattern::with_rule`], and the cells are put on
    /// its grid as by [`new`](Self::new). If they do not fit, nothing changes.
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
        let mut changed = Self::with_options(&pattern, self.driver.factory.options)?;
        changed.set_target(self.target.clone());
        changed.work = self.work;
        *self = changed;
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

    /// The state of a cell, which is 0 if it is dead or beyond an edge that is not joined. Past a joined
    /// edge, it is that of the cell which the place stands for.
    ///
    /// ```
    /// # use life_core::Universe;
    /// let universe = Universe::new(&"3o!".parse()?)?;
    /// assert_eq!((universe.get(2, 0), universe.get(3, 0)), (1, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn get(&self, x: i64, y: i64) -> u8 {
        let source = self.rule().grid().source(x, y);
        source.map_or(0, |(x, y)| self.driver.backend.get(x, y))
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
    /// A place past a joined edge wraps round the grid, and one past any other edge is an error.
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
            return Err(UniverseError::NoSuchState { state, states });
        }
        let source = self.rule().grid().source(x, y);
        let (x, y) = source.ok_or(UniverseError::OutsideGrid { x, y })?;
        if state == 0 {
            return self
                .driver
                .edit(|backend| backend.clear(Area::new(x, y, x, y)));
        }
        let body = Body::from_cells(vec![Cell { x, y, state }]);
        self.driver.edit(|backend| backend.paste(&body))
    }

    /// Writes a pattern's live cells, moved by (`dx`, `dy`), over the universe's.
    ///
    /// The universe keeps its own rule. No cell is lost: they wrap over a joined edge, and the pattern
    /// is moved in from any other. One that is wider or higher than the grid is refused.
    ///
    /// ```
    /// # use life_core::{Pattern, Rect, Rule, Universe};
    /// let mut universe = Universe::empty(Rule::default());
    /// universe.paste(&"2o$2o!".parse()?, 10, 20)?;
    /// universe.clear(Rect::new(0, 0, 11, 100))?;
    /// assert_eq!(universe.population(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn paste(&mut self, pattern: &Pattern, dx: i64, dy: i64) -> Result<(), UniverseError> {
        let pattern = pattern.translate(dx, dy).with_rule(self.rule().clone());
        let body = place_near(&pattern)?;
        self.driver.edit(|backend| backend.paste(&body))
    }

    /// Kills every cell of a rectangle, which wraps round a torus or tube that has no shift.
    ///
    /// ```
    /// # use life_core::{Rect, Universe};
    /// let mut universe = Universe::new(&"3o!".parse()?)?;
    /// universe.clear(Rect::new(1, -5, 10, 10))?;
    /// assert_eq!(universe.population(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clear(&mut self, rect: Rect) -> Result<(), UniverseError> {
        let Some(area) = Area::of_rect(rect) else {
            return Ok(());
        };
        let [across, down] = Ring::of(self.rule().grid());
        for rows in ring::parts(down, area.top, area.bottom) {
            for columns in ring::parts(across, area.left, area.right) {
                if rows.first <= rows.last && columns.first <= columns.last {
                    let part = Area::new(columns.first, rows.first, columns.last, rows.last);
                    self.driver.edit(|backend| backend.clear(part))?;
                }
            }
        }
        Ok(())
    }

    /// Fills `bytes` with a viewport's pixels, row by row, without allocating.
    ///
    /// At zoom 0 a byte is a cell's state. Zoomed out, it is the share of live cells under the
    /// pixel, from 0 to 255 and rounded up, so that a lone cell never vanishes.
    ///
    /// It sees across joined edges. At zoom 0 each byte is what [`get`](Self::get) gives, so the grid
    /// repeats without end. Zoomed out, it wraps round a torus or tube that has no shift, and shows
    /// no cell twice.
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
        render::render(&*self.driver.backend, self.rule().grid(), viewport, bytes);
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
        let progress = self.advance_within(&generations.into(), u64::MAX)?;
        debug_assert!(progress.is_done());
        Ok(())
    }

    /// Sets the target so many generations ahead, and [runs](Self::run) towards it.
    ///
    /// ```
    /// # use life_core::{Count, Universe};
    /// let mut universe = Universe::new(&"b2o$2o$bo!".parse()?)?;
    /// let progress = universe.advance_within(&1103.into(), 1_000)?;
    /// assert_eq!(universe.generation() + progress.remaining(), 1103);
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
        if generation != self.target {
            let ahead = generation.checked_sub(&self.generation).unwrap_or_default();
            self.driver.choice.asked_for(ahead);
        }
        self.target = generation;
    }

    /// Goes on towards the target, until it is there or `budget` units of work are spent.
    ///
    /// A unit is about 4,096 cell updates of Life. A slower engine or rule spends more of them on a
    /// generation. A call does some work on any budget, and can exceed it by one pass over the cells
    /// or nodes. Garbage collection and changes of engine count as work, and stop and go on like the
    /// rest, so a call may end at the generation at which it began.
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
        let mut work = 0;
        loop {
            let remaining = self
                .target
                .checked_sub(&self.generation)
                .unwrap_or_default();
            if remaining.is_zero() || (work > 0 && work >= budget) {
                return Ok(Progress { remaining, work });
            }
            let stretch = self
                .driver
                .advance(&remaining, self.is_odd(), budget - work)?;
            debug_assert!(stretch.generations <= remaining);
            self.generation = &self.generation + &stretch.generations;
            work = work.saturating_add(stretch.work);
            self.work = self.work.saturating_add(stretch.work);
        }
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
        let body = place(pattern)?;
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
        rival::is_odd(&self.generation)
    }
}

/// The task is to reach the [target](Universe::set_target).
impl Task for Universe {
    type Error = UniverseError;

    const FRAME_BUDGET: u64 = Self::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status, UniverseError> {
        Ok(Status::done_if(self.run(budget)?.is_done()))
    }

    fn work(&self) -> u64 {
        self.work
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
