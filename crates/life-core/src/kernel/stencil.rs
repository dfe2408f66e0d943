//! What each layout asks of a two-state rule.

use fearless_simd::Simd;

use super::lanes::Register;

pub(super) trait Stencil {
    /// Makes `count` rows, an even number, from two more. `row` gives one's west neighbours, cells and
    /// east neighbours. No row is asked for after `put` has been given its number, so a step can work
    /// in place.
    fn step<S: Simd, T: ?Sized>(
        &self,
        rows: &mut T,
        count: usize,
        row: impl Fn(&T, usize) -> [Register<S>; 3],
        put: impl Fn(&mut T, usize, Register<S>),
    );
}
