//! What the editor asks about a program's text. Its offsets count UTF-16 code units.

use std::iter;

use parlour::dobado::diagnostic::Span;
use parlour::dobado::{self, Diagnostic, Document};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;

/// A stretch of the text, and something about it.
#[derive(Serialize, Tsify)]
struct Range {
    from: usize,
    to: usize,
    text: String,
}

#[derive(Serialize, Tsify)]
struct Problem {
    message: Range,
    #[tsify(type = "'error' | 'warning'")]
    severity: String,
    fix: Option<Fix>,
}

#[derive(Serialize, Tsify)]
struct Fix {
    /// What it does, in words.
    title: String,
    /// The stretch to replace, and its new text.
    edit: Range,
}

#[derive(Serialize, Tsify)]
struct Analysis {
    /// Each with its kind as the text.
    tokens: Vec<Range>,
    problems: Vec<Problem>,
}

#[derive(Serialize, Tsify)]
struct Word {
    label: &'static str,
    info: &'static str,
}

/// The byte offset of each UTF-16 code unit of a text, and of its end.
struct Offsets(Vec<usize>);

impl Offsets {
    fn new(text: &str) -> Self {
        let units = text
            .char_indices()
            .flat_map(|(at, c)| iter::repeat_n(at, c.len_utf16()));
        Self(units.chain([text.len()]).collect())
    }

    fn byte(&self, unit: usize) -> usize {
        self.0[unit.min(self.0.len() - 1)]
    }

    fn unit(&self, byte: usize) -> usize {
        self.0.partition_point(|&at| at < byte)
    }

    fn range(&self, span: Span, text: impl Into<String>) -> Range {
        Range {
            from: self.unit(span.start.offset),
            to: self.unit(span.end.offset),
            text: text.into(),
        }
    }
}

#[wasm_bindgen]
pub fn analyse(text: &str) -> Result<Ts<Analysis>> {
    let offsets = Offsets::new(text);
    let problem = |found: &Diagnostic| Problem {
        message: offsets.range(found.span(), found.message()),
        severity: found.severity().to_string(),
        fix: found.fix().map(|edit| Fix {
            title: format!("Fix: {}", edit.describe(text)),
            edit: offsets.range(edit.span, &edit.replacement),
        }),
    };
    let tokens =
        dobado::tokens(text).map(|token| offsets.range(token.span, format!("{:?}", token.kind)));
    let analysis = Analysis {
        tokens: tokens.collect(),
        problems: dobado::check(text)
            .diagnostics()
            .iter()
            .map(problem)
            .collect(),
    };
    Ok(analysis.into_ts()?)
}

#[wasm_bindgen]
pub fn explain(text: &str, at: usize) -> Result<Option<Ts<Range>>> {
    let offsets = Offsets::new(text);
    let Some(hover) = Document::new(text).hover(offsets.byte(at)) else {
        return Ok(None);
    };
    Ok(Some(offsets.range(hover.span, hover.text).into_ts()?))
}

#[wasm_bindgen]
pub fn complete(text: &str, at: usize) -> Result<Vec<Ts<Word>>> {
    let found = Document::new(text).completions(Offsets::new(text).byte(at));
    let words = found.iter().map(|one| Word {
        label: one.word,
        info: one.explanation,
    });
    words.map(|word| Ok(word.into_ts()?)).collect()
}

#[wasm_bindgen]
pub fn tidy(text: &str) -> Result<String> {
    Ok(dobado::format(text)?)
}
