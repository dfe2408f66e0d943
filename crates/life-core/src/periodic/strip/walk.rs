//! The depth-first walk of one strip, a row at a time.
//!
//! A visit walks all that lies below one path. With a limit on length it turns back there. Without
//! one it turns back at a state that is among its own ancestors, since the shortest ship repeats none.
//! The memo only skips states that lead to no ship, so which ship a visit finds does not depend on the
//! visits before it.

use std::ops::Range;
use std::sync::Arc;

use super::lookahead::{Lookahead, Surroundings};
use super::memo::{Mark, Memo, State};
use super::sequence::{Neighbours, Sequence};
use super::shape::Row;
use super::tables::Tables;

/// A dead state is remembered only if it cost more work than this. Smaller ones would crowd the memo
/// out of the caches.
const MIN_DEAD_WORK: u64 = 128;

/// How many rows of the ship the lookahead reaches past the last that is chosen.
const LOOKAHEAD_ROWS: usize = 3;

/// The lists into which the ancestors are hashed.
const SLOTS: usize = 1 << 10;
const NO_LEVEL: u32 = u32::MAX;

/// An odd number with well-mixed bits, as the base of the rolling hash.
const HASH_BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// The length of a partial that repeats a state, and so can go on for ever.
const ENDLESS: usize = u32::MAX as usize;

/// What all walks of one strip share.
#[derive(Debug)]
pub(super) struct Ground {
    pub tables: Tables,
    pub sequence: Arc<Sequence>,
    /// The rows that are settled in advance, by index. There is a place for each up to the origin.
    pub given: Vec<Option<Row>>,
    /// Whether the row at the origin must be the first that is not empty.
    pub starts_at_origin: bool,
    /// Whether a ship's mirror image is a ship too, and need not be sought.
    pub skips_mirror_images: bool,
}

/// The node at which the row of one index is chosen.
#[derive(Clone, Debug, Default)]
struct Level {
    /// The index modulo the period.
    phase: usize,
    /// The entries of the candidates that are still to be tried, and of the one in hand.
    untried: Range<usize>,
    chosen: Range<usize>,
    /// The height of the lookahead's stack before a candidate is tried.
    stack: usize,
    /// The rolling hash of the last 2P rows.
    rolling: u64,
    /// The level before it in the same list of ancestors.
    same_slot: u32,
    /// How many rows before it are empty.
    empty_rows: usize,
    /// A bit for each subperiod that the rows so far have.
    subperiods: u8,
    /// Whether the rows so far are their own mirror image, where such images are skipped.
    is_mirrored: bool,
    /// The highest index that has been reached from it.
    deepest: usize,
    /// Whether a way on from it has met the limit or a repeated state.
    is_open: bool,
    /// The walk's work when it began to try the candidates, if its result is to be remembered.
    work_before: Option<u64>,
}

/// Why a visit has paused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pause {
    Spent,
    /// The rows in hand are a whole ship.
    Ship,
    Finished,
}

#[derive(Clone, Debug)]
pub(super) struct Walk {
    ground: Arc<Ground>,
    pub rows: Vec<Row>,
    /// One for each row, and one for the row that is to be chosen next.
    levels: Vec<Level>,
    lookahead: Lookahead,
    /// For each index whose candidates have been found, their entries.
    candidates: Vec<Range<usize>>,
    /// The last level in each list of ancestors.
    slots: Vec<u32>,
    /// What a row that leaves the window has been multiplied by in the rolling hash.
    leaving_factor: u64,
    memo: Memo,
    /// The index of the visit's root, and the index at which it turns back.
    root: usize,
    limit: Option<usize>,
    /// Whether the node in hand has not been looked at.
    is_new: bool,
    pub has_met_limit: bool,
    /// The length of the longest partial, and its rows if this walk has just found it.
    pub record: usize,
    pub longest: Option<Vec<Row>>,
    pub work: u64,
}

