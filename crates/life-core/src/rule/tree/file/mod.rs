//! Golly's rule files: `.rule` with its sections, and the bare `.table` and `.tree`.

mod error;
mod legend;
mod line;
mod nodes;
mod room;
mod transitions;

use std::fmt::Write;

use super::{Lookup, TreeRule, invariance};
use crate::decode::{INVISIBLE, decode};
use crate::rule::{Definition, Neighbourhood, Rule, RuleSymmetry, names, parse};
pub use error::{RuleFileError, RuleFileErrorKind};
use line::Line;
use room::Room;

pub(super) const BAD_NAME: &str =
    "a rule's name has 1 to 200 characters, with no space and none of : , ; \\ # $ ! ( [";

/// No table within the limit on transitions needs more.
pub(in crate::rule) const DEFAULT_MEMORY_LIMIT: u64 = 1 << 30;

/// What a line is charged: its entry, and its share of the lists of sections.
const LINE_BYTES: u64 = 48;

const WIREWORLD: &str = include_str!("wireworld.rule");

/// What a `@TABLE` or a `@TREE` says.
struct Function {
    states: u16,
    neighbourhood: Neighbourhood,
    lookup: Lookup,
    declared: RuleSymmetry,
}

impl Rule {
    /// Reads a `.rule`, `.table` or `.tree` file, as a rule on the open plane.
    ///
    /// `name` is what patterns call it: the file's name without its extension. If it is empty, the
    /// name after `@RULE` is taken. A name that already spells a rule, as `Life` does, gets `-file`
    /// added, so that a pattern that is saved under it is not taken for that rule.
    ///
    /// ```
    /// # use life_core::Rule;
    /// let table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,2";
    /// let rule = Rule::from_file("Spark", table)?;
    /// assert_eq!((rule.to_string().as_str(), rule.states()), ("Spark", 3));
    /// # Ok::<(), life_core::RuleFileError>(())
    /// ```
    pub fn from_file(name: &str, bytes: impl AsRef<[u8]>) -> Result<Self, RuleFileError> {
        Self::from_file_within(name, bytes.as_ref(), DEFAULT_MEMORY_LIMIT)
    }

    /// As [`from_file`](Self::from_file), in about `memory_limit` bytes beside copies of the text.
    pub fn from_file_within(
        name: &str,
        bytes: impl AsRef<[u8]>,
        memory_limit: u64,
    ) -> Result<Self, RuleFileError> {
        let text = decode(bytes.as_ref()).replace(INVISIBLE, "");
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let rule = read(name, &text, Room::new(memory_limit))?;
        Ok(Self::new(Definition::Tree(rule)))
    }

    /// The text of a `.rule` file, for a rule that came from a file or a function, or for History.
    ///
    /// Golly runs a pattern that names the rule once this is in its rules folder as `NAME.rule`,
    /// with `_` for any `/` in the name.
    ///
    /// ```
    /// # use life_core::Rule;
    /// let rule: Rule = "WireWorld".parse()?;
    /// assert_eq!(Rule::from_file("", rule.file_text().unwrap()), Ok(rule));
    /// assert_eq!(Rule::default().file_text(), None);
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn file_text(&self) -> Option<String> {
        let rule = self.tree()?;
        let mut text = format!("@RULE {}\n", rule.name.replace('/', "_"));
        if let Some(sections) = &rule.sections {
            text.push_str(sections);
        } else {
            nodes::write(&mut text, rule.diagram()?, rule.states, rule.neighbourhood).ok()?;
            legend::write(&mut text, &rule.legend).ok()?;
        }
        Some(text)
    }

    /// The rule file that must go with the rule's name, if the name does not suffice.
    pub(crate) fn carried_text(&self) -> Option<String> {
        let tree = self.tree().filter(|tree| tree.marked().is_none())?;
        let built_in = built_in(&tree.name).and_then(|known| known.file_text());
        self.file_text()
            .filter(|text| Some(text) != built_in.as_ref())
    }

