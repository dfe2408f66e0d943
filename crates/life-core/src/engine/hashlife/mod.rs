//! HashLife: a quadtree in which equal squares are one node, which remembers its own future.

mod atom;
mod collect;
mod edit;
mod editor;
mod export;
mod import;
mod index;
mod leaf;
mod leap;
mod marks;
mod measure;
mod nodes;
#[cfg(feature = "parallel")]
mod shared;
mod small_nodes;
mod store;
mod streams;
#[cfg(test)]
mod tests;
mod tree;
mod worker;

use num_bigint::BigUint;

use super::backend::Visit;
use super::pixels::tally_runs;
use super::{Area, Backend, Engine, Fault, Stretch};
use crate::geometry::Bounds;
use crate::kernel::Kernel;
use crate::number::Count;
use crate::pattern::strips::{Planes, occupied};
use crate::pattern::{Body, MAX_LEVEL};
use crate::rule::Rule;
use collect::{Collected, Collection};
use leaf::{LEAF_LEVEL, LEAF_SIDE};
use leap::{Attempt, Leap, Stepper};
#[cfg(feature = "parallel")]
use shared::{MIN_SHARED_WORK, Team};
use store::MEMO_BYTES;
use tree::Tree;
use worker::Goal;

/// The level of the squares in which cells move to another engine.
const PIECE_LEVEL: u32 = LEAF_LEVEL + 1;
/// The log of the first leap. Leaps then double, which reports progress and costs little. Each
/// visits the whole tree, however short it is, so a wide tree starts with a longer one.
const FIRST_LEAPS: std::ops::RangeInclusive<u32> = 6..=16;
const LONGEST_LEAP: u32 = MAX_LEVEL - 5;

#[derive(Clone, Debug)]
pub(crate) struct HashLife {
    tree: Tree,
    /// One for each thread that has leapt.
    steppers: Vec<Stepper>,
    #[cfg(feature = "parallel")]
    team: Option<Team>,
    /// Whether the rule is one under which streams are looked for.
    has_streams: bool,
    /// The work of the last leap, and of the present one so far.
    last_leap_work: u64,
    leap_work: u64,
    /// The size at which the store is collected. The rest of the memory limit is for doing that.
    most_bytes: u64,
    collection: Option<Collection>,
    /// Whether no node has been finished since the last collection.
    stalled: bool,
    /// Whether all but the tree has been dropped for a leap of one generation.
    starved: bool,
    /// The log of the longest leap to try, once the cells are known.
    log_leap: Option<u32>,
    /// The generations since `log_leap` last changed.
    since_doubling: BigUint,
    /// The root and its level some longest leaps ago, and the generations since.
    snapshot: Option<((u32, u32), BigUint)>,
}

impl HashLife {
    pub(crate) fn new(rule: &Rule, kernel: Kernel, memory_limit: u64) -> Self {
        Self {
            tree: Tree::new(rule.planes()),
            has_streams: rule.planes() == 1
                && !kernel.alternates()
                && kernel.tree_logic().is_none(),
            steppers: vec![Stepper::new(kernel, rule.planes())],
            #[cfg(feature = "parallel")]
            team: None,
            last_leap_work: 0,
            leap_work: 0,
            most_bytes: most_bytes(memory_limit),
            collection: None,
            stalled: false,
            starved: false,
            log_leap: None,
            since_doubling: BigUint::ZERO,
            snapshot: None,
        }
    }

    /// Shares long leaps, unless the rule is stepped by small nodes, which are not shared.
    #[cfg(feature = "parallel")]
    pub(crate) fn with_threads(self, threads: parlour_base::Threads) -> Self {
        let shares = threads.count() > 1 && self.steppers[0].kernel.tree_logic().is_none();
        Self {
            team: shares.then(|| Team::new(threads)),
            ..self
        }
    }

    /// The log of the longest leap to try. The first is 1/128 of the tree's side.
    fn log_leap(&self) -> u32 {
        let first = self.tree.level.saturating_sub(7);
        self.log_leap
            .unwrap_or(first.clamp(*FIRST_LEAPS.start(), *FIRST_LEAPS.end()))
    }

    fn attempt(&mut self, goal: Goal) -> Attempt {
        let store = &mut self.tree.store;
        #[cfg(feature = "parallel")]
        let goal = match &mut self.team {
            Some(_) if self.last_leap_work.max(self.leap_work) < MIN_SHARED_WORK => Goal {
                budget: goal.budget.min(MIN_SHARED_WORK),
                ..goal
            },
            Some(team) if goal.budget >= MIN_SHARED_WORK => {
                match team.attempt(store, &mut self.steppers, goal) {
                    Some(attempt) => return attempt,
                    None => {
                        team.free_memory();
                        goal
                    }
                }
            }
            _ => goal,
        };
        let (attempt, _) = Leap::run(store, &mut self.steppers[0], goal, 0);
        attempt
    }

