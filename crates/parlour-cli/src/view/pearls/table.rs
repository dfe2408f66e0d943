//! A game of Pearls between the user and the computer, apart from how it is shown.

use parlour::pearls::{
    Convention, Game, Match, Move, MoveError, Opponent, Player, Position, SolveError, Solver,
    SolverOptions, Strength,
};

pub(crate) struct Table {
    played: Match,
    user: Player,
    solver: Solver,
    opponent: Opponent,
    wants_hint: bool,
    /// The work that the question at hand has taken.
    work: u64,
    /// What has happened since the user last acted.
    news: Vec<String>,
    hint: Option<Move>,
}

impl Table {
    pub(crate) fn new(game: Game, rows: Position, user: Player, opponent: Opponent) -> Self {
        Self {
            solver: Solver::with_options(
                game.clone(),
                SolverOptions::new().budget(Solver::FRAME_BUDGET),
            ),
            played: Match::new(game, rows),
            user,
            opponent,
            wants_hint: false,
            work: 0,
            news: Vec::new(),
            hint: None,
        }
    }

    pub(super) fn played(&self) -> &Match {
        &self.played
    }

    pub(super) fn rows(&self) -> &[u64] {
        self.played.position().rows()
    }

    pub(super) fn strength(&self) -> Strength {
        self.opponent.strength()
    }

    /// The game and its goal, in words.
    pub(super) fn rules(&self) -> String {
        let game = self.played.game();
        let goal = match game.convention() {
            Convention::Normal => "wins",
            _ => "loses",
        };
        format!("{game}: who moves last {goal}")
    }

    pub(super) fn user_has_won(&self) -> Option<bool> {
        self.played.winner().map(|winner| winner == self.user)
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.played.winner().is_none() && (self.wants_hint || self.played.turn() != self.user)
    }

    pub(super) fn take_news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.news)
    }

    pub(super) fn take_hint(&mut self) -> Option<Move> {
        self.hint.take()
    }

    /// Makes the user's move, or says why not. Returns whether it was made.
    pub(super) fn play(&mut self, mv: Move) -> bool {
        if self.played.winner().is_some() || self.played.turn() != self.user {
            return false;
        }
        let result = self.make(mv);
        self.news.push(match &result {
            Ok(()) => format!("You {mv}."),
            Err(error) => format!("Not a move: {error}."),
        });
        result.is_ok()
    }

    /// The same for a move as it was typed.
    pub(super) fn play_text(&mut self, text: &str) -> bool {
        match text.parse() {
            Ok(mv) => self.play(mv),
            Err(error) => {
                self.news.push(format!("Not a move: {}.", error.kind));
                false
            }
        }
    }

    pub(super) fn ask_for_hint(&mut self) {
        self.wants_hint = self.played.winner().is_none() && self.played.turn() == self.user;
    }

    /// Takes back the user's last move, and the reply to it.
    pub(super) fn undo(&mut self) {
        if self.played.moves().len() <= usize::from(self.user == Player::Second) {
            return self
                .news
                .push("There is no move of yours to take back.".into());
        }
        while self.played.undo().is_some() && self.played.turn() != self.user {}
        self.drop_question();
        self.news.push("Your move is taken back.".into());
    }

    pub(super) fn restart(&mut self) {
        while self.played.undo().is_some() {}
        self.drop_question();
    }

    /// Does one slice of the work on the computer's move or on a hint.
    pub(super) fn think(&mut self) {
        if !self.is_thinking() {
            return;
        }
        let position = self.played.position();
        let before = self.solver.work();
        let answer = if self.wants_hint {
            self.solver.winning_move(position)
        } else {
            self.opponent.choose(&mut self.solver, position)
        };
        self.work += self.solver.work() - before;
        if answer == Err(SolveError::Budget) && self.work < Solver::DEFAULT_BUDGET {
            return;
        }
        if self.wants_hint {
            self.give_hint(answer);
        } else {
            self.reply(answer);
        }
    }

    fn give_hint(&mut self, answer: Result<Option<Move>, SolveError>) {
        self.drop_question();
        self.news.push(match &answer {
            Ok(Some(mv)) => format!("Hint: {mv}."),
            Ok(None) => "Hint: no move wins against perfect play.".into(),
            Err(error) => format!("No hint: {error}."),
        });
        self.hint = answer.ok().flatten();
    }

    fn reply(&mut self, answer: Result<Option<Move>, SolveError>) {
        let chosen = answer.unwrap_or_else(|error| {
            self.news.push(format!("The computer guesses, as {error}."));
            self.played.game().fallback_move(self.played.position())
        });
        let mv = chosen.expect("a game that is not over has a move");
        self.make(mv).expect("the solver's moves are legal");
        self.news.push(format!("The computer's move: {mv}."));
    }

    fn make(&mut self, mv: Move) -> Result<(), MoveError> {
        self.played.play(mv)?;
        self.drop_question();
        Ok(())
    }

    fn drop_question(&mut self) {
        self.wants_hint = false;
        self.work = 0;
    }
}

/// The last words of a game.
pub(super) fn verdict(user_has_won: bool) -> &'static str {
    if user_has_won {
        "You win."
    } else {
        "The computer wins."
    }
}
