//! The engine for Larger than Life, on the open plane, a bounded plane or a torus.
//!
//! The grid is cut into large tiles, and a tile stores only a patch round its cells, so time and
//! memory follow the live parts however far apart they are. A generation finds the patches that
//! come within range of each tile, on a torus through its joins too, copies their live cells into
//! one buffer with a margin, and steps the part of the tile that they reach.

mod patch;

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::backend::Visit;
use super::transfer::{cells_of, check_near, each_word};
use super::{Area, Backend, Engine, Fault, Stretch};
use crate::kernel::range::{CHUNK, RangeKernel, Region};
use crate::kernel::tree::to_planes;
use crate::number::Count;
use crate::pattern::Body;
use crate::pattern::strips::occupied;
use crate::rule::Rule;
use crate::rule::range::RangeRule;
use patch::Patch;

const TILE_WIDTH: i64 = 1024;
/// What a patch costs beside its cells, with its share of a generation's lists.
const PATCH_BYTES: u64 = 512;

/// A tile's row and column.
type Place = (i64, i64);

#[derive(Clone, Debug)]
pub(crate) struct RangeEngine {
    kernel: RangeKernel,
    range: i64,
    planes: usize,
    grid: Area,
    /// The moves that take a torus on to itself and its eight copies round it; elsewhere only (0, 0).
    images: Vec<(i64, i64)>,
    /// The top-left cell of tile (0, 0).
    origin: (i64, i64),
    tile_height: i64,
    patches: BTreeMap<Place, Patch>,
    /// The generation before, whose storage is used again.
    spare: BTreeMap<Place, Patch>,
    /// Scratch: the live cells round the patch that is being stepped.
    alive: Vec<u8>,
    memory_limit: u64,
}

/// The part of a tile that may be alive next, and the patches, each with a move, that reach it.
struct Target<'a> {
    area: Area,
    sources: SmallVec<[(&'a Patch, (i64, i64)); 4]>,
}

impl RangeEngine {
    pub(crate) fn new(rule: &Rule, definition: &RangeRule, memory_limit: u64) -> Self {
        let range = i64::from(definition.range);
        let grid = Area::of_grid(rule.grid());
        // Tall enough that the 2r rows which only warm up the counts are a small share.
        let tile_height = (4 * range).max(256);
        Self {
            kernel: RangeKernel::new(rule, definition),
            range,
            planes: rule.planes(),
            grid,
            images: images(rule.grid()),
            origin: if rule.grid().is_open() {
                (-TILE_WIDTH / 2, -tile_height / 2)
            } else {
                (grid.left, grid.top)
            },
            tile_height,
            patches: BTreeMap::new(),
            spare: BTreeMap::new(),
            alive: Vec::new(),
            memory_limit: memory_limit.min(isize::MAX as u64),
        }
    }

    /// The tiles that an area meets, each with its share of it.
    fn tiles(&self, area: Area) -> impl Iterator<Item = (Place, Area)> + use<> {
        let (left, top) = self.origin;
        let height = self.tile_height;
        let columns =
            (area.left - left).div_euclid(TILE_WIDTH)..=(area.right - left).div_euclid(TILE_WIDTH);
        let rows = (area.top - top).div_euclid(height)..=(area.bottom - top).div_euclid(height);
        let places = rows.flat_map(move |row| columns.clone().map(move |column| (row, column)));
        places.filter_map(move |(row, column)| {
            let x = left + column * TILE_WIDTH;
            let y = top + row * height;
            let tile = Area::new(x, y, x + TILE_WIDTH - 1, y + height - 1);
            Some(((row, column), tile.intersection(area)?))
        })
    }

    fn targets(&self) -> Result<BTreeMap<Place, Target<'_>>, Fault> {
        let mut targets = BTreeMap::new();
        for patch in self.patches.values() {
            for &shift in &self.images {
                let Some(reach) =
                    grown(moved(patch.live, shift), self.range).intersection(self.grid)
                else {
                    continue;
                };
                if Area::NEAR.intersection(reach) != Some(reach) {
                    return Err(Fault::Range);
                }
                for (place, area) in self.tiles(reach) {
                    let sources = SmallVec::new();
                    let target = targets.entry(place).or_insert(Target { area, sources });
                    target.area = hull(target.area, area);
                    target.sources.push((patch, shift));
                }
            }
        }
        Ok(targets)
    }

    /// The length of a row of `alive`, and of all of it, for stepping an area.
    fn margined(&self, area: Area) -> (usize, usize) {
        let width = (Patch::stride(area) + 2 * self.range as usize).next_multiple_of(CHUNK);
        (
            width,
            width * (area.bottom - area.top + 1 + 2 * self.range) as usize,
        )
    }

    fn step(&self, target: &Target<'_>, patch: &mut Patch, alive: &mut Vec<u8>) {
        let seen = grown(target.area, self.range);
        let (alive_width, len) = self.margined(target.area);
        alive.clear();
        alive.reserve_exact(len);
        alive.resize(len, 0);
        for &(source, (dx, dy)) in &target.sources {
            let Some(part) = moved(source.live, (dx, dy)).intersection(seen) else {
                continue;
            };
            for y in part.rows() {
                let start =
                    (y - seen.top) as usize * alive_width + (part.left - seen.left) as usize;
                let states = source.row(moved(part, (-dx, -dy)), y - dy);
                let alive = &mut alive[start..][..states.len()];
                match self.planes {
                    1 => alive.copy_from_slice(states),
                    _ => (alive.iter_mut().zip(states))
                        .for_each(|(alive, &state)| *alive = u8::from(state == 1)),
                }
            }
        }
        self.kernel.step(Region {
            cells: &mut patch.cells,
            width: Patch::stride(target.area),
            alive,
            alive_width,
        });
    }
}

