//! `parlour dobado race`.

use std::fmt;

use anyhow::Result;
use parlour::dobado::{Robot, Simulation};
use serde::Serialize;

use super::programs;
use super::robot_report::RobotReport;
use super::run_args::RunArgs;
use crate::console::Reporter;
use crate::files::{self, Source};

/// Run several programs in one arena, and rank them
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  parlour dobado race race-track race-track open-field detour")]
pub(crate) struct Args {
    /// A level with a starting point for each program: a file, a built-in name, or `-`
    level: Source,
    /// Files or built-in names, in the order of the starting points
    #[arg(value_name = "PROGRAM", required = true)]
    programs: Vec<Source>,
    #[command(flatten)]
    run_args: RunArgs,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let level = files::level(&self.level)?;
        let programs: Vec<_> = self
            .programs
            .iter()
            .map(|source| programs::load(source, reporter))
            .collect::<Result<_>>()?;
        let mut simulation = Simulation::race(&level, &programs, self.run_args.motion.options())?;
        self.run_args
            .run(&mut simulation, self.programs.iter().chain([&self.level]))?;
        let steps = simulation.steps();
        let explanations = simulation.explain_loops();
        let entrant = |robot: Robot<'_>| Entrant {
            place: robot.place(),
            program: self.programs[robot.index()].to_string(),
            robot: robot.index(),
            report: RobotReport::new(&robot, &simulation, &explanations),
        };
        let ranking = simulation.ranking().map(entrant).collect();
        reporter.report(&Report { steps, ranking })
    }
}

#[derive(Serialize)]
struct Report {
    steps: u64,
    ranking: Vec<Entrant>,
}

#[derive(Serialize)]
struct Entrant {
    place: usize,
    program: String,
    robot: usize,
    #[serde(flatten)]
    report: RobotReport,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Entrant {
            place,
            program,
            report,
            ..
        } in &self.ranking
        {
            writeln!(
                f,
                "{place}. {program} {}.\n   {}",
                report.description,
                report.to_string().replace('\n', "\n   ")
            )?;
        }
        Ok(())
    }
}
