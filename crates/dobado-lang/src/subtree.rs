//! Reading and replacing the tree under one node.

use std::ops::Range;

use crate::builder::{ProgramBuildError, ProgramBuilder};
use crate::program::{Program, Slot};

impl Program {
    /// The numbers of a node and of all the nodes below it, which follow it without a gap.
    fn extent(&self, node: usize) -> Option<Range<usize>> {
        let mut last = node;
        while let Slot::If(_, otherwise) = *self.slots.get(last)? {
            last = otherwise as usize;
        }
        Some(node..last + 1)
    }

    /// The tree under a node, as a program of its own, if there is such a node.
    ///
    /// Takes time linear in that tree. Its nodes have no spans.
    ///
    /// ```
    /// # use dobado_lang::{Action, Program};
    /// let program: Program = "IF laserScan = wall turnLeft ELSE moveForward".parse()?;
    /// assert_eq!(program.subtree(1), Some(Action::TurnLeft.into()));
    /// assert_eq!(program.subtree(0), Some(program));
    /// # Ok::<(), dobado_lang::diagnostic::ProgramError>(())
    /// ```
    pub fn subtree(&self, node: usize) -> Option<Self> {
        let slots = &self.slots[self.extent(node)?];
        ProgramBuilder::new().slots(slots).build().ok()
    }

    /// This program with `subtree` in place of the tree under a node, as for a mutation or a crossover.
    ///
    /// Takes time linear in the result. Its nodes have no spans.
    ///
    /// # Errors
    ///
    /// If there is no such node, or the result would have too many conditions.
    ///
    /// ```
    /// # use dobado_lang::{Action, Program};
    /// let program: Program = "IF laserScan = wall turnLeft ELSE moveForward".parse()?;
    /// let changed = program.with_subtree(1, &Action::TurnRight.into())?;
    /// assert_eq!(changed, "IF laserScan = wall turnRight ELSE moveForward".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_subtree(&self, node: usize, subtree: &Self) -> Result<Self, ProgramBuildError> {
        let old = self
            .extent(node)
            .ok_or(ProgramBuildError::NoSuchNode { node })?;
        ProgramBuilder::new()
            .slots(&self.slots[..old.start])
            .program(subtree)
            .slots(&self.slots[old.end..])
            .build()
    }
}
