//! Answering a position a line.

use std::io::{self, BufRead};

use anyhow::{Result, anyhow, ensure};
use parlour::pearls::Position;
use serde::Serialize;
use serde_json::json;

use crate::console::{Reported, error, print_json};
use crate::files::Source;

const MAX_LINE: usize = 16 << 20;

/// Prints a JSON object for each line that holds a position: its number, and its answer or error.
///
/// Standard input is answered as it comes, so that a program can hold a conversation.
pub(super) fn answer_lines<T: Serialize>(
    source: &Source,
    answer: impl FnMut(&Position) -> Result<T>,
) -> Result<()> {
    let mut batch = Batch {
        source,
        answer,
        line: String::new(),
        number: 1,
        is_after_return: false,
        has_failed: false,
    };
    if source.path().is_some() {
        batch.feed(&source.text()?)?;
    } else {
        let mut input = io::stdin().lock();
        let mut decoder = encoding_rs::UTF_8.new_decoder();
        let mut is_last = false;
        while !is_last {
            let bytes = input.fill_buf()?;
            is_last = bytes.is_empty();
            // No byte becomes more than three, and a few may be left from the last call.
            let mut text = String::with_capacity(3 * bytes.len() + 16);
            let (_, read, _) = decoder.decode_to_string(bytes, &mut text, is_last);
            input.consume(read);
            batch.feed(&text)?;
        }
    }
    batch.end_line()?;
    ensure!(!batch.has_failed, Reported);
    Ok(())
}

#[derive(Serialize)]
struct Numbered<T> {
    line: u64,
    #[serde(flatten)]
    report: T,
}

struct Batch<'a, F> {
    source: &'a Source,
    answer: F,
    /// The text of the present line so far, and its number.
    line: String,
    number: u64,
    /// A line ends at CR without waiting to see whether LF follows.
    is_after_return: bool,
    has_failed: bool,
}

impl<T: Serialize, F: FnMut(&Position) -> Result<T>> Batch<'_, F> {
    fn feed(&mut self, text: &str) -> Result<()> {
        for sign in text.chars() {
            match sign {
                '\n' if self.is_after_return => {}
                '\n' | '\r' => self.end_line()?,
                _ => self.line.push(sign),
            }
            self.is_after_return = sign == '\r';
            ensure!(
                self.line.len() < MAX_LINE,
                "{}: line {} is longer than 16 MiB",
                self.source,
                self.number
            );
        }
        Ok(())
    }

    fn end_line(&mut self) -> Result<()> {
        let line = self.number;
        let position = Position::from_record(&self.line);
        self.line.clear();
        self.number += 1;
        let answer = match position {
            Ok(None) => return Ok(()),
            Ok(Some(position)) => (self.answer)(&position),
            Err(fault) => Err(anyhow!(
                "cannot read the rows: column {}: {}",
                fault.column,
                fault.kind
            )),
        };
        match answer {
            Ok(report) => print_json(&Numbered { line, report }),
            Err(cause) => {
                self.has_failed = true;
                let cause = format!("{cause:#}");
                error(format_args!("{}: line {line}: {cause}", self.source));
                print_json(&json!({"line": line, "error": cause}))
            }
        }
    }
}
