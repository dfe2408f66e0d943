//! A duel as it is played: setting up, taking turns or watching.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use parlour::life::{
    Cell, Duel, DuelForm, DuelMove, DuelOpponent, DuelOptions, Pattern, Player, Rect, Rule,
};
use ratatui::crossterm::event::KeyCode;

use crate::console::counted;
use crate::view::pace::Pace;
use crate::view::page::Keys;
use crate::view::terminal::direction;

pub(super) type Place = (i64, i64);

/// How long the computer waits, so that the generation before its move can be seen.
const COURTESY: Duration = Duration::from_millis(700);

/// The computer may work as long on its set-up as on this many moves.
const SET_UP_MOVES: u64 = 10;

/// The side that no person plays.
pub(crate) struct Computer {
    pub(crate) side: Player,
    pub(crate) opponent: DuelOpponent,
    /// The work that it may spend on a move.
    pub(crate) budget: u64,
}

/// Where a duel starts from.
pub(crate) enum Start {
    Ready(Duel),
    /// Each side draws at most so many cells in its half, unseen by the other.
    Drawn {
        cells: u64,
        options: DuelOptions,
    },
}

pub(super) struct SetUp {
    pub(super) player: Player,
    pub(super) drawn: BTreeSet<Place>,
    pub(super) most: u64,
    hidden: Vec<Cell>,
    options: DuelOptions,
}

pub(super) struct DuelView {
    /// An empty board during the set-up.
    pub(super) duel: Duel,
    pub(super) set_up: Option<SetUp>,
    computer: Option<Computer>,
    pub(super) cursor: Place,
    /// The halves of the move that is being chosen.
    pub(super) add: Option<Place>,
    pub(super) remove: Option<Place>,
    pub(super) pace: Pace,
    pub(super) playing: bool,
    waited: Duration,
    pub(super) message: String,
    /// Whether quitting has been asked about, as a set-up would be lost.
    warned: bool,
    pub(super) closed: bool,
}

impl DuelView {
    pub(super) fn new(start: Start, mut computer: Option<Computer>) -> Result<Self> {
        let (duel, set_up) = match start {
            Start::Ready(duel) => (duel, None),
            Start::Drawn { cells, options } => {
                let (duel, set_up) = SetUp::new(cells, options, computer.as_mut())?;
                (duel, Some(set_up))
            }
        };
        let cursor = set_up
            .as_ref()
            .map_or((0, 0), |set_up| middle(duel.half(set_up.player)));
        Ok(Self {
            duel,
            set_up,
            computer,
            cursor,
            add: None,
            remove: None,
            pace: Pace::new(3, 10),
            playing: false,
            waited: Duration::ZERO,
            message: String::new(),
            warned: false,
            closed: false,
        })
    }

    pub(super) fn keys(&self) -> Keys {
        match self.duel.form() {
            _ if self.set_up.is_some() => &[
                ("←↑↓→", "cursor"),
                ("Enter", "draw, erase"),
                ("d", "done"),
                ("q", "quit"),
            ],
            DuelForm::Turns => &[
                ("←↑↓→", "cursor"),
                ("Enter", "choose a cell"),
                ("Esc", "choose again"),
                ("u", "undo"),
                ("q", "quit"),
            ],
            _ => &[
                ("Space", "play, pause"),
                ("n b", "step, back"),
                ("+ -", "speed"),
                ("q", "quit"),
            ],
        }
    }

