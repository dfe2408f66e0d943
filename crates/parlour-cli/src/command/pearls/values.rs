//! `parlour pearls values`.

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use parlour::draw::Scene;
use parlour::pearls::{
    Convention, Game, Genus, PeriodOptions, PeriodSearch, SolveError, Solver, Statistics,
};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::argument;
use super::budget_args::{BudgetArgs, advise, status};
use super::long_report::{self, Lazy};
use super::period::threads;
use crate::command::drive::{Status, UNLIMITED, drive};
use crate::command::picture_args::PictureArgs;
use crate::command::picture_file::PictureFile;
use crate::command::{number, text_file};
use crate::console::{Reporter, counted};
use crate::files;

/// The largest heap whose value is listed, and the largest whose genus is.
const MAX_HEAP: u64 = 50_000_000;
const MAX_GENUS_HEAP: u64 = 2_500_000;
const PER_LINE: usize = 20;

/// List the Grundy values of a game's heaps, or their misère values
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  parlour pearls values kayles --up-to 99 --out kayles.svg
  parlour pearls values grundy --up-to 20 --genus
  parlour pearls values officers --up-to 1e5 --stats

--budget limits the work on misère values and genera only.")]
pub(crate) struct Args {
    /// A name such as kayles, a set such as subtract:squares or a code such as 0.77 or 0.3F
    game: String,
    /// The last heap
    #[arg(long, value_name = "N", value_parser = number::whole)]
    up_to: u64,
    /// List the misère nim-values instead
    #[arg(long)]
    misere: bool,
    /// Give each heap's genus, and the first wild heap
    #[arg(long)]
    genus: bool,
    /// Give the largest Grundy value and the sparse space; as text, in place of the list
    #[arg(long)]
    stats: bool,
    /// Save the values as an OEIS b-file (.txt), a table (.csv) or a plot (.svg, .png, .gif)
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The most threads to use [default: one for each core, up to 4]
    #[arg(long, value_name = "N", value_parser = number::threads)]
    threads: Option<usize>,
    #[command(flatten)]
    limits: BudgetArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let game = if self.misere {
            argument::game_under(
                &self.game,
                Convention::Misere,
                "--misere asks for misère play",
            )
        } else {
            argument::game_under(
                &self.game,
                Convention::Normal,
                "Grundy values describe normal play; --misere lists the misère values",
            )
        }?;
        let has_genera = self.misere || self.genus;
        let most = if has_genera { MAX_GENUS_HEAP } else { MAX_HEAP };
        ensure!(
            self.up_to <= most,
            "--up-to is past the limit of {most} heaps"
        );
        let has_ending = |ending| {
            self.out.as_deref().filter(|path| {
                path.extension()
                    .is_some_and(|e| e.eq_ignore_ascii_case(ending))
            })
        };
        let csv = has_ending("csv");
        let b_file = has_ending("txt");
        let table = csv.or(b_file);
        table
            .map(|path| text_file::check(path, "a list", []))
            .transpose()?;
        let out = self
            .out
            .as_deref()
            .filter(|_| table.is_none())
            .map(PictureFile::new)
            .transpose()?;
        let options = PeriodOptions::new()
            .up_to(self.up_to)
            .memory_limit(self.limits.memory);
        let mut search = PeriodSearch::new(&game, options.threads(threads(self.threads)));
        drive(UNLIMITED, PeriodSearch::FRAME_BUDGET, |slice| {
            let status = status(
                search.run(slice),
                search.work(),
                format!("heap {}", search.heaps()),
            );
            let share = Some(search.heaps() as f64 / self.up_to as f64);
            Ok(Status { share, ..status })
        })?
        .map_err(|error| {
            anyhow!(advise(
                &error,
                &format!("{} heaps computed", search.heaps())
            ))
        })?;
        let (genera, first_wild_heap) = if has_genera {
            self.genera(&game)?
        } else {
            (Vec::new(), None)
        };
        let statistics = self.stats.then(|| search.statistics(self.up_to));
        let report = Report {
            game,
            search,
            genera,
            first_wild_heap,
            statistics,
            args: &self,
        };
        if let Some(path) = table {
            files::replace(path, |out| Ok(report.write_table(out, csv.is_some())?))?;
        }
        if let Some(out) = out {
            let values = Vec::from_iter(report.values());
            let kind = if self.misere {
                "Nim-values"
            } else {
                "Grundy values"
            };
            let title = format!("{kind} of {}", report.game);
            out.save(&Scene::values(
                &title,
                "heap size",
                &values,
                &self.picture.options(),
            ))?;
        }
        long_report::print(reporter, &report)
    }

    /// Each heap's genus, and the first wild heap.
    fn genera(&self, game: &Game) -> Result<(Vec<Genus>, Option<u64>)> {
        let game = game.clone().with_convention(Convention::Normal);
        let mut solver = Solver::with_options(game, self.limits.solver_options());
        let mut genera = Vec::with_capacity(self.up_to as usize + 1);
        let wild = self.limits.ask(&mut solver, 0, |solver| {
            let start = solver.work();
            let wild = solver.first_wild_heap(self.up_to)?;
            solver.grundy_value(&[self.up_to].into())?;
            for heap in genera.len() as u64..=self.up_to {
                genera.push(solver.genus(&[heap].into())?);
                if solver.work() - start > Solver::FRAME_BUDGET && heap < self.up_to {
                    return Err(SolveError::Budget);
                }
            }
            Ok(wild)
        });
        let wild =
            wild.with_context(|| format!("cannot find the genus of heap {}", genera.len()))?;
        Ok((genera, wild))
    }
}

