//! The objects of a pattern whose cycles are known.

use super::apgcode;
use super::catalogue::Catalogue;
use super::cells;
use super::cycle::Cycle;
use super::error::ObjectError;
use super::on_grid;
use super::orbit::OrbitLimits;
use super::placed::{self, Object};
use super::stepper::Stepper;
use crate::rule::{Grid, Rule};

/// The gaps at which a pattern is cut, in turn, if its finest clusters are not all periodic.
const GAPS: [u64; 4] = [8, 32, 128, u64::MAX];

/// Fails if a rule has no objects.
pub(crate) fn check_rule(rule: &Rule) -> Result<(), ObjectError> {
    if rule.traits().quiescent {
        Ok(())
    } else {
        Err(ObjectError::BirthFromNothing)
    }
}

/// The objects of cycles that never meet, in the reading order of their first cells. No list of
/// more than `max_cells` cells is made.
pub(crate) fn objects(
    rule: &Rule,
    cycles: &[Cycle],
    max_cells: u64,
) -> Result<Vec<Object>, ObjectError> {
    let stepper = Stepper::new(&rule.clone().with_grid(Grid::default()));
    let mut catalogue = Catalogue::new(stepper);
    let mut objects = Vec::new();
    for cycle in cycles {
        let cells = cells::list(&cycle.pattern, max_cells)?;
        if !rule.grid().is_open() {
            objects.extend(on_grid::objects(&mut catalogue, cycle, &cells)?);
            continue;
        }
        let parity = catalogue.stepper().parity(cycle.pattern.generation());
        let limits = OrbitLimits {
            period: cycle.period,
            cells: apgcode::MAX_CELLS.min(max_cells) as usize,
            growth: usize::MAX,
        };
        match catalogue.settled_objects(&cells, parity, limits, &GAPS) {
            Some(found) => objects.extend(found),
            None => {
                let whole = Object::unnamed(rule, cells, parity, cycle.period, cycle.displacement);
                objects.push(whole);
            }
        }
    }
    placed::sort(&mut objects);
    Ok(objects)
}
