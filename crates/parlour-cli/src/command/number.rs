//! Numbers in arguments.

use anyhow::{Context, Result, ensure};
use parlour::life::Count;

/// A whole number of 64 bits, written as `1000`, `1,000`, `1e9` or `2^40`.
pub(super) fn whole(text: &str) -> Result<u64> {
    let count: Count = text.parse()?;
    count.to_u64().context("the limit is 2^64 - 1")
}

/// The bytes in a number of MiB.
pub(super) fn mebibytes(text: &str) -> Result<u64> {
    let mebibytes = whole(text)?;
    ensure!(mebibytes > 0, "at least 1 MiB is needed");
    Ok(mebibytes.saturating_mul(1 << 20))
}

/// A number of threads.
pub(super) fn threads(text: &str) -> Result<usize> {
    let threads = text.parse()?;
    ensure!(threads > 0, "at least 1 thread is needed");
    Ok(threads)
}

/// How many threads this process can run at once.
pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
