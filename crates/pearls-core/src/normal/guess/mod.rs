//! Grundy values on the guess that no more rare heaps come, each step proved after it (Grossman).
//!
//! A common value comes only from a rare part beside a common one. Leave out of each value the
//! lowest bit of the mask, which the others decide: that *code* keeps order and XOR. On the guess,
//!
//! ```text
//!   code(n) = mex { code(n - back) ^ xor }     over one term (back, xor) for each rare heap and take
//!
//!   back:    1 .. 63             64 .. 1023               1024 ..
//!            compared for each   marked for 64 heaps      marked for a step of 512 heaps,
//!            candidate code      at once                  one step ahead
//! ```
//!
//! So a step has three jobs that share nothing: to guess, to mark the next step, and to prove the
//! last one. The guess is the true value if every rare value below it is that of an option.
//!
//! Invariants:
//! - No term reaches back to a rare heap.
//! - All values are proved but those of the last step.
//! - The number of threads changes neither the values nor the work that is counted.

mod planes;
mod proof;

use fearless_simd::{prelude::*, u8x64};

use parlour_base::Threads;

use self::planes::{Planes, Sources};
pub(super) use self::proof::STEP;
use self::proof::{MAX_BACK, Proof};
use super::kernel::{BLOCK, Value};
use super::simd::with_simd;
use super::sparse::Space;
use crate::budget::{Budget, Metered};
use crate::rule::Take;
use crate::sorting;

/// Below this heap, preparing costs more than it saves.
pub(super) const FIRST_HEAP: usize = 1 << 14;
/// Each take that splits multiplies the terms, and with more the sieve is faster.
const MAX_SPLITS: usize = 3;

/// For each row of eight codes, those that each heap of a step is known to have among its options.
type Marks = Vec<[u8; STEP]>;

/// The terms that reach back less than a block, as lanes. Terms with one distance need a layer each.
#[derive(Clone, Debug)]
struct Layer {
    xor: [u8; BLOCK],
    is_unused: [u8; BLOCK],
}

/// The part of the work that must go heap by heap.
#[derive(Clone, Debug)]
struct Guesser {
    near: Vec<Layer>,
    recent: Planes,
    middle: Vec<Sources>,
    marks: Marks,
    /// The codes of the block before the step, and of the step.
    codes: [u8; BLOCK + STEP],
}

#[derive(Clone, Debug)]
pub(super) struct Guesses {
    space: Space,
    guesser: Guesser,
    history: Planes,
    far: Vec<Sources>,
    next_marks: Marks,
    proof: Proof,
    step_work: usize,
    /// Whether the last step of the values is still to be proved.
    is_pending: bool,
    /// The heap from which a new proof would have many more small parts to choose from.
    renew_at: usize,
}

impl Guesses {
    /// Prepares to go on from `values`; `None` if the guess is not yet likely, or needs more `bytes`.
    /// No heap past `last_rare` is rare.
    pub(super) fn new<V: Value>(
        takes: &[Take],
        (space, last_rare): (Space, usize),
        values: &[V],
        bytes: usize,
    ) -> Option<Self> {
        let splits = takes.iter().filter(|take| take.may_leave(2));
        let window = (last_rare + takes.last()?.count as usize).max(2 * STEP);
        if space.mask == 0
            || splits.clone().count() > MAX_SPLITS
            || values.len() <= last_rare + window
        {
            return None;
        }
        let highest = values.iter().map(|value| value.index()).max()?;
        let rows = (highest + 4) / 16 + 1;
        let rare = (1..=last_rare).filter(|&heap| space.is_rare(heap, values[heap].index()));
        let tables = rare.clone().count() * MAX_SPLITS * (8 * rows + 48);
        let planes = Planes::stride(window) + 16 * (Planes::stride(MAX_BACK / 8) + 2048);
        if rows > 32 || rows.checked_mul(planes)? + tables > bytes.min(u32::MAX as usize) {
            return None;
        }

        let code = |heap: usize| space.code(values[heap].index()) as u8;
        let mut terms = Vec::new();
        for heap in rare {
            for take in splits.clone() {
                terms.push(sorting::pack(
                    (heap + take.count as usize) as u32,
                    code(heap).into(),
                ));
            }
        }
        for take in takes {
            let is_common = space.by_size.is_none() || take.count.is_multiple_of(2);
            if take.may_leave(1) && is_common {
                terms.push(sorting::pack(take.count as u32, 0));
            }
        }
        let codes = Vec::from_iter((values.len() - window..values.len()).map(code));
        let proof = Proof::new(takes, space, values, 16 * rows);
        Some(Self::of_terms(
            space,
            terms,
            (&codes, rows),
            proof,
            values.len(),
        ))
    }

