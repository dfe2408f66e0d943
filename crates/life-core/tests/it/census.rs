//! The census as its users see it: runs, shards, their files and their merging.

use std::collections::BTreeMap;
use std::ops::Range;

use life_core::census::MergeError;
use life_core::fate::Tally;
use life_core::{
    Census, CensusError, CensusOptions, FateSearch, IdentitySearch, Pattern, Shard, SoupSymmetry,
    Universe,
};
use quickcheck::{Gen, QuickCheck, TestResult};

use crate::plain_objects;

const SAMPLE: &str = include_str!("../samples/census.json");

fn start(rule: &str, soups: Range<u64>) -> Result<Census, CensusError> {
    let options = CensusOptions::new().rule(rule.parse().unwrap());
    Census::with_options("sample", soups, options)
}

fn shard(rule: &str, soups: Range<u64>) -> Shard {
    let mut census = start(rule, soups).unwrap();
    census.run(u64::MAX).unwrap();
    census.into_shard()
}

fn read(text: &str) -> Result<Shard, String> {
    Shard::from_json(text.as_bytes()).map_err(|error| error.to_string())
}

#[test]
fn a_soup_is_the_hash_of_the_seed_and_its_number() {
    // `printf sample12 | sha256sum`
    let digest = "b2f08fc939147b2505dc90e33e60e80f4b65d1f86d93c945c757d8f8faaf03ec";
    let soup = Census::new("sample", 0..0).unwrap().shard().soup(12);
    let row = |y| (0..16).fold(0, |row, x| row << 1 | u16::from(soup.get(x, y)));
    let rows: Vec<String> = (0..16).map(|y| format!("{:04x}", row(y))).collect();
    assert_eq!(rows.concat(), digest);
}

#[test]
fn neither_threads_nor_budgets_change_the_result() {
    let expected = shard("Life", 0..300);
    for (threads, budget) in [(1, u64::MAX), (1, 1), (2, 30_000), (7, 100_000)] {
        let options = CensusOptions::new().threads(threads);
        let mut census = Census::with_options("sample", 0..300, options).unwrap();
        census.run(0).unwrap();
        assert_eq!(census.shard().soups(), 0);
        census.run(budget).unwrap();
        assert_eq!(census.is_done(), budget == u64::MAX);
        assert_eq!(census.shard(), &shard("Life", 0..census.remaining().start));
        while !census.is_done() {
            census.run(budget).unwrap();
        }
        assert_eq!(census.shard(), &expected);
    }
}

#[test]
fn shards_merge_exactly_in_any_order() {
    let parts = [0..1, 1..40, 40..40, 40..90, 90..150].map(|soups| shard("Life", soups));
    for order in [[0, 1, 2, 3, 4], [4, 1, 0, 3, 2], [2, 3, 0, 4, 1]] {
        let mut sum = parts[order[0]].clone();
        for &part in &order[1..] {
            sum.merge(&read(&parts[part].to_json()).unwrap()).unwrap();
        }
        assert_eq!(sum.to_json(), shard("Life", 0..150).to_json());
    }
}

#[test]
fn a_refused_merge_changes_nothing() {
    let mut ours = shard("Life", 0..5);
    let mut refusal = |other: &Shard| ours.merge(other).unwrap_err();
    assert_eq!(refusal(&shard("Life", 3..9)), MergeError::Overlap(3..5));
    assert!(matches!(
        refusal(&shard("B38/S23", 5..6)),
        MergeError::Rules(..)
    ));
    let other = Census::new("other", 5..6).unwrap();
    assert!(matches!(refusal(other.shard()), MergeError::Seeds(..)));
    let vast = format!(
        r#"{{"format": "parlour-census", "version": 1, "rule": "Life", "seed": "sample",
        "ranges": [[5, 6]], "unsettled": [],
        "objects": [{{"apgcode": "xs4_33", "count": {}, "samples": [5]}}]}}"#,
        u64::MAX
    );
    assert_eq!(refusal(&read(&vast).unwrap()), MergeError::Overflow);
    assert_eq!(ours, shard("Life", 0..5));
}

