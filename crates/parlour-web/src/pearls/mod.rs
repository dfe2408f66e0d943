//! Pearls.

mod games;
mod table;