impl Walk {
    /// The memo gets `memory` bytes.
    pub(super) fn new(ground: Arc<Ground>, memory: u64) -> Self {
        let sequence = &*ground.sequence;
        let start = sequence.start();
        let level = Level {
            untried: 0..1,
            chosen: 0..1,
            stack: 1,
            same_slot: NO_LEVEL,
            subperiods: (1 << sequence.subperiods.len()) - 1,
            is_mirrored: ground.skips_mirror_images,
            ..Level::default()
        };
        Self {
            rows: vec![0; start],
            levels: vec![level; start + 1],
            lookahead: Lookahead::new(&ground.tables),
            candidates: vec![0..1; start + sequence.period],
            slots: vec![NO_LEVEL; SLOTS],
            leaving_factor: HASH_BASE.wrapping_pow(sequence.window() as u32),
            memo: Memo::new(sequence.window(), memory),
            root: start,
            limit: None,
            is_new: false,
            has_met_limit: false,
            record: 0,
            longest: None,
            work: 0,
            ground,
        }
    }

    /// Its bytes beside the memo.
    pub(super) fn bytes(&self) -> u64 {
        let levels = 2 * self.levels.capacity() * (size_of::<Level>() + 32);
        self.lookahead.bytes() + levels as u64
    }

    /// Cuts the tree, a level at a time, into about `wanted` paths, in depth-first order.
    pub(super) fn split(&mut self, wanted: usize) -> Vec<Vec<Row>> {
        let mut paths = vec![self.rows.clone()];
        let mut count = 1;
        let last = self.ground.given.len() + self.ground.sequence.window();
        for length in self.rows.len()..last {
            let mut longer = Vec::new();
            for path in paths {
                let children = if count < wanted && path.len() == length {
                    self.children(&path)
                } else {
                    Vec::new()
                };
                if children.is_empty() {
                    // A dead end stays, since it may be the longest partial.
                    longer.push(path);
                } else {
                    count += children.len() - 1;
                    longer.extend(children);
                }
            }
            paths = longer;
        }
        paths
    }

    fn children(&mut self, path: &[Row]) -> Vec<Vec<Row>> {
        self.go_to(path);
        let mut children = Vec::new();
        while !self.has_ended()
            && let Some(entries) = self.take_candidate()
        {
            if self.descend(entries) {
                children.push(self.rows.clone());
                self.ascend();
            }
        }
        children
    }

    /// Starts a visit below a path of the split, which turns back at the index `limit`.
    pub(super) fn begin_visit(&mut self, path: &[Row], limit: Option<usize>) {
        self.go_to(path);
        self.root = path.len();
        self.limit = limit;
        self.is_new = true;
    }

    /// Takes the node of a path in hand, with all its candidates untried.
    fn go_to(&mut self, path: &[Row]) {
        while !path.starts_with(&self.rows) {
            self.ascend();
        }
        self.restart_level();
        for &row in &path[self.rows.len()..] {
            let mut entries = 0..0;
            while let Some(next) = self.take_candidate() {
                if self.lookahead.entries[next.start].candidate == row {
                    entries = next;
                    break;
                }
            }
            let is_alive = self.descend(entries);
            debug_assert!(is_alive, "the split has been this way");
        }
    }

    fn restart_level(&mut self) {
        let index = self.rows.len();
        let level = &mut self.levels[index];
        level.untried = self.candidates[index].clone();
        level.deepest = index;
        level.is_open = false;
        level.work_before = None;
    }

    /// Goes on with the visit until the work reaches `end`.
    pub(super) fn resume(&mut self, end: u64) -> Pause {
        while self.work < end {
            if self.is_new {
                self.is_new = false;
                if self.has_ended() && self.levels[self.rows.len()].subperiods == 0 {
                    return Pause::Ship;
                }
                self.examine();
            }
            if let Some(entries) = self.take_candidate() {
                self.is_new = self.descend(entries);
                continue;
            }
            self.remember();
            if self.rows.len() == self.root {
                return Pause::Finished;
            }
            self.ascend();
        }
        Pause::Spent
    }

    /// Whether the rows in hand end in an empty state.
    #[inline]
    fn has_ended(&self) -> bool {
        let index = self.rows.len();
        self.levels[index].empty_rows >= self.ground.sequence.window()
            && index > self.ground.given.len()
    }

