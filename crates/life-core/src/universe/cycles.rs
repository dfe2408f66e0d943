//! Finds that the cells of a bounded grid repeat, so that whole periods can be skipped.
//!
//! It is Brent's method on the population and, once that has come back, on a hash of the cells.
//! They are looked at only every few hundred generations. A hash proves nothing, so once it comes
//! back the cells are copied, and compared at each divisor of the span:
//!
//! ```text
//! Searching --(the snapshot's hash is back)--> Proving --(the cells are back)--> Proved
//!     ^------------(the span went by without them)-'
//! ```
//!
//! A torus or a tube looks the same from every cell, so there a few cells may also come back in
//! another place, as a spaceship does.
//!
//! Invariant: `Proved` holds until the cells are edited, and rests on cells, never on a hash.

use num_bigint::{BigInt, BigUint};

use super::ring::Ring;
use crate::engine::{Area, Backend, Fault, Stretch, cells_of};
use crate::geometry::Cell;
use crate::hash::HASHER;
use crate::number::Count;
use crate::pattern::{Body, Cells, Strip, same_cells};
use crate::rule::{Grid, Rule, Traits};

/// Every period that is found is a multiple of this, which suits B0 rules and passes over tiles.
const PERIOD_MULTIPLE: u64 = 4;
/// The fewest and the most generations between looks at the cells.
const MIN_LOOK_INTERVAL: u64 = 256;
const MAX_LOOK_INTERVAL: u64 = 1 << 20;
/// Looks get rarer until the steps between two cost this many times as much as one.
const MIN_STEPS_PER_LOOK: u64 = 16;
/// More cells than this are not expected to come back in another place.
const MAX_MOVING_CELLS: u64 = 4096;

#[derive(Clone, Debug)]
pub(super) struct CycleFinder {
    grid: Grid,
    traits: Traits,
    stage: Stage,
    /// The generations since the snapshot, and those after which to look at the cells again.
    age: u64,
    next_look: u64,
    look_interval: u64,
    /// Since the snapshot.
    work: u64,
    /// Whether cells are compared from their own corner, where the grid allows it.
    follows_cells: bool,
}

#[derive(Clone, Debug)]
enum Stage {
    /// The cells are compared with a snapshot, which is replaced after `brent_limit` generations.
    Searching {
        population: Count,
        hash: Option<u64>,
        brent_limit: u64,
    },
    /// The hash came back after `span` generations.
    Proving {
        hash: u64,
        cells: Body,
        corner: (i64, i64),
        span: u64,
    },
    Proved {
        period: u64,
        shift: (i64, i64),
    },
}

impl Stage {
    const START: Self = Self::Searching {
        population: Count::ZERO,
        hash: None,
        brent_limit: 0,
    };
}

impl CycleFinder {
    pub(super) fn new(rule: &Rule) -> Self {
        Self {
            grid: rule.grid(),
            traits: *rule.traits(),
            stage: Stage::START,
            age: 0,
            next_look: MIN_LOOK_INTERVAL,
            look_interval: MIN_LOOK_INTERVAL,
            work: 0,
            follows_cells: true,
        }
    }

    /// Goes through all the whole periods of `wanted` at once, if that is possible and worth it.
    pub(super) fn skip(
        &self,
        backend: &mut dyn Backend,
        wanted: &Count,
    ) -> Result<Option<Stretch>, Fault> {
        let Stage::Proved { period, shift } = self.stage else {
            return Ok(None);
        };
        let least = if shift == (0, 0) {
            0
        } else {
            MIN_LOOK_INTERVAL
        };
        if *wanted < period.max(least) {
            return Ok(None);
        }
        let periods = wanted.to_big() / period;
        let dx = total_shift(shift.0, &periods, self.grid.width())?;
        let dy = total_shift(shift.1, &periods, self.grid.height())?;
        let work = match (dx, dy) {
            (0, 0) => 1,
            _ => self.translate(backend, dx, dy)?,
        };
        let generations = Count::from_big(periods * period);
        Ok(Some(Stretch { generations, work }))
    }

    /// Moves all cells round the grid, and returns the work.
    fn translate(&self, backend: &mut dyn Backend, dx: i64, dy: i64) -> Result<u64, Fault> {
        let [across, down] = Ring::of(self.grid);
        let wrapped = |at: i64, ring: Option<Ring>| ring.map_or(at, |ring| ring.wrap(at));
        let before = backend.body();
        let moved = Cells::new(before.clone()).map(|cell| Cell {
            x: wrapped(cell.x.saturating_add(dx), across),
            y: wrapped(cell.y.saturating_add(dy), down),
            ..cell
        });
        let moved: Vec<Cell> = moved.collect();
        let work = 32 * backend.size() + 4 * moved.len() as u64;
        backend.clear(Area::ALL)?;
        if let Err(fault) = backend.paste(&Body::from_cells(moved)) {
            backend.paste(&before)?;
            return Err(fault);
        }
        Ok(work)
    }

    /// The generations of `wanted` that may go by before the next look.
    pub(super) fn allow(&self, wanted: &Count) -> Count {
        match self.stage {
            Stage::Proved { .. } => wanted.clone(),
            _ => wanted.clone().min((self.next_look - self.age).into()),
        }
    }

