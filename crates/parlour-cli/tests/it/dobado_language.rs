//! `parlour dobado check` and `fmt`: fixes, and many files at once.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_fields};

const NEAT: &str = "IF laserDistance < 20\n   turnLeft\nELSE\n   moveForward\n";

#[test]
fn the_help_for_a_dead_branch_quotes_all_that_it_replaces() {
    let program =
        "IF laserDistance > 10 moveForward\nELSE IF laserDistance > 20 turnRight\nELSE turnLeft";
    let ran = Sandbox::new()
        .pipe("dobado check - --json", program)
        .answered();
    let help = "from line 2, column 6 up to line 3, column 14, write `turnLeft` instead of \
                `IF laserDistance > 20 turnRight ELSE turnLeft`";
    assert_eq!(ran.stderr.matches(help).count(), 2, "{}", ran.stderr);
    let dead = &ran.json()["diagnostics"][1];
    assert_eq!(dead["related"]["label"], "this is always false");
    assert_fields(
        &dead["related"]["span"]["start"],
        json!({"line": 2, "column": 6}),
    );
    assert_eq!(dead["fix_is_safe"], false);
}

#[test]
fn a_bad_file_among_many_is_a_row_and_status_1() {
    let sandbox = Sandbox::new();
    sandbox.write("a.script", "jump").write("c.script", NEAT);
    let ran = sandbox
        .run("dobado check a.script b.script c.script")
        .refused("cannot read b.script");
    assert_eq!(
        ran.stdout,
        "a.script: not a program\nb.script: skipped\nc.script: a program of 1 condition\n"
    );
    let report = sandbox
        .run("dobado check a.script b.script c.script --json")
        .refused("jump")
        .json();
    assert_fields(
        &report["programs"][0],
        json!({"source": "a.script", "conditions": null, "error": null}),
    );
    assert!(report["programs"][1]["error"].is_string());
    assert_eq!(report["programs"][2]["conditions"], 1);
    sandbox.run("dobado check c.script zigzag").answered();
}

#[test]
fn fmt_goes_on_past_a_broken_file() {
    let sandbox = Sandbox::new();
    let loose = NEAT.replace('\n', " ");
    sandbox
        .write("a", &loose)
        .write("b", "jump")
        .write("c", &loose);
    let printed = sandbox.run("dobado fmt a c").answered().stdout;
    assert_eq!(printed, format!("# ==> a <==\n{NEAT}# ==> c <==\n{NEAT}"));
    sandbox
        .run("dobado fmt a c --check")
        .refused("a is not in")
        .refused("c is not in");
    sandbox.run("dobado fmt a b c --write").refused("jump");
    assert_eq!(
        ["a", "b", "c"].map(|name| sandbox.read(name)),
        [NEAT, "jump", NEAT]
    );
}

#[test]
fn fix_respells_and_never_guesses() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "slips",
        "IF (laserDistance <= 19)\n   turnLft\nOTHERWISE\n   moveForward\n",
    );
    let report = sandbox.json("dobado check slips --fix");
    assert_eq!(report["fixed"].as_array().unwrap().len(), 4);
    assert_eq!(sandbox.read("slips"), NEAT);

    sandbox.write("unsure", "IF laserScan ~= wall turnLft");
    let ran = sandbox
        .run("dobado check unsure slips --fix")
        .refused("swap the two branches");
    assert!(ran.stdout.contains("fixed line 1: unknown word `turnLft`"));
    assert_eq!(sandbox.read("unsure"), "IF laserScan ~= wall turnLeft");
    sandbox
        .pipe("dobado check - --fix", "turnLft")
        .refused("needs a file");
}

#[test]
fn a_file_that_was_not_read_whole_or_is_no_program_stays_as_it_is() {
    let sandbox = Sandbox::new();
    let latin = b"# caf\xe9\nIF laserDistance<20 turnLft ELSE moveForward";
    sandbox
        .write("latin", latin)
        .write("tidy", b"# caf\xe9\nturnleft");
    sandbox.run("dobado check latin --fix").refused("iconv");
    sandbox.run("dobado fmt tidy --write").refused("iconv");
    assert_eq!(std::fs::read(sandbox.path("latin")).unwrap(), latin);
    assert_eq!(
        std::fs::read(sandbox.path("tidy")).unwrap(),
        b"# caf\xe9\nturnleft"
    );
    assert_eq!(sandbox.json("dobado check tidy")["conditions"], 0);

    let rtf = "{\\rtf1\\ansi\nturnLft}";
    sandbox.write("a.rtf", rtf);
    sandbox
        .run("dobado check a.rtf --fix")
        .refused("an RTF document");
    assert_eq!(sandbox.read("a.rtf"), rtf);
}
