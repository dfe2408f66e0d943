//! A program as a table of an action for each `laserDistance`.

use dobado_lang::{Action, Comparison, Condition, Program, ProgramBuilder, Reading, Scan};

/// The distances that a table tells apart. The last stands for all greater ones too.
const DISTANCES: usize = 512;
pub(crate) const ENTRIES: usize = 2 * DISTANCES;

/// The action for each distance of an objective, and then for each distance of anything else.
pub(crate) type Table = [Action; ENTRIES];

pub(crate) fn entry(reading: Reading) -> usize {
    let half = usize::from(reading.laser_scan != Scan::Objective);
    half * DISTANCES + (reading.laser_distance as usize).min(DISTANCES - 1)
}

/// The entries for what is near, which are not trained. They make the robot slide along the wall
/// on its right, facing it at 39 to 41 degrees.
pub(crate) fn fixed_action(entry: usize) -> Option<Action> {
    match entry.checked_sub(DISTANCES) {
        None if entry <= 40 => Some(Action::MoveForward),
        // A robot that is wedged in a corner reads up to 4.
        Some(..=4) => Some(Action::TurnLeft),
        Some(5 | 7..=20) => Some(Action::MoveForward),
        // Turning at 6 brings every approach to the same angle.
        Some(6 | 21..=40) => Some(Action::TurnRight),
        _ => None,
    }
}

pub(crate) fn program(table: &Table) -> Program {
    let mut builder = ProgramBuilder::new();
    builder.condition(Condition::LaserScan(Scan::Objective));
    for half in table.chunks(DISTANCES) {
        let ends = (1..DISTANCES).filter(|&end| half[end - 1] != half[end]);
        for end in ends {
            builder.condition(Condition::LaserDistance(Comparison::Less, end as u32));
            builder.action(half[end - 1]);
        }
        builder.action(half[DISTANCES - 1]);
    }
    builder.build().expect("each condition has both branches")
}
