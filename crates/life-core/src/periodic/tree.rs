//! A tree of choices, its split into parts, and the depth-first walk of one part.

use super::byte_set::ByteSet;

/// The work and the words of paths that a split may spend for each part that is asked for.
const SPLIT_WORK: u64 = 4096;
const SPLIT_WORDS: usize = 64;

/// What a tree needs to return to one of its nodes.
pub(super) type Path = Box<[u32]>;

#[derive(Clone, Copy, Debug)]
pub(super) enum Node {
    /// Every cell is decided.
    Leaf,
    /// The choices to try, least first. A dead end has none.
    Branch(ByteSet),
    /// The tree has worked for a while, and must be asked again.
    Undecided,
}

pub(super) const DEAD_END: Node = Node::Branch(ByteSet::EMPTY);

/// A method of search, with one node of its tree in hand.
///
/// The leaves under a path, and their order, depend on nothing but the path.
pub(super) trait Tree {
    /// Takes the node of a path in hand. The root's path is empty.
    fn enter(&mut self, path: &[u32]);
    /// The path of the node in hand.
    fn path(&self) -> Path;
    /// Looks at the node in hand. It is called until it decides, before any descent from there.
    fn expand(&mut self) -> Node;
    fn descend(&mut self, choice: u8);
    fn ascend(&mut self);
    /// Notes that all that lies under the node in hand has been seen.
    fn exhaust(&mut self) {}
    /// From now on, leaves out patterns whose every phase has more live cells than `cap`.
    fn limit_population(&mut self, cap: u64);
    /// The states of a leaf's generation 0, in reading order.
    fn first_generation(&self) -> Vec<u8>;
    /// The work done so far.
    fn work(&self) -> u64;
}

/// The most bytes that the paths of a split take. It may overshoot by the choices of one node.
pub(super) fn split_bytes(wanted: usize) -> u64 {
    ((wanted + 256) * (4 * SPLIT_WORDS + 96)) as u64
}

/// Cuts a tree, a level at a time, into about `wanted` subtrees, in depth-first order.
pub(super) fn split(tree: &mut impl Tree, wanted: usize) -> Vec<Path> {
    let mut parts = vec![Path::default()];
    let mut words = 0;
    let mut count = 1;
    let mut has_grown = true;
    while has_grown {
        has_grown = false;
        let mut next = Vec::new();
        for path in parts {
            let has_room = count < wanted
                && words < SPLIT_WORDS * wanted
                && tree.work() < SPLIT_WORK * wanted as u64;
            if !has_room {
                next.push(path);
                continue;
            }
            tree.enter(&path);
            let Node::Branch(choices) = tree.expand() else {
                next.push(path);
                continue;
            };
            count -= 1;
            words -= path.len();
            for choice in choices {
                tree.descend(choice);
                let child = tree.path();
                count += 1;
                words += child.len();
                has_grown = true;
                next.push(child);
                tree.ascend();
            }
        }
        parts = next;
    }
    parts
}

/// Why a [`Walk`] has paused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pause {
    /// The node in hand is a leaf.
    Leaf,
    /// The work has reached its limit.
    Spent,
    /// The part has been searched to its end.
    Finished,
}

/// The depth-first walk of one part.
#[derive(Clone, Debug, Default)]
pub(super) struct Walk {
    /// The choices that are left at each node on the way from the part's root.
    levels: Vec<ByteSet>,
    /// Whether the node in hand is a leaf that has been reported.
    at_leaf: bool,
}

impl Walk {
    /// Goes on until the tree's work reaches `limit`. At first the part's root must be in hand.
    pub(super) fn resume(&mut self, tree: &mut impl Tree, limit: u64) -> Pause {
        let mut node = if std::mem::take(&mut self.at_leaf) {
            DEAD_END
        } else {
            tree.expand()
        };
        loop {
            match node {
                Node::Leaf => {
                    self.at_leaf = true;
                    return Pause::Leaf;
                }
                Node::Branch(mut choices) => {
                    if let Some(choice) = choices.next() {
                        self.levels.push(choices);
                        tree.descend(choice);
                    } else if !self.backtrack(tree) {
                        return Pause::Finished;
                    }
                }
                Node::Undecided => {}
            }
            if tree.work() >= limit {
                return Pause::Spent;
            }
            node = tree.expand();
        }
    }

    /// Goes from a dead end to the next node, if there is one.
    #[inline]
    fn backtrack(&mut self, tree: &mut impl Tree) -> bool {
        while let Some(left) = self.levels.last_mut() {
            tree.ascend();
            if let Some(choice) = left.next() {
                tree.descend(choice);
                return true;
            }
            tree.exhaust();
            self.levels.pop();
        }
        false
    }
}
