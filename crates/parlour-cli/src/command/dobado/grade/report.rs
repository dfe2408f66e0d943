//! The marks as a table, as JSON and as CSV.

use std::collections::HashMap;
use std::fmt;

use parlour::dobado::level::Lesson;
use parlour::dobado::{Grade, Program};
use serde::Serialize;

use super::marks::{Attempt, Marks, percent, rounded_down};
use crate::command::dobado::table::{Table, optional};

#[derive(Serialize)]
pub(super) struct Report<'a> {
    /// By pupil, then by level.
    results: Vec<Row<'a>>,
    /// The best first.
    totals: Vec<Total<'a>>,
    identical: Vec<Identical<'a>>,
    #[serde(skip)]
    levels: Vec<(&'a str, Option<u64>)>,
    #[serde(skip)]
    has_folder: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    pupil: &'a str,
    /// Null if the pupil has handed in nothing for the level.
    program: Option<&'a str>,
    level: &'a str,
    #[serde(flatten)]
    result: RunResult,
    conditions: Option<usize>,
    par: Option<u64>,
    /// False if the pupil has a better file for the level.
    counts: bool,
    /// What a broken program would do after `check --fix`, if it would then run.
    if_fixed: Option<RunResult>,
    /// Another pupil who has the same program for the level.
    identical_to: Option<&'a str>,
}

#[derive(Serialize)]
struct RunResult {
    outcome: &'static str,
    steps: Option<u64>,
    credit: f64,
    /// The outcome in words, or what is wrong with the program or the level.
    description: String,
}

impl RunResult {
    fn of(grade: &Grade) -> Self {
        Self {
            outcome: grade.outcome.name(),
            steps: Some(grade.steps),
            credit: rounded_down(grade.credit),
            description: grade.outcome.to_string(),
        }
    }

    fn without_run(outcome: &'static str, description: &str) -> Self {
        Self {
            outcome,
            steps: None,
            credit: 0.0,
            description: description.to_owned(),
        }
    }

    fn cell(&self) -> String {
        match self.outcome {
            "arrived" => optional(self.steps),
            "never" => percent(self.credit),
            "undecided" => percent(self.credit) + "?",
            other => other.into(),
        }
    }
}

/// One pupil's results on all levels.
#[derive(Serialize)]
struct Total<'a> {
    place: usize,
    pupil: &'a str,
    /// The pupil's name too, since a program that is given by itself stands for a pupil.
    program: &'a str,
    arrivals: usize,
    /// The mean.
    credit: f64,
    credit_if_fixed: f64,
    /// For each level, the index of the row that counts.
    #[serde(skip)]
    rows: Vec<usize>,
}

/// Pupils whose programs for a level differ at most in layout and comments.
#[derive(Serialize)]
struct Identical<'a> {
    level: &'a str,
    pupils: Vec<&'a str>,
}

