//! Objects and identities: the known answers, and agreement with brute force.

use std::collections::BTreeMap;

use life_core::{
    FateSearch, Identity, IdentitySearch, Object, ObjectError, Pattern, Rule, Universe,
};
use quickcheck::{Gen, QuickCheck, TestResult};

use crate::plain_objects;

fn pattern(rule: &str, text: &str) -> Pattern {
    let builtin = Pattern::builtin(text).map(|it| it.with_rule(rule.parse().unwrap()));
    builtin.unwrap_or_else(|| format!("#r {rule}\n{text}").parse().unwrap())
}

fn after(pattern: &Pattern, generations: u64) -> Pattern {
    let mut universe = Universe::new(pattern).unwrap();
    universe.advance(generations).unwrap();
    universe.to_pattern()
}

fn settle(pattern: &Pattern) -> FateSearch {
    let mut search = FateSearch::new(pattern).unwrap();
    search.run(FateSearch::DEFAULT_BUDGET).unwrap();
    search
}

fn counts(objects: &[Object], key: fn(&Object) -> Option<&str>) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    for object in objects {
        *counts.entry(key(object).unwrap().to_owned()).or_default() += 1;
    }
    counts
}

fn identity(pattern: &Pattern) -> Identity {
    IdentitySearch::new(pattern)
        .unwrap()
        .run(u64::MAX)
        .unwrap()
        .unwrap()
}

#[test]
fn methuselahs_leave_their_published_ash() {
    for (name, ash) in [
        (
            "r-pentomino",
            "4 beehive, 4 blinker, 8 block, 1 boat, 6 glider, 1 loaf, 1 ship",
        ),
        (
            "acorn",
            "2 barge, 30 beehive, 41 blinker, 34 block, 8 boat, 13 glider, 5 loaf, 1 mango, 2 pond, 3 ship",
        ),
    ] {
        let search = settle(&pattern("Life", name));
        let objects = search.objects().unwrap();
        let found = counts(&objects, |object| object.name()).into_iter();
        assert_eq!(
            Vec::from_iter(found.map(|(name, n)| format!("{n} {name}"))).join(", "),
            ash
        );
        assert_eq!(search.settled().unwrap().objects().unwrap(), objects);
    }
}

/// The apgcodes of a pattern, which must be the same in each of its first phases and when turned.
fn parts(text: &str) -> String {
    let codes = |turns: i32| {
        let phase = after(&pattern("Life", text), turns as u64).rotate(turns);
        let objects = phase.objects().unwrap();
        let mut codes = Vec::from_iter(objects.iter().map(|it| it.apgcode().unwrap()));
        codes.sort_unstable();
        codes.join(" ")
    };
    let first = codes(0);
    assert!((1..16).all(|turns| codes(turns) == first), "{text}");
    first
}

#[test]
fn whole_objects_keep_their_published_names() {
    for code in [
        "xs4_33",
        "xs12_g8o653z11",
        "xs6_39c",
        "xs10_32qr",
        "xs12_raar",
        "xp2_7e",
        "xp2_318c",
        "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        "xp8_gk2gb3z11",
        "xp15_4r4z4r4",
        "xq4_153",
        "xq4_6frc",
        "xq4_27dee6",
        "xq4_27deee6",
    ] {
        assert_eq!(parts(code), code);
    }
}

#[test]
fn pseudo_objects_count_as_their_parts() {
    for (picture, expected) in [
        ("2ob2o$2ob2o!", "xs4_33 xs4_33"),
        ("2ob2o$2ob2o2$2ob2o$2ob2o!", "xs4_33 xs4_33 xs4_33 xs4_33"),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", "xp2_7 xp2_7 xp2_7 xp2_7"),
        ("2o$2o2$2o$obo$bo!", "xs4_33 xs5_253"),
        ("bo5bo$2bo5bo$3o3b3o!", "xq4_153 xq4_153"),
        ("bo$2bo$3o500$602b2o$602b2o!", "xq4_153 xs4_33"),
        // The lower block holds up the table, and the upper one only stands by.
        ("2o$2o2$2o$2o2$4o$o2bo!", "xs10_32qr xs4_33"),
    ] {
        assert_eq!(parts(picture), expected, "{picture}");
    }
}

