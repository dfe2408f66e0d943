//! Duels: their rules, their agreement with Immigration, and the computer's strength.

use life_core::{
    Duel, DuelError, DuelForm, DuelMove, DuelOpponent, DuelOptions, DuelOutcome, Pattern, Player,
    Universe, rule::Topology,
};
use quickcheck::{Gen, QuickCheck};

fn sides(first: &str, second: &str, form: DuelForm) -> Duel {
    let options = DuelOptions::new().form(form);
    Duel::from_sides(&first.parse().unwrap(), &second.parse().unwrap(), options).unwrap()
}

fn watch(mut duel: Duel) -> (DuelOutcome, u64) {
    while duel.step().is_ok() {}
    (duel.outcome().unwrap(), duel.generation())
}

#[test]
fn a_watched_duel_runs_as_immigration_does() {
    fn agree(width: u8, height: u8, wraps: bool, seed: u64) -> bool {
        let options = DuelOptions::new()
            .size(128 - u32::from(width % 126), 3 + u32::from(height % 12))
            .topology([Topology::Plane, Topology::Torus][usize::from(wraps)]);
        let mut duel = Duel::random(seed, options.form(DuelForm::Watch)).unwrap();
        let mut universe = Universe::new(&duel.to_pattern()).unwrap();
        (0..12).all(|_| {
            universe.advance(1).unwrap();
            duel.step().is_err() || duel.to_pattern() == universe.to_pattern()
        })
    }
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 1));
    check.quickcheck(agree as fn(_, _, _, _) -> _);
}

#[test]
fn a_duel_is_won_or_drawn() {
    let end = |first, second| watch(sides(first, second, DuelForm::Watch));
    assert_eq!(end("o!", "3o!"), (DuelOutcome::Won(Player::Second), 1));
    assert_eq!(end("o!", "2o!"), (DuelOutcome::Extinct, 1));
    assert_eq!(end("2o$2o!", "3o!"), (DuelOutcome::Repeated, 2));
    let short = DuelOptions::new().form(DuelForm::Watch).generation_limit(3);
    let duel = Duel::random(1, short).unwrap();
    assert_eq!(watch(duel), (DuelOutcome::Limit, 3));
}

#[test]
fn a_position_repeats_only_with_the_same_player_to_move() {
    // A block that loses a corner grows it back, and a lone cell dies.
    let mut duel = sides("2o$2o!", "2o$2o!", DuelForm::Turns);
    duel.play(DuelMove::new((0, 8), (4, 0))).unwrap();
    assert_eq!(duel.turn(), Some(Player::Second));
    duel.play(DuelMove::new((0, 8), (-5, 0))).unwrap();
    assert_eq!(duel.outcome(), Some(DuelOutcome::Repeated));
    assert_eq!(
        duel.play(DuelMove::new((0, 8), (4, 0))),
        Err(DuelError::Over)
    );
    assert!(duel.undo() && duel.undo() && !duel.undo());
    assert_eq!(duel.turn(), Some(Player::First));
}

#[test]
fn an_illegal_move_changes_nothing() {
    let mut duel = sides("2o$2o!", "2o$2o!", DuelForm::Turns);
    let before = duel.to_pattern();
    for (text, error) in [
        ("4 0 4 0", DuelError::Occupied { x: 4, y: 0 }),
        ("0 0 -5 0", DuelError::NotTheirs { x: -5, y: 0 }),
        ("0 0 1 1", DuelError::NotTheirs { x: 1, y: 1 }),
        ("Add 10,0 remove 4,0", DuelError::OffBoard { x: 10, y: 0 }),
        ("0 0 4", DuelError::Syntax),
    ] {
        assert_eq!(text.parse().and_then(|mv| duel.play(mv)), Err(error));
    }
    assert!(
        duel.play(DuelMove::new((i64::MAX, 0), (0, i64::MIN)))
            .is_err()
    );
    assert_eq!(duel.step(), Err(DuelError::MoveNeeded));
    assert_eq!(
        (duel.to_pattern(), duel.turn()),
        (before, Some(Player::First))
    );
}

#[test]
fn a_start_is_checked() {
    let new =
        |text: &str| Duel::new(&text.parse().unwrap(), DuelOptions::new()).map(|it| it.board());
    let board = new("x = 2, y = 1, rule = Immigration:P5,4\nAB!").unwrap();
    assert_eq!((board.x(), board.width(), board.height()), (-2, 5, 4));
    assert_eq!(
        new("x = 1, y = 1, rule = Life:K8*,8\no!"),
        Err(DuelError::Board)
    );
    assert_eq!(
        new("x = 1, y = 1, rule = Life:T129,8\no!"),
        Err(DuelError::Board)
    );
    assert_eq!(
        new("x = 1, y = 1, rule = QuadLife\nC!"),
        Err(DuelError::State { state: 3 })
    );
    assert_eq!(
        new("x = 3, y = 3, rule = Life:T3,3\n3o$3o$3o!"),
        Err(DuelError::Full)
    );
    assert!(matches!(new("21o!"), Err(DuelError::NoRoom { .. })));
}

#[test]
fn the_computer_beats_a_random_player() {
    let wins = (0..100).filter(|&seed| {
        let computer = [Player::First, Player::Second][seed as usize % 2];
        let mut duel = Duel::random(seed, DuelOptions::new()).unwrap();
        let mut opponent = DuelOpponent::new(seed);
        while let Some(player) = duel.turn() {
            let budget = if player == computer { 40_000 } else { 0 };
            duel.play(opponent.choose(&duel, budget).unwrap()).unwrap();
        }
        duel.outcome() == Some(DuelOutcome::Won(computer))
    });
    let wins = wins.count();
    assert!(wins >= 95, "{wins} wins");
}

#[test]
fn a_considered_set_up_beats_a_random_one() {
    let options = DuelOptions::new().form(DuelForm::Watch);
    let mut wins = [0, 0];
    for seed in 0..100 {
        let mut opponent = DuelOpponent::new(seed);
        let [first, second]: [Pattern; 2] =
            [0, 100_000].map(|budget| opponent.set_up(12, options, budget).unwrap());
        assert!(first.population() == 12 && second.population() == 12);
        let duel = Duel::from_sides(&first, &second, options).unwrap();
        if let (DuelOutcome::Won(player), _) = watch(duel) {
            wins[usize::from(player == Player::Second)] += 1;
        }
    }
    assert!(2 * wins[1] > 3 * wins[0], "{wins:?}");
}
