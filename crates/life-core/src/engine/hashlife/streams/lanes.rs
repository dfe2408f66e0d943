//! Which lanes a node's cells use, and in which sense they slide there.
//!
//! A band of lanes slides if, wherever the node decides the fourth generation, that is the first
//! moved along the band; and it holds all cells of the generations between. No cell has neighbours
//! in two bands. So each band evolves as it would alone, and is four generations later a moved
//! part of itself, of which the same holds again: it slides for as long as the node decides anything.
//!
//! Every cell's four generations lie within one of the nine overlapping nodes of half the side, so
//! a node's bands are theirs, merged.

use super::super::leaf::WINDOW_LEVEL;
use super::super::nodes::Nodes;
use super::bands::{Band, Bands, Lanes, merge};
use super::finder::Finder;

impl<N: Nodes> Finder<'_, '_, N> {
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
        if (self.worker.nodes.children(level, id).iter()).any(|&child| below.contains(child)) {
            return Some(self.note_impure(level, id));
        } else if let Some(known) = self.streams.lanes[level as usize].get(id) {
            return Some(known);
        }
        self.worker.may_go_on()?;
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
        let bytes = self.streams.lanes[level as usize].insert(id, lanes);
        self.learnt(
            bytes + 3 * size_of_val(&*bands) as u64,
            self.worker.node_work,
        );
        Some(lanes)
    }

    fn note_impure(&mut self, level: u32, id: u32) -> Lanes {
        let marks = &mut self.streams.impure[level as usize];
        let before = marks.bytes();
        marks.insert(id);
        let added = marks.bytes() - before;
        self.worker.nodes.charge(added);
        Lanes::IMPURE
    }

    /// Adds the bands of the axes along which the node slides, and returns those.
    fn bands_of_ninths(&mut self, level: u32, id: u32, bands: &mut Bands) -> Option<u8> {
        let mut all = [Lanes::EMPTY; 9];
        let mut ids = [0; 9];
        [ids[0], ids[2], ids[6], ids[8]] = self.worker.nodes.children(level, id);
        let mut shared = Lanes::EMPTY;
        // The corners come first, as they take no new nodes.
        for i in [0, 2, 6, 8, 1, 3, 4, 5, 7] {
            if i == 1 {
                ids = self.worker.ninths(level, id);
            }
            all[i] = self.lanes(level - 1, ids[i])?;
            shared.axes &= all[i].axes;
            if shared.axes == 0 {
                return Some(0);
            }
        }
        // All are fetched before any is used, so that the waits for memory overlap.
        let mut firsts = [None; 9];
        for (first, lanes) in firsts.iter_mut().zip(all) {
            *first = self
                .streams
                .bands
                .get(lanes.start as usize)
                .map(|band| band.senses);
        }
        std::hint::black_box(firsts);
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
