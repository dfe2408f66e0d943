//! Games of Pearls by keys and by lines.

use parlour::pearls::play::{ComputerMatch, MatchOptions};
use parlour::pearls::{Match, Player};

use super::dialogue::converse;
use super::state::PearlsView;
use super::table::Table;
use crate::view::testing::{assert_shows, assert_survives_tiny_windows, press, screen};

fn table(game: &str, rows: &[u64], user: Player) -> Table {
    let played = Match::new(game.parse().unwrap(), rows.into());
    Table::new(ComputerMatch::with_options(
        played,
        MatchOptions::new().user(user),
    ))
}

fn view(game: &str, rows: &[u64]) -> PearlsView {
    PearlsView::new(table(game, rows, Player::First))
}

fn transcript(mut table: Table, input: &[u8]) -> String {
    let mut output = String::new();
    let print = |text: &str| {
        output += text;
        Ok(())
    };
    converse(&mut table, input, print).unwrap();
    output
}

#[test]
fn the_screen_shows_the_rows_the_mark_and_the_keys() {
    let mut view = view("nim", &[3, 4, 5]);
    press(&mut view, "↓→");
    let expected = [
        " Pearls │ Nim: who moves last loses │ computer: perfect",
        "",
        "    1 (3) ● ● ●",
        " ▶  2 (4) ○ ○ ● ●",
        "    3 (5) ● ● ● ● ●",
        "",
        "Your move.",
        "↑↓ row  ←→ fewer, more  [ ] slide  Enter take  0-9 type ROW COUNT",
        "h hint  r rules  u undo  n new game  q quit",
    ];
    assert_eq!(screen(&mut view, 70, 9), expected);
}

#[test]
fn following_the_hints_beats_the_perfect_opponent() {
    for (game, rows) in [("nim", &[3, 4, 5][..]), ("kayles normal", &[11])] {
        let mut view = view(game, rows);
        press(&mut view, &"h\n".repeat(12));
        assert_shows(&mut view, "You win.");
    }
}

#[test]
fn undo_takes_back_the_move_and_the_reply() {
    let mut view = view("nim", &[3, 4, 5]);
    press(&mut view, "3 1\n");
    assert_eq!(view.table.played().moves().len(), 2);
    press(&mut view, "u");
    assert_eq!(view.table.rows(), [3, 4, 5]);
    press(&mut view, "u");
    assert_shows(&mut view, "no move of yours");
}

#[test]
fn an_illegal_move_is_explained_and_changes_nothing() {
    let mut view = view("dawsons-chess", &[4, 4, 5]);
    press(&mut view, "→]\n");
    assert_shows(&mut view, "may not split a row");
    press(&mut view, "9 1\n");
    assert_shows(&mut view, "there is no row 9");
    assert_eq!(view.table.rows(), [4, 4, 5]);
}

#[test]
fn tiny_windows_and_huge_rows_are_survived() {
    assert_survives_tiny_windows(&mut view("nim", &[u64::MAX, 0, 7]), "→]h↓←\nun");
    assert_survives_tiny_windows(&mut view("nim", &[]), "→]h↓←\nun");
}

#[test]
fn over_a_pipe_a_mistyped_move_is_asked_for_again() {
    let input = b"\xef\xbb\xbfHint\r\nbanana\xff\n1 9\n\n2 2\n";
    let text = transcript(table("nim", &[1, 2], Player::First), input);
    assert!(text.contains("Hint: take 2 from row 2."), "{text}");
    assert_eq!(text.matches("Not a move").count(), 2, "{text}");
    assert!(text.ends_with("take 1 from row 1.\n"), "{text}");
}

#[test]
fn the_computers_opening_is_not_taken_back() {
    let text = transcript(table("nim", &[3, 4, 5], Player::Second), b"undo\n");
    assert!(
        text.contains("The computer's move: take 2 from row 1."),
        "{text}"
    );
    assert!(text.ends_with("to take back.\nYour move?\n"), "{text}");
}
