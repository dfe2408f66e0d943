//! Watching a robot by keys, while its file changes.

use std::ffi::OsStr;
use std::fs;
use std::time::Duration;

use parlour::dobado::{Level, SimulationOptions};
use tempfile::NamedTempFile;

use super::state::DobadoView;
use crate::files::Source;
use crate::view::testing::{assert_shows, assert_survives_tiny_windows, press, screen};

const PROGRAM: &str = "IF laserDistance > 63\n  moveForward\nELSE\n  turnLeft\n";
const SECOND: Duration = Duration::from_secs(1);

fn file(text: &str) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    file
}

fn source(name: impl AsRef<OsStr>) -> Source {
    name.as_ref().to_owned().into()
}

/// A corridor whose objective is 65 ahead, with the files of the program and the level.
fn view(text: &str) -> (DobadoView, [NamedTempFile; 2]) {
    let files = [file(text), file(&Level::maze(1, 3, 0).unwrap().to_string())];
    let [program, level] = files.each_ref().map(|file| source(file.path()));
    (
        DobadoView::new(vec![program], level, SimulationOptions::new()).unwrap(),
        files,
    )
}

#[test]
fn the_mark_follows_the_live_branch() {
    let (mut view, _files) = view(PROGRAM);
    let panel = |view: &mut DobadoView| -> Vec<String> {
        let lines = screen(view, 80, 15).into_iter().skip(1).take(9);
        lines
            .map(|line| line.chars().skip(41).take(30).collect())
            .collect()
    };
    let before = panel(&mut view);
    assert_eq!(
        before[..2],
        ["laserScan         objective", "laserDistance     65"]
    );
    assert_eq!(
        before[5..],
        [
            "1▸ IF laserDistance > 63",
            "2▶   moveForward",
            "3  ELSE",
            "4    turnLeft"
        ]
    );
    press(&mut view, "nn");
    let after = panel(&mut view);
    assert_eq!(after[1], "laserDistance     63");
    assert_eq!(after[6..], ["2    moveForward", "3  ELSE", "4▶   turnLeft"]);
}

#[test]
fn it_plays_at_the_chosen_speed_until_the_robot_arrives() {
    let (mut view, _files) = view("moveForward");
    view.pass(SECOND / 16);
    assert_eq!(view.simulation().steps(), 4);
    press(&mut view, " ");
    view.pass(SECOND);
    assert_shows(&mut view, "step 4 │ paused, 64/s");
    press(&mut view, "+++++ ");
    view.pass(SECOND);
    assert_shows(&mut view, "The robot arrives after 65 steps.");
    press(&mut view, "r");
    assert_eq!(view.simulation().steps(), 0);
}

#[test]
fn a_saved_file_is_reloaded_with_its_diagnostics() {
    let (mut view, [file, _level]) = view(PROGRAM);
    fs::write(&file, "\u{feff}# \x1b[2J\r\nmoveFoward\r\n").unwrap();
    view.pass(SECOND);
    assert_shows(&mut view, "2:1 error");
    assert_shows(&mut view, "# �[2J");
    assert_eq!(view.simulation().steps(), 0);

    fs::remove_file(&file).unwrap();
    view.pass(SECOND);
    fs::write(&file, "moveForward").unwrap();
    view.pass(SECOND);
    assert_shows(&mut view, "1▶ moveForward");
    assert_eq!(view.simulation().steps(), 4);
}

#[test]
fn tiny_windows_are_survived() {
    assert_survives_tiny_windows(&mut view(PROGRAM).0, "n↓↑abr\t");
    assert_survives_tiny_windows(&mut view("").0, "n↓ab");
}

#[test]
fn it_runs_until_the_action_changes_or_plainly_never_will() {
    let (mut view, _files) = view(PROGRAM);
    press(&mut view, "a");
    assert_shows(&mut view, "step 2 │ paused");
    assert_shows(&mut view, "4▶   turnLeft");
    let (mut spinning, _files) = self::view("turnLeft");
    press(&mut spinning, "a");
    assert_shows(&mut spinning, "turns on the spot");
    let steps = spinning.simulation().steps();
    press(&mut spinning, "n");
    assert_eq!(spinning.simulation().steps(), steps + 1);
}

#[test]
fn stepping_back_shows_what_was_shown_before() {
    let (mut view, _files) = view("IF laserDistance > 66 moveForward ELSE turnLeft");
    press(&mut view, "b");
    let mut screens = Vec::new();
    for _ in 0..40 {
        screens.push((view.simulation().steps(), screen(&mut view, 90, 20)));
        view.timeline.advance(500);
        view.pass(Duration::ZERO);
    }
    for (step, shown) in screens.into_iter().rev().take(6) {
        while view.simulation().steps() > step {
            press(&mut view, "b");
        }
        assert_eq!(screen(&mut view, 90, 20), shown);
    }
}

#[test]
fn a_saved_level_is_reloaded_unless_it_is_broken() {
    let (mut view, [_program, level]) = view("IF laserScan = wall turnLeft ELSE moveForward");
    fs::write(&level, "o---o\n| ? |\no---o").unwrap();
    view.pass(SECOND);
    assert_shows(&mut view, "line 2, column 3");
    fs::write(&level, "o---o\n| G |\no---o\n| S |\no---o").unwrap();
    press(&mut view, "+++++");
    view.pass(SECOND);
    assert_shows(&mut view, "Reloaded. The robot never arrives");
    assert_shows(&mut view, "Only the arena's edge");
}

#[test]
fn a_race_shows_one_robots_program_at_a_time() {
    let programs = ["lesson-1", "race-track"].map(source).into();
    let mut view =
        DobadoView::new(programs, source("race-track"), SimulationOptions::new()).unwrap();
    assert_shows(&mut view, "1 of 2");
    press(&mut view, "\t");
    assert_shows(&mut view, "IF laserScan = obstacle");
    assert_shows(&mut view, "2 of 2");
}