impl Backend for RangeEngine {
    fn engine(&self) -> Engine {
        Engine::Bitboard
    }

    fn duplicate(&self) -> Box<dyn Backend> {
        Box::new(self.clone())
    }

    fn advance(&mut self, wanted: &Count, _odd: bool, _budget: u64) -> Result<Stretch, Fault> {
        let mut spare = std::mem::take(&mut self.spare);
        let mut alive = std::mem::take(&mut self.alive);
        let targets = self.targets()?;
        let areas = || targets.values().map(|target| target.area);
        let scratch = areas()
            .map(|area| self.margined(area).1)
            .fold(alive.capacity(), usize::max);
        let needed = bytes(&self.patches) + areas().map(bytes_over).sum::<u64>() + scratch as u64;
        if needed > self.memory_limit {
            return Err(Fault::Memory);
        } else if needed + bytes(&spare) > self.memory_limit {
            spare.clear();
        }
        let mut next = BTreeMap::new();
        let mut work = 1;
        for (&place, target) in &targets {
            let len = Patch::len(target.area);
            let storage = spare.remove(&place).map(|patch| patch.cells);
            let storage = storage.filter(|cells| (len..=2 * len).contains(&cells.capacity()));
            let mut patch = Patch::new(
                target.area,
                self.patches.get(&place),
                storage.unwrap_or_default(),
            );
            self.step(target, &mut patch, &mut alive);
            work += 32 + self.kernel.cost(alive.len() as u64);
            if patch.trim() {
                next.insert(place, patch);
            }
        }
        drop(targets);
        let generations = if next == self.patches {
            wanted.clone()
        } else {
            1u64.into()
        };
        self.spare = std::mem::replace(&mut self.patches, next);
        self.alive = alive;
        Ok(Stretch { generations, work })
    }

