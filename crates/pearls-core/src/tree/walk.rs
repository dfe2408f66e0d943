//! Depth-first evaluation of a game tree, on a stack of its own that survives a pause.

use std::hash::Hash;

use super::goal::{Folder, Goal};
use super::impartial::Impartial;
use super::memo::Memo;
use crate::budget::{Budget, Metered, SolveError, fits};
use crate::outcome::Outcome;

/// The options that are listed at first. Each further batch doubles the number, so that listing
/// stays linear, and a position with very many options holds few of them.
const FIRST_BATCH: usize = 64;
/// The same where every option is needed.
const FIRST_FULL_BATCH: usize = 512;

#[derive(Clone, Debug)]
struct Frame<P> {
    position: P,
    /// Where its options start in `waiting`, and their values in `values`.
    waiting: usize,
    values: usize,
    listed: usize,
    all_listed: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Walk<P> {
    memos: [Memo<P>; Goal::COUNT],
    use_memo: bool,
    /// What the present goal may hold, beside the tables of the others.
    room: u64,
    /// What listing a position costs; if more than 1, so does each byte that it allocates.
    pub(super) price: usize,
    goal: Goal,
    frames: Vec<Frame<P>>,
    waiting: Vec<P>,
    values: Vec<u32>,
    /// The bytes that the positions in `frames` and `waiting` have allocated.
    allocated: u64,
    pub(super) folder: Folder,
}

/// Whether a position is on a path. By Brent's method it looks at one frame only: a path that
/// circles meets the frame at the last power of two again.
pub(super) fn circles<F>(path: &[F], is_same: impl FnOnce(&F) -> bool) -> bool {
    path.len()
        .checked_ilog2()
        .is_some_and(|log| is_same(&path[(1 << log) - 1]))
}

impl<P: Clone + Eq + Hash> Walk<P> {
    pub(super) fn new(use_memo: bool, price: usize) -> Self {
        Self {
            memos: std::array::from_fn(|_| Memo::new()),
            use_memo,
            room: 0,
            price,
            goal: Goal::Outcome,
            frames: Vec::new(),
            waiting: Vec::new(),
            values: Vec::new(),
            allocated: 0,
            folder: Folder::default(),
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.working_bytes() + self.memos.iter().map(Memo::bytes).sum::<u64>()
    }

    /// The value of a position. Asked the same as when the budget last ended, it goes on.
    pub(super) fn solve(
        &mut self,
        game: &impl Impartial<Position = P>,
        (goal, position): (Goal, P),
        limit: u64,
        budget: &mut Budget,
    ) -> Result<u32, SolveError> {
        let idle = self.bytes() - self.working_bytes() - self.memos[goal as usize].bytes();
        self.room = limit.saturating_sub(idle);
        let root = game.canonical(position);
        if goal != self.goal
            || self
                .frames
                .first()
                .is_none_or(|frame| frame.position != root)
        {
            self.frames.clear();
            self.waiting.clear();
            self.values.clear();
            self.goal = goal;
            self.allocated = 0;
            if let Some(value) = self.look_up(game, &root) {
                return Ok(value);
            }
            self.allocated = game.allocated_bytes(&root) as u64;
            self.enter(root)?;
        }
        self.run(game, budget)
    }

    fn run(
        &mut self,
        game: &impl Impartial<Position = P>,
        budget: &mut Budget,
    ) -> Result<u32, SolveError> {
        while let Some(frame) = self.frames.last() {
            if self.is_won(frame) || (frame.all_listed && self.waiting.len() == frame.waiting) {
                self.leave(game)?;
            } else if self.waiting.len() == frame.waiting {
                budget.check()?;
                self.list(game, budget)?;
            } else if let Some(option) = self.waiting.pop() {
                // An earlier option may have solved this one on its way.
                match self.memos[self.goal as usize].get(&option) {
                    Some(value) => {
                        self.allocated -= game.allocated_bytes(&option) as u64;
                        self.values.push(value);
                    }
                    None => self.enter(option)?,
                }
            }
        }
        Ok(self.values.pop().expect("the root has left its value"))
    }

    fn is_won(&self, frame: &Frame<P>) -> bool {
        self.goal == Goal::Outcome && self.values[frame.values..].last() == Some(&0)
    }

    fn look_up(&self, game: &impl Impartial<Position = P>, position: &P) -> Option<u32> {
        let known = (self.goal == Goal::Outcome).then(|| game.known_outcome(position));
        let known = known
            .flatten()
            .map(|outcome| u32::from(outcome == Outcome::Winning));
        known.or_else(|| self.memos[self.goal as usize].get(position))
    }

    fn enter(&mut self, position: P) -> Result<(), SolveError> {
        if circles(&self.frames, |frame| frame.position == position) {
            return Err(SolveError::Cycle);
        }
        self.frames.push(Frame {
            position,
            waiting: self.waiting.len(),
            values: self.values.len(),
            listed: 0,
            all_listed: false,
        });
        Ok(())
    }

    /// Lists the next batch of the top frame's options.
    fn list(
        &mut self,
        game: &impl Impartial<Position = P>,
        budget: &mut Budget,
    ) -> Result<(), SolveError> {
        let mut frame = self.frames.pop().expect("there is a top frame");
        let first = if self.goal == Goal::Outcome {
            FIRST_BATCH
        } else {
            FIRST_FULL_BATCH
        };
        let batch = frame.listed.max(first);
        let mut listed = 0;
        let mut is_paused = false;
        for option in game.options(&frame.position).skip(frame.listed).take(batch) {
            let option = game.canonical(option);
            let allocated = game.allocated_bytes(&option);
            budget.charge(self.price + if self.price > 1 { allocated } else { 0 });
            listed += 1;
            let is_outcome = self.goal == Goal::Outcome;
            match is_outcome.then(|| self.look_up(game, &option)).flatten() {
                Some(value) => self.values.push(value),
                None => {
                    self.allocated += allocated as u64;
                    self.waiting.push(option);
                    if allocated > 0 || listed % FIRST_BATCH == 0 {
                        self.check_memory()?;
                    }
                }
            }
            is_paused = budget.is_spent();
            if is_paused || self.is_won(&frame) {
                break;
            }
        }
        if self.goal != Goal::Outcome {
            // Every option is needed. In a loop of their own, the misses of the cache overlap.
            let memo = &self.memos[self.goal as usize];
            let solved = self.waiting.extract_if(frame.waiting.., |option| {
                memo.get(option)
                    .map(|value| self.values.push(value))
                    .is_some()
            });
            self.allocated -= solved
                .map(|option| game.allocated_bytes(&option) as u64)
                .sum::<u64>();
        }
        self.check_memory()?;
        self.waiting[frame.waiting..].reverse();
        frame.listed += listed;
        frame.all_listed = listed < batch && !is_paused;
        self.frames.push(frame);
        Ok(())
    }

    /// Replaces the top frame, and the values of its options, by its own value.
    fn leave(&mut self, game: &impl Impartial<Position = P>) -> Result<(), SolveError> {
        let frame = self.frames.pop().expect("there is a top frame");
        let value = self
            .folder
            .fold(self.goal, game.convention(), &self.values[frame.values..]);
        self.values.truncate(frame.values);
        self.values.push(value);
        let unvisited = self.waiting.drain(frame.waiting..);
        let freed: usize = unvisited.map(|option| game.allocated_bytes(&option)).sum();
        self.check_memory()?;
        let allocated = game.allocated_bytes(&frame.position);
        self.allocated -= (freed + allocated) as u64;
        if self.use_memo {
            self.memos[self.goal as usize].insert(frame.position, value, allocated);
        }
        Ok(())
    }

    #[inline]
    fn working_bytes(&self) -> u64 {
        let stacks = size_of_val(&self.frames[..])
            + size_of_val(&self.waiting[..])
            + size_of_val(&self.values[..]);
        // A vector that grows is held three times over while it moves.
        3 * stacks as u64 + self.allocated + self.folder.bytes()
    }

    #[inline]
    fn check_memory(&self) -> Result<(), SolveError> {
        fits(
            self.working_bytes() + self.memos[self.goal as usize].bytes(),
            self.room,
        )
    }
}
