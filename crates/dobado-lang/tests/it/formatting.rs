//! The formatter.

use dobado_lang::syntax::TokenKind;
use dobado_lang::{format, tokens};

use crate::generators::{Tree, Untidy, program, seeded};

#[test]
fn branches_are_indented_and_chains_stay_flat() {
    let text = "\u{feff}\n\n# Title\r\n\r\n\r\nif laserdistance>20 # far\n\n\nif laserscan=wall turnleft else faceObjectives else\n# near\n if laserscan=robot\n\n\t# give way\nturnright else # last\n moveforward\n\n  # The end.  ";
    let expected = "\
# Title

IF laserDistance > 20 # far

   IF laserScan = wall
      turnLeft
   ELSE
      faceObjective
# near
ELSE IF laserScan = robot

   # give way
   turnRight
ELSE # last
   moveForward

# The end.
";
    assert_eq!(format(text).unwrap(), expected);
}

#[test]
fn formatting_is_idempotent_and_keeps_the_tree_and_the_comments() {
    fn comments(text: &str) -> Vec<&str> {
        let comments = tokens(text).filter(|token| token.kind == TokenKind::Comment);
        comments
            .map(|token| text[token.span.range()].trim_end())
            .collect()
    }
    fn holds(Untidy(expected, text): Untidy) -> bool {
        let once = format(&text).unwrap();
        format(&once).unwrap() == once
            && program(&once) == expected
            && comments(&once) == comments(&text)
    }
    seeded(1000).quickcheck(holds as fn(_) -> _);
}

#[test]
fn a_printed_program_is_formatted() {
    fn holds(tree: Tree) -> bool {
        let text = tree.program().to_string();
        format(&text) == Ok(text)
    }
    seeded(100).quickcheck(holds as fn(_) -> _);
}

#[test]
fn a_broken_program_is_not_formatted() {
    assert_eq!(
        format("IF laserScan = wall\nturnLft ELSE turnRight")
            .unwrap_err()
            .line,
        2
    );
}