#[test]
fn objects_are_those_that_brute_force_finds_and_make_up_the_pattern() {
    fn agree(rule: u8, seed: u64) -> TestResult {
        let rule =
            ["Life", "B36/S125", "B3678/S34678", "B2/S34H", "B3/S012V"][usize::from(rule % 5)];
        let soup = Pattern::soup(rule.parse().unwrap(), 9, 9, 0.5, seed).unwrap();
        let search = settle(&soup);
        let objects = search.objects().unwrap();
        let settled = search.settled().unwrap();
        let alone = objects
            .iter()
            .flat_map(|it| after(&it.to_pattern(), 77).cells());
        let together = Pattern::from_cells(soup.rule().clone(), alone);
        assert!(together.cells().eq(after(settled, 77).cells()));
        match plain_objects::counts(&after(settled, 2000)) {
            Some(expected) => assert_eq!(counts(&objects, Object::apgcode), expected, "{settled}"),
            None => return TestResult::discard(),
        }
        TestResult::passed()
    }
    let check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 3));
    check
        .tests(25)
        .max_tests(50)
        .min_tests_passed(25)
        .quickcheck(agree as fn(_, _) -> _);
}

#[test]
fn an_object_is_its_apgcode_run_for_its_phase() {
    for generation in 0..15 {
        let object = &after(&pattern("Life", "pentadecathlon"), generation)
            .objects()
            .unwrap()[0];
        let shown = after(
            &object.apgcode().unwrap().parse().unwrap(),
            object.phase().unwrap(),
        );
        let size = |it: &Pattern| {
            it.bounds()
                .map(|at| (at.width() + at.height(), it.population()))
        };
        assert_eq!(size(&shown), size(&object.to_pattern()), "{generation}");
    }
}

#[test]
fn what_has_no_objects_says_why() {
    let refusal = |rule, text| pattern(rule, text).objects().unwrap_err().to_string();
    assert!(refusal("Life", "diehard").ends_with("until generation 130"));
    assert!(refusal("Life", "bo$2bo$3o500$502b2o$502b2o!").contains("does not settle until"));
    assert!(refusal("Life", "gosper-gun").contains("not known to settle"));
    assert_eq!(Pattern::default().objects(), Ok(Vec::new()));
    let mut search = IdentitySearch::new(&pattern("Life", "diehard")).unwrap();
    assert_eq!(search.run(u64::MAX), Err(ObjectError::Dies));
    let mut search = IdentitySearch::new(&pattern("Life", "r-pentomino")).unwrap();
    assert_eq!(search.run(u64::MAX), Err(ObjectError::MovesApart));
}

/// Life can be spelt as a rule of other families, in which objects are found in another way.
#[cfg(all(feature = "larger-than-life", feature = "rule-files"))]
#[test]
fn life_has_the_same_objects_as_a_range_rule() {
    for seed in 0..6 {
        let soup = Pattern::soup(Rule::default(), 10, 10, 0.5, seed).unwrap();
        let ash = settle(&soup).settled().unwrap().clone();
        let expected = counts(&ash.objects().unwrap(), Object::apgcode);
        let other = ash.with_rule("R1,C2,S2-3,B3".parse().unwrap());
        assert_eq!(counts(&other.objects().unwrap(), Object::apgcode), expected);
    }
    let table = pattern("R1,C2,S2-3,B3", "2o$2o2$2o$2o2$4o$o2bo!");
    assert_eq!(table.objects().unwrap()[1].apgcode(), Some("xs10_32qr"));
}

#[test]
fn a_b0_object_is_named_by_its_even_generations() {
    let rule = "B01245/S0125";
    let mut named = 0;
    for seed in 0..8 {
        let soup = Pattern::soup(rule.parse().unwrap(), 9, 9, 0.6, seed).unwrap();
        let mut search = FateSearch::new(&soup).unwrap();
        search.run(3_000_000).unwrap();
        for object in search.objects().unwrap_or_default() {
            let code = object.apgcode().unwrap();
            assert_eq!(identity(&pattern(rule, code)).apgcode(), Some(code));
            let next = after(&object.to_pattern(), 1);
            assert_eq!(identity(&next).apgcode(), Some(code));
            named += 1;
        }
    }
    assert!(named > 3);
}

#[test]
fn what_is_too_large_to_spell_out_has_an_ov_code() {
    let blocks = |distance| {
        let block = pattern("Life", "block");
        identity(&(block.translate(distance, distance) | block))
    };
    assert!(blocks(196).apgcode().unwrap().starts_with("xs8_33z"));
    assert_eq!(blocks(197).apgcode(), Some("ov_s8"));
}

