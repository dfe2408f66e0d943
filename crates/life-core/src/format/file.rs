//! Reading a file in any format.

use std::str::FromStr;

#[cfg(feature = "rule-files")]
use super::carried::Carried;
use super::drawing::Drawing;
use super::error::{ReadError, ReadErrorKind, ReadWarning};
use super::reader::{Fault, Reader};
use super::{
    Format, ReadOptions, apgcode, detect, life105, lines, macrocell, mcell, pasted, plaintext, rle,
};
use crate::decode::{self, UnpackError};
use crate::pattern::Pattern;
use crate::rule::Marks;

/// What a file holds: one or more patterns, their format, and any warnings.
///
/// The format is told from the content. The bytes may be UTF-8, UTF-16 or Latin-1, with any line
/// ends, and with the `gzip` feature they may be gzipped. For text, `parse` on [`Pattern`] is the
/// short form.
///
/// ```
/// # use life_core::{Format, PatternFile};
/// let file = PatternFile::read(b"!Name: Glider\r\n.O\r\n..O\r\nOOO\r\n")?;
/// assert_eq!(file.format(), Format::Plaintext);
/// assert!(file.warnings().is_empty());
/// assert_eq!(file.into_pattern().name(), Some("Glider"));
/// # Ok::<(), life_core::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PatternFile {
    format: Format,
    patterns: Vec<Pattern>,
    warnings: Vec<ReadWarning>,
}

impl PatternFile {
    /// Reads a file's bytes, in time linear in their length and the cells that they draw.
    ///
    /// # Errors
    ///
    /// If the bytes are no pattern, name a rule that is not supported, or pass a limit.
    ///
    /// ```
    /// # use life_core::PatternFile;
    /// let file = PatternFile::read(b"Two blinkers\n###\nand\n#\n#\n#")?;
    /// assert_eq!(file.patterns().len(), 2);
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Self::read_with(bytes, &ReadOptions::new())
    }

    /// As [`read`](Self::read), with another rule or memory limit.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    ///
    /// ```
    /// # use life_core::{PatternFile, ReadOptions, ReadWarningKind};
    /// let as_life = ReadOptions::new().rule("Life".parse()?);
    /// let file = PatternFile::read_with(b"x = 2, y = 1, rule = /2/3\nAB!", &as_life)?;
    /// assert_eq!(file.warnings()[0].kind, ReadWarningKind::StatesLowered);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_with(bytes: &[u8], options: &ReadOptions) -> Result<Self, ReadError> {
        let bytes = decode::unpack(bytes, options.memory_limit).map_err(|error| ReadError {
            line: 1,
            column: 1,
            kind: match error {
                UnpackError::Archive => ReadErrorKind::Archive,
                UnpackError::Gzip(why) => ReadErrorKind::Gzip(why),
                UnpackError::TooLarge(limit) => ReadErrorKind::MemoryLimit(limit),
            },
        })?;
        let text = pasted::clean(decode::decode(&bytes));
        // Quotes come off only if need be: a reply's own pattern counts before one that it quotes.
        Self::read_text(&text, options).or_else(|error| {
            match error.kind.is_syntax().then(|| pasted::unquote(&text)) {
                Some(Some(bare)) => Self::read_text(&bare, options),
                _ => Err(error),
            }
        })
    }

    fn read_text(text: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        let unmarked = text
            .trim_end()
            .strip_suffix(Marks::KEPT)
            .filter(|text| text.ends_with(['\n', '\r']));
        let mut reader = Reader::new(unmarked.unwrap_or(text).as_bytes(), options);
        reader.keeps_marks |= unmarked.is_some();
        #[cfg(feature = "rule-files")]
        if let carried @ [_, ..] = &Carried::find_all(text)[..] {
            let rest = Carried::blank_out(carried, text);
            let mut reader = reader.anew();
            reader.text = &rest;
            reader.carried = carried;
            let read = Self::read_by(reader);
            let is_faulty =
                matches!(&read, Err(error) if matches!(error.kind, ReadErrorKind::RuleFile(_)));
            // A rule file that no pattern names is only a comment.
            if is_faulty || carried.iter().any(Carried::was_read) {
                return read;
            }
        }
        Self::read_by(reader)
    }

    fn read_by(mut reader: Reader<'_>) -> Result<Self, ReadError> {
        let (format, patterns) = read_any(&mut reader).map_err(|Fault { at, kind }| {
            let (line, column) = lines::locate(reader.text, at);
            ReadError { line, column, kind }
        })?;
        Ok(Self {
            format,
            patterns,
            warnings: reader.warnings,
        })
    }

    /// The format that the file is in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The patterns, in order. There is at least one; RLE, pictures and apgcodes can have more.
    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// The first pattern.
    ///
    /// ```
    /// let file = life_core::PatternFile::read(b"xs4_33\nxp2_7")?;
    /// assert_eq!(file.into_pattern().population(), 4);
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    pub fn into_pattern(self) -> Pattern {
        self.patterns.into_iter().next().unwrap_or_default()
    }

    /// What may not have been read as its author meant.
    pub fn warnings(&self) -> &[ReadWarning] {
        &self.warnings
    }
}

/// A file's format and its patterns.
type Contents = (Format, Vec<Pattern>);

fn read_any(reader: &mut Reader<'_>) -> Result<Contents, Fault> {
    if let Some((format, body)) = detect::by_header(reader) {
        return read_as(reader, format, body);
    }
    let mut unused = reader.anew();
    let read = detect::by_cells(reader).and_then(|(format, body)| read_as(reader, format, body));
    let has_no_cells = match &read {
        Ok((Format::Plaintext | Format::Dblife, patterns)) => patterns[0].is_empty(),
        Ok(_) => false,
        Err(fault) => fault.kind.is_syntax(),
    };
    if let Some(drawing) = has_no_cells.then(|| Drawing::find(reader)).flatten() {
        let patterns = drawing.read(&mut unused)?;
        if !patterns.is_empty() {
            *reader = unused;
            return Ok((Format::Plaintext, patterns));
        }
    }
    read
}

/// `body` is the offset from which the text is in `format`; above it there may be a title.
fn read_as(reader: &mut Reader<'_>, format: Format, body: usize) -> Result<Contents, Fault> {
    let (format, pattern) = match format {
        Format::Rle => return Ok((format, rle::read(reader, body)?)),
        Format::Apgcode => return Ok((format, apgcode::read(reader)?)),
        Format::Plaintext | Format::Dblife => plaintext::read(reader, body)?,
        Format::Life105 | Format::Life106 => (format, life105::read(reader, body)?),
        Format::Macrocell => (format, macrocell::read(reader, body)?),
        Format::MCell => (format, mcell::read(reader)?),
    };
    Ok((format, vec![pattern]))
}

/// Reads the first pattern of a text in any format, passing over warnings.
impl FromStr for Pattern {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        PatternFile::read(text.as_bytes()).map(PatternFile::into_pattern)
    }
}
