//! A rectangle of cells, between a fixed corner and the cursor.

use anyhow::{Context, Result};
use parlour::life::{Rect, Universe};

use super::camera::{Camera, Pixel};

const TOO_FAR: &str = "A selection reaches only 2^62 cells from the origin.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Selection {
    /// The first and the last cell of what stays selected wherever the cursor goes.
    anchor: [Pixel; 2],
}

impl Selection {
    /// Starts at the cursor.
    pub(super) fn new(camera: &Camera) -> Result<Self> {
        under_cursor(camera).map(|anchor| Self { anchor })
    }

    /// A bounded grid, or else the whole pattern. The cursor is brought inside it.
    pub(super) fn all(universe: &Universe, camera: &mut Camera) -> Result<Self> {
        let grid = universe.rule().grid();
        let width = i64::from(grid.width());
        let height = i64::from(grid.height());
        let rect = match width.min(height) {
            0 => (universe.bounds().context("There are no cells.")?.to_rect()).context(TOO_FAR)?,
            _ => Rect::new(-width / 2, -height / 2, width as u64, height as u64),
        };
        let x = rect.x();
        let y = rect.y();
        let last = |start: i64, length: u64| start.saturating_add_unsigned(length - 1);
        let anchor = [(x, y), (last(x, rect.width()), last(y, rect.height()))];
        let zoom = camera.scale.zoom().min(63);
        let inside = |at: i64, first: i64, last: i64| at.clamp(first >> zoom, last >> zoom);
        camera.point_at((
            inside(camera.cursor.0, x, anchor[1].0),
            inside(camera.cursor.1, y, anchor[1].1),
        ));
        Ok(Self { anchor })
    }

    pub(super) fn rect(&self, camera: &Camera) -> Result<Rect> {
        let [first, last] = self.anchor;
        let [from, to] = under_cursor(camera)?;
        let x = first.0.min(from.0);
        let y = first.1.min(from.1);
        let length = |start: i64, end: i64| end.abs_diff(start).saturating_add(1);
        let width = length(x, last.0.max(to.0));
        let height = length(y, last.1.max(to.1));
        Ok(Rect::new(x, y, width, height))
    }
}

/// The first and the last of the cells that the cursor covers.
fn under_cursor(camera: &Camera) -> Result<[Pixel; 2]> {
    let side = 2_i64.checked_pow(camera.scale.zoom()).context(TOO_FAR)?;
    let first = |pixel: i64| pixel.checked_mul(side).context(TOO_FAR);
    let x = first(camera.cursor.0)?;
    let y = first(camera.cursor.1)?;
    Ok([(x, y), (x + (side - 1), y + (side - 1))])
}
