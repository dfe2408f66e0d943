//! Reads the spellings of Larger than Life and of triangular rules.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while_m_n};
use nom::character::complete::{char, one_of, u32 as unsigned};
use nom::combinator::{cut, eof, opt, rest};
use nom::multi::separated_list0;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::counts::{Counts, Outcomes};
use super::mask::Mask;
use super::rule::{LETTERS, RangeRule, Spelling};
use super::triangular;
use crate::rule::error::{Fault, RuleErrorKind};
use crate::rule::neighbourhood::{Neighbourhood, Tiling};

const MAX_RANGE: u32 = 500;

/// A number, and the text from where it begins, so that a later fault knows its place.
type Number<'a> = (u32, &'a str);
type Interval<'a> = (Number<'a>, Number<'a>);

/// A rule as it stands in the text, not yet checked.
struct Written<'a> {
    range: Number<'a>,
    states: Option<Number<'a>>,
    /// `None` in the spelling with lists.
    counts_centre: Option<bool>,
    survivals: Vec<Interval<'a>>,
    births: Vec<Interval<'a>>,
    /// What follows `N`.
    shape: Option<&'a str>,
}

/// `text` has no spaces and no grid.
pub(in crate::rule) fn parse(text: &str) -> Result<RangeRule, Fault> {
    let text = text.to_ascii_uppercase();
    let parsed = terminated(alt((golly, evans, catagolue_bits, catagolue)), eof).parse(&text);
    let (_, written) = parsed.map_err(|error| Fault {
        kind: RuleErrorKind::Invalid(
            "expected a Larger than Life rule such as R5,C2,S33-57,B34-45",
        ),
        ..error.into()
    })?;
    written.check()
}

/// `B2/S34L` or `34/2/5LV`. `text` has no spaces and no grid.
pub(in crate::rule) fn parse_triangular(text: &str) -> Result<RangeRule, Fault> {
    let text = text.to_ascii_uppercase();
    let list = || take_while(|c| triangular::DIGITS.contains(c));
    let slash = || one_of("/_");
    let lettered = |first, second| (char(first), list(), opt(slash()), char(second), list());
    let lists = alt((
        lettered('B', 'S').map(|(_, births, _, _, survivals)| (births, survivals)),
        lettered('S', 'B').map(|(_, survivals, _, _, births)| (births, survivals)),
        (list(), slash(), list()).map(|(survivals, _, births)| (births, survivals)),
    ));
    let states = opt(preceded((slash(), opt(one_of("CG"))), number));
    let (suffix, ((births, survivals), states)) = (lists, states).parse(text.as_str())?;
    let (mask, suffix) = triangular::mask(suffix).ok_or_else(|| {
        invalid(
            suffix,
            "a triangular rule ends in L, LE, LV, LI, LO, LB or LR",
        )
    })?;
    let states = match states {
        None => 2,
        Some((states @ 2..=256, _)) => states as u16,
        Some((_, at)) => return Err(Fault::at(at, RuleErrorKind::States)),
    };
    let most = *mask.counts().end();
    let counts = |digits: &str| {
        let counts = digits
            .chars()
            .filter_map(|digit| triangular::DIGITS.find(digit));
        let counts = Counts::new(counts.map(|count| count as i32..=count as i32));
        if counts.iter().any(|count| count > most) {
            return Err(Fault::at(
                &text,
                RuleErrorKind::TooManyNeighbours(most as u8),
            ));
        }
        Ok(counts)
    };
    let outcomes = Outcomes {
        births: counts(births)?,
        survivals: counts(survivals)?,
    };
    RangeRule::new(mask, states, outcomes, Spelling::Triangular(suffix))
        .map_err(|kind| Fault::at(&text, kind))
}

fn invalid(at: &str, why: &'static str) -> Fault {
    Fault::at(at, RuleErrorKind::Invalid(why))
}

/// The values of a text's hexadecimal digits.
fn hexadecimal(digits: &str) -> impl DoubleEndedIterator<Item = u8> {
    digits
        .chars()
        .filter_map(|digit| Some(digit.to_digit(16)? as u8))
}

fn number(text: &str) -> IResult<&str, Number<'_>, Fault> {
    unsigned.map(|value| (value, text)).parse(text)
}

fn after<'a>(prefix: &'static str) -> impl Parser<&'a str, Output = Number<'a>, Error = Fault> {
    preceded(tag(prefix), number)
}

