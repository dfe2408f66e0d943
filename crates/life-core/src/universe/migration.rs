//! A copy of the cells into another engine, a few pieces at a time, while the old one stays readable.

use super::error::UniverseError;
use super::factory::Kind;
use crate::engine::{Area, Backend, Fault};
use crate::number::Count;
use crate::pattern::Body;

/// The calls that a probe makes before the one that it measures: tiles take so many to fall asleep.
const PROBE_WARM_UP: u32 = 3;

/// The work in moving some pieces that hold so many strips.
pub(super) fn move_work(pieces: f64, strips: f64) -> f64 {
    16.0 * pieces + 3.0 * strips
}

#[derive(Clone, Debug)]
pub(super) enum Purpose {
    /// The other engine looks faster.
    Choice,
    /// The copy goes on beside the present engine, as its rival.
    Race,
    /// The copy is only stepped a little, to measure it. It has had so many calls.
    Probe(u32),
    /// This stopped the old engine.
    Rescue(UniverseError),
}

#[derive(Clone, Debug)]
pub(super) struct Migration {
    pub kind: Kind,
    pub target: Box<dyn Backend>,
    /// Those still to be copied.
    pub pieces: Vec<Area>,
    pub purpose: Purpose,
    /// The most pieces to copy at once, which bounds the memory between the two engines.
    pub batch: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Status {
    Unfinished,
    /// The target has all the cells.
    Copied,
    /// A probe has found the target's work in a generation.
    Measured(f64),
}

impl Migration {
    /// Goes on, and returns the work. A probe steps as a caller who wants `wanted` generations would.
    pub(super) fn run(
        &mut self,
        source: &dyn Backend,
        wanted: &Count,
        budget: u64,
    ) -> Result<(u64, Status), Fault> {
        if let Purpose::Probe(calls) = &mut self.purpose
            && self.pieces.is_empty()
        {
            let generations = wanted.clone().min(4.into());
            let stretch = self.target.advance(&generations, false, 1)?;
            *calls += 1;
            let status = if *calls > PROBE_WARM_UP {
                Status::Measured(stretch.work as f64 / stretch.generations.to_f64())
            } else {
                Status::Unfinished
            };
            return Ok((stretch.work, status));
        }
        let count = (budget / 256).min(self.batch).max(1) as usize;
        let pieces = (self.pieces).split_off(self.pieces.len().saturating_sub(count));
        let body = source.cells_within(&pieces);
        self.target.paste(&body)?;
        let strips = match &body {
            Body::Strips(strips) => strips.len(),
            Body::Tree(tree) => tree.len(),
        };
        let status = if self.pieces.is_empty() && !matches!(self.purpose, Purpose::Probe(_)) {
            Status::Copied
        } else {
            Status::Unfinished
        };
        Ok((
            1 + move_work(pieces.len() as f64, strips as f64) as u64,
            status,
        ))
    }
}
