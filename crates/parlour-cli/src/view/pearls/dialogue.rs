//! Pearls line by line, for pipes and screen readers.

use std::io::{self, BufRead, Read};

use anyhow::Result;

use super::table::Table;
use crate::console::plain;

/// The longest row that is drawn, and the most of a line that is read.
const MOST_DRAWN: u64 = 40;
const MOST_BYTES: u64 = 1024;

const HELP: &str = "Type `ROW COUNT` to take pearls, `ROW COUNT LEFT [MIDDLE]` to split a row, \
                    or `hint`, `undo` or `quit`.";

/// Plays until the game or the input ends.
pub(super) fn converse(
    table: &mut Table,
    mut input: impl BufRead,
    mut print: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let mut say = |line: &str| print(&format!("{}\n", plain(line)));
    let game = table.played().game();
    say(&format!("{}. {}", game.title(), game.rules_in_words()))?;
    say(&format!("The computer's play is {}.", table.strength()))?;
    say(HELP)?;
    let mut shown = None;
    loop {
        if shown.as_deref() != Some(table.rows()) && table.user_has_won().is_none() {
            for (row, &size) in table.rows().iter().enumerate() {
                say(&row_in_text(row, size))?;
            }
            shown = Some(table.rows().to_vec());
        }
        if !table.is_thinking() && table.user_has_won().is_none() {
            say("Your move?")?;
            match read_line(&mut input)?.as_deref() {
                None | Some("q" | "quit" | "exit") => return Ok(()),
                Some("h" | "hint") => table.ask_for_hint(),
                Some("u" | "undo") => table.undo(),
                Some("" | "?" | "help") => say(HELP)?,
                Some(text) => _ = table.play_text(text),
            }
        }
        while table.is_thinking() {
            table.think();
        }
        table.take_news().iter().try_for_each(|line| say(line))?;
        if table.user_has_won().is_some() {
            return Ok(());
        }
    }
}

fn row_in_text(row: usize, size: u64) -> String {
    let pearls = "o ".repeat(size.min(MOST_DRAWN) as usize);
    let more = if size > MOST_DRAWN { "... " } else { "" };
    format!("{:>3}: {pearls}{more}({size})", row + 1)
}

/// The next line, trimmed and in lower case. One that is too long reads as blank.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let length = input.take(MOST_BYTES).read_until(b'\n', &mut line)?;
    if length as u64 == MOST_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        line.clear();
    }
    let text = String::from_utf8_lossy(&line).replace(['\0', '\u{feff}'], "");
    Ok((length > 0).then(|| text.trim().to_lowercase()))
}
