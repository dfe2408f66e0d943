//! Refusing an output whose name promises a format that it would not have.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::files;

/// Fails unless `path`, which is for `what`, has one of `allowed` or no extension, or is a stream.
pub(super) fn check(path: &Path, what: &str, allowed: &[&str]) -> Result<()> {
    let extension = files::extension(path);
    ensure!(
        extension.is_empty() || allowed.contains(&&*extension) || files::is_stream(path),
        "{}: the extension for {what} is .{}",
        files::cannot_write(path),
        allowed.join(" or ."),
    );
    Ok(())
}

/// Fails if `path`, which is for a plain text, is named as a file of data or a document is.
pub(super) fn refuse_data(path: &Path, what: &str) -> Result<()> {
    const OTHERS: [&str; 10] = [
        "csv", "docx", "gz", "html", "json", "maz", "num", "pdf", "rtf", "tsv",
    ];
    let extension = files::extension(path);
    ensure!(
        !OTHERS.contains(&&*extension) || files::is_stream(path),
        "{}: {what} is plain text; give it the extension .script or .txt",
        files::cannot_write(path),
    );
    Ok(())
}
