//! `parlour dobado level`, `grade` and `tournament`, and what `run` says of levels and programs.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_fields, notepad};

#[test]
fn a_maze_keeps_its_walls_through_every_format() {
    let sandbox = Sandbox::new();
    let generate = "dobado level --maze 16x16 --seed 5 --style Kruskal";
    assert_fields(
        &sandbox.json(&format!("{generate} --out a.txt")),
        json!({"reachable": true, "warnings": []}),
    );
    sandbox.write("printed", sandbox.run(generate).answered().stdout);
    assert_eq!(
        sandbox.json("dobado level printed")["maze"],
        sandbox.read("a.txt")
    );
    sandbox.run("dobado level a.txt --out b.json").answered();
    let lossy = sandbox.run("dobado level b.json --out c.maz").answered();
    assert!(
        lossy
            .stderr
            .contains("does not keep this level's objectives")
    );
    assert_eq!(
        sandbox.json("dobado level c.maz --out d.num")["format"],
        "maz"
    );
    let last = sandbox
        .run("dobado level d.num --out - --format micromouse")
        .answered()
        .stdout;
    assert_eq!(
        last.replace('G', " "),
        sandbox.read("a.txt").replace('G', " ")
    );

    sandbox
        .run("dobado level race-track --out e.svg")
        .answered();
    assert!(sandbox.read("e.svg").contains("<svg"));
    sandbox
        .run("dobado level detour --out a.txt")
        .refused("only thin walls");
    sandbox
        .run("dobado level detour --out f.doc")
        .refused("--format");
    assert_eq!(sandbox.run("dobado level detour --seed 1").status, Some(2));
}

#[test]
fn a_level_is_checked_and_its_warnings_are_shown() {
    let sandbox = Sandbox::new();
    sandbox.write("shut", "o---o---o---o\n| S .   | G |\no---o---o---o");
    let report = sandbox.json("dobado level shut");
    assert_eq!(
        (
            &report["reachable"],
            report["warnings"].as_array().unwrap().len()
        ),
        (&json!(false), 2)
    );
    assert!(
        sandbox
            .run("dobado run lesson-1 shut")
            .answered()
            .stderr
            .contains("shut: line 2, column 5: a dot")
    );
    assert_eq!(
        sandbox.json("dobado level shut --budget 0")["reachable"],
        json!(null)
    );
    assert_eq!(
        sandbox.json("dobado level")["levels"][0]["name"],
        "lesson-1"
    );
}

#[test]
fn a_run_takes_the_lessons_turn_and_says_what_a_lost_robot_senses() {
    let sandbox = Sandbox::new();
    let solved = sandbox.json("dobado run lesson-5 lesson-5");
    assert_fields(
        &solved,
        json!({"outcome": "arrived", "steps": solved["par"]}),
    );
    assert_ne!(
        sandbox.json("dobado run lesson-5 lesson-5 --turn 1")["steps"],
        solved["par"]
    );
    let lost = sandbox
        .run("dobado run lesson-2 lesson-9")
        .answered()
        .stdout;
    assert!(
        lost.contains("it senses laserScan = wall") && lost.contains("just miss"),
        "{lost}"
    );
}

#[test]
fn a_broken_program_has_a_json_report() {
    for command in [
        "dobado run - zigzag --json",
        "dobado race race-track zigzag - --json",
    ] {
        let report = Sandbox::new()
            .pipe(command, "moveFoward")
            .refused("moveForward")
            .json();
        assert_eq!(
            (&report["outcome"], &report["diagnostics"][0]["line"]),
            (&json!("invalid"), &json!(1))
        );
    }
}

