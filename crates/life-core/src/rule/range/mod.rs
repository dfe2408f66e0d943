//! Larger than Life: births and survivals by the number of live cells within a range.

mod parse;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use super::{Lattice, Neighbourhood, RuleSymmetry, Traits};
pub(super) use parse::parse;

/// The letter that follows `N` for each neighbourhood.
const LETTERS: [(char, Neighbourhood); 13] = [
    ('M', Neighbourhood::Moore),
    ('N', Neighbourhood::VonNeumann),
    ('C', Neighbourhood::Circular),
    ('2', Neighbourhood::Euclidean),
    ('B', Neighbourhood::Checkerboard),
    ('D', Neighbourhood::AlignedCheckerboard),
    ('+', Neighbourhood::Cross),
    ('X', Neighbourhood::Saltire),
    ('*', Neighbourhood::Star),
    ('#', Neighbourhood::Hash),
    ('H', Neighbourhood::Hexagonal),
    ('A', Neighbourhood::Asterisk),
    ('3', Neighbourhood::Tripod),
];

/// Numbers of neighbours, as intervals that rise and do not touch.
pub(crate) type Counts = Vec<RangeInclusive<u32>>;

/// How a rule was written, and so how it prints: each Golly reads the spellings that it wrote.
#[derive(Clone, Copy, Debug)]
enum Spelling {
    /// `M0` or `M1`, with one interval each.
    Intervals {
        counts_centre: bool,
    },
    Lists,
}

/// Only state 1 is alive, and a cell that does not survive ages through any higher states.
#[derive(Clone, Debug)]
pub(crate) struct RangeRule {
    pub range: u32,
    pub states: u16,
    pub neighbourhood: Neighbourhood,
    /// How many neighbours a cell has.
    pub size: u32,
    /// Never with 0.
    pub births: Counts,
    /// Not counting the cell itself.
    pub survivals: Counts,
    spelling: Spelling,
}

impl RangeRule {
    /// What becomes of a cell with this many live neighbours.
    pub(crate) fn next_state(&self, state: u8, neighbours: u32) -> u8 {
        let among = |counts: &Counts| {
            let at = counts.partition_point(|interval| *interval.end() < neighbours);
            counts
                .get(at)
                .is_some_and(|interval| interval.contains(&neighbours))
        };
        match state {
            0 => among(&self.births).into(),
            1 if among(&self.survivals) => 1,
            _ => ((u16::from(state) + 1) % self.states) as u8,
        }
    }

    pub(super) fn traits(&self) -> Traits {
        Traits {
            states: self.states,
            range: self.range,
            period: 1,
            lattice: Lattice::Cells,
            symmetry: RuleSymmetry::of_shape(self.neighbourhood),
            quiescent: true,
        }
    }

    /// The same rule with one count put into its survivals or its births, or taken out.
    pub(super) fn with_count(&self, survival: bool, count: u32, present: bool) -> Self {
        let mut rule = self.clone();
        let counts = if survival {
            &mut rule.survivals
        } else {
            &mut rule.births
        };
        let others = counts
            .iter()
            .cloned()
            .flatten()
            .filter(|&other| other != count);
        *counts = merged(
            others
                .chain(present.then_some(count))
                .map(|count| count..=count),
        );
        rule.spelling = Spelling::Lists;
        rule
    }

    fn meaning(&self) -> (u32, u16, Neighbourhood, &Counts, &Counts) {
        (
            self.range,
            self.states,
            self.neighbourhood,
            &self.births,
            &self.survivals,
        )
    }
}

fn merged(intervals: impl IntoIterator<Item = RangeInclusive<u32>>) -> Counts {
    let mut counts: Counts = intervals
        .into_iter()
        .filter(|interval| !interval.is_empty())
        .collect();
    counts.sort_unstable_by_key(|interval| *interval.start());
    counts.dedup_by(|next, last| {
        let touches = *next.start() <= last.end() + 1;
        if touches {
            *last = *last.start()..=*last.end().max(next.end());
        }
        touches
    });
    counts
}

impl PartialEq for RangeRule {
    fn eq(&self, other: &Self) -> bool {
        self.meaning() == other.meaning()
    }
}

impl Eq for RangeRule {}

impl Hash for RangeRule {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.meaning().hash(hasher);
    }
}

impl fmt::Display for RangeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = self.range;
        let states = self.states;
        let letter = LETTERS.iter().find(|known| known.1 == self.neighbourhood);
        let letter = letter.map_or('M', |known| known.0);
        // With the centre counted, a count that no cell can have stands for none.
        let interval = |counts: &Counts, centre: u32, none: u32| match counts.first() {
            Some(counts) => format!("{}..{}", counts.start() + centre, counts.end() + centre),
            None => format!("{none}..{none}"),
        };
        let list = |counts: &Counts| {
            let items = counts
                .iter()
                .map(|counts| match (counts.start(), counts.end()) {
                    (first, last) if first == last => first.to_string(),
                    (first, last) => format!("{first}-{last}"),
                });
            items.collect::<Vec<_>>().join(",")
        };
        match self.spelling {
            Spelling::Intervals { counts_centre } => {
                let states = if states == 2 { 0 } else { states };
                let centre = u32::from(counts_centre);
                let survivals = interval(
                    &self.survivals,
                    centre,
                    if counts_centre { 0 } else { self.size + 1 },
                );
                let births = interval(&self.births, 0, self.size + 1);
                write!(
                    f,
                    "R{range},C{states},M{centre},S{survivals},B{births},N{letter}"
                )
            }
            Spelling::Lists => {
                write!(
                    f,
                    "R{range},C{states},S{},B{}",
                    list(&self.survivals),
                    list(&self.births)
                )?;
                if letter == 'M' {
                    Ok(())
                } else {
                    write!(f, ",N{letter}")
                }
            }
        }
    }
}
