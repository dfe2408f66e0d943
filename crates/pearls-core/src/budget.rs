//! Counting work and memory, and the error when either runs out.

pub(crate) use parlour_base::Budget;
use parlour_base::Status;

/// What every solver may hold unless told otherwise.
pub(crate) const DEFAULT_MEMORY: u64 = 1 << 30;

/// About 10 ms, and about 10 s, in the units of all work but a [`Search`](crate::Search)'s.
pub(crate) const FRAME_BUDGET: u64 = 10_000_000;
pub(crate) const DEFAULT_BUDGET: u64 = 10_000_000_000;

/// Why there is no answer. No solver here ever guesses.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The budget ended first. The work is kept: the same call again goes on from there.
    #[error("the budget of work ended before an answer was proved")]
    Budget,
    /// Going on would pass the memory limit.
    #[error("an answer needs more than the memory limit of {limit} bytes")]
    Memory {
        /// The limit, in bytes.
        limit: u64,
    },
    /// The search for a misère quotient has outgrown the largest order. The quotient may be
    /// infinite.
    #[error("the search for the misère quotient passed the limit of {limit} elements")]
    Order {
        /// The largest order.
        limit: usize,
    },
    /// A position of an [`Impartial`](crate::Impartial) game can be reached from itself.
    #[error("a position can be reached from itself, so the game need not end")]
    Cycle,
    /// The function of [`Game::from_fn`](crate::Game::from_fn) gave an option that is no smaller
    /// than its heap.
    #[error("an option of heap {heap} is no smaller than that heap, so the game need not end")]
    NotSmaller {
        /// The heap.
        heap: u64,
    },
    /// The answer passes 64 bits, or is a list of moves too long to look through.
    #[error("the rows are too large for this question")]
    TooLarge,
}

impl SolveError {
    /// The same error, naming the whole memory limit where it named a share.
    pub(crate) fn naming(self, limit: u64) -> Self {
        match self {
            Self::Memory { .. } => Self::Memory { limit },
            other => other,
        }
    }
}

/// A [`Budget`] as the solvers use it: their work is counted in items, and its end is an error.
pub(crate) trait Metered {
    fn charge(&mut self, work: usize);
    fn check(&self) -> Result<(), SolveError>;
}

impl Metered for Budget {
    #[inline]
    fn charge(&mut self, work: usize) {
        self.spend(work as u64);
    }

    #[inline]
    fn check(&self) -> Result<(), SolveError> {
        if self.is_spent() {
            return Err(SolveError::Budget);
        }
        Ok(())
    }
}

/// The result of some work as a [`Task`](crate::Task) gives it: a spent budget is no error.
pub(crate) fn status<T>(result: Result<T, SolveError>) -> Result<Status, SolveError> {
    match result {
        Ok(_) => Ok(Status::Done),
        Err(SolveError::Budget) => Ok(Status::Pending),
        Err(error) => Err(error),
    }
}

/// Refuses a need of more than `limit` bytes, or more than this platform can allocate.
pub(crate) fn fits(bytes: u64, limit: u64) -> Result<(), SolveError> {
    let limit = limit.min(isize::MAX as u64);
    if bytes > limit {
        return Err(SolveError::Memory { limit });
    }
    Ok(())
}

/// Makes room for `length` items in a vector that may hold `limit` bytes, which they must fit.
///
/// A vector that grows is held twice while it moves. So past a quarter of the limit it takes all
/// of it at once, and never moves again; the system backs only the pages that get used.
pub(crate) fn reserve<T>(items: &mut Vec<T>, length: usize, limit: u64) -> Result<(), SolveError> {
    let most = (limit.min(isize::MAX as u64) / size_of::<T>() as u64) as usize;
    if length <= items.capacity() {
        return Ok(());
    }
    let room = length.max(items.capacity() + items.capacity() / 8);
    let room = if room > most / 4 { most } else { room };
    let reserved = items.try_reserve_exact(room.max(length) - items.len());
    reserved.map_err(|_| SolveError::Memory { limit })
}
