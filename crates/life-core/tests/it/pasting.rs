//! Reading what people type and paste, and the files of older programs.

use life_core::format::ReadWarningKind;
use life_core::{Pattern, PatternFile, ReadErrorKind, ReadOptions};

use crate::reading::{GLIDER, points, read, warnings};

fn assert_gliders(texts: &[&str]) {
    for text in texts {
        for text in [text.to_string(), text.replace('\n', "\r\n") + "\r\n"] {
            let file = read(&text);
            let seen = (points(&file), file.warnings());
            assert_eq!(seen, (GLIDER.into(), &[][..]), "{text}");
        }
    }
}

fn under(rule: &str, text: &str) -> (Vec<u8>, Vec<ReadWarningKind>) {
    let options = ReadOptions::new().rule(rule.parse().unwrap());
    let file = PatternFile::read_with(text.as_bytes(), &options).unwrap();
    let warnings = file.warnings().iter().map(|one| one.kind.clone()).collect();
    let states = file.into_pattern().cells().map(|cell| cell.state).collect();
    (states, warnings)
}

#[test]
fn a_picture_may_use_any_pair_of_marks() {
    let pairs = [
        ".#", ".X", ".x", ".@", "_#", "-#", "-O", "-+", "01", ".1", ".0", "0X", "□■", "·█", " #",
        " X", "⬜⬛",
    ];
    for pair in pairs {
        let (dead, live) = pair.split_at(pair.chars().next().unwrap().len_utf8());
        let picture = "dld\nddl\nlll".replace('d', dead).replace('l', live);
        assert_gliders(&[
            &picture,
            &format!("!Name: Glider\n{picture}"),
            &format!("#C A glider\n{picture}"),
            &format!("A glider\n========\n\n{picture}\nIt moves."),
            &format!("```\n{picture}\n```"),
        ]);
    }
    assert_gliders(&[
        "0 1 0\n0 0 1\n1 1 1",
        "[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]",
    ]);
}

#[test]
fn a_row_of_hashes_is_told_from_a_comment() {
    assert_eq!(
        points(&read(".....\n###..\n.....")),
        [(0, 1), (1, 1), (2, 1)]
    );
    for (text, population) in [
        ("###", 3),
        ("##\n##", 4),
        ("#N Block\n##\n##", 4),
        ("#..\n#..\n#..", 3),
        ("#C ragged\n###\n#\n.#", 5),
        ("###\n.O\n#..\nOO", 3),
    ] {
        assert_eq!(points(&read(text)).len(), population, "{text}");
    }
    assert_gliders(&[
        "# a glider\n#\n.#.\n..#\n###",
        "##########\n# glider #\n##########\n.#.\n..#\n###",
    ]);
}

#[test]
fn prose_may_stand_round_a_picture() {
    assert_gliders(&[
        "A small ship\n\t.O.\n\t..O\n\tOOO",
        "Glider\n------\n.*.\n..*\n***",
        ":glider: (c/4, p4) The smallest ship.\n\t.O.\n\t..O\n\tOOO\n   See also {LWSS}.",
    ]);
    let file = read("Block\nOO\nOO\nBlinker\nOOO\nThe end");
    let [block, blinker] = file.patterns() else {
        panic!("{file:?}");
    };
    assert!(block.comments().eq(["Block"]) && blinker.comments().eq(["Blinker", "The end"]));
    assert_eq!(file.warnings()[0].kind, ReadWarningKind::MorePatterns);
}

#[test]
fn a_damaged_row_is_never_passed_over() {
    for text in [
        ".Q.\n..O\nOOO",
        ".#.\n#.?\n###",
        "#.?\n#..\n#..",
        "Title\n.O.\n..X\nOOO",
        "010\n002\n111",
        "0 1\n1 1",
        "101",
        "bo?$2bo$\n3o$o!",
        "#\n# only comments\n#",
    ] {
        assert!(text.parse::<Pattern>().is_err(), "{text}");
    }
}

#[test]
fn markup_and_quotes_are_no_part_of_a_pattern() {
    assert_gliders(&[
        "[code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o![/code]",
        "Look! [CODE]x = 3, y = 3\nbo$2bo$3o![/CODE] Neat.",
        "[code]bo$2bo$3o![/code]",
        "[code].O\n..O\nOOO[/code]",
        "Code: Select all\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "Code: Select allx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "Try this: x = 3, y = 3, rule = B3/S23 bo$2bo$3o! It moves.",
        "My glider:\nbo$2bo$3o!",
        "`bo$2bo$3o!`",
        "```rle\nbo$2bo$3o!\n```",
        "<pre>x = 3, y = 3<br>\nbo$2bo$<br>\n3o!</pre>",
        "Ann wrote:\n> > x = 3, y = 3\n> > bo$2bo$\n> > 3o!\nNice.",
        "> x = 1, y = 1\n> o!\nx = 3, y = 3\nbo$2bo$3o!",
    ]);
    let post = "[code]#CXRLE Pos=4,0\nx = 1, y = 1\no![/code]\n[code]x = 2, y = 1\n2o![/code]";
    assert_eq!(
        (points(&read(post)), read(post).patterns().len()),
        (vec![(4, 0)], 2)
    );
    let tagged = Pattern::default().with_comments(["[code]\u{a0}`[/code]"]);
    assert_eq!(tagged.to_string().parse(), Ok(tagged));
}

