//! Micromouse mazes that list the four walls of each cell: binary `.maz`, and the `.num` of mms.
//!
//! Both count x from the left and y from the bottom, and give the walls as north, east, south and
//! west. So each inner wall is stated twice, and the two statements can disagree.

use super::lines::{Line, Parsed};
use super::numbers::numbers;
use crate::level::error::{LevelError, LevelErrorKind};
use crate::level::maze::walls::{Cell, Maze, Side};
use crate::level::warning::LevelWarning;

/// The number of values on a line of a `.num` file.
pub(super) const NUM_VALUES: usize = 6;

/// The maze whose cells have these walls, by `walls(x, y)`: a bit for each [`Side`], north lowest.
///
/// A wall stands if either cell has it. Also returns each `(x, y)` that has one which its
/// neighbour lacks.
fn assemble(
    columns: usize,
    rows: usize,
    walls: impl Fn(usize, usize) -> u8,
) -> Result<(Maze, Vec<(usize, usize)>), LevelErrorKind> {
    let mut maze = Maze::filled(columns, rows, false)?;
    let has =
        |(row, column): Cell, side: Side| walls(column, rows - 1 - row) >> side as u8 & 1 == 1;
    let mut one_sided = Vec::new();
    for cell in maze.cells() {
        for side in Side::ALL.into_iter().filter(|&side| has(cell, side)) {
            maze.set_wall(cell, side, true);
            if maze
                .beside(cell, side)
                .is_some_and(|next| !has(next, side.opposite()))
            {
                one_sided.push((cell.1, rows - 1 - cell.0));
            }
        }
    }
    Ok((maze, one_sided))
}

fn one_sided_message((x, y): (usize, usize), count: usize) -> String {
    format!("cell ({x}, {y}) has a wall that its neighbour lacks, which is kept ({count} in all)")
}

/// Each cell's x, y and walls, column by column from the bottom left.
fn list(maze: &Maze) -> impl Iterator<Item = (usize, usize, [u8; 4])> {
    let places = (0..maze.columns).flat_map(|x| (0..maze.rows).map(move |y| (x, y)));
    places.map(|(x, y)| {
        (
            x,
            y,
            Side::ALL.map(|side| maze.has_wall((maze.rows - 1 - y, x), side).into()),
        )
    })
}

/// Reads lines of `x y N E S W`, in any order.
pub(super) fn read_num<'a>(lines: impl Iterator<Item = Line<'a>>) -> Parsed {
    // For each x and y, the line that gives the cell, and its walls.
    let mut cells: Vec<Vec<Option<(usize, u8)>>> = Vec::new();
    let mut rows = 0;
    let mut last = 1;
    for line in lines {
        last = line.0;
        let fault = |message: String| LevelError::syntax(line.0, None, message);
        let [x, y, flags @ ..] = numbers::<NUM_VALUES>(line, "a cell, as `x y N E S W`")?;
        if [x, y]
            .iter()
            .any(|value| *value < 0.0 || value.fract() != 0.0)
        {
            return Err(fault(format!(
                "a cell's x and y are whole numbers from 0, not ({x}, {y})"
            )));
        }
        if let Some(flag) = flags.iter().find(|flag| ![0.0, 1.0].contains(flag)) {
            return Err(fault(format!("a wall is 0 or 1, not {flag}")));
        }
        let x = x as usize;
        let y = y as usize;
        Maze::check_side(x.max(y).saturating_add(1))
            .map_err(|kind| LevelError::on_line(line.0, kind))?;
        rows = rows.max(y + 1);
        cells.resize(cells.len().max(x + 1), Vec::new());
        if cells[x].len() <= y {
            cells[x].resize(y + 1, None);
        }
        let walls = flags.iter().rfold(0, |bits, &flag| bits << 1 | flag as u8);
        if let Some((first, _)) = cells[x][y].replace((line.0, walls)) {
            return Err(fault(format!("cell ({x}, {y}) is on line {first} too")));
        }
    }
    let cell = |x: usize, y: usize| cells[x].get(y).copied().flatten();
    let mut places = (0..cells.len()).flat_map(|x| (0..rows).map(move |y| (x, y)));
    if let Some((x, y)) = places.find(|&(x, y)| cell(x, y).is_none()) {
        let message = format!("cell ({x}, {y}) is missing: is the file cut short?");
        return Err(LevelError::syntax(last, None, message));
    }
    let (maze, one_sided) = assemble(cells.len(), rows, |x, y| {
        cell(x, y).map_or(0, |cell| cell.1)
    })?;
    let mut warnings = Vec::from_iter(one_sided.first().map(|&(x, y)| {
        let location = cell(x, y).map(|(line, _)| (line, 1));
        LevelWarning::new(location, one_sided_message((x, y), one_sided.len()))
    }));
    // A file that ends after a whole column or row is a smaller maze that lacks one outer wall.
    let edges = [
        (Side::East, "east", maze.columns < maze.rows),
        (Side::North, "north", maze.rows < maze.columns),
    ];
    for (side, name, is_shorter_side) in edges {
        let gaps = outer_gaps(&maze, side);
        if gaps <= outer_gaps(&maze, side.opposite()) {
            continue;
        }
        let message = format!("the maze is open in its {name} wall: is the file cut short?");
        // One gap may be an exit.
        if gaps > 1 || is_shorter_side {
            return Err(LevelError::syntax(last, None, message));
        }
        warnings.push(LevelWarning::new(Some((last, 1)), message));
    }
    Ok((maze.level(&[], &[])?, warnings))
}

