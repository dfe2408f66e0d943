//! A match against the computer: picks, turns, replies and levels.

use pearls_core::play::{ComputerMatch, Hint, LevelSearch, MatchOptions, Pick, PlayError, State};
use pearls_core::{Match, Move, Opponent, Player, Position, Solver, Strength, Task};

use crate::oracle::{General, Rows, Rules, game, seeded};

fn table(text: &str, rows: &[u64], options: MatchOptions) -> ComputerMatch {
    ComputerMatch::with_options(Match::new(game(text), rows.into()), options)
}

#[test]
fn a_pick_leaves_the_pearls_that_the_player_sees() {
    let left = |text: &str, pearls: &[u64], cuts: &[u64]| {
        let pick = pearls
            .iter()
            .fold(Pick::new(0), |pick, &at| pick.take(at..at + 1));
        let pick = cuts.iter().fold(pick, |pick, &gap| pick.cut(gap));
        let row = Position::from([7]);
        let mv = pick.to_move(&game(text), &row)?;
        Ok(game(text).after(&row, mv).unwrap().rows().to_vec())
    };
    assert_eq!(left("kayles", &[5, 4], &[]), Ok(vec![4, 1]));
    assert_eq!(left("kayles", &[0], &[]), Ok(vec![6]));
    assert_eq!(left("kayles", &[1, 4], &[]), Err(PlayError::NotAdjacent));
    assert_eq!(left("kayles", &[0, 6], &[]), Err(PlayError::NotAdjacent));
    assert_eq!(left("kayles", &[], &[]), Err(PlayError::NothingPicked));
    assert_eq!(left("nim", &[1, 4], &[]), Ok(vec![5]));
    assert_eq!(left("lasker", &[1, 4], &[]), Ok(vec![5]));
    assert_eq!(left("grundy", &[], &[5]), Ok(vec![5, 2]));
    assert_eq!(left("0.3F", &[3, 5], &[]), Ok(vec![3, 1, 1]));
    assert_eq!(left("0.3F", &[4, 5], &[1]), Ok(vec![1, 3, 1]));
    assert_eq!(left("0.3F", &[4, 5], &[1, 2]), Err(PlayError::TooManyParts));
    for (text, pearls) in [("0.137", [2, 3]), ("nim", [6, 7])] {
        assert!(matches!(
            left(text, &pearls, &[]),
            Err(PlayError::Illegal(_))
        ));
    }
}

#[test]
fn every_move_can_be_picked() {
    fn holds(octal: Rules, General(general): General, Rows(rows): Rows<10>) {
        let position = Position::from(rows);
        for game in [octal.game(), general.game()] {
            for mv in game.moves(&position) {
                let pick = Pick::of_move(mv, &position);
                assert_eq!(pick.to_move(&game, &position), Ok(mv));
                assert!(pick.cuts().is_empty() || game.needs_cuts());
            }
        }
    }
    seeded(100).quickcheck(holds as fn(_, _, _));
}

#[test]
fn the_user_cannot_move_for_the_computer() {
    let mut table = table("nim", &[3, 4, 5], MatchOptions::new());
    assert_eq!(table.reply(u64::MAX), None);
    table.play(Move::take(0, 1)).unwrap();
    assert_eq!(table.play(Move::take(0, 1)), Err(PlayError::NotYourTurn));
    assert_eq!(table.hint(u64::MAX), None);
    assert!(table.reply(u64::MAX).unwrap().is_proved);
    assert!(table.undo() && !table.undo());
    assert_eq!(table.played().position().rows(), [3, 4, 5]);
}

#[test]
fn the_computer_moves_within_its_limits_and_says_when_it_guesses() {
    let second = MatchOptions::new().user(Player::Second);
    for options in [
        second.clone().budget(2_000_000),
        second.memory_limit(20_000),
    ] {
        let mut table = table("0.354", &[1 << 40, 900], options.clone());
        let reply = std::iter::repeat_with(|| table.reply(1_000_000))
            .take(200)
            .flatten()
            .next();
        assert!(!reply.unwrap().is_proved);
        assert_eq!(table.state(), State::UserToMove);
        assert_eq!(table.hint(u64::MAX), Some(Hint::Unknown));
    }
}

#[test]
fn a_resumed_match_makes_the_random_choices_of_an_unbroken_one() {
    let options = MatchOptions::new().strength(Strength::Easy).seed(5);
    let mut opponent = Opponent::new(Strength::Easy, 5);
    let mut solver = Solver::new(game("kayles"));
    let mut played = Match::new(game("kayles"), Position::from([30, 17]));
    for _ in 0..8 {
        played
            .play(played.game().fallback_move(played.position()).unwrap())
            .unwrap();
        let expected = opponent.choose(&mut solver, played.position()).unwrap();
        let mut table = ComputerMatch::with_options(played, options.clone());
        while !table.proceed(1000).unwrap().is_done() {}
        played = table.played().clone();
        assert_eq!(played.moves().last(), expected);
    }
}

#[test]
fn a_level_takes_as_many_moves_as_it_says_and_only_levels_that_exist_are_offered() {
    // In the second game a position of n pearls lasts n moves, and in the third none has a move.
    for (text, count) in [("nim", 8), ("subtract:1 normal", 8), ("subtract:20", 0)] {
        let mut search = LevelSearch::new(&game(text), 3);
        let levels = search.run(u64::MAX);
        assert_eq!(levels.len(), count, "{text}");
        for level in levels.iter().take(4) {
            let mut table = table(text, level.start.rows(), MatchOptions::new());
            for moves_left in (1..=level.win_in).rev() {
                let Some(Hint::Win { chosen, own_moves }) = table.hint(u64::MAX) else {
                    panic!("{text}: {level:?} is not won");
                };
                assert_eq!(own_moves, Some(moves_left));
                table.play(chosen).unwrap();
                table.reply(u64::MAX);
            }
            assert_eq!(table.state(), State::UserWon);
        }
    }
}
