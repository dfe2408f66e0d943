//! The step over a window whose opposite edges are joined: a torus of 64 x 64 cells.
//!
//! A [`Window`]'s layout already joins its top and bottom, as the vector before the first is the last
//! with its lanes rotated. Rotating each word, where an open window shifts it, joins the sides.

use fearless_simd::Simd;

use super::counting::Conway;
use super::lanes::{Lanes, Register, best_level, with_simd};
use super::layout::Window;
use super::program::Logic;
use super::runner::Kernel;
use super::stencil::Stencil;

impl Window {
    /// Runs B3/S23 on the torus, with no kernel to set up.
    pub(crate) fn advance_life_on_torus(&mut self, generations: u32) {
        with_simd!(best_level(), simd => for _ in 0..generations {
            step_torus(simd, &Conway, self);
        });
    }

    /// Brings to life every cell that has a live neighbour on the torus.
    pub(crate) fn spread_on_torus(&mut self) {
        with_simd!(best_level(), simd => step_torus(simd, &Spread, self));
    }
}

impl Kernel {
    /// Makes the scratch space that a step would otherwise allocate on first use.
    pub(crate) fn make_scratch_space(&mut self) {
        if let Logic::Circuit(circuit) = self.program.phase(false) {
            self.registers.resize(circuit.registers, Window::EMPTY);
        }
    }

    /// Makes an even generation's step on the torus. The rule must be a two-state table.
    pub(crate) fn step_on_torus(&mut self, window: &mut Window) {
        let level = self.level;
        match self.program.phase(false) {
            Logic::Conway => window.advance_life_on_torus(1),
            Logic::Totalistic(rule) => with_simd!(level, simd => step_torus(simd, rule, window)),
            Logic::Corrected(rule) => with_simd!(level, simd => step_torus(simd, rule, window)),
            Logic::Lookup(tables) => with_simd!(level, simd => step_torus(simd, &tables.0, window)),
            Logic::Circuit(circuit) => with_simd!(level, simd => {
                let rim = Rim::of(simd, window);
                circuit.step(simd, &mut self.registers, #[inline(always)] |_, y, row, column| {
                    beside(Lanes::new(simd, *rim.vector(window, y + row)))[column]
                });
                *window = self.registers[circuit.outputs[0]];
            }),
            Logic::Tree(_) => unreachable!("a table on the 3 x 3 block never compiles to a tree"),
        }
    }
}

/// The vectors before a window's first and after its last.
#[repr(align(64))]
struct Rim {
    before: [u64; 8],
    after: [u64; 8],
}

impl Rim {
    #[inline(always)]
    fn of<S: Simd>(simd: S, window: &Window) -> Self {
        Self {
            before: Lanes::new(simd, window.0[7]).rotated_up().words(),
            after: Lanes::new(simd, window.0[0]).rotated_down().words(),
        }
    }

    /// One of the ten vectors that a step reads.
    #[inline(always)]
    fn vector<'a>(&'a self, window: &'a Window, y: usize) -> &'a [u64; 8] {
        match y {
            0 => &self.before,
            9 => &self.after,
            _ => &window.0[y - 1],
        }
    }
}

/// Each cell's west neighbour, itself and its east neighbour.
#[inline(always)]
fn beside<V>(cells: V) -> [V; 3]
where
    V: Copy
        + std::ops::Shl<u32, Output = V>
        + std::ops::Shr<u32, Output = V>
        + std::ops::BitOr<Output = V>,
{
    [cells << 1 | cells >> 63, cells, cells >> 1 | cells << 63]
}

#[inline(always)]
fn step_torus<S: Simd>(simd: S, rule: &impl Stencil, window: &mut Window) {
    let rim = Rim::of(simd, window);
    for part in 0..8 / Register::<S>::WORDS {
        let lane = part * Register::<S>::WORDS;
        // Vector `y` is read as row `y + 1`, so it has been read by the time that it is written.
        rule.step(
            window,
            8,
            #[inline(always)]
            |window, y| beside(Register::load(simd, &rim.vector(window, y)[lane..])),
            #[inline(always)]
            |window, y, next| next.store(&mut window.0[y][lane..]),
        );
    }
}

/// The rule under which a cell lives if any cell of its block does.
struct Spread;

impl Stencil for Spread {
    #[inline(always)]
    fn step<S: Simd, T: ?Sized>(
        &self,
        rows: &mut T,
        count: usize,
        row: impl Fn(&T, usize) -> [Register<S>; 3],
        put: impl Fn(&mut T, usize, Register<S>),
    ) {
        let mut above = any(row(rows, 0));
        let mut level = any(row(rows, 1));
        for y in 0..count {
            let below = any(row(rows, y + 2));
            put(rows, y, above | level | below);
            above = level;
            level = below;
        }
    }
}

#[inline(always)]
fn any<S: Simd>([west, cells, east]: [Register<S>; 3]) -> Register<S> {
    west | cells | east
}
