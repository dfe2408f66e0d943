//! The remoteness of a position whose outcome, and that of every later one, theory gives.
//!
//! The search asks "does it end within k moves?", for k that rise from a lower bound. Its answer
//! is a pair of bounds, which are kept for the next question.
//!
//! ```text
//!  the winner is to move:  yes, if some winning move leaves an end within k - 1
//!  the loser is to move:   yes, if every move does
//! ```
//!
//! Most positions need no search: the bounds of [`heaps`] answer for them.

mod heaps;
mod outcomes;

use std::ops::Range;

use self::heaps::{Heaps, Summary};
use self::outcomes::FIRM;
pub(super) use self::outcomes::Outcomes;
use crate::budget::{Budget, Metered, SolveError, fits};
use crate::hashing::{NumberMap, map_bytes};
use crate::moves::Move;
use crate::outcome::Convention;
use crate::position::Position;
use crate::sorting;

/// The work of searching a position, of passing one of its options, and of looking one up.
const POSITION_WORK: usize = 200;
const OPTION_WORK: usize = 5;
const LOOK_UP_WORK: usize = 40;
/// A game without splits has few positions, and once it lasts so long, each question about it
/// searches most of them. It is then faster to ask for its length at once.
const LONG_GAME: u64 = 20;

/// The remoteness is from `least` to `most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Bounds {
    least: u64,
    most: u64,
}

impl Bounds {
    fn after(self, moves: u64) -> Self {
        Self {
            least: self.least.saturating_add(moves),
            most: self.most.saturating_add(moves),
        }
    }

    /// Whether they answer the question.
    #[inline]
    fn decide(self, asked: Asked) -> bool {
        match asked {
            Asked::Within(limit) => self.most <= limit || self.least > limit,
            Asked::Length => self.least == self.most,
        }
    }
}

/// What is asked about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Asked {
    /// Does it end within so many moves?
    Within(u64),
    /// How long is it? This prunes less, but searches no position twice.
    Length,
}

impl Asked {
    /// The same question, once some moves have been made.
    #[inline]
    fn after(self, moves: u64) -> Self {
        match self {
            Self::Within(limit) => Self::Within(limit - moves),
            Self::Length => Self::Length,
        }
    }
}

/// Bounds as the tables keep them. An upper bound that does not fit is `u32::MAX`, and says nothing.
type Stored = [u32; 2];

/// An option whose bounds do not yet decide its position's question.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    summary: Summary,
    /// The index in `rows` of the heap that is moved in, and that of the option in `heaps`.
    row: usize,
    option: usize,
}

/// A position on the path of the search, in its kept form.
#[derive(Clone, Debug)]
struct Frame {
    /// Where its heaps are in `rows`, and its untried candidates in `candidates`.
    rows: Range<usize>,
    first_candidate: usize,
    /// How many options `heaps` had before this position listed any.
    options_before: usize,
    key: Option<u64>,
    is_winning: bool,
    /// The pairs of forced moves that its kept form leaves out, counted in moves.
    left_out: u64,
    asked: Asked,
    bounds: Bounds,
    /// Bounds on the best of the options that have been judged, with the move to it counted.
    best: Bounds,
}

impl Frame {
    /// Takes in the bounds of an option, and tells whether they answer the question.
    #[inline]
    fn judge(&mut self, option: Bounds) -> bool {
        let Bounds { least, most } = option.after(1);
        if self.is_winning {
            self.best.least = self.best.least.min(least);
            self.bounds.most = self.bounds.most.min(most);
        } else {
            self.best.most = self.best.most.max(most);
            self.bounds.least = self.bounds.least.max(least);
        }
        self.bounds.decide(self.asked)
    }

