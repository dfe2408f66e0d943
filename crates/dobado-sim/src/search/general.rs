//! Looks for a general program: one that reads only the laser, and so cannot learn a level by heart.
//!
//! Such a program is a table of an action for each `laserDistance`. The search starts from a
//! given table, and climbs: it takes a level in which the robot fails, changes the
//! action for a distance that the run read, and keeps the change if the levels together are better
//! off. A failing run is scored by the ground that it covers, since the way round a wall often
//! leads away from the objective. Only the levels that read a changed distance are run again.
//! A climb mostly ends soon or never, so one that has stalled begins again.

use std::iter::empty;

use dobado_lang::{Action, Comparison, Condition, Program, ProgramBuilder, Reading, Scan};
use parlour_base::Random;

use super::budget::PIECE;
use super::trial::steps_in_a_radius;
use crate::geometry::{TICKS, Vector};

use crate::run::{Physics, State};

/// How many distances a table tells apart. The last stands for all greater ones too.
const DISTANCES: usize = 1024;

/// The most cells along a side of the grid on which covered ground is counted.
const GRID_SIDE: usize = 128;

/// The loss of a run that fails and covers nothing. Covering all halves it; arriving ends it.
const MAX_LOSS: u64 = 1 << 20;

/// A run that covers no new cell is given up after it could have gone this many cell sides for each
/// cell that it has covered: enough to go back along all their walls.
const SIDES_PER_CELL: i64 = 6;

/// A change picks one of the last 2 entries that a failing run read, doubled fewer times than this.
const WINDOW_SIZES: usize = 8;

/// The first climb has stalled after so many changes in a row that were not kept. Each later one
/// waits for that many more.
const PATIENCE: u64 = 500;

/// The most units of a stride that make a change wider.
const MAX_STRIDE: i64 = 64;

/// Setting up a run's record costs about one step for each so many entries.
const ENTRIES_PER_STEP: u64 = 32;

const ACTIONS: [Action; 3] = [Action::MoveForward, Action::TurnLeft, Action::TurnRight];

/// The action for each distance of an objective, and then for each distance of anything else.
#[derive(Clone, Debug)]
struct Table(Vec<Action>);

impl Table {
    const ENTRIES: usize = 2 * DISTANCES;

    fn entry(scan: Scan, distance: u32) -> usize {
        usize::from(scan != Scan::Objective) * DISTANCES + (distance as usize).min(DISTANCES - 1)
    }

    /// What a program does at each distance of an objective and of an obstacle.
    fn of(program: &Program) -> Self {
        let readings = |scan| (0..DISTANCES as u32).map(move |far| Reading::new(scan, far, 0));
        let readings = readings(Scan::Objective).chain(readings(Scan::Obstacle));
        Self(readings.map(|reading| program.decide(reading)).collect())
    }

    fn program(&self) -> Option<Program> {
        let mut builder = ProgramBuilder::new();
        builder.condition(Condition::LaserScan(Scan::Objective));
        for half in self.0.chunks(DISTANCES) {
            let mut end = 0;
            for run in half.chunk_by(Action::eq) {
                end += run.len();
                if end < DISTANCES {
                    builder.condition(Condition::LaserDistance(Comparison::Less, end as u32));
                }
                builder.action(run[0]);
            }
        }
        builder.build().ok()
    }
}

/// How a table did in one level.
#[derive(Clone, Debug)]
struct Record {
    level: usize,
    loss: u64,
    /// The entries that were read, in the order in which each was last read.
    entries: Vec<u16>,
}

/// A table's run in one level.
#[derive(Clone, Debug)]
struct Run {
    level: usize,
    state: State,
    previous: State,
    steps: u64,
    /// For each entry, the last step that read it; 0 if none has.
    last_read: Vec<u64>,
    /// In ticks: the side of a maze's cell, unless the arena is very large.
    cell_side: i64,
    columns: i64,
    visited: Vec<bool>,
    covered: u64,
    /// The step at which it is given up, unless it covers new ground before.
    deadline: u64,
}

impl Run {
    fn new(level: usize, physics: &Physics) -> Self {
        let Vector { x, y } = physics.level.arena().size();
        let cell_side = (4 * physics.radius).max(x.max(y) / GRID_SIDE as i64 + 1);
        let columns = x / cell_side + 1;
        let rows = y / cell_side + 1;
        Self {
            level,
            state: physics.start(),
            previous: physics.start(),
            steps: 0,
            last_read: vec![0; Table::ENTRIES],
            cell_side,
            columns,
            visited: vec![false; (columns * rows) as usize],
            covered: 0,
            deadline: u64::MAX,
        }
    }

    /// Runs on for one piece of work, and returns whether the run is over.
    fn advance(&mut self, physics: &Physics, table: &Table) -> bool {
        for _ in 0..PIECE {
            self.note_cell(physics);
            if self.state.has_arrived() || self.steps >= self.deadline {
                return true;
            }
            self.steps += 1;
            let hit = physics.laser(&self.state, empty());
            let entry = Table::entry(hit.scan, physics.beyond_rim(hit.ticks()));
            self.last_read[entry] = self.steps;
            let before = [self.previous, self.state];
            self.previous = self.state;
            physics.apply(&mut self.state, table.0[entry], empty());
            // The usual ways to fail: stuck, or turning left and right by turns.
            if before.contains(&self.state) {
                return true;
            }
        }
        false
    }

    fn note_cell(&mut self, physics: &Physics) {
        let at = self.state.position.ticks() - physics.level.arena().min().ticks();
        let cell = at.y / self.cell_side * self.columns + at.x / self.cell_side;
        if !std::mem::replace(&mut self.visited[cell as usize], true) {
            self.covered += 1;
            let lengths = SIDES_PER_CELL * self.cell_side / physics.radius;
            let per_cell = lengths as u64 * steps_in_a_radius(physics) as u64
                + u64::from(360 / physics.turn.min(360 - physics.turn));
            self.deadline = self.steps + per_cell * (self.covered + 1);
        }
    }

