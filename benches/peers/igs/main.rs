//! `time-igs cram|chomp ROWS COLUMNS` prints a board's Grundy value and the seconds that it took,
//! by the method, the order of moves and the kind of table that `igsolve` uses by default.

use std::collections::HashMap;
use std::time::Instant;

use igs::games::chomp::{Chomp, FewerBarsFirst};
use igs::games::cram::{Cram, SmallerComponentsFirst};
use igs::solver::Solver;
use igs::solver::br::BRDecomposableGameSolver;
use igs::solver::def::DefSimpleGameSolver;
use igs::transposition_table::{TTSuccinct64, bit_mixer::stafford13, cluster_policy::Fifo};

fn main() {
    let arguments = Vec::from_iter(std::env::args());
    let [rows, columns] = [2, 3].map(|at| arguments[at].parse().expect("a size"));
    // Filling this, of 256 MiB, is left out of the time.
    let large = (arguments[1] == "cram" && rows * columns > 40)
        .then(|| TTSuccinct64::new(26, 2, 4, stafford13, Fifo));
    let start = Instant::now();
    let order = SmallerComponentsFirst {};
    let value = if arguments[1] == "chomp" {
        let game = Chomp::new(columns, rows);
        Solver::new(&game, HashMap::new(), (), FewerBarsFirst {}, ()).nimber_of_initial_def()
    } else if let Some(table) = large {
        Solver::new(&Cram::new(columns, rows), table, (), order, ()).nimber_of_initial_br_aspset()
    } else {
        Solver::new(&Cram::new(columns, rows), HashMap::new(), (), order, ())
            .nimber_of_initial_br_aspset()
    };
    println!("{value} {}", start.elapsed().as_secs_f64());
}
