//! `--rule` and `--rules`: where `parlour life` finds rule files, and what it keeps of them.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_fields, notepad};

/// A cell of state 1 lights its four neighbours with `state`.
fn spark(state: u8) -> String {
    format!(
        "@RULE Spark\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,{state}\n"
    )
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for folder in ["patterns", "rules"] {
        std::fs::create_dir(sandbox.path(folder)).unwrap();
    }
    sandbox.write("patterns/one.rle", "x = 1, y = 1, rule = Spark\nA!");
    sandbox
}

#[test]
fn a_rule_file_is_found_beside_the_pattern_and_then_in_the_given_folders() {
    let sandbox = sandbox();
    let run = "life run patterns/one.rle -g 1 --out out.rle";
    sandbox.run(run).refused("\"Spark.rule\" is in none of");
    sandbox.write("rules/spark.RULE", notepad(&spark(2)));
    let run = format!("{run} --rules patterns --rules rules");
    assert_fields(
        &sandbox.json(&run),
        json!({"rule": "Spark", "population": "5"}),
    );
    assert!(sandbox.read("out.rle").contains("BAB"));
    sandbox.write("patterns/Spark.rule", spark(3)).json(&run);
    assert!(sandbox.read("out.rle").contains("CAC"));
    sandbox
        .run("life run glider -g 1 --rules nowhere")
        .refused("not a folder");
}

#[test]
fn what_is_saved_opens_without_the_rule_file() {
    let sandbox = sandbox();
    sandbox.write("rules/Spark.rule", spark(1));
    for saved in ["saved.rle", "saved.mc"] {
        sandbox.json(&format!(
            "life run o! --rule rules/Spark.rule -g 1 --out {saved}"
        ));
        let report = sandbox.json(&format!("life run {saved} -g 1"));
        assert_fields(&report, json!({"rule": "Spark", "population": "9"}));
    }
}

#[test]
fn a_bad_table_is_refused_with_its_file_and_line() {
    let sandbox = sandbox();
    sandbox.write("patterns/Spark.rule", spark(4));
    let ran = sandbox.run("life fate patterns/one.rle");
    ran.refused("Spark.rule: line 6, column 11");
}

#[test]
fn marks_are_kept_unless_a_plain_rule_is_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("blinker.rle", "x = 3, y = 1, rule = LifeHistory:T8,8\n3A!");
    for (arguments, rule, population) in [
        ("blinker.rle", "LifeHistory:T8,8", "5"),
        ("blinker.rle --rule Life", "B3/S23:T8,8", "3"),
        ("blinker.rle --rule Life:P0,0", "B3/S23", "3"),
        ("3o! --rule B36/S23History", "B36/S23History", "5"),
    ] {
        let report = sandbox.json(&format!("life run {arguments} -g 1"));
        assert_fields(&report, json!({"rule": rule, "population": population}));
    }
}

#[test]
fn a_file_of_colours_alone_is_passed_over() {
    let sandbox = sandbox();
    sandbox.write("patterns/Spark.rule", "@RULE Spark\n@COLORS\n1 9 9 9");
    sandbox.write("rules/Spark.RULE", spark(2));
    for rule in ["--rules rules", "--rule rules/Spark.RULE"] {
        let report = sandbox.json(&format!("life run patterns/one.rle -g 1 {rule}"));
        assert_fields(&report, json!({"rule": "Spark", "population": "5"}));
    }
}

#[test]
fn no_output_replaces_a_file_that_holds_more_or_something_else() {
    let sandbox = Sandbox::new();
    let two = "x = 1, y = 1\no!\nx = 2, y = 1\n2o!";
    sandbox.write("two.rle", two);
    sandbox.write("block.rle", "2o$2o!");
    sandbox.write("Spark.rule", spark(1));
    for (command, why) in [
        ("run two.rle -g 0 --out two.rle", "further patterns"),
        ("run o! --rule Spark -g 1 --trace Spark.rule", "another use"),
        (
            "match acorn block.rle --replace tub --out block.rle",
            "another use",
        ),
    ] {
        sandbox.run(&format!("life {command}")).refused(why);
    }
    assert_eq!(sandbox.read("two.rle"), two);
    sandbox.json("life run block.rle -g 1 --out block.rle");
    assert!(sandbox.read("block.rle").contains("Gen=1"));
}

#[test]
fn saving_says_when_golly_would_run_another_rule() {
    let sandbox = Sandbox::new();
    let report = sandbox.json("life run glider --rule HighLife -g 1 --out a.cells");
    assert!(report["warnings"][0].as_str().unwrap().contains("Golly"));
    assert!(sandbox.json("life run glider -g 1 --out a.cells")["warnings"].is_null());
}

#[test]
fn an_analysis_refuses_a_family_by_name() {
    let sandbox = Sandbox::new();
    (sandbox.run("life parent 3o! --rule Bosco")).refused("Larger than Life");
}
