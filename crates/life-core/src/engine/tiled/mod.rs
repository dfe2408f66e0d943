//! The tiled engine: only where life is, and only where it changes.
//!
//! A `pass` steps a `segment` of each `tile` that is awake by up to four generations. The `field`
//! lets cells sleep while they and their neighbours repeat, and `periods` picks which periods count
//! as that.

mod field;
mod pass;
mod periods;
mod segment;
mod tile;

use super::backend::Visit;
use super::transfer::{check_near, each_word};
use super::{Area, Backend, Engine, Fault, Stretch, border};
use crate::geometry::Bounds;
use crate::kernel::Kernel;
use crate::kernel::lanes::with_simd;
use crate::number::Count;
use crate::pattern::Body;
use crate::pattern::strips::{Planes, occupied};
use crate::rule::{Grid, Rule};
use field::{Field, MIN_DEPTH};
use parlour_base::Threads;
use pass::{MIN_SHARE, Worker};
use periods::PeriodSurvey;
use tile::{COLUMNS, RIM, SIDE, Tile};

/// The generations in a full pass.
const STRIDE: u64 = RIM as u64;
/// Once life is at an edge, so many generations are stepped there before looking again.
const EDGE_RUN: u32 = 8;
/// The work in finding the cells at the edges, and in writing one cell or clearing one tile there.
const EDGE_WORK: u64 = 32;
const EDIT_WORK: u64 = 12;
/// After this much work on one thread, it looks again at whether there are tiles enough to share.
const MAX_UNSHARED_WORK: u64 = 1 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Tiled {
    grid: Grid,
    field: Field,
    survey: PeriodSurvey,
    /// How many generations can go by before life could touch the grid's edge.
    edge_distance: u64,
    /// How many more are to be stepped as if it did.
    edge_steps: u32,
    /// The full passes in a row, since the last edit, that found every tile asleep.
    idle_passes: usize,
    /// One for each share of a pass.
    workers: Vec<Worker>,
    threads: Threads,
}

impl Tiled {
    /// The rule has range 1, and leaves empty space empty.
    pub(crate) fn new(rule: &Rule, kernel: Kernel, threads: Threads, memory_limit: u64) -> Self {
        debug_assert!(rule.traits().range == 1 && rule.traits().quiescent);
        Self {
            grid: rule.grid(),
            field: Field::new(rule.planes(), memory_limit),
            survey: PeriodSurvey::new(),
            edge_distance: 0,
            edge_steps: 0,
            idle_passes: 0,
            workers: vec![Worker::new(kernel, rule.planes())],
            threads,
        }
    }

    #[cfg(all(test, feature = "hashlife"))]
    pub(super) fn with_depth(mut self, depth: usize) -> Self {
        self.field.set_depth(depth);
        self
    }

    /// Steps by up to `STRIDE` generations, and returns the work.
    fn pass(&mut self, odd: bool, generations: u64) -> Result<u64, Fault> {
        let kernel = &self.workers[0].kernel;
        let cost = self.field.planes as u64 + generations * kernel.cost();
        let odd = odd && kernel.alternates();
        let pass = self.field.begin_pass((generations as u32, odd))?;
        let visits = pass.awake.len() as u64;
        let cells = pass::run(
            pass,
            &mut self.workers,
            &self.threads,
            odd,
            generations as u32,
        );
        let is_idle = visits == 0 && generations == STRIDE;
        self.idle_passes = if is_idle { self.idle_passes + 1 } else { 0 };
        self.survey.observe(&mut self.field);
        Ok(1 + visits + (cells * cost).div_ceil(4096) + self.field.growth_work())
    }

    /// One generation with life at the edge: copy the joined cells out, step, and trim.
    fn step_at_edge(&mut self, odd: bool) -> Result<u64, Fault> {
        let ghosts = border::ghosts(self, self.grid);
        let mut work = EDGE_WORK + self.size() / 2 + EDIT_WORK * ghosts.len() as u64;
        let stepped = self
            .paste(&Body::from_cells(ghosts))
            .and_then(|()| self.pass(odd, 1));
        for band in border::bands(self.grid, 1, 2) {
            work += EDIT_WORK * self.clear_tiles(band);
        }
        Ok(stepped? + work)
    }

