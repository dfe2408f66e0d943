//! Any finite impartial game as a heap game, so that it has a misère quotient.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use super::impartial::{Impartial, components};
use super::search::SearchOptions;
use crate::budget::{Budget, Metered, SolveError, fits};
use crate::game::Game;
use crate::position::Position;

/// Upper bounds on the bytes for a part of an option, for an option, and for a component apart from
/// its position, with the copies that numbering them makes.
const PART_BYTES: usize = 24;
const OPTION_BYTES: usize = 100;
const COMPONENT_BYTES: usize = 200;

/// Every component that can arise from a position of your own game, numbered as a heap.
///
/// The [`heap_game`](Self::heap_game) plays as any sum of them does, so a
/// [`QuotientSearch`](crate::QuotientSearch) up to the [`last_heap`](Self::last_heap) finds the
/// game's misère quotient, and a [`Solver`](crate::Solver) plays it.
///
/// ```
/// # use pearls_core::*;
/// // A rook that moves towards the corner of a board of 3 x 3.
/// let rook = FnGame::new(Convention::Misere, |&(x, y): &(u8, u8)| {
///     (0..x).map(move |x| (x, y)).chain((0..y).map(move |y| (x, y)))
/// });
/// let catalog = Catalog::new(rook, &(2, 2), SearchOptions::new())?;
/// let options = QuotientOptions::new().up_to(catalog.last_heap());
/// let mut search = QuotientSearch::new(catalog.heap_game(), options);
/// let quotient = search.run(QuotientSearch::DEFAULT_BUDGET)?;
/// let many_rooks = catalog.rows(&[(2, 1); 100]).expect("these can arise");
/// assert_eq!((quotient.order(), quotient.outcome(&many_rooks)), (6, Some(Outcome::Losing)));
/// # Ok::<(), SolveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Catalog<G: Impartial> {
    game: G,
    heap_game: Game,
    /// A component with no move is heap 0.
    heaps: HashMap<G::Position, u64, BuildHasherDefault<DefaultHasher>>,
    last_heap: u64,
}

impl<G: Impartial> Catalog<G> {
    /// Lists the components of `start` and of all that follows from it, within the options' limits.
    ///
    /// # Errors
    ///
    /// If a limit is passed, or the game circles. No work is kept: a game that is too large to
    /// list in one call is far too large for a quotient.
    pub fn new(game: G, start: &G::Position, limits: SearchOptions) -> Result<Self, SolveError> {
        let mut budget = Budget::new(limits.budget);
        let mut bytes = 0;
        let mut numbers = HashMap::<_, u64, _>::default();
        let mut found = Vec::new();
        let mut number = |position, found: &mut Vec<G::Position>| {
            let mut parts = Vec::new();
            for part in components(&game, position) {
                bytes += PART_BYTES;
                parts.push(*numbers.entry(part).or_insert_with_key(|part| {
                    bytes += COMPONENT_BYTES
                        + 6 * size_of::<G::Position>()
                        + 2 * game.allocated_bytes(part);
                    found.push(part.clone());
                    found.len() as u64 - 1
                }));
            }
            bytes += OPTION_BYTES;
            budget.check()?;
            budget.charge(1);
            fits(bytes as u64, limits.memory_limit)?;
            Ok::<_, SolveError>(parts)
        };
        number(start.clone(), &mut found)?;
        let mut options: Vec<Vec<Vec<u64>>> = Vec::new();
        while let Some(position) = found.get(options.len()).cloned() {
            let listed = game
                .options(&position)
                .map(|option| number(option, &mut found));
            options.push(listed.collect::<Result<_, _>>()?);
        }

        let (heap_of, last_heap) = rising_order(&options)?;
        let mut table = vec![Vec::new(); last_heap as usize + 1];
        for (mut options, &heap) in options.into_iter().zip(&heap_of) {
            for part in options.iter_mut().flatten() {
                *part = heap_of[*part as usize];
            }
            table[heap as usize] = options;
        }
        for number in numbers.values_mut() {
            *number = heap_of[*number as usize];
        }
        let table = Arc::new(table);
        let heap_game = Game::from_fn(move |heap| {
            let options = usize::try_from(heap).ok().and_then(|heap| table.get(heap));
            options.cloned().unwrap_or_default()
        });
        let heap_game = heap_game.with_convention(game.convention());
        Ok(Self {
            game,
            heap_game,
            heaps: numbers,
            last_heap,
        })
    }

    /// The game that was listed.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The same game on heaps. A heap's moves are its component's options, in their order.
    pub fn heap_game(&self) -> &Game {
        &self.heap_game
    }

    /// The number of components that have a move.
    pub fn last_heap(&self) -> u64 {
        self.last_heap
    }

    /// The heaps of a sum of positions; `None` if one has a component that is not listed.
    pub fn rows(&self, positions: &[G::Position]) -> Option<Position> {
        let parts = positions
            .iter()
            .flat_map(|whole| components(&self.game, whole.clone()));
        parts.map(|part| self.heaps.get(&part).copied()).collect()
    }
}

/// Numbers the components so that every option's parts come first. Returns the last number too.
fn rising_order(options: &[Vec<Vec<u64>>]) -> Result<(Vec<u64>, u64), SolveError> {
    let mut parents = vec![Vec::new(); options.len()];
    let mut waiting = vec![0; options.len()];
    for (parent, options) in options.iter().enumerate() {
        for &part in options.iter().flatten() {
            parents[part as usize].push(parent);
            waiting[parent] += 1;
        }
    }
    let mut ready = Vec::from_iter((0..options.len()).filter(|&at| waiting[at] == 0));
    let mut heap_of = vec![0; options.len()];
    let mut last = 0;
    let mut done = 0;
    while let Some(&next) = ready.get(done) {
        if !options[next].is_empty() {
            last += 1;
            heap_of[next] = last;
        }
        for &parent in &parents[next] {
            waiting[parent] -= 1;
            if waiting[parent] == 0 {
                ready.push(parent);
            }
        }
        done += 1;
    }
    if done < options.len() {
        Err(SolveError::Cycle)
    } else {
        Ok((heap_of, last))
    }
}
