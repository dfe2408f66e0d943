//! `Board` against a universe on the same torus, and against plain sets of cells.

use std::collections::BTreeSet;

use life_core::board::{Board, BoardError, BoardRule};
use life_core::{Engine, Pattern, Rect, Reflection, Rule, Universe, UniverseOptions};
use quickcheck::{Gen, QuickCheck, Testable};

type Cells = BTreeSet<(i64, i64)>;

fn check(property: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(60, 1))
        .tests(60)
        .quickcheck(property);
}

fn wrap(at: i64) -> i64 {
    (at + 32).rem_euclid(64) - 32
}

fn wrapped(cells: impl IntoIterator<Item = (i64, i64)>) -> Cells {
    cells.into_iter().map(|(x, y)| (wrap(x), wrap(y))).collect()
}

/// Cells near the corner where both seams cross, and so near each other.
fn cells(places: &[(i8, i8)]) -> Cells {
    wrapped(
        places
            .iter()
            .map(|&(x, y)| (i64::from(x % 9) + 30, i64::from(y % 9) - 30)),
    )
}

fn board(cells: &Cells) -> Board {
    cells.iter().copied().collect()
}

fn set(board: Board) -> Cells {
    board.cells().collect()
}

fn block_around((x, y): (i64, i64)) -> Cells {
    wrapped((0..9).map(|at| (x + at % 3 - 1, y + at / 3 - 1)))
}

/// Life, or an outer totalistic, hexagonal, isotropic, nearly totalistic or arbitrary rule; about half have B0.
fn any_rule(kind: u8, seed: u64) -> Rule {
    const BASE_64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut random = parlour_base::Random::new(seed);
    let mut counts = |most: u32| -> String {
        let chosen = (0..=most).filter(|_| random.one_in(2));
        chosen.map(|count| count.to_string()).collect()
    };
    let text = match kind % 6 {
        0 => "B3/S23".to_owned(),
        1 => format!("B{}/S{}", counts(8), counts(8)),
        2 => format!("B{}/S{}H", counts(6), counts(6)),
        3 => format!("B{}3-n4a/S{}3aik", counts(2), counts(2)),
        4 => format!("B{}3-n/S23-a4i", counts(2)),
        _ => {
            let letters = (0..85).map(|_| char::from(BASE_64[random.below(64)]));
            format!("MAP{}A", String::from_iter(letters))
        }
    };
    format!("{text}:T64,64").parse().unwrap()
}

#[test]
fn a_board_steps_as_a_universe_on_its_torus_does() {
    fn agree(kind: u8, rule_seed: u64, soup_seed: u64) -> bool {
        let rule = any_rule(kind, rule_seed);
        let mut compiled = BoardRule::new(&rule).unwrap();
        let soup = Pattern::soup(rule, 64, 64, 0.3, soup_seed).unwrap();
        let options = UniverseOptions::new().engine(Engine::Reference);
        let mut universe = Universe::with_options(&soup, options).unwrap();
        let real_cells = |universe: &Universe| {
            let stored = Board::from_pattern(&universe.to_pattern()).unwrap();
            if universe.background_alive() {
                !stored
            } else {
                stored
            }
        };
        let mut board = real_cells(&universe);
        (0..3).all(|_| {
            universe.advance(1).unwrap();
            board.step_with(&mut compiled);
            board == real_cells(&universe)
        })
    }
    check(agree as fn(_, _, _) -> _);
}

#[test]
fn a_glider_crosses_the_seam_and_comes_home() {
    let glider: Board = "bo$2bo$3o!".parse().unwrap();
    let mut board = glider;
    let mut generations = 0;
    while !board.touches_seam() {
        board.step();
        generations += 1;
    }
    assert_eq!(board.bounds(), Some(Rect::new(28, 29, 3, 3)));
    board.advance(256 - generations);
    assert_eq!(board, glider);
}

