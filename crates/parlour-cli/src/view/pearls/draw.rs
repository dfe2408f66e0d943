//! What the game of Pearls looks like.

use ratatui::Frame;
use ratatui::layout::Margin;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::state::{KEYS, Marked, PearlsView};
use super::table::verdict;
use crate::view::page;

pub(super) fn draw(view: &PearlsView, frame: &mut Frame<'_>) {
    let table = &view.table;
    let title = format!(
        "Pearls │ {} │ computer: {}",
        table.title(),
        table.strength()
    );
    let prompt = match table.user_has_won() {
        Some(user_has_won) => verdict(user_has_won).to_owned(),
        None if table.is_thinking() => "Thinking…".to_owned(),
        None if view.typed.is_empty() => "Your move.".to_owned(),
        None => format!("Your move: {}▏", view.typed),
    };
    let body = page::draw(frame, &title, &format!("{}{prompt}", view.message), KEYS);
    let body = body.inner(Margin::new(1, u16::from(body.height > 4)));

    let rows = table.rows();
    let height = usize::from(body.height);
    let first = page::scroll(view.marked.row, rows.len(), height);
    let digits = rows.iter().max().map_or(1, |size| size.to_string().len());
    let lines = rows
        .iter()
        .enumerate()
        .skip(first)
        .take(height)
        .map(|(row, &size)| {
            let marked =
                (row == view.marked.row && table.user_has_won().is_none()).then_some(view.marked);
            let pointer = if marked.is_some() { '▶' } else { ' ' };
            let mut line = Line::from(format!("{pointer}{:>3} ({size:>digits$}) ", row + 1));
            let room = usize::from(body.width).saturating_sub(line.width() + 1) as u64 / 2;
            line.spans.extend(pearls(size, marked, room));
            line
        });
    frame.render_widget(Paragraph::new(lines.collect::<Vec<_>>()), body);
}

/// At most `room` pearls of a row, with the end of the mark in sight.
fn pearls(size: u64, marked: Option<Marked>, room: u64) -> impl Iterator<Item = Span<'static>> {
    let mark = marked.map_or(0..0, |marked| marked.skipped..marked.skipped + marked.count);
    let first = mark.end.saturating_sub(room);
    let end = size.min(first + room);
    let shown = (first..end).map(move |pearl| {
        if mark.contains(&pearl) {
            "○ ".yellow().bold()
        } else {
            "● ".into()
        }
    });
    shown.chain((end - first < size).then(|| "…".into()))
}
