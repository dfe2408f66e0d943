//! Plots of one quantity against another, both from zero.

use std::collections::BTreeSet;
use std::iter;

use crate::options::DrawOptions;
use crate::scene::{Block, LETTER_HEIGHT, LETTER_WIDTH, Scene, Shape, Spot};
use crate::theme::Theme;

const WIDTH: u32 = 640;
const HEIGHT: u32 = 320;
/// The edges of the area that holds the data.
const LEFT: u32 = 72;
const RIGHT: u32 = WIDTH - 32;
const TOP: u32 = 36;
const BOTTOM: u32 = HEIGHT - 44;

impl Scene {
    /// A table of values, such as the Grundy values of heaps 0, 1, 2 and so on: a dot for each.
    /// `across` names the index.
    ///
    /// Dots on one pixel are drawn once, so a file's size does not follow the table's.
    ///
    /// ```
    /// # use parlour_draw::{DrawOptions, Scene};
    /// let plot = Scene::values("Kayles", "heap size", &[0, 1, 2, 3, 1], &DrawOptions::new());
    /// assert_eq!((plot.width(), plot.height()), (640, 320));
    /// ```
    pub fn values(title: &str, across: &str, values: &[u64], options: &DrawOptions) -> Self {
        let highest = values.iter().max().map_or(0.0, |&value| value as f64);
        let axes = Axes::new(values.len().saturating_sub(1) as f64, highest);
        let mut scene = axes.scene(title, across, options.theme);
        let side = match values.len() {
            0..=200 => 5,
            201..=1000 => 3,
            1001..=20_000 => 2,
            _ => 1,
        };
        // `collect` would first make a list of them all.
        let mut dots = BTreeSet::new();
        dots.extend(values.iter().enumerate().map(|(index, &value)| {
            let (x, y) = axes.place(index as f64, value as f64);
            Block::new(x as u32 - side / 2, y as u32 - side / 2, side, side)
        }));
        scene.add(
            Shape::Blocks(dots.into_iter().collect()),
            options.theme.colours().players[0],
        );
        scene
    }

    /// A line through `points`, which are finite.
    pub(crate) fn curve(title: &str, across: &str, points: &[(f64, f64)], theme: Theme) -> Self {
        let (right, top) = (points.iter()).fold((0.0, 0.0), |(a, b), &(x, y)| (x.max(a), y.max(b)));
        let axes = Axes::new(right, top);
        let mut scene = axes.scene(title, across, theme);
        // The first point comes twice, so that a single one shows.
        let points = points.iter().take(1).chain(points);
        let lines = vec![points.map(|&(x, y)| axes.place(x, y)).collect()];
        scene.add(
            Shape::Lines { lines, width: 1.5 },
            theme.colours().players[0],
        );
        scene
    }
}

/// The values at the right and top edges.
struct Axes {
    right: f64,
    top: f64,
}

impl Axes {
    fn new(right: f64, top: f64) -> Self {
        Self {
            right: right.max(1.0),
            top: top.max(1.0),
        }
    }

    fn place(&self, x: f64, y: f64) -> Spot {
        let x = f64::from(LEFT) + x / self.right * f64::from(RIGHT - LEFT);
        let y = f64::from(BOTTOM) - y / self.top * f64::from(BOTTOM - TOP);
        (x as f32, y as f32)
    }

    /// The empty plot: its grid, numbers and titles.
    fn scene(&self, title: &str, across: &str, theme: Theme) -> Scene {
        let mut scene = Scene::new(WIDTH, HEIGHT, theme, title);
        let length = |text: &str| LETTER_WIDTH * text.chars().take(WIDTH as usize).count() as u32;
        let mut grid = Vec::new();
        for (value, label) in ticks(self.right) {
            let x = self.place(value, 0.0).0 as u32;
            grid.push(Block::new(x, TOP, 1, BOTTOM - TOP + 4));
            scene.text(x - length(&label) / 2, BOTTOM + 6, &label);
        }
        for (value, label) in ticks(self.top) {
            let y = self.place(0.0, value).1 as u32;
            grid.push(Block::new(LEFT - 4, y, RIGHT - LEFT + 4, 1));
            scene.text(LEFT - 8 - length(&label), y - LETTER_HEIGHT / 2, &label);
        }
        scene.add(Shape::Blocks(grid), theme.colours().faint);
        scene.text(LEFT, 10, title);
        let middle = (LEFT + RIGHT).saturating_sub(length(across)) / 2;
        scene.text(middle, HEIGHT - 20, across);
        scene
    }
}

/// At most nine round whole numbers from zero to `end`, with labels of at most seven letters.
fn ticks(end: f64) -> impl Iterator<Item = (f64, String)> {
    let powers = iter::successors(Some(1.0), |power| Some(power * 10.0));
    let mut steps = powers.flat_map(|power| [power, 2.0 * power, 5.0 * power]);
    let step = steps.find(|step| end / step <= 8.0).unwrap_or(end);
    (0..=(end / step) as u32).map(move |index| {
        let value = f64::from(index) * step;
        let label = if end < 1e6 || index == 0 {
            format!("{value:.0}")
        } else {
            format!("{value:.1e}").replace(".0e", "e")
        };
        (value, label)
    })
}

#[cfg(test)]
mod tests {
    use super::ticks;

    #[test]
    fn ticks_are_round_whole_numbers() {
        let labels = |end| {
            ticks(end)
                .map(|(_, label)| label)
                .collect::<Vec<_>>()
                .join(" ")
        };
        assert_eq!(labels(1.0), "0 1");
        assert_eq!(labels(1103.0), "0 200 400 600 800 1000");
        assert_eq!(labels(2.6e12), "0 5e11 1e12 1.5e12 2e12 2.5e12");
    }
}
