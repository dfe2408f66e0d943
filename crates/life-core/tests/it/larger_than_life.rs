//! Larger than Life: its spellings, its neighbourhoods and its engine.

use life_core::{
    Engine, FateKind, FateSearch, Pattern, Rule, RuleErrorKind, Transition, Universe,
    UniverseOptions,
};

use crate::plain_step::{Random, check, engines_agree_with_plain_steps};

/// Each neighbourhood's letter, and its neighbours at range 3.
#[rustfmt::skip]
const SHAPES: [(char, usize); 13] = [
    ('M', 48), ('N', 24), ('C', 36), ('2', 28), ('B', 24), ('D', 24), ('+', 12), ('X', 12),
    ('*', 24), ('#', 24), ('H', 36), ('A', 18), ('3', 9),
];

fn neighbours(letter: char, range: u32) -> u32 {
    let shape = format!("R1,C2,S,B,N{letter}")
        .parse::<Rule>()
        .unwrap()
        .neighbourhood();
    let side = -(range as i32)..=range as i32;
    let row = |y| {
        side.clone()
            .filter(|&x| shape.contains(range, x, y))
            .count() as u32
    };
    side.clone().map(row).sum()
}

#[test]
fn all_spellings_of_boscos_rule_are_one_rule() {
    let bosco: Rule = "R5,C0,M1,S34..58,B34..45,NM".parse().unwrap();
    for text in [
        "r5,c1,m0,s33..57,b34..45,nm",
        "5,34,45,34,58",
        "R5,C2,S33-57,B34-45",
        "R5,C2,S33,34-57,B34-45,NM",
        "r5b34t45s34t58",
        "Bosco's rule",
    ] {
        let rule: Rule = text.parse().unwrap();
        assert_eq!((&rule, rule.range()), (&bosco, 5), "{text}");
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
    assert_eq!("g7r2b3t3s1t2".parse::<Rule>().unwrap().states(), 7);
    assert_eq!("Bosco:T3,40".parse::<Rule>().unwrap().grid().width(), 10);
}

#[test]
fn each_neighbourhood_has_its_size_and_reads_from_a_header() {
    for (letter, size) in SHAPES {
        assert_eq!(neighbours(letter, 3) as usize, size, "{letter}");
        let rule = format!("R3,C2,S2,4-5,B3,N{letter}:T20,20");
        let pattern: Pattern = format!("x = 1, y = 1, rule = {rule}\no!").parse().unwrap();
        assert_eq!(rule.parse().as_ref(), Ok(pattern.rule()));
    }
}

#[test]
fn what_is_not_run_is_refused_with_its_cause() {
    for (text, cause) in [
        ("R501,C2,S1,B1", "from 1 to 500"),
        ("R2,C3,S1,B0", "B0"),
        ("R2,C2,S1,B26", "so many cells"),
        ("R2,C2,S5-1,B2", "lower count"),
        ("R51,C2,S1,B2,NG", "Gaussian"),
        ("R1,C2,S1,B2,NW1111", "digit for each cell"),
        ("R1,C3,S1,B2,NW111101111,01", "each state"),
        ("R2,C2,S1,B2,N@ff", "every four cells"),
        ("B4/S3LE", "only 3 neighbours"),
        ("B4/S3L:T9,10", "even"),
        ("B4/S3L:T0,10", "finite"),
        ("R2,C2,S1,B2|R3,C2,S1,B2", "take turns"),
        ("R2,C2,S1,B2:K9,9", "a torus with no shift"),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!(
        "R2,C257,S1,B2".parse::<Rule>().unwrap_err().kind,
        RuleErrorKind::States
    );
}

fn random_rule(random: &mut Random, range: u32, grid: &str) -> Rule {
    let letter = random.pick(&SHAPES).0;
    let size = neighbours(letter, range);
    let states = random.pick(&[2, 2, 3, 256]);
    let intervals = random.pick(&[1, 1, 3, 60]);
    let [survivals, births] = [0, 1].map(|least| {
        let interval = |_| {
            let first = least + random.below(size * 3 / 4);
            format!(
                "{first}-{}",
                size.min(first + random.below(1 + size / 2 / intervals))
            )
        };
        (0..intervals).map(interval).collect::<Vec<_>>().join(",")
    });
    format!("R{range},C{states},S{survivals},B{births},N{letter}{grid}")
        .parse()
        .unwrap()
}

#[test]
fn every_engine_agrees_with_plain_steps() {
    check(40, |seed| {
        let random = &mut Random(seed);
        let range = random.pick(&[1, 2, 3, 5, 8]);
        let grid = random.pick(&["", ":T1,1", ":T65,17", ":P30,21"]);
        let soup = Pattern::soup(random_rule(random, range, grid), 20, 20, 0.5, seed).unwrap();
        engines_agree_with_plain_steps(&soup, 2)
    });
}

/// Plain steps are too slow for soups that cross the joins of tiles, or for wide counts.
#[test]
fn the_engine_agrees_with_the_reference_across_tiles_and_edits() {
    check(16, |seed| {
        let random = &mut Random(seed);
        let range = random.pick(&[1, 3, 8]);
        let (grid, x, y) = random.pick(&[
            ("", 505, 120),
            (":T1040,270", 500, 115),
            (":P1030,300", 500, 100),
        ]);
        let soup = Pattern::soup(random_rule(random, range, grid), 20, 20, 0.5, seed).unwrap();
        let [fast, plain] = [Engine::Bitboard, Engine::Reference].map(|engine| {
            let options = UniverseOptions::new().engine(engine);
            let mut universe = Universe::with_options(&soup.translate(x, y), options).unwrap();
            universe.advance(1).unwrap();
            universe.clear(life_core::Rect::new(x, y, 9, 30)).unwrap();
            universe.set(x + 14, y - 3, 1).unwrap();
            universe.advance(1).unwrap();
            (
                universe.to_pattern(),
                universe.population(),
                universe.bounds(),
            )
        });
        fast == plain
    });
}

/// Islands that a rule of range 1 would hold apart must not be judged each on its own.
#[test]
fn a_fate_takes_the_range_into_account() {
    let pair: Pattern = "x = 41, y = 1, rule = R20,C2,S0-1,B2,N+\no39bo!"
        .parse()
        .unwrap();
    let fate = FateSearch::new(&pair).unwrap().run(1 << 24).unwrap();
    // The two give birth midway, the row between them fills, and only a cell beyond each end is left.
    assert_eq!(
        (fate.kind(), fate.generation()),
        (FateKind::StillLife, Some(&3.into()))
    );
    let blinker: Pattern = "x = 3, y = 1, rule = R1,C2,S2-3,B3\n3o!".parse().unwrap();
    let fate = FateSearch::new(&blinker).unwrap().run(1 << 24).unwrap();
    assert_eq!(
        (fate.kind(), fate.period()),
        (FateKind::Oscillator, Some(2))
    );
}

#[test]
fn weights_and_triangles_are_read_in_every_spelling() {
    for (printed, others) in [
        (
            "R1,C2,S2-3,B3,NW191202121H",
            &["r1,c0,s2,3,b3,nw018101020002010201h"][..],
        ),
        ("R1,C2,S2,B3,NW0810080a850a081008", &[]),
        ("R1,C3,S2,B3,NW111101111,02a", &[]),
        (
            "R2,C2,S4,B6,N@891891",
            &["R2,C2,S4,B6,NW1000100100010100010010001"],
        ),
        (
            "R1,C0,M0,S2..3,B3..3,NW111111111",
            &["R1,C0,M1,S2..3,B3..3,NW111111111"],
        ),
        (
            "B4X/S34ZL",
            &["b4xs34zl", "34z/4x/2L", "R1,C2,S3-4,12,B4,10,NL"],
        ),
        ("12/2/5LV", &["B2/S12/C5lv"]),
        ("R2,C2,S0,4-6,B7-8", &["r2b0000c0s000038z"]),
        ("R2,C3,S24,B1", &["g3r2b000001s800000"]),
        ("R2,C2,S4,B6|R2,C2,S5,B6", &[]),
    ] {
        let rule: Rule = printed.parse().unwrap();
        assert_eq!(rule.to_string(), printed);
        for other in others {
            assert_eq!(other.parse().as_ref(), Ok(&rule), "{other}");
        }
    }
    let weighted: Rule = "R1,C2,S2,B3,NW0810080a850a081008".parse().unwrap();
    assert_eq!([-1, 0, 2].map(|dx| weighted.weight(dx, 0)), [10, -5, 0]);
    assert_eq!(weighted.symmetry().to_string(), "D4");
    let triangular: Rule = "B4/S345L".parse().unwrap();
    assert_eq!(
        (triangular.range(), triangular.symmetry().to_string()),
        (2, "D2".into())
    );
}

/// Any mask, perhaps with B0 or two rules by turns. It aims its counts at those of a soup.
fn random_weighted_rule(random: &mut Random, grid: &str) -> Rule {
    let range = random.pick(&[1, 2, 3]);
    let cells = (2 * range + 1) * (2 * range + 1);
    let states = random.pick(&[2, 2, 4]);
    let tiling = random.pick(&["", "H", "L"]);
    let kind = random.below(6);
    let mut digits = |count: u32| -> String {
        (0..count)
            .map(|_| format!("{:x}", random.below(16)))
            .collect()
    };
    let shape = match kind {
        0 => format!("W{}{tiling}", digits(cells)),
        1 => format!("W{}{tiling}", digits(2 * cells)),
        2 => format!("W{},{}{tiling}", digits(cells), digits(states)),
        3 => format!("@{}{tiling}", digits(cells / 4)),
        4 => "G".to_owned(),
        _ => "L".to_owned(),
    };
    let bare: Rule = format!("R{range},C{states},S,B,N{shape}").parse().unwrap();
    let offsets = (-6..=6).flat_map(|dx| (-6..=6).map(move |dy| (dx, dy)));
    let most: i32 = offsets.map(|(dx, dy)| bare.weight(dx, dy).max(0)).sum();
    let mut half = || {
        let mut rule = bare.clone();
        for _ in 0..random.pick(&[4, 4, 200]) {
            let first = random.below(most as u32 / 2 + 1) * random.below(8).min(1);
            let kind = random.pick(&[Transition::birth, Transition::survival]);
            let counts = first..=first + random.below(1 + most as u32 / 400);
            rule = rule.with_transitions(counts.map(kind)).unwrap_or(rule);
        }
        rule
    };
    let [even, odd] = [half(), half()];
    let alternating = format!("{even}|{odd}{grid}").parse().ok();
    let chosen = alternating.filter(|_| random.below(3) == 0);
    chosen.unwrap_or_else(|| format!("{even}{grid}").parse().unwrap())
}

#[test]
fn weights_and_triangles_agree_with_plain_steps() {
    check(60, |seed| {
        let random = &mut Random(seed);
        let grid = random.pick(&["", "", ":T14,12", ":T66,18", ":P15,13"]);
        let rule = random_weighted_rule(random, grid);
        assert_eq!(rule.to_string().parse().as_ref(), Ok(&rule));
        engines_agree_with_plain_steps(&Pattern::soup(rule, 12, 12, 0.5, seed).unwrap(), 3)
    });
}
