//! A duel's board, score and prompt.

use parlour::life::{DuelForm, DuelOutcome, Player};
use ratatui::Frame;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;
use ratatui::widgets::Block;

use super::state::{DuelView, Place};
use crate::console::counted;
use crate::view::cells::{self, player_look};
use crate::view::page;

pub(super) fn draw(view: &DuelView, frame: &mut Frame<'_>) {
    let [first, second] = [Player::First, Player::Second].map(|player| {
        let symbol = player_look(player.state()).0;
        format!(
            "{} {symbol} {}",
            view.name(player),
            view.duel.population(player)
        )
    });
    let (x, y) = view.cursor;
    let generation = view.duel.generation();
    let message = format!("{} {}", view.message, prompt(view));
    let title = format!("Life duel │ generation {generation} │ cursor {x},{y}");
    let body = page::draw(frame, &title, message.trim_start(), view.keys());

    let (area, corner) = board(view, body);
    let score = Block::bordered()
        .title(format!(" {first} "))
        .title(Span::from(format!(" {second} ")).into_right_aligned_line());
    frame.render_widget(score, area.outer(Margin::new(1, 1)).intersection(body));
    for row in 0..area.height.into() {
        for column in 0..i64::from(area.width / 2) {
            let cell = cell(view, (corner.0 + column, corner.1 + row));
            cells::put(frame.buffer_mut(), area, (column, row), &cell);
        }
    }
}

/// Where the board's cells go, and the first that is shown: a large board scrolls with the cursor.
pub(super) fn board(view: &DuelView, body: Rect) -> (Rect, Place) {
    let board = view.duel.board();
    let width = board.width() as u16;
    let height = board.height() as u16;
    let area = body
        .inner(Margin::new(1, 1))
        .centered(Constraint::Length(2 * width), Constraint::Length(height));
    let first = |cursor: i64, start: i64, total: u16, room: u16| {
        start + page::scroll((cursor - start) as usize, total.into(), room.into()) as i64
    };
    let x = first(view.cursor.0, board.x(), width, area.width / 2);
    (
        area,
        (x, first(view.cursor.1, board.y(), height, area.height)),
    )
}

fn cell(view: &DuelView, (x, y): Place) -> Span<'static> {
    let (owner, open) = match &view.set_up {
        Some(set_up) => (
            set_up.drawn.contains(&(x, y)).then_some(set_up.player),
            view.duel.half(set_up.player).contains(x, y),
        ),
        None => (view.duel.get(x, y), true),
    };
    let choosing = view.set_up.is_some() || view.duel.turn().is_some();
    let cursor = choosing && view.cursor == (x, y);
    match owner.map(|owner| player_look(owner.state())) {
        _ if view.add == Some((x, y)) => "++".bold().reversed(),
        _ if view.remove == Some((x, y)) => "><".bold().reversed(),
        Some(("██", colour)) if cursor => "[]".fg(colour).reversed(),
        Some((symbol, colour)) if cursor => symbol.fg(colour).reversed(),
        Some((symbol, colour)) => symbol.fg(colour).bold(),
        None if cursor => "[]".bold(),
        None if open => "· ".dark_gray(),
        None => "╱╱".dim(),
    }
}

fn prompt(view: &DuelView) -> String {
    if let Some(set_up) = &view.set_up {
        let left = counted(set_up.most - set_up.drawn.len() as u64, "cell");
        return format!("{}: draw in your {left} left.", view.name(set_up.player));
    }
    let task = match (view.add, view.remove) {
        (None, None) => "choose a dead cell to add, and one of the other side's to remove",
        (None, Some(_)) => "now choose a dead cell to add",
        (Some(_), _) => "now choose one of the other side's cells to remove",
    };
    match (verdict(view), view.duel.turn()) {
        (Some(verdict), _) => verdict,
        _ if view.is_computers_turn() => "The computer is to move.".to_owned(),
        (None, Some(player)) => format!(
            "{} {}: {task}.",
            view.name(player),
            player_look(player.state()).0
        ),
        _ if view.duel.form() == DuelForm::Watch && view.playing => {
            format!("Playing, {}.", view.pace)
        }
        _ => format!("Paused, {}.", view.pace),
    }
}

/// How the duel ended, once it has.
pub(super) fn verdict(view: &DuelView) -> Option<String> {
    Some(
        match view.duel.outcome().filter(|_| view.set_up.is_none())? {
            DuelOutcome::Won(player) => format!("The winner: {}.", view.name(player)),
            draw => format!("It is {draw}."),
        },
    )
}
