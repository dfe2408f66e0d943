//! The language server's state, and which message gets which answer.

use std::collections::HashMap;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use parlour::dobado::Document;
use serde_json::{Value, json};

use super::protocol;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Phase {
    #[default]
    Starting,
    Running,
    ShutDown,
}

#[derive(Debug, Default)]
pub(super) struct Server {
    phase: Phase,
    /// The open documents, by URI. No file is ever read.
    documents: HashMap<String, Document>,
}

impl Server {
    pub(super) fn is_shut_down(&self) -> bool {
        self.phase == Phase::ShutDown
    }

    /// Takes in a message, and returns the one to send back.
    pub(super) fn handle(&mut self, message: Message) -> Option<Message> {
        match message {
            Message::Request(request) => Some(Message::from(match self.answer(&request) {
                Ok(result) => Response::new_ok(request.id, result),
                Err((code, cause)) => Response::new_err(request.id, code as i32, cause.to_owned()),
            })),
            Message::Notification(note) if self.phase == Phase::Running => self.update(&note),
            _ => None,
        }
    }

    fn answer(&mut self, request: &Request) -> Result<Value, (ErrorCode, &'static str)> {
        let feature: protocol::Feature = match (self.phase, request.method.as_str()) {
            (Phase::Starting, "initialize") => {
                self.phase = Phase::Running;
                return Ok(protocol::capabilities());
            }
            (Phase::Starting, _) => {
                return Err((ErrorCode::ServerNotInitialized, "`initialize` comes first"));
            }
            (Phase::ShutDown, _) => {
                return Err((ErrorCode::InvalidRequest, "the server has shut down"));
            }
            (_, "initialize") => {
                return Err((ErrorCode::InvalidRequest, "`initialize` comes once"));
            }
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                return Ok(Value::Null);
            }
            (_, "textDocument/codeAction") => protocol::code_actions,
            (_, "textDocument/completion") => protocol::completions,
            (_, "textDocument/foldingRange") => protocol::folds,
            (_, "textDocument/formatting") => protocol::formatting,
            (_, "textDocument/hover") => protocol::hover,
            (_, "textDocument/semanticTokens/full") => protocol::semantic_tokens,
            _ => return Err((ErrorCode::MethodNotFound, "the server has no such method")),
        };
        let document = protocol::uri(&request.params).and_then(|uri| self.documents.get(uri));
        let document = document.ok_or((ErrorCode::InvalidParams, "the document is not open"))?;
        feature(document, &request.params).ok_or((
            ErrorCode::InvalidParams,
            "expected a line and a character, from 0",
        ))
    }

    /// Opens, changes or closes a document, and returns its diagnostics.
    fn update(&mut self, note: &Notification) -> Option<Message> {
        let params = &note.params;
        let uri = protocol::uri(&note.params)?;
        let text = match note.method.as_str() {
            "textDocument/didOpen" => params["textDocument"]["text"].as_str(),
            // The capabilities ask for the whole text with each change.
            "textDocument/didChange" => {
                Some(params["contentChanges"].as_array()?.last()?["text"].as_str()?)
            }
            "textDocument/didClose" => None,
            _ => return None,
        };
        self.documents.remove(uri);
        let mut published = json!({"uri": uri, "diagnostics": []});
        if let Some(text) = text {
            // To the protocol a byte order mark takes a column, as a space does.
            let document = match text.strip_prefix('\u{feff}') {
                Some(rest) => Document::new(format!(" {rest}")),
                None => Document::new(text),
            };
            published["diagnostics"] = protocol::diagnostics(&document, uri);
            published["version"] = params["textDocument"]["version"].clone();
            self.documents.insert(uri.to_owned(), document);
        }
        Some(Notification::new("textDocument/publishDiagnostics".to_owned(), published).into())
    }
}
