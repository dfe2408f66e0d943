//! The walk over a pattern's quadtree.
//!
//! A shape is no wider than a node of the scanner's level, so the copies that are anchored in a
//! node depend only on it and on its neighbours to the east, south and south-east. Each such group
//! is worked out once, from the four groups of its children. A walk that runs out of budget starts
//! again from the root, and finds all that it had finished in the table.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigInt;
use parlour_base::{Status, Task};

use super::error::MatchError;
use super::found::Found;
use super::group::{Group, subgroup};
use super::matches::Matches;
use super::scan::Scanner;
use super::seams::Seams;
use super::shapes::Part;
use crate::hash::{Memo, memo};
use crate::number::Count;
use crate::pattern::{Pattern, Quadtree};

/// What a group, a node and an anchor are charged, with the room that their lists take as they grow.
const GROUP_BYTES: u64 = 160;
const NODE_BYTES: u64 = 96;
const ANCHOR_BYTES: u64 = 24;

/// Unless the caller sets another.
const DEFAULT_MEMORY_LIMIT: u64 = 1 << 30;

/// More than this is never used, since node numbers are 32 bits wide.
const MAX_MEMORY: u64 = 1 << 36;

/// What a look-up of a group costs, in words scanned.
const GROUP_WORK: u64 = 50;

/// The search behind [`Pattern::matches`], a budget at a time.
///
/// ```
/// # use life_core::{MatchSearch, Pattern};
/// let mut search = MatchSearch::new(&"3o2b3o!".parse()?, &"3o!".parse()?)?;
/// let matches = loop {
///     if let Some(matches) = search.run(MatchSearch::FRAME_BUDGET)? {
///         break matches;
///     }
/// };
/// assert_eq!(*matches.count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct MatchSearch {
    /// On its grid.
    pattern: Pattern,
    /// The same without History's marks, which is what is searched.
    live: Pattern,
    part: Arc<Part>,
    /// Empty until the first `run`, which knows the memory limit.
    tree: Arc<Quadtree>,
    scanner: Scanner,
    seams: Seams,
    found: Found,
    /// The node of `found` for each group that is finished.
    known: Memo<Group>,
    memory_limit: u64,
    work: u64,
    result: Option<Matches>,
}

impl MatchSearch {
    /// About 10 ms of work. A unit is one test of 64 cells.
    pub const FRAME_BUDGET: u64 = 4_000_000;

    /// A few minutes of work.
    pub const DEFAULT_BUDGET: u64 = 100_000_000_000;

    /// Prepares to look for `part` in `pattern`, under the pattern's rule. This runs the part for
    /// up to 1,024 generations, to find its phases.
    ///
    /// # Errors
    ///
    /// If the part is empty, or is more than 4,094 cells wide or high or has more than 2^20 cells;
    /// or if the pattern does not fit its grid.
    ///
    /// ```
    /// # use life_core::{MatchError, MatchSearch, Pattern};
    /// let nothing = Pattern::default();
    /// assert_eq!(MatchSearch::new(&nothing, &nothing).err(), Some(MatchError::EmptyPart));
    /// ```
    pub fn new(pattern: &Pattern, part: &Pattern) -> Result<Self, MatchError> {
        let pattern = pattern.on_grid()?;
        let live = pattern.clone().with_rule(pattern.rule().without_marks());
        let part = Part::new(part, &live)?;
        let rule = live.rule();
        let scanner = Scanner::new(&part.shapes, rule.neighbourhood(), rule.planes());
        Ok(Self {
            seams: Seams::new(&live, &part.shapes),
            pattern,
            live,
            part: Arc::new(part),
            found: Found::new(scanner.level),
            tree: Arc::default(),
            scanner,
            known: memo(),
            memory_limit: DEFAULT_MEMORY_LIMIT,
            work: 0,
            result: None,
        })
    }

