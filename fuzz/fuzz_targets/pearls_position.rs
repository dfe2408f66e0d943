//! Any text is a position or a move that prints and parses back, or else an error with a place.
#![no_main]

use libfuzzer_sys::fuzz_target;
use parlour::pearls::{Move, Position};

fuzz_target!(|text: &str| {
    match text.parse::<Position>() {
        Ok(position) => {
            assert_eq!(position.to_string().parse().as_ref(), Ok(&position));
            match position.winning_move() {
                Some(best) => assert!(position.after(best).unwrap().is_losing()),
                None => assert!(position.is_losing() || position.is_over()),
            }
        }
        Err(error) => {
            let text = text.replace("\r\n", "\n");
            let line = text.split(['\n', '\r']).nth(error.line - 1).unwrap();
            assert!(error.column <= line.chars().count() + 1);
            assert!(!error.to_string().contains(char::is_control));
        }
    }
    match Position::from_record(text) {
        Ok(Some(rows)) => assert!(
            text.parse::<Position>()
                .ok()
                .is_none_or(|plain| plain == rows)
        ),
        Ok(None) => assert!(text.parse::<Position>().is_err()),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
    if let Ok(mv) = text.parse::<Move>() {
        assert_eq!(mv.to_string().parse(), Ok(mv));
    }
});
