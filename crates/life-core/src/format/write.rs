//! Writing a pattern in a chosen format.

use std::{fmt, io};

use super::error::WriteError;
use super::kind::Format;
use super::layout::MAX_STRIPS;
use super::output::Output;
use super::{life105, macrocell, plaintext, rle};
use crate::pattern::Pattern;

/// Past this many strips a pattern prints as macrocell.
const MAX_PRINTED_STRIPS: usize = 1 << 20;

impl Pattern {
    /// The text of a file that reads back as an equal pattern: with its name, comments, rule,
    /// position and generation. A rule file is written below the cells.
    ///
    /// A reader cuts the cells outside a file's grid. So a pattern that has any is written as
    /// [`on_grid`](Self::on_grid) gives it, which is how a universe would run it.
    ///
    /// Macrocell takes time in proportion to the quadtree's nodes, and the others to their text.
    ///
    /// # Errors
    ///
    /// If the format is not written, or cannot hold the pattern's states or size; or if the
    /// pattern does not fit its grid.
    ///
    /// ```
    /// # use life_core::{Format, Pattern};
    /// let blinker: Pattern = "OOO".parse()?;
    /// assert_eq!(blinker.write(Format::Rle)?, "x = 3, y = 1, rule = B3/S23\n3o!\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(&self, format: Format) -> Result<String, WriteError> {
        Output::collect(|out| self.write_into(format, out))
    }

    /// As [`write`](Self::write), but hands the text on in pieces and never holds it whole.
    ///
    /// # Errors
    ///
    /// The writer's own; or, before anything is written, one that wraps a [`WriteError`].
    ///
    /// ```
    /// # use life_core::{Format, Pattern};
    /// let mut file = Vec::new();
    /// "OOO".parse::<Pattern>()?.write_to(Format::Rle, &mut file)?;
    /// assert!(file.ends_with(b"3o!\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_to(&self, format: Format, mut writer: impl io::Write) -> io::Result<()> {
        Output::stream(&mut writer, |out| self.write_into(format, out)).map_err(io::Error::other)?
    }

    /// As [`write`](Self::write), gzipped.
    ///
    /// # Errors
    ///
    /// As for [`write`](Self::write).
    ///
    /// ```
    /// # use life_core::{Format, Pattern, PatternFile};
    /// let blinker: Pattern = "OOO".parse()?;
    /// let packed = blinker.write_gzipped(Format::Rle)?;
    /// assert_eq!(PatternFile::read(&packed)?.into_pattern(), blinker);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "gzip")]
    pub fn write_gzipped(&self, format: Format) -> Result<Vec<u8>, WriteError> {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
        let written = Output::stream(&mut packer, |out| self.write_into(format, out))?;
        // From memory into memory, neither step can fail.
        Ok(written.and_then(|()| packer.finish()).unwrap_or_default())
    }

    /// Each format checks its limits before it writes anything.
    fn write_into(&self, format: Format, out: &mut Output<'_>) -> Result<(), WriteError> {
        self.as_written()?.write_within(format, MAX_STRIPS, out)
    }

    fn as_written(&self) -> Result<Self, WriteError> {
        self.on_grid().map_err(|_| WriteError::DoesNotFit)
    }

    fn write_within(
        &self,
        format: Format,
        max_rle_strips: usize,
        out: &mut Output<'_>,
    ) -> Result<(), WriteError> {
        match format {
            Format::Rle => rle::write(self, max_rle_strips, out),
            Format::Plaintext => plaintext::write(self, out),
            Format::Life106 => life105::write(self, out),
            Format::Macrocell => macrocell::write(self, out),
            _ => Err(WriteError::ReadOnly(format)),
        }?;
        #[cfg(feature = "rule-files")]
        super::carried::write(self.rule(), format, out);
        Ok(())
    }

    /// RLE, or macrocell for a large pattern, with each cell where it is.
    pub(crate) fn to_text(&self) -> Result<String, WriteError> {
        let text =
            |format, max_strips| Output::collect(|out| self.write_within(format, max_strips, out));
        text(Format::Rle, MAX_PRINTED_STRIPS)
            .or_else(|_| text(Format::Macrocell, MAX_STRIPS))
            .or_else(|_| text(Format::Rle, MAX_STRIPS))
    }
}

/// Prints RLE, or macrocell past 2^20 pieces of 64 cells. A pattern that does not fit its grid, or
/// that no format can hold, prints the reason instead.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_written().and_then(|pattern| pattern.to_text()) {
            Ok(text) => f.write_str(text.trim_end()),
            Err(error) => error.fmt(f),
        }
    }
}