    /// The most bytes for the search's tables, for a quadtree of the pattern if it is not one, and
    /// later for a replacement's tables, each: 1 GiB unless it is set.
    ///
    /// ```
    /// # use life_core::MatchSearch;
    /// let mut search = MatchSearch::new(&"3o!".parse()?, &"3o!".parse()?)?.memory_limit(0);
    /// assert!(search.run(u64::MAX).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self {
            memory_limit: bytes,
            ..self
        }
    }

    /// Goes on for about `budget` units of work, and gives the matches once all are found.
    ///
    /// # Errors
    ///
    /// Past the memory limit. The search can go on under a higher one.
    ///
    /// ```
    /// # use life_core::MatchSearch;
    /// let mut search = MatchSearch::new(&"3o!".parse()?, &"3o!".parse()?)?;
    /// assert!(search.run(MatchSearch::DEFAULT_BUDGET)?.is_some() && search.is_done());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run(&mut self, budget: u64) -> Result<Option<Matches>, MatchError> {
        if self.result.is_none() {
            let until = self.work.saturating_add(budget.max(1));
            if self.search_seams(until)?.is_done()
                && let Some(top) = self.search_plane(until)?
            {
                self.result = Some(self.finish(top)?);
            }
        }
        Ok(self.result.clone())
    }

    /// Whether all matches are found.
    pub fn is_done(&self) -> bool {
        self.result.is_some()
    }

    /// The units of work done so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    fn search_seams(&mut self, until: u64) -> Result<Status, MatchError> {
        while let Some(work) = self.seams.try_next(&self.part.shapes, &self.scanner.tests) {
            self.work += work;
            self.check_memory()?;
            if self.work >= until {
                return Ok(Status::Pending);
            }
        }
        Ok(Status::Done)
    }

    /// The top node of `found`; `None` if the work has reached `until` first.
    fn search_plane(&mut self, until: u64) -> Result<Option<u32>, MatchError> {
        if self.tree.level() < self.scanner.level {
            self.tree = self
                .make_tree()
                .ok_or(MatchError::MemoryLimit(self.memory_limit))?;
        }
        // Anchors lie up to a cell outside the root, so it is made the last of four nodes.
        let children = [[0, 0, 0, self.tree.root()], [0; 4], [0; 4], [0; 4]];
        self.branch(&children, self.tree.level(), until)
    }

    fn finish(&mut self, top: u32) -> Result<Matches, MatchError> {
        let level = self.tree.level();
        let (x, y) = self.tree.origin();
        let side = BigInt::from(1) << level;
        self.found.set_root(top, level + 1, x - &side, y - &side);
        for &copy in &self.seams.touched {
            self.found.remove(copy);
            self.check_memory()?;
        }
        let found = std::mem::replace(&mut self.found, Found::new(0));
        self.known = memo();
        let crossing = self.seams.crossing();
        Ok(Matches {
            pattern: self.pattern.clone(),
            part: Arc::clone(&self.part),
            count: found.count() + &Count::from(crossing.len() as u64),
            found: Arc::new(found),
            crossing: crossing.into(),
            memory_limit: self.memory_limit,
        })
    }

    fn check_memory(&self) -> Result<(), MatchError> {
        let groups = self.known.len() as u64 * GROUP_BYTES;
        let anchors = self.found.anchors.len() as u64 * ANCHOR_BYTES;
        let limit = self.memory_limit.min(MAX_MEMORY);
        if groups + anchors + self.seams.bytes <= limit {
            Ok(())
        } else {
            Err(MatchError::MemoryLimit(limit))
        }
    }

    /// The pattern as a tree that is no lower than the scanner's level.
    fn make_tree(&self) -> Option<Arc<Quadtree>> {
        let max_nodes = usize::try_from(self.memory_limit / NODE_BYTES).unwrap_or(usize::MAX);
        let body = self.live.body();
        let level = self.scanner.level;
        let tree = body.to_tree_within(max_nodes)?;
        let (x, y) = tree.origin();
        if tree.level() < level {
            body.aligned_tree_within(x, y, level, max_nodes)
                .map(Arc::new)
        } else {
            Some(tree)
        }
    }

    /// The node of `found` for a group; `None` if the work has reached `until` first.
    fn visit(&mut self, group: Group, level: u32, until: u64) -> Result<Option<u32>, MatchError> {
        if group == [0; 4] {
            return Ok(Some(0));
        } else if let Some(&id) = self.known.get(&group) {
            return Ok(Some(id));
        } else if self.work >= until {
            return Ok(None);
        }
        let id = if level == self.scanner.level {
            let start = self.found.anchors.len();
            self.work += self.scanner.scan(
                &self.part.shapes,
                &self.tree,
                group,
                &mut self.found.anchors,
            );
            self.found.add_square(start)
        } else {
            let children = group.map(|id| self.tree.children(id));
            match self.branch(&children, level - 1, until)? {
                Some(id) => id,
                None => return Ok(None),
            }
        };
        self.known.insert(group, id);
        self.work += GROUP_WORK;
        self.check_memory()?;
        Ok(Some(id))
    }

    /// As `visit`, for the group whose nodes have these children, which are of `level`.
    fn branch(
        &mut self,
        children: &[[u32; 4]; 4],
        level: u32,
        until: u64,
    ) -> Result<Option<u32>, MatchError> {
        let mut quarters = [0; 4];
        for (at, quarter) in quarters.iter_mut().enumerate() {
            match self.visit(subgroup(children, at % 2, at / 2), level, until)? {
                Some(id) => *quarter = id,
                None => return Ok(None),
            }
        }
        Ok(Some(self.found.add_branch(quarters)))
    }
}

impl Task for MatchSearch {
    type Error = MatchError;
    const FRAME_BUDGET: u64 = Self::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status, MatchError> {
        Ok(Status::done_if(self.run(budget)?.is_some()))
    }

    fn work(&self) -> u64 {
        self.work
    }
}

impl fmt::Debug for MatchSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MatchSearch")
            .field("work", &self.work)
            .field("result", &self.result)
            .finish_non_exhaustive()
    }
}

impl Pattern {
    /// Finds the copies of `part` that no other live cell touches: in each orientation that the
    /// rule treats alike and, if the part is periodic, in each phase.
    ///
    /// The time follows the quadtree's distinct squares, not its cells or the copies; along a
    /// grid's joined edges, the cells there. Under History and Super only live cells are looked at.
    /// [`MatchSearch`] does the same a budget at a time.
    ///
    /// # Errors
    ///
    /// As for [`MatchSearch::new`] and [`MatchSearch::run`].
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let [gun, glider] = ["gosper-gun", "glider"].map(|name| Pattern::builtin(name).unwrap());
    /// assert_eq!(*gun.advanced(300)?.matches(&glider)?.count(), 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn matches(&self, part: &Self) -> Result<Matches, MatchError> {
        let mut search = MatchSearch::new(self, part)?;
        loop {
            if let Some(matches) = search.run(u64::MAX)? {
                return Ok(matches);
            }
        }
    }
}
