//! Where a pattern is to go, checked before the work that makes it is done.

use std::path::Path;

use anyhow::{Result, ensure};
use parlour::life::Pattern;

use crate::console::{plain, warn};
use crate::files::{self, PatternFormat};

#[derive(Clone, Copy)]
pub(super) struct PatternOut<'a> {
    path: &'a Path,
    format: PatternFormat,
}

impl<'a> PatternOut<'a> {
    pub(super) fn new(path: &'a Path) -> Result<Self> {
        let format = PatternFormat::of(path)?;
        files::check_writable(path)?;
        Ok(Self { path, format })
    }

    /// For several patterns, which only RLE can hold one after another.
    pub(super) fn for_many(path: &'a Path) -> Result<Self> {
        let out = Self::new(path)?;
        ensure!(
            out.format.is_rle(),
            "{}: several patterns need .rle",
            files::cannot_write(path)
        );
        Ok(out)
    }

    pub(super) fn save(self, pattern: &Pattern) -> Result<()> {
        self.save_all([pattern.clone()])
    }

    pub(super) fn save_all(self, patterns: impl IntoIterator<Item = Pattern>) -> Result<()> {
        let mut misreading = None;
        let patterns = patterns.into_iter().inspect(|pattern| {
            misreading = misreading.or_else(|| self.format.misreading(pattern));
        });
        self.format.save_all(self.path, patterns)?;
        if let Some(why) = misreading {
            warn(format_args!(
                "{}: {why}",
                plain(&self.path.to_string_lossy())
            ));
        }
        Ok(())
    }
}
