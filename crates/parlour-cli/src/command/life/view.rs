//! `parlour life view`.

use anyhow::Result;
use parlour::life::{Cell, Pattern};

use crate::console::Reporter;
use crate::files::{self, PatternFormat, PatternReader, Source};
use crate::view;

/// Watch, draw and edit a pattern on the terminal
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  parlour life view gosper-gun")]
pub(crate) struct Args {
    /// A pattern's file, or a built-in name [default: an empty universe]
    file: Option<Source>,
    /// A rule in place of the pattern's own, such as B36/S23
    #[arg(long)]
    rule: Option<String>,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let rule = self.rule.as_deref();
        let mut name = None;
        let pattern = if let Some(file) = &self.file {
            let pattern = PatternReader::new(rule, Some(file), None)?.first(file)?;
            if let Some(path) = file.path().filter(|path| PatternFormat::of(path).is_ok()) {
                file.may_be_replaced_by(path);
                name = path.to_str();
            }
            pattern
        } else {
            let rule = rule.map(|text| files::rule(text, None)).transpose()?;
            Pattern::from_cells(rule.unwrap_or_default(), [] as [Cell; 0])
        };
        reporter.report(&view::life::show(
            &pattern,
            name.unwrap_or("pattern.rle").to_owned(),
        )?)
    }
}
