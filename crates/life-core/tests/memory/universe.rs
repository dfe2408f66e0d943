//! Making, editing, running and reading a `Universe`.

use life_core::{Engine, Format, Pattern, Rect, Universe, UniverseOptions, Viewport};

const LIMIT: u64 = 1 << 19;

fn peak(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).bytes_max
}

fn options() -> impl Iterator<Item = UniverseOptions> {
    let built = Engine::ALL.iter().filter(|engine| engine.is_built());
    built.map(|&engine| UniverseOptions::new().engine(engine).memory_limit(LIMIT))
}

fn soup(rule: &str, width: u32, height: u32, density: f64) -> Pattern {
    Pattern::soup(rule.parse().unwrap(), width, height, density, 1).unwrap()
}

fn as_tree(pattern: &Pattern) -> Pattern {
    pattern.write(Format::Macrocell).unwrap().parse().unwrap()
}

/// Some fit the limit on some engines, and some on none.
fn patterns() -> Vec<Pattern> {
    let row: Pattern = "4000000o!".parse().unwrap();
    vec![
        as_tree(&row),
        row,
        soup("B3/S23", 2000, 2000, 0.5),
        soup("B3/S23", 1, 50_000, 0.5),
        soup("B3/S23", 3000, 3000, 0.001),
        as_tree(&soup("B3/S23", 450, 450, 0.5)).translate(3, 5),
        soup("B2/S", 8, 8, 0.5),
        soup("B2/S/C200", 150, 150, 0.3),
        soup("B3/S23:T700,700", 700, 700, 0.5),
        soup("B2/S:K700*,700", 8, 8, 0.5),
        soup("B2/S:T0,500", 8, 8, 0.5),
    ]
}

#[test]
fn loading_and_running_take_at_most_twice_the_limit() {
    let mut loaded = 0;
    for pattern in patterns() {
        for options in options() {
            let used = peak(|| {
                if let Ok(mut universe) = Universe::with_options(&pattern, options) {
                    loaded += 1;
                    _ = universe.advance_within(&100_000.into(), 300_000);
                    _ = universe.clear(Rect::new(-5, -5, 700, 700));
                    _ = universe.set(1 << 40, 0, 1);
                }
            });
            assert!(
                used <= 2 * LIMIT,
                "{used} bytes: {} {options:?}",
                pattern.rule()
            );
        }
    }
    assert!(loaded >= 6);
}

#[test]
fn a_picture_takes_nothing_and_a_copy_of_the_cells_at_most_eight_times_the_limit() {
    let mut loaded = 0;
    for pattern in patterns() {
        for options in options() {
            let Ok(universe) = Universe::with_options(&pattern, options) else {
                continue;
            };
            loaded += 1;
            let mut bytes = [0; 64 * 64];
            for zoom in [0, 3, 9] {
                let viewport = Viewport::new(-8, -8, 64, 64).zoom_out(zoom);
                assert_eq!(peak(|| universe.render(&viewport, &mut bytes).unwrap()), 0);
            }
            let used = peak(|| drop(universe.to_pattern()));
            assert!(used <= 8 * LIMIT, "{used} bytes: {universe:?}");
        }
    }
    assert!(loaded >= 6);
}
