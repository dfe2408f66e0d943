//! The framing of messages: a header with their length, a blank line, and JSON.
//!
//! A reader that meets a fault goes on at the next header, so that no message ends the server.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value;

/// The longest message, in MiB.
pub(super) const MAX_MIB: u64 = 64;

/// What is kept of a line while a header is looked for. After a message with a wrong length, the
/// header stands at the end of a line of any length.
const MAX_LINE: usize = 1024;

const LENGTH: &str = "content-length:";

pub(super) enum Incoming {
    Body(Vec<u8>),
    /// A message past the limit, which has been skipped.
    TooLong,
    /// A header that gives no length.
    NoLength,
    End,
}

pub(super) fn read(input: &mut impl BufRead) -> io::Result<Incoming> {
    let mut length: Option<u64> = None;
    let mut has_header = false;
    loop {
        let Some(line) = end_of_line(input)? else {
            return Ok(if has_header {
                Incoming::NoLength
            } else {
                Incoming::End
            });
        };
        if line.trim().is_empty() && has_header {
            break;
        }
        has_header |= !line.trim().is_empty();
        if let Some((_, value)) = line.rsplit_once(LENGTH) {
            length = value.trim().parse().ok();
        }
    }
    let Some(length) = length else {
        return Ok(Incoming::NoLength);
    };
    let mut body = input.take(length);
    if length > MAX_MIB << 20 {
        io::copy(&mut body, &mut io::sink())?;
        return Ok(Incoming::TooLong);
    }
    let mut bytes = Vec::new();
    body.read_to_end(&mut bytes)?;
    Ok(Incoming::Body(bytes))
}

/// The end of the next line, in lower case; `None` at the end of the input.
fn end_of_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    while !line.ends_with(b"\n") {
        line.drain(..line.len().saturating_sub(MAX_LINE));
        if input.take(MAX_LINE as u64).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
    }
    Ok(Some(String::from_utf8_lossy(&line).to_ascii_lowercase()))
}

pub(super) fn write(output: &mut impl Write, mut message: Value) -> io::Result<()> {
    message["jsonrpc"] = "2.0".into();
    let body = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