    /// The part of [`new`](Self::new) that is the same for every type of value. `terms` are packed
    /// pairs of a distance and a code, and `codes` those of the last of so many `heaps`.
    fn of_terms(
        space: Space,
        mut terms: Vec<u64>,
        (codes, rows): (&[u8], usize),
        proof: Proof,
        heaps: usize,
    ) -> Self {
        let window = codes.len();
        terms.sort_unstable();
        terms.dedup();
        let pairs = terms.into_iter().map(sorting::unpack);
        let terms = Vec::from_iter(pairs.map(|(back, xor)| (back as usize, xor as u8)));
        let (near, terms) = terms.split_at(terms.partition_point(|term| term.0 < BLOCK));
        let (middle, far) = terms.split_at(terms.partition_point(|term| term.0 < 2 * STEP));

        let last_codes = |length: usize| {
            let mut planes = Planes::new(rows, length);
            planes.append_codes(&codes[window - length..]);
            planes
        };
        let recent = last_codes(2 * STEP);
        let history = last_codes(window);
        let middle = Sources::of(&recent, rows, middle);
        let far = Sources::of(&history, rows, far);
        let mut guesser = Guesser {
            near: layers(near),
            recent,
            middle,
            marks: vec![[0; STEP]; rows],
            codes: [0; BLOCK + STEP],
        };
        guesser.codes[STEP..].copy_from_slice(&codes[window - BLOCK..]);
        mark_far(
            &far,
            history.view(),
            &mut guesser.marks,
            &Threads::default(),
        );
        let loads: usize = guesser.middle.iter().chain(&far).map(Sources::len).sum();
        Self {
            space,
            guesser,
            history,
            far,
            next_marks: vec![[0; STEP]; rows],
            proof,
            step_work: 7 * loads + (20 + rows) * STEP,
            is_pending: false,
            renew_at: if heaps < 2 * MAX_BACK {
                4 * MAX_BACK
            } else {
                usize::MAX
            },
        }
    }

    /// How many of the last values are not yet proved.
    pub(super) fn pending(&self) -> usize {
        usize::from(self.is_pending) * STEP
    }

    /// Proves the pending values, and guesses a step more. Returns `false`, and leaves only proved
    /// values, if the guess has failed, or `values` has no room for another.
    pub(super) fn step<V: Value>(
        &mut self,
        values: &mut Vec<V>,
        threads: &Threads,
        budget: &mut Budget,
    ) -> bool {
        let known = &values[..];
        let prove = || {
            if !self.is_pending {
                return (None, 0);
            }
            with_simd!(simd => self.proof.check(simd, known))
        };
        let mark = || {
            mark_far(
                &self.far,
                &self.history.view()[STEP..],
                &mut self.next_marks,
                threads,
            )
        };
        let (is_guessed, ((wrong, work), ())) =
            threads.join(|| self.guesser.guess_step(), || threads.join(prove, mark));
        budget.charge(self.step_work + work);
        let first = values.len();
        let codes = &self.guesser.codes[BLOCK..];
        if wrong.is_some() || !is_guessed || first + STEP > values.capacity().min(self.renew_at) {
            values.truncate(wrong.unwrap_or(first));
            return false;
        }
        let guessed = (first..)
            .zip(codes)
            .map(|(heap, &code)| self.space.common_value(heap, code.into()));
        values.extend(guessed.map_while(|value| V::try_from(value).ok()));
        if values.len() < first + STEP {
            values.truncate(first);
            return false;
        }
        self.history.append_codes(codes);
        std::mem::swap(&mut self.guesser.marks, &mut self.next_marks);
        self.is_pending = true;
        true
    }
}

