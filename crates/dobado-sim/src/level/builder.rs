//! An unchecked description of a level, and the checks that make it a `Level`.

use super::checked::{Contents, Level, StartingPoint};
use super::error::{LevelError, LevelErrorKind, LevelObject};
use super::lesson::Lesson;
use super::motion::speed_in_ticks;
use crate::geometry::{Heading, MAX_UNITS, Point, Rect, Segment, TICKS, Vector, to_ticks};

/// The size of the original game's arena.
pub(super) const DEFAULT_WIDTH: f64 = 640.0;
pub(super) const DEFAULT_HEIGHT: f64 = 480.0;

#[derive(Clone, Copy, Debug)]
struct LooseStart {
    x: f64,
    y: f64,
    radius: f64,
    heading: Heading,
    velocity: f64,
}

/// Builds a [`Level`] from Rust. Numbers are rounded to 0.0001 units, and checked by
/// [`build`](Self::build).
///
/// ```
/// # use dobado_sim::{Heading, LevelBuilder};
/// let level = LevelBuilder::new()
///     .arena(0.0, 0.0, 300.0, 200.0)
///     .obstacle(140.0, 60.0, 20.0, 80.0)
///     .segment(200.0, 0.0, 240.0, 70.0)
///     .objective(270.0, 95.0, 10.0, 10.0)
///     .starting_point(30.0, 100.0, 10.0, Heading::from_degrees(0))
///     .velocity(2.5)
///     .build()?;
/// assert_eq!(level.starting_points()[0].velocity(), 2.5);
/// # Ok::<(), dobado_sim::level::LevelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LevelBuilder {
    arena: [f64; 4],
    obstacles: Vec<[f64; 4]>,
    segments: Vec<[f64; 4]>,
    objectives: Vec<[f64; 4]>,
    other_goals: Vec<[f64; 4]>,
    starts: Vec<LooseStart>,
    lesson: Lesson,
}

impl Default for LevelBuilder {
    fn default() -> Self {
        Self::new()
    }
}

impl LevelBuilder {
    /// An empty arena of 640 by 480, with its top-left corner at the origin.
    pub fn new() -> Self {
        Self {
            arena: [0.0, 0.0, DEFAULT_WIDTH, DEFAULT_HEIGHT],
            obstacles: Vec::new(),
            segments: Vec::new(),
            objectives: Vec::new(),
            other_goals: Vec::new(),
            starts: Vec::new(),
            lesson: Lesson::new(),
        }
    }

    /// Sets the arena, by its top-left corner and its size.
    pub fn arena(mut self, x: f64, y: f64, width: f64, height: f64) -> Self {
        self.arena = [x, y, width, height];
        self
    }

    /// Adds a solid rectangle, by its top-left corner and its size.
    pub fn obstacle(mut self, x: f64, y: f64, width: f64, height: f64) -> Self {
        self.obstacles.push([x, y, width, height]);
        self
    }

    /// Adds a thin wall between two points.
    pub fn segment(mut self, x1: f64, y1: f64, x2: f64, y2: f64) -> Self {
        self.segments.push([x1, y1, x2, y2]);
        self
    }

    /// Adds an objective, by its top-left corner and its size.
    pub fn objective(mut self, x: f64, y: f64, width: f64, height: f64) -> Self {
        self.objectives.push([x, y, width, height]);
        self
    }

    /// Adds one of the [other goals](Level::other_goals), by its top-left corner and its size.
    pub fn other_goal(mut self, x: f64, y: f64, width: f64, height: f64) -> Self {
        self.other_goals.push([x, y, width, height]);
        self
    }

    /// Adds a starting point, by the robot's centre, with velocity 1.
    pub fn starting_point(mut self, x: f64, y: f64, radius: f64, heading: Heading) -> Self {
        self.starts.push(LooseStart {
            x,
            y,
            radius,
            heading,
            velocity: 1.0,
        });
        self
    }

    /// Sets the velocity of the starting point that was added last, if there is one.
    pub fn velocity(mut self, velocity: f64) -> Self {
        if let Some(start) = self.starts.last_mut() {
            start.velocity = velocity;
        }
        self
    }

