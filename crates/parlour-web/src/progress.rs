//! The one way in which the page drives long work.

use std::error::Error;

use parlour::Task;
use serde::Serialize;
use tsify::Tsify;

use crate::Result;

#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Progress {
    pub(crate) is_done: bool,
    /// From 0 to 1, where it can be told.
    pub(crate) share: Option<f64>,
}

/// Does one frame's work. With a `limit`, the task also counts as done once it has spent that much.
pub(crate) fn drive<T: Task<Error: Error>>(task: &mut T, limit: Option<u64>) -> Result<Progress> {
    let status = task.proceed(T::FRAME_BUDGET)?;
    let spent = limit.map(|limit| task.work() as f64 / limit as f64);
    Ok(Progress {
        is_done: status.is_done() || spent >= Some(1.0),
        share: task.share_done().or(spent),
    })
}