#[test]
fn every_apgcode_is_of_an_object_with_that_period_in_its_rule() {
    for rule in ["Life", "B36/S125", "B3678/S34678", "B2/S34H", "B3/S012V"] {
        let shard = shard(rule, 0..150);
        assert!(
            shard.objects().len() > 1 && shard.unsettled().len() < 3,
            "{rule}"
        );
        for object in shard.objects() {
            let code = object.apgcode();
            let number: u64 = code[2..code.find('_').unwrap()].parse().unwrap();
            let period = if code.starts_with("xs") { 1 } else { number };
            let pattern = code.parse::<Pattern>().unwrap();
            let mut universe = Universe::new(&pattern.with_rule(shard.rule().clone())).unwrap();
            let before: Vec<_> = universe.cells().map(|cell| (cell.x, cell.y)).collect();
            let mut shift = || {
                universe.advance(1).unwrap();
                let after: Vec<_> = universe.cells().map(|cell| (cell.x, cell.y)).collect();
                let dx = after[0].0 - before[0].0;
                let dy = after[0].1 - before[0].1;
                let moved = before.iter().map(|&(x, y)| (x + dx, y + dy));
                moved.eq(after).then_some((dx, dy) != (0, 0))
            };
            let first = (1..=period).find_map(|time| Some((time, shift()?)));
            assert_eq!(
                first,
                Some((period, code.starts_with("xq"))),
                "{code} in {rule}"
            );
        }
    }
}

#[test]
fn an_exploding_rule_is_given_up() {
    let mut census = start("B2/S", 5..1_000_000).unwrap();
    for _ in 0..2 {
        let error = census.run(u64::MAX).unwrap_err().to_string();
        assert_eq!(
            error,
            "the rule explodes: 32 of the first 32 soups did not settle"
        );
    }
    assert_eq!(census.shard().unsettled(), Vec::from_iter(5..37));
    assert_eq!(&read(&census.shard().to_json()).unwrap(), census.shard());
}

#[test]
fn what_cannot_be_counted_is_refused() {
    let refusal = |rule| start(rule, 0..1).unwrap_err();
    assert!(
        refusal("B3/S23:T50,15")
            .to_string()
            .ends_with("16 x 16 cells")
    );
    assert!(Census::new("", Range { start: 2, end: 1 }).is_err());
    assert!(Census::new(&"x".repeat(1025), 0..1).is_err());
    assert_eq!(shard("Life", u64::MAX - 2..u64::MAX).soups(), 2);
}

#[test]
fn files_of_every_version_are_read() {
    let mut expected = shard("Life", 0..3);
    expected.merge(&shard("Life", 7..9)).unwrap();
    assert_eq!(read(SAMPLE).unwrap(), expected);
    let newest = include_str!("../samples/census-3.json").replace('\r', "");
    assert_eq!(expected.to_json(), newest);
    let options = CensusOptions::new().symmetry(SoupSymmetry::C2_4);
    let second = read(include_str!("../samples/census-2.json")).unwrap();
    assert_eq!(second, run(options.growth(true), "peer", 0..2));
}

#[test]
fn no_flipped_bit_changes_a_shard() {
    let shard = shard("Life", 0..1);
    let text = shard.to_json().into_bytes();
    for bit in 0..8 * text.len() {
        let mut changed = text.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        if let Ok(read) = Shard::from_json(&changed) {
            assert_eq!(read, shard, "bit {bit}");
        }
    }
    let error = read(&shard.to_json().replace("\"count\": ", "\"count\": 9"));
    assert!(error.unwrap_err().contains("checksum"));
}

#[test]
fn a_resumed_census_runs_only_what_is_missing() {
    let mut saved = shard("Life", 0..10);
    saved.merge(&shard("Life", 20..55)).unwrap();
    let mut census = start("Life", 0..60).unwrap();
    census.resume(&saved).unwrap();
    census.run(u64::MAX).unwrap();
    let mut whole = start("Life", 0..60).unwrap();
    whole.run(u64::MAX).unwrap();
    assert_eq!(census.shard(), whole.shard());
    assert!(census.work() < whole.work() * 2 / 3);
    assert_eq!(census.shard().covers(&saved), Ok(true));
    assert_eq!(saved.covers(census.shard()), Ok(false));
}

