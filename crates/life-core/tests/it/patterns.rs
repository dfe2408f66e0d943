//! Operations on patterns, in both of their forms, against a plain map of cells.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use life_core::{Cell, Combination, Count, Format, Pattern, PatternError, Rect, Reflection, Rule};
use quickcheck::{Gen, QuickCheck};

/// States by `(y, x)`, which is reading order.
type Model = BTreeMap<(i64, i64), u8>;

type Points = Vec<(i8, i8, u8)>;

fn model(points: &Points) -> Model {
    points
        .iter()
        .map(|&(x, y, state)| (((y / 8).into(), x.into()), 1 + state % 6))
        .collect()
}

fn cells(model: &Model) -> impl Iterator<Item = Cell> {
    model.iter().map(|(&(y, x), &state)| Cell { x, y, state })
}

/// As strips, and as a quadtree.
fn forms(model: &Model) -> [Pattern; 2] {
    let strips = Pattern::from_cells("/2/7".parse().unwrap(), cells(model));
    [
        strips.write(Format::Macrocell).unwrap().parse().unwrap(),
        strips,
    ]
}

fn holds(pattern: &Pattern, model: &Model) -> bool {
    let span = |axis: fn(Cell) -> i64| {
        Some((cells(model).map(axis).min()?, cells(model).map(axis).max()?))
    };
    let rect = span(|cell| cell.x)
        .zip(span(|cell| cell.y))
        .map(|(x, y)| Rect::new(x.0, y.0, x.1.abs_diff(x.0) + 1, y.1.abs_diff(y.0) + 1));
    pattern.cells().eq(cells(model))
        && pattern.population() == model.len() as u64
        && pattern.bounds().and_then(|bounds| bounds.to_rect()) == rect
        && cells(model).all(|Cell { x, y, state }| {
            pattern.get(x, y) == state
                && pattern.get(x + 1, y) == *model.get(&(y, x + 1)).unwrap_or(&0)
        })
}

fn moved(model: &Model, to: impl Fn(i64, i64) -> (i64, i64)) -> Model {
    cells(model)
        .map(|cell| (to(cell.x, cell.y), cell.state))
        .map(|((x, y), state)| ((y, x), state))
        .collect()
}

fn seeded() -> QuickCheck {
    QuickCheck::new().rng(Gen::from_size_and_seed(150, 3))
}

#[test]
fn moves_turns_and_mirrors_agree_with_the_model() {
    fn agree(points: Points, dx: i32, dy: i32) -> bool {
        let model = model(&points);
        let dx = i64::from(dx);
        let dy = i64::from(dy);
        forms(&model).iter().all(|pattern| {
            let pattern = pattern.translate(dx, dy);
            let model = moved(&model, |x, y| (x + dx, y + dy));
            holds(&pattern, &model)
                && holds(&pattern.rotate(1), &moved(&model, |x, y| (-y, x)))
                && holds(&pattern.rotate(6), &moved(&model, |x, y| (-x, -y)))
                && holds(&pattern.rotate(-1), &moved(&model, |x, y| (y, -x)))
                && holds(
                    &pattern.reflect(Reflection::LeftRight),
                    &moved(&model, |x, y| (-x, y)),
                )
                && holds(
                    &pattern.reflect(Reflection::TopBottom),
                    &moved(&model, |x, y| (x, -y)),
                )
                && holds(
                    &pattern.reflect(Reflection::Diagonal),
                    &moved(&model, |x, y| (y, x)),
                )
                && holds(
                    &pattern.reflect(Reflection::AntiDiagonal),
                    &moved(&model, |x, y| (-y, -x)),
                )
        })
    }
    seeded().quickcheck(agree as fn(_, _, _) -> _);
}

#[test]
fn cropping_and_losing_states_agree_with_the_model() {
    fn agree(points: Points, (x, y, width, height): (i8, i8, u8, u8), highest: u8) -> bool {
        let model = model(&points);
        let highest = 1 + highest % 6;
        let rect = Rect::new(x.into(), (y / 8).into(), width.into(), (height / 8).into());
        let inside = model
            .iter()
            .filter(|((y, x), _)| rect.contains(*x, *y))
            .map(|(&at, &state)| (at, state))
            .collect();
        // Dying cells are left out where the only state left is alive.
        let lowered = model
            .iter()
            .filter(|&(_, &state)| state == 1 || highest > 1)
            .map(|(&at, &state)| (at, state.min(highest)))
            .collect();
        let rule: Rule = format!("/2/{}", highest + 1).parse().unwrap();
        forms(&model).into_iter().all(|pattern| {
            holds(&pattern.crop(rect), &inside) && holds(&pattern.with_rule(rule.clone()), &lowered)
        })
    }
    seeded().tests(300).quickcheck(agree as fn(_, _, _) -> _);
}

