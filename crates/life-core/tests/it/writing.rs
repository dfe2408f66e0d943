//! Writing each format, and reading it back.

use life_core::{Cell, Count, Format, Pattern, PatternFile, Rule, WriteError};
use quickcheck::{Gen, QuickCheck};

use crate::patterns::blocks;

fn reads_back(pattern: &Pattern, format: Format) -> bool {
    let file = PatternFile::read(pattern.write(format).unwrap().as_bytes()).unwrap();
    file.format() == format
        && file.warnings().is_empty()
        && file.patterns() == std::slice::from_ref(pattern)
}

/// These files stay as they are, so that every later release must still open them.
#[test]
fn the_kept_samples_are_read_and_written() {
    let glider = Pattern::builtin("glider")
        .unwrap()
        .translate(-20, 3)
        .with_rule("B36/S23:T64,48".parse().unwrap());
    let glider = glider
        .with_generation(Count::power_of_two(70))
        .with_comments(["Author: R. K. Guy", "", "Moves at c/4."]);
    for (format, text) in [
        (Format::Rle, include_str!("../samples/glider.rle")),
        (Format::Plaintext, include_str!("../samples/glider.cells")),
        (Format::Life106, include_str!("../samples/glider.lif")),
        (Format::Macrocell, include_str!("../samples/glider.mc")),
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&glider), "{format}");
        assert!(
            glider.write(format).unwrap().lines().eq(text.lines()),
            "{format}"
        );
    }
}

#[test]
fn any_two_state_pattern_reads_back_from_every_format() {
    fn round_trip(
        points: Vec<(i8, i8)>,
        (dx, dy): (i32, i32),
        generation: u64,
        name: String,
        comments: Vec<String>,
    ) -> bool {
        let cells = points.iter().map(|&(x, y)| (x.into(), (y / 16).into()));
        let pattern = Pattern::from_cells(Rule::default(), cells).translate(dx.into(), dy.into());
        let pattern = pattern
            .with_generation(generation.into())
            .with_name(&name)
            .with_comments(comments);
        Format::WRITABLE
            .iter()
            .all(|&format| reads_back(&pattern, format))
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(40, 4))
        .quickcheck(round_trip as fn(_, _, _, _, _) -> _);
}

#[test]
fn any_states_read_back_from_rle_and_macrocell() {
    fn round_trip(runs: Vec<(i8, u8, u8)>) -> bool {
        let run = |&(x, length, state): &(i8, u8, u8)| {
            (0..length / 2).map(move |at| Cell {
                x: i64::from(x) + i64::from(at),
                y: (length % 8).into(),
                state,
            })
        };
        let pattern = Pattern::from_cells("/2/256".parse().unwrap(), runs.iter().flat_map(run));
        let narrow = pattern
            .write(Format::Rle)
            .unwrap()
            .lines()
            .all(|line| line.len() <= 70);
        narrow && reads_back(&pattern, Format::Rle) && reads_back(&pattern, Format::Macrocell)
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(60, 5))
        .quickcheck(round_trip as fn(_) -> _);
}

#[test]
fn comments_that_look_like_labels_stay_comments() {
    let comments = [
        "Name: other",
        "Rule: B2/S",
        "position: 1,2",
        "Generation: 5",
        "x = 1, y = 1",
        "[M2]",
        "  indented",
        "Author:  two",
        "bo$!",
    ];
    for pattern in [Pattern::default(), Pattern::builtin("block").unwrap()] {
        let pattern = pattern.with_comments(comments);
        assert!(
            Format::WRITABLE
                .iter()
                .all(|&format| reads_back(&pattern, format))
        );
    }
}

#[test]
fn a_pattern_without_a_position_is_written_without() {
    let text = "x = 9, y = 4, rule = B3/S23:T20,20\n$2bo!\n";
    assert_eq!(
        text.parse::<Pattern>().unwrap().write(Format::Rle).unwrap(),
        text
    );
    let wrong_size: Pattern = "x = 1, y = 1\n$3o!".parse().unwrap();
    assert_eq!(
        wrong_size.to_string(),
        "#CXRLE Pos=0,1\nx = 3, y = 1, rule = B3/S23\n3o!"
    );
}

