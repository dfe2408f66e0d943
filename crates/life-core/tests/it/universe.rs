//! `Universe`: budgets, limits, edits, pictures and the choice of engine.

use life_core::{
    Count, Engine, Pattern, Rect, Rule, Universe, UniverseError, UniverseOptions, Viewport,
};

fn builtin(name: &str) -> Pattern {
    Pattern::builtin(name).unwrap()
}

fn soup(rule: &str, side: u32) -> Pattern {
    Pattern::soup(rule.parse().unwrap(), side, side, 0.4, 7).unwrap()
}

fn on(engine: Engine, pattern: &Pattern) -> Universe {
    Universe::with_options(pattern, UniverseOptions::new().engine(engine)).unwrap()
}

fn built() -> impl Iterator<Item = Engine> {
    Engine::ALL
        .iter()
        .copied()
        .filter(|engine| engine.is_built())
}

/// Advances in slices, and returns the most work that one took.
fn in_slices(universe: &mut Universe, mut remaining: Count, budget: u64) -> u64 {
    let mut most = 0;
    let target = universe.generation() + &remaining;
    while !remaining.is_zero() {
        let progress = universe.advance_within(&remaining, budget).unwrap();
        assert_eq!(universe.generation() + progress.remaining(), target);
        remaining = progress.remaining().clone();
        most = most.max(progress.work());
    }
    most
}

#[test]
fn the_r_pentomino_settles_alike_on_every_engine_and_any_budget() {
    for engine in built() {
        let mut universe = on(engine, &builtin("r-pentomino"));
        in_slices(&mut universe, 1103.into(), 0);
        assert_eq!(
            (universe.population(), universe.generation()),
            (116.into(), &1103.into()),
            "{engine}"
        );
    }
}

#[test]
fn an_engine_that_cannot_run_is_an_error() {
    let start = |engine, pattern: &Pattern| {
        Universe::with_options(pattern, UniverseOptions::new().engine(engine)).unwrap_err()
    };
    for &engine in Engine::ALL.iter().filter(|engine| !engine.is_built()) {
        assert!(matches!(
            start(engine, &builtin("block")),
            UniverseError::EngineNotBuilt { .. }
        ));
    }
    let refusal = start(Engine::HashLife, &soup("B3/S23:T8,8", 8));
    assert_eq!(
        matches!(refusal, UniverseError::BoundedGrid { .. }),
        Engine::HashLife.is_built()
    );
}

#[test]
fn a_bad_edit_changes_nothing() {
    let mut universe = Universe::new(&soup("B3/S23:P8,8", 8)).unwrap();
    let before = universe.to_pattern();
    assert!(matches!(
        universe.set(4, 0, 1),
        Err(UniverseError::OutsideGrid { x: 4, .. })
    ));
    assert!(matches!(
        universe.set(0, 0, 2),
        Err(UniverseError::NoSuchState { state: 2, .. })
    ));
    for refusal in [
        universe.paste(&builtin("gosper-gun"), 0, 0),
        universe.set_rule("B2/S:T4,4".parse().unwrap()),
    ] {
        assert!(matches!(refusal, Err(UniverseError::DoesNotFit { .. })));
    }
    assert_eq!(universe.to_pattern(), before);
}

#[test]
fn the_ends_of_the_coordinates_are_safe() {
    for engine in built() {
        let mut universe = on(engine, &builtin("glider"));
        for (x, y) in [(i64::MAX, i64::MAX), (i64::MIN, i64::MIN), (i64::MAX, 0)] {
            let set = universe.set(x, y, 1);
            assert!(matches!(set, Ok(()) | Err(UniverseError::TooFar { .. })));
            assert_eq!(universe.get(x, y), u8::from(set.is_ok()));
            for zoom in [0, 1, 3, 4, 5, 63, 64, 65, 600] {
                let mut bytes = [0; 9];
                let x = x >> zoom.min(63);
                let y = y >> zoom.min(63);
                universe
                    .render(&Viewport::new(x, y, 3, 3).zoom_out(zoom), &mut bytes)
                    .unwrap();
                assert!(set.is_err() || bytes[0] != 0, "{engine} at zoom {zoom}");
            }
        }
        universe.advance(4).unwrap();
        assert_eq!(universe.population(), 5);
        universe
            .clear(Rect::new(i64::MIN, i64::MIN, u64::MAX, u64::MAX))
            .unwrap();
        assert_eq!(universe.bounds(), None);
    }
}

