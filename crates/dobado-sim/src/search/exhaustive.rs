//! Tries every program, in the order of their number of conditions.
//!
//! A tree is decided only as far as its run needs. A node is chosen when the robot first reaches
//! it, and a condition's number stays a set of candidates that is split when a reading tells them
//! apart. So one run stands for all the programs that behave alike on it.

use std::collections::VecDeque;

use dobado_lang::{Action, Comparison, Condition, Program, ProgramBuilder, Reading, Scan};

use super::budget::PIECE;
use super::course::{Course, Place};

/// A run that goes this long without a choice waits, so that it does not hold up the others: some
/// wander for longer than any budget without repeating a state.
const MAX_STEPS_IN_A_ROW: u64 = PIECE as u64;
const MAX_WAITING: usize = 1 << 12;

/// Which programs count.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Scope {
    /// A run that has not arrived after this many steps has failed.
    pub(super) max_steps: Option<u64>,
    pub(super) banned_actions: Vec<Action>,
    pub(super) banned_sensors: Vec<Sensor>,
}

/// A program that arrives.
pub(super) struct Found {
    pub(super) program: Program,
    pub(super) steps: u64,
    round: usize,
}

/// One of the three things that a condition can ask about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sensor {
    /// `laserDistance`
    LaserDistance,
    /// `objectiveDistance`
    ObjectiveDistance,
    /// `laserScan`
    LaserScan,
}

impl Sensor {
    fn value(self, reading: Reading) -> u32 {
        match self {
            Self::LaserDistance => reading.laser_distance,
            Self::ObjectiveDistance => reading.objective_distance,
            Self::LaserScan => reading.laser_scan as u32,
        }
    }

    fn condition(self, comparison: Comparison, number: u32) -> Condition {
        match self {
            Self::LaserDistance => Condition::LaserDistance(comparison, number),
            Self::ObjectiveDistance => Condition::ObjectiveDistance(comparison, number),
            Self::LaserScan => Condition::LaserScan(Scan::ALL[number as usize]),
        }
    }
}

/// `>` is left out: it is a `<` with its branches swapped.
#[derive(Clone, Debug, PartialEq)]
enum Test {
    /// `< n`, for any `n` from the first to the second.
    Less(u32, u32),
    Equal(u32),
    /// `= n`, for any `n` but these, which are in order.
    EqualNoneOf(Vec<u32>),
}

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Open,
    Action(Action),
    /// The branches are the part at the index and the one after it.
    If(Sensor, Test, usize),
}

/// A partly decided program, and how far its robot has run.
#[derive(Clone, Debug)]
struct Partial {
    round: usize,
    parts: Vec<Part>,
    place: Place,
    steps: u64,
    /// For Brent's test of a loop: an earlier place, the steps since, and after how many
    /// steps it is replaced.
    snapshot: Place,
    since: u64,
    brent_limit: u64,
}

/// Round `n` tries the programs of at most `n` conditions.
#[derive(Clone, Debug, Default)]
pub(super) struct Exhaustive {
    scope: Scope,
    /// For each round begun, how many of its partial programs are not known to fail.
    unrefuted: Vec<u64>,
    stack: Vec<Partial>,
    waiting: VecDeque<Partial>,
    /// The steps that fresh runs have made since a waiting one had its turn, to share work equally.
    waiting_share: u64,
    /// The memory that is left for partial programs. `None` once it has run out, which ends the
    /// enumeration.
    free_bytes: Option<usize>,
}

impl Exhaustive {
    pub(super) fn new(bytes: usize, scope: Scope) -> Self {
        Self {
            scope,
            free_bytes: Some(bytes),
            ..Self::default()
        }
    }

    /// Goes on as if a program that was found had failed, to look for quicker ones only.
    pub(super) fn require_quicker_than(&mut self, found: &Found) {
        self.unrefuted[found.round] -= 1;
        self.scope.max_steps = Some(found.steps.saturating_sub(1));
    }

    pub(super) fn is_out_of_memory(&self) -> bool {
        self.free_bytes.is_none()
    }

    /// Charges for a partial program that is to be stored. One that is dropped for want of memory
    /// stays unrefuted, so the lower bound still holds.
    fn charged(&mut self, partial: Partial) -> Option<Partial> {
        self.free_bytes = self.free_bytes?.checked_sub(partial.bytes());
        self.free_bytes.map(|_| partial)
    }

    /// No program with fewer conditions arrives.
    pub(super) fn lower_bound(&self) -> usize {
        self.unrefuted
            .iter()
            .take_while(|&&partials| partials == 0)
            .count()
    }

