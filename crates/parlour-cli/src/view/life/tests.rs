//! Watching and editing Life by keys and by mouse.

use std::fs;
use std::time::Duration;

use parlour::life::{Pattern, Rule};
use ratatui::crossterm::event::MouseButton::{Left, Right};
use ratatui::crossterm::event::MouseEventKind::{Down, Drag, Up};

use super::state::LifeView;
use crate::view::terminal::View;
use crate::view::testing::{assert_shows, assert_survives_tiny_windows, mouse, press, screen};

const SECOND: Duration = Duration::from_secs(1);

fn view(name_or_rle: &str) -> LifeView {
    view_of(&Pattern::builtin(name_or_rle).unwrap_or_else(|| name_or_rle.parse().unwrap()))
}

fn view_of(pattern: &Pattern) -> LifeView {
    let mut view = LifeView::new(pattern, String::new()).unwrap();
    screen(&mut view, 100, 30);
    view
}

fn cells(view: &LifeView) -> Vec<(i64, i64)> {
    view.run
        .universe()
        .cells()
        .map(|cell| (cell.x, cell.y))
        .collect()
}

#[test]
fn a_glider_is_drawn_at_each_scale() {
    let mut view = view("glider");
    let mut field = |keys| {
        press(&mut view, keys);
        screen(&mut view, 10, 6)[1..4].to_vec()
    };
    assert_eq!(field(""), ["· · ██· ·", "· · []██·", "· ██████·"]);
    assert_eq!(field("o"), ["", "     ▀▄", "    ▀▀▀"]);
    assert_eq!(field("o"), ["", "    ⢀⣢", ""]);
}

#[test]
fn steps_go_forward_and_back_to_the_start() {
    let mut view = view("r-pentomino");
    let start = cells(&view);
    press(&mut view, "nnnb");
    assert_shows(
        &mut view,
        "generation 2 │ population 7 │ paused, 16/s │ B3/S23",
    );
    press(&mut view, "bbb");
    assert_shows(&mut view, "no earlier generation");
    assert_eq!(cells(&view), start);
}

#[test]
fn it_says_when_the_pattern_has_died_or_repeats() {
    let mut diehard = view("diehard");
    press(&mut diehard, " ");
    (0..200).for_each(|_| _ = diehard.tick(SECOND));
    assert_shows(&mut diehard, "generation 130 │ population 0 │ paused");
    assert_shows(&mut diehard, "The pattern has died.");
    let mut pulsar = view("pulsar");
    (0..20).for_each(|_| _ = pulsar.tick(SECOND));
    assert_shows(&mut pulsar, "period 3");
}

#[test]
fn a_gun_is_followed_at_hashlife_speeds() {
    let mut view = view("gosper-gun");
    press(&mut view, &("+".repeat(40) + " "));
    view.tick(SECOND);
    press(&mut view, "?");
    assert_shows(&mut view, "generation 1099511627776");
    assert_shows(&mut view, "1:2^32");
}

#[test]
fn a_long_step_can_be_stopped() {
    let mut view = view_of(&Pattern::soup(Rule::default(), 512, 512, 0.4, 1).unwrap());
    press(&mut view, &("+".repeat(40) + " "));
    assert!(view.tick(SECOND));
    press(&mut view, " ");
    assert_shows(&mut view, "paused");
}

#[test]
fn keys_draw_place_and_undo() {
    let mut view = view("!");
    press(&mut view, "\n→\n\n↓\n");
    assert_eq!(cells(&view), [(0, 0), (1, 1)]);
    press(&mut view, "lp\tr\n");
    assert_eq!(cells(&view).len(), 2 + 9);
    press(&mut view, "uuuuuq");
    assert!(cells(&view).is_empty() && view.closed);
}

#[test]
fn a_stroke_of_the_mouse_is_one_edit_and_the_right_button_pans() {
    let mut view = view("!");
    let corner = view.camera.window();
    mouse(&mut view, Down(Left), 0, 1);
    mouse(&mut view, Drag(Left), 5, 1);
    mouse(&mut view, Up(Left), 5, 0);
    assert_eq!(
        cells(&view),
        [0, 1, 2].map(|x| (corner.x() + x, corner.y()))
    );
    press(&mut view, "u");
    assert!(cells(&view).is_empty());
    mouse(&mut view, Down(Right), 10, 5);
    mouse(&mut view, Drag(Right), 14, 6);
    assert_eq!(
        (view.camera.window().x(), view.camera.window().y()),
        (corner.x() - 2, corner.y() - 1)
    );
}

#[test]
fn unsaved_drawing_is_not_dropped_without_asking() {
    for quit in ["q", "\x03"] {
        let mut view = view("!");
        press(&mut view, &format!("\n{quit}"));
        assert_shows(&mut view, "not saved");
        press(&mut view, "qn");
        assert!(!view.closed);
        press(&mut view, &format!("{quit}y"));
        assert!(view.closed);
    }
}

