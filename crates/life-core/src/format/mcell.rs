//! MCell, the format of Mirek's Cellebration: settings on `#` lines, and runs on `#L` lines.

use super::error::{Fault, ReadErrorKind};
use super::labels::Labels;
use super::lines::{self, Line};
use super::numbering::{self, Numbering};
use super::reader::Reader;
use super::runs::{Dialect, Runs};
use crate::pattern::{Frame, Pattern};
use crate::rule::{Lattice, RuleError, RuleErrorKind};

/// The families whose `#RULE` lines are read.
const GAMES: [&str; 4] = ["Life", "Generations", "Larger than Life", "Margolus"];

/// For a file that states no board, MCell makes one that is this much larger than the cells' span.
const BOARD_MARGIN: i64 = 120;

/// Lines about how MCell shows a pattern.
const SETTINGS: [&str; 6] = [
    "#MCell",
    "#SPEED",
    "#CCOLORS",
    "#COLORING",
    "#PALETTE",
    "#DIV",
];

pub(super) fn read(reader: &mut Reader<'_>) -> Result<Pattern, Fault> {
    let mut labels = Labels::default();
    let mut game = None;
    let mut golly = None;
    let mut board = None;
    let mut wraps = false;
    for line in reader.lines(0).filter(|line| line.tagged("#L").is_none()) {
        if let Some(name) = line.tagged("#GAME") {
            game = Some(name);
        } else if let Some(rule) = line.tagged("#RULE") {
            labels.rule = Some(rule);
        } else if let Some(rule) = line.tagged("#GOLLY") {
            golly = Some(rule);
        } else if let Some(size) = line.tagged("#BOARD") {
            board = Some(size);
        } else if let Some(flag) = line.tagged("#WRAP") {
            wraps = flag.text != b"0";
        } else if SETTINGS.iter().all(|tag| line.tagged(tag).is_none()) {
            reader.note(&mut labels, line)?;
        }
    }

    let rule = golly.or(labels.rule);
    let mut numbering = match game {
        Some(game) if golly.is_none() && !is_known(game) => {
            Numbering::named(game, Err(unsupported(game)), reader.options)?
        }
        Some(game) if rule.is_none() && game.tagged("Life").is_none() => {
            let fault = ReadErrorKind::GameWithoutRule.at(game.at);
            Numbering::named(game, Err(fault), reader.options)?
        }
        _ => reader.numbering(rule)?,
    };
    if let Some(size) = board {
        let sides =
            lines::to_string(&size.text[..size.text.len().min(100)]).replace(['x', 'X'], ",");
        let topology = if wraps { 'T' } else { 'P' };
        let grid = numbering::grid(&format!("{topology}{sides}"))
            .ok_or_else(|| reader.unexpected(size.at, "a board's size, as in `100x100`"))?;
        numbering = numbering.on_grid(grid, reader.options);
    }

    let has_blocks = numbering.rule.traits().lattice == Lattice::Blocks;
    let dialect = if has_blocks {
        Dialect::MCellBlocks
    } else {
        Dialect::MCell
    };
    let mut runs = Runs::new(dialect, numbering.written.count(), (0, 0));
    for cells in reader.lines(0).filter_map(|line| line.tagged("#L")) {
        runs.feed(reader, cells.at..cells.end())?;
    }
    if let Some(how) = runs.shortfall(Frame::default()) {
        return Err(ReadErrorKind::CutShort(how).at(reader.text.trim_ascii_end().len()));
    }
    let cells = runs.finish();
    let rect = cells.bounds().and_then(|bounds| bounds.to_rect());
    let grid = numbering.rule.grid();
    if let Some(rect) = rect.filter(|_| has_blocks) {
        let dx = offset_on_board(rect.x(), rect.width(), grid.width());
        let dy = offset_on_board(rect.y(), rect.height(), grid.height());
        return reader.finish(labels, numbering, cells.shift(dx, dy), None);
    }
    // This places the cells as Golly does. It centres a rectangle of the size of their bounds, and
    // draws the runs from its corner, empty margin included. For an even size on an odd board, it
    // rounds the other way than for RLE.
    let side =
        |cells: u64, board: u32| cells - u64::from(cells.is_multiple_of(2) && board % 2 == 1);
    let frame = rect.map_or(Frame::default(), |rect| Frame {
        width: side(rect.width(), grid.width()),
        height: side(rect.height(), grid.height()),
    });
    reader.finish_drawn(labels, numbering, cells, frame)
}

/// How far MCell itself moves the `length` cells from `first`, to centre them on a `board`. Under a
/// Margolus rule one cell more or less would put them into other blocks.
fn offset_on_board(first: i64, length: u64, board: u32) -> i64 {
    let span = (length - 1) as i64;
    // The blocks begin at the board's corner, and on the open plane at (0, 0).
    let middle = if board == 0 {
        (span + BOARD_MARGIN) / 2
    } else {
        0
    };
    middle - (first + span / 2) - 1
}

fn is_known(game: Line<'_>) -> bool {
    GAMES.iter().any(|name| game.tagged(name).is_some())
}

fn unsupported(game: Line<'_>) -> Fault {
    let kind = RuleErrorKind::UnsupportedFamily(
        "MCell's games other than Life, Generations, Larger than Life and Margolus",
    );
    let rule = lines::to_string(&game.text[..game.text.len().min(200)]);
    ReadErrorKind::Rule(RuleError {
        rule,
        column: 1,
        kind,
    })
    .at(game.at)
}
