//! A `Universe` on a bounded grid loses no cell, and sees across joined edges.

use std::collections::BTreeSet;

use life_core::{Format, Pattern, Rect, Rule, Universe, UniverseError, Viewport};
use quickcheck::{Gen, QuickCheck};

const JOINED: [&str; 10] = [
    "T7,12", "T7,0", "T0,9", "T9+2,8", "T8,9-4", "K8*,9", "K8*+1,9", "K9,8*", "C8,9", "S9",
];

fn seeded() -> QuickCheck {
    QuickCheck::new().rng(Gen::from_size_and_seed(40, 1))
}

fn life_on(grid: &str) -> Rule {
    format!("B3/S23:{grid}").parse().unwrap()
}

fn points(universe: &Universe) -> BTreeSet<(i64, i64)> {
    universe.cells().map(|cell| (cell.x, cell.y)).collect()
}

fn picture(universe: &Universe, viewport: Viewport) -> Vec<u8> {
    let mut bytes = vec![9; (viewport.width() * viewport.height()) as usize];
    universe.render(&viewport, &mut bytes).unwrap();
    bytes
}

#[test]
fn a_pattern_that_fits_keeps_its_cells_and_its_future_wherever_it_lay() {
    let gun = Pattern::builtin("gosper-gun").unwrap();
    let as_tree: Pattern = gun.write(Format::Macrocell).unwrap().parse().unwrap();
    let expected = gun.advanced(30).unwrap().population();
    for grid in [
        "T64,64", "P64,64", "T0,30", "P50,0", "K64*,64", "T64+5,64", "C64,64", "S64",
    ] {
        for (dx, dy) in [(0, 0), (20, 28), (-1000, 77), (i64::MAX, i64::MIN)] {
            for gun in [&gun, &as_tree] {
                let is_endless = grid.contains(",0") || grid.contains("T0");
                if is_endless && dx == i64::MAX {
                    continue;
                }
                let pattern = gun.translate(dx, dy).with_rule(life_on(grid));
                let mut universe = Universe::new(&pattern).unwrap();
                assert_eq!(universe.population(), 36, "{grid} from {dx}, {dy}");
                universe.advance(30).unwrap();
                assert_eq!(universe.population(), expected, "{grid} from {dx}, {dy}");
            }
        }
    }
}

#[test]
fn a_pattern_that_cannot_fit_is_refused_with_both_sizes() {
    let gun = Pattern::builtin("gosper-gun").unwrap();
    for grid in ["P20,20", "T35,9", "T0,8", "K40*,8"] {
        let refusal = Universe::new(&gun.clone().with_rule(life_on(grid))).unwrap_err();
        assert!(matches!(refusal, UniverseError::DoesNotFit { .. }));
        assert!(refusal.to_string().contains("36 x 9"), "{refusal}");
    }
    assert_eq!(
        Universe::new(&gun.with_rule(life_on("P36,9")))
            .unwrap()
            .population(),
        36
    );
}

#[test]
fn a_new_rule_and_a_paste_move_cells_in_from_a_plane_s_edge() {
    let mut universe = Universe::new(&"6o!".parse().unwrap()).unwrap();
    universe.set_rule(life_on("P8,8")).unwrap();
    assert_eq!(
        universe.bounds().unwrap().to_rect(),
        Some(Rect::new(-3, 0, 6, 1))
    );
    universe.clear(Rect::new(-9, -9, 20, 20)).unwrap();
    universe
        .paste(&Pattern::builtin("block").unwrap(), 100, -5)
        .unwrap();
    assert_eq!(
        universe.bounds().unwrap().to_rect(),
        Some(Rect::new(2, -4, 2, 2))
    );
    assert_eq!(universe.get(10, -4), 0);
}

#[test]
fn a_picture_that_is_put_on_a_torus_from_the_origin_reads_back_whole() {
    let soup = Pattern::soup(Rule::default(), 64, 64, 0.5, 3)
        .unwrap()
        .translate(0, 0);
    let plane = Universe::new(&soup).unwrap();
    let torus = Universe::new(&soup.with_rule(life_on("T64,64"))).unwrap();
    for zoom in 0..7 {
        let viewport = Viewport::new(0, 0, 64 >> zoom, 64 >> zoom).zoom_out(zoom);
        assert_eq!(
            picture(&torus, viewport),
            picture(&plane, viewport),
            "{zoom}"
        );
    }
}

