//! A rule from a seed.

use parlour_base::Random;

use super::block::{BlockRule, CENTRE, Table, image};
use super::definition::Rule;
use super::family::Definition;
use super::neighbourhood::Neighbourhood;
use super::symmetry::LinearMap;
use super::transition::RuleSpace;

impl Rule {
    /// A two-state rule of range 1 without B0, in which each other transition of `space` is set
    /// with a chance of a half. A seed gives the same rule on every platform.
    ///
    /// ```
    /// # use life_core::rule::{Neighbourhood, Rule, RuleSpace};
    /// let rule = Rule::random(RuleSpace::Isotropic, Neighbourhood::Hexagonal, 7);
    /// assert_eq!(rule.symmetry().to_string(), "D12");
    /// ```
    pub fn random(space: RuleSpace, neighbourhood: Neighbourhood, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mask = neighbourhood.mask();
        let maps = LinearMap::all_of(neighbourhood).iter().copied();
        let maps: Vec<LinearMap> = maps.filter(|&map| image(mask, map) == mask).collect();
        // The outcome of each class of blocks, drawn when the first of them comes up.
        let mut drawn = [None; 512];
        drawn[0] = Some(false);
        let mut table = Table::EMPTY;
        for block in (0..512).filter(|block| block & !(mask | CENTRE) == 0) {
            let neighbours = block & mask;
            let class = match space {
                RuleSpace::Totalistic => neighbours.count_ones() as u16,
                RuleSpace::Isotropic => maps
                    .iter()
                    .map(|&map| image(neighbours, map))
                    .fold(neighbours, u16::min),
                RuleSpace::Map => neighbours,
            };
            let outcome = &mut drawn[usize::from(class | block & CENTRE)];
            if *outcome.get_or_insert_with(|| random.word() & 1 == 1) {
                table = table.union(Table::matching(block, mask | CENTRE));
            }
        }
        Self::new(Definition::Block(BlockRule::of_table(table, neighbourhood)))
    }
}
