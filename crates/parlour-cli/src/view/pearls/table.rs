//! A match against the computer, and the sentences that tell what happens in it.

use parlour::pearls::play::{ComputerMatch, Hint, Pick, PlayError, State};
use parlour::pearls::{Convention, Match, Move, Strength};

pub(crate) struct Table {
    game: ComputerMatch,
    wants_hint: bool,
    /// What has happened since the user last acted.
    news: Vec<String>,
    hint: Option<Move>,
}

impl Table {
    pub(crate) fn new(game: ComputerMatch) -> Self {
        Self {
            game,
            wants_hint: false,
            news: Vec::new(),
            hint: None,
        }
    }

    pub(super) fn played(&self) -> &Match {
        self.game.played()
    }

    pub(super) fn rows(&self) -> &[u64] {
        self.played().position().rows()
    }

    pub(super) fn strength(&self) -> Strength {
        self.game.strength()
    }

    /// The game's name and its goal, in a few words.
    pub(super) fn title(&self) -> String {
        let game = self.played().game();
        let goal = match game.convention() {
            Convention::Normal => "wins",
            Convention::Misere => "loses",
        };
        format!("{}: who moves last {goal}", game.title())
    }

    pub(super) fn user_has_won(&self) -> Option<bool> {
        match self.game.state() {
            State::UserWon => Some(true),
            State::ComputerWon => Some(false),
            State::UserToMove | State::ComputerToMove => None,
        }
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.wants_hint || self.game.state() == State::ComputerToMove
    }

    pub(super) fn take_news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.news)
    }

    pub(super) fn take_hint(&mut self) -> Option<Move> {
        self.hint.take()
    }

    /// Makes the move that the user has marked, or says why not. Returns whether it was made.
    pub(super) fn play_pick(&mut self, pick: &Pick) -> bool {
        let played = self.game.play_pick(pick);
        self.announce(played)
    }

    /// The same for a move as it was typed.
    pub(super) fn play_text(&mut self, text: &str) -> bool {
        match text.parse() {
            Ok(mv) => {
                let played = self.game.play(mv);
                self.announce(played)
            }
            Err(error) => {
                self.news.push(format!("Not a move: {}.", error.kind));
                false
            }
        }
    }

    pub(super) fn tell_rules(&mut self) {
        self.news.push(self.played().game().rules_in_words());
    }

    pub(super) fn ask_for_hint(&mut self) {
        self.wants_hint = self.game.state() == State::UserToMove;
    }

    /// Takes back the user's last move, and the reply to it.
    pub(super) fn undo(&mut self) {
        self.wants_hint = false;
        let news = if self.game.undo() {
            "Your move is taken back."
        } else {
            "There is no move of yours to take back."
        };
        self.news.push(news.into());
    }

    pub(super) fn restart(&mut self) {
        self.wants_hint = false;
        self.game.restart();
    }

    /// Does one slice of the work on the computer's move or on a hint.
    pub(super) fn think(&mut self) {
        if self.wants_hint
            && let Some(hint) = self.game.hint(ComputerMatch::FRAME_BUDGET)
        {
            self.wants_hint = false;
            self.news.push(match hint {
                Hint::Win { chosen, .. } => {
                    self.hint = Some(chosen);
                    format!("Hint: {chosen}.")
                }
                other => other.to_string(),
            });
        }
        if let Some(reply) = self.game.reply(ComputerMatch::FRAME_BUDGET) {
            if !reply.is_proved {
                self.news
                    .push("The computer cannot solve this position in time, and guesses.".into());
            }
            self.news
                .push(format!("The computer's move: {}.", reply.chosen));
        }
    }

    fn announce(&mut self, played: Result<Move, PlayError>) -> bool {
        match played {
            Ok(mv) => {
                self.wants_hint = false;
                self.news.push(format!("You {mv}."));
                true
            }
            Err(error) => {
                self.news.push(format!("Not a move: {error}."));
                false
            }
        }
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
