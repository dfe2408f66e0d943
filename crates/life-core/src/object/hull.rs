//! The proof that two periodic things never meet.
//!
//! A hull is an octagon that glides at a thing's velocity. At every generation it holds all the
//! places that the thing's cells are neighbours of. While two hulls do not overlap no place has a
//! neighbour in both, so each thing goes on as if it were alone.

use std::ops::RangeInclusive;

use super::orbit::Orbit;
use crate::geometry::Cell;
use crate::rule::Rule;

/// The longest period of a hull, which keeps every product here within `i128`.
pub(crate) const MAX_PERIOD: u64 = 1 << 20;

/// Further than any 64-bit place lies along any axis.
const ENDLESS: i128 = 1 << 70;

/// So few hulls are compared with all the others, as halving them would cost more than it saves.
const FEW: usize = 16;

/// How far along the two straight and the two diagonal axes a place is.
fn project<T>((x, y): (i64, i64)) -> [T; 4]
where
    T: From<i64> + Copy + std::ops::Add<Output = T> + std::ops::Sub<Output = T>,
{
    let x = T::from(x);
    let y = T::from(y);
    [x, y, x + y, x - y]
}

/// After `t` generations it lies, on each axis, from `low` to `high` plus `t * shift / period`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull {
    low: [i128; 4],
    high: [i128; 4],
    shift: [i64; 4],
    period: i64,
}

impl Hull {
    /// The tightest hull of an orbit near the origin, under a rule of this range.
    pub(crate) fn of_orbit(orbit: &Orbit, range: u64) -> Self {
        let shift = project(orbit.displacement);
        let period = orbit.phases.len() as i64;
        let mut low = [i64::MAX; 4];
        let mut high = [i64::MIN; 4];
        for (phase, time) in orbit.phases.iter().zip(0..) {
            let travel: [i64; 4] = shift.map(|shift| time * shift);
            let least = travel.map(|travel| travel.div_euclid(period));
            let most = travel.map(|travel| -(-travel).div_euclid(period));
            for along in phase.iter().map(|cell| project::<i64>((cell.x, cell.y))) {
                for axis in 0..4 {
                    low[axis] = low[axis].min(along[axis] - most[axis]);
                    high[axis] = high[axis].max(along[axis] - least[axis]);
                }
            }
        }
        let hull = Self {
            low: low.map(i128::from),
            high: high.map(i128::from),
            shift,
            period,
        };
        hull.widened(range)
    }

    /// The octagon round all places within `margin` of some cells, which moves by `displacement`
    /// in each `period`.
    pub(crate) fn of_cells(
        cells: &[Cell],
        margin: u64,
        period: u64,
        displacement: (i64, i64),
    ) -> Self {
        let mut hull = Self {
            low: [ENDLESS; 4],
            high: [-ENDLESS; 4],
            shift: project(displacement),
            period: period as i64,
        };
        for cell in cells {
            let along = project::<i128>((cell.x, cell.y));
            hull.extend(along, along);
        }
        hull.widened(margin)
    }

    /// The hull of something whose phases, in one period from now, stay within these left, top,
    /// right and bottom coordinates. It goes all the way round a side of the grid that is bounded.
    pub(crate) fn of_box(corners: [i64; 4], period: u64, moved: (i64, i64), rule: &Rule) -> Self {
        let [left, top, right, bottom] = corners.map(i128::from);
        let mut hull = Self {
            low: [left, top, left + top, left - bottom],
            high: [right, bottom, right + bottom, right - top],
            shift: project(moved),
            period: period as i64,
        };
        let wraps_x = rule.grid().width() != 0;
        let wraps_y = rule.grid().height() != 0;
        let wraps = [wraps_x, wraps_y, wraps_x || wraps_y, wraps_x || wraps_y];
        for (axis, wraps) in wraps.into_iter().enumerate() {
            let endless = if wraps { ENDLESS } else { 0 };
            hull.low[axis] -= i128::from(hull.shift[axis].max(0)) + endless;
            hull.high[axis] -= i128::from(hull.shift[axis].min(0)) - endless;
        }
        hull.widened(rule.traits().range.into())
    }

    fn extend(&mut self, low: [i128; 4], high: [i128; 4]) {
        for axis in 0..4 {
            self.low[axis] = self.low[axis].min(low[axis]);
            self.high[axis] = self.high[axis].max(high[axis]);
        }
    }

    fn widened(mut self, range: u64) -> Self {
        for (axis, reach) in [range, range, 2 * range, 2 * range].into_iter().enumerate() {
            self.low[axis] -= i128::from(reach);
            self.high[axis] += i128::from(reach);
        }
        self
    }

    pub(crate) fn moved(mut self, by: (i64, i64)) -> Self {
        for (axis, along) in project::<i128>(by).into_iter().enumerate() {
            self.low[axis] += along;
            self.high[axis] += along;
        }
        self
    }

    /// The same hull, with time counted from so many generations later.
    pub(crate) fn later(mut self, generations: u64) -> Self {
        let period = i128::from(self.period);
        for axis in 0..4 {
            let travel = i128::from(generations) * i128::from(self.shift[axis]);
            self.low[axis] += travel.div_euclid(period);
            self.high[axis] -= (-travel).div_euclid(period);
        }
        self
    }

    /// The same hull with time running backward.
    pub(super) fn reversed(mut self) -> Self {
        self.shift = self.shift.map(|shift| -shift);
        self
    }

