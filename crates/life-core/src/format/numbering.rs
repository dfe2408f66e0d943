//! Where the rule that a file names meets the caller's choices, and what the file's states mean.

#[cfg(feature = "rule-files")]
use super::carried::Carried;
use super::error::{Fault, ReadErrorKind};
use super::lines::{self, Line};
use super::options::ReadOptions;
use crate::pattern::States;
use crate::rule::{Grid, Marks, Rule, RuleError};

/// The rule to run, and how the file numbers its states.
pub(super) struct Numbering {
    pub rule: Rule,
    /// The states that the file may use.
    pub written: States,
    /// Whether the file or the caller has named a rule. If not, it is Life.
    pub is_named: bool,
    /// Whether the rule's grid is one that the file itself names.
    pub is_own_grid: bool,
    /// Where the file names its rule, for warnings about it; 0 if it names none.
    pub at: usize,
}

impl Numbering {
    /// For a file that names no rule.
    pub(super) fn unnamed(options: &ReadOptions) -> Self {
        let rule = options.rule.clone().unwrap_or_default();
        let numbering = Self {
            written: States::of(&rule),
            rule,
            is_named: options.rule.is_some(),
            is_own_grid: false,
            at: 0,
        };
        numbering.on_grid(Grid::default(), options)
    }

    /// For a file whose `line` names a rule, which has been `parsed`.
    ///
    /// The caller's rule runs, if there is one, and then the file's need not be supported.
    pub(super) fn named(
        line: Line<'_>,
        parsed: Result<Rule, Fault>,
        options: &ReadOptions,
    ) -> Result<Self, Fault> {
        let (rule, written, grid) = match (parsed, options.rule.clone()) {
            (Ok(own), chosen) => {
                let written = States::of(&own);
                let grid = own.grid();
                (chosen.unwrap_or(own), written, grid)
            }
            (Err(_), Some(chosen)) => {
                let text = line.as_str();
                let written = match Marks::of_text(text) {
                    Some(_) => States::ANY_MARKS,
                    None => States::ANY_NUMBERS,
                };
                let grid = text.split_once(':').and_then(|(_, suffix)| grid(suffix));
                (chosen, written, grid.unwrap_or_default())
            }
            (Err(fault), None) => return Err(fault),
        };
        let numbering = Self {
            rule,
            written,
            is_named: true,
            is_own_grid: false,
            at: line.at,
        };
        Ok(numbering.on_grid(grid, options))
    }

    /// Puts the rule on the grid that the file names, unless the caller has named one.
    pub(super) fn on_grid(self, own: Grid, options: &ReadOptions) -> Self {
        let grid = options.chosen_grid().unwrap_or(own);
        Self {
            rule: self.rule.with_grid(grid),
            is_own_grid: grid == own,
            ..self
        }
    }

    /// The error for a cell whose state is not among a rule's `states`.
    pub(super) fn lacks(state: u64, states: u16, is_named: bool) -> ReadErrorKind {
        if is_named {
            ReadErrorKind::State { state, states }
        } else {
            ReadErrorKind::StateWithoutRule(state)
        }
    }
}

/// The grid that a suffix such as `T30,20` names.
pub(super) fn grid(suffix: &str) -> Option<Grid> {
    let rule = format!("Life:{suffix}").parse::<Rule>();
    Some(rule.ok()?.grid())
}

/// Reads the rule that a line names.
#[cfg(not(feature = "rule-files"))]
pub(super) fn parse(line: Line<'_>) -> Result<Rule, Fault> {
    let text = lines::to_string(line.text);
    text.parse().map_err(|error| placed(error, line))
}

/// Reads the rule that a line names. A rule file that the text carries comes before the caller's.
///
/// The outer error is a fault in that rule file, which no choice of the caller's excuses.
#[cfg(feature = "rule-files")]
pub(super) fn parse(
    line: Line<'_>,
    carried: &[Carried<'_>],
    options: &ReadOptions,
) -> Result<Result<Rule, Fault>, Fault> {
    let text = lines::to_string(line.text);
    let parsed = match Carried::find(carried, &text) {
        Some((file, name)) => {
            Rule::with_definition_of(&text, &file.rule(&name, options.memory_limit)?)
        }
        None => match options.rule_files.rule(&text) {
            // The caller will not be asked for a file whose rule it overrides.
            Err(_) if options.rule.is_some() => text.parse(),
            parsed => parsed,
        },
    };
    Ok(parsed.map_err(|error| placed(error, line)))
}

fn placed(error: RuleError, line: Line<'_>) -> Fault {
    let before = line.as_str().chars().take(error.column - 1);
    let offset: usize = before.map(char::len_utf8).sum();
    ReadErrorKind::Rule(error).at(line.at + offset)
}
