//! A file is replaced whole or not at all, and a stream is only written to.

#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::flag;

use crate::sandbox::Sandbox;

const TRACE: &str = "dobado run zigzag zigzag --trace";

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("run.csv", "old");
    sandbox
        .shell(&format!("ulimit -f 1; parlour {TRACE} run.csv"))
        .refused("cannot write run.csv");
    assert_eq!(sandbox.read("run.csv"), "old");
    assert_eq!(sandbox.names(), ["run.csv"]);
}

/// Starts a trace that would take hours, after `prelude`, and waits until its draft is growing.
fn start_long_trace(sandbox: &Sandbox, prelude: &str) -> Child {
    // A child inherits an ignored signal, as under `&`, but not a caught one.
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, Arc::new(true.into())).unwrap();
    }
    let level = crate::dobado::corridor(100_000);
    sandbox.write("run.csv", "old").write("far.json", level);
    let arguments = "dobado run open-field far.json --speed 0.01 --steps 1e9 --trace run.csv";
    let line = format!("{prelude} exec \"$0\" {arguments}");
    let mut child = sandbox.shell_command(&line).spawn().unwrap();
    let is_written =
        |name: &String| fs::metadata(sandbox.path(name)).is_ok_and(|file| file.len() > 10_000);
    while !sandbox.names().iter().any(is_written) {
        assert_eq!(child.try_wait().unwrap(), None);
        sleep(Duration::from_millis(2));
    }
    child
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_leaves_the_old_file_and_no_draft() {
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        let sandbox = Sandbox::new();
        let mut child = start_long_trace(&sandbox, "");
        let kill = format!("kill -{signal} {}", child.id());
        sandbox.shell(&kill).answered();
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(sandbox.read("run.csv"), "old");
        assert_eq!(sandbox.names(), ["far.json", "run.csv"]);
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let sandbox = Sandbox::new();
    let mut child = start_long_trace(&sandbox, "trap '' HUP INT;");
    let kills = format!("for s in HUP INT TERM; do kill -$s {}; done", child.id());
    sandbox.shell(&kills).answered();
    assert_eq!(child.wait().unwrap().signal(), Some(SIGTERM));
    assert_eq!(sandbox.names(), ["far.json", "run.csv"]);
}

#[test]
fn a_log_that_is_open_for_the_command_is_added_to() {
    for redirection in [
        "/dev/stdout >>log",
        "/dev/stderr 2>>log",
        "/dev/fd/3 3>>log",
        "log >>log",
        "- >>log",
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("log", "old\n");
        let line = format!("parlour {TRACE} {redirection} && echo new >>log");
        sandbox.shell(&line).answered();
        let log = sandbox.read("log");
        assert!(log.starts_with("old\nstep,robot") && log.ends_with("new\n"));
        assert_eq!(sandbox.names(), ["log"]);
    }
}

#[test]
fn the_report_follows_a_trace_on_standard_output() {
    let sandbox = Sandbox::new();
    let report = sandbox.run(&format!("{TRACE} run.csv")).answered().stdout;
    sandbox.shell(&format!("parlour {TRACE} /dev/stdout >log"));
    assert_eq!(sandbox.read("log"), sandbox.read("run.csv") + &report);
}

#[test]
fn a_dash_gets_the_file_and_standard_error_the_report() {
    let sandbox = Sandbox::new();
    for (arguments, name) in [
        (TRACE, "a.csv"),
        ("dobado run zigzag zigzag --out", "a.svg"),
        ("dobado solve detour --out", "a.script"),
        ("life run glider -g 4 --out", "a.rle"),
        ("life run glider -g 4 --plot", "a.svg"),
        ("life parent block --out", "a.rle"),
        ("life census --seed a --soups 0..2 --out", "a.json"),
        ("pearls quotient kayles --out", "a.quotient"),
    ] {
        let report = sandbox.json(&format!("{arguments} {name}"));
        let ran = sandbox.run(&format!("{arguments} - --json")).answered();
        assert_eq!(ran.stdout, sandbox.read(name), "{arguments}");
        assert_eq!(ran.stderr.parse::<serde_json::Value>().unwrap(), report);
    }
    let both = sandbox.run("life run glider -g 4 --out - --plot -");
    assert_eq!(both.refused("only one output").stdout, "");
    assert!(!sandbox.path("-").exists());
}

#[test]
fn a_dangling_link_stays_a_link() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("runs")).unwrap();
    symlink("runs/last.csv", sandbox.path("link.csv")).unwrap();
    symlink("first.csv", sandbox.path("runs/last.csv")).unwrap();
    sandbox.run(&format!("{TRACE} link.csv")).answered();
    assert!(sandbox.path("link.csv").is_symlink() && sandbox.path("runs/last.csv").is_symlink());
    assert!(sandbox.read("runs/first.csv").starts_with("step,"));
}