#[test]
fn every_engine_renders_what_counting_cells_gives() {
    for rule in ["B3/S23", "QuadLife", "B3/S23:P160,170"] {
        let pattern = soup(rule, 150).translate(if rule.contains(':') { 0 } else { -70 }, -3);
        for engine in built() {
            let Ok(universe) =
                Universe::with_options(&pattern, UniverseOptions::new().engine(engine))
            else {
                assert_eq!(engine, Engine::HashLife);
                continue;
            };
            for zoom in 0..10 {
                let left = -45 >> zoom;
                let top = -67;
                let width = 101;
                let height = 83;
                let mut expected = vec![0u64; (width * height) as usize];
                for cell in universe.cells() {
                    let x = (cell.x >> zoom) - left;
                    let y = (cell.y >> zoom) - top;
                    if (0..width).contains(&x) && (0..height).contains(&y) {
                        expected[(y * width + x) as usize] +=
                            if zoom == 0 { cell.state.into() } else { 255 };
                    }
                }
                let expected: Vec<u8> = expected
                    .iter()
                    .map(|sum| sum.div_ceil(1 << (2 * zoom)) as u8)
                    .collect();
                let mut bytes = vec![9; expected.len()];
                let viewport = Viewport::new(left, top, width as u32, height as u32).zoom_out(zoom);
                universe.render(&viewport, &mut bytes).unwrap();
                assert!(bytes == expected, "{rule} on {engine} at zoom {zoom}");
            }
        }
    }
    let refusal = Universe::empty(Rule::default()).render(&Viewport::new(0, 0, 2, 2), &mut [0; 3]);
    assert!(matches!(
        refusal,
        Err(UniverseError::BufferSize {
            pixels: 4,
            bytes: 3,
            ..
        })
    ));
}

#[test]
fn a_full_memory_leaves_the_universe_at_a_true_generation() {
    let seeds = soup("B2/S", 8);
    for engine in built() {
        let options = UniverseOptions::new().engine(engine).memory_limit(200_000);
        let mut universe = Universe::with_options(&seeds, options).unwrap();
        assert!(
            matches!(
                universe.advance(100_000),
                Err(UniverseError::MemoryLimit { .. })
            ),
            "{engine}"
        );
        let mut roomy = Universe::new(&seeds).unwrap();
        roomy
            .advance(universe.generation().to_u64().unwrap())
            .unwrap();
        assert!(universe.cells().eq(roomy.cells()), "{engine}");
    }
}

#[test]
fn a_cycle_is_skipped_on_every_engine_and_bounded_grid_and_in_short_legs() {
    let mut cases = vec![
        ("pulsar", "T0,40", 3),
        ("pulsar", "K30*,30", 3),
        ("glider", "T9,10", 360),
    ];
    if Engine::Bitboard.is_built() {
        cases.extend([
            ("pulsar", "P1100,1100", 3),
            ("glider", "T1920,1080", 69_120),
        ]);
    }
    for (name, grid, period) in cases {
        let pattern = builtin(name).with_rule(format!("B3/S23:{grid}").parse().unwrap());
        let [mut far, mut near] = [(); 2].map(|()| Universe::new(&pattern).unwrap());
        let progress = far.advance_within(&Count::power_of_two(70), 100_000_000);
        assert!(progress.unwrap().is_done(), "{name} on {grid}");
        let leg = far.advance_within(&(4 * period).into(), u64::MAX).unwrap();
        assert_eq!(leg.work(), 1);
        near.advance(((1u128 << 70) % u128::from(period)) as u64)
            .unwrap();
        assert!(far.cells().eq(near.cells()), "{name} on {grid}");

        // An edit ends the cycle: the lone cell must die.

        let corner = far.bounds().unwrap().to_rect().unwrap();
        far.clear(corner).unwrap();
        far.set(0, 0, 1).unwrap();
        far.advance(4 * period).unwrap();
        assert!(far.population().is_zero());
    }
}

#[cfg(feature = "bitboard")]
#[test]
fn a_few_cells_on_a_large_grid_cost_the_same_from_a_macrocell() {
    let pattern = builtin("acorn").with_rule("B3/S23:T5000,5000".parse().unwrap());
    let saved: Pattern = pattern
        .write(life_core::Format::Macrocell)
        .unwrap()
        .parse()
        .unwrap();
    let work = |pattern: &Pattern| {
        let mut universe = Universe::new(pattern).unwrap();
        universe
            .advance_within(&100.into(), u64::MAX)
            .unwrap()
            .work()
    };
    assert!(work(&saved) < 2 * work(&pattern));
}

