//! Building a program from Rust.

use crate::action::Action;
use crate::condition::Condition;
use crate::program::{Program, Slot};

/// Why a program cannot be built: mostly, a [`ProgramBuilder`] does not hold one whole tree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProgramBuildError {
    /// The tree stops short.
    #[error("the tree is not finished: {missing} of its branches are missing")]
    #[non_exhaustive]
    Unfinished {
        /// How many more actions would finish it.
        missing: usize,
    },
    /// Nodes were added after the tree was whole.
    #[error("node {node} comes after the end of the tree")]
    #[non_exhaustive]
    AfterTheEnd {
        /// The number of the first such node.
        node: usize,
    },
    /// The tree has more than [`Program::MAX_CONDITIONS`] conditions.
    #[error(
        "the tree has more than the limit of {} conditions",
        Program::MAX_CONDITIONS
    )]
    TooManyConditions,
    /// [`Program::with_subtree`] was given a node that the program does not have.
    #[error("the program has no node {node}")]
    #[non_exhaustive]
    NoSuchNode {
        /// The number that was given.
        node: usize,
    },
}

/// Builds a [`Program`] in the order of its text: a condition, its first branch, its second.
///
/// Each node takes constant time, at any depth.
///
/// ```
/// # use dobado_lang::{Action, Comparison, Condition, Program, ProgramBuilder};
/// let program = ProgramBuilder::new()
///     .condition(Condition::LaserDistance(Comparison::Greater, 20))
///     .action(Action::MoveForward)
///     .action(Action::TurnLeft)
///     .build()?;
/// assert_eq!(program, "IF laserDistance > 20 moveForward ELSE turnLeft".parse::<Program>()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ProgramBuilder {
    slots: Vec<Slot>,
    /// The conditions whose first branch is not finished.
    open: Vec<u32>,
    whole: bool,
    fault: Option<ProgramBuildError>,
}

impl ProgramBuilder {
    /// A builder with no nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an `IF`. The next two trees that are added are its branches.
    ///
    /// ```
    /// # use dobado_lang::{Action, Condition, Program, ProgramBuilder, Scan};
    /// let mut builder = ProgramBuilder::new();
    /// builder.condition(Condition::LaserScan(Scan::Wall)).action(Action::TurnLeft);
    /// assert!(builder.build().is_err());
    /// assert!(builder.action(Action::MoveForward).build().is_ok());
    /// ```
    pub fn condition(&mut self, condition: Condition) -> &mut Self {
        // Every action so far has closed the first branch of one condition.
        let conditions = (self.slots.len() + self.open.len()) / 2;
        self.refuse_after_the_end();
        if self.fault.is_none() && conditions == Program::MAX_CONDITIONS {
            self.fault = Some(ProgramBuildError::TooManyConditions);
        }
        if self.fault.is_none() {
            self.open.push(self.slots.len() as u32);
            self.slots.push(Slot::If(condition, 0));
        }
        self
    }

    /// Adds a leaf.
    ///
    /// ```
    /// # use dobado_lang::{Action, ProgramBuilder};
    /// assert_eq!(ProgramBuilder::new().action(Action::TurnLeft).build(), Ok(Action::TurnLeft.into()));
    /// ```
    pub fn action(&mut self, action: Action) -> &mut Self {
        self.refuse_after_the_end();
        if self.fault.is_none() {
            self.slots.push(Slot::Action(action));
            let next = self.slots.len() as u32;
            match self.open.pop().map(|index| &mut self.slots[index as usize]) {
                Some(Slot::If(_, otherwise)) => *otherwise = next,
                _ => self.whole = true,
            }
        }
        self
    }

    /// Adds a copy of a whole program as the next branch, in time linear in its size.
    ///
    /// ```
    /// # use dobado_lang::{Action, Condition, Program, ProgramBuilder, Scan};
    /// let spin = Program::from(Action::TurnLeft);
    /// let mut builder = ProgramBuilder::new();
    /// builder.condition(Condition::LaserScan(Scan::Wall)).program(&spin).action(Action::MoveForward);
    /// assert_eq!(builder.build().unwrap().conditions(), 1);
    /// ```
    pub fn program(&mut self, program: &Program) -> &mut Self {
        self.slots(&program.slots)
    }

    /// Adds nodes, whatever their links.
    pub(crate) fn slots(&mut self, slots: &[Slot]) -> &mut Self {
        for &slot in slots {
            match slot {
                Slot::Action(action) => self.action(action),
                Slot::If(condition, _) => self.condition(condition),
            };
        }
        self
    }

    /// The program, in time linear in its size. The builder stays as it is.
    ///
    /// # Errors
    ///
    /// If the nodes are not exactly one tree, or are too many.
    ///
    /// ```
    /// let error = dobado_lang::ProgramBuilder::new().build().unwrap_err();
    /// assert_eq!(error.to_string(), "the tree is not finished: 1 of its branches are missing");
    /// ```
    pub fn build(&self) -> Result<Program, ProgramBuildError> {
        match &self.fault {
            Some(fault) => Err(fault.clone()),
            None if self.whole => Ok(Program::from_slots(&self.slots)),
            None => Err(ProgramBuildError::Unfinished {
                missing: self.open.len() + 1,
            }),
        }
    }

    /// Notes the fault of adding a node to a tree that is whole.
    fn refuse_after_the_end(&mut self) {
        if self.whole {
            self.fault = Some(ProgramBuildError::AfterTheEnd {
                node: self.slots.len(),
            });
        }
    }
}
