//! The search of a game that falls into components, by couples of a position and a nimber.
//!
//! To ask "is this component's value n?" is to ask whether it plus a Nim heap of n is lost, and one
//! option of value n answers no. So most options are never looked at (Lemoine and Viennot).
//!
//! ```text
//!  is(P, n):   no, if an option has the value n, or the value of P is less
//!  value(P):   the first n for which no option has the value n
//!  an option A + B + C has the value n:   is(C, n ^ value(A) ^ value(B)), where C is the largest
//! ```
//!
//! Invariants:
//! - What is [`Known`] of a position is its value, or a set of values that its options have. So a
//!   failed question is never lost, and a value is the mex of that set.
//! - Misère nim-values obey the same mex rule but not the XOR, so there nothing is split.

use std::hash::Hash;

use super::impartial::Impartial;
use super::memo::Memo;
use super::walk::circles;
use crate::budget::{Budget, Metered, SolveError, fits};
use crate::outcome::{Convention, Outcome};

/// The values that can be asked for one by one. A larger one is the mex of all options.
const ASKED: u32 = 31;
/// The options that are looked up together.
const BATCH: usize = 4;

/// With the top bit, a value; without, a set of values that some option has.
#[derive(Clone, Copy, Debug, Default)]
struct Known(u32);

impl Known {
    fn exactly(value: u32) -> Self {
        Self(1 << ASKED | value)
    }

    fn value(self) -> Option<u32> {
        self.0.checked_sub(1 << ASKED)
    }

    fn has_option(self, value: u32) -> bool {
        value < ASKED && self.0 >> value & 1 == 1
    }

    fn add_option(&mut self, value: u32) {
        self.0 |= if value < ASKED { 1 << value } else { 0 };
    }
}

/// An option: the XOR of its solved components, and where the others stand in `parts`, by size.
#[derive(Clone, Debug)]
struct Sum {
    xor: u32,
    start: usize,
    end: usize,
    weight: usize,
}

#[derive(Clone, Debug)]
struct Frame<P> {
    position: P,
    known: Known,
    /// The value that it is asked about; `None` to find its value.
    asked: Option<u32>,
    /// A value that no option has.
    lacking: Option<u32>,
    /// Where its options start in `sums` and `parts`, and the one at hand.
    sums: usize,
    parts: usize,
    next: usize,
    /// The value that is being looked for among them; `None` to find all their values.
    sought: Option<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Couples<P> {
    convention: Convention,
    memo: Memo<P>,
    use_memo: bool,
    /// The whole position of the question at hand, which is `sums[0]`, and what is asked of it.
    root: Option<(P, Option<u32>)>,
    frames: Vec<Frame<P>>,
    sums: Vec<Sum>,
    parts: Vec<(P, Known)>,
    /// What the frame that was just left has found.
    answer: Option<Known>,
    /// The bytes that the positions in `parts` have allocated.
    allocated: u64,
}

impl<P: Clone + Eq + Hash> Couples<P> {
    pub(super) fn new(convention: Convention, use_memo: bool) -> Self {
        Self {
            convention,
            memo: Memo::new(),
            use_memo,
            root: None,
            frames: Vec::new(),
            sums: Vec::new(),
            parts: Vec::new(),
            answer: None,
            allocated: 0,
        }
    }

    /// The most bytes held. A vector that grows is held three times over while it moves.
    pub(super) fn bytes(&self) -> u64 {
        let stacks = size_of_val(&self.frames[..])
            + size_of_val(&self.sums[..])
            + size_of_val(&self.parts[..]);
        3 * stacks as u64 + 2 * self.allocated + self.memo.bytes()
    }

