//! Several heap games as one, whose heaps are those of the first, then those of the next, and so on.

use crate::game::Game;

/// The largest heap that a sum may have where different games must be joined.
pub(super) const MAX_JOINED: u64 = 1 << 12;

#[derive(Clone, Debug)]
pub(super) struct Joined {
    games: Vec<Game>,
    /// Heap `n` of a game is heap `offset + n` here. The last game's heaps go on without end.
    offsets: Vec<u64>,
}

impl Joined {
    /// Joins games, each given with the largest heap that is needed of it.
    pub(super) fn new(terms: impl IntoIterator<Item = (Game, u64)>) -> Self {
        let mut games = Vec::new();
        let mut offsets = Vec::new();
        let mut offset = 0;
        for (game, largest) in terms {
            games.push(game);
            offsets.push(offset);
            offset += largest;
        }
        Self { games, offsets }
    }

    /// Whether it has the heaps up to the `largest` of each game.
    pub(super) fn holds(&self, largest: &[u64]) -> bool {
        let sizes = self.offsets.windows(2).map(|pair| pair[1] - pair[0]);
        sizes.zip(largest).all(|(held, &needed)| needed <= held)
    }

    /// The joined heap for a heap of one of the games.
    pub(super) fn heap(&self, game: usize, size: u64) -> u64 {
        if size == 0 {
            0
        } else {
            self.offsets[game] + size
        }
    }

    /// The size of a joined heap in its own game.
    pub(super) fn own_size(&self, heap: u64) -> u64 {
        heap - self.offsets[self.game_of(heap)]
    }

    fn game_of(&self, heap: u64) -> usize {
        self.offsets
            .partition_point(|&offset| offset < heap)
            .saturating_sub(1)
    }

    /// The joined game, under any convention. A heap's moves keep their order.
    pub(super) fn game(&self) -> Game {
        if self.games.len() <= 1 {
            return self.games.first().cloned().unwrap_or_default();
        }
        let joined = self.clone();
        Game::from_fn(move |heap| {
            let at = joined.game_of(heap);
            let offset = joined.offsets[at];
            let options = joined.games[at].rule.owned_options(heap - offset);
            options.map(move |parts| parts.into_iter().map(move |part| part + offset))
        })
    }
}
