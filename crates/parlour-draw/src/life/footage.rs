//! The shots that a camera takes.

use life_core::fate::ShipFinder;
use life_core::{Bounds, Pattern, Rect, Rule, Universe};

use super::sheet::Sheet;
use super::shot::{Shot, frame_together};
use crate::camera::Camera;
use crate::{DrawError, DrawOptions};

/// The most cells that are searched for spaceships, over all frames.
const MAX_SEARCHED: u64 = 1 << 22;

/// What a camera has taken, kept until it is known how the picture is framed.
#[derive(Clone, Debug)]
pub(super) struct Footage {
    options: DrawOptions,
    rule: Rule,
    /// The most cells a side that are shown without zooming out, and the most pixels.
    side: u32,
    pixel_limit: u32,
    shots: Vec<Shot>,
    /// [`Camera::Core`] knows its rectangle only at the end, and keeps the cells until then.
    kept: Vec<Pattern>,
    kept_cells: u64,
    core: Option<Corners>,
    ships: ShipFinder,
}

impl Footage {
    pub(super) fn for_still(universe: &Universe, options: &DrawOptions) -> Self {
        Self::new(universe, options, 1024, 4096)
    }

    pub(super) fn for_film(universe: &Universe, options: &DrawOptions) -> Self {
        Self::new(universe, options, 512, 1024)
    }

    fn new(universe: &Universe, options: &DrawOptions, side: u32, pixel_limit: u32) -> Self {
        Self {
            options: options.clone(),
            rule: universe.rule().clone(),
            side: options.scale.map_or(side, |_| pixel_limit),
            pixel_limit,
            shots: Vec::new(),
            kept: Vec::new(),
            kept_cells: 0,
            core: None,
            ships: ShipFinder::default(),
        }
    }

    pub(super) fn take(&mut self, universe: &Universe) -> Result<(), DrawError> {
        let bounds = match self.options.camera {
            Camera::Core => return self.keep(universe),
            Camera::Crop(rect) => corners(rect).and_then(bounds),
            Camera::Whole | Camera::Follow => universe.bounds(),
        };
        let mut shot = Shot::take(universe, bounds, self.side)?;
        if self.options.camera == Camera::Follow {
            shot.centre(&self.rule);
        }
        self.shots.push(shot);
        Ok(())
    }

    fn keep(&mut self, universe: &Universe) -> Result<(), DrawError> {
        let population = universe.population().to_u64().unwrap_or(u64::MAX);
        self.kept_cells = self.kept_cells.saturating_add(population);
        if self.kept_cells > MAX_SEARCHED {
            return Err(DrawError::TooManyCells {
                limit: MAX_SEARCHED,
            });
        }
        let pattern = universe.to_pattern();
        let staying = self.ships.bounds_without_ships(&pattern).and_then(corners);
        self.core = staying.into_iter().flatten().fold(self.core, widen);
        self.kept.push(pattern);
        Ok(())
    }

    pub(super) fn lay_out(mut self) -> Result<(Sheet, Vec<Shot>), DrawError> {
        for pattern in &self.kept {
            let bounds = self.core.map_or_else(|| pattern.bounds(), bounds);
            self.shots
                .push(Shot::take(&Universe::new(pattern)?, bounds, self.side)?);
        }
        let window = frame_together(&mut self.shots, self.side);
        let sheet = Sheet::new(
            &self.rule,
            window,
            &self.shots,
            &self.options,
            self.pixel_limit,
        )?;
        Ok((sheet, self.shots))
    }
}

/// The top left and the bottom right cell of a rectangle.
type Corners = [(i64, i64); 2];

fn widen(corners: Option<Corners>, (x, y): (i64, i64)) -> Option<Corners> {
    let [(left, top), (right, bottom)] = corners.unwrap_or([(x, y); 2]);
    Some([(left.min(x), top.min(y)), (right.max(x), bottom.max(y))])
}

fn corners(rect: Rect) -> Option<Corners> {
    let last =
        |start: i64, length: u64| Some(start.saturating_add_unsigned(length.checked_sub(1)?));
    Some([
        (rect.x(), rect.y()),
        (
            last(rect.x(), rect.width())?,
            last(rect.y(), rect.height())?,
        ),
    ])
}

fn bounds(corners: Corners) -> Option<Bounds> {
    Pattern::from_cells(Rule::default(), corners).bounds()
}