    /// A position's value; or, once it is known to differ from `asked`, perhaps `None`. Asked the
    /// same as when the budget last ended, it goes on.
    pub(super) fn solve(
        &mut self,
        game: &impl Impartial<Position = P>,
        root: (P, Option<u32>),
        limit: u64,
        budget: &mut Budget,
    ) -> Result<Option<u32>, SolveError> {
        let asked = root.1;
        if self.root.as_ref() != Some(&root) {
            self.frames.clear();
            self.sums.clear();
            self.parts.clear();
            self.answer = None;
            self.allocated = 0;
            self.split(game, root.0.clone());
            self.read_memo(game, 0, &mut Known::default());
            self.root = Some(root);
        }
        loop {
            let question = match self.frames.last() {
                Some(_) => self.advance(game),
                None => match self.settle(0, asked) {
                    None => break,
                    question => question,
                },
            };
            if let Some((part, asked)) = question {
                budget.check()?;
                self.enter(game, part, asked, limit, budget)?;
            }
        }
        self.root = None;
        let root = &self.sums[0];
        Ok((root.start == root.end).then_some(root.xor))
    }

    /// Pushes a position as a sum of components.
    #[inline]
    fn split(&mut self, game: &impl Impartial<Position = P>, position: P) {
        let start = self.parts.len();
        let mut push = |part| {
            let part = game.canonical(part);
            self.allocated += game.allocated_bytes(&part) as u64;
            self.parts.push((part, Known::default()));
        };
        let is_normal = self.convention == Convention::Normal;
        let mut is_split = false;
        if is_normal && let Some(parts) = game.components(&position) {
            is_split = true;
            for part in parts {
                push(part);
            }
        }
        if !is_split {
            push(position);
        }
        let end = self.parts.len();
        self.sums.push(Sum {
            xor: 0,
            start,
            end,
            weight: 0,
        });
    }

    /// Looks up the components of the sums from `first` on, and adds the solved sums to `known`.
    fn read_memo(&mut self, game: &impl Impartial<Position = P>, first: usize, known: &mut Known) {
        let has_theory = game.convention() == self.convention;
        let start = self
            .sums
            .get(first)
            .map_or(self.parts.len(), |sum| sum.start);
        // In a loop of their own, the misses of the cache overlap.
        for (part, known) in &mut self.parts[start..] {
            *known = Known(self.memo.get(part).unwrap_or(0));
        }
        for sum in &mut self.sums[first..] {
            for at in sum.start..sum.end {
                let (part, known) = &mut self.parts[at];
                if known.0 == 0 && has_theory {
                    match game.known_outcome(part) {
                        Some(Outcome::Losing) => *known = Known::exactly(0),
                        Some(Outcome::Winning) => known.add_option(0),
                        None => {}
                    }
                }
                if let Some(value) = known.value() {
                    sum.xor ^= value;
                    self.parts.swap(sum.start, at);
                    sum.start += 1;
                } else {
                    // The work grows with the size, and is less for each value that is ruled out.
                    // The formula was tuned on Cram.
                    let weight = game.size(part).saturating_pow(2).saturating_mul(16);
                    let share = 8 + known.0.count_ones() as usize;
                    sum.weight = sum.weight.saturating_add(weight / share);
                }
            }
            match &mut self.parts[sum.start..sum.end] {
                [] => known.add_option(sum.xor),
                [_] => {}
                [(a, _), (b, _)] if a == b => {
                    sum.start = sum.end;
                    known.add_option(sum.xor);
                }
                parts => parts.sort_by_key(|(part, _)| game.size(part)),
            }
        }
    }

