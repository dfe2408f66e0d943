#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(all(
    doctest,
    feature = "default",
    feature = "raster",
    feature = "search",
    feature = "parallel",
    feature = "gzip",
    feature = "sat",
    feature = "census",
    feature = "serde"
))]
mod manual;

#[doc(inline)]
pub use parlour_base::{Status, Task};

#[cfg(feature = "life")]
#[doc(inline)]
pub use life_core as life;
#[cfg(feature = "draw")]
#[doc(inline)]
pub use parlour_draw as draw;
#[cfg(feature = "pearls")]
#[doc(inline)]
pub use pearls_core as pearls;

/// The DobadoBots language, and the arena in which its robots solve mazes.
#[cfg(feature = "dobado")]
pub mod dobado {
    pub use dobado_lang::*;
    pub use dobado_sim::*;
}
