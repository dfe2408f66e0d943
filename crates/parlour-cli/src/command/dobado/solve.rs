//! `parlour dobado solve`.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use parlour::dobado::contest::ContestOptions;
use parlour::dobado::{Grading, Level, Program, Search, SearchOptions, SearchOutcome};
use serde::Serialize;

use super::extension;
use super::motion_args::MotionArgs;
use crate::command::driver::Driver;
use crate::command::{number, text_file};
use crate::console::{Reporter, counted, go_on_after};
use crate::files::{self, Source};

/// Find a program that arrives, in one level or in many, or prove that there is none
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  parlour dobado solve detour --out detour.script\n  parlour dobado solve detour --also open-field zigzag --unseen race-track"
)]
pub(crate) struct Args {
    /// A level in any format, a built-in name, or `-`
    level: Source,
    /// More levels in which the one program must arrive
    #[arg(long, value_name = "LEVEL", num_args = 1..)]
    also: Vec<Source>,
    /// Levels to try the program on afterwards [default, with --also or --general: 60 new mazes]
    #[arg(long, value_name = "LEVEL", num_args = 1..)]
    unseen: Vec<Source>,
    /// Save the program, and do not print it
    #[arg(long, value_name = "PROGRAM")]
    out: Option<PathBuf>,
    /// Go on until the program is proved to have the fewest conditions, or the budget ends
    #[arg(long, group = "aim")]
    smallest: bool,
    /// Aim at the fewest steps, as for a level's par
    #[arg(long, group = "aim", alias = "fastest")]
    fewest_steps: bool,
    /// Prefer a program that reads only the laser, which carries over to other mazes [default for
    /// several mazes]
    #[arg(long, group = "aim")]
    general: bool,
    #[command(flatten)]
    motion: MotionArgs,
    /// The most work to do, in units of about one simulated step
    #[arg(long, value_name = "WORK", default_value_t = Search::DEFAULT_BUDGET, value_parser = number::whole)]
    budget: u64,
    /// The most memory for the search
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = number::mebibytes)]
    memory: u64,
    /// Another seed finds another program
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let sources: Vec<&Source> = [&self.level].into_iter().chain(&self.also).collect();
        let levels = load(sources.iter().copied())?;
        let unseen = load(&self.unseen)?;
        let are_mazes = levels.len() > 1 && levels.iter().all(|it| it.maze_size().is_some());
        let general = self.general || (are_mazes && !self.smallest && !self.fewest_steps);
        let options = SearchOptions::new()
            .simulation(self.motion.options())
            .smallest(self.smallest)
            .fewest_steps(self.fewest_steps)
            .general(general)
            .memory_limit(usize::try_from(self.memory).unwrap_or(usize::MAX))
            .seed(self.seed);
        let mut search = Search::for_levels(&levels[0], &levels[1..], options)?;
        if let Some(path) = &self.out {
            let inputs = sources.iter().copied().chain(&self.unseen);
            text_file::check(path, "a program", inputs)?;
            extension::refuse_data(path, "a program")?;
        }
        let _ = Driver::new(self.budget).drive(&mut search, |search| match search.best_program() {
            Some(program) => format!("solved with {}", counted(program.conditions(), "condition")),
            None => "searching".into(),
        });
        let outcome = search.run(0);

        let mut report = Report {
            outcome: &outcome,
            conditions: None,
            fewest_possible: search.fewest_possible(),
            levels: sources.iter().map(ToString::to_string).collect(),
            impossible_level: (search.impossible_level()).map(|index| sources[index].to_string()),
            general: search.is_general(),
            options: self.options(general),
            unseen: None,
            saved: false,
        };
        if let SearchOutcome::Solved { program, .. } = &outcome {
            report.conditions = Some(program.conditions());
            if let Some(path) = &self.out {
                let saved =
                    files::replace(path, |out| Ok(write!(out, "{}{program}", report.notes())?));
                report.saved = go_on_after(saved);
            }
            let is_generated = unseen.is_empty() && (general || levels.len() > 1);
            let unseen = if is_generated {
                search.unseen_mazes()
            } else {
                unseen
            };
            report.unseen = self.try_on(program, &unseen)?;
        }
        reporter.report(&report)
    }

    /// The options that find the same program again.
    fn options(&self, general: bool) -> String {
        let aims = [
            (self.smallest, "--smallest "),
            (self.fewest_steps, "--fewest-steps "),
            (general, "--general "),
        ];
        let aim = aims.iter().find(|aim| aim.0).map_or("", |aim| aim.1);
        let motion = &self.motion;
        let mebibytes = self.memory >> 20;
        let Self { seed, budget, .. } = self;
        format!("{aim}{motion}--seed {seed} --budget {budget} --memory {mebibytes}")
    }

    /// Runs the program in `levels`: those of `--unseen`, or else generated mazes.
    fn try_on(&self, program: &Program, levels: &[Level]) -> Result<Option<Unseen>> {
        let Some(first) = levels.first() else {
            return Ok(None);
        };
        let options = ContestOptions::new()
            .simulation(self.motion.options())
            .threads(number::cores());
        let mut grading = Grading::with_options(std::slice::from_ref(program), levels, options)?;
        let _ = Driver::unlimited().drive(&mut grading, |_| "trying unseen levels".into());
        let results = grading.grades().map(|grade| UnseenResult {
            level: self.unseen.get(grade.level).map(ToString::to_string),
            outcome: grade.outcome.name(),
            steps: grade.steps,
            credit: grade.credit,
        });
        let results: Vec<UnseenResult> = results.collect();
        Ok(Some(Unseen {
            levels: levels.len(),
            arrived: results.iter().filter(|it| it.outcome == "arrived").count(),
            maze_size: first.maze_size().filter(|_| self.unseen.is_empty()),
            results,
        }))
    }
}

