//! History and Super: states that follow a two-state rule.

use life_core::{Format, Neighbourhood, Pattern, Rule, Universe, rule::RuleSpace};

use crate::plain_step::{Random, check, engines_agree_with_plain_steps};

#[test]
fn a_rule_with_marks_is_always_that_rule() {
    for (written, printed, states) in [
        ("LifeHistory", "LifeHistory", 7),
        ("history", "LifeHistory", 7),
        ("Super:T9", "LifeSuper:T9,9", 26),
        ("HighLifeHistory", "B36/S23History", 7),
        ("TLifeSuper", "B3/S2-i34qSuper", 26),
        ("B0123478/S01234678History", "B0123478/S01234678History", 7),
    ] {
        let rule: Rule = written.parse().unwrap();
        assert_eq!(rule.to_string(), printed);
        assert_eq!(rule.states(), states);
        assert_eq!(printed.parse(), Ok(rule));
    }
    for refused in [
        "B0/S2History",
        "/2/3History",
        "B9/SHistory",
        "NobodysHistory",
    ] {
        assert!(refused.parse::<Rule>().is_err(), "{refused}");
    }
}

#[test]
fn live_cells_run_as_the_odd_states_do() {
    check(8, |seed| {
        let random = &mut Random(seed);
        let rule: Rule = random
            .pick(&["LifeHistory", "B36/S23History"])
            .parse()
            .unwrap();
        let walls = seed % 2 == 0;
        let cells = (0..400).map(|at| {
            let state = if walls && at % 97 == 0 {
                6
            } else {
                random.below(6) as u8
            };
            life_core::Cell {
                x: at % 20,
                y: at / 20,
                state,
            }
        });
        let marked = Pattern::from_cells(rule, cells);
        let live = marked.live_cells();
        assert_eq!(live.rule().has_marks(), walls);
        let run = |pattern: &Pattern| {
            let mut universe = Universe::new(pattern).unwrap();
            universe.advance(9).unwrap();
            universe.to_pattern()
        };
        run(&marked).live_cells().cells().eq(run(&live).cells())
    });
}

#[test]
fn every_engine_runs_all_states_of_super() {
    check(3, |seed| {
        let rule = Random(seed).pick(&["LifeSuper", "B2/S34HSuper", "B13/S012VSuper"]);
        let soup = Pattern::soup(rule.parse().unwrap(), 40, 40, 0.6, seed).unwrap();
        engines_agree_with_plain_steps(&soup, 5)
    });
}

#[test]
fn a_wall_stops_a_glider() {
    let pattern = "x = 9, y = 8, rule = LifeHistory\n.A$2.A$3A5$9F!"
        .parse()
        .unwrap();
    let mut universe = Universe::new(&pattern).unwrap();
    universe.advance(60).unwrap();
    assert!(universe.cells().all(|cell| cell.y < 7 || cell.state == 6));
    assert_eq!(universe.cells().filter(|cell| cell.state == 6).count(), 9);
}

#[test]
fn marks_come_back_from_every_saved_form() {
    let pattern = Pattern::soup(Rule::default().with_history().unwrap(), 2, 2, 1.0, 3).unwrap();
    for format in [Format::Rle, Format::Macrocell] {
        let text = pattern.write(format).unwrap();
        assert_eq!(text.parse(), Ok(pattern.clone()));
    }
    assert_eq!(pattern.to_string().parse(), Ok(pattern.clone()));
    #[cfg(feature = "serde")]
    {
        let both = (pattern.rule().clone(), pattern);
        let json = serde_json::to_string(&both).unwrap();
        assert_eq!(
            serde_json::from_str::<(Rule, Pattern)>(&json).unwrap(),
            both
        );
    }
}

#[test]
fn marks_follow_the_plain_rule_on_every_engine() {
    check(8, |seed| {
        use Neighbourhood::*;
        let random = &mut Random(seed);
        let plain = Rule::random(
            RuleSpace::Map,
            random.pick(&[Moore, Hexagonal, VonNeumann]),
            seed,
        );
        let history = plain.with_history().unwrap();
        let follows = (0..200).all(|_| {
            let block = [[(); 3]; 3].map(|row| row.map(|()| random.below(7) as u8));
            let at = |dx: i32, dy: i32| block[(dy + 1) as usize][(dx + 1) as usize];
            let mut offsets = (0..9).map(|place| (place % 3 - 1, place / 3 - 1));
            let walled = offsets
                .any(|(dx, dy)| plain.neighbourhood().contains(1, dx, dy) && at(dx, dy) == 6);
            let lives =
                plain.next_state(|dx, dy| at(dx, dy) % 2) == 1 && !(walled && at(0, 0) % 2 == 1);
            let outcomes = if lives {
                [1, 1, 1, 3, 3, 5, 6]
            } else {
                [0, 2, 2, 4, 4, 4, 6]
            };
            history.next_state(at) == outcomes[usize::from(at(0, 0))]
        });
        follows
            && engines_agree_with_plain_steps(&Pattern::soup(history, 9, 9, 0.6, seed).unwrap(), 17)
    });
}