#[test]
fn a_script_ends_the_cells_and_is_refused_if_it_makes_any() {
    assert_gliders(&[
        "x = 3, y = 3\nbo$2bo$3o\n[[ ZOOM 16\nTHEME 2 ]]",
        "bo$2bo$3o [[ ZOOM 16 ]]",
        "bo$2bo$3o!\n#C [[ LABEL 0 0 4 \"paste here\" ]] Then paste it.",
    ]);
    for script in ["#C [[ PASTE 3o! 0 0 ]]", "[[\nRANDOMIZE\n]]"] {
        for cells in ["x = 0, y = 0\n!", "#CXRLE Pos=0,0\nx = 3, y = 1\n3o!"] {
            let error = format!("{cells}\n{script}").parse::<Pattern>().unwrap_err();
            assert_eq!(error.kind, ReadErrorKind::Script);
        }
        let saved_run = format!("#CXRLE Pos=0,0 Gen=5\n{script}\nx = 3, y = 1\n3o!");
        assert_eq!(warnings(&saved_run), [ReadWarningKind::ScriptNotRun]);
    }
}

#[test]
fn xlife_sections_are_placed() {
    assert_gliders(&[
        "#C five cells\n#A\n1 0\n2 1\n0 2\n1 2\n2 2",
        "#N glider\n#R\n 1  0\n 2  1\n 0  2\n 1  2\n 2  2",
        "#R 1 1\n0 -1\n1 0\n#A\n0 2\n#P 1 2\n**",
        "#P\n *\n  *\n***",
    ]);
    let highlife = read("#U 23/36\n#R\n0 0").into_pattern();
    assert_eq!(highlife.rule().to_string(), "B36/S23");
    for text in ["#I gun 0 0 1 1", "#B a\n#P\n***\n#E\n#I :a 5 5"] {
        assert_eq!(
            text.parse::<Pattern>().unwrap_err().kind,
            ReadErrorKind::Include
        );
    }
}

#[test]
fn a_timeline_is_whole_if_it_has_all_its_frames() {
    let first = "[M2]\n#FRAMES 2 0 2^0\n$$***$\n4 0 0 0 1\n#FRAME 0 2\n";
    let file = read(format!("{first}$.*$.*$.*$\n4 0 0 0 3\n#FRAME 1 4"));
    assert_eq!(
        (points(&file), file.warnings()),
        (vec![(1, 2), (1, 3), (1, 4)], &[][..])
    );
    assert_eq!(file.patterns()[0].comments().len(), 0);
    let error = first.parse::<Pattern>().unwrap_err();
    assert!(matches!(error.kind, ReadErrorKind::CutShort(_)));
}

#[test]
fn another_rule_keeps_live_cells_alive_and_dead_ones_dead() {
    for (own, cells, chosen, states) in [
        ("B36/S23Super", "ABXpA", "Life", &[1, 1][..]),
        ("LifeSuper", "CFGN", "LifeHistory", &[3, 6, 1]),
        ("LifeHistory", "ABCF", "LifeSuper", &[1, 2, 3, 6]),
        ("LifeHistory", "ABCF", "/2/9", &[1, 1]),
        ("Unheard-ofHistory", "ABC", "Life", &[1, 1]),
        ("/2/4", "ABC", "Life", &[1]),
        ("/2/4", "ABC", "QuadLife", &[1]),
        ("/2/4", "ABC", "LifeHistory", &[1]),
        ("/2/4", "ABC", "/2/3", &[1, 2, 2]),
        ("QuadLife", "ABD", "/2/9", &[1, 1, 1]),
        ("QuadLife", "ABD", "Immigration", &[1, 2, 2]),
        ("QuadLife", "ABD", "LifeHistory", &[1, 1, 1]),
    ] {
        let text = format!("x = 9, y = 1, rule = {own}\n{cells}!");
        assert_eq!(under(chosen, &text).0, states, "{own} as {chosen}");
        if let Ok(pattern) = text.parse::<Pattern>() {
            let changed = pattern.with_rule(chosen.parse().unwrap());
            assert!(
                changed
                    .cells()
                    .map(|cell| cell.state)
                    .eq(states.iter().copied())
            );
        }
    }
    assert_eq!(
        under("LifeHistory", "x = 3, y = 1\nABC!"),
        (vec![1, 2, 3], vec![])
    );
    assert_eq!(under("LifeHistory", "x = 2, y = 1\nxo!").0, [1, 1]);
}

