//! The tables that the engines rely on.

use super::*;
use crate::rule::{LinearMap, Rule};

fn rule(text: &str) -> BlockRule {
    parse(text).unwrap()
}

#[test]
fn the_default_table_is_conways() {
    assert_eq!(BlockRule::conway(), rule("B3/S23"));
    let lives = |block: u16| (block & !CENTRE).count_ones() == 3 || block.count_ones() == 3;
    assert_eq!(BlockRule::conway().table(), Table::from_fn(lives));
    let map =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    assert_eq!(rule(map).table(), BlockRule::conway().table());
}

#[test]
fn a_hexagonal_map_has_gollys_two_orders() {
    // Only bit 1 is set, so one lone neighbour gives birth: north, or in Generations south-east.
    let map = "MAPQAAAAAAAAAAAAAAAAAAAAA";
    assert_eq!(
        rule(map).table(),
        Table::from_fn(|block| block & 0o673 == 0o200)
    );
    assert_eq!(
        rule(&format!("{map}/2")).table(),
        Table::from_fn(|block| block & 0o673 == 0o001)
    );
}

#[test]
fn b0_is_stepped_by_rules_without_it() {
    assert_eq!(
        rule("B0123478/S01234678").phases(),
        [BlockRule::conway().table(); 2]
    );
    let pairs = [
        ("B03/S23", ["B1245678/S0145678", "B56/S58"]),
        ("B0124-k/S1c25", ["B34k5678/S01-c34678", "B367c/S4-k678"]),
    ];
    for (written, stepped) in pairs {
        assert_eq!(
            rule(written).phases(),
            stepped.map(|text| rule(text).table())
        );
    }
    assert!(rule("B0/S4V").background_alive(false) && !rule("B0/S4H").background_alive(false));
}

#[test]
fn hensels_letters_share_out_every_block() {
    let mut owners = [0; 512];
    for count in 1..8 {
        let rules = "aceijknqrtwyz"
            .chars()
            .filter_map(|letter| parse(&format!("B{count}{letter}/S")).ok());
        for rule in rules {
            assert!(
                LinearMap::SQUARE
                    .iter()
                    .all(|&map| rule.table.is_invariant(map, 0o777))
            );
            for block in (0..512).filter(|&block| rule.table().next(block)) {
                owners[usize::from(block)] += 1;
            }
        }
    }
    for block in (1..0o757).filter(|block| block & CENTRE == 0) {
        assert_eq!(owners[usize::from(block)], 1, "{block:o}");
    }
}

#[test]
fn hexagonal_letters_follow_the_gaps_between_neighbours() {
    // North, east, south-east, south, west and north-west.
    let ring = [0o200, 0o010, 0o001, 0o002, 0o040, 0o400];
    for chosen in (0..64u32).filter(|chosen| (2..=4).contains(&chosen.count_ones())) {
        let count = chosen.count_ones();
        let few = if count == 4 { !chosen & 63 } else { chosen };
        let pairs = |apart: u32| (few & (few << apart | few >> (6 - apart))).count_ones();
        let letter = match (few.count_ones(), pairs(1), pairs(2)) {
            (2, 1, _) | (3, 2, _) => 'o',
            (2, 0, 0) | (3, 0, _) => 'p',
            _ => 'm',
        };
        let block = (0..6)
            .filter(|at| chosen >> at & 1 == 1)
            .map(|at| ring[at])
            .sum::<u16>();
        for other in ['m', 'o', 'p'] {
            let table = rule(&format!("B{count}{other}/SH")).table();
            assert_eq!(table.next(block), other == letter, "{chosen:06b}");
            assert_eq!(table.next(block | 0o104), other == letter);
        }
    }
}

#[test]
fn a_rule_has_the_symmetries_of_its_table() {
    for (text, maps) in [
        ("B3/S23", 8),
        ("B2-a/S12", 8),
        ("B2/S34H", 12),
        ("B2o/S2m34H", 12),
        ("W30", 1),
        ("W22", 2),
        ("MAPQAAAAAAAAAAAAAAAAAAAAA", 2),
    ] {
        let rule: Rule = text.parse().unwrap();
        assert_eq!(rule.traits().symmetry.maps().count(), maps, "{text}");
        assert_eq!(rule.is_isotropic(), maps == 8, "{text}");
    }
}