    /// Notes a stretch that was allowed, and adds the work of a look if one is due.
    pub(super) fn record(
        &mut self,
        backend: &dyn Backend,
        stretch: &mut Stretch,
        memory_limit: u64,
    ) {
        if let Stage::Proved { .. } = self.stage {
            return;
        }
        self.age += stretch.generations.to_u64().unwrap_or(0);
        debug_assert!(self.age <= self.next_look);
        self.work = self.work.saturating_add(stretch.work);
        if self.age == self.next_look {
            stretch.work += self.look(backend, memory_limit);
            self.next_look = self.age + self.look_interval;
            if let Stage::Proving { span, .. } = self.stage {
                let first = self.age + PERIOD_MULTIPLE;
                let mut ages = (first..self.next_look).step_by(PERIOD_MULTIPLE as usize);
                self.next_look = ages
                    .find(|&age| span.is_multiple_of(age))
                    .unwrap_or(self.next_look);
            }
        }
    }

    /// The top-left corner of a few cells, if they are followed. It is 0 along an axis with edges.
    fn corner(&self, backend: &dyn Backend, population: &Count) -> Option<(i64, i64)> {
        let grid = self.grid;
        let rings = Ring::of(grid);
        let across = grid.width() == 0 || rings[0].is_some();
        let down = grid.height() == 0 || rings[1].is_some();
        if !(self.follows_cells && (across || down)) || *population > MAX_MOVING_CELLS {
            return None;
        }
        let rect = backend.bounds()?.to_rect()?;
        Some((rect.x() * i64::from(across), rect.y() * i64::from(down)))
    }

    fn look(&mut self, backend: &dyn Backend, memory_limit: u64) -> u64 {
        let population = backend.population();
        if let Stage::Searching {
            population: known,
            brent_limit,
            ..
        } = &self.stage
            && *known != population
        {
            if self.age >= *brent_limit {
                self.stage = self.snapshot(population, None, backend.scan_work());
                self.age = 0;
                self.work = 0;
            }
            return backend.scan_work();
        }
        let mut hash = 0u64;
        let mut words = 0;
        let corner = self.corner(backend, &population);
        backend.runs(Area::ALL, &mut |x, y, planes| {
            words += planes.len() as u64;
            match corner {
                None => hash = hash.wrapping_add(HASHER.hash_one((x, y, planes))),
                Some((left, top)) => cells_of(x, y, planes, |x, y, state| {
                    let cell = (x.wrapping_sub(left), y.wrapping_sub(top), state);
                    hash = hash.wrapping_add(HASHER.hash_one(cell));
                }),
            }
        });
        let corner = corner.unwrap_or_default();
        let age = self.age;
        let cost = 16 + 6 * backend.size() + words / 4;
        // A proof holds two copies of the cells in half the limit. A word can fall on two strips.
        let fits = 8 * words * size_of::<Strip>() as u64 <= memory_limit.max(1 << 20);
        let next = match &self.stage {
            Stage::Proving {
                hash: known,
                cells,
                corner: (left, top),
                span,
            } => {
                let shift = (corner.0.wrapping_sub(*left), corner.1.wrapping_sub(*top));
                let moved = || cells.translate(&shift.0.into(), &shift.1.into());
                let is_alike = self.traits.repeats_after(age, shift.0, shift.1);
                if *known == hash && is_alike && same_cells(&moved(), &backend.body()) {
                    Stage::Proved { period: age, shift }
                } else if age < *span {
                    return cost;
                } else {
                    // Cells that lie across a join have no steady corner.
                    self.follows_cells = !self.follows_cells;
                    Stage::START
                }
            }
            Stage::Searching { hash: known, .. } if *known == Some(hash) && fits => {
                Stage::Proving {
                    hash,
                    cells: backend.body(),
                    corner,
                    span: age,
                }
            }
            Stage::Searching {
                hash: Some(_),
                brent_limit,
                ..
            } if age < *brent_limit => return cost,
            _ => self.snapshot(population, Some(hash), cost),
        };
        self.stage = next;
        self.age = 0;
        self.work = 0;
        cost
    }

    /// The next stage of a search, given the work in a look. Makes looks rarer if they cost too much.
    fn snapshot(&mut self, population: Count, hash: Option<u64>, cost: u64) -> Stage {
        if self.work / (self.age / self.look_interval).max(1) < MIN_STEPS_PER_LOOK * cost {
            self.look_interval = (2 * self.look_interval).min(MAX_LOOK_INTERVAL);
        }
        let brent_limit = match self.stage {
            // Only its hash was missing.
            Stage::Searching { brent_limit, .. } if self.age < brent_limit => brent_limit,
            _ => 2 * self.age,
        };
        Stage::Searching {
            population,
            hash,
            brent_limit,
        }
    }
}

/// How far some periods move the cells along an axis of `length` cells, or an endless one of 0.
fn total_shift(shift: i64, periods: &BigUint, length: u32) -> Result<i64, Fault> {
    let total = BigInt::from(periods.clone()) * shift;
    i64::try_from(if length == 0 { total } else { total % length }).map_err(|_| Fault::Range)
}
