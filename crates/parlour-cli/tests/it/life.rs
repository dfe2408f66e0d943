//! `parlour life run`, `fate` and `parent`.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_fields, notepad};

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

#[test]
fn every_engine_moves_a_glider_alike() {
    let sandbox = Sandbox::new();
    sandbox.write("glider.rle", notepad(GLIDER));
    let bounds = json!({"x": "25", "y": "25", "width": "3", "height": "3"});
    let expected =
        json!({"rule": "B3/S23", "generation": "100", "population": "5", "bounds": bounds});
    for engine in ["auto", "reference", "bitboard", "hashlife"] {
        let report = sandbox.json(&format!(
            "life run glider.rle --generations 1e2 --engine {engine}"
        ));
        assert_fields(&report, expected.clone());
    }
}

#[test]
fn the_gun_reaches_2_to_the_40() {
    let report = Sandbox::new().json("life run gosper-gun --generations 2^40");
    assert_fields(
        &report,
        json!({"generation": "1099511627776", "population": "183251938004"}),
    );
}

#[test]
fn a_rule_replaces_the_files_own() {
    let ran = Sandbox::new()
        .pipe("life run - --generations 1 --rule b/s --json", GLIDER)
        .answered();
    assert_fields(
        &ran.json(),
        json!({"rule": "B/S", "population": "0", "bounds": null}),
    );
}

#[test]
fn a_saved_run_goes_on_where_it_stopped() {
    let sandbox = Sandbox::new();
    let whole = sandbox.json("life run acorn --generations 300 --engine bitboard");
    for name in ["a.rle", "a.CELLS", "a.lif", "a.mc", "a.rle.gz"] {
        sandbox.json(&format!("life run acorn --generations 100 --out {name}"));
        assert_eq!(
            sandbox.json(&format!(
                "life run {name} --generations 200 --engine bitboard"
            )),
            whole
        );
    }
}

#[test]
fn recording_a_run_does_not_change_it() {
    let sandbox = Sandbox::new();
    let run = "life run r-pentomino --generations 9 --engine bitboard";
    assert_eq!(
        sandbox.json(&format!("{run} --out a.gif --plot b.svg")),
        sandbox.json(run)
    );
    assert_eq!(sandbox.names(), ["a.gif", "b.svg"]);
}

#[test]
fn bad_input_is_refused_and_the_old_file_kept() {
    let sandbox = Sandbox::new();
    sandbox
        .write("old.cells", "old")
        .write("bad.rle", "x = 3, y = 3\nbo$2b?o!");
    sandbox
        .run("life run bad.rle -g 1 --out old.cells")
        .refused("bad.rle: line 2");
    sandbox
        .run("life run glider -g 1 --rule B9/S")
        .refused("cannot read the rule");
    sandbox
        .run("life run glider -g 1 --out a.jpg")
        .refused(".rle");
    sandbox
        .run("life run glider -g 1 --plot a.rle")
        .refused(".svg");
    sandbox
        .run("life run gosper-gun -g 2^40 --out old.cells")
        .refused("cannot write old.cells");
    assert_eq!(sandbox.read("old.cells"), "old");
    assert_eq!(sandbox.names(), ["bad.rle", "old.cells"]);
}

#[test]
fn cells_outside_a_files_own_grid_are_warned_of() {
    let sandbox = Sandbox::new();
    sandbox.write("row.rle", "x = 9, y = 1, rule = B3/S23:T8,8\n9o!");
    let ran = sandbox.run("life run row.rle -g 0").answered();
    assert!(ran.stderr.contains("outside the grid"), "{ran:?}");
}

#[test]
fn fates_have_the_fields_that_apply() {
    let sandbox = Sandbox::new();
    sandbox.write("glider.rle", GLIDER);
    let check =
        |file: &str, expected| assert_fields(&sandbox.json(&format!("life fate {file}")), expected);
    check(
        "glider.rle",
        json!({"fate": "spaceship", "period": 4, "dx": 1, "dy": 1, "apgcode": "xq4_153"}),
    );
    check(
        "r-pentomino",
        json!({"fate": "settles", "generation": "1103", "population": "116", "dx": null}),
    );
    check(
        "gosper-gun",
        json!({"fate": "grows", "period": 30, "proved": true}),
    );
    check(
        "block --rule B3/S",
        json!({"fate": "dies", "generation": "1", "apgcode": null}),
    );
    check(
        "acorn --budget 10",
        json!({"fate": "unknown", "generation": null, "period": null}),
    );
}

#[test]
fn a_parent_steps_to_its_child() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.json("life parent acorn --out parent.rle")["found"],
        true
    );
    let printed = sandbox.run("life parent acorn").answered().stdout;
    sandbox.write("printed.rle", printed);
    let child = sandbox.json("life run acorn -g 0");
    for parent in ["parent.rle", "printed.rle"] {
        let stepped = sandbox.json(&format!("life run {parent} -g 1"));
        assert_fields(
            &stepped,
            json!({"population": "7", "bounds": child["bounds"]}),
        );
    }
}

#[test]
fn no_parent_is_false_only_when_proved() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.json("life parent block --rule B/S --out a.rle")["found"],
        false
    );
    assert_fields(
        &sandbox.json("life parent pulsar --budget 0 --out a.rle"),
        json!({"found": null}),
    );
    assert!(sandbox.names().is_empty());
}
