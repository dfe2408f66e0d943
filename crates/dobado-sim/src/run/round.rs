//! What a robot senses and does in one round of its loop, summed up for each leaf of its program.

use std::collections::{BTreeMap, BTreeSet};

use dobado_lang::{Action, Reading, Scan};

use super::outcome::Step;
use super::physics::State;
use super::race::Race;

/// The least and the greatest value that a sensor has read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spread {
    pub(super) least: u32,
    pub(super) greatest: u32,
}

impl Spread {
    fn of(value: u32) -> Self {
        Self {
            least: value,
            greatest: value,
        }
    }

    fn include(&mut self, value: u32) {
        self.least = self.least.min(value);
        self.greatest = self.greatest.max(value);
    }
}

/// The steps of a round in which one leaf gave the action.
#[derive(Clone, Debug)]
pub(super) struct Branch {
    pub(super) leaf: usize,
    pub(super) action: Action,
    pub(super) steps: u64,
    /// One of the readings that led here.
    pub(super) example: Reading,
    pub(super) scans: BTreeSet<Scan>,
    pub(super) laser: Spread,
    pub(super) objective: Spread,
}

/// One robot's round.
#[derive(Clone, Debug, Default)]
pub(super) struct Round {
    branches: BTreeMap<usize, Branch>,
}

impl Round {
    /// Replays a race that is in its loop until all robots are back in their present states, and
    /// gives each robot's round. No loop is longer than the `steps` that it took to prove it.
    pub(super) fn of_each(race: &Race, steps: u64) -> Vec<Self> {
        let present: Vec<State> = race.states().copied().collect();
        let mut rounds = vec![Self::default(); present.len()];
        let mut replay = race.rewound(&present);
        for number in 1..=steps {
            replay.record_turns(number, None, |step| rounds[step.robot].add(step));
            if replay.states().eq(&present) {
                break;
            }
        }
        rounds
    }

    fn add(
        &mut self,
        Step {
            leaf,
            action,
            reading,
            ..
        }: Step,
    ) {
        let branch = self.branches.entry(leaf).or_insert_with(|| Branch {
            leaf,
            action,
            steps: 0,
            example: reading,
            scans: BTreeSet::new(),
            laser: Spread::of(reading.laser_distance),
            objective: Spread::of(reading.objective_distance),
        });
        branch.steps += 1;
        branch.scans.insert(reading.laser_scan);
        branch.laser.include(reading.laser_distance);
        branch.objective.include(reading.objective_distance);
    }

    /// The leaves that are used, in the order of the text.
    pub(super) fn branches(&self) -> impl Iterator<Item = &Branch> {
        self.branches.values()
    }

    /// In how many steps the robot does an action.
    pub(super) fn count(&self, action: Action) -> u64 {
        let same = self.branches().filter(|branch| branch.action == action);
        same.map(|branch| branch.steps).sum()
    }

    pub(super) fn does(&self, action: Action) -> bool {
        self.count(action) > 0
    }

    /// The leaves that are reached while the laser shows this kind of thing.
    pub(super) fn seeing(&self, kind: Scan) -> impl Iterator<Item = &Branch> {
        self.branches()
            .filter(move |branch| branch.scans.contains(&kind))
    }
}
