//! A rule that the caller gives as a function from a heap to its options.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use crate::moves::Parts;

pub(super) type Options = Box<dyn Iterator<Item = Parts> + Send + Sync>;

/// The caller's closure. The loops over a heap's options are compiled together with it, so that an
/// option costs no call through a pointer.
trait Closure: Send + Sync {
    fn options(&self, heap: u64) -> Options;
    fn lone_options(&self, heap: u64) -> Box<dyn Iterator<Item = u64>>;
    fn flag_values(&self, values: &[u32], seen: &mut [bool]) -> Option<usize>;
    fn list_parts(&self, heap: u64, limit: usize, list: &mut Vec<u64>);
}

impl<F: Fn(u64) -> I + Send + Sync, I> Closure for F
where
    I: IntoIterator<Item: IntoIterator<Item = u64>, IntoIter: Send + Sync + 'static>,
{
    fn options(&self, heap: u64) -> Options {
        let options = self(heap).into_iter();
        Box::new(options.map(|parts| parts.into_iter().filter(|&part| part > 0).collect()))
    }

    fn lone_options(&self, heap: u64) -> Box<dyn Iterator<Item = u64>> {
        Box::new(self(heap).into_iter().map(|parts| {
            let mut live = parts.into_iter().filter(|&part| part > 0);
            let rest = live.next().unwrap_or(0);
            if live.next().is_none() {
                rest
            } else {
                u64::MAX
            }
        }))
    }

    fn flag_values(&self, values: &[u32], seen: &mut [bool]) -> Option<usize> {
        let heap = values.len() as u64;
        let count = self(heap).into_iter().try_fold(0, |count, parts| {
            let mut xor = 0;
            for part in parts {
                xor ^= values.get(usize::try_from(part).ok()?)?;
            }
            seen[xor as usize] = true;
            Some(count + 1)
        })?;
        (heap > 0 || count == 0).then_some(count)
    }

    fn list_parts(&self, heap: u64, limit: usize, list: &mut Vec<u64>) {
        for parts in self(heap) {
            if list.len() > limit {
                return;
            }
            list.extend(parts.into_iter().filter(|&part| part > 0));
            list.push(0);
        }
    }
}

/// Functions cannot be compared, so one equals only its own clones.
pub(crate) struct Function(AssertUnwindSafe<Arc<dyn Closure>>);

impl Function {
    pub(crate) fn new<I>(options: impl Fn(u64) -> I + Send + Sync + 'static) -> Self
    where
        I: IntoIterator<Item: IntoIterator<Item = u64>, IntoIter: Send + Sync + 'static>,
    {
        Self(AssertUnwindSafe(Arc::new(options)))
    }

    pub(crate) fn options(&self, size: u64) -> Options {
        self.0.0.options(size)
    }

    /// The heap that each option leaves; `u64::MAX` for an option that leaves several.
    pub(crate) fn lone_options(&self, heap: u64) -> Box<dyn Iterator<Item = u64>> {
        self.0.0.lone_options(heap)
    }

    /// Sets in `seen` the Grundy value of each option of the heap after those of `values`. Returns
    /// how many options it has, or `None` if one is no smaller than it.
    pub(crate) fn flag_values(&self, values: &[u32], seen: &mut [bool]) -> Option<usize> {
        self.0.0.flag_values(values, seen)
    }

    /// Appends the parts of each option and then a 0, until the list is longer than `limit`.
    pub(crate) fn list_parts(&self, heap: u64, limit: usize, list: &mut Vec<u64>) {
        self.0.0.list_parts(heap, limit, list);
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
