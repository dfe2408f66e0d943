//! The viewer of robots and their programs.

mod arena;
mod draw;
mod script;
mod state;
#[cfg(test)]
mod tests;

mod watched_file;

use std::time::Duration;

use anyhow::Result;
use parlour::dobado::SimulationOptions;
use ratatui::Frame;
use serde_json::json;

use self::state::DobadoView;
use super::summary::Summary;
use super::terminal::{self, Input, View};
use crate::files::Source;

pub(crate) fn show(
    programs: Vec<Source>,
    level: Source,
    options: SimulationOptions,
) -> Result<Summary> {
    terminal::require("dobado view", "`dobado run --out` draws a picture")?;
    let mut view = DobadoView::new(programs, level, options)?;
    terminal::show(&mut view)?;
    let outcome = view.robot().outcome();
    Ok(Summary {
        words: format!("The robot {outcome}."),
        fields: json!({ "outcome": outcome.name(), "steps": view.simulation().steps() }),
    })
}

impl View for DobadoView {
    fn input(&mut self, input: Input) {
        match input {
            Input::Key(key) => self.key(key),
            Input::Interrupt => self.closed = true,
            Input::Mouse(_) => {}
        }
    }

    fn tick(&mut self, elapsed: Duration) -> bool {
        self.pass(elapsed)
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        draw::draw(self, frame);
    }

    fn is_closed(&self) -> bool {
        self.closed
    }
}