    /// Starts on a question about the component at `part`.
    fn enter(
        &mut self,
        game: &impl Impartial<Position = P>,
        part: usize,
        asked: Option<u32>,
        limit: u64,
        budget: &mut Budget,
    ) -> Result<(), SolveError> {
        let (position, mut known) = self.parts[part].clone();
        if circles(&self.frames, |frame| frame.position == position) {
            return Err(SolveError::Cycle);
        }
        let sums = self.sums.len();
        let parts = self.parts.len();
        let is_answered = |known: Known| asked.is_some_and(|asked| known.has_option(asked));
        let mut options = game.options(&position);
        // The memo often has the answer among the first few.
        while !is_answered(known) {
            let first = self.sums.len();
            for option in options.by_ref().take(BATCH) {
                self.split(game, option);
            }
            fits(self.bytes(), limit)?;
            self.read_memo(game, first, &mut known);
            if self.sums.len() < first + BATCH {
                break;
            }
        }
        drop(options);
        budget.charge(1 + self.sums.len() - sums);
        if self.sums.len() == sums && self.convention == Convention::Misere && !is_answered(known) {
            known.add_option(0);
        }
        if !is_answered(known) {
            self.sums[sums..].sort_by_key(|sum| sum.weight);
        }
        let sought = asked.or(Some(known.0.trailing_ones()).filter(|&least| least < ASKED));
        self.frames.push(Frame {
            position,
            known,
            asked,
            lacking: None,
            sums,
            parts,
            next: sums,
            sought,
        });
        Ok(())
    }

    /// Works on the top frame until it has a question about a component, or can be left.
    fn advance(&mut self, game: &impl Impartial<Position = P>) -> Option<(usize, Option<u32>)> {
        loop {
            let frame = self.frames.last_mut()?;
            let is_found = frame
                .sought
                .is_some_and(|sought| frame.known.has_option(sought));
            if !is_found && frame.next < self.sums.len() {
                let index = frame.next;
                let sought = frame.sought;
                if let Some(question) = self.settle(index, sought) {
                    return Some(question);
                }
                let frame = self.frames.last_mut()?;
                let sum = &self.sums[index];
                frame.next += 1;
                if sum.start == sum.end {
                    frame.known.add_option(sum.xor);
                }
                continue;
            }
            if !is_found {
                frame.lacking = frame.sought;
            }
            let least = frame.known.0.trailing_ones();
            let known = if frame.sought.is_none() {
                let mut values = Vec::from_iter(self.sums[frame.sums..].iter().map(|sum| sum.xor));
                values.sort_unstable();
                Known::exactly(
                    values
                        .into_iter()
                        .fold(least, |mex, x| mex + u32::from(x == mex)),
                )
            } else if frame.lacking == Some(least) {
                Known::exactly(least)
            } else if is_found && frame.sought == frame.asked {
                frame.known
            } else {
                frame.sought = (least < ASKED).then_some(least);
                frame.next = frame.sums;
                continue;
            };
            self.leave(game, known);
            return None;
        }
    }

    /// Works on a sum until its value is known, or is known to differ from `sought`. Until then,
    /// returns the question that must be answered first.
    fn settle(&mut self, index: usize, sought: Option<u32>) -> Option<(usize, Option<u32>)> {
        let sum = &mut self.sums[index];
        while sum.start < sum.end {
            let (part, known) = &mut self.parts[sum.start];
            // The search of another option may have solved this component since.
            let news = self
                .answer
                .take()
                .or_else(|| self.memo.get(part).map(Known));
            *known = news.unwrap_or(*known);
            if let Some(value) = known.value() {
                sum.xor ^= value;
                sum.start += 1;
                continue;
            }
            let asked = sought.map(|sought| sought ^ sum.xor);
            let asked = asked.filter(|&asked| asked < ASKED && sum.start + 1 == sum.end);
            let is_open = !asked.is_some_and(|asked| known.has_option(asked));
            return is_open.then_some((sum.start, asked));
        }
        None
    }

    fn leave(&mut self, game: &impl Impartial<Position = P>, known: Known) {
        let frame = self.frames.pop().expect("there is a top frame");
        self.sums.truncate(frame.sums);
        let freed = self
            .parts
            .drain(frame.parts..)
            .map(|(part, _)| game.allocated_bytes(&part));
        self.allocated -= freed.sum::<usize>() as u64;
        self.answer = Some(known);
        if self.use_memo {
            let allocated = game.allocated_bytes(&frame.position);
            self.memo.insert(frame.position, known.0, allocated);
        }
    }
}
