//! The language server's state, and which message gets which answer.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::open_file::OpenFile;
use super::protocol::{self, Client};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Phase {
    #[default]
    Starting,
    Running,
    ShutDown,
    Exited {
        was_shut_down: bool,
    },
}

/// The error codes of JSON-RPC and of the protocol.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    Parse = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    NotInitialized = -32002,
}

impl Fault {
    /// The reply to a message whose `id` is not known.
    pub(super) fn reply(self, cause: &str) -> Value {
        self.reply_to(&Value::Null, cause)
    }

    fn reply_to(self, id: &Value, cause: &str) -> Value {
        json!({"id": id, "error": {"code": self as i32, "message": cause}})
    }
}

#[derive(Debug, Default)]
pub(super) struct Server {
    pub(super) phase: Phase,
    client: Client,
    /// The open documents, by URI. No file is ever read.
    files: HashMap<String, OpenFile>,
}

impl Server {
    /// Takes in the body of a message, and returns the message to send back.
    pub(super) fn handle(&mut self, body: &[u8]) -> Option<Value> {
        let message: Value = match serde_json::from_slice(body) {
            Ok(message) => message,
            Err(error) => {
                return Some(Fault::Parse.reply(&format!("the message is not JSON: {error}")));
            }
        };
        let id = message.get("id");
        let is_response = message.get("result").or(message.get("error")).is_some();
        let params = &message["params"];
        match (id, message["method"].as_str()) {
            (_, None) if is_response => None,
            (Some(id), _) if !(id.is_string() || id.is_i64()) => {
                Some(Fault::InvalidRequest.reply("a request's `id` is an integer or a string"))
            }
            (_, None) => {
                let cause = "a message is an object with a `method`, which is a string";
                Some(Fault::InvalidRequest.reply_to(&message["id"], cause))
            }
            (Some(id), _) if message["jsonrpc"] != "2.0" => {
                Some(Fault::InvalidRequest.reply_to(id, "a request's `jsonrpc` is \"2.0\""))
            }
            (Some(id), Some(method)) => Some(match self.answer(method, params) {
                Ok(result) => json!({"id": id, "result": result}),
                Err((fault, cause)) => fault.reply_to(id, cause),
            }),
            (None, Some("exit")) => {
                let was_shut_down = self.phase == Phase::ShutDown;
                self.phase = Phase::Exited { was_shut_down };
                None
            }
            (None, Some(method)) if self.phase == Phase::Running => self.update(method, params),
            (None, Some(_)) => None,
        }
    }

    fn answer(&mut self, method: &str, params: &Value) -> Result<Value, (Fault, &'static str)> {
        let feature: protocol::Feature = match (self.phase, method) {
            (Phase::Starting, "initialize") if params.is_object() => {
                self.phase = Phase::Running;
                self.client = Client::new(&params["capabilities"]);
                return Ok(protocol::capabilities(self.client));
            }
            (Phase::Starting, "initialize") => {
                return Err((
                    Fault::InvalidParams,
                    "expected an object with `capabilities`",
                ));
            }
            (Phase::Starting, _) => {
                return Err((Fault::NotInitialized, "`initialize` comes first"));
            }
            (Phase::ShutDown, _) => {
                return Err((Fault::InvalidRequest, "the server has shut down"));
            }
            (_, "initialize") => return Err((Fault::InvalidRequest, "`initialize` comes once")),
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
            _ => return Err((Fault::MethodNotFound, "the server has no such method")),
        };
        let uri = protocol::uri(params).ok_or((
            Fault::InvalidParams,
            "expected a `textDocument` with a `uri`",
        ))?;
        let file = self
            .files
            .get(uri)
            .ok_or((Fault::InvalidParams, "the document is not open"))?;
        feature(file, params, self.client).ok_or((
            Fault::InvalidParams,
            "expected a line and a character, from 0",
        ))
    }

    /// Opens, changes or closes a document, and returns its diagnostics. A notification cannot be
    /// answered, so a malformed one changes nothing.
    fn update(&mut self, method: &str, params: &Value) -> Option<Value> {
        let uri = protocol::uri(params)?;
        let file = match method {
            "textDocument/didOpen" => Some(OpenFile::new(params["textDocument"]["text"].as_str()?)),
            "textDocument/didChange" => {
                let mut changed = None;
                for change in params["contentChanges"].as_array()? {
                    let file = changed.as_ref().or(self.files.get(uri))?;
                    changed = Some(protocol::changed(file, change)?);
                }
                Some(changed?)
            }
            "textDocument/didClose" => None,
            _ => return None,
        };
        self.files.remove(uri);
        let mut published = json!({"uri": uri, "diagnostics": []});
        if let Some(file) = file {
            published["diagnostics"] = protocol::diagnostics(&file.document, uri);
            if let Some(version) = params["textDocument"]["version"].as_i64() {
                published["version"] = version.into();
            }
            self.files.insert(uri.to_owned(), file);
        }
        Some(json!({"method": "textDocument/publishDiagnostics", "params": published}))
    }
}