    fn runs(&self, area: Area, visit: Visit) {
        let row = |y: i64| y.saturating_sub(self.origin.1).div_euclid(self.tile_height);
        for (_, patch) in self
            .patches
            .range((row(area.top), i64::MIN)..=(row(area.bottom), i64::MAX))
        {
            let Some(part) = patch.live.intersection(area) else {
                continue;
            };
            for y in part.rows() {
                for (x, states) in part
                    .columns()
                    .step_by(64)
                    .zip(patch.row(part, y).chunks(64))
                {
                    let mut padded = [0; 64];
                    padded[..states.len()].copy_from_slice(states);
                    if padded != [0; 64] {
                        visit(x, y, &to_planes(&padded, self.planes)[..self.planes]);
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
            for (place, area) in self.tiles(Area::of_bits(x, y, occupied(planes))) {
                let old = self.patches.get(&place).map_or(area, |patch| patch.live);
                let grown = areas.entry(place).or_insert(old);
                *grown = hull(*grown, area);
            }
            // A tree can stand for more cells than there is time to visit.
            least_bytes += u64::from(occupied(planes).count_ones());
            let fits = least_bytes + areas.len() as u64 * PATCH_BYTES <= self.memory_limit;
            fits.then_some(()).ok_or(Fault::Memory)
        })?;
        if bytes(&self.patches) + areas.values().copied().map(bytes_over).sum::<u64>()
            > self.memory_limit
        {
            return Err(Fault::Memory);
        }
        for (place, area) in areas {
            match self.patches.get_mut(&place) {
                Some(patch) if patch.area.intersection(area) == Some(area) => patch.live = area,
                old => {
                    let patch = Patch::new(area, old.as_deref(), Vec::new());
                    self.patches.insert(place, patch);
                }
            }
        }
        each_word(body, &mut |x, y, planes| {
            for (place, part) in self.tiles(Area::of_bits(x, y, occupied(planes))) {
                let Some(patch) = self.patches.get_mut(&place) else {
                    continue;
                };
                let row = patch.row_mut(part, y);
                let planes = planes.map(|bits| bits & part.mask(x));
                cells_of(x, y, &planes[..self.planes], |x, _, state| {
                    row[(x - part.left) as usize] = state
                });
            }
            Ok(())
        })
    }

    fn clear(&mut self, area: Area) -> Result<(), Fault> {
        self.patches.retain(|_, patch| {
            patch.live.intersection(area).is_none_or(|part| {
                part.rows().for_each(|y| patch.row_mut(part, y).fill(0));
                patch.trim()
            })
        });
        Ok(())
    }

    fn population(&self) -> Count {
        let chunks = self
            .patches
            .values()
            .flat_map(|patch| patch.cells.as_chunks::<CHUNK>().0);
        let live =
            |chunk: &[u8; CHUNK]| chunk.iter().map(|&state| u8::from(state != 0)).sum::<u8>();
        chunks
            .map(|chunk| u64::from(live(chunk)))
            .sum::<u64>()
            .into()
    }

    fn bounds(&self) -> Option<crate::geometry::Bounds> {
        self.patches
            .values()
            .map(|patch| patch.live)
            .reduce(hull)
            .map(Area::to_bounds)
    }

    fn pieces(&self, limit: usize) -> Option<Vec<Area>> {
        (self.patches.len() <= limit)
            .then(|| self.patches.values().map(|patch| patch.live).collect())
    }

    fn size(&self) -> u64 {
        self.patches
            .values()
            .map(|patch| patch.cells.len().div_ceil(4096) as u64)
            .sum()
    }
}

fn bytes(patches: &BTreeMap<Place, Patch>) -> u64 {
    patches
        .values()
        .map(|patch| patch.cells.capacity() as u64 + PATCH_BYTES)
        .sum()
}

fn bytes_over(area: Area) -> u64 {
    Patch::len(area) as u64 + PATCH_BYTES
}

fn moved(area: Area, (dx, dy): (i64, i64)) -> Area {
    Area::new(
        area.left + dx,
        area.top + dy,
        area.right + dx,
        area.bottom + dy,
    )
}

fn grown(area: Area, by: i64) -> Area {
    Area::new(
        area.left - by,
        area.top - by,
        area.right + by,
        area.bottom + by,
    )
}

fn hull(first: Area, second: Area) -> Area {
    let mut hull = Some(first);
    second.extend(&mut hull);
    hull.unwrap_or(first)
}

fn images(grid: crate::rule::Grid) -> Vec<(i64, i64)> {
    let copies = if grid.is_plane() { 0..=0 } else { -1..=1 };
    let width = i64::from(grid.width());
    let height = i64::from(grid.height());
    copies
        .clone()
        .flat_map(|row| {
            copies
                .clone()
                .map(move |column| (column * width, row * height))
        })
        .collect()
}