    /// Goes on with a collection. If what a leap needs does not fit, a shorter leap is next.
    fn collect(&mut self, mut collection: Collection, budget: u64) -> Result<Stretch, Fault> {
        let mut work = 0;
        self.snapshot = None;
        match collection.run(&mut self.tree, budget, &mut work) {
            None => self.collection = Some(collection),
            Some(Collected::WithStack) => {}
            Some(Collected::WithoutStack) => {
                let log_leap = self.log_leap();
                if log_leap == 0 && self.starved {
                    return Err(Fault::Memory);
                }
                self.starved |= log_leap == 0;
                self.log_leap = Some(log_leap.saturating_sub(1) / 2);
                self.since_doubling = BigUint::ZERO;
            }
        }
        Ok(Stretch::new(0, work))
    }

    fn begin_collection(&mut self, collection: Collection) {
        for stepper in &mut self.steppers {
            stepper.forget_ids();
        }
        self.collection = Some(collection);
    }

    /// Drops all but the tree, at once.
    fn collect_thoroughly(&mut self) {
        self.finish_collection();
        self.begin_collection(Collection::thorough(&self.tree));
        self.finish_collection();
    }

    fn finish_collection(&mut self) {
        self.snapshot = None;
        if let Some(mut collection) = self.collection.take() {
            collection.run(&mut self.tree, u64::MAX, &mut 0);
        }
    }

    fn edit(&mut self, edit: impl Fn(&mut Tree, u64) -> Result<(), Fault>) -> Result<(), Fault> {
        self.finish_collection();
        match edit(&mut self.tree, self.most_bytes) {
            Err(Fault::Memory) => {
                self.collect_thoroughly();
                edit(&mut self.tree, self.most_bytes)
            }
            done => done,
        }
    }

    /// Once leaps can grow no more, only a repeat can take a run much further. Adds to the
    /// generations just done all the whole periods that are wanted after them.
    fn with_whole_periods(&mut self, done: BigUint, wanted: &Count) -> BigUint {
        let now = (self.tree.root, self.tree.level);
        match &mut self.snapshot {
            _ if done.bits() <= u64::from(LONGEST_LEAP) => self.snapshot = None,
            None => self.snapshot = Some((now, BigUint::ZERO)),
            Some((then, period)) => {
                *period += &done;
                if *then == now {
                    return (wanted.to_big() - &done) / &*period * &*period + done;
                }
            }
        }
        done
    }

    /// Forgets the partial results that were for other generations.
    fn prepare(&mut self, level: u32, generations: &BigUint, odd: bool) {
        for level in LEAF_LEVEL + 1..=level {
            let share = generations & ((BigUint::from(1u8) << (level - 2)) - 1u8);
            let layer = self.tree.store.layer_mut(level);
            let key = (Count::from_big(share), odd);
            if layer.partial_for != key {
                let forgotten = std::mem::replace(&mut layer.partial, crate::hash::memo());
                layer.partial_for = key;
                self.tree.store.bytes -= forgotten.len() as u64 * MEMO_BYTES;
            }
        }
    }
}

fn most_bytes(memory_limit: u64) -> u64 {
    // Beyond this a level could run out of 32-bit ids.
    memory_limit.min(40 << 30).min(isize::MAX as u64) / 8 * 7
}

impl Backend for HashLife {
    fn engine(&self) -> Engine {
        Engine::HashLife
    }

    fn duplicate(&self) -> Box<dyn Backend> {
        Box::new(self.clone())
    }

    fn advance(&mut self, wanted: &Count, odd: bool, budget: u64) -> Result<Stretch, Fault> {
        if self.tree.root == 0 {
            return Ok(Stretch {
                generations: wanted.clone(),
                work: 1,
            });
        } else if let Some(collection) = self.collection.take() {
            return self.collect(collection, budget);
        }
        // Results assume an even start, so one generation comes first after an odd one.
        let odd = odd && self.steppers[0].kernel.alternates();
        let log_leap = self.log_leap();
        self.log_leap = Some(log_leap);
        let longest = BigUint::from(1u8) << if odd { 0 } else { log_leap };
        let generations = wanted.to_big().min(longest);
        // Life must stay within the centre of the root, and within the half of that which it sees.
        let level = (self.tree.level + 2).max(generations.bits() as u32 + 3);
        let root = self.tree.padded(self.tree.root, self.tree.level, level)?;
        self.prepare(level, &generations, odd);
        let Attempt {
            result,
            work,
            finished,
            stack,
            ..
        } = self.attempt(Goal {
            level,
            root,
            generations: &generations,
            odd,
            has_streams: self.has_streams,
            // So that the work of a node follows the store's size.
            budget: budget.min((self.tree.store.bytes / 16).max(1 << 20)),
            most_bytes: self.most_bytes,
        });
        self.stalled &= !finished;
        self.leap_work += work;
        if let Some(root) = result {
            self.tree.replace(root, level - 1);
            self.stalled = false;
            self.starved = false;
            self.last_leap_work = std::mem::take(&mut self.leap_work);

            // Doubling after a whole leap's worth more keeps the leaps aligned with the time gone by.
            self.since_doubling += &generations;
            if self.since_doubling.bits() > u64::from(log_leap) + 1 {
                let doubled = (log_leap + 1).min(LONGEST_LEAP);
                self.log_leap = Some(doubled);
                self.since_doubling = BigUint::from(1u8) << doubled;
            }
            return Ok(Stretch {
                generations: Count::from_big(self.with_whole_periods(generations, wanted)),
                work,
            });
        }
        if self.tree.store.bytes > self.most_bytes {
            // The same collection again would leave the leap where it is, for ever.
            let collection = if self.stalled {
                Collection::thorough(&self.tree)
            } else {
                Collection::new(&self.tree, stack, self.most_bytes)
            };
            self.begin_collection(collection);
            self.stalled = true;
        }
        Ok(Stretch::new(0, work))
    }