    /// Sets the title, task, par, speed and turn. See [`Lesson`] for an example.
    pub fn lesson(mut self, lesson: Lesson) -> Self {
        self.lesson = lesson;
        self
    }

    /// Removes an object, if there is one of that number. The later ones of its kind move up.
    /// If the level has other goals, the first of them takes the place of its first objective.
    ///
    /// ```
    /// # use dobado_sim::level::LevelObject;
    /// # use dobado_sim::Builtin;
    /// let detour = Builtin::named("detour").unwrap().level();
    /// let open = detour.to_builder().without(LevelObject::Obstacle(0)).build()?;
    /// assert!(open.obstacles().is_empty());
    /// # Ok::<(), dobado_sim::level::LevelError>(())
    /// ```
    pub fn without(mut self, object: LevelObject) -> Self {
        fn remove<T>(list: &mut Vec<T>, index: usize) {
            if index < list.len() {
                list.remove(index);
            }
        }
        match object {
            LevelObject::Arena => self.arena = Self::new().arena,
            LevelObject::Obstacle(index) => remove(&mut self.obstacles, index),
            LevelObject::Segment(index) => remove(&mut self.segments, index),
            LevelObject::Objective(0)
                if !self.objectives.is_empty() && !self.other_goals.is_empty() =>
            {
                self.objectives[0] = self.other_goals.remove(0);
            }
            LevelObject::Objective(index) => remove(&mut self.objectives, index),
            LevelObject::OtherGoal(index) => remove(&mut self.other_goals, index),
            LevelObject::StartingPoint(index) => remove(&mut self.starts, index),
        }
        self
    }

    /// Checks the level and builds its geometry, in time and memory linear in its solids.
    ///
    /// # Errors
    ///
    /// If a limit of [`Level`] is passed, a size is negative, there is no objective or no starting
    /// point, or a robot would start outside the arena or in something solid. The error names the
    /// object.
    ///
    /// ```
    /// # use dobado_sim::LevelBuilder;
    /// let error = LevelBuilder::new().build().unwrap_err();
    /// assert_eq!(error.to_string(), "the level has no objective");
    /// ```
    pub fn build(&self) -> Result<Level, LevelError> {
        self.check_counts()?;
        self.lesson.check()?;
        let arena = rect(self.arena, LevelObject::Arena)?;
        if arena.size().x == 0 || arena.size().y == 0 {
            return Err(LevelErrorKind::ZeroSize(LevelObject::Arena).into());
        }
        let contents = Contents {
            arena,
            obstacles: each(&self.obstacles, LevelObject::Obstacle, rect)?,
            segments: each(&self.segments, LevelObject::Segment, segment)?,
            objectives: each(&self.objectives, LevelObject::Objective, rect)?,
            other_goals: each(&self.other_goals, LevelObject::OtherGoal, rect)?,
            starting_points: each(&self.starts, LevelObject::StartingPoint, starting_point)?,
            lesson: (self.lesson != Lesson::new()).then(|| self.lesson.clone()),
        };
        for (index, start) in contents.starting_points.iter().enumerate() {
            check_room(&contents, start, LevelObject::StartingPoint(index))?;
        }
        Ok(Level::new(contents))
    }

    fn check_counts(&self) -> Result<(), LevelErrorKind> {
        let solids = self.obstacles.len() + self.segments.len();
        for (count, what, limit) in [
            (solids, "obstacles and segments", Level::MAX_SOLIDS),
            (self.objectives.len(), "objectives", Level::MAX_OBJECTIVES),
            (self.other_goals.len(), "other goals", Level::MAX_SOLIDS),
            (
                self.starts.len(),
                "starting points",
                Level::MAX_STARTING_POINTS,
            ),
        ] {
            if count > limit {
                return Err(LevelErrorKind::TooMany { what, limit });
            }
        }
        if self.objectives.is_empty() {
            return Err(LevelErrorKind::NoObjective);
        }
        if self.starts.is_empty() {
            return Err(LevelErrorKind::NoStartingPoint);
        }
        Ok(())
    }
}

