//! History and Super: seven states that follow a two-state rule.

use life_core::{
    Format, Neighbourhood, Pattern, PatternFile, ReadOptions, ReadWarningKind, Rule, RuleSpace,
    Universe,
};

use crate::plain_step::{Random, check, engines_agree_with_plain_steps};

fn read(text: &str, marks: bool) -> (Vec<u8>, Vec<ReadWarningKind>) {
    let file = PatternFile::read_with(text.as_bytes(), &ReadOptions::new().marks(marks)).unwrap();
    let warnings = file
        .warnings()
        .iter()
        .map(|warning| warning.kind.clone())
        .collect();
    (
        file.into_pattern().cells().map(|cell| cell.state).collect(),
        warnings,
    )
}

#[test]
fn marks_are_kept_on_request_or_for_walls() {
    use ReadWarningKind::*;
    let text = |rule: &str, cells: &str| format!("x = 9, y = 1, rule = {rule}\n{cells}!");
    for (rule, cells, marks, states, warnings) in [
        (
            "LifeHistory",
            "ABCDE",
            false,
            vec![1, 1, 1],
            vec![HistoryDropped],
        ),
        ("LifeHistory", "ABCDE", true, vec![1, 2, 3, 4, 5], vec![]),
        ("LifeHistory", "ABF", false, vec![1, 2, 6], vec![WallsKept]),
        (
            "LifeSuper",
            "CFGNO",
            true,
            vec![3, 6, 1, 1],
            vec![LabelsDropped],
        ),
        ("LifeSuper", "CGN", false, vec![1, 1], vec![HistoryDropped]),
        ("Life", "A", true, vec![1], vec![]),
    ] {
        assert_eq!(
            read(&text(rule, cells), marks),
            (states, warnings),
            "{rule} {cells}"
        );
    }
}

#[test]
fn a_wall_stops_a_glider() {
    let pattern = "x = 9, y = 8, rule = LifeHistory\n.A$2.A$3A5$9F!"
        .parse()
        .unwrap();
    let mut universe = Universe::new(&pattern).unwrap();
    universe.advance(60).unwrap();
    assert!(universe.cells().all(|cell| cell.y < 7 || cell.state == 6));
    assert_eq!(universe.cells().filter(|cell| cell.state == 6).count(), 9);
}

#[test]
fn marks_come_back_from_every_saved_form() {
    let pattern = Pattern::soup(Rule::default().with_history().unwrap(), 2, 2, 1.0, 3).unwrap();
    for format in [Format::Rle, Format::Macrocell] {
        let text = pattern.write(format).unwrap();
        let options = ReadOptions::new().marks(true);
        assert_eq!(
            PatternFile::read_with(text.as_bytes(), &options)
                .unwrap()
                .into_pattern(),
            pattern
        );
    }
    assert_eq!(pattern.to_string().parse(), Ok(pattern.clone()));
    #[cfg(feature = "serde")]
    {
        let both = (pattern.rule().clone(), pattern);
        let json = serde_json::to_string(&both).unwrap();
        assert_eq!(
            serde_json::from_str::<(Rule, Pattern)>(&json).unwrap(),
            both
        );
    }
}

#[test]
fn marks_follow_the_plain_rule_on_every_engine() {
    check(8, |seed| {
        use Neighbourhood::*;
        let random = &mut Random(seed);
        let plain = Rule::random(
            RuleSpace::Map,
            random.pick(&[Moore, Hexagonal, VonNeumann]),
            seed,
        );
        let history = plain.with_history().unwrap();
        let follows = (0..200).all(|_| {
            let block = [[(); 3]; 3].map(|row| row.map(|()| random.below(7) as u8));
            let at = |dx: i32, dy: i32| block[(dy + 1) as usize][(dx + 1) as usize];
            let mut offsets = (0..9).map(|place| (place % 3 - 1, place / 3 - 1));
            let walled = offsets
                .any(|(dx, dy)| plain.neighbourhood().contains(1, dx, dy) && at(dx, dy) == 6);
            let lives =
                plain.next_state(|dx, dy| at(dx, dy) % 2) == 1 && !(walled && at(0, 0) % 2 == 1);
            let outcomes = if lives {
                [1, 1, 1, 3, 3, 5, 6]
            } else {
                [0, 2, 2, 4, 4, 4, 6]
            };
            history.next_state(at) == outcomes[usize::from(at(0, 0))]
        });
        follows
            && engines_agree_with_plain_steps(&Pattern::soup(history, 9, 9, 0.6, seed).unwrap(), 17)
    });
}