    fn runs(&self, area: Area, visit: Visit) {
        let mut planes = Planes::default();
        let planes = &mut planes[..self.tree.store.planes];
        self.tree
            .walk(area, 0, LEAF_LEVEL, &mut |_, id, column, row| {
                let leaf = self.tree.store.leaf(id);
                let x = column << LEAF_LEVEL;
                let top = row << LEAF_LEVEL;
                let mask = area.mask(x);
                for y in area.top.max(top)..=area.bottom.min(top + (LEAF_SIDE as i64 - 1)) {
                    for (bits, leaf) in planes.iter_mut().zip(leaf) {
                        *bits = u64::from(leaf.row((y - top) as usize)) & mask;
                    }
                    if occupied(planes) != 0 {
                        visit(x, y, planes);
                    }
                }
                Some(())
            });
    }

    fn tally(&self, pixels: Area, zoom: u32, counts: &mut [f64]) -> bool {
        if zoom < LEAF_LEVEL {
            return tally_runs(&|area, visit| self.runs(area, visit), pixels, zoom, counts);
        }
        let width = pixels.right - pixels.left + 1;
        let mut any = false;
        self.tree.walk(pixels, zoom, zoom, &mut |level, id, x, y| {
            counts[((y - pixels.top) * width + (x - pixels.left)) as usize] +=
                self.tree.population(level, id);
            any = true;
            Some(())
        });
        any
    }

    fn paste(&mut self, body: &Body) -> Result<(), Fault> {
        self.edit(|tree, most_bytes| tree.paste(body, most_bytes))
    }

    fn clear(&mut self, area: Area) -> Result<(), Fault> {
        if area == Area::ALL {
            // Other cells will come, which are perhaps harder.
            self.log_leap = None;
            self.since_doubling = BigUint::ZERO;
        }
        self.edit(|tree, most_bytes| tree.clear(area, most_bytes))
    }

    fn population(&self) -> Count {
        self.tree.exact_population()
    }

    fn bounds(&self) -> Option<Bounds> {
        self.tree.bounds()
    }

    fn body(&self) -> Body {
        self.tree.export().into()
    }

    fn pieces(&self, limit: usize) -> Option<Vec<Area>> {
        let mut pieces = Vec::new();
        if self.tree.level >= 63 {
            return None;
        }
        self.tree
            .walk(Area::ALL, 0, PIECE_LEVEL, &mut |_, _, column, row| {
                let x = column << PIECE_LEVEL;
                let y = row << PIECE_LEVEL;
                let last = (1 << PIECE_LEVEL) - 1;
                if pieces.len() >= limit {
                    return None;
                }
                pieces.push(Area::new(x, y, x + last, y + last));
                Some(())
            })?;
        Some(pieces)
    }

    fn size(&self) -> u64 {
        let counts = self
            .tree
            .store
            .layer(self.tree.level)
            .populations
            .get(&self.tree.root);
        counts.map_or(0, |&[_, squares]| squares as u64)
    }

    fn cache_bytes(&self) -> u64 {
        self.tree.store.bytes
    }

    fn limit_memory(&mut self, bytes: u64) -> bool {
        self.most_bytes = most_bytes(bytes);
        #[cfg(feature = "parallel")]
        if let Some(team) = &mut self.team {
            team.free_memory();
        }
        if self.tree.store.bytes > bytes {
            self.collect_thoroughly();
        }
        self.tree.store.bytes <= bytes
    }

    fn scan_work(&self) -> u64 {
        // The bounds follow the nodes along four sides, level by level.
        let perimeter = self.size().min(self.tree.store.bytes / 64).isqrt();
        24 * u64::from(self.tree.level) + 8 * perimeter
    }

    #[cfg(all(test, feature = "bitboard"))]
    fn check_invariants(&self) {
        if self.collection.is_none() {
            self.tree.store.check_invariants();
        }
    }
}
