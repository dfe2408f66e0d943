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
use crate::object::stepper::{Parity, Stepper};

/// The most that a ship's side and clearance add up to. So one that is put back beside a live cell
/// is far enough from the edge to be stepped.
const MAX_REACH: i64 = BORDER - 2 * STRIDE as i64;
/// The most shapes of ships that are kept from soup to soup.
const MAX_KEPT: usize = 128;
/// Moving so many lifted ships makes one unit of work.
const SHIPS_PER_UNIT: u64 = 4;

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
        if side >= MAX_REACH {
            return None;
        }
        let limits = OrbitLimits::for_guess(STRIDE);
        let orbit = Orbit::find(stepper, &cells, Parity::Even, limits, &mut 0)?;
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
            hull: Hull::of_orbit(&orbit, 1),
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

/// What the cells of a [`GliderCandidate`]'s square have turned out to be.
#[derive(Clone, Copy, Debug)]
enum Square {
    Untested,
    NoShip,
    /// The index of its shape.
    Ship(u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    grid: SoupGrid,
    /// No two of them will ever meet.
    ships: Vec<Ship>,
    /// The ships that have come up.
    shapes: Vec<Shape>,
    squares: Box<[Square; 512]>,
    stepper: Stepper,
}

impl Field {
    /// `None` unless the rule has two states on the 3 x 3 block, no B0, and no bounded grid.
    pub(super) fn new(stepper: &Stepper) -> Option<Self> {
        let fits = stepper.blocks().is_some() && stepper.rule().states() == 2;
        fits.then(|| Self {
            grid: SoupGrid::new(stepper.rule()),
            ships: Vec::new(),
            shapes: Vec::new(),
            squares: Box::new([Square::Untested; 512]),
            stepper: stepper.clone(),
        })
    }

    /// Replaces everything by pieces of rows, moved so that `centre` is in the middle of the grid.
    /// Returns where the grid's (0, 0) then lies.
    pub(crate) fn start(
        &mut self,
        centre: (i64, i64),
        rows: impl Iterator<Item = ((i64, i64), u64)>,
    ) -> (i64, i64) {
        self.grid.clear();
        self.ships.clear();
        if self.shapes.len() > MAX_KEPT {
            self.shapes.clear();
            self.squares.fill(Square::Untested);
        }
        let left = centre.0 - SIDE / 2;
        let top = centre.1 - SIDE / 2;
        for ((x, y), bits) in rows {
            self.grid.flip((x - left, y - top), bits);
        }
        (left, top)
    }

    /// The same for some cells near the origin, if they fit.
    pub(crate) fn start_from(&mut self, cells: &[Cell]) -> Option<(i64, i64)> {
        let [left, top, right, bottom] = if cells.is_empty() {
            [0; 4]
        } else {
            corners(cells)
        };
        let width = right - left;
        let height = bottom - top;
        if width.max(height) >= SIDE - 2 * BORDER {
            return None;
        }
        let centre = (left + width / 2, top + height / 2);
        Some(self.start(centre, cells.iter().map(|cell| ((cell.x, cell.y), 1))))
    }

    /// How many ships are lifted.
    pub(crate) fn ships(&self) -> usize {
        self.ships.len()
    }

    pub(crate) fn population(&self) -> u64 {
        let cells = |ship: &Ship| self.shapes[ship.shape].cells.len() as u64;
        self.grid.population() + self.ships.iter().map(cells).sum::<u64>()
    }

    /// Whether the last step changed nothing but the places of lone ships.
    pub(super) fn is_asleep(&self) -> bool {
        self.grid.is_asleep()
    }

    /// Whether it can be advanced: nothing is near the grid's edge, but ships, which are lifted.
    pub(crate) fn make_room(&mut self) -> bool {
        !self.grid.is_full() || self.lift_from_edge()
    }

    /// Replaces `cells` by the live ones.
    pub(crate) fn cells(&self, cells: &mut Vec<Cell>) {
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
    pub(crate) fn advance(&mut self) -> u64 {
        self.ships.retain_mut(|ship| {
            let shape = &self.shapes[ship.shape];
            let (x, y) = ship.corner;
            let is_alone = shape.has_at_most(&self.grid, 0, ship.corner);
            if is_alone {
                ship.corner = (x + shape.shift.0, y + shape.shift.1);
            } else {
                shape.flip(&mut self.grid, ship.corner);
            }
            is_alone
        });
        let work = self.grid.advance();
        while let Some(GliderCandidate { corner, square }) = self.grid.take_candidate() {
            if let Some(shape) = self.glider(square) {
                self.lift(Ship { corner, shape });
            }
        }
        work + 1 + self.ships.len() as u64 / SHIPS_PER_UNIT
    }

    /// The shape of the five cells in a square, if they are a ship.
    fn glider(&mut self, square: usize) -> Option<usize> {
        match self.squares[square] {
            Square::Ship(shape) => Some(shape as usize),
            Square::NoShip => None,
            Square::Untested if square.count_ones() != 5 => None,
            Square::Untested => {
                let alive = (0..9).filter(|at| square >> at & 1 == 1);
                let shape = self.shape_of(alive.map(|at| (at % 3, at / 3).into()).collect());
                self.squares[square] = shape.map_or(Square::NoShip, |at| Square::Ship(at as u32));
                shape
            }
        }
    }

    /// The shape of cells whose corner is the origin, if they are a ship that can be lifted.
    #[cold]
    fn shape_of(&mut self, cells: Vec<Cell>) -> Option<usize> {
        if let Some(known) = self.shapes.iter().position(|shape| shape.cells == cells) {
            return Some(known);
        }
        self.shapes.push(Shape::new(&self.stepper, cells)?);
        Some(self.shapes.len() - 1)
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

    /// Lifts all that is near the grid's edge, and tells whether that worked.
    #[cold]
    fn lift_from_edge(&mut self) -> bool {
        let mut cells = Vec::new();
        self.grid.list(&mut cells);
        let margin = BORDER + 2 * STRIDE as i64;
        for cluster in clusters(&cells, 2) {
            let [left, top, right, bottom] = corners(&cluster);
            if left.min(top) >= margin && right.max(bottom) < SIDE - margin {
                continue;
            }
            let Some(shape) = self.shape_of(moved(&cluster, (-left, -top)).collect()) else {
                return false;
            };
            let corner = (left, top);
            if !self.lift(Ship { corner, shape }) {
                return false;
            }
        }
        self.grid.forget_border();
        true
    }
}