#[test]
fn every_family_is_counted_as_its_soups_settle() {
    for rule in [
        "23/3/4",
        "B01245/S0125",
        "QuadLife",
        "B3/S23:T32,32",
        #[cfg(feature = "larger-than-life")]
        "R2,C2,S6-9,B7-8",
        #[cfg(feature = "rule-files")]
        "WireWorld",
    ] {
        let shard = shard(rule, 0..3);
        assert_eq!(read(&shard.to_json()).as_ref(), Ok(&shard), "{rule}");
        let mut expected = BTreeMap::new();
        for soup in 0..3 {
            let mut search = FateSearch::new(&shard.soup(soup)).unwrap();
            search.run(FateSearch::DEFAULT_BUDGET).unwrap();
            for tally in Tally::of(&search.objects().unwrap()) {
                *expected.entry(tally.apgcode().to_owned()).or_default() += tally.count() as u64;
            }
        }
        assert!(!expected.is_empty(), "{rule}");
        assert_eq!(counts(&shard), expected, "{rule}");
    }
}

#[test]
fn a_file_reads_however_it_was_saved() {
    let census = Census::new("\"ü\\\u{a0}\u{feff}\n🎲", 0..0).unwrap();
    for shard in [census.into_shard(), read(SAMPLE).unwrap()] {
        let text = shard.to_json();
        let saved =
            format!("\u{feff}My soups\n\n{}\n", text.replace("  ", "\t")).replace('\n', "\r\n");
        let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read(&saved).unwrap(), shard);
        assert_eq!(Shard::from_json(&utf16).unwrap(), shard);
        #[cfg(feature = "serde")]
        {
            let value = serde_json::to_value(&shard).unwrap();
            assert_eq!(value, text.parse::<serde_json::Value>().unwrap());
            assert_eq!(serde_json::from_value::<Shard>(value).unwrap(), shard);
        }
    }
}

#[test]
fn a_seed_survives_in_every_encoding() {
    let seed = "\"é\u{a0}\\";
    let shard = Census::new(seed, 0..0).unwrap().into_shard();
    // As a JSON tool saves it, and a web page then indents it.
    let text = shard.to_json().replace("\\u00e9\\u00a0", "é\u{a0}");
    let text = text.replace("  ", "\u{a0}");
    let wide = |mark: &str, order: fn(u16) -> [u8; 2]| {
        let text = format!("{mark}My soups\n{text}");
        text.encode_utf16().flat_map(order).collect()
    };
    let saved: [Vec<u8>; 3] = [
        text.clone().into(),
        wide("\u{feff}", u16::to_le_bytes),
        wide("\u{feff}", u16::to_be_bytes),
    ];
    for bytes in saved {
        assert_eq!(Shard::from_json(&bytes).unwrap(), shard);
    }
    let latin_1: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let error = Shard::from_json(&latin_1).unwrap_err().to_string();
    assert!(error.contains("not UTF-8"), "{error}");
    let error = read("{\"é\": ?}").unwrap_err();
    assert!(error.starts_with("line 1, column 7"), "{error}");
}

#[test]
fn a_file_is_printable_ascii_in_a_fixed_layout() {
    let census = Census::new("objects\n\u{7f}/\"🎲", 0..0).unwrap();
    let expected = r#"{
  "format": "parlour-census",
  "version": 3,
  "rule": "B3/S23",
  "seed": "objects\u000a\u007f/\"\ud83c\udfb2",
  "settings": {"symmetry": "C1", "growth": false, "max_generations": 60000, "max_population": 20000, "max_period": 2048},
  "ranges": [],
  "unsettled": [],
  "objects": [
  ],
  "checksum": "#;
    assert!(census.shard().to_json().starts_with(expected));
}

