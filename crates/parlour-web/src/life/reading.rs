//! Files as the user opens them, and patterns as the page stores them.

use parlour::life::format::ReadErrorKind;
use parlour::life::{Format, Pattern, PatternFile, ReadOptions, Rule, RuleFiles};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::{Result, strings};

/// More cells than this are stored as a macrocell, whose length does not follow their number.
const MOST_RLE_CELLS: u64 = 1 << 20;

const RULE_EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

/// What a file turned out to be.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(super) enum Found {
    Pattern {
        text: String,
        name: Option<String>,
        warnings: Vec<String>,
    },
    /// A rule file alone. Patterns can name it from now on.
    Rule { name: String, warnings: Vec<String> },
    /// A pattern that can be read once this rule's file has been.
    LacksRule { rule: String },
}

/// Reads a pattern or a rule file. Pasted text has no name.
pub(super) fn read(name: &str, bytes: &[u8], rules: &mut RuleFiles) -> Result<Found> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let options = ReadOptions::new().rule_files(rules.clone());
    let is_named_as_rule = RULE_EXTENSIONS.contains(&extension.to_lowercase().as_str());
    if !is_named_as_rule {
        match PatternFile::read_with(bytes, &options) {
            Ok(file) => return found_pattern(file),
            Err(error) if error.kind == ReadErrorKind::OnlyRuleFile => {}
            Err(error) => {
                let rule = error.missing_rule().ok_or(error)?;
                return Ok(Found::LacksRule { rule });
            }
        }
    }
    // Under any other file name, the rule has the name that its `@RULE` line gives.
    let rule = Rule::from_file(if is_named_as_rule { stem } else { "" }, bytes)?;
    if let Some(name) = built_in_name(&rule, bytes) {
        let warnings = vec![format!(
            "{name} is built in, and runs in place of the file's table."
        )];
        return Ok(Found::Rule { name, warnings });
    }
    let name = rule.to_string();
    rules.insert(rule);
    let warnings = Vec::new();
    Ok(Found::Rule { name, warnings })
}

/// The file's own name, if that always means a built-in rule, here as in Golly.
///
/// The library calls such a file's rule `NAME-file`. Golly knows no rule of that name, and would
/// refuse whatever was saved under it.
fn built_in_name(rule: &Rule, file: &[u8]) -> Option<String> {
    let printed = rule.to_string();
    let name = printed.strip_suffix("-file")?;
    let is_renamed = !String::from_utf8_lossy(file).contains(&printed);
    (is_renamed && name.parse::<Rule>().is_ok()).then(|| name.to_owned())
}

fn found_pattern(file: PatternFile) -> Result<Found> {
    let warnings = strings(file.warnings());
    let pattern = file.into_pattern();
    Ok(Found::Pattern {
        text: stored_text(&pattern)?,
        name: pattern.name().map(str::to_owned),
        warnings,
    })
}

/// A pattern with its generation and its rule's file, so that `parse` alone brings it back.
pub(super) fn stored_text(pattern: &Pattern) -> Result<String> {
    let is_small = pattern.population() <= MOST_RLE_CELLS;
    // RLE cannot hold a few cells that lie very far apart.
    if is_small && let Ok(rle) = pattern.write(Format::Rle) {
        return Ok(rle);
    }
    Ok(pattern.write(Format::Macrocell)?)
}

#[wasm_bindgen(js_name = builtinPatterns)]
pub fn builtin_patterns() -> Vec<String> {
    strings(Pattern::builtin_names())
}

#[wasm_bindgen(js_name = builtinPattern)]
pub fn builtin_pattern(name: &str) -> Result<String> {
    let pattern = Pattern::builtin(name).ok_or_else(|| JsError::new("no such pattern"))?;
    stored_text(&pattern)
}
