//! Rules: their spellings, their canonical form, and what is refused.

use life_core::{Rule, RuleErrorKind};

#[test]
fn every_spelling_prints_canonically() {
    let spellings: [(&str, &[&str]); 26] = [
        (
            "B3/S23",
            &[
                "b3s23",
                "23/3",
                "S23/B3",
                "B3/23",
                "B3_S23",
                "Life",
                " B3 / S32 ",
                "3/S23",
                "Conway's Life",
                "B3/S23:P0,0",
            ],
        ),
        ("B2/S", &["B2", "/2", "Seeds"]),
        ("B/S", &["/", "b/s"]),
        ("B36/S23", &["HighLife"]),
        (
            "B3678/S34678",
            &["Day & Night", "day and night", "DayAndNight"],
        ),
        ("B36/S125", &["2x2", "2 × 2"]),
        ("B3/S2-i34q", &["tlife"]),
        ("B2o/S2m34H", &["b2-mps2M3omp4h"]),
        ("B2/S34H", &["34/2h", "b2s34h"]),
        ("B13/S012V", &["012/13V"]),
        ("B2-a/S12", &["B2cekin/S12", "b2-As12"]),
        ("B4aceikny/S", &["B4-qjrtwz/S"]),
        ("B23/S", &["B2aceikn3/S", "B2-3/S"]),
        ("B3/S", &["B2-aceikn3/S"]),
        ("B2-ac/S", &["B2-a2-c/S"]),
        ("W22", &["w22", "W022"]),
        ("/2/3", &["B2/S/3", "B2/S/C3", "g3b2s", "Brian's Brain"]),
        ("34/2/256H", &["B2/S34H/256", "B2/S34/G256h"]),
        ("23/3/2", &["B3/S23/2"]),
        ("MAP/////w", &["map//////=="]),
        ("MAPA////w/12", &["MAPA////w==/12"]),
        ("QuadLife:S9", &["quadlife:s9,9"]),
        ("Immigration:T5,5", &["IMMIGRATION:t5"]),
        ("B3/S23:T10-3,10", &["Life:T10-13,10"]),
        ("B3/S23:K10,9*", &["Life:K10,9", "Life:K10,9*+1"]),
        ("B3/S23:K10*+1,9", &["Life:K10*-3,9"]),
    ];
    for (canonical, others) in spellings {
        let rule: Rule = canonical.parse().unwrap();
        assert_eq!(rule.to_string(), canonical);
        for other in others {
            assert_eq!(other.parse().as_ref(), Ok(&rule), "{other}");
        }
    }
}

#[test]
fn a_fault_has_its_place_and_cause() {
    use RuleErrorKind::*;
    for (text, column, kind) in [
        ("", 1, Syntax),
        ("23", 1, Syntax),
        ("B3/B2", 4, Syntax),
        ("B3/S2x:T5,5", 6, Syntax),
        ("B3/S2é", 6, Syntax),
        ("B39/S", 3, TooManyNeighbours(8)),
        ("B2 / S7H", 7, TooManyNeighbours(6)),
        ("B1ca/S", 4, Letter),
        ("B2a/S2H", 3, Letter),
        ("B2o/S2", 3, Letter),
        ("/2/1", 4, States),
        ("/2/99999999999", 4, States),
        ("W31", 2, Wolfram),
        ("W256", 2, Wolfram),
        ("MAPabc", 4, Map),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        assert_eq!((error.column, error.kind), (column, kind), "{text}");
    }
}

#[test]
fn impossible_grids_are_refused() {
    for suffix in [
        "Q5",
        "T5,5,5",
        "Tx",
        "T2000000001,1",
        "T99999999999999999999",
        "T5*,5",
        "K5*,5*",
        "K0,5",
        "K6+1,5*",
        "P5+1,5",
        "C5,0",
        "S4,5",
        "T5+1,0",
        "T5+1,5+1",
    ] {
        let error = format!("B3/S23:{suffix}").parse::<Rule>().unwrap_err();
        assert!(matches!(error.kind, RuleErrorKind::Grid(_)), "{error}");
    }
}

#[test]
fn other_families_are_refused_by_name() {
    for text in [
        "LifeInvestigator",
        "B2a/S2V",
        "B03/S2/4",
        "R2,C3,S1,B0",
        "B2/S1HT",
        "B3/S23|B2/S|B1/S",
        "2PCA4,0,4,8,3,1,10,6,7,2,9,5,11,12,13,14,15",
        "3D5..7/6",
        "R1/T3/C3/NM",
        "B3/S23/F0/K4/L1",
        "b3s23f0k4l1",
        "23/3/0-1-1",
        "B3/S23/D",
        "R2,I4,S3,B2,NN",
        "R2,C2,S2,B3,P50",
        "NW1,NN1,NE1,HI0,RS2,RB3",
        "R2,C0,M1,S1,S2,B1",
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(
            message.contains(text) && message.contains("not supported"),
            "{message}"
        );
    }
    assert!(
        !"\x1b[2J"
            .parse::<Rule>()
            .unwrap_err()
            .to_string()
            .contains('\x1b')
    );
}

#[test]
fn hexagonal_letters_tell_the_gaps_between_neighbours() {
    const RING: [(i32, i32); 6] = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];
    for alive in 0..64u32 {
        let count = alive.count_ones();
        let few = if count == 4 { !alive & 63 } else { alive };
        let pairs = |apart: u32| (few & (few << apart | few >> (6 - apart))).count_ones();
        let letter = match (count, pairs(1), pairs(2)) {
            (2 | 4, 1, _) | (3, 2, _) => 'o',
            (2 | 4, 0, 1) | (3, 1, _) => 'm',
            (2..=4, ..) => 'p',
            _ => continue,
        };
        let at = |dx, dy| {
            RING.iter()
                .position(|&place| place == (dx, dy))
                .map_or(0, |at| (alive >> at & 1) as u8)
        };
        for named in ['o', 'm', 'p'] {
            let rule: Rule = format!("B{count}{named}/SH").parse().unwrap();
            assert_eq!(
                rule.next_state(at) == 1,
                named == letter,
                "{rule} on {alive:06b}"
            );
        }
    }
}

#[test]
fn a_rule_is_rebuilt_from_its_transitions() {
    use life_core::{Neighbourhood::*, rule::RuleSpace};
    for (seed, (shape, suffix)) in (0..).zip([(Moore, ""), (Hexagonal, "H"), (VonNeumann, "V")]) {
        for space in [RuleSpace::Totalistic, RuleSpace::Isotropic, RuleSpace::Map] {
            let rule = Rule::random(space, shape, seed);
            let empty = format!("B/S{suffix}").parse::<Rule>().unwrap();
            let parts = || rule.transitions().unwrap();
            let built = parts().try_fold(empty.clone(), |rule, part| rule.with_transition(part));
            let cleared =
                parts().try_fold(rule.clone(), |rule, part| rule.without_transition(part));
            assert_eq!((built, cleared), (Ok(rule.clone()), Ok(empty)));
            assert_eq!(rule.to_string().parse(), Ok(rule.clone()));
            assert_ne!(rule, Rule::random(space, shape, seed + 10));
        }
    }
}
