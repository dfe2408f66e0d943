//! Nests items into a tree, and goes on after each fault to find the next.
//!
//! Whether `IF a x y` lacks an `ELSE` or has an action too many depends on what follows. So a text
//! whose `IF`s and `ELSE`s do not balance is read twice, and the second pass knows by how many.

use std::collections::BTreeSet;
use std::ops::Range;
use std::str::FromStr;

use super::attempt::document_kind;
use super::clause;
use super::draft::{Draft, SyntaxKind};
use super::grammar::{self, Clause, Form, Item, is_prose, item, items, skip_atoms};
use super::lexer::Lexeme;
use super::noise::{NoiseReporter, report_misspellings};
use super::vocabulary::ACTIONS;
use crate::action::Action;
use crate::builder::ProgramBuilder;
use crate::condition::Condition;
use crate::diagnostic::DiagnosticCode::*;
use crate::diagnostic::ProgramError;
use crate::diagnostic::findings::{Finding, Findings, quote};
use crate::program::Program;
use crate::span::{Locator, PackedSpan, is_line_end, range_of, without_bom};

/// A fix indents a new line by at most this, so that its size does not depend on the text.
const MAX_FIX_INDENT: usize = 120;

/// Reads a program in time linear in the text. Warnings are dropped; [`check`](crate::check())
/// gives them.
impl FromStr for Program {
    type Err = ProgramError;

    fn from_str(text: &str) -> Result<Self, ProgramError> {
        let (program, findings) = parse(text);
        program.ok_or_else(|| ProgramError::new(findings.into_diagnostics(text)))
    }
}

/// The program, unless the findings hold an error.
pub(crate) fn parse(text: &str) -> (Option<Program>, Findings) {
    let parser = Parser::read(text, None);
    let program = parser
        .builder
        .build()
        .ok()
        .filter(|_| !parser.findings.has_errors());
    (
        program.map(|program| program.with_spans(parser.spans)),
        parser.findings,
    )
}

/// The nodes of any text's syntax tree, in the order of the text.
pub(super) fn drafts(text: &str) -> Vec<Draft> {
    Parser::read(text, Some(Vec::new()))
        .drafts
        .unwrap_or_default()
}

fn refusal(text: &str) -> Option<Finding> {
    if text.len() > Program::MAX_BYTES {
        let message = format!(
            "the text is longer than the limit of {} bytes",
            Program::MAX_BYTES
        );
        return Some(Finding::new(TooLarge, 0..0, message));
    }
    if let Some(kind) = document_kind(text) {
        let message =
            format!("this is {kind}, not plain text; save the program as plain text (.txt)");
        return Some(Finding::new(NotText, 0..0, message));
    }
    let nul = text.find('\0')?;
    Some(Finding::new(
        NotText,
        nul..nul + 1,
        "a NUL character: this is UTF-16 or not text; save the file as UTF-8",
    ))
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Expect {
    Tree,
    Else,
    End,
}

/// An `IF` that waits for its `ELSE`.
struct Open {
    head: Range<usize>,
    /// The column at which its line starts.
    indent: usize,
    /// Its number in the syntax tree.
    node: Option<usize>,
}

struct Parser<'a> {
    text: &'a str,
    locator: Locator<'a>,
    noise: NoiseReporter<'a>,
    findings: Findings,
    builder: ProgramBuilder,
    spans: Vec<PackedSpan>,
    /// The syntax tree, if it is asked for.
    drafts: Option<Vec<Draft>>,
    /// The node of the syntax tree that the next branch belongs to.
    parent: Option<usize>,
    open: Vec<Open>,
    expect: Expect,
    /// The last action, `IF` with its condition, or `ELSE`.
    previous: Option<Range<usize>>,
    after_else: bool,
    /// Whether the last `ELSE` had no `IF`, so that it need not have a branch either.
    else_is_stray: bool,
    /// The line of the last item.
    line: usize,
    /// The column of the first item on that line.
    indent: usize,
    ifs: usize,
    elses: usize,
    /// How many `ELSE`s the rest of the text is known to lack; negative if it has too many.
    lacking: isize,
    /// The last action so far.
    last_action: Option<Action>,
    /// The actions of the whole text, once a fix has needed them.
    used_actions: Option<BTreeSet<Action>>,
    past_the_end: bool,
    too_large: bool,
}

