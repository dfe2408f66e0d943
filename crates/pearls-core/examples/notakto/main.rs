//! `notakto BOARD...` finds a winning move on any number of boards, by the misère quotient.
//!
//! A board is nine signs, row by row; a number stands for so many empty boards. Try
//! `cargo run -p pearls-core --example notakto X...X.... 100`.

mod board;

use board::{Notakto, board};
use pearls_core::{Catalog, Impartial, Outcome, QuotientOptions, QuotientSearch, SearchOptions};
use pearls_core::{Solver, SolverOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut boards = Vec::new();
    for text in std::env::args().skip(1) {
        match text.parse::<u16>() {
            Ok(count) => boards.extend((0..count).map(|_| 0)),
            Err(_) => boards.push(board(&text).ok_or("a board is nine signs, as X...X....")?),
        }
    }
    let catalog = Catalog::new(Notakto, &0, SearchOptions::new())?;
    let options = QuotientOptions::new().up_to(catalog.last_heap());
    let mut search = QuotientSearch::new(catalog.heap_game(), options);
    let quotient = search.run(QuotientSearch::DEFAULT_BUDGET)?.clone();
    println!(
        "{} live boards, in a quotient of order {}",
        catalog.last_heap(),
        quotient.order()
    );

    // Each board is one row, so the solver's move names a board, and one of its options wins.
    let rows = |boards: &[u16]| {
        catalog
            .rows(boards)
            .expect("every board follows from the empty one")
    };
    let mut solver = Solver::from_quotient(quotient, SolverOptions::new());
    let Some(best) = solver.winning_move(&rows(&boards))? else {
        println!("no move wins");
        return Ok(());
    };
    let at = best.row();
    let before = boards[best.row()];
    for after in Notakto.options(&before) {
        boards[at] = after;
        if solver.outcome(&rows(&boards))? == Outcome::Losing {
            let cell = (after ^ before).ilog2();
            println!(
                "mark board {}, row {}, column {}",
                at + 1,
                cell / 3 + 1,
                cell % 3 + 1
            );
            break;
        }
    }
    Ok(())
}
