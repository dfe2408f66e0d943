//! Programs and levels from their sources.

use anyhow::{Context, Result};
use parlour::dobado::{Builtin, Level, LevelFile};

use super::Source;
use crate::console::warn;

fn dobado_builtin(source: &Source) -> Result<Option<Builtin>> {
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
    match dobado_builtin(source)? {
        Some(builtin) => Ok(builtin.source().to_owned()),
        None => source.text(),
    }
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
    let file = match dobado_builtin(source)? {
        Some(builtin) => builtin.level().to_string().parse(),
        None => match source.bytes()? {
            bytes if LevelFile::is_binary(&bytes) => LevelFile::read(&bytes),
            bytes => source.decode(&bytes).parse(),
        },
    };
    file.with_context(|| source.to_string())
}
