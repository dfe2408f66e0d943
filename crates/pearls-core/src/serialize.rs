//! The `serde` forms of the types that are checked on the way in.

use std::fmt::Display;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::Game;
use crate::misere::{Genus, Quotient};
use crate::moves::Move;
use crate::play::{Match, Strength};
use crate::position::Position;

/// Writes a value that holds `game` as its text.
fn with_game<S: Serializer>(
    value: &impl Display,
    game: &Game,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if game.rule.function().is_some() {
        return Err(serde::ser::Error::custom(
            "a game given as a function has no text",
        ));
    }
    serializer.collect_str(value)
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        with_game(self, self, serializer)
    }
}

impl Serialize for Quotient {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        with_game(self, self.game(), serializer)
    }
}

macro_rules! write_as_text {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

macro_rules! read_from_text {
    ($($name:ty),*) => {$(
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

write_as_text!(Genus, Move, Strength);
read_from_text!(Game, Quotient, Genus, Move, Strength);

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<u64>::deserialize(deserializer).map(Self::from)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Match")]
struct Record {
    game: Game,
    start: Position,
    moves: Vec<Move>,
}

impl Serialize for Match {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let record = Record {
            game: self.game().clone(),
            start: self.start(),
            moves: self.moves().collect(),
        };
        record.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Match {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Record { game, start, moves } = Record::deserialize(deserializer)?;
        let mut table = Self::new(game, start);
        for (index, mv) in moves.into_iter().enumerate() {
            let illegal = |error| serde::de::Error::custom(format!("move {}: {error}", index + 1));
            table.play(mv).map_err(illegal)?;
        }
        Ok(table)
    }
}
