//! The colours of states and densities.

use std::collections::BTreeMap;

use life_core::{Grid, Rule, Universe, UniverseError, Viewport};

use crate::theme::{Colour, Theme, blend};

/// A rule's own colour that is nearer to the ground than this, over all channels, would not show.
const LEAST_CONTRAST: u32 = 48;

/// The most cells that are visited to colour zoomed-out pixels, which takes much of a frame.
const MOST_VISITED: u64 = 1 << 20;

impl Theme {
    /// The red, green and blue of each byte that [`Universe::render`](life_core::Universe::render)
    /// gives at a zoom, for those who paint pixels themselves. A rule's own colours come first.
    ///
    /// ```
    /// # use parlour_draw::Theme;
    /// let palette = Theme::Light.palette(&life_core::Rule::default(), 0);
    /// assert_eq!(palette[..2], [[255, 255, 255], [0, 0, 0]]);
    /// ```
    pub fn palette(self, rule: &Rule, zoom: u32) -> [[u8; 3]; 256] {
        let colours = self.colours();
        // Paper stays white, whatever the rule's own ground.
        let own = rule
            .state_colour(0)
            .filter(|_| self == Self::Dark && zoom == 0);
        let ground = own.unwrap_or(colours.ground);
        std::array::from_fn(|byte| match (byte as u8, zoom) {
            (0, _) => ground,
            (state, 0) => self.state_colour(rule, state, ground),
            (density, _) => blend(colours.ground, colours.ink, shade(density)),
        })
    }

    fn state_colour(self, rule: &Rule, state: u8, ground: Colour) -> Colour {
        let colours = self.colours();
        let alive = rule.colours();
        if let Some(own) = rule.state_colour(state) {
            let contrast = (0..3).map(|i| u32::from(own[i].abs_diff(ground[i])));
            let opposite = ground.map(|channel| if channel < 128 { u8::MAX } else { 0 });
            if contrast.sum::<u32>() < LEAST_CONTRAST {
                opposite
            } else {
                own
            }
        } else if state > alive {
            let oldest = rule.states().saturating_sub(3).max(1);
            let age = f32::from(state - alive - 1) / f32::from(oldest);
            blend(
                colours.dying[0],
                colours.dying[1],
                (age.min(1.0) * 64.0).round() / 64.0,
            )
        } else if alive > 1 {
            colours.players[usize::from(state - 1) % colours.players.len()]
        } else {
            colours.ink
        }
    }

    /// The red, green and blue of each pixel of a viewport, row by row.
    ///
    /// A zoomed-out pixel has the mean colour of the cells under it, and is fainter where they are
    /// few. If the pattern has more than 2^20 cells, all count as state 1 for that. A bounded grid is
    /// shown once, with dead cells around it.
    ///
    /// # Errors
    ///
    /// As for [`Universe::render`].
    ///
    /// ```
    /// # use life_core::{Universe, Viewport};
    /// # use parlour_draw::Theme;
    /// let red_block = Universe::new(&"x = 2, y = 2, rule = Immigration\n2B$2B!".parse()?)?;
    /// let pixel = Viewport::new(0, 0, 1, 1);
    /// let near = Theme::Dark.pixels(&red_block, &pixel)?;
    /// assert_eq!(Theme::Dark.pixels(&red_block, &pixel.zoom_out(1))?, near);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pixels(
        self,
        universe: &Universe,
        viewport: &Viewport,
    ) -> Result<Vec<[u8; 3]>, UniverseError> {
        let mut bytes = vec![0; viewport.width() as usize * viewport.height() as usize];
        universe.render(viewport, &mut bytes)?;
        blank_beyond_grid(universe.rule().grid(), viewport, &mut bytes);
        let states = self.palette(universe.rule(), 0);
        let is_zoomed_out = viewport.zoom() > 0;
        let faded = |colour: Colour, density: u8| match density {
            0 => states[0],
            _ => blend(states[0], colour, shade(density)),
        };
        let palette = if is_zoomed_out {
            std::array::from_fn(|density| faded(states[1], density as u8))
        } else {
            states
        };
        let mut pixels: Vec<Colour> = bytes.iter().map(|&byte| palette[byte as usize]).collect();

        let has_colours = universe.rule().states() > 2;
        if is_zoomed_out && has_colours && universe.population() <= MOST_VISITED {
            for (index, mixture) in mixtures(universe, viewport, &states) {
                pixels[index] = faded(mixture.mean(), bytes[index]);
            }
        }
        Ok(pixels)
    }
}

/// `render` repeats a grid past a joined edge, and a window shows it once.
fn blank_beyond_grid(grid: Grid, viewport: &Viewport, bytes: &mut [u8]) {
    if grid.is_open() || viewport.zoom() > 0 || bytes.is_empty() {
        return;
    }
    for (down, row) in (0..).zip(bytes.chunks_mut(viewport.width() as usize)) {
        let y = viewport.y().saturating_add(down);
        for (across, byte) in (0..).zip(row) {
            if *byte != 0 && !grid.contains(viewport.x().saturating_add(across), y) {
                *byte = 0;
            }
        }
    }
}

/// How much of a cell's colour a zoomed-out pixel has. Even one cell in a million shows.
fn shade(density: u8) -> f32 {
    let strength = (f32::from(density) / 255.0).sqrt();
    0.5 + (8.0 * strength).floor() / 16.0
}

/// The colours of the cells under one pixel.
#[derive(Default)]
struct Mixture {
    sums: [u64; 3],
    cells: u64,
}

impl Mixture {
    fn add(&mut self, colour: Colour) {
        for (sum, channel) in self.sums.iter_mut().zip(colour) {
            *sum += u64::from(channel);
        }
        self.cells += 1;
    }

    fn mean(&self) -> Colour {
        self.sums.map(|sum| (sum / self.cells) as u8)
    }
}

/// The mixture under each pixel that has cells, by the pixel's index.
fn mixtures(
    universe: &Universe,
    viewport: &Viewport,
    states: &[Colour; 256],
) -> BTreeMap<usize, Mixture> {
    let place = |cell: i64, first: i64, pixels: u32| {
        let pixel = (cell >> viewport.zoom().min(i64::BITS - 1)).checked_sub(first)?;
        (0..i64::from(pixels))
            .contains(&pixel)
            .then_some(pixel as usize)
    };
    let mut mixtures: BTreeMap<usize, Mixture> = BTreeMap::new();
    for cell in universe.cells() {
        let column = place(cell.x, viewport.x(), viewport.width());
        let row = place(cell.y, viewport.y(), viewport.height());
        if let Some((column, row)) = column.zip(row) {
            let index = row * viewport.width() as usize + column;
            mixtures
                .entry(index)
                .or_default()
                .add(states[cell.state as usize]);
        }
    }
    mixtures
}
