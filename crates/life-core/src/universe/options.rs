//! How a universe may run.

use crate::engine::Engine;

/// The engine, threads and memory of a [`Universe`](crate::Universe). None of them changes a cell.
///
/// ```
/// # use life_core::{Engine, Pattern, Universe, UniverseOptions};
/// let options = UniverseOptions::new().engine(Engine::Reference).memory_limit(64 << 20);
/// let universe = Universe::with_options(&"3o!".parse()?, options)?;
/// assert_eq!(universe.engine(), Engine::Reference);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UniverseOptions {
    pub(crate) engine: Engine,
    pub(super) threads: usize,
    pub(crate) memory_limit: u64,
    pub(super) is_repeatable: bool,
}

impl UniverseOptions {
    /// [`Engine::Auto`], one thread and 1 GiB.
    pub const fn new() -> Self {
        Self {
            engine: Engine::Auto,
            threads: 1,
            memory_limit: 1 << 30,
            is_repeatable: false,
        }
    }

    /// Keeps to one engine.
    #[must_use]
    pub const fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Lets the engines share large steps among up to 256 threads, with `parallel`. HashLife's
    /// threads may do a little work twice, so how far a budget goes then varies from run to run.
    #[must_use]
    pub const fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Keeps HashLife to one thread, for an analysis whose answer depends on the work counted.
    pub(crate) const fn repeatable(self) -> Self {
        Self {
            is_repeatable: true,
            ..self
        }
    }

    /// Caps an engine's memory. HashLife collects its garbage to stay below the cap.
    #[must_use]
    pub const fn memory_limit(self, bytes: u64) -> Self {
        Self {
            memory_limit: bytes,
            ..self
        }
    }
}

impl Default for UniverseOptions {
    fn default() -> Self {
        Self::new()
    }
}
