//! Proving a model right, or finding the least position that it gets wrong.
//!
//! A model is right if (1) no move leads from a losing image to a losing image, and (2) every
//! other position that has a move has one to a losing image. The first is a check on each heap.
//!
//! A position breaks the second if its image is not losing and no heap in it has a winning move.
//! Whether a heap has one depends only on the image of all the other heaps: it has if that image
//! is in the heap's [`Model::cover`]. So walk positions heap by heap, largest first, and keep only
//! the image `x` of the heaps passed and a guess `z` at the image of those to come:
//!
//! ```text
//!   passed      heap     to come        start    x = 1, and z any element that is not losing
//!  [9 7 7]      [4]      [3 1 1]        step     from (x, h z) to (x h, z), unless x z is in
//!     x          h          z                    the heap's cover
//!                                       failure  z = 1: the heaps passed are a whole position
//! ```
//!
//! Invariants:
//! - Positions are met in rising order, so the first failure is the least.
//! - No pair `(x, z)` is visited twice, as the first visit came by a lesser position. That bounds
//!   the walk by the square of the order times the number of heaps.
//! - A heap is no candidate if a smaller one has its image and a cover within its own.

use std::cmp::Reverse;
use std::ops::Range;

use super::model::{Heaps, Model};
use super::monoid::{Id, Monoid, Set};
use crate::budget::{Budget, Metered, SolveError, fits};
use crate::rule::Rule;
use crate::sorting::sort_short_by_key;

/// The first element that two sets share.
fn first_shared(a: &Set, b: &Set) -> Option<Id> {
    let mut shared = a
        .as_raw_slice()
        .iter()
        .zip(b.as_raw_slice())
        .map(|(a, b)| a & b)
        .enumerate();
    let (index, word) = shared.find(|&(_, word)| word != 0)?;
    Some((32 * index) as Id + word.trailing_zeros() as Id)
}

/// A heap that may stand in the least failing position.
#[derive(Clone, Debug)]
struct Candidate {
    heap: usize,
    image: Id,
    cover: Set,
    /// `quotients[starts[z]..starts[z + 1]]` are the elements that the image multiplies to `z`,
    /// among those that heaps up to this one reach.
    starts: Vec<Id>,
    quotients: Vec<Id>,
}

impl Candidate {
    fn new(model: &Model, heap: usize, cover: Set, reach: usize) -> Self {
        let image = model.images[heap];
        let products = &model.monoid.row(image)[..reach];
        let mut starts = vec![0; reach + 1];
        for &z in products {
            starts[usize::from(z)] += 1;
        }
        for z in 0..reach {
            starts[z + 1] += starts[z];
        }
        let mut quotients = vec![0; reach];
        for (quotient, &z) in (0..).zip(products) {
            starts[usize::from(z)] -= 1;
            quotients[usize::from(starts[usize::from(z)])] = quotient;
        }
        Self {
            heap,
            image,
            cover,
            starts,
            quotients,
        }
    }

    fn reach(&self) -> usize {
        self.quotients.len()
    }

    #[inline]
    fn quotients(&self, z: Id) -> &[Id] {
        match self.starts.get(usize::from(z)..usize::from(z) + 2) {
            Some(&[start, end]) => &self.quotients[start.into()..end.into()],
            _ => &[],
        }
    }
}

/// A position on the path of the walk.
#[derive(Clone, Debug)]
struct Frame {
    image: Id,
    /// Where its guesses start in the stack of guesses.
    guesses: usize,
    /// The candidates that are still to be added to it. The one before these is on the path.
    next: Range<usize>,
}

/// What is known of a model's heaps, and a walk that can be paused.
#[derive(Clone, Debug, Default)]
pub(super) struct Verifier {
    candidates: Vec<Candidate>,
    /// The least position so far with a move from losing to losing.
    losing_move: Option<Heaps>,
    frames: Vec<Frame>,
    guesses: Vec<Id>,
    /// For each `x` that has been reached, the set of its `z`.
    visited: Vec<Vec<u32>>,
}

impl Verifier {
    pub(super) fn bytes(&self) -> u64 {
        let reach = self.candidates.last().map_or(0, Candidate::reach);
        // A vector that grows is held three times over while it moves.
        let stacks = size_of_val(&self.frames[..]) + size_of_val(&self.guesses[..]);
        let cover = self
            .candidates
            .last()
            .map_or(0, |last| last.cover.len() / 8);
        let each = 3 * size_of::<Candidate>() + 4 * reach + cover;
        self.candidates.len() as u64 * each as u64 + 3 * stacks as u64
    }