/// How many cells on one edge of a maze have no wall there.
fn outer_gaps(maze: &Maze, side: Side) -> usize {
    let on_edge = maze
        .cells()
        .filter(|&cell| maze.beside(cell, side).is_none());
    on_edge.filter(|&cell| !maze.has_wall(cell, side)).count()
}

pub(super) fn write_num(maze: &Maze) -> String {
    let line = |(x, y, [north, east, south, west]): (usize, usize, [u8; 4])| {
        format!("{x} {y} {north} {east} {south} {west}\n")
    };
    list(maze).map(line).collect()
}

/// Whether bytes are a `.maz` file, whole or not, and so no text.
pub(super) fn is_maz(bytes: &[u8]) -> bool {
    let only_walls = bytes.iter().all(|&byte| byte < 16)
        && bytes.iter().any(|byte| !matches!(byte, 0 | b'\t'..=b'\r'));
    // Some programs keep flags such as "visited" in the upper half of each byte. Such a file is
    // known by a start cell with three walls, and by neighbours that agree on every wall.
    only_walls
        || ([256, 1024].contains(&bytes.len())
            && bytes[0] & 15 == 0b1110
            && assemble_maz(bytes, 0).is_ok_and(|(_, one_sided)| one_sided.is_empty()))
}

/// The maze of a square number of bytes, with each cell's walls turned left by `quarter_turns`.
fn assemble_maz(
    bytes: &[u8],
    quarter_turns: u8,
) -> Result<(Maze, Vec<(usize, usize)>), LevelErrorKind> {
    let side = bytes.len().isqrt();
    assemble(side, side, |x, y| {
        ((bytes[x * side + y] & 15) * 0x11) >> quarter_turns
    })
}

/// Reads a byte for each cell of a square maze, column by column from the bottom left.
pub(super) fn read_maz(bytes: &[u8]) -> Parsed {
    let length = bytes.len();
    let side = bytes.len().isqrt();
    let (mut maze, mut one_sided) = assemble_maz(bytes, 0)?;
    let mut warnings = Vec::new();
    // Some files go row by row from the top left, which is the usual order turned to the right.
    let (turned, turned_one_sided) = assemble_maz(bytes, 1)?;
    if turned_one_sided.len() < one_sided.len() {
        maze = turned;
        one_sided = turned_one_sided;
        let message = "the maze starts at the top left, and is turned to start at the bottom left";
        warnings.push(LevelWarning::new(None, message));
    }
    // In another layout about half of the inner walls are one-sided, and there are two a cell.
    if side * side != length || one_sided.len() > length / 4 {
        let message = format!(
            "these {length} bytes are no binary maze: expected a byte for each cell of a square \
             (256 or 1024 bytes), column by column, with 1 for north, 2 east, 4 south and 8 west"
        );
        return Err(LevelErrorKind::Syntax(message).into());
    }
    if let Some(&first) = one_sided.first() {
        warnings.push(LevelWarning::new(
            None,
            one_sided_message(first, one_sided.len()),
        ));
    }
    Ok((maze.level(&[], &[])?, warnings))
}

pub(super) fn write_maz(maze: &Maze) -> Result<Vec<u8>, LevelErrorKind> {
    if maze.columns != maze.rows {
        return Err(LevelErrorKind::Unwritable("a binary maze must be square"));
    }
    let byte = |walls: [u8; 4]| walls.iter().rfold(0, |bits, wall| bits << 1 | wall);
    Ok(list(maze).map(|(_, _, walls)| byte(walls)).collect())
}
