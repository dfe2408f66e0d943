//! The computer as a player of duels.

use std::cmp::Reverse;

use parlour_base::{Budget, Random};

use super::board::{Board, Place};
use super::error::DuelError;
use super::game::Duel;
use super::options::{DuelForm, DuelOptions};
use super::player::{DuelMove, Player};
use crate::pattern::Pattern;
use crate::rule::Rule;

/// The generations that a move is followed for. The other side's moves blur anything later.
const MOVE_DEPTH: u32 = 4;

/// How many of the best adds and of the best removals are tried together.
const SHORTLIST: usize = 12;

/// The generations that a set-up is followed for.
const SET_UP_DEPTH: u32 = 200;

/// The score of a generation in which all the live cells are one player's.
const ALL: i64 = 1 << 20;

/// Added to the live cells that a lead is divided by, so that a large lead is worth more than a small
/// one of the same share.
const SMALL_LEAD_DISCOUNT: i64 = 4;

/// The most replies that are tried against a move. On a large board, all would take the whole budget.
const MAX_REPLIES: usize = 256;

/// The units of work in laying out one cell of a set-up.
const SET_UP_CELL_WORK: u64 = 8;

/// How well a [`DuelOpponent`] plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strength {
    /// It makes any legal move.
    Random,
    /// It tries a few moves.
    Easy,
    /// It tries every move that can matter, on a board of up to about 24 x 24 cells.
    Hard,
}

impl Strength {
    /// The budget to give [`DuelOpponent::choose`].
    pub const fn budget(self) -> u64 {
        match self {
            Self::Random => 0,
            Self::Easy => 5_000,
            Self::Hard => DuelOpponent::DEFAULT_BUDGET,
        }
    }
}

/// A computer player for a [`Duel`]. The same seed and calls give the same moves everywhere.
///
/// It follows each cell that it could add or remove for some generations, pairs the best of
/// them, and takes the pair that leaves it the most after the other side's most harmful removal.
/// The [module's page](crate::duel) has an example.
#[derive(Clone, Debug)]
pub struct DuelOpponent {
    random: Random,
}

impl DuelOpponent {
    /// The work of about 10 ms.
    pub const FRAME_BUDGET: u64 = 500_000;

    /// Its full strength on a board of up to about 24 x 24 cells.
    pub const DEFAULT_BUDGET: u64 = 1_000_000;

    /// The seed decides between moves that look equally good.
    pub fn new(seed: u64) -> Self {
        Self {
            random: Random::new(seed),
        }
    }

    /// A legal move for the player whose turn it is, if it is anyone's.
    ///
    /// The budget, in units of about 20 ns, sets its [strength](Strength::budget). With 0 it plays at
    /// random, and 500,000 is all that it can use on the default board.
    pub fn choose(&mut self, duel: &Duel, budget: u64) -> Option<DuelMove> {
        let board = &*duel.board;
        let player = duel.turn()?;
        let mut shuffled = |owner| {
            let mut places: Vec<_> = board.places(owner).collect();
            self.random.shuffle(&mut places);
            places
        };
        let mut adds = shuffled(None);
        let removes = shuffled(Some(player.other()));
        if budget > 0 {
            // A cell added far from all others just dies, so it is enough to try one such place.
            let far = adds.iter().copied().find(|&at| !board.is_near_life(at));
            adds.retain(|&at| board.is_near_life(at) || Some(at) == far);
        }
        let weigh = |add, remove, budget: &mut Budget| {
            let mut next = board.clone();
            next.play(player, add, remove);
            evaluate(next, player, MOVE_DEPTH, budget)
        };
        // Each of the four rounds below gets an equal share.
        let share = budget / 4;
        let adds = best(adds, share, |add, budget| weigh(Some(add), None, budget));
        let removes = best(removes, share, |at, budget| weigh(None, Some(at), budget));
        let pairs = adds
            .iter()
            .flat_map(|&add| removes.iter().map(move |&at| (add, at)));
        let pairs = best(pairs.collect(), share, |(add, remove), budget| {
            weigh(Some(add), Some(remove), budget)
        });
        let pairs = best(pairs, share, |(add, remove), budget| {
            let mut next = board.clone();
            next.play(player, Some(add), Some(remove));
            after_reply(&next, player, budget)
        });
        let &(add, remove) = pairs.first()?;
        Some(DuelMove::new(
            board.coordinates(add),
            board.coordinates(remove),
        ))
    }

