//! Depth-first evaluation of a game tree, which can pause anywhere.
//!
//! The walk is the plain memoised recursion, so it lists no option that it does not need. But it
//! recurses only a few levels on the machine's stack. Past those, or when the budget ends, each level
//! saves its position and how many options it has listed, and the walk goes on from the deepest one.
//!
//! The values of a position's options are kept on two stacks that all levels share: small values
//! as a flag each in `marks`, from which the mex is read, and any others as a list in `values`.

use std::hash::Hash;

use super::batch::{Batch, MAX_BATCH};
use super::goal::{Folder, Goal, LOST, WON};
use super::impartial::Impartial;
use super::scan::Engine;
use super::table::{Table, UNKNOWN};
use crate::budget::{Budget, SolveError, fits};
use crate::misere::Genus;
use crate::outcome::{Convention, Outcome};

/// The most levels on the machine's stack, and the most bytes of their options. A level that is
/// saved must list its options again, so more levels are faster, but they need more stack.
const MAX_LEVELS: usize = 64;
const MAX_LEVEL_BYTES: usize = 1 << 17;
/// An outcome lists one option ahead for each so many that it has needed.
const NEEDED_PER_SPARE: usize = 2;
/// How many further options are checked for a known win, before an unsolved one is searched.
const LOOK_AHEAD: usize = 64;
/// Looking ahead goes on while one look in so many finds a win; otherwise it is only sampled.
const LOOKS_PER_WIN: u64 = 16;

/// Theory that gives the genus of some positions. A walk that has it cannot tell tameness.
pub(crate) trait KnownGenus<P>: Default {
    fn genus(&self, position: &P) -> Option<Genus>;
}

impl<P> KnownGenus<P> for () {
    fn genus(&self, _: &P) -> Option<Genus> {
        None
    }
}

/// How far the options of a position have been listed.
#[derive(Clone, Copy, Debug)]
struct Tally {
    listed: usize,
    /// Where their values start in `marks` and in `values`.
    marks: usize,
    values: usize,
}

/// A level that has left the machine's stack.
#[derive(Clone, Debug)]
struct Frame<P> {
    position: P,
    tally: Tally,
}

/// Why the levels leave the machine's stack.
#[derive(Clone, Copy)]
enum Stop {
    Depth,
    Budget,
    Memory,
}

#[derive(Clone, Debug)]
pub(crate) struct Walk<P, K = ()> {
    pub(crate) known_genus: K,
    tables: [Table<P>; Goal::COUNT],
    use_memo: bool,
    /// The work of listing one option.
    pub(crate) price: u64,
    goal: Goal,
    /// The bytes that the present question may hold, and the options that it may still list.
    room: u64,
    allowance: u64,
    frames: Vec<Frame<P>>,
    /// The bytes that the positions in `frames` have allocated.
    allocated: u64,
    marks: Vec<u8>,
    values: Vec<u32>,
    /// How many flags the next position gets, and the greatest mex so far.
    mark_width: usize,
    greatest_mex: usize,
    /// The chances to look ahead so far, the looks, and the wins that those found.
    chances: u64,
    looks: u64,
    wins_ahead: u64,
    folder: Folder,
}

/// Whether a position is on a path. By Brent's method it looks at one frame only: a path that
/// circles meets the frame at the last power of two again.
pub(super) fn circles<F>(path: &[F], is_same: impl FnOnce(&F) -> bool) -> bool {
    path.len()
        .checked_ilog2()
        .is_some_and(|log| is_same(&path[(1 << log) - 1]))
}

impl<P: Clone + Eq + Hash, K: KnownGenus<P>> Engine<P> for Walk<P, K> {
    /// Asked the same as when the budget last ended, it goes on. After any other error it has
    /// forgotten all, since full tables would refuse every later question too.
    #[inline]
    fn value(
        &mut self,
        game: &impl Impartial<Position = P>,
        (goal, position): (Goal, P),
        room: u64,
        budget: &mut Budget,
    ) -> Result<u32, SolveError> {
        let root = game.canonical(position);
        let solved = self.tables[goal as usize].get(game, &root);
        if let Some(value) = solved.or_else(|| by_theory(game, goal, &root)) {
            return Ok(value);
        }
        let is_paused = self
            .frames
            .first()
            .is_some_and(|first| first.position == root);
        if !is_paused || goal != self.goal {
            self.frames.clear();
            self.marks.clear();
            self.values.clear();
            self.allocated = 0;
            self.goal = goal;
            let tally = self.new_tally();
            self.save(game, root, tally);
        }
        self.room = room;
        let allowed = budget.left().div_ceil(self.price);
        self.allowance = allowed;
        let value = if goal == Goal::Outcome {
            self.run::<true>(game)
        } else {
            self.run::<false>(game)
        };
        budget.spend((allowed - self.allowance).saturating_mul(self.price));
        if matches!(value, Err(SolveError::Memory { .. } | SolveError::Cycle)) {
            self.forget();
        }
        value
    }

