//! The table of solved positions, which without the `memo` feature stays empty.

pub(super) use table::Memo;

#[cfg(feature = "memo")]
mod table {
    use std::hash::{BuildHasher, Hash, Hasher};

    use ahash::{AHasher, RandomState};
    use hashbrown::HashMap;

    #[derive(Clone, Debug)]
    struct Packing(RandomState);

    /// Packs small numbers into one word before it hashes them. A position is often a few of them,
    /// and the fewer instructions a look-up takes, the more misses of the cache overlap.
    struct PackingHasher {
        inner: AHasher,
        word: u64,
        bits: u32,
    }

    impl BuildHasher for Packing {
        type Hasher = PackingHasher;

        #[inline(always)]
        fn build_hasher(&self) -> PackingHasher {
            PackingHasher {
                inner: self.0.build_hasher(),
                word: 0,
                bits: 0,
            }
        }
    }

    impl PackingHasher {
        #[inline(always)]
        fn pack(&mut self, number: u64, bits: u32) {
            if self.bits + bits > u64::BITS {
                self.inner.write_u64(self.word);
                self.word = 0;
                self.bits = 0;
            }
            self.word |= number << self.bits;
            self.bits += bits;
        }
    }

    impl Hasher for PackingHasher {
        #[inline(always)]
        fn write(&mut self, bytes: &[u8]) {
            self.inner.write(bytes);
        }

        #[inline(always)]
        fn write_u8(&mut self, number: u8) {
            self.pack(number.into(), u8::BITS);
        }

        #[inline(always)]
        fn write_u16(&mut self, number: u16) {
            self.pack(number.into(), u16::BITS);
        }

        #[inline(always)]
        fn write_u32(&mut self, number: u32) {
            self.pack(number.into(), u32::BITS);
        }

        #[inline(always)]
        fn write_u64(&mut self, number: u64) {
            self.pack(number, u64::BITS);
        }

        #[inline(always)]
        fn write_usize(&mut self, number: usize) {
            self.pack(number as u64, usize::BITS);
        }

        #[inline(always)]
        fn finish(&self) -> u64 {
            let mut inner = self.inner.clone();
            inner.write_u64(self.word);
            inner.finish()
        }
    }

    #[derive(Clone, Debug)]
    pub(in crate::tree) struct Memo<P> {
        values: HashMap<P, u32, Packing>,
        /// The bytes that the positions have allocated.
        allocated: u64,
    }

    impl<P: Eq + Hash> Memo<P> {
        pub(in crate::tree) fn new() -> Self {
            Self {
                values: HashMap::with_hasher(Packing(RandomState::with_seeds(1, 2, 3, 4))),
                allocated: 0,
            }
        }

        #[inline(always)]
        pub(in crate::tree) fn get(&self, position: &P) -> Option<u32> {
            self.values.get(position).copied()
        }

        #[inline]
        pub(in crate::tree) fn insert(&mut self, position: P, value: u32, allocated: usize) {
            if self.values.insert(position, value).is_none() {
                self.allocated += allocated as u64;
            }
        }

        /// Whether the next insertion makes the table grow.
        #[inline]
        pub(in crate::tree) fn is_full(&self) -> bool {
            self.values.len() == self.values.capacity()
        }

        /// The most bytes held during the next insertion. Growing holds the old table and the new.
        #[inline]
        pub(in crate::tree) fn bytes(&self) -> u64 {
            let tables = if self.is_full() { 3 } else { 1 };
            tables * self.values.allocation_size() as u64 + self.allocated
        }
    }
}

#[cfg(not(feature = "memo"))]
mod table {
    use std::marker::PhantomData;

    #[derive(Clone, Debug)]
    pub(in crate::tree) struct Memo<P>(PhantomData<P>);

    impl<P> Memo<P> {
        pub(in crate::tree) fn new() -> Self {
            Self(PhantomData)
        }

        pub(in crate::tree) fn get(&self, _: &P) -> Option<u32> {
            None
        }

        pub(in crate::tree) fn insert(&mut self, _: P, _: u32, _: usize) {}

        pub(in crate::tree) fn is_full(&self) -> bool {
            false
        }

        pub(in crate::tree) fn bytes(&self) -> u64 {
            0
        }
    }
}
