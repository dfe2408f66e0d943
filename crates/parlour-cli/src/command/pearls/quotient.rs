//! `parlour pearls quotient`.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use parlour::pearls::{Convention, Game, Period, Quotient, QuotientOptions, QuotientSearch};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::argument;
use super::budget_args::{BudgetArgs, warn_of_limit};
use super::checkpoint::{Checkpoint, Progress};
use super::long_report::{self, Lazy};
use crate::command::number;
use crate::console::{Reporter, counted};
use crate::files::Source;

/// The most items of a list that are printed as text.
const SHOWN: usize = 120;

/// Compute a game's misère quotient
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  parlour pearls quotient kayles
  parlour pearls quotient 0.07 --up-to 20 --out dawson.quotient")]
pub(crate) struct Args {
    /// A name such as kayles, subtract:1,3,4 or a code such as 0.77
    game: String,
    /// The largest heap to take in; without this, all of them
    #[arg(long, value_name = "N", value_parser = number::whole)]
    up_to: Option<u64>,
    /// Keep the quotient here: go on from the one that it holds, and save what is proved, also on Ctrl-C
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Go on from the quotient in another file
    #[arg(long, value_name = "FILE")]
    resume: Option<Source>,
    #[command(flatten)]
    limits: BudgetArgs,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let why = "a quotient describes misère play; `pearls period` studies normal play";
        let game = argument::game_under(&self.game, Convention::Misere, why)?;
        ensure!(
            game != Game::default() || self.up_to.is_some(),
            "the quotient of Nim grows without end; give the largest heap with --up-to"
        );
        let read = |source: &Source| argument::quotient(source, Some(&game), self.limits.memory);
        let (mut checkpoint, mut earlier) =
            Checkpoint::open(self.out.as_ref(), self.resume.as_ref(), "a quotient", read)?;
        let up_to = self.up_to.unwrap_or(u64::MAX);
        let options = QuotientOptions::new()
            .memory_limit(self.limits.memory)
            .up_to(up_to);
        // A quotient of more heaps than were asked for is another monoid, and no answer.
        earlier.retain(|saved| saved.up_to() <= up_to);
        let mut search = match earlier.pop() {
            Some(saved) => QuotientSearch::resume(saved, options),
            None => QuotientSearch::new(&game, options),
        };
        drop(earlier);
        let ended = self.limits.driver().drive_with(
            &mut search,
            |search| checkpoint.save_now_and_then(search.quotient(), search.work()),
            |search| {
                let proved = search.quotient();
                format!("heap {}, order {}", proved.up_to(), proved.order())
            },
        );
        let quotient = search.quotient();
        checkpoint.save(quotient);
        warn_of_limit(
            &ended,
            &format!("the quotient is proved up to heap {}", quotient.up_to()),
        );
        long_report::print(reporter, &Report(quotient))
    }
}

impl Progress for Quotient {
    fn reach(&self) -> u64 {
        if self.is_complete() {
            u64::MAX
        } else {
            self.up_to()
        }
    }
}

struct Report<'a>(&'a Quotient);

type Words<'a> = Box<dyn Iterator<Item = String> + 'a>;
type Items = fn(&Quotient) -> Words<'_>;

/// The lists of a report: the field, the title, and the items.
const LISTS: [(&str, &str, Items); 4] = [
    ("generators", "Generators", |q| words(q.generators())),
    ("relations", "Relations", |q| {
        words(q.relations().map(|(x, y)| format!("{x}={y}")))
    }),
    ("p_set", "P", |q| words(q.p_positions())),
    ("heap_map", "Heaps from 0", |q| {
        words((0..=q.up_to()).filter_map(|heap| q.image(heap)))
    }),
];

fn words<'a>(items: impl Iterator<Item: ToString> + 'a) -> Words<'a> {
    Box::new(items.map(|item| item.to_string()))
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let quotient = self.0;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("game", quotient.game())?;
        map.serialize_entry("order", &quotient.order())?;
        map.serialize_entry("p_positions", &quotient.p_positions().count())?;
        map.serialize_entry("complete", &quotient.is_complete())?;
        map.serialize_entry("up_to", &quotient.up_to())?;
        map.serialize_entry("preperiod", &quotient.period().map(Period::preperiod))?;
        map.serialize_entry("period", &quotient.period().map(Period::period))?;
        for (field, _, items) in LISTS {
            map.serialize_entry(field, &Lazy(|| items(quotient)))?;
        }
        map.serialize_entry("growth", &Lazy(|| quotient.growth()))?;
        map.end()
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quotient = self.0;
        let game = quotient.game();
        let in_p = quotient.p_positions().count();
        let elements = counted(quotient.order(), "element");
        writeln!(
            f,
            "The misère quotient of {game} has {elements}, {in_p} in P."
        )?;
        match quotient.period().map(|p| (p.preperiod(), p.period())) {
            Some((start, period)) => writeln!(
                f,
                "It is proved for all heaps: the heap map has period {period}, from heap {start} on."
            )?,
            None => writeln!(f, "It is proved for heaps up to {}.", quotient.up_to())?,
        }
        let growth = quotient
            .growth()
            .map(|step| format!("{}:{}/{}", step.heap, step.order, step.p_positions));
        writeln!(
            f,
            "Growth (heap:order/P): {}",
            Vec::from_iter(growth).join(" ")
        )?;
        for (_, title, items) in LISTS {
            let mut items = items(quotient);
            let shown = Vec::from_iter(items.by_ref().take(SHOWN)).join(" ");
            match items.count() {
                _ if shown.is_empty() => writeln!(f, "{title}: none")?,
                0 => writeln!(f, "{title}: {shown}")?,
                rest => writeln!(f, "{title}: {shown} and {rest} more (see --json)")?,
            }
        }
        Ok(())
    }
}
