//! The contract that all long work follows.

/// Whether a [`Task`] has more to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The budget ended first. The next call goes on from here.
    Pending,
    /// Nothing is left to do. Further calls spend nothing and say so again.
    Done,
}

impl Status {
    /// `Done` if `is_done`, and otherwise `Pending`.
    pub const fn done_if(is_done: bool) -> Self {
        if is_done { Self::Done } else { Self::Pending }
    }

    /// Whether this is `Done`.
    pub const fn is_done(self) -> bool {
        matches!(self, Self::Done)
    }
}

#[doc = include_str!("../guide/task.md")]
pub trait Task {
    /// Why the work cannot go on, such as a memory limit.
    type Error;

    /// Work for about one frame of a window.
    const FRAME_BUDGET: u64;

    /// Goes on from where it stopped. A spent budget is `Pending`, never an error.
    fn proceed(&mut self, budget: u64) -> Result<Status, Self::Error>;

    /// The units spent so far.
    fn work(&self) -> u64;

    /// The share that is done, from 0 to 1, where it can be told soundly.
    fn share_done(&self) -> Option<f64> {
        None
    }
}