    /// Runs one partial program of fewer than `limit` conditions to its next choice, and adds to `work` what
    /// that took. Returns its program if it arrives.
    pub(super) fn advance(
        &mut self,
        course: &Course,
        limit: usize,
        work: &mut u64,
    ) -> Option<Found> {
        *work += 2;
        let mut partial = self
            .next_partial(course, limit)
            .filter(|partial| partial.round < limit)?;
        for _ in 0..MAX_STEPS_IN_A_ROW {
            if self
                .scope
                .max_steps
                .is_some_and(|most| partial.is_too_slow(course, most))
            {
                self.unrefuted[partial.round] -= 1;
                return None;
            }
            if partial.place.is_finish() {
                return Some(Found {
                    program: partial.program()?,
                    steps: partial.steps,
                    round: partial.round,
                });
            }
            *work += 1;
            let has_waited = partial.brent_limit >= MAX_STEPS_IN_A_ROW;
            if !has_waited {
                self.waiting_share += 1;
            }
            let reading = course.read(&partial.place);
            match partial.decide(reading) {
                Ok(action) if partial.loops_after(course, action) => {
                    self.unrefuted[partial.round] -= 1;
                    return None;
                }
                Ok(_) => {}
                Err(index) => {
                    self.split(partial, index, reading, course);
                    return None;
                }
            }
        }
        let partial = self.charged(partial)?;
        if self.waiting.len() < MAX_WAITING {
            self.waiting.push_back(partial)
        } else {
            self.stack.push(partial)
        }
        None
    }

    fn next_partial(&mut self, course: &Course, limit: usize) -> Option<Partial> {
        let round = self.unrefuted.len();
        if self.stack.is_empty() && round < limit {
            let place = course.start();
            self.unrefuted.push(1);
            let root = self.charged(Partial {
                round,
                parts: vec![Part::Open],
                place,
                steps: 0,
                snapshot: place,
                since: 0,
                brent_limit: 1,
            });
            self.stack.extend(root);
        }
        let partial = if (self.waiting_share >= MAX_STEPS_IN_A_ROW || self.stack.is_empty())
            && let Some(partial) = self.waiting.pop_front()
        {
            self.waiting_share = 0;
            Some(partial)
        } else {
            self.stack.pop()
        }?;
        self.free_bytes = self.free_bytes.map(|free| free + partial.bytes());
        Some(partial)
    }

    /// Pushes a partial program for each way in which the part at `index` can answer `reading`. The widest
    /// goes first, to be taken last, which keeps the stack shallow.
    fn split(&mut self, mut partial: Partial, index: usize, reading: Reading, course: &Course) {
        partial.snapshot = partial.place;
        partial.since = 0;
        partial.brent_limit = 1;
        let choices = match std::mem::replace(&mut partial.parts[index], Part::Open) {
            Part::If(sensor, test, branches) => {
                let value = sensor.value(reading);
                let tests = match test {
                    Test::Less(low, high) if value - low >= high - value => {
                        [Test::Less(low, value), Test::Less(value + 1, high)]
                    }
                    Test::Less(low, high) => [Test::Less(value + 1, high), Test::Less(low, value)],
                    Test::EqualNoneOf(mut others) => {
                        others.insert(others.partition_point(|&other| other < value), value);
                        [Test::EqualNoneOf(others), Test::Equal(value)]
                    }
                    Test::Equal(_) => return,
                };
                tests.map(|test| Part::If(sensor, test, branches)).into()
            }
            _ => {
                let mut choices = partial.choices_for(index, course);
                choices.retain(|part| self.scope.allows(part));
                choices
            }
        };
        self.unrefuted[partial.round] += choices.len() as u64;
        self.unrefuted[partial.round] -= 1;
        for part in choices {
            let mut next = partial.clone();
            if matches!(part, Part::If(_, _, branches) if branches == next.parts.len()) {
                next.parts.extend([Part::Open, Part::Open]);
            }
            next.parts[index] = part;
            let next = self.charged(next);
            self.stack.extend(next);
        }
    }
}

impl Scope {
    fn allows(&self, part: &Part) -> bool {
        match part {
            Part::Open => true,
            Part::Action(action) => !self.banned_actions.contains(action),
            Part::If(sensor, ..) => !self.banned_sensors.contains(sensor),
        }
    }
}

