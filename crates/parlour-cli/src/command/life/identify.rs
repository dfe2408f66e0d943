//! `parlour life identify`.

use std::fmt;

use anyhow::{Context, Result, ensure};
use parlour::life::{Count, Identity, IdentitySearch, Pattern, Rule};
use serde::Serialize;

use super::engine_args::EngineArgs;
use crate::command::drive::{Status, drive};
use crate::command::number;
use crate::console::{self, Reported, Reporter};
use crate::files::{self, Source};

/// Give the period, speed, heat, symmetry and rules of still lifes, oscillators and spaceships
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  parlour life identify pulsar glider xq4_6frc")]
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
                match self.identify(pattern).with_context(|| source.clone()) {
                    Ok(identity) => {
                        report
                            .patterns
                            .push(Row::new(source, pattern.rule(), &identity))
                    }
                    Err(error) => report.refuse(&error),
                }
            }
        }
        reporter.report(&report)?;
        ensure!(report.errors.is_empty(), Reported);
        Ok(())
    }

    fn identify(&self, pattern: &Pattern) -> Result<Identity> {
        let mut search = IdentitySearch::with_options(pattern, self.engine.options())?;
        let identity = drive(self.budget, IdentitySearch::FRAME_BUDGET, |slice| {
            Ok(Status {
                answer: search.run(slice)?,
                is_done: search.is_done(),
                work: search.work(),
                share: None,
                message: String::new(),
            })
        })?;
        identity.context(
            "no whole period was seen: --budget looks further, and `life fate` knows guns and ash",
        )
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

#[derive(Serialize)]
struct Row {
    source: String,
    rule: String,
    apgcode: Option<String>,
    name: Option<&'static str>,
    period: u64,
    #[serde(rename = "mod")]
    modulus: u64,
    dx: i64,
    dy: i64,
    speed: Option<String>,
    heat: f64,
    volatility: f64,
    rotor: Count,
    stator: Count,
    symmetry: &'static str,
    min_population: Count,
    max_population: Count,
    min_rule: Option<String>,
    max_rule: Option<String>,
}

impl Row {
    fn new(source: String, rule: &Rule, identity: &Identity) -> Self {
        let (dx, dy) = identity.displacement();
        let (least, most) = identity.populations().into_inner();
        Self {
            source,
            rule: rule.to_string(),
            apgcode: identity.apgcode().map(str::to_owned),
            name: identity.name(),
            period: identity.period(),
            modulus: identity.modulus(),
            dx,
            dy,
            speed: identity.speed(),
            heat: identity.heat(),
            volatility: identity.volatility(),
            rotor: identity.rotor().population(),
            stator: identity.stator().population(),
            symmetry: identity.symmetry(),
            min_population: least.into(),
            max_population: most.into(),
            min_rule: identity.min_rule().map(Rule::to_string),
            max_rule: identity.max_rule().map(Rule::to_string),
        }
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
        let kind = match (&self.speed, self.period) {
            (Some(speed), _) => format!("a {speed} spaceship, moving ({}, {})", self.dx, self.dy),
            (None, 1) => "a still life".to_owned(),
            (None, _) => "an oscillator".to_owned(),
        };
        let name = self
            .name
            .map(|name| format!("{name}, "))
            .unwrap_or_default();
        writeln!(f, "{}: {name}{kind}", self.source)?;
        if let Some(apgcode) = &self.apgcode {
            writeln!(f, "  apgcode     {apgcode}")?;
        }
        writeln!(f, "  period      {}, mod {}", self.period, self.modulus)?;
        match (&self.min_population, &self.max_population) {
            (least, most) if least == most => writeln!(f, "  population  {least}")?,
            (least, most) => writeln!(f, "  population  {least} to {most}")?,
        }
        writeln!(f, "  heat        {:.2}", self.heat)?;
        let volatility = self.volatility;
        let rotor = &self.rotor;
        let stator = &self.stator;
        writeln!(
            f,
            "  volatility  {volatility:.2} (rotor {rotor}, stator {stator})"
        )?;
        writeln!(f, "  symmetry    {}", self.symmetry)?;
        match self.min_rule.as_ref().zip(self.max_rule.as_ref()) {
            Some((least, greatest)) => writeln!(f, "  rules       {least} to {greatest}"),
            None => Ok(()),
        }
    }
}
