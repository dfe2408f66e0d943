//! A uniform grid, which finds the few solids near a ray or a moving disc.

use std::ops::RangeInclusive;

use super::ray::Ray;
use super::shapes::Rect;
use super::solid::Solid;
use super::sweep::{Contact, Sweep};
use super::vector::Vector;

/// A grid has at most this many cells for each solid.
const CELLS_PER_SOLID: usize = 4;
/// Cells grow until a solid is in this many on average, which keeps the memory linear.
const ENTRIES_PER_SOLID: usize = 12;

/// In ticks. A cell lists the solids this near to it too, which covers the rounding of strides
/// that are looked ahead at.
const MARGIN: i64 = 512;

/// How the arena is cut into square cells.
#[derive(Clone, Copy, Debug)]
struct Layout {
    arena: Rect,
    /// A cell's side is two to this power.
    shift: u32,
    columns: usize,
    rows: usize,
}

impl Layout {
    /// One cell holds the largest arena.
    const COARSEST: u32 = 31;

    fn new(arena: Rect, shift: u32) -> Self {
        let size = arena.size();
        let columns = (size.x >> shift) as usize + 1;
        let rows = (size.y >> shift) as usize + 1;
        Self {
            arena,
            shift,
            columns,
            rows,
        }
    }

    /// The column and the row of the cell nearest to a place.
    #[inline]
    fn cell(&self, place: Vector) -> (usize, usize) {
        let inside = (place - self.arena.min().ticks())
            .upper(Vector::ZERO)
            .lower(self.arena.size());
        (
            (inside.x >> self.shift) as usize,
            (inside.y >> self.shift) as usize,
        )
    }

    /// Row by row, the numbers of the cells that a solid is in or `MARGIN` from.
    fn cover(&self, solid: &Solid) -> impl Iterator<Item = RangeInclusive<usize>> {
        let min = solid.bounds.min().ticks();
        let max = solid.bounds.max().ticks();
        let margin = Vector::splat(MARGIN);
        (self.cell(min - margin).1..=self.cell(max + margin).1).map(move |row| {
            let (left, right) = solid.slant().map_or((min.x, max.x), |(a, b)| {
                let top = self.arena.min().ticks().y + ((row as i64) << self.shift);
                let x_at = |y: i64| a.x + (y.clamp(min.y, max.y) - a.y) * (b.x - a.x) / (b.y - a.y);
                let upper = x_at(top - margin.y);
                let lower = x_at(top + (1 << self.shift) + margin.y);
                (upper.min(lower), upper.max(lower))
            });
            let number = |x: i64| row * self.columns + self.cell(Vector::new(x, 0)).0;
            number(left - margin.x)..=number(right + margin.x)
        })
    }

    /// Whether the cells and their lists take memory in proportion to the solids.
    fn suits(&self, solids: &[Solid]) -> bool {
        let mut room = solids.len() * ENTRIES_PER_SOLID;
        let take = |cells: RangeInclusive<usize>| {
            let Some(left) = room.checked_sub(cells.count()) else {
                return false;
            };
            room = left;
            true
        };
        self.columns.saturating_mul(self.rows) <= solids.len() * CELLS_PER_SOLID
            && solids.iter().flat_map(|solid| self.cover(solid)).all(take)
    }
}

/// The solids of an arena, listed by cell.
#[derive(Debug)]
pub(crate) struct Grid {
    layout: Layout,
    /// Where each cell's list starts in `entries`, and where the last ends.
    starts: Box<[u32]>,
    entries: Box<[Solid]>,
}

impl Grid {
    pub(crate) fn new(arena: Rect, solids: impl Iterator<Item = Solid>) -> Self {
        // What lies on the edge or beyond it is hidden by the edge.
        let low = arena.min().ticks();
        let high = arena.max().ticks();
        let solids: Vec<Solid> = solids
            .filter(|solid| solid.bounds.enters(low, high))
            .collect();
        let layout = (0..Layout::COARSEST)
            .map(|shift| Layout::new(arena, shift))
            .find(|layout| layout.suits(&solids))
            .unwrap_or(Layout::new(arena, Layout::COARSEST));
        Self::with_layout(layout, &solids)
    }

