//! An oracle that asks a rule for each cell's next state, and shares nothing with the engines.

use std::collections::BTreeMap;

use life_core::{Cell, Engine, Pattern, Universe, UniverseError, UniverseOptions, rule::Topology};
use quickcheck::{Gen, QuickCheck};

/// Knuth's 64-bit linear congruential generator.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        self.0 = (self.0.wrapping_mul(6_364_136_223_846_793_005))
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as u32 % bound
    }

    pub(crate) fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize].clone()
    }
}

/// Tests a property on so many seeds.
pub(crate) fn check(tests: u64, property: fn(u64) -> bool) {
    let seeded = Gen::from_size_and_seed(100, 1);
    QuickCheck::new()
        .rng(seeded)
        .tests(tests)
        .quickcheck(property);
}

/// On the open plane, a bounded plane or a torus with no shift.
fn step(pattern: &Pattern, generation: u64) -> Pattern {
    let rule = pattern.rule();
    let grid = pattern.rule().grid();
    let (rect, margin) = match (grid.rect(), pattern.bounds()) {
        (Some(rect), _) => (rect, 0),
        (None, Some(bounds)) => (bounds.to_rect().unwrap(), i64::from(rule.range())),
        (None, None) => return pattern.clone(),
    };
    let width = rect.width() as i64;
    let height = rect.height() as i64;
    let states: BTreeMap<_, _> = pattern
        .cells()
        .map(|cell| ((cell.x, cell.y), cell.state))
        .collect();
    let state_at = |x: i64, y: i64| {
        let place = match grid.topology() {
            Topology::Torus => (
                rect.x() + (x - rect.x()).rem_euclid(width),
                rect.y() + (y - rect.y()).rem_euclid(height),
            ),
            _ => (x, y),
        };
        states.get(&place).copied().unwrap_or(0)
    };
    // Cells are stored inverted while the background is alive.
    let [inverted, inverted_next] = [generation, generation + 1].map(|generation| {
        let empty =
            Pattern::from_cells(rule.clone(), [(0, 0); 0]).with_generation(generation.into());
        u8::from(Universe::new(&empty).unwrap().background_alive())
    });
    let mut cells = Vec::new();
    for y in rect.y() - margin..rect.y() + height + margin {
        for x in rect.x() - margin..rect.x() + width + margin {
            let seen = |dx, dy| state_at(x + i64::from(dx), y + i64::from(dy)) ^ inverted;
            let state = rule.next_state_at(x, y, generation, seen) ^ inverted_next;
            cells.extend((state != 0).then_some(Cell { x, y, state }));
        }
    }
    Pattern::from_cells(rule.clone(), cells)
}

/// Whether each engine that takes the pattern gives the cells of [`step`].
pub(crate) fn engines_agree_with_plain_steps(pattern: &Pattern, generations: u64) -> bool {
    let pattern = &match pattern.rule().grid().rect() {
        Some(grid) => pattern.crop(grid),
        None => pattern.clone(),
    };
    let start = Universe::new(pattern).unwrap().to_pattern();
    let expected = (0..generations).fold(start, |pattern, generation| step(&pattern, generation));
    Engine::ALL.iter().filter(|engine| engine.is_built()).all(
        |&engine| match Universe::with_options(pattern, UniverseOptions::new().engine(engine)) {
            Ok(mut universe) => {
                universe.advance(generations).unwrap();
                universe.cells().eq(expected.cells())
            }
            Err(UniverseError::BoundedGrid { .. } | UniverseError::UnsupportedFamily { .. }) => {
                engine == Engine::HashLife
            }
            Err(error) => panic!("{error}"),
        },
    )
}
