//! What a census runs: the soups of a seed, or the caller's patterns.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::symmetry::SoupSymmetry;
use crate::pattern::Pattern;

#[derive(Clone, Debug)]
pub(super) enum Source {
    Soups(SoupSymmetry),
    Patterns(Arc<[Pattern]>),
}

/// Stands for a list of patterns in a shard: the SHA-256, in hex, of at most `most` cells of each.
pub(super) fn digest(patterns: &[Pattern], most: usize) -> String {
    let mut hash = Sha256::new();
    for pattern in patterns {
        let mut count = 0_u64;
        for cell in pattern.cells().take(most) {
            hash.update([cell.x.to_le_bytes(), cell.y.to_le_bytes()].as_flattened());
            // Patterns of two states keep the hashes that they have in old shards.
            if cell.state != 1 {
                hash.update([cell.state]);
            }
            count += 1;
        }
        hash.update(count.to_le_bytes());
    }
    hex(hash)
}

pub(super) fn hex(hash: Sha256) -> String {
    let bytes = hash.finalize();
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
