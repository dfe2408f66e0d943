//! The colours of states and densities.

use life_core::Rule;

use crate::theme::{Colour, Theme, blend};

/// A rule's own colour that is nearer to the ground than this, over all channels, would not show.
const LEAST_CONTRAST: u32 = 48;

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
            (density, _) => {
                // Even one cell in a million shows.
                let shade = (f32::from(density) / 255.0).sqrt();
                blend(
                    colours.ground,
                    colours.ink,
                    0.5 + (8.0 * shade).floor() / 16.0,
                )
            }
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
}
