//! Whether two programs behave alike.

use super::region::{Region, Undo};
use crate::condition::Condition;
use crate::program::{Program, Slot};
use crate::sensors::Reading;

/// The answer of [`Program::equivalence`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Equivalence {
    /// The programs choose the same action on every reading.
    Equal,
    /// They choose different actions on this reading.
    Different(Reading),
    /// The budget ended first.
    Undecided,
}

enum Task {
    Compare([usize; 2]),
    Assume(Condition, bool, [usize; 2]),
    Undo(Undo),
}

impl Program {
    /// Tests whether `other` chooses the same action on every reading, however it is written.
    /// (`==` compares how they are written.)
    ///
    /// A unit of `budget` is one step down either tree. Trees of much the same shape take a few
    /// units a node; no pair takes more than the product of their numbers of nodes, times two.
    ///
    /// ```
    /// # use dobado_lang::{Equivalence, Program};
    /// let a: Program = "IF laserDistance < 10 turnLeft ELSE moveForward".parse()?;
    /// let b: Program = "IF laserDistance > 9 moveForward ELSE turnLeft".parse()?;
    /// let c: Program = "IF laserDistance > 10 moveForward ELSE turnLeft".parse()?;
    /// assert_eq!(a.equivalence(&b, 1000), Equivalence::Equal);
    /// let Equivalence::Different(reading) = a.equivalence(&c, 1000) else { panic!() };
    /// assert_eq!(reading.laser_distance, 10);
    /// # Ok::<(), dobado_lang::diagnostic::ProgramError>(())
    /// ```
    pub fn equivalence(&self, other: &Self, mut budget: u64) -> Equivalence {
        let mut region = Region::everything();
        let mut tasks = vec![Task::Compare([0, 0])];
        while let Some(task) = tasks.pop() {
            let mut nodes = match task {
                Task::Compare(nodes) => nodes,
                Task::Assume(condition, answer, nodes) => {
                    tasks.push(Task::Undo(region.assume(condition, answer)));
                    nodes
                }
                Task::Undo(undo) => {
                    region.undo(undo);
                    continue;
                }
            };
            // Both trees go down as far as the region decides before either splits it.
            for (program, node) in [self, other].into_iter().zip(&mut nodes) {
                while let Slot::If(condition, otherwise) = program.slots[*node]
                    && let Some(answer) = region.verdict(condition)
                {
                    if budget == 0 {
                        return Equivalence::Undecided;
                    }
                    budget -= 1;
                    *node = if answer {
                        *node + 1
                    } else {
                        otherwise as usize
                    };
                }
            }
            match (self.slots[nodes[0]], other.slots[nodes[1]]) {
                (Slot::If(condition, _), _) | (_, Slot::If(condition, _)) => {
                    tasks
                        .extend([false, true].map(|answer| Task::Assume(condition, answer, nodes)));
                }
                (ours, theirs) if ours != theirs => {
                    return Equivalence::Different(region.example());
                }
                _ => {}
            }
        }
        Equivalence::Equal
    }
}