    /// Looks at a new node, and drops its candidates if they need not be tried.
    #[inline]
    fn examine(&mut self) {
        let index = self.rows.len();
        self.note_partial(index);
        let known = if self.has_ended() {
            // A ship of a shorter period.
            Some(Mark::Dead { height: 0 })
        } else if index < self.ground.given.len() {
            // Here more than the state decides what may follow.
            return;
        } else if self.room() == 0 {
            Some(Mark::Open { room: 0 })
        } else if self.limit.is_none() && self.repeats_an_ancestor() {
            self.note_partial(ENDLESS);
            Some(Mark::Open { room: u32::MAX })
        } else {
            self.recall()
        };
        let level = &mut self.levels[index];
        match known {
            Some(Mark::Dead { height }) => level.deepest += height as usize,
            Some(Mark::Open { .. }) => {
                level.is_open = true;
                self.has_met_limit |= self.limit.is_some();
            }
            None => {
                level.work_before = Some(self.work);
                return;
            }
        }
        level.untried = 0..0;
    }

    #[inline]
    fn note_partial(&mut self, length: usize) {
        if length > self.record {
            self.record = length;
            self.longest = Some(self.rows.clone());
        }
    }

    /// How many more rows the limit allows.
    #[inline]
    fn room(&self) -> u32 {
        let room = |limit: usize| limit.saturating_sub(self.rows.len()) as u32;
        self.limit.map_or(u32::MAX, room)
    }

    /// The mark of the state in hand, if it shows that walking on would change nothing.
    #[inline]
    fn recall(&self) -> Option<Mark> {
        let index = self.rows.len();
        let mark = self.memo.get(self.state(index))?;
        let holds = match mark {
            Mark::Dead { height } => {
                // The lookahead also draws on rows before the state, so it may notice the same dead
                // end later this time.
                let reach = index + height as usize + LOOKAHEAD_ROWS * self.ground.sequence.period;
                reach <= self.record && self.limit.is_none_or(|limit| reach < limit)
            }
            Mark::Open { room } => room >= self.room(),
        };
        holds.then_some(mark)
    }

    /// Notes what has become of the node in hand, whose candidates have all been tried.
    #[inline]
    fn remember(&mut self) {
        let index = self.rows.len();
        let level = &self.levels[index];
        let mark = match level.work_before {
            Some(_) if level.is_open => Mark::Open { room: self.room() },
            Some(before) if self.work - before > MIN_DEAD_WORK => Mark::Dead {
                height: (level.deepest - index) as u32,
            },
            _ => return,
        };
        let state = state(&self.ground.sequence, &self.rows, level);
        self.memo.insert(state, mark);
    }

