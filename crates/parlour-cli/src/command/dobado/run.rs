//! `parlour dobado run`.

use std::fmt;

use anyhow::Result;
use parlour::dobado::{Node, Program, Robot, Simulation};
use serde::Serialize;

use super::programs;
use super::robot_report::RobotReport;
use super::run_args::RunArgs;
use crate::console::Reporter;
use crate::files::{self, Source};

/// The most leaves that are listed as text.
const MAX_LISTED: usize = 10;

/// Run a program in a level, until it arrives or is proved never to
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  parlour dobado run zigzag zigzag --trace zigzag.csv --out zigzag.svg"
)]
pub(crate) struct Args {
    /// A file, a built-in name, or `-` for standard input
    program: Source,
    /// A level's file in any format, a built-in name, or `-`
    level: Source,
    #[command(flatten)]
    run_args: RunArgs,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let program = programs::load(&self.program, reporter)?;
        let level = files::level(&self.level)?;
        let mut simulation =
            Simulation::with_options(&level, &program, self.run_args.motion.options())?;
        self.run_args
            .run(&mut simulation, [&self.program, &self.level])?;
        let robot = simulation.robot();
        reporter.report(&Report {
            report: RobotReport::new(&robot, &simulation, &simulation.explain_loops()),
            leaves: leaves(&program, &robot),
        })
    }
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    report: RobotReport,
    leaves: Vec<Leaf>,
}

/// How often one action of the program's text was taken.
#[derive(Serialize)]
struct Leaf {
    line: usize,
    column: usize,
    action: &'static str,
    count: u64,
}

/// The most used first.
fn leaves(program: &Program, robot: &Robot<'_>) -> Vec<Leaf> {
    let leaf = |(node, count)| {
        let Node::Action(action) = program.node(node)? else {
            return None;
        };
        let start = program.span(node)?.start;
        Some(Leaf {
            line: start.line,
            column: start.column,
            action: action.name(),
            count,
        })
    };
    let mut leaves: Vec<_> = robot.leaf_counts().filter_map(leaf).collect();
    leaves.sort_by_key(|leaf| std::cmp::Reverse(leaf.count));
    leaves
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "The robot {}.\n{}", self.report.description, self.report)?;
        writeln!(f, "\n{:>10}  {:>6}  action", "steps", "line")?;
        for leaf in self.leaves.iter().take(MAX_LISTED) {
            writeln!(f, "{:>10}  {:>6}  {}", leaf.count, leaf.line, leaf.action)?;
        }
        if self.leaves.len() > MAX_LISTED {
            writeln!(
                f,
                "and {} more (see --json)",
                self.leaves.len() - MAX_LISTED
            )?;
        }
        Ok(())
    }
}
