//! Matches, opponents, and the move that holds out.

use std::collections::HashMap;

use pearls_core::{Match, Move, Opponent, Player, Position, Solver, SolverOptions, Strength};

use crate::oracle::{Rows, Rules, game, seeded};
use crate::search::insist;

fn play_out(solver: &mut Solver, start: &Position, mut players: [Opponent; 2]) -> Match {
    let mut table = Match::new(solver.game().clone(), start.clone());
    while let Some(mv) = insist(|| players[table.turn() as usize].choose(solver, table.position()))
    {
        assert_eq!(table.winner(), None);
        table.play(mv).unwrap();
    }
    table
}

#[test]
fn the_perfect_opponent_wins_every_won_game_and_undo_goes_back_to_its_start() {
    fn wins(mut rules: Rules, Rows(rows): Rows<7>, seed: u64) {
        let winner = if rules.is_losing(&rows) {
            Player::Second
        } else {
            Player::First
        };
        let mut players = [Strength::Medium; 2];
        players[winner as usize] = Strength::Perfect;
        let players = players.map(|strength| Opponent::new(strength, seed));
        let start = rows.into();
        let mut table = play_out(&mut Solver::new(rules.game()), &start, players);
        assert_eq!(table.winner(), Some(winner));
        let moves = Vec::from_iter(table.moves().rev());
        assert_eq!(Vec::from_iter(std::iter::from_fn(|| table.undo())), moves);
        assert_eq!(table, Match::new(rules.game(), start));
    }
    seeded(100).quickcheck(wins as fn(_, _, _));
}

#[test]
fn each_strength_beats_the_one_below_more_often_than_not() {
    let mut solver = Solver::new(game("nim"));
    let start = Position::from([3, 5, 7, 9]);
    for pair in Strength::ALL.windows(2) {
        let won = (0..400).filter(|&seed| {
            let stronger = seed as usize % 2;
            let players = [0, 1].map(|side| {
                Opponent::new(pair[usize::from(side == stronger)], 2 * seed + side as u64)
            });
            play_out(&mut solver, &start, players).winner().unwrap() as usize == stronger
        });
        assert!(won.count() > 220, "{pair:?}");
        assert_eq!(pair[0].to_string().to_uppercase().parse(), Ok(pair[0]));
    }
}

#[test]
fn a_seed_gives_the_same_game_on_any_budget() {
    let played = [1, u64::MAX].map(|budget| {
        let mut solver = Solver::with_options(game("kayles"), SolverOptions::new().budget(budget));
        let players = [1, 2].map(|seed| Opponent::new(Strength::Easy, seed));
        play_out(&mut solver, &Position::from([30, 17]), players)
    });
    assert_eq!(played[0], played[1]);
}

#[test]
fn random_moves_are_even_and_need_no_list() {
    let mut opponent = Opponent::new(Strength::Random, 3);
    for text in ["nim", "0.756"] {
        let mut solver = Solver::new(game(text));
        let position = Position::from([1, 0, 7, 4]);
        let moves = Vec::from_iter(solver.game().moves(&position));
        let mut counts = HashMap::new();
        for _ in 0..400 * moves.len() {
            *counts
                .entry(opponent.choose(&mut solver, &position).unwrap().unwrap())
                .or_insert(0) += 1;
        }
        assert!(
            moves.iter().all(|mv| (320..480).contains(&counts[mv])),
            "{counts:?}"
        );

        let huge = Position::from([u64::MAX; 3]);
        let mv = opponent.choose(&mut solver, &huge).unwrap().unwrap();
        assert!(solver.game().after(&huge, mv).is_ok());
    }
}

#[test]
fn the_fallback_takes_little_and_keeps_the_game_going() {
    let fallback = |text, rows: &[u64]| game(text).fallback_move(&rows.into());
    assert_eq!(fallback("nim", &[1, u64::MAX, 3]), Some(Move::take(1, 1)));
    assert_eq!(fallback("nim", &[0, 1]), Some(Move::take(1, 1)));
    assert_eq!(fallback("subtract:3", &[2, 2]), None);
    // Taking three would leave 2, which has no move.
    assert_eq!(fallback("0.1022", &[5]), Some(Move::take(0, 4)));
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut table = Match::new(game("kayles"), Position::from([5]));
    let before = table.clone();
    assert!(table.play(Move::take(0, 3)).is_err());
    assert_eq!(table, before);
}
