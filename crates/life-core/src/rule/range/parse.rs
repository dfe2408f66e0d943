//! Reads the four spellings of Larger than Life.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of, u32 as unsigned};
use nom::combinator::{cut, eof, opt, rest};
use nom::multi::separated_list0;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::{LETTERS, RangeRule, Spelling, merged};
use crate::rule::Neighbourhood;
use crate::rule::error::{Fault, RuleErrorKind};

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
    let parsed = terminated(alt((golly, evans, catagolue)), eof).parse(&text);
    let (_, written) = parsed.map_err(|error| Fault {
        kind: RuleErrorKind::Invalid(
            "expected a Larger than Life rule such as R5,C2,S33-57,B34-45",
        ),
        ..error.into()
    })?;
    written.check()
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
        let invalid = |at, why| Fault::at(at, RuleErrorKind::Invalid(why));
        let range = self.range.0;
        let neighbourhood = shape(self.shape.unwrap_or("M"))?;
        if !(1..=MAX_RANGE).contains(&range) {
            return Err(invalid(self.range.1, "the range must be from 1 to 500"));
        }
        let states = match self.states {
            Some((257.., at)) => return Err(Fault::at(at, RuleErrorKind::States)),
            states => states.map_or(2, |(states, _)| states.max(2) as u16),
        };
        let size = neighbourhood.offsets(range).count() as u32;
        for &((first, at), (last, last_at)) in self.survivals.iter().chain(&self.births) {
            if first > last {
                return Err(invalid(at, "an interval's lower count comes first"));
            } else if last > size + 1 {
                return Err(invalid(
                    last_at,
                    "the neighbourhood does not have so many cells",
                ));
            }
        }
        if let Some(((_, at), _)) = self.births.iter().find(|((first, _), _)| *first == 0) {
            return Err(Fault::at(
                at,
                RuleErrorKind::UnsupportedFamily("Larger than Life rules with B0"),
            ));
        }
        let counts = |intervals: &[Interval<'_>], centre: u32| {
            merged(intervals.iter().filter_map(|&((first, _), (last, _))| {
                Some(first.saturating_sub(centre)..=last.checked_sub(centre)?.min(size))
            }))
        };
        let single = self.survivals.len() == 1 && self.births.len() == 1;
        Ok(RangeRule {
            range,
            states,
            neighbourhood,
            size,
            births: counts(&self.births, 0),
            survivals: counts(&self.survivals, u32::from(self.counts_centre == Some(true))),
            spelling: match self.counts_centre {
                Some(counts_centre) if single => Spelling::Intervals { counts_centre },
                _ => Spelling::Lists,
            },
        })
    }
}

fn shape(text: &str) -> Result<Neighbourhood, Fault> {
    if let Some(known) = LETTERS
        .iter()
        .find(|known| text.strip_prefix(known.0) == Some(""))
    {
        return Ok(known.1);
    }
    let unsupported = RuleErrorKind::UnsupportedFamily;
    let kind = match text.chars().next() {
        Some('L') => unsupported("triangular neighbourhoods"),
        Some('G') => unsupported("Gaussian neighbourhoods"),
        Some('@') => unsupported("custom neighbourhoods"),
        Some('W') => unsupported("weighted neighbourhoods"),
        _ => RuleErrorKind::Invalid("a neighbourhood is one of M N C 2 B D + X * # H A 3"),
    };
    Err(Fault::at(text, kind))
}
