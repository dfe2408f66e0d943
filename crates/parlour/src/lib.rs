//! Pure Rust libraries for three small games with deep theory, behind one name:
//!
//! | module | crates | game |
//! | --- | --- | --- |
//! | `pearls` | `pearls-core` | perfect play of misère Nim, and of heap games at large |
//! | `dobado` | `dobado-lang`, `dobado-sim` | a decision-tree language, and the arena in which its robots solve mazes |
//! | `life` | `life-core` | Conway's Life: rule families, file formats, fast engines and analyses |
//!
//! Each game is a feature of the same name, on by default. The libraries touch no file, clock or
//! global state, and give the same answer on every platform. The `parlour` command is in `parlour-cli`.
//!
//! | feature | default | adds |
//! | --- | --- | --- |
//! | `memo` | on | hashed memo tables for the game-tree search |
//! | `bitboard`, `hashlife` | on | Life's SIMD engines; HashLife |
//! | `parallel` | off | threads for Life's engines and census, and for grading programs |
//! | `gzip`, `sat`, `census` | off | compressed patterns; the search for parents; the soup census |
//! | `search` | off | finding a program for a maze |
//! | `draw`, `raster` | off | the module `draw`, with pictures as SVG; as PNG and GIF |
//! | `serde`, `arbitrary` | off | saving values; fuzzing your own code on them |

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
