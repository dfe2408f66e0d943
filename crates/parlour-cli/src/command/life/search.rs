//! `parlour life search`.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use parlour::life::{BoxSymmetry, Pattern, PeriodicOptions, PeriodicOutcome, PeriodicSearch};
use serde::Serialize;

use super::input;
use super::pattern_out::PatternOut;
use crate::command::drive::{Status, UNLIMITED, drive};
use crate::command::{number, text_file};
use crate::console::Reporter;
use crate::files::{self, Source};

/// Find an oscillator or a spaceship in a box, or prove that there is none
#[derive(Debug, clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  parlour life search --width 16 --height 6 --period 3 --dy -1"
)]
pub(crate) struct Args {
    /// The width of the box, which must hold every phase
    #[arg(long, value_name = "CELLS")]
    width: u32,
    /// Its height
    #[arg(long, value_name = "CELLS")]
    height: u32,
    /// The period, which is 1 for a still life
    #[arg(long, value_name = "GENERATIONS")]
    period: u32,
    /// How far the pattern moves to the right in a period
    #[arg(long, value_name = "CELLS", default_value_t = 0)]
    dx: i32,
    /// How far it moves down
    #[arg(long, value_name = "CELLS", default_value_t = 0)]
    dy: i32,
    /// Any two-state or Generations rule of range 1, without B0
    #[arg(long, default_value = "B3/S23")]
    rule: String,
    /// C2, C4, the mirrors D2| D2- D2\ D2/ D4+ D4X D8, or the glide reflections G| G- G\ G/
    #[arg(long, value_name = "NAME", default_value = "C1")]
    symmetry: String,
    /// The most cells that the smallest phase may have
    #[arg(long, value_name = "CELLS", value_parser = number::whole)]
    max_population: Option<u64>,
    /// A picture of the box: o is alive, . is dead, ? is free, and `generation N` starts another
    #[arg(long, value_name = "FILE")]
    known: Option<Source>,
    /// List every solution, each object once
    #[arg(long)]
    all: bool,
    /// Save the solution as .rle, .cells, .lif or .mc, and do not print it; several need .rle
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Keep the finished parts in this file, and go on from it if it exists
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
        let mut search =
            PeriodicSearch::with_options(self.width, self.height, self.period, options)?;
        let out = self.check_outputs()?;
        let own = self.checkpoint.iter().filter(|path| path.is_file());
        let own = own.map(|path| Source::from(path.clone().into_os_string()));
        for source in own.chain(self.merge.iter().cloned()) {
            (search.merge(&source.text()?)).with_context(|| source.to_string())?;
        }

