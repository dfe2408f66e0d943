//! Reading games, and their moves.

use pearls_core::{Convention, Game, Move, Position};

use crate::oracle::{Rows, Rules, game, seeded};

#[test]
fn spellings_of_one_game_are_equal() {
    for (text, printed) in [
        (" NIM\r\n", "nim"),
        ("Kayles", "0.77"),
        ("0.7700", "0.77"),
        (".137", "0.137"),
        ("Dawson's Chess normal", "0.137 normal"),
        ("misère dawsons_kayles", "0.07"),
        ("4.7", "4.7"),
        ("0.000", "0.0"),
        ("subtract: 4, 1, 3, 3 normal", "subtract:1,3,4 normal"),
        ("0.33", "subtract:1,2"),
        ("subtract:2..4, 1..3", "subtract:1,2,3,4"),
        ("0.3f", "0.3F"),
        ("0.3[33]", "nim"),
        ("0.3003330[3]", "allbut:2,3,7"),
        ("0.71[2121]", "0.7[12]"),
        ("0.3![0]normal", "subtract:1 normal"),
        ("Grundy's game", "4!.0"),
        ("Lasker's Nim", "4.[3]"),
        ("Subtract: Squares", "subtract:squares"),
    ] {
        assert_eq!(game(text).to_string(), printed);
        assert_eq!(game(text), game(printed));
    }
    assert!(Game::names().all(|name| game(name).convention() == Convention::Misere));
}

#[test]
fn a_bad_game_names_the_place_and_the_cause() {
    let long_code = format!("0.{}", "7".repeat(257));
    let long_set = (1..=10_001).fold("subtract:".to_owned(), |text, n| format!("{text} {n}"));
    for (text, column, cause) in [
        ("0.7G", 4, "'G' is not a digit"),
        ("0.[3x]", 5, "'x' is not a digit"),
        ("0.[3", 5, "expected a digit or `]`"),
        ("0.", 3, "expected a digit"),
        ("7.7", 1, "before the point, found '7'"),
        ("0!.42", 2, "marks only the digit before it"),
        ("4!.3!7", 5, "marks only the digit before it"),
        ("subtract:5..3", 13, "must be from 5 to"),
        ("subtract:1..1e8", 10, "more than 10000 amounts"),
        ("subtract:", 10, "expected at least one amount"),
        ("subtract:1,", 12, "expected an amount"),
        ("subtract:1,0", 12, "must be from 1 to 100000000"),
        ("subtract:1,000", 12, "a comma separates two numbers"),
        ("kayle", 1, "unknown game \"kayle\""),
        (
            "nim wrong",
            5,
            "expected the end, or one of `normal` and `misere`",
        ),
        ("normal nim misere", 12, "expected the end"),
        (&long_code, 3, "more than 256 digits"),
        (&long_set, 10, "more than 10000 amounts"),
    ] {
        let error = text.parse::<Game>().unwrap_err();
        assert!(
            error.column == column && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_convention_in_the_text_is_obeyed_or_refused() {
    for (text, stated) in [
        ("0.77", None),
        ("0.77normal", Some(Convention::Normal)),
        ("Misère Kayles", Some(Convention::Misere)),
    ] {
        assert_eq!(Game::convention_in(text), Ok(stated));
        for asked in [Convention::Normal, Convention::Misere] {
            let agrees = stated.is_none_or(|stated| stated == asked);
            let expected = agrees.then(|| game("kayles").with_convention(asked));
            assert_eq!(Game::parse_under(text, asked).ok(), expected, "{text}");
        }
    }
}

#[test]
fn every_game_has_a_title_and_rules_in_words() {
    for (text, title, moves) in [
        ("nim", "Nim", "Take any number of pearls from one row."),
        (
            "subtract:1..5,9",
            "Subtraction game",
            "Take 1 to 5 or 9 pearls from one row.",
        ),
        (
            "allbut:2,3",
            "Subtraction game",
            "Take any number but 2 or 3 of pearls from one row.",
        ),
        (
            "grundy",
            "Grundy's game",
            "Split a row into two rows of different sizes, taking nothing.",
        ),
        (
            "lasker",
            "Lasker's Nim",
            "Split a row into two rows, taking nothing. Or take any number of pearls from one row.",
        ),
        (
            "0.15",
            "Guiles",
            "Take 1 pearl from a row, if that empties the row. Or take 2 pearls from a row, if that empties the row or splits the rest into two rows.",
        ),
        (
            "0.[30]",
            "Subtraction game",
            "Take 1, 3, 5, ... pearls from one row.",
        ),
        ("0.0", "Subtraction game", "There are no moves."),
    ] {
        assert_eq!(game(text).title(), title);
        assert_eq!(
            game(text).rules_in_words(),
            format!("{moves} Whoever moves last loses.")
        );
    }
}

#[test]
fn options_follow_the_digits() {
    fn agree(rules: Rules, Rows(rows): Rows<12>) {
        let game = rules.game();
        let position = Position::from(&rows[..]);
        let expected = Vec::from_iter(rules.options(&rows).into_iter().map(Position::from));
        assert_eq!(Vec::from_iter(game.options(&position)), expected);
        assert!(
            game.moves(&position)
                .map(|mv| game.after(&position, mv).unwrap())
                .eq(expected.clone())
        );
        assert_eq!(game.is_over(&position), expected.is_empty());
        assert_eq!(game.to_string().parse(), Ok(game));
    }
    seeded(300).quickcheck(agree as fn(_, _));
}

#[test]
fn only_listed_moves_and_their_mirror_images_are_legal() {
    fn agree(rules: Rules, size: u8) {
        let game = rules.game();
        let size = u64::from(size % 12);
        let position = Position::from([size]);
        for (count, left) in (0..13).flat_map(|count| (0..13).map(move |left| (count, left))) {
            let listed = size.checked_sub(count + left).is_some_and(|right| {
                game.moves(&position)
                    .any(|mv| mv == Move::split(0, count, left.min(right)))
            });
            assert_eq!(
                game.after(&position, Move::split(0, count, left)).is_ok(),
                listed
            );
        }
    }
    seeded(200).quickcheck(agree as fn(_, _));
}
