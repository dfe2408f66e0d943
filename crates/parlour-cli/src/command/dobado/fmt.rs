//! `parlour dobado fmt`.

use anyhow::{Context, Result, ensure};
use parlour::dobado;
use serde::Serialize;

use super::batch::{self, Batch};
use super::diagnostics::{self, Entry};
use crate::console::{self, Reported, Reporter};
use crate::files::{self, Source};

/// Lay programs out in the standard way, keeping their comments
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  echo 'IF laserDistance<20 turnLeft ELSE moveForward' | parlour dobado fmt -"
)]
pub(crate) struct Args {
    /// Files, built-in names, or `-` for standard input
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<Source>,
    /// Print no program, and end with status 1 if a layout would change
    #[arg(long, conflicts_with = "write")]
    check: bool,
    /// Print no program, and replace each file that changes
    #[arg(long)]
    write: bool,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let batch = Batch::run(&self.programs, |source| self.format(source))?;
        let printed = if reporter.json {
            console::print_json(&batch)
        } else if self.check || self.write {
            Ok(())
        } else {
            print_programs(&batch)
        };
        let passes =
            |report: &Report| report.formatted.is_some() && !(self.check && report.changed);
        ensure!(
            batch.rows().all(|(_, report)| report.is_some_and(passes)),
            Reported
        );
        printed
    }

    fn format(&self, source: &Source) -> Result<Report> {
        let text = files::program_text(source)?;
        let checked = diagnostics::check(source, &text);
        let formatted = checked.program().map(|_| dobado::format(&text)).transpose();
        let formatted = formatted.with_context(|| source.to_string())?;
        let changed = formatted.as_ref().is_some_and(|new| *new != text);
        if self.write
            && let Some(new) = &formatted
        {
            let path = batch::file(source, "--write")?;
            if changed {
                source.may_be_replaced_by(path);
                files::replace(path, |out| Ok(out.write_all(new.as_bytes())?))?;
            }
        }
        if self.check && changed {
            console::error(format_args!(
                "{source} is not in the standard layout; --write mends that"
            ));
        }
        Ok(Report {
            diagnostics: diagnostics::entries(&checked),
            changed,
            formatted,
        })
    }
}

/// Among several, each program comes under a comment with its name.
fn print_programs(batch: &Batch<Report>) -> Result<()> {
    for (name, report) in batch.rows() {
        if let Some(text) = report.and_then(|report| report.formatted.as_deref()) {
            if batch.rows().len() > 1 {
                console::print_file(&format!("# ==> {name} <==\n"))?;
            }
            console::print_file(text)?;
        }
    }
    Ok(())
}

#[derive(Clone, Serialize)]
struct Report {
    diagnostics: Vec<Entry>,
    changed: bool,
    formatted: Option<String>,
}
