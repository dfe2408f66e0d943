//! `parlour pearls`.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_fields, notepad};

#[test]
fn a_move_is_winning_holds_out_or_is_absent() {
    let sandbox = Sandbox::new();
    let check = |rows: &str, expected| {
        assert_fields(&sandbox.json(&format!("pearls move {rows}")), expected)
    };
    check(
        "3 4 5",
        json!({"winning": true, "after": [1, 4, 5], "fallback": null}),
    );
    check(
        "2 3 4 5",
        json!({"winning": false, "after": null, "fallback": [2, 3, 4, 4]}),
    );
    check(
        "0",
        json!({"winning": true, "after": null, "fallback": null}),
    );
    check(
        "0 --normal",
        json!({"winning": false, "after": null, "fallback": null}),
    );
    check("18446744073709551615", json!({"after": [1]}));
    check("5 --game kayles --normal", json!({"after": [2, 2]}));
}

#[test]
fn rows_are_read_as_people_write_them() {
    let sandbox = Sandbox::new();
    let expected = "Winning: take 2 from row 1, which leaves 1 4 5.\n";
    for rows in ["3 4 5", "3,4,5", "[3, 4, 5]", "(3 4 5)"] {
        assert_eq!(sandbox.run(&format!("pearls move {rows}")).stdout, expected);
    }
    assert_eq!(
        sandbox.pipe("pearls move -", notepad("3 4 5\n")).stdout,
        expected
    );
}

#[test]
fn bad_rows_and_games_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("pearls move 3 -4").refused("column 3");
    sandbox
        .run("pearls move 3 --game 0.7G")
        .refused("'G' is not a digit");
    sandbox
        .run("pearls move 900 901 --game 0.07 --budget 1000")
        .refused("--budget");
    sandbox
        .run("pearls values nim --up-to 1e12")
        .refused("limit");
}

#[test]
fn kayles_has_its_known_values_and_period() {
    let sandbox = Sandbox::new();
    let values = json!({"values": [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]});
    assert_fields(&sandbox.json("pearls values kayles --up-to 11"), values);
    assert_fields(
        &sandbox.json("pearls period kayles"),
        json!({"preperiod": 71, "period": 12}),
    );
    for unproved in ["kayles --up-to 100", "nim", "0.6 --budget 1e6"] {
        let report = sandbox.json(&format!("pearls period {unproved}"));
        assert_fields(&report, json!({"preperiod": null, "period": null}));
    }
}

#[test]
fn a_quotient_is_saved_resumed_and_played() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.json("pearls quotient kayles --up-to 5 --out part")["complete"],
        false
    );
    sandbox.write("part", notepad(&sandbox.read("part")));
    let whole = sandbox.json("pearls quotient kayles --resume part --out whole");
    assert_fields(
        &whole,
        json!({"order": 40, "p_positions": 9, "complete": true}),
    );
    assert_eq!(
        sandbox.json("pearls move 1000 17 --quotient whole"),
        sandbox.json("pearls move 1000 17 --game kayles")
    );
    sandbox
        .run("pearls move 3 --quotient whole --game 0.07")
        .refused("quotient of 0.77");
}

#[test]
fn a_spent_budget_gives_the_proved_part_of_a_quotient() {
    let ran = Sandbox::new()
        .run("pearls quotient 0.07 --budget 1e6 --json")
        .answered();
    assert_eq!(ran.json()["complete"], false);
    assert!(ran.stderr.contains("--budget"));
}

#[test]
fn a_convention_in_a_game_is_obeyed_and_a_contradiction_is_refused() {
    let sandbox = Sandbox::new();
    for (named, flagged) in [
        (
            "values 0.77misere --up-to 9",
            "values 0.77 --misere --up-to 9",
        ),
        ("move 4 --game 0.77normal", "move 4 --game 0.77 --normal"),
        ("sum nim=1 0.77normal=1", "sum nim=1 0.77=1 --normal"),
    ] {
        let [named, flagged] = [named, flagged].map(|line| sandbox.json(&format!("pearls {line}")));
        assert_eq!(named, flagged);
    }
    for (line, cause) in [
        ("values 0.77normal --misere --up-to 9", "--misere"),
        ("period 0.77misere", "pearls quotient"),
        ("quotient 0.77normal", "misère play"),
        ("move 4 --game 0.77misere --normal", "--normal"),
        ("play 4 --game 0.77misere --normal", "--normal"),
        ("sum 0.77misere=1 --normal", "--normal"),
        ("sum 0.77normal=1 0.07misere=2", "one convention"),
    ] {
        sandbox.run(&format!("pearls {line}")).refused(cause);
    }
}

