//! The syntax tree, and what an editor asks of a document.

use dobado_lang::syntax::SyntaxKind;
use dobado_lang::{Document, Node, SyntaxTree, tokens};

use crate::generators::{Broken, Tree, Untidy, readings, seeded};

/// Each node's text and its parent's number.
fn outline(text: &str) -> Vec<(&str, Option<usize>)> {
    let tree = SyntaxTree::parse(text);
    let nodes = tree.nodes().iter();
    nodes
        .map(|it| (&text[it.span.range()], it.parent))
        .collect()
}

#[test]
fn broken_text_keeps_its_shape() {
    assert_eq!(
        outline("IF laserScan = wall\n IF sonar > 1\n  jump\nELSE turnLft"),
        [
            ("IF laserScan = wall", None),
            ("IF sonar > 1", Some(0)),
            ("jump", Some(1)),
            ("ELSE", Some(0)),
            ("turnLft", Some(3)),
        ]
    );
    assert_eq!(
        outline("IF laserScan = wall turnLeft turnRight"),
        [
            ("IF laserScan = wall", None),
            ("turnLeft", Some(0)),
            ("", Some(0)),
            ("turnRight", Some(2))
        ]
    );
    let many_errors = "IF laserScan = food turnLft ELSE\n".repeat(500);
    assert_eq!(outline(&many_errors).len(), 1500);
}

#[test]
fn a_node_has_the_readings_whose_path_goes_through_it() {
    fn holds(tree: Tree) -> bool {
        let program = tree.program();
        let syntax = SyntaxTree::parse(&program.to_string());
        let numbered = syntax.nodes().iter().enumerate();
        let numbered: Vec<_> = numbered
            .filter(|(_, it)| it.kind != SyntaxKind::Else)
            .collect();
        numbered.len() == program.nodes().len()
            && program
                .nodes()
                .zip(numbered)
                .enumerate()
                .all(|(index, (node, (number, found)))| {
                    let kind = match node {
                        Node::Action(action) => SyntaxKind::Action(action),
                        Node::If { condition, .. } => SyntaxKind::If(Some(condition)),
                    };
                    let reaching = syntax.readings(number);
                    found.kind == kind
                        && readings().all(|reading| {
                            program.path(reading).any(|on_path| on_path == index)
                                == reaching.as_ref().is_some_and(|it| it.contains(reading))
                        })
                })
    }
    seeded(100).quickcheck(holds as fn(_) -> _);
}

#[test]
fn any_text_gives_nested_nodes_and_answers_at_any_offset() {
    fn sound(text: &str) -> bool {
        let document = Document::new(text);
        let nodes = document.tree().nodes();
        let nested = nodes.iter().enumerate().all(|(index, node)| {
            text.get(node.span.range()).is_some()
                && node.parent.is_none_or(|parent| {
                    parent < index && node.extent.end <= nodes[parent].extent.end
                })
        });
        let answers = (0..text.len() + 2).step_by(5).all(|offset| {
            document.completions(offset).len() <= 6
                && document
                    .hover(offset)
                    .is_none_or(|it| it.span.start.offset <= offset)
        });
        let mut places = tokens(text).flat_map(|token| [token.span.start, token.span.end]);
        nested
            && answers
            && nodes.is_sorted_by_key(|node| node.span.start)
            && places.all(|at| document.offset(at.line, at.utf16_column) == at.offset)
    }
    fn holds(broken: Broken, untidy: Untidy, any: String) -> bool {
        sound(&broken.0) && sound(&format!("\u{feff}{}", untidy.1)) && sound(&any)
    }
    seeded(200).quickcheck(holds as fn(_, _, _) -> _);
}

#[test]
fn completions_follow_the_grammar() {
    let branch = "IF moveForward turnLeft turnRight faceObjective changeObjective";
    for (text, expected) in [
        ("|", branch),
        ("tu|", branch),
        ("IF |", "laserDistance objectiveDistance laserScan"),
        ("IF las|erScan", "laserDistance objectiveDistance laserScan"),
        ("IF laserScan |", "="),
        ("IF laserDistance |", "= < >"),
        ("IF laserScan =|", "obstacle wall robot objective"),
        ("IF laserDistance < |", ""),
        ("IF laserDistance < 1|", ""),
        ("IF laserDistance < 1 # Near.\n|", branch),
        ("IF laserScan = food\njump\n|ELSE turnLeft", "ELSE"),
        (
            "IF laserScan = wall IF laserDistance < 1 turnLeft ELSE turnRight el|",
            "ELSE",
        ),
        ("IF laserScan = wall turnLeft ELSE |", branch),
        ("IF laserScan = wall turnLeft ELSE turnRight |", ""),
        ("# tu|", ""),
    ] {
        let offers = Document::new(text.replace('|', "")).completions(text.find('|').unwrap());
        let words: Vec<&str> = offers.iter().map(|it| it.word).collect();
        assert_eq!(words.join(" "), expected, "{text}");
    }
}

const CHAIN: &str = "\
IF laserDistance > 20
   IF laserDistance < 5
      turnLeft
   ELSE
      moveForward
ELSE IF laserDistance = 7 # Lucky.
   turnRight
ELSE IF laserScan = wall
   jump
ELSE
   faceObjective
";

#[test]
fn a_hover_says_which_readings_reach_its_line() {
    let document = Document::new(CHAIN);
    let hover = |word: &str| document.hover(CHAIN.find(word).unwrap()).map(|it| it.text);
    assert!(hover("IF").unwrap().ends_with("Reached by: any reading."));
    assert!(
        hover("turnLeft")
            .unwrap()
            .ends_with("No reading gets here.")
    );
    assert!(
        hover("wall")
            .unwrap()
            .starts_with("wall: the arena's outer edge")
    );
    assert_eq!(
        hover("jump").unwrap(),
        "Reached by: laserScan is wall; laserDistance is 0 to 6, 8 to 20."
    );
    assert_eq!(hover("Lucky"), None);
}

#[test]
fn a_chain_folds_link_by_link() {
    let folds: Vec<_> = Document::new(CHAIN).folds().collect();
    assert_eq!(folds, [1..=5, 2..=3, 4..=5, 6..=7, 8..=9, 10..=11]);
}