    fn price(&self) -> u64 {
        self.price
    }
}

/// Whether an option's value, which may be [`UNKNOWN`], is dealt with by a flag at most. If so, that
/// flag is set.
#[inline(always)]
fn is_plain<const IS_OUTCOME: bool>(value: u32, marks: &mut [u8]) -> bool {
    if IS_OUTCOME {
        return value == WON;
    }
    let Some(mark) = marks.get_mut(value as usize) else {
        return false;
    };
    *mark = 1;
    true
}

/// An iterator past its first items. Taking it by value lets the caller keep its own in registers.
#[inline(never)]
fn skipped<I: Iterator>(mut items: I, count: usize) -> I {
    items.nth(count - 1);
    items
}

#[inline]
fn by_theory<G: Impartial>(game: &G, goal: Goal, position: &G::Position) -> Option<u32> {
    if goal != Goal::Outcome {
        return None;
    }
    game.known_outcome(position).map(|outcome| match outcome {
        Outcome::Winning => WON,
        Outcome::Losing => LOST,
    })
}

impl<P: Clone + Eq + Hash, K: KnownGenus<P>> Walk<P, K> {
    pub(crate) fn new(use_memo: bool, price: u64) -> Self {
        Self {
            known_genus: K::default(),
            tables: std::array::from_fn(|_| Table::new()),
            use_memo,
            price,
            goal: Goal::Outcome,
            room: 0,
            allowance: 0,
            frames: Vec::new(),
            allocated: 0,
            marks: Vec::new(),
            values: Vec::new(),
            mark_width: 0,
            greatest_mex: 0,
            chances: 0,
            looks: 0,
            wins_ahead: 0,
            folder: Folder::default(),
        }
    }

    /// The most bytes held. A vector that grows is held three times over while it moves.
    pub(crate) fn bytes(&self) -> u64 {
        let stacks =
            size_of_val(&self.frames[..]) + self.marks.len() + size_of_val(&self.values[..]);
        let tables: u64 = self.tables.iter().map(Table::bytes).sum();
        3 * stacks as u64 + self.allocated + self.folder.bytes() + tables
    }

    /// Frees all memory.
    pub(crate) fn forget(&mut self) {
        *self = Self::new(self.use_memo, self.price);
    }

    /// The genus that a value of [`Goal::Genus`] stands for, and whether its position is tame.
    pub(crate) fn genus(&self, value: u32) -> &(Genus, bool) {
        self.folder.genus(value)
    }

    /// Solves the saved levels, from the deepest.
    fn run<const IS_OUTCOME: bool>(
        &mut self,
        game: &impl Impartial<Position = P>,
    ) -> Result<u32, SolveError> {
        let levels = (MAX_LEVEL_BYTES / size_of::<Batch<P>>()).clamp(1, MAX_LEVELS);
        let mut last_option = None;
        while let Some(Frame { position, tally }) = self.frames.pop() {
            self.allocated -= game.allocated_bytes(&position) as u64;
            let first_new = self.frames.len();
            match self.visit::<IS_OUTCOME>(game, position, tally, last_option.take(), levels) {
                Ok(value) => last_option = Some(value),
                Err(Stop::Memory) => return Err(SolveError::Memory { limit: self.room }),
                Err(Stop::Depth) => self.order_and_check(first_new)?,
                Err(Stop::Budget) => {
                    self.order_and_check(first_new)?;
                    return Err(SolveError::Budget);
                }
            }
        }
        Ok(last_option.expect("the root was solved last"))
    }

    /// Puts in order the levels that have just saved themselves, the deepest first.
    fn order_and_check(&mut self, first_new: usize) -> Result<(), SolveError> {
        self.frames[first_new..].reverse();
        for at in first_new..self.frames.len() {
            if circles(&self.frames[..at], |frame| {
                frame.position == self.frames[at].position
            }) {
                return Err(SolveError::Cycle);
            }
        }
        fits(self.bytes(), self.room)
    }

