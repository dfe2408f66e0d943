//! What follows from a 3 x 3 block, and the next state of its middle, when some of them are known.
//!
//! The ten cells are the digits of a number in base 3, the descriptor: the block's bits in their
//! order, and then the next state. Deciding a cell adds to the descriptors that it is in.

use crate::rule::block::Table;

/// A digit of a descriptor, and the value of a variable.
pub(super) const UNKNOWN: u8 = 0;
pub(super) const DEAD: u8 = 1;
pub(super) const ALIVE: u8 = 2;

pub(super) const SLOTS: usize = 10;
pub(super) const WEIGHTS: [u16; SLOTS] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];
pub(super) const DESCRIPTORS: u16 = 3 * WEIGHTS[SLOTS - 1];

/// An entry is `2 * slot + value` if the slot must have that value, or else one of these two.
pub(super) const NOTHING: u8 = 0;
pub(super) const CONFLICT: u8 = u8::MAX;

/// The digits of a descriptor, in the order of the slots.
pub(super) fn digits(descriptor: u16) -> [u8; SLOTS] {
    WEIGHTS.map(|weight| (descriptor / weight % 3) as u8)
}

/// An entry for each descriptor. It names one consequence; the descriptor that results names the
/// next. It is as long as a `u16` counts, so that no index needs a check.
pub(super) type Implications = [u8; 1 << 16];

pub(super) fn implications(table: &Table) -> Box<Implications> {
    // For each descriptor, bit `2 * slot + value - 1` is set if that can be so. Unknown is the
    // least digit, so filling it in gives a larger descriptor, which has been done.
    let mut possible = vec![0u32; DESCRIPTORS.into()];
    let mut entries = Box::new([NOTHING; 1 << 16]);
    // A bit at `2 * slot` for each slot that is unknown, and each that is alive.
    let mut unknown = 0u32;
    let mut alive = EVEN_BITS;
    for descriptor in (0..possible.len()).rev() {
        let values = match WEIGHTS.get(unknown.trailing_zeros() as usize / 2) {
            Some(&weight) => (1..=2).fold(0, |all, value| {
                all | possible[descriptor + value * usize::from(weight)]
            }),
            None => {
                let block = (0..9)
                    .map(|slot| (alive >> (2 * slot) & 1) << slot)
                    .sum::<u32>();
                let obeys = table.next(block as u16) == (alive >> 18 == 1);
                if obeys { EVEN_BITS + alive } else { 0 }
            }
        };
        possible[descriptor] = values;
        let forced = unknown & (values ^ values >> 1);
        entries[descriptor] = match (values, forced) {
            (0, _) => CONFLICT,
            (_, 0) => NOTHING,
            _ => (values & (3 << forced.trailing_zeros())).trailing_zeros() as u8 + 1,
        };
        // Count down: the lowest known digit falls by one, and the unknown ones below it turn alive.
        let lowest = 1 << (!unknown & EVEN_BITS | 1 << 20).trailing_zeros();
        let below = (lowest - 1) & EVEN_BITS;
        unknown = unknown & !below | lowest & !alive;
        alive = alive & !lowest | below;
    }
    entries
}

/// Bit `2 * slot` of each slot.
const EVEN_BITS: u32 = 0x5_5555;
