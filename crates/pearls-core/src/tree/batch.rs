//! Listing a few options before any of them is looked up.
//!
//! A look-up in a large hash table misses the cache. The processor overlaps several such misses, but
//! only if nothing between them has to wait, as reading a position that was just built often does.

/// The most options in a batch. More would overlap no further, and take more of the stack.
pub(super) const MAX_BATCH: usize = 32;

pub(super) struct Batch<P> {
    options: [Option<P>; MAX_BATCH],
    next: usize,
    end: usize,
    has_ended: bool,
}

impl<P> Batch<P> {
    /// A position that fits a register is not read back from memory, and one that allocates costs
    /// more than a miss. Batches only slow those down.
    const IS_USED: bool = size_of::<P>() > size_of::<u64>() && !std::mem::needs_drop::<P>();

    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            options: [const { None }; MAX_BATCH],
            next: 0,
            end: 0,
            has_ended: false,
        }
    }

    /// The next option. If the batch is used up, it first lists up to `size` more.
    #[inline(always)]
    pub(super) fn next(&mut self, rest: &mut impl Iterator<Item = P>, size: usize) -> Option<P> {
        if !Self::IS_USED {
            return rest.next();
        }
        if self.next == self.end && !self.has_ended {
            let slots = &mut self.options[..size.clamp(1, MAX_BATCH)];
            let filled = rest.try_fold(0, move |at, option| {
                slots[at] = Some(option);
                if at + 1 < slots.len() {
                    Ok(at + 1)
                } else {
                    Err(at + 1)
                }
            });
            self.has_ended = filled.is_ok();
            self.next = 0;
            self.end = filled.unwrap_or_else(|count| count);
        }
        let slot = self.options[..self.end].get_mut(self.next)?;
        self.next += 1;
        slot.take()
    }
}
