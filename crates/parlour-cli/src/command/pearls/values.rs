//! `parlour pearls values`.

use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use parlour::draw::Scene;
use parlour::pearls::misere::Genus;
use parlour::pearls::normal::Statistics;
use parlour::pearls::{Convention, Game, PeriodOptions, PeriodSearch, SolveError, Solver};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::argument;
use super::budget_args::{BudgetArgs, advise};
use super::long_report::{self, Lazy};
use super::period::threads;
use crate::command::driver::{Driver, Ended};
use crate::command::number;
use crate::command::picture_args::PictureArgs;
use crate::command::picture_file::{Kind, PictureFile};
use crate::console::{Reporter, counted, go_on_after, warn};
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

--budget limits the work on misère values and genera only; if it ends, the values
that were proved are given.")]
pub(crate) struct Args {
    /// A name such as kayles, a set such as subtract:squares or a code such as 0.77 or 0.3F
    game: String,
    /// The last heap
    #[arg(long, value_name = "N", value_parser = number::whole)]
    up_to: u64,
    /// List the misère nim-values instead, as the word `misere` in the game does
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
    /// The first heap of a b-file or a table, for a sequence that does not start at 0
    #[arg(long, value_name = "N", default_value = "0", requires = "out", value_parser = number::whole)]
    offset: u64,
    /// The most threads to use [default: one for each core, up to 4]
    #[arg(long, value_name = "N", value_parser = number::threads)]
    threads: Option<usize>,
    #[command(flatten)]
    limits: BudgetArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

/// Where `--out` goes.
enum Output<'a> {
    BFile(&'a Path),
    Csv(&'a Path),
    Plot(PictureFile<'a>),
}

impl<'a> Output<'a> {
    /// Picks the format by the extension. A stream whose name tells none gets a plot.
    fn new(path: &'a Path) -> Result<Self> {
        let table = match files::extension(path).as_str() {
            "txt" => Self::BFile(path),
            "csv" => Self::Csv(path),
            _ => {
                ensure!(
                    Kind::of(path).is_some() || files::is_stream(path),
                    "{}: the name must end in .txt (a b-file), .csv, .svg, .png or .gif",
                    files::cannot_write(path)
                );
                return PictureFile::new(path).map(Self::Plot);
            }
        };
        files::check_writable(path)?;
        Ok(table)
    }
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let convention = if self.misere {
            Convention::Misere
        } else {
            argument::convention_in(&self.game)?.unwrap_or(Convention::Normal)
        };
        let game = argument::game_under(&self.game, convention, "--misere asks for misère play")?;
        let has_genera = convention == Convention::Misere || self.genus;
        let most = if has_genera { MAX_GENUS_HEAP } else { MAX_HEAP };
        ensure!(
            self.up_to <= most,
            "--up-to is past the limit of {most} heaps"
        );
        ensure!(self.offset <= self.up_to, "--offset is past --up-to");
        let output = self.out.as_deref().map(Output::new).transpose()?;
        let mut report = Report {
            search: self.grundy_values(&game)?,
            game,
            last_heap: self.up_to,
            genera: Vec::new(),
            first_wild_heap: None,
            statistics: None,
            args: &self,
        };
        if has_genera {
            self.add_genera(&mut report)?;
        }
        if self.stats {
            report.statistics = Some(report.search.statistics(report.last_heap));
        }
        if let Some(output) = output {
            go_on_after(report.save(output));
        }
        long_report::print(reporter, &report)
    }

    fn grundy_values(&self, game: &Game) -> Result<PeriodSearch> {
        let options = PeriodOptions::new()
            .up_to(self.up_to)
            .memory_limit(self.limits.memory)
            .threads(threads(self.threads));
        let mut search = PeriodSearch::new(game, options);
        let ended =
            Driver::unlimited().drive(&mut search, |search| format!("heap {}", search.heaps()));
        if let Ended::Failed(error) = ended {
            bail!(advise(
                &error,
                &format!("{} heaps computed", search.heaps())
            ));
        }
        Ok(search)
    }

    /// Finds each heap's genus. If a limit ends that, the report ends at the last heap proved.
    fn add_genera(&self, report: &mut Report<'_>) -> Result<()> {
        let game = report.game.clone().with_convention(Convention::Normal);
        let mut solver = Solver::with_options(game, self.limits.solver_options());
        let genera = &mut report.genera;
        let wild = &mut report.first_wild_heap;
        let ask = |solver: &mut Solver| {
            let start = solver.work();
            for heap in genera.len() as u64..=self.up_to {
                if solver.work() - start > Solver::FRAME_BUDGET {
                    return Err(SolveError::Budget);
                }
                let genus = solver.genus(&[heap].into())?;
                *wild = solver.first_wild_heap(heap)?;
                genera.push(genus);
            }
            Ok(())
        };
        let Err(error) = self.limits.answer(&mut solver, ask, |_| String::new()) else {
            return Ok(());
        };
        let Some(last_heap) = (report.genera.len() as u64).checked_sub(1) else {
            bail!(advise(&error, "no heap is solved"));
        };
        report.last_heap = last_heap;
        warn(advise(
            &error,
            &format!("the values are proved up to heap {last_heap}"),
        ));
        Ok(())
    }
}

struct Report<'a> {
    game: Game,
    search: PeriodSearch,
    /// `--up-to`, unless a limit ended the work before it.
    last_heap: u64,
    genera: Vec<Genus>,
    first_wild_heap: Option<u64>,
    statistics: Option<Statistics>,
    args: &'a Args,
}

impl Report<'_> {
    fn values(&self) -> impl Iterator<Item = u64> + Clone {
        let heaps = self.search.values().take(self.last_heap as usize + 1);
        heaps
            .enumerate()
            .map(|(heap, value)| match self.game.convention() {
                Convention::Misere => self.genera[heap].misere_value(0),
                Convention::Normal => value,
            })
    }

    /// Each heap from `--offset` on, with its value.
    fn table(&self) -> impl Iterator<Item = (usize, u64)> {
        self.values().enumerate().skip(self.args.offset as usize)
    }

    fn save(&self, output: Output<'_>) -> Result<()> {
        match output {
            Output::BFile(path) => files::replace(path, |out| {
                for (heap, value) in self.table() {
                    writeln!(out, "{heap} {value}")?;
                }
                Ok(())
            }),
            Output::Csv(path) => files::replace(path, |out| Ok(self.write_csv(out)?)),
            Output::Plot(file) => {
                let title = match self.game.convention() {
                    Convention::Misere => format!("Nim-values of {}", self.game),
                    Convention::Normal => format!("Grundy values of {}", self.game),
                };
                let values = Vec::from_iter(self.values());
                file.save(&Scene::values(
                    &title,
                    "heap size",
                    &values,
                    &self.args.picture.options(),
                ))
            }
        }
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let genus = if self.args.genus { ",genus" } else { "" };
        writeln!(out, "heap,value{genus}")?;
        for (heap, value) in self.table() {
            if self.args.genus {
                writeln!(out, "{heap},{value},\"{}\"", self.genera[heap])?;
            } else {
                writeln!(out, "{heap},{value}")?;
            }
        }
        Ok(())
    }

    fn write_list<T: fmt::Display>(
        &self,
        f: &mut fmt::Formatter<'_>,
        items: impl Iterator<Item = T>,
        (width, per_line): (usize, usize),
    ) -> fmt::Result {
        let margin = self.last_heap.to_string().len();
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
        map.serialize_entry("up_to", &self.last_heap)?;
        map.serialize_entry("complete", &(self.last_heap == self.args.up_to))?;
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