#[test]
fn combining_and_equality_agree_with_the_model() {
    fn agree(first: Points, second: Points) -> bool {
        let second = [&second, &first[..first.len() / 2]].concat();
        let first = model(&first);
        let second = model(&second);
        let kept = |keep: fn(Option<u8>, Option<u8>) -> Option<u8>| -> Model {
            let state = |at| keep(first.get(at).copied(), second.get(at).copied());
            first
                .keys()
                .chain(second.keys())
                .filter_map(|at| Some((*at, state(at)?)))
                .collect()
        };
        let expected = [
            (Combination::Union, kept(|a, b| b.or(a))),
            (Combination::Intersection, kept(|a, b| b.and(a))),
            (
                Combination::Difference,
                kept(|a, b| a.filter(|_| b.is_none())),
            ),
            (Combination::SymmetricDifference, kept(Option::xor)),
        ];
        let [tree, strips] = forms(&first);
        let others = forms(&second);
        let hasher = RandomState::new();
        let combines = |a: &Pattern, b| {
            expected
                .iter()
                .all(|(how, model)| holds(&a.combine(b, *how).unwrap(), model))
        };
        tree == strips
            && hasher.hash_one(&tree) == hasher.hash_one(&strips)
            && others.iter().all(|other| {
                combines(&tree, other)
                    && combines(&strips, other)
                    && (tree == *other) == (first == second)
            })
    }
    seeded().quickcheck(agree as fn(_, _) -> _);
}

/// Blocks, four cells apart, that fill a square of side 2^`level`.
pub(crate) fn blocks(level: u32) -> Pattern {
    let nodes: String = (4..=level)
        .map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3))
        .collect();
    format!("[M2]\n**..**$**..**$$$**..**$**..**$\n{nodes}")
        .parse()
        .unwrap()
}

#[test]
fn a_huge_quadtree_is_never_expanded() {
    let blocks = blocks(100);
    assert_eq!(blocks.population(), Count::power_of_two(198));
    let turned = blocks.translate(2, 2).rotate(1).rotate(3);
    let both = blocks.combine(&turned, Combination::Union).unwrap();
    assert_eq!(both.population(), Count::power_of_two(199));
    assert_eq!(
        both.combine(&turned, Combination::Difference).unwrap(),
        blocks
    );
    assert_ne!(blocks.translate(4, 0), blocks);
    assert_eq!(
        blocks.crop(Rect::new(-7, 3, 1 << 20, 1 << 40)).population(),
        1 << 58
    );
    let first: Vec<_> = blocks
        .cells()
        .take(3)
        .map(|cell| (cell.x - i64::MIN, cell.y - i64::MIN))
        .collect();
    assert_eq!(first, [(0, 1), (1, 1), (4, 1)]);
    assert_eq!(both.to_string().parse::<Pattern>().unwrap(), both);
}

#[test]
fn a_quadtree_too_large_to_unfold_at_once_is_visited_in_order() {
    let blocks = blocks(12);
    assert!(blocks.cells().is_sorted_by_key(|cell| (cell.y, cell.x)));
    assert_eq!(blocks.cells().count(), 1 << 22);
}

#[test]
fn cells_survive_a_trip_beyond_64_bits() {
    let corners = Pattern::from_cells(
        Rule::default(),
        [(i64::MIN, i64::MIN), (i64::MAX, i64::MAX), (0, 0)],
    );
    assert_eq!(corners.bounds().unwrap().width(), &Count::power_of_two(64));
    let away = corners.translate(i64::MAX, 1).rotate(2);
    assert_eq!((away.population(), away.cells().count()), (3.into(), 2));
    assert_eq!(away.rotate(2).translate(-i64::MAX, -1), corners);
    let far = blocks(512);
    assert_eq!(
        far.combine(&far.translate(9, 0), Combination::Union),
        Err(PatternError::TooWide)
    );
}

#[test]
fn a_pattern_without_a_position_is_centred_on_a_grid() {
    let corner = |pattern: Pattern, rule: &str| {
        let rect = pattern
            .with_rule(rule.parse().unwrap())
            .bounds()
            .unwrap()
            .to_rect()
            .unwrap();
        (rect.x(), rect.y())
    };
    let row: Pattern = "x = 5, y = 1, rule = Life:T9,9\n5o!".parse().unwrap();
    assert_eq!(corner(row.clone(), "Life"), (0, 0));
    assert_eq!(corner(row.clone(), "Life:T0,9"), (-2, 0));
    assert_eq!(corner(row.clone(), "Life:P3,8"), (-1, -4));
    assert_eq!(corner(row.translate(0, 1), "Life"), (-2, 1));
}

