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
        json!({"found": false, "complete": true, "share_done": 1.0}),
    );
    let hopeless = sandbox.json("life search --width 12 --height 12 --period 19 --budget 1000");
    assert_fields(
        &hopeless,
        json!({"found": null, "complete": false, "share_done": null}),
    );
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
fn a_partial_is_printed_so_that_a_wider_search_can_extend_it() {
    let sandbox = Sandbox::new();
    let narrow = sandbox.json("life search --width 3 --period 4 --dy -2");
    assert_fields(&narrow, json!({"found": false, "complete": true}));
    let partial = narrow["partial"].as_str().unwrap();
    assert!(partial.contains("x = "), "{partial}");

    sandbox.write("front.rle", "3o$o2bo$o$o!");
    let whole = sandbox.json("life search --width 6 --period 4 --dy -2 --extend front.rle");
    assert_fields(&whole, json!({"found": true, "partial": null}));
}

#[test]
fn the_answer_is_printed_when_its_files_cannot_be_written() {
    let sandbox = Sandbox::new();
    let search = format!("parlour {SMALL} --period 2 --all --checkpoint c.json --out all.rle");
    // The limit on the size of files does not apply to a pipe.
    let line = format!("(ulimit -f 0; {search} --json 2>/dev/null) | cat");
    assert_fields(&sandbox.shell(&line).json(), json!({"count": 4}));
    assert!(sandbox.names().is_empty());
}

#[cfg(unix)]
#[test]
fn a_checkpoint_is_locked_while_a_job_runs_and_saved_on_a_signal() {
    let sandbox = Sandbox::new();
    let search = "life search --width 20 --period 9 --dy -2 --symmetry D2| --threads 1 \
                  --checkpoint c.json";
    let mut job = sandbox.command(search);
    let mut job = job.stdout(std::process::Stdio::null()).spawn().unwrap();
    while !sandbox.path(".c.json.lock").exists() {
        assert_eq!(job.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    let second = sandbox.run(&format!("{search} --budget 0"));
    sandbox
        .shell(&format!("kill -TERM {}", job.id()))
        .answered();
    job.wait().unwrap();
    second.refused("another job");
    let resumed = sandbox.json(&format!("{search} --budget 0"));
    assert!(resumed["parts_done"].as_u64().unwrap() > 0);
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
