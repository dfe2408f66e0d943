//! `MAP` rules: a whole table in base64.

use super::table::{CENTRE, Table};
use crate::rule::neighbourhood::Neighbourhood;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The blocks that a neighbourhood can tell apart, in the order of a `MAP` rule's bits.
fn blocks(neighbourhood: Neighbourhood, generations: bool) -> Vec<u16> {
    let mask = neighbourhood.mask() | CENTRE;
    let in_reading_order = (0..512).filter(|block| block & !mask == 0);
    if neighbourhood != Neighbourhood::Hexagonal || generations {
        return in_reading_order.collect();
    }
    // Golly's two-state algorithms swap the top two cells with the bottom two.
    in_reading_order
        .map(|block| block >> 7 | block & 0o070 | (block & 0o003) << 7)
        .collect()
}

/// Reads the base64 characters; their number tells the neighbourhood.
pub(super) fn decode(text: &str, generations: bool) -> Option<(Table, Neighbourhood)> {
    let text = text.strip_suffix("==").unwrap_or(text);
    let neighbourhood = match text.len() {
        86 => Neighbourhood::Moore,
        22 => Neighbourhood::Hexagonal,
        6 => Neighbourhood::VonNeumann,
        _ => return None,
    };
    let mut alive = [false; 512];
    for (six, character) in blocks(neighbourhood, generations)
        .chunks(6)
        .zip(text.bytes())
    {
        let value = ALPHABET.iter().position(|&known| known == character)?;
        for (bit, &block) in six.iter().enumerate() {
            alive[usize::from(block)] = value << bit & 32 != 0;
        }
    }
    let mask = neighbourhood.mask() | CENTRE;
    Some((
        Table::from_fn(|block| alive[usize::from(block & mask)]),
        neighbourhood,
    ))
}

pub(super) fn encode(table: &Table, neighbourhood: Neighbourhood, generations: bool) -> String {
    let character = |six: &[u16]| {
        let bits = six
            .iter()
            .enumerate()
            .filter(|&(_, &block)| table.next(block));
        char::from(ALPHABET[bits.map(|(bit, _)| 32 >> bit).sum::<usize>()])
    };
    blocks(neighbourhood, generations)
        .chunks(6)
        .map(character)
        .collect()
}
