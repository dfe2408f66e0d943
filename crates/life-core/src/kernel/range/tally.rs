//! The numbers that counts are kept in: as narrow as a mask allows, and wrapping.

/// Rows are handled in pieces of this many cells.
pub(crate) const CHUNK: usize = 64;

/// An unsigned number that holds a count.
pub(super) trait Tally: Copy + Default + Ord + From<u8> + Into<u32> {
    fn wrapped(value: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

macro_rules! tally {
    ($($type:ty),*) => {$(
        impl Tally for $type {
            #[inline(always)]
            fn wrapped(value: u32) -> Self {
                value as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }
        }
    )*};
}
tally!(u8, u16, u32);