#[test]
fn operators_and_questions_are_those_of_sets() {
    fn agree(a: Vec<(i8, i8)>, b: Vec<(i8, i8)>) {
        let a = cells(&a);
        let b = cells(&b);
        let one = board(&a);
        let other = board(&b);
        assert_eq!(set(one & other), &a & &b);
        assert_eq!(set(one | other), &a | &b);
        assert_eq!(set(one ^ other), &a ^ &b);
        assert_eq!(set(one - other), &a - &b);
        assert_eq!((!one).population() as usize, 4096 - a.len());
        assert_eq!(one.intersects(&other), !a.is_disjoint(&b));
        assert_eq!(one.contains(&other, &Board::EMPTY), a.is_superset(&b));
        assert_eq!(one.contains(&Board::EMPTY, &other), a.is_disjoint(&b));
        assert!(one.contains(&(one & other), &(other - one)));
        assert_eq!(one.fingerprint() == other.fingerprint(), a == b);
        let is_edge = |at| at == -32 || at == 31;
        assert_eq!(
            one.touches_seam(),
            a.iter().any(|&(x, y)| is_edge(x) || is_edge(y))
        );
        let bounds = one.to_pattern().bounds();
        assert_eq!(one.bounds(), bounds.and_then(|bounds| bounds.to_rect()));
        assert_eq!(one.to_string().parse(), Ok(one));
    }
    check(agree as fn(_, _));
}

#[test]
fn moves_turns_and_mirrors_are_those_of_a_pattern() {
    fn agree(places: Vec<(i8, i8)>, dx: i16, dy: i16, turns: i32) {
        let board: Board = places.iter().map(|&(x, y)| (x.into(), y.into())).collect();
        let pattern = Pattern::from_cells(Rule::default(), board.cells());
        let same = |board: Board, pattern: Pattern| {
            assert_eq!(
                set(board),
                wrapped(pattern.cells().map(|cell| (cell.x, cell.y)))
            );
        };
        same(
            board.translate(dx.into(), dy.into()),
            pattern.translate(dx.into(), dy.into()),
        );
        same(board.rotate(turns), pattern.rotate(turns));
        for mirror in [
            Reflection::LeftRight,
            Reflection::TopBottom,
            Reflection::Diagonal,
            Reflection::AntiDiagonal,
        ] {
            same(board.reflect(mirror), pattern.reflect(mirror));
        }
    }
    check(agree as fn(_, _, _, _));
}

#[test]
fn halos_convolutions_and_matches_follow_their_definitions() {
    fn agree(a: Vec<(i8, i8)>, b: Vec<(i8, i8)>) {
        let a = cells(&a);
        let b = cells(&b);
        assert_eq!(
            set(board(&a).halo()),
            a.iter().copied().flat_map(block_around).collect()
        );
        let sums = a
            .iter()
            .flat_map(|p| b.iter().map(move |q| (p.0 + q.0, p.1 + q.1)));
        assert_eq!(set(board(&a).convolve(&board(&b))), wrapped(sums));

        let alive: Board = b.iter().copied().take(2).collect();
        let dead: Board = b.iter().copied().skip(2).take(2).collect();
        let whole = board(&a);
        let fits =
            |&(x, y): &(i64, i64)| whole.contains(&alive.translate(x, y), &dead.translate(x, y));
        assert_eq!(
            whole.find(&alive, &dead),
            (!Board::EMPTY).cells().filter(fits).collect()
        );
    }
    check(agree as fn(_, _));
}

#[test]
fn parts_are_the_connected_groups() {
    fn agree(places: Vec<(i8, i8)>) -> bool {
        let all = cells(&places);
        let mut expected: Vec<Cells> = Vec::new();
        for &cell in &all {
            let near = block_around(cell);
            let touching = expected.extract_if(.., |part| !part.is_disjoint(&near));
            let joined = touching.flatten().chain([cell]).collect();
            expected.push(joined);
        }
        expected.sort_by_key(|part| part.iter().map(|&(x, y)| (y, x)).min());
        board(&all).parts().map(set).eq(expected)
    }
    check(agree as fn(_) -> _);
}

#[test]
fn what_a_board_cannot_hold_is_refused() {
    assert_eq!("64o!".parse::<Board>().unwrap().population(), 64);
    assert_eq!("65o!".parse::<Board>(), Err(BoardError::Outside));
    assert_eq!(
        "#CXRLE Pos=32,0\no!".parse::<Board>(),
        Err(BoardError::Outside)
    );
    let dying = "x = 2, y = 1, rule = /2/3\nAB!".parse::<Board>();
    assert!(matches!(dying, Err(BoardError::State { state: 2, .. })));
    let marked: Board = "x = 4, y = 1, rule = LifeHistory\nABCD!".parse().unwrap();
    assert!(marked.cells().eq([(-2, 0), (0, 0)]));
    assert_eq!(
        BoardRule::new(&"/2/3".parse().unwrap()).err(),
        Some(BoardError::Rule)
    );
}