    /// Reads a name and a grid, where the name stands for `rule`.
    pub(crate) fn with_definition_of(text: &str, rule: &Self) -> Result<Self, crate::RuleError> {
        parse::rule(text, &|_| parse::Found::Rule(rule.clone()))
    }
}

/// The rule file that is built in under this name.
pub(in crate::rule) fn built_in(name: &str) -> Option<Rule> {
    if names::key(name) == "wireworld" {
        Rule::from_file("", WIREWORLD).ok()
    } else {
        None
    }
}

/// The name of the file for a rule as it is written, if there can be one. Golly spells `/` as `_`.
pub(in crate::rule) fn file_name(written: &str) -> Option<String> {
    let name = written.trim().replace('/', "_");
    let plain = |c: char| !c.is_whitespace() && !c.is_control() && !":,;\\#$!([".contains(c);
    ((1..=200).contains(&name.chars().count()) && name.chars().all(plain)).then_some(name)
}

/// A name that, when it is read again, means a rule file.
pub(super) fn printed_name(name: &str) -> Option<String> {
    let name = file_name(name)?;
    Some(if parse::is_reserved(&name) {
        name + "-file"
    } else {
        name
    })
}

fn read(name: &str, text: &str, mut room: Room) -> Result<TreeRule, RuleFileError> {
    let first = Line {
        number: 1,
        text: "",
    };
    room.take(first, text.lines().count(), LINE_BYTES)?;
    let lines: Vec<Line<'_>> = (1..)
        .zip(text.lines())
        .map(|(number, text)| Line { number, text })
        .collect();
    let sections: Vec<&[Line<'_>]> = lines.chunk_by(|_, next| next.section().is_none()).collect();
    let find = |tags: &[&str]| {
        sections
            .iter()
            .copied()
            .find(|section| tags.iter().any(|tag| section[0].begins(tag)))
    };

    let mut kept = String::new();
    let function = match find(&["@TABLE", "@TREE"]) {
        Some(section) if section[0].begins("@TREE") => {
            nodes::read(section[0], &section[1..], room)?
        }
        Some(section) => transitions::read(section[0], &section[1..], room)?,
        None if lines.is_empty() => return Err(first.expected("", "a @TABLE or a @TREE")),
        None if sections[0][0].section().is_some() || find(&["@RULE"]).is_some() => {
            let last = lines[lines.len() - 1];
            return Err(last.error("", RuleFileErrorKind::NoTransitions));
        }
        None if lines
            .iter()
            .any(|line| line.setting("num_states").is_some()) =>
        {
            kept.push_str("@TREE\n");
            nodes::read(first, sections[0], room)?
        }
        None => {
            kept.push_str("@TABLE\n");
            transitions::read(first, sections[0], room)?
        }
    };
    // The line `@RULE` is written anew at the top, so what stood below it must come first.
    let (about, others): (Vec<&[Line<'_>]>, Vec<_>) = sections
        .iter()
        .partition(|section| section[0].section().is_none() || section[0].begins("@RULE"));
    for line in about.into_iter().chain(others).flatten() {
        if !line.begins("@RULE") {
            _ = writeln!(kept, "{}", line.text.trim_end());
        }
    }

    let header = find(&["@RULE"]).map_or(first, |section| section[0]);
    let own_name = header
        .text
        .split_whitespace()
        .nth(1)
        .filter(|_| name.is_empty());
    let name = printed_name(own_name.unwrap_or(name));
    let Function {
        states,
        neighbourhood,
        lookup,
        declared,
    } = function;
    let [colours, names] = ["@COLORS", "@NAMES"].map(|tag| find(&[tag]).unwrap_or_default());
    Ok(TreeRule {
        name: name.ok_or_else(|| header.error(header.text, RuleFileErrorKind::Name))?,
        states,
        neighbourhood,
        symmetry: match &lookup {
            Lookup::Diagram(diagram) => {
                invariance::symmetry(diagram, states, neighbourhood, declared, room.left())
            }
            _ => declared,
        },
        lookup,
        legend: legend::read(states, colours, names),
        sections: Some(kept),
    })
}
