//! The text file in which a quotient is saved, and proved again when read.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::error::{QuotientError, QuotientErrorKind};
use super::model::Model;
use super::monoid::{Id, MAX_ORDER, Monoid, Set};
use super::quotient::Quotient;
use super::reduce::classes;
use super::verify::Verifier;
use crate::budget::{Budget, DEFAULT_MEMORY, SolveError, fits};
use crate::game::Game;
use crate::outcome::Convention;
use crate::position::Position;
use crate::reader::{Reader, VERSION};

const MAGIC: &str = "parlour-quotient";

fn error(at: Reader<'_>, kind: QuotientErrorKind) -> QuotientError {
    let (line, column) = at.place();
    QuotientError { line, column, kind }
}

impl fmt::Display for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn list(f: &mut fmt::Formatter<'_>, key: &str, numbers: &[Id]) -> fmt::Result {
            f.write_str(key)?;
            for (index, number) in numbers.iter().enumerate() {
                let gap = if index > 0 && index % 20 == 0 {
                    "\n  "
                } else {
                    " "
                };
                write!(f, "{gap}{number}")?;
            }
            writeln!(f)
        }
        let monoid = &self.model.monoid;
        writeln!(
            f,
            "{MAGIC} {VERSION}\ngame {}\norder {}",
            self.game(),
            self.order()
        )?;
        let losing: Vec<_> = monoid.losing().iter_ones().map(|x| x as Id).collect();
        list(f, "losing", &losing)?;
        for generator in monoid.generators() {
            list(f, "generator", monoid.row(generator.element))?;
        }
        list(f, "heaps", &self.model.images)?;
        writeln!(f, "end")
    }
}

/// Reading proves the quotient anew. That takes one pass of the verifier, which is at most the
/// square of the order times the number of heaps, and none of the search that found it.
/// It holds at most 1 GiB; [`Quotient::parse_within`] takes another limit.
impl FromStr for Quotient {
    type Err = QuotientError;

    fn from_str(text: &str) -> Result<Self, QuotientError> {
        Self::parse_within(text, DEFAULT_MEMORY)
    }
}

impl Quotient {
    /// Reads a quotient file as `FromStr` does, holding at most `memory_limit` bytes.
    ///
    /// # Errors
    ///
    /// If the text is no true quotient, or its proof needs more memory.
    ///
    /// ```
    /// # use pearls_core::{Quotient, QuotientErrorKind};
    /// let huge = Quotient::parse_within("parlour-quotient 1 game nim\norder 9000", 1 << 20);
    /// assert_eq!(huge.unwrap_err().kind, QuotientErrorKind::Memory(1 << 20));
    /// ```
    pub fn parse_within(text: &str, memory_limit: u64) -> Result<Self, QuotientError> {
        let mut held = 0;
        let mut hold = |bytes: u64, at: Reader<'_>| {
            held += bytes;
            fits(held, memory_limit).map_err(|_| error(at, QuotientErrorKind::Memory(memory_limit)))
        };
        let mut reader = Reader::new(text);
        let malformed = |at, why| error(at, QuotientErrorKind::Malformed(why));
        reader.header(
            MAGIC,
            "a quotient file, which opens with `parlour-quotient 1`",
        )?;
        reader.key("game", "`game`")?;
        let at_game = reader;
        let game = reader.game()?;
        if game.convention() == Convention::Normal {
            return Err(malformed(at_game, "its game is under normal play"));
        }
        reader.key("order", "`order`")?;
        let at_order = reader;
        let order = reader.number(1, MAX_ORDER)?;
        hold(Monoid::bytes(order), at_order)?;
        reader.key("losing", "`losing`")?;
        let mut losing = Set::repeat(false, order);
        for _ in 0..reader.count_numbers() {
            losing.set(reader.number(0, order - 1)?, true);
        }

