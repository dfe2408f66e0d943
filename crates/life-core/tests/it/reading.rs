//! Reading each format, as real files come.

use life_core::format::{Omission, ReadWarningKind};
use life_core::{Format, Pattern, PatternFile, ReadErrorKind, ReadOptions};

pub(crate) const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

const GLIDERS: [(Format, &str); 12] = [
    (
        Format::Rle,
        "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    ),
    (Format::Rle, "bo$2bo$3o"),
    (Format::Plaintext, "!Name: Glider\n.O\n..O\nOOO\n"),
    (Format::Plaintext, ".*.\n..o\nOOO"),
    (
        Format::Life105,
        "#Life 1.05\n#D Glider\n#N\n#P 1 0\n*\n.*\n#P 0 2\n***\n",
    ),
    (
        Format::Life106,
        "#Life 1.06\n2 2\n1 0\n2 1\n0 2\n1 2\n1 0\n",
    ),
    (
        Format::Macrocell,
        "[M2] (test)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    ),
    (
        Format::MCell,
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..\n#L B$3A\n",
    ),
    (Format::Dblife, "! A glider\n.O\n2.O\n3O\n"),
    (Format::Apgcode, "xq4_456\n"),
    (Format::Sss, "# Ships\n5, B3/S23, 1, 1, 4, bo$2bo$3o!\n"),
    (
        Format::GlidersDb,
        "Glider:Guy, 1970:B3/S23:B35678/S0235678:4/2:1:1:3:3:bo$2bo$3o!\n",
    ),
];

pub(crate) fn read(text: impl AsRef<[u8]>) -> PatternFile {
    let bytes = text.as_ref();
    PatternFile::read(bytes)
        .unwrap_or_else(|error| panic!("{error} in {:?}", String::from_utf8_lossy(bytes)))
}

pub(crate) fn points(file: &PatternFile) -> Vec<(i64, i64)> {
    file.patterns()[0]
        .cells()
        .map(|cell| (cell.x, cell.y))
        .collect()
}

fn states(text: &str) -> Vec<u8> {
    read(text)
        .into_pattern()
        .cells()
        .map(|cell| cell.state)
        .collect()
}

pub(crate) fn warnings(text: &str) -> Vec<ReadWarningKind> {
    read(text)
        .warnings()
        .iter()
        .map(|warning| warning.kind.clone())
        .collect()
}

#[test]
fn every_format_reads_however_it_was_saved() {
    for (format, text) in GLIDERS {
        let each_line = |before: &str, after: &str| {
            text.lines()
                .map(|line| format!("{before}{line}{after}"))
                .collect::<String>()
        };
        let wide = |bom: &str, bytes: fn(u16) -> [u8; 2]| {
            (bom.to_owned() + &each_line("", "\r\n"))
                .encode_utf16()
                .flat_map(bytes)
                .collect()
        };
        let mut saved: Vec<Vec<u8>> = vec![
            text.into(),
            format!("\u{feff}{text}").into(),
            format!("\n \n{text}\n\n\x1a").into(),
            each_line("", "\r\n").into(),
            each_line("", "\r").into(),
            each_line("\t", " \t\n").into(),
            each_line("\u{a0}\u{a0}", "\u{200b}\n").into(),
            text.replace(' ', "\t").into(),
            wide("\u{feff}", u16::to_le_bytes),
            wide("\u{feff}", u16::to_be_bytes),
        ];
        if text.starts_with(['#', '!', '[']) {
            saved
                .extend([format!("My glider, 1970\n\n{text}"), text.to_uppercase()].map(Vec::from));
        }
        if format != Format::MCell {
            saved.push(text.to_lowercase().into());
        }
        for bytes in saved {
            let file = read(&bytes);
            let seen = (file.format(), points(&file), file.warnings());
            assert_eq!(
                seen,
                (format, GLIDER.into(), &[][..]),
                "{:?}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn rle_headers_come_in_many_shapes() {
    for text in [
        "x=3,y=3\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 (Life)\nbo$2bo$3o!",
        "x = 0, y = 0, rule = b3/s23,\nbo$2bo$3o!",
        "x = -1 y = 99999999999999999999999 rule = Life # size unknown\nbo$2bo$3o!",
        "x = 3, y = 3, h = 0, v = 0, rule = 23/3, colour = red\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3 bo$2bo$3o!",
        "#Life 1.05\nx = 3, y = 3\n#C below\nbo$2\nbo$\n#C among\n3o$$!",
        "[code]\nx = 3, y = 3\n.A$2.A$3A![/code]",
        "! a comment\nbo$2bo$3o!",
        "bo$2bo$3o\n!",
    ] {
        let file = read(text);
        assert_eq!(
            (points(&file), file.warnings()),
            (GLIDER.into(), &[][..]),
            "{text}"
        );
    }
}

#[test]
fn labels_are_kept() {
    let pattern = read("#CXRLE Pos=-5, 7 Gen=12\n#N Dot\n#O René\n#c  two\n#r 23/36\no! The end")
        .into_pattern();
    assert_eq!((pattern.name(), pattern.get(-5, 7)), (Some("Dot"), 1));
    assert_eq!(
        (pattern.generation().to_u64(), pattern.rule().to_string()),
        (Some(12), "B36/S23".into())
    );
    assert!(pattern.comments().eq(["Author: René", " two", "The end"]));
    for tag in ["#P", "#R"] {
        assert_eq!(
            points(&read(format!("{tag} -1 -2\nx = 1, y = 1\no!"))),
            [(-1, -2)]
        );
    }
}

#[test]
fn gaps_are_kept() {
    assert_eq!(
        points(&read("o3$999999999999bo!")),
        [(0, 0), (999_999_999_999, 3)]
    );
    assert_eq!(points(&read("!\n\nO\n\n.\n! aside\n.O")), [(0, 0), (1, 3)]);
    assert_eq!(points(&read("   O\n    O\n  OOO")), GLIDER);
    assert_eq!(points(&read("!\n3k@!\n12.O")), [(12, 1)]);
    assert_eq!(points(&read("xs3_1y11z01")), [(0, 0), (6, 0), (1, 5)]);
    assert_eq!(
        points(&read("#Life 1.06\n-9223372036854775808 -70")),
        [(i64::MIN, -70)]
    );
    assert_eq!(
        read("obo".repeat(50_000) + "!").into_pattern().population(),
        100_000
    );
}

#[test]
fn states_are_read_in_each_notation() {
    assert_eq!(
        states("x = 1, y = 1, rule = /2/256\nobAX2pAy\nO!"),
        [1, 1, 24, 25, 25, 255]
    );
    assert_eq!(
        states("#MCell 4\n#GAME Generations\n#RULE /2/256\n#L Ba\n#L AbA"),
        [2, 25, 49]
    );
    assert_eq!(
        states("[M2]\n#R /2/4\n1 0 3 2 1\n2 1 0 0 1"),
        [3, 2, 1, 3, 2, 1]
    );
    assert_eq!(points(&read("[M2]\n#R /2/4\n1 0 0 0 1")), [(0, 1)]);
    assert_eq!(
        states("x = 6, y = 1, rule = LifeHistory\nABCDEF!"),
        [1, 2, 3, 4, 5, 6]
    );
    assert_eq!(
        states("x = 3, y = 1, rule = LifeSuper\nMRpA!"),
        [13, 18, 25]
    );
    assert_eq!(states("x = 4, y = 1\nxy2z!"), [1; 4]);
}

#[test]
fn an_mcell_board_bounds_the_grid() {
    for (wrap, rule) in [(0, "B3/S23:P20,11"), (1, "B3/S23:T20,11")] {
        let file = read(format!("#MCell 4\n#BOARD 20x11\n#WRAP {wrap}\n#L 5A$A"));
        assert_eq!(
            (file.patterns()[0].rule().to_string(), points(&file)[0]),
            (rule.into(), (-2, 0))
        );
    }
}

#[test]
fn an_mcell_game_other_than_life_needs_its_rule() {
    for game in ["Generations", "Larger than Life", "Margolus"] {
        let text = format!("#MCell 4\n#GAME {game}\n#L AB");
        let error = text.parse::<Pattern>().unwrap_err();
        assert_eq!(error.kind, ReadErrorKind::GameWithoutRule);
    }
    assert_eq!(points(&read("#MCell 4\n#GAME Life\n#L AB")).len(), 2);
}

#[test]
fn mcells_margolus_cells_lie_in_the_blocks_that_mcell_gives_them() {
    let header = "#MCell 4\n#GAME Margolus\n#RULE MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15\n";
    // MCell puts this row at column 48 of row 49, counted from the corner of its board.
    let file = read(format!("{header}#BOARD 100x100\n#WRAP 1\n#L A.2A"));
    assert_eq!(points(&file), [(-2, -1), (0, -1), (1, -1)]);
    assert!(file.patterns()[0].rule().to_string().starts_with("M0,8,4,"));
    let walled = format!("{header}#L AB").parse::<Pattern>().unwrap_err();
    assert_eq!(
        walled.kind,
        ReadErrorKind::State {
            state: 2,
            states: 2
        }
    );
}

#[test]
fn a_file_may_hold_several_patterns() {
    let file = read(
        "o$o!\nprose\n#N Second\nx = 2, y = 1, rule = B2/S\n2o\nx = 1, y = 1\no!\nx = 1, y = 1\n?",
    );
    let seen: Vec<_> = file
        .patterns()
        .iter()
        .map(|one| (one.name(), one.cells().count(), one.comments().len()))
        .collect();
    assert_eq!(seen, [(None, 2, 1), (Some("Second"), 2, 0), (None, 1, 0)]);
    let lines: Vec<_> = file.warnings().iter().map(|warning| warning.line).collect();
    assert_eq!(lines, [5, 4, 9]);
    assert_eq!(read("o!x = 1, y = 1\no!").patterns().len(), 2);
    assert_eq!(read("x=1,y=1 o! ".repeat(9)).patterns().len(), 1);
    assert_eq!(read("xs4_33\nxp2_7").patterns().len(), 2);
}

#[test]
fn joined_files_and_lists_give_every_pattern() {
    let [block, blinker] = ["block", "blinker"].map(|name| Pattern::builtin(name).unwrap());
    for &format in Format::WRITABLE {
        let joined = block.write(format).unwrap() + &blinker.write(format).unwrap();
        assert_eq!(
            read(joined).patterns(),
            [block.clone(), blinker.clone()],
            "{format}"
        );
    }
    assert_eq!(read("2o$2o!\n3o!\nThe end!").patterns().len(), 2);
    let file = read(
        "5, B3/S23, 1, 1, 4, bo$2bo$3o!\n1, B9/S, 0, 0, 1, o!\nnonsense\n4, B2/S, 0, 1, 1, b2o$o2bo!\n4, B2/S, 0, 1, 1, b2o$o",
    );
    let rules: Vec<_> = file
        .patterns()
        .iter()
        .map(|ship| ship.rule().to_string())
        .collect();
    let lines: Vec<_> = file.errors().iter().map(|error| error.line).collect();
    assert_eq!(rules, ["B3/S23", "B2/S"]);
    assert_eq!(lines, [2, 3, 5]);
    let file = read("x = 1, y = 1\no!\nx = 1, y = 1, rule = B9\no!\nx = 2, y = 1\n2o!");
    assert_eq!((file.patterns().len(), file.errors().len()), (2, 1));
}

#[test]
fn a_file_tells_what_its_first_pattern_does_not_hold() {
    for (bytes, omission) in [
        (
            &b"#C All of it\nx = 1, y = 1, rule = LifeSuper\nR! and this"[..],
            None,
        ),
        (
            b"x = 1, y = 1\no!\nx = 1, y = 1\no!",
            Some(Omission::FurtherPatterns),
        ),
        (
            b"x = 1, y = 1\no!\nx = 1, y = 1\n?!",
            Some(Omission::FurtherPatterns),
        ),
        (
            b"[M2]\n#FRAMES 1 0 2^0\n*$\n4 1 0 0 0\n#FRAME 0 2",
            Some(Omission::Timeline),
        ),
        (b"#C Ren\xe9\no!", Some(Omission::UndecodedBytes)),
        (
            b"x = 9, y = 1, rule = B3/S23:P4,4\n9o!",
            Some(Omission::CellsOutsideGrid),
        ),
    ] {
        assert_eq!(read(bytes).omission(), omission, "{}", bytes.escape_ascii());
    }
}

#[test]
fn doubts_are_warnings() {
    use ReadWarningKind::*;
    assert_eq!(warnings("x = 3, y = 3\nbo$2bo$3o"), [NoEnd]);
    assert_eq!(warnings("x = 3, y = 2\n3o$o2b\n"), [NoEnd]);
    assert_eq!(warnings("x = 3, y = 1\nAOz!"), [TakenAsAlive]);
    assert_eq!(
        warnings("x = 9, y = 1, rule = B3/S23:P4,4\n9o!"),
        [OutsideGrid(5.into())]
    );
}

#[test]
fn a_file_that_shows_itself_cut_short_is_refused() {
    let whole = "x = 12, y = 3\n2o3b2o$b2o$o10bo!";
    for length in "x = 12, y = 3".len()..whole.len() - 1 {
        let kind = whole[..length].parse::<Pattern>().unwrap_err().kind;
        assert!(
            matches!(kind, ReadErrorKind::CutShort(_)),
            "{length}: {kind}"
        );
    }
    for text in [
        "bo$2bo$3",
        "x = 0, y = 0, rule = /2/99\nAp",
        "x = 3, y = 3\nbo$2bo\nx = 1, y = 1\no!",
        "[M2]\n*$\n.*$\n4 1 0 0 0",
        "#MCell 4\n#L 3A$2",
        "xs5_33",
    ] {
        let error = text.parse::<Pattern>().unwrap_err().to_string();
        assert!(error.contains("cut short"), "{text}: {error}");
    }
}

#[test]
fn a_value_may_follow_its_tag_with_no_space() {
    let file = read("#Life 1.05\n#Pulsar\n#R23/36\n#P-10 -10\n*\n#P10 10\n*");
    assert_eq!(points(&file), [(-10, -10), (10, 10)]);
    assert_eq!(file.patterns()[0].rule().to_string(), "B36/S23");
    let spelt_out = read("#Rule: B36/S23\n#Rule of thumb\no!").into_pattern();
    assert_eq!(spelt_out.rule().to_string(), "B36/S23");
    assert_eq!(points(&read("#P-1 -2\nx = 1, y = 1\no!")), [(-1, -2)]);
}

#[test]
fn of_two_headers_the_later_counts() {
    let pattern =
        read("x = 9, y = 9, rule = B2/S:T9,9\n#C Pasted\nx = 3, y = 1\n3o!").into_pattern();
    assert_eq!(
        pattern.to_string(),
        "#C Pasted\nx = 3, y = 1, rule = B2/S:T9,9\n3o!"
    );
}

#[test]
fn only_a_header_or_an_end_makes_an_empty_pattern() {
    for text in [
        "!",
        "x = 0, y = 0\n!",
        "3b$!",
        "!Name: Nothing",
        "#Life 1.06",
        "[M2]",
        "xs0_0",
    ] {
        assert!(read(text).into_pattern().is_empty(), "{text}");
    }
    for text in [
        "",
        " \n",
        "#C a comment",
        "Hello, world!",
        "Hello\n! there",
        "2024",
        "2024!",
        "b",
        "1 2\n3 4",
        "{}",
        "\0\0\0",
        "PK\x03\x04",
    ] {
        assert!(text.parse::<Pattern>().is_err(), "{text}");
    }
}

#[test]
fn a_fault_has_its_place_and_cause() {
    for (text, message) in [
        ("x = three", "line 1, column 1: expected a header"),
        (
            "x = 1, y = 1\r\n\r\n o?",
            "line 3, column 3: expected a run such as `3o`, `$` or `!`, found '?'",
        ),
        (
            "x = 1, y = 1\no\nSee the wiki",
            "line 3, column 1: expected a run",
        ),
        (
            "x = 1, y = 1, rule = B39\no!",
            "line 1, column 24: rule \"B39\", character 3: a cell has only 8",
        ),
        (
            "x = 1, y = 1, rule = Evoloop\nA!",
            "line 1, column 22: rule \"Evoloop\": no rule of this name",
        ),
        (
            "x = 1, y = 1, rule = /2/3\nC!",
            "line 2, column 1: state 3 is past the rule's 3 states",
        ),
        (
            "x = 4, y = 1\nABCA!",
            "line 2, column 2: a cell has state 2, but the file names no rule",
        ),
        ("x = 4, y = 1\n4B!", "line 2, column 2: a cell has state 2"),
        ("x = 1, y = 1\npA!", "line 2, column 1: a cell has state 25"),
        ("[M2]\n1 0 2 0 0", "line 2, column 5: a cell has state 2"),
        (
            "x = 2, y = 1, rule = Life\nAC!",
            "line 2, column 2: state 3 is past the rule's 2 states",
        ),
        (
            "x = 1, y = 1, rule = Life inverted o!",
            "line 1, column 22: rule \"Life inverted\"",
        ),
        (
            "x = 1, y = 1, rule = Life (inverted)\no!",
            "line 1, column 27: these words after the rule",
        ),
        (
            "x = 1, y = 1, rule = B3/S23 [HighLife]\no!",
            "line 1, column 29: these words",
        ),
        ("#CXRLE Pos=1\no!", "line 1, column 12: expected a position"),
        (
            "#CXRLE Gen=-1\no!",
            "line 1, column 12: expected a whole number",
        ),
        (
            "18446744073709551616o!",
            "line 1, column 20: the number is past the limit of 64 bits",
        ),
        (
            "18446744073709551615bo!",
            "line 1, column 21: the runs are past the limit of 2^62",
        ),
        (
            "10000000000o!",
            "line 1, column 12: the pattern is past the memory limit",
        ),
        (
            "!\n10000000000O",
            "line 2, column 1: the pattern is past the memory limit",
        ),
        (
            "!\n.O\n.é",
            "line 3, column 2: expected `.` for a dead cell",
        ),
        (".O\n.Q", "line 2, column 2: not a pattern"),
        ("bo$\nb?", "line 2, column 2: not a pattern"),
        (
            "#Life 1.06\n1 2 3",
            "line 2, column 1: expected two whole numbers",
        ),
        (
            "#Life 1.05\n#P 9223372036854775807 0\n**",
            "line 3, column 2: the number is past",
        ),
        (
            "[M2]\n*$\n4 1 2 0 0",
            "line 3, column 5: node 2 is used before it is defined",
        ),
        (
            "[M2]\n*$\n5 1 0 0 0",
            "line 3, column 3: node 1 is of the wrong size",
        ),
        (
            "[M2]\n513 0 0 0 0",
            "line 2, column 1: the node is past the limit of 2^512",
        ),
        ("[M2]\n*********$", "line 2, column 9: expected a node"),
        (
            "[M2]\n4 0 0 0",
            "line 2, column 8: expected a level and four children, found the end",
        ),
        (
            "#MCell 4\n#GAME Vote for Life\n#L A",
            "line 2, column 7: rule \"Vote for Life\": MCell's games",
        ),
        ("xq4_15y", "line 1, column 8: expected a digit or a letter"),
    ] {
        let error = text.parse::<Pattern>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?} gave {error}");
    }
}

#[test]
fn the_callers_rule_replaces_the_files() {
    let with = |rule: &str, text: &str| {
        PatternFile::read_with(
            text.as_bytes(),
            &ReadOptions::new().rule(rule.parse().unwrap()),
        )
        .unwrap()
    };
    assert_eq!(points(&with("Life:T9,9", "OOO")), [(-1, 0), (0, 0), (1, 0)]);
    assert_eq!(
        with("/2/3", "x = 2, y = 1, rule = Evoloop\nAC!")
            .into_pattern()
            .get(1, 0),
        2
    );
    assert_eq!(with("/2/3", "AB!").into_pattern().get(1, 0), 2);
}

#[test]
fn the_files_grid_stays_unless_the_caller_names_one() {
    let rule_of = |options: ReadOptions, text: &str| {
        let file = PatternFile::read_with(text.as_bytes(), &options).unwrap();
        file.into_pattern().rule().to_string()
    };
    let under = |rule: &str| ReadOptions::new().rule(rule.parse().unwrap());
    for text in [
        "x = 1, y = 1, rule = Life:T8,8\no!",
        "x = 1, y = 1, rule = Unheard-of:T8,8\no!",
        "#MCell 4\n#BOARD 8x8\n#WRAP 1\n#L A",
    ] {
        assert_eq!(rule_of(under("HighLife"), text), "B36/S23:T8,8");
        assert_eq!(rule_of(under("HighLife:P5,5"), text), "B36/S23:P5,5");
        assert_eq!(
            rule_of(under("HighLife").grid(Default::default()), text),
            "B36/S23"
        );
    }
}

#[test]
fn no_cell_is_cut_for_the_callers_grid() {
    let text = Pattern::builtin("gosper-gun")
        .unwrap()
        .translate(500, -70)
        .to_string();
    for (grid, corner) in [
        ("T64,64", -12),
        ("P64,64", -18),
        ("K64*,64", -18),
        ("P20,20", 500),
    ] {
        let options = ReadOptions::new().rule(format!("Life:{grid}").parse().unwrap());
        let file = PatternFile::read_with(text.as_bytes(), &options).unwrap();
        assert_eq!((file.warnings(), file.omission()), (&[][..], None));
        let gun = file.into_pattern();
        assert_eq!(gun.population(), 36, "{grid}");
        assert_eq!(*gun.bounds().unwrap().x(), corner, "{grid}");
    }
}

#[test]
fn every_format_keeps_to_the_memory_limit() {
    let options = ReadOptions::new().memory_limit(10_000);
    for (start, piece) in [
        ("", "63o"),
        ("", "o$"),
        ("o!", "\n#"),
        ("", "O\n"),
        ("#Life 1.05\n", "*\n"),
        ("[M2]\n", "*\n"),
        ("#MCell 4\n", "#L A$\n"),
        ("xp2_", "vz"),
        ("", "xs0_0\n"),
    ] {
        let error = PatternFile::read_with(
            (start.to_owned() + &piece.repeat(1000)).as_bytes(),
            &options,
        )
        .unwrap_err();
        assert_eq!(error.kind, ReadErrorKind::MemoryLimit(10_000), "{piece}");
    }
}

#[cfg(feature = "gzip")]
#[test]
fn gzip_is_unpacked_within_the_limit() {
    let pattern = Pattern::builtin("glider")
        .unwrap()
        .with_comments(["-".repeat(20_000)]);
    let packed = pattern.write_gzipped(Format::Rle).unwrap();
    assert_eq!(read(&packed).into_pattern(), pattern);
    let error =
        PatternFile::read_with(&packed, &ReadOptions::new().memory_limit(10_000)).unwrap_err();
    assert_eq!(error.kind, ReadErrorKind::MemoryLimit(10_000));
    let error = PatternFile::read(&packed[..packed.len() - 3]).unwrap_err();
    assert!(matches!(error.kind, ReadErrorKind::Gzip(_)));
}

#[cfg(not(feature = "gzip"))]
#[test]
fn gzip_is_refused_by_its_features_name() {
    let error = PatternFile::read(b"\x1f\x8b\x08").unwrap_err();
    assert!(error.to_string().contains("`gzip` feature"));
}