impl<'a> Parser<'a> {
    fn read(text: &'a str, drafts: Option<Vec<Draft>>) -> Self {
        let mut parser = Self::new(text, drafts.clone());
        if let Some(refusal) = refusal(text) {
            parser.findings.add(refusal);
            return parser;
        }
        parser.run();
        let lacking = parser.ifs as isize - parser.elses as isize;
        if lacking != 0 && !parser.too_large {
            parser = Self::new(text, drafts);
            parser.lacking = lacking;
            parser.run();
        }
        parser
    }

    fn new(text: &'a str, drafts: Option<Vec<Draft>>) -> Self {
        Self {
            text,
            locator: Locator::new(text),
            noise: NoiseReporter::new(text),
            findings: Findings::default(),
            builder: ProgramBuilder::new(),
            spans: Vec::new(),
            drafts,
            parent: None,
            open: Vec::new(),
            expect: Expect::Tree,
            previous: None,
            after_else: false,
            else_is_stray: false,
            line: 0,
            indent: 0,
            ifs: 0,
            elses: 0,
            lacking: 0,
            last_action: None,
            used_actions: None,
            past_the_end: false,
            too_large: false,
        }
    }

    fn run(&mut self) {
        let mut input = without_bom(self.text);
        while let Ok((rest, item)) = item(input) {
            input = self.item(input, item, rest);
            if self.too_large || (self.drafts.is_none() && !self.findings.wants_errors()) {
                return;
            }
        }
        self.noise.finish(input, &mut self.findings);
        self.end();
    }

