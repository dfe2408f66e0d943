//! Patterns from their sources: a file, a built-in name, or RLE or an apgcode as the argument.

use anyhow::{Context, Result, bail, ensure};
use parlour::life::format::ReadWarningKind;
use parlour::life::{Pattern, PatternFile, ReadOptions, Rule};

use super::rules::RuleSearch;
use super::source::Source;
use crate::console::warn;

/// The least memory that reading a pattern may take, however little the engine is given.
const MIN_READING_MEMORY: u64 = 16 << 20;

/// How patterns are read: under which rule, and in how much memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct PatternReader {
    options: ReadOptions,
    memory: Option<u64>,
}

impl PatternReader {
    /// Reads under the text of `--rule`, whose file may lie beside the pattern `near`, and within
    /// the bytes of `--memory`. A file keeps its grid unless the text names one.
    pub(crate) fn new(
        rule: Option<&str>,
        near: Option<&Source>,
        memory: Option<u64>,
    ) -> Result<Self> {
        let memory = memory.map(|bytes| bytes.max(MIN_READING_MEMORY));
        let mut options = ReadOptions::new();
        if let Some(bytes) = memory {
            options = options.memory_limit(bytes);
        }
        if let Some(text) = rule {
            let rule = RuleSearch::new(near, memory).rule(text)?;
            // `:P0,0` names the open plane, which the rule alone cannot tell from naming nothing.
            if super::rules::names_grid(text) {
                options = options.grid(rule.grid());
            }
            options = options.rule(rule);
        }
        Ok(Self { options, memory })
    }

    /// Reads under this rule and its grid, even the open plane.
    pub(crate) fn under(rule: Rule) -> Self {
        Self {
            options: ReadOptions::new().grid(rule.grid()).rule(rule),
            memory: None,
        }
    }

    /// The first pattern, as Golly would open it. A warning tells of any others.
    pub(crate) fn first(&self, source: &Source) -> Result<Pattern> {
        let (name, file) = self.read(source)?;
        if let count @ 2.. = file.patterns().len() + file.errors().len() {
            let which = if file.errors().is_empty() {
                "first"
            } else {
                "first that can be read"
            };
            warn(format_args!(
                "{name}: using the {which} of {count} patterns"
            ));
        }
        Ok(file.into_pattern())
    }

    /// The pattern of a source that must hold no other.
    pub(crate) fn only(&self, source: &Source) -> Result<Pattern> {
        let mut all = self.all(source)?;
        ensure!(
            all.len() == 1,
            "{source} holds {} patterns, where one is needed",
            all.len()
        );
        Ok(all.swap_remove(0))
    }

    /// Every pattern, or an error if any cannot be read.
    pub(crate) fn all(&self, source: &Source) -> Result<Vec<Pattern>> {
        let (patterns, errors) = self.each(source)?;
        if let Some(error) = errors.into_iter().next() {
            bail!(error);
        }
        Ok(patterns)
    }

    /// The patterns that can be read, of which there is at least one, and why the others cannot.
    pub(crate) fn each(&self, source: &Source) -> Result<(Vec<Pattern>, Vec<anyhow::Error>)> {
        let (name, file) = self.read(source)?;
        let named = |error| anyhow::Error::new(error).context(name.clone());
        let errors = file.errors().iter().cloned().map(named).collect();
        Ok((file.patterns().to_vec(), errors))
    }

    /// What a source holds, and its name in messages. It shows the warnings, but leaves further
    /// patterns to the caller.
    fn read(&self, source: &Source) -> Result<(String, PatternFile)> {
        let (name, file) = if let Some(text) = pattern_text(source) {
            let file = RuleSearch::new(None, self.memory).read(text.as_bytes(), &self.options);
            let neither = || format!("`{source}` is neither a file nor a pattern");
            ("the argument".to_owned(), file.with_context(neither)?)
        } else {
            let bytes = match source.builtin(Pattern::builtin, Pattern::builtin_names())? {
                Some(pattern) => pattern.to_string().into_bytes(),
                None => source.bytes()?,
            };
            let file = RuleSearch::new(Some(source), self.memory).read(&bytes, &self.options);
            (
                source.to_string(),
                file.with_context(|| source.to_string())?,
            )
        };
        for warning in file.warnings() {
            use ReadWarningKind::{MorePatterns, UnreadablePattern};
            if !matches!(warning.kind, MorePatterns | UnreadablePattern(_)) {
                warn(format_args!("{name}: {warning}"));
            }
        }
        if let Some(omission) = file.omission() {
            source.holds_unread(omission);
        }
        Ok((name, file))
    }
}

/// The argument, if no file has its name and it has the look of RLE or of an apgcode. A word such
/// as `bob` is RLE too, but more likely a file's name mistyped.
fn pattern_text(source: &Source) -> Option<&str> {
    let path = source.path().filter(|path| !path.exists())?;
    let text = path.to_str()?;
    let is_code = ["xs", "xp", "xq", "yl"].iter().any(|prefix| {
        let rest = text.strip_prefix(prefix).unwrap_or_default();
        rest.starts_with(|c: char| c.is_ascii_digit()) && rest.contains('_') && !rest.contains('.')
    });
    (is_code || text.contains(['!', '$', '\n'])).then_some(text)
}