    pub(super) fn is_still(&self) -> bool {
        self.period == 1 && self.shift == [0; 4]
    }

    pub(crate) fn keeps_pace_with(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.gain_on(other, axis) == 0)
    }

    /// Whether, along some axis, there is a gap between the two that never narrows.
    #[inline]
    pub(crate) fn never_meets(&self, other: &Self) -> bool {
        (0..4).any(|axis| {
            (self.low[axis] > other.high[axis] && self.gain_on(other, axis) >= 0)
                || (other.low[axis] > self.high[axis] && self.gain_on(other, axis) <= 0)
        })
    }

    /// Whether it never meets `first`, nor any of the later copies of `first` that an engine which
    /// moves like `engine` makes.
    ///
    /// Those copies lie between where `first` goes at its own speed, and at the engine's.
    pub(crate) fn never_meets_stream(&self, first: &Self, engine: &Self) -> bool {
        (0..4).any(|axis| {
            let gains = [self.gain_on(first, axis), self.gain_on(engine, axis)];
            let stays_above = self.low[axis] > first.high[axis] && gains[0].min(gains[1]) >= 0;
            let stays_below = first.low[axis] > self.high[axis] && gains[0].max(gains[1]) <= 0;
            stays_above || stays_below
        })
    }

    /// Whether no copy of this ever meets any copy of `other`, if an engine which moves like
    /// `engine` goes on making both.
    ///
    /// Seen from the engine, each stream is a band that stands still and is endless on one side.
    pub(crate) fn streams_never_meet(&self, other: &Self, engine: &Self) -> bool {
        let is_above = |upper: &Self, lower: &Self, axis: usize| {
            upper.low[axis] > lower.high[axis]
                && upper.gain_on(engine, axis) >= 0
                && lower.gain_on(engine, axis) <= 0
        };
        (0..4).any(|axis| is_above(self, other, axis) || is_above(other, self, axis))
    }

    /// The generations from now in which the two overlap, if there are any.
    pub(crate) fn overlap(&self, other: &Self) -> Option<RangeInclusive<u64>> {
        let scale = i128::from(self.period * other.period);
        let mut first = 0;
        let mut last = i128::MAX;
        for axis in 0..4 {
            // On this axis they overlap while `t * gain` is from `enter` to `leave`.
            let enter = (other.low[axis] - self.high[axis]) * scale;
            let leave = (other.high[axis] - self.low[axis]) * scale;
            let (enter, leave, gain) = match i128::from(self.gain_on(other, axis)) {
                0 if enter <= 0 && 0 <= leave => continue,
                0 => return None,
                gain @ 1.. => (enter, leave, gain),
                gain => (-leave, -enter, -gain),
            };
            first = first.max(-(-enter).div_euclid(gain));
            last = last.min(leave.div_euclid(gain));
        }
        let time = |time: i128| u64::try_from(time).unwrap_or(u64::MAX);
        (first <= last).then(|| time(first)..=time(last))
    }

    /// The difference in speed along an axis, times both periods.
    fn gain_on(&self, other: &Self, axis: usize) -> i64 {
        self.shift[axis] * other.period - other.shift[axis] * self.period
    }

    /// The hull round several, if they all keep pace.
    pub(crate) fn around<'a>(mut hulls: impl Iterator<Item = &'a Self>) -> Option<Self> {
        let mut all = *hulls.next()?;
        for hull in hulls {
            if !hull.keeps_pace_with(&all) {
                return None;
            }
            all.extend(hull.low, hull.high);
        }
        Some(all)
    }
}

/// Visits each pair of one of `some` and one of `others` that [may meet](Hull::never_meets). Both
/// hold indices of `hulls`, and are reordered.
///
/// It halves `some`, by velocity and then by place, and keeps for each half only the others that
/// meet the hull round it. So it takes time n log n where few pairs meet.
pub(super) fn for_each_meeting(
    hulls: &[Hull],
    some: &mut [usize],
    others: &mut [usize],
    visit: &mut dyn FnMut(usize, usize),
) {
    if some.len() <= FEW || others.is_empty() {
        for &one in some.iter() {
            for &other in others.iter() {
                if one != other && !hulls[one].never_meets(&hulls[other]) {
                    visit(one, other);
                }
            }
        }
        return;
    }
    let mut kept = others.len();
    let mut longer_axis = None;
    if let Some(all) = Hull::around(some.iter().map(|&at| &hulls[at])) {
        kept = 0;
        for at in 0..others.len() {
            if !all.never_meets(&hulls[others[at]]) {
                others.swap(kept, at);
                kept += 1;
            }
        }
        let is_tall = all.high[1] - all.low[1] > all.high[0] - all.low[0];
        longer_axis = Some(usize::from(is_tall));
    }
    let middle = some.len() / 2;
    some.select_nth_unstable_by(middle, |&a, &b| match longer_axis {
        Some(axis) => hulls[a].low[axis].cmp(&hulls[b].low[axis]),
        None => {
            let gains = [0, 1].map(|axis| hulls[a].gain_on(&hulls[b], axis));
            gains.cmp(&[0, 0])
        }
    });
    let (lower, upper) = some.split_at_mut(middle);
    for half in [lower, upper] {
        for_each_meeting(hulls, half, &mut others[..kept], visit);
    }
}
