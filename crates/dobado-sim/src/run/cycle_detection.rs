//! Proves in constant memory that a run repeats itself, by Brent's method, and dates the loop.
//!
//! The robots' states decide the whole future, so a repeated state of the arena proves a loop of
//! all robots. Each robot then has a loop of its own, which starts no later than the arena's and
//! whose length divides the arena's. Replays find those: two copies of the run go side by side, a
//! loop's length apart, and the loop starts after the last step at which they differ.

use std::num::NonZeroU64;

use super::outcome::{Cycle, CycleKind};
use super::physics::State;
use super::race::Race;
use super::runner::Runner;

/// The states of all robots after some step.
#[derive(Clone, Debug)]
pub(super) struct Snapshot {
    pub(super) step: u64,
    pub(super) states: Box<[State]>,
}

/// How a run was seen to repeat.
#[derive(Clone, Copy)]
pub(super) enum Repeat {
    /// The last step changed nothing.
    Standstill,
    /// The states are those of the checkpoint, this many steps ago.
    After(NonZeroU64),
}

/// Watches a run for a state that it has been in before.
#[derive(Clone, Debug)]
pub(super) struct CycleDetector {
    /// From here on, only the present programs have acted.
    pub(super) origin: Snapshot,
    /// What each new state is compared with. It moves up whenever the run has doubled.
    pub(super) checkpoint: Snapshot,
}

impl CycleDetector {
    pub(super) fn new(runners: &[Runner], step: u64) -> Self {
        let states = runners.iter().map(|runner| runner.state).collect();
        let origin = Snapshot { step, states };
        Self {
            checkpoint: origin.clone(),
            origin,
        }
    }

    /// Forgets all states before the present ones, and allocates nothing.
    pub(super) fn restart(&mut self, runners: &[Runner], step: u64) {
        for snapshot in [&mut self.origin, &mut self.checkpoint] {
            snapshot.step = step;
            for (kept, runner) in snapshot.states.iter_mut().zip(runners) {
                *kept = runner.state;
            }
        }
    }

    /// Looks at the robots after a step, which has `changed` some of them or not.
    #[inline(always)]
    pub(super) fn check(&mut self, runners: &[Runner], step: u64, changed: bool) -> Option<Repeat> {
        if !changed {
            return Some(Repeat::Standstill);
        }
        let states = runners.iter().map(|runner| &runner.state);
        let checkpoint = &mut self.checkpoint;
        if states.clone().eq(&checkpoint.states) {
            return NonZeroU64::new(step - checkpoint.step).map(Repeat::After);
        }
        if step - checkpoint.step > checkpoint.step - self.origin.step {
            checkpoint.step = step;
            for (kept, state) in checkpoint.states.iter_mut().zip(states) {
                *kept = *state;
            }
        }
        None
    }

    /// Gives each robot that has not arrived its own loop, once the run has repeated at `step`.
    #[cold]
    pub(super) fn assign_cycles(&self, race: &mut Race, step: u64, repeat: Repeat) {
        let (at_start, start, length) = match repeat {
            Repeat::Standstill => (race.clone(), step - 1, NonZeroU64::MIN),
            Repeat::After(length) => {
                let (at_start, start) = self.find_start(race, length);
                (at_start, start, length)
            }
        };
        let mut cycles = describe_round(&at_start, start, length);
        if cycles.len() > 1 {
            self.backdate(race, start, &mut cycles);
        }
        for (runner, cycle) in race.runners.iter_mut().zip(cycles) {
            runner.cycle = Some(cycle).filter(|_| !runner.state.has_arrived());
        }
    }

    /// The robots at the start of the arena's loop, and the step after which that is.
    fn find_start(&self, race: &Race, length: NonZeroU64) -> (Race, u64) {
        let mut behind = race.rewound(&self.origin.states);
        let mut ahead = behind.after(length.get());
        let mut start = self.origin.step;
        while start < self.checkpoint.step
            && (0..race.runners.len()).any(|index| behind.state(index) != ahead.state(index))
        {
            behind.follow_programs();
            ahead.follow_programs();
            start += 1;
        }
        (behind, start)
    }

    /// Moves each loop's start back from the arena's, at `start`, to the robot's own.
    fn backdate(&self, race: &Race, start: u64, cycles: &mut [Cycle]) {
        let mut open: Vec<usize> = (0..cycles.len())
            .filter(|&index| !race.state(index).has_arrived())
            .collect();
        open.sort_by_key(|&index| cycles[index].length);
        let lengths: Vec<NonZeroU64> = cycles.iter().map(|cycle| cycle.length).collect();
        for group in open.chunk_by(|&a, &b| lengths[a] == lengths[b]) {
            let mut behind = race.rewound(&self.origin.states);
            let mut ahead = behind.after(lengths[group[0]].get());
            let mut differed = vec![true; group.len()];
            for step in self.origin.step..=start {
                for (&index, differed) in group.iter().zip(&mut differed) {
                    if *differed {
                        cycles[index].start = step;
                        cycles[index].position = behind.state(index).position;
                    }
                    *differed = behind.state(index) != ahead.state(index);
                }
                behind.follow_programs();
                ahead.follow_programs();
            }
        }
    }
}

/// Goes once round the arena's loop, and gives each robot's kind of loop and its own length.
fn describe_round(at_start: &Race, start: u64, length: NonZeroU64) -> Vec<Cycle> {
    let whole_loop = |runner: &Runner| Cycle {
        start,
        length,
        position: runner.state.position,
        kind: CycleKind::Standing,
    };
    let mut cycles: Vec<Cycle> = at_start.runners.iter().map(whole_loop).collect();
    let mut round = at_start.clone();
    for made in 1..=length.get() {
        round.follow_programs();
        for ((cycle, now), first) in cycles.iter_mut().zip(&round.runners).zip(&at_start.runners) {
            cycle.kind = match cycle.kind {
                _ if now.state.position != first.state.position => CycleKind::Roaming,
                CycleKind::Roaming => CycleKind::Roaming,
                _ if now.state.heading != first.state.heading => CycleKind::Turning,
                CycleKind::Standing if now.blocked_steps != first.blocked_steps => CycleKind::Stuck,
                kind => kind,
            };
        }
        if cycles.len() > 1
            && length.get().is_multiple_of(made)
            && let Some(shorter) = NonZeroU64::new(made)
        {
            let open = (0..cycles.len()).filter(|&index| {
                cycles[index].length == length && !round.state(index).has_arrived()
            });
            for index in always_equal(at_start, &round, length.get() - made, open.collect()) {
                cycles[index].length = shorter;
            }
        }
    }
    cycles
}

/// Those of some robots whose states agree in two runs, now and after each of `steps` more.
fn always_equal(behind: &Race, ahead: &Race, steps: u64, mut robots: Vec<usize>) -> Vec<usize> {
    robots.retain(|&index| behind.state(index) == ahead.state(index));
    if robots.is_empty() {
        return robots;
    }
    let mut behind = behind.clone();
    let mut ahead = ahead.clone();
    for _ in 0..steps {
        behind.follow_programs();
        ahead.follow_programs();
        robots.retain(|&index| behind.state(index) == ahead.state(index));
        if robots.is_empty() {
            break;
        }
    }
    robots
}
