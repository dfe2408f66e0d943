//! Errors, warnings and their fixes.

use dobado_lang::DiagnosticCode::{self, *};
use dobado_lang::diagnostic::Severity;
use dobado_lang::{Diagnostic, Program, Reading, Scan, check, fix};

use crate::generators::{Broken, Untidy, program, seeded};

/// A text with one fault: its code, the text that it points at, and the text after its fix.
type Case = (
    &'static str,
    DiagnosticCode,
    &'static str,
    Option<&'static str>,
);

#[rustfmt::skip]
const CONDITIONS: &[Case] = &[
    ("laserDistanse > 1", UnknownWord, "laserDistanse", Some("laserDistance > 1")),
    ("objective distance > 1", UnknownWord, "objective distance", Some("objectiveDistance > 1")),
    ("laserScan = walls", UnknownWord, "walls", Some("laserScan = wall")),
    ("laserScan = food", UnknownWord, "food", None),
    ("sonar > 1", UnknownWord, "sonar", None),
    ("laserScan = wall THEN", UnknownWord, "THEN", Some("laserScan = wall ")),
    ("laserDistance > 1:", StrayCharacter, ":", Some("laserDistance > 1")),
    ("laserDistance >= 20", UnknownOperator, ">=", Some("laserDistance > 19")),
    ("laserDistance ≤ 20", UnknownOperator, "≤", Some("laserDistance < 21")),
    ("laserDistance >= 0", UnknownOperator, ">=", None),
    ("laserDistance <= 4294967295", UnknownOperator, "<=", None),
    ("laserScan == wall", UnknownOperator, "==", Some("laserScan = wall")),
    ("laserScan is wall", UnknownOperator, "is", Some("laserScan = wall")),
    ("laserScan != wall", UnknownOperator, "!=", None),
    ("NOT laserScan = wall", UnknownOperator, "NOT", None),
    ("laserScan = wall AND laserDistance < 5", UnknownOperator, "AND", None),
    ("laserDistance 1", IncompleteCondition, "laserDistance", Some("laserDistance > 1")),
    ("laserDistance <", IncompleteCondition, "<", None),
    ("wall", IncompleteCondition, "IF", Some("laserScan = wall")),
    ("20 < laserDistance", IncompleteCondition, "IF", None),
    ("", IncompleteCondition, "IF", None),
    ("laserScan > 1", TypeMismatch, "laserScan > 1", Some("laserDistance > 1")),
    ("laserDistance = wall", TypeMismatch, "laserDistance = wall", Some("laserScan = wall")),
    ("laserScan > wall", TypeMismatch, ">", Some("laserScan = wall")),
    ("laserDistance < 4294967296", BadNumber, "4294967296", None),
    ("laserDistance > -1", BadNumber, "-1", None),
    ("laserDistance > 2.5", BadNumber, "2.5", Some("laserDistance > 2")),
    ("laserDistance < 2.5", BadNumber, "2.5", Some("laserDistance < 3")),
    ("laserDistance < 2.0", BadNumber, "2.0", Some("laserDistance < 2")),
    ("laserDistance > 1,000", BadNumber, "1,000", None),
    ("laserDistance < .5", BadNumber, ".5", Some("laserDistance < 1")),
    ("laserDistance > ,5", BadNumber, ",5", Some("laserDistance > 0")),
    ("laserDistance < 0.125", BadNumber, "0.125", Some("laserDistance < 1")),
    ("laserDistance = 2.5", BadNumber, "2.5", None),
    ("laserDistance < 4294967295.5", BadNumber, "4294967295.5", None),
    ("laserDistance > –5", BadNumber, "–5", None),
    ("laserScan ~= wall", UnknownOperator, "~=", None),
    ("laserScan /= wall", UnknownOperator, "/=", None),
    ("laserScan =! wall", UnknownOperator, "=!", None),
    ("laserScan =/= wall", UnknownOperator, "=/=", None),
    ("laserScan ! wall", UnknownOperator, "!", None),
    ("laserDistance ^= 3", UnknownOperator, "^=", None),
    ("laserDistance !< 3", UnknownOperator, "!<", None),
    ("laserScan not wall", UnknownOperator, "not", None),
    ("laserScan is not wall", UnknownOperator, "not", None),
    ("laserScan = ~wall", StrayCharacter, "~", None),
    ("¬laserScan = wall", StrayCharacter, "¬", None),
    ("laserDistance ≈ 10", StrayCharacter, "≈", None),
    ("laserDistance > - 5", StrayCharacter, "-", None),
    ("laserDistance * 2 > 10", StrayCharacter, "*", None),
    ("laserDistance > 10%", StrayCharacter, "%", None),
    ("laserDistance > 10 + 5", StrayText, "5", None),
    ("laserDistance > 1'000", StrayText, "000", None),
    ("laserDistance < ∞", IncompleteCondition, "<", None),
    ("laserScan = noObstacle", UnknownWord, "noObstacle", None),
    ("laserScan = left", UnknownWord, "left", None),
    ("laserDistance < tall", UnknownWord, "tall", None),
    ("(laserScan = wall)", StrayCharacter, "(", Some("laserScan = wall")),
    ("laserScan = “wall”", StrayCharacter, "“", Some("laserScan = wall")),
    ("laserScan\u{a0}= wall", UnusualSpace, "\u{a0}", Some("laserScan = wall")),
    ("laserScan = \u{200b}wall", UnusualSpace, "\u{200b}", Some("laserScan = wall")),
];

