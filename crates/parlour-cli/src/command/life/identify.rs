//! `parlour life identify`.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result, anyhow, ensure};
use parlour::life::fate::{Emitter, Tally};
use parlour::life::{Count, Fate, Identity, IdentitySearch, ObjectError, Pattern, Rule};
use serde::Serialize;

use super::engine_args::EngineArgs;
use super::fate;
use crate::command::driver::Driver;
use crate::command::number;
use crate::console::{self, Reported, Reporter};
use crate::files::{self, Source};

/// Give the period, speed and other figures of still lifes, oscillators, spaceships, guns and puffers
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  parlour life identify pulsar glider xq4_6frc gosper-gun")]
pub(crate) struct Args {
    /// Pattern files, built-in names, RLE or apgcodes; each pattern in a file is identified
    #[arg(value_name = "FILE", required = true)]
    files: Vec<Source>,
    /// A rule such as B36/S23, in place of the files' own
    #[arg(long)]
    rule: Option<String>,
    /// The most work for each pattern, in units of about 4,096 cell updates
    #[arg(long, value_name = "WORK", default_value_t = IdentitySearch::DEFAULT_BUDGET, value_parser = number::whole)]
    budget: u64,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let reader =
            files::PatternReader::new(self.rule.as_deref(), None, Some(self.engine.memory))?;
        let mut report = Report::default();
        for file in &self.files {
            let (patterns, errors) = reader
                .each(file)
                .unwrap_or_else(|error| (Vec::new(), vec![error]));
            for error in &errors {
                report.refuse(error);
            }
            for (pattern, number) in patterns.iter().zip(1..) {
                let source = match patterns.len() {
                    1 => file.to_string(),
                    _ => format!("{file}, pattern {number}"),
                };
                match self.identify(pattern, &source).context(source) {
                    Ok(row) => report.patterns.push(row),
                    Err(error) => report.refuse(&error),
                }
            }
        }
        reporter.report(&report)?;
        ensure!(report.errors.is_empty(), Reported);
        Ok(())
    }

    fn identify(&self, pattern: &Pattern, source: &str) -> Result<Row> {
        let mut search = IdentitySearch::with_options(pattern, self.engine.options())?;
        let ended = Driver::new(self.budget).drive(&mut search, |_| source.to_owned());
        let _ = ended.status().map_err(with_hint)?;
        let row = Row {
            source: source.to_owned(),
            rule: pattern.rule().to_string(),
            first_generation: pattern.generation().clone(),
            ..Row::default()
        };
        if let Some(emitter) = search.emitter() {
            return Ok(row.of_emitter(emitter, search.fate()));
        }
        let identity = search.run(0)?;
        let identity = identity.context("no whole period was seen: --budget looks further")?;
        Ok(row.of_identity(&identity))
    }
}

fn with_hint(error: ObjectError) -> anyhow::Error {
    match error {
        ObjectError::MovesApart => anyhow!("{error}: `life objects --settle` lists them"),
        ObjectError::Grows => anyhow!("{error}: `life fate` tells its period"),
        _ => error.into(),
    }
}

#[derive(Default, Serialize)]
struct Report {
    patterns: Vec<Row>,
    /// Why each file or pattern that has no row was passed over.
    errors: Vec<String>,
}

impl Report {
    fn refuse(&mut self, error: &anyhow::Error) {
        console::error(format_args!("{error:#}"));
        self.errors.push(format!("{error:#}"));
    }
}

/// A gun, a puffer or a rake has `output`, and none of the figures of something that repeats.
#[derive(Default, Serialize)]
struct Row {
    source: String,
    rule: String,
    #[serde(skip)]
    first_generation: Count,
    kind: &'static str,
    generation: Count,
    proved: bool,
    apgcode: Option<String>,
    name: Option<&'static str>,
    period: u64,
    #[serde(rename = "mod")]
    modulus: Option<u64>,
    dx: i64,
    dy: i64,
    speed: Option<String>,
    heat: Option<f64>,
    volatility: Option<f64>,
    rotor: Option<Count>,
    stator: Option<Count>,
    symmetry: Option<&'static str>,
    min_population: Option<Count>,
    max_population: Option<Count>,
    min_rule: Option<String>,
    max_rule: Option<String>,
    output: Option<BTreeMap<String, usize>>,
    #[serde(skip)]
    tallies: Vec<Tally>,
}

