#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
// Scenes, themes and options are the same whichever games use them.
#![cfg_attr(
    not(all(feature = "life", feature = "dobado", feature = "raster")),
    allow(dead_code)
)]

#[cfg(feature = "life")]
mod camera;
#[cfg(feature = "dobado")]
mod dobado;
mod error;
#[cfg(feature = "life")]
mod life;
mod options;
mod plot;
#[cfg(feature = "raster")]
mod raster;
mod scene;
mod svg;
mod theme;

#[cfg(feature = "life")]
pub use camera::Camera;
#[cfg(feature = "dobado")]
pub use dobado::Replay;
pub use error::DrawError;
#[cfg(feature = "life")]
pub use life::Recording;
pub use options::DrawOptions;
pub use scene::Scene;
pub use theme::Theme;
