//! The tiles that exist, their recent states, and which of them are awake.
//!
//! The last `depth` states of every tile are kept in a ring, and a pass writes over the oldest.
//! Where the cells are as they were `depth` passes ago, what they are about to become is already
//! there. So a tile is stepped only round the blocks that differ, and with none it sleeps: any
//! period that divides `depth` passes costs nothing.
//!
//! ```text
//! slot      0        1        2
//! holds     t        t - 2    t - 1
//!           now ---> next
//! ```
//!
//! Invariants, which `check_invariants` tests:
//! - A tile exists wherever a live cell lies in it or in its rim, or a change is noted that will
//!   make it.
//! - Links are mutual, and a stored tile's own rim is empty.
//! - `awake` and `spare` hold every tile with a change, and between passes `seen` is empty.

use super::tile::{self, Blocks, ITSELF, Reach, Tile};
use crate::engine::{Area, Fault};
use crate::hash::{Memo, memo};
use crate::pattern::strips::ones;

/// With fewer than one in so many awake, it is quicker to sort those than to look at all.
const SPARSE: usize = 16;
pub(super) const MIN_DEPTH: usize = 2;
/// The most that a tile takes beside its cells.
const LINK_BYTES: usize = 240;
/// The work in one plane of one state of a new tile.
const FRESH_TILE_WORK: usize = 12;
/// Useless tiles are looked for when the tiles have doubled, and grown by this many more.
const MIN_SWEEP: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Links {
    pub place: (i64, i64),
    /// The nine tiles round this one, in reading order. Tile 0 is always empty, and stands in
    /// for those that do not exist.
    pub near: [u32; 9],
    absent: Reach,
    /// Whether it is among the `edited` of the present slot.
    is_edited: bool,
}

/// The generations of a pass, and whether a rule that alternates starts it on an odd one.
pub(super) type PassKind = (u32, bool);

/// One state of all tiles.
#[derive(Clone, Debug, Default)]
struct Slot {
    /// Each plane of each tile.
    cells: Vec<Tile>,
    /// The pass that made it from the slot before. Another kind of pass can reuse none of it.
    made_by: Option<PassKind>,
    /// The tiles that are no longer as that pass left them.
    edited: Vec<u32>,
}

/// What a pass reads and writes.
pub(super) struct Pass<'a> {
    pub links: &'a [Links],
    pub cells: &'a [Tile],
    /// The tiles to visit, in order.
    pub awake: &'a [u32],
    pub next: &'a mut [Tile],
    /// The blocks that differ in each tile's window, to be replaced by those that the pass changes.
    pub changed: &'a mut [Blocks],
}

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub planes: usize,
    pub links: Vec<Links>,
    ring: Vec<Slot>,
    now: usize,
    /// For each tile, the blocks in which it may differ from what it was `depth` passes ago.
    changed: Vec<Blocks>,
    /// Where a pass gathers the changes of each tile's whole window.
    seen: Vec<Blocks>,
    awake: Vec<u32>,
    /// Tiles with a change that are yet to be added to `awake`.
    spare: Vec<u32>,
    ids: Memo<(i64, i64)>,
    /// Holds the place of every tile.
    extent: Option<Area>,
    /// Half the memory limit, as tiles are copied when they grow, or move to another engine.
    most_bytes: u64,
    /// The number of tiles at which to look for useless ones.
    sweep_at: usize,
    /// The tiles that the last pass made.
    made: usize,
}

impl Field {
    pub(super) fn new(planes: usize, memory_limit: u64) -> Self {
        let slot = Slot {
            cells: vec![Tile::EMPTY; planes],
            ..Slot::default()
        };
        Self {
            planes,
            links: vec![Links {
                place: (0, 0),
                near: [0; 9],
                absent: 0,
                is_edited: false,
            }],
            ring: vec![slot; MIN_DEPTH],
            now: 0,
            changed: vec![Blocks::NONE],
            seen: vec![Blocks::NONE],
            awake: Vec::new(),
            spare: Vec::new(),
            ids: memo(),
            extent: None,
            most_bytes: memory_limit.min(isize::MAX as u64) / 2,
            sweep_at: MIN_SWEEP,
            made: 0,
        }
    }

    /// Drops every tile, and keeps the depth.
    pub(super) fn reset(&mut self) {
        let depth = self.depth();
        *self = Self::new(self.planes, 2 * self.most_bytes);
        self.set_depth(depth);
    }

