//! When to change engine, so that the loss against the best one is bounded whatever the pattern does.
//!
//! The dense engine's cost is known, and that of the tiles can be measured in a few passes. But
//! HashLife's can be learnt only by running it, as it starts slowly and may then be any number of
//! times faster. So each rival is paid for out of a share of the work, across calls:
//!
//! ```text
//!            tiles have lost more than          a share of the work
//!            the move costs                     pays for a trial
//!   dense <----------------------------  tiles  ---------------------------> HashLife
//!         ---------------------------->         <---------------------------
//!            a probe of the tiles, paid         it has wasted its allowance,
//!            by a share, finds them cheaper     against what tiles would cost
//! ```
//!
//! Invariants:
//! - A trial's generations count, so its waste is only what it costs beyond the tiles.
//! - Trials waste at most `MAX_TRIAL_SHARE` of the run, beyond a fixed credit, and
//!   probes `PROBE_SHARE`.
//! - Trials never stop coming, as they get `MIN_TRIAL_SHARE` however badly the last one went.
//! - It compares work that was counted, never time, so runs repeat exactly.

use std::cell::OnceCell;

use super::factory::{Factory, Kind};
use super::migration::move_work;
use crate::engine::{Backend, Stretch};
use crate::number::Count;

const MIN_TRIAL_SHARE: f64 = 1.0 / 32.0;
const MAX_TRIAL_SHARE: f64 = 1.0 / 2.0;
const PROBE_SHARE: f64 = 1.0 / 32.0;
/// The least work between two reviews, and the least that a trial is worth starting for.
const MIN_REVIEW_INTERVAL: f64 = 4096.0;
/// What trials may waste early in a run, beyond their share of the work done.
const ADVANCE_CREDIT: f64 = 250_000.0;
/// What they may waste beyond that once a run has gone on for a while, as a share and in all.
/// Large ships and rakes take HashLife tens of milliseconds to learn.
const LATER_SHARE: f64 = 1.0 / 3.0;
const LATER_CREDIT: f64 = 2_500_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decision {
    MoveTo(Kind),
    /// Measure the tiles on a copy of the cells.
    ProbeTiles,
}

/// Amounts of work are floats, as those of the tiles are estimated for any number of generations.
#[derive(Clone, Debug, Default)]
pub(super) struct EngineChoice {
    /// The work and the generations since the last review, and the work until the next.
    work: f64,
    generations: f64,
    review_interval: f64,
    /// All work before the last review.
    total: f64,
    /// The totals at which the present engine took over, and at which the tiles were last measured.
    entered_at: f64,
    probed_at: f64,
    /// After a move has failed, no other is tried before this total.
    blocked_until: f64,
    /// At the last review.
    population: Option<f64>,
    /// The work of the tiles in a generation, for each piece of the cells, as last measured.
    tile_rate: Option<f64>,
    /// What the other engine would have spent since this one took over.
    rival_work: f64,
    /// What all finished trials have wasted, and the last one's speed over that of the tiles.
    wasted: f64,
    trial_speed: Option<f64>,
    /// The work on tiles between the last trial and this one.
    work_before_trial: f64,
    /// The generations that later calls are expected to ask for.
    planned: f64,
}

impl EngineChoice {
    pub(super) fn record(&mut self, stretch: &Stretch) {
        self.work += stretch.work as f64;
        self.generations += stretch.generations.to_f64().min(1e100);
    }

    pub(super) fn plan_for(&mut self, generations: u64) {
        self.planned = generations as f64;
    }

    /// The work until the next review.
    pub(super) fn until_review(&self) -> u64 {
        (self.review_interval.max(MIN_REVIEW_INTERVAL) - self.work) as u64
    }

