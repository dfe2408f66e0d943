//! Remembers what each shape of cluster turned out to be, as nearly all come up again.

use std::sync::OnceLock;

use super::cells::{self, sort};
use super::hull::Hull;
use super::orbit::{Orbit, OrbitLimits};
use super::placed::Object;
use super::separation::{Separation, Step};
use super::split::{self, Grouping};
use super::split_by_trial;
use super::stepper::{Parity, Stepper};
use crate::geometry::Cell;
use crate::hash::{self, Map};

/// A cluster that spans more is not examined, so that each of its cells packs into a word.
const MAX_SPAN: u64 = 1 << 26;

/// [`Catalogue::trim`] forgets everything past so many cells, which take about 30 MiB.
const MAX_REMEMBERED: usize = 1 << 19;

/// A cluster that is periodic when alone, with the anchor of its first cell at the origin.
#[derive(Clone, Debug)]
struct Entry {
    orbit: Orbit,
    hull: Hull,
    /// Made when first asked for, as a fate does not need them.
    objects: OnceLock<Vec<Object>>,
}

#[derive(Clone, Copy, Debug)]
enum Verdict {
    Periodic(usize),
    NoPeriodUpTo(u64),
}

/// No answer depends on what it remembers.
#[derive(Clone, Debug)]
pub(crate) struct Catalogue {
    stepper: Stepper,
    shapes: Map<Box<[u64]>, Verdict>,
    entries: Vec<Entry>,
    /// In all the shapes and their phases together.
    cells: usize,
    /// Scratch for the shape being looked up.
    key: Vec<u64>,
    /// Of running new shapes, since it was last taken.
    work: u64,
}

impl Catalogue {
    /// The stepper's rule is on the open plane.
    pub(crate) fn new(stepper: Stepper) -> Self {
        debug_assert!(stepper.rule().grid().is_open());
        Self {
            stepper,
            shapes: hash::map(),
            entries: Vec::new(),
            cells: 0,
            key: Vec::new(),
            work: 0,
        }
    }

    pub(crate) fn stepper(&self) -> &Stepper {
        &self.stepper
    }

    /// Forgets everything if it has grown large, which voids the numbers of entries.
    pub(crate) fn trim(&mut self) {
        if self.cells > MAX_REMEMBERED {
            *self = Self::new(self.stepper.clone());
        }
    }

    /// The work of running new shapes, since the last call.
    pub(crate) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// An entry's phases, counted from the anchor of its first cell.
    pub(crate) fn orbit(&self, entry: usize) -> &Orbit {
        &self.entries[entry].orbit
    }

    /// An entry's objects, counted from the anchor of its first cell.
    pub(crate) fn objects(&self, entry: usize) -> &[Object] {
        let entry = &self.entries[entry];
        entry
            .objects
            .get_or_init(|| objects(&self.stepper, &entry.orbit))
    }

    /// The objects of a cluster that has this entry, in their places.
    pub(crate) fn placed(&self, cluster: &[Cell], entry: usize) -> impl Iterator<Item = Object> {
        let anchor = self.stepper.anchor(cluster[0]);
        let objects = self.objects(entry).iter();
        objects.map(move |object| object.moved(anchor))
    }

