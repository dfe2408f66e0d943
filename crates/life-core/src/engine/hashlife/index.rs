//! An open-addressed table from a node's contents to its id.

use std::ops::Range;
#[cfg(feature = "parallel")]
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::atom::Atom;
#[cfg(feature = "parallel")]
use parlour_base::Threads;

/// A slot holds an id in as many low bits as number the slots, and bits of its hash above them,
/// so that most mismatches never touch the node. Id 0, the empty node, marks a free slot.
#[derive(Clone, Debug)]
pub(super) struct Index {
    slots: Vec<Atom>,
    mask: u32,
}

impl Index {
    /// An empty table with room for the ids below `len`.
    pub(super) fn new(len: u32) -> Self {
        let slots = (2 * len).next_power_of_two().max(16);
        Self {
            slots: vec![0.into(); slots as usize],
            mask: slots - 1,
        }
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & self.mask
    }

    /// The id that is likeliest to have this hash, or 0. It has no branch, so that several
    /// guesses wait for memory at the same time.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u64) -> u32 {
        let candidate = |offset: u32| {
            self.slots[((self.home(hash) + offset) & self.mask) as usize].get()
                ^ (hash as u32 & !self.mask)
        };
        let best = candidate(0).min(candidate(1).wrapping_sub(1).saturating_add(1));
        std::hint::select_unpredictable(best <= self.mask, best, 0)
    }

    /// The id with this hash that `matches`; failing that, enters `new` and returns it.
    #[inline(always)]
    pub(super) fn find_or_enter(
        &mut self,
        hash: u64,
        new: u32,
        matches: impl Fn(u32) -> bool,
    ) -> u32 {
        let mut at = self.home(hash);
        let tag = hash as u32 & !self.mask;
        loop {
            let slot = self.slots[at as usize].get_mut();
            if *slot == 0 {
                *slot = tag | new;
                return new;
            } else if *slot ^ tag <= self.mask && matches(*slot ^ tag) {
                return *slot ^ tag;
            }
            at = (at + 1) & self.mask;
        }
    }

    /// Keeps half the slots free, given that the ids below `len` are entered.
    #[inline(always)]
    pub(super) fn make_room(&mut self, len: u32, hash_of: impl Fn(u32) -> u64) {
        if len > self.mask / 2 {
            self.double(len, hash_of);
        }
    }

    #[cold]
    fn double(&mut self, len: u32, hash_of: impl Fn(u32) -> u64) {
        self.mask = 2 * self.mask + 1;
        // In place, which reuses the pages that are already there.
        self.slots.clear();
        self.slots
            .resize_with(self.mask as usize + 1, Atom::default);
        self.enter(1..len, hash_of);
    }

    /// Enters ids that are known to be new.
    pub(super) fn enter(&mut self, ids: Range<u32>, hash_of: impl Fn(u32) -> u64) {
        for first in ids.clone().step_by(16) {
            for (id, hash) in (first..ids.end).zip(self.fetch(first..ids.end, &hash_of)) {
                self.find_or_enter(hash, id, |_| false);
            }
        }
    }

    /// The hashes of the first 16 ids, whose slots it brings into the cache all at once.
    #[inline(always)]
    fn fetch(&self, ids: Range<u32>, hash_of: &impl Fn(u32) -> u64) -> [u64; 16] {
        let mut hashes = [0; 16];
        let mut slots = 0;
        for (hash, id) in hashes.iter_mut().zip(ids) {
            *hash = hash_of(id);
            slots |= self.slots[self.home(*hash) as usize].get();
        }
        std::hint::black_box(slots);
        hashes
    }
}

/// For threads that share the table. Slots are only ever filled, so a search can go on from any.
#[cfg(feature = "parallel")]
impl Index {
    /// The id with this hash that `matches`, or else the place of a free slot.
    #[inline(always)]
    pub(super) fn find(&self, hash: u64, matches: impl Fn(u32) -> bool) -> Result<u32, u32> {
        self.find_from(self.home(hash), hash, matches)
    }

    #[inline(always)]
    fn find_from(&self, mut at: u32, hash: u64, matches: impl Fn(u32) -> bool) -> Result<u32, u32> {
        let tag = hash as u32 & !self.mask;
        loop {
            match self.slots[at as usize].load(Acquire) {
                0 => return Err(at),
                slot if slot ^ tag <= self.mask && matches(slot ^ tag) => return Ok(slot ^ tag),
                _ => at = (at + 1) & self.mask,
            }
        }
    }

    /// Enters `new` from a slot that was `free` on, and returns it; unless another thread has been
    /// quicker with an id that `matches`.
    #[inline(always)]
    pub(super) fn publish(
        &self,
        mut free: u32,
        hash: u64,
        new: u32,
        matches: impl Fn(u32) -> bool,
    ) -> u32 {
        let slot = hash as u32 & !self.mask | new;
        while (self.slots[free as usize].compare_exchange(0, slot, Release, Relaxed)).is_err() {
            match self.find_from(free, hash, &matches) {
                Ok(id) => return id,
                Err(next) => free = next,
            }
        }
        new
    }

    /// Makes room for `more` ids after those below `len`, which are entered.
    pub(super) fn reserve(
        &mut self,
        len: u32,
        more: u32,
        threads: &Threads,
        hash_of: impl Fn(u32) -> u64 + Sync,
    ) {
        const SHARE: u32 = 1 << 13;
        if len + more <= self.mask / 2 {
            return;
        }
        self.mask = (2 * (len + more + 1)).next_power_of_two() - 1;
        self.slots.clear();
        let slots = &mut vec![(); self.mask as usize + 1];
        threads.extend(&mut self.slots, slots, |()| Atom::default());
        threads.each((1..len).step_by(SHARE as usize).collect(), |start| {
            let end = len.min(start + SHARE);
            for first in (start..end).step_by(16) {
                for (id, hash) in (first..end).zip(self.fetch(first..end, &hash_of)) {
                    if let Err(free) = self.find(hash, |_| false) {
                        self.publish(free, hash, id, |_| false);
                    }
                }
            }
        });
    }
}
