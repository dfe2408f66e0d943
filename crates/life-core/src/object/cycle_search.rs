//! Finds the cycle that a whole pattern falls into, looking at about √n of its n generations.
//!
//! It is baby-step giant-step, in rounds that double the stride:
//!
//! ```text
//! baby steps:   `stride` generations in a row, each remembered by outline and fingerprint
//! giant steps:  `stride` generations apart, each looked up among those remembered
//! ```
//!
//! The baby steps cover every remainder modulo the stride, so once they lie in a cycle, some giant
//! step lands a whole period after one of them. A match is only a hint. The period is proved by
//! running on from a snapshot, and comparing cells at each divisor of the distance.

use parlour_base::Budget;

use super::cycle::{Cycle, Outline, Snapshot, divisors};
use super::fingerprint::fingerprint;
use crate::hash::{self, Map};
use crate::number::Count;
use crate::stepping::{self, parts};
use crate::universe::{Universe, UniverseError};

const FIRST_STRIDE: u64 = 4;
/// The generations in the giant steps of the first round. Each round has four times as many.
const FIRST_SPAN: u64 = 64;
/// These two limits keep what is remembered within 8 MiB.
const MAX_STRIDE: u64 = 1 << 14;
const MAX_REMEMBERED: usize = 1 << 15;
/// Baby steps that cost less are not worth a longer round.
const COSTLY_WORK: u64 = 1 << 22;
/// The longest distance whose divisors are worked out.
const MAX_DISTANCE: u64 = 1 << 44;
/// The greatest age that a skip may lead to.
const MAX_SKIP: u64 = 1 << 62;

/// So many giant steps of a round are remembered too, to catch a short period early.
const GIANTS_REMEMBERED: u64 = 8;
/// The work of a fingerprint and its look-up, beside that for each part of the pattern.
const LOOK_UP_WORK: u64 = 64;
/// A run is likely to last this many times as long as it has so far, which the engines plan for.
const LIKELY_LENGTH: u64 = 8;

/// A population, a width and a height, each cut to 64 bits, and the rule's phase.
type Key = ([u64; 3], u8);

/// What a [`CycleSearch`] has come to.
pub(crate) enum Event {
    /// A generation that tells nothing yet.
    Sample(Outline),
    /// No cell is left or will be born, and perhaps none has been since the last sample.
    Empty,
    Cycle(Cycle),
}

#[derive(Clone, Debug)]
pub(crate) struct CycleSearch {
    universe: Universe,
    first_generation: Count,
    /// The generations from the start to the sample that is next.
    due: u64,
    round: Round,
    /// The work of this round's baby steps, and of its giant steps.
    baby_work: u64,
    giant_work: u64,
    outlines: Map<Key, ()>,
    /// The age of each remembered sample, by its outline and fingerprint.
    ages: Map<(Key, u64), u64>,
    proof: Option<Proof>,
}

#[derive(Clone, Copy, Debug)]
struct Round {
    start: u64,
    stride: u64,
    span: u64,
}

/// A run from a snapshot that should come back to it.
#[derive(Clone, Debug)]
struct Proof {
    start: Snapshot,
    age: u64,
    /// The generations after the snapshot to stop at, the next one last.
    stops: Vec<u64>,
}

impl CycleSearch {
    pub(crate) fn new(universe: Universe) -> Self {
        Self {
            first_generation: universe.generation().clone(),
            universe,
            due: 0,
            round: Round::first(0),
            baby_work: 0,
            giant_work: 0,
            outlines: hash::map(),
            ages: hash::map(),
            proof: None,
        }
    }

    pub(crate) fn universe(&self) -> &Universe {
        &self.universe
    }

    /// Ends the search, and gives up its universe with all that the engine has learnt.
    pub(crate) fn take_universe(&mut self) -> Universe {
        let empty = Universe::empty(self.universe.rule().clone());
        std::mem::replace(&mut self.universe, empty)
    }

    /// The generations that the universe has run.
    pub(crate) fn age(&self) -> u64 {
        let age = self
            .universe
            .generation()
            .checked_sub(&self.first_generation);
        age.and_then(|age| age.to_u64()).unwrap_or(u64::MAX)
    }

    /// Makes the next sample no earlier than `age`, and starts again from short strides there.
    /// Tells whether that changed anything.
    pub(crate) fn skip_to(&mut self, age: u64) -> bool {
        let skips = self.proof.is_none() && self.due < age && age <= MAX_SKIP;
        if skips {
            self.due = age;
            self.round = Round::first(age);
        }
        skips
    }