    #[inline]
    fn state(&self, index: usize) -> State<'_> {
        state(
            &self.ground.sequence,
            &self.rows[..index],
            &self.levels[index],
        )
    }

    #[inline]
    fn repeats_an_ancestor(&self) -> bool {
        let index = self.rows.len();
        let own = self.state(index);
        let mut ancestor = self.levels[index].same_slot;
        let first = self.root.max(self.ground.given.len());
        while ancestor != NO_LEVEL && ancestor as usize >= first {
            let other = self.state(ancestor as usize);
            if other.hash == own.hash && other.tag == own.tag && other.rows == own.rows {
                return true;
            }
            ancestor = self.levels[ancestor as usize].same_slot;
        }
        false
    }

    /// The entries of the next candidate that is worth trying.
    #[inline]
    fn take_candidate(&mut self) -> Option<Range<usize>> {
        let ground = &*self.ground;
        let index = self.rows.len();
        let level = &mut self.levels[index];
        loop {
            let untried = &self.lookahead.entries[level.untried.clone()];
            let row = untried.first()?.candidate;
            let count = untried.iter().take_while(|it| it.candidate == row).count();
            let first = level.untried.start;
            level.untried.start += count;
            let is_late = row == 0 && index == ground.sequence.origin() && ground.starts_at_origin;
            let is_image = level.is_mirrored && ground.tables.shape.reversed(row) < row;
            if !is_late && !is_image {
                return Some(first..first + count);
            }
        }
    }

    /// Chooses a candidate, unless the lookahead then finds a later row with none.
    #[inline]
    fn descend(&mut self, entries: Range<usize>) -> bool {
        let index = self.rows.len();
        let row = self.lookahead.entries[entries.start].candidate;
        let level = &mut self.levels[index];
        level.chosen = entries;
        self.lookahead.truncate(level.stack);
        self.rows.push(row);
        let ground = &*self.ground;
        if self.candidates.len() <= index + ground.sequence.period {
            self.candidates.push(0..0);
        }
        for neighbours in &ground.sequence.ready[level.phase] {
            let round = surroundings(ground, &self.rows, &self.levels, neighbours);
            let first = self.lookahead.entries.len();
            self.work += self.lookahead.push_candidates(&ground.tables, &round);
            let entries = first..self.lookahead.entries.len();
            if entries.is_empty() {
                self.rows.pop();
                return false;
            }
            self.candidates[index + neighbours.ahead] = entries;
        }
        self.push_level(row);
        true
    }

    /// Adds the level below the row that has just been chosen.
    #[inline]
    fn push_level(&mut self, row: Row) {
        let sequence = &*self.ground.sequence;
        let index = self.rows.len();
        let parent = &self.levels[index - 1];
        let mut subperiods = parent.subperiods;
        if subperiods != 0 {
            for (bit, &distance) in sequence.subperiods.iter().enumerate() {
                let has_twin = parent.phase % sequence.ties >= distance;
                if has_twin && self.rows[index - 1 - distance] != row {
                    subperiods &= !(1 << bit);
                }
            }
        }
        let leaving = u64::from(self.rows[index - 1 - sequence.window()]);
        let rolling = (parent.rolling.wrapping_mul(HASH_BASE))
            .wrapping_add(row.into())
            .wrapping_sub(leaving.wrapping_mul(self.leaving_factor));
        let phase = parent.phase + 1;
        let level = Level {
            phase: if phase == sequence.period { 0 } else { phase },
            untried: self.candidates[index].clone(),
            chosen: 0..0,
            stack: self.lookahead.entries.len(),
            rolling,
            same_slot: std::mem::replace(&mut self.slots[slot(rolling)], index as u32),
            empty_rows: if row == 0 { parent.empty_rows + 1 } else { 0 },
            subperiods,
            is_mirrored: parent.is_mirrored && self.ground.tables.shape.reversed(row) == row,
            deepest: index,
            is_open: false,
            work_before: None,
        };
        self.levels.push(level);
        self.work += 1;
    }

    #[inline]
    fn ascend(&mut self) {
        self.rows.pop();
        let Some(level) = self.levels.pop() else {
            return;
        };
        self.slots[slot(level.rolling)] = level.same_slot;
        let parent = &mut self.levels[self.rows.len()];
        parent.deepest = parent.deepest.max(level.deepest);
        parent.is_open |= level.is_open;
    }
}

/// Spreads a rolling hash, whose low bits depend only on the rows' low bits.
#[inline]
fn mixed(rolling: u64) -> u64 {
    let product = rolling.wrapping_mul(HASH_BASE);
    product ^ product >> 32
}

#[inline]
fn slot(rolling: u64) -> usize {
    mixed(rolling) as usize % SLOTS
}

/// The state at the level that follows some rows.
#[inline]
fn state<'a>(sequence: &Sequence, rows: &'a [Row], level: &Level) -> State<'a> {
    // Without ties the sequence looks the same from every index.
    let phase = if sequence.ties > 1 { level.phase } else { 0 };
    State {
        rows: &rows[rows.len() - sequence.window()..],
        tag: (phase as u32) << 9 | u32::from(level.is_mirrored) << 8 | u32::from(level.subperiods),
        hash: mixed(level.rolling),
    }
}

#[inline]
fn surroundings(
    ground: &Ground,
    rows: &[Row],
    levels: &[Level],
    neighbours: &Neighbours,
) -> Surroundings {
    let period = ground.sequence.period;
    let index = rows.len() - 1 + neighbours.ahead;
    let [earlier, earliest] = neighbours.earlier.map(|distance| index - distance);
    let given = |index: usize| ground.given.get(index).copied().flatten();
    Surroundings {
        above: [rows[index - 2 * period], rows[index - period]],
        above_next: rows[index + neighbours.next - period],
        earlier: [rows[earlier - period], rows[earlier]],
        earliest: rows[earliest],
        sources: levels[earlier].chosen.clone(),
        given: given(index),
        given_support: given(earlier + period),
        given_source: rows.get(earliest + period).copied(),
    }
}
