//! Makes a program smaller by putting a branch in the place of its `IF`, one at a time.

use dobado_lang::{Node, Program};

/// The programs that lack one `IF` and one of its branches, from the last `IF` to the first.
#[derive(Clone, Debug, Default)]
pub(super) struct Pruning {
    /// Twice the nodes left to try: each has two branches to keep.
    left: usize,
}

impl Pruning {
    pub(super) fn new(program: &Program) -> Self {
        Self {
            left: 2 * program.nodes().len(),
        }
    }

    pub(super) fn is_done(&self) -> bool {
        self.left == 0
    }

    /// The next program to try. `program` may have been pruned since the last call.
    pub(super) fn next(&mut self, program: &Program) -> Option<Program> {
        while self.left > 0 {
            self.left -= 1;
            let index = self.left / 2;
            if let Some(Node::If {
                then, otherwise, ..
            }) = program.node(index)
            {
                let kept = if self.left.is_multiple_of(2) {
                    then
                } else {
                    otherwise
                };
                return program.with_subtree(index, &program.subtree(kept)?).ok();
            }
        }
        None
    }
}
