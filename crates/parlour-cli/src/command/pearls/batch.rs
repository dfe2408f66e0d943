//! Answering a question a line.

use std::io::{self, BufRead, Read};

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::json;

use crate::console::{Reported, error, print_json};
use crate::files::Source;

const MAX_LINE: u64 = 16 << 20;

/// Prints a JSON object for each line that is not blank or a `#` comment: its answer, or its error.
///
/// Standard input is answered as it comes, so that a program can hold a conversation.
pub(super) fn answer_lines<T: Serialize>(
    source: &Source,
    mut answer: impl FnMut(&str) -> Result<T>,
) -> Result<()> {
    let is_utf8 = |start: &[u8]| !start.iter().take(2).any(|byte| matches!(byte, 0 | 0xfe..));
    let mut input: Box<dyn BufRead> =
        if source.path().is_none() && is_utf8(io::stdin().lock().fill_buf()?) {
            Box::new(io::stdin().lock())
        } else {
            Box::new(io::Cursor::new(source.text()?))
        };
    let mut bytes = Vec::new();
    let mut has_failed = false;
    for number in 1u64.. {
        bytes.clear();
        match input
            .by_ref()
            .take(MAX_LINE)
            .read_until(b'\n', &mut bytes)? as u64
        {
            0 => break,
            length => ensure!(
                length < MAX_LINE,
                "{source}: line {number} is longer than 16 MiB"
            ),
        }
        let text = String::from_utf8_lossy(&bytes);
        let text = text
            .trim_start_matches('\u{feff}')
            .split('#')
            .next()
            .unwrap_or_default();
        if text.trim().is_empty() {
            continue;
        }
        match answer(text.trim_end()) {
            Ok(report) => print_json(&report)?,
            Err(cause) => {
                // The text that was parsed is one line, whose own number stands beside it.
                let cause = format!("{cause:#}").replacen("line 1, ", "", 1);
                error(format_args!("{source}: line {number}: {cause}"));
                print_json(&json!({"line": number, "error": cause}))?;
                has_failed = true;
            }
        }
    }
    ensure!(!has_failed, Reported);
    Ok(())
}
