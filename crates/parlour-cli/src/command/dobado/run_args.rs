//! Running a simulation to its end, for `run` and `race`, with its trace and its picture.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use parlour::dobado::{Heading, Point, Simulation};
use parlour::draw::Replay;
use parlour::{Status, Task};

use super::extension;
use super::motion_args::MotionArgs;
use crate::command::driver::Driver;
use crate::command::picture_args::FilmArgs;
use crate::command::picture_file::{Kind, PictureFile};
use crate::command::{number, text_file};
use crate::files::{self, Source};

#[derive(Debug, clap::Args)]
pub(super) struct RunArgs {
    /// The most steps to make
    #[arg(long, value_name = "N", default_value_t = Simulation::DEFAULT_BUDGET, value_parser = number::whole)]
    steps: u64,
    #[command(flatten)]
    pub(super) motion: MotionArgs,
    /// Write every step as CSV: step,robot,x,y,heading,action
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Draw the run, as .svg, .png or an animated .gif
    #[arg(long, value_name = "PICTURE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    film: FilmArgs,
}

impl RunArgs {
    /// Runs until the outcome is decided or the steps are spent, and writes the files asked for.
    pub(super) fn run<'a>(
        &self,
        simulation: &mut Simulation,
        inputs: impl IntoIterator<Item = &'a Source>,
    ) -> Result<()> {
        if let Some(path) = &self.trace {
            text_file::check(path, "a trace", inputs)?;
            extension::check(path, "a trace", &["csv", "txt"])?;
        }
        let out = self.out.as_deref().map(PictureFile::new).transpose()?;
        let start = simulation.clone();
        let driver = Driver::new(self.steps);
        let progress = |simulation: &Simulation| format!("step {}", simulation.steps());
        if let Some(path) = &self.trace {
            files::replace(path, |out| {
                let mut trace = Trace::new(simulation, out)?;
                let _ = driver
                    .drive(&mut trace, |trace| progress(trace.simulation))
                    .status()?;
                Ok(())
            })?;
        } else {
            let _ = driver.drive(simulation, progress);
        }
        if let Some(out) = out {
            let mut replay = Replay::new(&start, &self.film.options());
            if out.kind == Kind::Gif {
                out.write(&replay.film(simulation.steps())?)?;
            } else {
                replay.seek(simulation.steps());
                out.save(&replay.scene())?;
            }
        }
        Ok(())
    }
}

/// A simulation that writes each of its steps as a row of CSV.
struct Trace<'a> {
    simulation: &'a mut Simulation,
    out: &'a mut dyn Write,
}

impl<'a> Trace<'a> {
    /// Writes the header, and each robot's first pose.
    fn new(simulation: &'a mut Simulation, out: &'a mut dyn Write) -> io::Result<Self> {
        writeln!(out, "step,robot,x,y,heading,action")?;
        for robot in simulation.robots() {
            write_row(out, 0, robot.index(), robot.position(), robot.heading(), "")?;
        }
        Ok(Self { simulation, out })
    }
}

impl Task for Trace<'_> {
    type Error = io::Error;

    const FRAME_BUDGET: u64 = Simulation::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> io::Result<Status> {
        for step in self.simulation.trace(budget) {
            let action = step.action.name();
            write_row(
                self.out,
                step.number,
                step.robot,
                step.position,
                step.heading,
                action,
            )?;
        }
        Ok(Status::done_if(self.simulation.is_done()))
    }

    fn work(&self) -> u64 {
        self.simulation.work()
    }
}

/// Every field is a number or a word of the language, so none needs quoting.
fn write_row(
    out: &mut dyn Write,
    step: u64,
    robot: usize,
    at: Point,
    heading: Heading,
    action: &str,
) -> io::Result<()> {
    writeln!(
        out,
        "{step},{robot},{},{},{heading},{action}",
        at.x(),
        at.y()
    )
}