#[test]
fn a_wrong_file_is_refused_with_its_cause() {
    for (right, wrong, cause) in [
        ("parlour-census", "other", "line 2, column 19: the format"),
        ("\"version\": 1", "\"version\": 4", "version 4"),
        ("\"version\": 1", "\"version\": 3", "needs `checksum`"),
        ("\"version\": 1", "\"version\": 2", "needs `settings`"),
        ("B3/S23", "B9", "in the rule"),
        ("\"seed\"", "\"salt\"", "missing field `seed`"),
        ("[7, 9]", "[2, 9]", "soups 2..3 are in two ranges"),
        ("[7, 9]", "[9, 7]", "has no soups"),
        ("[7, 9]", "[8, 9]", "soup 7 is outside the ranges"),
        ("[]", "[1]", "soup 1 is also listed as unsettled"),
        ("[]", "[2, 1]", "soup 1 is out of order"),
        ("xs4_33", "xs4_<b>", "not an apgcode"),
        ("xs4_33", "xp2_7", "used before"),
        ("\"count\": 2,", "\"count\": 0,", "the count is 0"),
        ("\"count\": 2,", "\"count\": -1,", "expected u64"),
        ("\"count\": 2,", "\"count\": 18446744073709551615,", "2^64"),
        ("\n}", "", "EOF"),
        ("{", "", "not a census shard"),
    ] {
        let error = read(&SAMPLE.replace(right, wrong)).unwrap_err();
        assert!(error.contains(cause), "{wrong}: {error}");
    }
}

fn run(options: CensusOptions, seed: &str, soups: Range<u64>) -> Shard {
    let mut census = Census::with_options(seed, soups, options).unwrap();
    census.run(Census::DEFAULT_BUDGET).unwrap();
    census.into_shard()
}

fn counts(shard: &Shard) -> BTreeMap<String, u64> {
    let objects = shard.objects();
    objects
        .map(|it| (it.apgcode().to_owned(), it.count()))
        .collect()
}

#[test]
fn the_census_agrees_with_brute_force() {
    fn agree(rule: u8, symmetry: u8, number: u32) -> TestResult {
        let rules = [
            "Life",
            "Life",
            "B38/S238",
            "B3678/S34678",
            "B36/S125",
            "B2/S34H",
            "B3/S012V",
        ];
        let options = CensusOptions::new()
            .rule(rules[usize::from(rule) % rules.len()].parse().unwrap())
            .symmetry(SoupSymmetry::ALL[usize::from(symmetry % 12).saturating_sub(5)]);
        let shard = run(options, "plain", number.into()..u64::from(number) + 1);
        let mut universe = Universe::new(&shard.soup(number.into())).unwrap();
        universe.advance(10_001).unwrap();
        let expected = plain_objects::counts(&universe.to_pattern());
        expected.map_or(TestResult::discard(), |it| {
            TestResult::from_bool(it == counts(&shard))
        })
    }
    let check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 5));
    check
        .tests(25)
        .max_tests(50)
        .min_tests_passed(25)
        .quickcheck(agree as fn(_, _, _) -> _);
}

#[test]
fn a_symmetric_soup_has_its_symmetry() {
    for &symmetry in SoupSymmetry::ALL {
        let name = symmetry.to_string();
        assert_eq!(name.to_lowercase().parse(), Ok(symmetry));
        // Under this rule every pattern is a still life.
        let soup = symmetry.soup("B/S012345678".parse().unwrap(), "sample", 1);
        let identity = IdentitySearch::new(&soup)
            .unwrap()
            .run(u64::MAX)
            .unwrap()
            .unwrap();
        let is_rows = name.starts_with(char::is_numeric) && name != "1x256";
        let expected = if is_rows {
            "C1"
        } else {
            &name.replace("1x256", "D2_+1")
        };
        assert_eq!(identity.symmetry(), expected);
    }
}

#[test]
fn a_hexagonal_object_has_one_name_in_new_shards_and_old() {
    let shard = run(
        CensusOptions::new().rule("B2/S34H".parse().unwrap()),
        "pub",
        0..2000,
    );
    assert_eq!(shard.objects().len(), 15);
    assert_eq!(shard.objects().next().unwrap().count(), 7058);
    // Two cells side by side, and two on the diagonal on which cells are neighbours.
    let old = r#"{"format": "parlour-census", "version": 1, "rule": "B2/S34H", "seed": "pub",
        "ranges": [[5000, 5003]], "unsettled": [], "objects": [
        {"apgcode": "xp2_11", "count": 3, "samples": [5000, 5002]},
        {"apgcode": "xp2_12", "count": 2, "samples": [5000, 5001]}]}"#;
    let mut old = read(old).unwrap();
    assert_eq!(counts(&old), [("xp2_3".to_owned(), 5)].into());
    assert_eq!(old.object("xp2_3").unwrap().samples(), [5000, 5001, 5002]);
    old.merge(&shard).unwrap();
    assert_eq!(old.objects().len(), 15);
}

