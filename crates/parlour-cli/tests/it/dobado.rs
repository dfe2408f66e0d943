//! `parlour dobado`.

use parlour::dobado::{Heading, LevelBuilder};
use serde_json::json;

use crate::sandbox::{Sandbox, assert_fields, notepad};

const MISSPELT: &str = "IF laserDistance < 20\n   turnLeft\nELSE\n   moveFoward\n";

/// A level in which the robot faces its objective, at the east end.
fn passage(length: f64) -> LevelBuilder {
    LevelBuilder::new()
        .arena(0.0, 0.0, length, 40.0)
        .starting_point(20.0, 20.0, 10.0, Heading::from_degrees(0))
        .objective(length - 20.0, 10.0, 20.0, 20.0)
}

pub(crate) fn corridor(length: u32) -> String {
    passage(length.into()).build().unwrap().to_string()
}

fn walled() -> String {
    passage(100.0)
        .obstacle(50.0, 0.0, 10.0, 40.0)
        .build()
        .unwrap()
        .to_string()
}

#[test]
fn an_error_is_shown_in_its_line_with_a_fix() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.script", MISSPELT);
    let shown = sandbox
        .run("dobado check bot.script")
        .refused("--> bot.script:4:4")
        .stderr;
    assert!(
        shown.contains("4 |    moveFoward\n  |    ^^^^^^^^^^\n"),
        "{shown}"
    );
    assert!(shown.contains("write `moveForward` instead"), "{shown}");
    for command in ["check", "fmt"] {
        let report = sandbox
            .run(&format!("dobado {command} bot.script --json"))
            .refused("moveFoward")
            .json();
        assert_fields(
            &report["diagnostics"][0],
            json!({"severity": "error", "line": 4, "column": 4}),
        );
    }
    sandbox
        .run("dobado run bot.script zigzag")
        .refused("bot.script:4:4");
}

#[test]
fn a_clipped_line_keeps_its_true_column() {
    let program = format!("{}moveFoward", " ".repeat(5000));
    let shown = Sandbox::new()
        .pipe("dobado check -", program)
        .refused(":1:5001")
        .stderr;
    assert!(shown.len() < 1000);
}

#[test]
fn warnings_alone_are_status_0() {
    let program = "IF laserDistance < 20 turnLeft ELSE turnLeft";
    let report = Sandbox::new()
        .pipe("dobado check - --json", program)
        .answered()
        .json();
    assert_eq!(report["diagnostics"][0]["severity"], "warning");
}

#[test]
fn fmt_prints_checks_and_writes() {
    let loose = "IF laserDistance<20 turnLeft ELSE moveForward";
    let neat = MISSPELT.replace("Fow", "Forw");
    let sandbox = Sandbox::new();
    sandbox.write("bot", loose).write("bad", MISSPELT);
    assert_eq!(sandbox.run("dobado fmt bot").answered().stdout, neat);
    sandbox.run("dobado fmt bot --check").refused("--write");
    assert_eq!(sandbox.read("bot"), loose);
    sandbox.run("dobado fmt bot --write").answered();
    assert_eq!(sandbox.read("bot"), neat);
    sandbox.run("dobado fmt bot --check").answered();
    sandbox.run("dobado fmt bad --write").refused("moveFoward");
    assert_eq!(sandbox.read("bad"), MISSPELT);
    sandbox
        .run("dobado fmt zigzag --write")
        .refused("needs a file");
}

#[test]
fn each_outcome_of_a_run_is_an_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("spin", "turnLeft");
    assert_eq!(
        sandbox.json("dobado run zigzag zigzag")["outcome"],
        "arrived"
    );
    let undecided = sandbox.json("dobado run zigzag zigzag --steps 7");
    assert_fields(&undecided, json!({"outcome": "undecided", "steps": 7}));
    let never = sandbox.json("dobado run spin zigzag --turn 90");
    assert_eq!(never["outcome"], "never");
    assert_fields(&never["cycle"], json!({"start": 0, "length": 4}));
    sandbox
        .run("dobado run zigzag zigzag --speed -1")
        .refused("speed");
}

#[test]
fn files_from_notepad_run_like_clean_ones() {
    let program = "# café\nmoveForward\n";
    let level = corridor(100);
    let sandbox = Sandbox::new();
    sandbox.write("a", program).write("b", &level);
    sandbox
        .write("c", notepad(program))
        .write("d", notepad(&level));
    assert_eq!(
        sandbox.json("dobado run c d"),
        sandbox.json("dobado run a b")
    );
    sandbox.run("dobado run a a").refused("error: a: ");
}

