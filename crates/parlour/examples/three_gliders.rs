//! Searches collisions of three gliders for a wanted product, and prints the cleanest that makes it.
//!
//! `cargo run --release --example three_gliders -- [APGCODE]`

use std::error::Error;

use parlour::life::{Pattern, Settler};

fn main() -> Result<(), Box<dyn Error>> {
    let wanted = std::env::args().nth(1).unwrap_or("xp15_4r4z4r4".into());

    // A glider that heads for the origin, in each of its phases and on each of some lanes.
    let glider: Pattern = "bo$2bo$3o!".parse()?;
    let mut shots = Vec::new();
    for delay in 0..12 {
        let phase = glider.advanced(delay)?;
        shots.extend((-5..=5).map(|lane| phase.translate(lane - 12, -12)));
    }
    let turned = |turns| shots.iter().map(move |shot| shot.rotate(turns));
    let thirds: Vec<Pattern> = turned(2).chain(turned(3)).collect();

    let first = glider.translate(-10, -10);
    let mut settler = Settler::new(glider.rule())?;
    let mut found = Vec::new();
    for second in turned(1) {
        let pair = &first | second;
        for third in &thirds {
            let collision = &pair | third;
            // One that never settles makes nothing.
            let objects = settler.objects(&collision).unwrap_or_default();
            if objects.iter().any(|it| it.apgcode() == Some(&wanted)) {
                found.push((objects.len() - 1, collision));
            }
        }
    }

    let cleanest = found.iter().min_by_key(|(others, _)| others);
    let (others, collision) = cleanest.ok_or("no collision makes it")?;
    let tried = shots.len() * thirds.len();
    println!("{} of {tried} collisions make {wanted}", found.len());
    println!("\n#C With {others} other objects.\n{collision}");
    Ok(())
}
