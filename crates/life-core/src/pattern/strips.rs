//! Cells as a sorted list of 64-cell pieces of rows.

use std::ops::RangeInclusive;

use crate::geometry::Cell;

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

impl Strip {
    /// Its cells in the columns from `left` to `right`, some of which it covers. There may be none.
    pub(super) fn within(&self, left: i64, right: i64) -> Self {
        let from = u64::MAX << (left.max(self.x) - self.x);
        let to = u64::MAX >> (self.x + 63 - right.min(self.x + 63));
        Self {
            bits: self.bits & from & to,
            ..*self
        }
    }
}

/// Sorts, merges duplicates and drops zeros.
pub(super) fn normalise(strips: &mut Vec<Strip>) {
    let key = |strip: &Strip| (strip.y, strip.x, strip.plane);
    strips.retain(|strip| strip.bits != 0);
    strips.sort_unstable_by_key(key);
    strips.dedup_by(|next, kept| {
        let is_same = key(next) == key(kept);
        if is_same {
            kept.bits |= next.bits;
        }
        is_same
    });
}

/// Gives back a list's spare room, unless that is too little to be worth a reallocation.
pub(super) fn trim(strips: &mut Vec<Strip>) {
    const SPARE_STRIPS: usize = 32;
    if strips.capacity() - strips.len() > SPARE_STRIPS.max(strips.len() / 8) {
        strips.shrink_to_fit();
    }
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

/// The cells that are not dead, in reading order.
pub(super) fn cells(strips: &[Strip]) -> impl Iterator<Item = Cell> {
    words(strips).flat_map(|(x, y, planes)| {
        ones(occupied(&planes)).map(move |bit| Cell {
            x: x + i64::from(bit),
            y,
            state: state_at(&planes, bit),
        })
    })
}

/// Which of 64 cells are not dead.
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

/// The cells that have `state`.
pub(super) fn in_state(planes: &Planes, state: u8) -> u64 {
    let mut cells = u64::MAX;
    for (index, plane) in planes.iter().enumerate() {
        cells &= if state >> index & 1 == 1 {
            *plane
        } else {
            !plane
        };
    }
    cells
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
    let of_place = |place: &[Strip]| place.iter().fold(0, |any, strip| any | strip.bits);
    let places = strips.chunk_by(|a, b| (a.y, a.x) == (b.y, b.x));
    places
        .map(|place| u64::from(of_place(place).count_ones()))
        .sum()
}

/// The left, top, right and bottom cells' coordinates.
pub(super) fn corners(strips: &[Strip]) -> Option<[i64; 4]> {
    let top = strips.first()?.y;
    let bottom = strips.last()?.y;
    let mut left = i64::MAX;
    let mut right = i64::MIN;
    for strip in strips {
        left = left.min(strip.x + i64::from(strip.bits.trailing_zeros()));
        right = right.max(strip.x + 63 - i64::from(strip.bits.leading_zeros()));
    }
    Some([left, top, right, bottom])
}

/// The 64 cells from (`x`, `y`) on, where `x` is a multiple of 64.
pub(super) fn word_at(strips: &[Strip], x: i64, y: i64) -> Planes {
    let start = strips.partition_point(|strip| (strip.y, strip.x) < (y, x));
    let mut planes = Planes::default();
    for strip in strips[start..]
        .iter()
        .take_while(|strip| (strip.y, strip.x) == (y, x))
    {
        planes[usize::from(strip.plane)] = strip.bits;
    }
    planes
}

pub(super) fn get(strips: &[Strip], x: i64, y: i64) -> u8 {
    state_at(&word_at(strips, x & !63, y), (x & 63) as u32)
}

pub(super) fn crop(
    strips: &[Strip],
    columns: RangeInclusive<i64>,
    rows: RangeInclusive<i64>,
) -> Vec<Strip> {
    let (left, right) = columns.into_inner();
    let strips = &strips[strips.partition_point(|strip| strip.y < *rows.start())..];
    let strips = &strips[..strips.partition_point(|strip| strip.y <= *rows.end())];
    let inside = |strip: &&Strip| strip.x <= right && strip.x + 63 >= left;
    strips
        .iter()
        .filter(inside)
        .map(|strip| strip.within(left, right))
        .filter(|strip| strip.bits != 0)
        .collect()
}

/// Moves the cells, which must stay within 64-bit coordinates.
pub(super) fn translate(strips: &[Strip], dx: i64, dy: i64) -> Vec<Strip> {
    // A strip may fall into two. Room for that at once is less than a list that doubles may take.
    let mut moved = Vec::with_capacity(strips.len() * (1 + usize::from(dx & 63 != 0)));
    for strip in strips {
        let x = strip.x.wrapping_add(dx);
        add_unaligned(
            &mut moved,
            Strip {
                x,
                y: strip.y + dy,
                ..*strip
            },
        );
    }
    moved
}

/// Takes each cell's x to `right` - x, which must be within 64-bit coordinates.
pub(super) fn mirror(strips: &[Strip], right: i64) -> Vec<Strip> {
    let mut mirrored = Vec::with_capacity(2 * strips.len());
    for row in strips.chunk_by(|a, b| a.y == b.y) {
        for strip in row.iter().rev() {
            let x = right.wrapping_sub(strip.x + 63);
            let bits = strip.bits.reverse_bits();
            add_unaligned(&mut mirrored, Strip { x, bits, ..*strip });
        }
    }
    mirrored
}

/// Takes each cell's y to `bottom` - y, which must be within 64-bit coordinates.
pub(super) fn flip(strips: &[Strip], bottom: i64) -> Vec<Strip> {
    let mut flipped = Vec::with_capacity(strips.len());
    for row in strips.chunk_by(|a, b| a.y == b.y).rev() {
        flipped.extend(row.iter().map(|strip| Strip {
            y: bottom - strip.y,
            ..*strip
        }));
    }
    flipped
}

/// Adds 64 cells that begin at any `x` to a sorted list, near whose end they belong.
#[inline]
fn add_unaligned(strips: &mut Vec<Strip>, cells: Strip) {
    let shift = cells.x & 63;
    let x = cells.x & !63;
    let west = cells.bits << shift;
    let east = cells.bits >> 1 >> (63 - shift);
    for (x, bits) in [(x, west), (x.wrapping_add(64), east)] {
        if bits != 0 {
            add_near_end(strips, Strip { x, bits, ..cells });
        }
    }
}

/// Adds a cell that comes after all others in reading order.
#[inline]
pub(super) fn add_cell(strips: &mut Vec<Strip>, cell: Cell) {
    for plane in ones(cell.state.into()) {
        let strip = Strip {
            y: cell.y,
            x: cell.x & !63,
            plane: plane as u8,
            bits: 1 << (cell.x & 63),
        };
        add_near_end(strips, strip);
    }
}

#[inline]
fn add_near_end(strips: &mut Vec<Strip>, new: Strip) {
    let key = |strip: &Strip| (strip.y, strip.x, strip.plane);
    let mut at = strips.len();
    while at > 0 && key(&strips[at - 1]) > key(&new) {
        at -= 1;
    }
    if at > 0 && key(&strips[at - 1]) == key(&new) {
        strips[at - 1].bits |= new.bits;
    } else if at == strips.len() {
        strips.push(new);
    } else {
        strips.insert(at, new);
    }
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
        trim(&mut self.strips);
        self.strips
    }
}

/// Pads some planes with empty ones.
pub(crate) fn widened(planes: &[u64]) -> Planes {
    std::array::from_fn(|plane| planes.get(plane).copied().unwrap_or(0))
}
