//! The level formats, and how a file's format is told from its content.

use std::fmt;
use std::str::FromStr;

use super::lines::{Line, Parsed, lines};
use super::{cell_list, json, micromouse, novelty, numbers};

use crate::level::checked::Level;
use crate::level::error::{LevelError, LevelErrorKind};
use crate::level::maze::walls::Maze;
use crate::level::warning::LevelWarning;

/// A file format for levels. Each can be read and written.
///
/// ```
/// # use dobado_sim::level::LevelFormat;
/// assert_eq!(LevelFormat::named("MAZ"), Some(LevelFormat::Maz));
/// assert_eq!(LevelFormat::Maz.name(), "maz");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LevelFormat {
    /// The game's JSON, with our additions. Only this one holds every level whole.
    Json,
    /// A micromouse maze drawn as text: `o---o`.
    Micromouse,
    /// The mms simulator's maze: a line of `x y N E S W` for each cell.
    Num,
    /// A binary micromouse maze: a byte for each cell.
    Maz,
    /// Lehman and Stanley's list of walls.
    Novelty,
}

impl LevelFormat {
    /// All of them.
    pub const ALL: &'static [Self] = &[
        Self::Json,
        Self::Micromouse,
        Self::Num,
        Self::Maz,
        Self::Novelty,
    ];

    /// The one of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let mut formats = Self::ALL.iter().copied();
        formats.find(|format| format.name().eq_ignore_ascii_case(name))
    }

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Micromouse => "micromouse",
            Self::Num => "num",
            Self::Maz => "maz",
            Self::Novelty => "novelty",
        }
    }
}

impl fmt::Display for LevelFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A level as it was read, with its format and the warnings about it.
///
/// The format is told from the content, and reading takes time linear in the file. In a text, a
/// byte order mark, CRLF, blank lines, tabs, letter case and a title on top make no difference.
///
/// ```
/// # use dobado_sim::level::LevelFormat;
/// # use dobado_sim::LevelFile;
/// let file: LevelFile = "0 0 1 0 1 1\n1 0 1 1 1 0".parse()?;
/// assert_eq!((file.format(), file.warnings().len()), (LevelFormat::Num, 0));
/// assert_eq!(file.into_level().arena().width(), 80.0);
/// # Ok::<(), dobado_sim::level::LevelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelFile {
    level: Level,
    format: LevelFormat,
    warnings: Vec<LevelWarning>,
}

