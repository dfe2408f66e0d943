//! A run's population over time, as CSV.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use parlour::life::{Count, Universe};

use crate::files;

/// Extensions that would promise another kind of table than CSV.
const OTHER_TABLES: [&str; 6] = ["tsv", "json", "xls", "xlsx", "ods", "gz"];

/// Writes a row at the start, after each `every` generations, and at the end.
pub(super) struct Trace<'a> {
    out: &'a mut dyn Write,
    every: Count,
    due: Option<Count>,
    end: Count,
}

impl<'a> Trace<'a> {
    pub(super) fn check_name(path: &Path) -> Result<()> {
        let is_other = OTHER_TABLES.contains(&files::extension(path).as_str());
        ensure!(
            !is_other || files::is_stream(path),
            "{}: a trace is CSV, so give it the extension .csv",
            files::cannot_write(path)
        );
        Ok(())
    }

    pub(super) fn new(
        out: &'a mut dyn Write,
        universe: &Universe,
        generations: &Count,
        every: u64,
    ) -> Result<Self> {
        writeln!(out, "generation,population")?;
        let mut trace = Self {
            out,
            every: every.into(),
            due: Some(universe.generation().clone()),
            end: universe.generation() + generations,
        };
        trace.sample(universe)?;
        Ok(trace)
    }

    /// The generation of the next row, or `None` once the last is written.
    pub(super) fn next_due(&self) -> Option<&Count> {
        self.due.as_ref()
    }

    /// Writes a row, if one is due.
    pub(super) fn sample(&mut self, universe: &Universe) -> Result<()> {
        let now = universe.generation();
        if self.due.as_ref() == Some(now) {
            writeln!(self.out, "{now},{}", universe.population())?;
            self.due = (*now < self.end).then(|| (now + &self.every).min(self.end.clone()));
        }
        Ok(())
    }
}