#[cfg(feature = "hashlife")]
#[test]
fn an_oscillator_goes_past_the_longest_leap() {
    let [mut far, mut near] = [(); 2].map(|()| Universe::new(&builtin("pulsar")).unwrap());
    let progress = far.advance_within(&Count::power_of_two(601), 100_000_000);
    assert!(progress.unwrap().is_done());
    near.advance(2).unwrap();
    assert!(far.cells().eq(near.cells()));
}

#[cfg(feature = "hashlife")]
#[test]
fn a_gun_moves_to_hashlife_and_passes_64_bits() {
    let mut universe = Universe::new(&builtin("gosper-gun")).unwrap();
    universe.advance(1 << 40).unwrap();
    assert_eq!(
        (universe.population(), universe.engine()),
        (183_251_938_004.into(), Engine::HashLife)
    );
    // Five cells more for each 30 generations.
    in_slices(&mut universe, "3e31".parse().unwrap(), 10_000);
    assert_eq!(
        universe.population(),
        &"5e30".parse::<Count>().unwrap() + &183_251_938_004.into()
    );
    assert_eq!(universe.bounds().unwrap().to_rect(), None);
    let too_far = universe.advance_within(&Count::power_of_two(600), u64::MAX);
    assert!(matches!(too_far, Err(UniverseError::TooFar { .. })));
}

#[cfg(all(feature = "bitboard", feature = "hashlife"))]
#[test]
fn a_soup_stays_on_tiles_and_a_chaotic_tree_moves_to_them() {
    let pattern = soup("B3/S23", 512);
    let mut universe = Universe::new(&pattern).unwrap();
    universe.advance(3000).unwrap();
    assert_eq!(universe.engine(), Engine::Bitboard);

    let tree = on(Engine::HashLife, &soup("B34/S34:T0,0", 400)).to_pattern();
    let mut auto = Universe::new(&tree).unwrap();
    let mut tiles = on(Engine::Bitboard, &tree);
    assert_eq!(auto.engine(), Engine::HashLife);
    assert!(in_slices(&mut auto, 2000.into(), 5000) < 10_000);
    tiles.advance(2000).unwrap();
    assert_eq!(auto.engine(), Engine::Bitboard);
    assert!(auto.cells().eq(tiles.cells()));
}

#[cfg(feature = "hashlife")]
#[test]
fn hashlife_gives_the_same_cells_under_a_tight_cap() {
    let pattern = soup("B3/S23", 64);
    let options = UniverseOptions::new()
        .engine(Engine::HashLife)
        .memory_limit(200_000);
    let mut tight = Universe::with_options(&pattern, options).unwrap();
    let mut roomy = on(Engine::HashLife, &pattern);
    assert!(in_slices(&mut tight, 20_001.into(), 200) < 1000);
    roomy.advance(20_001).unwrap();
    assert_eq!(tight.to_pattern(), roomy.to_pattern());
}

#[cfg(feature = "hashlife")]
#[test]
fn under_any_cap_hashlife_gets_there_or_says_that_it_cannot() {
    let mut arrived = 0;
    let mut refused = 0;
    for rule in ["W40", "B3/S23", "B2/S", "B013/S236"] {
        let pattern = builtin("r-pentomino").with_rule(rule.parse().unwrap());
        let mut roomy = Universe::new(&pattern).unwrap();
        roomy.advance(75).unwrap();
        for cap in (0..200).map(|step| 40 * step + step * step) {
            let options = UniverseOptions::new()
                .engine(Engine::HashLife)
                .memory_limit(cap);
            let Ok(mut tight) = Universe::with_options(&pattern, options) else {
                continue;
            };
            match tight.advance_within(&75.into(), 10_000_000) {
                Ok(progress) => {
                    assert!(
                        progress.is_done() && tight.cells().eq(roomy.cells()),
                        "{rule} in {cap}"
                    );
                    arrived += 1;
                }
                Err(error) => {
                    assert!(matches!(error, UniverseError::MemoryLimit { .. }));
                    refused += 1;
                }
            }
        }
    }
    assert!(arrived > 100 && refused > 10, "{arrived}, {refused}");
}

#[cfg(feature = "hashlife")]
#[test]
fn a_leap_that_outgrows_the_cap_goes_on_after_a_collection() {
    let options = UniverseOptions::new().memory_limit(1 << 20);
    let mut universe = Universe::with_options(&builtin("acorn"), options).unwrap();
    let progress = universe.advance_within(&Count::power_of_two(70), 100_000_000);
    assert!(progress.unwrap().is_done());
    assert_eq!(universe.population(), 633);
}

