//! The set of patches, and its passes.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::patch::{Pass, Patch, Stepper, Target};
use super::tiles::{Place, Tiles, grown, height, hull, moved, width};
use crate::engine::area::Area;
use crate::engine::backend::{Backend, Stretch, Visit};
use crate::engine::fault::Fault;
use crate::engine::kind::Engine;
use crate::engine::transfer::{check_near, each_word};
use crate::geometry::Bounds;
use crate::number::Count;
use crate::pattern::Body;
use crate::pattern::strips::occupied;
use crate::rule::Rule;

/// What a patch costs beside its cells, with its share of a pass's lists.
const PATCH_BYTES: u64 = 512;
/// The units of work in finding a patch's sources and setting it up.
const PATCH_WORK: u64 = 32;

#[derive(Clone, Debug)]
pub(super) struct PatchEngine<S: Stepper> {
    stepper: S,
    tiles: Tiles,
    range: i64,
    /// After how many generations the rule steps in the same way again.
    period: u32,
    planes: usize,
    patches: BTreeMap<Place, S::Patch>,
    /// Those of the pass before, whose storage is used again.
    spare: BTreeMap<Place, S::Patch>,
    memory_limit: u64,
}

impl<S: Stepper> PatchEngine<S> {
    pub(super) fn new(rule: &Rule, stepper: S, memory_limit: u64) -> Self {
        let range = i64::from(rule.range());
        Self {
            stepper,
            tiles: Tiles::new(rule.grid(), range),
            range,
            period: rule.traits().period.into(),
            planes: rule.planes(),
            patches: BTreeMap::new(),
            spare: BTreeMap::new(),
            memory_limit: memory_limit.min(isize::MAX as u64),
        }
    }
}

/// What may be alive once cells have spread by `reach`.
fn targets<'a, P: Patch>(
    tiles: &Tiles,
    patches: &'a BTreeMap<Place, P>,
    reach: i64,
) -> Result<BTreeMap<Place, Target<'a, P>>, Fault> {
    let mut targets = BTreeMap::new();
    for patch in patches.values() {
        for &shift in &tiles.images {
            let Some(reached) = grown(moved(patch.live(), shift), reach).intersection(tiles.grid)
            else {
                continue;
            };
            if Area::NEAR.intersection(reached) != Some(reached) {
                return Err(Fault::Range);
            }
            for (place, area) in tiles.under(reached) {
                let target = targets.entry(place).or_insert_with(|| Target {
                    area,
                    own: patches.get(&place),
                    sources: SmallVec::new(),
                });
                target.area = hull(target.area, area);
                target.sources.push((patch, shift));
            }
        }
    }
    Ok(targets)
}

fn bytes<P: Patch>(patches: &BTreeMap<Place, P>) -> u64 {
    patches
        .values()
        .map(|patch| patch.bytes() + PATCH_BYTES)
        .sum()
}

fn bytes_over<P: Patch>(area: Area) -> u64 {
    P::bytes_over(area) + PATCH_BYTES
}

impl<S: Stepper> Backend for PatchEngine<S> {
    fn engine(&self) -> Engine {
        Engine::Bitboard
    }

    fn duplicate(&self) -> Box<dyn Backend> {
        Box::new(self.clone())
    }

