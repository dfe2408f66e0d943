//! Pearls before swine on a plain `Position`.

use pearls_core::{Game, Move, MoveError, Position, Search, SearchOptions};

use crate::oracle::{Rows, Rules, seeded};

#[test]
fn the_expansion_goes_row_by_row_and_leaves_out_the_empty_position() {
    let expand = |text: &str| {
        Vec::from_iter(
            text.parse::<Position>()
                .unwrap()
                .expand()
                .map(|p| p.to_string()),
        )
    };
    assert_eq!(
        expand("1 2 3"),
        ["0 2 3", "1 0 3", "1 1 3", "1 2 0", "1 2 1", "1 2 2"]
    );
    assert_eq!(expand("0 2"), ["0 1"]);
    assert!(expand("1 0 0 0").is_empty());
}

#[test]
fn the_formula_and_both_recursions_agree() {
    fn agree(Rows(rows): Rows<6>) {
        let position = Position::from(&rows[..]);
        let expected = Rules::nim().winning_options(&rows);
        let found: Vec<_> = position
            .winning_moves()
            .map(|mv| position.after(mv).unwrap())
            .collect();
        assert_eq!(found, expected);
        assert_eq!(
            position.is_winning(),
            position.is_over() || !expected.is_empty()
        );
        assert_eq!(
            position.expand().find(Position::is_losing).as_ref(),
            expected.first()
        );
        for options in [SearchOptions::new(), SearchOptions::new().without_memo()] {
            let mut search = Search::with_options(Game::default(), options);
            assert_eq!(
                search.winning_move(&position).unwrap().as_ref(),
                expected.first()
            );
        }
    }
    seeded(150).quickcheck(agree as fn(_));
}

#[test]
fn the_largest_rows_are_answered() {
    let position = Position::from([u64::MAX, u64::MAX, 5]);
    assert_eq!(position.winning_move(), Some(Move::take(0, 5)));
    assert_eq!(position.expand().next().unwrap().rows(), [0, u64::MAX, 5]);
    assert_eq!(
        Position::from([u64::MAX]).winning_move(),
        Some(Move::take(0, u64::MAX - 1))
    );
}

#[test]
fn taking_the_last_pearl_is_legal_and_loses() {
    let ended = Position::from([0, 1]).after(Move::take(1, 1)).unwrap();
    assert!(ended.is_over() && ended.is_winning());
    assert_eq!(ended.winning_move(), None);
}

#[test]
fn an_illegal_move_says_why() {
    let refusal = |mv| Position::from([3, 5]).after(mv).unwrap_err();
    assert_eq!(
        refusal(Move::take(2, 1)),
        MoveError::NoSuchRow { row: 2, rows: 2 }
    );
    assert_eq!(
        refusal(Move::take(0, 0)),
        MoveError::WrongCount { count: 0 }
    );
    assert_eq!(
        refusal(Move::take(0, 4)).to_string(),
        "row 1 has only 3, too few for this move"
    );
    assert_eq!(
        refusal(Move::split(1, 1, u64::MAX)),
        MoveError::TooFewPearls { row: 1, size: 5 }
    );
    assert_eq!(
        refusal(Move::split(1, 1, 2)).to_string(),
        "in this game, taking 1 may not split a row in two"
    );
}

#[test]
fn positions_parse_as_people_write_them() {
    for text in [
        "1 2 3",
        "(1 2 3)",
        "1,2,3",
        "[1, 2, 3]",
        "\u{feff}1\t2\r\n3\r\n",
        "{1; 2; 3;}",
    ] {
        assert_eq!(text.parse(), Ok(Position::from([1, 2, 3])), "{text}");
    }
    assert_eq!(
        Position::default().to_string().parse(),
        Ok(Position::default())
    );
}