    /// Takes in the item that lies between `input` and `rest`, and returns where to go on.
    fn item(&mut self, input: &'a str, item: Item<'a>, rest: &'a str) -> &'a str {
        let first = range_of(self.text, item.first.text);
        let whole = first.start..self.text.len() - rest.len();
        let start = self.locator.locate(first.start);
        let starts_line = start.line != self.line;
        if starts_line {
            self.line = start.line;
            self.indent = start.column;
        }
        if !item.is_clean() {
            if starts_line
                && !matches!(item.form, Form::Loop)
                && !self.stands_for_else(rest)
                && let Some(rest) = self.prose(input, first.start)
            {
                return rest;
            }
            self.report_noise(input, item, rest);
        }
        match item.form {
            Form::Action(action) => {
                self.start_tree(&whole, SyntaxKind::Action(action));
                self.builder.action(action);
                self.last_action = Some(action);
                self.end_branch();
            }
            Form::If(clause) => return self.branch(first, clause, rest),
            Form::Else => self.otherwise(first, starts_line),
            Form::ElseIf(clause) => {
                self.otherwise(first.clone(), starts_line);
                return self.branch(first, clause, rest);
            }
            Form::Bare(clause) => {
                let finding = Finding::new(MissingIf, whole, "expected `IF` before this condition");
                self.findings.add(finding.insert(first.start, "IF "));
                return self.branch(first, clause, rest);
            }
            Form::Joined => {
                let message = format!(
                    "there is no {}; put a second `IF` in a branch of the first",
                    quote(item.first.text)
                );
                self.findings
                    .add(Finding::new(UnknownOperator, first, message));
            }
            Form::Loop => self.noise.report_loop(item.first.text, &mut self.findings),
            Form::Stray => return self.stray(first, item.first.written, starts_line, rest),
        }
        rest
    }

    /// Reports the noise and the misspellings in an item and in the gap before it.
    fn report_noise(&mut self, input: &'a str, item: Item<'a>, rest: &str) {
        let gap = &input[..range_of(input, item.first.text).start];
        let part = match item.form {
            // The marks before stray text are part of it: the bracket of `turnLeft(90)`.
            Form::Stray => gap.trim_end_matches(|c: char| !c.is_alphanumeric() && !is_line_end(c)),
            Form::Loop => gap,
            _ => &input[..input.len() - rest.len()],
        };
        self.noise.report(part, &mut self.findings);
        report_misspellings(self.text, item.atoms(), &mut self.findings);
    }

    /// If the line of the item at `start` is a title or a note, reports it and returns what follows.
    fn prose(&mut self, input: &'a str, start: usize) -> Option<&'a str> {
        let gap = &self.text[self.text.len() - input.len()..start];
        let from = match gap.rfind(is_line_end) {
            Some(line_end) => line_end + 1,
            None if input.len() == without_bom(self.text).len() => 0,
            None => return None,
        };
        let (gap, tail) = input.split_at(from);
        let (line, rest) = tail.split_at(tail.find(is_line_end).unwrap_or(tail.len()));
        if !is_prose(line) || self.stands_for_a_branch(rest) {
            return None;
        }
        self.noise.report(gap, &mut self.findings);
        let range = range_of(self.text, line.trim());
        let message = format!(
            "{} is not code; a title or a note starts with `#`",
            quote(line.trim())
        );
        self.findings
            .add(Finding::new(StrayText, range.clone(), message).insert(range.start, "# "));
        Some(rest)
    }

    /// Whether the stray text before `rest` is where an action has to be.
    fn stands_for_a_branch(&self, rest: &str) -> bool {
        self.expect == Expect::Tree
            && item(rest)
                .ok()
                .is_none_or(|(_, next)| matches!(next.form, Form::Else | Form::ElseIf(_)))
    }

    /// Whether the stray text before `rest` is where an `ELSE` is lacking.
    fn stands_for_else(&self, rest: &str) -> bool {
        self.expect == Expect::Else
            && self.lacking > 0
            && item(rest).is_ok_and(|(_, next)| matches!(next.form, Form::Action(_) | Form::If(_)))
    }

    /// Reports stray text that starts with `first`, and takes it for whatever is lacking there.
    fn stray(
        &mut self,
        first: Range<usize>,
        lexeme: Lexeme,
        starts_line: bool,
        rest: &'a str,
    ) -> &'a str {
        let is_word = lexeme == Lexeme::Unknown;
        let clause = (is_word && (starts_line || self.after_else))
            .then(|| grammar::clause(&self.text[first.end..]).ok())
            .flatten()
            .filter(|(after, clause)| clause.is_comparison() && after.len() >= rest.len());
        let expected = match self.expect {
            _ if clause.is_some() => "`IF`".to_owned(),
            Expect::Tree => format!("`IF` or an action: {ACTIONS}"),
            Expect::Else => "`ELSE`".to_owned(),
            Expect::End => "the end of the program".to_owned(),
        };
        let (code, what) = match self.expect {
            Expect::End => (TextAfterTree, "stray"),
            _ if is_word => (UnknownWord, "unknown word"),
            _ => (StrayText, "stray"),
        };
        let found = quote(&self.text[first.clone()]);
        let message = format!("{what} {found}; expected {expected}");
        self.findings
            .add(Finding::new(code, first.clone(), message));
        if clause.is_some() {
            // The word may be `UNLESS`, so the condition says nothing of its branches.
            self.open_if(first.start..self.text.len() - rest.len(), None);
        } else if self.stands_for_a_branch(rest) {
            self.start_tree(
                &(first.start..self.text.len() - rest.len()),
                SyntaxKind::Unknown,
            );
            self.end_branch();
        } else if self.stands_for_else(rest) {
            self.lacking -= 1;
            self.otherwise(first, starts_line);
        }
        rest
    }

    /// Takes in an `IF` whose clause ends where `rest` starts, and returns where to go on.
    fn branch(&mut self, keyword: Range<usize>, clause: Clause<'_>, rest: &'a str) -> &'a str {
        let head = keyword.start..self.text.len() - rest.len();
        let fault = match clause::condition(self.text, keyword, clause) {
            _ if clause.has_sign() => None,
            Ok(condition) => {
                self.open_if(head, Some(condition));
                return rest;
            }
            Err(finding) => Some(finding),
        };
        if self.lacking > 0 && clause.atoms().next().is_none() {
            self.lacking -= 1; // A lone `IF` too many, which needs no branches.
        } else {
            self.open_if(head, None);
        }
        if let Some(fault) = fault {
            self.findings.add(fault);
        }
        skip_atoms(rest)
    }

