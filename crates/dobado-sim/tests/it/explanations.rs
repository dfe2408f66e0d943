//! Every loop is explained, in words that are true of its program and its run.

use dobado_lang::{Action, Program};
use dobado_sim::run::{Explanation, LoopCause};
use dobado_sim::{Builtin, Outcome, Simulation};

use crate::program;

fn explanation(level: &str, text: &str) -> Explanation {
    let mut run = Simulation::new(&Builtin::named(level).unwrap().level(), &program(text));
    assert_eq!(run.explain_loops(), []);
    run.run(100_000);
    run.explain_loops().remove(0)
}

#[test]
fn each_kind_of_loop_has_its_cause_and_its_words() {
    let aim = "IF laserScan = objective moveForward ELSE faceObjective";
    let wobble = "IF laserScan = wall turnLeft ELSE turnRight";
    let round = "IF laserDistance > 0 moveForward ELSE turnRight";
    for (level, text, cause, words) in [
        (
            "lesson-2",
            "moveForward",
            LoopCause::Pushing,
            "pushes into the arena's edge",
        ),
        (
            "lesson-2",
            "faceObjective",
            LoopCause::AlreadyFacing,
            "this program has none",
        ),
        ("lesson-2", "turnLeft", LoopCause::Spinning, "full circle"),
        (
            "lesson-2",
            "changeObjective",
            LoopCause::ChangingObjective,
            "Only one objective",
        ),
        (
            "lesson-3",
            "changeObjective",
            LoopCause::ChangingObjective,
            "each of the 2",
        ),
        (
            "lesson-2",
            wobble,
            LoopCause::TurnsUndoEachOther,
            "`turnLeft` and `turnRight`",
        ),
        (
            "detour",
            aim,
            LoopCause::AlreadyFacing,
            "is false: laserScan is obstacle",
        ),
        (
            "lesson-9",
            round,
            LoopCause::RoundMissesGoal,
            "never shows an objective",
        ),
    ] {
        let explanation = explanation(level, text);
        assert_eq!(explanation.cause(), cause, "{explanation}");
        assert!(explanation.to_string().contains(words), "{explanation}");
    }
}

#[test]
fn an_explanation_names_the_actions_of_the_loop_and_no_others() {
    let conditions = [
        "laserScan = objective",
        "laserScan = wall",
        "laserDistance < 10",
        "objectiveDistance > 200",
    ];
    let mut programs: Vec<Program> = Vec::new();
    for condition in conditions {
        for (first, second) in Action::ALL
            .iter()
            .flat_map(|a| Action::ALL.map(|b| (*a, b)))
        {
            programs.push(program(&format!("IF {condition}\n{first}\nELSE\n{second}")));
        }
    }
    let mut loops = 0;
    for (lesson, program) in Builtin::COURSE
        .iter()
        .flat_map(|it| programs.iter().map(move |p| (it, p)))
    {
        let mut run = Simulation::new(&lesson.level(), program);
        let Outcome::Never { cycle, .. } = run.run(5000) else {
            continue;
        };
        loops += 1;
        let explanation = run.explain_loops().remove(0);
        let words = explanation.to_string();
        run.set_keep_moving(true);
        let steps: Vec<_> = run.trace(cycle.length.get()).collect();
        for action in Action::ALL {
            let is_done = steps.iter().any(|step| step.action == action);
            let is_told = words.contains(&format!("`{action}` (line"));
            assert_eq!(is_told, is_done, "{words}");
            let is_lacking = action == Action::MoveForward && words.contains("has none");
            assert!(
                is_done || is_lacking || !words.contains(action.name()),
                "{words}"
            );
        }
        assert!(words.contains("(line 1) is "), "{words}");
        assert_ne!(explanation.cause(), LoopCause::NoProgram, "{words}");
    }
    assert!(loops > 800, "{loops}");
}
