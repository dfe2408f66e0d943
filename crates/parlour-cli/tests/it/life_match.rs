//! `parlour life match`, and the trace of `life run`.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_fields};

#[test]
fn copies_are_all_counted_and_listed_up_to_the_limit() {
    let sandbox = Sandbox::new();
    sandbox.json("life run r-pentomino -g 1103 --out ash.mc");
    for (part, count) in [("glider", "6"), ("xs4_33", "8"), ("3o!", "4")] {
        let report = sandbox.json(&format!("life match ash.mc {part} --limit 3"));
        assert_eq!(report["count"], count);
        assert_eq!(report["matches"].as_array().unwrap().len(), 3);
    }
    let copy = json!({"x": "2", "y": "0", "width": "1", "height": "3", "phase": 0, "mirrored": false, "degrees": 90});
    assert_fields(
        &sandbox.json("life match 2bo$2bo$2bo! 3o!"),
        json!({"count": "1", "period": 2, "matches": [copy]}),
    );
    (sandbox.run("life match ash.mc glider --budget 1")).refused("--budget");
}

#[test]
fn copies_are_replaced_in_place_or_on_standard_output() {
    let sandbox = Sandbox::new();
    sandbox.write("two.rle", "2o3b3o$2o!");
    let ran = sandbox.run("life match two.rle block --replace bo$obo$bo! --out -");
    assert!(ran.answered().stdout.ends_with("\nbo3b3o$obo$bo!\n"));
    sandbox.json("life match two.rle blinker --replace ! --out two.rle");
    assert!(sandbox.read("two.rle").ends_with("\n2o$2o!\n"));
}

#[test]
fn every_pattern_of_a_file_is_searched() {
    let sandbox = Sandbox::new();
    sandbox.write("two.rle", "x = 2, y = 2\n2o$2o!\nx = 3, y = 1\n3o!");
    let report = sandbox.json("life match two.rle blinker --replace tub --out new.rle");
    assert_eq!(
        (&report["count"], &report["matches"][0]["pattern"]),
        (&json!("1"), &json!(2))
    );
    assert!(
        sandbox.read("new.rle").contains("2o$2o!")
            && sandbox.read("new.rle").contains("bo$obo$bo!")
    );
    sandbox
        .run("life match acorn two.rle")
        .refused("one is needed");
    sandbox.write("bad.rle", "x = 2, y = 2\n2o$2o!\nx = 3, y = 1\n3?!");
    sandbox.run("life match bad.rle blinker").refused("line 4");
}

#[test]
fn a_trace_has_the_first_and_the_last_generation_whatever_else_is_recorded() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("life run r-pentomino -g 2 --trace -");
    assert_eq!(
        ran.answered().stdout,
        "generation,population\n0,5\n1,6\n2,7\n"
    );
    sandbox.json("life run diehard -g 131 --trace a.csv --every 129 --plot a.svg");
    assert_eq!(
        sandbox.read("a.csv"),
        "generation,population\n0,7\n129,2\n131,0\n"
    );
    (sandbox.run("life run glider -g 1 --trace a.tsv")).refused(".csv");
    sandbox.write("a.rle", "3o!");
    (sandbox.run("life run a.rle -g 1 --trace a.rle")).refused("another use");
}
