//! Catagolue's `yl` codes, which name a gun or a puffer by how its population grows.
//!
//! Oscillators elsewhere in a soup would change the code. So each gun or puffer is cut out and run
//! alone, and their gains together must then explain that of the whole.

use md5::{Digest, Md5};
use parlour_base::Budget;

use crate::ash::prover::Prover;
use crate::geometry::Cell;
use crate::object::cells::{corners, sort};
use crate::object::cluster::coarse_clusters;
use crate::object::cycle::lcm;
use crate::object::orbit::OrbitLimits;
use crate::object::separation::{Separation, Step};
use crate::pattern::Pattern;
use crate::stepping;
use crate::universe::Universe;

/// Periods up to this are tried, on the populations of three times as many generations.
const WINDOW: usize = 4800;
/// The generations that are let pass first, as cells that have been cut out need time to calm down.
const LEAD_IN: u64 = 1200;
/// What is cut out takes all objects within this distance along, as it may need them.
const MARGIN: i64 = 64;
/// The most cells that are not periodic, in all guns and puffers together.
const MAX_ACTIVE: usize = 4096;
/// The most cells that one of them may have made by the end of its run.
const MAX_POPULATION: u64 = 1 << 17;
/// The whole is checked over a multiple of this, which the periods of common ash divide.
const ASH_PERIOD: u64 = 120;
/// And over at most so many generations.
const MAX_CHECK: u64 = 1 << 17;

struct Growth {
    code: String,
    period: u64,
    /// The cells that one period adds.
    gain: u64,
}

/// The codes of all that is not periodic among a prover's cells, if it all grows linearly.
pub(super) fn codes(prover: &mut Prover) -> Option<Vec<String>> {
    let stepper = prover.catalogue.stepper().clone();
    let parity = prover.parity;
    let limits = OrbitLimits::for_guess(prover.limits.period);
    let mut separation = Separation::finest(&prover.cells, stepper.range());
    let mut active = Vec::new();
    while let Step::Aperiodic = prover.catalogue.separate(&mut separation, parity, limits) {
        active.extend(separation.take_aperiodic());
        if active.len() > MAX_ACTIVE {
            return None;
        }
    }
    sort(&mut active);
    let cut_out = |core: &[Cell]| {
        let [left, top, right, bottom] = corners(core);
        let columns = left - MARGIN..=right + MARGIN;
        let rows = top - MARGIN..=bottom + MARGIN;
        let is_near = |cell: &Cell| columns.contains(&cell.x) && rows.contains(&cell.y);
        let near = (separation.parts()).filter(|(part, _)| part.iter().any(is_near));
        let all = near.flat_map(|(part, _)| part).chain(core);
        stepper.pattern(&Vec::from_iter(all.copied()), parity)
    };
    let budget = &mut Budget::new(u64::MAX);
    let cores = coarse_clusters(&active, MARGIN as u64, stepper.rule().grid());
    let all: Option<Vec<Growth>> = cores
        .iter()
        .map(|core| growth(&cut_out(core), budget))
        .collect();
    let whole = stepper.pattern(&prover.cells, parity);
    let all = all.filter(|all| !all.is_empty() && explains(all, &whole, budget) == Some(true));
    prover.work += budget.spent();
    Some(all?.into_iter().map(|growth| growth.code).collect())
}

/// Whether the whole gains just what the parts do.
fn explains(parts: &[Growth], whole: &Pattern, budget: &mut Budget) -> Option<bool> {
    let span = parts.iter().map(|part| part.period).fold(ASH_PERIOD, lcm);
    if span > MAX_CHECK {
        return None;
    }
    let gain: u64 = parts
        .iter()
        .map(|part| span / part.period * part.gain)
        .sum();
    let mut universe = Universe::new(whole).ok()?;
    let end = whole.generation() + &span.into();
    stepping::reach(&mut universe, &end, budget).ok()?;
    Some(universe.population() == whole.population().to_u64()? + gain)
}

fn growth(pattern: &Pattern, budget: &mut Budget) -> Option<Growth> {
    let mut universe = Universe::new(pattern).ok()?;
    let mut populations = Vec::with_capacity(3 * WINDOW);
    for age in 0..LEAD_IN + 3 * WINDOW as u64 {
        stepping::reach(&mut universe, &(pattern.generation() + &age.into()), budget).ok()?;
        stepping::scan(&universe, budget);
        let population = universe
            .population()
            .to_u64()
            .filter(|&n| n <= MAX_POPULATION)?;
        if age >= LEAD_IN {
            populations.push(population as i32);
        }
    }
    let gain = |at: usize, lag: usize| populations[at + lag] - populations[at];
    let repeats = |lag, after| (0..WINDOW).all(|at| gain(at, lag) == gain(at + after, lag));
    let period = (1..WINDOW).find(|&period| repeats(period, period))?;
    let gain_period = (1..=period).find(|&after| repeats(period, after))?;
    let moment = |power: u32| {
        let terms = (0..period).map(|at| gain(at, gain_period).wrapping_pow(power));
        terms.fold(0, i32::wrapping_add)
    };
    let digest = Md5::digest(format!("{}#{}", moment(2), moment(3)));
    let hash = u128::from_be_bytes(digest.into());
    // The gain may differ from phase to phase, so it is taken in that of the cut.
    let gain = gain(
        LEAD_IN.next_multiple_of(period as u64) as usize - LEAD_IN as usize,
        period,
    );
    (moment(1) > 0 && gain > 0).then(|| Growth {
        code: format!("yl{period}_{gain_period}_{}_{hash:032x}", moment(1)),
        period: period as u64,
        gain: gain as u64,
    })
}
