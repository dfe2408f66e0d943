//! Any rule as a list of logic gates, run on 4,096 cells at a time.

use fearless_simd::Simd;

use super::lanes::Lanes;
use super::layout::Window;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Gate {
    Zero,
    One,
    /// One bit of the state of the neighbour in a row and a column, each 0 to 2.
    Input {
        plane: usize,
        row: usize,
        column: usize,
    },
    Xor3([usize; 3]),
    Majority([usize; 3]),
    /// The second where the first is set, and the third elsewhere.
    Select([usize; 3]),
}

impl Gate {
    pub(super) fn operands(&mut self) -> &mut [usize] {
        match self {
            Self::Zero | Self::One | Self::Input { .. } => &mut [],
            Self::Xor3(operands) | Self::Majority(operands) | Self::Select(operands) => operands,
        }
    }
}

#[derive(Debug)]
pub(super) struct Circuit {
    /// Each gate, in order, with the register that it writes.
    pub gates: Vec<(usize, Gate)>,
    /// The register of each plane of the next state.
    pub outputs: Vec<usize>,
    /// How many registers it needs.
    pub registers: usize,
}

impl Circuit {
    /// Makes eight vectors. `cells` takes a plane, one of the eight, and a neighbour's row and column.
    #[inline(always)]
    pub(super) fn step<S: Simd>(
        &self,
        simd: S,
        registers: &mut Vec<Window>,
        cells: impl Fn(usize, usize, usize, usize) -> Lanes<S>,
    ) {
        if registers.len() < self.registers {
            registers.resize(self.registers, Window::EMPTY);
        }
        let registers = &mut registers[..];
        macro_rules! apply {
            ($function:ident, $target:expr, $operands:expr) => {
                for y in 0..8 {
                    let [a, b, c] = $operands;
                    let result = Lanes::$function(
                        Lanes::new(simd, registers[a].0[y]),
                        Lanes::new(simd, registers[b].0[y]),
                        Lanes::new(simd, registers[c].0[y]),
                    );
                    registers[$target].0[y] = result.words();
                }
            };
        }
        for &(target, gate) in &self.gates {
            match gate {
                Gate::Zero => registers[target] = Window::EMPTY,
                Gate::One => registers[target] = Window([[u64::MAX; 8]; 8]),
                Gate::Input { plane, row, column } => {
                    for y in 0..8 {
                        registers[target].0[y] = cells(plane, y, row, column).words();
                    }
                }
                Gate::Xor3(operands) => apply!(xor3, target, operands),
                Gate::Majority(operands) => apply!(majority, target, operands),
                Gate::Select(operands) => apply!(select, target, operands),
            }
        }
    }

    /// The planes that the last step made.
    #[inline(always)]
    pub(super) fn results<'a>(&self, registers: &'a [Window]) -> impl Iterator<Item = &'a Window> {
        self.outputs.iter().map(|&register| &registers[register])
    }
}