impl Partial {
    /// Whether it cannot arrive within `max_steps`, even if it went straight through every wall.
    fn is_too_slow(&self, course: &Course, max_steps: u64) -> bool {
        /// Rounding to the lattice makes a stride longer by fewer ticks than this.
        const ROUNDING: i64 = 16;
        let Some(steps_left) = max_steps.checked_sub(self.steps) else {
            return true;
        };
        let physics = course.physics(&self.place);
        let level = &physics.level;
        let stride = (physics.speed + ROUNDING) as u128;
        let reach = u128::from(steps_left) * stride + physics.radius as u128 + 1;
        let position = self.place.state.position.ticks();
        self.place.state.remaining().any(|index| {
            let has_other_goals = index == 0 && !level.other_goals().is_empty();
            let square = level.objectives()[index].square_to(position) as u128;
            !has_other_goals && square > reach.saturating_mul(reach)
        })
    }
    /// At least its size on any platform, with room for vectors that have doubled.
    fn bytes(&self) -> usize {
        const OWN_BYTES: usize = 512;
        const PART_BYTES: usize = 96;
        let part = |part: &Part| match part {
            Part::If(_, Test::EqualNoneOf(others), _) => PART_BYTES + size_of_val(&**others),
            _ => PART_BYTES,
        };
        OWN_BYTES + self.parts.iter().map(part).sum::<usize>()
    }

    /// What the open part at `index` can usefully become.
    fn choices_for(&self, index: usize, course: &Course) -> Vec<Part> {
        let mut parts = Vec::new();
        if self.parts.len() / 2 < self.round {
            let any = [Sensor::ObjectiveDistance, Sensor::LaserDistance]
                .into_iter()
                .flat_map(|sensor| {
                    [
                        (sensor, Test::EqualNoneOf(Vec::new())),
                        (sensor, Test::Less(1, u32::MAX)),
                    ]
                });
            let scans = (0..Scan::ALL.len() as u32)
                .filter(|&kind| kind != Scan::Robot as u32)
                .map(|kind| (Sensor::LaserScan, Test::Equal(kind)));
            parts.extend(
                any.chain(scans)
                    .map(|(sensor, test)| Part::If(sensor, test, self.parts.len())),
            );
        }
        // A program that never moves never arrives.
        let others = self
            .parts
            .iter()
            .filter(|part| matches!(part, Part::Open | Part::Action(Action::MoveForward)));
        let must_move = others.count() == 1;
        // Branches come in pairs from index 1, and two equal leaves would make a needless `IF`.
        let sibling = index
            .checked_sub(1)
            .map(|offset| &self.parts[(offset ^ 1) + 1]);
        let useful = |action: &Action| match action {
            Action::MoveForward => true,
            Action::ChangeObjective if !course.has_a_choice_of_objectives => false,
            _ => !must_move,
        };
        parts.extend(
            Action::ALL
                .into_iter()
                .rev()
                .filter(useful)
                .map(Part::Action)
                .filter(|leaf| Some(leaf) != sibling),
        );
        parts
    }

    /// The action for a reading, or the index of the part that is too undecided to tell.
    fn decide(&self, reading: Reading) -> Result<Action, usize> {
        let mut index = 0;
        loop {
            let (value, test, branches) = match &self.parts[index] {
                Part::Open => return Err(index),
                Part::Action(action) => return Ok(*action),
                Part::If(sensor, test, branches) => (sensor.value(reading), test, branches),
            };
            let holds = match test {
                Test::Less(low, high) if !(low..high).contains(&&value) => value < *low,
                Test::Equal(number) => value == *number,
                Test::EqualNoneOf(others) if others.binary_search(&value).is_ok() => false,
                _ => return Err(index),
            };
            index = branches + usize::from(!holds);
        }
    }

    fn loops_after(&mut self, course: &Course, action: Action) -> bool {
        let next = course.after(self.place, action);
        let repeats = next == self.place || next == self.snapshot;
        self.place = next;
        self.steps += 1;
        self.since += 1;
        if self.since == self.brent_limit {
            self.snapshot = next;
            self.since = 0;
            self.brent_limit *= 2;
        }
        repeats
    }

    /// One of the programs that it stands for.
    fn program(&self) -> Option<Program> {
        let mut builder = ProgramBuilder::new();
        let mut next = vec![0];
        while let Some(index) = next.pop() {
            match self.parts[index] {
                Part::Open => builder.action(Action::MoveForward),
                Part::Action(action) => builder.action(action),
                Part::If(sensor, ref test, branches) => {
                    next.extend([branches + 1, branches]);
                    builder.condition(match *test {
                        Test::Less(low, _) => sensor.condition(Comparison::Less, low),
                        Test::Equal(number) => sensor.condition(Comparison::Equal, number),
                        Test::EqualNoneOf(_) => sensor.condition(Comparison::Equal, u32::MAX),
                    })
                }
            };
        }
        builder.build().ok()
    }
}
