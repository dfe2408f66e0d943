//! Rules that vary with the generation or the place: two rules by turns, and Margolus blocks.

use life_core::rule::{Neighbourhood, RuleSpace};
use life_core::{Engine, FateSearch, Pattern, Rule, Universe, UniverseOptions};

use crate::plain_step::{Random, check, engines_agree_with_plain_steps};

const BILLIARD_BALLS: &str = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";

fn after(pattern: &Pattern, generations: u64) -> Pattern {
    let mut universe = Universe::new(pattern).unwrap();
    universe.advance(generations).unwrap();
    universe.to_pattern()
}

fn places(pattern: &Pattern) -> Vec<(i64, i64)> {
    pattern.cells().map(|cell| (cell.x, cell.y)).collect()
}

#[test]
fn they_are_read_in_every_spelling() {
    for (printed, other) in [
        (BILLIARD_BALLS, "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15"),
        (BILLIARD_BALLS, "bbm|BBM"),
        ("B3/S23|B36/S125:T8,8", "Life | 2x2:T8"),
        ("/2/3|1/2/3", "B2/S/C3|B2/S1/C3"),
        ("B3/S23", "Life|23/3"),
    ] {
        assert_eq!(other.parse::<Rule>().unwrap().to_string(), printed);
        assert_eq!(other.parse::<Rule>(), printed.parse());
    }
    for (text, column) in [
        ("M0,8,4", 7),
        ("M0,16,4", 4),
        ("M1,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", 2),
        ("BBM:T9,8", 5),
        ("B39/S|B2/S", 3),
        ("B3/S|B29/S", 8),
        ("B3/S23|B0/S", 7),
        ("Life|BBM", 5),
    ] {
        assert_eq!(text.parse::<Rule>().unwrap_err().column, column, "{text}");
    }
}

#[test]
fn a_billiard_ball_flies_away_from_its_corner_of_the_block() {
    let ball = |x, y| Pattern::from_cells(BILLIARD_BALLS.parse().unwrap(), [(x, y)]);
    assert_eq!(places(&after(&ball(0, 0), 1001)), [(1001, 1001)]);
    assert_eq!(places(&after(&ball(1, 0), 1001)), [(-1000, 1001)]);
    let on_torus = ball(0, 0).with_rule("BBM:T8,8".parse().unwrap());
    assert_eq!(places(&after(&on_torus, (1 << 40) + 3)), [(3, 3)]);
}

#[test]
fn a_margolus_pattern_without_a_position_begins_a_block() {
    let text = "x = 1, y = 1, rule = BBM:T22,20\no!";
    let ball: Pattern = text.parse().unwrap();
    assert_eq!(places(&after(&ball, 2)), places(&ball.translate(2, 2)));
}

#[test]
fn two_rules_by_turns_do_what_each_does_alone() {
    check(12, |seed| {
        let random = &mut Random(seed);
        let grid = random.pick(&["", ":T40,30", ":K20*,21"]);
        let space = random.pick(&[RuleSpace::Totalistic, RuleSpace::Isotropic, RuleSpace::Map]);
        let rules = match random.below(4) {
            0 => ["345/2/4".to_owned(), "23/3/4".to_owned()],
            _ => [seed, !seed]
                .map(|seed| Rule::random(space, Neighbourhood::Moore, seed).to_string()),
        };
        let both: Rule = format!("{}|{}{grid}", rules[0], rules[1]).parse().unwrap();
        let soup = after(&Pattern::soup(both, 16, 16, 0.4, seed).unwrap(), 0);
        let mut expected = soup.clone();
        for rule in rules.iter().cycle().take(21) {
            expected = after(
                &expected.with_rule(format!("{rule}{grid}").parse().unwrap()),
                1,
            );
        }
        let runs = Engine::ALL
            .iter()
            .map(|&engine| Universe::with_options(&soup, UniverseOptions::new().engine(engine)));
        let mut runs: Vec<Universe> = runs.flatten().collect();
        runs.len() >= 2
            && runs.iter_mut().all(|universe| {
                universe.advance(3).unwrap();
                universe.advance(18).unwrap();
                universe.cells().eq(expected.cells())
            })
    });
}

#[test]
fn a_still_life_of_one_rule_is_not_taken_for_one_of_both() {
    let block: Pattern = "x = 2, y = 2, rule = B3/S23|B3/S2\n2o$2o!".parse().unwrap();
    assert_eq!(after(&block, 1).population(), 4);
    assert!(after(&block, 1000).is_empty());
}

