//! Pieces of the user's text, made short and harmless for a message.

/// Takes out what would steer a terminal or reorder a line.
pub(super) fn showable(c: char) -> char {
    match c {
        '\t' => ' ',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// A piece of the user's text for a message: clipped, harmless and in backticks.
pub(crate) fn quote(text: &str) -> String {
    let mut rest = text.chars();
    let head: String = rest.by_ref().take(32).map(showable).collect();
    format!("`{head}{}`", if rest.next().is_some() { "…" } else { "" })
}

/// Code on one line that is safe to show, without its middle if it is long.
pub(super) fn excerpt(code: &str) -> String {
    /// The characters that are kept at each end.
    const END: usize = 36;
    let words = code.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut line: Vec<char> = words.chars().map(showable).collect();
    if line.len() > 2 * END {
        line.splice(END..line.len() - END, " … ".chars());
    }
    line.into_iter().collect()
}
