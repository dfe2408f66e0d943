//! Reads and writes a whole rule file, section by section.

use std::fmt::Write;

use super::error::{RuleFileError, RuleFileErrorKind};
use super::function::Function;
use super::line::Line;
use super::room::Room;
use super::{legend, nodes, transitions};
use crate::decode::{INVISIBLE, decode};
use crate::rule::names::{self, printed_name};
use crate::rule::tree::invariance;
use crate::rule::tree::rule::{Lookup, TreeRule};

/// No table within the limit on transitions needs more.
pub(in crate::rule) const DEFAULT_MEMORY_LIMIT: u64 = 1 << 30;

/// What a line is charged: its entry, and its share of the lists of sections.
const LINE_BYTES: u64 = 48;

const WIREWORLD: &str = include_str!("wireworld.rule");

/// The rule file that is built in under this name.
pub(in crate::rule) fn built_in(name: &str) -> Option<TreeRule> {
    if names::key(name) == "wireworld" {
        read("", WIREWORLD.as_bytes(), DEFAULT_MEMORY_LIMIT).ok()
    } else {
        None
    }
}

/// The sections that the rule was read from, or else its diagram as a `@TREE`.
pub(in crate::rule) fn write(rule: &TreeRule) -> Option<String> {
    let mut text = format!("@RULE {}\n", rule.name.replace('/', "_"));
    if let Some(sections) = &rule.sections {
        text.push_str(sections);
    } else {
        nodes::write(&mut text, rule.diagram()?, rule.states, rule.neighbourhood).ok()?;
        legend::write(&mut text, &rule.legend).ok()?;
    }
    Some(text)
}

/// An empty `name` stands for the one after `@RULE`.
pub(in crate::rule) fn read(
    name: &str,
    bytes: &[u8],
    memory_limit: u64,
) -> Result<TreeRule, RuleFileError> {
    let text = decode(bytes).replace(INVISIBLE, "");
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut room = Room::new(memory_limit);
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
