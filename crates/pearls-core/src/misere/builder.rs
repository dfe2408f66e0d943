//! Building a misère quotient heap by heap.

use parlour_base::{Status, Task};

use super::model::Model;
use super::monoid::{Id, Monoid, Set};
use super::quotient::Quotient;
use super::refine::refine;
use super::verify::Verifier;
use crate::budget::{self, Budget, DEFAULT_MEMORY, Metered, SolveError, fits};
use crate::game::Game;

/// The limits of a [`QuotientSearch`].
///
/// ```
/// # use pearls_core::{Game, QuotientOptions, QuotientSearch};
/// let mut search = QuotientSearch::new(&Game::default(), QuotientOptions::new().up_to(4));
/// assert_eq!(search.run(u64::MAX)?.order(), 10);
/// # Ok::<(), pearls_core::SolveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QuotientOptions {
    up_to: u64,
    memory_limit: u64,
}

impl QuotientOptions {
    /// The whole game, and 1 GiB.
    pub const fn new() -> Self {
        Self {
            up_to: u64::MAX,
            memory_limit: DEFAULT_MEMORY,
        }
    }

    /// The largest heap to take in.
    #[must_use]
    pub const fn up_to(mut self, heap: u64) -> Self {
        self.up_to = heap;
        self
    }

    /// The most bytes to hold. A monoid takes a little over twice the square of its order, and up
    /// to three are held at once.
    #[must_use]
    pub const fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = bytes;
        self
    }
}

impl Default for QuotientOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// Where the work on the next heap stands.
#[derive(Clone, Debug)]
enum Stage {
    /// The verifier is taking in the heaps of a guess, or else of the proved quotient, from this
    /// one on.
    Loading(Option<Model>, usize),
    /// The verifier knows the proved quotient, and the next heap is untouched.
    Ready,
    /// The heap, with this [`Model::cover`], is to be tried on the elements from this one on.
    Choosing(Set, usize),
    /// The heap is being verified on this element.
    Trying(Set, Id),
    /// A guess with a new monoid is being verified.
    Walking(Model),
    /// A guess is to be mended at this position.
    Failed(Model, Vec<usize>),
}

/// Computes a game's misère quotient, heap by heap, and proves each step.
///
/// Some quotients are infinite, so the search may never end. The part that is proved is always at
/// hand.
///
/// ```
/// # use pearls_core::{QuotientOptions, QuotientSearch, SolveError};
/// let mut kayles = QuotientSearch::new(&"kayles".parse()?, QuotientOptions::new());
/// assert_eq!(kayles.run(1_000_000_000)?.order(), 40);
///
/// let mut nim = QuotientSearch::new(&"nim".parse()?, QuotientOptions::new());
/// assert_eq!(nim.run(1_000_000), Err(SolveError::Budget));
/// assert!(nim.quotient().up_to() > 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct QuotientSearch {
    proved: Quotient,
    options: QuotientOptions,
    stage: Stage,
    verifier: Verifier,
    /// How many heaps there were at the last look for a period.
    checked: usize,
    work: u64,
}

impl QuotientSearch {
    /// The work of about 10 ms.
    pub const FRAME_BUDGET: u64 = budget::FRAME_BUDGET;
    /// The work of about 10 s.
    pub const DEFAULT_BUDGET: u64 = budget::DEFAULT_BUDGET;

    /// Starts from no heaps. The game's convention plays no part.
    pub fn new(game: &Game, options: QuotientOptions) -> Self {
        Self::resume(Quotient::new(game, Model::trivial()), options)
    }