#[test]
fn soups_keep_their_seed_density_and_colours() {
    let soup = |rule: &str, side, density, seed| {
        Pattern::soup(rule.parse().unwrap(), side, side, density, seed)
    };
    // The low bytes of SplitMix64's first words for the seed 0 are af, f4 and 4f.
    assert_eq!(
        soup("Life", 3, 0.5, 0).unwrap(),
        "OOO\n..O\nOOO".parse().unwrap()
    );
    assert_ne!(soup("Life", 16, 0.5, 1), soup("Life", 16, 0.5, 2));
    for density in [0.0, 0.1, 0.37, 1.0] {
        let share = soup("Life", 300, density, 5).unwrap().population().to_f64() / 90_000.0;
        assert!((share - density).abs() < 0.01, "{share} for {density}");
    }
    let colours = soup("QuadLife", 20, 0.5, 1)
        .unwrap()
        .cells()
        .fold(0, |seen, cell| seen | 1 << cell.state);
    assert_eq!(colours, 0b11110);
    assert_eq!(soup("Life", 8, f64::NAN, 0), Err(PatternError::Density));
    assert_eq!(
        soup("Life", u32::MAX, 0.5, 0),
        Err(PatternError::SoupTooLarge)
    );
}

#[test]
fn a_buffer_gives_the_same_cells_as_a_list() {
    fn agree(states: Vec<u8>, width: u8, on_torus: bool) -> bool {
        let width = usize::from(width) + 1;
        let states = &states.repeat(5);
        let states = &states[..states.len() / width * width];
        let rule: Rule = if on_torus {
            "/2/256:T999,999"
        } else {
            "/2/256"
        }
        .parse()
        .unwrap();
        let centred = |side: usize| if on_torus { -(side as i64 / 2) } else { 0 };
        let (left, top) = (centred(width), centred(states.len() / width));
        let cells = states.iter().enumerate().map(|(at, &state)| Cell {
            x: left + (at % width) as i64,
            y: top + (at / width) as i64,
            state,
        });
        Pattern::from_states(rule.clone(), width, states) == Ok(Pattern::from_cells(rule, cells))
    }
    seeded().quickcheck(agree as fn(_, _, _) -> _);
    let error = |width: i32, states: &[u8]| {
        Pattern::from_states(Rule::default(), width, states)
            .unwrap_err()
            .to_string()
    };
    assert!(error(2, &[0, 1, 255, 0]).starts_with("state 255, in column 0 of row 1"));
    assert!(
        [2, 0, -3]
            .iter()
            .all(|&width| error(width, &[1; 3]).contains("whole number of rows"))
    );
}

#[test]
fn a_pattern_that_fits_is_wrapped_or_moved_on_to_its_grid() {
    fn agree(points: Points, dx: i32, dy: i32, width: u8) -> bool {
        let width = i64::from(width) + 256;
        let model = moved(&model(&points), |x, y| {
            (x + i64::from(dx), y + i64::from(dy))
        });
        let wrap = |at: i64, side: i64| (at + side / 2).rem_euclid(side) - side / 2;
        let wrapped = moved(&model, |x, y| (wrap(x, width), wrap(y, 33)));
        forms(&model).into_iter().all(|pattern| {
            let on = |grid: &str| {
                let rule = format!("/2/7:{grid}{width},33").parse().unwrap();
                pattern.clone().with_rule(rule).on_grid().unwrap()
            };
            let moved_in = on("P");
            let grid = moved_in.rule().grid();
            holds(&on("T"), &wrapped)
                && moved_in.at_origin().key() == pattern.at_origin().key()
                && moved_in.cells().all(|cell| grid.contains(cell.x, cell.y))
        })
    }
    seeded().tests(40).quickcheck(agree as fn(_, _, _, _) -> _);
}

#[test]
fn connected_parts_agree_with_a_flood_fill() {
    fn agree(points: Points, reach: u8, is_hexagonal: bool, is_torus: bool) -> bool {
        let model = model(&points);
        let reach = i64::from(reach % 9);
        let wrap = |by: i64, side: i64| {
            if is_torus {
                (by + side / 2).rem_euclid(side) - side / 2
            } else {
                by
            }
        };
        let is_near = |a: &Cell, b: &Cell| {
            let (dx, dy) = (wrap(a.x - b.x, 256), wrap(a.y - b.y, 32));
            let third_axis = if is_hexagonal { dx - dy } else { 0 };
            [dx, dy, third_axis]
                .iter()
                .all(|steps| steps.abs() <= reach)
        };
        let mut left: Vec<Cell> = cells(&model).collect();
        let mut expected = Vec::new();
        while !left.is_empty() {
            let mut part = vec![left.remove(0)];
            while let Some(at) = left.iter().position(|a| part.iter().any(|b| is_near(a, b))) {
                part.push(left.remove(at));
            }
            part.sort_by_key(|cell| (cell.y, cell.x));
            expected.push(part);
        }
        let rule = if is_hexagonal { "/2/7H" } else { "/2/7" };
        let grid = if is_torus { ":T256,32" } else { "" };
        forms(&model).into_iter().all(|pattern| {
            let pattern = pattern.with_rule(format!("{rule}{grid}").parse().unwrap());
            let parts = pattern.connected_parts(reach as u16).unwrap();
            parts
                .iter()
                .map(|part| Vec::from_iter(part.cells()))
                .eq(expected.iter().cloned())
        })
    }
    seeded().quickcheck(agree as fn(_, _, _, _) -> _);
    assert_eq!(
        blocks(40).connected_parts(1),
        Err(PatternError::TooLargeToSplit)
    );
}