    /// Solves a position with up to `levels` of recursion, or else saves it. `last_option` is the
    /// value of the option that it was waiting for, if it was saved before.
    fn visit<const IS_OUTCOME: bool>(
        &mut self,
        game: &impl Impartial<Position = P>,
        position: P,
        mut tally: Tally,
        last_option: Option<u32>,
        levels: usize,
    ) -> Result<u32, Stop> {
        let value = if last_option.is_some_and(|value| self.note::<IS_OUTCOME>(tally, value)) {
            Ok(WON)
        } else if levels == 0 {
            Err(Stop::Depth)
        } else {
            self.judge::<IS_OUTCOME>(game, &position, &mut tally, levels)
        };
        match value {
            Ok(value) => self.remember(game, position, value)?,
            Err(_) => self.save(game, position, tally),
        }
        value
    }

    /// Goes through the rest of a position's options.
    #[inline]
    fn judge<const IS_OUTCOME: bool>(
        &mut self,
        game: &impl Impartial<Position = P>,
        position: &P,
        tally: &mut Tally,
        levels: usize,
    ) -> Result<u32, Stop> {
        let mut may_look_ahead = IS_OUTCOME && tally.listed == 0;
        let is_indexed = game.index(position).is_some();
        let mut batch = Batch::new();
        let mut options = game.options(position);
        if tally.listed > 0 {
            options = skipped(options, tally.listed);
        }
        loop {
            if self.allowance == 0 {
                return Err(Stop::Budget);
            }
            let next = if is_indexed {
                self.pass_indexed::<IS_OUTCOME>(game, &mut options, tally)
            } else {
                self.pass_hashed::<IS_OUTCOME>(game, (&mut options, &mut batch), tally)
            };
            let Some((option, found)) = next else {
                return Ok(self.fold::<IS_OUTCOME>(game.convention(), *tally));
            };
            let value = if found != UNKNOWN {
                found
            } else if let Some(value) = self.look_further(game, &option, is_indexed) {
                value
            } else if may_look_ahead && self.has_win_ahead(game, position, tally.listed) {
                return Ok(WON);
            } else {
                may_look_ahead = false;
                let own_tally = self.new_tally();
                self.visit::<IS_OUTCOME>(game, option, own_tally, None, levels - 1)?
            };
            if !IS_OUTCOME && self.values.len() == self.values.capacity() {
                self.check_memory(0)?;
            }
            if self.note::<IS_OUTCOME>(*tally, value) {
                return Ok(WON);
            }
        }
    }

    /// The inner loop for a game with an index. It passes the options whose values need no more than
    /// [`is_plain`]. It returns the next other option, or the last that the budget allows, with what
    /// the array has for it; `None` at the end of the options.
    #[inline(always)]
    fn pass_indexed<const IS_OUTCOME: bool>(
        &mut self,
        game: &impl Impartial<Position = P>,
        options: &mut impl Iterator<Item = P>,
        tally: &mut Tally,
    ) -> Option<(P, u32)> {
        let array = self.tables[self.goal as usize].array();
        let marks = &mut self.marks[tally.marks..];
        let passed = options.try_fold(self.allowance, move |left, option| {
            let option = game.canonical(option);
            if is_plain::<IS_OUTCOME>(array.peek(game, &option), marks) && left > 1 {
                Ok(left - 1)
            } else {
                Err((left - 1, option))
            }
        });
        let (left, next) = match passed {
            Ok(left) => (left, None),
            Err((left, option)) => (left, Some(option)),
        };
        tally.listed += (self.allowance - left) as usize;
        self.allowance = left;
        next.map(|option| {
            let value = array.peek(game, &option);
            (option, value)
        })
    }

    /// The same loop on the hash table.
    #[inline(always)]
    fn pass_hashed<const IS_OUTCOME: bool>(
        &mut self,
        game: &impl Impartial<Position = P>,
        (options, batch): (&mut impl Iterator<Item = P>, &mut Batch<P>),
        tally: &mut Tally,
    ) -> Option<(P, u32)> {
        let hashed = &self.tables[self.goal as usize].hashed;
        let marks = &mut self.marks[tally.marks..];
        let mut options = options.map(|option| game.canonical(option));
        let mut left = self.allowance;
        let mut listed = tally.listed;
        let next = loop {
            // Any option may win, so an outcome lists only a share more than it has needed.
            let size = if IS_OUTCOME {
                listed / NEEDED_PER_SPARE
            } else {
                MAX_BATCH
            };
            let Some(option) = batch.next(&mut options, size) else {
                break None;
            };
            let value = hashed.get(&option).unwrap_or(UNKNOWN);
            left -= 1;
            listed += 1;
            if !is_plain::<IS_OUTCOME>(value, marks) || left == 0 {
                break Some((option, value));
            }
        };
        tally.listed = listed;
        self.allowance = left;
        next
    }

