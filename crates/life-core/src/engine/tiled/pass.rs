//! One pass over the tiles that are awake, on one thread or several.

use fearless_simd::Simd;

use super::field::Pass;
use super::segment::{Layout, Segment};
use super::tile::Blocks;
use crate::kernel::lanes::with_simd;
use crate::kernel::{Kernel, Tape};
use parlour_base::Threads;

/// The fewest tiles that are worth a thread's while.
pub(super) const MIN_SHARE: usize = 192;
/// Several, so that a thread that wakes late holds nobody up.
const SHARES_PER_THREAD: usize = 8;

/// One thread's scratch space.
#[derive(Clone, Debug)]
pub(super) struct Worker {
    pub kernel: Kernel,
    planes: usize,
    /// One for each plane. Made on first use.
    tapes: Vec<Tape>,
    segments: Vec<Segment>,
    /// The cells that it has stepped in this pass, with their rims.
    cells: u64,
}

impl Worker {
    pub(super) fn new(kernel: Kernel, planes: usize) -> Self {
        Self {
            kernel,
            planes,
            tapes: Vec::new(),
            segments: Vec::new(),
            cells: 0,
        }
    }

    /// Steps a pass's tiles, a tape at a time. Its `next` and `changed` start at tile `first`.
    fn visit(&mut self, mut pass: Pass, first: usize, odd: bool, generations: u32) {
        let level = self.kernel.level();
        if self.tapes.is_empty() {
            self.tapes = vec![Tape::EMPTY; self.planes];
        }
        while !pass.awake.is_empty() {
            let layout = with_simd!(level, _simd => plan(&mut pass, first, &mut self.segments));
            let batch = Batch {
                segments: &self.segments,
                layout,
            };
            // Most rules have one plane, which gets code of its own with no loop over planes.
            with_simd!(level, simd => match &mut self.tapes[..] {
                [tape] => batch.gather(simd, &pass, std::slice::from_mut(tape)),
                tapes => batch.gather(simd, &pass, tapes),
            });
            (self.kernel).advance_tape(&mut self.tapes, layout.rows(), odd, generations);
            with_simd!(level, simd => match &self.tapes[..] {
                [tape] => batch.commit(simd, std::slice::from_ref(tape), &mut pass, first),
                tapes => batch.commit(simd, tapes, &mut pass, first),
            });
            self.cells += layout.cells();
        }
    }
}

/// Takes as many tiles from a pass as fit on a tape.
#[inline(always)]
fn plan(pass: &mut Pass, first: usize, segments: &mut Vec<Segment>) -> Layout {
    let mut layout = Layout::default();
    let mut awake = pass.awake;
    let changed = &*pass.changed;
    segments.clear();
    while layout.has_room()
        && let Some(&id) = awake.split_off_first()
    {
        segments.push(layout.add(id, changed[id as usize - first]));
    }
    pass.awake = awake;
    layout
}

/// The segments on one tape.
#[derive(Clone, Copy)]
struct Batch<'a> {
    segments: &'a [Segment],
    layout: Layout,
}

impl Batch<'_> {
    #[inline(always)]
    fn gather<S: Simd>(self, simd: S, pass: &Pass, tapes: &mut [Tape]) {
        let planes = tapes.len();
        let links = pass.links;
        let cells = pass.cells;
        for (plane, tape) in tapes.iter_mut().enumerate() {
            for &segment in self.segments {
                let near = &links[segment.id as usize].near;
                let tile = |side: usize| &cells[near[side] as usize * planes + plane];
                segment.gather(simd, tile, tape, self.layout);
            }
        }
    }

    #[inline(always)]
    fn commit<S: Simd>(self, simd: S, tapes: &[Tape], pass: &mut Pass, first: usize) {
        let next = &mut *pass.next;
        let changed = &mut *pass.changed;
        for &segment in self.segments {
            let index = segment.id as usize - first;
            let mut rows = [0; 16];
            for (plane, tape) in tapes.iter().enumerate() {
                let tile = &mut next[index * tapes.len() + plane];
                segment.commit(simd, tape, self.layout, tile, &mut rows);
            }
            changed[index] = Blocks::from_rows(rows);
        }
    }
}

/// Returns how many cells were stepped. Adds workers if the pass is worth sharing.
pub(super) fn run(
    mut pass: Pass,
    workers: &mut Vec<Worker>,
    threads: &Threads,
    odd: bool,
    generations: u32,
) -> u64 {
    let parts = (SHARES_PER_THREAD * threads.count()).min(pass.awake.len() / MIN_SHARE);
    if parts.min(threads.count()) <= 1 {
        workers[0].visit(pass, 0, odd, generations);
        return std::mem::take(&mut workers[0].cells);
    }
    while workers.len() < parts {
        workers.push(workers[0].clone());
    }
    let mut shares = Vec::with_capacity(parts);
    let mut first = 0;
    let chunks = pass.awake.chunks(pass.awake.len().div_ceil(parts));
    for (worker, awake) in workers.iter_mut().zip(chunks) {
        let len = awake[awake.len() - 1] as usize + 1 - first;
        let (next, later_next) = pass.next.split_at_mut(len * worker.planes);
        let (changed, later_changed) = pass.changed.split_at_mut(len);
        pass.next = later_next;
        pass.changed = later_changed;
        let share = Pass {
            awake,
            next,
            changed,
            ..pass
        };
        shares.push((worker, share, first));
        first += len;
    }
    threads.each(shares, |(worker, share, first)| {
        worker.visit(share, first, odd, generations)
    });
    (workers
        .iter_mut()
        .map(|worker| std::mem::take(&mut worker.cells)))
    .sum()
}
