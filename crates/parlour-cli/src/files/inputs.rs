//! The files that the command has read, which no output replaces unless that loses nothing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail, ensure};

/// By each file's canonical path.
static INPUTS: Mutex<BTreeMap<PathBuf, Input>> = Mutex::new(BTreeMap::new());

#[derive(Default)]
struct Input {
    /// How often the file was read for a use that the output does not carry on. One file can have
    /// two uses, as both the pattern to search and the part to match.
    uses: usize,
    /// What the file holds that was not read.
    unread: Option<String>,
}

/// Calls `visit` with the record of a regular file, and not at all for anything else.
fn with_input<T>(path: &Path, visit: impl FnOnce(&mut Input) -> T) -> Option<T> {
    let place = path.canonicalize().ok().filter(|place| place.is_file())?;
    let mut inputs = INPUTS.lock().unwrap_or_else(PoisonError::into_inner);
    Some(visit(inputs.entry(place).or_default()))
}

pub(super) fn record_read(path: &Path) {
    with_input(path, |input| input.uses += 1);
}

pub(super) fn record_unread(path: &Path, what: String) {
    with_input(path, |input| input.unread = Some(what));
}

/// Cancels one use of `path`, if `output` is the same file.
pub(super) fn release(path: &Path, output: &Path) {
    if same_file::is_same_file(path, output).unwrap_or(false) {
        with_input(path, |input| input.uses = input.uses.saturating_sub(1));
    }
}

/// Fails if replacing `target` would lose something that an input holds.
pub(super) fn check_replaceable(target: &Path) -> Result<()> {
    let check = |input: &mut Input| {
        if let Some(what) = &input.unread {
            bail!("that would lose {what}; save under another name");
        }
        ensure!(input.uses == 0, "the command has another use for that file");
        Ok(())
    };
    with_input(target, check).unwrap_or(Ok(()))
}