impl<'a> Report<'a> {
    pub(super) fn new(marks: &Marks<'a>) -> Self {
        let mut identical = Vec::new();
        let mut twins = HashMap::new();
        let mut levels = Vec::new();
        for (index, &(name, level)) in marks.levels.iter().enumerate() {
            levels.push((
                name,
                level
                    .ok()
                    .and_then(|level| level.lesson())
                    .and_then(Lesson::par),
            ));
            for group in marks.identical(index) {
                let pupils: Vec<&str> = group
                    .iter()
                    .map(|&pupil| marks.pupils[pupil].name)
                    .collect();
                for (place, &pupil) in group.iter().enumerate() {
                    let other = if place == 0 { pupils[1] } else { pupils[0] };
                    twins.insert((pupil, index), other);
                }
                identical.push(Identical {
                    level: name,
                    pupils,
                });
            }
        }
        let mut results = Vec::new();
        let mut totals = Vec::new();
        for (number, pupil) in marks.pupils.iter().enumerate() {
            let mut rows = Vec::new();
            for (index, attempts) in pupil.attempts.iter().enumerate() {
                rows.push(results.len());
                let row = |attempt: Option<&Attempt<'a>>, counts: bool| Row {
                    pupil: pupil.name,
                    program: attempt.map(|attempt| attempt.entry.name.as_str()),
                    level: levels[index].0,
                    result: result(attempt, marks.levels[index].1.err()),
                    conditions: attempt
                        .filter(|attempt| attempt.entry.error.is_none())
                        .and_then(|attempt| attempt.program)
                        .map(Program::conditions),
                    par: levels[index].1,
                    counts,
                    if_fixed: attempt.and_then(Attempt::grade_if_fixed).map(RunResult::of),
                    identical_to: twins.get(&(number, index)).copied().filter(|_| counts),
                };
                results.push(row(attempts.first(), true));
                results.extend(
                    attempts
                        .iter()
                        .skip(1)
                        .map(|attempt| row(Some(attempt), false)),
                );
            }
            totals.push(Total {
                place: pupil.place,
                pupil: pupil.name,
                program: pupil.name,
                arrivals: pupil.total.arrivals,
                credit: rounded_down(pupil.total.credit),
                credit_if_fixed: rounded_down(pupil.total_if_fixed.credit),
                rows,
            });
        }
        totals.sort_by_key(|total| total.place);
        Self {
            results,
            totals,
            identical,
            levels,
            has_folder: marks.has_folder,
        }
    }

    /// A row for each pupil of a folder, and otherwise for each run.
    pub(super) fn csv(&self) -> Table {
        if self.has_folder {
            return self.grade_book();
        }
        let header = [
            "program",
            "level",
            "outcome",
            "steps",
            "conditions",
            "credit",
            "par",
            "description",
        ];
        let cells = |row: &Row<'_>| {
            vec![
                optional(row.program),
                row.level.into(),
                row.result.outcome.into(),
                optional(row.result.steps),
                optional(row.conditions),
                row.result.credit.to_string(),
                optional(row.par),
                row.result.description.clone(),
            ]
        };
        Table::new(header, self.results.iter().map(cells))
    }

    /// Each pupil's totals, credit on each level, and what a teacher should look at.
    fn grade_book(&self) -> Table {
        let header = ["place", "pupil", "arrivals", "credit", "credit_if_fixed"].into_iter();
        let header = header
            .chain(self.levels.iter().map(|level| level.0))
            .chain(["notes"]);
        let cells = |total: &Total<'_>| {
            let mut cells = vec![
                total.place.to_string(),
                total.pupil.into(),
                total.arrivals.to_string(),
                total.credit.to_string(),
                total.credit_if_fixed.to_string(),
            ];
            let mut notes = Vec::new();
            for row in total.rows.iter().map(|&row| &self.results[row]) {
                cells.push(row.result.credit.to_string());
                if row.result.steps.is_none() {
                    notes.push(format!("{}: {}.", row.level, row.result.outcome));
                }
                if let Some(other) = row.identical_to {
                    notes.push(format!("{}: identical to {other}.", row.level));
                }
            }
            cells.push(notes.join(" "));
            cells
        };
        Table::new(header, self.totals.iter().map(cells))
    }

    /// A line for each pupil, with a numbered column for each level.
    fn table(&self) -> Table {
        let mut header = if self.has_folder {
            vec!["place", "pupil", "arrivals", "credit"]
        } else {
            vec!["place", "program", "conditions", "arrivals", "credit"]
        };
        let numbers: Vec<String> = (1..=self.levels.len())
            .map(|number| format!("[{number}]"))
            .collect();
        header.extend(numbers.iter().map(String::as_str));
        let line = |total: &Total<'_>| {
            let mut cells = vec![total.place.to_string(), total.pupil.into()];
            if !self.has_folder {
                cells.push(optional(self.results[total.rows[0]].conditions));
            }
            cells.extend([total.arrivals.to_string(), percent(total.credit)]);
            cells.extend(
                total
                    .rows
                    .iter()
                    .map(|&row| self.results[row].result.cell()),
            );
            cells
        };
        Table::new(header, self.totals.iter().map(line))
    }
}

fn result(attempt: Option<&Attempt<'_>>, level_error: Option<&str>) -> RunResult {
    let Some(attempt) = attempt else {
        return RunResult::without_run("missing", "nothing was handed in");
    };
    let error = attempt.entry.error.as_deref().or(level_error);
    match attempt.grade() {
        Some(grade) => RunResult::of(grade),
        None => RunResult::without_run("invalid", error.unwrap_or_default()),
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.table())?;
        for ((name, par), number) in self.levels.iter().zip(1..) {
            let par = optional(par.map(|par| format!(", par {par}")));
            writeln!(f, "[{number}] {name}{par}")?;
        }
        writeln!(
            f,
            "A cell holds the steps to arrive, or else the credit, with `?` if the steps ran out."
        )?;
        for row in &self.results {
            let program = row.program.unwrap_or_default();
            let level = row.level;
            if let Some(fixed) = &row.if_fixed {
                let credit = percent(fixed.credit);
                let description = &fixed.description;
                writeln!(
                    f,
                    "With the safe fixes of `check --fix`, {program} would earn {credit} on {level}: it {description}."
                )?;
            }
            if !row.counts {
                writeln!(
                    f,
                    "{program} does not count on {level}: {} has another file for it that is no worse.",
                    row.pupil
                )?;
            }
        }
        // Programs that run on every level are identical on each, which is said once.
        let mut groups: Vec<(&[&str], Vec<&str>)> = Vec::new();
        for Identical { level, pupils } in &self.identical {
            match groups.iter_mut().find(|group| group.0 == pupils) {
                Some(group) => group.1.push(level),
                None => groups.push((pupils, vec![level])),
            }
        }
        for (pupils, levels) in groups {
            writeln!(
                f,
                "Identical programs on {}: {}.",
                levels.join(", "),
                pupils.join(", ")
            )?;
        }
        Ok(())
    }
}
