//! A pattern and the rule to run it under, from arguments.

use std::path::Path;

use anyhow::Result;
use parlour::life::{Pattern, Rule};

use super::engine_args::EngineArgs;
use crate::files::{self, PatternFormat, PatternReader, Source};

#[derive(Debug, clap::Args)]
pub(super) struct Input {
    /// A pattern file in any format, a built-in name such as gosper-gun, RLE or an apgcode, or `-` for standard input
    file: Source,
    /// A rule such as B36/S23, B3/S23:T64,64 or a rule file's name, in place of the file's own; the file's grid stays unless this names one
    #[arg(long)]
    rule: Option<String>,
}

impl Input {
    pub(super) fn source(&self) -> &Source {
        &self.file
    }

    pub(super) fn pattern(&self) -> Result<Pattern> {
        self.reader(None)?.first(&self.file)
    }

    /// The pattern, read within the memory that its engine may take.
    pub(super) fn pattern_for(&self, engine: &EngineArgs) -> Result<Pattern> {
        self.reader(Some(engine.memory))?.first(&self.file)
    }

    /// Every pattern of the file.
    pub(super) fn patterns(&self) -> Result<Vec<Pattern>> {
        self.reader(None)?.all(&self.file)
    }

    /// Lets `--out` replace the file, once that is read, if it is for a pattern and loses nothing.
    pub(super) fn may_be_replaced_by(&self, out: Option<&Path>) {
        if let Some(path) = out.filter(|path| PatternFormat::of(path).is_ok()) {
            self.file.may_be_replaced_by(path);
        }
    }

    fn reader(&self, memory: Option<u64>) -> Result<PatternReader> {
        PatternReader::new(self.rule.as_deref(), Some(&self.file), memory)
    }
}

/// A rule that goes with no pattern.
pub(super) fn rule(text: &str) -> Result<Rule> {
    files::rule(text, None)
}