#[test]
fn another_hard_link_keeps_the_old_contents_and_the_owner_stays() {
    let sandbox = Sandbox::new();
    let path = sandbox.write("run.csv", "old").path("run.csv");
    fs::hard_link(&path, sandbox.path("twin.csv")).unwrap();
    // Only root can give it away. For anyone else, the owner to keep is that user.
    let _ = chown(&path, Some(1234), Some(5678));
    let owner = || fs::metadata(&path).map(|file| (file.uid(), file.gid()));
    let before = owner().unwrap();
    sandbox.run(&format!("{TRACE} run.csv")).answered();
    assert_eq!(owner().unwrap(), before);
    assert_eq!(sandbox.read("twin.csv"), "old");
}

#[test]
fn a_folder_s_name_is_refused_before_an_endless_census() {
    let sandbox = Sandbox::new();
    symlink("new/", sandbox.path("link")).unwrap();
    for name in ["new/", "new/.", "link"] {
        let arguments = format!("life census --seed a --soups 0..1e15 --out {name}");
        sandbox.run(&arguments).refused("a folder's name");
    }
    assert_eq!(sandbox.names(), ["link"]);
}

#[test]
fn an_output_replaces_no_input_and_no_other_output() {
    let sandbox = Sandbox::new();
    let level = crate::dobado::corridor(200);
    sandbox
        .write("level.json", &level)
        .write("my.script", "moveForward");
    symlink("my.script", sandbox.path("link.csv")).unwrap();
    for arguments in [
        "dobado solve level.json --out ./level.json",
        "dobado run my.script level.json --trace link.csv",
        "dobado race level.json my.script --trace level.json",
        "life run glider --generations 4 --out same.svg --plot ./same.svg",
    ] {
        sandbox.run(arguments).refused("another use for that file");
    }
    assert_eq!(sandbox.read("level.json"), level);
    assert_eq!(sandbox.read("my.script"), "moveForward");
    assert_eq!(sandbox.names(), ["level.json", "link.csv", "my.script"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_on_standard_input_is_guarded_as_a_named_one() {
    let sandbox = Sandbox::new();
    let one = "x = 3, y = 1\n3o!\n";
    let two = one.repeat(2);
    sandbox.write("one.rle", one).write("two.rle", &two);
    let step = |name| format!("parlour life run - --generations 1 --out {name} < {name}");
    sandbox.shell(&step("two.rle")).refused("that would lose");
    assert_eq!(sandbox.read("two.rle"), two);
    sandbox.shell(&step("one.rle")).answered();
    assert!(sandbox.read("one.rle").contains("o$o$o!"));
}

#[test]
fn text_is_not_saved_under_a_picture_s_name() {
    let sandbox = Sandbox::new();
    for arguments in [
        "dobado solve detour --out x.png",
        "dobado run detour detour --trace x.svg",
        "pearls quotient kayles --out x.GIF",
        "life census --seed a --soups 0..1 --out x.png",
    ] {
        sandbox.run(arguments).refused("is text, not a picture");
    }
    assert!(sandbox.names().is_empty());
}

#[test]
fn a_link_and_permissions_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("run.csv", "old");
    fs::set_permissions(sandbox.path("run.csv"), Permissions::from_mode(0o640)).unwrap();
    symlink("run.csv", sandbox.path("link.csv")).unwrap();
    sandbox.run(&format!("{TRACE} link.csv")).answered();
    assert!(sandbox.path("link.csv").is_symlink());
    assert!(sandbox.read("run.csv").starts_with("step,"));
    let mode = fs::metadata(sandbox.path("run.csv"))
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o777, 0o640);
}

#[test]
fn a_pipe_is_written_through() {
    let sandbox = Sandbox::new();
    let ran = sandbox.shell(&format!(
        "mkfifo pipe; head -n 1 pipe & parlour {TRACE} pipe >report; wait"
    ));
    assert_eq!(ran.stdout, "step,robot,x,y,heading,action\n");
    assert_eq!(ran.stderr, "");
    assert!(!sandbox.path("pipe").is_file());
}

#[test]
fn a_place_that_cannot_be_written_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("kept.csv", "old");
    fs::set_permissions(sandbox.path("kept.csv"), Permissions::from_mode(0o444)).unwrap();
    sandbox
        .run(&format!("{TRACE} kept.csv"))
        .refused("read-only");
    sandbox.run(&format!("{TRACE} .")).refused("folder");
    sandbox
        .run(&format!("{TRACE} lost/run.csv"))
        .refused("cannot write lost/run.csv");
    assert_eq!(sandbox.names(), ["kept.csv"]);
}
