//! A `Document`'s answers in the JSON of the Language Server Protocol, which counts from 0.

use parlour::dobado::{
    self, Diagnostic, DiagnosticCode, Document, Location, Severity, Span, TokenKind,
};
use serde_json::{Value, json};

use crate::command::dobado::diagnostics::advice;

/// Answers a request about a document, unless its parameters are malformed.
pub(super) type Feature = fn(&Document, &Value) -> Option<Value>;

/// Each kind of token, with its semantic token type and its `CompletionItemKind`.
const KINDS: [(TokenKind, &str, u8); 7] = [
    (TokenKind::Keyword, "keyword", 14),
    (TokenKind::Sensor, "variable", 6),
    (TokenKind::Comparison, "operator", 24),
    (TokenKind::Number, "number", 12),
    (TokenKind::Scan, "enumMember", 20),
    (TokenKind::Action, "function", 3),
    (TokenKind::Comment, "comment", 1),
];

const QUICK_FIX: &str = "quickfix";
const FIX_ALL: &str = "source.fixAll";

pub(super) fn capabilities() -> Value {
    const FULL_TEXT: u8 = 1;
    json!({
        "serverInfo": {"name": "parlour", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "textDocumentSync": {"openClose": true, "change": FULL_TEXT},
            "codeActionProvider": {"codeActionKinds": [QUICK_FIX, FIX_ALL]},
            "completionProvider": {},
            "documentFormattingProvider": true,
            "foldingRangeProvider": true,
            "hoverProvider": true,
            "semanticTokensProvider": {
                "legend": {"tokenTypes": KINDS.map(|(_, name, _)| name), "tokenModifiers": []},
                "full": true,
            },
        },
    })
}

pub(super) fn uri(params: &Value) -> Option<&str> {
    params["textDocument"]["uri"].as_str()
}

fn offset(document: &Document, position: &Value) -> Option<usize> {
    let from_1 = |name| {
        usize::try_from(position[name].as_u64()?)
            .ok()?
            .checked_add(1)
    };
    Some(document.offset(from_1("line")?, from_1("character")?))
}

fn position(at: Location) -> Value {
    json!({"line": at.line - 1, "character": at.utf16_column - 1})
}

fn range(span: Span) -> Value {
    json!({"start": position(span.start), "end": position(span.end)})
}

/// The edit that puts `text` in place of the whole document.
fn rewrite(document: &Document, text: &str) -> Value {
    let whole = json!({"start": {"line": 0, "character": 0}, "end": position(document.end())});
    json!({"range": whole, "newText": text})
}

fn diagnostic(diagnostic: &Diagnostic, uri: &str) -> Value {
    const UNNECESSARY: u8 = 1;
    let related = diagnostic.related().map(
        |(span, label)| json!({"location": {"uri": uri, "range": range(span)}, "message": label}),
    );
    let is_dead = diagnostic.code() == DiagnosticCode::UnreachableBranch;
    json!({
        "range": range(diagnostic.span()),
        "severity": if diagnostic.severity() == Severity::Error { 1 } else { 2 },
        "code": diagnostic.code().name(),
        "source": "dobado",
        "message": diagnostic.message(),
        "relatedInformation": related.as_slice(),
        "tags": is_dead.then_some(UNNECESSARY).as_slice(),
    })
}

pub(super) fn diagnostics(document: &Document, uri: &str) -> Value {
    let all = document.checked().diagnostics().iter();
    all.map(|it| diagnostic(it, uri)).collect()
}

pub(super) fn code_actions(document: &Document, params: &Value) -> Option<Value> {
    let uri = uri(params)?;
    let asked = &params["range"];
    let start = offset(document, &asked["start"])?;
    let end = offset(document, &asked["end"])?;
    let is_wanted = |kind: &str| {
        let covers = |only: &Value| only.as_str().is_some_and(|only| kind.starts_with(only));
        (params["context"]["only"].as_array()).is_none_or(|only| only.iter().any(covers))
    };
    let mut here: Vec<&Diagnostic> = (document.checked().diagnostics().iter())
        .filter(|it| it.span().start.offset <= end && start <= it.span().end.offset)
        .collect();
    // A constant condition and its dead branch share one fix.
    here.dedup_by(|a, b| a.fix() == b.fix());
    let quick_fixes = here.into_iter().filter(|_| is_wanted(QUICK_FIX)).filter_map(|it| {
        let edit = it.fix()?;
        Some(json!({
            "title": advice(document.text(), edit),
            "kind": QUICK_FIX,
            "diagnostics": [diagnostic(it, uri)],
            "isPreferred": it.code().fix_is_safe(),
            "edit": {"changes": {uri: [{"range": range(edit.span), "newText": edit.replacement}]}},
        }))
    });
    let fixed = is_wanted(FIX_ALL).then(|| dobado::fix(document.text()));
    let fix_all = fixed
        .filter(|fixed| !fixed.applied.is_empty())
        .map(|fixed| {
            json!({
                "title": "apply all safe fixes",
                "kind": FIX_ALL,
                "edit": {"changes": {uri: [rewrite(document, &fixed.text)]}},
            })
        });
    Some(quick_fixes.chain(fix_all).collect())
}

pub(super) fn completions(document: &Document, params: &Value) -> Option<Value> {
    let offers = document.completions(offset(document, &params["position"])?);
    let items = offers.into_iter().map(|offer| {
        let kind = KINDS.iter().find(|(kind, ..)| *kind == offer.kind);
        json!({"label": offer.word, "kind": kind.map(|it| it.2), "documentation": offer.explanation})
    });
    Some(items.collect())
}

pub(super) fn folds(document: &Document, _: &Value) -> Option<Value> {
    let folds = document.folds();
    Some(
        folds
            .map(|lines| json!({"startLine": lines.start() - 1, "endLine": lines.end() - 1}))
            .collect(),
    )
}

/// A broken text is left as it is.
pub(super) fn formatting(document: &Document, _: &Value) -> Option<Value> {
    let changed = dobado::format(document.text())
        .ok()
        .filter(|new| new != document.text());
    Some(changed.iter().map(|new| rewrite(document, new)).collect())
}

pub(super) fn hover(document: &Document, params: &Value) -> Option<Value> {
    let hover = document.hover(offset(document, &params["position"])?);
    Some(json!(hover.map(|hover| {
        json!({"range": range(hover.span), "contents": {"kind": "plaintext", "value": hover.text}})
    })))
}

/// Five numbers a token: its place relative to the last one's, its length, type and modifiers.
pub(super) fn semantic_tokens(document: &Document, _: &Value) -> Option<Value> {
    let mut data = Vec::new();
    let mut last = (1, 1);
    for token in dobado::tokens(document.text()) {
        if let Some(kind) = KINDS.iter().position(|(kind, ..)| *kind == token.kind) {
            let line = token.span.start.line;
            let column = token.span.start.utf16_column;
            let from = if line == last.0 { last.1 } else { 1 };
            data.extend([
                line - last.0,
                column - from,
                token.span.end.utf16_column - column,
                kind,
                0,
            ]);
            last = (line, column);
        }
    }
    Some(json!({"data": data}))
}
