//! Playing heap games: the solvers, and the methods among which they pick.

mod endgame;
mod joined;
mod losing_heaps;
mod methods;
mod nim_quotient;
mod options;
mod shortcuts;
mod shortest;
mod single;
mod sparse;
mod start;
mod subtraction_lengths;
mod sum;
mod wild;

pub use self::options::SolverOptions;
pub use self::single::Solver;
pub use self::start::StartOptions;
pub use self::sum::SumSolver;