#[cfg(feature = "bitboard")]
#[test]
fn settled_cells_cost_nothing_beside_a_glider() {
    let work = |blocks: i64| {
        let mut universe = on(Engine::Bitboard, &builtin("glider"));
        for i in 1..=blocks {
            universe.paste(&builtin("blinker"), -40 * i, -100).unwrap();
        }
        universe.advance(8).unwrap();
        universe
            .advance_within(&4000.into(), u64::MAX)
            .unwrap()
            .work()
    };
    assert!(work(1000) <= work(0) + work(0) / 100);
}

#[cfg(all(feature = "bitboard", feature = "hashlife"))]
#[test]
fn auto_works_at_most_twice_as_hard_as_the_best_engine_in_one_call_or_many() {
    let under = |name: &str, rule: &str| builtin(name).with_rule(rule.parse().unwrap());
    let cases = [
        (builtin("gosper-gun"), 1_000_000),
        (under("glider", "B1357/S1357"), 8000),
        ("300000o!".parse().unwrap(), 200),
        (soup("B3/S23", 400), 3000),
        (soup("B34/S34", 100), 1000),
        (builtin("acorn"), 200_000),
    ];
    for (pattern, generations) in cases {
        for calls in [1, 100] {
            let work = |engine: Engine, most: u64| {
                let mut universe = on(engine, &pattern);
                for call in 1..=calls {
                    universe.set_target((generations / calls * call).into());
                    _ = universe.run(most.saturating_sub(universe.work())).unwrap();
                    if universe.work() >= most {
                        break;
                    }
                }
                universe.work()
            };
            let auto = work(Engine::Auto, 50_000_000);
            // 500,000 units are a frame.
            let least = auto.saturating_sub(500_000) / 2;
            for engine in [Engine::Bitboard, Engine::HashLife] {
                let fixed = work(engine, least);
                assert!(
                    fixed >= least,
                    "{engine}: {fixed} to {auto} in {calls} calls to {generations}"
                );
            }
        }
    }
}

#[test]
fn a_glider_goes_far_on_a_tube_and_on_a_huge_torus() {
    let wrap = |at: i64, side: i64| match side {
        0 => at,
        _ => (at + side / 2).rem_euclid(side) - side / 2,
    };
    for (width, height) in [(0, 100), (7, 0), (1001, 1003), (1_000_003, 2_000_000_000)] {
        let rule = format!("B3/S23:T{width},{height}").parse().unwrap();
        let mut universe = Universe::new(&builtin("glider").with_rule(rule)).unwrap();
        let moved = |cell: life_core::Cell| {
            (
                wrap(cell.y + (1 << 38), height),
                wrap(cell.x + (1 << 38), width),
            )
        };
        let mut expected: Vec<_> = universe.cells().map(moved).collect();
        expected.sort_unstable();
        let progress = universe.advance_within(&Count::power_of_two(40), 5_000_000);
        assert!(progress.unwrap().is_done(), "{width} x {height}");
        assert!(universe.cells().map(|cell| (cell.y, cell.x)).eq(expected));
        let further = universe.advance_within(&Count::power_of_two(70), 5_000_000);
        assert_eq!(further.is_err(), width == 0 || height == 0);
        assert_eq!(universe.population(), 5);
    }
}

#[cfg(feature = "bitboard")]
#[test]
fn oscillators_of_any_small_period_fall_asleep() {
    for name in ["pulsar", "pentadecathlon"] {
        let mut universe = on(Engine::Bitboard, &builtin("glider"));
        for i in 1..=50 {
            universe.paste(&builtin(name), -70 * i, -100).unwrap();
        }
        universe.advance(2000).unwrap();
        let progress = universe.advance_within(&6000.into(), u64::MAX).unwrap();
        assert!(progress.work() < 6000 * 20, "{name}: {}", progress.work());
    }
}

#[cfg(feature = "bitboard")]
#[test]
fn a_dense_grid_is_left_once_little_moves_on_it() {
    let block: Pattern = ("500o$".repeat(500) + "!").parse().unwrap();
    let rule: Rule = "B3/S23:T2003,2001".parse().unwrap();
    let mut universe = Universe::new(&block.with_rule(rule)).unwrap();
    universe.clear(Rect::new(-300, -300, 600, 600)).unwrap();
    universe.paste(&builtin("glider"), 0, 0).unwrap();
    universe.paste(&builtin("block"), 700, 0).unwrap();
    let progress = universe.advance_within(&20_000.into(), u64::MAX).unwrap();
    assert!(progress.work() < 20_000 * 100, "{}", progress.work());
}