    /// Examines clusters until the separation ends, and returns how. The limits may differ from
    /// call to call only in their period.
    pub(crate) fn separate(
        &mut self,
        separation: &mut Separation,
        parity: Parity,
        limits: OrbitLimits,
    ) -> Step<'static> {
        loop {
            let cells = match separation.step() {
                Step::Examine(cells) => cells,
                Step::Aperiodic => return Step::Aperiodic,
                Step::Collision(generations) => return Step::Collision(generations),
                Step::Settled => return Step::Settled,
            };
            let anchor = self.stepper.anchor(cells[0]);
            let entry = self.look_up(cells, parity, limits);
            separation.report(entry.map(|entry| (self.entries[entry].hull.moved(anchor), entry)));
        }
    }

    /// The objects that some cells are, if they have settled. The parts of an oscillator may lie
    /// far apart, so if the finest clusters will not do, each of the `gaps` is tried.
    pub(crate) fn settled_objects(
        &mut self,
        cells: &[Cell],
        parity: Parity,
        limits: OrbitLimits,
        gaps: &[u64],
    ) -> Option<Vec<Object>> {
        let range = self.stepper.range();
        let grid = self.stepper.rule().grid();
        let mut separation = Separation::finest(cells, range);
        let mut gaps = gaps.iter();
        while !matches!(
            self.separate(&mut separation, parity, limits),
            Step::Settled
        ) {
            separation = Separation::coarse(cells, gaps.next()?.saturating_mul(range), grid);
        }
        let parts = separation.parts();
        let objects = parts.flat_map(|(cluster, entry)| self.placed(cluster, entry));
        Some(objects.collect())
    }

    /// The number of the entry for a cluster, if it is periodic within the limits.
    pub(crate) fn look_up(
        &mut self,
        cluster: &[Cell],
        parity: Parity,
        limits: OrbitLimits,
    ) -> Option<usize> {
        if cells::span(cluster) >= MAX_SPAN {
            return None;
        }
        let shape = || cells::counted_from(cluster, self.stepper.anchor(cluster[0]));
        let packed = |cell: Cell| ((cell.y << 36) + (cell.x << 8) + i64::from(cell.state)) as u64;
        self.key.clear();
        self.key.extend(shape().map(packed));
        if parity == Parity::Odd {
            // No cell packs into 0, as its state is not 0.
            self.key.push(0);
        }
        match self.shapes.get(&self.key[..]) {
            Some(&Verdict::Periodic(entry)) => {
                (self.orbit(entry).period() <= limits.period).then_some(entry)
            }
            Some(&Verdict::NoPeriodUpTo(tried)) if tried >= limits.period => None,
            _ => {
                let shape: Vec<Cell> = shape().collect();
                self.add(&shape, parity, limits)
            }
        }
    }

    /// Runs the shape whose key is in hand.
    fn add(&mut self, shape: &[Cell], parity: Parity, limits: OrbitLimits) -> Option<usize> {
        self.cells += shape.len();
        let key = self.key[..].into();
        let Some(orbit) = Orbit::find(&self.stepper, shape, parity, limits, &mut self.work) else {
            self.shapes
                .insert(key, Verdict::NoPeriodUpTo(limits.period));
            return None;
        };
        let entry = self.entries.len();
        self.cells += orbit.phases.iter().map(Vec::len).sum::<usize>();
        self.entries.push(Entry {
            hull: Hull::of_orbit(&orbit, self.stepper.range()),
            orbit,
            objects: OnceLock::new(),
        });
        self.shapes.insert(key, Verdict::Periodic(entry));
        Some(entry)
    }
}

/// Splits an orbit into the most objects, and names them. History's walls are left out.
fn objects(stepper: &Stepper, orbit: &Orbit) -> Vec<Object> {
    let object = |phases| Object::of_orbit(stepper, Orbit { phases, ..*orbit });
    let Some(blocks) = stepper.blocks() else {
        let parts = split_by_trial::objects(stepper, orbit).phases(orbit);
        let objects = parts.into_iter().map(object);
        return objects.filter(|object| !object.is_wall()).collect();
    };
    let (islands, choices) = split::groupings(blocks, orbit);
    let islands = islands.phases(orbit);
    let phase = |group: &[usize], time: usize| {
        let cells = group.iter().flat_map(|&island| &islands[island][time]);
        let mut cells: Vec<Cell> = cells.copied().collect();
        sort(&mut cells);
        cells
    };
    let named = |grouping: &Grouping| {
        let mut objects = Vec::new();
        for group in grouping {
            let phases = (0..orbit.phases.len()).map(|time| phase(group, time));
            objects.push(object(phases.collect()));
        }
        objects.sort_by(|a, b| a.apgcode().cmp(&b.apgcode()));
        objects
    };
    let mut objects = Vec::new();
    for groupings in &choices {
        // Ties go by name, so that the names depend on neither phase nor orientation.
        let first = groupings.iter().map(named).min_by(|a, b| {
            let ours = a.iter().map(Object::apgcode);
            ours.cmp(b.iter().map(Object::apgcode))
        });
        objects.extend(first.unwrap_or_default());
    }
    objects
}
