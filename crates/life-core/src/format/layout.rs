//! A pattern as runs of cells from a top-left corner, for the formats that draw it row by row.

use num_bigint::BigInt;

use super::error::WriteError;
use super::header::MAX_SIDE;
use super::kind::Format;
use crate::pattern::{Body, Frame, Pattern, strips};

/// Few enough to be read back within the default memory limit.
pub(super) const MAX_STRIPS: usize = 16_000_000;

/// Cells of one state, side by side.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub column: u64,
    pub row: u64,
    pub length: u64,
    pub state: u8,
}

/// A pattern laid out for a format that draws it from a top-left corner.
pub(super) struct Layout {
    /// The corner, unless a reader will find it from the frame.
    pub position: Option<(BigInt, BigInt)>,
    pub frame: Frame,
    /// Within 64-bit coordinates.
    body: Body,
    /// The corner, in `body`'s coordinates.
    corner: (i64, i64),
}

impl Layout {
    pub(super) fn new(
        pattern: &Pattern,
        format: Format,
        max_strips: usize,
    ) -> Result<Self, WriteError> {
        let too_large = |limit| WriteError::TooLarge { format, limit };
        let Some(bounds) = pattern.bounds() else {
            return Ok(Self {
                position: None,
                frame: Frame::default(),
                body: Body::default(),
                corner: (0, 0),
            });
        };
        let sides = [bounds.width(), bounds.height()]
            .map(|side| side.to_u64().filter(|&side| side <= MAX_SIDE));
        let [Some(width), Some(height)] = sides else {
            return Err(too_large("2^62 cells a side; macrocell can hold it"));
        };
        let tight = Frame { width, height };
        let left = bounds.x().to_big();
        let top = bounds.y().to_big();
        let (body, corner) = match bounds.to_rect() {
            Some(rect) => (pattern.body().clone(), (rect.x(), rect.y())),
            None => (pattern.body().translate(&-&left, &-&top), (0, 0)),
        };
        if !body.has_at_most(max_strips) {
            return Err(too_large(
                "16,000,000 pieces of 64 cells; macrocell can hold it",
            ));
        }

        // A pattern without a position is written without one, if the size that a reader will
        // see puts its cells where they are. Only RLE can state a size larger than the cells'.
        let holds = |frame: &Frame| {
            let (x, y) = frame.corner(pattern.rule());
            let within =
                |at: i64, from, length, room| at >= from && at.abs_diff(from) + length <= room;
            within(corner.0, x, width, frame.width) && within(corner.1, y, height, frame.height)
        };
        let stated = pattern
            .frame()
            .map(|frame| if format == Format::Rle { frame } else { tight });
        Ok(match stated.filter(holds) {
            Some(frame) => Self {
                position: None,
                frame,
                body,
                corner: frame.corner(pattern.rule()),
            },
            None => Self {
                position: Some((left, top)),
                frame: tight,
                body,
                corner,
            },
        })
    }

    pub(super) fn has_two_states(&self) -> bool {
        !self.body.has_state_above(1)
    }

    /// The characters of a picture whose rows stop at their last live cell.
    pub(super) fn picture_size(&self) -> u64 {
        let mut earlier_rows = 2 * self.frame.height;
        let mut row = None;
        let mut length = 0;
        self.body.for_each_chunk(|chunk| {
            for strip in chunk {
                if row.replace(strip.y) != Some(strip.y) {
                    earlier_rows = earlier_rows.saturating_add(length);
                }
                length = (strip.x + i64::from(strip.bits.ilog2())).abs_diff(self.corner.0);
            }
        });
        earlier_rows.saturating_add(length)
    }

    /// Visits the longest runs that are not dead, in reading order.
    pub(super) fn for_each_run(&self, mut visit: impl FnMut(Run)) {
        let used = self.body.planes();
        let mut open = Run::default();
        let mut visit_word = |(x, y, planes): (i64, i64, strips::Planes)| {
            let planes = &planes[..used];
            let mut left = strips::occupied(planes);
            // A run stops where any plane changes.
            let changes = planes
                .iter()
                .fold(1 << 63, |changes, plane| changes | (plane ^ plane >> 1));
            while left != 0 {
                let bit = left.trailing_zeros();
                let length = (changes >> bit).trailing_zeros() + 1;
                left &= u64::MAX << bit << (length - 1) << 1;
                let run = Run {
                    column: (x + i64::from(bit)).abs_diff(self.corner.0),
                    row: y.abs_diff(self.corner.1),
                    length: length.into(),
                    state: if used == 1 {
                        1
                    } else {
                        strips::state_at(planes, bit)
                    },
                };
                if (run.column, run.row, run.state)
                    == (open.column + open.length, open.row, open.state)
                {
                    open.length += run.length;
                } else {
                    if open.length > 0 {
                        visit(open);
                    }
                    open = run;
                }
            }
        };
        self.body.for_each_chunk(|chunk| {
            for word in strips::words(chunk) {
                visit_word(word);
            }
        });
        if open.length > 0 {
            visit(open);
        }
    }
}
