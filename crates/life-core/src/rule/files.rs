//! The rule files that a caller has fetched.

use std::collections::BTreeMap;

use super::definition::Rule;
use super::error::RuleError;
use super::file_name::file_name;
use super::parse;
use super::tree::file::{DEFAULT_MEMORY_LIMIT, RuleFileError, RuleFileErrorKind};

/// Rules by name, for [`ReadOptions::rule_files`](crate::ReadOptions::rule_files).
///
/// The library opens no file. A pattern that names a rule which is not here says which one, and
/// the caller fetches it and reads again:
///
/// ```
/// # use life_core::{PatternFile, ReadOptions, RuleFiles};
/// # let fetch = |_: &str| "n_states:3\nneighborhood:Moore\nsymmetries:none";
/// let (bytes, mut files) = (b"x = 2, y = 1, rule = Mine\nAB!", RuleFiles::new());
/// let name = PatternFile::read(bytes).unwrap_err().missing_rule().unwrap();
/// files.add(&name, fetch(&name))?;
/// let file = PatternFile::read_with(bytes, &ReadOptions::new().rule_files(files))?;
/// assert_eq!(file.into_pattern().rule().to_string(), "Mine");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A notation such as `B3/S23`, and the names Life, Conway, HighLife, Seeds, Day & Night, Brian's
/// Brain and Star Wars, never mean a file. For any other name a file comes first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleFiles {
    /// `None` for a name that has no file.
    rules: BTreeMap<String, Option<Rule>>,
    asks_first: bool,
    memory_limit: Option<u64>,
}

impl RuleFiles {
    /// No files. A name that is built in, such as `WireWorld`, has that meaning until one is added.
    pub fn new() -> Self {
        Self::default()
    }

    /// No files, for a caller that can look for any: even a name that is built in is reported as
    /// missing, until it is [added](Self::add) or [marked absent](Self::mark_absent).
    ///
    /// ```
    /// # use life_core::RuleFiles;
    /// let mut files = RuleFiles::on_demand();
    /// assert_eq!(files.rule("Maze").unwrap_err().missing_rule().unwrap(), "Maze");
    /// files.mark_absent("Maze");
    /// assert_eq!(files.rule("Maze")?.to_string(), "B3/S12345");
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn on_demand() -> Self {
        Self {
            asks_first: true,
            ..Self::default()
        }
    }

    /// The most bytes that [`add`](Self::add) may take to read and compile one file, beside copies
    /// of its text. The default is 1 GiB.
    ///
    /// ```
    /// # use life_core::RuleFiles;
    /// let table = "n_states:9\nneighborhood:vonNeumann\nsymmetries:none\n\
    ///              var a={0,1,2,3,4,5,6,7,8}\nvar b={a}\na,a,b,b,0,1";
    /// assert!(RuleFiles::new().memory_limit(4000).add("Pairs", table).is_err());
    /// assert!(RuleFiles::new().add("Pairs", table).is_ok());
    /// ```
    #[must_use]
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self {
            memory_limit: Some(bytes),
            ..self
        }
    }

    /// Reads a file, as [`Rule::from_file`] does, and keeps it under `name`.
    ///
    /// A file with no table or tree, such as one of colours alone, is passed over if the name
    /// means a rule without it.
    pub fn add(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), RuleFileError> {
        let limit = self.memory_limit.unwrap_or(DEFAULT_MEMORY_LIMIT);
        match Rule::from_file_within(name, bytes, limit) {
            Ok(rule) => self.insert(rule),
            Err(error) if error.kind == RuleFileErrorKind::NoTransitions && self.knows(name) => {
                self.mark_absent(name);
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Whether a name is built in, or has a file already.
    fn knows(&self, name: &str) -> bool {
        name.parse::<Rule>().is_ok() || self.rule(name).is_ok()
    }

    /// Keeps a rule, such as one from [`Rule::from_fn`], under the name that it prints.
    ///
    /// ```
    /// # use life_core::{Neighbourhood, Rule, RuleFiles};
    /// let mut files = RuleFiles::new();
    /// files.insert(Rule::from_fn("Drift", 3, Neighbourhood::VonNeumann, |_, round| round[0])?);
    /// assert_eq!(files.rule("drift:T8,8")?.to_string(), "Drift:T8,8");
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn insert(&mut self, rule: Rule) {
        let rule = rule.with_grid(Default::default());
        self.rules
            .insert(rule.to_string().replace('/', "_"), Some(rule));
    }

    /// Notes that there is no file of this name; see [`on_demand`](Self::on_demand).
    pub fn mark_absent(&mut self, name: &str) {
        self.rules.entry(name.to_owned()).or_insert(None);
    }

    /// Reads a rule as `parse` does, and knows these files' names too; see [`insert`](Self::insert).
    pub fn rule(&self, text: &str) -> Result<Rule, RuleError> {
        parse::rule(text, &|name| self.find(name))
    }

    /// Letter case counts only where two names differ in nothing else.
    fn find(&self, written: &str) -> parse::Found {
        let Some(name) = file_name(written) else {
            return parse::Found::Absent;
        };
        let alike = || {
            self.rules
                .iter()
                .find(|(other, rule)| rule.is_some() && other.eq_ignore_ascii_case(&name))
        };
        match self.rules.get_key_value(&name).or_else(alike) {
            Some((_, Some(rule))) => parse::Found::Rule(rule.clone()),
            None if self.asks_first => parse::Found::Unknown,
            _ => parse::Found::Absent,
        }
    }
}
