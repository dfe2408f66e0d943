//! A rule as one string that needs no file beside it, for values that are saved.

use crate::format::OLD_MARKS_LINE;
use crate::rule::{Rule, RuleError};

impl Rule {
    /// The canonical spelling. Where that is not enough, further lines hold the rule's file.
    pub(crate) fn to_whole_text(&self) -> String {
        #[cfg(feature = "rule-files")]
        if let Some(file) = self.carried_text() {
            return format!("{self}\n{file}");
        }
        self.to_string()
    }

    /// Reads that text, or any that `parse` takes. The error is a message.
    pub(crate) fn from_whole_text(text: &str) -> Result<Self, String> {
        let rule: Result<Self, RuleError> = match text.split_once('\n') {
            Some((name, OLD_MARKS_LINE)) => name.parse(),
            #[cfg(feature = "rule-files")]
            Some((name, file)) if file.starts_with("@RULE") => {
                let definition = Self::from_file("", file).map_err(|error| error.to_string())?;
                Self::with_definition_of(name, &definition)
            }
            _ => text.parse(),
        };
        rule.map_err(|error| error.to_string())
    }
}
