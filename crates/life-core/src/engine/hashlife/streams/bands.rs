//! Bands of neighbouring lanes, each with the senses in which its cells slide.

use smallvec::SmallVec;

use super::axis::{Axis, BACKWARD, FORWARD};

/// A cell's neighbours span this many lanes, so lanes that are no further apart are one band.
pub(super) const REACH: i32 = 4;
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
    pub start: u32,
    pub len: u8,
    pub axes: u8,
}

impl Lanes {
    pub(super) const IMPURE: Self = Self {
        start: 0,
        len: 0,
        axes: 0,
    };
    pub(super) const EMPTY: Self = Self {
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
                last.last = last.last.max(band.last);
                last.senses &= band.senses;
            }
            _ => {
                list[len] = band;
                len += 1;
            }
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
        senses &= band.senses;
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
