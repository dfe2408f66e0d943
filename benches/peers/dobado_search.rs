//! Searches every level in some folders, and reports the share solved, the times and the sizes.
//!
//! `cargo bench -p parlour-benches --bench dobado_search -- [--first] [--smallest] [--every N]
//! [--speed U] [--turn DEG] [PATH...]`. `--first` stops at the first program. A path is a level or
//! a folder, absolute or under the shared `dobado` folder.

use std::error::Error;
use std::path::{Path, PathBuf};

use parlour::dobado::{Level, Search, SearchOptions, SearchOutcome, Simulation, SimulationOptions};
use parlour_benches::{median, shared, timed};

struct Solved {
    first_seconds: f64,
    seconds: f64,
    conditions: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut first_only = false;
    let mut every = 1;
    let mut motion = SimulationOptions::new();
    let mut paths = Vec::new();
    let mut options = SearchOptions::new();
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or("an option lacks its value");
        match argument.as_str() {
            "--bench" => {}
            "--first" => first_only = true,
            "--smallest" => options = options.smallest(true),
            "--every" => every = value()?.parse()?,
            "--speed" => motion = motion.speed(value()?.parse()?),
            "--turn" => motion = motion.turn(value()?.parse()?),
            _ => paths.push(argument),
        }
    }
    if paths.is_empty() {
        paths = ["levels", "novelty", "micromouse/classic"]
            .map(String::from)
            .into();
    }
    for path in paths {
        let mut solved = Vec::new();
        let mut impossible = 0;
        let mut undecided = 0;
        for file in levels_in(&shared("dobado").join(&path))?
            .iter()
            .step_by(every)
        {
            let level: Level = std::fs::read_to_string(file)?.parse()?;
            let mut search = Search::with_options(&level, options.simulation(motion))?;
            let (_, first_seconds) = timed(|| {
                while search.work() < Search::DEFAULT_BUDGET
                    && search.run(10_000) == SearchOutcome::Undecided
                {}
            });
            let rest = if first_only {
                0
            } else {
                Search::DEFAULT_BUDGET.saturating_sub(search.work())
            };
            let (outcome, more_seconds) = timed(|| search.run(rest));
            let seconds = first_seconds + more_seconds;
            let name = file.file_name().unwrap_or_default().display();
            println!(
                "{name}: {first_seconds:.2} s, {seconds:.2} s, work {}: {outcome}; at least {}",
                search.work(),
                search.fewest_possible()
            );
            match outcome {
                SearchOutcome::Solved { program, steps, .. } => {
                    let reread = program.to_string().parse()?;
                    assert_eq!(
                        Simulation::with_options(&level, &reread, motion)?
                            .run(steps)
                            .name(),
                        "arrived"
                    );
                    solved.push(Solved {
                        first_seconds,
                        seconds,
                        conditions: program.conditions() as f64,
                    });
                }
                SearchOutcome::Impossible { .. } => impossible += 1,
                _ => undecided += 1,
            }
        }
        let share = 100.0 * solved.len() as f64 / (solved.len() + undecided).max(1) as f64;
        println!(
            "== {path}: {} solved ({share:.1}%), {undecided} undecided, and {impossible} impossible",
            solved.len()
        );
        summarise(
            "seconds to the first program",
            solved.iter().map(|it| it.first_seconds),
        );
        summarise("seconds in all", solved.iter().map(|it| it.seconds));
        summarise("conditions", solved.iter().map(|it| it.conditions));
    }
    Ok(())
}

fn summarise(what: &str, values: impl Iterator<Item = f64>) {
    let values: Vec<f64> = values.collect();
    if let Some(most) = values.iter().copied().reduce(f64::max) {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        println!(
            "== {what}: median {:.2}, mean {mean:.2}, most {most:.2}",
            median(&values)
        );
    }
}

fn levels_in(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if path.is_file() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = path
        .read_dir()?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| {
        file.extension()
            .is_some_and(|extension| extension == "txt" || extension == "json")
    });
    files.sort();
    Ok(files)
}
