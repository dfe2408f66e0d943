//! Fates and parents against what LifeWiki, Golly and the lists of ships say of their patterns.

use parlour::life::fate::EmitterKind;
use parlour::life::{
    Fate, FateKind, FateSearch, IdentitySearch, ParentOutcome, ParentSearch, Pattern, PatternFile,
    Rule, Universe,
};
use parlour_benches::{GOLLY_PATTERNS, shared, table, timed};

fn wiki() -> impl Iterator<Item = (String, Pattern)> {
    table("life/wiki/expected.tsv").into_iter().map(|row| {
        let bytes = std::fs::read(shared(&format!("life/wiki/{}", row[0]))).unwrap();
        let pattern = PatternFile::read(&bytes).unwrap().into_pattern();
        (row[0].clone(), pattern)
    })
}

/// Files whose period is not the first that their comment states.
const EXCEPTIONS: [(&str, u64); 2] = [
    // Its comment says 4, but its cells are back only after 8 generations.
    ("stilllifetagalong.rle", 8),
    // The stream has period 784, but the gun turns 15 still lifes on and off with each ship.
    ("6enginecordershipgun.rle", 2 * 784),
];

fn words(pattern: &Pattern) -> Vec<String> {
    let prose = pattern
        .comments()
        .filter(|line| !line.contains("conwaylife.com"));
    let words = prose.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != ','));
    let words = words.map(|word| word.replace(',', "").to_lowercase());
    words.filter(|word| !word.is_empty()).collect()
}

/// The first number that comes right after a word.
fn stated(words: &[String], word: &str) -> Option<u64> {
    words
        .windows(2)
        .find_map(|pair| (pair[0] == word).then(|| pair[1].parse().ok())?)
}

fn fate(pattern: &Pattern) -> Fate {
    FateSearch::new(pattern).unwrap().run(500_000_000).unwrap()
}

#[test]
#[ignore = "needs the shared LifeWiki files"]
fn stated_periods_are_found() {
    let mut checked = 0;
    for (file, pattern) in wiki().filter(|(file, _)| !file.contains("_synth")) {
        let words = words(&pattern);
        let has = |any: &[&str]| words.iter().any(|word| any.contains(&word.as_str()));
        // A file holds only a piece of an endless fuse, and a collection has no one period.
        let period = stated(&words, "period").filter(|_| !has(&["fuse", "wick", "collection"]));
        let Some(period) = period else {
            continue;
        };
        let exception = EXCEPTIONS.iter().find(|exception| exception.0 == file);
        let fate = fate(&pattern);
        assert_eq!(
            fate.period(),
            Some(exception.map_or(period, |it| it.1)),
            "{file}: {fate}"
        );
        let kind_fits = match fate.kind() {
            FateKind::Oscillator => has(&["oscillator"]) || !has(&["spaceship", "gun", "puffer"]),
            FateKind::Spaceship | FateKind::Grows => !has(&["oscillator"]) || has(&["gun"]),
            _ => false,
        };
        assert!(kind_fits, "{file}: {fate}");
        checked += 1;
    }
    println!("{checked} stated periods");
    assert!(checked > 250);
}

/// The number that follows `p` or `period` at the start of a gun's name, or else in its comments.
fn gun_period(file: &str, pattern: &Pattern) -> Option<u64> {
    let in_name = || {
        let rest = file.strip_prefix("period").or(file.strip_prefix('p'))?;
        rest.split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    };
    stated(&words(pattern), "period").or_else(in_name)
}

#[test]
#[ignore = "needs the shared LifeWiki files"]
fn guns_have_their_stated_periods() {
    let mut checked = 0;
    for (file, pattern) in wiki().filter(|(file, _)| file.contains("gun")) {
        let Some(period) = gun_period(&file, &pattern) else {
            continue;
        };
        // Both fire at the stated period, but their cells take several shots to repeat.
        let shots = match file.as_str() {
            "period14glidergun.rle" => 5,
            "6enginecordershipgun.rle" => 2,
            _ => 1,
        };
        let mut search = FateSearch::new(&pattern).unwrap();
        let fate = search.run(FateSearch::DEFAULT_BUDGET).unwrap();
        let gun = search.emitter().expect(&file);
        assert_eq!(
            (gun.kind(), gun.period()),
            (EmitterKind::Gun, shots * period),
            "{file}"
        );
        assert!(fate.is_proved() || file.contains("cordership"), "{file}");
        checked += 1;
    }
    assert!(checked > 25, "{checked}");
}