#[test]
fn the_canonical_form_is_the_least_orientation() {
    fn agree(points: Points) -> bool {
        let [_, pattern] = forms(&model(&points));
        // Higher states come first, and a live cell before a dead one.
        let order = |form: &Pattern| {
            let size = form
                .bounds()
                .map(|bounds| (bounds.height().clone(), bounds.width().clone()));
            let cells = form.cells().map(|cell| (cell.y, cell.x, !cell.state));
            (size, cells.collect::<Vec<_>>())
        };
        let square = pattern.crop(Rect::new(-9, -9, 18, 18));
        [pattern, square]
            .iter()
            .all(|one| Some(one.canonical()) == one.orientations().min_by_key(order))
    }
    seeded().quickcheck(agree as fn(_) -> _);
    let corner = blocks(20) - blocks(20).crop(Rect::new(0, 0, 1 << 19, 1 << 18));
    assert_eq!(corner.rotate(1).canonical(), corner.canonical());
}

#[test]
fn cells_may_come_in_any_order_and_the_later_counts() {
    fn agree(points: Points) -> bool {
        let cell = |&(x, y, state): &(i8, i8, u8)| Cell {
            x: x.into(),
            y: (y / 8).into(),
            state: 1 + state % 6,
        };
        holds(
            &Pattern::from_cells("/2/7".parse().unwrap(), points.iter().map(cell)),
            &model(&points),
        )
    }
    seeded().quickcheck(agree as fn(_) -> _);
}

#[test]
fn a_dense_soup_turns_alike_in_both_forms() {
    let strips = Pattern::soup("QuadLife".parse().unwrap(), 150, 90, 0.5, 1)
        .unwrap()
        .translate(-70, -3);
    let tree: Pattern = strips.write(Format::Macrocell).unwrap().parse().unwrap();
    assert_eq!(strips.rotate(1), tree.rotate(1));
    assert_eq!(strips.canonical(), tree.canonical());
}

#[test]
fn built_in_patterns_have_their_known_populations_and_periods() {
    // A period of 0 is for a pattern that does not come back.
    let known = [
        (4, 1),
        (6, 1),
        (7, 1),
        (5, 1),
        (4, 1),
        (7, 1),
        (8, 1),
        (6, 1),
        (7, 1),
        (6, 1),
        (8, 1),
        (6, 1),
        (6, 1),
        (19, 1),
        (24, 1),
        (3, 2),
        (6, 2),
        (8, 2),
        (6, 2),
        (12, 2),
        (48, 3),
        (12, 15),
        (18, 8),
        (20, 30),
        (5, 4),
        (9, 4),
        (11, 4),
        (13, 4),
        (28, 10),
        (36, 0),
        (36, 0),
        (5, 0),
        (7, 0),
        (7, 0),
        (7, 0),
        (6, 0),
        (9, 0),
        (8, 0),
        (7, 0),
        (7, 0),
    ];
    assert_eq!(Pattern::builtin_names().len(), known.len());
    for (name, (population, period)) in Pattern::builtin_names().zip(known) {
        let pattern = Pattern::builtin(name).unwrap();
        let mut universe = life_core::Universe::new(&pattern).unwrap();
        let comes_back = |_: &u64| {
            universe.advance(1).unwrap();
            universe.to_pattern().at_origin().key() == pattern.key()
        };
        assert_eq!((1..=30).find(comes_back).unwrap_or(0), period, "{name}");
        assert_eq!(pattern.population(), population, "{name}");
    }
    assert_eq!(
        Pattern::builtin("R_Pentomino"),
        Pattern::builtin("r-pentomino")
    );
    assert_eq!(Pattern::builtin("nothing"), None);
}

#[test]
fn a_very_wide_quadtree_unfolds_to_the_same_cells() {
    let soup = Pattern::soup("QuadLife".parse().unwrap(), 70_000, 70, 0.002, 5).unwrap();
    let tree: Pattern = soup.write(Format::Macrocell).unwrap().parse().unwrap();
    let unfolded: Pattern = tree.write(Format::Rle).unwrap().parse().unwrap();
    assert!(unfolded.cells().eq(soup.cells()));
}
