//! Finds still lifes that take part in a reaction and come out of it unharmed.
//!
//! `cargo run --release --example catalysts -- [REACTION] [GENERATIONS]`
//!
//! The default finds the block that deletes the queen bee's beehive, on which Gosper's gun is built.

use std::error::Error;

use parlour::life::{Board, Pattern};

fn builtin(name: &str) -> Result<Board, Box<dyn Error>> {
    let pattern = Pattern::builtin(name).ok_or_else(|| format!("no pattern is called {name}"))?;
    Ok(Board::from_pattern(&pattern)?)
}

/// What is left of the reaction, if it disturbed the catalyst, left it whole, and is still going.
fn catalyse(reaction: Board, catalyst: Board, generations: u32) -> Option<Board> {
    let rim = catalyst.halo() - catalyst;
    let mut board = reaction | catalyst;
    let mut was_disturbed = false;
    for _ in 0..generations {
        board.step();
        was_disturbed |= !board.contains(&catalyst, &rim);
        if board.touches_seam() {
            return None;
        }
    }
    let mut later = board;
    later.advance(2);
    let is_catalysis = was_disturbed && board.contains(&catalyst, &rim) && later != board;
    is_catalysis.then(|| board - catalyst)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let reaction = builtin(arguments.next().as_deref().unwrap_or("queen-bee"))?;
    let generations = arguments.next().as_deref().unwrap_or("30").parse()?;

    let mut found = Vec::new();
    for name in ["block", "eater", "boat", "tub"] {
        for shape in builtin(name)?.orientations() {
            // The offsets at which the catalyst would change the reaction from the start.
            let too_near = reaction.halo().halo().convolve(&shape.rotate(2));
            for (x, y) in (!too_near).cells() {
                let catalyst = shape.translate(x, y);
                if let Some(left) = catalyse(reaction, catalyst, generations) {
                    found.push((left.population(), name, reaction | catalyst));
                }
            }
        }
    }
    found.sort_by_key(|&(left, ..)| left);
    println!("{} placements work. The cleanest:", found.len());
    for (left, name, start) in found.iter().take(4) {
        println!("\n#C With the {name}, {left} other cells are left.\n{start}");
    }
    Ok(())
}
