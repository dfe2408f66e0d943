//! HashLife on a copy of the cells, trying to catch up with the engine that holds them.

use crate::engine::{Backend, Fault, Stretch};
use crate::number::Count;

#[derive(Clone, Debug)]
pub(super) struct Rival {
    pub backend: Box<dyn Backend>,
    /// How many generations it is behind.
    lag: Count,
}

impl Rival {
    /// `backend` has the present cells.
    pub(super) fn new(backend: Box<dyn Backend>) -> Self {
        Self {
            backend,
            lag: Count::ZERO,
        }
    }

    /// Notes that the leading engine has gone on.
    pub(super) fn fall_behind(&mut self, generations: &Count) {
        self.lag = &self.lag + generations;
    }

    /// Goes on, to at most `wanted` generations past the leader, which is at an `odd` one or not.
    /// Returns what it did, and its lead if it is now ahead.
    ///
    /// It goes no further at once than the caller's `stride`, as only that shows how fast it would be
    /// in the leader's place.
    pub(super) fn advance(
        &mut self,
        wanted: &Count,
        stride: &Count,
        odd: bool,
        budget: u64,
    ) -> Result<(Stretch, Option<Count>), Fault> {
        let most = (&self.lag + wanted).min(stride.clone());
        let stretch = self
            .backend
            .advance(&most, odd ^ is_odd(&self.lag), budget)?;
        let Some(lag) = self.lag.checked_sub(&stretch.generations) else {
            let lead = stretch.generations.checked_sub(&self.lag);
            return Ok((stretch, lead));
        };
        self.lag = lag;
        Ok((stretch, None))
    }
}

pub(super) fn is_odd(count: &Count) -> bool {
    match count.to_u64() {
        Some(small) => small % 2 == 1,
        None => count.to_big().bit(0),
    }
}
