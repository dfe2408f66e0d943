//! How much work HashLife gets while it races the tiles on the open plane.
//!
//! Whether HashLife will win cannot be told beforehand: on almost any pattern it starts at a fifth
//! of the tiles' speed, and on some it is thousands of times as fast once it has learnt them. So it
//! runs beside them without a break, and gets about as much time as they take. Whichever is the
//! faster, the run then takes about twice as long as on that engine alone, at most.
//!
//! Where HashLife has next to no chance, it gets only [`MIN_SHARE`]: while a soup burns down, in
//! dense chaos, and in a run that is short or goes a few generations at a time.

/// HashLife's work for each unit of the tiles' in the whole run. A unit of its own takes about two
/// thirds as long, as measured on Golly's collection.
const SHARE: f64 = 1.25;
/// The same for the work done so far, while the tiles seem to have far to go. It is capped, as they
/// may all fall asleep at any time.
const EARLY_SHARE: f64 = 2.0;
/// What it gets in any case, so that it does catch up where it is far faster.
const MIN_SHARE: f64 = 1.0 / 32.0;
/// In a long run it starts with up to this much, about 20 ms, in which it learns most guns and ships.
const HEAD_START: f64 = 1_000_000.0;
/// The head start is at most this part of the work that the run is expected to take.
const HEAD_START_SHARE: f64 = 1.0 / 16.0;
/// It gets up to this much beyond `SHARE`, about 15 ms, once the tiles have done twice as much. That
/// serves a run in many calls, which gets no head start as its length is not known.
const BONUS: f64 = 600_000.0;
/// A run of less work, about 3 ms, is not worth a race.
const MIN_RUN: f64 = 100_000.0;
/// In fewer generations at a time, HashLife spends more on walking its tree than it can save.
const MIN_STRIDE: f64 = 4.0;
/// A soup is burning down while its cells, or the work in a generation, keep falling below these
/// parts of their least so far.
const THINNING: f64 = 0.995;
const CALMING: f64 = 0.85;
/// HashLife alone would have taken five times as long over a burning soup. So for each unit of that,
/// the tiles may do so many more alone, and still be ahead of it.
const BURNT_WORTH: f64 = 2.0;
/// With fewer than this part of the cells that the race began with, it is better begun anew.
const OUTDATED: f64 = 0.75;
/// Live cells in a tile, on average. Ash and machines have under half as many. What is denser is
/// either chaos, or so regular that HashLife learns it within `CROWDED_ALLOWANCE`.
const CROWDED: f64 = 200.0;
const CROWDED_ALLOWANCE: f64 = 250_000.0;

/// What the tiles have done since the last review, or would have done in HashLife's place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Report {
    pub work: f64,
    /// The work in a generation, and in the rest of the run at that rate.
    pub rate: f64,
    pub work_ahead: f64,
    /// The most generations that the caller asks for at once.
    pub stride: f64,
    pub live_cells: f64,
    /// `None` where density tells nothing, as under a rule table.
    pub tiles: Option<f64>,
}

#[derive(Clone, Debug)]
pub(super) struct Race {
    /// The work that HashLife may still do.
    credit: f64,
    /// The fewest live cells and the lowest rate so far, and the tiles' work since either fell.
    least_cells: f64,
    least_rate: f64,
    calm_work: f64,
    /// The tiles' work while they fell.
    burnt_work: f64,
    /// The credit that this work has earned.
    earned: f64,
    /// What is left of `CROWDED_ALLOWANCE`.
    crowded_allowance: f64,
    /// The live cells when HashLife got its copy.
    first_cells: f64,
    /// HashLife's work since it last gained a generation.
    leap_work: f64,
}

impl Default for Race {
    fn default() -> Self {
        Self {
            credit: 0.0,
            least_cells: f64::INFINITY,
            least_rate: f64::INFINITY,
            crowded_allowance: CROWDED_ALLOWANCE,
            calm_work: 0.0,
            burnt_work: 0.0,
            earned: 0.0,
            first_cells: 0.0,
            leap_work: 0.0,
        }
    }
}

impl Race {
    pub(super) fn credit(&self) -> f64 {
        self.credit
    }

    /// Gives HashLife its share of the tiles' work.
    pub(super) fn earn(&mut self, report: Report) {
        self.credit += MIN_SHARE * report.work;
        if report.live_cells < THINNING * self.least_cells
            || report.rate < CALMING * self.least_rate
        {
            self.least_cells = self.least_cells.min(report.live_cells);
            self.least_rate = self.least_rate.min(report.rate);
            self.burnt_work += report.work;
            self.calm_work = -BURNT_WORTH * self.burnt_work;
            self.earned = 0.0;
            return;
        }
        self.calm_work += report.work;
        let whole_run = self.calm_work + report.work_ahead;
        if whole_run < MIN_RUN || report.stride < MIN_STRIDE {
            return;
        }
        let head_start = HEAD_START.min(HEAD_START_SHARE * whole_run);
        let bonus = (self.calm_work / 2.0).clamp(0.0, BONUS);
        let mut due =
            (SHARE * whole_run + bonus).min(EARLY_SHARE * self.calm_work.max(0.0) + head_start);
        if report
            .tiles
            .is_some_and(|tiles| report.live_cells > CROWDED * tiles)
        {
            due = due.min(self.earned + self.crowded_allowance);
            self.crowded_allowance -= (due - self.earned).max(0.0);
        }
        self.credit += (due - self.earned).max(0.0);
        self.earned = self.earned.max(due);
    }

    /// Notes that HashLife gets a copy of so many live cells, at this cost.
    pub(super) fn begin(&mut self, live_cells: f64, work: f64) {
        self.first_cells = live_cells;
        self.credit -= work;
        self.leap_work = 0.0;
    }

    /// Whether HashLife is still working through a soup that the tiles have left behind.
    pub(super) fn is_outdated(&self, live_cells: f64) -> bool {
        live_cells < OUTDATED * self.first_cells && self.calm_work < 0.0
    }

    /// Charges HashLife for some work, which brought it as far as `tile_work` would take the tiles.
    /// Returns whether it has just ended a leap that was faster than they are. Such a leap is free,
    /// so that it then catches up at once.
    pub(super) fn spend(&mut self, work: f64, tile_work: f64) -> bool {
        self.credit -= work;
        self.leap_work += work;
        if tile_work == 0.0 {
            return false;
        }
        let leap_work = std::mem::take(&mut self.leap_work);
        let is_faster = leap_work < tile_work;
        if is_faster {
            self.credit += leap_work;
        }
        is_faster
    }

    /// Charges HashLife for some work while it holds the cells itself, less the `tile_work` saved.
    pub(super) fn lead(&mut self, work: f64, tile_work: f64) {
        self.credit += tile_work - work;
    }

    /// Notes that the tiles cost `factor` times what was assumed when savings were counted.
    pub(super) fn correct(&mut self, factor: f64) {
        self.credit = self.credit.min(factor * self.credit.max(0.0));
    }

    /// Notes an edit, after which what HashLife has earned says little of the future.
    pub(super) fn interrupt(&mut self) {
        self.credit = self.credit.min(HEAD_START);
        self.calm_work = self.calm_work.min(0.0);
        self.earned = self.earned.min(HEAD_START);
    }

    /// What HashLife may overdraw when a run starts on it, given what the tiles would take for the
    /// run and for being filled. A wide tree's first leap is long, and shows no gain until it ends.
    pub(super) fn first_allowance(work_ahead: f64, move_work: f64) -> f64 {
        (work_ahead / 2.0).min(16.0 * move_work + CROWDED_ALLOWANCE)
    }
}
