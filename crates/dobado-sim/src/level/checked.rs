//! A checked level, with its prebuilt geometry.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::lesson::Lesson;
use crate::geometry::{
    Disc, Grid, Heading, MAX_UNITS, Point, Rect, Segment, Solid, Vector, to_units,
};

/// Where a robot starts, and what it is like.
///
/// ```
/// # use dobado_sim::Level;
/// let start = Level::maze(4, 4, 0)?.starting_points()[0];
/// assert_eq!((start.radius(), start.heading().degrees(), start.velocity()), (10.0, 270, 1.0));
/// # Ok::<(), dobado_sim::level::LevelError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StartingPoint {
    pub(super) position: Point,
    pub(super) heading: Heading,
    pub(super) radius: i64,
    pub(crate) velocity: i64,
}

impl StartingPoint {
    /// The robot's centre.
    pub fn position(&self) -> Point {
        self.position
    }

    /// The robot's heading.
    pub fn heading(&self) -> Heading {
        self.heading
    }

    /// The robot's radius.
    pub fn radius(&self) -> f64 {
        to_units(self.radius)
    }

    /// How far the robot goes in a step, unless the lesson or the simulation's options set a speed.
    pub fn velocity(&self) -> f64 {
        to_units(self.velocity)
    }

    pub(crate) fn disc(&self) -> Disc {
        Disc {
            centre: self.position.ticks(),
            radius: self.radius,
        }
    }
}

/// All that makes one level differ from another.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Contents {
    pub(super) arena: Rect,
    pub(super) obstacles: Vec<Rect>,
    pub(super) segments: Vec<Segment>,
    pub(super) objectives: Vec<Rect>,
    pub(super) other_goals: Vec<Rect>,
    pub(super) starting_points: Vec<StartingPoint>,
    /// Never an empty one.
    pub(super) lesson: Option<Lesson>,
}

/// A level's contents, with the grids that find its shapes by their place.
struct Indexed {
    contents: Contents,
    solids: Grid,
    /// The other goals and the rectangle round them all, if there are any.
    other_goals: Option<(Grid, Rect)>,
}

impl Contents {
    pub(super) fn solids(&self) -> impl Iterator<Item = Solid> {
        let obstacles = self.obstacles.iter().copied().map(Solid::from);
        obstacles.chain(self.segments.iter().copied().map(Solid::from))
    }
}

/// An arena with its obstacles, objectives and starting points.
///
/// A level is always valid: it has an objective and a starting point, and no robot starts in
/// anything solid. It cannot be changed, and clones share their geometry.
///
/// [`parse`](str::parse) reads every [`LevelFormat`](crate::level::LevelFormat), and
/// [`LevelFile`](crate::LevelFile) also gives the warnings. `Display` writes JSON that reads back as
/// an equal level, and the same object is its form under `serde`. See also
/// [`LevelBuilder`](crate::LevelBuilder), [`Level::maze`] and [`Builtin`](crate::Builtin).
///
/// ```
/// # use dobado_sim::Level;
/// let level: Level = "
/// o---o---o
/// |     G |
/// o   o---o
/// | S     |
/// o---o---o"
///     .parse()?;
/// assert_eq!(level.objectives()[0].centre().to_string(), "(60, 20)");
/// assert_eq!(level.to_string().parse::<Level>()?, level);
/// # Ok::<(), dobado_sim::level::LevelError>(())
/// ```
#[derive(Clone)]
pub struct Level(Arc<Indexed>);

impl Level {
    /// The largest size of a coordinate, and the highest speed.
    pub const MAX_COORDINATE: f64 = MAX_UNITS;
    /// The most obstacles and segments, together; and the most other goals.
    pub const MAX_SOLIDS: usize = 500_000;
    /// The most objectives.
    pub const MAX_OBJECTIVES: usize = 128;
    /// The most starting points.
    pub const MAX_STARTING_POINTS: usize = 256;
    /// The most cells along a side of a micromouse maze or a generated one.
    pub const MAX_MAZE_SIDE: usize = 512;
    /// The longest text that is read, in bytes.
    pub const MAX_TEXT_BYTES: usize = 64 << 20;

    pub(super) fn new(contents: Contents) -> Self {
        let goals = contents.other_goals.iter().copied();
        let other_goals = goals.clone().reduce(Rect::union).map(|bounds| {
            let grid = Grid::new(contents.arena, goals.map(Solid::from));
            (grid, bounds)
        });
        Self(Arc::new(Indexed {
            solids: Grid::new(contents.arena, contents.solids()),
            other_goals,
            contents,
        }))
    }

    /// The rectangle whose edge is the `wall`.
    pub fn arena(&self) -> Rect {
        self.contents().arena
    }

    /// The solid rectangles.
    pub fn obstacles(&self) -> &[Rect] {
        &self.contents().obstacles
    }

    /// The thin walls. The laser reads one as `obstacle`, unless it lies on the arena's edge.
    pub fn segments(&self) -> &[Segment] {
        &self.contents().segments
    }

    /// What a robot must collect: at least one.
    pub fn objectives(&self) -> &[Rect] {
        &self.contents().objectives
    }

    /// Further places at which the first objective can be collected: a maze's other goal cells.
    ///
    /// Touching any of them is as good as touching that objective. No sensor reads them.
    ///
    /// ```
    /// # use dobado_sim::Level;
    /// let maze: Level = "o---o---o---o\n| S   G   G |\no---o---o---o".parse()?;
    /// assert_eq!((maze.objectives().len(), maze.other_goals().len()), (1, 1));
    /// # Ok::<(), dobado_sim::level::LevelError>(())
    /// ```
    pub fn other_goals(&self) -> &[Rect] {
        &self.contents().other_goals
    }

    /// Folds the other goals that enter a rectangle, some of them more than once.
    #[inline]
    pub(crate) fn fold_other_goals<T>(
        &self,
        (low, high): (Vector, Vector),
        value: T,
        mut add: impl FnMut(T, Rect) -> T,
    ) -> T {
        match &self.0.other_goals {
            Some((grid, bounds)) if bounds.enters(low, high) => {
                grid.fold_near(low, high, value, |value, goal| add(value, goal.bounds))
            }
            _ => value,
        }
    }

    /// Where robots start: at least one. A single run uses the first.
    pub fn starting_points(&self) -> &[StartingPoint] {
        &self.contents().starting_points
    }

    /// Its title, task, par, speed and turn, if it has any of them.
    pub fn lesson(&self) -> Option<&Lesson> {
        self.contents().lesson.as_ref()
    }

    /// Whether a robot's body is inside the arena, and clear of everything solid.
    pub(crate) fn has_room_for(&self, body: Disc) -> bool {
        let extent = Vector::splat(body.radius);
        let low = body.centre - extent;
        let high = body.centre + extent;
        body.is_inside(self.arena())
            && self.grid().fold_near(low, high, true, |clear, solid| {
                clear && !solid.overlaps(body)
            })
    }

    /// Among the first starting points, one whose robot overlaps an earlier one's, and that one.
    pub(crate) fn first_overlap(&self, robots: usize) -> Option<(usize, usize)> {
        let starts = self.starting_points();
        let mut pairs =
            (0..robots).flat_map(|later| (0..later).map(move |earlier| (later, earlier)));
        pairs.find(|&(later, earlier)| starts[later].disc().overlaps(starts[earlier].disc()))
    }

    fn contents(&self) -> &Contents {
        &self.0.contents
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.0.solids
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.contents() == other.contents()
    }
}

impl Eq for Level {}

impl Hash for Level {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.contents().hash(state);
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Level").field(self.contents()).finish()
    }
}