    /// Goes on from a quotient that was computed or saved earlier.
    ///
    /// ```
    /// # use pearls_core::{QuotientOptions, QuotientSearch};
    /// let mut search = QuotientSearch::new(&"kayles".parse()?, QuotientOptions::new().up_to(5));
    /// let part = search.run(QuotientSearch::FRAME_BUDGET)?.clone();
    /// let mut search = QuotientSearch::resume(part, QuotientOptions::new());
    /// assert_eq!(search.run(QuotientSearch::DEFAULT_BUDGET)?.order(), 40);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resume(quotient: Quotient, options: QuotientOptions) -> Self {
        Self {
            proved: quotient,
            options,
            stage: Stage::Loading(None, 1),
            verifier: Verifier::default(),
            checked: 0,
            work: 0,
        }
    }

    /// Works for `budget` units, each about a nanosecond, until the quotient is complete or covers
    /// the last heap. A step that builds a monoid is not cut short, and on the largest ones it can
    /// take a second.
    ///
    /// # Errors
    ///
    /// [`SolveError::Budget`], after which the next call goes on; [`SolveError::Memory`]; or
    /// [`SolveError::Order`] past 16,384 elements. [`quotient`](Self::quotient) holds after each.
    ///
    /// ```
    /// # use pearls_core::{QuotientOptions, QuotientSearch};
    /// let mut search = QuotientSearch::new(&"0.75".parse()?, QuotientOptions::new());
    /// let quotient = search.run(QuotientSearch::FRAME_BUDGET)?;
    /// assert_eq!(quotient.order(), 8);
    /// assert!(search.is_done());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run(&mut self, budget: u64) -> Result<&Quotient, SolveError> {
        let mut work = 0;
        let heaps = self.proved.up_to();
        let reached = Budget::run(budget, &mut work, |budget| {
            self.reach(self.options.up_to, budget)
        });
        self.work += work;
        // Looking for a period costs a unit for each heap, so a run that was shorter skips it.
        if reached != Err(SolveError::Budget) || work >= heaps {
            self.proved.look_for_period();
        }
        match reached {
            Err(error) if !self.proved.is_complete() => Err(error),
            _ => Ok(&self.proved),
        }
    }

    /// The quotient as far as it is proved.
    pub fn quotient(&self) -> &Quotient {
        &self.proved
    }

    /// Whether the quotient is complete, or covers the last heap.
    pub fn is_done(&self) -> bool {
        self.proved.covers(self.options.up_to)
    }

    /// The work done so far, in the units of the budget.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Works until the quotient covers `heap`.
    pub(crate) fn reach(&mut self, heap: u64, budget: &mut Budget) -> Result<(), SolveError> {
        while !self.proved.covers(heap) {
            budget.check()?;
            self.step(budget)?;
        }
        Ok(())
    }

    /// Does one piece of work. An error leaves the stage as it was.
    fn step(&mut self, budget: &mut Budget) -> Result<(), SolveError> {
        let rule = &self.proved.game().rule.clone();
        let proved = &mut self.proved.model;
        let verifier = &mut self.verifier;
        let next = proved.images.len();
        let guessed = match &self.stage {
            Stage::Loading(Some(guess), _) | Stage::Walking(guess) | Stage::Failed(guess, _) => {
                Monoid::bytes(guess.monoid.order())
            }
            _ => 0,
        };
        // The images are held in a vector with room to spare, in a guess, and in a copy of that.
        let held = Monoid::bytes(proved.monoid.order()) + guessed + 8 * next as u64;
        let memory = (held, self.options.memory_limit);
        fits(held + verifier.bytes(), self.options.memory_limit)?;
        self.stage = match &mut self.stage {
            Stage::Loading(guess, heap) if *heap < next + usize::from(guess.is_some()) => {
                verifier.load(rule, guess.as_ref().unwrap_or(proved), *heap, budget);
                *heap += 1;
                return Ok(());
            }
            Stage::Loading(None, _) => Stage::Ready,
            Stage::Loading(Some(guess), _) => {
                verifier.start(guess, next, budget);
                Stage::Walking(guess.clone())
            }
            Stage::Ready => {
                rule.check_heap(next as u64)?;
                match proved.cover(rule, next, budget) {
                    Some(cover) => Stage::Choosing(cover, 0),
                    None => self.accept(|proved| proved.images.push(0), budget),
                }
            }
            Stage::Choosing(cover, from) => choose(proved, verifier, cover, *from, budget),
            Stage::Trying(cover, image) => {
                let image = *image;
                if verifier.run(&proved.monoid, memory, budget)?.is_none() {
                    self.accept(|proved| proved.images.push(image), budget)
                } else {
                    verifier.remove(next);
                    Stage::Choosing(cover.clone(), usize::from(image) + 1)
                }
            }
            Stage::Walking(guess) => {
                let failure = verifier.run(&guess.monoid, memory, budget)?;
                let guess = guess.clone();
                match failure {
                    None => self.accept(|proved| *proved = guess, budget),
                    Some(failure) => Stage::Failed(guess, failure),
                }
            }
            Stage::Failed(guess, failure) => {
                *verifier = Verifier::default();
                Stage::Loading(Some(refine(guess, rule, failure, memory, budget)?), 1)
            }
        };
        Ok(())
    }

    /// Extends the proved quotient by a heap, and now and then looks for its period.
    fn accept(&mut self, extend: impl FnOnce(&mut Model), budget: &mut Budget) -> Stage {
        extend(&mut self.proved.model);
        let heaps = self.proved.model.images.len();
        if heaps > self.checked + self.checked / 256 * 16 {
            self.checked = heaps;
            self.proved.look_for_period();
            budget.charge(heaps);
        }
        Stage::Ready
    }
}

/// Starts to verify the next heap on the first element, `from` on, that could be its image.
fn choose(
    proved: &mut Model,
    verifier: &mut Verifier,
    cover: &Set,
    from: usize,
    budget: &mut Budget,
) -> Stage {
    let monoid = &proved.monoid;
    let heap = proved.images.len();
    let is_losing = |x: Id| monoid.losing()[usize::from(x)];
    // The heap alone must be right, and no move may lead from losing to losing.
    let image = (from..monoid.order()).map(|x| x as Id).find(|&x| {
        budget.charge(30);
        is_losing(x) != cover[0]
            && !cover
                .iter_ones()
                .any(|z| is_losing(monoid.times(z as Id, x)))
    });
    proved.images.push(image.unwrap_or(0));
    let stage = match image {
        Some(image) => {
            verifier.add(proved, heap, cover.clone(), budget);
            verifier.start(proved, heap, budget);
            Stage::Trying(cover.clone(), image)
        }
        // The heap alone is the least position that is not known to be right.
        None => Stage::Failed(proved.clone(), vec![heap]),
    };
    proved.images.pop();
    stage
}

impl Task for QuotientSearch {
    type Error = SolveError;
    const FRAME_BUDGET: u64 = budget::FRAME_BUDGET;

    fn proceed(&mut self, budget: u64) -> Result<Status, SolveError> {
        budget::status(self.run(budget))
    }

    fn work(&self) -> u64 {
        self.work
    }
}