    fn open_if(&mut self, head: Range<usize>, condition: Option<Condition>) {
        self.parent = self.start_tree(&head, SyntaxKind::If(condition));
        self.ifs += 1;
        if self.ifs > Program::MAX_CONDITIONS {
            let message = format!(
                "the program has more than the limit of {} conditions",
                Program::MAX_CONDITIONS
            );
            self.findings
                .add(Finding::new(TooLarge, head.clone(), message));
            self.too_large = true;
        }
        self.open.push(Open {
            head,
            indent: self.indent,
            node: self.parent,
        });
        if let Some(condition) = condition {
            self.builder.condition(condition);
        }
    }

    /// Takes in an action or an `IF`, and returns its number in the syntax tree.
    fn start_tree(&mut self, node: &Range<usize>, kind: SyntaxKind) -> Option<usize> {
        if self.expect != Expect::Tree {
            self.parent = self.open.last().and_then(|open| open.node);
        }
        match self.expect {
            Expect::Tree => {}
            Expect::Else if self.lacking > 0 => {
                if let Some(finding) = self.missing_else() {
                    let finding = finding.related(node.clone(), "expected `ELSE` before this");
                    self.findings.add(finding.insert(node.start, "ELSE "));
                }
                self.parent = self.add_node(node.start..node.start, SyntaxKind::Else);
            }
            Expect::Else => self.surplus(
                node,
                "expected `ELSE`: a branch holds one action or one `IF`",
            ),
            Expect::End if self.past_the_end => {}
            Expect::End => {
                self.past_the_end = true;
                self.surplus(
                    node,
                    "expected the end: a program is one action or one `IF`",
                );
            }
        }
        if !self.findings.has_errors() {
            self.spans.push(self.locator.span(node.clone()).into());
        }
        self.expect = Expect::Tree;
        self.previous = Some(node.clone());
        self.after_else = false;
        self.add_node(node.clone(), kind)
    }

    fn add_node(&mut self, range: Range<usize>, kind: SyntaxKind) -> Option<usize> {
        let drafts = self.drafts.as_mut()?;
        let parent = self.parent;
        drafts.push(Draft {
            kind,
            range,
            parent,
        });
        Some(drafts.len() - 1)
    }

    fn surplus(&mut self, node: &Range<usize>, message: &str) {
        let last = self.previous.clone().unwrap_or_default();
        self.findings.add(
            Finding::new(TextAfterTree, node.clone(), message)
                .related(last, "it is already whole here"),
        );
    }

    fn end_branch(&mut self) {
        self.expect = if self.open.is_empty() {
            Expect::End
        } else {
            Expect::Else
        };
    }

