//! Garbage collection in place, which can stop and go on while the tree stays readable.
//!
//! It marks what is to be kept from the top level down, then closes each level's gaps and rebuilds
//! its index from the leaves up. Nodes refer only to the level below, so one pass each way does it.
//!
//! ```text
//! top level    Mark |                          ^  ...
//! ...               |                          |  Compact, Index
//! leaves            v  (too much? start again  |  Compact, Index
//!                       with a lesser `Keep`)
//! ```
//!
//! Invariants: between calls every node under the root has true children, though a level may lack
//! its index; so cells can be read at any time, but no node may be made until the end.

use super::leaf::LEAF_LEVEL;
use super::marks::Marks;
use super::store::{MEMO_BYTES, Place, Store, UNKNOWN};
use super::tree::Tree;

/// What is kept beside the tree. Each is tried in turn, until one leaves enough room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Keep {
    /// The nodes that were asked for of late, from this many quarters along each level, and all
    /// results that follow from them.
    Recent(u32),
    /// The results that lead an unfinished leap back to where it was.
    Stack,
    Nothing,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Mark,
    Compact,
    Index,
}

/// How a collection ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Collected {
    /// The leap can go on.
    WithStack,
    /// What the leap has done is lost, as it left too little room.
    WithoutStack,
}

#[derive(Clone, Debug)]
pub(super) struct Collection {
    stack: Vec<Place>,
    /// The store is full at this size.
    most_bytes: u64,
    keep: Keep,
    /// For each level from the leaves' up.
    marks: Vec<Marks>,
    /// The size of what is marked so far.
    bytes: u64,
    stage: Stage,
    /// Where the stage has got to.
    next: Place,
}

impl Collection {
    pub(super) fn new(tree: &Tree, stack: Vec<Place>, most_bytes: u64) -> Self {
        Self::keeping(Keep::Recent(0), tree, stack, most_bytes)
    }

    /// One that keeps the tree alone.
    pub(super) fn thorough(tree: &Tree) -> Self {
        Self::keeping(Keep::Nothing, tree, Vec::new(), 0)
    }

    fn keeping(keep: Keep, tree: &Tree, stack: Vec<Place>, most_bytes: u64) -> Self {
        let mut collection = Self {
            stack,
            most_bytes,
            keep,
            marks: Vec::new(),
            bytes: 0,
            stage: Stage::Mark,
            next: (0, 0),
        };
        collection.start(tree, keep);
        collection
    }

    /// Works for about `budget`, which it adds to `work`. No node may be made until it has ended.
    pub(super) fn run(
        &mut self,
        tree: &mut Tree,
        budget: u64,
        work: &mut u64,
    ) -> Option<Collected> {
        let end = work.saturating_add(budget);
        loop {
            let most = (end - *work).clamp(1, u32::MAX.into()) as u32;
            let done = match self.stage {
                Stage::Mark => self.mark(tree, most),
                Stage::Compact => self.compact(tree),
                Stage::Index => self.index(&mut tree.store, most),
            };
            *work += 1 + u64::from(done);
            if self.next.0 > tree.store.top() {
                tree.store.recount();
                return Some(match self.keep {
                    Keep::Nothing => Collected::WithoutStack,
                    _ => Collected::WithStack,
                });
            } else if *work >= end {
                return None;
            }
        }
    }

    fn start(&mut self, tree: &Tree, keep: Keep) {
        let store = &tree.store;
        let first_marks = |level: u32| {
            let mut marks = Marks::default();
            if let Keep::Recent(quarters) = keep
                && level > LEAF_LEVEL
            {
                marks = store.layer(level).asked.clone();
                marks.drop_below(store.len(level).div_ceil(4) * quarters);
            }
            marks.insert(0);
            marks
        };
        self.marks = (LEAF_LEVEL..=store.top()).map(first_marks).collect();
        self.marks[(tree.level - LEAF_LEVEL) as usize].insert(tree.root);
        if keep == Keep::Nothing {
            self.stack.clear();
        }
        for &(level, id) in &self.stack {
            self.marks[(level - LEAF_LEVEL) as usize].insert(id);
            for result in store.layer(level).results(id) {
                self.marks[(level - 1 - LEAF_LEVEL) as usize].insert(result);
            }
        }
        self.keep = keep;
        self.bytes = 0;
        self.next = (store.top(), 1);
    }

    /// Marks what up to `most` marked nodes of a level refer to, and returns how many that was.
    fn mark(&mut self, tree: &Tree, most: u32) -> u32 {
        let (level, first) = self.next;
        let store = &tree.store;
        let (below, marks) = self.marks.split_at_mut((level - LEAF_LEVEL) as usize);
        let mut done = 0;
        let follow = matches!(self.keep, Keep::Recent(_));
        for id in marks[0].iter_from(first).take(most as usize) {
            if let Some(below) = below.last_mut() {
                let layer = store.layer(level);
                let results = layer.results(id).filter(|_| follow);
                for other in layer.nodes[id as usize].children.into_iter().chain(results) {
                    below.insert(other);
                }
                let entries = u64::from(layer.partial.contains_key(&id))
                    + u64::from(layer.populations.contains_key(&id));
                self.bytes += entries * MEMO_BYTES;
            }
            done += 1;
            self.next.1 = id + 1;
        }
        self.bytes += u64::from(done) * store.node_bytes(level);
        // Collecting often costs far less than working out again what was dropped.
        let too_much = self.bytes > self.most_bytes / 8 * 7;
        match self.keep {
            Keep::Recent(4) if too_much => self.start(tree, Keep::Stack),
            Keep::Recent(quarters) if too_much => self.start(tree, Keep::Recent(quarters + 1)),
            Keep::Stack if too_much => self.start(tree, Keep::Nothing),
            _ if done == most => {}
            _ if level > LEAF_LEVEL => self.next = (level - 1, 1),
            _ => self.stage = Stage::Compact,
        }
        done
    }

    /// Closes a level's gaps, and gives the level above the new ids. Neither can wait for the other.
    fn compact(&mut self, tree: &mut Tree) -> u32 {
        let level = self.next.0;
        let [marks, above @ ..] = &self.marks[(level - LEAF_LEVEL) as usize..] else {
            return 0;
        };
        let rank = marks.ranks();
        let work = tree.store.len(level) / 8;
        tree.store.retain(level, marks);
        if level == tree.level {
            tree.root = rank(tree.root);
        }
        if let Some(above) = above.first() {
            let layer = tree.store.layer_mut(level + 1);
            let kept = |result: u32| marks.contains(result).then(|| rank(result));
            for id in above.iter_from(1) {
                let node = &mut layer.nodes[id as usize];
                node.children = node.children.map(&rank);
                node.result = kept(node.result.get()).unwrap_or(UNKNOWN).into();
            }
            layer.partial.retain(|_, result| {
                *result = kept(*result).unwrap_or(UNKNOWN);
                *result != UNKNOWN
            });
        }
        self.stage = Stage::Index;
        self.next.1 = 1;
        work
    }

    fn index(&mut self, store: &mut Store, most: u32) -> u32 {
        let (level, first) = self.next;
        let end = first.saturating_add(most).min(store.len(level));
        store.enter(level, first..end);
        self.next.1 = end;
        if end == store.len(level) {
            self.stage = Stage::Compact;
            self.next.0 = level + 1;
        }
        end - first
    }
}
