//! Pictures of Life patterns, DobadoBots arenas and tables of values.
//!
//! A value becomes a [`Scene`], a list of shapes, and a scene becomes SVG, PNG or GIF. Nothing
//! here touches a file or needs a font on the machine.
//!
//! ```
//! use parlour_draw::{DrawOptions, Scene, Theme};
//!
//! let options = DrawOptions::new().theme(Theme::Light);
//! let plot = Scene::values("Kayles", "heap size", &[0, 1, 2, 3, 1, 4], &options);
//! assert!(plot.to_svg().contains("<title>Kayles</title>"));
//! ```
//!
//! | feature | adds |
//! | --- | --- |
//! | `life` | `Scene::cells`, and a `Recording` of a run, for a film or a plot |
//! | `dobado` | a `Replay` of a simulation |
//! | `raster` | PNG and GIF |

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
