//! Runs and reads a universe for an analysis, and pays for that from the analysis's budget.

use parlour_base::Budget;

use crate::number::Count;
use crate::pattern::{Body, Pattern};
use crate::universe::{Universe, UniverseError};

/// What one call on a universe costs, beside the engine's own work.
const CALL_WORK: u64 = 8;

/// Pays for one look at a universe's population and bounds.
pub(crate) fn scan(universe: &Universe, budget: &mut Budget) {
    budget.spend(CALL_WORK + universe.scan_work());
}

/// Runs a universe towards a generation, and tells whether it is there.
pub(crate) fn reach(
    universe: &mut Universe,
    generation: &Count,
    budget: &mut Budget,
) -> Result<bool, UniverseError> {
    let ahead = generation.checked_sub(universe.generation());
    let Some(ahead) = ahead.filter(|ahead| !ahead.is_zero()) else {
        return Ok(true);
    };
    if budget.is_spent() {
        return Ok(false);
    }
    let progress = universe.advance_within(&ahead, budget.left())?;
    budget.spend(progress.work().saturating_add(CALL_WORK));
    Ok(progress.is_done())
}

/// Runs a universe towards its next generation, and tells whether it is there.
pub(crate) fn step(universe: &mut Universe, budget: &mut Budget) -> Result<bool, UniverseError> {
    let next = universe.generation() + &Count::from(1);
    reach(universe, &next, budget)
}

/// Copies the cells out of a universe.
pub(crate) fn snapshot(universe: &Universe, budget: &mut Budget) -> Pattern {
    let pattern = universe.to_pattern();
    scan(universe, budget);
    budget.spend(2 * parts(&pattern));
    pattern
}

/// The number of a pattern's strips or nodes. Its memory and the cost of a copy are in proportion.
pub(crate) fn parts(pattern: &Pattern) -> u64 {
    match pattern.body() {
        Body::Strips(strips) => strips.len() as u64,
        Body::Tree(tree) => tree.len() as u64,
    }
}
