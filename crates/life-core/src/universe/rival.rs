//! HashLife on a copy of the cells, trying to get ahead of the engine that holds them.

use crate::engine::{Backend, Fault, Stretch};
use crate::number::Count;

#[derive(Clone, Debug)]
pub(super) struct Rival {
    pub backend: Box<dyn Backend>,
    /// The generations that it and the engine that holds the cells have made since the copy.
    own: Count,
    holder: Count,
}

impl Rival {
    /// `backend` has the present cells.
    pub(super) fn new(backend: Box<dyn Backend>) -> Self {
        Self {
            backend,
            own: Count::ZERO,
            holder: Count::ZERO,
        }
    }

    /// Notes that the other engine has gone on.
    pub(super) fn fall_behind(&mut self, generations: &Count) {
        self.holder = &self.holder + generations;
    }

    /// How far it is from `wanted` generations past the other engine, unless it is there.
    pub(super) fn way_left(&self, wanted: &Count) -> Option<Count> {
        let left = (&self.holder + wanted).checked_sub(&self.own)?;
        (!left.is_zero()).then_some(left)
    }

    /// How far it is ahead, unless it is behind.
    pub(super) fn lead(&self) -> Option<Count> {
        self.own.checked_sub(&self.holder)
    }

    /// As [`Backend::advance`], where `odd` is said of the other engine's generation.
    pub(super) fn advance(
        &mut self,
        wanted: &Count,
        odd: bool,
        budget: u64,
    ) -> Result<Stretch, Fault> {
        let odd = odd ^ is_odd(&self.holder) ^ is_odd(&self.own);
        let stretch = self.backend.advance(wanted, odd, budget)?;
        self.own = &self.own + &stretch.generations;
        Ok(stretch)
    }
}

pub(super) fn is_odd(count: &Count) -> bool {
    match count.to_u64() {
        Some(small) => small % 2 == 1,
        None => count.to_big().bit(0),
    }
}
