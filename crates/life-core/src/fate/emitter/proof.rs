//! The proof that a machine goes on for ever.
//!
//! In one period, nothing acts further than light goes. Call that distance R, and the places within
//! 2R of the core the *zone*. Wait until the first products and all the junk have left the zone for
//! good. From then on the zone holds the same cells at the start of every period, if all goes as
//! foreseen. Two things remain to be shown:
//!
//! - Within R of the core, a period depends only on the zone. So it is enough to run one period and
//!   find it as foreseen.
//! - Further out, a period does not depend on the core at all. So it is enough that the junk and
//!   the products, present and future, never disturb each other. A separation shows that for those
//!   that exist, which include every way in which products of one velocity can lie side by side.
//!   Hulls show it for the rest.

use parlour_base::Budget;

use super::machine::{CELL_WORK, Machine, Scene};
use crate::geometry::Cell;
use crate::number::Count;
use crate::object::cells::{self, sort};
use crate::object::hull::Hull;
use crate::object::placed::Object;
use crate::stepping;
use crate::universe::{Universe, UniverseError};

/// So many comparisons of two hulls make one unit of work.
const PAIRS_PER_UNIT: u64 = 4;

pub(super) enum Verdict {
    Proved,
    /// All went as foreseen, but some things might meet later.
    Unproved,
    /// Something has met something else.
    Disturbed,
}

#[derive(Clone, Debug)]
pub(super) struct Proof {
    machine: Machine,
    zone: Hull,
    /// The periods, after the first, that the zone takes to clear.
    wait: u64,
    /// The periods after which the run is yet to be compared with what is foreseen, the next last.
    stops: Vec<u64>,
}

impl Proof {
    /// `None` if the zone never clears, or only after more cells have been made than can be listed.
    pub(super) fn new(machine: Machine, scene: &Scene) -> Option<Self> {
        let period = machine.period;
        let light = period * scene.catalogue.stepper().range();
        // All hulls here count time from the end of the first period.
        let zone = Hull::of_cells(&machine.core, 2 * light, period, machine.displacement)
            .moved(machine.displacement);
        let junk = machine.junk.iter().map(|it| it.hull().later(period));
        let hulls = junk.chain(machine.products.iter().map(Object::hull));
        let last_inside = hulls.filter_map(|hull| Some(*hull.overlap(&zone)?.end()));
        let wait = (last_inside.max()? / period).checked_add(1)?;
        let made: usize = machine
            .products
            .iter()
            .map(|it| it.first_phase().len())
            .sum();
        let is_in_reach = wait.saturating_mul(made as u64) <= cells::max_cells(scene.options) / 2;
        is_in_reach.then(|| Self {
            machine,
            zone,
            wait,
            stops: vec![wait + 2, wait + 1],
        })
    }

    /// Goes on with the whole pattern, whose scene was at `start`. `None` if the budget ends first.
    pub(super) fn run(
        &mut self,
        universe: &mut Universe,
        start: &Count,
        scene: &mut Scene,
        budget: &mut Budget,
    ) -> Result<Option<Verdict>, UniverseError> {
        while let Some(&periods) = self.stops.last() {
            let generation = start + &(periods * self.machine.period).into();
            if !stepping::reach(universe, &generation, budget)? {
                return Ok(None);
            }
            let Some(cells) = scene.list(universe, budget) else {
                return Ok(Some(Verdict::Unproved));
            };
            if cells != self.machine.cells_after(periods) {
                return Ok(Some(Verdict::Disturbed));
            }
            self.stops.pop();
        }
        if self.future_is_clear(budget) && self.present_is_clear(scene, budget) {
            Ok(Some(Verdict::Proved))
        } else {
            Ok(Some(Verdict::Unproved))
        }
    }

    /// Whether the objects that exist once the zone is clear each go on as if alone.
    fn present_is_clear(&self, scene: &mut Scene, budget: &mut Budget) -> bool {
        let mut foreseen = self.machine.objects_after(self.wait + 1);
        let mut cells = foreseen.concat();
        sort(&mut cells);
        budget.spend(CELL_WORK * cells.len() as u64);
        let Some(objects) = scene.row_of_objects(&cells, budget) else {
            return false;
        };
        let mut found: Vec<Vec<Cell>> = objects.iter().map(|it| it.cells_at(0).collect()).collect();
        found.sort_unstable();
        foreseen.sort_unstable();
        found == foreseen
    }

    /// Whether the products that are made from then on meet no junk, no product of another velocity,
    /// and none of the oldest of their own.
    fn future_is_clear(&self, budget: &mut Budget) -> bool {
        let Machine { period, .. } = self.machine;
        let waited = self.wait * period;
        let travel = self.machine.travel(self.wait);
        let junk = self.machine.junk.iter();
        let junk = by_velocity(junk.map(|it| it.hull().later(period + waited)));
        let streams = by_velocity(self.machine.products.iter().map(Object::hull));
        let misses = |hull: &Hull, newest: &Hull| hull.never_meets_stream(newest, &self.zone);
        let diverge = |a: &Hull, b: &Hull| a.streams_never_meet(b, &self.zone);
        streams.iter().enumerate().all(|(at, stream)| {
            let oldest: Vec<Hull> = stream.iter().map(|it| it.later(waited)).collect();
            let newest: Vec<Hull> = stream.iter().map(|it| it.moved(travel)).collect();
            let mut others = streams[..at].iter();
            all_pairs(&oldest, &newest, &misses, budget)
                && junk
                    .iter()
                    .all(|it| all_pairs(it, &newest, &misses, budget))
                && others.all(|other| all_pairs(other, stream, &diverge, budget))
        })
    }
}

fn by_velocity(hulls: impl Iterator<Item = Hull>) -> Vec<Vec<Hull>> {
    let mut groups: Vec<Vec<Hull>> = Vec::new();
    for hull in hulls {
        match groups.iter_mut().find(|it| it[0].keeps_pace_with(&hull)) {
            Some(group) => group.push(hull),
            None => groups.push(vec![hull]),
        }
    }
    groups
}

/// Whether each hull of one group is apart from each of another. Mostly the hulls round the two
/// groups show it.
fn all_pairs(
    some: &[Hull],
    others: &[Hull],
    are_apart: &dyn Fn(&Hull, &Hull) -> bool,
    budget: &mut Budget,
) -> bool {
    let all_others = Hull::around(others.iter());
    some.iter().all(|one| {
        if all_others.is_some_and(|all| are_apart(one, &all)) {
            return true;
        }
        budget.spend(others.len() as u64 / PAIRS_PER_UNIT);
        others.iter().all(|other| are_apart(one, other))
    })
}
