//! The rule as written, one cell at a time: the oracle of the other engines.

use std::collections::BTreeMap;

use super::backend::Visit;
use super::transfer::{cells_of, check_near, each_word};
use super::{Area, Backend, Engine, Fault, Stretch, border};
use crate::geometry::Cell;
use crate::number::Count;
use crate::pattern::Body;
use crate::pattern::strips::{Planes, paint};
use crate::rule::{Definition, Rule};

/// The most memory that a live cell takes during a step.
const CELL_BYTES: u64 = 512;
/// The units of work in stepping a live cell.
const CELL_WORK: u64 = 32;

#[derive(Clone, Debug)]
pub(crate) struct Reference {
    rule: Rule,
    /// The live cells' states, by `y` and then `x`.
    cells: BTreeMap<(i64, i64), u8>,
    most_cells: u64,
}

impl Reference {
    pub(crate) fn new(rule: &Rule, memory_limit: u64) -> Self {
        Self {
            rule: rule.clone(),
            cells: BTreeMap::new(),
            most_cells: memory_limit / CELL_BYTES,
        }
    }

    /// Stops at the first cell past a limit.
    fn stepped(&self, odd: bool) -> Result<BTreeMap<(i64, i64), u8>, Fault> {
        match self.rule.family_definition() {
            Definition::Block(rule) => {
                self.keep(self.blocks()?, |_, block| rule.next_state(odd, block))
            }
            Definition::Tree(rule) => self.keep(self.blocks()?, |_, block| rule.next_state(block)),
            Definition::Alternating(rules) => self.keep(self.blocks()?, |_, block| {
                rules[usize::from(odd)].next_state(odd, block)
            }),
            Definition::Margolus(rule) => self.keep(self.blocks()?, |(y, x), block| {
                rule.next_state(odd, self.rule.grid().parity(x, y), block)
            }),
            #[cfg(feature = "larger-than-life")]
            Definition::Range(rule) => {
                let outcomes = rule.stored(odd);
                self.keep(self.counts(&rule.mask)?, |place, count| {
                    let state = self.cells.get(&place).copied().unwrap_or(0);
                    outcomes.next_state(state, count, rule.states)
                })
            }
        }
    }

    /// The 3 x 3 block, in reading order, round each cell that may be alive next.
    fn blocks(&self) -> Result<BTreeMap<(i64, i64), [u8; 9]>, Fault> {
        let grid = self.rule.grid();
        let mut blocks = BTreeMap::new();
        if !self.rule.traits().quiescent {
            let rect = grid
                .rect()
                .filter(|rect| rect.width() * rect.height() <= self.most_cells);
            rect.ok_or(Fault::Memory)?;
            blocks.extend(
                grid.rows()
                    .flat_map(|y| grid.columns().map(move |x| ((y, x), [0; 9]))),
            );
        }
        let live = self
            .cells
            .iter()
            .map(|(&(y, x), &state)| Cell { x, y, state });
        for Cell { x, y, state } in live.chain(border::ghosts(self, grid)) {
            for place in 0..9 {
                blocks
                    .entry((y + 1 - place / 3, x + 1 - place % 3))
                    .or_default()[place as usize] = state;
            }
        }
        Ok(blocks)
    }

    /// The count of each cell that may be alive next.
    #[cfg(feature = "larger-than-life")]
    fn counts(&self, mask: &crate::rule::range::Mask) -> Result<BTreeMap<(i64, i64), i32>, Fault> {
        let empty = mask.count_among(0);
        let mut counts: BTreeMap<_, _> = self.cells.keys().map(|&place| (place, empty)).collect();
        for (&(y, x), &state) in &self.cells {
            let excess = i32::from(mask.state_weight(state)) - i32::from(mask.state_weight(0));
            if excess == 0 {
                continue;
            }
            for (dx, dy) in crate::rule::neighbourhood::square(mask.range) {
                let Some((x, y)) = self
                    .rule
                    .grid()
                    .source(x - i64::from(dx), y - i64::from(dy))
                else {
                    continue;
                };
                let weight = mask.weight_for(self.rule.points_up(x, y), dx, dy);
                if weight != 0 {
                    *counts.entry((y, x)).or_insert(empty) += weight * excess;
                }
                if counts.len() as u64 > 8 * self.most_cells {
                    return Err(Fault::Memory);
                }
            }
        }
        Ok(counts)
    }

