//! The [`Kernel`]: a compiled rule with scratch space. Each layout's file adds its own step.

use std::sync::Arc;

use fearless_simd::Level;

use super::lanes::best_level;
#[cfg(feature = "bitboard")]
use super::layout::Tape;
use super::layout::Window;
use super::program::Program;
use crate::rule::Rule;

/// One thread's means of running a rule. Clones share the program.
#[derive(Clone, Debug)]
pub(crate) struct Kernel {
    pub(super) program: Arc<Program>,
    pub(super) level: Level,
    /// Where a circuit keeps its gates' outputs. Made on first use.
    pub(super) registers: Vec<Window>,
    /// Where a tape's planes are stepped, transposed. Made on first use.
    #[cfg(feature = "bitboard")]
    pub(super) runs: Vec<Tape>,
}

impl Kernel {
    /// Compiles a rule of range 1, which takes a microsecond or two if it has two states.
    pub(crate) fn new(rule: &Rule) -> Self {
        Self::with_level(rule, best_level())
    }

    /// As on a processor with no better instructions than `level`.
    pub(crate) fn with_level(rule: &Rule, level: Level) -> Self {
        Self {
            program: Arc::new(Program::new(rule, level)),
            level,
            registers: Vec::new(),
            #[cfg(feature = "bitboard")]
            runs: Vec::new(),
        }
    }

    #[cfg(feature = "bitboard")]
    pub(crate) fn level(&self) -> Level {
        self.level
    }

    /// Whether even and odd generations step differently.
    pub(crate) fn alternates(&self) -> bool {
        self.program.alternates()
    }

    /// The rule's logic, if it is looked up cell by cell.
    #[cfg(feature = "hashlife")]
    pub(crate) fn tree_logic(&self) -> Option<&super::tree::TreeLogic> {
        match self.program.phase(false) {
            super::program::Logic::Tree(logic) => Some(logic),
            _ => None,
        }
    }

    /// The units of work in one generation of a window.
    pub(crate) fn cost(&self) -> u64 {
        self.program.cost
    }
}
