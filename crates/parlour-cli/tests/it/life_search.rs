//! `parlour life search`.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_fields, notepad};

const SMALL: &str = "life search --width 4 --height 4";

#[test]
fn a_search_finds_proves_or_runs_out() {
    let sandbox = Sandbox::new();
    let found = sandbox.json(&format!("{SMALL} --period 4 --dx -1 --dy 1 --out ship.rle"));
    assert_fields(&found, json!({"found": true, "population": "5"}));
    assert_fields(
        &sandbox.json("life run ship.rle --generations 8"),
        json!({"population": "5"}),
    );
    assert_fields(
        &sandbox.json(&format!("{SMALL} --period 3")),
        json!({"found": false, "complete": true}),
    );
    let hopeless = sandbox.json("life search --width 12 --height 12 --period 19 --budget 1000");
    assert_fields(&hopeless, json!({"found": null, "complete": false}));
}

#[test]
fn jobs_merge_into_the_answer_of_one_run() {
    let sandbox = Sandbox::new();
    let all = format!("{SMALL} --period 2 --all");
    sandbox.json(&format!("{all} --out single.rle"));
    for job in 1..=2 {
        let report = sandbox.json(&format!("{all} --job {job}/2 --checkpoint {job}.json"));
        assert_eq!(report["complete"], false);
    }
    sandbox.write("2.json", notepad(&sandbox.read("2.json")));
    let merged = sandbox.json(&format!(
        "{all} --checkpoint 1.json --out merged.rle --merge 2.json"
    ));
    assert_fields(
        &merged,
        json!({"found": true, "complete": true, "count": 4, "work": 0}),
    );
    assert_eq!(sandbox.read("merged.rle"), sandbox.read("single.rle"));

    let before = sandbox.read("1.json");
    sandbox
        .run(&format!("{SMALL} --period 3 --checkpoint 1.json"))
        .refused("another search");
    assert_eq!(sandbox.read("1.json"), before);
}

#[test]
fn bad_requests_are_refused_before_the_work() {
    let sandbox = Sandbox::new();
    sandbox.write("known.txt", "o?\n?x");
    for (arguments, cause) in [
        ("--period 2 --dx 3", "faster than light"),
        ("--period 2 --symmetry D3", "the symmetries are"),
        ("--period 2 --known known.txt", "line 2, column 2"),
        (
            "--period 2 --all --out all.cells",
            "several patterns need .rle",
        ),
    ] {
        sandbox.run(&format!("{SMALL} {arguments}")).refused(cause);
    }
}
