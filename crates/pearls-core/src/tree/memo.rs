//! The table of solved positions, which without the `memo` feature stays empty.

pub(super) use table::Memo;

#[cfg(feature = "memo")]
mod table {
    use std::hash::Hash;

    use ahash::RandomState;
    use hashbrown::HashMap;

    #[derive(Clone, Debug)]
    pub(in crate::tree) struct Memo<P> {
        values: HashMap<P, u32, RandomState>,
        /// The bytes that the positions have allocated.
        allocated: u64,
    }

    impl<P: Eq + Hash> Memo<P> {
        pub(in crate::tree) fn new() -> Self {
            Self {
                values: HashMap::with_hasher(RandomState::with_seeds(1, 2, 3, 4)),
                allocated: 0,
            }
        }

        #[inline]
        pub(in crate::tree) fn get(&self, position: &P) -> Option<u32> {
            self.values.get(position).copied()
        }

        pub(in crate::tree) fn insert(&mut self, position: P, value: u32, allocated: usize) {
            if self.values.insert(position, value).is_none() {
                self.allocated += allocated as u64;
            }
        }

        /// The most bytes held during the next insertion. Growing holds the old table and the new.
        #[inline]
        pub(in crate::tree) fn bytes(&self) -> u64 {
            let tables = if self.values.len() == self.values.capacity() {
                3
            } else {
                1
            };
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

        pub(in crate::tree) fn bytes(&self) -> u64 {
            0
        }
    }
}
