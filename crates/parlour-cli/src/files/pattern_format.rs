//! Saving a pattern in the format that a file's name asks for.

use std::path::Path;

use anyhow::{Context, Result};
use parlour::life::format::GollyMisreading;
use parlour::life::{Format, Pattern};

use super::destination::is_stream;
use super::output::{cannot_write, extension, replace};

/// A format of patterns, which may be gzipped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PatternFormat {
    format: Format,
    gzipped: bool,
}

impl PatternFormat {
    /// The format for a name such as `gun.rle` or `gun.mc.gz`. A stream with no such name gets RLE.
    pub(crate) fn of(path: &Path) -> Result<Self> {
        let gzipped = extension(path) == "gz";
        let inner = if gzipped {
            &path.with_extension("")
        } else {
            path
        };
        let format = Format::from_extension(&extension(inner))
            .or_else(|| is_stream(path).then_some(Format::Rle))
            .context("a pattern's name ends in .rle, .cells, .lif or .mc, and then .gz if you like")
            .with_context(|| cannot_write(path))?;
        Ok(Self { format, gzipped })
    }

    /// Why Golly would open the saved file as another pattern, if it would.
    pub(crate) fn misreading(self, pattern: &Pattern) -> Option<GollyMisreading> {
        pattern.golly_misreading(self.format)
    }

    pub(crate) fn is_rle(self) -> bool {
        self.format == Format::Rle
    }

    /// Replaces the file whole.
    pub(crate) fn save(self, path: &Path, pattern: &Pattern) -> Result<()> {
        self.save_all(path, [pattern.clone()])
    }

    /// Replaces the file with one pattern after another.
    pub(crate) fn save_all(
        self,
        path: &Path,
        patterns: impl IntoIterator<Item = Pattern>,
    ) -> Result<()> {
        replace(path, |out| {
            for pattern in patterns {
                if self.gzipped {
                    out.write_all(&pattern.write_gzipped(self.format)?)?
                } else {
                    pattern.write_to(self.format, &mut *out)?
                }
            }
            Ok(())
        })
    }
}