    fn otherwise(&mut self, keyword: Range<usize>, starts_line: bool) {
        self.elses += 1;
        // Where a branch should start, a surplus `ELSE` is the fault, and not the lack of a branch.
        if self.lacking < 0 && self.expect == Expect::Tree {
            return self.missing_if(keyword);
        }
        self.missing_branch();
        // An `ELSE` that stands left of the nearest `IF` was meant for an outer one.
        while starts_line
            && self.lacking > 0
            && matches!(&self.open[..], [.., _, inner] if inner.indent > self.indent)
        {
            self.close_without_else();
        }
        let open = self.open.pop();
        self.else_is_stray = open.is_none();
        if self.else_is_stray {
            self.missing_if(keyword.clone());
        }
        self.parent = open.and_then(|open| open.node);
        self.parent = self.add_node(keyword.clone(), SyntaxKind::Else);
        self.expect = Expect::Tree;
        self.previous = Some(keyword);
        self.after_else = true;
    }

    fn missing_if(&mut self, keyword: Range<usize>) {
        if self.lacking < 0 {
            self.lacking += 1;
        }
        // In `WHILE a x ELSE y`, the loop has been reported already.
        if !self.noise.close_loop() {
            let finding = Finding::new(MissingIf, keyword, "this `ELSE` has no `IF`");
            self.findings.add(finding);
        }
    }

    /// An action for a branch that is missing at an offset.
    ///
    /// It differs from the other branch, or the next fix would delete the `IF` as needless. An action
    /// that the text does not have is sure to differ; failing that, one unlike its neighbours is.
    fn filler(&mut self, offset: usize) -> Action {
        /// The other branch, if it is an action, is the second item after the gap: `ELSE` is first.
        const ITEMS_AHEAD: usize = 2;
        let action = |item: Item<'_>| match item.form {
            Form::Action(action) => Some(action),
            _ => None,
        };
        let text = self.text;
        let used = self
            .used_actions
            .get_or_insert_with(|| items(text).filter_map(action).collect());
        let next_action = items(&text[offset..]).take(ITEMS_AHEAD).find_map(action);
        let neighbours = [self.last_action, next_action];
        let likeness =
            |action: &Action| (neighbours.contains(&Some(*action)), used.contains(action));
        Action::ALL
            .into_iter()
            .min_by_key(likeness)
            .unwrap_or(Action::MoveForward)
    }

    fn missing_branch(&mut self) {
        if let (Expect::Tree, Some(previous)) = (self.expect, self.previous.clone())
            && !(self.after_else && self.else_is_stray)
        {
            if !self.findings.wants_errors() {
                return;
            }
            let branch = format!(" {}", self.filler(previous.end));
            let message = format!("expected a branch after this: `IF` or an action: {ACTIONS}");
            self.findings.add(
                Finding::new(MissingBranch, previous.clone(), message).insert(previous.end, branch),
            );
        }
    }

    /// Closes the innermost `IF`, and returns the complaint about it.
    fn missing_else(&mut self) -> Option<Finding> {
        if self.lacking > 0 {
            self.lacking -= 1;
        }
        let open = self.open.pop()?;
        Some(Finding::new(
            MissingElse,
            open.head,
            "this `IF` has no `ELSE`; every `IF` needs both branches",
        ))
    }

    fn close_without_else(&mut self) {
        let last = self.previous.clone().unwrap_or_default();
        let indent = self
            .open
            .last()
            .map_or(0, |open| (open.indent - 1).min(MAX_FIX_INDENT));
        if let Some(finding) = self.missing_else()
            && self.findings.wants_errors()
        {
            let branch = format!("\n{:indent$}ELSE {}", "", self.filler(last.end));
            self.findings.add(
                finding
                    .insert(last.end, branch)
                    .related(last, "expected `ELSE` after this"),
            );
        }
    }

    fn end(&mut self) {
        self.missing_branch();
        while !self.open.is_empty() && self.findings.wants_errors() {
            self.close_without_else();
        }
        if self.previous.is_none() && !self.findings.has_errors() {
            let message = format!("the program is empty; expected `IF` or an action: {ACTIONS}");
            self.findings.add(Finding::new(EmptyProgram, 0..0, message));
        }
    }
}