#[test]
fn a_switch_engine_is_unsettled_unless_growth_is_named() {
    let soups = 26_014..26_015;
    assert_eq!(
        run(CensusOptions::new(), "peer", soups.clone()).unsettled(),
        [26_014]
    );
    let shard = run(CensusOptions::new().growth(true), "peer", soups);
    let engine = shard
        .object("yl144_1_16_afb5f3db909e60548f086e22ee3353ac")
        .unwrap();
    assert_eq!(
        (engine.name(), shard.total()),
        (Some("block-laying switch engine"), 1)
    );
    assert_eq!(read(&shard.to_json()).unwrap(), shard);
}

#[test]
fn a_shard_merges_only_with_one_of_the_same_settings() {
    let options = CensusOptions::new;
    let mut plain = run(options().max_generations(60_000), "sample", 0..2);
    for (options, name) in [
        (options().symmetry(SoupSymmetry::D8_1), "symmetry"),
        (options().growth(true), "growth"),
        (options().max_generations(500), "max_generations"),
        (options().max_population(u64::MAX), "max_population"),
        (options().max_period(2), "max_period"),
    ] {
        let mut shard = run(options.clone(), "sample", 2..5);
        let refusal = plain.merge(&shard).unwrap_err().to_string();
        assert!(refusal.contains(name));
        let rest = run(options.clone(), "sample", 5..9);
        shard.merge(&read(&rest.to_json()).unwrap()).unwrap();
        assert_eq!(shard, run(options, "sample", 2..9));
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_format_without_names_has_settings_only_in_version_2() {
    let head = r#"["parlour-census", 1, "B3/S23", "sample", "#;
    let settings = r#"["D8_1", false, 60000, 20000, 2048], "#;
    let read = |text: String| serde_json::from_str::<Shard>(&(text + "[], [], []]")).unwrap();
    assert_eq!(read(head.to_owned()), shard("Life", 0..0));
    assert_eq!(
        read(head.replace('1', "2") + settings).symmetry(),
        Some(SoupSymmetry::D8_1)
    );
}

#[test]
fn patterns_are_counted_up_to_the_limits() {
    let named = ["r-pentomino", "gosper-gun", "pentadecathlon", "lwss"];
    let mut patterns = named.map(|name| Pattern::builtin(name).unwrap()).to_vec();
    patterns.extend(["2o$2o90000$90000b3o!", "!"].map(|text| text.parse::<Pattern>().unwrap()));
    let run = |options: CensusOptions| {
        let mut census = Census::with_patterns(patterns.clone(), .., options).unwrap();
        census.run(Census::DEFAULT_BUDGET).unwrap();
        census.into_shard()
    };
    let short = || CensusOptions::new().max_generations(1500);
    let shard = run(short());
    assert_eq!(
        (shard.soups(), shard.total(), shard.unsettled()),
        (6, 29, &[1][..])
    );
    assert_eq!(shard.object("xs4_33").unwrap().samples(), [0, 4]);
    assert_eq!(
        (shard.symmetry(), read(&shard.to_json())),
        (None, Ok(shard))
    );
    assert_eq!(run(short().max_generations(1102)).unsettled(), [0, 1]);
    assert_eq!(run(short().max_generations(1103)).unsettled(), [1]);
    assert_eq!(run(short().max_population(100)).unsettled(), [0, 1]);
    assert_eq!(run(short().max_period(14)).unsettled(), [1, 2]);
    let guns = run(short().growth(true));
    assert!(
        guns.objects()
            .any(|it| it.apgcode().starts_with("yl30_1_5_")),
        "{guns:?}"
    );
}
