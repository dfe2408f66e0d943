//! What the viewer asks for on its message line, and what it does with the answer.

use anyhow::{Context, Result, ensure};
use parlour::life::{Count, Pattern, Rect};

use super::run::Run;
use crate::files;
use crate::seed::any_seed;

/// The most cells that are filled at once, as the viewer waits for it.
const MAX_FILL: u64 = 1 << 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Generation,
    Rule,
    /// How densely to fill this.
    Density(Rect),
}

impl Question {
    pub(super) fn prompt(self) -> &'static str {
        match self {
            Self::Generation => "Go to generation (such as 1103, 2^40 or +30)",
            Self::Rule => "Rule",
            Self::Density(_) => "Fill at random, in per cent (50 if left empty)",
        }
    }

    /// Acts on an answer.
    pub(super) fn answer(self, text: &str, run: &mut Run) -> Result<()> {
        let text = text.trim();
        match self {
            Self::Generation => go_to(text, run),
            Self::Rule => change_rule(text, run),
            Self::Density(rect) => fill(rect, text, run),
        }
    }
}

fn change_rule(text: &str, run: &mut Run) -> Result<()> {
    let mut rule = files::rule(text, None)?;
    if !files::names_grid(text) {
        rule = rule.with_grid(run.universe().rule().grid());
    }
    Ok(run.edit(|universe| universe.set_rule(rule))?)
}

fn go_to(text: &str, run: &mut Run) -> Result<()> {
    let now = run.universe().generation();
    let number: Count = text.trim_start_matches(['+', '-']).parse()?;
    let generation = match text.chars().next() {
        Some('+') => now + &number,
        Some('-') => now.checked_sub(&number).context("that is before 0")?,
        _ => number,
    };
    Ok(run.go_to(generation)?)
}

fn fill(rect: Rect, per_cent: &str, run: &mut Run) -> Result<()> {
    let per_cent = match per_cent.trim_end_matches(['%', ' ']) {
        "" => Some(50.0),
        text => text.parse::<f64>().ok(),
    };
    let per_cent = per_cent
        .filter(|number| (0.0..=100.0).contains(number))
        .context("expected a number from 0 to 100")?;
    let width = rect.width();
    let height = rect.height();
    ensure!(
        width.saturating_mul(height) <= MAX_FILL,
        "at most 2^26 cells can be filled at once"
    );
    let rule = run.universe().rule().clone();
    let soup = Pattern::soup(
        rule.with_grid(Default::default()),
        width as u32,
        height as u32,
        per_cent / 100.0,
        any_seed(),
    )?;
    Ok(run.edit(|universe| {
        universe.clear(rect)?;
        universe.paste(&soup, rect.x(), rect.y())
    })?)
}
