//! Duels by keys and by mouse.

use std::time::Duration;

use parlour::life::{Duel, DuelForm, DuelOpponent, DuelOptions, Player};
use ratatui::crossterm::event::{MouseButton, MouseEventKind};

use super::{Computer, Screen, Start};
use crate::view::terminal::View;
use crate::view::testing::{assert_shows, assert_survives_tiny_windows, mouse, press, screen};

const SECOND: Duration = Duration::from_secs(1);

fn computer(side: Player) -> Option<Computer> {
    Some(Computer {
        side,
        opponent: DuelOpponent::new(1),
        budget: 0,
    })
}

/// A block on the left against `right`, on a board of 14 by 4.
fn block_against(right: &str, computer: Option<Computer>) -> Screen {
    let left = "2o$2o!".parse().unwrap();
    let right = right.parse().unwrap();
    let duel = Duel::from_sides(&left, &right, DuelOptions::new().size(14, 4)).unwrap();
    Screen::new(Start::Ready(duel), computer).unwrap()
}

fn drawn(computer: Option<Computer>) -> Screen {
    let options = DuelOptions::new().form(DuelForm::Watch);
    Screen::new(Start::Drawn { cells: 4, options }, computer).unwrap()
}

#[test]
fn the_sides_differ_without_colour_and_clicks_make_a_move() {
    let mut duel = block_against("2o!", None);
    let board = [
        "│· · · · · · · · · · · · · · │",
        "│· · ████· · · · · · · · · · │",
        "│· · ████· · · []· · ()()· · │",
        "│· · · · · · · · · · · · · · │",
        "└────────────────────────────┘",
    ];
    assert_eq!(screen(&mut duel, 30, 10)[2..7], board);
    mouse(&mut duel, MouseEventKind::Down(MouseButton::Left), 22, 4);
    assert_shows(&mut duel, "now choose a dead cell");
    press(&mut duel, "←←←\n");
    assert_shows(&mut duel, "The winner: Player 1.");
}

#[test]
fn the_computer_replies_and_undo_takes_both_moves_back() {
    let mut duel = block_against("2o$2o!", computer(Player::Second));
    let start = duel.view.duel.to_pattern();
    press(&mut duel, "←←←←\n");
    assert_shows(&mut duel, "that cell is your own");
    press(&mut duel, "→→→→\n→→→\n");
    duel.tick(SECOND);
    assert_shows(&mut duel, "generation 2");
    assert_shows(&mut duel, "Computer: add");
    press(&mut duel, "u");
    assert_eq!(duel.view.duel.to_pattern(), start);
}

#[test]
fn two_people_set_up_unseen_and_watch() {
    let mut duel = drawn(None);
    press(&mut duel, "\n→\n↓\n←\n←\n");
    assert_shows(&mut duel, "you have only 4 cells");
    press(&mut duel, "dq");
    assert!(!duel.is_closed() && !screen(&mut duel, 80, 30).concat().contains("████"));
    press(&mut duel, "\nd ");
    duel.tick(SECOND);
    assert_shows(&mut duel, "The winner: Player 1.");
}

#[test]
fn the_computer_sets_up_its_own_half() {
    let mut duel = drawn(computer(Player::First));
    press(&mut duel, "\n←←←←←←\n");
    assert_shows(&mut duel, "not your half");
    press(&mut duel, "d");
    assert_eq!(duel.view.duel.population(Player::First), 4);
    assert_eq!(duel.view.duel.get(5, 0), Some(Player::Second));
}

#[test]
fn tiny_windows_are_survived() {
    assert_survives_tiny_windows(&mut block_against("3o!", None), "→\n↓u");
    assert_survives_tiny_windows(&mut drawn(None), "→\n↓");
}