#[test]
fn what_a_format_cannot_hold_is_an_error() {
    let held_by = |pattern: &Pattern| -> Vec<Format> {
        let formats = Format::WRITABLE
            .iter()
            .copied()
            .filter(|&format| pattern.write(format).is_ok());
        formats
            .inspect(|&format| assert!(reads_back(pattern, format), "{format}"))
            .collect()
    };
    let pair = |x: i64, y: i64| Pattern::from_cells(Rule::default(), [(-x, -y), (x, y)]);
    use Format::*;
    assert_eq!(
        held_by(&"x = 2, y = 1, rule = /2/3\nAB!".parse().unwrap()),
        [Rle, Macrocell]
    );
    assert_eq!(held_by(&pair(1 << 40, 0)), [Rle, Life106, Macrocell]);
    assert_eq!(held_by(&pair(0, 1 << 40)), [Rle, Life106, Macrocell]);
    assert_eq!(held_by(&pair(i64::MAX, 1)), [Life106, Macrocell]);
    assert_eq!(
        held_by(&pair(1, 1).translate(i64::MAX, i64::MIN)),
        [Rle, Plaintext, Macrocell]
    );
    assert_eq!(held_by(&blocks(40)), [Macrocell]);
    assert_eq!(held_by(&blocks(512)), [Macrocell]);
    assert_eq!(held_by(&blocks(512).translate(-1, 0)), []);
    assert_eq!(
        Pattern::default().write(MCell),
        Err(WriteError::ReadOnly(MCell))
    );
}

#[test]
fn a_rule_of_any_family_reads_back_from_a_files_header() {
    let mut rules = vec![
        "B3/S23|B36/S125:T8,8",
        "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15",
        "B36/S23Super",
    ];
    if cfg!(feature = "larger-than-life") {
        rules.extend([
            "R2,C2,S4,B6,N@891891",
            "R1,C3,S2-3,B3,NW121101111,023",
            "R2,C2,S4,B6,N#",
            "B456/S45L",
        ]);
    }
    for text in rules {
        let pattern: Pattern = format!("x = 2, y = 1, rule = {text}\n2A!").parse().unwrap();
        assert_eq!(pattern.rule(), &text.parse().unwrap());
        assert!(
            Format::WRITABLE
                .iter()
                .all(|&format| reads_back(&pattern, format)),
            "{text}"
        );
    }
    let labels: Vec<u8> = (0..26).collect();
    let labels = Pattern::from_states("LifeSuper".parse().unwrap(), 13, &labels).unwrap();
    assert!(reads_back(&labels, Format::Rle) && reads_back(&labels, Format::Macrocell));
}

#[test]
fn cells_outside_the_grid_are_never_lost() {
    let picture = Pattern::from_cells("Life:T8,8".parse().unwrap(), [(0, 0), (7, 7)]);
    let too_wide = Pattern::from_cells("Life:T8,8".parse().unwrap(), [(0, 0), (8, 0)]);
    for &format in Format::WRITABLE {
        let saved: Pattern = picture.write(format).unwrap().parse().unwrap();
        assert!(
            saved
                .cells()
                .map(|cell| (cell.x, cell.y))
                .eq([(-1, -1), (0, 0)])
        );
        assert_eq!(too_wide.write(format), Err(WriteError::DoesNotFit));
    }
    #[cfg(feature = "serde")]
    for pattern in [picture, too_wide] {
        let json = serde_json::to_string(&pattern).unwrap();
        assert_eq!(serde_json::from_str::<Pattern>(&json).unwrap(), pattern);
    }
}