    /// What to do before going on for `remaining` generations, if anything.
    pub(super) fn review(
        &mut self,
        factory: &Factory,
        kind: Kind,
        backend: &dyn Backend,
        remaining: &Count,
    ) -> Option<Decision> {
        if self.until_review() > 0 {
            return None;
        }
        let review = Review {
            work: std::mem::take(&mut self.work),
            generations: std::mem::take(&mut self.generations),
            remaining: remaining.to_f64().clamp(self.planned, 1e100),
            size: backend.size().max(1) as f64,
            backend,
            population: OnceCell::new(),
        };
        self.total += review.work;
        self.review_interval = (self.total - self.entered_at) / 2.0;
        let decision = match kind {
            Kind::Tiled if factory.allows(Kind::Dense) => self.on_bounded_tiles(&review, factory),
            Kind::Tiled | Kind::Reference if factory.allows(Kind::HashLife) => {
                self.on_open_tiles(&review)
            }
            Kind::Dense if factory.allows(Kind::Tiled) => self.on_dense(&review),
            Kind::HashLife if factory.allows(Kind::Tiled) => self.on_hashlife(&review, factory),
            _ => {
                self.review_interval = f64::MAX;
                None
            }
        };
        decision.filter(|_| self.total >= self.blocked_until)
    }

    fn on_bounded_tiles(&mut self, review: &Review, factory: &Factory) -> Option<Decision> {
        let dense_rate = factory.dense_cost()? as f64;
        // What the tiles once saved does not excuse them later.
        let spent = self.total - self.entered_at;
        self.rival_work =
            self.rival_work.min(spent - review.work) + dense_rate * review.generations;
        self.review_interval = self
            .review_interval
            .min(64.0 * dense_rate + 64.0 * review.size);
        let loss = spent - self.rival_work;
        // Setting up the grid costs about as much as stepping it for a few generations.
        (loss > 8.0 * dense_rate && loss > review.move_work())
            .then_some(Decision::MoveTo(Kind::Dense))
    }

    fn on_dense(&mut self, review: &Review) -> Option<Decision> {
        // Short stretches are slow, as the grid is transposed for each.
        let rate = review.work / review.generations.max(1.0);
        self.review_interval = self.review_interval.max(256.0 * rate);
        match self.tile_rate.take() {
            Some(tile_rate) if tile_rate * review.size < 0.6 * rate => {
                Some(Decision::MoveTo(Kind::Tiled))
            }
            _ => self.probe_if_due(review),
        }
    }

    fn on_open_tiles(&mut self, review: &Review) -> Option<Decision> {
        let rate = review.work / review.generations.max(1.0);
        self.tile_rate = Some(rate / review.size);
        self.review_interval = self.review_interval.max(8.0 * review.size);
        let population = review.population();
        let before = self.population.replace(population)?;
        let since = self.total - self.entered_at;
        // A soup that is burning down has little that repeats, and gets cheaper as it goes.
        let is_burning_down = population < 0.99 * before;
        let allowance = if is_burning_down {
            MIN_TRIAL_SHARE * since
        } else {
            let share = trial_share(self.trial_speed);
            self.allowance(share, self.total, since, rate, review)
        };
        // Each trial is longer than the last, so that one is long enough for HashLife to learn.
        let is_long = allowance >= self.wasted / 2.0 || since >= self.total / 3.0;
        let is_affordable = is_long && allowance >= MIN_REVIEW_INTERVAL + 8.0 * review.move_work();
        // Where the cells grow as fast as the work, as a gun's do, no share ever pays for a move.
        let is_overdue = !is_burning_down
            && since >= 0.75 * self.total
            && since >= ADVANCE_CREDIT / 4.0 + 4.0 * review.move_work();
        (is_affordable || is_overdue).then(|| {
            self.work_before_trial = since;
            Decision::MoveTo(Kind::HashLife)
        })
    }