/// `R5,C0,M1,S34..58,B34..45,NM` and `R5,C2,S33-57,B34-45`.
fn golly(text: &str) -> IResult<&str, Written<'_>, Fault> {
    let list = |prefix| {
        let interval = (number, opt(after("..").or(after("-"))))
            .map(|(first, last)| (first, last.unwrap_or(first)));
        preceded(tag(prefix), separated_list0(char(','), interval))
    };
    let centre = opt(preceded(tag(",M"), cut(one_of("01"))));
    let fields = (
        opt(after(",C")),
        centre,
        list(",S"),
        list(",B"),
        opt(preceded(tag(",N"), rest)),
    );
    let (rest, (range, (states, centre, survivals, births, shape))) = (
        terminated(after("R"), nom::combinator::peek(char(','))),
        cut(fields),
    )
        .parse(text)?;
    let counts_centre = centre.map(|digit| digit == '1');
    Ok((
        rest,
        Written {
            range,
            states,
            counts_centre,
            survivals,
            births,
            shape,
        },
    ))
}

/// `5,34,45,34,58`.
fn evans(text: &str) -> IResult<&str, Written<'_>, Fault> {
    let interval = || cut((after(","), after(",")));
    let (rest, (range, births, survivals)) = (number, interval(), interval()).parse(text)?;
    Ok((rest, Written::with_centre(range, None, births, survivals)))
}

/// `r2b0000c0s000038z`: a bit for each count from 1 up, in hexadecimal, and `z` for S0.
fn catagolue_bits(text: &str) -> IResult<&str, Written<'_>, Fault> {
    let (rest, (states, range)) = (opt(after("G")), after("R")).parse(text)?;
    let side = range.0.min(MAX_RANGE) as usize;
    let digits = side * (side + 1);
    let bits = |prefix| {
        let digits = take_while_m_n(digits, digits, |c: char| c.is_ascii_hexdigit());
        preceded(tag(prefix), digits)
    };
    let (rest, (births, survivals, zero, _)) =
        (bits("B"), bits("S"), opt(char('Z')), eof).parse(rest)?;
    let only = |count: u32| ((count, text), (count, text));
    let counts = |digits: &str| {
        let bits = hexadecimal(digits)
            .rev()
            .flat_map(|digit| (0..4).map(move |bit| digit >> bit & 1));
        let set = (1..).zip(bits).filter(|&(_, bit)| bit == 1);
        set.map(|(count, _)| only(count)).collect::<Vec<_>>()
    };
    let mut survivals = counts(survivals);
    survivals.extend(zero.map(|_| only(0)));
    let written = Written {
        range,
        states,
        counts_centre: None,
        survivals,
        births: counts(births),
        shape: None,
    };
    Ok((rest, written))
}

/// `g3r5b34t45s34t58`.
fn catagolue(text: &str) -> IResult<&str, Written<'_>, Fault> {
    let interval = |prefix| (after(prefix), after("T"));
    let (rest, (states, range, births, survivals)) =
        (opt(after("G")), after("R"), interval("B"), interval("S")).parse(text)?;
    Ok((rest, Written::with_centre(range, states, births, survivals)))
}

impl<'a> Written<'a> {
    fn with_centre(
        range: Number<'a>,
        states: Option<Number<'a>>,
        births: Interval<'a>,
        survivals: Interval<'a>,
    ) -> Self {
        Self {
            range,
            states,
            counts_centre: Some(true),
            survivals: vec![survivals],
            births: vec![births],
            shape: None,
        }
    }

    fn check(self) -> Result<RangeRule, Fault> {
        let states = match self.states {
            Some((257.., at)) => return Err(Fault::at(at, RuleErrorKind::States)),
            states => states.map_or(2, |(states, _)| states.max(2) as u16),
        };
        let shape = self.shape.unwrap_or("M");
        let mask = mask(shape, self.range, states)?;
        let most = *mask.counts().end();
        for &((first, at), (last, last_at)) in self.survivals.iter().chain(&self.births) {
            if first > last {
                return Err(invalid(at, "an interval's lower count comes first"));
            }
            if last > most as u32 + 1 {
                return Err(invalid(
                    last_at,
                    "the neighbourhood does not have so many cells",
                ));
            }
        }
        // Weights say for themselves what the centre counts, so Golly passes over `M1` there.
        let counts_centre = self
            .counts_centre
            .map(|counts| counts && !shape.starts_with('W'));
        let counts = |intervals: &[Interval<'_>], centre: i32| {
            Counts::new(intervals.iter().map(|&((first, _), (last, _))| {
                (first as i32 - centre).max(0)..=(last as i32 - centre).min(most)
            }))
        };
        let outcomes = Outcomes {
            births: counts(&self.births, 0),
            survivals: counts(&self.survivals, i32::from(counts_centre == Some(true))),
        };
        let spelling = match (counts_centre, self.survivals.len(), self.births.len()) {
            (Some(counts_centre), 1, 1) => Spelling::Intervals { counts_centre },
            _ => Spelling::Lists,
        };
        let births_at = self.births.first().map_or("", |((_, at), _)| at);
        RangeRule::new(mask, states, outcomes, spelling).map_err(|kind| Fault::at(births_at, kind))
    }
}

