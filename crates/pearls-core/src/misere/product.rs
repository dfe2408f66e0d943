//! A model's monoid times a few counters of heaps, marked by the outcomes of least positions.

use smallvec::SmallVec;

use super::model::Model;
use super::monoid::{Id, Set, Step, path, walk};
use crate::budget::{Budget, Metered};
use crate::hashing::NumberMap;
use crate::rule::Rule;

/// Counts heaps: exactly below `size`, and from there on modulo `period`.
#[derive(Clone, Copy, Debug)]
struct Counter {
    size: usize,
    period: usize,
    /// The weight of this counter's digit in the number of an element.
    stride: usize,
}

/// What multiplying by a heap does: its image, and the index of its counter.
type Factor = (Id, Option<u8>);

/// An element's number has its image as the lowest digit, and one more digit for each counter.
pub(super) struct Product<'a> {
    model: &'a Model,
    counters: SmallVec<[Counter; 4]>,
    factors: Vec<Factor>,
    size: usize,
}

impl<'a> Product<'a> {
    /// `counts` has each heap size to count, and a number of them that must be counted exactly.
    pub(super) fn new(model: &'a Model, counts: &[(usize, usize)]) -> Self {
        let mut product = Self {
            model,
            counters: SmallVec::new(),
            factors: model.images.iter().map(|&image| (image, None)).collect(),
            size: model.monoid.order(),
        };
        for &(heap, count) in counts {
            // Nearly every period is 2. If failures keep growing, a longer one may be the cause.
            let period = [840, 120, 24, 12, 4]
                .into_iter()
                .find(|&p| p + 2 <= count)
                .unwrap_or(2);
            let size = count + 1 + period;
            let stride = product.size;
            product.factors[heap].1 = Some(product.counters.len() as u8);
            product.counters.push(Counter {
                size,
                period,
                stride,
            });
            product.size = stride.saturating_mul(size);
        }
        product
    }

    /// Lets `heap` share the counter of `counted`.
    pub(super) fn count_with(&mut self, heap: usize, counted: usize) {
        self.factors[heap].1 = self.factors[counted].1;
    }

    /// How many numbers the elements have among them.
    pub(super) fn size(&self) -> usize {
        self.size
    }

    /// The elements that positions reach, in the order of their least positions.
    /// `None` if they are more than `most`.
    pub(super) fn walk(&self, most: usize) -> Option<Vec<Step>> {
        walk(self.size, self.factors.len(), most, |element, heap| {
            self.times(element, heap)
        })
    }

    /// Whether a position is the least of its element.
    pub(super) fn is_least(&self, steps: &[Step], heaps: &[usize]) -> bool {
        let element = heaps
            .iter()
            .fold(0, |element, &heap| self.times(element, heap));
        let index = steps
            .iter()
            .position(|step| step.element as usize == element);
        index.is_some_and(|index| {
            path(steps, index)
                .map(|step| step.by as usize)
                .eq(heaps.iter().copied())
        })
    }

    #[inline]
    pub(super) fn times(&self, element: usize, heap: usize) -> usize {
        let (image, counter) = self.factors[heap];
        let x = element % self.model.monoid.order();
        self.count(element - x, counter) + usize::from(self.model.monoid.times(image, x as Id))
    }

    #[inline]
    fn count(&self, element: usize, counter: Option<u8>) -> usize {
        let Some(counter) = counter.map(|index| self.counters[usize::from(index)]) else {
            return element;
        };
        let wraps = element / counter.stride % counter.size + 1 == counter.size;
        element + counter.stride - usize::from(wraps) * counter.period * counter.stride
    }

    /// Marks each element of the walk by the outcome of its least position. The options of that
    /// position are lesser ones, so their elements are marked before it.
    pub(super) fn mark(&self, rule: &Rule, steps: &[Step], budget: &mut Budget) -> Set {
        let monoid = &self.model.monoid;
        // Only a generator stands in a least position, and they come by rising heap.
        let mut moves = Vec::new();
        let mut losing = vec![false; self.size];
        // For each least position, each generator in it with the element of the position less one such.
        let mut rests = Vec::<[u32; 2]>::new();
        let mut starts = vec![0, 0];
        for step in &steps[1..] {
            let from = step.from as usize;
            let start = rests.len();
            if from == 0 {
                moves.push(self.moves(rule, step.by as usize, budget));
            }
            let generator = moves.len() as u32 - 1;
            rests.push([generator, steps[from].element]);
            for at in starts[from]..starts[from + 1] {
                let [earlier, rest] = rests[at];
                if earlier != generator {
                    rests.push([earlier, self.times(rest as usize, step.by as usize) as u32]);
                }
            }
            starts.push(rests.len());
            budget.charge(10 * (rests.len() - start));
            losing[step.element as usize] = !rests[start..].iter().any(|&[generator, rest]| {
                let x = rest as usize % monoid.order();
                let moves = &moves[generator as usize];
                budget.charge(2 * moves.len());
                moves.iter().any(|(counters, products)| {
                    let raise = |counts, &counter| self.count(counts, Some(counter));
                    let counts = counters.iter().fold(rest as usize - x, raise);
                    losing[counts + usize::from(products[x])]
                })
            });
        }
        steps
            .iter()
            .map(|step| losing[step.element as usize])
            .collect()
    }

    /// What the distinct options of a heap do: the counters that they raise, and their products.
    fn moves(
        &self,
        rule: &Rule,
        heap: usize,
        budget: &mut Budget,
    ) -> Vec<(SmallVec<[u8; 8]>, &'a [Id])> {
        let mut seen = NumberMap::default();
        let mut effects = Vec::new();
        rule.for_each_option(heap as u64, |parts| {
            let parts = parts.iter().map(|&part| part as usize);
            let counters = parts.clone().filter_map(|part| self.factors[part].1);
            let counters = SmallVec::<[u8; 8]>::from_iter(counters);
            let image = self.model.image_of(parts);
            if seen.insert((counters.clone(), image), ()).is_none() {
                effects.push((counters, self.model.monoid.row(image)));
            }
            budget.charge(20);
        });
        effects
    }
}
