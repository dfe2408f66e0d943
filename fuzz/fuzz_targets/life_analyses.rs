//! Every analysis of Life, held against plain stepping.

#![no_main]

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use libfuzzer_sys::fuzz_target;
use parlour::life::history::HistoryOptions;
use parlour::life::parent::ParentOptions;
use parlour::life::{
    Count, Duel, DuelMove, DuelOpponent, FateKind, FateSearch, History, ParentOutcome,
    ParentSearch, Pattern, Task, Universe,
};

const BUDGET: u64 = 300_000;

#[derive(Arbitrary, Debug)]
enum Case {
    Fate(Pattern),
    History(Pattern, u16, Vec<(u8, i8)>),
    Parent(Pattern),
    Duel(Duel, Vec<Option<DuelMove>>, String),
}

fn at(pattern: &Pattern, generation: &Count) -> Option<Pattern> {
    let mut universe = Universe::new(pattern).ok()?;
    let ahead = generation.checked_sub(pattern.generation()).unwrap();
    let progress = universe.advance_within(&ahead, BUDGET).ok()?;
    progress.is_done().then(|| universe.to_pattern())
}

fn after(pattern: &Pattern, generations: u64) -> Option<Pattern> {
    at(pattern, &(pattern.generation() + &generations.into()))
}

fn fate(pattern: &Pattern) -> Option<()> {
    let pattern = &pattern.live_cells();
    let fate = FateSearch::new(pattern).ok()?.run(BUDGET).ok()?;
    let saved = serde_json::to_string(&fate).unwrap();
    assert_eq!(fate, serde_json::from_str(&saved).unwrap());
    let first = at(pattern, fate.generation()?)?;
    assert_eq!(fate.population(), Some(&first.population()));
    let period = fate.period()?;
    let (dx, dy) = fate.displacement().unwrap_or_default();
    let repeats = |phase: &Pattern| {
        let later = after(phase, period)?.with_generation(phase.generation().clone());
        Some(later == phase.translate(dx, dy))
    };
    match fate.kind() {
        FateKind::Grows if !fate.is_proved() => {}
        FateKind::Grows => assert!(after(&first, 1000 * period)?.population() > first.population()),
        FateKind::Settles => {
            assert_eq!(after(&first, 50 * period)?.population(), first.population())
        }
        _ => {
            assert!(repeats(&first)?);
            let before = first.generation().checked_sub(&1.into());
            let before = before.filter(|before| before >= pattern.generation())?;
            assert!(!repeats(&at(pattern, &before)?)?);
        }
    }
    Some(())
}

/// `None` if a limit or the budget ends the way there.
fn seek(history: &mut History, generation: Count) -> Option<()> {
    history.aim_at(generation).ok()?;
    history.proceed(BUDGET).ok()?.is_done().then_some(())
}

fn history(pattern: &Pattern, memory: u16, actions: &[(u8, i8)]) -> Option<()> {
    let options = HistoryOptions::new().memory_limit(memory.into());
    let mut history = History::with_options(pattern, options).ok()?;
    let mut seen = vec![history.universe().to_pattern()];
    for &(generations, x) in actions.iter().take(8) {
        let next = history.universe().generation() + &u64::from(generations % 8 + 1).into();
        seek(&mut history, next)?;
        let before = history.universe().to_pattern();
        let edited = history.edit(|universe| universe.set(x.into(), 0, 1));
        if x % 3 == 0 && edited.is_ok() && history.universe().to_pattern() != before {
            assert!(history.undo().unwrap());
            assert_eq!(history.universe().to_pattern(), before);
        }
        seen.push(history.universe().to_pattern());
    }
    for then in seen.iter().rev() {
        seek(&mut history, then.generation().clone())?;
        assert_eq!(history.universe().to_pattern(), *then);
    }
    Some(())
}

fn parent(pattern: &Pattern) -> Option<()> {
    let child = after(pattern, 1).filter(|child| child.population() < 40)?;
    let options = ParentOptions::new().max_margin(2);
    match ParentSearch::with_options(&child, options)
        .ok()?
        .run(4 * BUDGET)
    {
        ParentOutcome::Found(parent) => assert!(after(&parent, 1)?.cells().eq(child.cells())),
        outcome => assert_ne!(outcome, ParentOutcome::GardenOfEden),
    }
    Some(())
}

fn duel(mut duel: Duel, moves: &[Option<DuelMove>], text: &str) -> Option<()> {
    let start = duel.to_pattern();
    let mut opponent = DuelOpponent::new(0);
    for &given in moves.iter().take(20) {
        let before = duel.to_pattern();
        match (given, opponent.choose(&duel, 500)) {
            (Some(mv), _) => assert!(duel.play(mv).is_ok() || duel.to_pattern() == before),
            (None, Some(mv)) => duel.play(mv).unwrap(),
            (None, None) => {
                assert!(duel.step().is_err() || duel.to_pattern() == after(&before, 1)?)
            }
        }
    }
    while duel.undo() {}
    assert_eq!(duel.to_pattern(), start);
    let mv: DuelMove = text.parse().ok()?;
    assert_eq!(mv.to_string().parse(), Ok(mv));
    Some(())
}

fuzz_target!(|case: Case| {
    // `None` is a limit or a budget that ended the case early.
    let _ = match case {
        Case::Fate(pattern) => fate(&pattern),
        Case::History(pattern, memory, actions) => history(&pattern, memory, &actions),
        Case::Parent(pattern) => parent(&pattern),
        Case::Duel(start, moves, text) => duel(start, &moves, &text),
    };
});