    /// Runs to the next event, unless the budget ends first.
    pub(crate) fn next(&mut self, budget: &mut Budget) -> Result<Option<Event>, UniverseError> {
        loop {
            let generation = &self.first_generation + &self.due.into();
            self.universe
                .plan_for(self.due.saturating_mul(LIKELY_LENGTH));
            let before = budget.spent();
            let is_there =
                !budget.is_spent() && stepping::reach(&mut self.universe, &generation, budget)?;
            let is_giant = self.due.saturating_sub(self.round.start) > self.round.stride;
            if is_giant {
                self.giant_work += budget.spent() - before;
            } else {
                self.baby_work += budget.spent() - before;
            }
            if !is_there {
                return Ok(None);
            }
            let outline = Outline::of(&self.universe, budget);
            let quiescent = self.universe.rule().traits().quiescent;
            let event = match self.proof.take() {
                _ if outline.population.is_zero() && quiescent => Some(Event::Empty),
                Some(proof) => self.prove(proof, &outline, budget).map(Event::Cycle),
                None => self.sample(outline, budget).map(Event::Sample),
            };
            if event.is_some() {
                return Ok(event);
            }
        }
    }

    /// Looks the present state up, and perhaps remembers it. `None` if a proof begins.
    fn sample(&mut self, outline: Outline, budget: &mut Budget) -> Option<Outline> {
        let age = self.due;
        let Round { stride, span, .. } = self.round;
        let [width, height] = outline.size();
        let offset = age - self.round.start;
        let population = outline.population.to_u64().unwrap_or(u64::MAX);
        let key = ([population, width, height], outline.rule_phase);
        let remember =
            offset <= stride || (offset - stride).is_multiple_of(span / GIANTS_REMEMBERED);
        if remember || self.outlines.contains_key(&key) {
            let pattern = stepping::snapshot(&self.universe, budget);
            budget.spend(LOOK_UP_WORK + parts(&pattern));
            self.baby_work += LOOK_UP_WORK + 2 * parts(&pattern);
            let hash = (outline.bounds.as_ref()).map_or(0, |bounds| fingerprint(&pattern, bounds));
            let earlier = self.ages.remove(&(key, hash));
            if let Some(distance) = earlier
                .map(|then| age - then)
                .filter(|&d| d <= MAX_DISTANCE)
            {
                let proof = Proof::new(Snapshot { pattern, outline }, age, distance, budget);
                self.resume(proof);
                return None;
            }
            if remember {
                self.outlines.insert(key, ());
                self.ages.insert((key, hash), age);
            }
        }
        // Where baby steps are costly, giant steps go on until they have cost more.
        let is_paid_for = self.baby_work < COSTLY_WORK || self.giant_work / 2 > self.baby_work;
        if offset >= stride + span && is_paid_for {
            self.next_round(age);
        }
        let is_baby_step = age - self.round.start < self.round.stride;
        self.due = age.saturating_add(if is_baby_step { 1 } else { stride });
        Some(outline)
    }

    fn next_round(&mut self, start: u64) {
        self.baby_work = 0;
        self.giant_work = 0;
        self.round = Round {
            start,
            stride: MAX_STRIDE.min(2 * self.round.stride),
            span: self.round.span.saturating_mul(4).min(MAX_SKIP),
        };
        if self.ages.len() > MAX_REMEMBERED {
            self.ages.clear();
            self.outlines.clear();
        }
    }

    fn prove(&mut self, proof: Proof, now: &Outline, budget: &mut Budget) -> Option<Cycle> {
        let period = self.due - proof.age;
        if let Some(displacement) = proof.start.displacement(&self.universe, now, budget) {
            return Some(Cycle {
                pattern: proof.start.pattern,
                age: proof.age,
                period,
                displacement,
            });
        }
        self.resume(proof);
        None
    }

    /// Heads for a proof's next stop. If it has none, the match was false and the round restarts.
    fn resume(&mut self, mut proof: Proof) {
        match proof.stops.pop() {
            Some(stop) => {
                self.due = proof.age.saturating_add(stop);
                self.proof = Some(proof);
            }
            None => self.round.start = self.due,
        }
    }
}

impl Round {
    fn first(start: u64) -> Self {
        Self {
            start,
            stride: FIRST_STRIDE,
            span: FIRST_SPAN,
        }
    }
}

impl Proof {
    fn new(start: Snapshot, age: u64, distance: u64, budget: &mut Budget) -> Self {
        budget.spend(distance.isqrt() / 4);
        let mut stops: Vec<u64> = divisors(distance).collect();
        stops.sort_unstable();
        stops.dedup();
        stops.reverse();
        Self { start, age, stops }
    }
}
