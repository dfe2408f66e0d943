//! The checkpoint file: which parts are done, and what they have found.
//!
//! Version 2 adds the checksum, the state of the shortcuts and the longest partial to version 1.

use std::collections::BTreeMap;

use parlour_base::Random;
use serde::{Deserialize, Serialize};

use super::error::PeriodicError;
use super::problem::Problem;
use super::results::{Partial, Results, Shortcut};
use super::solution::{BoxCell, Solution};
use super::strip::Strip;
use super::tree::Path;
use crate::decode::INVISIBLE;

const FORMAT: &str = "parlour-search";
const VERSION: u64 = 2;

/// All that gives a part's number its meaning, by name. A setting that version 1 did not have is left
/// out of the file while it has its default.
pub(super) struct Settings(Vec<(&'static str, Option<String>)>);

impl Settings {
    pub(super) fn of_box(problem: &Problem, parts: &[Path]) -> Self {
        let size = format!("{} x {}", problem.width, problem.height);
        let mut settings = Self::common(size, problem);
        let paths = parts.iter();
        let paths = paths.flat_map(|path| path.iter().copied().chain([u32::MAX]));
        let parts = format!("{} {}", parts.len(), digest(paths));
        settings.0.push(("parts", Some(parts)));
        settings
    }

    pub(super) fn of_strip(strip: &Strip) -> Self {
        let size = format!("{} wide, any length", strip.width());
        let mut settings = Self::common(size, &strip.problem);
        let given = strip.given_rows.iter();
        let given = digest(given.map(|row| row.map_or(u32::MAX, u32::from)));
        settings.0.push(("partial ship", Some(given)));
        settings.0.push(("parts", Some(strip.parts().to_string())));
        settings
    }

    fn common(size: String, problem: &Problem) -> Self {
        let fixed = problem.known.fixed.iter().flat_map(|cell| {
            [
                cell.generation,
                cell.x.into(),
                cell.y.into(),
                cell.alive.into(),
            ]
        });
        let repeating = &problem.known.repeating;
        let repeating_words = repeating.iter();
        let repeating_words =
            repeating_words.flat_map(|cell| [cell.period, cell.x.into(), cell.y.into()]);
        let cap = problem.max_population;
        let cap = cap.map_or("none".into(), |cap| cap.to_string());
        let aim = match (problem.all, problem.smallest) {
            (false, false) => "first",
            (true, false) => "all",
            (false, true) => "smallest",
            (true, true) => "all the smallest",
        };
        let least = problem.min_population;
        let flag = |is_set: bool| is_set.then(|| "yes".to_owned());
        Self(vec![
            ("box", Some(size)),
            ("period", Some(problem.period.to_string())),
            ("displacement", Some(format!("{:?}", problem.displacement))),
            ("rule", Some(problem.rule.to_string())),
            ("symmetry", Some(problem.symmetry.to_string())),
            ("gutter", flag(problem.gutter)),
            ("cap on population", Some(cap)),
            ("least population", (least > 1).then(|| least.to_string())),
            ("known cells", Some(digest(fixed))),
            (
                "stable cells",
                (!repeating.is_empty()).then(|| digest(repeating_words)),
            ),
            ("need for single objects", flag(problem.single)),
            ("aim", Some(aim.into())),
        ])
    }
}

/// Changing any one word changes it, since each step maps its input one to one.
fn digest(words: impl Iterator<Item = u32>) -> String {
    let digest = words.fold(0, |digest, word| {
        Random::new(digest ^ u64::from(word)).word()
    });
    format!("{digest:016x}")
}

/// The fields that every version has.
#[derive(Deserialize)]
#[serde(expecting = "a search's checkpoint")]
struct Header {
    format: String,
    version: u64,
}

/// The x, the y and the state of each cell of generation 0.
type StoredCells = Vec<(u16, u16, u8)>;

/// Turns cells that are by row and column into those by x and y, and back.
fn swapped(cells: &[BoxCell]) -> StoredCells {
    cells.iter().map(|&(a, b, state)| (b, a, state)).collect()
}

#[derive(Serialize, Deserialize)]
struct StoredSolution {
    part: usize,
    place: u64,
    cells: StoredCells,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredShortcut {
    #[default]
    Open,
    Closed,
    Found(StoredCells),
}

#[derive(Serialize, Deserialize)]
struct StoredPartial {
    part: usize,
    length: usize,
    cells: StoredCells,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Checkpoint {
    format: String,
    version: u64,
    search: BTreeMap<String, String>,
    done: Vec<usize>,
    solutions: Vec<StoredSolution>,
    #[serde(default)]
    shortcuts: StoredShortcut,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    partial: Option<StoredPartial>,
    /// The digest of the other fields as compact JSON, so that the file's layout does not matter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
}

impl Checkpoint {
    pub(super) fn new(settings: &Settings, results: &Results) -> Self {
        let ranked = results.ranked();
        let solutions = ranked.iter().map(|((part, place), cells)| StoredSolution {
            part: *part,
            place: *place,
            cells: swapped(cells),
        });
        // A part that ended at a solution is done only together with that solution, and only the
        // first solution is kept.
        let first = ranked.first().filter(|_| results.stops_at_first());
        let last_part = first.map_or(usize::MAX, |((part, _), _)| *part);
        let done = results.done.iter_ones().filter(|&part| part <= last_part);
        let settings = settings.0.iter();
        let search = settings.filter_map(|(name, value)| Some((name.to_string(), value.clone()?)));
        let mut checkpoint = Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            search: search.collect(),
            done: done.collect(),
            solutions: solutions.collect(),
            shortcuts: match &results.shortcut {
                Shortcut::Open => StoredShortcut::Open,
                Shortcut::Closed => StoredShortcut::Closed,
                Shortcut::Found(found) => StoredShortcut::Found(swapped(&found.cells)),
            },
            partial: results.longest.as_ref().map(|longest| StoredPartial {
                part: longest.part,
                length: longest.length,
                cells: swapped(&longest.cells),
            }),
            checksum: None,
        };
        checkpoint.checksum = Some(checkpoint.digest());
        checkpoint
    }

    pub(super) fn to_text(&self) -> String {
        // Strings and numbers into memory: this cannot fail.
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }

    fn digest(&self) -> String {
        debug_assert!(self.checksum.is_none());
        digest(self.to_text().bytes().map(u32::from))
    }

    pub(super) fn read(text: &str) -> Result<Self, PeriodicError> {
        let text = text.trim_start_matches(INVISIBLE);
        // The header goes first, so that another version is named, not tripped over.
        let Header { format, version } = serde_json::from_str(text).map_err(located)?;
        if format != FORMAT {
            return Err(PeriodicError::at(1, 1, "this is not a search's checkpoint"));
        } else if !(1..=VERSION).contains(&version) {
            let cause = format!(
                "the checkpoint is of version {version}, and this release reads versions 1 to {VERSION}"
            );
            return Err(PeriodicError::at(1, 1, &cause));
        }
        let mut checkpoint: Self = serde_json::from_str(text).map_err(located)?;
        let checksum = checkpoint.checksum.take();
        let expected = (version > 1).then(|| checkpoint.digest());
        if checksum != expected {
            return Err(PeriodicError::Damaged("its checksum does not match"));
        } else if !checkpoint.done.is_sorted_by(|a, b| a < b) {
            return Err(PeriodicError::Damaged("its parts are out of order"));
        }
        if version == 1 && !checkpoint.solutions.is_empty() {
            // The answer that it gave stays the answer.
            checkpoint.shortcuts = StoredShortcut::Closed;
        }
        Ok(checkpoint)
    }

    pub(super) fn check_settings(&self, settings: &Settings) -> Result<(), PeriodicError> {
        let mut settings = settings.0.iter();
        match settings.find(|(name, value)| self.search.get(*name) != value.as_ref()) {
            Some((name, _)) => Err(PeriodicError::OtherSearch(name)),
            None => Ok(()),
        }
    }

    /// Adds what it holds to `results`, given a way to check a solution.
    pub(super) fn add_to(
        &self,
        results: &mut Results,
        check: impl Fn(&[BoxCell]) -> Option<Solution>,
    ) -> Result<(), PeriodicError> {
        let check = |cells: &StoredCells| {
            let cause = "it lists a pattern that is no solution";
            check(&swapped(cells)).ok_or(PeriodicError::Damaged(cause))
        };
        let with_solutions = self.solutions.iter().map(|stored| &stored.part);
        let mut parts = self.done.iter().chain(with_solutions);
        if parts.any(|&part| part >= results.done.len()) {
            let cause = "it names a part that the search does not have";
            return Err(PeriodicError::Damaged(cause));
        }
        for stored in &self.solutions {
            results.add((stored.part, stored.place), check(&stored.cells)?)?;
        }
        for &part in &self.done {
            results.finish(part, 0);
        }
        match &self.shortcuts {
            StoredShortcut::Open => {}
            StoredShortcut::Closed => results.close_shortcuts(),
            StoredShortcut::Found(cells) => results.add_shortcut(check(cells)?),
        }
        if let Some(stored) = &self.partial {
            results.add_partial(Partial {
                length: stored.length,
                part: stored.part,
                cells: swapped(&stored.cells).into(),
            });
        }
        Ok(())
    }
}

fn located(error: serde_json::Error) -> PeriodicError {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ");
    let cause = cause.map_or(&*message, |(cause, _)| cause);
    PeriodicError::at(error.line().max(1), error.column().max(1), cause)
}