#[rustfmt::skip]
const PROGRAMS: &[Case] = &[
    ("moveFoward", UnknownWord, "moveFoward", Some("moveForward")),
    ("moveForwards", UnknownWord, "moveForwards", Some("moveForward")),
    ("turn left", UnknownWord, "turn left", Some("turnLeft")),
    ("turn_right", UnknownWord, "turn_right", Some("turnRight")),
    ("forward", UnknownWord, "forward", Some("moveForward")),
    ("jump", UnknownWord, "jump", None),
    ("IF laserScan = wall\n  run away\nELSE turnLeft", UnknownWord, "run", None),
    ("IF laserScan=wall turnLeft ESLE turnRight", UnknownWord, "ESLE", Some("IF laserScan=wall turnLeft ELSE turnRight")),
    ("IFlaserScn=wall turnLeft ELSE turnRight", UnknownWord, "laserScn", Some("IFlaserScan=wall turnLeft ELSE turnRight")),
    ("IF laserScan=wall turnLeft elif laserScan=robot turnLeft ELSE turnRight", UnknownWord, "elif",
        Some("IF laserScan=wall turnLeft ELSE IF laserScan=robot turnLeft ELSE turnRight")),
    ("IF laserScan=wall turnLeft ELSE turnRight\nEND IF", UnknownWord, "END IF", Some("IF laserScan=wall turnLeft ELSE turnRight\n")),
    ("IF laserScan=wall turnLeft ELSE turnRight fi", UnknownWord, "fi", Some("IF laserScan=wall turnLeft ELSE turnRight ")),
    ("FI laserScan=wall turnLeft ELSE turnRight", UnknownWord, "FI", Some("IF laserScan=wall turnLeft ELSE turnRight")),
    ("WHEN laserScan=wall turnLeft ELSE turnRight", UnknownWord, "WHEN", Some("IF laserScan=wall turnLeft ELSE turnRight")),
    ("UNLESS laserScan=wall turnLeft ELSE turnRight", UnknownWord, "UNLESS", None),
    ("IF laserScan=wall\nturnLeft\nOTHERWISE\nturnRight", UnknownWord, "OTHERWISE", Some("IF laserScan=wall\nturnLeft\nELSE\nturnRight")),
    ("IF laserScan=wall\nturnLeft\nSINON\nturnRight", UnknownWord, "SINON", None),
    ("IF IF laserScan=wall turnLeft ELSE turnRight", IncompleteCondition, "IF", None),
    ("IF laserScan=wall turnLeft ELSE ELSE turnRight", MissingIf, "ELSE", None),
    ("REPEAT 3\n   moveForward", UnknownWord, "REPEAT", None),
    ("repeat 3 times {\n   moveForward\n}", UnknownWord, "repeat", None),
    ("REPEAT moveForward UNTIL laserScan = wall", UnknownWord, "REPEAT", None),
    ("WHILE laserDistance > 9 DO\n   moveForward\nEND WHILE", UnknownWord, "WHILE", None),
    ("WHILE laserDistance > 9 moveForward ELSE turnLeft", UnknownWord, "WHILE", None),
    ("FOR i = 1 TO 3\n   moveForward\nEND", UnknownWord, "FOR", None),
    ("move back", UnknownWord, "move", None),
    ("go left", UnknownWord, "go", None),
    ("turnLigt", UnknownWord, "turnLigt", None),
    ("turnLeft()", StrayCharacter, "(", Some("turnLeft")),
    ("turnLeft(90);", TextAfterTree, "90", None),
    ("turnLeft in place", TextAfterTree, "in", None),
    ("turnLeft /* not turnRight */", StrayCharacter, "/*", Some("turnLeft # not turnRight */")),
    ("/* spin */ turnLeft", StrayCharacter, "/*", None),
    ("turnLeft // spin", StrayCharacter, "//", Some("turnLeft # spin")),
    ("Wall follower (v2)\n\nturnLeft", StrayText, "Wall follower (v2)", Some("# Wall follower (v2)\n\nturnLeft")),
    ("\u{feff}Left hand rule\r\nturnLeft", StrayText, "Left hand rule", Some("\u{feff}# Left hand rule\r\nturnLeft")),
    ("laserScan=wall turnLeft ELSE turnRight", MissingIf, "laserScan=wall", Some("IF laserScan=wall turnLeft ELSE turnRight")),
    ("turnLeft ELSE turnRight", MissingIf, "ELSE", None),
    ("IF laserScan=wall turnLeft", MissingElse, "IF laserScan=wall", Some("IF laserScan=wall turnLeft\nELSE moveForward")),
    ("IF laserScan=wall turnLeft turnRight", MissingElse, "IF laserScan=wall", Some("IF laserScan=wall turnLeft ELSE turnRight")),
    ("IF laserScan=wall\n  IF laserDistance<5\n    turnLeft\nELSE turnRight", MissingElse, "IF laserDistance<5",
        Some("IF laserScan=wall\n  IF laserDistance<5\n    turnLeft\n  ELSE moveForward\nELSE turnRight")),
    ("IF laserScan=wall ELSE turnLeft", MissingBranch, "IF laserScan=wall", Some("IF laserScan=wall moveForward ELSE turnLeft")),
    ("IF laserScan=wall turnLeft ELSE", MissingBranch, "ELSE", Some("IF laserScan=wall turnLeft ELSE moveForward")),
    ("IF laserScan=wall turnLeft moveForward ELSE turnRight", TextAfterTree, "moveForward", None),
    ("turnLeft turnRight moveForward", TextAfterTree, "turnRight", None),
    ("turnLeft 90", TextAfterTree, "90", None),
    ("", EmptyProgram, "", None),
    ("# Nothing yet.\n", EmptyProgram, "", None),
    ("I\0F\0", NotText, "\0", None),
    ("faceObjectives", OldSpelling, "faceObjectives", Some("faceObjective")),
    ("IF laserScan=wall turnLeft ELSE turnLeft", EqualBranches, "IF laserScan=wall", Some("turnLeft")),
    ("IF laserScan=wall turnLeft ELSE # Soon.\nturnLeft", EqualBranches, "IF laserScan=wall", None),
];

