//! Keys, orientations and set operators.

use std::collections::{BTreeSet, HashSet};

use life_core::{Format, Pattern};
use quickcheck::{Gen, QuickCheck};

fn pattern(rule: &str, points: &[(i8, i8)]) -> Pattern {
    let cells = points.iter().map(|&(x, y)| (x.into(), y.into()));
    Pattern::from_cells(rule.parse().unwrap(), cells)
}

fn as_tree(pattern: &Pattern) -> Pattern {
    pattern.write(Format::Macrocell).unwrap().parse().unwrap()
}

fn points(pattern: &Pattern) -> BTreeSet<(i64, i64)> {
    pattern.cells().map(|cell| (cell.x, cell.y)).collect()
}

fn seeded() -> QuickCheck {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(20, 9))
        .tests(40)
}

#[test]
fn a_key_sees_the_cells_and_nothing_else() {
    let glider = Pattern::builtin("glider").unwrap();
    let relabelled = as_tree(&glider)
        .with_name("Other")
        .with_rule("B36/S23".parse().unwrap());
    let phases = (0..9).map(|n| glider.advanced(n).unwrap());
    let distinct = |form: fn(&Pattern) -> Pattern| {
        let all = phases.clone().chain([relabelled.clone()]);
        all.map(|one| form(&one).key())
            .collect::<HashSet<_>>()
            .len()
    };
    assert_eq!(
        [Pattern::clone, Pattern::at_origin, Pattern::canonical].map(distinct),
        [9, 4, 2]
    );
}

#[test]
fn all_orientations_evolve_alike_and_have_one_canonical_form() {
    fn agree(cells: Vec<(i8, i8)>, hexagonal: bool) -> bool {
        let cells: Vec<_> = cells.iter().map(|(x, y)| (x % 3, y % 3)).collect();
        let one = pattern(if hexagonal { "B2/S34H" } else { "Life" }, &cells);
        let later = one.advanced(2).unwrap().canonical().key();
        one.orientations().all(|turned| {
            as_tree(&turned).translate(-70, 9).canonical() == one.canonical()
                && turned.advanced(2).unwrap().canonical().key() == later
        })
    }
    seeded().quickcheck(agree as fn(_, _) -> _);
    let count = |rule| {
        pattern(rule, &[(0, 0), (1, 0), (5, 2)])
            .orientations()
            .count()
    };
    assert_eq!(["Life", "B2/S34H", "W30"].map(count), [8, 12, 1]);
}

#[test]
fn the_operators_are_those_of_sets() {
    fn agree(first: Vec<(i8, i8)>, second: Vec<(i8, i8)>) -> bool {
        let squeezed = |cells: &[(i8, i8)]| {
            cells
                .iter()
                .map(|(x, y)| (x / 64 * 64, y / 64))
                .collect::<Vec<_>>()
        };
        let [a, b] = [first, second].map(|cells| pattern("Life", &squeezed(&cells)));
        let p = points(&a);
        let q = points(&b);
        [&a | &b, &a & &b, &a - &b, &a ^ &b].map(|set| points(&set))
            == [&p | &q, &p & &q, &p - &q, &p ^ &q]
    }
    seeded().quickcheck(agree as fn(_, _) -> _);
    let far: Pattern = format!("#CXRLE Pos={},0\no!", "9".repeat(200))
        .parse()
        .unwrap();
    let near = pattern("Life", &[(0, 0)]);
    assert!((&near & &far).is_empty() && &near - &far == near);
}
