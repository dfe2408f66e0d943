//! Ranges of rules, and the lists of all transitions.

use std::collections::BTreeSet;

use life_core::rule::{Neighbourhood, RuleRange, RuleSpace, Transition};
use life_core::{Count, Rule};

use crate::plain_step::{Random, check};

const SPACES: [RuleSpace; 3] = [RuleSpace::Totalistic, RuleSpace::Isotropic, RuleSpace::Map];
const SHAPES: [Neighbourhood; 3] = [
    Neighbourhood::Moore,
    Neighbourhood::Hexagonal,
    Neighbourhood::VonNeumann,
];

/// The blocks after which a cell lives.
fn blocks(rule: &Rule) -> BTreeSet<i32> {
    let lives = |block: &i32| rule.next_state(|dx, dy| (block >> (4 + dx + 3 * dy) & 1) as u8) == 1;
    (0..512).filter(lives).collect()
}

#[test]
fn the_transitions_of_a_space_share_out_all_blocks() {
    let sizes = SHAPES.map(|shape| SPACES.map(|space| Transition::all(space, shape).count()));
    assert_eq!(sizes, [[18, 102, 512], [14, 26, 128], [10, 12, 32]]);
    for shape in SHAPES {
        for space in SPACES {
            let mut covered = Vec::new();
            for transition in Transition::all(space, shape) {
                assert_eq!(transition.to_string().parse(), Ok(transition));
                let rule = Rule::from_transitions(shape, [transition]).unwrap();
                assert!(rule.has_transition(transition));
                assert_eq!(rule.to_string().parse().as_ref(), Ok(&rule));
                covered.extend(blocks(&rule));
            }
            covered.sort_unstable();
            assert!(covered.into_iter().eq(0..512));
        }
    }
}

#[test]
fn a_range_lists_just_the_rules_between_its_ends() {
    check(30, |seed| {
        let random = &mut Random(seed);
        let space = random.pick(&SPACES);
        let shape = random.pick(&SHAPES);
        let all: Vec<Transition> = Transition::all(space, shape).collect();
        let least = Rule::random(space, shape, seed);
        let added = [(); 5].map(|()| random.pick(&all));
        let greatest = least.with_transitions(added).unwrap();
        let range = RuleRange::new(&least, &greatest)
            .unwrap()
            .within(space)
            .unwrap();

        let new = added
            .iter()
            .filter(|&&transition| !least.has_transition(transition));
        let new: BTreeSet<String> = new.map(Transition::to_string).collect();
        let members: BTreeSet<_> = range.iter().map(|rule| blocks(&rule)).collect();
        assert_eq!(range.count(), 1 << new.len());
        assert_eq!(range.count(), members.len() as u64);
        assert_eq!(range.iter().last().as_ref(), Some(&greatest));
        assert!(members.contains(&blocks(&range.sample(seed))));
        all.iter().take(60).all(|&transition| {
            let [more, fewer] = [
                least.with_transition(transition),
                greatest.without_transition(transition),
            ];
            [more.unwrap(), fewer.unwrap()]
                .iter()
                .all(|rule| range.contains(rule) == members.contains(&blocks(rule)))
        })
    });
}

#[test]
fn a_range_holds_only_the_rules_of_its_space() {
    let range: RuleRange = "B3/S23 - B2a34/S238".parse().unwrap();
    assert_eq!(range.count(), Count::power_of_two(15));
    assert_eq!(
        range.within(RuleSpace::Totalistic).unwrap().to_string(),
        "B3/S23 - B34/S238"
    );
    let one_way = Transition::from_block([[true, true, false], [false; 3], [false; 3]]);
    let map = Rule::default().with_transition(one_way).unwrap();
    assert!(!range.contains(&map) && range.within(RuleSpace::Map).unwrap().contains(&map));
    assert!(!range.contains(&"23/3/3".parse().unwrap()));
    assert_eq!(
        "B3a/S - B3ae/S"
            .parse::<RuleRange>()
            .unwrap()
            .within(RuleSpace::Totalistic),
        None
    );
    for text in [
        "B3/S23 - B3/S2",
        "B3/S23 - B3/S23H",
        "Life - LifeHistory",
        "Life",
    ] {
        assert!(text.parse::<RuleRange>().is_err(), "{text}");
    }
}

#[test]
fn samples_set_each_free_transition_half_the_time() {
    let range: RuleRange = "B/S - B12345678/S012345678".parse().unwrap();
    let samples: Vec<Rule> = (0..400).map(|seed| range.sample(seed)).collect();
    assert_eq!(range.free_transitions().len(), 101);
    for &transition in range.free_transitions() {
        let times = samples
            .iter()
            .filter(|rule| rule.has_transition(transition))
            .count();
        assert!((150..250).contains(&times), "{transition}");
    }
}

#[cfg(feature = "larger-than-life")]
#[test]
fn a_range_of_larger_than_life_frees_counts() {
    let range: RuleRange = "R2,C2,S5,B7 - R2,C2,S5-6,B7,9".parse().unwrap();
    let members: Vec<String> = range.iter().map(|rule| rule.to_string()).collect();
    assert_eq!(
        members,
        [
            "R2,C2,S5,B7",
            "R2,C2,S5,B7,9",
            "R2,C2,S5-6,B7",
            "R2,C2,S5-6,B7,9"
        ]
    );
    assert!(range.contains(&range.sample(1)) && !range.contains(&"R2,C2,S5,B7-8".parse().unwrap()));
}
