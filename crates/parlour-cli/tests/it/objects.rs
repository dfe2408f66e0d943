//! `parlour life objects` and `identify`.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_fields};

#[test]
fn objects_are_listed_once_the_pattern_has_settled() {
    let sandbox = Sandbox::new();
    sandbox
        .run("life objects r-pentomino")
        .refused("generation 1103; --settle");
    sandbox
        .run("life objects gosper-gun --settle")
        .refused("never settles");
    sandbox
        .run("life objects acorn --settle --budget 10")
        .refused("--budget");
    let report = sandbox.json("life objects r-pentomino --settle");
    assert_eq!(report["objects"].as_array().unwrap().len(), 25);
    assert_fields(&report["counts"], json!({"xs4_33": 8, "xq4_153": 6}));
    let glider = json!({"apgcode": "xq4_153", "name": "glider", "x": 4, "y": 6, "period": 4, "dx": 1, "dy": 1});
    assert_fields(
        &sandbox.json("life objects 2o$2o5$5bo$6bo$4b3o!")["objects"][1],
        glider,
    );
}

#[test]
fn each_pattern_is_identified_and_a_bad_one_passed_over() {
    let sandbox = Sandbox::new();
    sandbox.write("codes.txt", "xp2_7\nxq4_6frc\n");
    let ran = sandbox.run("life identify codes.txt lost.rle diehard pulsar --json");
    let report = ran.refused("diehard: the pattern dies").json();
    let patterns = report["patterns"].as_array().unwrap();
    assert_eq!(
        (patterns.len(), report["errors"].as_array().unwrap().len()),
        (3, 2)
    );
    assert_fields(
        &patterns[0],
        json!({"name": "blinker", "mod": 1, "heat": 4.0, "speed": null}),
    );
    assert_fields(
        &patterns[1],
        json!({"source": "codes.txt, pattern 2", "speed": "c/2"}),
    );
    assert_fields(&patterns[2], json!({"period": 3, "symmetry": "D8_1"}));
}

#[test]
fn a_gun_and_a_pattern_that_changes_first_are_identified() {
    let sandbox = Sandbox::new();
    let patterns = &sandbox.json("life identify gosper-gun 3o$o!")["patterns"];
    let gun = json!({"kind": "gun", "period": 30, "dx": 0, "output": {"xq4_153": 1}, "heat": null});
    assert_fields(&patterns[0], gun);
    assert_fields(&patterns[1], json!({"name": "beehive", "generation": "3"}));
    let text = sandbox.run("life identify 3o$o!").answered().stdout;
    assert!(text.contains("changes, and from generation 3"), "{text}");
}
