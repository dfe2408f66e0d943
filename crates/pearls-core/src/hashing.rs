//! A fast hash map for keys made of numbers, which every build has.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub(crate) type NumberMap<K, V> = HashMap<K, V, BuildHasherDefault<NumberHasher>>;

/// The most bytes that a map holds during its next insertion: growing holds the old table and the
/// new one.
pub(crate) fn map_bytes<K, V>(map: &NumberMap<K, V>) -> u64 {
    let tables = if map.len() == map.capacity() { 3 } else { 1 };
    // An eighth of the buckets stay empty, and each has a byte of its hash.
    let buckets = map.capacity() as u64 * 8 / 7;
    tables * buckets * (size_of::<(K, V)>() as u64 + 1)
}

/// Multiplies by a large odd number, and folds the high half of the product on to the low.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NumberHasher(u64);

impl Hasher for NumberHasher {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