        let tables = reader;
        let mut actions = Vec::new();
        while reader.key("generator", "").is_ok() {
            hold(72 + 8 * order as u64, reader)?;
            let action = (0..order).map(|_| reader.number(0, order - 1).map(|x| x as u32));
            actions.push(action.collect::<Result<Vec<_>, _>>()?);
        }
        let heaps = reader;
        reader.key("heaps", "`generator` or `heaps`")?;
        let count = reader.count_numbers();
        hold(2 * count as u64, heaps)?;
        let mut images = Vec::with_capacity(count);
        for _ in 0..count {
            images.push(reader.number(0, order - 1)? as Id);
        }
        reader.key("end", "an element or `end`")?;
        if !reader.token().is_empty() {
            return Err(reader.unexpected("nothing after `end`").into());
        }

        let monoid = monoid(&actions, &losing).map_err(|why| malformed(tables, why))?;
        let monoid = Arc::new(monoid);
        let model = Model { monoid, images };
        check_map(&game, &model).map_err(|why| malformed(heaps, why))?;
        let quotient = Self::new(&game, model);
        match least_failure(&game, &quotient.model, memory_limit - held) {
            Ok(None) => Ok(quotient),
            Ok(Some(position)) => Err(error(heaps, QuotientErrorKind::Wrong(position))),
            Err(_) => Err(error(heaps, QuotientErrorKind::Memory(memory_limit))),
        }
    }
}

fn monoid(actions: &[Vec<u32>], losing: &Set) -> Result<Monoid, &'static str> {
    let monoid = Monoid::new(actions, losing.clone())
        .filter(|monoid| monoid.generators().len() == actions.len())
        .ok_or("the generators do not reach the elements in the order of their numbers")?;
    let commute = |a: &[u32], b: &[u32]| {
        a.iter()
            .zip(b)
            .all(|(&x, &y)| b[x as usize] == a[y as usize])
    };
    if !(0..actions.len()).all(|at| {
        actions[..at]
            .iter()
            .all(|other| commute(&actions[at], other))
    }) {
        return Err("the generators do not commute");
    }
    if !classes(actions, losing, &mut Budget::new(u64::MAX))
        .into_iter()
        .eq(0..losing.len() as u32)
    {
        return Err("two elements cannot be told apart");
    }
    if losing[0] {
        return Err("the ended game is listed as losing");
    }
    Ok(monoid)
}

fn check_map(game: &Game, model: &Model) -> Result<(), &'static str> {
    let mut generators = model.monoid.generators().iter();
    let mut reach = 1;
    for (heap, &image) in (0..).zip(&model.images) {
        if image != 0 && !game.rule.has_move(heap) {
            return Err("a heap with no move must map to 0");
        }
        if usize::from(image) >= reach {
            let generator = generators
                .next()
                .filter(|generator| generator.element == image);
            reach = generator
                .ok_or("the heaps do not bring in the generators in order")?
                .reach;
        }
    }
    if model.images.is_empty() || generators.next().is_some() {
        return Err("the heaps do not reach every element");
    }
    Ok(())
}

/// Walks at each doubling of the heaps, so that a wrong file costs no more than its right part.
fn least_failure(game: &Game, model: &Model, memory: u64) -> Result<Option<Position>, SolveError> {
    let mut verifier = Verifier::default();
    let budget = &mut Budget::new(u64::MAX);
    let mut from = 0;
    for heap in 1..model.images.len() {
        verifier.load(&game.rule, model, heap, budget);
        fits(verifier.bytes(), memory)?;
        if heap.is_power_of_two() || heap + 1 == model.images.len() {
            verifier.start(model, from, budget);
            from = heap + 1;
            let failure = verifier.run(&model.monoid, (0, memory), budget)?;
            if let Some(failure) = failure.filter(|failure| failure[0] <= heap) {
                return Ok(Some(failure.into_iter().map(|heap| heap as u64).collect()));
            }
        }
    }
    Ok(None)
}
