//! Draws a pattern at every match, as a quadtree.
//!
//! The drawing is shifted so that no cell lies above or to the left of its anchor, or a whole node
//! away from it. The cells of a node then come from the anchors in it and in its neighbours to the
//! north, west and north-west, and each such group is drawn once: the search in reverse.

use super::error::MatchError;
use super::found::Found;
use super::group::{Group, level_for, subgroup};
use super::matches::Matches;
use super::seams;
use super::shapes::{self, MAX_CELLS};
use crate::geometry::Cell;
use crate::hash::{Memo, memo};
use crate::pattern::quadtree::{LEAF_LEVEL, TreeBuilder};
use crate::pattern::strips::{Planes, paint};
use crate::pattern::{Body, Combination, Pattern};
use crate::universe::Universe;

/// How far a replacement's cells may lie from the part.
const MAX_REACH: u64 = 1 << 20;

/// What a node or a group is charged, and a cell waiting to be drawn, with the room to grow.
const NODE_BYTES: u64 = 160;
const CELL_BYTES: u64 = 72;

impl Matches {
    /// The pattern with each copy erased and `new` drawn there: placed as it lies beside the part,
    /// then run to the copy's phase and turned as the copy is. An empty `new` only erases.
    /// The marks of History and Super stay, except on the cells that are erased or drawn.
    ///
    /// # Errors
    ///
    /// If `new` has more than 2^20 cells or lies more than 2^20 from the part, if a cell would fall
    /// beyond an edge that is not joined, or past the search's memory limit.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let blocks: Pattern = "2o3b2o$2o3b2o!".parse()?;
    /// let tubs = blocks.matches(&"2o$2o!".parse()?)?.replace(&"bo$obo$bo!".parse()?)?;
    /// assert_eq!(tubs, "bo4bo$obo2bobo$bo4bo!".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replace(&self, new: &Pattern) -> Result<Pattern, MatchError> {
        let old: Vec<_> = self
            .part
            .shapes
            .iter()
            .map(|shape| shape.cells.clone())
            .collect();
        let old = self.draw(&old)?;
        let new = self.draw(&self.forms_of(new)?)?;
        let erased = self.pattern.combine(&old, Combination::Difference)?;
        Ok(erased.combine(&new, Combination::Union)?)
    }

    /// For each shape that was found, the cells of `new` from the corner of the shape's bounds.
    fn forms_of(&self, new: &Pattern) -> Result<Vec<Vec<Cell>>, MatchError> {
        let mut is_found = vec![false; self.part.shapes.len()];
        for anchor in &self.found.anchors {
            is_found[anchor.shape as usize] = true;
        }
        for copy in self.crossing.iter() {
            is_found[copy.shape as usize] = true;
        }
        let checked = |pattern: Pattern| {
            let corners = pattern.body().corners();
            let is_near = corners
                .iter()
                .all(|edge| *edge.magnitude() <= MAX_REACH.into());
            let fits = is_near && pattern.population() <= MAX_CELLS;
            fits.then_some(pattern)
                .ok_or(MatchError::ReplacementTooLarge)
        };
        let mut phase = checked(self.part.alongside(new))?;
        let mut universe = Universe::new(&phase)?;
        let mut elapsed = 0;
        let mut cells = 0;
        let mut forms = vec![Vec::new(); is_found.len()];
        // The shapes come in order of phase.
        for (at, shape) in self
            .part
            .shapes
            .iter()
            .enumerate()
            .filter(|(at, _)| is_found[*at])
        {
            let wanted = self.part.generations_to(shape);
            if wanted > elapsed {
                universe.advance(wanted - elapsed)?;
                phase = checked(universe.to_pattern())?;
                elapsed = wanted;
            }
            forms[at] = shapes::turned(&phase, shape.map, shape.corner);
            cells += forms[at].len() as u64;
            if cells * CELL_BYTES > self.memory_limit {
                return Err(MatchError::MemoryLimit(self.memory_limit));
            }
        }
        Ok(forms)
    }

    /// Draws each shape's form at each of its copies.
    fn draw(&self, forms: &[Vec<Cell>]) -> Result<Pattern, MatchError> {
        let drawn = self.draw_on_plane(forms)?;
        let grid = self.pattern.rule().grid();
        if grid.is_open() {
            return Ok(drawn);
        }
        let inside = drawn.with_body(drawn.body().crop(grid.columns(), grid.rows()));
        let outside = drawn.combine(&inside, Combination::Difference)?;
        let crossing = self.crossing.iter().flat_map(|&copy| {
            forms[copy.shape as usize].iter().map(move |&cell| {
                let (x, y) = seams::offset(copy, cell.x, cell.y);
                Cell { x, y, ..cell }
            })
        });
        let mut wrapped = Vec::new();
        for cell in outside.cells().chain(crossing) {
            let (x, y) = grid
                .source(cell.x, cell.y)
                .ok_or(MatchError::ReplacementOutsideGrid)?;
            wrapped.push(Cell { x, y, ..cell });
            if wrapped.len() as u64 * CELL_BYTES > self.memory_limit {
                return Err(MatchError::MemoryLimit(self.memory_limit));
            }
        }
        let wrapped = drawn.with_body(Body::from_cells(wrapped));
        Ok(inside.combine(&wrapped, Combination::Union)?)
    }

    /// Draws the forms at the copies that lie across no edge, and does not wrap them.
    fn draw_on_plane(&self, forms: &[Vec<Cell>]) -> Result<Pattern, MatchError> {
        let offsets = || {
            forms
                .iter()
                .flatten()
                .flat_map(|cell| [cell.x + 1, cell.y + 1])
        };
        // A multiple of 64, so that the drawing's lowest nodes line up with the pattern's.
        let margin = (-offsets().min().unwrap_or(0).min(0) + 63) & !63;
        let reach = offsets().max().unwrap_or(0).max(0) + margin;
        let found = &*self.found;
        let mut painter = Painter {
            found,
            forms,
            shift: margin + 1,
            level: level_for(reach as u64).max(found.square_level),
            builder: TreeBuilder::new(self.pattern.rule().planes()),
            known: memo(),
            memory_limit: self.memory_limit,
        };
        let level = found.level.max(painter.level) + 1;
        let root = painter.visit([0, 0, 0, found.root], level)?;
        let x = &found.origin.0 - margin;
        let y = &found.origin.1 - margin;
        let drawn = Body::from(painter.builder.finish(root, level, x, y));
        Ok(self
            .pattern
            .with_body(drawn.in_form_of(&[self.pattern.body()])))
    }
}

