//! A duel: setting it up, its moves and its end.

use std::sync::Arc;

use parlour_base::Random;

use super::board::{Board, Place};
use super::error::DuelError;
use super::options::{DuelForm, DuelOptions};
use super::player::{DuelMove, DuelOutcome, Player};
use crate::geometry::{Cell, Rect};
use crate::hash::{self, Map};
use crate::pattern::Pattern;
use crate::rule::Rule;

/// Life for two. Live cells have two colours, and a newborn takes that of most of its parents.
///
/// A player wins as soon as all the live cells are theirs. Extinction or a repeat is a draw. The
/// board is centred on (0, 0), as bounded grids are. A generation takes time in proportion to the
/// board's height, and is kept, at 32 bytes a row.
///
/// ```
/// # use life_core::{Duel, DuelMove, DuelOptions, DuelOutcome, Player};
/// let (block, pair) = ("2o$2o!".parse()?, "2o!".parse()?);
/// let mut duel = Duel::from_sides(&block, &pair, DuelOptions::new())?;
/// assert_eq!(duel.get(4, 0), Some(Player::Second));
/// assert!(duel.play(DuelMove::new((0, 5), (0, 0))).is_err()); // Nothing to remove there.
/// duel.play(DuelMove::new((0, 5), (4, 0)))?;
/// assert_eq!(duel.outcome(), Some(DuelOutcome::Won(Player::First)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Duel {
    rule: Rule,
    options: DuelOptions,
    pub(super) board: Arc<Board>,
    past: Vec<Arc<Board>>,
    /// The boards of `past`, each with whether the second player was to move, to tell a repeat.
    seen: Map<(Arc<Board>, bool), ()>,
    moves: Vec<DuelMove>,
}