/// Reads what follows `N`.
fn mask(text: &str, (range, range_at): Number<'_>, states: u16) -> Result<Mask, Fault> {
    let mut characters = text.chars();
    let letter = characters.next();
    let rest = characters.as_str();
    // A cell of a listed mask costs its area, so a larger one could not be stopped in time.
    let (max_range, why) = match letter {
        Some('L') => (250, "the range of triangles must be from 1 to 250"),
        Some('G') => (50, "a Gaussian range must be from 1 to 50"),
        Some('W' | '@') => (
            100,
            "the range of a weighted or custom neighbourhood must be from 1 to 100",
        ),
        _ => (MAX_RANGE, "the range must be from 1 to 500"),
    };
    if !(1..=max_range).contains(&range) {
        return Err(invalid(range_at, why));
    }
    let named = LETTERS
        .iter()
        .find(|known| Some(known.0) == letter && rest.is_empty());
    if let Some(&(_, shape)) = named {
        let reach = if shape == Neighbourhood::Triangular {
            2 * range
        } else {
            range
        };
        return Ok(Mask::new(shape, reach, Vec::new(), Vec::new()));
    }
    let cells = (2 * range as usize + 1).pow(2);
    let (digits, after_digits) = split_digits(rest);
    let weights = match letter {
        Some('@') => custom(&digits, cells).ok_or(invalid(
            rest,
            "a custom neighbourhood has a hexadecimal digit for every four cells round the centre",
        )),
        Some('W') => weights(&digits, cells).ok_or(invalid(
            rest,
            "a weighted neighbourhood has one hexadecimal digit for each cell, or two",
        )),
        _ => Err(invalid(
            text,
            "a neighbourhood is one of M N C 2 B D + X * # H A 3 L G @ W",
        )),
    }?;
    let (state_weights, suffix) = match after_digits.strip_prefix(',') {
        Some(listed) if letter == Some('W') => match split_digits(listed) {
            (digits, suffix) if digits.len() == usize::from(states) => (digits, suffix),
            _ => {
                return Err(invalid(
                    listed,
                    "expected one hexadecimal weight for each state",
                ));
            }
        },
        _ => (Vec::new(), after_digits),
    };
    let tiling = match suffix {
        "" => Tiling::Squares,
        "H" => Tiling::Hexagons,
        "L" => Tiling::Triangles,
        _ => return Err(invalid(suffix, "only H or L may follow the weights")),
    };
    Ok(Mask::new(
        Neighbourhood::Weighted(tiling),
        range,
        weights,
        state_weights,
    ))
}

/// The hexadecimal digits that a text begins with, and the rest.
fn split_digits(text: &str) -> (Vec<u8>, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_hexdigit());
    (
        hexadecimal(&text[..text.len() - rest.len()]).collect(),
        rest,
    )
}

/// A bit for each cell but the centre.
fn custom(digits: &[u8], cells: usize) -> Option<Vec<i8>> {
    if 4 * digits.len() != cells - 1 {
        return None;
    }
    let bits = digits
        .iter()
        .flat_map(|digit| [3, 2, 1, 0].map(|bit| (digit >> bit & 1) as i8));
    let mut weights: Vec<i8> = bits.collect();
    weights.insert(cells / 2, 0);
    Some(weights)
}

/// One digit or two for each cell, whose highest bit is the sign.
fn weights(digits: &[u8], cells: usize) -> Option<Vec<i8>> {
    let width = [1, 2]
        .into_iter()
        .find(|width| width * cells == digits.len())?;
    let sign = 1 << (4 * width - 1);
    let weight = |digits: &[u8]| {
        let bits = digits.iter().fold(0, |bits, digit| bits << 4 | digit);
        let size = (bits & !sign) as i8;
        if bits & sign == 0 { size } else { -size }
    };
    Some(digits.chunks(width).map(weight).collect())
}