#[test]
fn saved_work_is_resumed_or_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.json("pearls period officers --up-to 100 --out short");
    sandbox.json("pearls period officers --up-to 5000 --out long");
    sandbox.json("pearls quotient 0.07 --up-to 18 --out large");
    sandbox.write("notes", "not a run");
    let files = || ["long", "large", "notes"].map(|name| sandbox.read(name));
    let before = files();
    let resumed = sandbox.json("pearls period officers --budget 0 --resume short --out long");
    assert_eq!(resumed["heaps"], 5001);
    let small = sandbox.json("pearls quotient 0.07 --up-to 5 --out large");
    assert_fields(&small, json!({"order": 6, "up_to": 5}));
    assert_eq!(
        sandbox.json("pearls quotient 0.07 --budget 0 --out large")["up_to"],
        18
    );
    for line in [
        "period kayles --out long",
        "quotient kayles --out large",
        "period 0.07 --out large",
        "quotient 0.07 --out notes",
    ] {
        sandbox
            .run(&format!("pearls {line}"))
            .refused("left as it is");
    }
    assert_eq!(files(), before);
    sandbox.json("pearls period officers --up-to 6000 --resume ./long --out long");
    assert!(sandbox.read("long").len() > before[0].len());
}

#[cfg(target_os = "linux")]
#[test]
fn an_answer_is_printed_when_its_file_cannot_be_written() {
    for line in [
        "period kayles",
        "quotient kayles",
        "values kayles --up-to 9",
    ] {
        let ran = Sandbox::new().run(&format!("pearls {line} --out /dev/full --json"));
        assert!(ran.stderr.contains("cannot write"), "{}", ran.stderr);
        assert!(ran.stdout.contains("0.77"), "{line}");
    }
}

#[test]
fn a_spent_budget_gives_the_misere_values_that_were_proved() {
    let report = Sandbox::new().json("pearls values kayles --misere --up-to 900 --budget 3e6");
    let values = report["values"].as_array().unwrap();
    assert_eq!(values[..6], [1, 0, 2, 3, 0, 1]);
    assert_fields(
        &report,
        json!({"complete": false, "up_to": values.len() - 1}),
    );
}

#[test]
fn a_batch_numbers_its_answers_whatever_ends_its_lines() {
    for end in ["\n", "\r", "\r\n"] {
        let input = ["#N/A,2,3", ",,", "\"3\",\"4\",\"5\"", "1,2,3,"].join(end);
        let ran = Sandbox::new().pipe("pearls move --batch", input);
        let answers = ran.stdout.lines().map(|line| {
            let answer: serde_json::Value = serde_json::from_str(line).unwrap();
            json!([answer["line"], answer["winning"]])
        });
        assert!(answers.eq([json!([1, null]), json!([3, true]), json!([4, false])]));
    }
}

#[test]
fn a_limit_says_how_far_the_work_got_and_advises_only_what_could_help() {
    let sandbox = Sandbox::new();
    let far = sandbox.run("pearls move 1e18 --game 0.6 --normal --budget 1e6");
    assert!(far.stderr.contains("are solved, of 1000000000000000000"));
    far.refused("only if a period turns up");
    let stuck = sandbox.run("pearls move 1e6 --game 0.354 --memory 1");
    assert!(!stuck.refused("up to 4 are solved").stderr.contains("raise"));
    assert!(sandbox.run("pearls period nim").stdout.contains("its size"));
    sandbox.run("pearls period kayle").refused("unknown game");
}

