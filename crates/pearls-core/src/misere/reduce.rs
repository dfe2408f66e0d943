//! Merging the elements of a monoid that play alike.

use super::monoid::Set;
use crate::budget::{Budget, Metered};

/// Numbers the classes of elements that no multiplier tells apart, by their first members.
/// `actions[g][x]` is the product of element `x` and generator `g`.
pub(super) fn classes(actions: &[Vec<u32>], losing: &Set, budget: &mut Budget) -> Vec<u32> {
    let mut class: Vec<u32> = losing
        .iter()
        .map(|bit| u32::from(*bit != losing[0]))
        .collect();
    let mut count = 1 + usize::from(class.contains(&1));
    // Generators commute, so once the classes are stable under one, splitting by another keeps that.
    for action in actions {
        loop {
            budget.charge(8 * class.len());
            let before = count;
            (class, count) = split(&class, count, action);
            if count == before {
                break;
            }
        }
    }
    class
}

/// Tells elements apart by their own class and that of their product, with a counting sort.
fn split(class: &[u32], count: usize, action: &[u32]) -> (Vec<u32>, usize) {
    let mut starts = vec![0; count + 1];
    for &own in class {
        starts[own as usize + 1] += 1;
    }
    for own in 0..count {
        starts[own + 1] += starts[own];
    }
    let mut sorted = vec![0; class.len()];
    for (element, &own) in (0u32..).zip(class) {
        sorted[starts[own as usize]] = element;
        starts[own as usize] += 1;
    }
    // First each element learns the first member of its new class, and then that one's number.
    let mut new = vec![0; class.len()];
    let mut latest = vec![(u32::MAX, 0); count];
    for element in sorted {
        let own = class[element as usize];
        let latest = &mut latest[class[action[element as usize] as usize] as usize];
        if latest.0 != own {
            *latest = (own, element);
        }
        new[element as usize] = latest.1;
    }
    let mut count = 0;
    for element in 0..new.len() {
        let first = new[element] as usize;
        new[element] = if first == element { count } else { new[first] };
        count += u32::from(first == element);
    }
    (new, count as usize)
}