    fn on_hashlife(&mut self, review: &Review, factory: &Factory) -> Option<Decision> {
        let all_awake = 1.0 + 1.5 * factory.tile_cost() as f64;
        let rate = review.size * *self.tile_rate.get_or_insert(all_awake);
        self.rival_work += rate * review.generations;
        let spent = self.total - self.entered_at;
        let waste = spent - self.rival_work;
        let speed = self.rival_work / spent;
        let useful = self.entered_at + self.rival_work;
        let since = self.work_before_trial + self.rival_work;
        let allowance = self.allowance(trial_share(Some(speed)), useful, since, rate, review);
        let moving = review.move_work();
        let left = allowance.max(2.0 * moving) - waste;
        self.review_interval = self.review_interval.min(left);
        if left > 0.0 {
            // The tiles cost at least a unit a generation, until they all sleep.
            let may_lose = review.work > 4.0 * review.generations;
            return self.probe_if_due(review).filter(|_| may_lose);
        }
        self.wasted += waste + 2.0 * moving;
        self.trial_speed = Some(speed);
        Some(Decision::MoveTo(Kind::Tiled))
    }

    /// What a trial may waste: a share of the work `since` the last, or else of the whole run with
    /// its remaining generations at `rate`. That forecast may be far too high, so it is capped.
    fn allowance(&self, share: f64, useful: f64, since: f64, rate: f64, review: &Review) -> f64 {
        let cap = 2.0 * useful + ADVANCE_CREDIT + 16.0 * review.move_work();
        let whole = (share * (useful + rate * review.remaining)).min(cap);
        // Most patterns that suit HashLife are learnt in a few milliseconds, which nobody misses.
        let is_stepwise = review.remaining < 16.0;
        let early = if is_stepwise {
            0.0
        } else {
            let later = (LATER_SHARE * (useful - 4.0 * ADVANCE_CREDIT)).min(LATER_CREDIT);
            useful.min(ADVANCE_CREDIT) + later.max(0.0)
        };
        (whole.max(early) - self.wasted).max(share * since)
    }

    fn probe_if_due(&self, review: &Review) -> Option<Decision> {
        let since = self.total - self.probed_at.max(self.entered_at);
        let cost = review.move_work() + 48.0 * review.size.min(review.population()) + 256.0;
        (since >= self.probed_at && PROBE_SHARE * since >= cost).then_some(Decision::ProbeTiles)
    }

    /// Notes what a generation cost on tiles, for each piece of the present engine's cells.
    pub(super) fn probed(&mut self, tile_rate: f64) {
        // What HashLife seemed to save was reckoned from the old rate.
        let corrected = self.rival_work * tile_rate / self.tile_rate.unwrap_or(tile_rate);
        self.rival_work = (self.rival_work).min(corrected.max(self.total - self.entered_at));
        self.tile_rate = Some(tile_rate);
        self.probed_at = self.total;
        self.review_interval = 0.0;
    }

    /// Notes that another engine has taken over.
    pub(super) fn moved(&mut self) {
        self.total += std::mem::take(&mut self.work);
        self.entered_at = self.total;
        self.rival_work = 0.0;
        self.generations = 0.0;
        self.review_interval = 0.0;
    }

    /// Notes that the cells were edited, so that what an engine has saved says little of the future.
    pub(super) fn edited(&mut self) {
        self.rival_work = self.rival_work.min(2.0 * (self.total - self.entered_at));
    }

    /// Notes that a move could not be made, so that the next is tried much later.
    pub(super) fn back_off(&mut self) {
        self.blocked_until = 4.0 * (self.total + MIN_REVIEW_INTERVAL);
    }
}

/// The closer that HashLife has come to the tiles' speed, the likelier it is to pass them.
fn trial_share(speed: Option<f64>) -> f64 {
    let share = speed.map_or(0.125, |speed| 2.0 * speed * speed);
    share.clamp(MIN_TRIAL_SHARE, MAX_TRIAL_SHARE)
}

/// What a review goes by.
struct Review<'a> {
    /// Since the last one.
    work: f64,
    generations: f64,
    remaining: f64,
    size: f64,
    backend: &'a dyn Backend,
    population: OnceCell<f64>,
}

impl Review<'_> {
    fn population(&self) -> f64 {
        *self
            .population
            .get_or_init(|| self.backend.population().to_f64())
    }

    fn move_work(&self) -> f64 {
        let strips = self.population() / 2.0;
        move_work(self.size, strips.min(64.0 * self.size))
    }
}
