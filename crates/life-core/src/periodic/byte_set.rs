//! A set of bytes, as 256 bits.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr};

/// As an iterator it gives up its members, least first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ByteSet([u64; 4]);

impl ByteSet {
    pub(super) const EMPTY: Self = Self([0; 4]);

    #[inline]
    pub(super) fn of(byte: u8) -> Self {
        let mut set = Self::EMPTY;
        set.insert(byte);
        set
    }

    #[inline]
    pub(super) fn insert(&mut self, byte: u8) {
        self.0[usize::from(byte / 64)] |= 1 << (byte % 64);
    }

    #[inline]
    pub(super) fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte / 64)] >> (byte % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// The union of the sets that stand at this one's members.
    #[inline]
    pub(super) fn union_of(&self, sets: &[Self; 256]) -> Self {
        let mut union = Self::EMPTY;
        for (mut word, sets) in self.0.into_iter().zip(sets.chunks_exact(64)) {
            while word != 0 {
                union = union | sets[word.trailing_zeros() as usize];
                word &= word - 1;
            }
        }
        union
    }
}

impl Iterator for ByteSet {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        let (index, word) = (0..4).zip(&mut self.0).find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as u8;
        *word &= *word - 1;
        Some(index * 64 + bit)
    }
}

impl FromIterator<u8> for ByteSet {
    fn from_iter<I: IntoIterator<Item = u8>>(bytes: I) -> Self {
        let mut set = Self::EMPTY;
        for byte in bytes {
            set.insert(byte);
        }
        set
    }
}

impl BitAnd for ByteSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for ByteSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}
