//! The checkpoint file: which parts are done, and what they have found.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::solution::Solution;
use super::{PeriodicError, PeriodicSearch};
use crate::decode::INVISIBLE;
use parlour_base::Random;

const FORMAT: &str = "parlour-search";
const VERSION: u64 = 1;

/// The fields that every version has.
#[derive(Deserialize)]
#[serde(expecting = "a search's checkpoint")]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u64,
    search: BTreeMap<String, String>,
    done: Vec<usize>,
    solutions: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
struct Row {
    part: usize,
    place: u64,
    /// The x, the y and the state of each cell of generation 0.
    cells: Vec<(u16, u16, u8)>,
}

impl PeriodicSearch {
    /// The text of a checkpoint: the parts that are done, and the solutions so far.
    ///
    /// ```
    /// # use life_core::{PeriodicOptions, PeriodicOutcome, PeriodicSearch};
    /// let mut whole = PeriodicSearch::new(5, 5, 3)?;
    /// for job in 1..=2 {
    ///     let mut half = PeriodicSearch::with_options(5, 5, 3, PeriodicOptions::new().job(job, 2))?;
    ///     assert_eq!(half.run(u64::MAX)?, PeriodicOutcome::Unknown);
    ///     whole.merge(&half.checkpoint())?;
    /// }
    /// assert_eq!(whole.run(0)?, PeriodicOutcome::None);
    /// # Ok::<(), life_core::PeriodicError>(())
    /// ```
    pub fn checkpoint(&self) -> String {
        let solutions = self.results.solutions();
        let rows = solutions.iter().map(|&&((part, place), ref cells)| Row {
            part,
            place,
            cells: cells.iter().map(|&(y, x, state)| (x, y, state)).collect(),
        });
        // A part that ended at a solution is done only together with that solution.
        let last = solutions
            .first()
            .filter(|_| !self.results.all)
            .map_or(usize::MAX, |first| first.0.0);
        let file = File {
            format: FORMAT.to_owned(),
            version: VERSION,
            search: self
                .settings()
                .map(|(name, value)| (name.to_owned(), value))
                .into(),
            done: self
                .results
                .done
                .iter_ones()
                .filter(|&part| part <= last)
                .collect(),
            solutions: rows.collect(),
        };
        // Strings and numbers into memory: this cannot fail.
        serde_json::to_string(&file).unwrap_or_default() + "\n"
    }

    /// Takes in a [`checkpoint`](Self::checkpoint) of the same search: its own, to resume, or
    /// another job's. The job, the threads and the memory limit may differ.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is of another search, or holds a pattern that is no solution or more
    /// than fit in memory. The search is then as it was.
    pub fn merge(&mut self, checkpoint: &str) -> Result<(), PeriodicError> {
        let file = read(checkpoint)?;
        let differs = |(name, value): &(&str, String)| file.search.get(*name) != Some(value);
        if let Some((name, _)) = self.settings().into_iter().find(differs) {
            return Err(PeriodicError::OtherSearch(name));
        }
        let at_end = |cause| PeriodicError::at(checkpoint.trim_end().lines().count(), 1, cause);
        let mut parts = file
            .done
            .iter()
            .chain(file.solutions.iter().map(|row| &row.part));
        if parts.any(|&part| part >= self.parts.len()) {
            return Err(at_end("it names a part that the search does not have"));
        }
        let mut results = self.results.clone();
        for row in &file.solutions {
            let solution = self
                .solution(row)
                .ok_or_else(|| at_end("it lists a pattern that is no solution"))?;
            if results.all && !results.has_room(results.cost(&solution)) {
                return Err(PeriodicError::MemoryLimit(self.memory_limit));
            }
            results.add((row.part, row.place), solution);
        }
        file.done
            .iter()
            .for_each(|&part| results.done.set(part, true));
        self.results = results;
        Ok(())
    }

    fn solution(&self, row: &Row) -> Option<Solution> {
        let problem = &*self.problem;
        let mut states = vec![0; (problem.width * problem.height) as usize];
        for &(x, y, state) in &row.cells {
            let index = problem.index((x.into(), y.into(), 0));
            states[index.filter(|_| u16::from(state) < problem.block.states())?] = state;
        }
        Solution::check(problem, states)
    }

    /// All that gives a part's number its meaning.
    fn settings(&self) -> [(&'static str, String); 9] {
        let problem = &*self.problem;
        let known = problem.known.iter().flat_map(|cell| {
            [
                cell.generation,
                cell.x.into(),
                cell.y.into(),
                cell.alive.into(),
            ]
        });
        let paths = self
            .parts
            .iter()
            .flat_map(|path| path.iter().copied().chain([u32::MAX]));
        [
            ("box", format!("{} x {}", problem.width, problem.height)),
            ("period", problem.period.to_string()),
            ("displacement", format!("{:?}", problem.displacement)),
            ("rule", problem.rule.to_string()),
            ("symmetry", problem.symmetry.to_string()),
            (
                "cap on population",
                problem
                    .max_population
                    .map_or("none".into(), |cap| cap.to_string()),
            ),
            ("known cells", digest(known)),
            ("aim", if self.results.all { "all" } else { "first" }.into()),
            ("parts", format!("{} {}", self.parts.len(), digest(paths))),
        ]
    }
}

fn digest(words: impl Iterator<Item = u32>) -> String {
    let digest = words.fold(0, |digest, word| {
        Random::new(digest ^ u64::from(word)).word()
    });
    format!("{digest:016x}")
}

fn read(text: &str) -> Result<File, PeriodicError> {
    let text = text.trim_start_matches(INVISIBLE);
    let located = |error: serde_json::Error| {
        let message = error.to_string();
        let cause = message
            .rsplit_once(" at line ")
            .map_or(&*message, |parts| parts.0);
        PeriodicError::at(error.line().max(1), error.column().max(1), cause)
    };
    // The header goes first, so that another version is named, not tripped over.
    match serde_json::from_str(text).map_err(located)? {
        Header { format, .. } if format != FORMAT => {
            Err(PeriodicError::at(1, 1, "this is not a search's checkpoint"))
        }
        Header {
            version: VERSION, ..
        } => serde_json::from_str(text).map_err(located),
        Header { version, .. } => {
            let cause = format!(
                "the checkpoint is of version {version}, and this release reads only version {VERSION}"
            );
            Err(PeriodicError::at(1, 1, &cause))
        }
    }
}