    fn with_layout(layout: Layout, solids: &[Solid]) -> Self {
        let mut starts = vec![0u32; layout.columns * layout.rows + 1];
        for cell in solids
            .iter()
            .flat_map(|solid| layout.cover(solid))
            .flatten()
        {
            starts[cell] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each list is filled from its end, which leaves `starts` at the beginnings.
        let mut entries = vec![Solid::from(layout.arena); total as usize];
        for solid in solids {
            for cell in layout.cover(solid).flatten() {
                starts[cell] -= 1;
                entries[starts[cell] as usize] = *solid;
            }
        }
        Self {
            layout,
            starts: starts.into(),
            entries: entries.into(),
        }
    }

    /// The lists of the cells from `first` to `last`.
    #[inline]
    fn lists(&self, first: usize, last: usize) -> &[Solid] {
        &self.entries[self.starts[first] as usize..self.starts[last + 1] as usize]
    }

    /// When a ray first meets a solid, or else `limit`, by which time it is still in the arena.
    #[inline]
    pub(crate) fn cast(&self, ray: &Ray, limit: i64) -> i64 {
        self.follow(ray, limit, |solid, time| ray.meets_before(solid, time))
    }

    /// Visits the solids in the cells along a ray until `limit`, which each visit may bring nearer.
    #[inline(always)]
    pub(crate) fn follow(
        &self,
        ray: &Ray,
        limit: i64,
        mut visit: impl FnMut(&Solid, i64) -> i64,
    ) -> i64 {
        let Layout {
            arena,
            shift,
            columns,
            ..
        } = self.layout;
        let inside = ray.origin - arena.min().ticks();
        // When the ray first crosses into another column or row, and the time between crossings.
        let crossings = |place: i64, time_per_tick: i64| {
            let border = ((place >> shift) + i64::from(time_per_tick > 0)) << shift;
            let first = if time_per_tick == 0 {
                Ray::NEVER
            } else {
                (border - place) * time_per_tick
            };
            (first, time_per_tick.abs() << shift)
        };
        let (mut next_x, each_x) = crossings(inside.x, ray.time_per_tick.x);
        let (mut next_y, each_y) = crossings(inside.y, ray.time_per_tick.y);
        let across = ray.time_per_tick.x.signum() as isize;
        let down = ray.time_per_tick.y.signum() as isize * columns as isize;
        let mut cell = (inside.y >> shift) as usize * columns + (inside.x >> shift) as usize;
        let mut time = limit;
        loop {
            for solid in self.lists(cell, cell) {
                time = visit(solid, time);
            }
            if time <= next_x.min(next_y) {
                return time;
            }
            if next_x < next_y {
                next_x += each_x;
                cell = cell.wrapping_add_signed(across);
            } else {
                next_y += each_y;
                cell = cell.wrapping_add_signed(down);
            }
        }
    }

    /// The first contact of a moving disc with a solid.
    #[inline]
    pub(crate) fn sweep(&self, sweep: &Sweep) -> Option<Contact> {
        let (low, high) = sweep.bounds();
        self.fold_near(low, high, None, |first, solid| {
            Contact::first(first, sweep.against(solid))
        })
    }

    /// Folds the solids whose bounds enter a rectangle, some of them more than once.
    #[inline(always)]
    pub(crate) fn fold_near<T>(
        &self,
        low: Vector,
        high: Vector,
        mut value: T,
        mut add: impl FnMut(T, &Solid) -> T,
    ) -> T {
        let (left, top) = self.layout.cell(low);
        let (right, bottom) = self.layout.cell(high);
        for row in top..bottom + 1 {
            let row = row * self.layout.columns;
            for solid in self.lists(row + left, row + right) {
                if solid.bounds.enters(low, high) {
                    value = add(value, solid);
                }
            }
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use quickcheck::{Gen, QuickCheck};

    use super::*;
    use crate::geometry::{Disc, Heading, Point, Segment};

    type Place = (u8, u8);

    /// On so coarse a lattice, rays often pass through corners and along borders of cells.
    fn place((x, y): Place) -> Vector {
        Vector::new(i64::from(x % 20) - 2, i64::from(y % 20) - 2).scale(16 << 10, 1, Vector::ZERO)
    }

    fn agree(shapes: Vec<(Place, Place, bool)>, from: Place, to: Place, shift: u8) -> bool {
        let arena = Rect::spanning(Vector::ZERO, Vector::new(256 << 10, 240 << 10));
        let solid = |&(a, b, whole): &(Place, Place, bool)| {
            if whole {
                Solid::from(Rect::spanning(
                    place(a),
                    place(a) + place(b).scale(1, 4, Vector::ZERO),
                ))
            } else {
                Segment::new(Point::from_ticks(place(a)), Point::from_ticks(place(b))).into()
            }
        };
        let disc = Disc {
            centre: place(from)
                .upper(Vector::splat(16 << 10))
                .lower(Vector::splat(224 << 10)),
            radius: 8 << 10,
        };
        let solids: Vec<Solid> = shapes
            .iter()
            .map(solid)
            .filter(|solid| !solid.overlaps(disc))
            .collect();
        let grid = Grid::with_layout(Layout::new(arena, 13 + u32::from(shift % 5)), &solids);

        let rays_agree = (0..360).step_by(5).all(|degrees| {
            let ray = Ray::new(disc.centre, Heading::from_degrees(degrees));
            let limit = ray.leaves(arena);
            let plain = solids
                .iter()
                .fold(limit, |time, solid| ray.meets_before(solid, time));
            grid.cast(&ray, limit) == plain
        });
        let sweep = Sweep {
            from: disc.centre,
            by: place(to) - disc.centre,
            radius: disc.radius,
        };
        let edge = sweep.within(arena);
        let plain = solids
            .iter()
            .map(|solid| sweep.against(solid))
            .fold(edge, Contact::first);
        let effect = |contact: Contact| {
            (
                contact.part_of(Vector::splat(1 << 40), Vector::ZERO),
                contact.normal(sweep.from),
            )
        };
        rays_agree && Contact::first(edge, grid.sweep(&sweep)).map(effect) == plain.map(effect)
    }

    #[test]
    fn the_grid_agrees_with_trying_every_solid() {
        let mut check = QuickCheck::new()
            .rng(Gen::from_size_and_seed(16, 1))
            .tests(3000);
        check.quickcheck(agree as fn(_, _, _, _) -> _);
    }

    #[test]
    fn long_solids_take_memory_in_proportion_to_their_number() {
        let corner = Vector::splat(1_000_000_000);
        let arena = Rect::spanning(-corner, corner);
        let grid = Grid::new(arena, std::iter::repeat_n(Solid::from(arena), 5000));
        assert!(grid.entries.len() <= 5000 * ENTRIES_PER_SOLID);
    }
}