struct Painter<'a> {
    found: &'a Found,
    forms: &'a [Vec<Cell>],
    /// What takes a form's cells to offsets from the anchor that are from 0 to 2^`level`.
    shift: i64,
    level: u32,
    builder: TreeBuilder,
    known: Memo<(Group, u32)>,
    memory_limit: u64,
}

impl Painter<'_> {
    /// The cells in the square of the group's last node.
    fn visit(&mut self, group: Group, level: u32) -> Result<u32, MatchError> {
        if group == [0; 4] {
            return Ok(0);
        } else if let Some(&id) = self.known.get(&(group, level)) {
            return Ok(id);
        }
        let id = if level == self.level {
            let side = 1 << level;
            let mut cells = Vec::new();
            for (at, id) in (0..).zip(group) {
                self.gather(
                    id,
                    level,
                    ((at % 2 - 1) * side, (at / 2 - 1) * side),
                    &mut cells,
                )?;
            }
            self.build(&mut cells, level)
        } else {
            let children = group.map(|id| self.found.children(id, level));
            let mut quarters = [0; 4];
            for (at, quarter) in quarters.iter_mut().enumerate() {
                *quarter = self.visit(subgroup(&children, 1 + at % 2, 1 + at / 2), level - 1)?;
            }
            self.builder.branch(quarters)
        };
        self.known.insert((group, level), id);
        self.afford(0)?;
        Ok(id)
    }

    /// Adds the cells that the anchors of a node at (`x`, `y`) put into the square at (0, 0).
    fn gather(
        &self,
        id: u32,
        level: u32,
        (x, y): (i64, i64),
        cells: &mut Vec<Cell>,
    ) -> Result<(), MatchError> {
        if id != 0 && level > self.found.square_level {
            let half = 1 << (level - 1);
            let mut children = (0..).zip(self.found.children(id, level));
            return children.try_for_each(|(at, child)| {
                self.gather(
                    child,
                    level - 1,
                    (x + at % 2 * half, y + at / 2 * half),
                    cells,
                )
            });
        }
        let square = 0..1 << self.level;
        for anchor in self.found.square(id) {
            let placed = self.forms[anchor.shape as usize].iter().map(|&cell| Cell {
                x: x + i64::from(anchor.x) + self.shift + cell.x,
                y: y + i64::from(anchor.y) + self.shift + cell.y,
                ..cell
            });
            cells
                .extend(placed.filter(|cell| square.contains(&cell.x) && square.contains(&cell.y)));
            self.afford(cells.len())?;
        }
        Ok(())
    }

    /// The node that holds these cells. Where several share a place, the highest state counts.
    fn build(&mut self, cells: &mut [Cell], level: u32) -> u32 {
        if cells.is_empty() {
            return 0;
        }
        if level == LEAF_LEVEL {
            let mut leaf = Planes::default();
            cells.sort_unstable_by_key(|cell| cell.state);
            for cell in cells {
                let bit = 1 << (cell.y % 8 * 8 + cell.x % 8);
                leaf = leaf.map(|plane| plane & !bit);
                paint(&mut leaf, bit, cell.state);
            }
            return self.builder.leaf(&leaf);
        }
        let quarter = |cell: &Cell| (cell.y >> (level - 1) & 1) * 2 + (cell.x >> (level - 1) & 1);
        cells.sort_unstable_by_key(quarter);
        let mut children = [0; 4];
        for same in cells.chunk_by_mut(|a, b| quarter(a) == quarter(b)) {
            let at = quarter(&same[0]) as usize;
            children[at] = self.build(same, level - 1);
        }
        self.builder.branch(children)
    }

    fn afford(&self, cells: usize) -> Result<(), MatchError> {
        let nodes = self.known.len() + self.builder.len();
        if nodes as u64 * NODE_BYTES + cells as u64 * CELL_BYTES <= self.memory_limit {
            Ok(())
        } else {
            Err(MatchError::MemoryLimit(self.memory_limit))
        }
    }
}