    /// What a side is called.
    pub(super) fn name(&self, player: Player) -> &'static str {
        match (&self.computer, player) {
            (Some(computer), _) if computer.side == player => "Computer",
            (Some(_), _) => "You",
            (None, Player::First) => "Player 1",
            (None, Player::Second) => "Player 2",
        }
    }

    pub(super) fn is_computers_turn(&self) -> bool {
        self.computer
            .as_ref()
            .is_some_and(|computer| self.duel.turn() == Some(computer.side))
    }

    pub(super) fn key(&mut self, key: KeyCode) {
        self.message.clear();
        if let Err(error) = self.obey(key) {
            self.message = format!("Not allowed: {error}.");
        }
    }

    fn obey(&mut self, key: KeyCode) -> Result<()> {
        let watching = self.set_up.is_none() && self.duel.form() == DuelForm::Watch;
        let drawn = self.set_up.as_ref().is_some_and(|set_up| {
            !set_up.drawn.is_empty() || (self.computer.is_none() && !set_up.hidden.is_empty())
        });
        let warned = std::mem::take(&mut self.warned);
        match key {
            KeyCode::Char('q') if drawn && !warned => {
                self.message = "Press q again to drop the set-up.".into();
                self.warned = true;
            }
            KeyCode::Char('q') => self.closed = true,
            KeyCode::Char(' ') if watching => self.playing = !self.playing,
            KeyCode::Char('n') if watching => {
                self.playing = false;
                self.duel.step()?;
            }
            KeyCode::Char('+' | '=') => self.pace.faster(),
            KeyCode::Char('-') => self.pace.slower(),
            KeyCode::Char('u' | 'b') => self.undo()?,
            KeyCode::Char('d') => self.finish_side()?,
            KeyCode::Enter | KeyCode::Char(' ') => self.choose()?,
            KeyCode::Esc => self.drop_choice(),
            _ => {
                let (dx, dy) = direction(key).unwrap_or_default();
                self.point_at((self.cursor.0 + dx, self.cursor.1 + dy));
            }
        }
        Ok(())
    }

    /// Moves the cursor, and returns whether the place is on the board.
    pub(super) fn point_at(&mut self, (x, y): Place) -> bool {
        let inside = self.duel.board().contains(x, y);
        if inside {
            self.cursor = (x, y);
        }
        inside
    }

    pub(super) fn pass(&mut self, elapsed: Duration) {
        if let Some(exponent) = self.pace.leap(elapsed)
            && self.playing
        {
            for _ in 0..1 << exponent {
                if self.duel.step().is_err() {
                    self.playing = false;
                    break;
                }
            }
        }
        self.waited = if self.is_computers_turn() {
            self.waited + elapsed
        } else {
            Duration::ZERO
        };
        if let Some(computer) = &mut self.computer
            && self.waited >= COURTESY
        {
            let mv = computer
                .opponent
                .choose(&self.duel, computer.budget)
                .expect("it is its turn");
            self.duel.play(mv).expect("the computer's moves are legal");
            self.message = format!("Computer: {mv}.");
            self.waited = Duration::ZERO;
        }
    }

    fn choose(&mut self) -> Result<()> {
        let (x, y) = self.cursor;
        if let Some(set_up) = &mut self.set_up {
            ensure!(
                self.duel.half(set_up.player).contains(x, y),
                "that is not your half"
            );
            if !set_up.drawn.remove(&(x, y)) {
                ensure!(
                    (set_up.drawn.len() as u64) < set_up.most,
                    "you have only {}",
                    counted(set_up.most, "cell")
                );
                set_up.drawn.insert((x, y));
            }
            return Ok(());
        }
        let Some(player) = self.duel.turn().filter(|_| !self.is_computers_turn()) else {
            return Ok(());
        };
        match self.duel.get(x, y) {
            None => self.add = Some((x, y)),
            Some(owner) if owner == player => bail!("that cell is your own"),
            Some(_) => self.remove = Some((x, y)),
        }
        if let Some((add, remove)) = self.add.zip(self.remove) {
            self.drop_choice();
            self.duel.play(DuelMove::new(add, remove))?;
        }
        Ok(())
    }

    fn drop_choice(&mut self) {
        self.add = None;
        self.remove = None;
    }

    /// Takes back a step, or a person's move with the computer's reply.
    fn undo(&mut self) -> Result<()> {
        let is_undone = match (&self.computer, self.duel.form()) {
            (Some(computer), DuelForm::Turns) => self.duel.take_back(computer.side.other()),
            _ => self.duel.undo(),
        };
        ensure!(is_undone, "there is nothing to take back");
        self.drop_choice();
        self.playing = false;
        Ok(())
    }

    /// Hands the set-up to the second person, or starts the duel.
    fn finish_side(&mut self) -> Result<()> {
        let Some(set_up) = &mut self.set_up else {
            return Ok(());
        };
        ensure!(!set_up.drawn.is_empty(), "draw at least one cell");
        let state = set_up.player.state();
        let drawn = std::mem::take(&mut set_up.drawn);
        set_up
            .hidden
            .extend(drawn.into_iter().map(|(x, y)| Cell { x, y, state }));
        if self.computer.is_none() && set_up.player == Player::First {
            set_up.player = Player::Second;
            self.cursor = middle(self.duel.half(Player::Second));
        } else {
            let rule = self.duel.to_pattern().rule().clone();
            let both = Pattern::from_cells(rule, set_up.hidden.iter().copied());
            self.duel = Duel::new(&both, set_up.options)?;
            self.set_up = None;
        }
        Ok(())
    }
}

impl SetUp {
    /// An empty board, and a set-up in which the computer, if it plays, has drawn its side.
    fn new(
        most: u64,
        options: DuelOptions,
        computer: Option<&mut Computer>,
    ) -> Result<(Duel, Self)> {
        let nothing = Pattern::from_cells(Rule::default(), [] as [Cell; 0]);
        let board = Duel::from_sides(&nothing, &nothing, options)?;
        let mut player = Player::First;
        let mut hidden = Vec::new();
        if let Some(Computer {
            side,
            opponent,
            budget,
        }) = computer
        {
            let mut sides = [nothing.clone(), nothing];
            let drawn = opponent.set_up(most, options, SET_UP_MOVES * *budget);
            sides[*side as usize] =
                drawn.with_context(|| format!("a side cannot draw {most} cells"))?;
            hidden.extend(
                Duel::from_sides(&sides[0], &sides[1], options)?
                    .to_pattern()
                    .cells(),
            );
            player = side.other();
        }
        Ok((
            board,
            Self {
                player,
                drawn: BTreeSet::new(),
                most,
                hidden,
                options,
            },
        ))
    }
}

fn middle(rect: Rect) -> Place {
    (
        rect.x() + rect.width() as i64 / 2,
        rect.y() + rect.height() as i64 / 2,
    )
}
