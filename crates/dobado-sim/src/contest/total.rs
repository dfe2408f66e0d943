//! A pupil's grades on all levels together, and how pupils rank.

use std::cmp::Ordering;

use super::grading::Grade;
use crate::run::Outcome;

/// One pupil's result over several levels. With `serde` it is written as an object of these fields.
///
/// ```
/// # use dobado_lang::Action;
/// # use dobado_sim::{Builtin, Grading, contest::Total};
/// let levels = [Builtin::COURSE[0].level(), Builtin::COURSE[1].level()];
/// let mut grading = Grading::new(&[Action::TurnLeft.into(), Action::MoveForward.into()], &levels);
/// grading.run(Grading::DEFAULT_BUDGET);
/// let totals = [0, 1].map(|program| Total::of((0..2).map(|level| grading.grade(program, level))));
/// assert_eq!(totals[1].arrivals, 1);
/// assert_eq!(Total::places(&totals), [2, 1]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Total {
    /// The levels on which the robot arrived.
    pub arrivals: usize,
    /// The mean credit, from 0 to 1.
    pub credit: f64,
}

impl Total {
    /// The total of a grade for each level. `None` is work that is missing or broken, and earns 0.
    pub fn of<'a>(grades: impl IntoIterator<Item = Option<&'a Grade>>) -> Self {
        let mut arrivals = 0;
        let mut credits = Vec::new();
        for grade in grades {
            let outcome = grade.map(|grade| grade.outcome);
            arrivals += usize::from(matches!(outcome, Some(Outcome::Arrived { .. })));
            credits.push(grade.map_or(0.0, |grade| grade.credit));
        }
        // Rounding must not depend on the order of the levels, or equal work could rank apart.
        credits.sort_by(f64::total_cmp);
        let sum = credits.iter().fold(0.0, |sum, credit| sum + credit);
        Self {
            arrivals,
            credit: sum / credits.len().max(1) as f64,
        }
    }

    /// The place of each total, from 1: by arrivals first, and then by credit. Equals share a place.
    pub fn places(totals: &[Self]) -> Vec<usize> {
        let mut best_first = totals.to_vec();
        best_first.sort_by(|a, b| b.compare(a));
        let place = |own: &Self| 1 + best_first.partition_point(|other| other.compare(own).is_gt());
        totals.iter().map(place).collect()
    }

    fn compare(&self, other: &Self) -> Ordering {
        (self.arrivals.cmp(&other.arrivals)).then(self.credit.total_cmp(&other.credit))
    }
}
