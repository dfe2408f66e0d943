//! Sorting short lists.
//!
//! The standard sorts are compiled anew, at some length, for each type and closure. So this crate
//! sorts long lists only as `u64`, and short ones here.

/// A stable sort by insertion, for a list that is short or nearly in order.
#[inline]
pub(crate) fn sort_short_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for next in 1..items.len() {
        let mut at = next;
        while at > 0 && key(&items[at]) < key(&items[at - 1]) {
            items.swap(at, at - 1);
            at -= 1;
        }
    }
}

/// Two numbers of 32 bits as one, which sorts by the first and then by the second.
pub(crate) fn pack(first: u32, second: u32) -> u64 {
    u64::from(first) << 32 | u64::from(second)
}

pub(crate) fn unpack(pair: u64) -> (u32, u32) {
    ((pair >> 32) as u32, pair as u32)
}
