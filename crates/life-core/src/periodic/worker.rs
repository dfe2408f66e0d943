//! One thread's share of a search: it takes one part after another.

use std::sync::{Mutex, PoisonError};

use parlour_base::Budget;

use super::boxed::BoxWalker;
use super::results::{Event, Rank, Results};
use super::shortcuts::{Shortcuts, Turn};
use super::strip::StripWalker;

/// The work between two looks at whether a part is still wanted.
const STRETCH: u64 = 1 << 15;

#[derive(Clone, Debug)]
pub(super) enum Walker {
    Box(Box<BoxWalker>),
    Strip(Box<StripWalker>),
}

impl Walker {
    fn work(&self) -> u64 {
        match self {
            Self::Box(walker) => walker.work(),
            Self::Strip(walker) => walker.work(),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Worker {
    pub walker: Walker,
    /// Only the first worker has them.
    pub shortcuts: Option<Shortcuts>,
    /// The part in hand, and the place in it that the next solution will have.
    pub in_hand: Option<Rank>,
    /// The work of its last run.
    pub spent: u64,
}

type Shared<'a> = Mutex<&'a mut Results>;

fn with<T>(results: &Shared<'_>, work: impl FnOnce(&mut Results) -> T) -> T {
    work(&mut results.lock().unwrap_or_else(PoisonError::into_inner))
}

/// What a worker does next.
enum Chore {
    Shortcuts,
    Part(Rank),
    Rest,
}

impl Worker {
    pub(super) fn new(walker: Walker) -> Self {
        Self {
            walker,
            shortcuts: None,
            in_hand: None,
            spent: 0,
        }
    }

    /// Works until the budget is spent or nothing is left for it.
    pub(super) fn run(&mut self, results: &Shared<'_>, budget: u64) {
        let mut budget = Budget::new(budget);
        while !budget.is_spent() {
            let stretch = STRETCH.min(budget.left());
            let work = match with(results, |results| self.take_chore(results)) {
                Chore::Shortcuts => self.try_shortcuts(results),
                Chore::Part(rank) => self.walk(results, rank, stretch),
                Chore::Rest => break,
            };
            budget.spend(1 + work);
        }
        self.spent = budget.spent();
    }

    fn take_chore(&mut self, results: &mut Results) -> Chore {
        if self
            .in_hand
            .is_some_and(|(part, _)| !results.is_wanted(part))
        {
            self.in_hand = None;
        }
        if results.failure.is_some() {
            return Chore::Rest;
        }
        let is_due = |shortcuts: &Shortcuts| {
            results.awaits_shortcuts() || shortcuts.is_due(results.part_work)
        };
        if self.shortcuts.as_ref().is_some_and(is_due) && results.wants_shortcuts() {
            return Chore::Shortcuts;
        }
        let rank = self.in_hand.or_else(|| Some((results.take_part()?, 0)));
        rank.map_or(Chore::Rest, Chore::Part)
    }

    /// Gives the shortcuts a turn, and returns its work.
    fn try_shortcuts(&mut self, results: &Shared<'_>) -> u64 {
        let Some(shortcuts) = &mut self.shortcuts else {
            return 0;
        };
        let before = shortcuts.work();
        let turn = shortcuts.take_turn(with(results, |results| results.shortcut_cap()));
        let work = shortcuts.work() - before;
        match turn {
            Turn::Pending => {}
            Turn::Found(found) => with(results, |results| results.add_shortcut(found)),
            Turn::Refuted => {
                with(results, Results::refute);
                self.shortcuts = None;
            }
            Turn::GivenUp => {
                with(results, Results::close_shortcuts);
                self.shortcuts = None;
            }
        }
        work
    }

    /// Walks a stretch of a part, from its start unless it is in hand, and returns the work.
    fn walk(&mut self, results: &Shared<'_>, rank: Rank, stretch: u64) -> u64 {
        let (part, place) = rank;
        let is_new = self.in_hand.replace(rank).is_none();
        let before = self.walker.work();
        let event = match &mut self.walker {
            Walker::Box(walker) => {
                if is_new {
                    walker.enter(part);
                }
                if let Some(cap) = with(results, |results| results.cap(part)) {
                    walker.limit_population(cap);
                }
                walker.resume(stretch)
            }
            Walker::Strip(walker) => {
                if is_new {
                    walker.enter(part);
                }
                let event = walker.resume(stretch, with(results, |results| results.record(part)));
                if let Some(partial) = walker.take_partial() {
                    with(results, |results| results.add_partial(partial));
                }
                event
            }
        };
        let work = self.walker.work() - before;
        with(results, |results| {
            results.part_work += work;
            match event {
                Event::Spent => {}
                Event::Finished { implied } => results.finish(part, implied),
                Event::Failed(error) => results.failure = Some(error),
                Event::Found(solution) => {
                    self.in_hand = Some((part, place + 1));
                    if let Err(error) = results.add(rank, solution) {
                        results.failure = Some(error);
                    } else if results.stops_at_first() {
                        results.finish(part, 0);
                    }
                }
            }
        });
        work
    }
}