fn load<'a>(sources: impl IntoIterator<Item = &'a Source>) -> Result<Vec<Level>> {
    sources.into_iter().map(files::level).collect()
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    outcome: &'a SearchOutcome,
    conditions: Option<usize>,
    fewest_possible: usize,
    levels: Vec<String>,
    impossible_level: Option<String>,
    general: bool,
    options: String,
    unseen: Option<Unseen>,
    #[serde(skip)]
    saved: bool,
}

impl Report<'_> {
    /// The comments that go above the program.
    fn notes(&self) -> String {
        let levels = self.levels.join(", ");
        let options = &self.options;
        format!("# Found for: {levels}\n# Options: {options}\n")
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = self.outcome;
        let count = self.levels.len();
        let program = match outcome {
            SearchOutcome::Solved { program, .. } if !self.saved => Some(program),
            _ => None,
        };
        // With its other lines as comments, the output is itself a program.
        let mark = if program.is_some() { "# " } else { "" };
        match &self.impossible_level {
            _ if count == 1 => writeln!(f, "{mark}The level is {outcome}.")?,
            Some(level) => writeln!(f, "The level {level} is {outcome}.")?,
            None if self.conditions.is_none() => writeln!(f, "The {count} levels are {outcome}.")?,
            None => writeln!(f, "{mark}The {count} levels are {outcome} in all.")?,
        }
        if self.general {
            writeln!(f, "{mark}The program is general: it reads only the laser.")?;
        }
        if let Some(unseen) = &self.unseen {
            writeln!(f, "{mark}{unseen}")?;
        }
        if let Some(program) = program {
            write!(f, "{}{program}", self.notes())?;
        }
        Ok(())
    }
}

/// How the program does in levels that the search was not given.
#[derive(Serialize)]
struct Unseen {
    levels: usize,
    arrived: usize,
    /// The columns and rows, if the levels are generated mazes.
    maze_size: Option<(usize, usize)>,
    results: Vec<UnseenResult>,
}

#[derive(Serialize)]
struct UnseenResult {
    level: Option<String>,
    outcome: &'static str,
    steps: u64,
    credit: f64,
}

impl fmt::Display for Unseen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "It arrives in {} of ", self.arrived)?;
        if let Some((columns, rows)) = self.maze_size {
            let mazes = counted(self.levels, "unseen perfect maze");
            return write!(f, "{mazes} of {columns} x {rows} cells.");
        }
        write!(f, "{}", counted(self.levels, "unseen level"))?;
        let failures = self.results.iter().filter(|it| it.outcome != "arrived");
        let names: Vec<&str> = failures.filter_map(|it| it.level.as_deref()).collect();
        match names.len() {
            0 => write!(f, "."),
            1..=5 => write!(f, "; not in {}.", names.join(", ")),
            more => write!(
                f,
                "; not in {} and {} more.",
                names[..4].join(", "),
                more - 4
            ),
        }
    }
}
