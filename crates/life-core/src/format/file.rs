//! Reading a file in any format.

use std::borrow::Cow;
use std::str::FromStr;

#[cfg(feature = "rule-files")]
use super::carried::Carried;
use super::drawing::Drawing;
use super::error::{Fault, ReadError, ReadErrorKind};
use super::kind::Format;
use super::lines::Locator;
use super::options::ReadOptions;
use super::reader::Reader;
use super::warning::{Omission, ReadWarning, ReadWarningKind};
use super::{apgcode, detect, life105, macrocell, mcell, pasted, plaintext, rle, ship_list};
use crate::decode::{self, UnpackError};
use crate::pattern::Pattern;

/// The line with which version 0.1 ended the text of a History pattern or rule. It is passed over.
pub(crate) const OLD_MARKS_LINE: &str = "#@MARKS";

/// What a file holds: one or more patterns, their format, and any warnings.
///
/// The format is told from the content. The text is UTF-8, or what a byte order mark names, with
/// any line ends. With the `gzip` feature it may be gzipped. For text, `parse` on [`Pattern`] is
/// the short form.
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
    errors: Vec<ReadError>,
    omission: Option<Omission>,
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

    /// As [`read`](Self::read), with another rule, grid or memory limit.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    ///
    /// ```
    /// # use life_core::{PatternFile, ReadOptions};
    /// let as_life = ReadOptions::new().rule("Life".parse()?);
    /// let file = PatternFile::read_with(b"x = 2, y = 1, rule = /2/3\nAB!", &as_life)?;
    /// assert_eq!(file.into_pattern().population(), 1); // The dying cell is left out.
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
        let (mut text, is_malformed) = decode::decode_checked(&bytes);
        // UTF-16 without a byte order mark has a zero byte beside each character of a pattern.
        let has_zeros = text.bytes().take(2).any(|byte| byte == 0);
        if !is_malformed && !has_zeros {
            return Self::read_pasted(text, options);
        }
        let first = text.find(['\0', char::REPLACEMENT_CHARACTER]);
        let (line, column) = Locator::new(text.as_bytes()).locate(first.unwrap_or(0));
        text = text.replace('\0', "").into();
        // A tool that works on bytes leaves half a character when it ends UTF-16 with a line break.
        let text = text.trim_end_matches(char::REPLACEMENT_CHARACTER);
        match Self::read_pasted(text.into(), options) {
            Ok(mut file) => {
                let kind = ReadWarningKind::Encoding;
                file.warnings.insert(0, ReadWarning { line, column, kind });
                file.omission.get_or_insert(Omission::UndecodedBytes);
                Ok(file)
            }
            Err(error) if error.kind.is_syntax() && line <= error.line => {
                let kind = ReadErrorKind::Encoding;
                Err(ReadError { line, column, kind })
            }
            Err(error) => Err(error),
        }
    }

    /// Reads a text that may have come through a forum or mail.
    fn read_pasted(text: Cow<'_, str>, options: &ReadOptions) -> Result<Self, ReadError> {
        let text = pasted::clean(text);
        let read = Self::read_text(&text, options);
        // Quotes come off only if need be: a reply's own pattern counts before one that it quotes.
        if read.as_ref().is_err_and(|error| error.kind.is_syntax())
            && let Some(bare) = pasted::unquote(&text)
        {
            return Self::read_text(&bare, options);
        }
        read
    }

    fn read_text(text: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        let text = match text.trim_end().strip_suffix(OLD_MARKS_LINE) {
            Some(above) if above.ends_with(['\n', '\r']) => above,
            _ => text,
        };
        #[cfg(feature = "rule-files")]
        if let Some(read) = Self::read_with_rule_files(text, options) {
            return read;
        }
        Self::read_by(Reader::new(text.as_bytes(), options))
    }

    /// Reads a text that carries rule files. `None` if no pattern names one: they are then comments.
    #[cfg(feature = "rule-files")]
    fn read_with_rule_files(text: &str, options: &ReadOptions) -> Option<Result<Self, ReadError>> {
        let carried = Carried::find_all(text);
        if carried.is_empty() {
            return None;
        }
        let rest = Carried::blank_out(&carried, text);
        let mut reader = Reader::new(&rest, options);
        reader.carried = &carried;
        let is_needed = || carried.iter().any(Carried::was_read);
        match Self::read_by(reader) {
            Ok(mut file) if is_needed() => {
                let rule = file.patterns[0].rule();
                if !carried.iter().all(|carried| carried.defines(rule)) {
                    file.omission.get_or_insert(Omission::RuleFile);
                }
                Some(Ok(file))
            }
            Ok(_) => None,
            Err(error) => match error.kind {
                ReadErrorKind::Empty => {
                    let kind = ReadErrorKind::OnlyRuleFile;
                    Some(Err(ReadError { kind, ..error }))
                }
                ReadErrorKind::RuleFile(_) => Some(Err(error)),
                _ => is_needed().then_some(Err(error)),
            },
        }
    }

    fn read_by(mut reader: Reader<'_>) -> Result<Self, ReadError> {
        let mut locator = Locator::new(reader.text);
        let mut place = |Fault { at, kind }| {
            let (line, column) = locator.locate(at);
            ReadError { line, column, kind }
        };
        let (format, patterns) = read_any(&mut reader).map_err(&mut place)?;
        debug_assert!(!patterns.is_empty());
        Ok(Self {
            format,
            patterns,
            warnings: reader.warnings,
            errors: reader.faults.into_iter().map(place).collect(),
            omission: reader.omission,
        })
    }

    /// The format that the file is in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The patterns, in order. There is at least one.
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

    /// For a file of many patterns, why each one that is not in [`patterns`](Self::patterns) could
    /// not be read.
    ///
    /// ```
    /// let file = life_core::PatternFile::read(b"x = 1, y = 1\no!\nx = 1, y = 1\n?!")?;
    /// assert_eq!((file.patterns().len(), file.errors()[0].line), (1, 4));
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    pub fn errors(&self) -> &[ReadError] {
        &self.errors
    }

    /// Something that the file holds and its first pattern does not. If this is `None`, the file
    /// was read whole, and the pattern may be saved over it.
    ///
    /// ```
    /// # use life_core::format::{Omission, PatternFile};
    /// assert_eq!(PatternFile::read(b"xs4_33")?.omission(), None);
    /// assert_eq!(PatternFile::read(b"xs4_33\nxp2_7")?.omission(), Some(Omission::FurtherPatterns));
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    pub fn omission(&self) -> Option<Omission> {
        self.omission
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
    if has_no_cells && let Some(drawing) = Drawing::find(&unused) {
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
    let patterns = match format {
        Format::Rle => rle::read(reader, body)?,
        Format::Apgcode => apgcode::read(reader)?,
        Format::Sss | Format::GlidersDb => ship_list::read(reader, format, body)?,
        _ => return read_joined(reader, format, body),
    };
    Ok((format, patterns))
}

/// Reads a format that holds one pattern a file, where files may have been joined end to end.
fn read_joined(reader: &mut Reader<'_>, format: Format, body: usize) -> Result<Contents, Fault> {
    let text = reader.text;
    let read_one = |reader: &mut Reader<'_>, body: usize| match format {
        Format::Life105 | Format::Life106 => Ok((format, life105::read(reader, body)?)),
        Format::Macrocell => Ok((format, macrocell::read(reader, body)?)),
        Format::MCell => Ok((format, mcell::read(reader)?)),
        _ => plaintext::read(reader, body),
    };
    let end_of = |body: usize| detect::next_file(text, format, body).unwrap_or(text.len());
    reader.text = &text[..end_of(body)];
    let (found, first) = read_one(reader, body)?;
    let mut patterns = vec![first];
    while reader.text.len() < text.len() {
        let start = reader.text.len();
        reader.start = start;
        reader.text = &text[..end_of(start)];
        match reader
            .afford(0, start)
            .and_then(|()| read_one(reader, start))
        {
            Ok((_, pattern)) => reader.add(&mut patterns, pattern, start),
            Err(fault) => {
                if !reader.pass_over(fault) {
                    break;
                }
            }
        }
    }
    Ok((found, patterns))
}

/// Reads what `Serialize` wrote, as it was.
#[cfg(feature = "serde")]
pub(crate) fn read_serialized(text: &str) -> Result<Pattern, ReadError> {
    let options = ReadOptions {
        is_serialized: true,
        ..ReadOptions::new()
    };
    PatternFile::read_with(text.as_bytes(), &options).map(PatternFile::into_pattern)
}

/// Reads the first pattern of a text in any format, passing over warnings.
impl FromStr for Pattern {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        PatternFile::read(text.as_bytes()).map(PatternFile::into_pattern)
    }
}
