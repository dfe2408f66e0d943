//! When to change engine, so that the loss against the best one is bounded whatever the pattern does.
//!
//! The dense engine's cost is known, and that of the tiles can be measured in a few passes. But
//! HashLife's can be learnt only by running it, which the `race` module pays for:
//!
//! ```text
//!            tiles have lost more than          it has raced the tiles on
//!            the move costs                     a copy, and overtaken them
//!   dense <----------------------------  tiles  ---------------------------> HashLife
//!         ---------------------------->         <---------------------------
//!            a probe of the tiles               it is slower than tiles, and has
//!            finds them cheaper                 used up its share of the work
//! ```
//!
//! It compares work that was counted, never time, so runs repeat exactly.

use std::cell::OnceCell;

use super::factory::{Factory, Kind};
use super::migration::move_work;
use super::race::{Race, Report};
use crate::engine::{Backend, Stretch};
use crate::number::Count;

/// The part of the work that goes on measuring the tiles while another engine runs.
const PROBE_SHARE: f64 = 1.0 / 32.0;
/// The least work between two reviews, and the least that a race is worth starting for.
const MIN_REVIEW_INTERVAL: f64 = 4096.0;
/// Reviews come after this part of an engine's work so far, so that they soon cost next to nothing.
const REVIEW_SHARE: f64 = 1.0 / 4.0;
/// A dense grid is left for tiles that cost less than this part of it. The gap stops moves to and fro.
const TILES_MUST_COST: f64 = 0.6;
/// Above this cost of a tile, the rule is looked up cell by cell.
const MAX_BIT_SLICED_COST: u64 = 150;
/// Counts of generations are cut to this, so that products of them stay finite.
const FAR: f64 = 1e100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decision {
    MoveTo(Kind),
    /// Measure the tiles on a copy of the cells.
    ProbeTiles,
    /// Give HashLife a copy of the cells.
    BeginRace,
    /// Drop that copy.
    EndRace,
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
    /// The work of the tiles in a generation, for each piece of the cells, as last measured.
    tile_rate: Option<f64>,
    /// What the dense engine would have spent since the tiles took over.
    dense_work: f64,
    race: Race,
    /// The generations that the caller last asked for at once.
    stride: Count,
    /// The generations that later calls are expected to ask for.
    planned: f64,
}

impl EngineChoice {
    pub(super) fn record(&mut self, stretch: &Stretch) {
        self.work += stretch.work as f64;
        self.generations += stretch.generations.to_f64().min(FAR);
    }

    /// Notes how many generations the caller has asked for at once.
    pub(super) fn asked_for(&mut self, generations: Count) {
        self.stride = generations;
    }

    pub(super) fn stride(&self) -> &Count {
        &self.stride
    }

    /// The work that HashLife may do now, if it is racing.
    pub(super) fn race_credit(&self) -> u64 {
        self.race.credit() as u64
    }

