//! A pattern from a buffer with a byte for each cell.

use super::body::Body;
use super::definition::Pattern;
use super::error::PatternError;
use super::frame::Frame;
use super::strips::Strip;
use crate::rule::Rule;

impl Pattern {
    /// Makes a pattern from a byte a cell, row by row from the top left; 0 is dead. `width` is of
    /// any integer type.
    ///
    /// The pattern has no position, so the buffer starts at (0, 0) on the open plane, and is
    /// centred on a bounded grid. The cells are packed eight at a time.
    ///
    /// # Errors
    ///
    /// If the buffer is not a whole number of rows, or has a state that the rule lacks.
    ///
    /// ```
    /// # use life_core::{Pattern, Rule};
    /// let glider = Pattern::from_states(Rule::default(), 3, &[0, 1, 0, 0, 0, 1, 1, 1, 1])?;
    /// assert_eq!(glider, "bo$2bo$3o!".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_states(
        rule: Rule,
        width: impl TryInto<usize>,
        states: &[u8],
    ) -> Result<Self, PatternError> {
        let length = states.len();
        match width.try_into() {
            Ok(width) if length.is_multiple_of(width) => {
                Self::from_rows(rule, width.max(1), states)
            }
            _ => Err(PatternError::RaggedRows { length }),
        }
    }

    fn from_rows(rule: Rule, width: usize, states: &[u8]) -> Result<Self, PatternError> {
        let highest = states.iter().fold(0, |highest, &state| state.max(highest));
        let is_lacking = |state: u8| u16::from(state) >= rule.states();
        if is_lacking(highest) {
            let at = states
                .iter()
                .take_while(|&&state| !is_lacking(state))
                .count();
            return Err(PatternError::State {
                x: at % width,
                y: at / width,
                state: states[at],
                states: rule.states(),
            });
        }
        let planes = (u8::BITS - highest.leading_zeros()) as u8;
        let frame = Frame {
            width: width as u64,
            height: (states.len() / width) as u64,
        };
        let (left, top) = frame.corner(&rule);
        // Each row is cut where its strips are, so its first piece may be short.
        let margin = (left & 63) as usize;
        let most = frame.height as usize * (margin + width).div_ceil(64) * usize::from(planes);
        let mut strips = Vec::with_capacity(most);
        for (y, row) in (top..).zip(states.chunks_exact(width)) {
            let (first, rest) = row.split_at(width.min(64 - margin));
            let (whole, last) = rest.as_chunks::<64>();
            let mut x = left & !63;
            let mut add = |cells: &[u8; 64]| {
                for plane in 0..planes {
                    let bits = pack(cells, plane);
                    if bits != 0 {
                        strips.push(Strip { y, x, plane, bits });
                    }
                }
                x += 64;
            };
            add(&padded(first, margin));
            for cells in whole {
                add(cells);
            }
            if !last.is_empty() {
                add(&padded(last, 0));
            }
        }
        let body = Body::from_sorted(strips);
        Ok(Self::from_body(body, rule, Some(frame)))
    }
}

/// 64 cells, of which `cells` begin at `start` and the others are dead.
fn padded(cells: &[u8], start: usize) -> [u8; 64] {
    let mut all = [0; 64];
    all[start..][..cells.len()].copy_from_slice(cells);
    all
}

/// Bit `plane` of each of 64 states.
#[inline]
fn pack(cells: &[u8; 64], plane: u8) -> u64 {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    // Multiplying by this brings the low bit of byte `i` to bit `56 + i`, with no carries.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut bytes = [0; 8];
    for (byte, eight) in bytes.iter_mut().zip(cells.as_chunks::<8>().0) {
        let bits = u64::from_le_bytes(*eight) >> plane & LOW_BITS;
        *byte = (bits.wrapping_mul(GATHER) >> 56) as u8;
    }
    u64::from_le_bytes(bytes)
}
