//! A soup as it runs: a grid, and the ships that have been lifted out of it.
//!
//! A glider would cost a window at every step, and soon reach the grid's edge. So one with nothing
//! near it is only a place that moves, and is put back as soon as something could reach it. A
//! larger ship is lifted when it reaches the edge. Nothing is guessed: the cells are always exactly
//! those of a plain run.

use crate::engine::soup::{BORDER, GliderCandidate, SIDE, STRIDE, SoupGrid};
use crate::geometry::Cell;
use crate::object::cells::{corners, moved, sort};
use crate::object::cluster::clusters;
use crate::object::hull::Hull;
use crate::object::orbit::{Orbit, OrbitLimits};
use crate::object::stepper::Stepper;
use crate::rule::{Grid, Rule};

/// The most that a ship's side and clearance add up to. So one that is put back beside a live cell
/// is far enough from the edge to be stepped.
const MAX_REACH: i64 = BORDER - 2 * STRIDE as i64;
/// The most shapes of larger ships that are kept from soup to soup.
const MAX_KEPT: usize = 64;

/// A ship in a square at the origin, which is the same after a stride, but moved.
#[derive(Clone, Debug)]
struct Shape {
    cells: Vec<Cell>,
    side: i64,
    /// Cells further than this from the square cannot come to share a neighbour with it in a stride.
    clearance: i64,
    hull: Hull,
    shift: (i64, i64),
}

impl Shape {
    fn new(stepper: &Stepper, cells: Vec<Cell>) -> Option<Self> {
        let side = 1 + cells.iter().map(|cell| cell.x.max(cell.y)).max()?;
        (side < MAX_REACH).then_some(())?;
        let orbit = Orbit::find(stepper, &cells, OrbitLimits::for_guess(STRIDE))?;
        let period = orbit.phases.len() as i64;
        let (dx, dy) = orbit.displacement;
        let times = STRIDE as i64 / period;
        // The phases of the first and the last period, and the end, are the furthest out.
        let phases = orbit.phases.iter().flatten();
        let places = (phases.flat_map(|cell| [(cell, 0), (cell, times - 1)]))
            .chain(cells.iter().map(|cell| (cell, times)))
            .flat_map(|(cell, times)| [cell.x + times * dx, cell.y + times * dy]);
        let stray = places.map(|at| (-at).max(at + 1 - side)).max()?;
        let clearance = stray + STRIDE as i64 + 1;
        let is_ship = times * period == STRIDE as i64 && (dx, dy) != (0, 0);
        (is_ship && side + clearance <= MAX_REACH).then(|| Self {
            cells,
            side,
            clearance,
            hull: Hull::of_orbit(&orbit),
            shift: (times * dx, times * dy),
        })
    }

    fn flip(&self, grid: &mut SoupGrid, (x, y): (i64, i64)) {
        for row in self.cells.chunk_by(|a, b| a.y == b.y) {
            let bits = row.iter().fold(0, |bits, cell| bits | 1 << cell.x);
            grid.flip((x, y + row[0].y), bits);
        }
    }

    /// Whether its square at a place, and all within the clearance, have at most so many cells.
    fn has_at_most(&self, grid: &SoupGrid, cells: usize, (x, y): (i64, i64)) -> bool {
        let corner = (x - self.clearance, y - self.clearance);
        let side = self.side + 2 * self.clearance;
        grid.has_at_most(cells as u32, corner, side)
    }
}

#[derive(Clone, Copy, Debug)]
struct Ship {
    corner: (i64, i64),
    shape: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Field {
    grid: SoupGrid,
    /// No two of them will ever meet.
    ships: Vec<Ship>,
    /// The gliders, and then the larger ships that have come up.
    shapes: Vec<Shape>,
    /// Each glider's square, as in a [`GliderCandidate`].
    squares: Vec<usize>,
    stepper: Stepper,
}

impl Field {
    pub(super) fn new(rule: &Rule, stepper: &Stepper) -> Self {
        let glider = |square: usize| {
            let alive = (0..9).filter(|at| square >> at & 1 == 1);
            let cells = alive.map(|at| (at % 3, at / 3).into()).collect();
            Some((square, Shape::new(stepper, cells)?))
        };
        let fives = (0..512usize).filter(|square| square.count_ones() == 5);
        let (squares, shapes) = fives.filter_map(glider).unzip();
        Self {
            grid: SoupGrid::new(rule),
            ships: Vec::new(),
            shapes,
            squares,
            stepper: stepper.clone(),
        }
    }

