//! A rule that the caller gives as a function from a heap to its options.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use crate::moves::{Move, Parts};

type Options = Box<dyn Iterator<Item = Parts> + Send + Sync>;

/// Functions cannot be compared, so one equals only its own clones.
pub(crate) struct Function(AssertUnwindSafe<Arc<dyn Fn(u64) -> Options + Send + Sync>>);

impl Function {
    pub(crate) fn new<I>(options: impl Fn(u64) -> I + Send + Sync + 'static) -> Self
    where
        I: IntoIterator<Item: IntoIterator<Item = u64>, IntoIter: Send + Sync + 'static>,
    {
        Self(AssertUnwindSafe(Arc::new(move |heap| {
            let options = options(heap).into_iter();
            Box::new(options.map(|parts| parts.into_iter().filter(|&part| part > 0).collect()))
        })))
    }

    pub(crate) fn options(&self, size: u64) -> Options {
        self.0.0(size)
    }

    /// Each option with its move: a take and a split where it is one, and else its number.
    pub(crate) fn moves(
        &self,
        row: usize,
        size: u64,
    ) -> impl Iterator<Item = (Move, Parts)> + use<> {
        self.options(size).enumerate().map(move |(index, parts)| {
            let count = parts
                .iter()
                .try_fold(size, |rest, &part| rest.checked_sub(part));
            let mv = match (count, &parts[..]) {
                (Some(count), [] | [_]) => Move::take(row, count),
                (Some(count), &[left, _]) => Move::split(row, count, left),
                (Some(count), &[left, middle, _]) => Move::split_twice(row, count, left, middle),
                _ => Move::numbered(row, index as u64),
            };
            (mv, parts)
        })
    }

    fn address(&self) -> *const () {
        Arc::as_ptr(&self.0.0).cast()
    }
}

impl Clone for Function {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(self.0.0.clone()))
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl Eq for Function {}

impl Hash for Function {
    /// An address would differ from run to run.
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Function")
    }
}
