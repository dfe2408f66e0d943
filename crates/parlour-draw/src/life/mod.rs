//! Pictures of Life's cells: squares, hexagons, triangles, or densities when zoomed out.
//!
//! A `Camera` takes a `Shot` of each generation that is wanted, and a `Sheet` lays them all out
//! in one frame.

mod footage;
mod palette;
mod recording;
mod sheet;
mod shot;

use life_core::Universe;

use self::footage::Footage;
pub use self::recording::Recording;
use crate::{DrawError, DrawOptions, Scene};

impl Scene {
    /// A universe as it is now, with its generation and population as the caption.
    ///
    /// Unless a scale or a grid is asked for, a pattern of more than 1,024 cells a side is zoomed
    /// out, and every live cell still shows.
    ///
    /// # Errors
    ///
    /// If a scale or a grid makes a side longer than 4,096 pixels, or the camera cannot be used.
    ///
    /// ```
    /// # use parlour_draw::{DrawOptions, Scene};
    /// let blinker = life_core::Universe::new(&"3o!".parse()?)?;
    /// let scene = Scene::cells(&blinker, &DrawOptions::new().scale(100))?;
    /// assert_eq!(scene.width(), 300 + 32);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cells(universe: &Universe, options: &DrawOptions) -> Result<Self, DrawError> {
        let mut footage = Footage::for_still(universe, options);
        footage.take(universe)?;
        let (sheet, shots) = footage.lay_out()?;
        let mut scene = sheet.backdrop(universe.to_pattern().name().unwrap_or("Life"));
        scene
            .shapes
            .extend(shots.iter().flat_map(|shot| sheet.frame(shot).shapes));
        Ok(scene)
    }
}
