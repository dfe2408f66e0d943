//! `parlour life search`.

use std::fmt;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use parlour::Task;
use parlour::life::{
    BoxSymmetry, Count, Pattern, PeriodicError, PeriodicOptions, PeriodicOutcome, PeriodicSearch,
};
use serde::Serialize;

use super::input;
use super::pattern_out::PatternOut;
use crate::command::driver::{Driver, Ended};
use crate::command::{number, text_file};
use crate::console::{self, Reporter};
use crate::files::{self, PatternReader, SavedWork, Source};

/// The frames in a slice of work, for each thread. Threads idle at the end of a slice, and the
/// checkpoint is saved there.
const SLICE_FRAMES: u64 = 40;

/// Find an oscillator or a spaceship, or prove that there is none
#[derive(Debug, clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  parlour life search --width 16 --height 6 --period 3 --dy -1\n  \
                  parlour life search --width 12 --period 3 --dy -1 --symmetry 'D2|'"
)]
pub(crate) struct Args {
    /// The width of the box, which must hold every phase
    #[arg(long, value_name = "CELLS")]
    width: u32,
    /// Its height; without one, an orthogonal ship of any length is sought, with --width across its path
    #[arg(long, value_name = "CELLS")]
    height: Option<u32>,
    /// The period, which is 1 for a still life
    #[arg(long, value_name = "GENERATIONS")]
    period: u32,
    /// How far the pattern moves to the right in a period
    #[arg(long, value_name = "CELLS", default_value_t = 0)]
    dx: i32,
    /// How far it moves down
    #[arg(long, value_name = "CELLS", default_value_t = 0)]
    dy: i32,
    /// Any two-state or Generations rule of range 1, without B0 [default: B3/S23, or that of --extend]
    #[arg(long)]
    rule: Option<String>,
    /// C2, C4, the mirrors D2| D2- D2\ D2/ D4+ D4X D8, or the glide reflections G| G- G\ G/
    #[arg(long, value_name = "NAME", default_value = "C1")]
    symmetry: String,
    /// Keep the mirror's middle column dead; needs D2| and an odd width
    #[arg(long)]
    gutter: bool,
    /// The fewest cells that the smallest phase may have
    #[arg(long, value_name = "CELLS", value_parser = number::whole)]
    min_population: Option<u64>,
    /// The most cells that the smallest phase may have
    #[arg(long, value_name = "CELLS", value_parser = number::whole)]
    max_population: Option<u64>,
    /// A picture of the box: o is alive, . is dead, ? is free, s is stable, and `generation N` starts another
    #[arg(long, value_name = "FILE")]
    known: Option<Source>,
    /// Complete this front of a ship, to any length
    #[arg(long, value_name = "FILE", conflicts_with = "height")]
    extend: Option<Source>,
    /// How many of its rows to keep, from the front [default: all]
    #[arg(long, value_name = "ROWS", requires = "extend")]
    keep: Option<u32>,
    /// Go on to the least population
    #[arg(long)]
    smallest: bool,
    /// Only single objects: no fleets of ships, and only strict still lifes
    #[arg(long)]
    single: bool,
    /// List every solution, each object once
    #[arg(long)]
    all: bool,
    /// Save the solution as .rle, .cells, .lif or .mc, and do not print it; several need .rle
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Keep the finished parts in this file, and go on from it if it exists; each job needs its own
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// About how many parts to split the search into [default: 256]
    #[arg(long, value_name = "N")]
    parts: Option<usize>,
    /// Search only the Kth of N shares of the parts
    #[arg(long, value_name = "K/N", value_parser = job, requires = "checkpoint")]
    job: Option<(usize, usize)>,
    /// Take in the checkpoints of other jobs, and search only what they have left
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<Source>,
    /// The most work to do, in units of about 20 nanoseconds [default: 1e10, or no limit with --checkpoint]
    #[arg(long, value_name = "WORK", value_parser = number::whole)]
    budget: Option<u64>,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = number::threads)]
    threads: Option<usize>,
    /// The most memory to use
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = number::mebibytes)]
    memory: u64,
}

