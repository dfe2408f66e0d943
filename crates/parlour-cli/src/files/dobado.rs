//! DobadoBots programs and levels from their sources.

use anyhow::{Context, Result, bail};
use parlour::dobado::syntax::document_kind;
use parlour::dobado::{Builtin, Level, LevelFile, Program};

use super::source::Source;
use crate::console::warn;

fn builtin(source: &Source) -> Result<Option<Builtin>> {
    source.builtin(
        Builtin::named,
        Builtin::ALL
            .iter()
            .chain(Builtin::COURSE)
            .map(Builtin::name),
    )
}

/// The text of a program, which is yet to be checked.
pub(crate) fn program_text(source: &Source) -> Result<String> {
    if let Some(builtin) = builtin(source)? {
        return Ok(builtin.source().to_owned());
    }
    let bytes = source.bytes()?;
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(64)]);
    // The checker names such a document by its start. A warning about its encoding would mislead.
    if let Some(kind) = document_kind(&start) {
        source.holds_unread(kind);
        return Ok(start.into_owned());
    }
    // Without its zero bytes, UTF-16 that lacks a byte order mark still gives its program.
    Ok(source.decode(&bytes).replace('\0', ""))
}

/// The level of a source. Warnings go to standard error.
pub(crate) fn level(source: &Source) -> Result<Level> {
    let file = level_file(source)?;
    for warning in file.warnings() {
        warn(format_args!("{source}: {warning}"));
    }
    Ok(file.into_level())
}

/// The level of a source, with its warnings unshown.
pub(crate) fn level_file(source: &Source) -> Result<LevelFile> {
    let bytes = match builtin(source)? {
        Some(builtin) => builtin.level().to_string().into_bytes(),
        None => source.bytes()?,
    };
    let file = LevelFile::read(&bytes);
    let is_program = || {
        encoding_rs::UTF_8
            .decode(&bytes)
            .0
            .parse::<Program>()
            .is_ok()
    };
    if file.is_err() && is_program() {
        bail!("{source}: this is a program, not a level; `--help` shows which comes first");
    }
    file.with_context(|| source.to_string())
}