    fn record(&self) -> Record {
        let was_read = |&entry: &u16| self.last_read[usize::from(entry)] > 0;
        let mut entries: Vec<u16> = (0..Table::ENTRIES as u16).filter(was_read).collect();
        entries.sort_unstable_by_key(|&entry| self.last_read[usize::from(entry)]);
        let loss = if self.state.has_arrived() {
            0
        } else {
            MAX_LOSS - MAX_LOSS / 2 * self.covered / self.visited.len() as u64
        };
        Record {
            level: self.level,
            loss,
            entries,
        }
    }
}

/// A changed table that is being tried.
#[derive(Clone, Debug)]
struct Change {
    table: Table,
    /// The levels yet to be run, the next one last.
    pending: Vec<usize>,
    run: Option<Run>,
    records: Vec<Record>,
    /// By how much the loss has fallen in the levels run so far.
    gain: i64,
}

#[derive(Clone, Debug)]
pub(super) struct GeneralSearch {
    start: Table,
    table: Table,
    /// For each level.
    records: Vec<Record>,
    change: Option<Change>,
    climbs: u64,
    /// The changes proposed since one was last kept.
    proposals: u64,
    /// The work that it has done.
    pub(super) work: u64,
}

impl GeneralSearch {
    pub(super) fn new(start: &Program, levels: usize) -> Self {
        let table = Table::of(start);
        let mut search = Self {
            start: table.clone(),
            table,
            records: Vec::new(),
            change: None,
            climbs: 0,
            proposals: 0,
            work: 0,
        };
        search.begin_climb(levels);
        search
    }

    fn begin_climb(&mut self, levels: usize) {
        // Worse than any run, so that the first table is kept.
        let untried = |level| Record {
            level,
            loss: MAX_LOSS + 1,
            entries: Vec::new(),
        };
        self.records = (0..levels).map(untried).collect();
        self.change = Some(Change::new(self.start.clone(), (0..levels).rev().collect()));
        self.climbs += 1;
    }

    /// Does one piece of work. Returns the program once it arrives in every level.
    pub(super) fn advance(&mut self, levels: &[Physics], random: &mut Random) -> Option<Program> {
        self.work += 1;
        let Some(mut change) = self.change.take() else {
            self.proposals += 1;
            if self.proposals > PATIENCE * self.climbs {
                self.begin_climb(levels.len());
            } else {
                self.change = self.propose(levels, random);
            }
            return None;
        };
        let mut run = match change.run.take() {
            Some(run) => run,
            None => {
                let level = change.pending.pop()?;
                self.work += Table::ENTRIES as u64 / ENTRIES_PER_STEP;
                Run::new(level, &levels[level])
            }
        };
        let before = run.steps;
        let is_over = run.advance(&levels[run.level], &change.table);
        self.work += run.steps - before;
        if is_over {
            let record = run.record();
            change.gain += self.records[run.level].loss as i64 - record.loss as i64;
            change.records.push(record);
            // Failing levels come first, so a change that is behind is unlikely to catch up.
            if change.gain <= 0 {
                return None;
            }
            if change.pending.is_empty() {
                return self.keep(change);
            }
        } else {
            change.run = Some(run);
        }
        self.change = Some(change);
        None
    }

    fn keep(&mut self, change: Change) -> Option<Program> {
        self.table = change.table;
        self.proposals = 0;
        for record in change.records {
            let level = record.level;
            self.records[level] = record;
        }
        if self.records.iter().any(|record| record.loss > 0) {
            return None;
        }
        self.table.program()
    }

    /// Another action for a few distances, most likely ones that a failing run read near its end.
    fn propose(&mut self, levels: &[Physics], random: &mut Random) -> Option<Change> {
        self.work += self.records.len() as u64;
        let failures: Vec<&Record> = self.records.iter().filter(|it| it.loss > 0).collect();
        let failure = failures.get(random.below(failures.len()))?;
        let window = (2 << random.below(WINDOW_SIZES)).min(failure.entries.len());
        let start = usize::from(*failure.entries.iter().rev().nth(random.below(window))?);
        // A quick robot passes over distances, so it takes a wider range to matter.
        let stride = (levels[failure.level].speed / TICKS).clamp(1, MAX_STRIDE) as usize;
        let width = 1 + random.below(2 * stride);
        let start = start.saturating_sub(random.below(width));
        let range = start..Table::ENTRIES.min(start + width);

        let mut table = self.table.clone();
        table.0[range.clone()].fill(ACTIONS[random.below(ACTIONS.len())]);
        let is_changed = |&entry: &u16| {
            let entry = usize::from(entry);
            range.contains(&entry) && table.0[entry] != self.table.0[entry]
        };
        let affected = |record: &&Record| record.entries.iter().any(is_changed);
        let mut affected: Vec<&Record> = self.records.iter().filter(affected).collect();
        affected.sort_by_key(|record| (record.level == failure.level, record.loss));
        let pending = affected.iter().map(|record| record.level).collect();
        Some(Change::new(table, pending))
    }
}

impl Change {
    fn new(table: Table, pending: Vec<usize>) -> Self {
        Self {
            table,
            pending,
            run: None,
            records: Vec::new(),
            gain: 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Builtin;

    #[test]
    fn the_first_table_is_the_whole_wall_follower() {
        let program = Table::of(&Builtin::WALL_FOLLOWER.program()).program();
        assert_eq!(program, Some(Builtin::WALL_FOLLOWER.program()));
    }
}
