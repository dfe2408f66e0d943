//! Guns, puffers and rakes: the known answers, and what a proof of growth foretells.

use life_core::fate::{Emitter, EmitterKind};
use life_core::{Fate, FateKind, FateSearch, IdentitySearch, Pattern};

fn search(pattern: &Pattern) -> (Fate, Option<Emitter>) {
    let mut search = FateSearch::new(pattern).unwrap();
    let fate = search.run(FateSearch::DEFAULT_BUDGET).unwrap();
    (fate, search.emitter().cloned())
}

fn gun() -> Pattern {
    Pattern::builtin("gosper-gun").unwrap()
}

fn output(emitter: &Emitter) -> String {
    let kinds = emitter.output().iter();
    Vec::from_iter(kinds.map(|it| format!("{} {}", it.count(), it.label()))).join(", ")
}

#[test]
fn a_gun_is_proved_to_grow() {
    for start in gun().orientations() {
        let (fate, emitter) = search(&start);
        assert_eq!(
            fate.to_string(),
            "grows from generation 0 with 36 cells, period 30"
        );
        assert!(fate.is_proved());
        let emitter = emitter.unwrap();
        assert_eq!(emitter.kind(), EmitterKind::Gun);
        assert_eq!(output(&emitter), "1 glider");
    }
}

#[test]
fn a_gun_is_identified() {
    let mut search = IdentitySearch::new(&gun()).unwrap();
    while !search.is_done() {
        assert_eq!(search.run(100), Ok(None));
    }
    assert_eq!(search.emitter().map(Emitter::period), Some(30));
    assert_eq!(search.fate().generation(), Some(&0.into()));
}

#[test]
fn an_oscillator_beside_a_gun_leaves_its_period_alone() {
    let figure_eight = "xp8_gk2gb3z11".parse::<Pattern>().unwrap();
    let (fate, _) = search(&(gun() | figure_eight.translate(-20, 30)));
    assert_eq!((fate.period(), fate.is_proved()), (Some(30), true));
}

/// The population of each has half of the engine's period, as the engine mirrors itself.
#[cfg(feature = "bitboard")]
#[test]
fn a_switch_engine_has_its_whole_period() {
    let (fate, emitter) = search(&"6bo$4bob2o$4bobo$4bo$2bo$obo!".parse().unwrap());
    let emitter = emitter.unwrap();
    assert_eq!((fate.period(), fate.is_proved()), (Some(288), true));
    assert_eq!(emitter.kind(), EmitterKind::Puffer);
    assert_eq!(emitter.speed().as_deref(), Some("c/12"));
    assert_eq!(output(&emitter), "8 block");
}

/// The gun's stream passes the spot at generation 1,300 or so. Some obstacles leave the same law
/// behind them, and some no trace at all in later populations.
#[cfg(feature = "bitboard")]
#[test]
fn growth_is_not_dated_before_a_collision() {
    let pentadecathlon: Pattern = "2bo4bo$2ob4ob2o$2bo4bo!".parse().unwrap();
    let start = gun() | pentadecathlon.translate(361, 348);
    let (fate, _) = search(&start);
    assert_eq!(fate.kind(), FateKind::Grows);
    let generation = fate.generation().unwrap().to_u64().unwrap();
    assert!((1300..2000).contains(&generation), "{fate}");
}

#[cfg(feature = "hashlife")]
#[test]
fn a_proof_holds_far_ahead_whatever_lies_in_the_way() {
    let mut proved = 0;
    for (obstacle, lane) in ["block", "beehive", "glider", "boat"]
        .into_iter()
        .zip([2, -9, 0, 12])
    {
        let obstacle = Pattern::builtin(obstacle).unwrap().rotate(2);
        let start = gun() | obstacle.translate(213 + lane, 200);
        let (fate, emitter) = search(&start);
        if fate.kind() == FateKind::Grows && fate.is_proved() {
            let first = fate.generation().unwrap().to_u64().unwrap();
            let gliders = emitter.unwrap().output()[0].count() as u64;
            let periods = 60_000;
            let later = start.advanced(first + periods * fate.period().unwrap());
            let expected = fate.population().unwrap() + &(5 * gliders * periods).into();
            assert_eq!(later.unwrap().population(), expected, "{start}");
            proved += 1;
        }
    }
    assert!(proved >= 3);
}

#[cfg(feature = "bitboard")]
#[test]
fn a_gun_grows_on_a_strip_only_if_its_stream_never_ends() {
    let on = |grid: &str| search(&gun().with_rule(format!("B3/S23:{grid}").parse().unwrap())).0;
    assert_eq!(on("P0,1200").kind(), FateKind::Oscillator);
    assert_eq!(on("P1200,0").kind(), FateKind::Oscillator);
    let spiral = on("T0,300");
    assert_eq!(
        (spiral.kind(), spiral.is_proved()),
        (FateKind::Grows, false)
    );
}
