//! Identities against a plain reference, soups against lifelib's, and the fates that need leaps.

use std::collections::BTreeSet;
use std::process::Command;

use parlour::life::{
    FateKind, FateSearch, IdentitySearch, Pattern, PatternFile, Reflection, Rule, SoupSymmetry,
    Universe,
};
use parlour_benches::{output, shared, table, timed};

type Shape = BTreeSet<(i64, i64)>;

fn read(path: &str) -> Pattern {
    let bytes = std::fs::read(shared(path)).unwrap();
    PatternFile::read(&bytes).unwrap().into_pattern()
}

fn shape(pattern: &Pattern) -> Shape {
    pattern.cells().map(|cell| (cell.x, cell.y)).collect()
}

fn at_origin(shape: &Shape) -> Shape {
    let &(left, top) = shape.first().unwrap();
    shape.iter().map(|(x, y)| (x - left, y - top)).collect()
}

/// The phases of a pattern that is back within 200 generations, and the first of the next period.
fn phases(pattern: &Pattern) -> Option<Vec<Pattern>> {
    let mut universe = Universe::new(pattern).ok()?;
    let mut phases = vec![pattern.clone()];
    for _ in 0..200 {
        universe.advance(1).ok()?;
        let next = universe.to_pattern();
        let is_back = next.population() == pattern.population()
            && at_origin(&shape(&next)) == at_origin(&shape(pattern));
        phases.push(next);
        if is_back {
            return Some(phases);
        }
    }
    None
}

#[test]
#[ignore = "needs the shared LifeWiki files"]
fn heat_volatility_and_mod_agree_with_their_definitions() {
    let mut oscillators = 0;
    let mut ships = 0;
    for row in table("life/wiki/expected.tsv") {
        let file = &row[0];
        let pattern = read(&format!("life/wiki/{}", row[0]));
        let is_plain = *pattern.rule() == Rule::default() && pattern.population() < 1000;
        let Some(phases) = (is_plain && !pattern.is_empty())
            .then(|| phases(&pattern))
            .flatten()
        else {
            continue;
        };
        let shapes: Vec<Shape> = phases.iter().map(shape).collect();
        let period = shapes.len() - 1;
        let moves = shapes.last() != shapes.first();
        let changes: usize = shapes.windows(2).map(|two| (&two[0] ^ &two[1]).len()).sum();
        let ever: Shape = shapes.iter().flatten().copied().collect();
        let always = (ever.iter()).filter(|at| !moves && shapes.iter().all(|it| it.contains(at)));
        let volatility = (ever.len() - always.count()) as f64 / ever.len() as f64;
        let mirrored = pattern.reflect(Reflection::LeftRight);
        let turned = (0..4).flat_map(|turns| [pattern.rotate(turns), mirrored.rotate(turns)]);
        let images: Vec<Shape> = turned.map(|image| at_origin(&shape(&image))).collect();
        let modulus = (1..=period).find(|&time| images.contains(&at_origin(&shapes[time])));

        let mut search = IdentitySearch::new(&pattern).unwrap();
        let found = search
            .run(IdentitySearch::DEFAULT_BUDGET)
            .unwrap()
            .expect(file);
        assert_eq!(
            (
                found.period() as usize,
                found.modulus() as usize,
                found.heat(),
                found.volatility()
            ),
            (
                period,
                modulus.unwrap(),
                changes as f64 / period as f64,
                volatility
            ),
            "{file}"
        );
        oscillators += u32::from(period > 1 && !moves);
        ships += u32::from(moves);
    }
    println!("{oscillators} oscillators and {ships} ships");
    assert!(oscillators > 250 && ships > 50);
}

#[test]
#[ignore = "needs lifelib, in `$LIFELIB_PYTHON` or else in `python3`"]
fn symmetric_soups_are_the_mirror_images_of_lifelibs() {
    let texts = [("k_parlour", 0), ("k_parlour", 12_345), ("l_parlour", 7)];
    let soups = || (SoupSymmetry::ALL.iter()).flat_map(|it| texts.map(|(seed, n)| (it, seed, n)));
    let printed = output(
        Command::new(std::env::var("LIFELIB_PYTHON").unwrap_or("python3".into()))
            .arg(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/tests/lifelib_soups.py"
            ))
            .args(soups().map(|(symmetry, seed, number)| format!("{symmetry}:{seed}{number}"))),
    );
    let lines = Vec::from_iter(
        printed
            .lines()
            .filter_map(|line| line.strip_prefix("cells ")),
    );
    assert_eq!(lines.len(), soups().count());
    for ((symmetry, seed, number), line) in soups().zip(lines) {
        let pairs = line.split(' ').map(|pair| pair.split_once(',').unwrap());
        let theirs = pairs.map(|(x, y)| (-x.parse::<i64>().unwrap(), y.parse().unwrap()));
        let ours = shape(&symmetry.soup(Rule::default(), seed, number));
        assert_eq!(
            at_origin(&ours),
            at_origin(&theirs.collect()),
            "{symmetry} {seed}{number}"
        );
    }
}

#[test]
#[ignore = "needs the shared files"]
fn slow_patterns_are_decided_within_a_few_seconds_of_work() {
    for (file, kind, period) in [
        ("cases/far-block.rle", FateKind::Dies, None),
        ("cases/near-miss.rle", FateKind::Settles, Some(4)),
        (
            "life/wiki/otcametapixel.rle",
            FateKind::Oscillator,
            Some(35_328),
        ),
        ("life/large/period59gun.rle", FateKind::Grows, Some(59)),
    ] {
        let mut search = FateSearch::new(&read(file)).unwrap();
        let (fate, seconds) = timed(|| search.run(200_000_000).unwrap());
        println!("{file}: {seconds:.2} s, {} units, {fate}", search.work());
        assert_eq!((fate.kind(), fate.period()), (kind, period), "{file}");
    }
}

#[test]
#[ignore = "needs the shared LifeWiki files"]
fn no_sawtooth_is_said_to_grow() {
    let rows = table("life/wiki/expected.tsv");
    let files = Vec::from_iter(
        rows.iter()
            .map(|row| &row[0])
            .filter(|file| file.contains("saw")),
    );
    assert!(files.len() >= 9);
    for file in files {
        let mut search = FateSearch::new(&read(&format!("life/wiki/{file}"))).unwrap();
        let fate = search.run(20_000_000).unwrap();
        println!("{file}: {fate} at {}", search.generation());
        assert_eq!(fate.kind(), FateKind::Unknown, "{file}: {fate}");
    }
}