    /// Takes in the next heap.
    pub(super) fn load(&mut self, rule: &Rule, model: &Model, heap: usize, budget: &mut Budget) {
        if let Some(cover) = model.cover(rule, heap, budget) {
            self.add(model, heap, cover, budget);
        }
    }

    /// Takes in the next heap that has a move, with its [`Model::cover`].
    pub(super) fn add(&mut self, model: &Model, heap: usize, cover: Set, budget: &mut Budget) {
        let image = model.images[heap];
        if let Some(rest) = first_shared(model.monoid.partners(image), &cover) {
            let mut losing_move: Heaps = model.least(rest).chain([heap]).collect();
            sort_short_by_key(&mut losing_move, |&heap| Reverse(heap));
            if self
                .losing_move
                .as_ref()
                .is_none_or(|least| losing_move < *least)
            {
                self.losing_move = Some(losing_move);
            }
        }
        // Where this heap would fail, a smaller one with its image and no more moves fails too.
        let within = |small: &Set| {
            let mut words = small.as_raw_slice().iter().zip(cover.as_raw_slice());
            words.all(|(small, large)| small & !large == 0)
        };
        budget.charge(self.candidates.len());
        if !self
            .candidates
            .iter()
            .any(|s| s.image == image && within(&s.cover))
        {
            let generator = model
                .monoid
                .generators()
                .iter()
                .find(|g| g.element == image);
            let before = self.candidates.last().map_or(1, Candidate::reach);
            let reach = before.max(generator.map_or(0, |generator| generator.reach));
            self.candidates
                .push(Candidate::new(model, heap, cover, reach));
            budget.charge(4 * reach);
        }
    }

    /// Forgets the last heap, which must be the only one that failed.
    pub(super) fn remove(&mut self, heap: usize) {
        self.candidates.pop_if(|candidate| candidate.heap == heap);
        self.losing_move = None;
    }

    /// Starts a walk over the positions with a heap of at least `from`. All others must be right.
    pub(super) fn start(&mut self, model: &Model, from: usize, budget: &mut Budget) {
        let next = self.candidates.partition_point(|s| s.heap < from)..self.candidates.len();
        self.frames.clear();
        if !next.is_empty() {
            let order = model.monoid.order();
            self.visited.clear();
            self.visited.resize(order, Vec::new());
            self.guesses = model
                .monoid
                .losing()
                .iter_zeros()
                .map(|z| z as Id)
                .collect();
            self.frames.push(Frame {
                image: 0,
                guesses: 0,
                next,
            });
            budget.charge(10 * order);
        }
    }

    /// Goes on with the walk, which meets positions in rising order. Returns the least failure.
    /// `held` of the memory is in use elsewhere.
    pub(super) fn run(
        &mut self,
        monoid: &Monoid,
        (held, memory_limit): (u64, u64),
        budget: &mut Budget,
    ) -> Result<Option<Heaps>, SolveError> {
        let words = monoid.order().div_ceil(32);
        while let Some(frame) = self.frames.last_mut() {
            budget.check()?;
            let Some(index) = frame.next.next() else {
                self.guesses.truncate(frame.guesses);
                self.frames.pop();
                continue;
            };
            let candidate = &self.candidates[index];
            let row = monoid.row(frame.image);
            let cover = candidate.cover.as_raw_slice();
            let image = row[usize::from(candidate.image)];
            let visited = &mut self.visited[usize::from(image)];
            if visited.is_empty() {
                visited.resize(words, 0);
                // This pays for filling its row of products as well.
                budget.charge(2 * monoid.order());
            }
            let guesses = self.guesses.len();
            let mut complete = false;
            for at in frame.guesses..guesses {
                for &z in candidate.quotients(self.guesses[at]) {
                    let others = usize::from(row[usize::from(z)]);
                    let z_at = usize::from(z);
                    if (cover[others / 32] >> (others % 32) | visited[z_at / 32] >> (z % 32)) & 1
                        == 0
                    {
                        visited[z_at / 32] |= 1 << (z % 32);
                        self.guesses.push(z);
                        complete |= z == 0;
                    }
                }
            }
            budget.charge(10 + 5 * (guesses - frame.guesses));
            if self.guesses.len() == guesses {
                continue;
            }
            let path = self
                .frames
                .iter()
                .map(|frame| self.candidates[frame.next.start - 1].heap);
            if self
                .losing_move
                .as_ref()
                .is_some_and(|losing_move| path.clone().ge(losing_move.iter().copied()))
            {
                break;
            }
            if complete {
                return Ok(Some(path.collect()));
            }
            let next = 0..index + 1;
            self.frames.push(Frame {
                image,
                guesses,
                next,
            });
            fits(held + self.bytes(), memory_limit)?;
        }
        Ok(self.losing_move.clone())
    }
}