fn job(text: &str) -> Result<(usize, usize)> {
    let (job, jobs) = text
        .split_once('/')
        .context("expected a share such as 3/8")?;
    Ok((job.parse()?, jobs.parse()?))
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let threads = self.threads.unwrap_or_else(number::cores);
        let options = self.options()?.threads(threads);
        let mut search = match self.height {
            Some(height) => PeriodicSearch::with_options(self.width, height, self.period, options),
            None => PeriodicSearch::any_length(self.width, self.period, options),
        }?;
        let saved_work = self.resume(&mut search)?;
        let out = self.check_out()?;

        let ended = self.drive(&mut search, threads, saved_work.as_ref());
        // A full list of solutions is an error, but what it holds is still worth saving.
        let solutions = Vec::from_iter(search.solutions());
        let is_saved = match out {
            Some(out) if !solutions.is_empty() => {
                console::go_on_after(out.save_all(solutions.iter().cloned()))
            }
            _ => false,
        };
        let is_interrupted = ended == Ended::Interrupted;
        let is_job_done = ended.status()?.is_done();
        let is_complete = search.run(0)? != PeriodicOutcome::Unknown;
        reporter.report(&Report {
            found: (is_complete || !solutions.is_empty()).then_some(!solutions.is_empty()),
            complete: is_complete,
            share_done: search.share_done(),
            parts: search.parts(),
            parts_done: search.parts_done(),
            work: search.work(),
            population: solutions.first().map(Pattern::population),
            count: solutions.len(),
            patterns: solutions.iter().map(Pattern::to_string).collect(),
            partial: search.partial().as_ref().map(Pattern::to_string),
            is_job_done,
            is_interrupted,
            is_saved,
            args: &self,
        })
    }

    fn options(&self) -> Result<PeriodicOptions> {
        let (job, jobs) = self.job.unwrap_or((1, 1));
        let symmetry = self.symmetry.parse::<BoxSymmetry>();
        let mut options = PeriodicOptions::new()
            .displacement(self.dx, self.dy)
            .symmetry(symmetry.context("unknown symmetry")?)
            .gutter(self.gutter)
            .single(self.single)
            .smallest(self.smallest)
            .all(self.all)
            .job(job, jobs)
            .memory_limit(self.memory);
        if let Some(source) = &self.extend {
            let reader = PatternReader::new(self.rule.as_deref(), Some(source), None)?;
            let partial = reader.only(source)?;
            options = options.rule(partial.rule().clone()).extend(partial);
        } else if let Some(rule) = &self.rule {
            options = options.rule(input::rule(rule)?);
        }
        if let Some(source) = &self.known {
            options = options.known(source.text()?.parse().with_context(|| source.to_string())?);
        }
        if let Some(rows) = self.keep {
            options = options.keep(rows);
        }
        if let Some(parts) = self.parts {
            options = options.parts(parts);
        }
        if let Some(cells) = self.min_population {
            options = options.min_population(cells);
        }
        if let Some(cells) = self.max_population {
            options = options.max_population(cells);
        }
        Ok(options)
    }

    /// Locks the search's own checkpoint, and takes in that and the others.
    fn resume(&self, search: &mut PeriodicSearch) -> Result<Option<SavedWork>> {
        let mut merge = |source: &Source| Ok(search.merge(&source.text()?)?);
        let mut saved_work = None;
        if let Some(path) = &self.checkpoint {
            ensure!(!files::is_stream(path), "a checkpoint must be a file");
            text_file::check(path, "a checkpoint", &self.known)?;
            saved_work
                .insert(SavedWork::open(path)?)
                .earlier(&mut merge)?;
        }
        for source in &self.merge {
            merge(source).with_context(|| source.to_string())?;
            if let Some(path) = &self.checkpoint {
                source.may_be_replaced_by(path);
            }
        }
        Ok(saved_work)
    }

    fn check_out(&self) -> Result<Option<PatternOut<'_>>> {
        let Some(path) = &self.out else {
            return Ok(None);
        };
        files::check_apart(path, self.checkpoint.as_deref())?;
        if self.all {
            PatternOut::for_many(path).map(Some)
        } else {
            PatternOut::new(path).map(Some)
        }
    }

    /// Drives the search, and saves it whenever a part is done and however it ends.
    fn drive(
        &self,
        search: &mut PeriodicSearch,
        threads: usize,
        saved_work: Option<&SavedWork>,
    ) -> Ended<PeriodicError> {
        let driver = match (self.budget, saved_work) {
            (Some(budget), _) => Driver::new(budget),
            (None, Some(_)) => Driver::unlimited(),
            (None, None) => Driver::new(PeriodicSearch::DEFAULT_BUDGET),
        };
        let driver = driver.frames(SLICE_FRAMES * threads.min(number::cores()) as u64);
        let save = |search: &PeriodicSearch| {
            let write = |out: &mut dyn Write| Ok(out.write_all(search.checkpoint().as_bytes())?);
            saved_work.is_none_or(|file| file.save(write))
        };
        let mut saved_parts = None;
        // After a failure, one more try at the end is enough.
        let mut can_save = true;
        let save_progress = |search: &mut PeriodicSearch| {
            if can_save && saved_parts != Some(search.parts_done()) {
                saved_parts = Some(search.parts_done());
                can_save = save(search);
            }
        };
        let describe = |it: &PeriodicSearch| format!("{} of {} parts", it.parts_done(), it.parts());
        let ended = driver.drive_with(search, save_progress, describe);
        save(search);
        ended
    }
}

