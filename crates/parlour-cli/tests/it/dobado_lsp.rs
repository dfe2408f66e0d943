//! `parlour dobado lsp`, spoken to over its standard input and output.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout};

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_fields};

const URI: &str = "file:///class/bot.script";

/// An editor that waits for each answer before it goes on.
struct Editor {
    server: Child,
    output: BufReader<ChildStdout>,
}

impl Editor {
    fn start(sandbox: &Sandbox) -> Self {
        let mut server = sandbox.command("dobado lsp --stdio").spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        Self { server, output }
    }

    /// Starts, and returns the diagnostics of a text.
    fn with(sandbox: &Sandbox, text: &str) -> (Self, Value) {
        let mut editor = Self::start(sandbox);
        let actions = json!({"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}});
        let capabilities = json!({"textDocument": {"codeAction": actions}});
        let started = editor.ask("initialize", json!({"capabilities": capabilities}));
        assert_eq!(started["result"]["capabilities"]["hoverProvider"], true);
        editor.send(json!({"method": "initialized", "params": {}}));
        let document = json!({"uri": URI, "version": 1, "languageId": "dobado", "text": text});
        let diagnostics = editor.tell("didOpen", json!({"textDocument": document}));
        (editor, diagnostics)
    }

    fn send(&mut self, body: impl ToString) {
        let body = body.to_string();
        let message = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        let input = self.server.stdin.as_mut().unwrap();
        input.write_all(message.as_bytes()).unwrap();
    }

    fn receive(&mut self) -> Value {
        let mut header = String::new();
        for _ in 0..2 {
            self.output.read_line(&mut header).unwrap();
        }
        let length = header.trim().strip_prefix("Content-Length: ").unwrap();
        let mut body = vec![0; length.parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        self.receive()
    }

    fn feature(&mut self, name: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": URI});
        self.ask(&format!("textDocument/{name}"), params)["result"].take()
    }

    /// Sends a notification about a document, and returns the diagnostics that follow.
    fn tell(&mut self, name: &str, params: Value) -> Value {
        self.send(json!({"method": format!("textDocument/{name}"), "params": params}));
        self.receive()["params"]["diagnostics"].take()
    }

    fn exit(&mut self) -> Option<i32> {
        self.send(json!({"method": "exit"}));
        self.server.wait().unwrap().code()
    }
}

fn at(line: u32, character: u32) -> Value {
    json!({"line": line, "character": character})
}

#[test]
fn an_error_is_published_fixed_and_withdrawn() {
    let sandbox = Sandbox::new();
    let (mut editor, found) = Editor::with(&sandbox, "# Bot\r\n🤖 turnLft");
    let range = json!({"start": at(1, 3), "end": at(1, 10)});
    assert_fields(
        &found[1],
        json!({"range": range, "severity": 1, "code": "unknown-word"}),
    );
    let cursor = json!({"start": at(1, 5), "end": at(1, 5)});
    let actions = editor.feature("codeAction", json!({"range": cursor}));
    assert_eq!(
        actions[0]["edit"]["changes"][URI],
        json!([{"range": range, "newText": "turnLeft"}])
    );
    assert_eq!(actions[1]["kind"], "source.fixAll");
    assert_eq!(editor.feature("formatting", json!({})), json!([]));

    let change = json!({"textDocument": {"uri": URI, "version": 2}, "contentChanges": [{"text": " turnleft"}]});
    assert_eq!(editor.tell("didChange", change), json!([]));
    assert_eq!(
        editor.feature("formatting", json!({})),
        json!([{"range": {"start": at(0, 0), "end": at(0, 9)}, "newText": "turnLeft\n"}])
    );
    assert_eq!(
        editor.tell("didClose", json!({"textDocument": {"uri": URI}})),
        json!([])
    );
    assert_eq!(
        editor.ask("shutdown", Value::Null).get("result"),
        Some(&Value::Null)
    );
    assert_eq!(editor.exit(), Some(0));
}

#[test]
fn broken_text_is_highlighted_folded_completed_and_explained() {
    let sandbox = Sandbox::new();
    let (mut editor, _) = Editor::with(
        &sandbox,
        "IF laserDistance < 9\n  jump\nELSE\n  IF laserScan = ",
    );
    let data = editor.feature("semanticTokens/full", json!({}))["data"].take();
    let first_two_lines = [
        0, 0, 2, 0, 0, 0, 3, 13, 1, 0, 0, 14, 1, 2, 0, 0, 2, 1, 3, 0, 2, 0, 4, 0, 0,
    ];
    assert_eq!(data.as_array().unwrap()[..25], first_two_lines);
    assert_eq!(
        editor.feature("foldingRange", json!({})),
        json!([{"startLine": 0, "endLine": 1}, {"startLine": 2, "endLine": 3}])
    );
    assert_eq!(
        editor.feature("completion", json!({"position": at(3, 17)}))[1]["label"],
        "wall"
    );
    let hover = editor.feature("hover", json!({"position": at(3, 8)}));
    let text = hover["contents"]["value"].as_str().unwrap();
    assert!(text.starts_with("laserScan: ") && text.ends_with("laserDistance is 9 or more."));
    assert_eq!(
        editor.feature("hover", json!({"position": at(99, 99)})),
        Value::Null
    );
    assert_eq!(editor.exit(), Some(1));
}

#[test]
fn a_wrong_message_gets_an_error_and_the_server_goes_on() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::start(&sandbox);
    for (body, id, code) in [
        ("{not json", Value::Null, -32700),
        ("[]", Value::Null, -32600),
        (
            r#"{"jsonrpc": "2.0", "id": 7, "method": 3}"#,
            json!(7),
            -32600,
        ),
        (
            r#"{"jsonrpc": "2.0", "id": {}, "method": "shutdown"}"#,
            Value::Null,
            -32600,
        ),
    ] {
        editor.send(body);
        let reply = editor.receive();
        assert_eq!(
            (reply.get("id"), &reply["error"]["code"]),
            (Some(&id), &json!(code))
        );
    }
    let mut code = |method| editor.ask(method, json!({}))["error"]["code"].as_i64();
    assert_eq!(code("textDocument/hover"), Some(-32002));
    assert_eq!(code("initialize"), None);
    assert_eq!(code("textDocument/hover"), Some(-32602));
    assert_eq!(code("textDocument/rename"), Some(-32601));
    assert_eq!(code("shutdown"), None);
    assert_eq!(code("textDocument/hover"), Some(-32600));
    assert_eq!(editor.exit(), Some(0));

    let request = r#"{"jsonrpc": "2.0", "id": 5, "method": "initialize", "params": {}}"#;
    let good = format!("content-length: {}\r\n\r\n{request}", request.len());
    for bad in [
        "hello\n\n",
        "Content-Length: x\r\n\r\n{}",
        "Content-Length: 2\r\n\r\n[1, 2]",
    ] {
        let replies = sandbox
            .pipe("dobado lsp", format!("{bad}{good}"))
            .answered()
            .stdout;
        assert!(
            replies.contains("-32700") && replies.contains("hoverProvider"),
            "{replies}"
        );
    }
    let huge = sandbox.pipe("dobado lsp", "Content-Length: 99999999999999\r\n\r\n");
    assert!(huge.stdout.contains("limit"));
}

#[test]
fn edits_keep_a_byte_order_mark_and_crlf() {
    let sandbox = Sandbox::new();
    let (mut editor, _) = Editor::with(&sandbox, "\u{feff}turnLeft\r\n");
    assert_eq!(editor.feature("formatting", json!({})), json!([]));
    let change = |change: Value| json!({"textDocument": {"uri": URI}, "contentChanges": [change]});
    let first_word = json!({"start": at(0, 1), "end": at(0, 9)});
    editor.tell(
        "didChange",
        change(json!({"range": first_word, "text": "# A\r\nturnleft"})),
    );
    assert_eq!(
        editor.feature("formatting", json!({})),
        json!([{"range": {"start": at(0, 1), "end": at(2, 0)}, "newText": "# A\r\nturnLeft\r\n"}])
    );
    editor.tell(
        "didChange",
        change(json!({"text": "IF laserScan = wall\r\n turnLeft"})),
    );
    let actions = editor.feature("codeAction", json!({"range": first_word}));
    assert_eq!(
        actions[0]["edit"]["changes"][URI][0]["newText"],
        "\r\nELSE moveForward"
    );
    let only = json!({"range": first_word, "context": {"only": ["quick"]}});
    assert_eq!(editor.feature("codeAction", only), json!([]));
    assert_eq!(editor.exit(), Some(1));
}

#[test]
fn an_editor_that_takes_only_commands_gets_no_code_actions() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::start(&sandbox);
    let started = editor.ask("initialize", json!({"capabilities": {}}));
    assert_eq!(
        started["result"]["capabilities"]["codeActionProvider"],
        false
    );
    editor.tell(
        "didOpen",
        json!({"textDocument": {"uri": URI, "text": "turnLft"}}),
    );
    let range = json!({"start": at(0, 0), "end": at(0, 3)});
    assert_eq!(
        editor.feature("codeAction", json!({"range": range})),
        json!([])
    );
    assert_eq!(editor.exit(), Some(1));
}
