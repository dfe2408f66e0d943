//! One thread's share of a search: it takes one part after another.

use std::sync::{Mutex, PoisonError};

use super::cells::CellTree;
use super::problem::Problem;
use super::results::{Rank, Results};
use super::rows::RowTree;
use super::solution::Solution;
use super::tree::{Path, Pause, Tree, Walk};

/// The work between two looks at whether a part is still wanted.
const STRETCH: u64 = 1 << 15;

/// The work of checking a solution, for each site.
const CHECK: u64 = 4;

#[derive(Clone, Debug)]
pub(super) enum Method {
    Cells(CellTree),
    Rows(RowTree),
}

#[derive(Clone, Debug)]
pub(super) struct Worker {
    method: Method,
    /// The rank that the next solution of the part in hand will have, and the walk of that part.
    pub in_hand: Option<(Rank, Walk)>,
    /// The work of its last run.
    pub spent: u64,
}

impl Worker {
    pub(super) fn new(method: Method) -> Self {
        Self {
            method,
            in_hand: None,
            spent: 0,
        }
    }

    pub(super) fn run(
        &mut self,
        problem: &Problem,
        parts: &[Path],
        results: &Mutex<&mut Results>,
        budget: u64,
    ) {
        let in_hand = &mut self.in_hand;
        self.spent = match &mut self.method {
            Method::Cells(tree) => search(tree, in_hand, problem, parts, results, budget),
            Method::Rows(tree) => search(tree, in_hand, problem, parts, results, budget),
        };
    }
}

/// Works until the budget is spent or no part is left, and returns the work done.
fn search(
    tree: &mut impl Tree,
    in_hand: &mut Option<(Rank, Walk)>,
    problem: &Problem,
    parts: &[Path],
    results: &Mutex<&mut Results>,
    budget: u64,
) -> u64 {
    let lock = || results.lock().unwrap_or_else(PoisonError::into_inner);
    let mut spent = 0;
    while spent < budget && !lock().is_full {
        let before = tree.work();
        in_hand.take_if(|((part, _), _)| !lock().is_wanted(*part));
        let (rank, walk) = match in_hand {
            Some(in_hand) => in_hand,
            None => {
                let Some(part) = lock().take_part() else {
                    break;
                };
                tree.enter(&parts[part]);
                in_hand.insert(((part, 0), Walk::default()))
            }
        };
        match walk.resume(tree, before + STRETCH.min(budget - spent)) {
            Pause::Spent => {}
            Pause::Finished => lock().done.set(rank.0, true),
            Pause::Leaf => {
                spent += CHECK * problem.sites() as u64;
                if let Some(solution) = Solution::check(problem, tree.first_generation()) {
                    let mut results = lock();
                    if !results.all {
                        results.done.set(rank.0, true);
                    } else if !results.has_room(results.cost(&solution)) {
                        results.is_full = true;
                        break;
                    }
                    results.add(*rank, solution);
                    rank.1 += 1;
                }
            }
        }
        spent += 1 + tree.work() - before;
    }
    spent
}