#[derive(Serialize)]
struct Report<'a> {
    found: Option<bool>,
    /// Whether the answer is final: the first or the smallest solution, the whole list, or a proof.
    complete: bool,
    share_done: Option<f64>,
    parts: usize,
    parts_done: usize,
    work: u64,
    /// That of the first solution.
    population: Option<Count>,
    count: usize,
    /// As RLE, like the partial.
    patterns: Vec<String>,
    partial: Option<String>,
    #[serde(skip)]
    is_job_done: bool,
    #[serde(skip)]
    is_interrupted: bool,
    /// Whether the solutions are in the file of `--out`.
    #[serde(skip)]
    is_saved: bool,
    #[serde(skip)]
    args: &'a Args,
}

impl Report<'_> {
    /// What has been found, unless the printed pattern says it all.
    fn finding(&self) -> Option<String> {
        let args = self.args;
        let Some(cells) = &self.population else {
            let words = match (self.complete, args.height, &args.extend) {
                (false, _, _) => "Unknown: nothing found so far.",
                (true, Some(_), _) => "None: the whole box has been searched.",
                (true, None, None) => "None: there is no such ship of this width, of any length.",
                (true, None, Some(_)) => {
                    "None: no ship of this width has that front. --keep fewer of its rows, or widen."
                }
            };
            return Some(words.to_owned());
        };
        if args.all {
            Some(format!("Solutions: {}.", self.count))
        } else if args.smallest && self.complete {
            Some(format!("Smallest: a pattern of population {cells}."))
        } else if args.smallest {
            Some(format!("Smallest so far: a pattern of population {cells}."))
        } else {
            let words = format!("Found: a pattern of population {cells}.");
            self.is_saved.then_some(words)
        }
    }

    /// Why the search has stopped early, if that matters.
    fn ending(&self) -> Option<String> {
        let has_what_was_asked = self.count > 0 && !self.args.all && !self.args.smallest;
        let parts = format!("{} of {} parts", self.parts_done, self.parts);
        if self.complete || has_what_was_asked {
            None
        } else if self.is_job_done {
            Some(format!(
                "This job is done, with {parts}. --merge adds up the jobs."
            ))
        } else if self.is_interrupted {
            Some(format!(
                "Stopped with {parts} done. The same command goes on."
            ))
        } else {
            Some(format!(
                "The budget ended with {parts} done. \
                 Raise --budget, or use --checkpoint to go on over several runs."
            ))
        }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let printed = if self.is_saved {
            &[][..]
        } else {
            &self.patterns
        };
        for pattern in printed {
            writeln!(f, "{}", pattern.trim_end())?;
        }
        // Beside printed patterns the rest is a comment, so that the whole is still RLE.
        let is_rle = !printed.is_empty() || self.partial.is_some();
        let start = if is_rle { "#C " } else { "" };
        for line in self.finding().into_iter().chain(self.ending()) {
            writeln!(f, "{start}{line}")?;
        }
        if let Some(partial) = &self.partial {
            writeln!(f, "#C The longest partial, which is no ship:")?;
            writeln!(f, "{}", partial.trim_end())?;
        }
        Ok(())
    }
}
