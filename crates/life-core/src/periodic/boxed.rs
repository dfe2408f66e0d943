//! The search of a box: which method takes it, and the walk from one solution to the next.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::cells::{self, Branching, CellTree, LearningTree};
use super::problem::Problem;
use super::results::Event;
use super::rows::{self, RowTree};
use super::solution::Solution;
use super::sweep::Sweep;
use super::tree::{self, Path, Pause, Tree, Walk};

/// The work of checking a solution, for each site.
const CHECK_WORK: u64 = 4;

/// If only so many places have known cells, all dead, nearly every pattern can be moved clear of
/// them. It is then quicker to search without them, and keep the savings of sliding and mirroring.
const FEW_PLACES: usize = 4;

/// From this period on, clause learning beats lookahead alone. In small symmetric boxes it was up to
/// 5 times slower at periods 6 and 8, level or faster at 9 and 10, and several times faster from 13.
const LEARNING_PERIOD: i64 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Rows,
    Cells(Branching),
}

/// Whether the SAT solver helps the method of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Learning {
    Off,
    /// It only cuts the tree short, which changes neither the parts nor the answer.
    Prunes,
    /// It also picks the way down. That is quicker, but the order of the solutions then depends on
    /// all that it has done before.
    Leads,
}

/// How a box is searched.
#[derive(Clone, Debug)]
pub(super) struct Approach {
    request: Arc<Problem>,
    /// The request, or the same without its known cells.
    searched: Arc<Problem>,
    sweep: Sweep,
    pub method: Method,
    pub learning: Learning,
}

impl Approach {
    pub(super) fn best(request: Arc<Problem>) -> Self {
        let known = &request.known;
        let places = BTreeSet::from_iter(known.fixed.iter().map(|cell| (cell.x, cell.y)));
        let mut approach = Self::by_cells(Arc::clone(&request));
        if (1..=FEW_PLACES).contains(&places.len())
            && !known.has_live_cells()
            && known.repeating.is_empty()
        {
            approach.searched = Arc::new(request.without_known_cells());
        }
        // With several phases growth loses: the cap binds only the smallest, so others can grow far.
        let grows = request.single
            && request.first_cap().is_some()
            && request.period == 1
            && request.dying_states() == 0;
        // Only the method of cells draws consequences from known cells before it gets to them.
        let is_mostly_known = known.has_live_cells() && 2 * places.len() >= request.area();
        let seeks_least_stator = request.smallest && known.has_live_cells();
        if grows && !known.has_live_cells() {
            approach.method = Method::Cells(Branching::Growth);
            approach.learning = Learning::Off;
        } else if rows::size(&approach.searched, &approach.sweep).is_some()
            && !is_mostly_known
            && !seeks_least_stator
        {
            approach.method = Method::Rows;
            approach.learning = Learning::Off;
        }
        approach
    }

    /// The method of cells, which takes any request. Checkpoints of version 1 with known cells have
    /// its parts.
    pub(super) fn by_cells(request: Arc<Problem>) -> Self {
        let known = &request.known;
        let has_stator =
            !known.repeating.is_empty() || (request.smallest && known.has_live_cells());
        // A long list would ask the solver about each of its entries.
        let is_listing = request.all && !request.smallest;
        let learns = (has_stator && !is_listing) || request.period >= LEARNING_PERIOD;
        Self {
            sweep: Sweep::new(&request),
            searched: Arc::clone(&request),
            method: Method::Cells(Branching::Lookahead),
            learning: if learns {
                Learning::Prunes
            } else {
                Learning::Off
            },
            request,
        }
    }

    /// The bytes that all threads share, and those of each, beside what it can forget.
    pub(super) fn size(&self) -> (u64, u64) {
        match rows::size(&self.searched, &self.sweep) {
            Some(size) if self.method == Method::Rows => size,
            _ => cells::size(&self.searched),
        }
    }

    /// About the work of making its tables, which no tree counts.
    pub(super) fn setup_work(&self) -> u64 {
        match self.method {
            Method::Rows => 2000 + (12 << (2 * self.sweep.free_columns(&self.searched))),
            Method::Cells(Branching::Lookahead) => 2000 + 25 * self.searched.sites() as u64,
            Method::Cells(Branching::Growth) => 50_000 + 25 * self.searched.sites() as u64,
        }
    }
}

#[derive(Clone, Debug)]
enum AnyTree {
    Rows(RowTree),
    Cells(CellTree),
    Learning(LearningTree),
}

/// Runs an expression on whichever tree it is, so that the walk is compiled for each.
macro_rules! on_tree {
    ($any:expr, $tree:ident => $work:expr) => {
        match $any {
            AnyTree::Rows($tree) => $work,
            AnyTree::Cells($tree) => $work,
            AnyTree::Learning($tree) => $work,
        }
    };
}

#[derive(Clone, Debug)]
pub(super) struct BoxWalker {
    approach: Approach,
    tree: AnyTree,
    pub parts: Arc<[Path]>,
    walk: Walk,
    /// The work of checking solutions.
    checks: u64,
}

impl BoxWalker {
    /// Splits the box into about so many parts. Dead ends or learned clauses get `memory` bytes.
    pub(super) fn new(approach: Approach, parts: usize, memory: u64) -> Self {
        let problem = Arc::clone(&approach.searched);
        let (tree, parts) = match approach.method {
            Method::Rows => {
                let mut tree = RowTree::new(problem, approach.sweep, memory);
                let parts = tree::split(&mut tree, parts);
                (AnyTree::Rows(tree), parts)
            }
            Method::Cells(branching) => {
                let mut tree = CellTree::new(problem, &approach.sweep, branching);
                let parts = tree::split(&mut tree, parts);
                if approach.learning != Learning::Off && LearningTree::fits(&tree, memory) {
                    let leads = approach.learning == Learning::Leads;
                    (
                        AnyTree::Learning(LearningTree::new(tree, memory, leads)),
                        parts,
                    )
                } else {
                    (AnyTree::Cells(tree), parts)
                }
            }
        };
        Self {
            approach,
            tree,
            parts: parts.into(),
            walk: Walk::default(),
            checks: 0,
        }
    }

    pub(super) fn enter(&mut self, part: usize) {
        on_tree!(&mut self.tree, tree => tree.enter(&self.parts[part]));
        self.walk = Walk::default();
    }

    pub(super) fn limit_population(&mut self, cap: u64) {
        on_tree!(&mut self.tree, tree => tree.limit_population(cap));
    }

    /// Goes on with the part in hand, for about `budget` units or to its next leaf.
    pub(super) fn resume(&mut self, budget: u64) -> Event {
        let walk = &mut self.walk;
        match on_tree!(&mut self.tree, tree => walk.resume(tree, tree.work() + budget)) {
            Pause::Spent => Event::Spent,
            Pause::Finished => Event::Finished { implied: 0 },
            Pause::Leaf => self.check_leaf().map_or(Event::Spent, Event::Found),
        }
    }

    fn check_leaf(&mut self) -> Option<Solution> {
        let Approach {
            request,
            searched,
            sweep,
            ..
        } = &self.approach;
        self.checks += CHECK_WORK * searched.sites() as u64;
        let first = on_tree!(&self.tree, tree => tree.first_generation());
        let solution = Solution::check(searched, first)?;
        if Arc::ptr_eq(request, searched) {
            Some(solution)
        } else {
            solution.copy_that_solves(request, sweep)
        }
    }

    pub(super) fn work(&self) -> u64 {
        on_tree!(&self.tree, tree => tree.work()) + self.checks
    }
}
