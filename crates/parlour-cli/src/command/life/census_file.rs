//! The shard file of a running census, which never gets less than it held.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use parlour::life::{Census, Shard};

use super::census_report;
use crate::console::warn;
use crate::files::SavedWork;

/// The most work that is lost if the process is killed outright.
const SAVE_INTERVAL: Duration = Duration::from_secs(60);

pub(super) struct CensusFile {
    saved: SavedWork,
    /// Soups of the same census that the file held, and that this run was not asked for.
    others: Option<Shard>,
    /// `None` once a save has failed, so that only the last one is tried again.
    next_save: Option<Instant>,
}

impl CensusFile {
    /// Opens the file, and lets the census go on from what is in it.
    pub(super) fn open(path: &Path, census: &mut Census) -> Result<Self> {
        let saved = SavedWork::open(path)?;
        let others = saved.earlier(|source| adopt(Shard::from_json(&source.bytes()?)?, census))?;
        let others = others.flatten();
        if let Some(others) = &others {
            let soups = census_report::listed(others.ranges());
            let path = path.display();
            warn(format_args!(
                "{path} keeps the soups {soups} that it has, which are not counted here"
            ));
        }
        Ok(Self {
            next_save: saved.is_file().then(|| Instant::now() + SAVE_INTERVAL),
            saved,
            others,
        })
    }

    pub(super) fn save_if_due(&mut self, shard: &Shard) {
        if self.next_save.is_some_and(|due| due <= Instant::now()) {
            let worked = self.save(shard);
            self.next_save = worked.then(|| Instant::now() + SAVE_INTERVAL);
        }
    }

    /// Tells whether that worked. A failure is shown, and sets the exit status.
    pub(super) fn save(&self, shard: &Shard) -> bool {
        let Some(others) = &self.others else {
            return census_report::save(shard, &self.saved);
        };
        self.saved.save(|out| {
            let mut all = others.clone();
            all.merge(shard)?;
            Ok(out.write_all(all.to_json().as_bytes())?)
        })
    }
}

/// Resumes from a shard whose soups are all wanted. One that has none of them is handed back.
fn adopt(earlier: Shard, census: &mut Census) -> Result<Option<Shard>> {
    let wanted = census.remaining();
    let mut held = earlier.ranges().iter();
    if held.all(|soups| wanted.start <= soups.start && soups.end <= wanted.end) {
        census.resume(&earlier).context("it is of another census")?;
        return Ok(None);
    }
    earlier
        .covers(census.shard())
        .context("it is of another census")?;
    ensure!(
        earlier.missing(wanted.clone()).unwrap_or(0..0) == wanted || wanted.is_empty(),
        "it has the soups {}: ask for a range that holds all of those or none, or save to another file",
        census_report::listed(earlier.ranges())
    );
    Ok(Some(earlier))
}