fn found(text: &str) -> Vec<(DiagnosticCode, &str)> {
    let checked = check(text);
    checked
        .diagnostics()
        .iter()
        .map(|it| (it.code(), &text[it.span().range()]))
        .collect()
}

#[test]
fn one_fault_gets_one_diagnostic_and_its_fix_mends_it() {
    let in_program: fn(&str) -> String =
        |condition| format!("IF {condition}\n   turnLeft\nELSE\n   moveForward\n");
    for (cases, wrap) in [(CONDITIONS, in_program), (PROGRAMS, str::to_owned)] {
        for &(text, code, at, mended) in cases {
            let text = wrap(text);
            assert_eq!(found(&text), [(code, at)], "{text:?}");
            let checked = check(&text);
            assert_eq!(
                checked.program().is_some(),
                code.severity() == Severity::Warning,
                "{text:?}"
            );
            let fixed = checked.diagnostics()[0]
                .fix()
                .and_then(|fix| fix.apply(&text));
            assert_eq!(fixed, mended.map(wrap), "{text:?}");
            assert!(
                fixed.is_none_or(|fixed| found(&fixed).is_empty()),
                "{text:?}"
            );
        }
    }
}

#[test]
fn every_error_of_a_file_is_reported() {
    let text = "IF laserScan = “wall”\n   moveFoward\nELSE IF laserDistance >= 3\n   turnLeft\nELSE IF laserScan > 1\n   turnRight\n";
    let expected = [
        (StrayCharacter, "“"),
        (UnknownWord, "moveFoward"),
        (UnknownOperator, ">="),
        (MissingElse, "IF laserScan > 1"),
        (TypeMismatch, "laserScan > 1"),
    ];
    assert_eq!(found(text), expected);
    let error = text.parse::<Program>().unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 1, column 16: stray curly quote `“`; words are written without quotes"
    );
}