    /// Every option has been judged, and none has answered the question by itself.
    fn conclude(&mut self) {
        if self.is_winning {
            self.bounds.least = self.best.least;
        } else {
            self.bounds.most = self.best.most;
        }
        debug_assert!(self.bounds.decide(self.asked));
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shortest {
    heaps: Heaps,
    /// The [`Outcomes::numbering`] of the values in `heaps`.
    numbering: Option<u64>,
    greatest_drop: u64,
    memory_limit: u64,
    /// The bounds of positions that have a key, and of the others by their heaps.
    keyed: NumberMap<u64, Stored>,
    spelled: NumberMap<Box<[u64]>, Stored>,
    spelled_bytes: u64,
    frames: Vec<Frame>,
    rows: Vec<u64>,
    candidates: Vec<Candidate>,
    /// Scratch: for each heap of a position, the summary of those after it.
    suffixes: Vec<Summary>,
    /// Scratch: the rank and the index of each candidate of a position.
    order: Vec<u64>,
    /// The question that is on the stacks.
    paused: Option<(Position, Asked)>,
    /// The last position whose best move was sought, and how many of its moves are not that.
    scanned: Option<(Position, usize)>,
}

/// The key of a position's kept form, if it has one.
#[inline]
fn key(summary: &Summary) -> Option<u64> {
    let key = summary.key.checked_mul(2).filter(|&key| key > 0)?;
    Some(key + summary.forced % 2)
}

impl Shortest {
    /// The most bytes held. A vector that grows is held three times over while it moves.
    pub(super) fn bytes(&self) -> u64 {
        let stacks = size_of_val(&self.frames[..])
            + size_of_val(&self.rows[..])
            + size_of_val(&self.candidates[..])
            + size_of_val(&self.suffixes[..])
            + size_of_val(&self.order[..]);
        let tables = map_bytes(&self.keyed) + map_bytes(&self.spelled) + self.spelled_bytes;
        3 * stacks as u64 + tables + self.heaps.bytes()
    }

    /// Forgets all, if it holds more than `bytes`.
    pub(super) fn shrink_to(&mut self, bytes: u64) {
        if self.bytes() > bytes {
            *self = Self::default();
        }
    }

    /// Gets ready for questions about heaps up to `largest`, which `outcomes` covers.
    pub(super) fn prepare(
        &mut self,
        outcomes: Outcomes<'_>,
        largest: u64,
        memory_limit: u64,
        budget: &mut Budget,
    ) -> Result<(), SolveError> {
        // Values reach a few times their heaps at most.
        if largest >= FIRM / 8 {
            return Err(SolveError::TooLarge);
        }
        if self.numbering != outcomes.numbering() {
            // A heap keeps its prime, so the bounds that were found still hold.
            self.numbering = outcomes.numbering();
            self.heaps = Heaps::default();
        }
        if self.heaps.can_grow_to(largest) {
            self.paused = None;
            self.heaps
                .grow_to(largest, outcomes, memory_limit / 4, budget);
        }
        self.greatest_drop = self.heaps.greatest_drop(largest);
        self.memory_limit = memory_limit;
        Ok(())
    }

    /// The remoteness; or, if that is not `expected`, perhaps only another number than that.
    pub(super) fn length(
        &mut self,
        outcomes: Outcomes<'_>,
        position: &Position,
        expected: Option<u64>,
        budget: &mut Budget,
    ) -> Result<u64, SolveError> {
        let summary = self.heaps.summarise(position.rows(), outcomes);
        let first = self.bounds_at_sight(&summary, outcomes).least;
        let mut bounds = self.bounds_so_far(position, &summary, outcomes);
        let never_splits = outcomes
            .game
            .rule
            .code()
            .is_some_and(|code| code.max_parts() == 1);
        while bounds.least < bounds.most {
            let Bounds { least, most } = bounds;
            let asked = match expected {
                Some(length) if length < least || length % 2 != least % 2 => return Ok(least),
                Some(length) if length > most => return Ok(most),
                Some(length) if length > least => Asked::Within(length - 2),
                Some(length) => Asked::Within(length),
                None if never_splits && least >= LONG_GAME => Asked::Length,
                // The steps double until the game is known to end, and then they halve.
                None => Asked::Within(least + ((least - first).min((most - least) / 2) & !1)),
            };
            bounds = self.ask(outcomes, position, asked, budget)?;
        }
        Ok(bounds.least)
    }

    /// The first move that leaves the game one move shorter.
    pub(super) fn best_move(
        &mut self,
        outcomes: Outcomes<'_>,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<Move>, SolveError> {
        let length = self.length(outcomes, position, None, budget)?;
        let is_winning = !outcomes.is_losing(self.heaps.summarise(position.rows(), outcomes).value);
        let mut scanned = match self.scanned.take() {
            Some((last, scanned)) if last == *position => scanned,
            _ => 0,
        };
        let mut find = || {
            for (mv, parts) in outcomes.game.moves_and_parts(position).skip(scanned) {
                let next = position.with(mv.row(), &parts);
                let is_best = if is_winning {
                    outcomes.is_losing(self.heaps.summarise(next.rows(), outcomes).value)
                        && self
                            .ask(outcomes, &next, Asked::Within(length - 1), budget)?
                            .most
                            < length
                } else {
                    self.ask(
                        outcomes,
                        &next,
                        Asked::Within(length.saturating_sub(2)),
                        budget,
                    )?
                    .least
                        + 1
                        >= length
                };
                if is_best {
                    return Ok(Some(mv));
                }
                scanned += 1;
                budget.charge(POSITION_WORK + OPTION_WORK * next.rows().len());
                budget.check()?;
            }
            Ok(None)
        };
        let found = find();
        self.scanned = Some((position.clone(), scanned));
        found
    }

    /// Bounds that answer a question. Asked the same as when the budget
    /// last ended, it goes on.
    fn ask(
        &mut self,
        outcomes: Outcomes<'_>,
        position: &Position,
        asked: Asked,
        budget: &mut Budget,
    ) -> Result<Bounds, SolveError> {
        let summary = self.heaps.summarise(position.rows(), outcomes);
        let bounds = self.bounds_so_far(position, &summary, outcomes);
        if bounds.decide(asked) {
            return Ok(bounds);
        }
        budget.check()?;
        let question = Some((position.clone(), asked));
        let mut started = Ok(());
        if self.paused != question {
            self.paused = question;
            self.frames.clear();
            self.candidates.clear();
            self.heaps.drop_untabled();
            self.rows = position.rows().to_vec();
            self.heaps
                .reduce(&mut self.rows, 0, summary.forced, outcomes);
            started = self.enter(&summary, 0, (bounds, asked), outcomes, budget);
        }
        let found = started.and_then(|()| self.run(outcomes, budget));
        match found {
            Ok(_) => self.paused = None,
            Err(SolveError::Budget) => {}
            // Full tables would refuse every later question too.
            Err(_) => *self = Self::default(),
        }
        found
    }

    fn bounds_so_far(
        &mut self,
        position: &Position,
        summary: &Summary,
        outcomes: Outcomes<'_>,
    ) -> Bounds {
        let start = self.rows.len();
        self.rows.extend_from_slice(position.rows());
        self.heaps
            .reduce(&mut self.rows, start, summary.forced, outcomes);
        let bounds = self.known_bounds(summary, start, outcomes);
        self.rows.truncate(start);
        bounds
    }

    fn run(&mut self, outcomes: Outcomes<'_>, budget: &mut Budget) -> Result<Bounds, SolveError> {
        loop {
            let frame = self.frames.last_mut().expect("the root is left last");
            if !frame.bounds.decide(frame.asked) {
                if self.candidates.len() > frame.first_candidate {
                    budget.check()?;
                    self.try_next(outcomes, budget)?;
                    continue;
                }
                frame.conclude();
            }
            let bounds = self.leave()?;
            let Some(parent) = self.frames.last_mut() else {
                return Ok(bounds);
            };
            parent.judge(bounds);
        }
    }

    /// Takes the top position's most promising candidate, and searches it unless another
    /// candidate's search has come by it.
    fn try_next(&mut self, outcomes: Outcomes<'_>, budget: &mut Budget) -> Result<(), SolveError> {
        let candidate = self.candidates.pop().expect("there is a candidate");
        let top = self.frames.len() - 1;
        let asked = self.frames[top].asked.after(1);
        let start = self.push_rows(self.frames[top].rows.clone(), &candidate, outcomes);
        let bounds = self.known_bounds(&candidate.summary, start, outcomes);
        budget.charge(LOOK_UP_WORK);
        if !bounds.decide(asked) {
            return self.enter(&candidate.summary, start, (bounds, asked), outcomes, budget);
        }
        self.rows.truncate(start);
        self.frames[top].judge(bounds);
        Ok(())
    }

    /// Appends to `rows` the kept form of a candidate of the position at `parent`, and returns
    /// where it starts.
    fn push_rows(
        &mut self,
        parent: Range<usize>,
        candidate: &Candidate,
        outcomes: Outcomes<'_>,
    ) -> usize {
        let start = self.rows.len();
        self.rows.extend_from_within(parent.start..candidate.row);
        self.rows
            .extend_from_slice(&self.heaps.parts[candidate.option]);
        self.rows.extend_from_within(candidate.row + 1..parent.end);
        self.heaps
            .reduce(&mut self.rows, start, candidate.summary.forced, outcomes);
        start
    }

    /// Starts to search the position whose kept form is in `rows` from `start` on, and whose
    /// `bounds` do not answer the question.
    fn enter(
        &mut self,
        summary: &Summary,
        start: usize,
        (bounds, asked): (Bounds, Asked),
        outcomes: Outcomes<'_>,
        budget: &mut Budget,
    ) -> Result<(), SolveError> {
        let left_out = summary.forced & !1;
        let mut frame = Frame {
            rows: start..self.rows.len(),
            first_candidate: self.candidates.len(),
            options_before: self.heaps.options.len(),
            key: key(summary),
            is_winning: !outcomes.is_losing(summary.value),
            left_out,
            asked: asked.after(left_out),
            bounds: Bounds {
                least: bounds.least - left_out,
                most: bounds.most - left_out,
            },
            best: Bounds {
                least: u64::MAX,
                most: 0,
            },
        };
        budget.charge(POSITION_WORK);
        if !self.list_candidates(&mut frame, outcomes, budget)? {
            self.sift_candidates(&mut frame, budget);
        }
        self.frames.push(frame);
        fits(self.bytes(), self.memory_limit)
    }

    /// Judges a position's options at sight, and lists the others. Tells whether that has answered
    /// its question.
    fn list_candidates(
        &mut self,
        frame: &mut Frame,
        outcomes: Outcomes<'_>,
        budget: &mut Budget,
    ) -> Result<bool, SolveError> {
        self.suffixes.clear();
        let mut sum = Summary::EMPTY;
        for &heap in self.rows[frame.rows.clone()].iter().rev() {
            self.suffixes.push(sum);
            sum = sum.plus(&self.heaps.summary(heap, outcomes), outcomes);
        }
        let mut before = Summary::EMPTY;
        for row in frame.rows.clone() {
            let heap = self.rows[row];
            let others = before.plus(&self.suffixes[frame.rows.end - 1 - row], outcomes);
            before = before.plus(&self.heaps.summary(heap, outcomes), outcomes);
            if row > frame.rows.start && self.rows[row - 1] == heap {
                continue;
            }
            let options = self
                .heaps
                .options_of(heap, outcomes, self.memory_limit / 2, budget)?;
            budget.charge(OPTION_WORK * (4 + options.len()));
            for (option, left) in options.clone().zip(&self.heaps.options[options]) {
                if frame.is_winning && !outcomes.is_losing(outcomes.sum(others.value, left.value)) {
                    continue;
                }
                let summary = others.plus(left, outcomes);
                let bounds = self.bounds_of(&summary, !frame.is_winning, outcomes);
                if !bounds.decide(frame.asked.after(1)) {
                    self.candidates.push(Candidate {
                        summary,
                        row,
                        option,
                    });
                } else if frame.judge(bounds) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Judges the candidates that the table decides, and puts the most promising of the others last.
    fn sift_candidates(&mut self, frame: &mut Frame, budget: &mut Budget) {
        let mut kept = frame.first_candidate;
        for at in frame.first_candidate..self.candidates.len() {
            let candidate = self.candidates[at];
            budget.charge(LOOK_UP_WORK);
            let stored = key(&candidate.summary).and_then(|key| self.keyed.get(&key));
            match stored.map(|stored| unpack(stored, &candidate.summary)) {
                Some(bounds) if bounds.decide(frame.asked.after(1)) => {
                    if frame.judge(bounds) {
                        return;
                    }
                }
                _ => {
                    self.candidates[kept] = candidate;
                    kept += 1;
                }
            }
        }
        // The winner likes short play and the loser long. Among equals, later options leave more.
        self.order.clear();
        for (at, Candidate { summary, .. }) in
            (0..).zip(&self.candidates[frame.first_candidate..kept])
        {
            let span = summary
                .longest
                .saturating_add(summary.shortest)
                .saturating_add(2 * summary.forced);
            self.order
                .push(sorting::pack(span.min(u32::MAX.into()) as u32, at));
        }
        self.order.sort_unstable();
        if frame.is_winning {
            self.order.reverse();
        }
        self.candidates.truncate(kept);
        for &packed in &self.order {
            let (_, at) = sorting::unpack(packed);
            self.candidates
                .push(self.candidates[frame.first_candidate + at as usize]);
        }
        self.candidates.drain(frame.first_candidate..kept);
    }

    /// Keeps the bounds of the top position, and returns them with its forced moves counted.
    fn leave(&mut self) -> Result<Bounds, SolveError> {
        let frame = self.frames.pop().expect("there is a top frame");
        let Bounds { least, most } = frame.bounds;
        let stored = [least, most].map(|moves| moves.min(u32::MAX.into()) as u32);
        fits(self.bytes(), self.memory_limit)?;
        if let Some(key) = frame.key {
            self.keyed.insert(key, stored);
        } else if self
            .spelled
            .insert(self.rows[frame.rows.clone()].into(), stored)
            .is_none()
        {
            self.spelled_bytes += 8 * frame.rows.len() as u64;
        }
        self.rows.truncate(frame.rows.start);
        self.candidates.truncate(frame.first_candidate);
        self.heaps.truncate(frame.options_before);
        Ok(frame.bounds.after(frame.left_out))
    }

    /// The best bounds so far of the position whose kept form is in `rows` from `start` on.
    fn known_bounds(&self, summary: &Summary, start: usize, outcomes: Outcomes<'_>) -> Bounds {
        let stored = match key(summary) {
            Some(key) => self.keyed.get(&key),
            None => self.spelled.get(&self.rows[start..]),
        };
        let at_sight = self.bounds_at_sight(summary, outcomes);
        let found = stored.map_or(at_sight, |stored| unpack(stored, summary));
        Bounds {
            least: found.least.max(at_sight.least),
            most: found.most.min(at_sight.most),
        }
    }

    fn bounds_at_sight(&self, summary: &Summary, outcomes: Outcomes<'_>) -> Bounds {
        self.bounds_of(summary, !outcomes.is_losing(summary.value), outcomes)
    }

    /// The bounds that need no search.
    #[inline]
    fn bounds_of(&self, summary: &Summary, is_winning: bool, outcomes: Outcomes<'_>) -> Bounds {
        let single = summary.forced % 2;
        let mut least = summary.shortest.saturating_add(single);
        let most = summary.longest.saturating_add(single);
        // The loser can always shorten the longest play by just one move, and the winner by no more
        // than the greatest drop. So that play takes some rounds to use up.
        if let (Ok(longest), Ok(drop)) = (u32::try_from(most), u16::try_from(self.greatest_drop)) {
            let round = u32::from(drop) + 1;
            let last_moves = match longest % round {
                0 => 0,
                rest if rest == 1 || is_winning => 1,
                _ => 2,
            };
            least = least.max(u64::from(longest / round) * 2 + last_moves);
        }
        // Who wins tells whether the number of moves is odd.
        let is_odd = u64::from(is_winning == (outcomes.game.convention() == Convention::Normal));
        let bounds = Bounds {
            least: least.saturating_add((least ^ is_odd) & 1),
            most: most - ((most ^ is_odd) & 1),
        };
        bounds.after(summary.forced - single)
    }
}

#[inline]
fn unpack(&[least, most]: &Stored, summary: &Summary) -> Bounds {
    let bounds = Bounds {
        least: least.into(),
        most: if most == u32::MAX {
            u64::MAX
        } else {
            most.into()
        },
    };
    bounds.after(summary.forced & !1)
}