    /// Notes a stretch of HashLife's race, in which its cells make so many `pieces`. Returns whether
    /// it was faster than the tiles.
    pub(super) fn record_rival(&mut self, stretch: &Stretch, pieces: u64) -> bool {
        let generations = stretch.generations.to_f64().min(FAR);
        let tile_work = generations * pieces as f64 * self.tile_rate.unwrap_or(0.0);
        self.race.spend(stretch.work as f64, tile_work)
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
        is_racing: bool,
    ) -> Option<Decision> {
        debug_assert!(self.until_review() == 0);
        let review = Review {
            work: std::mem::take(&mut self.work),
            generations: std::mem::take(&mut self.generations),
            remaining: remaining.to_f64().clamp(self.planned, FAR),
            size: backend.size().max(1) as f64,
            backend,
            live_cells: OnceCell::new(),
            stride: self.stride.to_f64().max(self.planned),
        };
        self.total += review.work;
        self.review_interval = REVIEW_SHARE * (self.total - self.entered_at);
        let decision = match kind {
            Kind::Tiled if factory.allows(Kind::Dense) => self.on_bounded_tiles(&review, factory),
            Kind::Tiled | Kind::Reference if factory.allows(Kind::HashLife) => {
                self.on_open_tiles(&review, factory, is_racing)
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
        // Forget earlier savings, so that a pattern that has turned dense leaves the tiles soon.
        let spent = self.total - self.entered_at;
        self.dense_work =
            self.dense_work.min(spent - review.work) + dense_rate * review.generations;
        self.review_interval = self
            .review_interval
            .min(64.0 * dense_rate + 64.0 * review.size);
        let loss = spent - self.dense_work;
        // Setting up the grid costs about as much as stepping it for a few generations.
        (loss > 8.0 * dense_rate && loss > review.move_work())
            .then_some(Decision::MoveTo(Kind::Dense))
    }

    fn on_dense(&mut self, review: &Review) -> Option<Decision> {
        // Short stretches are slow, as the grid is transposed for each.
        let rate = review.work / review.generations.max(1.0);
        self.review_interval = self.review_interval.max(256.0 * rate);
        match self.tile_rate.take() {
            Some(tile_rate) if tile_rate * review.size < TILES_MUST_COST * rate => {
                Some(Decision::MoveTo(Kind::Tiled))
            }
            _ => self.probe_if_due(review),
        }
    }

    fn on_open_tiles(
        &mut self,
        review: &Review,
        factory: &Factory,
        is_racing: bool,
    ) -> Option<Decision> {
        let rate = review.work / review.generations.max(1.0);
        self.tile_rate = Some(rate / review.size);
        // Counting the cells must stay cheap beside stepping them.
        self.review_interval = self.review_interval.max(8.0 * review.size);
        self.race.earn(review.report(rate, factory));
        if is_racing {
            return self
                .race
                .is_outdated(review.live_cells())
                .then_some(Decision::EndRace);
        }
        let copying = review.move_work();
        if self.race.credit() < MIN_REVIEW_INTERVAL + 2.0 * copying {
            return None;
        }
        self.race.begin(review.live_cells(), copying);
        Some(Decision::BeginRace)
    }

    fn on_hashlife(&mut self, review: &Review, factory: &Factory) -> Option<Decision> {
        let all_awake = 1.0 + 1.5 * factory.tile_cost() as f64;
        let rate = review.size * *self.tile_rate.get_or_insert(all_awake);
        let report = review.report(rate, factory);
        self.race.earn(report);
        self.race.lead(review.work, report.work);
        let moving = review.move_work();
        let mut left = self.race.credit() + moving;
        if self.entered_at == 0.0 {
            left += Race::first_allowance(report.work_ahead, moving);
        }
        self.review_interval = self.review_interval.min(left);
        if left <= 0.0 {
            self.race.begin(review.live_cells(), moving);
            return Some(Decision::MoveTo(Kind::Tiled));
        }
        // The tiles cost at least a unit a generation, until they all sleep.
        let may_lose = review.work > 4.0 * review.generations;
        self.probe_if_due(review).filter(|_| may_lose)
    }

    fn probe_if_due(&self, review: &Review) -> Option<Decision> {
        let since = self.total - self.probed_at.max(self.entered_at);
        let cost = review.move_work() + 48.0 * review.size.min(review.live_cells()) + 256.0;
        (since >= self.probed_at && PROBE_SHARE * since >= cost).then_some(Decision::ProbeTiles)
    }

    /// Notes what a generation cost on tiles, for each piece of the present engine's cells.
    pub(super) fn probed(&mut self, tile_rate: f64) {
        if let Some(old_rate) = self.tile_rate {
            self.race.correct(tile_rate / old_rate);
        }
        self.tile_rate = Some(tile_rate);
        self.probed_at = self.total;
        self.review_interval = 0.0;
    }

    /// Notes that another engine has taken over.
    pub(super) fn moved(&mut self) {
        self.total += std::mem::take(&mut self.work);
        self.entered_at = self.total;
        self.dense_work = 0.0;
        self.generations = 0.0;
        self.review_interval = 0.0;
    }

    /// Notes that the cells were edited, so that what an engine has saved says little of the future.
    pub(super) fn edited(&mut self) {
        self.race.interrupt();
    }

    /// Notes that a move could not be made, so that the next is tried much later.
    pub(super) fn back_off(&mut self) {
        self.blocked_until = 4.0 * (self.total + MIN_REVIEW_INTERVAL);
    }
}

/// What a review goes by.
struct Review<'a> {
    /// Since the last one.
    work: f64,
    generations: f64,
    remaining: f64,
    stride: f64,
    size: f64,
    backend: &'a dyn Backend,
    live_cells: OnceCell<f64>,
}

impl Review<'_> {
    fn live_cells(&self) -> f64 {
        *self.live_cells.get_or_init(|| self.backend.live_cells())
    }

    /// Given what a generation costs on tiles.
    fn report(&self, rate: f64, factory: &Factory) -> Report {
        let is_bit_sliced =
            factory.allows(Kind::Tiled) && factory.tile_cost() <= MAX_BIT_SLICED_COST;
        Report {
            work: rate * self.generations,
            rate,
            work_ahead: rate * self.remaining,
            stride: self.stride,
            live_cells: self.live_cells(),
            tiles: is_bit_sliced.then_some(self.size),
        }
    }

    fn move_work(&self) -> f64 {
        let strips = self.live_cells() / 2.0;
        move_work(self.size, strips.min(64.0 * self.size))
    }
}
