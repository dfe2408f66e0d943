//! `parlour life run`.

use std::fmt;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use parlour::draw::{Recording, Scene};
use parlour::life::{Bounds, Count, Universe};
use parlour::{Status, Task};
use serde::Serialize;

use super::engine_args::EngineArgs;
use super::input::Input;
use super::pattern_out::PatternOut;
use super::trace::Trace;
use crate::command::driver::Driver;
use crate::command::picture_args::CellArgs;
use crate::command::picture_file::{Kind, PictureFile};
use crate::command::{number, text_file};
use crate::console::Reporter;
use crate::files::{self, PatternFormat};

/// Advance a pattern by any number of generations
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  parlour life run gosper-gun --generations 2^40
  parlour life run acorn --generations 5206 --out ash.rle --plot population.svg
  parlour life run 'b2o$2o$bo!' --generations 1103 --trace population.csv")]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// How far to advance, such as 100, 1e9 or 2^40
    #[arg(long, short, value_name = "N")]
    generations: Count,
    /// Save the result as .rle, .cells, .lif or .mc (and .gz), draw it as .svg or .png, or film the run as .gif
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Plot the population over time, as .svg, .png or .gif
    #[arg(long, value_name = "PICTURE")]
    plot: Option<PathBuf>,
    /// Write the population at each generation as CSV
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// The generations from one row of the trace to the next [default: 1]
    #[arg(long, value_name = "N", requires = "trace", value_parser = interval)]
    every: Option<NonZeroU64>,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    picture: CellArgs,
}

fn interval(text: &str) -> Result<NonZeroU64> {
    NonZeroU64::new(number::whole(text)?).context("at least 1 generation is needed")
}

/// What `--out` asks for.
enum Out<'a> {
    Pattern(PatternOut<'a>),
    Picture(PictureFile<'a>),
    Film(PictureFile<'a>),
}

impl<'a> Out<'a> {
    fn new(path: &'a Path) -> Result<Self> {
        Ok(match Kind::of(path) {
            Some(Kind::Gif) => Self::Film(PictureFile::new(path)?),
            Some(_) => Self::Picture(PictureFile::new(path)?),
            None if PatternFormat::of(path).is_ok() => Self::Pattern(PatternOut::new(path)?),
            None => bail!(
                "{}: its name must end in .rle, .cells, .lif, .mc, .svg, .png or .gif",
                files::cannot_write(path)
            ),
        })
    }
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        // The inputs are read first, so that an output which would replace one is refused at once.
        let pattern = self.input.pattern_for(&self.engine)?;
        self.input.may_be_replaced_by(self.out.as_deref());
        let out = self.out.as_deref().map(Out::new).transpose()?;
        let plot = self.plot.as_deref().map(PictureFile::new).transpose()?;
        if let Some(path) = &self.plot {
            files::check_apart(path, self.out.as_deref())?;
        }
        if let Some(path) = &self.trace {
            files::check_apart(
                path,
                self.out.iter().chain(&self.plot).map(PathBuf::as_path),
            )?;
            Trace::check_name(path)?;
            text_file::check(path, "a trace", [self.input.source()])?;
        }
        let mut universe = Universe::with_options(&pattern, self.engine.options())?;
        drop(pattern);

        let options = self.picture.options();
        let generations = &self.generations;
        let mut recording = match out {
            Some(Out::Film(_)) => Some(Recording::with_frames(&universe, generations, &options)?),
            _ => plot.map(|_| Recording::new(&universe, generations, &options)),
        };
        match &self.trace {
            Some(path) => files::replace(path, |out| {
                let every = self.every.map_or(1, u64::from);
                let trace = Trace::new(out, &universe, generations, every)?;
                advance(&mut universe, generations, recording.as_mut(), Some(trace))
            })?,
            None => advance(&mut universe, generations, recording.as_mut(), None)?,
        }

        if let Some((file, recording)) = plot.zip(recording.as_ref()) {
            file.save(&recording.plot()?)?;
        }
        match (out, recording) {
            (Some(Out::Pattern(file)), _) => file.save(&universe.to_pattern())?,
            (Some(Out::Picture(file)), _) => file.save(&Scene::cells(&universe, &options)?)?,
            (Some(Out::Film(file)), Some(recording)) => file.write(&recording.into_film()?)?,
            _ => {}
        }
        reporter.report(&Report {
            rule: universe.rule().to_string(),
            generation: universe.generation(),
            population: universe.population(),
            bounds: universe.bounds(),
            background_alive: universe.background_alive(),
            engine: universe.engine().to_string(),
        })
    }
}

/// Advances by `generations`, and shows the universe to a recording and a trace where they ask.
fn advance(
    universe: &mut Universe,
    generations: &Count,
    recording: Option<&mut Recording>,
    trace: Option<Trace>,
) -> Result<()> {
    let start = universe.generation().clone();
    let mut run = SampledRun {
        end: &start + generations,
        start,
        universe,
        recording,
        trace,
        work: 0,
    };
    let describe = |run: &SampledRun| format!("generation {}", run.universe.generation());
    let status = Driver::unlimited().drive(&mut run, describe).status()?;
    debug_assert!(status.is_done());
    Ok(())
}

/// A run that stops at each generation that a recording or a trace wants to see.
struct SampledRun<'a, 'out> {
    universe: &'a mut Universe,
    recording: Option<&'a mut Recording>,
    trace: Option<Trace<'out>>,
    start: Count,
    end: Count,
    work: u64,
}

impl Task for SampledRun<'_, '_> {
    type Error = anyhow::Error;
    const FRAME_BUDGET: u64 = Universe::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status> {
        let samples = [
            self.recording.as_deref().and_then(Recording::next_due),
            self.trace.as_ref().and_then(Trace::next_due),
        ];
        let stop = samples.into_iter().flatten().fold(&self.end, Ord::min);
        let wanted = stop
            .checked_sub(self.universe.generation())
            .unwrap_or_default();
        let progress = self.universe.advance_within(&wanted, budget);
        let now = self.universe.generation();
        let progress = progress.with_context(|| format!("stopped at generation {now}"))?;
        self.work += progress.work();
        if let Some(recording) = &mut self.recording {
            recording.sample(self.universe)?;
        }
        if let Some(trace) = &mut self.trace {
            trace.sample(self.universe)?;
        }
        Ok(Status::done_if(*now == self.end))
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn share_done(&self) -> Option<f64> {
        let since_start = |generation: &Count| generation.to_f64() - self.start.to_f64();
        Some(since_start(self.universe.generation()) / since_start(&self.end))
    }
}

#[derive(Serialize)]
struct Report<'a> {
    rule: String,
    generation: &'a Count,
    population: Count,
    bounds: Option<Bounds>,
    background_alive: bool,
    engine: String,
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "rule        {}", self.rule)?;
        writeln!(f, "generation  {}", self.generation)?;
        let note = if self.background_alive {
            " (dead cells, on a live background)"
        } else {
            ""
        };
        writeln!(f, "population  {}{note}", self.population)?;
        match &self.bounds {
            Some(b) => writeln!(
                f,
                "bounds      {} x {} at ({}, {})",
                b.width(),
                b.height(),
                b.x(),
                b.y()
            ),
            None => writeln!(f, "bounds      none"),
        }
    }
}
