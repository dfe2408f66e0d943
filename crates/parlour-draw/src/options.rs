//! How a picture is to look.

#[cfg(feature = "life")]
use crate::camera::Camera;
use crate::theme::Theme;

/// The most frames of a film, after its first.
pub(crate) const MAX_FRAMES: u64 = 2000;

/// How a picture is to look. Each kind of picture heeds the options that apply to it.
///
/// ```
/// # use parlour_draw::{DrawOptions, Scene, Theme};
/// let for_print = DrawOptions::new().theme(Theme::Light);
/// assert!(Scene::values("", "", &[], &for_print).to_svg().contains("#ffffff"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DrawOptions {
    pub(crate) theme: Theme,
    pub(crate) frame_step: Option<u64>,
    pub(crate) scale: Option<u32>,
    pub(crate) grid: bool,
    #[cfg(feature = "life")]
    pub(crate) camera: Camera,
}

impl DrawOptions {
    /// The dark theme, all of the pattern, no grid, and a scale and a frame step that suit it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the colours.
    #[must_use]
    pub fn theme(mut self, theme: Theme) -> Self {
        self.theme = theme;
        self
    }

    /// Sets the generations or steps from one frame of a film to the next; 0 counts as 1.
    #[must_use]
    pub fn frame_step(mut self, step: u64) -> Self {
        self.frame_step = Some(step.max(1));
        self
    }
}

#[cfg(feature = "life")]
impl DrawOptions {
    /// Sets the pixels from one cell to the next; 0 counts as 1.
    #[must_use]
    pub fn scale(mut self, pixels: u32) -> Self {
        self.scale = Some(pixels.max(1));
        self
    }

    /// Sets whether dead cells are outlined. That takes a scale of at least 5.
    #[must_use]
    pub fn grid(mut self, grid: bool) -> Self {
        self.grid = grid;
        self
    }

    /// Sets which cells are in the picture.
    #[must_use]
    pub fn camera(mut self, camera: Camera) -> Self {
        self.camera = camera;
        self
    }
}
