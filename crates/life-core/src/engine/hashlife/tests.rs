//! Streams and threads, against the plain recursion on one thread.

use quickcheck::{Gen, QuickCheck};

use super::HashLife;
use crate::engine::Backend;
use crate::kernel::Kernel;
use crate::pattern::{Pattern, Reflection, same_cells};
use parlour_base::Random;

const ROOMY: u64 = 1 << 28;

fn engine(pattern: &Pattern, memory: u64) -> HashLife {
    let mut engine = HashLife::new(pattern.rule(), Kernel::new(pattern.rule()), memory);
    engine.paste(pattern.body()).unwrap();
    engine
}

fn plain(pattern: &Pattern) -> HashLife {
    HashLife {
        has_streams: false,
        ..engine(pattern, ROOMY)
    }
}

/// Returns the work.
fn advance(engine: &mut HashLife, generations: u64, budget: u64) -> u64 {
    let mut done = 0;
    let mut work = 0;
    while done < generations {
        let wanted = (generations - done).into();
        let stretch = engine.advance(&wanted, done % 2 == 1, budget).unwrap();
        done += stretch.generations.to_u64().unwrap();
        work += stretch.work;
    }
    #[cfg(feature = "bitboard")]
    engine.check_invariants();
    work
}

/// Unevenly spaced ships on parallel lanes that are `spacing` apart, and run either way.
fn streams(seed: u64, lanes: i64, spacing: i64, ships: usize) -> Pattern {
    let mut random = Random::new(seed);
    let mut below = |end: u64| (random.word() % end) as i64;
    let (name, slope) = [("glider", 1), ("lwss", 0)][(seed % 2) as usize];
    let ship = Pattern::builtin(name).unwrap();
    let phases = [0, 1, 2, 3].map(|phase| ship.advanced(phase).unwrap());
    let mut cells = Vec::new();
    for lane in 0..lanes {
        let turns = 2 * (lane + below(4) / 3) as i32;
        let mut along = below(500);
        for _ in 0..ships {
            along += 12 + below(60);
            let ship = phases[below(4) as usize].rotate(turns);
            cells.extend(
                ship.translate(along, along * slope + lane * spacing)
                    .cells(),
            );
        }
    }
    let all = Pattern::from_cells(Default::default(), cells);
    all.rotate(below(4) as i32).reflect(Reflection::LeftRight)
}

/// The lanes range from colliding through grazing to far apart, and some have a block in the way.
#[test]
fn streams_agree_with_the_plain_recursion() {
    fn agree(seed: u64, spacing: u8, is_blocked: bool) -> bool {
        let seed = Random::new(seed ^ u64::from(spacing) << 8).word();
        let spacing = 4 + i64::from(spacing % 14) * if seed.is_multiple_of(5) { 9 } else { 1 };
        let mut pattern = streams(seed, 2 + (seed >> 8) as i64 % 3, spacing, 12);
        if is_blocked {
            pattern |= Pattern::builtin("block").unwrap();
        }
        let generations = 1024 + (seed >> 16) % 600;
        let memory = [ROOMY, ROOMY, 300_000][(seed >> 32) as usize % 3];
        let mut fast = engine(&pattern, memory);
        let mut plain = plain(&pattern);
        fast.log_leap = Some(10);
        advance(&mut fast, generations, 1 << ((seed >> 40) % 20));
        advance(&mut plain, generations, u64::MAX);
        same_cells(&fast.body(), &plain.body())
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 1))
        .tests(120)
        .quickcheck(agree as fn(_, _, _) -> _);
}

#[test]
fn opposed_streams_along_each_axis_take_a_fraction_of_the_work() {
    for seed in 0..6 {
        let pattern = streams(seed, 4, 40, 150);
        let mut fast = engine(&pattern, ROOMY);
        let mut plain = plain(&pattern);
        let [little, much] = [&mut fast, &mut plain].map(|one| {
            one.log_leap = Some(13);
            advance(one, 1 << 13, u64::MAX)
        });
        assert!(same_cells(&fast.body(), &plain.body()));
        assert!(3 * little < much, "{seed}: {little} against {much}");
    }
}

#[cfg(feature = "parallel")]
#[test]
fn threads_agree_with_one_thread() {
    fn agree(seed: u64, threads: u8) -> bool {
        let seed = Random::new(seed ^ u64::from(threads) << 8).word();
        let soup = |rule: &str| Pattern::soup(rule.parse().unwrap(), 200, 200, 0.4, seed).unwrap();
        let pattern = match seed % 5 {
            0 | 1 => streams(seed >> 3, 3, 14, 60),
            2 => soup("B3/S23/C3"),
            3 => soup("B013/S0123467"),
            _ => soup("B3/S23"),
        };
        let generations = 600 + (seed >> 8) % 600;
        let memory = [ROOMY, 12 << 20][seed as usize >> 20 & 1];
        let threads = parlour_base::Threads::new(2 + usize::from(threads % 3));
        let mut shared = engine(&pattern, memory).with_threads(threads);
        let mut plain = plain(&pattern);
        shared.log_leap = Some(9);
        advance(&mut shared, generations, 40_000 << ((seed >> 24) % 8));
        advance(&mut plain, generations, u64::MAX);
        same_cells(&shared.body(), &plain.body())
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 2))
        .tests(20)
        .quickcheck(agree as fn(_, _) -> _);
}