#[test]
fn a_broken_entry_is_a_row_and_a_name_is_no_formula() {
    let sandbox = Sandbox::new();
    sandbox
        .write("=1+1", "moveForward")
        .write("bad", "moveFoward");
    let command =
        "dobado grade =1+1 bad missing.script --levels lesson-1 lesson-2 bad --out grades.csv";
    let report = sandbox
        .run(&format!("{command} --json"))
        .refused("missing.script")
        .json();
    let outcomes = report["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["outcome"].as_str().unwrap());
    assert!(outcomes.eq(["arrived", "never"].into_iter().chain(["invalid"; 7])));
    assert_fields(
        &report["results"][0],
        json!({"program": "=1+1", "level": "lesson-1", "steps": 280, "conditions": 0, "credit": 1.0}),
    );
    let csv = sandbox.read("grades.csv");
    assert_eq!(
        csv.lines().nth(1),
        Some("'=1+1,lesson-1,arrived,280,0,1,280,arrives after 280 steps")
    );
    assert_eq!(csv.lines().count(), 10);
    assert!(
        sandbox
            .run(command)
            .stdout
            .contains("[1] lesson-1, par 280")
    );
    sandbox
        .run("dobado grade bad --levels detour --out bad")
        .refused("cannot write bad");
}

#[test]
fn a_tournament_ranks_the_valid_programs() {
    let sandbox = Sandbox::new();
    sandbox.write("spin", "turnLeft").write("bad", "IF");
    let ran = sandbox.run("dobado tournament spin bad race-track --levels race-track --json");
    let ranking = &ran.refused("bad").json()["ranking"];
    assert_fields(
        &ranking[0],
        json!({"place": 1, "program": "race-track", "points": 2.0, "races": 2, "arrivals": 1}),
    );
    assert_fields(
        &ranking[1],
        json!({"place": 2, "program": "spin", "races": 2}),
    );
    assert_fields(&ranking[2], json!({"place": null, "program": "bad"}));
}

#[test]
fn an_extension_that_is_not_written_is_refused() {
    let sandbox = Sandbox::new();
    for command in [
        "grade detour --levels detour --out g.tsv",
        "tournament detour --levels detour --out g.xlsx",
        "run detour detour --trace t.json",
        "solve detour --out p.json",
    ] {
        sandbox
            .run(&format!("dobado {command}"))
            .refused("extension");
    }
}

#[test]
fn a_folder_is_graded_pupil_by_pupil() {
    let aim = "IF laserScan = objective moveForward ELSE faceObjective";
    let sandbox = Sandbox::new();
    for (file, text) in [
        ("ann/Lesson 01.txt", "moveForward"),
        ("ann/lesson-2.script", aim),
        ("ann/lesson-3.script", "turnLeft"),
        ("ann/.DS_Store", "\0"),
        ("bob/lesson-1.script", "# <script>\nturnLeft"),
        ("bob/lesson2.script", &aim.replace("ELSE", "OTHERWISE")),
        ("cy/lesson-1.rtf", "{\\rtf1 moveForward}"),
        ("dee_lesson-2.script", "moveForward"),
    ] {
        let path = sandbox.path(&format!("class/{file}"));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let command = "dobado grade class --levels lesson-1 lesson-2 --feedback class/pages --out book.csv --json";
    let report = sandbox.run(command).refused("an RTF document").json();
    let totals = report["totals"].as_array().unwrap();
    assert!(
        totals
            .iter()
            .map(|total| &total["pupil"])
            .eq(["ann", "dee", "bob", "cy"])
    );
    assert_fields(
        &totals[0],
        json!({"place": 1, "arrivals": 2, "credit": 1.0}),
    );
    assert_fields(&totals[2], json!({"credit": 0.0, "credit_if_fixed": 0.5}));
    let results = report["results"].as_array().unwrap();
    let outcomes = [
        "arrived", "arrived", "never", "invalid", "invalid", "missing", "missing", "never",
    ];
    assert!(results.iter().map(|row| &row["outcome"]).eq(outcomes));
    assert_eq!(results[3]["if_fixed"]["outcome"], "arrived");
    assert_eq!(
        report["identical"],
        json!([{"level": "lesson-2", "pupils": ["ann", "bob"]}])
    );
    assert_eq!(sandbox.read("book.csv").lines().count(), 5);

    let page = sandbox.read("class/pages/bob.html");
    assert!(page.contains("full circle") && page.contains("would earn 100%"));
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("dee"));
    assert_eq!(page.matches("<svg").count(), 2);
    assert_eq!(sandbox.run(command).json()["totals"], report["totals"]);
}

#[test]
fn a_program_in_the_place_of_a_level_is_named_as_one() {
    for bytes in [b"moveForward".to_vec(), notepad("moveForward")] {
        Sandbox::new()
            .write("bot.script", bytes)
            .run("dobado run lesson-1 bot.script")
            .refused("bot.script: this is a program, not a level");
    }
}
