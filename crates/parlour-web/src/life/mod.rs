//! Life.

mod duel;
mod fate;
mod reading;
mod session;
mod status;

use parlour::life::UniverseOptions;

/// WebAssembly never gives memory back, and a phone has little.
const UNIVERSE_OPTIONS: UniverseOptions = UniverseOptions::new().memory_limit(512 << 20);
