//! Micromouse text mazes: lines of posts and walls, with lines of cells between them.

use super::lines::{Line, Parsed};
use crate::level::checked::Level;
use crate::level::error::LevelError;
use crate::level::maze::walls::{Cell, Maze, Side};
use crate::level::warning::LevelWarning;

/// No line of a maze within the limit comes near this many characters.
const LONGEST_LINE: usize = 8 * Level::MAX_MAZE_SIDE;

fn is_post(symbol: char) -> bool {
    matches!(symbol, 'o' | 'O' | '+' | '.')
}

/// Whether a line begins with a post, a wall or a gap, and another post.
pub(super) fn starts(line: &str) -> bool {
    let line = line.trim_start();
    let rest = line.strip_prefix(is_post).unwrap_or_default();
    let rest = ["---", "   ", "\t"]
        .iter()
        .find_map(|wall| rest.strip_prefix(wall));
    rest.is_some_and(|rest| rest.starts_with(is_post))
}

/// A line as an editor shows it, with the column that each character has in the text.
struct Row {
    line: usize,
    symbols: Vec<(char, usize)>,
}

impl Row {
    fn new((line, text): Line<'_>, tab: usize) -> Self {
        let mut symbols = Vec::new();
        for (symbol, column) in text.chars().take(LONGEST_LINE).zip(1..) {
            let width = if symbol == '\t' {
                tab - symbols.len() % tab
            } else {
                1
            };
            let shown = if symbol.is_whitespace() { ' ' } else { symbol };
            symbols.extend(std::iter::repeat_n((shown, column), width));
        }
        Self { line, symbols }
    }

    /// Reads the character at `index`, which `meaning` must know.
    fn read<T>(
        &self,
        index: usize,
        expected: &str,
        meaning: impl Fn(char) -> Option<T>,
    ) -> Result<T, LevelError> {
        let (column, found) = match self.symbols.get(index) {
            Some(&(symbol, column)) => match meaning(symbol) {
                Some(value) => return Ok(value),
                None => (column, format!("{symbol:?}")),
            },
            None => (
                self.symbols.last().map_or(0, |last| last.1) + 1,
                "the end of the line".to_owned(),
            ),
        };
        Err(LevelError::syntax(
            self.line,
            Some(column),
            format!("expected {expected}, found {found}"),
        ))
    }

    /// Checks that the row has nothing to the left of `left` or to the right of `right`.
    fn check_margins(&self, left: usize, right: usize) -> Result<(), LevelError> {
        (0..left)
            .chain(right + 1..self.symbols.len())
            .try_for_each(|index| {
                self.read(index, "a line as wide as the maze's first", |symbol| {
                    (symbol == ' ').then_some(())
                })
            })
    }
}

/// What has been read of a maze.
#[derive(Default)]
struct Reader {
    indent: usize,
    columns: usize,
    horizontal: Vec<Vec<bool>>,
    vertical: Vec<Vec<bool>>,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    /// The line and the column of the first wall that is drawn as unknown, and how many there are.
    unknown: Option<((usize, usize), usize)>,
}

impl Reader {
    /// Counts the wall at `index` if it is a dot, which stands for one that the mouse has not seen.
    /// Returns whether it is.
    fn note_unknown(&mut self, row: &Row, index: usize) -> bool {
        let Some(&('.', column)) = row.symbols.get(index) else {
            return false;
        };
        let (_, count) = self.unknown.get_or_insert(((row.line, column), 0));
        *count += 1;
        true
    }

    fn read_posts(&mut self, row: &Row) -> Result<(), LevelError> {
        let post = |index| {
            row.read(index, "a post (`o`, `+` or `.`)", |symbol| {
                is_post(symbol).then_some(())
            })
        };
        let mut walls = Vec::with_capacity(self.columns);
        post(self.indent)?;
        for left in (self.indent..).step_by(4).take(self.columns) {
            let wall = "a wall (`---`) or three spaces";
            let first = row.read(left + 1, wall, |symbol| {
                matches!(symbol, '-' | ' ').then_some(symbol)
            })?;
            let unknown = first == ' ' && self.note_unknown(row, left + 2);
            for index in left + 2 + usize::from(unknown)..=left + 3 {
                row.read(index, wall, |symbol| (symbol == first).then_some(()))?;
            }
            post(left + 4)?;
            walls.push(first == '-');
        }
        self.horizontal.push(walls);
        Ok(())
    }