    pub(super) fn len(&self) -> usize {
        self.links.len() - 1
    }

    pub(super) fn depth(&self) -> usize {
        self.ring.len()
    }

    /// How many tiles fit. A deep ring is only a cache, so it gets less, and at most 256 MiB.
    pub(super) fn most_tiles(&self, depth: usize) -> usize {
        let bytes = match depth {
            MIN_DEPTH => self.most_bytes,
            _ => (self.most_bytes / 2).min(1 << 28),
        };
        let tile_bytes = depth * self.planes * size_of::<Tile>() + LINK_BYTES;
        (bytes / tile_bytes as u64).min(1 << 30) as usize
    }

    /// Keeps another number of states. Every tile is awake until the ring has gone round.
    pub(super) fn set_depth(&mut self, depth: usize) {
        let cells = std::mem::take(&mut self.ring[self.now].cells);
        self.ring.clear();
        let slot = Slot {
            cells,
            ..Slot::default()
        };
        self.ring.resize(depth, slot);
        self.now = 0;
        for links in &mut self.links {
            links.is_edited = false;
        }
    }

    /// The present cells of all tiles.
    pub(super) fn cells(&self) -> &[Tile] {
        &self.ring[self.now].cells
    }

    pub(super) fn tile(&self, id: u32) -> &[Tile] {
        &self.cells()[id as usize * self.planes..][..self.planes]
    }

    /// The tiles that the last pass visited.
    pub(super) fn awake(&self) -> &[u32] {
        &self.awake
    }

    /// The work that the last pass spent on new tiles, most of it on fresh memory.
    pub(super) fn growth_work(&self) -> u64 {
        (self.made * FRESH_TILE_WORK * self.depth() * self.planes) as u64
    }

    /// The tile at `place`, or 0.
    pub(super) fn find(&self, place: (i64, i64)) -> u32 {
        self.ids.get(&place).copied().unwrap_or(0)
    }

    /// The tile at `place`, made if need be. Quickest if it is `last` or the one east of it.
    #[inline]
    pub(super) fn obtain(&mut self, place: (i64, i64), last: u32) -> Result<u32, Fault> {
        let is_it = |&id: &u32| id != 0 && self.links[id as usize].place == place;
        let guesses = [last, self.links[last as usize].near[5]];
        let guess = guesses.into_iter().find(is_it);
        match guess.unwrap_or_else(|| self.find(place)) {
            0 => self.add(place),
            id => Ok(id),
        }
    }

    fn add(&mut self, place: (i64, i64)) -> Result<u32, Fault> {
        if tile::area(place).intersection(Area::NEAR).is_none() {
            return Err(Fault::Range);
        }
        if self.depth() > MIN_DEPTH && self.len() >= self.most_tiles(self.depth()) {
            self.set_depth(MIN_DEPTH);
        }
        let room = self.most_tiles(self.depth()).saturating_sub(self.len());
        if room == 0 {
            return Err(Fault::Memory);
        }
        let more = room.min(self.len() / 2 + 4);
        for Slot { cells, .. } in &mut self.ring {
            if cells.capacity() - cells.len() < self.planes {
                cells.reserve_exact(more * self.planes);
            }
            cells.resize(cells.len() + self.planes, Tile::EMPTY);
        }
        self.changed.push(Blocks::NONE);
        self.seen.push(Blocks::NONE);
        Ok(self.link(place))
    }

    fn link(&mut self, place: (i64, i64)) -> u32 {
        let id = self.links.len() as u32;
        let mut links = Links {
            place,
            near: [0; 9],
            absent: 0x1ff & !ITSELF,
            is_edited: false,
        };
        for side in 0..9 {
            if let Some(&other) = self.ids.get(&beside(place, side)) {
                links.near[side] = other;
                links.absent &= !(1 << side);
                let other = &mut self.links[other as usize];
                other.near[8 - side] = id;
                other.absent &= !(1 << (8 - side));
            }
        }
        links.near[4] = id;
        self.ids.insert(place, id);
        Area::new(place.0, place.1, place.0, place.1).extend(&mut self.extent);
        self.links.push(links);
        id
    }