struct Report<'a> {
    game: Game,
    search: PeriodSearch,
    genera: Vec<Genus>,
    first_wild_heap: Option<u64>,
    statistics: Option<Statistics>,
    args: &'a Args,
}

impl Report<'_> {
    fn values(&self) -> impl Iterator<Item = u64> + Clone {
        (0..=self.args.up_to).map_while(|heap| {
            if self.args.misere {
                Some(self.genera[heap as usize].misere_value(0))
            } else {
                self.search.value(heap)
            }
        })
    }

    fn write_table(&self, out: &mut dyn Write, is_csv: bool) -> io::Result<()> {
        if is_csv {
            writeln!(
                out,
                "heap,value{}",
                if self.args.genus { ",genus" } else { "" }
            )?;
        }
        self.values()
            .enumerate()
            .try_for_each(|(heap, value)| match is_csv {
                true if self.args.genus => {
                    writeln!(out, "{heap},{value},\"{}\"", self.genera[heap])
                }
                true => writeln!(out, "{heap},{value}"),
                false => writeln!(out, "{heap} {value}"),
            })
    }

    fn write_list<T: fmt::Display>(
        &self,
        f: &mut fmt::Formatter<'_>,
        items: impl Iterator<Item = T>,
        (width, per_line): (usize, usize),
    ) -> fmt::Result {
        let margin = self.args.up_to.to_string().len();
        for (heap, item) in items.enumerate() {
            if heap % per_line == 0 {
                write!(f, "{}{heap:margin$}:", if heap > 0 { "\n" } else { "" })?;
            }
            write!(f, " {item:>width$}")?;
        }
        writeln!(f)
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("game", &self.game)?;
        map.serialize_entry("values", &Lazy(|| self.values()))?;
        if self.args.genus {
            map.serialize_entry("genus", &self.genera)?;
            map.serialize_entry("first_wild_heap", &self.first_wild_heap)?;
        }
        if let Ok(serde_json::Value::Object(fields)) = serde_json::to_value(&self.statistics) {
            fields
                .iter()
                .try_for_each(|(name, value)| map.serialize_entry(name, value))?;
        }
        map.end()
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.args.genus {
            let width = self
                .genera
                .iter()
                .map(|genus| genus.to_string().len())
                .max();
            self.write_list(f, self.genera.iter(), (width.unwrap_or(0), PER_LINE / 4))?;
            match self.first_wild_heap {
                Some(heap) => writeln!(f, "The first wild heap is {heap}.")?,
                None => writeln!(f, "All these heaps are tame.")?,
            }
        } else if self.statistics.is_none() {
            let width = self.values().max().unwrap_or(0).to_string().len();
            self.write_list(f, self.values(), (width, PER_LINE))?;
        }
        let Some(found) = &self.statistics else {
            return Ok(());
        };
        let largest = found.max_value;
        let heap = found.first_heap_of_max;
        writeln!(
            f,
            "The largest Grundy value is {largest}, first at heap {heap}."
        )?;
        if let Some((mask, count)) = found.mask.zip(found.rare_count) {
            let position = if found.mask_has_position { "+pos" } else { "" };
            let last = found
                .last_rare
                .map_or(String::new(), |heap| format!(", the last at {heap}"));
            writeln!(
                f,
                "The mask {mask:#x}{position} leaves {}{last}.",
                counted(count, "rare heap")
            )?;
        }
        Ok(())
    }
}