fn layers(terms: &[(usize, u8)]) -> Vec<Layer> {
    let mut layers = Vec::new();
    for same_distance in terms.chunk_by(|a, b| a.0 == b.0) {
        let unused = Layer {
            xor: [0; BLOCK],
            is_unused: [u8::MAX; BLOCK],
        };
        layers.resize(layers.len().max(same_distance.len()), unused);
        for (layer, &(back, xor)) in layers.iter_mut().zip(same_distance) {
            layer.xor[BLOCK - back] = xor;
            layer.is_unused[BLOCK - back] = 0;
        }
    }
    layers
}

fn mark_far(sources: &[Sources], view: &[u8], marks: &mut [[u8; STEP]], threads: &Threads) {
    if let ([sources], [marks]) = (sources, &mut *marks) {
        return with_simd!(simd => for start in [0, STEP / 2] {
            sources.mark::<{ STEP / 128 }, _>(simd, &view[start..], &mut marks[start..]);
        });
    }
    let (low_sources, high_sources) = sources.split_at(marks.len() / 2);
    let (low_marks, high_marks) = marks.split_at_mut(marks.len() / 2);
    threads.join(
        || mark_far(low_sources, view, low_marks, threads),
        || mark_far(high_sources, view, high_marks, threads),
    );
}

impl Guesser {
    fn guess_step(&mut self) -> bool {
        with_simd!(simd => self.guess(simd))
    }

    /// Guesses a step of codes. Returns `false` if one is past the rows.
    #[inline(always)] // Must inline into the caller that enables the target feature.
    fn guess<S: Simd>(&mut self, simd: S) -> bool {
        self.codes.copy_within(STEP.., 0);
        let mut block = [[0; BLOCK]; 32];
        for start in (0..STEP).step_by(BLOCK) {
            for ((sources, far), marks) in self.middle.iter().zip(&self.marks).zip(&mut block) {
                sources.mark::<1, S>(simd, self.recent.view(), marks);
                let far = u8x64::from_slice(simd, &far[start..][..BLOCK]);
                (u8x64::from_slice(simd, &marks[..]) | far).store_slice(marks);
            }
            for lane in 0..BLOCK {
                let Some(code) = self.mex(simd, &block[..self.marks.len()], start, lane) else {
                    return false;
                };
                self.codes[BLOCK + start + lane] = code;
            }
            self.recent
                .append_codes(&self.codes[BLOCK + start..][..BLOCK]);
        }
        true
    }

    /// The least code that is not marked, and that no near term gives.
    #[inline(always)]
    fn mex<S: Simd>(
        &self,
        simd: S,
        block: &[[u8; BLOCK]],
        start: usize,
        lane: usize,
    ) -> Option<u8> {
        let before = u8x64::from_slice(simd, &self.codes[start + lane..][..BLOCK]);
        for (word, rows) in block.chunks(8).enumerate() {
            let bytes = rows.iter().rev().map(|row| u64::from(!row[lane]));
            let mut unmarked = bytes.fold(0, |word, byte| word << 8 | byte);
            while unmarked != 0 {
                let code = 64 * word as u8 + unmarked.trailing_zeros() as u8;
                let mut is_near = false;
                for layer in &self.near {
                    let difference = before ^ u8x64::from_slice(simd, &layer.xor) ^ code;
                    is_near |= (difference | u8x64::from_slice(simd, &layer.is_unused))
                        .simd_eq(0)
                        .any_true();
                }
                if !is_near {
                    return Some(code);
                }
                unmarked &= unmarked - 1;
            }
        }
        None
    }
}
