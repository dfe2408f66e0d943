//! Building and evaluating.

use dobado_lang::{Action, Condition, Node, ProgramBuildError, ProgramBuilder, Scan, Sensors};

use crate::generators::{Tree, program, readings, seeded};

#[test]
fn the_flat_tree_decides_as_a_recursive_one() {
    fn agree(tree: Tree) -> bool {
        let program = tree.program();
        readings().all(|reading| {
            let (leaf, action) = program.leaf(reading);
            action == tree.decide(reading)
                && program.path(reading).last() == Some(leaf)
                && program.node(leaf) == Some(Node::Action(action))
        })
    }
    seeded(200).quickcheck(agree as fn(_) -> _);
}

#[test]
fn only_the_sensors_on_the_path_are_read() {
    struct Log(Vec<&'static str>);
    impl Sensors for Log {
        fn laser_scan(&mut self) -> Scan {
            self.0.push("scan");
            Scan::Wall
        }
        fn laser_distance(&mut self) -> u32 {
            self.0.push("laser");
            0
        }
        fn objective_distance(&mut self) -> u32 {
            self.0.push("objective");
            0
        }
    }
    let program = program(
        "IF objectiveDistance > 5 IF laserDistance < 1 turnLeft ELSE turnRight ELSE IF laserScan = wall moveForward ELSE turnLeft",
    );
    let mut log = Log(Vec::new());
    assert_eq!(program.decide(&mut log), Action::MoveForward);
    assert_eq!(log.0, ["objective", "scan"]);
}

#[test]
fn the_builder_refuses_less_or_more_than_one_tree() {
    let mut builder = ProgramBuilder::new();
    builder.condition(Condition::LaserScan(Scan::Wall));
    assert!(matches!(
        builder.build(),
        Err(ProgramBuildError::Unfinished { missing: 2, .. })
    ));
    builder.action(Action::TurnLeft).action(Action::MoveForward);
    assert_eq!(
        builder.build(),
        Ok(program("IF laserScan = wall turnLeft ELSE moveForward"))
    );
    builder.action(Action::TurnRight);
    assert!(matches!(
        builder.build(),
        Err(ProgramBuildError::AfterTheEnd { node: 3, .. })
    ));
}

#[test]
fn a_subtree_is_read_and_replaced_whole() {
    let inner = "IF laserDistance < 5 turnLeft ELSE turnRight";
    let outer = |branch: &str| program(&format!("IF laserScan = wall {branch} ELSE moveForward"));
    let whole = outer(inner);
    assert_eq!(whole.subtree(1), Some(program(inner)));
    assert_eq!(
        whole.with_subtree(1, &program("faceObjective")),
        Ok(outer("faceObjective"))
    );
    assert_eq!(
        outer("turnLeft").with_subtree(1, &program(inner)),
        Ok(whole.clone())
    );
    for node in 0..5 {
        assert_eq!(
            whole.with_subtree(node, &whole.subtree(node).unwrap()),
            Ok(whole.clone())
        );
    }
    assert!(whole.subtree(5).is_none() && whole.with_subtree(5, &whole).is_err());
}
