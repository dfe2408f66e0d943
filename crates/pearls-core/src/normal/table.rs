//! The Grundy values of a game so far, in the narrowest type that holds them, and their period.

use parlour_base::Threads;

use super::dense::Dense;
use super::kernel::Value;
use super::saltus::Prover;
use super::sieve::Sieve;
use crate::budget::{Budget, Metered, SolveError, fits};
use crate::game::Game;
use crate::period::Period;
use crate::rule::{Rule, Tail};

#[derive(Clone, Debug)]
enum Store {
    Byte(Sieve<u8>),
    Short(Sieve<u16>),
    Word(Sieve<u32>),
    Dense(Dense),
}

macro_rules! with_store {
    ($store:expr, $each:ident => $body:expr) => {
        with_store!($store, $each => $body, $each => $body)
    };
    ($store:expr, $sieve:ident => $body:expr, $dense:ident => $other:expr) => {
        match $store {
            Store::Byte($sieve) => $body,
            Store::Short($sieve) => $body,
            Store::Word($sieve) => $body,
            Store::Dense($dense) => $other,
        }
    };
}

/// The values of any heap game but Nim.
#[derive(Clone, Debug)]
pub(crate) struct GrundyTable {
    rule: Rule,
    store: Store,
    period: Option<Period>,
    /// With a saltus, the multiple of the period by which it was proved.
    scaled: Option<Period>,
    prover: Prover,
    /// How many values there were at the last look for a period.
    checked: u64,
    memory_limit: u64,
    pub(super) threads: Threads,
}

impl GrundyTable {
    /// The table of a game; `None` for Nim, in which a heap's value is its size.
    pub(crate) fn of(game: &Game, memory_limit: u64) -> Option<Self> {
        // A probe takes up to 24 bytes while its vector moves.
        let max_probes = (memory_limit / 16 / 24).clamp(4096, 1 << 24) as usize;
        let store = match &game.rule {
            Rule::Nim => return None,
            Rule::Code(code) if code.tail == Tail::None && code.max_parts() <= 2 => {
                Store::Byte(Sieve::new(&code.listed, max_probes))
            }
            rule => Store::Dense(Dense::new(rule)),
        };
        Some(Self {
            rule: game.rule.clone(),
            store,
            period: None,
            scaled: None,
            prover: Prover::default(),
            checked: 0,
            memory_limit,
            threads: Threads::default(),
        })
    }

    /// How many values have been computed.
    pub(crate) fn len(&self) -> u64 {
        with_store!(&self.store, store => store.values().len() as u64)
    }

    /// The bytes that the values have allocated.
    pub(crate) fn bytes(&self) -> u64 {
        with_store!(&self.store, store => store.bytes())
    }

    pub(crate) fn period(&self) -> Option<Period> {
        self.period
    }

    /// The multiple of the period by which a saltus was proved.
    pub(crate) fn scaled_period(&self) -> Option<Period> {
        self.scaled
    }

    /// The period that the later half of the values keeps to, proved or not.
    pub(super) fn apparent_period(&self) -> Option<Period> {
        with_store!(&self.store, store => Period::with_saltus(store.values()))
    }

    pub(crate) fn covers(&self, heap: u64) -> bool {
        self.period.is_some() || heap < self.len()
    }

    /// The value of a heap, if it is computed, or follows from the period and fits.
    #[inline]
    pub(crate) fn get(&self, heap: u64) -> Option<u64> {
        let (index, added) = match self.period {
            Some(period) if heap >= self.len() => {
                let (index, periods) = period.fold(heap);
                (index, periods.checked_mul(period.saltus())?)
            }
            _ => (heap, 0),
        };
        let index = usize::try_from(index).ok()?;
        let value = with_store!(&self.store, store => store.values().get(index)?.index());
        added.checked_add(value as u64)
    }