impl Row {
    fn of_identity(self, identity: &Identity) -> Self {
        let (dx, dy) = identity.displacement();
        let (least, most) = identity.populations().into_inner();
        Self {
            kind: identity.kind().name(),
            generation: identity.generation().clone(),
            proved: true,
            apgcode: identity.apgcode().map(str::to_owned),
            name: identity.name(),
            period: identity.period(),
            modulus: Some(identity.modulus()),
            dx,
            dy,
            speed: identity.speed(),
            heat: Some(identity.heat()),
            volatility: Some(identity.volatility()),
            rotor: Some(identity.rotor().population()),
            stator: Some(identity.stator().population()),
            symmetry: Some(identity.symmetry()),
            min_population: Some(least.into()),
            max_population: Some(most.into()),
            min_rule: identity.min_rule().map(Rule::to_string),
            max_rule: identity.max_rule().map(Rule::to_string),
            ..self
        }
    }

    fn of_emitter(self, emitter: &Emitter, fate: &Fate) -> Self {
        let (dx, dy) = emitter.displacement();
        Self {
            kind: emitter.kind().name(),
            generation: fate.generation().cloned().unwrap_or_default(),
            proved: fate.is_proved(),
            period: emitter.period(),
            dx,
            dy,
            speed: emitter.speed(),
            output: Some(fate::output(emitter)),
            tallies: emitter.output().to_vec(),
            ..self
        }
    }

    fn write_headline(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.source)?;
        if self.generation != self.first_generation {
            write!(f, "changes, and from generation {} is ", self.generation)?;
        }
        if let Some(name) = self.name {
            write!(f, "{name}, ")?;
        }
        let kind = self.kind.replace('-', " ");
        match &self.speed {
            Some(speed) => write!(f, "a {speed} {kind}, moving ({}, {})", self.dx, self.dy)?,
            None if kind == "oscillator" => write!(f, "an {kind}")?,
            None => write!(f, "a {kind}")?,
        }
        if !self.proved {
            write!(f, " (observed, not proved)")?;
        }
        writeln!(f)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<_> = self.patterns.iter().map(Row::to_string).collect();
        f.write_str(&rows.join("\n"))
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_headline(f)?;
        if let Some(apgcode) = &self.apgcode {
            writeln!(f, "  apgcode     {apgcode}")?;
        }
        match self.modulus {
            Some(modulus) => writeln!(f, "  period      {}, mod {modulus}", self.period)?,
            None => writeln!(f, "  period      {}", self.period)?,
        }
        for (at, tally) in self.tallies.iter().enumerate() {
            let heading = if at == 0 { "output" } else { "" };
            write!(f, "  {heading:<11} {} {}", tally.count(), tally.label())?;
            match tally.name() {
                Some(_) => writeln!(f, " ({})", tally.apgcode())?,
                None => writeln!(f)?,
            }
        }
        match (&self.min_population, &self.max_population) {
            (Some(least), Some(most)) if least == most => writeln!(f, "  population  {least}")?,
            (Some(least), Some(most)) => writeln!(f, "  population  {least} to {most}")?,
            _ => {}
        }
        if let Some(heat) = self.heat {
            writeln!(f, "  heat        {heat:.2}")?;
        }
        if let (Some(volatility), Some(rotor), Some(stator)) =
            (self.volatility, &self.rotor, &self.stator)
        {
            writeln!(
                f,
                "  volatility  {volatility:.2} (rotor {rotor}, stator {stator})"
            )?;
        }
        if let Some(symmetry) = self.symmetry {
            writeln!(f, "  symmetry    {symmetry}")?;
        }
        if let (Some(least), Some(greatest)) = (&self.min_rule, &self.max_rule) {
            writeln!(f, "  rules       {least} to {greatest}")?;
        }
        Ok(())
    }
}
