//! Mending a model at its least failing position.
//!
//! The monoid is multiplied by a counter for a few heap sizes, so that the failure becomes the
//! least position of its element. Each element is marked by the outcome of its least position, and
//! those that nothing tells apart are merged. The result is right up to and at the failure.

use std::sync::Arc;

use super::model::Model;
use super::monoid::{Id, MAX_ORDER, Monoid, Step, path, walk};
use super::product::Product;
use super::reduce::classes;
use crate::budget::{Budget, Metered, SolveError, fits};
use crate::rule::Rule;

/// The most numbers that a product's elements may have among them, which keeps those within 31 bits.
/// More memory would not help a guess past this.
const MAX_PRODUCT: usize = 1 << 30;
/// The bytes for each such number, and for each element that positions reach.
const NUMBER_BYTES: u64 = 6;
const ELEMENT_BYTES: u64 = 64;

/// Returns a reduced model that is right on every position up to and including `failure`, given
/// one that is right on all before it. `held` of the memory is in use.
pub(super) fn refine(
    model: &Model,
    rule: &Rule,
    failure: &[usize],
    (held, memory_limit): (u64, u64),
    budget: &mut Budget,
) -> Result<Model, SolveError> {
    // A factor for each heap, in two products while the first is replaced, and its new image.
    let held = held + 10 * model.images.len() as u64;
    fits(held, memory_limit)?;
    let counts = counts(model, failure, budget);
    let mut product = Product::new(model, &counts);
    if product.size() > MAX_PRODUCT {
        return Err(SolveError::Order { limit: MAX_ORDER });
    }
    // Positions reach few of the product's elements, so only those are paid for in full.
    let numbered = NUMBER_BYTES * product.size() as u64;
    fits(held + numbered, memory_limit)?;
    let most = ((memory_limit - held - numbered) / ELEMENT_BYTES).min(MAX_PRODUCT as u64) as usize;
    let too_many = SolveError::Memory {
        limit: memory_limit,
    };

    // Larger heaps with the same image would mostly fail next, one by one, so count them along.
    for &(counted, _) in &counts {
        let alike = (counted + 1..model.images.len())
            .filter(|&heap| model.images[heap] == model.images[counted]);
        for heap in alike.filter(|heap| !failure.contains(heap) && rule.has_move(*heap as u64)) {
            product.count_with(heap, counted);
        }
    }
    let mut steps = product.walk(most).ok_or(too_many.clone())?;
    if !product.is_least(&steps, failure) {
        drop(steps);
        product = Product::new(model, &counts);
        steps = product.walk(most).ok_or(too_many)?;
    }

    let generators = steps[1..].iter().filter(|step| step.from == 0);
    let bytes =
        numbered + steps.len() as u64 * (ELEMENT_BYTES + 16 * generators.clone().count() as u64);
    fits(held + bytes, memory_limit)?;
    budget.charge(product.size());

    let losing = product.mark(rule, &steps, budget);
    let mut index = vec![0; product.size()];
    for (at, step) in (0..).zip(&steps) {
        index[step.element as usize] = at;
    }
    let action = |generator: &Step| {
        let products = steps
            .iter()
            .map(|step| product.times(step.element as usize, generator.by as usize));
        products.map(|element| index[element]).collect()
    };
    let actions: Vec<Vec<u32>> = generators.map(action).collect();
    budget.charge(1000 + 10 * actions.len() * steps.len());

    let class = classes(&actions, &losing, budget);
    let mut firsts = Vec::new();
    for (element, &class) in class.iter().enumerate() {
        if class as usize == firsts.len() {
            firsts.push(element);
        }
    }
    if firsts.len() > MAX_ORDER {
        return Err(SolveError::Order { limit: MAX_ORDER });
    }
    fits(held + bytes + Monoid::bytes(firsts.len()), memory_limit)?;
    let merge = |action: Vec<u32>| firsts.iter().map(|&x| class[action[x] as usize]).collect();
    let actions: Vec<_> = actions.into_iter().map(merge).collect();
    let monoid = Monoid::new(&actions, firsts.iter().map(|&x| losing[x]).collect());
    let image = |heap| class[index[product.times(0, heap)] as usize] as Id;
    Ok(Model {
        monoid: Arc::new(monoid.expect("classes are numbered by their least positions")),
        images: (0..model.images.len()).map(image).collect(),
    })
}

/// A few sizes in the failure, with their numbers, that set it apart from all lesser positions.
fn counts(model: &Model, failure: &[usize], budget: &mut Budget) -> Vec<(usize, usize)> {
    // Counting every size always does. Drop each one that is not needed, from the smallest.
    let runs = failure.chunk_by(|a, b| a == b);
    let mut counts: Vec<_> = runs.map(|run| (run[0], run.len())).collect();
    for at in (0..counts.len()).rev() {
        let dropped = counts.remove(at);
        if !stands_out(model, failure, &counts) {
            counts.insert(at, dropped);
        }
        budget.charge(failure[0] + 10 * model.monoid.order());
    }
    counts
}

/// Whether `failure` is the least position with its image and its number of each counted size.
fn stands_out(model: &Model, failure: &[usize], counts: &[(usize, usize)]) -> bool {
    let is_counted = |heap: usize| counts.iter().any(|&(counted, _)| counted == heap);
    let (counted, rest): (Vec<_>, Vec<_>) = failure.iter().partition(|&&heap| is_counted(heap));
    let monoid = &model.monoid;
    let heaps = rest.first().map_or(0, |largest| largest + 1);
    let steps = walk(monoid.order(), heaps, monoid.order(), |x, heap| {
        let image = if is_counted(heap) {
            0
        } else {
            model.images[heap]
        };
        monoid.times(image, x as Id).into()
    });
    let steps = steps.expect("a walk finds each element once");
    let beside = monoid.row(model.image_of(counted));
    let target = model.image_of(failure.to_vec());
    let least = steps
        .iter()
        .position(|step| beside[step.element as usize] == target);
    least.is_some_and(|least| path(&steps, least).map(|step| step.by as usize).eq(rest))
}
