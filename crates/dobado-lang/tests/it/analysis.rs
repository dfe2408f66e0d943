//! `simplify`, `equivalence` and the warnings, against trying every class of reading.

use std::collections::BTreeSet;

use dobado_lang::{DiagnosticCode, Equivalence, Node, Program, check};

use crate::generators::{Tree, program, readings, seeded};

fn reached(program: &Program) -> BTreeSet<usize> {
    readings()
        .flat_map(|reading| program.path(reading))
        .collect()
}

#[test]
fn simplify_keeps_the_behaviour_and_leaves_nothing_dead() {
    fn holds(tree: Tree) -> bool {
        let simple = tree.program().simplify();
        readings().all(|reading| simple.decide(reading) == tree.decide(reading))
            && reached(&simple).len() == simple.nodes().len()
            && check(&simple.to_string()).diagnostics().is_empty()
            && simple.equivalence(&tree.program(), u64::MAX) == Equivalence::Equal
    }
    seeded(500).quickcheck(holds as fn(_) -> _);
}

#[test]
fn exactly_the_outermost_dead_branches_are_warned_of() {
    fn holds(tree: Tree) -> bool {
        let checked = check(&tree.program().to_string());
        let program = checked.program().unwrap();
        let reached = reached(program);
        let branches = reached.iter().flat_map(|&index| match program.node(index) {
            Some(Node::If {
                then, otherwise, ..
            }) => vec![then, otherwise],
            _ => Vec::new(),
        });
        let dead = branches.filter(|branch| !reached.contains(branch));
        let dead: BTreeSet<_> = dead
            .map(|branch| program.span(branch).unwrap().start)
            .collect();
        let warned = checked
            .diagnostics()
            .iter()
            .filter(|it| it.code() == DiagnosticCode::UnreachableBranch);
        warned.map(|it| it.span().start).eq(dead)
    }
    seeded(500).quickcheck(holds as fn(_) -> _);
}

#[test]
fn the_fix_of_a_warning_keeps_the_behaviour() {
    fn holds(tree: Tree) -> bool {
        let text = tree.program().to_string();
        check(&text)
            .diagnostics()
            .iter()
            .filter_map(|it| it.fix())
            .all(|fix| {
                let mended = program(&fix.apply(&text).unwrap());
                mended.equivalence(&tree.program(), u64::MAX) == Equivalence::Equal
            })
    }
    seeded(200).quickcheck(holds as fn(_) -> _);
}

#[test]
fn equivalence_finds_a_difference_whenever_there_is_one() {
    fn holds(a: Tree, b: Tree) -> bool {
        let ours = a.program();
        let theirs = b.program();
        let promised = 2 * ours.nodes().len() * theirs.nodes().len();
        match ours.equivalence(&theirs, promised as u64) {
            Equivalence::Different(reading) => a.decide(reading) != b.decide(reading),
            Equivalence::Equal => readings().all(|reading| a.decide(reading) == b.decide(reading)),
            _ => false,
        }
    }
    seeded(2000).quickcheck(holds as fn(_, _) -> _);
}

#[test]
fn equivalence_stops_at_its_budget() {
    let a = program("IF laserScan = wall turnLeft ELSE moveForward");
    assert_eq!(a.equivalence(&a, 3), Equivalence::Undecided);
    assert_eq!(a.equivalence(&a, 4), Equivalence::Equal);
}