impl Duel {
    /// Starts from a pattern whose states 1 and 2 are the players' cells. If its rule has a bounded
    /// grid then that is the board, whatever the options say.
    ///
    /// # Errors
    ///
    /// If the options are out of range, or the pattern has other states, does not lie on the board,
    /// or leaves no cell to add.
    ///
    /// ```
    /// # use life_core::{Duel, DuelOptions, Player};
    /// let position = "x = 3, y = 1, rule = Immigration\nABB!".parse()?;
    /// assert_eq!(Duel::new(&position, DuelOptions::new())?.population(Player::Second), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(pattern: &Pattern, options: DuelOptions) -> Result<Self, DuelError> {
        let options = options.on_grid(pattern.rule().grid())?;
        let (mut board, rule) = options.build()?;
        let width = options.width;
        let height = options.height;
        let placed = (pattern.clone()).with_rule(pattern.rule().clone().with_grid(rule.grid()));
        let no_room = DuelError::NoRoom { width, height };
        if !placed.is_on_grid() {
            return Err(no_room);
        }
        for Cell { x, y, state } in placed.cells() {
            let owner = match state {
                1 => Player::First,
                2 => Player::Second,
                _ => return Err(DuelError::State { state }),
            };
            board.set(board.place((x, y)).ok_or(no_room)?, Some(owner));
        }
        Self::start(board, rule, options)
    }

    /// Starts with the first player's pattern in the middle of the board's left half and the
    /// second's in that of the right half. Their rules, states and positions do not matter.
    ///
    /// # Errors
    ///
    /// If the options are out of range, a pattern is larger than its half, or no cell is left to add.
    pub fn from_sides(
        first: &Pattern,
        second: &Pattern,
        options: DuelOptions,
    ) -> Result<Self, DuelError> {
        let (mut board, rule) = options.build()?;
        let width = options.width / 2;
        let height = options.height;
        for (player, pattern) in [(Player::First, first), (Player::Second, second)] {
            let Some(bounds) = pattern.bounds() else {
                continue;
            };
            let rect = (bounds.to_rect())
                .filter(|rect| rect.width() <= width.into() && rect.height() <= height.into())
                .ok_or(DuelError::NoRoom { width, height })?;
            let margin = (u64::from(width) - rect.width()) / 2;
            let left = match player {
                Player::First => margin,
                Player::Second => u64::from(options.width) - margin - rect.width(),
            };
            let top = u64::from(height) / 2 - rect.height() / 2;
            for cell in pattern.cells() {
                let x = left + cell.x.abs_diff(rect.x());
                let y = top + cell.y.abs_diff(rect.y());
                board.set((x as usize, y as usize), Some(player));
            }
        }
        Self::start(board, rule, options)
    }

    /// Starts with a third of each half filled at random. In a duel of turns the second player's
    /// half is the first's turned about the centre, which is fair; a watched one would then always
    /// be drawn, so there each side only has as many cells as the other.
    ///
    /// # Errors
    ///
    /// If the options are out of range.
    ///
    /// ```
    /// # use life_core::{Duel, DuelOptions, Player};
    /// let duel = Duel::random(1, DuelOptions::new())?;
    /// assert_eq!(duel.population(Player::First), duel.population(Player::Second));
    /// assert_eq!((duel.turn(), duel.outcome()), (Some(Player::First), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn random(seed: u64, options: DuelOptions) -> Result<Self, DuelError> {
        let (mut board, rule) = options.build()?;
        let (width, height) = board.size();
        let mut half: Vec<Place> = board.places(None).filter(|at| at.0 < width / 2).collect();
        let mut random = Random::new(seed);
        let cells = half.len() / 3;
        random.shuffle(&mut half);
        for &place in &half[..cells] {
            board.set(place, Some(Player::First));
        }
        if options.form == DuelForm::Watch {
            random.shuffle(&mut half);
        }
        for &(x, y) in &half[..cells] {
            board.set((width - 1 - x, height - 1 - y), Some(Player::Second));
        }
        Self::start(board, rule, options)
    }

    fn start(board: Board, rule: Rule, options: DuelOptions) -> Result<Self, DuelError> {
        // No later generation is full: a cell with eight neighbours dies.
        if options.form == DuelForm::Turns && board.places(None).next().is_none() {
            return Err(DuelError::Full);
        }
        Ok(Self {
            rule,
            options,
            board: Arc::new(board),
            past: Vec::new(),
            seen: hash::map(),
            moves: Vec::new(),
        })
    }

    /// The cells that the board covers.
    pub fn board(&self) -> Rect {
        let (x, y) = self.board.coordinates((0, 0));
        Rect::new(x, y, self.options.width.into(), self.options.height.into())
    }

    /// The part of the board in which a player sets up. An odd middle column is nobody's.
    pub fn half(&self, player: Player) -> Rect {
        let board = self.board();
        let width = board.width() / 2;
        let skipped = match player {
            Player::First => 0,
            Player::Second => board.width() - width,
        };
        Rect::new(board.x() + skipped as i64, board.y(), width, board.height())
    }

    /// The moves that have been played, in order.
    pub fn moves(&self) -> &[DuelMove] {
        &self.moves
    }

    /// Whether the players move, or only watch.
    pub fn form(&self) -> DuelForm {
        self.options.form
    }

    /// Whose a cell is; `None` if it is dead or off the board.
    pub fn get(&self, x: i64, y: i64) -> Option<Player> {
        self.board.get(self.board.place((x, y))?)
    }

    /// How many cells a player has.
    pub fn population(&self, player: Player) -> u64 {
        self.board.population(player).into()
    }

    /// How many turns or steps there have been.
    pub fn generation(&self) -> u64 {
        self.past.len() as u64
    }

    /// Who is to move; `None` if the duel is over or only watched.
    pub fn turn(&self) -> Option<Player> {
        let player = if self.second_moves() {
            Player::Second
        } else {
            Player::First
        };
        (self.form() == DuelForm::Turns && self.outcome().is_none()).then_some(player)
    }

    /// How the duel ended, once it has.
    pub fn outcome(&self) -> Option<DuelOutcome> {
        match [Player::First, Player::Second].map(|player| self.population(player)) {
            [0, 0] => Some(DuelOutcome::Extinct),
            [_, 0] => Some(DuelOutcome::Won(Player::First)),
            [0, _] => Some(DuelOutcome::Won(Player::Second)),
            _ if self.seen.contains_key(&self.position()) => Some(DuelOutcome::Repeated),
            _ => (self.generation() >= self.options.generation_limit).then_some(DuelOutcome::Limit),
        }
    }

    /// Makes a move for the player whose turn it is, and then runs a generation, unless the move
    /// has won by removing the opponent's last cell.
    ///
    /// # Errors
    ///
    /// If the move is not legal, or the duel is over or only watched. Nothing has changed then.
    pub fn play(&mut self, mv: DuelMove) -> Result<(), DuelError> {
        let player = match self.form() {
            DuelForm::Turns => self.turn().ok_or(DuelError::Over),
            DuelForm::Watch => Err(DuelError::NoMoves),
        }?;
        let place = |(x, y)| self.board.place((x, y)).ok_or(DuelError::OffBoard { x, y });
        let add = place(mv.add())?;
        let remove = place(mv.remove())?;
        if self.board.get(add).is_some() {
            let (x, y) = mv.add();
            return Err(DuelError::Occupied { x, y });
        }
        if self.board.get(remove) != Some(player.other()) {
            let (x, y) = mv.remove();
            return Err(DuelError::NotTheirs { x, y });
        }
        self.begin_generation()
            .play(player, Some(add), Some(remove));
        self.moves.push(mv);
        Ok(())
    }

    /// Runs one generation of a duel that is only watched.
    ///
    /// # Errors
    ///
    /// If the duel is over, or is one of turns.
    ///
    /// ```
    /// # use life_core::{Duel, DuelForm, DuelOptions};
    /// let mut duel = Duel::random(1, DuelOptions::new().form(DuelForm::Watch))?;
    /// duel.step()?;
    /// assert_eq!(duel.generation(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step(&mut self) -> Result<(), DuelError> {
        if self.form() == DuelForm::Turns {
            return Err(DuelError::MoveNeeded);
        }
        if self.outcome().is_some() {
            return Err(DuelError::Over);
        }
        self.begin_generation().step();
        Ok(())
    }

    /// Takes back the last turn or step, and returns whether there was one.
    ///
    /// ```
    /// # use life_core::{Duel, DuelForm, DuelOptions};
    /// let mut duel = Duel::random(1, DuelOptions::new().form(DuelForm::Watch))?;
    /// duel.step()?;
    /// assert!(duel.undo() && !duel.undo());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> bool {
        let Some(board) = self.past.pop() else {
            return false;
        };
        self.board = board;
        self.seen.remove(&self.position());
        self.moves.pop();
        true
    }

    /// Takes back a player's last move, with any reply to it, and returns whether there was one.
    ///
    /// ```
    /// # use life_core::{Duel, DuelOpponent, DuelOptions, Player};
    /// let mut duel = Duel::random(1, DuelOptions::new())?;
    /// duel.play(DuelOpponent::new(7).choose(&duel, 0).ok_or("no move")?)?;
    /// assert!(!duel.take_back(Player::Second) && duel.take_back(Player::First));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn take_back(&mut self, player: Player) -> bool {
        let moves_before_first = usize::from(player == Player::Second);
        if self.moves.len() <= moves_before_first {
            return false;
        }
        self.undo();
        if self.turn() != Some(player) {
            self.undo();
        }
        true
    }

    /// The board as a pattern of the rule Immigration, on its grid, to draw or to save.
    ///
    /// ```
    /// # use life_core::{Duel, DuelOptions};
    /// let board = Duel::random(1, DuelOptions::new())?.to_pattern();
    /// assert_eq!(board.rule().to_string(), "Immigration:T20,20");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_pattern(&self) -> Pattern {
        let cells = [Player::First, Player::Second].map(|player| {
            self.board.places(Some(player)).map(move |place| {
                let (x, y) = self.board.coordinates(place);
                let state = player.state();
                Cell { x, y, state }
            })
        });
        Pattern::from_cells(self.rule.clone(), cells.into_iter().flatten())
            .with_generation(self.generation().into())
    }

    fn second_moves(&self) -> bool {
        self.form() == DuelForm::Turns && self.past.len() % 2 == 1
    }

    fn position(&self) -> (Arc<Board>, bool) {
        (Arc::clone(&self.board), self.second_moves())
    }

    /// Puts the present into the past, and gives a copy of it to change.
    fn begin_generation(&mut self) -> &mut Board {
        self.seen.insert(self.position(), ());
        self.past.push(Arc::clone(&self.board));
        Arc::make_mut(&mut self.board)
    }
}