#[test]
fn what_golly_would_misread_is_told() {
    use life_core::format::GollyMisreading::*;
    let dot = |rule: &str| Pattern::from_cells(rule.parse().unwrap(), [(0, 0)]);
    let row = Pattern::from_cells(Default::default(), [(0, 0), (20_000, 0)]);
    // In the order RLE, plaintext, Life 1.06, macrocell.
    for (pattern, expected) in [
        (dot("Life").with_generation(1.into()), [None; 4]),
        (dot("Life:T8,8"), [None, Some(Rule), None, None]),
        (
            dot("B03/S23").with_generation(1.into()),
            [None, Some(Rule), Some(Generation), None],
        ),
        (
            dot("Life").translate(1 << 31, 0),
            [Some(Coordinates), None, Some(Coordinates), None],
        ),
        (row, [None, Some(LongRows), None, None]),
    ] {
        let told = Format::WRITABLE
            .iter()
            .map(|&format| pattern.golly_misreading(format));
        assert!(told.eq(expected), "{pattern}");
    }
    #[cfg(feature = "rule-files")]
    for (name, expected) in [("WireWorld", Some(RuleFile)), ("Mine", None)] {
        let table = "n_states:3\nneighborhood:Moore\nsymmetries:none";
        let pattern = dot("Life").with_rule(life_core::Rule::from_file(name, table).unwrap());
        assert_eq!(pattern.golly_misreading(Format::Rle), expected);
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_uses_the_text_forms_and_checks_them() {
    use life_core::Bounds;
    use serde_json::{from_value, json, to_value};

    let pattern: Pattern = "#CXRLE Pos=-1,0\nx = 3, y = 1, rule = B3/S23\n3o!"
        .parse()
        .unwrap();
    let values = (
        pattern.rule().clone(),
        Count::power_of_two(64),
        pattern.bounds().unwrap(),
        pattern,
    );
    let form = json!([
        "B3/S23",
        "18446744073709551616",
        { "x": "-1", "y": "0", "width": "3", "height": "1" },
        "#CXRLE Pos=-1,0\nx = 3, y = 1, rule = B3/S23\n3o!\n",
    ]);
    assert_eq!(to_value(&values).unwrap(), form);
    assert_eq!(
        from_value::<(Rule, Count, Bounds, Pattern)>(form).unwrap(),
        values
    );
    assert_eq!(
        from_value::<Pattern>(to_value(blocks(90)).unwrap()).unwrap(),
        blocks(90)
    );
    assert!(
        from_value::<Rule>(json!("B9/S")).is_err()
            && from_value::<Pattern>(json!("prose")).is_err()
    );
    assert!(
        from_value::<Bounds>(json!({ "x": "0", "y": "0", "width": "0", "height": "1" })).is_err()
    );
}

#[cfg(feature = "arbitrary")]
#[test]
fn arbitrary_patterns_of_every_family_and_grid_read_back() {
    use arbitrary::{Arbitrary, Unstructured};
    use std::collections::HashSet;

    let mut source = Gen::from_size_and_seed(256, 6);
    let mut kinds = HashSet::new();
    let bytes: Vec<u8> = (0..=255).collect();
    for _ in 0..2500 {
        let data: Vec<u8> = (0..300).map(|_| *source.choose(&bytes).unwrap()).collect();
        let pattern = Pattern::arbitrary(&mut Unstructured::new(&data)).unwrap();
        assert!(
            reads_back(&pattern, Format::Rle) && reads_back(&pattern, Format::Macrocell),
            "{pattern}"
        );
        let rule = pattern.rule();
        kinds.insert((
            rule.neighbourhood(),
            rule.grid().topology(),
            rule.states() > 2,
        ));
    }
    assert_eq!(kinds.len(), 3 * 5 * 2);
}

#[test]
fn streaming_gives_the_same_text_or_the_writers_error() {
    let soup = Pattern::soup(Default::default(), 500, 500, 0.5, 1).unwrap();
    for &format in Format::WRITABLE {
        let mut file = Vec::new();
        soup.write_to(format, &mut file).unwrap();
        assert!(file == soup.write(format).unwrap().as_bytes(), "{format}");
        assert!(soup.write_to(format, &mut [0; 100][..]).is_err());
    }
    let refusal = soup.write_to(Format::MCell, Vec::new()).unwrap_err();
    assert_eq!(
        refusal.downcast().ok(),
        Some(WriteError::ReadOnly(Format::MCell))
    );
}
