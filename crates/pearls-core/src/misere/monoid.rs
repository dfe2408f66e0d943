//! A finite commutative monoid with a set of losing elements.
//!
//! Positions are ordered by their largest heaps first, so that every move leads to a lesser one.
//! Elements are numbered in the order of their least positions. That makes the numbering unique,
//! 0 the identity, and the elements that the first few generators reach a prefix.

use std::sync::OnceLock;

use bitvec::vec::BitVec;

/// The number of an element.
pub(crate) type Id = u16;

/// A set of elements. Its words have one size on every platform, and so has the work on them.
pub(super) type Set = BitVec<u32>;

/// The most elements: their table of products takes 512 MiB.
pub(super) const MAX_ORDER: usize = 16_384;

/// An element that the generators before it do not reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Generator {
    pub(super) element: Id,
    /// How many elements it reaches together with those before it.
    pub(super) reach: usize,
}

#[derive(Debug)]
pub(super) struct Monoid {
    generators: Vec<Generator>,
    /// Each element but the identity as an earlier one times its last generator.
    steps: Vec<Step>,
    losing: Set,
    /// The table of products. Most guesses fail before they need much of it, so each row but those
    /// of the identity and the generators is filled when first asked for.
    rows: Vec<OnceLock<Box<[Id]>>>,
    /// For each element, those whose product with it is losing.
    partners: Vec<OnceLock<Set>>,
}

/// How [`walk`] came to an element: from the one it found `from`-th, by the factor numbered `by`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step {
    pub(super) element: u32,
    pub(super) from: u32,
    pub(super) by: u32,
}

/// Finds the elements below `size` that some factors reach, in the order of their least products.
/// `times(element, factor)` multiplies, and 0 is the identity. `None` if they are more than `most`.
pub(super) fn walk(
    size: usize,
    factors: usize,
    most: usize,
    times: impl Fn(usize, usize) -> usize,
) -> Option<Vec<Step>> {
    let mut found = Set::repeat(false, size);
    found.set(0, true);
    let mut steps = vec![Step {
        element: 0,
        from: 0,
        by: 0,
    }];
    for by in 0..factors {
        if found[times(0, by)] {
            continue;
        }
        let mut from = 0;
        while let Some(step) = steps.get(from) {
            let element = times(step.element as usize, by);
            if !found.replace(element, true) {
                if steps.len() >= most {
                    return None;
                }
                steps.push(Step {
                    element: element as u32,
                    from: from as u32,
                    by: by as u32,
                });
            }
            from += 1;
        }
    }
    Some(steps)
}

/// The steps from the `index`-th element of a walk back to the identity: largest factor first.
pub(super) fn path(steps: &[Step], index: usize) -> impl Iterator<Item = Step> {
    std::iter::successors(Some(steps[index]), |step| Some(steps[step.from as usize]))
        .take_while(|step| step.element != 0)
}

impl Monoid {
    /// The bytes that a monoid of this order and its proof take.
    pub(super) fn bytes(order: usize) -> u64 {
        (order as u64).pow(2) * 9 / 4 + 128 * order as u64
    }

    /// Builds the monoid from commuting actions, dropping those that reach nothing new. Returns
    /// `None` unless they reach every element, in the order of its number.
    pub(super) fn new(actions: &[Vec<u32>], losing: Set) -> Option<Self> {
        let order = losing.len();
        let mut steps = walk(order, actions.len(), order, |x, by| actions[by][x] as usize)?;
        if !steps.iter().map(|step| step.element as usize).eq(0..order) {
            return None;
        }
        let mut generators: Vec<Generator> = Vec::new();
        let mut rows = vec![OnceLock::new(); order];
        rows[0] = OnceLock::from((0..order).map(|x| x as Id).collect::<Box<_>>());
        for (element, step) in steps.iter_mut().enumerate().skip(1) {
            if step.from == 0 {
                let action = actions[step.by as usize].iter();
                rows[element] = OnceLock::from(action.map(|&x| x as Id).collect::<Box<_>>());
                generators.push(Generator {
                    element: element as Id,
                    reach: 0,
                });
            }
            generators.last_mut()?.reach = element + 1;
            step.by = generators.len() as u32 - 1;
        }
        Some(Self {
            generators,
            steps,
            losing,
            rows,
            partners: vec![OnceLock::new(); order],
        })
    }

    /// The quotient of the game with no heaps.
    pub(super) fn trivial() -> Self {
        Self::new(&[], Set::repeat(false, 1)).expect("the identity reaches itself")
    }

    pub(super) fn order(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn generators(&self) -> &[Generator] {
        &self.generators
    }

    /// The generators in the least word for an element, by their indices, falling.
    pub(super) fn word(&self, x: Id) -> impl Iterator<Item = usize> {
        path(&self.steps, x.into()).map(|step| step.by as usize)
    }

    /// The products of `x` with every element.
    #[inline]
    pub(super) fn row(&self, x: Id) -> &[Id] {
        match self.rows[usize::from(x)].get() {
            Some(row) => row,
            None => self.fill(x),
        }
    }

    /// Fills the row of `x`, and those of the elements on the way to it.
    #[cold]
    fn fill(&self, x: Id) -> &[Id] {
        let missing = |step: &Step| self.rows[step.element as usize].get().is_none();
        let steps: Vec<_> = path(&self.steps, x.into()).take_while(missing).collect();
        for step in steps.into_iter().rev() {
            let action = self.row(self.generators[step.by as usize].element);
            let products = self
                .row(step.from as Id)
                .iter()
                .map(|&y| action[usize::from(y)]);
            self.rows[step.element as usize].get_or_init(|| products.collect());
        }
        self.row(x)
    }

    /// The product. It fills the row of `x`, so give first the factor that varies less.
    #[inline]
    pub(super) fn times(&self, x: Id, y: Id) -> Id {
        self.row(x)[usize::from(y)]
    }

    /// The elements whose product with `x` is losing.
    pub(super) fn partners(&self, x: Id) -> &Set {
        self.partners[usize::from(x)].get_or_init(|| {
            let losing = self.losing.as_raw_slice();
            let bit = |&y: &Id| losing[usize::from(y) / 32] >> (y % 32) & 1;
            let word = |row: &[Id]| {
                row.iter()
                    .rev()
                    .map(bit)
                    .fold(0, |word, bit| word << 1 | bit)
            };
            let mut set = Set::from_vec(self.row(x).chunks(32).map(word).collect());
            set.truncate(self.order());
            set
        })
    }

    pub(super) fn losing(&self) -> &Set {
        &self.losing
    }
}

impl PartialEq for Monoid {
    fn eq(&self, other: &Self) -> bool {
        let same_action = |g: &Generator| self.row(g.element) == other.row(g.element);
        self.losing == other.losing
            && self.generators == other.generators
            && self.generators.iter().all(same_action)
    }
}

impl Eq for Monoid {}

impl std::hash::Hash for Monoid {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.generators.hash(state);
    }
}
