//! Which cells are in a picture.

use life_core::Rect;

/// Which cells are in a picture or a film.
///
/// ```
/// # use life_core::{Pattern, Universe};
/// # use parlour_draw::{Camera, DrawOptions, Scene};
/// let mut acorn = Universe::new(&Pattern::builtin("acorn").unwrap())?;
/// acorn.advance(5206)?;
/// let picture = |camera| Scene::cells(&acorn, &DrawOptions::new().camera(camera).scale(1));
/// assert!(picture(Camera::Core)?.height() < picture(Camera::Whole)?.height() / 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Camera {
    /// It stands still, and sees every cell of every frame.
    #[default]
    Whole,
    /// It keeps the pattern in the middle, as for a spaceship.
    Follow,
    /// It stands still, and sees all but the spaceships of up to 256 cells, such as escaping
    /// gliders. If there is nothing else it sees them too.
    Core,
    /// It sees this rectangle.
    Crop(Rect),
}
