//! History against a plain list of every generation.

use life_core::history::HistoryOptions;
use life_core::{Count, History, HistoryError, Pattern, Task, Universe};
use quickcheck::{Gen, QuickCheck};

fn soup(rule: &str, side: u32) -> Pattern {
    Pattern::soup(rule.parse().unwrap(), side, side, 0.4, 5).unwrap()
}

/// The state at a generation, from the start and the cells that were set on the way.
fn replay(start: &Pattern, edits: &[(u64, i64)], generation: u64) -> Pattern {
    let mut universe = Universe::new(start).unwrap();
    let mut now = 0;
    for &(at, x) in edits.iter().filter(|edit| edit.0 <= generation) {
        universe.advance(at - now).unwrap();
        universe
            .set(x, 0, u8::from(universe.get(x, 0) == 0))
            .unwrap();
        now = at;
    }
    universe.advance(generation - now).unwrap();
    universe.to_pattern()
}

fn assert_restores(history: &History, start: &Pattern, edits: &[(u64, i64)]) {
    let present = history.universe().to_pattern();
    let stored = history.edits().cloned();
    let mut restored = History::restore(stored, &present, HistoryOptions::new()).unwrap();
    assert_eq!(restored.universe().to_pattern(), present);
    for generation in [23, 0, 11] {
        restored.aim_at(generation.into()).unwrap();
        assert!(restored.proceed(u64::MAX).unwrap().is_done());
        assert_eq!(
            restored.universe().to_pattern(),
            replay(start, edits, generation)
        );
    }
}

#[test]
fn relative_targets_add_up_and_stop_at_the_start() {
    let mut history = History::new(&soup("B3/S23:T8,8", 8)).unwrap();
    history.aim_forward(&5.into());
    history.aim_forward(&5.into());
    assert!(history.aim_back(&3.into()));
    assert_eq!(history.target(), Some(&7.into()));
    assert!(history.aim_back(&100.into()));
    assert!(!history.aim_back(&1.into()));
    assert_eq!(history.target(), Some(&0.into()));
}

#[test]
fn seeks_edits_and_undos_agree_with_a_replay_from_the_start() {
    fn agree(rule: u8, actions: Vec<(u8, u8)>) -> bool {
        let rule = ["B3/S23", "B03/S23:T16,16", "23/3/4"][usize::from(rule % 3)];
        let start = soup(rule, 12);
        let mut history = History::new(&start).unwrap();
        let mut edits = Vec::<(u64, i64)>::new();
        let mut now = 0;
        actions.into_iter().all(|(action, value)| {
            match action % 4 {
                0 => {
                    let x = i64::from(value % 8);
                    (history.edit(|it| it.set(x, 0, u8::from(it.get(x, 0) == 0)))).unwrap();
                    edits.retain(|edit| edit.0 <= now);
                    edits.push((now, x));
                }
                1 => {
                    assert_eq!(history.undo().unwrap(), !edits.is_empty());
                    now = edits.pop().map_or(now, |edit| edit.0);
                }
                _ => {
                    now = u64::from(value % 24);
                    history.aim_at(now.into()).unwrap();
                    while !history.proceed(50).unwrap().is_done() {}
                    if value % 2 == 0 {
                        assert_restores(&history, &start, &edits);
                    }
                }
            }
            history.universe().to_pattern() == replay(&start, &edits, now)
        })
    }
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(30, 1));
    check.quickcheck(agree as fn(_, _) -> _);
}

#[test]
fn a_step_back_costs_a_small_share_of_the_run() {
    let start = soup("B36/S23:T32,32", 32);
    let mut history = History::new(&start).unwrap();
    for _ in 0..30_000 {
        history.advance(1).unwrap();
    }
    assert!(history.aim_back(&1.into()));
    assert!(history.proceed(110_000).unwrap().is_done());
    assert_eq!(history.universe().to_pattern(), replay(&start, &[], 29_999));
}

#[test]
fn an_edit_is_all_or_nothing_and_takes_no_time() {
    let start = soup("B3/S23:T8,8", 8);
    let mut history = History::new(&start).unwrap();
    let refused = history.edit(|universe| {
        universe.advance(3)?;
        universe.set(0, 0, 7)
    });
    assert!(refused.is_err() && !history.undo().unwrap());
    assert_eq!(history.universe().to_pattern(), start);
    history.edit(|universe| universe.advance(3)).unwrap();
    let moved_on = replay(&start, &[], 3).with_generation(Count::ZERO);
    assert_eq!(history.universe().to_pattern(), moved_on);
}

#[test]
fn edits_past_the_memory_limit_cost_the_oldest_past() {
    let options = HistoryOptions::new().memory_limit(20_000);
    let mut history = History::with_options(&soup("B3/S23", 8), options).unwrap();
    for x in 0..100 {
        history.advance(1).unwrap();
        history.edit(|universe| universe.set(x, 99, 1)).unwrap();
    }
    let error = history.step_back(90).unwrap_err();
    assert!(matches!(error, HistoryError::TooEarly { .. }));
    assert_eq!(*history.universe().generation(), 100);
    history.step_back(3).unwrap();
    assert_eq!(history.universe().get(96, 99), 1);
}