    /// The tiles that meet `area`, by looking each up or by looking at all: whichever is less.
    pub(super) fn meeting(&self, area: Area, mut visit: impl FnMut(u32, Area)) {
        let [left, top, right, bottom] =
            [area.left, area.top, area.right, area.bottom].map(tile::index_of);
        let places = Area::new(left, top, right, bottom);
        let Some(places) = self.extent.and_then(|extent| extent.intersection(places)) else {
            return;
        };
        let mut meet = |id: u32| {
            if let Some(part) = tile::area(self.links[id as usize].place).intersection(area) {
                visit(id, part);
            }
        };
        let count = (places.right - places.left + 1).saturating_mul(places.bottom - places.top + 1);
        if count > self.len() as i64 {
            for (id, links) in (1..).zip(&self.links[1..]) {
                if places.contains(links.place.0, links.place.1) {
                    meet(id);
                }
            }
            return;
        }
        for row in places.rows() {
            for column in places.columns() {
                if let Some(&id) = self.ids.get(&(column, row)) {
                    meet(id);
                }
            }
        }
    }

    /// Replaces the cells of `mask` in a tile's row `y`.
    #[inline]
    pub(super) fn write(&mut self, id: u32, y: usize, mask: u64, bits: impl Fn(usize) -> u64) {
        let slot = &mut self.ring[self.now];
        let mut difference = 0;
        for plane in 0..self.planes {
            let row = &mut slot.cells[id as usize * self.planes + plane].0[y];
            let new = *row & !mask | bits(plane) & mask;
            difference |= std::mem::replace(row, new) ^ new;
        }
        if difference != 0 {
            if !std::mem::replace(&mut self.links[id as usize].is_edited, true) {
                slot.edited.push(id);
            }
            self.note_change(id, Blocks::round_row(y, difference));
        }
    }

    fn note_change(&mut self, id: u32, blocks: Blocks) {
        let changed = &mut self.changed[id as usize];
        if *changed == Blocks::NONE {
            self.spare.push(id);
        }
        *changed |= blocks;
    }

