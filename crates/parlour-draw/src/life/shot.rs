//! One generation as pixels.

use life_core::{Bounds, Rule, Universe, UniverseError, Viewport};

use crate::scene::Block;

#[derive(Clone, Debug)]
pub(super) struct Shot {
    window: Viewport,
    pixels: Vec<u8>,
    caption: String,
}

impl Shot {
    /// The cells within `bounds`, in at most `side` pixels each way.
    pub(super) fn take(
        universe: &Universe,
        bounds: Option<Bounds>,
        side: u32,
    ) -> Result<Self, UniverseError> {
        let window = bounds.and_then(|bounds| Viewport::around(&bounds, side, side));
        let window = window.unwrap_or(Viewport::new(0, 0, 0, 0));
        let mut pixels = vec![0; window.width() as usize * window.height() as usize];
        universe.render(&window, &mut pixels)?;
        let what = if universe.background_alive() {
            "dead cells"
        } else {
            "population"
        };
        let generation = universe.generation().brief();
        let population = universe.population().brief();
        Ok(Self {
            window,
            pixels,
            caption: format!("generation {generation}, {what} {population}"),
        })
    }

    /// Moves its middle to the origin, or one column from it if triangles would else turn over.
    pub(super) fn centre(&mut self, rule: &Rule) {
        let width = self.window.width();
        let height = self.window.height();
        let x = -i64::from(width / 2);
        let y = -i64::from(height / 2);
        let turns_over = rule.points_up(x, y) != rule.points_up(self.window.x(), self.window.y());
        let x = x + i64::from(turns_over);
        self.window = Viewport::new(x, y, width, height).zoom_out(self.window.zoom());
    }

    pub(super) fn caption(&self) -> String {
        match self.window.zoom() {
            0 => self.caption.clone(),
            zoom => format!("{}, 1:2^{zoom}", self.caption),
        }
    }

    /// The stretches of equal pixels that are not blank, with their places in `frame`.
    pub(super) fn runs(&self, frame: Viewport) -> impl Iterator<Item = (Block, u8)> {
        (0..).zip(self.rows()).flat_map(move |(row, pixels)| {
            let mut end = (self.window.x() - frame.x()) as u32;
            let y = (self.window.y() - frame.y()) as u32 + row;
            pixels.chunk_by(u8::eq).filter_map(move |run| {
                let width = run.len() as u32;
                end += width;
                (run[0] > 0).then_some((Block::new(end - width, y, width, 1), run[0]))
            })
        })
    }

    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.pixels.chunks(self.window.width().max(1) as usize)
    }

    /// Makes one pixel of four. No live cell is lost from sight.
    fn zoom_out(&mut self) {
        let old = self.window;
        let half = |start: i64, length: u32| match length {
            0 => 0,
            _ => ((start & 1) as u32 + length).div_ceil(2),
        };
        let width = half(old.x(), old.width());
        let height = half(old.y(), old.height());
        let mut sums = vec![0_u32; (width * height) as usize];
        for (y, row) in ((old.y() & 1) as usize..).zip(self.rows()) {
            for (x, &pixel) in ((old.x() & 1) as usize..).zip(row) {
                let is_cell = old.zoom() == 0 && pixel > 0;
                sums[y / 2 * width as usize + x / 2] +=
                    u32::from(if is_cell { u8::MAX } else { pixel });
            }
        }
        self.pixels = sums.iter().map(|sum| sum.div_ceil(4) as u8).collect();
        self.window =
            Viewport::new(old.x() >> 1, old.y() >> 1, width, height).zoom_out(old.zoom() + 1);
    }
}

/// Zooms shots out until one window of at most `side` pixels each way holds them all.
pub(super) fn frame_together(shots: &mut [Shot], side: u32) -> Viewport {
    let mut zoom = shots
        .iter()
        .map(|shot| shot.window.zoom())
        .max()
        .unwrap_or(0);
    loop {
        for shot in &mut *shots {
            while shot.window.zoom() < zoom {
                shot.zoom_out();
            }
        }
        let extent = |axis: fn(&Viewport) -> (i64, u32)| {
            let spans = shots
                .iter()
                .map(|shot| axis(&shot.window))
                .filter(|span| span.1 > 0);
            let start = spans.clone().map(|(start, _)| start).min().unwrap_or(0);
            let end = spans.map(|(start, length)| start + i64::from(length)).max();
            let length = u32::try_from(end.unwrap_or(1).abs_diff(start)).ok();
            Some(start).zip(length.filter(|&length| length <= side))
        };
        let across = extent(|window| (window.x(), window.width()));
        let down = extent(|window| (window.y(), window.height()));
        if let Some(((x, width), (y, height))) = across.zip(down) {
            return Viewport::new(x, y, width, height).zoom_out(zoom);
        }
        zoom += 1;
    }
}

#[cfg(test)]
mod tests {
    use life_core::Pattern;

    use super::*;

    #[test]
    fn zooming_out_lights_the_pixels_that_the_universe_would() {
        let mut acorn = Universe::new(&Pattern::builtin("acorn").unwrap()).unwrap();
        acorn.advance(700).unwrap();
        let lit = |shot: &Shot| Vec::from_iter(shot.pixels.iter().map(|&pixel| pixel > 0));
        let mut close = [Shot::take(&acorn, acorn.bounds(), 1024).unwrap()];
        let far = Shot::take(&acorn, acorn.bounds(), 20).unwrap();
        assert_eq!(frame_together(&mut close, 20), far.window);
        assert_eq!(lit(&close[0]), lit(&far));
    }
}
