//! The threads that a task may use.

#[cfg(feature = "parallel")]
use std::{
    panic::AssertUnwindSafe,
    sync::{Arc, OnceLock},
};

#[cfg(feature = "parallel")]
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

/// A private pool of threads, so that nothing global is touched. Clones share it.
///
/// All work runs on the caller's thread if the count is 1, if the system refuses more threads, or
/// without the `parallel` feature.
///
/// ```
/// # use parlour_base::Threads;
/// let mut numbers = [1, 2, 3];
/// Threads::new(2).each(numbers.iter_mut().collect(), |number| *number *= 10);
/// assert_eq!(numbers, [10, 20, 30]);
/// ```
#[derive(Clone, Debug)]
pub struct Threads {
    count: usize,
    /// Absent for one thread. The pool starts on first use, as most runs are too small to share,
    /// and is `None` if the system refuses it.
    #[cfg(feature = "parallel")]
    pool: Option<Arc<AssertUnwindSafe<OnceLock<Option<ThreadPool>>>>>,
}

impl Threads {
    /// The most threads in a pool.
    pub const MAX: usize = if cfg!(feature = "parallel") { 256 } else { 1 };

    /// A pool of `count` threads, kept between 1 and [`MAX`](Self::MAX).
    pub fn new(count: usize) -> Self {
        let count = count.clamp(1, Self::MAX);
        Self {
            count,
            #[cfg(feature = "parallel")]
            pool: (count > 1).then(Arc::default),
        }
    }

    /// The number of threads to divide work among.
    pub fn count(&self) -> usize {
        self.count
    }

    #[cfg(feature = "parallel")]
    fn pool(&self) -> Option<&ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.count).build();
        self.pool.as_ref()?.get_or_init(|| start().ok()).as_ref()
    }

    /// Runs `work` on one of the pool's threads, from where the other methods start quickly.
    pub fn enter<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        #[cfg(feature = "parallel")]
        if let Some(pool) = self.pool() {
            return pool.install(work);
        }
        work()
    }

    /// Does two jobs side by side.
    pub fn join<A: Send, B: Send>(
        &self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        #[cfg(feature = "parallel")]
        if let Some(pool) = self.pool() {
            return pool.join(first, second);
        }
        (first(), second())
    }

    /// Does `work` on each share. Any idle thread may take any share, so they may differ in cost.
    pub fn each<T: Send>(&self, shares: Vec<T>, work: impl Fn(T) + Send + Sync) {
        #[cfg(feature = "parallel")]
        if shares.len() > 1
            && let Some(pool) = self.pool()
        {
            return pool.install(|| shares.into_par_iter().with_max_len(1).for_each(work));
        }
        shares.into_iter().for_each(work);
    }

    /// Appends one item to `list` for each of `sources`, in their order.
    pub fn extend<S: Send, T: Send>(
        &self,
        list: &mut Vec<T>,
        sources: &mut [S],
        item: impl Fn(&mut S) -> T + Send + Sync,
    ) {
        #[cfg(feature = "parallel")]
        if let Some(pool) = self.pool() {
            /// Handing a thread less than this to write costs more than it saves.
            const MIN_SHARE_BYTES: usize = 1 << 16;
            let least = MIN_SHARE_BYTES / size_of::<T>().max(1);
            let items = sources.par_iter_mut().with_min_len(least).map(item);
            return pool.install(|| list.par_extend(items));
        }
        list.extend(sources.iter_mut().map(item));
    }
}

impl Default for Threads {
    /// The caller's thread alone.
    fn default() -> Self {
        Self::new(1)
    }
}
