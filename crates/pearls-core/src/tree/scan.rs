//! Judging the options of one position in their order, to find its moves.

use super::goal::{Goal, LOST};
use super::impartial::Impartial;
use crate::budget::{Budget, Metered, SolveError, fits};

/// A search that finds the values of positions.
pub(crate) trait Engine<P> {
    /// A position's value for a goal, found within `room` bytes.
    fn value(
        &mut self,
        game: &impl Impartial<Position = P>,
        question: (Goal, P),
        room: u64,
        budget: &mut Budget,
    ) -> Result<u32, SolveError>;

    /// The work of listing one option.
    fn price(&self) -> u64;
}

/// Which options of a position are looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sought {
    /// Those that leave the opponent lost, until there are at least so many.
    Winners(usize),
    /// The first that is one move nearer the end.
    Best,
}

impl Sought {
    /// The goal by which options are judged.
    pub(crate) fn goal(self) -> Goal {
        match self {
            Self::Winners(_) => Goal::Outcome,
            Self::Best => Goal::Remoteness,
        }
    }
}

/// How far the options of the last position have been judged, so that a question can go on.
#[derive(Clone, Debug)]
pub(crate) struct Scan<P> {
    /// The position, the goal by which its options are judged, and the value that is looked for.
    question: Option<(P, Goal, u32)>,
    judged: usize,
    found: Vec<usize>,
}

impl<P: Clone + Eq> Scan<P> {
    pub(crate) fn new() -> Self {
        Self {
            question: None,
            judged: 0,
            found: Vec::new(),
        }
    }

    /// The places of the sought options among all of them.
    pub(crate) fn places(
        &mut self,
        engine: &mut impl Engine<P>,
        game: &impl Impartial<Position = P>,
        (sought, position): (Sought, &P),
        room: u64,
        budget: &mut Budget,
    ) -> Result<&[usize], SolveError> {
        let goal = sought.goal();
        let wanted = match sought {
            Sought::Winners(wanted) => wanted,
            Sought::Best => 1,
        };
        let value = match &self.question {
            Some((last, last_goal, value)) if last == position && *last_goal == goal => *value,
            _ => {
                let value = match sought {
                    Sought::Winners(_) => LOST,
                    Sought::Best => engine
                        .value(game, (goal, position.clone()), room, budget)?
                        .saturating_sub(1),
                };
                self.question = Some((position.clone(), goal, value));
                self.judged = 0;
                self.found.clear();
                value
            }
        };
        let mut options = game.options(position).skip(self.judged);
        while self.found.len() < wanted
            && let Some(option) = options.next()
        {
            budget.check()?;
            let held = 3 * size_of_val(&self.found[..]) as u64;
            fits(held, room)?;
            if engine.value(game, (goal, option), room - held, budget)? == value {
                self.found.push(self.judged);
            }
            self.judged += 1;
            budget.spend(engine.price());
        }
        Ok(&self.found)
    }
}

/// The items at some rising places, looking no further than the last.
pub(crate) fn pick<T>(
    items: impl Iterator<Item = T>,
    places: Vec<usize>,
) -> impl Iterator<Item = T> {
    let mut items = items.enumerate();
    let found = places
        .into_iter()
        .map_while(move |place| items.find(|&(at, _)| at == place));
    found.map(|(_, item)| item)
}
