//! The caller's choices in reading a file.

use crate::rule::{Grid, Rule};

/// How [`PatternFile::read_with`](crate::PatternFile::read_with) reads.
///
/// ```
/// # use life_core::{PatternFile, ReadOptions};
/// let options = ReadOptions::new().rule("B36/S23".parse()?).memory_limit(1 << 20);
/// let file = PatternFile::read_with(b"x = 3, y = 1, rule = MyRule\n3o!", &options)?;
/// assert_eq!(file.into_pattern().rule().to_string(), "B36/S23");
/// assert!(PatternFile::read_with(b"1000000000o!", &options).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadOptions {
    pub(super) rule: Option<Rule>,
    pub(super) memory_limit: u64,
    pub(super) grid: Option<Grid>,
    /// The text is a serialized `Pattern`, which comes back as it was, whatever it holds.
    pub(super) is_serialized: bool,
    #[cfg(feature = "rule-files")]
    pub(super) rule_files: crate::RuleFiles,
}

impl ReadOptions {
    /// The file's own rule, and a memory limit of 512 MiB.
    pub fn new() -> Self {
        Self {
            rule: None,
            memory_limit: 512 << 20,
            grid: None,
            is_serialized: false,
            #[cfg(feature = "rule-files")]
            rule_files: crate::RuleFiles::new(),
        }
    }

    /// Uses this rule, whatever the file names, even a rule that is not supported. The file's grid
    /// stays, unless this rule has a bounded one. States change as in
    /// [`Pattern::with_rule`](crate::Pattern::with_rule).
    ///
    /// ```
    /// # use life_core::{PatternFile, ReadOptions};
    /// let text = b"x = 3, y = 1, rule = LifeHistory:T8,8\nABC!";
    /// let options = ReadOptions::new().rule("Life".parse()?);
    /// let plain = PatternFile::read_with(text, &options)?.into_pattern();
    /// assert_eq!(plain.rule().to_string(), "B3/S23:T8,8");
    /// assert_eq!(plain.population(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self {
            rule: Some(rule),
            ..self
        }
    }

    /// Uses this grid, whatever the file or [`rule`](Self::rule) names. `Grid::default()` is the
    /// open plane.
    ///
    /// ```
    /// # use life_core::{Grid, PatternFile, ReadOptions};
    /// let options = ReadOptions::new().grid(Grid::default());
    /// let file = PatternFile::read_with(b"x = 3, y = 1, rule = B36/S23:T8,8\n3o!", &options)?;
    /// assert_eq!(file.into_pattern().rule().to_string(), "B36/S23");
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    #[must_use]
    pub fn grid(self, grid: Grid) -> Self {
        Self {
            grid: Some(grid),
            ..self
        }
    }

    /// The grid that the caller has named, in either way.
    pub(super) fn chosen_grid(&self) -> Option<Grid> {
        let of_rule = self.rule.as_ref().map(Rule::grid);
        self.grid.or(of_rule.filter(|grid| !grid.is_open()))
    }

    /// The rules that a pattern may name; see [`RuleFiles`](crate::RuleFiles) for an example.
    #[cfg(feature = "rule-files")]
    #[must_use]
    pub fn rule_files(self, rule_files: crate::RuleFiles) -> Self {
        Self { rule_files, ..self }
    }

    /// The most bytes that the patterns may take, and the most that a gzip file may unpack to.
    /// Each 64 cells of a row that are not all dead take 32 bytes for each bit of their states.
    ///
    /// ```
    /// # use life_core::{PatternFile, ReadOptions};
    /// let options = ReadOptions::new().memory_limit(1 << 10);
    /// assert!(PatternFile::read_with(b"1000000o!", &options).is_err());
    /// ```
    #[must_use]
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self {
            memory_limit: bytes,
            ..self
        }
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self::new()
    }
}