        let outcome = self.finish(&mut search, threads);
        // A full list of solutions is an error, but what it holds is still worth saving.
        if let Some(out) = out.filter(|_| search.solutions().len() > 0) {
            out.save_all(search.solutions())?;
        }
        let is_complete = outcome? != PeriodicOutcome::Unknown;
        let patterns = Vec::from_iter(search.solutions().map(|found| found.to_string()));
        reporter.report(&Report {
            found: (is_complete || !patterns.is_empty()).then_some(!patterns.is_empty()),
            complete: is_complete,
            share_done: search.share_done(),
            parts: search.parts(),
            parts_done: search.parts_done(),
            work: search.work(),
            population: search.solutions().next().as_ref().map(Pattern::population),
            count: patterns.len(),
            patterns,
            is_job_done: search.is_done(),
            args: &self,
        })
    }

    fn options(&self) -> Result<PeriodicOptions> {
        let (job, jobs) = self.job.unwrap_or((1, 1));
        let mut options = PeriodicOptions::new()
            .rule(input::rule(&self.rule)?)
            .displacement(self.dx, self.dy)
            .symmetry(
                self.symmetry
                    .parse::<BoxSymmetry>()
                    .context("unknown symmetry")?,
            )
            .all(self.all)
            .job(job, jobs)
            .memory_limit(self.memory);
        if let Some(source) = &self.known {
            options = options.known(source.text()?.parse().with_context(|| source.to_string())?);
        }
        let options = self.parts.into_iter().fold(options, PeriodicOptions::parts);
        Ok((self.max_population.into_iter()).fold(options, PeriodicOptions::max_population))
    }

    fn check_outputs(&self) -> Result<Option<PatternOut<'_>>> {
        if let Some(path) = &self.checkpoint {
            ensure!(!files::is_stream(path), "a checkpoint must be a file");
            text_file::check(path, "a checkpoint", &self.known)?;
        }
        let Some(path) = &self.out else {
            return Ok(None);
        };
        let inputs = self
            .known
            .iter()
            .chain(&self.merge)
            .filter_map(Source::path);
        files::check_apart(path, inputs.chain(self.checkpoint.as_deref()))?;
        if self.all {
            PatternOut::for_many(path).map(Some)
        } else {
            PatternOut::new(path).map(Some)
        }
    }

    fn finish(&self, search: &mut PeriodicSearch, threads: usize) -> Result<PeriodicOutcome> {
        let budget = self.budget.unwrap_or(match self.checkpoint {
            Some(_) => UNLIMITED,
            None => PeriodicSearch::DEFAULT_BUDGET,
        });
        let slice = 40 * PeriodicSearch::FRAME_BUDGET * threads.min(number::cores()) as u64;
        let mut saved = None;
        drive(budget, slice, |slice| {
            let outcome = search.run(slice);
            let done = search.parts_done();
            if let Some(path) = &self.checkpoint
                && (saved.replace(done) != Some(done) || outcome.is_err())
            {
                save_checkpoint(path, search)?;
            }
            Ok(Status {
                answer: outcome?,
                is_done: search.is_done(),
                work: search.work(),
                share: Some(search.share_done()),
                message: format!("{done} of {} parts", search.parts()),
            })
        })
    }
}

fn save_checkpoint(path: &Path, search: &PeriodicSearch) -> Result<()> {
    files::replace(path, |out| {
        Ok(out.write_all(search.checkpoint().as_bytes())?)
    })
}

#[derive(Serialize)]
struct Report<'a> {
    found: Option<bool>,
    /// Whether the answer is final: the first solution, the whole list, or a proof.
    complete: bool,
    share_done: f64,
    parts: usize,
    parts_done: usize,
    work: u64,
    /// That of the first solution.
    population: Option<parlour::life::Count>,
    count: usize,
    /// As RLE.
    patterns: Vec<String>,
    #[serde(skip)]
    is_job_done: bool,
    #[serde(skip)]
    args: &'a Args,
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_printed = self.args.out.is_none() && self.count > 0;
        if is_printed {
            self.patterns
                .iter()
                .try_for_each(|pattern| writeln!(f, "{}", pattern.trim_end()))?;
        }
        // Below printed patterns the rest is a comment, so that the whole is still RLE.
        let start = if is_printed { "#C " } else { "" };
        let done = self.parts_done;
        let parts = self.parts;
        match &self.population {
            None if self.complete => writeln!(f, "None: the whole box has been searched.")?,
            None => writeln!(f, "Unknown: nothing found so far.")?,
            Some(_) if self.args.all => writeln!(f, "{start}Solutions: {}.", self.count)?,
            Some(_) if is_printed => return Ok(()),
            Some(cells) => return writeln!(f, "Found: a pattern of population {cells}."),
        }
        match (self.complete, self.is_job_done) {
            (true, _) => Ok(()),
            (false, true) => writeln!(
                f,
                "{start}This job is done, with {done} of {parts} parts. --merge adds up the jobs."
            ),
            (false, false) => writeln!(
                f,
                "{start}The budget ended with {done} of {parts} parts done: roughly {:.1}% of the search. \
                 Raise --budget, or use --checkpoint to go on over several runs.",
                100.0 * self.share_done
            ),
        }
    }
}