#[test]
#[ignore = "needs Golly's patterns"]
fn a_puffer_that_mirrors_itself_far_behind_its_front_has_its_whole_period() {
    let bytes = std::fs::read(format!("{GOLLY_PATTERNS}/Life/Puffers/puffer-2c5.rle")).unwrap();
    let fate = fate(&PatternFile::read(&bytes).unwrap().into_pattern());
    assert_eq!((fate.period(), fate.is_proved()), (Some(10_150), true));
}

#[test]
#[ignore = "needs the shared lists of ships"]
fn listed_ships_have_their_stated_periods_and_speeds() {
    // The fields of dx, dy and the period, counted back from a line's cells.
    for (file, separator, fields) in [
        ("sample.sss", ',', [3, 2, 1]),
        ("gliders.db.txt", ':', [4, 3, 5]),
    ] {
        let text = std::fs::read_to_string(shared(&format!("life/ships/{file}"))).unwrap();
        let list = PatternFile::read(text.as_bytes()).unwrap();
        assert_eq!(list.patterns().len(), text.lines().count());
        for (line, pattern) in text.lines().zip(list.patterns()) {
            let [dx, dy, period] = fields.map(|back| {
                let field = line.rsplit(separator).nth(back).unwrap();
                let number = field.trim().split('/').next().unwrap();
                number.parse::<i64>().unwrap().unsigned_abs()
            });
            let mut search = IdentitySearch::new(pattern).unwrap();
            let ship = search
                .run(IdentitySearch::DEFAULT_BUDGET)
                .unwrap()
                .expect(line);
            let (across, down) = ship.displacement();
            let found = speed(across.unsigned_abs(), down.unsigned_abs());
            assert_eq!((ship.period(), found), (period, speed(dx, dy)), "{line}");
            if separator == ':' {
                let rule = |at| line.split(':').nth(at).unwrap().parse::<Rule>().ok();
                assert_eq!(ship.min_rule(), rule(2).as_ref(), "{line}");
                assert_eq!(ship.max_rule(), rule(3).as_ref(), "{line}");
            }
        }
    }
}

/// A displacement, whatever its direction.
fn speed(dx: u64, dy: u64) -> (u64, u64) {
    (dx.max(dy), dx.min(dy))
}

#[test]
#[ignore = "needs the shared LifeWiki files"]
fn stated_lifespans_are_found() {
    let mut checked = 0;
    for (file, pattern) in wiki() {
        if let Some(lifespan) = stated(&words(&pattern), "lifespan") {
            let fate = fate(&pattern);
            assert_eq!(fate.generation(), Some(&lifespan.into()), "{file}: {fate}");
            checked += 1;
        }
    }
    println!("{checked} stated lifespans");
    assert!(checked > 10);
}

#[test]
#[ignore = "needs the shared LifeWiki files"]
fn the_gardens_of_eden_are_proved() {
    let gardens: Vec<_> = wiki()
        .filter(|(file, _)| file.starts_with("gardenofeden"))
        .collect();
    assert_eq!(gardens.len(), 5);
    for (file, pattern) in gardens {
        let (outcome, seconds) = timed(|| ParentSearch::new(&pattern).unwrap().run(500_000_000));
        println!("{file}: {seconds:.2} s");
        assert_eq!(outcome, ParentOutcome::GardenOfEden, "{file}");
    }
}

#[test]
#[ignore = "slow"]
fn the_children_of_soups_have_parents() {
    let next = |pattern: &Pattern| {
        let mut universe = Universe::new(pattern).unwrap();
        universe.advance(1).unwrap();
        universe.to_pattern()
    };
    for seed in 0..20 {
        let child = next(&Pattern::soup(Rule::default(), 18, 18, 0.5, seed).unwrap());
        let (outcome, seconds) = timed(|| ParentSearch::new(&child).unwrap().run(500_000_000));
        println!("soup {seed}: {seconds:.2} s, {outcome}");
        assert!(matches!(outcome, ParentOutcome::Found(parent) if next(&parent) == child));
    }
}
