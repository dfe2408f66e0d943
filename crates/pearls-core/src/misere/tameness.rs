//! Misère play from Grundy values, for as long as every heap is tame.
//!
//! A tame heap plays like a Nim position: a *fickle* one, whose heaps are at most 1, or a *firm*
//! one. A sum is firm if any part is, and is lost if its value is 0 and it is firm, or 1 and it is
//! fickle. Whether a heap with tame options is tame, and firm, depends only on which of the values
//! 0 and 1 its options have, as fickle and as firm. Large heaps often have no fickle option, or
//! get both values from the takes of a cycle alone. Once that is proved to go on, every further heap
//! is known to be firm, and its options need not be listed.

use bitvec::vec::BitVec;

use crate::budget::{Budget, Metered, SolveError};
use crate::normal::GrundyTable;
use crate::period::Period;
use crate::rule::{Rule, Tail};
use crate::tame::Tame;
use crate::valuation::Valuation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Open,
    /// The next heap is wild.
    Wild,
    /// Every further heap is firm.
    Settled,
    /// By Ferguson's pairing, a subtraction game is tame, and fickle where its value is 0 or 1.
    Subtraction,
}

/// Which of the values 0 and 1 some options have, as two bits.
#[derive(Clone, Copy, Default)]
struct Low {
    fickle: u8,
    firm: u8,
}

impl Low {
    fn add(&mut self, option: Tame) {
        debug_assert!(option.value < 2);
        if option.is_firm {
            self.firm |= 1 << option.value;
        } else {
            self.fickle |= 1 << option.value;
        }
    }

    /// The mex, but at most 2, of their Grundy values and of their misère values.
    fn mexes(self) -> [u32; 2] {
        // A fickle position's misère value is its Grundy value with 0 and 1 swapped.
        let swapped = self.fickle >> 1 | (self.fickle & 1) << 1;
        [self.fickle | self.firm, swapped | self.firm].map(u8::trailing_ones)
    }
}

/// Which heaps, from 0 on, are known to be tame.
#[derive(Clone, Debug)]
pub(crate) struct Tameness {
    state: State,
    is_fickle: BitVec,
    last_fickle: u64,
    /// How many heaps in a row have shown that the heap one cycle later is firm too.
    settling: u64,
}

impl Tameness {
    pub(crate) fn new(rule: &Rule) -> Self {
        let is_subtraction = rule.code().is_some_and(|code| code.is_subtraction());
        Self {
            state: if is_subtraction {
                State::Subtraction
            } else {
                State::Open
            },
            is_fickle: BitVec::new(),
            last_fickle: 0,
            settling: 0,
        }
    }

    pub(crate) fn is_wild(&self) -> bool {
        self.state == State::Wild
    }

    /// Whether every heap is known to be tame.
    pub(crate) fn is_complete(&self) -> bool {
        matches!(self.state, State::Settled | State::Subtraction)
    }

    /// The last heap that is known to be tame with all before it, as heap 0 always is.
    pub(crate) fn up_to(&self) -> u64 {
        if self.is_complete() {
            u64::MAX
        } else {
            self.is_fickle.len().saturating_sub(1) as u64
        }
    }

    /// Works until the heaps up to `largest` are known to be tame, or one is wild.
    pub(crate) fn reach(
        &mut self,
        rule: &Rule,
        table: &mut GrundyTable,
        largest: u64,
        budget: &mut Budget,
    ) -> Result<(), SolveError> {
        while self.state == State::Open && self.is_fickle.len() as u64 <= largest {
            budget.check()?;
            let heap = self.is_fickle.len() as u64;
            table.reach(largest.min(heap | 63), budget)?;
            self.classify(rule, table, heap, budget);
        }
        Ok(())
    }

    fn classify(&mut self, rule: &Rule, table: &GrundyTable, heap: u64, budget: &mut Budget) {
        let code = rule
            .code()
            .filter(|code| !matches!(code.tail, Tail::Set(_)));
        let (from, length) = code.and_then(|code| code.cycle()).unwrap_or((u64::MAX, 1));
        let values = TameValues {
            table,
            tameness: self,
        };
        let mut count = 0;
        let mut all = Low::default();
        let mut repeating = Low::default();
        rule.for_each_option(heap, |parts| {
            let option = values.total(Tame::default(), parts);
            if option.value < 2 {
                all.add(option);
                if from <= heap && heap - parts.iter().sum::<u64>() >= from {
                    repeating.add(option);
                }
            }
            count += 1;
        });
        budget.charge(50 + 10 * count);
        let is_fickle = match all.mexes() {
            _ if count == 0 => true,
            [normal, misere] if normal == misere => false,
            [0, 1] | [1, 0] => true,
            _ => {
                self.state = State::Wild;
                return;
            }
        };
        self.is_fickle.push(is_fickle);
        if is_fickle {
            self.last_fickle = heap;
        }
        // Past this, only a take from the cycle leaves nothing but fickle heaps.
        let is_far = code.is_some_and(|code| {
            let listed = code.cycle().map_or(code.reach(), |_| from);
            heap > code.max_parts() * self.last_fickle + listed
        });
        let stays = is_far && (all.fickle == 0 || repeating.mexes() == [2, 2]);
        self.settling = if stays { self.settling + 1 } else { 0 };
        if self.settling == length {
            self.state = State::Settled;
        }
    }
}

/// Grundy values, and which heaps are firm. In normal play the second does not matter.
#[derive(Clone, Copy)]
pub(crate) struct TameValues<'a> {
    pub(crate) table: &'a GrundyTable,
    pub(crate) tameness: &'a Tameness,
}

impl Valuation for TameValues<'_> {
    type Value = Tame;

    #[inline]
    fn value(self, heap: u64) -> Tame {
        let value = self.table.get(heap).expect("the heap has been reached");
        let Tameness {
            state,
            is_fickle,
            last_fickle,
            ..
        } = self.tameness;
        let is_firm = value > 1
            || heap > 0
                && *state != State::Subtraction
                && (heap > *last_fickle || !is_fickle[heap as usize]);
        Tame { value, is_firm }
    }

    #[inline]
    fn sum(self, x: Tame, y: Tame) -> Tame {
        x.plus(y)
    }

    #[inline]
    fn is_losing(self, value: Tame) -> bool {
        value.misere_value() == 0
    }

    fn repeats(self) -> Option<Period> {
        let period = self.table.period().filter(|period| period.saltus() == 0)?;
        Some(period.scaled(1, self.tameness.last_fickle + 1))
    }
}
