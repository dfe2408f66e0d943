//! The saved work of `period` and `quotient`: what to go on from, and when to save.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::command::text_file;
use crate::files::{SavedWork, Source};

/// The work between two saves: about a minute.
const SAVE_INTERVAL: u64 = 60_000_000_000;

/// The `--out` file of a run, if it has one. It is only ever replaced by more than it holds.
pub(super) struct Checkpoint {
    file: Option<SavedWork>,
    /// How far the work in the file goes.
    saved_reach: Option<u64>,
    next_save: u64,
}

/// Work that can be saved, and how far it goes: of two runs on one game, the further holds all
/// that the other does.
pub(super) trait Progress: Display {
    fn reach(&self) -> u64;
}

impl Checkpoint {
    /// Locks `out`, and returns the work that it and `resume` hold, the furthest last.
    pub(super) fn open<T: Progress>(
        out: Option<&PathBuf>,
        resume: Option<&Source>,
        what: &str,
        read: impl Fn(&Source) -> Result<T>,
    ) -> Result<(Self, Vec<T>)> {
        let mut checkpoint = Self {
            file: None,
            saved_reach: None,
            next_save: SAVE_INTERVAL,
        };
        let mut earlier = Vec::new();
        if let Some(path) = out {
            text_file::check_name(path, what)?;
            let file = SavedWork::open(path)?;
            earlier.extend(file.earlier(&read)?);
            checkpoint.saved_reach = earlier.first().map(T::reach);
            checkpoint.file = Some(file);
        }
        let out: Option<&Path> = out.map(PathBuf::as_path);
        if let Some(source) = resume
            && (earlier.is_empty() || source.path() != out)
        {
            earlier.push(read(source)?);
            if let Some(out) = out {
                source.may_be_replaced_by(out);
            }
        }
        earlier.sort_by_key(T::reach);
        Ok((checkpoint, earlier))
    }

    /// Saves if a minute's `work` has passed since the last time. A stream is written only once.
    pub(super) fn save_now_and_then(&mut self, progress: &impl Progress, work: u64) {
        if work >= self.next_save && self.file.as_ref().is_some_and(SavedWork::is_file) {
            self.next_save = work + SAVE_INTERVAL;
            self.save(progress);
        }
    }

    /// Saves unless the file holds as much. A failure is shown, and the command goes on.
    pub(super) fn save(&mut self, progress: &impl Progress) {
        let reach = Some(progress.reach());
        if let Some(file) = &self.file
            && reach > self.saved_reach
            && file.save(|out| Ok(write!(out, "{progress}")?))
        {
            self.saved_reach = reach;
        }
    }
}
