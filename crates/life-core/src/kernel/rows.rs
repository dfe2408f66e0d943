//! The step over the plain rows of a dense grid.

use fearless_simd::{Simd, SimdInt};

use super::counting::Conway;
use super::lanes::{Lanes, Register, with_simd};
use super::layout::RowShape;
use super::marks::Marks;
use super::program::Logic;
use super::runner::Kernel;
use super::stencil::Stencil;

impl Kernel {
    /// Makes `rows` rows, rounded up to a multiple of 8, from two more at the start of `from`.
    pub(crate) fn step_rows(
        &mut self,
        from: &[u64],
        to: &mut [u64],
        shape: RowShape,
        rows: usize,
        odd: bool,
    ) {
        let level = self.level;
        match self.program.phase(odd) {
            Logic::Conway => {
                with_simd!(level, simd => step_blocks(simd, &Conway, from, to, shape, rows))
            }
            Logic::Totalistic(rule) => {
                with_simd!(level, simd => step_blocks(simd, rule, from, to, shape, rows))
            }
            Logic::Corrected(rule) => {
                with_simd!(level, simd => step_blocks(simd, rule, from, to, shape, rows))
            }
            Logic::Lookup(tables) => {
                with_simd!(level, simd => step_blocks(simd, &tables.0, from, to, shape, rows))
            }
            Logic::Tree(logic) => {
                let words = |y: usize| {
                    (0..shape.used_words).map(move |x| y * shape.pitch() + RowShape::SPARE + x)
                };
                for word in (0..rows).flat_map(words) {
                    let next = logic.step_word(|plane, row, column| {
                        let at = word + row * shape.pitch() + plane * shape.stride();
                        match column {
                            0 => from[at] << 1 | from[at - 1] >> 63,
                            1 => from[at],
                            _ => from[at] >> 1 | from[at + 1] << 63,
                        }
                    });
                    for (plane, &bits) in next[..shape.planes].iter().enumerate() {
                        to[word + plane * shape.stride()] = bits;
                    }
                }
            }
            Logic::Circuit(circuit) => {
                with_simd!(level, simd => for block in blocks(shape, rows, 8) {
                    let at = |plane: usize, y: usize| block + y * shape.pitch() + plane * shape.stride();
                    circuit.step(simd, &mut self.registers, #[inline(always)] |plane, y, row, column| beside(simd, from, at(plane, y + row))[column]);
                    for (plane, result) in circuit.results(&self.registers).enumerate() {
                        for (y, words) in result.0.iter().enumerate() {
                            to[at(plane, y) + 1..][..8].copy_from_slice(words);
                        }
                    }
                })
            }
        }
        if let Some(marks) = &self.program.marks {
            with_simd!(level, simd => mark_blocks(simd, marks, from, to, shape, rows));
        }
    }
}

/// The word before each block of eight rows by `width` words.
#[inline(always)]
fn blocks(shape: RowShape, rows: usize, width: usize) -> impl Iterator<Item = usize> {
    let mut row = 0;
    let mut word = 0;
    std::iter::from_fn(move || {
        let block = (row < rows).then_some(row * shape.pitch() + word + RowShape::SPARE - 1);
        word += width;
        if word >= shape.used_words {
            word = 0;
            row += 8;
        }
        block
    })
}

/// The west neighbours, the cells and the east neighbours of the words after `at`.
#[inline(always)]
fn beside<S: Simd, V: SimdInt<S, Element = u64>>(
    simd: S,
    words: &[u64],
    at: usize,
) -> [Lanes<S, V>; 3] {
    let Some(words) = words.get(at..at + V::LEN + 2) else {
        past_the_end()
    };
    let before = Lanes::load(simd, words);
    let cells = Lanes::load(simd, &words[1..]);
    let after = Lanes::load(simd, &words[2..]);
    [cells << 1 | before >> 63, cells, cells >> 1 | after << 63]
}

/// One exit for all bounds checks: indexing would keep each index alive for its message.
#[cold]
fn past_the_end() -> ! {
    unreachable!("a sheet has slack for a whole block")
}

#[inline(always)]
fn step_blocks<S: Simd>(
    simd: S,
    rule: &impl Stencil,
    from: &[u64],
    to: &mut [u64],
    shape: RowShape,
    rows: usize,
) {
    // Any row fits 32 bits. Saying so rules out overflow, and with it most bounds checks.
    let pitch = shape.pitch() as u32 as usize;
    let words = Register::<S>::WORDS;
    for block in blocks(shape, rows, words) {
        let from = &from[block..][..9 * pitch + words + 2];
        let to = &mut to[block + 1..][..7 * pitch + words];
        rule.step(
            to,
            8,
            #[inline(always)]
            |_, y| beside(simd, from, y * pitch),
            #[inline(always)]
            |to, y, next| match to.get_mut(y * pitch..y * pitch + words) {
                Some(words) => next.store(words),
                None => past_the_end(),
            },
        );
    }
}

/// Finishes a step of History, given the plain rule's in plane 0 of `to`.
#[inline(always)]
fn mark_blocks<S: Simd>(
    simd: S,
    marks: &Marks,
    from: &[u64],
    to: &mut [u64],
    shape: RowShape,
    rows: usize,
) {
    let stride = shape.stride();
    let pitch = shape.pitch();
    for block in blocks(shape, rows, Register::<S>::WORDS) {
        let from = &from[block..];
        marks.step(
            &mut to[block + 1..],
            8,
            #[inline(always)]
            |_, y| {
                [
                    beside(simd, from, y * pitch + stride),
                    beside(simd, from, y * pitch + 2 * stride),
                ]
            },
            #[inline(always)]
            |to, y| {
                [
                    Register::load(simd, &from[(y + 1) * pitch + 1..]),
                    Register::load(simd, &to[y * pitch..]),
                ]
            },
            #[inline(always)]
            |to, y, next| {
                for plane in 0..3 {
                    next[plane].store(&mut to[y * pitch + plane * stride..]);
                }
            },
        );
    }
}