    /// Returns how many tiles the area meets.
    fn clear_tiles(&mut self, area: Area) -> u64 {
        let mut parts = Vec::new();
        self.field.meeting(area, |id, part| parts.push((id, part)));
        for &(id, part) in &parts {
            let corner = tile::area(self.field.links[id as usize].place);
            let mask = part.mask(corner.left) << RIM;
            if (self.field.tile(id).iter()).any(|plane| plane.columns() & mask != 0) {
                for y in part.rows() {
                    (self.field).write(id, (y - corner.top) as usize, mask, |_| 0);
                }
            }
        }
        self.idle_passes = 0;
        parts.len() as u64
    }

    fn hull(&self) -> Option<Area> {
        let mut hull: Option<Area> = None;
        for (id, links) in (0..).zip(&self.field.links) {
            let corner = tile::area(links.place);
            let tile = self.field.tile(id);
            if hull.is_some_and(|hull| hull.intersection(corner) == Some(corner)) {
                continue;
            }
            let columns = (tile.iter()).fold(0, |any, plane| any | plane.columns());
            if columns == 0 {
                continue;
            }
            let is_live = |&y: &usize| tile.iter().any(|plane| plane.0[y] != 0);
            Area {
                top: corner.top + (0..SIDE).find(is_live).unwrap_or(0) as i64,
                bottom: corner.top + (0..SIDE).rfind(is_live).unwrap_or(0) as i64,
                ..Area::of_bits(corner.left, 0, columns >> RIM)
            }
            .extend(&mut hull);
        }
        hull
    }

    /// How far the nearest live cell is from an edge.
    fn clearance(&self) -> u64 {
        let grid = Area::of_grid(self.grid);
        self.hull().map_or(u64::MAX, |hull| {
            let sides = [
                (hull.left, grid.left),
                (hull.right, grid.right),
                (hull.top, grid.top),
                (hull.bottom, grid.bottom),
            ];
            sides.into_iter().fold(u64::MAX, |least, (life, edge)| {
                least.min(life.abs_diff(edge))
            })
        })
    }

    fn run(&mut self, wanted: &Count, odd: bool, budget: u64) -> Result<Stretch, Fault> {
        let mut most = wanted.to_u64().unwrap_or(u64::MAX);
        let mut work = 1;
        if !self.grid.is_open() {
            if self.edge_steps == 0 && self.edge_distance < STRIDE {
                self.edge_distance = self.clearance();
                work = self.scan_work();
                self.edge_steps = if self.edge_distance == 0 { EDGE_RUN } else { 0 };
            }
            if self.edge_steps > 0 {
                self.edge_steps -= 1;
                return Ok(Stretch::new(1, work + self.step_at_edge(odd)?));
            }
            most = most.min((self.edge_distance - self.edge_distance % STRIDE).max(1));
        }
        let mut done = 0;
        while done < most && (done == 0 || work < budget) {
            let stride = (most - done).min(STRIDE);
            match self.pass(odd, stride) {
                Err(fault) if done == 0 => return Err(fault),
                Err(_) => break,
                Ok(spent) => {
                    done += stride;
                    work += spent;
                }
            }
            // The ring has gone round with nothing to do, so it always will.
            if self.idle_passes >= self.field.depth() {
                let wanted = wanted.to_big();
                let period = STRIDE * self.field.depth() as u64;
                let generations = Count::from_big(&wanted - (&wanted - done) % period);
                self.edge_distance = 0;
                return Ok(Stretch { generations, work });
            }
        }
        self.edge_distance = self.edge_distance.saturating_sub(done);
        Ok(Stretch::new(done, work))
    }
}

/// The columns of the tiles that the live `cells` among the 64 from `x` fall on, and how to shift
/// a word into each one's window.
fn parts(x: i64, cells: u64) -> impl Iterator<Item = (i64, impl Fn(u64) -> u64)> {
    let live = Area::of_bits(x, 0, cells);
    (tile::index_of(live.left)..=tile::index_of(live.right)).map(move |column| {
        let shift = x - (tile::start_of(column) - RIM as i64);
        let moved = move |bits: u64| if shift < 0 { bits >> -shift } else { bits << shift } & COLUMNS;
        (column, moved)
    })
}

