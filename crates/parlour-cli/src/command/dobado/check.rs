//! `parlour dobado check`.

use std::fmt;

use anyhow::{Result, ensure};
use parlour::dobado::{self, Program};
use serde::Serialize;

use super::batch::{self, Batch};
use super::diagnostics::{self, Entry};
use crate::console::{Reported, Reporter, counted};
use crate::files::{self, Source};

/// Show programs' errors and warnings
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  echo 'IF laserDistance < 20 turnLeft ELSE moveForward' | parlour dobado check -"
)]
pub(crate) struct Args {
    /// Files, built-in names, or `-` for standard input
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<Source>,
    /// First apply the fixes that only respell what was meant, and replace each file that changes.
    /// A file that is no attempt at a program is left alone
    #[arg(long)]
    fix: bool,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let batch = Batch::run(&self.programs, |source| self.check(source))?;
        let printed = reporter.report(&batch);
        let is_program = |report: &Report| report.conditions.is_some();
        // A closed pipe must not turn a refusal into a success.
        ensure!(
            batch
                .rows()
                .all(|(_, report)| report.is_some_and(is_program)),
            Reported
        );
        printed
    }

    fn check(&self, source: &Source) -> Result<Report> {
        let mut text = files::program_text(source)?;
        let mut fixed = Vec::new();
        if self.fix {
            let path = batch::file(source, "--fix")?;
            let mended = dobado::fix(&text);
            if !mended.applied.is_empty() {
                source.may_be_replaced_by(path);
                files::replace(path, |out| Ok(out.write_all(mended.text.as_bytes())?))?;
            }
            fixed = mended.applied.iter().map(Entry::new).collect();
            text = mended.text;
        }
        let checked = diagnostics::check(source, &text);
        Ok(Report {
            conditions: checked.program().map(Program::conditions),
            diagnostics: diagnostics::entries(&checked),
            truncated: checked.is_truncated(),
            fixed,
        })
    }
}

#[derive(Clone, Serialize)]
struct Report {
    conditions: Option<usize>,
    diagnostics: Vec<Entry>,
    truncated: bool,
    fixed: Vec<Entry>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.conditions {
            None => write!(f, "not a program")?,
            Some(conditions) => write!(f, "a program of {}", counted(conditions, "condition"))?,
        }
        if self.conditions.is_some() && !self.diagnostics.is_empty() {
            write!(f, ", with {}", counted(self.diagnostics.len(), "warning"))?;
        }
        for entry in &self.fixed {
            write!(f, "\n  fixed {entry}")?;
        }
        Ok(())
    }
}