    /// The live cells of the next generation, given what each cell sees.
    fn keep<T>(
        &self,
        seen: BTreeMap<(i64, i64), T>,
        next_state: impl Fn((i64, i64), T) -> u8,
    ) -> Result<BTreeMap<(i64, i64), u8>, Fault> {
        let grid = self.rule.grid();
        let mut cells = BTreeMap::new();
        for ((y, x), seen) in seen {
            match next_state((y, x), seen) {
                0 => {}
                _ if !grid.contains(x, y) => {}
                _ if !Area::NEAR.contains(x & !63, y) => return Err(Fault::Range),
                _ if cells.len() as u64 >= self.most_cells => return Err(Fault::Memory),
                state => _ = cells.insert((y, x), state),
            }
        }
        Ok(cells)
    }

    /// The live cells of `area`, skipping from row to row.
    fn within(&self, area: Area) -> impl Iterator<Item = Cell> {
        let mut from = (area.top, area.left);
        std::iter::from_fn(move || {
            loop {
                let (&(y, x), &state) = self
                    .cells
                    .range(from..)
                    .next()
                    .filter(|(place, _)| place.0 <= area.bottom)?;
                from = if x > area.right {
                    (y + 1, area.left)
                } else {
                    (y, area.left.max(x + 1))
                };
                if area.contains(x, y) {
                    return Some(Cell { x, y, state });
                }
            }
        })
    }
}

impl Backend for Reference {
    fn engine(&self) -> Engine {
        Engine::Reference
    }

    fn duplicate(&self) -> Box<dyn Backend> {
        Box::new(self.clone())
    }

    fn advance(&mut self, wanted: &Count, odd: bool, _budget: u64) -> Result<Stretch, Fault> {
        let area = u64::from(self.rule.traits().range).pow(2);
        let work = 1 + CELL_WORK * area * self.cells.len() as u64;
        let next = self.stepped(odd)?;
        let work = work.max(next.len() as u64);
        if next == self.cells && (next.is_empty() || self.rule.traits().period == 1) {
            return Ok(Stretch {
                generations: wanted.clone(),
                work,
            });
        }
        self.cells = next;
        Ok(Stretch::new(1, work))
    }

    fn runs(&self, area: Area, visit: Visit) {
        for Cell { x, y, state } in self.within(area) {
            let mut planes = Planes::default();
            paint(&mut planes, 1, state);
            visit(x, y, &planes[..self.rule.planes()]);
        }
    }

    fn paste(&mut self, body: &Body) -> Result<(), Fault> {
        let room = self.most_cells.saturating_sub(self.cells.len() as u64);
        check_near(body)?;
        if body.population() > room {
            return Err(Fault::Memory);
        }
        each_word(body, &mut |x, y, planes| {
            cells_of(x, y, planes, |x, y, state| {
                self.cells.insert((y, x), state);
            });
            Ok(())
        })
    }

    fn clear(&mut self, area: Area) -> Result<(), Fault> {
        for cell in self.within(area).collect::<Vec<_>>() {
            self.cells.remove(&(cell.y, cell.x));
        }
        Ok(())
    }

    fn population(&self) -> Count {
        (self.cells.len() as u64).into()
    }

    fn pieces(&self, _limit: usize) -> Option<Vec<Area>> {
        Some(vec![Area::ALL])
    }

    fn size(&self) -> u64 {
        1
    }

    fn scan_work(&self) -> u64 {
        1 + 2 * self.cells.len() as u64
    }
}
