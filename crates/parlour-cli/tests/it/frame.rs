//! What all commands share: usage, help, input and standard output.

use std::fs::File;

use crate::sandbox::{Ran, Sandbox};

/// The subcommands that a command's help lists.
fn subcommands(sandbox: &Sandbox, command: &str) -> Vec<String> {
    let help = sandbox.run(&format!("{command} --help")).answered().stdout;
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = lines.map_while(|line| line.split_whitespace().next());
    names
        .filter(|name| *name != "help")
        .map(|name| format!("{command} {name}"))
        .collect()
}

#[test]
fn every_command_has_an_example_of_itself_in_its_help() {
    let sandbox = Sandbox::new();
    let mut commands = subcommands(&sandbox, "");
    assert_eq!(commands.len(), 4);
    while let Some(command) = commands.pop() {
        let help = sandbox.run(&format!("{command} --help")).answered().stdout;
        let (_, examples) = help.split_once("\nExample").expect(&command);
        assert!(examples.contains(&format!("parlour{command}")), "{help}");
        commands.extend(subcommands(&sandbox, &command));
    }
}

#[test]
fn wrong_usage_is_status_2() {
    for arguments in [
        "",
        "chess",
        "pearls move",
        "pearls values nim --up-to many",
        "dobado fmt x --check --write",
    ] {
        let ran = Sandbox::new().run(arguments);
        assert_eq!((ran.status, &*ran.stdout), (Some(2), ""), "{arguments}");
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Sandbox::new()
            .run(&format!("completions {shell}"))
            .answered()
            .stdout;
        assert!(script.contains("smallest"), "{shell}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    let mut child = sandbox
        .command("pearls values nim --up-to 100000")
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let ran = Ran::from(child.wait_with_output().unwrap()).answered();
    assert_eq!(ran.stderr, "");
}

#[test]
fn a_file_comes_before_a_built_in_name() {
    let sandbox = Sandbox::new();
    assert_ne!(sandbox.json("dobado check zigzag")["conditions"], 0);
    sandbox.write("zigzag", "moveForward");
    assert_eq!(sandbox.json("dobado check zigzag")["conditions"], 0);
}

#[test]
fn a_missing_input_is_named() {
    let sandbox = Sandbox::new();
    sandbox.run("dobado check zagzig").refused("open-field, ");
    sandbox
        .run("dobado check lost.script")
        .refused("cannot read lost.script");
    sandbox.run("dobado check .").refused("cannot read .");
    sandbox
        .pipe("dobado run - -", "moveForward")
        .refused("only one argument");
}

#[test]
fn a_huge_file_is_refused_unread() {
    let sandbox = Sandbox::new();
    File::create(sandbox.path("huge"))
        .unwrap()
        .set_len((512 << 20) + 1)
        .unwrap();
    sandbox.run("dobado check huge").refused("limit of 512 MiB");
}

#[cfg(unix)]
#[test]
fn control_characters_in_names_and_files_do_not_reach_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a\x1b[1m", "moveForward")
        .write("b", "turn\x1b[2J\u{9b}Left");
    for arguments in [
        "check a\x1b[1m",
        "check b",
        "check b --json",
        "check c\x07",
        "race detour a\x1b[1m",
        "\u{9b}2J",
        "check b --\u{9b}2J",
        "run detour detour --steps \u{9b}2J\x1b[2J",
    ] {
        let Ran { stdout, stderr, .. } = sandbox.run(&format!("dobado {arguments}"));
        let shown = stdout + &stderr;
        assert!(
            shown.contains('�') && !shown.contains(['\x1b', '\u{9b}', '\x07']),
            "{shown:?}"
        );
    }
}

#[test]
fn a_file_in_another_encoding_is_read_with_a_warning_and_never_replaced() {
    let latin_1 = b"moveForward\n# caf\xe9\n\n\n".to_vec();
    let utf_16 = "moveForward\n\n\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (bytes, line) in [(latin_1, 2), (utf_16, 1)] {
        let sandbox = Sandbox::new();
        sandbox.write("bot.script", &bytes);
        let report = sandbox.json("dobado run bot.script lesson-1");
        assert_eq!(report["outcome"], "arrived");
        let warning = report["warnings"][0].as_str().unwrap();
        assert!(
            warning.contains(&format!("line {line} is not UTF-8")),
            "{warning}"
        );
        sandbox
            .run("dobado fmt bot.script --write")
            .refused("UTF-8");
        assert_eq!(std::fs::read(sandbox.path("bot.script")).unwrap(), bytes);
    }
}
