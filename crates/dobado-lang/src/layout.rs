//! The standard layout of a tree.

use std::fmt;

use crate::program::{Program, Slot};

/// Indentation stops growing at this depth, or a deep tree's text would be quadratic in its size.
const MAX_INDENTED_DEPTH: usize = 32;
const INDENT: usize = 3;

/// One line: `IF ...`, `ELSE IF ...`, `ELSE` or an action.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    depth: usize,
    has_else: bool,
    node: Option<Slot>,
}

impl Line {
    pub(crate) fn indent(&self) -> &'static str {
        const SPACES: &str = match str::from_utf8(&[b' '; MAX_INDENTED_DEPTH * INDENT]) {
            Ok(spaces) => spaces,
            Err(_) => unreachable!(),
        };
        &SPACES[..self.depth.min(MAX_INDENTED_DEPTH) * INDENT]
    }

    /// How many tokens the line has.
    pub(crate) fn tokens(&self) -> usize {
        usize::from(self.has_else)
            + match self.node {
                Some(Slot::If(..)) => 4,
                Some(Slot::Action(_)) => 1,
                None => 0,
            }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.indent())?;
        match self.node {
            Some(Slot::If(condition, _)) if self.has_else => write!(f, "ELSE IF {condition}"),
            Some(Slot::If(condition, _)) => write!(f, "IF {condition}"),
            Some(Slot::Action(action)) => f.write_str(action.name()),
            None => f.write_str("ELSE"),
        }
    }
}

pub(crate) fn lines(program: &Program) -> impl Iterator<Item = Line> {
    // The depths of the `IF`s that wait for their `ELSE`.
    let mut open = Vec::new();
    let mut depth = 0;
    let mut has_else = false;
    program
        .slots
        .iter()
        .flat_map(move |&slot| {
            let line = Line {
                depth,
                has_else,
                node: Some(slot),
            };
            match slot {
                Slot::If(..) => {
                    open.push(depth);
                    depth += 1;
                    has_else = false;
                    [Some(line), None]
                }
                Slot::Action(_) => {
                    depth = open.pop().unwrap_or(0);
                    has_else = true;
                    let branch = Line {
                        depth: line.depth + 1,
                        has_else: false,
                        ..line
                    };
                    if line.has_else {
                        [Some(Line { node: None, ..line }), Some(branch)]
                    } else {
                        [Some(line), None]
                    }
                }
            }
        })
        .flatten()
}

/// The text of a file in the layout of [`format`](crate::format()), final newline included. It
/// parses back to an equal program, and takes time linear in the number of conditions.
impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        lines(self).try_for_each(|line| writeln!(f, "{line}"))
    }
}
