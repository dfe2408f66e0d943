//! The full-screen game of Pearls: the move being chosen, and what the keys do.

use parlour::pearls::play::Pick;
use ratatui::crossterm::event::KeyCode;

use super::table::Table;
use crate::view::page::Keys;

pub(super) const KEYS: Keys = &[
    ("↑↓", "row"),
    ("←→", "fewer, more"),
    ("[ ]", "slide"),
    ("Enter", "take"),
    ("0-9", "type ROW COUNT"),
    ("h", "hint"),
    ("r", "rules"),
    ("u", "undo"),
    ("n", "new game"),
    ("q", "quit"),
];

/// The marked pearls: `count` of them, with `skipped` before them in their row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marked {
    pub(super) row: usize,
    pub(super) skipped: u64,
    pub(super) count: u64,
}

pub(super) struct PearlsView {
    pub(super) table: Table,
    pub(super) marked: Marked,
    pub(super) typed: String,
    pub(super) message: String,
    pub(super) closed: bool,
}

impl PearlsView {
    pub(super) fn new(table: Table) -> Self {
        let mut view = Self {
            table,
            marked: Marked {
                row: 0,
                skipped: 0,
                count: 1,
            },
            typed: String::new(),
            message: String::new(),
            closed: false,
        };
        view.settle();
        view
    }

    pub(super) fn key(&mut self, key: KeyCode) {
        self.message.clear();
        let Marked {
            row,
            skipped,
            count,
        } = &mut self.marked;
        let rows = self.table.rows();
        match key {
            KeyCode::Up => *row = (0..*row).rfind(|&at| rows[at] > 0).unwrap_or(*row),
            KeyCode::Down => {
                *row = (*row + 1..rows.len())
                    .find(|&at| rows[at] > 0)
                    .unwrap_or(*row)
            }
            KeyCode::Left => *count -= 1,
            KeyCode::Right => *count = count.saturating_add(1),
            KeyCode::Char('[') => *skipped = skipped.saturating_sub(1),
            KeyCode::Char(']') => *skipped += 1,
            KeyCode::Char(letter @ ('0'..='9' | ' ')) if self.typed.len() < 64 => {
                self.typed.push(letter)
            }
            KeyCode::Backspace => _ = self.typed.pop(),
            KeyCode::Esc => self.typed.clear(),
            KeyCode::Enter => self.play(),
            KeyCode::Char('h') => self.table.ask_for_hint(),
            KeyCode::Char('r') => self.table.tell_rules(),
            KeyCode::Char('u') => self.table.undo(),
            KeyCode::Char('n') => self.table.restart(),
            KeyCode::Char('q') => self.closed = true,
            _ => {}
        }
        self.settle();
    }

    pub(super) fn think(&mut self) {
        self.table.think();
        self.settle();
    }

    fn play(&mut self) {
        let typed = std::mem::take(&mut self.typed);
        let Marked {
            row,
            skipped,
            count,
        } = self.marked;
        let played = if typed.trim().is_empty() {
            self.table
                .play_pick(&Pick::new(row).take(skipped..skipped + count))
        } else {
            self.table.play_text(&typed)
        };
        if played {
            self.marked = Marked {
                row,
                skipped: 0,
                count: 1,
            };
        }
    }

    /// Collects the table's news, and keeps the mark on pearls that are there.
    fn settle(&mut self) {
        for line in self.table.take_news() {
            self.message += &(line + " ");
        }
        if let Some(hint) = self.table.take_hint() {
            let skipped = hint.left().unwrap_or(0);
            // One mark cannot show a split that takes nothing, or one in three.
            if hint.count() == 0 || hint.middle().is_some() {
                let middle = hint
                    .middle()
                    .map_or(String::new(), |middle| format!(" {middle}"));
                self.typed = format!("{} {} {skipped}{middle}", hint.row() + 1, hint.count());
            }
            self.marked = Marked {
                row: hint.row(),
                skipped,
                count: hint.count(),
            };
        }
        let Marked {
            row,
            skipped,
            count,
        } = &mut self.marked;
        let rows = self.table.rows();
        if rows.get(*row).is_none_or(|&size| size == 0) {
            *row = rows.iter().position(|&size| size > 0).unwrap_or(0);
        }
        let size = rows.get(*row).map_or(1, |&size| size.max(1));
        *count = (*count).clamp(1, size);
        *skipped = (*skipped).min(size - *count);
    }
}
