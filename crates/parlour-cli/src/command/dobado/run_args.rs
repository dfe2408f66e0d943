//! Running a simulation to its end, for `run` and `race`, with its trace and its picture.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use parlour::dobado::{Heading, Point, Simulation};
use parlour::draw::Replay;

use super::motion_args::MotionArgs;
use crate::command::drive::{Status, drive};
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
        }
        let out = self.out.as_deref().map(PictureFile::new).transpose()?;
        let start = simulation.clone();
        match &self.trace {
            Some(path) => files::replace(path, |out| self.trace(simulation, out))?,
            None => self.drive(simulation, |simulation, steps| {
                simulation.run(steps);
                Ok(())
            })?,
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

    fn drive(
        &self,
        simulation: &mut Simulation,
        mut advance: impl FnMut(&mut Simulation, u64) -> Result<()>,
    ) -> Result<()> {
        drive(self.steps, Simulation::FRAME_BUDGET, |steps| {
            advance(simulation, steps)?;
            Ok(Status {
                answer: (),
                is_done: simulation.is_done(),
                work: simulation.work(),
                share: None,
                message: format!("step {}", simulation.steps()),
            })
        })
    }

    /// Every field is a number or a word of the language, so none needs quoting.
    fn trace(&self, simulation: &mut Simulation, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "step,robot,x,y,heading,action")?;
        let mut row = |step: u64, robot: usize, at: Point, heading: Heading, action: &str| {
            let x = at.x();
            let y = at.y();
            let heading = heading.degrees();
            writeln!(out, "{step},{robot},{x},{y},{heading},{action}")
        };
        for robot in simulation.robots() {
            row(0, robot.index(), robot.position(), robot.heading(), "")?;
        }
        self.drive(simulation, |simulation, steps| {
            for step in simulation.trace(steps) {
                row(
                    step.number,
                    step.robot,
                    step.position,
                    step.heading,
                    step.action.name(),
                )?;
            }
            Ok(())
        })
    }
}