#[test]
fn a_wide_view_that_is_zoomed_out_shows_a_torus_once() {
    let soup = Pattern::soup(life_on("T131,150"), 131, 150, 0.4, 1).unwrap();
    let torus = Universe::new(&soup).unwrap();
    let plane = Universe::new(&torus.to_pattern().with_rule(Rule::default())).unwrap();
    for zoom in [1, 2, 3, 4, 7, 40, 70] {
        let viewport = Viewport::new(-50, -45, 101, 90).zoom_out(zoom);
        assert_eq!(
            picture(&torus, viewport),
            picture(&plane, viewport),
            "{zoom}"
        );
    }
}

#[test]
fn edits_wrap_round_a_torus_as_remainders_do() {
    fn agree(cells: Vec<(u8, u8)>, dx: i64, rect: (i8, i8, u8, u8), is_tube: bool) -> bool {
        let wrap = |x: i128, y: i64| {
            let y = if is_tube {
                y
            } else {
                (y + 6).rem_euclid(12) - 6
            };
            ((x + 3).rem_euclid(7) as i64 - 3, y)
        };
        let cells = cells
            .iter()
            .map(|&(x, y)| (i64::from(x % 7), i64::from(y % 12)));
        let moved = |(x, y): (i64, i64)| wrap(i128::from(x) + i128::from(dx), y);
        let mut expected: BTreeSet<_> = cells.clone().map(moved).collect();
        let mut universe = Universe::empty(life_on(if is_tube { "T7,0" } else { "T7,12" }));
        universe
            .paste(&Pattern::from_cells(Rule::default(), cells), dx, 0)
            .unwrap();

        let x = i64::from(rect.0);
        let y = i64::from(rect.1);
        let width = i64::from(rect.2 % 9);
        let height = i64::from(rect.3 % 14);
        universe
            .clear(Rect::new(x, y, width as u64, height as u64))
            .unwrap();
        for across in 0..width {
            for down in 0..height {
                expected.remove(&wrap((x + across).into(), y + down));
            }
        }
        universe.set(dx, y, 1).unwrap();
        expected.insert(wrap(dx.into(), y));
        points(&universe) == expected
    }
    seeded().quickcheck(agree as fn(_, _, _, _) -> _);
}

/// The grid, unrolled over the plane, must evolve there as it does itself.
#[test]
fn what_shows_past_any_joined_edge_evolves_as_the_grid_does() {
    for grid in JOINED {
        let soup = Pattern::soup(life_on(grid), 7, 8, 0.5, 5).unwrap();
        let mut universe = Universe::new(&soup).unwrap();
        let viewport = Viewport::new(-37, -41, 80, 80);
        let places = || (-41..39).flat_map(|y| (-37..43).map(move |x| (x, y)));
        let bytes = picture(&universe, viewport);
        assert!(
            places()
                .map(|(x, y)| universe.get(x, y))
                .eq(bytes.iter().copied()),
            "{grid}"
        );

        let alive = places().zip(bytes).filter(|&(_, state)| state == 1);
        let unrolled = Pattern::from_cells(Rule::default(), alive.map(|(place, _)| place));
        assert!(unrolled.population().to_f64() > 100.0);
        let unrolled = unrolled.advanced(3).unwrap();
        universe.advance(3).unwrap();
        for (x, y) in places().filter(|&(x, y)| x.abs() < 33 && y.abs() < 33) {
            assert_eq!(universe.get(x, y), unrolled.get(x, y), "{grid} at {x}, {y}");
        }
    }
}

#[test]
fn a_paste_over_any_joined_edge_reads_back_where_it_was_put() {
    let glider = Pattern::builtin("glider").unwrap();
    for grid in JOINED {
        for (dx, dy) in [(3, -1), (-1, 3), (-1 + 8 * 9 * 14, -1)] {
            let mut universe = Universe::empty(life_on(grid));
            universe.paste(&glider, dx, dy).unwrap();
            assert_eq!(universe.population(), 5, "{grid}");
            assert!(
                glider
                    .cells()
                    .all(|cell| universe.get(cell.x + dx, cell.y + dy) == 1),
                "{grid}"
            );
        }
    }
}