impl Backend for Tiled {
    fn engine(&self) -> Engine {
        Engine::Bitboard
    }

    fn duplicate(&self) -> Box<dyn Backend> {
        Box::new(self.clone())
    }

    fn advance(&mut self, wanted: &Count, odd: bool, budget: u64) -> Result<Stretch, Fault> {
        if self.field.len() < 2 * MIN_SHARE {
            return self.run(wanted, odd, budget.min(MAX_UNSHARED_WORK));
        }
        self.threads.clone().enter(|| self.run(wanted, odd, budget))
    }

    fn runs(&self, area: Area, visit: Visit) {
        let mut planes = Planes::default();
        let planes = &mut planes[..self.field.planes];
        self.field.meeting(area, |id, part| {
            let corner = tile::area(self.field.links[id as usize].place);
            let tile = self.field.tile(id);
            let mask = part.mask(corner.left);
            let is_empty = |plane: &Tile| plane.columns() >> RIM & mask == 0;
            if part.bottom - part.top > 8 && tile.iter().all(is_empty) {
                return;
            }
            for y in part.rows() {
                for (bits, plane) in planes.iter_mut().zip(tile) {
                    *bits = plane.0[(y - corner.top) as usize] >> RIM & mask;
                }
                if occupied(planes) != 0 {
                    visit(corner.left, y, planes);
                }
            }
        });
    }

    fn paste(&mut self, body: &Body) -> Result<(), Fault> {
        check_near(body)?;
        let most_cells = self.field.most_tiles(MIN_DEPTH) as u64 * (SIDE * SIDE) as u64;
        if matches!(body, Body::Tree(_)) && body.population() > most_cells {
            return Err(Fault::Memory);
        }
        self.edge_distance = 0;
        self.idle_passes = 0;
        // All tiles are made first, so that a failure changes no cell.
        for writes in [false, true] {
            let mut id = 0;
            each_word(body, &mut |x, y, planes| {
                let cells = occupied(planes);
                let row = (y - tile::start_of(tile::index_of(y))) as usize;
                for (column, moved) in parts(x, cells) {
                    id = self.field.obtain((column, tile::index_of(y)), id)?;
                    if writes {
                        (self.field).write(id, row, moved(cells), |plane| moved(planes[plane]));
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    fn clear(&mut self, area: Area) -> Result<(), Fault> {
        if area == Area::ALL {
            self.field.reset();
        }
        self.clear_tiles(area);
        Ok(())
    }

    fn population(&self) -> Count {
        let mut total = 0;
        with_simd!(self.workers[0].kernel.level(), _simd => for tile in self.field.cells().chunks(self.field.planes) {
            let mut any = tile[0];
            for plane in &tile[1..] {
                for (any, bits) in any.0.iter_mut().zip(plane.0) {
                    *any |= bits;
                }
            }
            for bits in any.0 {
                total += u64::from(bits.count_ones());
            }
        });
        total.into()
    }

    fn live_cells(&self) -> f64 {
        // Under History the odd states are the live ones, and under other rules a fair sample.
        let mut total = 0;
        with_simd!(self.workers[0].kernel.level(), _simd => for tile in self.field.cells().iter().step_by(self.field.planes) {
            for bits in tile.0 {
                total += u64::from(bits.count_ones());
            }
        });
        total as f64
    }

    fn bounds(&self) -> Option<Bounds> {
        self.hull().map(Area::to_bounds)
    }

    fn pieces(&self, _limit: usize) -> Option<Vec<Area>> {
        Some(
            self.field.links[1..]
                .iter()
                .map(|links| tile::area(links.place))
                .collect(),
        )
    }

    fn size(&self) -> u64 {
        self.field.len() as u64
    }

    #[cfg(all(test, feature = "hashlife"))]
    fn check_invariants(&self) {
        self.field.check_invariants();
    }
}
