//! Golly's rule files: `.rule` with its sections, and the bare `.table` and `.tree`.

mod error;
mod legend;
mod line;
mod nodes;
mod transitions;

use std::fmt::Write;

use super::{Lookup, Origin, TreeRule, invariance};
use crate::decode::{INVISIBLE, decode};
use crate::rule::{Definition, Neighbourhood, Rule, RuleSymmetry, parse};
pub use error::{RuleFileError, RuleFileErrorKind};
use line::Line;

pub(super) const BAD_NAME: &str =
    "a rule's name has 1 to 200 characters, with no space and none of : , ; \\ # $ ! ( [";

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
        let text = decode(bytes.as_ref()).replace(INVISIBLE, "");
        let rule = read(name, &text.replace("\r\n", "\n").replace('\r', "\n"))?;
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
        if let Origin::File(sections) = &rule.origin {
            text.push_str(sections);
        } else {
            nodes::write(&mut text, rule.diagram()?, rule.states, rule.neighbourhood).ok()?;
            legend::write(&mut text, &rule.legend).ok()?;
        }
        Some(text)
    }

    /// The rule file that must go with the rule's name, if the name does not suffice.
    pub(crate) fn carried_text(&self) -> Option<String> {
        let tree = self.tree().filter(|tree| tree.history_of().is_none())?;
        let is_built_in = built_in(&tree.name).is_some_and(|known| known.tree() == Some(tree));
        (!is_built_in).then(|| self.file_text())?
    }

    /// Reads a name and a grid, where the name stands for `rule`.
    pub(crate) fn with_definition_of(text: &str, rule: &Self) -> Result<Self, crate::RuleError> {
        parse::rule(text, &|_| parse::Found::Rule(rule.clone()))
    }
}

/// The rule file that is built in under this name.
pub(in crate::rule) fn built_in(name: &str) -> Option<Rule> {
    let wanted = name
        .replace(['-', '_'], "")
        .eq_ignore_ascii_case("WireWorld");
    wanted.then(|| Rule::from_file("", WIREWORLD).ok())?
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

fn read(name: &str, text: &str) -> Result<TreeRule, RuleFileError> {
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
    let first = Line {
        number: 1,
        text: "",
    };

    let mut kept = String::new();
    let function = match find(&["@TABLE", "@TREE"]) {
        Some(section) if section[0].begins("@TREE") => nodes::read(section[0], &section[1..])?,
        Some(section) => transitions::read(section[0], &section[1..])?,
        None if find(&["@RULE"]).is_some() || lines.is_empty() => {
            return Err(lines
                .last()
                .unwrap_or(&first)
                .expected("", "a @TABLE or a @TREE"));
        }
        None if lines
            .iter()
            .any(|line| line.setting("num_states").is_some()) =>
        {
            kept.push_str("@TREE\n");
            nodes::read(first, sections[0])?
        }
        None => {
            kept.push_str("@TABLE\n");
            transitions::read(first, sections[0])?
        }
    };
    // The line `@RULE` is written anew at the top, so the text of a later one would join the
    // section before it.
    let mut is_at_top = true;
    let wanted = sections.iter().filter(|section| {
        let known = ["@TABLE", "@TREE", "@COLORS", "@NAMES"];
        let is_known = known.iter().any(|tag| section[0].begins(tag));
        is_at_top &= !is_known;
        is_known || section[0].section().is_none() || is_at_top && section[0].begins("@RULE")
    });
    for line in wanted
        .copied()
        .flatten()
        .filter(|line| !line.begins("@RULE"))
    {
        _ = writeln!(kept, "{}", line.text.trim_end());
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
                invariance::symmetry(diagram, states, neighbourhood, declared)
            }
            Lookup::Table(_) => declared,
        },
        lookup,
        legend: legend::read(states, colours, names),
        origin: Origin::File(kept),
    })
}
