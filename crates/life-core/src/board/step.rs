//! Stepping a board, under Life's rule or a compiled one.

use super::cells::Board;
use super::error::BoardError;
use crate::kernel::Kernel;
use crate::rule::Rule;

/// A two-state rule of range 1, compiled for [`Board::step_with`].
///
/// It holds scratch space, so each thread needs its own clone. Only making one allocates.
#[derive(Clone, Debug)]
pub struct BoardRule {
    kernel: Kernel,
    /// Under B0 the kernel takes or gives inverted cells, so that empty space stays empty.
    takes_inverted: bool,
    gives_inverted: bool,
}

impl BoardRule {
    /// Compiles a rule, whose grid does not matter.
    ///
    /// # Errors
    ///
    /// If the rule has more than two states, reaches past the 3 x 3 block, or is not the same for
    /// every cell and generation.
    pub fn new(rule: &Rule) -> Result<Self, BoardError> {
        let rule = rule.to_two_state_block().ok_or(BoardError::Rule)?;
        let mut kernel = Kernel::new(&rule);
        kernel.make_scratch_space();
        Ok(Self {
            kernel,
            takes_inverted: rule.background_alive(false),
            gives_inverted: rule.background_alive(true),
        })
    }
}

impl Board {
    /// Runs one generation of B3/S23.
    #[inline]
    pub fn step(&mut self) {
        self.advance(1);
    }

    /// Runs so many generations of B3/S23, each in the same few tens of nanoseconds.
    #[inline]
    pub fn advance(&mut self, generations: u32) {
        self.0.advance_life_on_torus(generations);
    }

    /// Runs one generation of another rule.
    pub fn step_with(&mut self, rule: &mut BoardRule) {
        if rule.takes_inverted {
            *self = !*self;
        }
        rule.kernel.step_on_torus(&mut self.0);
        if rule.gives_inverted {
            *self = !*self;
        }
    }
}