    /// A pattern of `cells` cells for either side of [`Duel::from_sides`], made without seeing the
    /// other: the winner of a knock-out among as many random ones as the budget allows.
    ///
    /// # Errors
    ///
    /// If the options are out of range, or half of the board has fewer cells.
    ///
    /// ```
    /// # use life_core::{DuelOpponent, DuelOptions};
    /// let side = DuelOpponent::new(7).set_up(12, DuelOptions::new(), 10_000)?;
    /// assert_eq!(side.population(), 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_up(
        &mut self,
        cells: u64,
        options: DuelOptions,
        budget: u64,
    ) -> Result<Pattern, DuelError> {
        let (board, _) = options.build()?;
        let width = options.width / 2;
        let height = options.height;
        if cells > u64::from(width * height) {
            return Err(DuelError::NoRoom { width, height });
        }
        // The smallest square corner of the half that the cells fill no more than half of.
        let mut room: Vec<_> = board
            .places(None)
            .filter(|at| at.0 < width as usize)
            .collect();
        room.sort_by_key(|&(x, y)| x.max(y));
        room.truncate(2 * cells as usize);
        let mut entrant = || {
            self.random.shuffle(&mut room);
            let places = room[..cells as usize].iter();
            Pattern::from_cells(Rule::default(), places.map(|&(x, y)| (x as i64, y as i64)))
        };
        // The entrants that are still in, each with the rounds that it has won, most first. A new one
        // plays the last of them for as long as both have won equally many.
        let mut winners = vec![(0, entrant())];
        let options = options.form(DuelForm::Watch);
        let budget = &mut Budget::new(budget);
        while !budget.is_spent() && cells > 0 {
            let mut rounds = 0;
            let mut winner = entrant();
            while let Some((_, rival)) = winners.pop_if(|top| top.0 == rounds) {
                let board = Duel::from_sides(&rival, &winner, options)?.board;
                budget.spend(SET_UP_CELL_WORK * cells);
                if evaluate((*board).clone(), Player::First, SET_UP_DEPTH, budget) > 0 {
                    winner = rival;
                }
                rounds += 1;
            }
            winners.push((rounds, winner));
        }
        Ok(winners.swap_remove(0).1)
    }
}

/// The best few of the candidates that the budget lets it weigh, best first. The first is kept
/// even if none is weighed.
fn best<T: Copy>(candidates: Vec<T>, budget: u64, weigh: impl Fn(T, &mut Budget) -> i64) -> Vec<T> {
    let mut budget = Budget::new(budget);
    let mut scores = Vec::new();
    for &candidate in &candidates {
        if budget.is_spent() {
            break;
        }
        scores.push(weigh(candidate, &mut budget));
    }
    if scores.is_empty() {
        return candidates.into_iter().take(1).collect();
    }
    let shortlist = ranking(&scores).into_iter().take(SHORTLIST);
    shortlist.map(|index| candidates[index]).collect()
}

/// The indices of the scores, highest first. Equal scores keep their order.
fn ranking(scores: &[i64]) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..scores.len()).collect();
    indices.sort_by_key(|&index| Reverse(scores[index]));
    indices
}

/// The player's lead as a share of the live cells, summed over this and the coming generations.
/// An end counts for all the generations that are left.
fn evaluate(mut board: Board, player: Player, depth: u32, budget: &mut Budget) -> i64 {
    let mut score = 0;
    for left in (1..=i64::from(depth)).rev() {
        budget.spend(1 + board.size().1 as u64);
        let [mine, theirs] = [player, player.other()].map(|one| i64::from(board.population(one)));
        if mine == 0 || theirs == 0 {
            return score + left * ALL * (mine - theirs).signum();
        }
        score += ALL * (mine - theirs) / (mine + theirs + SMALL_LEAD_DISCOUNT);
        board.step();
    }
    score
}

/// The score once the other side has removed the cell that hurts most.
fn after_reply(board: &Board, player: Player, budget: &mut Budget) -> i64 {
    let now = evaluate(board.clone(), player, MOVE_DEPTH, budget);
    if board.population(player.other()) == 0 {
        return 2 * now;
    }
    let reply = |remove: Place| {
        let mut next = board.clone();
        next.play(player.other(), None, Some(remove));
        evaluate(next, player, MOVE_DEPTH, budget)
    };
    let replies = board.places(Some(player)).take(MAX_REPLIES);
    now + replies.map(reply).min().unwrap_or(now)
}