#[test]
fn a_loop_is_explained() {
    let message = "REPEAT 3\n   moveForward"
        .parse::<Program>()
        .unwrap_err()
        .to_string();
    assert!(message.contains("no loops, because the whole tree runs again at each step"));
}

#[test]
fn one_word_lost_doubled_or_added_gives_one_error() {
    const JUNK: [&str; 14] = [
        "", "IF", "ELSE", "turnLeft", "THEN", "END IF", "REPEAT", "please", ";", "~", "(", "NOT",
        "7", "wall",
    ];
    fn holds(Untidy(program, _): Untidy, at: usize, junk: usize) -> bool {
        let text = program.to_string();
        let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
        let count = lines.len();
        let line = &mut lines[at % count];
        let words: Vec<&str> = line.split_whitespace().collect();
        let word = words[at / count % words.len()];
        *line = match JUNK[junk % JUNK.len()] {
            "" => line.replacen(word, "", 1),
            junk => format!("{line} {junk}"),
        };
        let text = lines.join("\n");
        let errors = text.parse::<Program>().unwrap_err().diagnostics().len();
        assert_eq!(errors, 1, "{text}\n{:?}", found(&text));
        true
    }
    seeded(2000).quickcheck(holds as fn(_, _, _) -> _);
}

#[test]
fn a_fixed_comparison_picks_the_same_distances() {
    type Holds = fn(&f64, &f64) -> bool;
    let operators: [(&str, Holds); 12] = [
        ("<", f64::lt),
        (">", f64::gt),
        ("=", f64::eq),
        ("==", f64::eq),
        ("<=", f64::le),
        ("≥", f64::ge),
        ("!=", f64::ne),
        ("~=", f64::ne),
        ("/=", f64::ne),
        ("=!", f64::ne),
        ("!<", f64::ge),
        ("~>", f64::le),
    ];
    let mut mended = 0;
    for (operator, holds) in operators {
        for number in ["0", "3", ".5", "0.5", "2.0", "2.75", "-1", "-.5", "3."] {
            let text = format!("IF laserDistance {operator} {number} turnLeft ELSE turnRight");
            let Ok(program) = fix(&text).text.parse::<Program>() else {
                continue;
            };
            mended += 1;
            for distance in 0..6 {
                let turns_left = program.leaf(Reading::new(Scan::Wall, distance, 0)).0 == 1;
                assert_eq!(
                    turns_left,
                    holds(&distance.into(), &number.parse().unwrap()),
                    "{text}"
                );
            }
        }
    }
    assert_eq!(mended, 35);
}

#[test]
fn fixing_guesses_nothing_and_keeps_a_program_as_it_is() {
    assert_eq!(
        fix("IF laserDistance 3 turnLft").text,
        "IF laserDistance 3 turnLeft"
    );
    let basic = "IF laserDistance < 10 THEN\r\n turnLeft\r\nELSE # Go.\r\n moveForward\r\nEND IF";
    assert_eq!(
        fix(basic).text,
        "IF laserDistance < 10 \r\n turnLeft\r\nELSE # Go.\r\n moveForward\r\n"
    );
    let many = "IF (laserScan == wall): turnLeft; ELSE\n".repeat(300) + "turnLeft";
    assert_eq!(program(&fix(&many).text).conditions(), 300);

    fn holds(Untidy(expected, untidy): Untidy, Broken(broken): Broken) -> bool {
        let once = fix(&broken).text;
        program(&fix(&untidy).text) == expected
            && fix(&once).applied.is_empty()
            && once.matches('\n').count() == broken.matches('\n').count()
    }
    seeded(1000).quickcheck(holds as fn(_, _) -> _);
}

#[test]
fn enclosing_conditions_make_a_branch_unreachable() {
    let text =
        "IF laserDistance > 10 turnLeft ELSE IF laserDistance > 20 faceObjective ELSE turnRight";
    assert_eq!(
        found(text),
        [
            (ConstantCondition, "IF laserDistance > 20"),
            (UnreachableBranch, "faceObjective")
        ]
    );
    let mended = check(text).diagnostics()[1]
        .fix()
        .unwrap()
        .apply(text)
        .unwrap();
    assert_eq!(mended, "IF laserDistance > 10 turnLeft ELSE turnRight");
}

#[test]
fn no_fix_brings_a_dead_branch_to_life() {
    let text = "IF laserDistance < 5 IF laserDistance > 9 turnRight ELSE turnLeft ELSE turnLeft";
    let checked = check(text);
    assert_eq!(checked.diagnostics()[0].code(), EqualBranches);
    assert_eq!(checked.diagnostics()[0].fix(), None);
}

