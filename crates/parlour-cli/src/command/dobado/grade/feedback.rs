//! One page of feedback for each pupil. A page needs no other file, and names no other pupil.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use parlour::dobado::level::Lesson;
use parlour::dobado::{self, Grade, Level, Program, Simulation, SimulationOptions};
use parlour::draw::{DrawOptions, Replay, Theme};

use super::marks::{Attempt, Marks, Pupil, percent, rounded_down};
use crate::console::counted;
use crate::files;

/// The most characters of a program that a page shows, and of a pupil's name in a file's.
const MAX_LISTING: usize = 20_000;
const MAX_NAME: usize = 60;

const STYLE: &str = "body{font:16px/1.5 system-ui,sans-serif;max-width:44rem;margin:2rem auto;padding:0 1rem}\
section{border-top:1px solid #999;break-inside:avoid}svg{max-width:100%;height:auto}\
pre{background:#f2f2f2;color:#000;padding:.5rem;white-space:pre-wrap}";

pub(super) fn write(folder: &Path, marks: &Marks<'_>, options: SimulationOptions) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| files::cannot_write(folder))?;
    let mut taken = HashSet::new();
    for pupil in &marks.pupils {
        let path = folder.join(file_name(pupil.name, &mut taken));
        files::replace(&path, |out| page(out, pupil, marks, options))?;
    }
    Ok(())
}

/// A name that stays inside the folder, and differs from all `taken` even if letter case is ignored.
fn file_name(pupil: &str, taken: &mut HashSet<String>) -> String {
    let safe = |letter: char| {
        if letter.is_alphanumeric() || " -_".contains(letter) {
            letter
        } else {
            '_'
        }
    };
    let stem: String = pupil.chars().take(MAX_NAME).map(safe).collect();
    let mut name = format!("{stem}.html");
    let mut number = 1;
    while !taken.insert(name.to_lowercase()) {
        number += 1;
        name = format!("{stem}-{number}.html");
    }
    name
}

/// A text that stays text in a page.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// Writes an element of plain text, in which whatever stands in backticks is set as code.
fn element(out: &mut dyn Write, tag: &str, text: &str) -> Result<()> {
    write!(out, "<{tag}>")?;
    for (index, part) in escaped(text).split('`').enumerate() {
        if index % 2 == 0 {
            write!(out, "{part}")?;
        } else {
            write!(out, "<code>{part}</code>")?;
        }
    }
    Ok(writeln!(out, "</{tag}>")?)
}

fn page(
    out: &mut dyn Write,
    pupil: &Pupil<'_>,
    marks: &Marks<'_>,
    options: SimulationOptions,
) -> Result<()> {
    let title = escaped(&format!("Feedback for {}", pupil.name));
    writeln!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">"
    )?;
    writeln!(
        out,
        "<meta name=\"viewport\" content=\"width=device-width\">"
    )?;
    writeln!(
        out,
        "<title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>"
    )?;
    let summary = format!(
        "Your robot arrived on {} of {}. Credit: {}.",
        pupil.total.arrivals,
        counted(marks.levels.len(), "level"),
        percent(rounded_down(pupil.total.credit)),
    );
    element(out, "p", &summary)?;
    for (attempts, &(name, level)) in pupil.attempts.iter().zip(&marks.levels) {
        let lesson = level.ok().and_then(Level::lesson);
        writeln!(out, "<section>")?;
        match lesson.and_then(Lesson::title) {
            Some(title) => element(out, "h2", &format!("{name}: {title}"))?,
            None => element(out, "h2", name)?,
        }
        if let Some(task) = lesson.and_then(Lesson::task) {
            element(out, "p", task)?;
        }
        match (attempts.first(), level) {
            (None, _) => element(out, "p", "Nothing was handed in for this level.")?,
            (_, Err(_)) => element(
                out,
                "p",
                "This level could not be read, so nothing was run.",
            )?,
            (Some(attempt), Ok(level)) => section(out, attempt, level, options)?,
        }
        writeln!(out, "</section>")?;
    }
    Ok(writeln!(out, "</html>")?)
}

/// The program with its line numbers, what the checker says of it, and its run.
fn section(
    out: &mut dyn Write,
    attempt: &Attempt<'_>,
    level: &Level,
    options: SimulationOptions,
) -> Result<()> {
    let text = &attempt.entry.text;
    let checked = dobado::check(text);
    let is_text = checked
        .diagnostics()
        .iter()
        .all(|found| found.code() != dobado::DiagnosticCode::NotText);
    if is_text {
        let shown: String = text
            .replace("\r\n", "\n")
            .chars()
            .take(MAX_LISTING)
            .collect();
        writeln!(out, "<pre>")?;
        for (line, number) in shown.trim_end().split(['\n', '\r']).zip(1..) {
            writeln!(out, "{number:>3}  {}", escaped(line))?;
        }
        writeln!(out, "</pre>")?;
    }
    for found in checked.diagnostics() {
        let place = format!(" in line {}", found.span().start.line);
        let place = if is_text { &place } else { "" };
        element(
            out,
            "p",
            &format!("There is a problem{place}: {}", found.message()),
        )?;
    }
    match (attempt.program, attempt.grade(), attempt.grade_if_fixed()) {
        (Some(program), Some(grade), _) => {
            let credit = percent(rounded_down(grade.credit));
            element(
                out,
                "p",
                &format!("Your robot {}. Credit: {credit}.", grade.outcome),
            )?;
            run(out, program, grade, level, options)
        }
        (Some(program), _, Some(grade)) => {
            let credit = percent(rounded_down(grade.credit));
            let verdict = format!(
                "The program cannot run as it is. Credit: 0%. With these slips mended it would earn \
                 {credit}: the robot then {}.",
                grade.outcome
            );
            element(out, "p", &verdict)?;
            run(out, program, grade, level, options)
        }
        _ => element(out, "p", "The program cannot run as it is. Credit: 0%."),
    }
}

/// The par, the explanation of a loop, and the picture.
fn run(
    out: &mut dyn Write,
    program: &Program,
    grade: &Grade,
    level: &Level,
    options: SimulationOptions,
) -> Result<()> {
    if let Some(par) = level.lesson().and_then(Lesson::par) {
        element(out, "p", &format!("Par is {}.", counted(par, "step")))?;
    }
    let start = Simulation::with_options(level, program, options)?;
    let mut replay = Replay::new(&start, &DrawOptions::new().theme(Theme::Light));
    replay.seek(grade.steps);
    for explanation in replay.simulation().explain_loops() {
        element(out, "p", &explanation.sentences().join(" "))?;
    }
    Ok(writeln!(out, "{}", replay.scene().to_svg())?)
}