    fn advance(&mut self, wanted: &Count, odd: bool, _budget: u64) -> Result<Stretch, Fault> {
        let longest = u64::from(self.stepper.longest_pass());
        let generations = wanted
            .to_u64()
            .map_or(longest, |wanted| wanted.min(longest)) as u32;
        let pass = Pass { generations, odd };
        let targets = targets(
            &self.tiles,
            &self.patches,
            self.range * i64::from(generations),
        )?;
        let areas = || targets.values().map(|target| target.area);
        let scratch = areas()
            .map(|area| self.stepper.scratch_bytes(area, pass))
            .max();
        let needed = bytes(&self.patches)
            + areas().map(bytes_over::<S::Patch>).sum::<u64>()
            + scratch.unwrap_or(0);
        if needed > self.memory_limit {
            return Err(Fault::Memory);
        }
        if needed + bytes(&self.spare) > self.memory_limit {
            self.spare.clear();
        }
        let mut next = BTreeMap::new();
        let mut work = 1;
        for (&place, target) in &targets {
            let size = S::Patch::bytes_over(target.area);
            let spare = self
                .spare
                .remove(&place)
                .filter(|spare| (size..=2 * size).contains(&spare.bytes()));
            work += PATCH_WORK + self.stepper.cost(target.area, pass);
            if let Some(patch) = self.stepper.step(target, pass, spare.unwrap_or_default()) {
                next.insert(place, patch);
            }
        }
        drop(targets);
        // If the cells are as they were, and the rule is too, each further pass gives them again.
        let generations = if self.patches.is_empty() {
            wanted.clone()
        } else if generations.is_multiple_of(self.period) && next == self.patches {
            Count::from_big(wanted.to_big() / generations * generations)
        } else {
            u64::from(generations).into()
        };
        self.spare = std::mem::replace(&mut self.patches, next);
        Ok(Stretch { generations, work })
    }

    fn runs(&self, area: Area, visit: Visit) {
        let first = (self.tiles.row(area.top), i64::MIN);
        let last = (self.tiles.row(area.bottom), i64::MAX);
        for (_, patch) in self.patches.range(first..=last) {
            let Some(part) = patch.live().intersection(area) else {
                continue;
            };
            for y in part.rows() {
                for x in part.columns().step_by(64) {
                    let planes = &patch.word(part, x, y, self.planes)[..self.planes];
                    if occupied(planes) != 0 {
                        visit(x, y, planes);
                    }
                }
            }
        }
    }

    fn paste(&mut self, body: &Body) -> Result<(), Fault> {
        self.spare.clear();
        check_near(body)?;
        let mut areas = BTreeMap::new();
        let mut least_bytes = 0;
        each_word(body, &mut |x, y, planes| {
            for (place, area) in self.tiles.under(Area::of_bits(x, y, occupied(planes))) {
                let old = self.patches.get(&place).map_or(area, Patch::live);
                let grown = areas.entry(place).or_insert(old);
                *grown = hull(*grown, area);
            }
            // A tree can stand for more cells than there is time to visit.
            least_bytes += size_of::<u64>() as u64;
            let fits = least_bytes + areas.len() as u64 * PATCH_BYTES <= self.memory_limit;
            if fits { Ok(()) } else { Err(Fault::Memory) }
        })?;
        let added: u64 = areas.values().copied().map(bytes_over::<S::Patch>).sum();
        if bytes(&self.patches) + added > self.memory_limit {
            return Err(Fault::Memory);
        }
        for (place, area) in areas {
            self.patches.entry(place).or_default().grow(area);
        }
        each_word(body, &mut |x, y, planes| {
            for (place, part) in self.tiles.under(Area::of_bits(x, y, occupied(planes))) {
                if let Some(patch) = self.patches.get_mut(&place) {
                    let planes = planes.map(|bits| bits & part.mask(x));
                    patch.put(x, y, &planes[..self.planes]);
                }
            }
            Ok(())
        })
    }

    fn clear(&mut self, area: Area) -> Result<(), Fault> {
        self.patches
            .retain(|_, patch| match patch.live().intersection(area) {
                Some(part) => patch.clear(part),
                None => true,
            });
        Ok(())
    }

    fn population(&self) -> Count {
        self.patches
            .values()
            .map(Patch::population)
            .sum::<u64>()
            .into()
    }

    fn bounds(&self) -> Option<Bounds> {
        self.patches
            .values()
            .map(Patch::live)
            .reduce(hull)
            .map(Area::to_bounds)
    }

    fn pieces(&self, limit: usize) -> Option<Vec<Area>> {
        (self.patches.len() <= limit).then(|| self.patches.values().map(Patch::live).collect())
    }

    fn size(&self) -> u64 {
        let areas = self.patches.values().map(Patch::live);
        areas
            .map(|area| (width(area) * height(area)).div_ceil(4096) as u64)
            .sum()
    }
}