    /// The value of a position that the inner loop did not find, in the array or else in the hash table.
    #[inline]
    fn look_further(
        &mut self,
        game: &impl Impartial<Position = P>,
        position: &P,
        was_in_array: bool,
    ) -> Option<u32> {
        let table = &self.tables[self.goal as usize];
        let found = if was_in_array {
            table.hashed.get(position)
        } else {
            table.array().get(game, position)
        };
        if found.is_none() && self.goal == Goal::Genus {
            let genus = self.known_genus.genus(position)?;
            return Some(self.folder.index_of(genus, false));
        }
        found.or_else(|| by_theory(game, self.goal, position))
    }

    /// Whether one of the next few options, after the `listed` ones, is known to be lost.
    fn has_win_ahead(
        &mut self,
        game: &impl Impartial<Position = P>,
        position: &P,
        listed: usize,
    ) -> bool {
        self.chances += 1;
        if self.looks > LOOKS_PER_WIN * self.wins_ahead + self.chances / LOOKS_PER_WIN {
            return false;
        }
        let table = &self.tables[Goal::Outcome as usize];
        let mut count = 0;
        let mut ahead = game.options(position).skip(listed).take(LOOK_AHEAD);
        let has_win = ahead.any(|option| {
            count += 1;
            let option = game.canonical(option);
            table
                .get(game, &option)
                .or_else(|| by_theory(game, Goal::Outcome, &option))
                == Some(LOST)
        });
        self.allowance = self.allowance.saturating_sub(count);
        self.looks += 1;
        self.wins_ahead += u64::from(has_win);
        has_win
    }

    /// Makes room on the stacks for the values of a new position's options.
    #[inline]
    fn new_tally(&mut self) -> Tally {
        let tally = Tally {
            listed: 0,
            marks: self.marks.len(),
            values: self.values.len(),
        };
        if self.goal.is_mex() {
            self.marks.resize(tally.marks + self.mark_width, 0);
        }
        tally
    }

    /// Notes the value of an option of the deepest position, and tells whether that wins it.
    #[inline]
    fn note<const IS_OUTCOME: bool>(&mut self, tally: Tally, value: u32) -> bool {
        if IS_OUTCOME {
            return value == LOST;
        }
        match self.marks[tally.marks..].get_mut(value as usize) {
            Some(mark) => *mark = 1,
            None => self.values.push(value),
        }
        false
    }

    /// The value of the deepest position, all of whose options are noted and none a win.
    #[inline]
    fn fold<const IS_OUTCOME: bool>(&mut self, convention: Convention, tally: Tally) -> u32 {
        let is_over = tally.listed == 0;
        if IS_OUTCOME {
            return if is_over && convention == Convention::Misere {
                WON
            } else {
                LOST
            };
        }
        let marks = &self.marks[tally.marks..];
        let value = self.folder.fold(
            self.goal,
            convention,
            is_over,
            marks,
            &self.values[tally.values..],
        );
        self.marks.truncate(tally.marks);
        self.values.truncate(tally.values);
        if self.goal.is_mex() {
            // The next position is likely to be like this one. Its mex cannot pass its number of
            // options, so clearing the flags costs no more than listing those did.
            self.greatest_mex = self.greatest_mex.max(value as usize);
            self.mark_width = (self.greatest_mex.min(2 * tally.listed) + 1).next_multiple_of(64);
        }
        value
    }

    #[inline]
    fn remember(
        &mut self,
        game: &impl Impartial<Position = P>,
        position: P,
        value: u32,
    ) -> Result<(), Stop> {
        let goal = self.goal as usize;
        if !self.use_memo {
            return Ok(());
        }
        if let Some(index) = game.index(&position) {
            if !self.tables[goal].has_cell(index) {
                let free = self.room.saturating_sub(self.bytes());
                self.tables[goal].grow_array(index, free);
            }
            if self.tables[goal].set_cell(index, value) {
                return Ok(());
            }
        }
        let allocated = game.allocated_bytes(&position);
        if allocated > 0 || self.tables[goal].hashed.is_full() {
            self.check_memory(allocated)?;
        }
        self.tables[goal].hashed.insert(position, value, allocated);
        Ok(())
    }

    fn save(&mut self, game: &impl Impartial<Position = P>, position: P, tally: Tally) {
        self.allocated += game.allocated_bytes(&position) as u64;
        self.frames.push(Frame { position, tally });
    }

    fn check_memory(&self, more: usize) -> Result<(), Stop> {
        fits(self.bytes() + more as u64, self.room).map_err(|_| Stop::Memory)
    }
}
