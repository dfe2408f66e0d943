//! Doing one job on each of several programs, for `check` and `fmt`.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::console;
use crate::files::Source;

/// A job's report on each program.
#[derive(Serialize)]
pub(super) struct Batch<R> {
    /// The report on a lone program also stands at the top level.
    #[serde(flatten)]
    only: Option<R>,
    programs: Vec<Row<R>>,
}

#[derive(Serialize)]
struct Row<R> {
    source: String,
    /// Why the job could not be done, as for a file that is not there.
    error: Option<String>,
    #[serde(flatten)]
    report: Option<R>,
}

impl<R: Clone> Batch<R> {
    /// Does `job` on each source. Among several, one that fails is reported, and the rest go on.
    pub(super) fn run(sources: &[Source], job: impl Fn(&Source) -> Result<R>) -> Result<Self> {
        let mut programs = Vec::new();
        for source in sources {
            let (report, error) = match job(source) {
                Ok(report) => (Some(report), None),
                Err(error) if sources.len() == 1 => return Err(error),
                Err(error) => {
                    console::error(format_args!("{error:#}"));
                    (None, Some(format!("{error:#}")))
                }
            };
            programs.push(Row {
                source: source.to_string(),
                error,
                report,
            });
        }
        let only = match &programs[..] {
            [row] => row.report.clone(),
            _ => None,
        };
        Ok(Self { only, programs })
    }

    /// Each source's name, and its report if the job could be done.
    pub(super) fn rows(&self) -> impl ExactSizeIterator<Item = (&str, Option<&R>)> {
        (self.programs.iter()).map(|row| (row.source.as_str(), row.report.as_ref()))
    }
}

/// A line for each source.
impl<R: fmt::Display> fmt::Display for Batch<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in &self.programs {
            match &row.report {
                Some(report) => writeln!(f, "{}: {report}", row.source)?,
                None => writeln!(f, "{}: skipped", row.source)?,
            }
        }
        Ok(())
    }
}

/// The file behind a source, which `option` is to replace.
pub(super) fn file<'a>(source: &'a Source, option: &str) -> Result<&'a Path> {
    let path = source.path().filter(|path| path.is_file());
    path.with_context(|| format!("{option} needs a file, and {source} is none"))
}
