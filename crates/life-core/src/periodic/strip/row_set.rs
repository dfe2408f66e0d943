//! A set of rows, as a bit for each in `N` words.

use super::shape::Row;

pub(super) type RowSet<const N: usize> = [u64; N];

#[inline(always)] // All of these are a few vector instructions.
pub(super) fn only<const N: usize>(row: Row) -> RowSet<N> {
    let mut set = [0; N];
    insert(&mut set, row);
    set
}

#[inline(always)]
pub(super) fn insert<const N: usize>(set: &mut RowSet<N>, row: Row) {
    set[usize::from(row) / 64 % N] |= 1 << (row % 64);
}

#[inline(always)]
pub(super) fn is_empty<const N: usize>(set: &RowSet<N>) -> bool {
    set.iter().fold(0, |all, word| all | word) == 0
}

#[inline(always)]
pub(super) fn add<const N: usize>(set: &mut RowSet<N>, other: &RowSet<N>) {
    for word in 0..N {
        set[word] |= other[word];
    }
}

#[inline(always)]
pub(super) fn common<const N: usize>(a: &RowSet<N>, b: &RowSet<N>) -> RowSet<N> {
    std::array::from_fn(|word| a[word] & b[word])
}

/// The places of a word's set bits, lowest first.
#[inline(always)]
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// Visits the members, least first.
#[inline(always)]
pub(super) fn for_each<const N: usize>(set: &RowSet<N>, mut visit: impl FnMut(Row)) {
    // Testing each word in turn would be a branch that cannot be predicted.
    let mut occupied = 0;
    for (at, &word) in set.iter().enumerate() {
        occupied |= u64::from(N == 1 || word != 0) << at;
    }
    for at in bits(occupied) {
        for bit in bits(set[at % N]) {
            visit((64 * at + bit) as Row);
        }
    }
}
