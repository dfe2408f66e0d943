//! Cells as a sorted list of 64-cell pieces of rows.

use std::ops::RangeInclusive;

/// The most bits that a state has.
pub(crate) const MAX_PLANES: usize = 8;

/// The states of 64 cells: word `p` holds bit `p` of each.
pub(crate) type Planes = [u64; MAX_PLANES];

/// One bit of the state of 64 cells in a row. Bit `i` is the cell at `x + i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Strip {
    pub y: i64,
    /// A multiple of 64.
    pub x: i64,
    pub plane: u8,
    /// Never zero.
    pub bits: u64,
}

/// Sorts, merges duplicates and drops zeros.
pub(super) fn normalise(strips: &mut Vec<Strip>) {
    let key = |strip: &Strip| (strip.y, strip.x, strip.plane);
    strips.retain(|strip| strip.bits != 0);
    strips.sort_unstable_by_key(key);
    strips.dedup_by(|next, kept| {
        let same = key(next) == key(kept);
        kept.bits |= if same { next.bits } else { 0 };
        same
    });
    strips.shrink_to_fit();
}

/// The strips that share a place, gathered as `(x, y, planes)`.
pub(crate) fn words(strips: &[Strip]) -> impl Iterator<Item = (i64, i64, Planes)> {
    strips
        .chunk_by(|a, b| (a.y, a.x) == (b.y, b.x))
        .map(|group| {
            let mut planes = Planes::default();
            for strip in group {
                planes[usize::from(strip.plane)] = strip.bits;
            }
            (group[0].x, group[0].y, planes)
        })
}

/// The cells that are not dead.
pub(crate) fn occupied(planes: &[u64]) -> u64 {
    planes.iter().fold(0, |any, plane| any | plane)
}

/// The state of one of the 64 cells.
pub(crate) fn state_at(planes: &[u64], bit: u32) -> u8 {
    planes
        .iter()
        .rev()
        .fold(0, |high, plane| high << 1 | (plane >> bit & 1) as u8)
}

/// Gives `state` to some cells that are dead.
pub(crate) fn paint(planes: &mut Planes, cells: u64, state: u8) {
    for (index, plane) in planes.iter_mut().enumerate() {
        *plane |= cells * u64::from(state >> index & 1);
    }
}

/// The positions of the set bits, lowest first.
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        bit
    })
}

pub(super) fn planes(strips: &[Strip]) -> usize {
    strips
        .iter()
        .map(|strip| usize::from(strip.plane) + 1)
        .max()
        .unwrap_or(1)
}

pub(super) fn population(strips: &[Strip]) -> u64 {
    words(strips)
        .map(|(.., planes)| u64::from(occupied(&planes).count_ones()))
        .sum()
}

/// The left, top, right and bottom cells' coordinates.
pub(super) fn corners(strips: &[Strip]) -> Option<[i64; 4]> {
    let first = strips
        .iter()
        .map(|strip| strip.x + i64::from(strip.bits.trailing_zeros()));
    let last = strips
        .iter()
        .map(|strip| strip.x + i64::from(strip.bits.ilog2()));
    Some([
        first.min()?,
        strips.first()?.y,
        last.max()?,
        strips.last()?.y,
    ])
}

pub(super) fn get(strips: &[Strip], x: i64, y: i64) -> u8 {
    let start = strips.partition_point(|strip| (strip.y, strip.x) < (y, x & !63));
    match words(&strips[start..]).next() {
        Some((left, row, planes)) if (left, row) == (x & !63, y) => {
            state_at(&planes, (x & 63) as u32)
        }
        _ => 0,
    }
}

pub(super) fn crop(
    strips: &[Strip],
    columns: RangeInclusive<i64>,
    rows: RangeInclusive<i64>,
) -> Vec<Strip> {
    let (left, right) = columns.into_inner();
    let inside =
        |strip: &&Strip| rows.contains(&strip.y) && strip.x <= right && strip.x + 63 >= left;
    let cut = |strip: &Strip| {
        let from = u64::MAX << (left.max(strip.x) - strip.x);
        let to = u64::MAX >> (strip.x + 63 - right.min(strip.x + 63));
        Strip {
            bits: strip.bits & from & to,
            ..*strip
        }
    };
    strips
        .iter()
        .filter(inside)
        .map(cut)
        .filter(|strip| strip.bits != 0)
        .collect()
}

/// Moves the cells, which must stay within 64-bit coordinates.
pub(super) fn translate(strips: &[Strip], dx: i64, dy: i64) -> Vec<Strip> {
    let mut writer = StripWriter::new(planes(strips));
    // A strip may fall into two. Room for that at once is less than a list that doubles may take.
    (writer.strips).reserve_exact(strips.len() * (1 + usize::from(dx & 63 != 0)));
    for (x, y, planes) in words(strips) {
        writer.put(x.wrapping_add(dx), y + dy, &planes);
    }
    writer.finish()
}

/// Builds sorted strips from cells that come in reading order.
pub(crate) struct StripWriter {
    strips: Vec<Strip>,
    /// The place of the word being filled.
    x: i64,
    y: i64,
    word: Planes,
    planes: usize,
}

impl StripWriter {
    pub(crate) fn new(planes: usize) -> Self {
        Self {
            strips: Vec::new(),
            x: 0,
            y: 0,
            word: Planes::default(),
            planes,
        }
    }

    /// How many strips are finished.
    pub(crate) fn len(&self) -> usize {
        self.strips.len()
    }

    /// Adds 64 cells that begin at any `x`. Only live cells need be within 64-bit coordinates.
    pub(crate) fn put(&mut self, x: i64, y: i64, cells: &[u64]) {
        let shift = x & 63;
        let any = occupied(cells);
        if any << shift != 0 {
            self.move_to(x & !63, y);
            for (word, cells) in self.word.iter_mut().zip(cells) {
                *word |= cells << shift;
            }
        }
        if any >> 1 >> (63 - shift) != 0 {
            self.move_to((x & !63).wrapping_add(64), y);
            for (word, cells) in self.word.iter_mut().zip(cells) {
                *word |= cells >> (64 - shift);
            }
        }
    }

    /// Adds `length` cells of one state.
    pub(crate) fn run(&mut self, mut x: i64, y: i64, mut length: u64, state: u8) {
        while length > 0 {
            let taken = length.min(64 - (x & 63) as u64);
            self.move_to(x & !63, y);
            paint(&mut self.word, u64::MAX >> (64 - taken) << (x & 63), state);
            x = x.wrapping_add_unsigned(taken);
            length -= taken;
        }
    }

    #[inline]
    fn move_to(&mut self, x: i64, y: i64) {
        if (x, y) != (self.x, self.y) {
            self.flush();
            self.x = x;
            self.y = y;
        }
    }

    #[inline]
    fn flush(&mut self) {
        for (plane, word) in (0..).zip(&mut self.word[..self.planes]) {
            let bits = std::mem::take(word);
            if bits != 0 {
                self.strips.push(Strip {
                    y: self.y,
                    x: self.x,
                    plane,
                    bits,
                });
            }
        }
    }

    /// Hands on the finished strips, and forgets them.
    pub(super) fn drain(&mut self, visit: impl FnOnce(&[Strip])) {
        visit(&self.strips);
        self.strips.clear();
    }

    pub(crate) fn finish(mut self) -> Vec<Strip> {
        self.flush();
        self.strips.shrink_to_fit();
        self.strips
    }
}

/// Pads some planes with empty ones.
pub(crate) fn widened(planes: &[u64]) -> Planes {
    std::array::from_fn(|plane| planes.get(plane).copied().unwrap_or(0))
}