#[test]
fn saving_asks_before_it_replaces_and_stays_open_if_it_fails() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my cells.rle");
    fs::write(&path, "old").unwrap();
    let mut view = view("!");
    press(&mut view, &format!("\nqs{}x\n", path.display()));
    assert_shows(&mut view, "cannot write");
    press(&mut view, "\x08\n");
    assert_shows(&mut view, "Replace it?");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    press(&mut view, "y");
    assert!(view.closed);
    assert_eq!(
        fs::read_to_string(&path)
            .unwrap()
            .parse::<Pattern>()
            .unwrap()
            .population(),
        1
    );
}

#[test]
fn tiny_windows_and_the_furthest_zoom_are_survived() {
    assert_survives_tiny_windows(
        &mut view("x=2,y=1,rule=345/2/4:T8,8\nAC!"),
        "fn→\nooohiip\x1bv→ay\x1b",
    );
    let mut view = view("glider");
    for keys in ["o".repeat(600), "l".into(), "i".repeat(600), "l\nf".into()] {
        press(&mut view, &keys);
        assert_shows(&mut view, "population 5");
    }
}

#[test]
fn a_pasted_pattern_is_placed_with_its_states() {
    let mut view = view("x=0,y=0,rule=/2/3\n!");
    view.paste("#N squares\rx = 3, y = 1, rule = /2/3\rA.B!\r");
    assert_shows(&mut view, "Placing: squares");
    press(&mut view, "r\n");
    let (x, y) = view.camera.cursor;
    let states = [y - 1, y, y + 1].map(|y| view.run.universe().get(x, y));
    assert_eq!((states, cells(&view).len()), ([1, 0, 2], 2));
}

#[test]
fn pasted_text_presses_no_key() {
    let mut view = view("glider");
    let start = cells(&view);
    view.paste("s notes\ny q");
    assert_shows(&mut view, "Not a pattern");
    view.paste("x=3,y=1,rule=B36/S23\n3o!");
    assert_shows(&mut view, "a pattern of B36/S23 under B3/S23");
    press(&mut view, "\x1bs");
    view.paste("gun.rle\n");
    assert_shows(&mut view, "Save as: gun.rle▏");
    assert_eq!(cells(&view), start);
}

#[test]
fn a_selection_is_copied_cut_and_cleared() {
    let mut view = view("5o!");
    press(&mut view, "v→→↓");
    assert_shows(&mut view, "Selected: 3 x 2");
    press(&mut view, "y↓\n");
    let copied = view.take_copied();
    assert!(
        copied
            .unwrap()
            .ends_with("x = 3, y = 1, rule = B3/S23\n3o!")
    );
    assert_eq!(cells(&view)[5..], [(3, 2), (4, 2), (5, 2)]);
    press(&mut view, "v←x\x1b");
    assert_eq!(cells(&view)[5..], [(5, 2)]);
    press(&mut view, "oooovad");
    assert!(cells(&view).is_empty());
    press(&mut view, "uu");
    assert_eq!(cells(&view).len(), 8);
}

#[test]
fn it_goes_to_a_generation_that_is_typed() {
    let mut view = view("r-pentomino");
    press(&mut view, "g1103\n");
    assert_shows(&mut view, "generation 1103 │ population 116");
    press(&mut view, "g-1101\ng+1\n");
    assert_shows(&mut view, "generation 3 │ population 9");
    press(&mut view, "g-4\n");
    assert_shows(&mut view, "-4▏ that is before 0");
}

#[test]
fn a_change_of_rule_is_an_edit_and_a_bad_rule_can_be_mended() {
    let mut view = view("x=9,y=1,rule=/2/5\n9A!");
    press(&mut view, "ccRB3/S23:T8,8x\n");
    assert_shows(&mut view, "Rule: B3/S23:T8,8x▏");
    press(&mut view, "\x08\n");
    assert_shows(&mut view, "the pattern is 9 x 1 cells");
    press(&mut view, "\x08\x08\x089,9\n");
    assert_eq!((view.brush, cells(&view).len()), (1, 9));
    press(&mut view, "u");
    assert_eq!(view.run.universe().rule().states(), 5);
}

#[test]
fn a_selection_is_filled_at_random() {
    let mut view = view("x=0,y=0,rule=B3/S23:T41,40\n!");
    press(&mut view, "va%100\n");
    assert_eq!(cells(&view).len(), 41 * 40);
    press(&mut view, "va%\n");
    assert!((600..1040).contains(&cells(&view).len()));
    press(&mut view, "v%101\n");
    assert_shows(&mut view, "from 0 to 100");
}

#[test]
fn a_pattern_that_is_placed_at_an_edge_keeps_its_cells_and_a_new_rule_keeps_the_grid() {
    for grid in ["T5,5", "P5,5"] {
        let mut view = view(&format!("x=0,y=0,rule=B3/S23:{grid}\n!"));
        view.camera.point_at((2, 2));
        press(&mut view, "p\nRHighLife\n");
        assert_eq!(cells(&view).len(), 5);
        let rule = view.run.universe().rule().to_string();
        assert_eq!(rule, format!("B36/S23:{grid}"));
    }
}
