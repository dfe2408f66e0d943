//! Steps a list of cells under any rule, and knows which moves leave the rule as it was.

use super::block::BlockStepper;
use super::cells::translation;
use crate::geometry::Cell;
use crate::number::Count;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::universe::{Universe, UniverseError};

/// Whether a generation is odd, under a rule that steps odd ones differently. Under any other rule
/// every generation counts as even.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Parity {
    #[default]
    Even,
    Odd,
}

impl Parity {
    /// The first generation that has it.
    pub(crate) fn generation(self) -> u64 {
        self as u64
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Stepper {
    rule: Rule,
    /// The quick way, if the rule allows it.
    blocks: Option<BlockStepper>,
    /// Whether the rule is the same at every place.
    is_uniform: bool,
}

impl Stepper {
    pub(crate) fn new(rule: &Rule) -> Self {
        Self {
            rule: rule.clone(),
            blocks: BlockStepper::new(rule),
            is_uniform: rule.traits().repeats_after(0, 1, 0),
        }
    }

    pub(crate) fn rule(&self) -> &Rule {
        &self.rule
    }

    pub(crate) fn range(&self) -> u64 {
        self.rule.traits().range.into()
    }

    pub(crate) fn blocks(&self) -> Option<&BlockStepper> {
        self.blocks.as_ref()
    }

    pub(crate) fn parity(&self, generation: &Count) -> Parity {
        if self.rule.traits().period > 1 && generation.to_big().bit(0) {
            Parity::Odd
        } else {
            Parity::Even
        }
    }

    /// The place, at a cell or beside it, that can be moved to the origin without changing the rule.
    /// It is the cell itself unless the rule varies with the place, as on triangles.
    #[inline]
    pub(crate) fn anchor(&self, cell: Cell) -> (i64, i64) {
        if self.is_uniform {
            return (cell.x, cell.y);
        }
        let traits = self.rule.traits();
        let choices = [(0, 0), (1, 0), (0, 1)];
        let mut places = choices
            .into_iter()
            .map(|(left, up)| (cell.x.wrapping_sub(left), cell.y.wrapping_sub(up)));
        places
            .find(|&(x, y)| traits.repeats_after(0, x, y))
            .unwrap_or((cell.x & !1, cell.y & !1))
    }

    /// How far `to` lies from `from`, if it is the same cells and will go on in the same way, being
    /// `generations` later.
    pub(crate) fn displacement(
        &self,
        from: &[Cell],
        to: &[Cell],
        generations: u64,
    ) -> Option<(i64, i64)> {
        let (dx, dy) = translation(from, to)?;
        let repeats = self.rule.traits().repeats_after(generations, dx, dy);
        repeats.then_some((dx, dy))
    }

    pub(crate) fn pattern(&self, cells: &[Cell], parity: Parity) -> Pattern {
        Pattern::from_cells(self.rule.clone(), cells.iter().copied())
            .with_generation(parity.generation().into())
    }

    /// Starts a run from some cells, none of which may be near the ends of `i64`.
    pub(crate) fn run(&self, cells: &[Cell], parity: Parity) -> Result<Run, UniverseError> {
        match self.blocks {
            Some(blocks) => Ok(Run::List(blocks)),
            None => {
                let universe = Universe::new(&self.pattern(cells, parity))?;
                Ok(Run::Universe(Box::new(universe)))
            }
        }
    }
}

/// Gives one generation after another as a list.
#[derive(Clone, Debug)]
pub(crate) enum Run {
    List(BlockStepper),
    Universe(Box<Universe>),
}

impl Run {
    /// `present` must be the cells that the run started from, or that it gave last.
    pub(crate) fn next(&mut self, present: &[Cell]) -> Result<Vec<Cell>, UniverseError> {
        match self {
            Self::List(blocks) => Ok(blocks.step(present)),
            Self::Universe(universe) => {
                universe.advance(1)?;
                Ok(universe.cells().collect())
            }
        }
    }

    /// The units of work that the engine has spent, if there is one.
    pub(crate) fn work(&self) -> u64 {
        match self {
            Self::List(_) => 0,
            Self::Universe(universe) => universe.work(),
        }
    }
}
