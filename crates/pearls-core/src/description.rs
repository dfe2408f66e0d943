//! A game's name and rules, in words for its players.

use crate::game::Game;
use crate::outcome::Convention;
use crate::rule::{Amounts, Code, Rule, Tail, Take};

/// The most amounts that a sentence lists one by one.
const MAX_LISTED: usize = 12;

impl Game {
    /// The game's name for players, whatever its convention.
    ///
    /// ```
    /// # use pearls_core::Game;
    /// assert_eq!("0.77".parse::<Game>()?.title(), "Kayles");
    /// assert_eq!("0.56 normal".parse::<Game>()?.title(), "Game 0.56");
    /// # Ok::<(), pearls_core::ParseError>(())
    /// ```
    pub fn title(&self) -> String {
        if let Some(game) = self.named() {
            return game.title.into();
        }
        match self.rule.code() {
            None => "A game of your own".into(),
            Some(code) if code.is_subtraction() => "Subtraction game".into(),
            Some(_) => format!("Game {}", self.clone().with_convention(Convention::Misere)),
        }
    }

    /// The moves and who wins, in a few sentences.
    ///
    /// ```
    /// # use pearls_core::Game;
    /// assert_eq!(
    ///     "kayles".parse::<Game>()?.rules_in_words(),
    ///     "Take 1 or 2 adjacent pearls from anywhere in a row; a gap splits the row in two. \
    ///      Whoever moves last loses."
    /// );
    /// # Ok::<(), pearls_core::ParseError>(())
    /// ```
    pub fn rules_in_words(&self) -> String {
        let moves = match &self.rule {
            Rule::Nim => "Take any number of pearls from one row.".into(),
            Rule::Code(code) => moves_in_words(code),
            Rule::Function(_) => "A function gives the moves of each row.".into(),
        };
        let end = match self.convention() {
            Convention::Misere => "loses",
            Convention::Normal => "wins",
        };
        format!("{moves} Whoever moves last {end}.")
    }
}

/// One sentence for each digit that the code has.
fn moves_in_words(code: &Code) -> String {
    let mut sentences = Vec::new();
    if let Some(split) = code.take(0) {
        sentences.push(format!(
            "Split a row {}, taking nothing.",
            into_parts(split)
        ));
    }
    let mut described = vec![0];
    for digit in code.digits().skip(sentences.len()) {
        if !described.contains(&digit) {
            described.push(digit);
            sentences.push(take_in_words(code, digit));
        }
    }
    if sentences.is_empty() {
        return "There are no moves.".into();
    }
    for later in &mut sentences[1..] {
        *later = later.replacen("Take", "Or take", 1);
    }
    sentences.join(" ")
}

fn take_in_words(code: &Code, digit: u8) -> String {
    let amounts = amounts_in_words(code, digit);
    let is_one = amounts == "1";
    let noun = if is_one { "pearl" } else { "pearls" };
    let take = Take { count: 1, digit };
    match digit {
        Take::PLAIN => return format!("Take {amounts} {noun} from one row."),
        Take::ANYWHERE => {
            let noun = if is_one { noun } else { "adjacent pearls" };
            return format!(
                "Take {amounts} {noun} from anywhere in a row; a gap splits the row in two."
            );
        }
        _ => {}
    }
    let mut results = Vec::new();
    if take.may_leave(0) {
        results.push("empties the row".to_owned());
    }
    if take.may_leave(1) {
        results.push("leaves the rest in one piece".to_owned());
    }
    if digit & Take::SPLITS != 0 {
        results.push(format!("splits the rest {}", into_parts(take)));
    }
    format!(
        "Take {amounts} {noun} from a row, if that {}.",
        one_of(results)
    )
}

fn into_parts(take: Take) -> String {
    let number = match (take.may_leave(2), take.may_leave(3)) {
        (true, true) => "two or three",
        (true, false) => "two",
        (false, _) => "three",
    };
    let sizes = if take.is_unequal() {
        " of different sizes"
    } else {
        ""
    };
    format!("into {number} rows{sizes}")
}

/// The amounts above 0 that have this digit, as words that stand before "pearls".
fn amounts_in_words(code: &Code, digit: u8) -> String {
    let has_digit = |&count: &u64| code.take(count).is_some_and(|take| take.digit == digit);
    match &code.tail {
        Tail::Set(Amounts::Squares) => "a square number of".into(),
        Tail::Set(Amounts::Cubes) => "a cube number of".into(),
        Tail::Set(Amounts::Primes) => "a prime number of".into(),
        Tail::Set(Amounts::Fibonacci) => "a Fibonacci number of".into(),
        Tail::Set(Amounts::PowersOfTwo) => "1, 2, 4, 8, ...".into(),
        Tail::Cycle { from, digits } if *digits == [digit] => {
            let excluded = Vec::from_iter((1..*from).filter(|count| !has_digit(count)));
            if excluded.is_empty() {
                return "any number of".into();
            }
            format!("any number but {} of", list(&excluded))
        }
        Tail::Cycle { from, digits } if digits.contains(&digit) => {
            // Three rounds of the cycle show how it goes on.
            let shown = (1..from + 3 * digits.len() as u64).filter(has_digit);
            Vec::from_iter(shown.map(|count| format!("{count}, "))).concat() + "..."
        }
        _ => {
            let counts = code.listed.iter().map(|take| take.count);
            list(&Vec::from_iter(
                counts.filter(|&count| count > 0).filter(has_digit),
            ))
        }
    }
}

/// Rising amounts, with long runs as ranges.
fn list(amounts: &[u64]) -> String {
    let mut items = Vec::new();
    for run in amounts.chunk_by(|a, b| a + 1 == *b) {
        match run {
            [first, _, _, .., last] => items.push(format!("{first} to {last}")),
            _ => items.extend(run.iter().map(u64::to_string)),
        }
    }
    if items.len() > MAX_LISTED {
        items.drain(MAX_LISTED - 1..items.len() - 1);
        items[MAX_LISTED - 2] = "...".into();
    }
    one_of(items)
}

fn one_of(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        return last;
    }
    format!("{} or {last}", items.join(", "))
}
