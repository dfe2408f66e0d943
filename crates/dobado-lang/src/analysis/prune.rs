//! Takes the dead parts out of a tree.

use super::region::{Region, Undo};
use crate::builder::ProgramBuilder;
use crate::program::{Program, Slot};

/// Why a condition is of no use.
#[derive(Clone, Copy, Debug)]
pub(super) enum Redundancy {
    Always(bool),
    EqualBranches,
    /// The branches are equal once the constant conditions in them are gone.
    EqualLiveParts,
}

enum Task {
    Visit(usize),
    /// The first branch of `node`, which is `head` in the output, is done.
    Second {
        node: usize,
        head: usize,
        undo: Undo,
    },
    /// So is the second, which starts at `middle`.
    Join {
        node: usize,
        head: usize,
        middle: usize,
        undo: Undo,
    },
}

impl Program {
    /// An equal program without constant conditions, unreachable branches and `IF`s whose branches
    /// are the same. It is built anew, so its nodes have no spans.
    ///
    /// Takes time `n log n` in the number of conditions.
    ///
    /// ```
    /// # use dobado_lang::Program;
    /// let program: Program = "IF laserDistance > 10 moveForward
    ///                         ELSE IF laserDistance > 20 turnLeft
    ///                         ELSE turnRight".parse()?;
    /// assert_eq!(program.simplify(), "IF laserDistance > 10 moveForward ELSE turnRight".parse()?);
    /// # Ok::<(), dobado_lang::diagnostic::ProgramError>(())
    /// ```
    #[must_use]
    pub fn simplify(&self) -> Self {
        let kept = prune(self, |_, _| {});
        // What is kept is one tree, and no larger than this one.
        ProgramBuilder::new()
            .slots(&kept)
            .build()
            .unwrap_or_else(|_| self.clone())
    }
}

/// The live nodes in the order of the text, their links unset. `report` is called for each reachable
/// condition that is left out.
pub(super) fn prune(program: &Program, mut report: impl FnMut(usize, Redundancy)) -> Vec<Slot> {
    let mut region = Region::everything();
    let mut kept = Vec::new();
    let mut last_constant = 0;
    let mut tasks = vec![Task::Visit(0)];
    while let Some(task) = tasks.pop() {
        match task {
            Task::Visit(node) => match program.slots[node] {
                leaf @ Slot::Action(_) => kept.push(leaf),
                Slot::If(condition, otherwise) => match region.verdict(condition) {
                    Some(answer) => {
                        report(node, Redundancy::Always(answer));
                        last_constant = node;
                        tasks.push(Task::Visit(if answer {
                            node + 1
                        } else {
                            otherwise as usize
                        }));
                    }
                    None => {
                        let undo = region.assume(condition, true);
                        tasks.extend([
                            Task::Second {
                                node,
                                head: kept.len(),
                                undo,
                            },
                            Task::Visit(node + 1),
                        ]);
                        kept.push(Slot::If(condition, 0));
                    }
                },
            },
            Task::Second { node, head, undo } => {
                region.undo(undo);
                if let Slot::If(condition, otherwise) = program.slots[node] {
                    let undo = region.assume(condition, false);
                    tasks.extend([
                        Task::Join {
                            node,
                            head,
                            middle: kept.len(),
                            undo,
                        },
                        Task::Visit(otherwise as usize),
                    ]);
                }
            }
            Task::Join {
                node,
                head,
                middle,
                undo,
            } => {
                region.undo(undo);
                // Only branches of one size are compared, so a node is looked at log n times.
                if kept[head + 1..middle] == kept[middle..] {
                    report(
                        node,
                        if last_constant > node {
                            Redundancy::EqualLiveParts
                        } else {
                            Redundancy::EqualBranches
                        },
                    );
                    kept.drain(head..middle);
                }
            }
        }
    }
    kept
}
