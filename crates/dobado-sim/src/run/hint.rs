//! What a beginner cannot guess about a robot that never arrives.

use std::fmt;

use dobado_lang::{Action, Condition, Node, Scan};

use super::outcome::CycleKind;
use super::physics::State;
use super::runner::Runner;
use crate::geometry::{Heading, Others, Ray};

/// A fact about the arena that may explain why a robot never arrives. `Display` gives a sentence.
///
/// See [`Robot::hints`](crate::Robot::hints) for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hint {
    /// The program asks for `wall`, but the laser is on a wall inside the arena, which reads as
    /// `obstacle`.
    WallReadsAsObstacle,
    /// The program asks for `objective`, which is so small or far that the laser misses it on every
    /// heading.
    LaserMissesObjective,
    /// The robot turns on the spot in steps that skip every heading on which the objective shows.
    TurnsPastObjective,
    /// The robot faces its objective, but something is in between.
    ObjectiveHidden,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WallReadsAsObstacle => {
                "Only the arena's edge reads as `wall`: a wall inside it, as in a maze, reads as `obstacle`."
            }
            Self::LaserMissesObjective => {
                "Headings are whole degrees, and from here even the best one makes the laser just miss \
                 the objective: it has to get nearer before it can see it."
            }
            Self::TurnsPastObjective => {
                "Its turns are so wide that the laser jumps over the objective, and never shows it."
            }
            Self::ObjectiveHidden => {
                "It faces the objective, but the laser meets something else first."
            }
        })
    }
}

/// The hints that hold for a robot where it is now, if it is in a loop.
pub(super) fn hints(runner: &Runner, others: impl Others) -> Vec<Hint> {
    let Some(cycle) = runner.cycle else {
        return Vec::new();
    };
    let Runner { physics, state, .. } = runner;
    let laser = |heading: Heading| physics.laser(&State { heading, ..*state }, others.clone());
    let objective = physics.level.objectives()[usize::from(state.target)];
    let offset = physics.to_objective(state, state.target.into());
    let scan = laser(state.heading).scan;
    let best = Heading::towards(offset);
    let shows = |heading: Heading| laser(heading).scan == Scan::Objective;

    let nodes = || runner.program.iter().flat_map(|program| program.nodes());
    let asks_for = |kind: Scan| {
        let wanted = Condition::LaserScan(kind);
        nodes().any(|node| matches!(node, Node::If { condition, .. } if condition == wanted))
    };
    let has_aimed = (nodes().zip(&runner.uses))
        .any(|(node, &uses)| node == Node::Action(Action::FaceObjective) && uses > 0);
    // Anything that the best heading meets before the objective's nearest point is in the way.
    let on_target = Ray::new(state.position.ticks(), best).meets_rect(objective) != Ray::NEVER;
    let is_hidden = !shows(best)
        && (on_target || laser(best).ticks().pow(2) < objective.square_to(state.position.ticks()));
    let all_headings = (0..360).map(Heading::from_degrees);
    let mut turned = std::iter::successors(Some(state.heading), |heading| {
        Some(heading.turned(physics.turn))
    })
    .take(360);
    let stays = cycle.kind != CycleKind::Roaming;
    let found = [
        (
            Hint::WallReadsAsObstacle,
            scan == Scan::Obstacle && asks_for(Scan::Wall),
        ),
        (
            Hint::LaserMissesObjective,
            stays
                && asks_for(Scan::Objective)
                && !is_hidden
                && !all_headings.into_iter().any(shows),
        ),
        (
            Hint::TurnsPastObjective,
            cycle.kind == CycleKind::Turning
                && asks_for(Scan::Objective)
                && !has_aimed
                && shows(best)
                && !turned.any(shows),
        ),
        (
            Hint::ObjectiveHidden,
            stays && state.heading == best && is_hidden,
        ),
    ];
    found
        .into_iter()
        .filter_map(|(hint, holds)| holds.then_some(hint))
        .collect()
}