impl LevelFile {
    /// Reads a binary maze, or a text in UTF-8 or in the encoding that its byte order mark names.
    ///
    /// Bytes of any other encoding become U+FFFD, with a warning.
    ///
    /// # Errors
    ///
    /// If the bytes are in no format, break its rules, or give no valid [`Level`].
    ///
    /// ```
    /// # use dobado_sim::level::LevelFormat;
    /// # use dobado_sim::LevelFile;
    /// assert_eq!(LevelFile::read(&[0x0e, 0x09, 0x0e, 0x03])?.format(), LevelFormat::Maz);
    /// # Ok::<(), dobado_sim::level::LevelError>(())
    /// ```
    pub fn read(bytes: &[u8]) -> Result<Self, LevelError> {
        check_length(bytes)?;
        if cell_list::is_maz(bytes) {
            return Self::new(LevelFormat::Maz, cell_list::read_maz(bytes));
        }
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        // UTF-16 without its mark is often valid UTF-8, with a NUL after each letter.
        let mark = if is_malformed {
            char::REPLACEMENT_CHARACTER
        } else {
            '\0'
        };
        let undecoded = lines(&text).find(|line| line.1.contains(mark));
        let Some((line, _)) = undecoded else {
            return Self::read_text(&text);
        };
        let message = format!(
            "this is not {} text; if the file has another encoding, convert it, as with \
             `iconv -f WINDOWS-1252 -t UTF-8` or `iconv -f UTF-16LE -t UTF-8`",
            encoding.name()
        );
        match Self::read_text(&text) {
            Ok(mut file) => {
                file.warnings
                    .push(LevelWarning::new(Some((line, 1)), message));
                file.warnings.sort_by_key(LevelWarning::location);
                Ok(file)
            }
            // A fault above the first such line has another cause.
            Err(error) if error.line.is_some_and(|fault| fault < line) => Err(error),
            Err(error) => {
                let message = format!("{message}. As it stands: {error}");
                Err(LevelError::syntax(line, None, message))
            }
        }
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level, without the rest.
    pub fn into_level(self) -> Level {
        self.level
    }

    /// The format that it was in.
    pub fn format(&self) -> LevelFormat {
        self.format
    }

    /// What was ignored or guessed, in the order of the file.
    pub fn warnings(&self) -> &[LevelWarning] {
        &self.warnings
    }

    fn new(format: LevelFormat, parsed: Parsed) -> Result<Self, LevelError> {
        let (level, warnings) = parsed?;
        Ok(Self {
            level,
            format,
            warnings,
        })
    }

    fn read_text(text: &str) -> Result<Self, LevelError> {
        let text = text.trim_start_matches('\u{feff}');
        // Whatever stands above the first line of a known format is a title. A title can be a
        // number too, so the formats that are all numbers are the last guess.
        let mut above = (0, "");
        for (number, line) in lines(text) {
            if json::starts(line) {
                let offset = line.as_ptr().addr() - text.as_ptr().addr();
                return Self::new(LevelFormat::Json, json::read(&text[offset..], number));
            }
            if micromouse::starts(line) {
                if above.1.trim_start().starts_with('|') {
                    let message = "these cells have no whole top wall (`o---o`) above them";
                    return Err(LevelError::syntax(above.0, None, message));
                }
                let maze = lines(text).skip_while(|line| line.0 < number);
                return Self::new(LevelFormat::Micromouse, micromouse::read(maze));
            }
            above = (number, line);
        }
        let lines = numbers::after_title(lines(text));
        let is_cell = |line: &Line<'_>| numbers::words(line.1).count() == cell_list::NUM_VALUES;
        // Some lists of cells have the maze's size on a line above them.
        if let Some(skipped) = lines.clone().take(2).position(|line| is_cell(&line)) {
            return Self::new(LevelFormat::Num, cell_list::read_num(lines.skip(skipped)));
        }
        Self::new(
            LevelFormat::Novelty,
            novelty::read(lines).map(|level| (level, Vec::new())),
        )
    }
}

fn check_length(bytes: &[u8]) -> Result<(), LevelErrorKind> {
    let what = "bytes of text";
    let limit = Level::MAX_TEXT_BYTES;
    if bytes.len() > limit {
        Err(LevelErrorKind::TooMany { what, limit })
    } else {
        Ok(())
    }
}

impl FromStr for LevelFile {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Self::read(text.as_bytes())
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        text.parse().map(LevelFile::into_level)
    }
}

impl Level {
    /// The bytes of a file in a format, and a warning for each part that reads back changed.
    ///
    /// # Errors
    ///
    /// If the format cannot hold the walls: the three micromouse formats need a maze of 40-unit
    /// cells. Also if what is written would not read back as a level.
    ///
    /// ```
    /// # use dobado_sim::level::LevelFormat;
    /// # use dobado_sim::Level;
    /// let (bytes, warnings) = Level::maze(2, 1, 0)?.write(LevelFormat::Micromouse)?;
    /// assert_eq!(bytes, b"o---o---o\n| S   G |\no---o---o\n");
    /// assert!(warnings.is_empty());
    /// # Ok::<(), dobado_sim::level::LevelError>(())
    /// ```
    pub fn write(&self, format: LevelFormat) -> Result<(Vec<u8>, Vec<LevelWarning>), LevelError> {
        let maze = || {
            Maze::of(self).ok_or(LevelErrorKind::Unwritable(
                "a micromouse format holds only thin walls between cells of 40 units",
            ))
        };
        let bytes = match format {
            LevelFormat::Json => {
                let text = self.to_string();
                check_length(text.as_bytes())?;
                return Ok((text.into(), Vec::new()));
            }
            LevelFormat::Micromouse => micromouse::write(&maze()?, self).into(),
            LevelFormat::Num => cell_list::write_num(&maze()?).into(),
            LevelFormat::Maz => cell_list::write_maz(&maze()?)?,
            LevelFormat::Novelty => novelty::write(self).into(),
        };
        let unreadable =
            LevelErrorKind::Unwritable("in this format the level would not be a valid one");
        let read = LevelFile::read(&bytes).map_err(|_| unreadable)?.level;
        let changes = [
            (read.arena() != self.arena(), "arena"),
            (read.obstacles() != self.obstacles(), "solid obstacles"),
            (
                read.objectives() != self.objectives() || read.other_goals() != self.other_goals(),
                "objectives",
            ),
            (
                read.starting_points() != self.starting_points(),
                "starting points",
            ),
            (read.lesson() != self.lesson(), "lesson"),
        ];
        let warnings = changes.iter().filter(|change| change.0).map(|(_, part)| {
            LevelWarning::new(
                None,
                format!("the {format} format does not keep this level's {part}"),
            )
        });
        Ok((bytes, warnings.collect()))
    }
}