    /// Replaces everything by pieces of rows, moved so that `centre` is in the middle of the grid.
    pub(super) fn start(
        &mut self,
        centre: (i64, i64),
        rows: impl Iterator<Item = ((i64, i64), u64)>,
    ) {
        self.grid.clear();
        self.ships.clear();
        self.shapes.truncate(self.squares.len() + MAX_KEPT);
        for ((x, y), bits) in rows {
            let place = (x - centre.0 + SIDE / 2, y - centre.1 + SIDE / 2);
            self.grid.flip(place, bits);
        }
    }

    /// Replaces everything by some cells near the origin, if they fit.
    pub(super) fn start_from(&mut self, cells: &[Cell]) -> bool {
        let [left, top, right, bottom] = corners(cells);
        let width = right.wrapping_sub(left);
        let height = bottom.wrapping_sub(top);
        let fits = width.max(height) < SIDE - 2 * BORDER;
        if fits {
            let centre = (left.wrapping_add(width / 2), top.wrapping_add(height / 2));
            self.start(centre, cells.iter().map(|cell| ((cell.x, cell.y), 1)));
        }
        fits
    }

    pub(super) fn population(&self) -> u64 {
        let cells = |ship: &Ship| self.shapes[ship.shape].cells.len() as u64;
        self.grid.population() + self.ships.iter().map(cells).sum::<u64>()
    }

    /// Whether the last step changed nothing but the places of lone ships.
    pub(super) fn is_asleep(&self) -> bool {
        self.grid.is_asleep()
    }

    /// Whether it can be advanced: nothing is near the grid's edge, but ships, which are lifted.
    pub(super) fn make_room(&mut self) -> bool {
        !self.grid.is_full() || self.lift_from_edge().is_some()
    }

    /// Replaces `cells` by the live ones.
    pub(super) fn cells(&self, cells: &mut Vec<Cell>) {
        cells.clear();
        self.grid.list(cells);
        for ship in &self.ships {
            cells.extend(moved(&self.shapes[ship.shape].cells, ship.corner));
        }
        if !self.ships.is_empty() {
            sort(cells);
        }
    }

    /// Goes on by [`STRIDE`] generations, and returns the work that it took.
    pub(super) fn advance(&mut self) -> u64 {
        self.ships.retain_mut(|ship| {
            let shape = &self.shapes[ship.shape];
            let (x, y) = ship.corner;
            let is_alone = shape.has_at_most(&self.grid, 0, ship.corner);
            if is_alone {
                ship.corner = (x + shape.shift.0, y + shape.shift.1)
            } else {
                shape.flip(&mut self.grid, ship.corner)
            }
            is_alone
        });
        let work = self.grid.advance();
        while let Some(GliderCandidate { corner, square }) = self.grid.take_candidate() {
            if let Some(shape) = self.squares.iter().position(|&glider| glider == square) {
                self.lift(Ship { corner, shape });
            }
        }
        work + 1 + self.ships.len() as u64 / 4
    }

    /// Lifts a ship that is in the grid, if it is clear of all else.
    fn lift(&mut self, ship: Ship) -> bool {
        let hull = |ship: &Ship| self.shapes[ship.shape].hull.moved(ship.corner);
        let shape = &self.shapes[ship.shape];
        let is_clear = shape.has_at_most(&self.grid, shape.cells.len(), ship.corner)
            && (self.ships.iter()).all(|other| hull(&ship).never_meets(&hull(other)));
        if is_clear {
            shape.flip(&mut self.grid, ship.corner);
            self.ships.push(ship);
        }
        is_clear
    }

    #[cold]
    fn lift_from_edge(&mut self) -> Option<()> {
        let mut cells = Vec::new();
        self.grid.list(&mut cells);
        let margin = BORDER + 2 * STRIDE as i64;
        for cluster in clusters(&cells, 2, Grid::default()) {
            let [left, top, right, bottom] = corners(&cluster);
            if left.min(top) >= margin && right.max(bottom) < SIDE - margin {
                continue;
            }
            let cells: Vec<Cell> = moved(&cluster, (-left, -top)).collect();
            let shape = match self.shapes.iter().position(|shape| shape.cells == cells) {
                Some(known) => known,
                None => {
                    self.shapes.push(Shape::new(&self.stepper, cells)?);
                    self.shapes.len() - 1
                }
            };
            let corner = (left, top);
            self.lift(Ship { corner, shape }).then_some(())?;
        }
        self.grid.forget_border();
        Some(())
    }
}