#[test]
fn a_rule_that_changes_a_state_warns() {
    for text in [
        "x = 2, y = 1, rule = /2/4\nAC!",
        "x = 2, y = 1, rule = Unheard-of\nAC!",
        "[M2]\n#R /2/4\n1 1 3 0 0",
        "#MCell 4\n#GAME Generations\n#RULE /2/4\n#L AC",
    ] {
        assert_eq!(
            under("/2/3", text),
            (vec![1, 2], vec![ReadWarningKind::StatesChanged])
        );
        assert_eq!(under("/2/5", text), (vec![1, 3], vec![]));
    }
    assert_eq!(under("Life", "x = 1, y = 1, rule = /2/4\nA!").1, []);
}

#[test]
fn an_apgcode_of_many_states_has_a_form_for_each_plane() {
    assert_eq!(under("QuadLife", "xp2_101_011_0001").0, [1, 2, 3, 4]);
    assert_eq!(under("345/2/4", "xq1_1_011_01").0, [1, 2, 3]);
    for (text, cause) in [
        ("xq1_1_01", "a rule of more states"),
        ("#R QuadLife\nxp2_1_0_1", "state 5 is past"),
        ("#R /2/3\nxq1_1_01_01", "past the rule's 3 states"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "`yl` code"),
        ("xs4_33\nov_p30", "line 2, column 1: this `ov` code"),
    ] {
        let error = text.parse::<Pattern>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn another_encoding_gives_its_cells_and_names_the_cause() {
    let unmarked =
        |order: fn(u16) -> [u8; 2]| ".O\r\n..O\r\nOOO".encode_utf16().flat_map(order).collect();
    let latin_1 = b"#C Ren\xe9\n#C Ren\xc3\xa9\nbo$2bo$3o!".to_vec();
    for bytes in [
        unmarked(u16::to_le_bytes),
        unmarked(u16::to_be_bytes),
        latin_1.clone(),
    ] {
        let file = read(&bytes);
        assert_eq!(points(&file), GLIDER);
        assert_eq!(file.warnings()[0].kind, ReadWarningKind::Encoding);
    }
    assert!(
        read(latin_1).patterns()[0]
            .comments()
            .eq(["Ren\u{fffd}", "René"])
    );
    let error = PatternFile::read(b"!Name: Dots\n\xb7O\n\xb7\xb7O\nOOO").unwrap_err();
    assert_eq!((error.line, error.kind), (2, ReadErrorKind::Encoding));
}

#[cfg(feature = "rule-files")]
#[test]
fn a_rule_file_may_stand_above_or_below_its_pattern() {
    use life_core::format::Omission;

    let rule = "@RULE Zap\nNotes.\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n\n@ICONS\ndiamonds\n";
    let cells = "#CXRLE Pos=5,5\nx = 2, y = 1, rule = Zap\nAB!\n";
    let below = read(format!("{cells}{rule}"));
    assert_eq!(below.omission(), None);
    let pattern = below.into_pattern();
    assert_eq!(read(format!("{rule}{cells}")).into_pattern(), pattern);
    for format in [life_core::Format::Rle, life_core::Format::Macrocell] {
        let saved = pattern.write(format).unwrap();
        assert!(saved.contains("Notes.") && saved.contains("diamonds"));
        assert_eq!(
            read(saved.repeat(2)).patterns(),
            [pattern.clone(), pattern.clone()]
        );
    }
    let as_life = ReadOptions::new().rule("/2/3".parse().unwrap());
    let overridden = PatternFile::read_with(format!("{cells}{rule}").as_bytes(), &as_life);
    assert_eq!(overridden.unwrap().omission(), Some(Omission::RuleFile));
    assert_eq!(
        rule.parse::<Pattern>().unwrap_err().kind,
        ReadErrorKind::OnlyRuleFile
    );
    let colours = read("x = 2, y = 1, rule = WireWorld\nAB!\n@RULE WireWorld\n@COLORS\n1 9 9 9");
    assert_eq!(colours.patterns()[0].rule(), &"WireWorld".parse().unwrap());
}

#[cfg(feature = "gzip")]
#[test]
fn gzip_may_have_several_members_and_padding() {
    let member = Pattern::builtin("glider").unwrap();
    let member = member.write_gzipped(life_core::Format::Rle).unwrap();
    let padded = [&member[..], &member, &[0; 500]].concat();
    assert_eq!(read(&padded).patterns().len(), 2);
    assert!(PatternFile::read(&[&padded[..], b"lost"].concat()).is_err());
}
