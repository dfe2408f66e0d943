//! Where a file of text is to go, checked before the work is done.

use std::path::Path;

use anyhow::{Result, ensure};

use super::picture_file::Kind;
use crate::files::{self, Source};

/// Fails if `path`, which is for `what`, cannot be written, or is a picture's name or an input's.
pub(super) fn check<'a>(
    path: &Path,
    what: &str,
    inputs: impl IntoIterator<Item = &'a Source>,
) -> Result<()> {
    check_name(path, what)?;
    // A built-in name is a path to no file.
    let inputs = inputs
        .into_iter()
        .filter_map(Source::path)
        .filter(|input| input.exists());
    files::check_apart(path, inputs)?;
    files::check_writable(path)
}

/// Fails if `path`, which is for `what`, is a picture's name.
pub(super) fn check_name(path: &Path, what: &str) -> Result<()> {
    ensure!(
        Kind::of(path).is_none(),
        "{}: {what} is text, not a picture",
        files::cannot_write(path)
    );
    Ok(())
}