    /// Refuses a covered heap if its value, or that of a smaller heap, passes 64 bits.
    pub(crate) fn check_range(&self, heap: u64) -> Result<(), SolveError> {
        let length = self
            .period
            .filter(|period| period.saltus() > 0)
            .map_or(0, Period::period);
        let mut last_period = (0..length).map(|back| self.get(heap.saturating_sub(back)));
        if heap < u32::MAX.into() || last_period.all(|value| value.is_some()) {
            Ok(())
        } else {
            Err(SolveError::TooLarge)
        }
    }

    /// Works until the value of `heap`, and so of every smaller one, is known.
    pub(crate) fn reach(&mut self, heap: u64, budget: &mut Budget) -> Result<(), SolveError> {
        while !self.covers(heap) {
            budget.check()?;
            // Looking at lengths that grow by a ratio keeps all the looks together linear.
            let next_look = self.checked + self.checked / 8 + 64;
            let length = next_look.min(heap.saturating_add(1));
            if let Err(error) = self.extend(length, next_look, budget) {
                self.look_for_period(budget);
                return if self.period.is_some() {
                    Ok(())
                } else {
                    Err(error)
                };
            }
            if self.len() >= next_look {
                self.look_for_period(budget);
                budget.charge(self.len() as usize);
            }
        }
        Ok(())
    }

    pub(super) fn look_for_period(&mut self, budget: &mut Budget) {
        let length = self.len();
        let is_new = self.checked < length;
        self.checked = length;
        let code = self
            .rule
            .code()
            .filter(|code| !matches!(code.tail, Tail::Set(_)));
        let Some(code) = code.filter(|_| is_new && self.period.is_none()) else {
            return;
        };
        let reach = code.reach();
        self.period =
            with_store!(&self.store, store => Period::without_saltus(store.values(), reach))
                .filter(|&period| {
                    code.proof_length(period)
                        .is_some_and(|needed| needed <= length)
                });
        if let (Store::Dense(dense), None) = (&self.store, self.period)
            && let Some(period) = self.apparent_period().filter(|period| period.saltus() > 0)
        {
            let memory = self.memory_limit.saturating_sub(dense.bytes());
            self.scaled = self
                .prover
                .prove(code, (dense.values(), period), memory, budget);
            self.period = self.scaled.map(|_| period);
        }
    }

    /// Takes the next value on trust.
    #[expect(clippy::useless_conversion, reason = "the widest store needs none")]
    pub(super) fn push(&mut self, value: u32) -> Result<(), SolveError> {
        let length = self.len() as usize + 1;
        let limit = self.memory_limit;
        let is_taken = with_store!(&mut self.store,
            sieve => {
                fits(length as u64 * width(sieve), limit)?;
                sieve.reserve(length, limit)?;
                let narrow = value.try_into().ok();
                if let Some(narrow) = narrow {
                    sieve.push(narrow);
                }
                narrow.is_some()
            },
            dense => {
                fits(dense.bytes() + 6 * u64::from(value), limit)?;
                dense.push(value);
                true
            }
        );
        if is_taken {
            return Ok(());
        }
        self.widen()?;
        self.push(value)
    }

    fn extend(&mut self, length: u64, room: u64, budget: &mut Budget) -> Result<(), SolveError> {
        let known = self.len();
        let limit = self.memory_limit;
        let fitted = with_store!(&mut self.store,
            sieve => {
                fits((known + 1) * width(sieve), limit)?;
                let most = limit.min(isize::MAX as u64) / width(sieve);
                sieve.reserve(room.min(most) as usize, limit)?;
                sieve.extend(length.min(most) as usize, &self.threads, budget)
            },
            dense => return dense.extend(length, limit, budget)
        );
        if fitted { Ok(()) } else { self.widen() }
    }

    fn widen(&mut self) -> Result<(), SolveError> {
        let width = with_store!(&self.store, sieve => width(sieve), _dense => 4);
        fits(self.len() * width * 3, self.memory_limit)?;
        self.store = match &mut self.store {
            Store::Byte(sieve) => Store::Short(sieve.widen()),
            Store::Short(sieve) => Store::Word(sieve.widen()),
            _ => unreachable!("a value is less than its heap's number of options"),
        };
        Ok(())
    }
}

fn width<V: Value>(_: &Sieve<V>) -> u64 {
    size_of::<V>() as u64
}
