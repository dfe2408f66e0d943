//! Lehman and Stanley's mazes: a header, and a line for each wall.
//!
//! The header holds the number of walls, the start, the heading and the exit. Lehman's later files
//! put settings before it (flags and a number of steps), and a point of interest after it.

use super::lines::Line;
use super::numbers::{numbers, words};
use crate::geometry::{Heading, Point, Rect, Segment, Vector};
use crate::level::builder::LevelBuilder;
use crate::level::checked::Level;
use crate::level::error::{LevelError, LevelErrorKind, LevelObject};

const RADIUS: f64 = 8.0;
const OBJECTIVE: f64 = 10.0;
/// The most lines that a long header has before the number of walls.
const MAX_SETTINGS: usize = 4;

/// Reads a maze from its first line of numbers on.
pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Level, LevelError> {
    let mut lines = lines.peekable();
    let holds = |values: usize| move |line: &Line<'_>| words(line.1).count() == values;
    let mut count_line = lines.next().ok_or(LevelErrorKind::UnknownFormat)?;
    let [mut count] = numbers(count_line, "the number of walls")?;
    // In a long header the settings of an experiment come first, and the number of walls last.
    let mut is_long = false;
    for _ in 0..MAX_SETTINGS {
        if let Some(line) = lines.next_if(holds(1)) {
            count_line = line;
            [count] = numbers(line, "the number of walls")?;
            is_long = true;
        }
    }
    let at = LevelError::on_line;
    if count > Level::MAX_SOLIDS as f64 {
        let what = "walls";
        let limit = Level::MAX_SOLIDS;
        return Err(at(count_line.0, LevelErrorKind::TooMany { what, limit }));
    }
    let mut last = count_line.0;
    let mut next = |what: &str| {
        let line = lines.next().ok_or_else(|| {
            LevelError::syntax(last, None, format!("the text ends before {what}"))
        })?;
        last = line.0;
        Ok::<_, LevelError>(line)
    };
    let start_line = next("the start")?;
    let [x, y] = numbers(start_line, "the start, as `x y`")?;
    let [heading] = numbers(next("the heading")?, "the heading in degrees")?;
    let exit_line = next("the exit")?;
    let [exit_x, exit_y] = numbers(exit_line, "the exit, as `x y`")?;
    if is_long && let Some(line) = lines.next_if(holds(2)) {
        numbers::<2>(line, "the point of interest, as `x y`")?;
    }
    let mut builder = LevelBuilder::new()
        .starting_point(x, y, RADIUS, Heading::nearest(heading))
        .objective(
            exit_x - OBJECTIVE / 2.0,
            exit_y - OBJECTIVE / 2.0,
            OBJECTIVE,
            OBJECTIVE,
        );

    let mut wall_lines = Vec::new();
    let mut arena = None::<Rect>;
    for line in lines {
        let [x1, y1, x2, y2] = numbers(line, "a wall, as `x1 y1 x2 y2`")?;
        if wall_lines.len() as f64 >= count {
            return Err(LevelError::syntax(
                line.0,
                None,
                format!(
                    "more walls than the {count} that line {} announces",
                    count_line.0
                ),
            ));
        }
        for end in [Point::from_units(x1, y1), Point::from_units(x2, y2)] {
            let too_far = LevelErrorKind::OutOfRange(LevelObject::Segment(wall_lines.len()));
            let end = end.ok_or(at(line.0, too_far))?.ticks();
            arena = Some(arena.map_or(Rect::spanning(end, end), |arena| arena.including(end)));
        }
        builder = builder.segment(x1, y1, x2, y2);
        wall_lines.push(line.0);
    }
    if wall_lines.len() as f64 != count {
        let message = format!(
            "{count} walls are announced, but {} follow",
            wall_lines.len()
        );
        return Err(LevelError::syntax(count_line.0, None, message));
    }
    let arena = arena.ok_or_else(|| {
        LevelError::syntax(
            count_line.0,
            None,
            "a maze needs walls, which bound its arena",
        )
    })?;
    let builder = builder.arena(
        arena.min().x(),
        arena.min().y(),
        arena.width(),
        arena.height(),
    );
    builder
        .build()
        .map_err(|LevelError { kind, .. }| match kind {
            LevelErrorKind::StartInSolid {
                solid: LevelObject::Segment(index),
                ..
            } => at(wall_lines[index], kind),
            LevelErrorKind::OutOfRange(LevelObject::Objective(_)) => at(exit_line.0, kind),
            LevelErrorKind::ZeroSize(_) => at(count_line.0, kind),
            _ => at(start_line.0, kind),
        })
}

/// Writes a level's segments, and the outlines of its obstacles, as walls.
pub(super) fn write(level: &Level) -> String {
    let outline = |rect: Rect| {
        let min = rect.min().ticks();
        let max = rect.max().ticks();
        let corners = [
            min,
            Vector::new(max.x, min.y),
            max,
            Vector::new(min.x, max.y),
        ]
        .map(Point::from_ticks);
        [0, 1, 2, 3].map(|index| Segment::new(corners[index], corners[(index + 1) % 4]))
    };
    let mut walls = level.segments().to_vec();
    walls.extend(level.obstacles().iter().copied().flat_map(outline));
    // A reader takes the walls' bounds for the arena.
    let ends = walls
        .iter()
        .flat_map(|wall| [wall.from(), wall.to()])
        .map(Point::ticks);
    let bounds = ends
        .clone()
        .next()
        .map(|first| ends.fold(Rect::spanning(first, first), Rect::including));
    if bounds != Some(level.arena()) {
        walls.extend(outline(level.arena()));
    }
    let place = |point: Point| format!("{} {}", point.x(), point.y());
    let start = level.starting_points()[0];
    let header = [
        walls.len().to_string(),
        place(start.position()),
        start.heading().to_string(),
        place(level.objectives()[0].centre()),
    ];
    let walls = walls
        .iter()
        .map(|wall| format!("{} {}", place(wall.from()), place(wall.to())));
    header
        .into_iter()
        .chain(walls)
        .map(|line| line + "\n")
        .collect()
}