#[test]
fn warnings_never_crowd_out_an_error() {
    let text = "\u{a0}\n".repeat(500) + "turnLft";
    let checked = check(&text);
    assert!(checked.is_truncated());
    assert_eq!(checked.diagnostics().len(), Diagnostic::MAX_REPORTED);
    assert_eq!(checked.diagnostics().last().unwrap().code(), UnknownWord);
    assert!(!check(&(";\n".repeat(100) + "turnLeft")).is_truncated());
    assert!(check(&(";\n".repeat(101) + "turnLeft")).is_truncated());
}

#[test]
fn what_is_quoted_of_a_long_line_is_clipped() {
    let text = " ".repeat(10_000) + &"é".repeat(10_000);
    let checked = check(&text);
    let [diagnostic] = checked.diagnostics() else {
        panic!("{checked:?}")
    };
    assert!(diagnostic.message().len() < 250);
    assert_eq!(
        diagnostic.snippet().text,
        format!("…{}{}…", " ".repeat(39), "é".repeat(79))
    );
    assert_eq!(diagnostic.span().end.utf16_column, 20_001);
}

#[test]
fn any_text_gets_a_program_or_a_harmless_error() {
    fn sound(text: &str) -> bool {
        let checked = check(text);
        let has_error = checked
            .diagnostics()
            .iter()
            .any(|it| it.severity() == Severity::Error);
        checked.program().is_none() == has_error
            && checked
                .program()
                .is_none_or(|found| *found == program(text))
            && checked.diagnostics().is_sorted_by_key(|it| it.span().start)
            && checked.diagnostics().iter().all(|it| {
                text.get(it.span().range()).is_some()
                    && it.fix().is_none_or(|fix| fix.apply(text).is_some())
                    && !format!("{it}{}", it.snippet().text).contains(char::is_control)
            })
    }
    fn holds(Broken(broken): Broken, any: String) -> bool {
        sound(&broken) && sound(&any)
    }
    seeded(2000).quickcheck(holds as fn(_, _) -> _);
}

#[test]
fn no_chain_of_fixes_deletes_an_if() {
    for text in [
        "IF laserScan = objective moveForward",
        "IF laserScan = objective ELSE moveForward",
        "IF laserScan = objective moveForward ELSE",
        "IF laserScan = objective",
        "IF laserScan = wall IF laserDistance < 5 moveForward",
        "IF laserScan = wall IF laserDistance < 5 turnLeft ELSE\nELSE IF laserDistance < 5 turnLeft ELSE moveForward",
    ] {
        let mut mended = text.to_owned();
        while let Some(first) = dobado_lang::check(&mended).diagnostics().first() {
            mended = first.fix().unwrap().apply(&mended).unwrap();
        }
        assert_eq!(
            mended.matches("IF").count(),
            text.matches("IF").count(),
            "{mended}"
        );
    }
}

#[test]
fn while_points_to_if() {
    let checked = dobado_lang::check("while laserDistance > 5 moveForward");
    assert!(checked.diagnostics()[0].message().contains("write `IF`"));
}

#[test]
fn what_is_no_program_is_not_fixed() {
    for text in [
        "{\\rtf1\\ansi\n\\f0 IF laserScan = objective\\\n moveForward\\\nELSE faceObjective}",
        "Shopping\nmilk, eggs\nleft",
        "Dear class,\nplease hand in\nyour work\nby Friday.\nUse moveForward.",
        "{\n  \"objective\": {\"position\": {\"x\": 1}}\n}",
        "def main():\n    if ready(now):\n        robot.moveForward(fast, far)\n",
        "o---o---o\n| S   G |\no---o---o",
    ] {
        assert_eq!(dobado_lang::fix(text).text, text);
    }
    let homework = "Ann Lee\nLesson two\nmoveFoward;";
    assert_eq!(
        dobado_lang::fix(homework).text,
        "# Ann Lee\n# Lesson two\nmoveForward"
    );
}

#[test]
fn a_word_processors_file_is_named() {
    for (bytes, kind) in [
        (&b"{\\rtf1 moveForward}"[..], "RTF"),
        (b"PK\x03\x04\x14\0", "Word"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", "Word"),
    ] {
        let checked = dobado_lang::check(&String::from_utf8_lossy(bytes));
        assert_eq!(checked.diagnostics().len(), 1);
        assert!(checked.diagnostics()[0].message().contains(kind));
    }
}
