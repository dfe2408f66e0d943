//! Any text is checked, highlighted, edited, fixed and, if it is a program, formatted.

#![no_main]

use libfuzzer_sys::fuzz_target;
use parlour::dobado::diagnostic::Severity;
use parlour::dobado::syntax::TokenKind;
use parlour::dobado::{self, Diagnostic, Document, Program};

fn comments(text: &str) -> Vec<&str> {
    let comments = dobado::tokens(text).filter(|token| token.kind == TokenKind::Comment);
    comments
        .map(|token| text[token.span.range()].trim_end())
        .collect()
}

fn edit(text: &str) {
    let document = Document::new(text);
    for offset in (0..text.len() + 2).step_by(1 + text.len() / 16) {
        document.completions(offset);
        document.hover(offset);
        assert!(text.is_char_boundary(document.offset(offset / 8, offset % 8)));
    }
    assert!(document.folds().all(|lines| lines.start() < lines.end()));
    dobado::fix(text);
}

fuzz_target!(|text: &str| {
    edit(text);
    let checked = dobado::check(text);
    let diagnostics = checked.diagnostics();
    assert!(diagnostics.len() <= Diagnostic::MAX_REPORTED);
    assert_eq!(
        checked.program().is_none(),
        diagnostics
            .iter()
            .any(|it| it.severity() == Severity::Error)
    );
    for diagnostic in diagnostics {
        assert!(text.get(diagnostic.span().range()).is_some());
        assert!(!diagnostic.message().contains(char::is_control));
        assert!(diagnostic.fix().is_none_or(|fix| fix.apply(text).is_some()));
    }
    if let Some(first) = diagnostics.first() {
        let saved = serde_json::to_string(first).unwrap();
        assert_eq!(&serde_json::from_str::<Diagnostic>(&saved).unwrap(), first);
    }
    let _ = text.parse::<dobado::Condition>();
    let before = comments(text);
    if let Some(program) = checked.program() {
        let formatted = dobado::format(text).unwrap();
        assert_eq!(dobado::format(&formatted).unwrap(), formatted);
        assert_eq!(&formatted.parse::<Program>().unwrap(), program);
        assert_eq!(comments(&formatted), before);
    }
});