impl Level {
    /// A builder that holds all of this level, to make a changed one from.
    ///
    /// ```
    /// # use dobado_sim::Level;
    /// let maze = Level::maze(4, 4, 0)?;
    /// assert_eq!(maze.to_builder().build()?, maze);
    /// let longer = maze.to_builder().objective(135.0, 135.0, 10.0, 10.0).build()?;
    /// assert_eq!(longer.objectives().len(), 2);
    /// # Ok::<(), dobado_sim::level::LevelError>(())
    /// ```
    pub fn to_builder(&self) -> LevelBuilder {
        let rect = |rect: &Rect| [rect.min().x(), rect.min().y(), rect.width(), rect.height()];
        let ends = |wall: &Segment| {
            [
                wall.from().x(),
                wall.from().y(),
                wall.to().x(),
                wall.to().y(),
            ]
        };
        let start = |start: &StartingPoint| LooseStart {
            x: start.position.x(),
            y: start.position.y(),
            radius: start.radius(),
            heading: start.heading,
            velocity: start.velocity(),
        };
        LevelBuilder {
            arena: rect(&self.arena()),
            obstacles: self.obstacles().iter().map(rect).collect(),
            segments: self.segments().iter().map(ends).collect(),
            objectives: self.objectives().iter().map(rect).collect(),
            other_goals: self.other_goals().iter().map(rect).collect(),
            starts: self.starting_points().iter().map(start).collect(),
            lesson: self.lesson().cloned().unwrap_or_default(),
        }
    }
}

fn each<Loose: Copy, Checked>(
    list: &[Loose],
    name: fn(usize) -> LevelObject,
    check: fn(Loose, LevelObject) -> Result<Checked, LevelErrorKind>,
) -> Result<Vec<Checked>, LevelErrorKind> {
    list.iter()
        .enumerate()
        .map(|(index, &loose)| check(loose, name(index)))
        .collect()
}

fn point(x: f64, y: f64, object: LevelObject) -> Result<Point, LevelErrorKind> {
    Point::from_units(x, y).ok_or(LevelErrorKind::OutOfRange(object))
}

fn length(units: f64, object: LevelObject) -> Result<i64, LevelErrorKind> {
    if units < 0.0 {
        return Err(LevelErrorKind::NegativeSize(object));
    }
    to_ticks(units, 2.0 * MAX_UNITS).ok_or(LevelErrorKind::OutOfRange(object))
}

fn rect([x, y, width, height]: [f64; 4], object: LevelObject) -> Result<Rect, LevelErrorKind> {
    let min = point(x, y, object)?.ticks();
    let max = min + Vector::new(length(width, object)?, length(height, object)?);
    if max.max_norm() > MAX_UNITS as i64 * TICKS {
        return Err(LevelErrorKind::OutOfRange(object));
    }
    Ok(Rect::spanning(min, max))
}

fn segment([x1, y1, x2, y2]: [f64; 4], object: LevelObject) -> Result<Segment, LevelErrorKind> {
    Ok(Segment::new(point(x1, y1, object)?, point(x2, y2, object)?))
}

fn starting_point(loose: LooseStart, object: LevelObject) -> Result<StartingPoint, LevelErrorKind> {
    let radius = length(loose.radius, object)?;
    if radius == 0 {
        return Err(LevelErrorKind::ZeroSize(object));
    }
    Ok(StartingPoint {
        position: point(loose.x, loose.y, object)?,
        heading: loose.heading,
        radius,
        velocity: speed_in_ticks(loose.velocity).ok_or(LevelErrorKind::Velocity(object))?,
    })
}

/// Refuses a robot that would not be wholly in the free part of the arena.
fn check_room(
    contents: &Contents,
    point: &StartingPoint,
    start: LevelObject,
) -> Result<(), LevelErrorKind> {
    let disc = point.disc();
    let position = point.position;
    if !disc.is_inside(contents.arena) {
        return Err(LevelErrorKind::StartOutside { start, position });
    }
    let Some(index) = contents.solids().position(|solid| solid.overlaps(disc)) else {
        return Ok(());
    };
    let solid = match index.checked_sub(contents.obstacles.len()) {
        None => LevelObject::Obstacle(index),
        Some(index) => LevelObject::Segment(index),
    };
    Err(LevelErrorKind::StartInSolid {
        start,
        position,
        solid,
    })
}
