//! The cells that a search must keep alive, dead or stable.

/// What is known of some cells. (0, 0) is the top left corner of the box.
///
/// The text form is a picture, in which `o` or `*` is alive, `.` is dead, `?` is free and `s` is
/// unknown but stable. The [guide](crate::periodic#known-cells) has the details.
///
/// ```
/// # use life_core::KnownCells;
/// let known: KnownCells = "?os\ngeneration 2\n?\n.".parse()?;
/// assert_eq!(known, KnownCells::new().alive(1, 0, 0).stable(2, 0).dead(0, 1, 2));
/// # Ok::<(), life_core::PeriodicError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct KnownCells {
    pub(super) fixed: Vec<KnownCell>,
    pub(super) repeating: Vec<RepeatingCell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct KnownCell {
    pub generation: u32,
    pub y: u16,
    pub x: u16,
    pub alive: bool,
}

impl KnownCell {
    pub(super) fn site(&self) -> (i64, i64, i64) {
        (self.x.into(), self.y.into(), self.generation.into())
    }
}

/// A cell that has the same state every `period` generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct RepeatingCell {
    pub period: u32,
    pub y: u16,
    pub x: u16,
}

impl KnownCells {
    /// The longest side of a picture, which is that of the largest box.
    pub(super) const MAX_SIDE: usize = 1024;

    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a cell that must be in state 1.
    #[must_use]
    pub fn alive(self, x: u16, y: u16, generation: u32) -> Self {
        self.with(x, y, generation, true)
    }

    /// Adds a cell that must be in state 0.
    #[must_use]
    pub fn dead(self, x: u16, y: u16, generation: u32) -> Self {
        self.with(x, y, generation, false)
    }

    /// Adds a cell of an oscillator that may be alive or dead, but never changes.
    #[must_use]
    pub fn stable(self, x: u16, y: u16) -> Self {
        self.repeating(x, y, 1)
    }

    /// Adds a cell of an oscillator that must have the same state every `period` generations.
    #[must_use]
    pub fn repeating(mut self, x: u16, y: u16, period: u32) -> Self {
        self.repeating.push(RepeatingCell { period, y, x });
        self
    }

    pub(super) fn with(mut self, x: u16, y: u16, generation: u32, alive: bool) -> Self {
        self.fixed.push(KnownCell {
            generation,
            y,
            x,
            alive,
        });
        self
    }

    pub(super) fn is_empty(&self) -> bool {
        self.fixed.is_empty() && self.repeating.is_empty()
    }

    pub(super) fn has_live_cells(&self) -> bool {
        self.fixed.iter().any(|cell| cell.alive)
    }

    /// The same cells in order, without repeats.
    pub(super) fn sorted(&self) -> Self {
        let mut sorted = self.clone();
        sorted.fixed.sort_unstable();
        sorted.fixed.dedup();
        sorted.repeating.sort_unstable();
        sorted.repeating.dedup();
        sorted
    }
}
