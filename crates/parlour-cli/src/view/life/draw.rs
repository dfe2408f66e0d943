//! The Life viewer's page: its title, its cells and its message.

use ratatui::Frame;

use super::field::Field;
use super::state::{LifeView, Mode};
use crate::view::page;

pub(super) fn draw(view: &LifeView, frame: &mut Frame<'_>) {
    let field = Field::new(view);
    let message = field
        .as_ref()
        .map_or_else(ToString::to_string, |_| message(view));
    let area = page::draw(frame, &title(view), &message, view.keys());
    if let Ok(field) = field {
        field.draw(frame.buffer_mut(), area);
    }
}

fn title(view: &LifeView) -> String {
    let run = &view.run;
    let universe = view.run.universe();
    let what = if universe.background_alive() {
        "dead cells"
    } else {
        "population"
    };
    let motion = match (run.is_playing(), run.is_stepping()) {
        (true, _) => "playing",
        (false, true) => "stepping",
        (false, false) => "paused",
    };
    format!(
        "generation {} │ {what} {} │ {motion}, {} │ {}{}",
        universe.generation().brief(),
        universe.population().brief(),
        run.pace,
        universe.rule(),
        if run.is_unsaved() { " │ unsaved" } else { "" },
    )
}

fn message(view: &LifeView) -> String {
    let LifeView {
        file_name, message, ..
    } = view;
    let (x, y) = view.camera.cursor;
    let place = match view.camera.scale.zoom() {
        0 => format!("({x}, {y})"),
        zoom => format!("1:2^{zoom}"),
    };
    match (&view.mode, view.stamp(), view.run.fate()) {
        (Mode::Naming { .. }, ..) => format!("Save as: {file_name}▏ {message}"),
        (Mode::Asking { question, text }, ..) => {
            format!("{}: {text}▏ {message}", question.prompt())
        }
        (Mode::Replacing { .. }, ..) => format!("{file_name} exists. Replace it?"),
        (Mode::Quitting, ..) => "Your drawing is not saved. Quit anyway?".to_owned(),
        _ if !message.is_empty() => format!("{place} {message}"),
        (Mode::Selecting(selection), ..) => match selection.rect(&view.camera) {
            Ok(rect) => format!("{place} Selected: {} x {}", rect.width(), rect.height()),
            Err(error) => format!("{place} {error}"),
        },
        (_, Some(stamp), _) => format!("{place} Placing: {}", stamp.name()),
        _ if view.run.has_died() && view.run.universe().generation().is_zero() => {
            format!("{place} Draw with Enter or the mouse, or place a pattern with p.")
        }
        _ if view.run.has_died() => format!("{place} The pattern has died."),
        (.., Some(fate)) => format!("{place} It {fate}."),
        _ => place,
    }
}