#[test]
fn one_more_unit_of_budget_is_not_one_more_slice() {
    let heaps = |budget: u64| {
        let report = Sandbox::new().json(&format!("pearls period 0.6 --budget {budget}"));
        report["heaps"].as_u64().unwrap()
    };
    assert!(heaps(10_000_001) <= heaps(10_000_000) + 1);
}

#[test]
fn the_shortest_win_and_every_move_are_given() {
    let sandbox = Sandbox::new();
    let report = sandbox.json("pearls move 4 4 7 --shortest --all");
    assert_fields(&report, json!({"after": [4, 4, 0], "moves_to_end": 8}));
    let moves = report["moves"].as_array().unwrap();
    let won = moves.iter().filter(|mv| mv["winning"] == true);
    assert_eq!(moves.len(), 15);
    assert_eq!(
        Vec::from_iter(won.map(|mv| &mv["moves_to_end"])),
        [14, 14, 8]
    );
    sandbox.run("pearls move 1e9 --all").refused("at most");
}

#[test]
fn a_batch_answers_each_line_and_goes_on_after_a_bad_one() {
    let ran = Sandbox::new().pipe(
        "pearls move --batch --game grundy",
        notepad("# heaps\n3\n\nx\n4\n"),
    );
    let lines = ran
        .stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap());
    let lines: Vec<serde_json::Value> = lines.collect();
    let fields = [&lines[0]["winning"], &lines[1]["line"], &lines[2]["after"]];
    assert_eq!(fields, [&json!(false), &json!(4), &json!([1, 3])]);
    assert!(ran.stderr.contains("line 4") && lines.len() == 3);
}

#[test]
fn a_sum_is_won_in_one_of_its_games() {
    let sandbox = Sandbox::new();
    let expected = json!({"winning": true, "term": 2, "after": [[5, 3], [7]]});
    assert_fields(
        &sandbox.json("pearls sum kayles=5,3 nim=1e18 --normal"),
        expected,
    );
    let expected = json!({"winning": false, "after": null, "moves_to_end": 7});
    assert_fields(
        &sandbox.json("pearls sum 0.07=10 kayles=4 --shortest"),
        expected,
    );
    sandbox.run("pearls sum kayles").refused("as kayles=5,3");
}

#[test]
fn values_come_with_their_theory_and_as_tables() {
    let sandbox = Sandbox::new();
    let report =
        sandbox.json("pearls values kayles --up-to 5 --misere --genus --stats --out k.csv");
    let genus = ["0^120", "1^031", "2^2", "3^3", "1^031", "4^146"];
    let expected =
        json!({"values": [1, 0, 2, 3, 0, 1], "genus": genus, "first_wild_heap": 5, "max_value": 4});
    assert_fields(&report, expected);
    assert!(
        sandbox
            .read("k.csv")
            .starts_with("heap,value,genus\n0,1,\"0^120\"\n")
    );
    sandbox.json("pearls values kayles --up-to 2 --out b002186.txt");
    assert_eq!(sandbox.read("b002186.txt"), "0 0\n1 1\n2 2\n");
    sandbox.json("pearls values kayles --up-to 2 --offset 1 --out b002186.txt");
    assert_eq!(sandbox.read("b002186.txt"), "1 1\n2 2\n");
    sandbox
        .run("pearls values kayles --up-to 2 --out k.xlsx")
        .refused(".csv");
}

#[test]
fn a_period_is_apparent_until_a_resumed_run_proves_it() {
    let sandbox = Sandbox::new();
    let apparent = json!({"preperiod": 1, "period": 4, "saltus": 4, "up_to": 20});
    let report = sandbox.json("pearls period lasker --up-to 20 --out run");
    assert_fields(&report, json!({"period": null, "apparent": apparent}));
    let report = sandbox.json("pearls period lasker --resume run");
    assert_fields(
        &report,
        json!({"period": 4, "saltus": 4, "apparent": null, "stopped": null}),
    );
    sandbox
        .run("pearls period kayles --resume run")
        .refused("values of 4.[3]");
}
