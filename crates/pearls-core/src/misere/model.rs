//! A monoid with a map from heaps: a quotient once proved, and a guess at one until then.

use std::sync::Arc;

use super::monoid::{Id, Monoid, Set};
use crate::budget::{Budget, Metered};
use crate::rule::Rule;

/// A position as its heaps in falling order, so that the order of vectors is that of positions.
pub(super) type Heaps = Vec<usize>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Model {
    pub(super) monoid: Arc<Monoid>,
    /// The image of each heap, from 0.
    pub(super) images: Vec<Id>,
}

impl Model {
    pub(super) fn trivial() -> Self {
        Self {
            monoid: Arc::new(Monoid::trivial()),
            images: vec![0],
        }
    }

    pub(super) fn image_of(&self, heaps: impl IntoIterator<Item = usize>) -> Id {
        let images = heaps.into_iter().map(|heap| self.images[heap]);
        images.reduce(|x, y| self.monoid.times(y, x)).unwrap_or(0)
    }

    /// The least position with this image.
    pub(super) fn least(&self, x: Id) -> impl Iterator<Item = usize> {
        self.monoid.word(x).map(|generator| {
            let element = self.monoid.generators()[generator].element;
            let heap = self.images.iter().position(|&image| image == element);
            heap.expect("every generator is the image of a heap")
        })
    }

    /// The images of the rest of a position beside which this heap has a winning move; `None` if
    /// it has no move at all. Only smaller heaps need an image.
    pub(super) fn cover(&self, rule: &Rule, heap: usize, budget: &mut Budget) -> Option<Set> {
        let mut reached = Set::repeat(false, self.monoid.order());
        let words = reached.as_raw_mut_slice();
        let mut count = 0;
        rule.for_each_option(heap as u64, |parts| {
            let image = |part: u64| self.images[part as usize];
            let option = match *parts {
                [left, right] => self.monoid.times(image(left), image(right)),
                _ => self.image_of(parts.iter().map(|&part| part as usize)),
            };
            words[usize::from(option) / 32] |= 1 << (option % 32);
            count += 1;
        });
        let mut cover = Set::repeat(false, self.monoid.order());
        for option in reached.iter_ones() {
            let partners = self.monoid.partners(option as Id).as_raw_slice();
            for (word, partners) in cover.as_raw_mut_slice().iter_mut().zip(partners) {
                *word |= partners;
            }
            budget.charge(8 + partners.len());
        }
        budget.charge(100 + 2 * count);
        reached.any().then_some(cover)
    }
}
