//! The census against apgsearch 5.2, with `bgolly` as the yardstick between two machines.
//!
//! apgsearch ran 6,400 soups a second on one core of a machine on which `bgolly` took 3.66 s for
//! 2,000 generations of a 1024 x 1024 torus soup: 23,400 soups in that time. `bgolly` must be on
//! the path (Debian's `golly` package).

use std::path::Path;

use parlour::life::{Census, CensusOptions, Format, Pattern, Shard, Universe};
use parlour_benches::{bgolly, median, output, timed};

const APGSEARCH_SOUPS: f64 = 23_400.0;
const SOUPS: u64 = 50_000;
const ROUNDS: usize = 3;

/// A whole census from a cold start.
fn census(threads: usize) -> Shard {
    let options = CensusOptions::new().threads(threads);
    let mut census = Census::with_options("peer", 0..SOUPS, options).expect("Life can be counted");
    census.run(u64::MAX).expect("Life does not explode");
    census.into_shard()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let torus = Pattern::soup("B3/S23:T1024,1024".parse()?, 1024, 1024, 0.5, 1)?;
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("census-yardstick.rle");
    std::fs::write(&file, torus.write(Format::Rle)?)?;
    let mut universe = Universe::new(&torus)?;
    universe.advance(2000)?;

    let cores = std::thread::available_parallelism()?.get();
    let mut seconds = [const { Vec::new() }; 3];
    for _ in 0..ROUNDS {
        let (printed, yardstick) =
            timed(|| output(&mut bgolly::command("QuickLife", &file, 2000, &[])));
        let (alone, one) = timed(|| census(1));
        let (together, all) = timed(|| census(cores));
        assert_eq!(
            bgolly::population(&printed),
            Some(universe.population().to_string())
        );
        assert_eq!(alone, together);
        for (samples, time) in seconds.iter_mut().zip([yardstick, one, all]) {
            samples.push(time);
        }
    }
    let [yardstick, one, all] = seconds.map(|samples| median(&samples));
    println!("bgolly takes {yardstick:.2} s, in which apgsearch would run {APGSEARCH_SOUPS} soups");
    for (threads, time) in [(1, one), (cores, all)] {
        let rate = SOUPS as f64 / time;
        let soups = rate * yardstick;
        let ratio = rate * yardstick / APGSEARCH_SOUPS;
        println!(
            "threads: {threads}, {rate:.0} soups/s, {soups:.0} in that time, ratio {ratio:.2}"
        );
    }
    Ok(())
}
