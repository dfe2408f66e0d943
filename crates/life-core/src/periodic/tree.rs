//! A tree of choices, its split into parts, and the depth-first walk of one part.

use super::byte_set::ByteSet;

/// The work and the words of paths that a split may spend for each part that is asked for.
const SPLIT_WORK: u64 = 4096;
pub(super) const SPLIT_WORDS: usize = 64;

/// What a tree needs to return to one of its nodes.
pub(super) type Path = Box<[u32]>;

#[derive(Clone, Copy, Debug)]
pub(super) enum Node {
    /// Every cell is decided.
    Leaf,
    /// The choices to try, least first. A dead end has none.
    Branch(ByteSet),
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
    /// Looks at the node in hand. It is called once, before any descent from there.
    fn expand(&mut self) -> Node;
    fn descend(&mut self, choice: u8);
    fn ascend(&mut self);
    /// Notes that all that lies under the node in hand has been seen.
    fn exhaust(&mut self) {}
    /// The states of a leaf's generation 0, in reading order.
    fn first_generation(&self) -> Vec<u8>;
    /// The work done so far.
    fn work(&self) -> u64;
}

/// Cuts a tree, a level at a time, into about `wanted` subtrees, in depth-first order.
pub(super) fn split(tree: &mut impl Tree, wanted: usize) -> Vec<Path> {
    let mut parts = vec![Path::default()];
    let mut words = 0;
    let mut count = 1;
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        let mut next = Vec::new();
        for path in parts {
            let has_room = count < wanted
                && words < SPLIT_WORDS * wanted
                && tree.work() < SPLIT_WORK * wanted as u64;
            let node = has_room.then(|| {
                tree.enter(&path);
                tree.expand()
            });
            let Some(Node::Branch(choices)) = node else {
                next.push(path);
                continue;
            };
            (count, words) = (count - 1, words - path.len());
            for choice in choices {
                tree.descend(choice);
                let child = tree.path();
                (count, words, has_grown) = (count + 1, words + child.len(), true);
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

/// For each node on the way from a part's root, the choices that are left, and all that it had.
#[derive(Clone, Debug, Default)]
pub(super) struct Walk {
    levels: Vec<(ByteSet, ByteSet)>,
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
            let Node::Branch(all) = node else {
                self.at_leaf = true;
                return Pause::Leaf;
            };
            let mut left = all;
            if let Some(choice) = left.next() {
                self.levels.push((left, all));
                tree.descend(choice);
            } else if !self.backtrack(tree) {
                return Pause::Finished;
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
        while let Some((left, _)) = self.levels.last_mut() {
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

    /// The share of the part that is done, if all choices at a node were equally hard.
    pub(super) fn share_done(&self) -> f64 {
        self.levels.iter().rev().fold(0.0, |share, (left, all)| {
            (f64::from(all.len() - left.len() - 1) + share) / f64::from(all.len())
        })
    }
}
