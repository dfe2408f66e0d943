//! Reading patterns that name other people's rule files.

use std::path::Path;

use parlour::life::{Pattern, PatternFile, ReadError, ReadOptions, RuleFiles};

use crate::bgolly;

/// The first pattern in `bytes`. Its rule file is in `rules`, or is Golly's own.
///
/// # Panics
///
/// If the rule file is malformed.
pub fn read(bytes: &[u8], rules: &Path) -> Result<Pattern, ReadError> {
    let read = |files| {
        let options = ReadOptions::new().rule_files(files);
        PatternFile::read_with(bytes, &options).map(PatternFile::into_pattern)
    };
    let mut files = RuleFiles::on_demand();
    read(files.clone()).or_else(|error| {
        let name = error.missing_rule().ok_or(error)?;
        let paths = [rules.to_owned(), bgolly::home().join("Rules")]
            .map(|folder| ["rule", "table"].map(|end| folder.join(format!("{name}.{end}"))));
        match paths
            .as_flattened()
            .iter()
            .find_map(|path| std::fs::read(path).ok())
        {
            Some(text) => {
                (files.add(&name, text)).unwrap_or_else(|error| panic!("{name}: {error}"))
            }
            None => files.mark_absent(&name),
        }
        read(files)
    })
}