    /// Finds the tiles that must be visited, and turns the ring. The caller must then fill `next`
    /// and `changed` for each of them. On a fault no cell has changed.
    pub(super) fn begin_pass(&mut self, kind: PassKind) -> Result<Pass<'_>, Fault> {
        if self.len() >= self.sweep_at {
            self.sweep();
        }
        self.made = 0;
        if self.grow().is_err() {
            self.sweep();
            self.grow()?;
        }
        debug_assert!(
            self.awake
                .iter()
                .all(|&id| self.seen[id as usize] == Blocks::NONE)
        );
        let now = self.now;
        let next = (self.now + 1) % self.depth();
        for &id in &self.ring[now].edited {
            self.links[id as usize].is_edited = false;
        }
        while let Some(id) = self.ring[next].edited.pop() {
            self.note_change(id, Blocks::INNER);
        }
        self.awake.append(&mut self.spare);
        if self.ring[next].made_by.replace(kind) != Some(kind) {
            self.awake.clear();
            self.awake.extend(1..self.links.len() as u32);
            self.changed.fill(Blocks::NONE);
            self.seen.fill(Blocks::INNER);
        } else if self.awake.len() < self.len() / SPARSE {
            self.queue_few();
        } else {
            self.queue_many();
        }
        self.seen[0] = Blocks::NONE;
        std::mem::swap(&mut self.changed, &mut self.seen);
        self.now = next;
        let [now, next] = (self.ring.get_disjoint_mut([now, next])).expect("a ring has two slots");
        Ok(Pass {
            links: &self.links,
            cells: &now.cells,
            awake: &self.awake,
            next: &mut next.cells,
            changed: &mut self.changed,
        })
    }

    /// Moves each change to the tiles that see it, and queues those, in time that follows the changes.
    fn queue_few(&mut self) {
        for &id in &self.awake {
            let changed = std::mem::take(&mut self.changed[id as usize]);
            let seen = changed.as_seen();
            let near = &self.links[id as usize].near;
            for side in ones(changed.reach().into()).map(|side| side as usize) {
                let other = &mut self.seen[near[side] as usize];
                if *other == Blocks::NONE {
                    self.spare.push(near[side]);
                }
                *other |= seen[side];
            }
        }
        self.spare.sort_unstable();
        self.awake.clear();
        std::mem::swap(&mut self.awake, &mut self.spare);
    }

    /// The same by looking at every tile, but with no branch, as none could be predicted.
    fn queue_many(&mut self) {
        let seen = &mut self.seen[..];
        for &id in &self.awake {
            let changed = std::mem::take(&mut self.changed[id as usize]).as_seen();
            for (&other, &blocks) in self.links[id as usize].near.iter().zip(&changed) {
                seen[other as usize] |= blocks;
            }
        }
        self.awake.resize(seen.len(), 0);
        let awake = &mut self.awake[..];
        let mut len = 0;
        for (id, &blocks) in (1..).zip(&seen[1..]) {
            awake[len] = id;
            len += usize::from(blocks != Blocks::NONE);
        }
        self.awake.truncate(len);
    }

    /// Makes the tiles that see a change but do not exist.
    fn grow(&mut self) -> Result<(), Fault> {
        self.awake.append(&mut self.spare);
        for index in 0..self.awake.len() {
            let id = self.awake[index] as usize;
            let missing = self.changed[id].reach() & self.links[id].absent;
            for side in ones(missing.into()) {
                self.add(beside(self.links[id].place, side as usize))?;
                self.made += 1;
            }
        }
        Ok(())
    }

    /// Drops the tiles that see no live cell in any slot, and did not just change.
    fn sweep(&mut self) {
        let has_changed = |&changed: &Blocks| changed != Blocks::NONE;
        let mut needed: Vec<bool> = self.changed.iter().map(has_changed).collect();
        for slot in &self.ring {
            for (tile, links) in slot.cells.chunks(self.planes).zip(&self.links) {
                let seen = (tile.iter()).fold(0, |seen, plane| seen | plane.reach());
                for side in ones(seen.into()) {
                    needed[links.near[side as usize] as usize] = true;
                }
            }
        }
        let mut kept = Vec::new();
        let planes = self.planes;
        let mut new_ids = vec![0; needed.len()];
        for from in (1..needed.len()).filter(|&from| needed[from]) {
            let Links {
                place, is_edited, ..
            } = self.links[from];
            kept.push((place, is_edited));
            let id = kept.len();
            new_ids[from] = id as u32;
            self.changed[id] = self.changed[from];
            for Slot { cells, .. } in self.ring.iter_mut().filter(|_| id != from) {
                cells.copy_within(from * planes..(from + 1) * planes, id * planes);
            }
        }
        let len = kept.len() + 1;
        self.sweep_at = 2 * len + MIN_SWEEP;
        if len == self.links.len() {
            return;
        }
        self.links.truncate(1);
        self.ids.clear();
        self.extent = None;
        for (place, is_edited) in kept {
            let id = self.link(place);
            self.links[id as usize].is_edited = is_edited;
        }
        let renumber = |ids: &mut Vec<u32>| {
            for id in ids.iter_mut() {
                *id = new_ids[*id as usize];
            }
            ids.retain(|&id| id != 0);
        };
        for slot in &mut self.ring {
            slot.cells.truncate(len * planes);
            renumber(&mut slot.edited);
        }
        renumber(&mut self.awake);
        renumber(&mut self.spare);
        self.changed.truncate(len);
        self.seen.truncate(len);
    }

    /// Panics unless all that the module's comment promises is true.
    #[cfg(all(test, feature = "hashlife"))]
    pub(super) fn check_invariants(&self) {
        assert_eq!(self.ids.len(), self.len());
        assert!(self.len() <= self.most_tiles(self.depth()));
        for slot in &self.ring {
            assert_eq!(slot.cells.len(), self.links.len() * self.planes);
            assert!(
                slot.cells[..self.planes]
                    .iter()
                    .all(|&plane| plane == Tile::EMPTY)
            );
            assert!(
                slot.cells
                    .iter()
                    .all(|plane| plane.columns() & !tile::COLUMNS == 0)
            );
        }
        for (id, links) in (0..).zip(&self.links).skip(1) {
            for (side, &other) in links.near.iter().enumerate() {
                assert_eq!(other, self.find(beside(links.place, side)));
                assert_eq!(other == 0, links.absent >> side & 1 == 1);
            }
            let changed = self.changed[id as usize].reach();
            assert_eq!(self.seen[id as usize], Blocks::NONE);
            assert!(changed == 0 || self.awake.contains(&id) || self.spare.contains(&id));
            assert_eq!(links.is_edited, self.ring[self.now].edited.contains(&id));
            for plane in self.tile(id) {
                assert_eq!(plane.reach() & links.absent & !changed, 0);
            }
        }
    }
}

fn beside((column, row): (i64, i64), side: usize) -> (i64, i64) {
    (column + side as i64 % 3 - 1, row + side as i64 / 3 - 1)
}
