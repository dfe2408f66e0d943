//! Which lanes a node's cells use, and in which sense they slide there.
//!
//! A band of lanes slides if, wherever the node decides the fourth generation, that is the first
//! moved along the band; and it holds all cells of the generations between. No cell has neighbours
//! in two bands. So each band evolves as it would alone, and is four generations later a moved
//! part of itself, of which the same holds again: it slides for as long as the node decides anything.
//!
//! Every cell's four generations lie within one of the nine overlapping nodes of half the side, so
//! a node's bands are theirs, merged.

use smallvec::SmallVec;

use super::super::leap::{Leap, WINDOW_LEVEL};
use super::super::nodes::Nodes;
use super::super::store::MEMO_BYTES;
use super::axis::Axis;

/// The senses of travel along an axis, as bits of a set.
pub(super) const FORWARD: u8 = 1;
pub(super) const BACKWARD: u8 = 2;

/// A cell's neighbours span this many lanes, so lanes that are no further apart are one band.
const REACH: i32 = 4;
/// The most bands along an axis, which bounds the work on a node.
const MAX_BANDS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Band {
    pub axis: Axis,
    pub first: i32,
    pub last: i32,
    /// Those in which it slides. Both are possible for the bits of a ship at a node's edge.
    pub senses: u8,
}

pub(super) type Bands = SmallVec<[Band; 32]>;

/// The axes along which all of a node slides, and where its bands are in the list of all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lanes {
    start: u32,
    len: u8,
    axes: u8,
}

impl Lanes {
    const IMPURE: Self = Self {
        start: 0,
        len: 0,
        axes: 0,
    };
    const EMPTY: Self = Self {
        start: 0,
        len: 0,
        axes: 0b1111,
    };

    pub(super) fn axes(self) -> impl Iterator<Item = Axis> {
        (Axis::ALL.into_iter()).filter(move |axis| self.axes & axis.bit() != 0)
    }

    pub(super) fn along(self, axis: Axis, all: &[Band]) -> impl Iterator<Item = Band> {
        let own = &all[self.start as usize..][..self.len.into()];
        own.iter().copied().filter(move |band| band.axis == axis)
    }
}

impl<N: Nodes> Leap<'_, N> {
    #[inline(always)]
    pub(super) fn lanes(&mut self, level: u32, id: u32) -> Option<Lanes> {
        if id == 0 {
            Some(Lanes::EMPTY)
        } else if self.streams.impure[level as usize].contains(id) {
            Some(Lanes::IMPURE)
        } else {
            self.lanes_unless_impure(level, id)
        }
    }

    fn lanes_unless_impure(&mut self, level: u32, id: u32) -> Option<Lanes> {
        // This is all that most nodes of most patterns cost.
        let below = &self.streams.impure[level as usize - 1];
        if (self.nodes.children(level, id).iter()).any(|&child| below.contains(child)) {
            return Some(self.note_impure(level, id));
        } else if let Some(&known) = self.streams.lanes.get(&(level, id)) {
            return Some(known);
        }
        self.may_go_on()?;
        let mut bands = Bands::new();
        let axes = match level {
            WINDOW_LEVEL => self.bands_of_window(id, &mut bands),
            _ => self.bands_of_ninths(level, id, &mut bands)?,
        };
        let start = u32::try_from(self.streams.bands.len());
        let Some(start) = start.ok().filter(|_| axes != 0) else {
            return Some(self.note_impure(level, id));
        };
        let lanes = Lanes {
            start,
            len: bands.len() as u8,
            axes,
        };
        self.streams.bands.extend_from_slice(&bands);
        self.streams.lanes.insert((level, id), lanes);
        self.learnt(MEMO_BYTES + 3 * size_of_val(&*bands) as u64, self.node_work);
        Some(lanes)
    }

    fn note_impure(&mut self, level: u32, id: u32) -> Lanes {
        let marks = &mut self.streams.impure[level as usize];
        let before = marks.bytes();
        marks.insert(id);
        let added = marks.bytes() - before;
        self.streams.bytes += added;
        self.nodes.charge(added);
        Lanes::IMPURE
    }

    /// Adds the bands of the axes along which the node slides, and returns those.
    fn bands_of_ninths(&mut self, level: u32, id: u32, bands: &mut Bands) -> Option<u8> {
        let mut all = [Lanes::EMPTY; 9];
        let mut ids = [0; 9];
        [ids[0], ids[2], ids[6], ids[8]] = self.nodes.children(level, id);
        let mut shared = Lanes::EMPTY;
        // The corners come first, as they take no new nodes.
        for i in [0, 2, 6, 8, 1, 3, 4, 5, 7] {
            if i == 1 {
                ids = self.ninths(level, id);
            }
            all[i] = self.lanes(level - 1, ids[i])?;
            shared.axes &= all[i].axes;
            if shared.axes == 0 {
                return Some(0);
            }
        }
        let mut axes = 0;
        for axis in shared.axes() {
            let start = bands.len();
            for (i, lanes) in (0..).zip(all) {
                let offset = axis.lane(i % 3, i / 3) << (level - 2);
                for band in lanes.along(axis, &self.streams.bands) {
                    let first = band.first + offset;
                    let last = band.last + offset;
                    bands.push(Band {
                        first,
                        last,
                        ..band
                    });
                }
            }
            axes |= merge(bands, start, axis);
        }
        Some(axes)
    }
}

/// Merges the bands from `start` on, and returns the axis's bit; or, if they clash, drops them.
pub(super) fn merge(bands: &mut Bands, start: usize, axis: Axis) -> u8 {
    bands[start..].sort_unstable_by_key(|band| band.first);
    join_where(bands, start, |a, b| b.first - a.last <= REACH);
    if bands.len() - start > MAX_BANDS {
        join_where(bands, start, |a, b| a.senses & b.senses != 0);
    }
    if bands.len() - start > MAX_BANDS || bands[start..].iter().any(|band| band.senses == 0) {
        bands.truncate(start);
        return 0;
    }
    axis.bit()
}

fn join_where(bands: &mut Bands, start: usize, belong: impl Fn(&Band, &Band) -> bool) {
    let list = &mut bands[start..];
    let mut len = 0;
    for i in 0..list.len() {
        let band = list[i];
        match list[..len].last_mut() {
            Some(last) if belong(last, &band) => {
                (last.last, last.senses) = (last.last.max(band.last), last.senses & band.senses);
            }
            _ => (list[len], len) = (band, len + 1),
        }
    }
    bands.truncate(start + len);
}

/// The sense of the first band, and the lanes from which on the sense is the other one again.
pub(super) fn cuts(bands: impl Iterator<Item = Band>) -> (u8, SmallVec<[i32; MAX_BANDS]>) {
    let mut cuts = SmallVec::new();
    let mut senses = FORWARD | BACKWARD;
    let mut last = 0;
    for band in bands {
        if senses & band.senses == 0 {
            // The roundest lane in the gap, so that the same cut comes up in other nodes.
            cuts.push(band.first & -1 << (last ^ band.first).cast_unsigned().ilog2());
            senses = band.senses;
        }
        senses = senses & band.senses;
        last = band.last;
    }
    let ends_forward = senses & FORWARD != 0;
    let first = if ends_forward == (cuts.len() % 2 == 0) {
        FORWARD
    } else {
        BACKWARD
    };
    (first, cuts)
}
