//! A `Document`'s answers in the JSON of the Language Server Protocol, which counts from 0.

use parlour::dobado::diagnostic::{Location, Severity, Span};
use parlour::dobado::syntax::TokenKind;
use parlour::dobado::{self, Diagnostic, DiagnosticCode, Document};
use serde_json::{Value, json};

use super::open_file::OpenFile;

/// Answers a request about a document, unless its parameters are malformed.
pub(super) type Feature = fn(&OpenFile, &Value, Client) -> Option<Value>;

/// What the editor has said that it understands.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Client {
    /// Without this it takes only commands for code actions, and the server has none.
    takes_actions_with_edits: bool,
    knows_preferred_actions: bool,
}

impl Client {
    pub(super) fn new(capabilities: &Value) -> Self {
        let actions = &capabilities["textDocument"]["codeAction"];
        Self {
            takes_actions_with_edits: actions["codeActionLiteralSupport"].is_object(),
            knows_preferred_actions: actions["isPreferredSupport"] == true,
        }
    }
}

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

pub(super) fn capabilities(client: Client) -> Value {
    const FULL_TEXT: u8 = 1;
    let code_actions = if client.takes_actions_with_edits {
        json!({"codeActionKinds": [QUICK_FIX, FIX_ALL]})
    } else {
        false.into()
    };
    json!({
        "serverInfo": {"name": "parlour", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "textDocumentSync": {"openClose": true, "change": FULL_TEXT},
            "codeActionProvider": code_actions,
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

/// The edit that puts `text` in place of the whole document, but for its byte order mark.
fn rewrite(file: &OpenFile, text: &str) -> Value {
    let start = json!({"line": 0, "character": file.body_start()});
    json!({"range": {"start": start, "end": position(file.document.end())}, "newText": text})
}

/// The file after one change. The server asks for whole texts, but takes a range too.
pub(super) fn changed(file: &OpenFile, change: &Value) -> Option<OpenFile> {
    let text = change["text"].as_str()?;
    let range = &change["range"];
    if range.is_null() {
        return Some(OpenFile::new(text));
    }
    let start = offset(&file.document, &range["start"])?;
    let end = offset(&file.document, &range["end"])?;
    Some(file.edited(start, end, text))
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

pub(super) fn code_actions(file: &OpenFile, params: &Value, client: Client) -> Option<Value> {
    let document = &file.document;
    let uri = uri(params)?;
    let start = offset(document, &params["range"]["start"])?;
    let end = offset(document, &params["range"]["end"])?;
    let mut actions = Vec::new();
    if is_wanted(QUICK_FIX, params, client) {
        let mut here: Vec<&Diagnostic> = (document.checked().diagnostics().iter())
            .filter(|it| it.span().start.offset <= end && start <= it.span().end.offset)
            .collect();
        // A constant condition and its dead branch share one fix.
        here.dedup_by(|a, b| a.fix() == b.fix());
        actions.extend(
            here.into_iter()
                .filter_map(|found| quick_fix(file, found, uri, client)),
        );
    }
    if is_wanted(FIX_ALL, params, client) {
        let fixed = dobado::fix(file.body());
        if !fixed.applied.is_empty() {
            actions.push(json!({
                "title": "apply all safe fixes",
                "kind": FIX_ALL,
                "edit": {"changes": {uri: [rewrite(file, &fixed.text)]}},
            }));
        }
    }
    Some(actions.into())
}

/// Whether a request takes actions of a kind. `source` covers `source.fixAll`, and `sour` does not.
fn is_wanted(kind: &str, params: &Value, client: Client) -> bool {
    let covers = |only: &Value| {
        let rest = only.as_str().and_then(|only| kind.strip_prefix(only));
        only == "" || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    let only = params["context"]["only"].as_array();
    client.takes_actions_with_edits && only.is_none_or(|only| only.iter().any(covers))
}

fn quick_fix(file: &OpenFile, found: &Diagnostic, uri: &str, client: Client) -> Option<Value> {
    let edit = found.fix()?;
    let text = file.with_own_line_ends(&edit.replacement);
    let mut action = json!({
        "title": edit.describe(file.document.text()),
        "kind": QUICK_FIX,
        "diagnostics": [diagnostic(found, uri)],
        "edit": {"changes": {uri: [{"range": range(edit.span), "newText": text}]}},
    });
    if client.knows_preferred_actions {
        action["isPreferred"] = found.code().fix_is_safe().into();
    }
    Some(action)
}

pub(super) fn completions(file: &OpenFile, params: &Value, _: Client) -> Option<Value> {
    let document = &file.document;
    let offers = document.completions(offset(document, &params["position"])?);
    let items = offers.into_iter().map(|offer| {
        let kind = KINDS.iter().find(|(kind, ..)| *kind == offer.kind);
        json!({"label": offer.word, "kind": kind.map(|it| it.2), "documentation": offer.explanation})
    });
    Some(items.collect())
}

pub(super) fn folds(file: &OpenFile, _: &Value, _: Client) -> Option<Value> {
    let document = &file.document;
    let folds = document.folds();
    Some(
        folds
            .map(|lines| json!({"startLine": lines.start() - 1, "endLine": lines.end() - 1}))
            .collect(),
    )
}

/// A broken text is left as it is.
pub(super) fn formatting(file: &OpenFile, _: &Value, _: Client) -> Option<Value> {
    let formatted = dobado::format(file.body())
        .ok()
        .map(|text| file.with_own_line_ends(&text));
    let changed = formatted.filter(|text| text != file.body());
    Some(changed.iter().map(|text| rewrite(file, text)).collect())
}

pub(super) fn hover(file: &OpenFile, params: &Value, _: Client) -> Option<Value> {
    let document = &file.document;
    let hover = document.hover(offset(document, &params["position"])?);
    Some(json!(hover.map(|hover| {
        json!({"range": range(hover.span), "contents": {"kind": "plaintext", "value": hover.text}})
    })))
}

/// Five numbers a token: its place relative to the last one's, its length, type and modifiers.
pub(super) fn semantic_tokens(file: &OpenFile, _: &Value, _: Client) -> Option<Value> {
    let document = &file.document;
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
