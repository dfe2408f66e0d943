//! Reports the dead parts of a parsed tree as warnings.

use std::collections::BTreeMap;
use std::ops::Range;

use super::prune::{Redundancy, prune};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::DiagnosticCode::{ConstantCondition, EqualBranches, UnreachableBranch};
use crate::diagnostic::findings::{Finding, Findings, LONGEST_FIX};
use crate::program::{Program, Slot};

/// Adds the warnings about `program`, which was parsed from `text`.
pub(crate) fn warn(program: &Program, text: &str, findings: &mut Findings) {
    let mut redundant = BTreeMap::new();
    prune(program, |node, why| {
        redundant.insert(node, why);
        if redundant.len() > Diagnostic::MAX_REPORTED + 1 {
            redundant.pop_last();
        }
    });
    if redundant.is_empty() {
        return;
    }
    let last_leaves = last_leaves(program);
    let head = |node| program.span(node).map_or(0..0, |span| span.range());
    let tree = |node: usize| head(node).start..head(last_leaves[node] as usize).end;
    for (node, why) in redundant {
        let Slot::If(condition, otherwise) = program.slots[node] else {
            continue;
        };
        let first = tree(node + 1);
        let second = tree(otherwise as usize);
        match why {
            Redundancy::EqualBranches | Redundancy::EqualLiveParts => {
                let message = format!("`{condition}` decides nothing: both branches do the same");
                let finding = Finding::new(EqualBranches, head(node), message)
                    .related(second, "the same as the first branch");
                // Without this condition, a dead part of the branch would become reachable.
                findings.add(match why {
                    Redundancy::EqualBranches => {
                        with_fix_that_keeps(finding, text, tree(node), first)
                    }
                    _ => finding,
                });
            }
            Redundancy::Always(answer) => {
                let (live, dead) = if answer {
                    (first, second)
                } else {
                    (second, first)
                };
                let message = format!("`{condition}` is always {answer} here");
                findings.add(with_fix_that_keeps(
                    Finding::new(ConstantCondition, head(node), message),
                    text,
                    tree(node),
                    live.clone(),
                ));
                let finding =
                    Finding::new(UnreachableBranch, dead, "no reading reaches this branch");
                let label = if answer {
                    "this is always true"
                } else {
                    "this is always false"
                };
                findings.add(with_fix_that_keeps(
                    finding.related(head(node), label),
                    text,
                    tree(node),
                    live,
                ));
            }
        }
    }
}

/// Adds the fix that leaves only `branch` of `whole`, unless that would lose a comment.
fn with_fix_that_keeps(
    finding: Finding,
    text: &str,
    whole: Range<usize>,
    branch: Range<usize>,
) -> Finding {
    let lost = [whole.start..branch.start, branch.end..whole.end];
    if whole.len() > LONGEST_FIX || lost.into_iter().any(|part| text[part].contains('#')) {
        return finding;
    }
    finding.edit(whole, &text[branch])
}

/// The last node of the tree under each node.
fn last_leaves(program: &Program) -> Vec<u32> {
    let mut last: Vec<u32> = (0..program.slots.len() as u32).collect();
    for (node, slot) in program.slots.iter().enumerate().rev() {
        if let Slot::If(_, otherwise) = *slot {
            last[node] = last[otherwise as usize];
        }
    }
    last
}
