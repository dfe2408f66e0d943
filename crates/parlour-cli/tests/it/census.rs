//! `parlour life census` and `merge`.

use crate::sandbox::{Sandbox, notepad};

const CENSUS: &str = "life census --seed test";

#[test]
fn merged_shards_equal_a_single_run() {
    let sandbox = Sandbox::new();
    let single = sandbox.json(&format!("{CENSUS} --soups 0..30 --threads 2 --out single"));
    assert_eq!(single["soups"], 30);
    assert!(single["objects"]["xs4_33"].as_u64().unwrap() > 30);
    sandbox.json(&format!("{CENSUS} --soups 0..10 --threads 1 --out a"));
    sandbox.json(&format!("{CENSUS} --soups 10..30 --threads 1 --out b"));
    sandbox.write("b", notepad(&sandbox.read("b")));
    assert_eq!(sandbox.json("life merge b a --out sum"), single);
    assert_eq!(sandbox.read("sum"), sandbox.read("single"));
}

#[test]
fn a_gap_is_warned_of_and_a_clash_refused() {
    let sandbox = Sandbox::new();
    sandbox.json(&format!("{CENSUS} --soups 0..2 --out a"));
    sandbox.json(&format!("{CENSUS} --soups 5..6 --out b"));
    sandbox.json("life census --seed other --soups 2..3 --out c");
    sandbox.write("d", "{}");
    assert!(
        sandbox
            .run("life merge a b")
            .answered()
            .stderr
            .contains("2..5")
    );
    sandbox.run("life merge a a --out sum").refused("overlap");
    sandbox
        .run("life merge a c --out sum")
        .refused("cannot merge c");
    sandbox.run("life merge a d --out sum").refused("d: line 1");
    assert!(!sandbox.path("sum").exists());
}

#[test]
fn a_census_that_cannot_be_saved_is_not_started() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("{CENSUS} --soups 0..1e12 --out lost/a"))
        .refused("cannot write");
    sandbox
        .run(&format!("{CENSUS} --soups 9..1"))
        .refused("ends before it starts");
    assert_eq!(sandbox.run(&format!("{CENSUS} --soups 9")).status, Some(2));
}

#[test]
fn a_printed_soup_leaves_what_the_census_counted() {
    let sandbox = Sandbox::new();
    let census = sandbox.json(&format!("{CENSUS} --soups 3..4 --symmetry D2_+1 --out a"));
    assert_eq!(census["symmetry"], "D2_+1");
    let soup = sandbox.run("life soup --seed test --number 3 --symmetry d2_+1");
    sandbox.write("soup.rle", soup.answered().stdout);
    assert_eq!(
        sandbox.json("life objects soup.rle --settle")["counts"],
        census["objects"]
    );
    let patterns = sandbox.json("life census --patterns soup.rle --out b");
    assert_eq!(patterns["objects"], census["objects"]);
    sandbox.run("life merge a b").refused("different settings");
    sandbox
        .run(&format!("{CENSUS} --soups 0..1 --symmetry C3"))
        .refused("D8_4");
}

#[cfg(unix)]
#[test]
fn a_shard_may_be_gzipped_and_its_seed_keeps_a_no_break_space() {
    let sandbox = Sandbox::new();
    let single = sandbox.json("life census --seed a\u{a0}b --soups 0..2 --out a.json");
    sandbox.write(
        "a.json",
        sandbox.read("a.json").replace("\\u00a0", "\u{a0}"),
    );
    sandbox.shell("gzip a.json").answered();
    assert_eq!(sandbox.json("life merge a.json.gz"), single);
    assert_eq!(single["seed"], "a\u{a0}b");
}

#[test]
fn a_saved_shard_is_resumed_and_never_replaced_with_less() {
    let sandbox = Sandbox::new();
    let whole = sandbox.json(&format!("{CENSUS} --soups 0..9 --out whole"));
    sandbox.json(&format!("{CENSUS} --soups 2..4 --out a"));
    let apart = sandbox.json(&format!("{CENSUS} --soups 6..7 --out a"));
    assert_eq!(apart["soups"], 1);
    assert_eq!(sandbox.json("life merge a")["soups"], 3);
    assert_eq!(
        sandbox.json(&format!("{CENSUS} --soups 0..9 --out a")),
        whole
    );
    sandbox.json(&format!("{CENSUS} --soups 20..21 --out b"));
    for (arguments, why) in [
        ("life census --seed test --soups 0..5", "has the soups 0..9"),
        ("life census --seed other --soups 0..9", "another census"),
        ("life merge b", "the sum lacks"),
    ] {
        sandbox.run(&format!("{arguments} --out a")).refused(why);
        assert_eq!(sandbox.read("a"), sandbox.read("whole"));
    }
    sandbox.json("life merge a b --out a");
    assert_eq!(sandbox.json("life merge a")["soups"], 10);
}

#[cfg(target_os = "linux")]
#[test]
fn a_stopped_census_is_saved_and_a_second_job_refused() {
    let sandbox = Sandbox::new();
    // Not the shell function, whose subshell would get the signal.
    let job = format!("\"$0\" {CENSUS} --soups 0..1e9 --threads 1 --out a");
    let script = format!(
        "{job} >/dev/null & while [ ! -e .a.lock ]; do sleep 0.01; done; sleep 0.1; {job}; kill $!; wait"
    );
    assert!(sandbox.shell(&script).stderr.contains("another job"));
    assert!(sandbox.json("life merge a")["soups"].as_u64().unwrap() > 0);
}

#[cfg(target_os = "linux")]
#[test]
fn the_counts_are_printed_even_if_they_cannot_be_saved() {
    let ran = Sandbox::new().run(&format!("{CENSUS} --soups 0..2 --out /dev/full"));
    assert_eq!(ran.status, Some(1));
    assert!(ran.stdout.contains("xs4_33"));
}
