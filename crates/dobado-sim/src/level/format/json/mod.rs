//! The game's JSON levels, with our additions.

pub(crate) mod document;
mod keys;
pub(crate) mod lesson;
mod read;
mod unknown_key;
mod write;

pub(crate) use read::{read, starts};
