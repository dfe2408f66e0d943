//! The viewer and editor of Life.

mod camera;
mod draw;
mod field;
mod question;
mod run;
mod selection;
mod stamp;
mod state;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Result;
use parlour::life::Pattern;
use ratatui::Frame;
use ratatui::layout::Rect;
use serde_json::json;

use self::state::LifeView;
use super::page;
use super::summary::Summary;
use super::terminal::{self, Input, View};

/// Shows a pattern, and offers `file_name` when it is saved.
pub(crate) fn show(pattern: &Pattern, file_name: String) -> Result<Summary> {
    terminal::require("life view", "`life run --out` draws a picture")?;
    let mut view = LifeView::new(pattern, file_name)?;
    terminal::show(&mut view)?;
    let universe = view.run.universe();
    let generation = universe.generation();
    let population = universe.population();
    Ok(Summary {
        words: format!("Left at generation {generation}, population {population}."),
        fields: json!({ "generation": generation.to_string(), "population": population.to_string() }),
    })
}

impl View for LifeView {
    const MOUSE: bool = true;

    fn resize(&mut self, screen: Rect) {
        let area = page::body(screen, self.keys());
        self.camera.resize(area, || self.run.universe().bounds());
    }

    fn input(&mut self, input: Input) {
        self.react(input);
    }

    fn paste(&mut self, text: &str) {
        if let Err(error) = self.take_pasted(text) {
            self.message = format!("{error:#}");
        }
    }

    fn take_copied(&mut self) -> Option<String> {
        self.copied.take()
    }

    fn tick(&mut self, elapsed: Duration) -> bool {
        self.pass(elapsed);
        self.run.is_stepping()
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        draw::draw(self, frame);
    }

    fn is_closed(&self) -> bool {
        self.closed
    }
}
