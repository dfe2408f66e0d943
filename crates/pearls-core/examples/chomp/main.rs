//! `chomp ROWS COLUMNS` prints every winning first bite, and with `--value` the Grundy value.
//!
//! The first player always wins, but only a search tells how. Try
//! `cargo run --release -p pearls-core --example chomp 8 10`.

mod bar;

use pearls_core::{Search, SearchOptions};

const USAGE: &str = "usage: chomp ROWS COLUMNS [--value], with ROWS + COLUMNS below 64";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (flags, sizes): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|a| a == "--value");
    let (rows, columns) = match &sizes[..] {
        [] => (8, 10),
        [rows, columns] => (rows.parse()?, columns.parse()?),
        _ => return Err(USAGE.into()),
    };
    let whole = bar::bar(rows, columns).ok_or(USAGE)?;
    let mut search = Search::with_options(
        bar::Chomp::new(rows, columns),
        SearchOptions::new().budget(u64::MAX),
    );
    if !flags.is_empty() {
        println!("{}", search.grundy_value(&whole)?);
        return Ok(());
    }
    for left in search.winning_moves(&whole)? {
        let (row, column) = bar::bite(left, columns);
        println!("a {rows} x {columns} bar is won by biting at {row},{column}");
    }
    Ok(())
}
