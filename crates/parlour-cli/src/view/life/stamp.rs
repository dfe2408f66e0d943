//! A pattern in hand, which follows the cursor until it is placed.

use anyhow::{Context, Result, ensure};
use parlour::life::{Cell, Pattern};

use super::camera::Pixel;

/// The most cells in hand, as they are all visited for every frame.
const MAX_CELLS: u64 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    /// With its middle on (0, 0).
    pattern: Pattern,
    /// The place among the built-in patterns that Tab goes on from.
    index: usize,
}

impl Stamp {
    pub(super) fn new(pattern: &Pattern) -> Result<Self> {
        ensure!(
            pattern.population() <= MAX_CELLS,
            "More than {MAX_CELLS} cells cannot be taken up; use a file."
        );
        let bounds = pattern.bounds().context("There are no cells to take up.")?;
        let rect = bounds.to_rect().context("That pattern is too far out.")?;
        let middle = |start: i64, length: u64| start.saturating_add_unsigned(length / 2);
        let x = middle(rect.x(), rect.width());
        let y = middle(rect.y(), rect.height());
        Ok(Self {
            pattern: pattern.translate(x.saturating_neg(), y.saturating_neg()),
            index: 0,
        })
    }

    pub(super) fn glider() -> Result<Self> {
        let index = Pattern::builtin_names().position(|name| name == "glider");
        Self::builtin(index.unwrap_or(0))
    }

    fn builtin(index: usize) -> Result<Self> {
        let pattern = Pattern::builtin_names()
            .nth(index)
            .and_then(Pattern::builtin);
        let stamp = Self::new(&pattern.context("There is no such pattern.")?)?;
        Ok(Self { index, ..stamp })
    }

    /// The built-in pattern that is `by` places further on.
    pub(super) fn next(&self, by: isize) -> Result<Self> {
        let count = Pattern::builtin_names().len() as isize;
        Self::builtin((self.index as isize + by).rem_euclid(count) as usize)
    }

    pub(super) fn rotate(&mut self) -> Result<()> {
        self.pattern = Self::new(&self.pattern.rotate(1))?.pattern;
        Ok(())
    }

    pub(super) fn name(&self) -> &str {
        self.pattern.name().unwrap_or("the pasted pattern")
    }

    /// The cells round `middle`. Those of a pattern with two states take the state `brush`.
    pub(super) fn cells(&self, middle: Pixel, brush: u8) -> impl Iterator<Item = Cell> {
        let keeps_states = self.pattern.rule().states() > 2;
        self.pattern.cells().filter_map(move |cell| {
            Some(Cell {
                x: cell.x.checked_add(middle.0)?,
                y: cell.y.checked_add(middle.1)?,
                state: if keeps_states { cell.state } else { brush },
            })
        })
    }
}
