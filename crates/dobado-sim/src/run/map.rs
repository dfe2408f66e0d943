//! A coarse map of where a robot's centre may go, with the walking distance to each objective.
//!
//! The arena is cut into square cells. The side between two cells is closed only if every point of
//! it is nearer than the radius to something solid, where the centre never is. The centre moves on
//! a continuous path, so it cannot cross a closed side. So if a robot can travel between two places,
//! the map connects them, and "no way" is a proof.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

#[cfg(any(test, feature = "search"))]
use parlour_base::Random;

use super::physics::{Physics, State};
use crate::geometry::{Disc, Rect, Solid, Vector, to_units};

/// The most cells, which take about 17 bytes each while the map is built.
const MAX_CELLS: i64 = 1 << 22;
/// The most distances, over all objectives.
const MAX_DISTANCES: i64 = 1 << 25;
/// The map overhangs the arena by a cell, which must not overflow a squared distance.
const MAX_CELL_SIDE: i64 = 1 << 26;
/// The distance from a cell that has no way to the objective.
pub(crate) const UNREACHABLE: u32 = u32::MAX;
const NO_SOLID: u32 = u32::MAX;

/// Bits of a cell: the side that runs right, or down, from its top-left corner is closed.
const TOP: u8 = 1;
const LEFT: u8 = 2;

/// The cells that are flooded in one piece of building, which takes a few milliseconds.
const FLOOD_PIECE: usize = 1 << 15;

/// A cell's side under [`Metric::Length`]. A walk through all cells still fits 32 bits.
pub(super) const CELL_LENGTH: u32 = 256;

/// How a map measures a walk.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Metric {
    /// In cells along rows and columns: quick to find, and enough to show the way.
    Cells,
    /// By its length in any direction, in parts of [`CELL_LENGTH`]: fair to compare.
    Length,
}

/// How far a robot is from arriving: the objectives left, then the distance to the nearest.
pub(crate) type Remoteness = (u32, u32);