    fn read_cells(&mut self, row: &Row) -> Result<(), LevelError> {
        let mut walls = Vec::with_capacity(self.columns + 1);
        for offset in 0..=4 * self.columns {
            let index = self.indent + offset;
            if offset % 4 == 0 {
                let wall = |symbol| matches!(symbol, '|' | ' ').then_some(symbol == '|');
                let unknown = self.note_unknown(row, index);
                walls.push(!unknown && row.read(index, "a wall (`|`) or a space", wall)?);
                continue;
            }
            let mark = |symbol: char| {
                Some(symbol.to_ascii_uppercase()).filter(|mark| "SG ".contains(*mark))
            };
            let marked = match row.read(index, "`S`, `G` or a space", mark)? {
                'S' => &mut self.starts,
                'G' => &mut self.goals,
                _ => continue,
            };
            let cell = (self.vertical.len(), offset / 4);
            if marked.last() != Some(&cell) {
                marked.push(cell);
            }
        }
        self.vertical.push(walls);
        Ok(())
    }

    fn wants_posts(&self) -> bool {
        self.horizontal.len() == self.vertical.len()
    }

    /// Whether the last line read can be the maze's bottom edge. One gap may be an entrance.
    fn is_closed(&self) -> bool {
        let gaps =
            |walls: Option<&Vec<bool>>| walls.into_iter().flatten().filter(|wall| !**wall).count();
        let top = gaps(self.horizontal.first());
        let bottom = gaps(self.horizontal.last());
        !self.wants_posts() && !self.vertical.is_empty() && (top > 1 || bottom <= 1)
    }
}

/// Reads a maze from its first line on.
pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Parsed {
    // Only one width of a tab can line the walls up. Failing both, trust the one that got further.
    read_with_tab(lines.clone(), 4).or_else(|narrow| {
        read_with_tab(lines, 8).map_err(|wide| {
            if wide.line > narrow.line {
                wide
            } else {
                narrow
            }
        })
    })
}

fn read_with_tab<'a>(mut lines: impl Iterator<Item = Line<'a>> + Clone, tab: usize) -> Parsed {
    let mut reader = Reader::default();
    let mut last = 1;
    while let Some(line) = lines.next() {
        let is_note = !line.1.contains('|') && !starts(line.1);
        if is_note && reader.is_closed() && !lines.clone().next().is_some_and(|next| starts(next.1))
        {
            // Notes may follow the maze, but no more of a maze.
            if let Some((line, _)) = lines.find(|line| starts(line.1)) {
                return Err(LevelError::syntax(
                    line,
                    None,
                    format!("the maze ended on line {last}, but goes on here"),
                ));
            }
            break;
        }
        let row = Row::new(line, tab);
        last = row.line;
        if reader.horizontal.is_empty() {
            let drawn = |symbol: &(char, usize)| symbol.0 != ' ';
            reader.indent = row.symbols.iter().position(drawn).unwrap_or(0);
            reader.columns = (row.symbols.iter().rposition(drawn).unwrap_or(0) - reader.indent) / 4;
            Maze::check_side(reader.columns).map_err(|kind| LevelError::on_line(last, kind))?;
        }
        if reader.wants_posts() {
            reader.read_posts(&row)?;
        } else {
            reader.read_cells(&row)?;
            Maze::check_side(reader.vertical.len())
                .map_err(|kind| LevelError::on_line(last, kind))?;
        }
        row.check_margins(reader.indent, reader.indent + 4 * reader.columns)?;
    }
    if !reader.is_closed() {
        return Err(LevelError::syntax(
            last,
            None,
            "the maze ends without its bottom wall: is the file cut short?",
        ));
    }
    let level =
        Maze::new(reader.horizontal, reader.vertical).level(&reader.starts, &reader.goals)?;
    let warning = reader.unknown.map(|(location, count)| {
        let message = format!("a dot is an unknown wall, which is left open ({count} in all)");
        LevelWarning::new(Some(location), message)
    });
    Ok((level, Vec::from_iter(warning)))
}

/// Draws a maze, with the cells of a level's starting points and goals marked.
pub(super) fn write(maze: &Maze, level: &Level) -> String {
    let mut marks = vec![vec![[' '; 3]; maze.columns]; maze.rows];
    for goal in level.objectives()[..1].iter().chain(level.other_goals()) {
        let (row, column) = maze.cell_at(goal.centre());
        marks[row][column][1] = 'G';
    }
    for start in level.starting_points() {
        let (row, column) = maze.cell_at(start.position());
        let mark = &mut marks[row][column];
        mark[usize::from(mark[1] != 'G')] = 'S';
    }
    let posts = |row: usize, side: Side| {
        let walls = (0..maze.columns).map(|column| maze.has_wall((row, column), side));
        let walls = walls.map(|wall| if wall { "o---" } else { "o   " });
        walls.chain(["o\n"]).collect::<String>()
    };
    let mut text = posts(0, Side::North);
    for (row, marks) in marks.iter().enumerate() {
        text.push('|');
        for (column, mark) in marks.iter().enumerate() {
            text.extend(mark);
            text.push(if maze.has_wall((row, column), Side::East) {
                '|'
            } else {
                ' '
            });
        }
        text.push('\n');
        text += &posts(row, Side::South);
    }
    text
}