#[test]
fn objects_on_a_torus_may_lie_across_its_seams() {
    let open = pattern("Life", "pulsar").translate(14, 14) | pattern("Life", "block");
    let on_torus = after(&open.with_rule("B3/S23:T40,40".parse().unwrap()), 3);
    let names = counts(&on_torus.objects().unwrap(), |it| it.name());
    assert_eq!(Vec::from_iter(names.keys()), ["block", "pulsar"]);
    let glider = &pattern("B3/S23:T9,8", "glider").objects().unwrap()[0];
    assert_eq!((glider.name(), glider.period()), (Some("glider"), 4));
}

#[test]
fn an_agar_on_a_torus_is_identified() {
    let stripes = pattern("B3/S23:T6,4", "6o2$6o!");
    let it = identity(&stripes);
    assert_eq!((it.period(), it.symmetry(), it.apgcode()), (1, "D4", None));
    assert_eq!(it.min_rule().unwrap().to_string(), "B/S2i:T6,4");
    let objects = stripes.objects().unwrap();
    assert_eq!((objects.len(), objects[0].apgcode()), (1, None));
    let glider = identity(&pattern("B3/S23:T8,8", "glider"));
    assert_eq!((glider.period(), glider.modulus()), (32, 2));
    assert_eq!(glider.heat(), 4.0);
}

#[test]
fn an_identity_says_from_when_it_holds() {
    assert_eq!(*identity(&pattern("Life", "3o$o!")).generation(), 3);
    assert_eq!(*identity(&pattern("Life", "pulsar")).generation(), 0);
}

#[test]
fn famous_objects_have_their_published_figures() {
    for (text, figures) in [
        ("block", "block: 1 mod 1, None, 0.00 0.00, D8_4, 4..=4"),
        ("blinker", "blinker: 2 mod 1, None, 4.00 0.80, D4_+1, 3..=3"),
        ("beacon", "beacon: 2 mod 2, None, 2.00 0.25, D4_x4, 6..=8"),
        ("pulsar", "pulsar: 3 mod 3, None, 42.67 0.73, D8_1, 48..=72"),
        (
            "pentadecathlon",
            "pentadecathlon: 15 mod 15, None, 22.40 1.00, D4_+2, 12..=40",
        ),
        (
            "glider",
            "glider: 4 mod 2, Some(\"c/4\"), 4.00 1.00, C1, 5..=5",
        ),
        (
            "lwss",
            "lightweight spaceship: 4 mod 2, Some(\"c/2\"), 11.00 1.00, C1, 9..=12",
        ),
    ] {
        let it = identity(&pattern("Life", text));
        let name = it.name().unwrap();
        let period = it.period();
        let modulus = it.modulus();
        let speed = it.speed();
        let heat = it.heat();
        let volatility = it.volatility();
        let symmetry = it.symmetry();
        let populations = it.populations();
        let found = format!(
            "{name}: {period} mod {modulus}, {speed:?}, {heat:.2} {volatility:.2}, {symmetry}, {populations:?}"
        );
        assert_eq!(found, figures);
    }
}

#[test]
fn a_pattern_runs_the_same_under_its_least_and_greatest_rule() {
    for (rule, text) in [
        ("Life", "glider"),
        ("Life", "pulsar"),
        ("B2/S34H", "2o!"),
        ("/2/3", "2A$2B!"),
        ("B3/S23:K9*,8", "glider"),
        #[cfg(feature = "larger-than-life")]
        ("R2,C2,S6-9,B7-8", "xq3_6fppe"),
        #[cfg(feature = "larger-than-life")]
        ("B456/S34L", "xp2_066f66"),
        ("B01245/S0125", "2o$2o!"),
    ] {
        let start = pattern(rule, text);
        let identity = identity(&start);
        let rules = [identity.min_rule(), identity.max_rule()].map(|it| it.unwrap().to_string());
        assert_ne!(rules[0], rules[1]);
        for rule in rules {
            let other = start.clone().with_rule(rule.parse::<Rule>().unwrap());
            assert!(
                (1..9).all(|n| after(&other, n).cells().eq(after(&start, n).cells())),
                "{rule}"
            );
        }
    }
    let block = identity(&pattern("Life", "block"));
    assert_eq!(block.min_rule().unwrap().to_string(), "B/S3a");
    assert_eq!(
        block.max_rule().unwrap().to_string(),
        "B1e2-a345678/S012345678"
    );
}

#[test]
fn an_identity_does_not_depend_on_how_the_budget_is_cut() {
    let start = pattern("Life", "pi-heptomino");
    let mut search = IdentitySearch::new(&start).unwrap();
    let found = std::iter::repeat_with(|| search.run(1).unwrap()).find_map(|it| it);
    assert_eq!(found, Some(identity(&start)));
    assert!(search.is_done() && search.work() > 0);
}
