//! The list of formats.

use std::fmt;

/// A format of pattern files. All are read; those in [`WRITABLE`](Self::WRITABLE) are written too.
///
/// ```
/// # use life_core::Format;
/// assert_eq!(Format::from_extension("MC"), Some(Format::Macrocell));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, `.rle`, the usual format.
    Rle,
    /// A picture below `!` comments, `.cells`.
    Plaintext,
    /// Blocks of pictures with their places.
    Life105,
    /// A line for each cell, `.lif`; also Xlife's lists of cells.
    Life106,
    /// A quadtree, `.mc`, for patterns of any size.
    Macrocell,
    /// Mirek's Cellebration, `.mcl`.
    MCell,
    /// David Bell's pictures with run counts.
    Dblife,
    /// An object's name in Catagolue, such as `xq4_153`. Making one takes running the object.
    Apgcode,
    /// A list of ships, `.sss`: a line each, with its population, rule, speed and RLE.
    Sss,
    /// A list of ships, `gliders.db`: a line each, with its name, range of rules, speed and RLE.
    GlidersDb,
}

impl Format {
    /// The formats that [`Pattern::write`](crate::Pattern::write) takes.
    pub const WRITABLE: &[Self] = &[Self::Rle, Self::Plaintext, Self::Life106, Self::Macrocell];

    /// The format to write for a file's extension, without its dot and in any letter case: `rle`,
    /// `cells` or `txt`, `lif` or `life`, and `mc`. Reading never looks at an extension.
    ///
    /// ```
    /// # use life_core::Format;
    /// assert_eq!(Format::from_extension("cells"), Some(Format::Plaintext));
    /// ```
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "rle" => Some(Self::Rle),
            "cells" | "txt" => Some(Self::Plaintext),
            "lif" | "life" => Some(Self::Life106),
            "mc" => Some(Self::Macrocell),
            _ => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rle => "RLE",
            Self::Plaintext => "plaintext",
            Self::Life105 => "Life 1.05",
            Self::Life106 => "Life 1.06",
            Self::Macrocell => "macrocell",
            Self::MCell => "MCell",
            Self::Dblife => "dblife",
            Self::Apgcode => "apgcode",
            Self::Sss => "sss",
            Self::GlidersDb => "gliders.db",
        })
    }
}