#[test]
fn a_bad_position_names_the_place_and_the_cause() {
    for (text, message) in [
        (
            "",
            "line 1, column 1: expected the size of a row, as in `3 4 5`, found the end",
        ),
        (
            "1\n -2",
            "line 2, column 2: expected the size of a row, found '-'",
        ),
        (
            "1.5",
            "line 1, column 2: expected the size of a row, found '.'",
        ),
        (
            "1,0 1,000",
            "line 1, column 7: a comma separates two numbers; write a large one without it, as 1000",
        ),
        (
            "1,,2",
            "line 1, column 3: expected the size of a row, found ','",
        ),
        (
            "(1 2]",
            "line 1, column 5: expected the size of a row or `)`, found ']'",
        ),
        (
            "1 \x1b",
            "line 1, column 3: expected the size of a row, found '\\u{1b}'",
        ),
        (
            "1 18446744073709551616",
            "line 1, column 3: the number must be from 0 to 18446744073709551615",
        ),
    ] {
        assert_eq!(text.parse::<Position>().unwrap_err().to_string(), message);
    }
}

#[test]
fn moves_print_and_parse_back() {
    fn round_trip(row: u16, count: u64, left: u64) -> bool {
        let mv = Move::split(row.into(), count, left);
        mv.to_string().parse() == Ok(mv)
    }
    seeded(200).quickcheck(round_trip as fn(_, _, _) -> _);
    assert_eq!("Take 2 from 3".parse(), Ok(Move::take(2, 2)));
    assert_eq!("3, 2".parse(), Ok(Move::take(2, 2)));
    assert_eq!("0 2".parse::<Move>().unwrap_err().column, 1);
    assert_eq!("3".parse::<Move>().unwrap_err().column, 2);
}

#[test]
fn a_row_may_be_written_as_a_power() {
    let rows = [1_000_000_000, 1500, 1 << 40, 20];
    assert_eq!("1e9 1.5E3, 2^40 2.00e+1".parse(), Ok(Position::from(rows)));
    for (text, column) in [("1 1e20", 3), ("2^64", 1), ("1.55e1", 2), ("1e", 2)] {
        let error = text.parse::<Position>().unwrap_err();
        assert_eq!((error.line, error.column), (1, column), "{text}");
    }
}

#[test]
fn a_split_that_takes_nothing_reads_as_a_split_and_its_stored_form_still_parses() {
    for (mv, text, stored) in [
        (
            Move::split(1, 0, 3),
            "split 3 off row 2",
            "take 0 from row 2, splitting off 3",
        ),
        (
            Move::split_twice(0, 0, 1, 4),
            "split 1 and 4 off row 1",
            "take 0 from row 1, splitting off 1 and 4",
        ),
    ] {
        assert_eq!(mv.to_string(), text);
        assert_eq!([text.parse(), stored.parse()], [Ok(mv), Ok(mv)]);
    }
}

#[test]
fn a_spreadsheets_row_is_read_or_refused_and_never_skipped() {
    let rows = Ok(Some(Position::from([3, 4, 5])));
    for line in [
        "3 4 5#note",
        r#""3","4","5""#,
        "3;4;5;;",
        "3\t4\t5\t",
        r#"3,4,5,"","""#,
        "3.0,4.0,5.00",
        r#""3,4,5""#,
        "3,4,5, # NOTE, with a comma",
        "(3 4 5)",
    ] {
        assert_eq!(Position::from_record(line), rows, "{line}");
    }
    for line in [
        "",
        ",,,",
        "# heaps",
        "#heaps, by size",
        "#TODO later",
        "####",
    ] {
        assert_eq!(Position::from_record(line), Ok(None), "{line}");
    }
    for (line, column) in [
        ("#N/A,2,3", 1),
        ("#NV;2", 1),
        ("2,3,#REF!", 5),
        ("2\t#DIV/0!", 3),
        ("2,###", 3),
        ("3,,5", 3),
        (r#""1,500","2""#, 3),
        (r#""1,500""#, 3),
        ("3,0;4,0", 2),
        ("1.000;2", 2),
    ] {
        assert_eq!(
            Position::from_record(line).unwrap_err().column,
            column,
            "{line}"
        );
    }
}