fn random_margolus_rule(random: &mut Random, grid: &str) -> Rule {
    let kind = random.below(3);
    let mut table = |first: u32, last: u32| {
        let middle: String = (1..15).map(|_| format!("{},", random.below(16))).collect();
        format!("M{first},{middle}{last}")
    };
    let text = match kind {
        0 => table(0, 15),
        1 => table(15, 0),
        _ => format!("{}|{}", table(0, 3), table(0, 15)),
    };
    format!("{text}{grid}").parse().unwrap()
}

#[test]
fn margolus_blocks_agree_with_plain_steps() {
    check(30, |seed| {
        let random = &mut Random(seed);
        let grid = random.pick(&["", ":T6,8", ":T70,6", ":P7,9", ":P66,8"]);
        let soup = Pattern::soup(random_margolus_rule(random, grid), 6, 6, 0.5, seed).unwrap();
        engines_agree_with_plain_steps(&soup, random.pick(&[1, 2, 7, 14]))
    });
}

#[cfg(feature = "bitboard")]
#[test]
fn the_margolus_engine_agrees_with_the_reference_across_tiles_and_edits() {
    check(10, |seed| {
        let random = &mut Random(seed);
        let (grid, x, y) = random.pick(&[
            ("", 501, 118),
            (":T1042,270", 497, 115),
            (":P1031,267", 490, 110),
        ]);
        let soup = Pattern::soup(random_margolus_rule(random, grid), 12, 12, 0.5, seed).unwrap();
        let [fast, plain] = [Engine::Bitboard, Engine::Reference].map(|engine| {
            let options = UniverseOptions::new().engine(engine);
            let mut universe = Universe::with_options(&soup.translate(x, y), options).unwrap();
            universe.advance(3).unwrap();
            universe.clear(life_core::Rect::new(x, y, 5, 30)).unwrap();
            universe.set(x - 70, y - 9, 1).unwrap();
            universe.advance(35).unwrap();
            (
                universe.to_pattern(),
                universe.population(),
                universe.bounds(),
            )
        });
        fast == plain
    });
}

/// The code of the object that these cells are, if they repeat from the start.
fn apgcode(rule: &str, cells: impl IntoIterator<Item = (i64, i64)>) -> Option<String> {
    let pattern = Pattern::from_cells(rule.parse().unwrap(), cells);
    let fate = FateSearch::new(&pattern).unwrap().run(200_000).unwrap();
    fate.apgcode().map(str::to_owned)
}

#[test]
fn a_margolus_object_has_one_code_however_it_lies() {
    let mut named = 0;
    for bits in 1..512 {
        let live = (0..9).filter(|bit| bits >> bit & 1 == 1);
        let cells: Vec<(i64, i64)> = live.map(|bit| (bit % 3, bit / 3)).collect();
        let pattern = Pattern::from_cells(BILLIARD_BALLS.parse().unwrap(), cells.clone());
        let code = apgcode(BILLIARD_BALLS, cells.clone());
        named += usize::from(code.is_some());
        let mirrored = cells.iter().map(|&(x, y)| (1 - x, y));
        assert_eq!(apgcode(BILLIARD_BALLS, mirrored), code);
        let turned = cells.iter().map(|&(x, y)| (7 - y, x));
        assert_eq!(apgcode(BILLIARD_BALLS, turned), code);
        let later = places(&after(&pattern, 1)).into_iter();
        assert_eq!(
            apgcode(BILLIARD_BALLS, later.map(|(x, y)| (x + 1, y + 1))),
            code
        );
    }
    assert!(named > 9, "more than the single balls have a code");
    let balls = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|ball| apgcode(BILLIARD_BALLS, [ball]));
    assert_eq!(balls.each_ref().map(Option::as_deref), [Some("xq2_1"); 4]);
}

#[cfg(feature = "larger-than-life")]
#[test]
fn a_triangular_object_has_one_code_however_it_lies() {
    let still = "B/S0123456789XYZL";
    let codes = |shapes: &[&[(i64, i64)]]| {
        let codes = shapes
            .iter()
            .map(|cells| apgcode(still, cells.to_vec()).unwrap());
        codes.collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!(codes(&[&[(0, 0)], &[(1, 0)]]), 1);
    // Two triangles that share a side, in the three directions.
    let diamonds: [&[_]; 3] = [&[(0, 0), (1, 0)], &[(1, 0), (2, 0)], &[(0, 0), (0, -1)]];
    assert_eq!(codes(&diamonds), 1);
    // Two that share only a corner are another object.
    assert_eq!(
        codes(&[diamonds[0], &[(0, 0), (0, 1)], &[(0, 0), (2, 0)]]),
        3
    );
}
