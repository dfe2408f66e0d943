//! Deepens the ring of states when oscillators of some other period keep many tiles awake.
//!
//! Now and then a few waking tiles are copied, and compared with their copies after each of the
//! next passes. That tells how many would sleep at each depth. The depth changes no cell.

use super::field::Field;
use super::tile::Tile;

/// How long a survey lasts, which bounds the depth. Most small periods divide its 240 generations.
const SURVEY_PASSES: usize = 60;
/// The tiles that a survey follows.
const SAMPLES: usize = 32;
/// Of 128 waking tiles, a deeper ring must put this many to sleep.
const MIN_GAIN: usize = 12;
/// And this many more for each slot. A slot takes fresh memory for every tile, also for those that
/// ships pass through, and keeps a tile awake for one more pass after each change.
const GAIN_PER_SLOT: usize = 2;
/// Putting more than this many to sleep is worth any depth.
const SURE_GAIN: usize = 112;
/// The passes before the first survey. Each one then waits half as long again.
const FIRST_WAIT: u64 = 96;

#[derive(Clone, Debug)]
struct Sample {
    place: (i64, i64),
    cells: Vec<Tile>,
    /// Bit `n` is set if it had those cells again after `n` passes.
    repeats: u64,
}

#[derive(Clone, Debug)]
pub(super) struct PeriodSurvey {
    samples: Vec<Sample>,
    passes: u64,
    /// The pass after which the samples are taken.
    start: u64,
}

impl PeriodSurvey {
    pub(super) fn new() -> Self {
        Self {
            samples: Vec::new(),
            passes: 0,
            start: FIRST_WAIT,
        }
    }

    /// To be called after each pass.
    #[inline]
    pub(super) fn observe(&mut self, field: &mut Field) {
        self.passes += 1;
        if let Some(age) = self.passes.checked_sub(self.start) {
            self.survey(field, age as usize);
        }
    }

    fn survey(&mut self, field: &mut Field, age: usize) {
        if age == 0 {
            let sample = |&id: &u32| Sample {
                place: field.links[id as usize].place,
                cells: field.tile(id).to_vec(),
                repeats: 0,
            };
            let awake = field.awake();
            let step = awake.len().div_ceil(SAMPLES).max(1);
            self.samples = awake.iter().step_by(step).map(sample).collect();
        }
        for sample in &mut self.samples {
            let is_same = field.tile(field.find(sample.place)) == sample.cells;
            sample.repeats |= u64::from(is_same) << age;
        }
        if age == SURVEY_PASSES {
            if let Some(depth) = self.best_depth(field) {
                field.set_depth(depth);
            }
            self.samples = Vec::new();
            self.start = self.passes + (self.passes / 2).min(1 << 16);
        }
    }

    /// A multiple of the present depth, so that no tile wakes for good.
    fn best_depth(&self, field: &Field) -> Option<usize> {
        let now = field.depth();
        let gain = |depth: usize| {
            let repeats_at = |sample: &Sample, depth: usize| {
                let mut ages = (depth..=SURVEY_PASSES).step_by(depth);
                ages.all(|age| sample.repeats >> age & 1 == 1)
            };
            let sleeps = |sample: &&Sample| repeats_at(sample, depth) && !repeats_at(sample, now);
            let share =
                self.samples.iter().filter(sleeps).count() * 128 / self.samples.len().max(1);
            share.saturating_sub(SURE_GAIN.min(MIN_GAIN + GAIN_PER_SLOT * depth))
        };
        let fits = |&depth: &usize| 2 * field.len() <= field.most_tiles(depth);
        let depths = (2..=SURVEY_PASSES / now)
            .map(|times| times * now)
            .filter(fits);
        let best = depths.max_by_key(|&depth| gain(depth))?;
        (gain(best) > 0).then_some(best)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The depth for a survey in which so many samples had a period, and the rest none.
    fn depth_for(periodic: usize, passes: usize) -> Option<usize> {
        let ages = (0..=SURVEY_PASSES).step_by(passes);
        let repeats = ages.fold(0, |repeats, age| repeats | 1 << age);
        let sample = |index| Sample {
            place: (0, 0),
            cells: Vec::new(),
            repeats: if index < periodic { repeats } else { 1 },
        };
        let survey = PeriodSurvey {
            samples: (0..SAMPLES).map(sample).collect(),
            ..PeriodSurvey::new()
        };
        survey.best_depth(&Field::new(1, 1 << 30))
    }

    #[test]
    fn a_deeper_ring_must_put_more_tiles_to_sleep_but_is_never_out_of_reach() {
        assert_eq!(depth_for(SAMPLES / 2, 6), Some(6));
        assert_eq!(depth_for(SAMPLES / 2, SURVEY_PASSES), None);
        assert_eq!(depth_for(SAMPLES, SURVEY_PASSES), Some(SURVEY_PASSES));
    }
}
