//! Programs, levels and patterns from their sources.

use anyhow::{Context, Result};
use parlour::dobado::{Builtin, Level, LevelFile};
use parlour::life::{Count, Pattern, ReadOptions, Rect, Rule};

use super::Source;
use super::rules::RuleSearch;
use crate::console::{counted, warn};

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

/// The least memory that reading a pattern may take, however little the engine is given.
const MIN_READING_MEMORY: u64 = 16 << 20;

/// The first pattern of a source, as [`patterns`] reads it.
pub(crate) fn pattern(
    source: &Source,
    rule: Option<&Rule>,
    memory: Option<u64>,
) -> Result<Pattern> {
    let patterns = patterns(source, rule, memory)?;
    if let count @ 2.. = patterns.len() {
        warn(format_args!(
            "{source}: using the first of {count} patterns"
        ));
    }
    Ok(patterns.into_iter().next().unwrap_or_default())
}

/// The patterns of a file, of a built-in name, or of RLE or an apgcode that is the argument itself.
///
/// They are read under `rule` and within `memory` bytes, if given. Warnings go to standard error.
pub(crate) fn patterns(
    source: &Source,
    rule: Option<&Rule>,
    memory: Option<u64>,
) -> Result<Vec<Pattern>> {
    let mut options = (rule.into_iter().cloned()).fold(ReadOptions::new(), ReadOptions::rule);
    if let Some(bytes) = memory {
        options = options.memory_limit(bytes.max(MIN_READING_MEMORY));
    }
    let (name, file) = if let Some(text) = pattern_text(source) {
        let file = RuleSearch::new(None).read(text.as_bytes(), options);
        let neither = || format!("`{source}` is neither a file nor a pattern");
        ("the argument".to_owned(), file.with_context(neither)?)
    } else {
        let bytes = match source.builtin(Pattern::builtin, Pattern::builtin_names())? {
            Some(pattern) => pattern.to_string().into_bytes(),
            None => source.bytes()?,
        };
        let file = RuleSearch::new(Some(source)).read(&bytes, options);
        (
            source.to_string(),
            file.with_context(|| source.to_string())?,
        )
    };
    for warning in file.warnings() {
        warn(format_args!("{name}: {warning}"));
    }
    for outside in file.patterns().iter().filter_map(outside_grid) {
        let cells = counted(outside, "cell");
        warn(format_args!("left out {cells} outside the grid"));
    }
    Ok(file.patterns().to_vec())
}

/// The argument, if no file has its name and it has the look of RLE or of an apgcode. A word such
/// as `bob` is RLE too, but more likely a file's name mistyped.
fn pattern_text(source: &Source) -> Option<&str> {
    let path = source.path().filter(|path| !path.exists())?;
    let text = path.to_str()?;
    let is_code = ["xs", "xp", "xq", "yl"].iter().any(|prefix| {
        let rest = text.strip_prefix(prefix).unwrap_or_default();
        rest.starts_with(|c: char| c.is_ascii_digit()) && rest.contains('_') && !rest.contains('.')
    });
    (is_code || text.contains(['!', '$', '\n'])).then_some(text)
}

/// How many cells a bounded grid has no place for, if any.
fn outside_grid(pattern: &Pattern) -> Option<Count> {
    let grid = Some(pattern.rule().grid()).filter(|grid| !grid.is_open())?;
    let [(x, width), (y, height)] = [grid.width(), grid.height()].map(|side| match side {
        0 => (i64::MIN, u64::MAX),
        side => (-i64::from(side / 2), side.into()),
    });
    let inside = pattern.crop(Rect::new(x, y, width, height)).population();
    let outside = pattern.population().checked_sub(&inside);
    outside.filter(|cells| !cells.is_zero())
}