#[test]
fn a_trace_has_each_step_from_0() {
    let sandbox = Sandbox::new();
    sandbox.write("level", corridor(100));
    sandbox
        .pipe(
            "dobado run - level --steps 2 --speed 1.5 --trace t.csv",
            "moveForward",
        )
        .answered();
    let expected = "step,robot,x,y,heading,action\n0,0,20,20,0,\n1,0,21.5,20,0,moveForward\n2,0,23,20,0,moveForward\n";
    assert_eq!(sandbox.read("t.csv"), expected);
}

#[test]
fn a_race_ranks_the_robot_that_arrives_first() {
    let sandbox = Sandbox::new();
    sandbox.write("spin", "turnLeft");
    let ranking = &sandbox.json("dobado race race-track race-track spin")["ranking"];
    assert_fields(
        &ranking[0],
        json!({"place": 1, "program": "race-track", "robot": 0, "outcome": "arrived"}),
    );
    assert_fields(
        &ranking[1],
        json!({"place": 2, "program": "spin", "outcome": "never"}),
    );
    sandbox
        .run("dobado race zigzag spin spin")
        .refused("starting point");
}

#[test]
fn a_found_program_arrives() {
    let sandbox = Sandbox::new();
    let solved = sandbox.json("dobado solve detour --budget 1e6 --out found");
    assert_eq!(solved["outcome"], "solved");
    assert_eq!(
        sandbox.json("dobado check found")["conditions"],
        solved["conditions"]
    );
    let run = sandbox.json("dobado run found detour");
    assert_fields(
        &run,
        json!({"outcome": "arrived", "steps": solved["steps"]}),
    );

    sandbox.write("level", corridor(100));
    let printed = sandbox
        .run("dobado solve level --smallest")
        .answered()
        .stdout;
    assert_eq!(
        sandbox.pipe("dobado check - --json", printed).json()["conditions"],
        0
    );
}

#[test]
fn one_program_is_found_for_many_levels_and_tried_on_others() {
    let sandbox = Sandbox::new();
    let solved = sandbox.json("dobado solve labyrinth --also wall-follower --out found");
    assert_fields(&solved, json!({"outcome": "solved", "general": true}));
    assert_fields(&solved["unseen"], json!({"maze_size": [6, 6]}));
    assert!(solved["unseen"]["arrived"].as_u64() > Some(50));
    let graded = sandbox.json("dobado grade found --levels labyrinth wall-follower");
    let steps = |index: usize| graded["results"][index]["steps"].as_u64().unwrap();
    assert_eq!(solved["steps"], steps(0) + steps(1));

    sandbox.write("walled", walled());
    let text = sandbox.run("dobado solve detour --also open-field --budget 3e5 --unseen walled");
    assert!(
        (text.answered().stdout).contains("# It arrives in 0 of 1 unseen level; not in walled.")
    );
    assert_fields(
        &sandbox.json("dobado solve detour --also walled"),
        json!({"outcome": "impossible", "impossible_level": "walled", "unseen": null}),
    );
}

#[test]
fn the_options_noted_in_a_program_find_it_again() {
    let sandbox = Sandbox::new();
    let options = "--fewest-steps --speed 2.5 --turn 15 --seed 3 --budget 2e5";
    sandbox.json(&format!("dobado solve detour {options} --out first"));
    let first = sandbox.read("first");
    let noted = first.lines().find_map(|it| it.strip_prefix("# Options: "));
    sandbox.json(&format!(
        "dobado solve detour {} --out second",
        noted.unwrap()
    ));
    assert_eq!(sandbox.read("second"), first);
}

#[test]
fn no_program_is_written_unless_one_is_found() {
    let sandbox = Sandbox::new();
    sandbox.write("old", "old").write("walled", walled());
    let impossible = sandbox.json("dobado solve walled --out old");
    assert_fields(
        &impossible,
        json!({"outcome": "impossible", "conditions": null}),
    );
    assert_eq!(
        sandbox.json("dobado solve labyrinth --budget 0 --out old")["outcome"],
        "undecided"
    );
    assert_eq!(sandbox.read("old"), "old");
}
