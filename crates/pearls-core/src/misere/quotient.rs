//! A proved misère quotient, and what can be read from it.

use std::fmt;

use smallvec::SmallVec;

use super::element::Element;
use super::genus::Genus;
use super::model::Model;
use super::monoid::{Id, Set};
use super::reduce::classes;
use crate::budget::Budget;
use crate::game::Game;
use crate::outcome::{Convention, Outcome};
use crate::period::Period;
use crate::position::Position;
use crate::valuation::Valuation;

/// A game's misère quotient, whole or up to a heap size: a commutative monoid, a set P of its
/// elements, and a map from heaps to it. A position is lost for the player to move exactly when
/// the product of its heaps' images lies in P.
///
/// Every value of this type is proved, whether it comes from a
/// [`QuotientSearch`](crate::QuotientSearch) or from text. `Display` writes the file format and
/// `FromStr` reads it; with `serde` a quotient is that text. Clones share the monoid.
///
/// ```
/// # use pearls_core::{Outcome, Position, Quotient, QuotientOptions, QuotientSearch};
/// let mut search = QuotientSearch::new(&"kayles".parse()?, QuotientOptions::new());
/// let saved = search.run(1_000_000_000)?.to_string();
///
/// let kayles: Quotient = saved.parse()?;
/// assert_eq!((kayles.order(), kayles.p_positions().count()), (40, 9));
/// assert_eq!(kayles.outcome(&Position::from([20])), Some(Outcome::Losing));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Quotient {
    game: Game,
    pub(super) model: Model,
    period: Option<Period>,
}

/// A step of [`Quotient::growth`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Growth {
    /// The largest heap taken in.
    pub heap: u64,
    /// The number of elements.
    pub order: usize,
    /// How many of them are in P.
    pub p_positions: usize,
}

impl Quotient {
    /// Wraps a model that has been verified.
    pub(super) fn new(game: &Game, model: Model) -> Self {
        let game = game.clone().with_convention(Convention::Misere);
        let mut quotient = Self {
            game,
            model,
            period: None,
        };
        quotient.look_for_period();
        quotient
    }

    pub(super) fn look_for_period(&mut self) {
        // The theorem wants one heap more than in normal play.
        if let (Some(code), None) = (self.game.rule.code(), self.period)
            && let Some(period) = Period::without_saltus(&self.model.images, code.reach() + 1)
            && let Some(length) = code.proof_length(period)
            && length < self.model.images.len() as u64
        {
            self.period = Some(period);
            // Keeping just the heaps of the proof makes a game's complete quotients all equal.
            self.model.images.truncate(length as usize + 1);
        }
    }

    pub(crate) fn covers(&self, heap: u64) -> bool {
        self.is_complete() || heap <= self.up_to()
    }

    /// The game, under misère play.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The number of elements.
    pub fn order(&self) -> usize {
        self.model.monoid.order()
    }

    /// The largest heap in its table. A complete quotient covers all larger ones too.
    pub fn up_to(&self) -> u64 {
        self.model.images.len() as u64 - 1
    }

    /// Whether it is proved for heaps of every size.
    pub fn is_complete(&self) -> bool {
        self.period.is_some()
    }