#[derive(Clone, Debug)]
pub(crate) struct Map {
    origin: Vector,
    side: i64,
    /// The last column and row lie outside the arena. They exist so that each cell has four corners.
    columns: usize,
    rows: usize,
    solids: Vec<Solid>,
    drawn: usize,
    /// For each cell, a solid that keeps the centre from its top-left corner.
    owners: Vec<u32>,
    closed: Vec<u8>,
    metric: Metric,
    /// For each objective, the distance to it from each cell.
    distances: Vec<Vec<u32>>,
    /// The cells to go on from, under [`Metric::Cells`].
    flood: VecDeque<u32>,
    /// The same under [`Metric::Length`], each after its distance, the nearest first.
    front: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Map {
    /// A map yet to be built, whose cells halve in size with each degree of `detail`.
    /// They are made larger until the map fits into `bytes`, or is as coarse as it can be.
    pub(crate) fn within(physics: &Physics, detail: u32, bytes: usize) -> Self {
        let level = &physics.level;
        let arena = physics.level.arena();
        let objectives = level.objectives().len();
        // A cell has its sides, an owner, its distances, and room in a queue that may double.
        let fitting = (bytes / (13 + 4 * objectives)).min(MAX_CELLS as usize) as i64;
        let most = fitting.min(MAX_DISTANCES / objectives as i64);
        let count = |side: i64| (arena.size().x / side + 2, arena.size().y / side + 2);
        let mut side = (physics.radius * 2 / 5)
            .checked_shr(detail)
            .unwrap_or(0)
            .clamp(1, MAX_CELL_SIDE);
        while count(side).0.saturating_mul(count(side).1) > most && side < MAX_CELL_SIDE {
            side += side / 8 + 1;
        }
        let low = arena.min().ticks();
        let high = arena.max().ticks();
        let corners = [Vector::new(low.x, high.y), Vector::new(high.x, low.y)];
        let edges = corners
            .into_iter()
            .flat_map(|corner| [low, high].map(|end| Rect::spanning(corner, end)));
        let rects = edges
            .chain(level.obstacles().iter().copied())
            .map(Solid::from);
        Self {
            origin: low,
            side,
            columns: count(side).0 as usize,
            rows: count(side).1 as usize,
            solids: rects
                .chain(level.segments().iter().copied().map(Solid::from))
                .collect(),
            drawn: 0,
            owners: Vec::new(),
            closed: Vec::new(),
            distances: Vec::new(),
            metric: Metric::Cells,
            flood: VecDeque::new(),
            front: BinaryHeap::new(),
        }
    }

    /// A map yet to be built, whose distances are true lengths.
    pub(crate) fn of_lengths(physics: &Physics, bytes: usize) -> Self {
        Self {
            metric: Metric::Length,
            ..Self::within(physics, 0, bytes)
        }
    }

    /// A distance of a map [of lengths](Self::of_lengths) in units, unless there is no way.
    pub(crate) fn units(&self, distance: u32) -> Option<f64> {
        debug_assert_eq!(self.metric, Metric::Length);
        let ticks = i64::from(distance) * self.side / i64::from(CELL_LENGTH);
        (distance != UNREACHABLE).then(|| to_units(ticks))
    }

    fn is_flooding(&self) -> bool {
        !self.flood.is_empty() || !self.front.is_empty()
    }

    /// In ticks.
    #[cfg(feature = "search")]
    pub(crate) fn cell_side(&self) -> i64 {
        self.side
    }

    #[cfg(feature = "search")]
    pub(crate) fn is_finer_than(&self, other: &Self) -> bool {
        self.side * 4 < other.side * 3
    }

    /// The most memory that it takes, built or not, for a level with so many objectives.
    pub(crate) fn bytes(&self, objectives: usize) -> usize {
        self.columns * self.rows * (5 + 4 * objectives) + size_of_val(&*self.solids)
    }

    pub(crate) fn is_built(&self, physics: &Physics) -> bool {
        self.distances.len() == physics.level.objectives().len() && !self.is_flooding()
    }

    /// Does the next piece of building, and returns the work that it took.
    pub(crate) fn build(&mut self, physics: &Physics) -> u64 {
        let cells = if self.drawn < self.solids.len() {
            self.draw_solid(physics.radius)
        } else if !self.owners.is_empty() {
            self.close_shared_sides(physics.radius)
        } else if !self.is_flooding() {
            self.start_flood(physics)
        } else if self.metric == Metric::Cells {
            self.spread_flood()
        } else {
            self.spread_front()
        };
        1 + cells as u64 / 8
    }

    /// Builds until about `budget` is spent or the map is whole, and returns the work done.
    pub(crate) fn build_within(&mut self, physics: &Physics, budget: u64) -> u64 {
        let mut work = 0;
        while work < budget && !self.is_built(physics) {
            work += self.build(physics);
        }
        work
    }

    /// An objective that the robot certainly cannot touch.
    pub(crate) fn out_of_reach(&self, state: &State) -> Option<usize> {
        let cell = self.cell(state.position.ticks());
        state
            .remaining()
            .find(|&objective| self.distances[objective][cell] == UNREACHABLE)
    }

    #[inline]
    pub(crate) fn remoteness(&self, state: &State) -> Remoteness {
        let cell = self.cell(state.position.ticks());
        let nearest = state
            .remaining()
            .map(|objective| self.distances[objective][cell])
            .min();
        (state.remaining.count_ones(), nearest.unwrap_or(0))
    }

    /// From the robot to a place about `ahead` ticks along a shortest way to the nearest objective.
    #[cfg(feature = "search")]
    pub(crate) fn way(&self, state: &State, ahead: i64, random: &mut Random) -> Vector {
        let mut cell = self.cell(state.position.ticks());
        let fields = state
            .remaining()
            .map(|objective| &self.distances[objective]);
        if let Some(distances) = fields.min_by_key(|distances| distances[cell]) {
            /// On a fine map, a look further ahead than this many cells costs more than it tells.
            const MAX_CELLS_AHEAD: i64 = 64;
            for _ in 0..=(ahead / self.side).min(MAX_CELLS_AHEAD) {
                let nearer = self
                    .neighbours(cell)
                    .filter(|&next| distances[next] < distances[cell]);
                // Any of the nearer cells, at random.
                cell = nearer.min_by_key(|_| random.below(256)).unwrap_or(cell);
            }
        }
        self.corner(cell) + Vector::splat(self.side / 2) - state.position.ticks()
    }

    #[inline]
    fn cell(&self, place: Vector) -> usize {
        let offset = place - self.origin;
        debug_assert!(
            offset.x >= 0 && offset.y >= 0,
            "a robot is inside the arena"
        );
        let side = self.side as u32;
        (offset.y as u32 / side) as usize * self.columns + (offset.x as u32 / side) as usize
    }

    fn corner(&self, cell: usize) -> Vector {
        let column = (cell % self.columns) as i64;
        let row = (cell / self.columns) as i64;
        self.origin + Vector::new(column * self.side, row * self.side)
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let column = cell % self.columns;
        let row = cell / self.columns;
        let is_open = |cell: usize, side: u8| self.closed[cell] & side == 0;
        [
            (column > 0 && is_open(cell, LEFT)).then(|| cell - 1),
            (row > 0 && is_open(cell, TOP)).then(|| cell - self.columns),
            (column + 2 < self.columns && is_open(cell + 1, LEFT)).then_some(cell + 1),
            (row + 2 < self.rows && is_open(cell + self.columns, TOP))
                .then_some(cell + self.columns),
        ]
        .into_iter()
        .flatten()
    }

    /// The cells that come within `margin` of a rectangle, and perhaps a few more.
    fn around(&self, rect: Rect, margin: i64) -> impl Iterator<Item = usize> + use<> {
        let low = rect.min().ticks() - self.origin - Vector::splat(margin + 1);
        let high = rect.max().ticks() - self.origin + Vector::splat(margin);
        let index =
            |ticks: i64, count: usize| (ticks / self.side).clamp(0, count as i64 - 1) as usize;
        let width = self.columns;
        let columns = index(low.x, self.columns)..=index(high.x, self.columns);
        let rows = index(low.y, self.rows)..=index(high.y, self.rows);
        rows.flat_map(move |row| columns.clone().map(move |column| row * width + column))
    }

    /// The sides that start at a cell's corner, each with the cell at whose corner it ends.
    fn sides(&self, cell: usize) -> impl Iterator<Item = (u8, usize)> + use<> {
        let right = (cell % self.columns + 1 < self.columns).then_some((TOP, cell + 1));
        let down = (cell / self.columns + 1 < self.rows).then_some((LEFT, cell + self.columns));
        right.into_iter().chain(down)
    }

    /// Closes each side whose two ends are too near to the next solid. The area that is too near to
    /// one solid is convex, so all of such a side is.
    fn draw_solid(&mut self, radius: i64) -> usize {
        self.owners.resize(self.columns * self.rows, NO_SOLID);
        self.closed.resize(self.columns * self.rows, 0);
        let owner = self.drawn as u32;
        let solid = self.solids[self.drawn];
        self.drawn += 1;
        let mut cells = 0;
        for cell in self.around(solid.bounds, radius) {
            if solid.overlaps(Disc {
                centre: self.corner(cell),
                radius,
            }) {
                self.owners[cell] = owner;
            }
            cells += 2;
        }
        for cell in self.around(solid.bounds, radius) {
            for (side, end) in self.sides(cell) {
                if self.owners[cell] == owner && self.owners[end] == owner {
                    self.closed[cell] |= side;
                }
            }
        }
        cells
    }

    /// Closes each side that is too near to one solid at one end and to another at the other, with
    /// no free point between, as at a gap that is a little too narrow.
    fn close_shared_sides(&mut self, radius: i64) -> usize {
        let owners = std::mem::take(&mut self.owners);
        for cell in (0..owners.len()).filter(|&cell| owners[cell] != NO_SOLID) {
            for (side, end) in self.sides(cell) {
                if self.closed[cell] & side == 0 && owners[end] != NO_SOLID {
                    let solids = [cell, end].map(|cell| &self.solids[owners[cell] as usize]);
                    if meet(solids, [self.corner(cell), self.corner(end)], radius) {
                        self.closed[cell] |= side;
                    }
                }
            }
        }
        owners.len()
    }

    /// Starts from every cell in which the robot might touch the next objective.
    fn start_flood(&mut self, physics: &Physics) -> usize {
        let index = self.distances.len();
        let level = &physics.level;
        let other_goals = if index == 0 { level.other_goals() } else { &[] };
        let reach = physics.radius + 1;
        let mut distances = vec![UNREACHABLE; self.closed.len()];
        for &goal in other_goals.iter().chain([&level.objectives()[index]]) {
            // A cell is as far from the goal as its corner is from the goal grown by a cell.
            let grown = goal.including(goal.min().ticks() - Vector::splat(self.side));
            for cell in self.around(goal, reach) {
                if distances[cell] != 0
                    && grown.square_to(self.corner(cell)) <= reach * reach
                    && self.sides(cell).count() == 2
                {
                    distances[cell] = 0;
                    self.flood.push_back(cell as u32);
                }
            }
        }
        self.distances.push(distances);
        let work = self.closed.len() / 8 + self.flood.len();
        if self.metric == Metric::Length {
            self.front
                .extend(self.flood.drain(..).map(|cell| Reverse((0, cell))));
        }
        work
    }

    /// The fast marching method: cells are settled nearest first, and a cell's distance is that of a
    /// straight front which passes its settled neighbours in its row and in its column.
    fn spread_front(&mut self) -> usize {
        let mut distances = self.distances.pop().unwrap_or_default();
        let mut front = std::mem::take(&mut self.front);
        let mut settled = 0;
        while settled < FLOOD_PIECE
            && let Some(Reverse((distance, cell))) = front.pop()
        {
            settled += 1;
            let cell = cell as usize;
            if distance > distances[cell] {
                continue;
            }
            for next in self.neighbours(cell) {
                if distances[next] <= distance {
                    continue;
                }
                let crosswise = self
                    .neighbours(next)
                    .filter(|&other| other.abs_diff(next) != cell.abs_diff(next))
                    .map(|other| distances[other])
                    .min();
                let reached = arrival(distance, crosswise.unwrap_or(UNREACHABLE));
                if reached < distances[next] {
                    distances[next] = reached;
                    front.push(Reverse((reached, next as u32)));
                }
            }
        }
        self.distances.push(distances);
        self.front = front;
        // A cell costs about as much as a step, which is 8 in the units of the other pieces.
        8 * settled
    }

    fn spread_flood(&mut self) -> usize {
        let mut distances = self.distances.pop().unwrap_or_default();
        let mut flood = std::mem::take(&mut self.flood);
        let mut cells = 0;
        while cells < 2 * FLOOD_PIECE
            && let Some(cell) = flood.pop_front()
        {
            for next in self.neighbours(cell as usize) {
                if distances[next] == UNREACHABLE {
                    distances[next] = distances[cell as usize] + 1;
                    flood.push_back(next as u32);
                }
            }
            cells += 2;
        }
        self.distances.push(distances);
        self.flood = flood;
        cells
    }
}

/// A cell's distance, from the neighbour that was just settled and the nearest one crosswise to it.
fn arrival(settled: u32, crosswise: u32) -> u32 {
    match settled.checked_sub(crosswise) {
        Some(lead) if lead < CELL_LENGTH => {
            crosswise + (lead + (2 * CELL_LENGTH.pow(2) - lead.pow(2)).isqrt()).div_ceil(2)
        }
        _ => settled + CELL_LENGTH,
    }
}

/// Whether some point of a side is too near to both solids, where each is too near to one end.
fn meet(solids: [&Solid; 2], mut ends: [Vector; 2], radius: i64) -> bool {
    while (ends[1] - ends[0]).max_norm() > 1 {
        let sum = ends[0] + ends[1];
        let centre = Vector::new(sum.x >> 1, sum.y >> 1);
        match solids.map(|solid| solid.overlaps(Disc { centre, radius })) {
            [true, false] => ends[0] = centre,
            [false, true] => ends[1] = centre,
            [both, _] => return both,
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use dobado_lang::Action;
    use quickcheck::{Gen, QuickCheck};

    use super::*;
    use crate::geometry::Heading;
    use crate::level::LevelBuilder;
    use crate::run::options::SimulationOptions;

    /// The proof rests on this: if a robot can travel between two places, the map connects them.
    #[test]
    fn a_robot_never_gets_where_the_map_says_it_cannot() {
        fn holds(shapes: Vec<(u8, u8, u8, u8)>, seed: u64) -> bool {
            let mut random = Random::new(seed);
            let mut builder = LevelBuilder::new()
                .arena(0.0, 0.0, 100.0, 100.0)
                .starting_point(
                    50.0,
                    50.0,
                    3.0 + random.below(6) as f64,
                    Heading::from_degrees(0),
                );
            builder = builder.objective(2.0, 2.0, 1.0, 1.0);
            for (index, shape) in shapes.into_iter().enumerate() {
                let [x, y, a, b] = <[u8; 4]>::from(shape).map(|value| f64::from(value % 180) / 2.0);
                let fuller = match index % 3 {
                    0 => builder.clone().objective(x, y, 1.0, 1.0),
                    1 => builder.clone().segment(x, y, a, b),
                    _ => builder.clone().obstacle(x, y, a / 9.0, b / 9.0),
                };
                if fuller.build().is_ok() {
                    builder = fuller;
                }
            }
            let options = SimulationOptions::new()
                .speed(1.0 + random.below(40) as f64)
                .turn(37);
            let physics = Physics::new(&builder.build().unwrap(), 0)
                .with_options(options)
                .unwrap();
            let mut map = Map::within(&physics, random.below(2) as u32, usize::MAX);
            while !map.is_built(&physics) {
                map.build(&physics);
            }
            let mut state = physics.start();
            let far = |state: &State| -> u128 {
                let cell = map.cell(state.position.ticks());
                state
                    .remaining()
                    .filter(|&index| map.distances[index][cell] == UNREACHABLE)
                    .map(|index| 1 << index)
                    .sum()
            };
            let at_first = far(&state);
            (0..1000).all(|_| {
                let action = Action::ALL[random.below(8).saturating_sub(3)];
                physics.apply(&mut state, action, std::iter::empty());
                far(&state) == at_first
            })
        }
        QuickCheck::new()
            .rng(Gen::from_size_and_seed(30, 1))
            .tests(200)
            .quickcheck(holds as fn(_, _) -> _);
    }
}