    /// The period of the map from heaps, if the quotient is complete.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// Every element, from the identity on, in the order of the least positions that have them.
    ///
    /// ```
    /// # use pearls_core::{QuotientOptions, QuotientSearch};
    /// # let mut search = QuotientSearch::new(&"0.75".parse()?, QuotientOptions::new());
    /// # let quotient = search.run(QuotientSearch::FRAME_BUDGET)?;
    /// assert_eq!(quotient.elements().len(), quotient.order());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn elements(&self) -> impl ExactSizeIterator<Item = Element> + '_ {
        (0..self.order()).map(|x| self.element(x as Id))
    }

    /// The elements of P: the images of the lost positions.
    ///
    /// ```
    /// # use pearls_core::{QuotientOptions, QuotientSearch};
    /// # let mut search = QuotientSearch::new(&"0.75".parse()?, QuotientOptions::new());
    /// # let quotient = search.run(QuotientSearch::FRAME_BUDGET)?;
    /// assert!(quotient.p_positions().map(|x| x.to_string()).eq(["a", "b2"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn p_positions(&self) -> impl Iterator<Item = Element> + '_ {
        let losing = self.model.monoid.losing().iter_ones();
        losing.map(|x| self.element(x as Id))
    }

    /// The generators: each image of a heap that is no product of smaller heaps' images.
    ///
    /// ```
    /// # use pearls_core::{QuotientOptions, QuotientSearch};
    /// # let mut search = QuotientSearch::new(&"0.75".parse()?, QuotientOptions::new());
    /// # let quotient = search.run(QuotientSearch::FRAME_BUDGET)?;
    /// assert!(quotient.generators().map(|x| x.to_string()).eq(["a", "b", "c"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generators(&self) -> impl ExactSizeIterator<Item = Element> + '_ {
        (0..self.model.monoid.generators().len()).map(|index| Element::of([index]))
    }

    /// The relations that, with commutativity, present the monoid.
    ///
    /// Rewriting left sides to right sides, in any order, turns every word into one of the
    /// [`elements`](Self::elements). No left side divides another, though a relation may follow
    /// from the rest.
    ///
    /// ```
    /// # use pearls_core::{Game, QuotientOptions, QuotientSearch};
    /// let mut search = QuotientSearch::new(&Game::default(), QuotientOptions::new().up_to(3));
    /// let relations = search.run(1_000_000)?.relations();
    /// let relations: Vec<_> = relations.map(|(left, right)| format!("{left}={right}")).collect();
    /// assert_eq!(relations, ["a2=1", "b3=b"]);
    /// # Ok::<(), pearls_core::SolveError>(())
    /// ```
    pub fn relations(&self) -> impl Iterator<Item = (Element, Element)> + '_ {
        let monoid = &self.model.monoid;
        let generators = monoid.generators();
        let value = move |word: &[usize]| {
            word.iter()
                .fold(0, |x, &index| monoid.times(generators[index].element, x))
        };
        let is_least = move |word: &[usize]| monoid.word(value(word)).eq(word.iter().copied());
        let words = generators
            .iter()
            .enumerate()
            .flat_map(move |(index, generator)| {
                let rests = 0..generator.reach as Id;
                rests.map(move |rest| {
                    [index]
                        .into_iter()
                        .chain(monoid.word(rest))
                        .collect::<Vec<_>>()
                })
            });
        words
            .filter(move |word| {
                let mut distinct = (1..word.len()).filter(|&at| word[at] != word[at - 1]);
                !is_least(word)
                    && distinct.all(|at| is_least(&[&word[..at], &word[at + 1..]].concat()))
            })
            .map(move |word| {
                (
                    Element::of(word.iter().copied()),
                    self.element(value(&word)),
                )
            })
    }

    /// The image of a heap, in constant time but for writing it out; `None` if it is not covered.
    ///
    /// ```
    /// # use pearls_core::{QuotientOptions, QuotientSearch};
    /// # let mut search = QuotientSearch::new(&"0.75".parse()?, QuotientOptions::new());
    /// # let quotient = search.run(QuotientSearch::FRAME_BUDGET)?;
    /// assert_eq!(quotient.image(1).map(|x| x.to_string()), Some("a".into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn image(&self, heap: u64) -> Option<Element> {
        self.covers(heap).then(|| self.element(self.value(heap)))
    }

    /// The product of two elements; `None` if one has a generator that this quotient lacks.
    ///
    /// ```
    /// # use pearls_core::{QuotientOptions, QuotientSearch};
    /// # let mut search = QuotientSearch::new(&"0.75".parse()?, QuotientOptions::new());
    /// # let quotient = search.run(QuotientSearch::FRAME_BUDGET)?;
    /// let a = quotient.image(1).expect("heap 1 is covered");
    /// assert_eq!(quotient.product(&a, &a), quotient.image(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn product(&self, x: &Element, y: &Element) -> Option<Element> {
        let monoid = &self.model.monoid;
        let mut powers = [x, y]
            .into_iter()
            .flat_map(|x| x.exponents().iter().enumerate());
        let product = powers.try_fold(0, |product, (index, &power)| {
            let generator = monoid.generators().get(index)?.element;
            Some((0..power).fold(product, |product, _| monoid.times(generator, product)))
        });
        product.map(|product| self.element(product))
    }

    /// The outcome of a position under misère play, in one pass over its rows; `None` if a row is
    /// not covered. For moves, give the quotient to a [`Solver`](crate::Solver).
    ///
    /// ```
    /// # use pearls_core::{Outcome, Position, QuotientOptions, QuotientSearch};
    /// # let mut search = QuotientSearch::new(&"0.75".parse()?, QuotientOptions::new());
    /// # let quotient = search.run(QuotientSearch::FRAME_BUDGET)?;
    /// assert_eq!(quotient.outcome(&Position::from([2, 2])), Some(Outcome::Losing));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self, position: &Position) -> Option<Outcome> {
        let covered = position.rows().iter().all(|&heap| self.covers(heap));
        covered.then(|| self.outcome_beside(position.rows(), 0))
    }

    /// Each heap at which the quotient of the heaps so far grows, with its new order and the size
    /// of its P.
    ///
    /// ```
    /// # use pearls_core::{Game, QuotientOptions, QuotientSearch};
    /// let mut search = QuotientSearch::new(&Game::default(), QuotientOptions::new().up_to(7));
    /// let growth = search.run(1_000_000)?.growth().map(|step| (step.heap, step.order));
    /// assert!(growth.eq([(1, 2), (2, 6), (4, 10)]));
    /// # Ok::<(), pearls_core::SolveError>(())
    /// ```
    pub fn growth(&self) -> impl Iterator<Item = Growth> + '_ {
        let monoid = &self.model.monoid;
        let mut before = 1;
        let generators = monoid.generators();
        // The first generators reach a prefix of the elements, which reduces to their quotient.
        generators
            .iter()
            .enumerate()
            .filter_map(move |(index, last)| {
                let actions = Vec::from_iter(generators[..=index].iter().map(|generator| {
                    let products = &monoid.row(generator.element)[..last.reach];
                    products.iter().map(|&x| u32::from(x)).collect()
                }));
                let losing = Set::from_bitslice(&monoid.losing()[..last.reach]);
                let class = classes(&actions, &losing, &mut Budget::new(u64::MAX));
                let order = *class.iter().max()? as usize + 1;
                let mut in_p = vec![false; order];
                for x in losing.iter_ones() {
                    in_p[class[x] as usize] = true;
                }
                let heap = self.model.least(last.element).next()? as u64;
                let p_positions = in_p.iter().filter(|&&is_in_p| is_in_p).count();
                let has_grown = order > before;
                before = order;
                has_grown.then_some(Growth {
                    heap,
                    order,
                    p_positions,
                })
            })
    }

    /// The genus of some covered heaps with this Grundy value, if the heaps up to `nim_heaps` are
    /// those of Nim; `None` if it has a larger misère value.
    pub(crate) fn genus(&self, heaps: &[u64], value: u64, nim_heaps: u64) -> Option<Genus> {
        let mut sums = vec![self.total(0, heaps)];
        let mut misere = SmallVec::new();
        // Once a sum with heaps of 2 comes again, so do all its misère values.
        while let [before @ .., last] = &sums[..]
            && !before.contains(last)
        {
            misere.push((0..=nim_heaps).find(|&heap| self.is_losing(self.total(*last, &[heap])))?);
            sums.push(self.total(*last, &[2]));
        }
        Some(Genus::new(value, misere))
    }

    fn element(&self, x: Id) -> Element {
        Element::of(self.model.monoid.word(x))
    }
}

impl Valuation for &Quotient {
    type Value = Id;

    #[inline]
    fn value(self, heap: u64) -> Id {
        let heap = self.period.map_or(heap, |period| period.fold(heap).0);
        self.model.images[heap as usize]
    }

    #[inline]
    fn sum(self, x: Id, y: Id) -> Id {
        self.model.monoid.times(x, y)
    }

    #[inline]
    fn is_losing(self, value: Id) -> bool {
        self.model.monoid.losing()[usize::from(value)]
    }

    fn repeats(self) -> Option<Period> {
        self.period
    }
}

impl fmt::Debug for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quotient")
            .field("game", &format_args!("{}", self.game))
            .field("order", &self.order())
            .field("up_to", &self.up_to())
            .field("period", &self.period)
            .finish_non_exhaustive()
    }
}
