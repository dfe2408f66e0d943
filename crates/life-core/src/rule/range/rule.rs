//! A mask, the counts that give births and survivals, and how the two print.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use super::counts::{Counts, Outcomes};
use super::mask::Mask;
use super::triangular::DIGITS;
use crate::rule::error::RuleErrorKind;
use crate::rule::grid::Grid;
use crate::rule::neighbourhood::{Neighbourhood, Tiling};
use crate::rule::traits::{Lattice, Traits};

/// The letter that follows `N` for each neighbourhood that has a name.
pub(super) const LETTERS: [(char, Neighbourhood); 15] = [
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
    ('L', Neighbourhood::Triangular),
    ('G', Neighbourhood::Gaussian),
];

/// How a rule was written, and so how it prints: each program reads the spellings that it wrote.
#[derive(Clone, Copy, Debug)]
pub(super) enum Spelling {
    /// `M0` or `M1`, with one interval each.
    Intervals {
        counts_centre: bool,
    },
    Lists,
    /// `B2/S34` and this suffix.
    Triangular(&'static str),
}

/// Only state 1 is alive, and a cell that does not survive ages through any higher states.
#[derive(Clone, Debug)]
pub(crate) struct RangeRule {
    pub mask: Mask,
    pub states: u16,
    /// For even and for odd generations. If they differ, neither gives birth in empty space.
    written: [Outcomes; 2],
    spelling: Spelling,
}

impl RangeRule {
    pub(super) fn new(
        mask: Mask,
        states: u16,
        outcomes: Outcomes,
        spelling: Spelling,
    ) -> Result<Self, RuleErrorKind> {
        if states > 2 && outcomes.births.contains(mask.count_among(0)) {
            return Err(RuleErrorKind::UnsupportedFamily(
                "Generations rules with B0",
            ));
        }
        Ok(Self {
            mask,
            states,
            written: [outcomes.clone(), outcomes],
            spelling,
        })
    }

    /// The same mask and states with other births and survivals.
    pub(in crate::rule) fn with_outcomes(&self, outcomes: Outcomes) -> Result<Self, RuleErrorKind> {
        let spelling = match self.spelling {
            Spelling::Intervals { .. } => Spelling::Lists,
            other => other,
        };
        Self::new(self.mask.clone(), self.states, outcomes, spelling)
    }

    pub(in crate::rule) fn alternating_with(&self, odd: &Self) -> Option<Self> {
        let is_alike = self.mask == odd.mask && self.states == odd.states;
        if !is_alike || self.background_alive(true) || odd.background_alive(true) {
            return None;
        }
        let mut both = self.with_outcomes(self.written[0].clone()).ok()?;
        both.written[1] = odd.written[1].clone();
        Some(both)
    }

    pub(in crate::rule) fn written(&self, odd: bool) -> &Outcomes {
        &self.written[usize::from(odd)]
    }

    pub(in crate::rule) fn alternates(&self) -> bool {
        self.written[0] != self.written[1]
    }

    pub(in crate::rule) fn background_alive(&self, odd_generation: bool) -> bool {
        let Outcomes { births, survivals } = &self.written[0];
        births.contains(self.mask.count_among(0))
            && (odd_generation || survivals.contains(self.mask.count_among(1)))
    }

    /// What becomes of the stored cells, which are inverted while the background is alive.
    pub(crate) fn stored(&self, odd: bool) -> Outcomes {
        let all = self.mask.counts();
        let mut outcomes = self.written(odd).clone();
        if self.background_alive(odd) {
            let sum = self.mask.count_among(0) + self.mask.count_among(1);
            outcomes = outcomes.with_inputs_inverted(sum, &all);
        }
        if self.background_alive(!odd) {
            outcomes = outcomes.with_outputs_inverted(&all);
        }
        outcomes
    }

    /// As in Golly, a side below twice the range becomes that long. An endless side of a rule that
    /// Golly cannot read stays, to be refused.
    pub(in crate::rule) fn fitted(&self, grid: Grid) -> Grid {
        match self.spelling {
            Spelling::Triangular(_) if grid.rect().is_none() => grid,
            _ => grid.with_least_side(2 * self.mask.range),
        }
    }

    pub(in crate::rule) fn traits(&self) -> Traits {
        let flashes = self.background_alive(false) != self.background_alive(true);
        Traits {
            states: self.states,
            range: self.mask.range,
            period: if flashes || self.alternates() { 2 } else { 1 },
            lattice: if self.mask.is_triangular() {
                Lattice::Triangles
            } else {
                Lattice::Cells
            },
            symmetry: self.mask.symmetry(),
            quiescent: true,
        }
    }

    fn print(&self, outcomes: &Outcomes, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Outcomes { births, survivals } = outcomes;
        let states = self.states;
        let range = match self.mask.neighbourhood {
            Neighbourhood::Triangular => self.mask.range / 2,
            _ => self.mask.range,
        };
        match self.spelling {
            Spelling::Intervals { counts_centre } => {
                let states = if states == 2 { 0 } else { states };
                let centre = i32::from(counts_centre);
                // A count that no cell can have stands for none.
                let none = self.mask.counts().end() + 1;
                let interval = |counts: &Counts, centre: i32| match counts.intervals() {
                    [counts, ..] => {
                        format!("{}..{}", counts.start() + centre, counts.end() + centre)
                    }
                    [] if centre == 1 => "0..0".to_owned(),
                    [] => format!("{none}..{none}"),
                };
                let survivals = interval(survivals, centre);
                let births = interval(births, 0);
                write!(f, "R{range},C{states},M{centre},S{survivals},B{births},N")?;
                self.print_shape(f)
            }
            Spelling::Lists => {
                write!(f, "R{range},C{states},S{survivals},B{births}")?;
                if self.mask.neighbourhood == Neighbourhood::Moore {
                    return Ok(());
                }
                f.write_str(",N")?;
                self.print_shape(f)
            }
            Spelling::Triangular(suffix) => {
                let digits = |counts: &Counts| -> String {
                    counts
                        .iter()
                        .filter_map(|count| DIGITS.chars().nth(count as usize))
                        .collect()
                };
                let births = digits(births);
                let survivals = digits(survivals);
                if states == 2 {
                    write!(f, "B{births}/S{survivals}{suffix}")
                } else {
                    write!(f, "{survivals}/{births}/{states}{suffix}")
                }
            }
        }
    }

    /// What follows `N`, in its shortest form.
    fn print_shape(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Mask {
            weights,
            state_weights,
            neighbourhood,
            ..
        } = &self.mask;
        if let Some(&(letter, _)) = LETTERS.iter().find(|known| known.1 == *neighbourhood) {
            return f.write_char(letter);
        }
        let centre = weights.len() / 2;
        let are_bits = weights.iter().all(|weight| matches!(weight, 0 | 1));
        if are_bits && weights[centre] == 0 && state_weights.is_empty() {
            f.write_char('@')?;
            for bits in [&weights[..centre], &weights[centre + 1..]]
                .concat()
                .chunks(4)
            {
                write!(
                    f,
                    "{:x}",
                    bits.iter().fold(0, |digit, bit| digit << 1 | bit)
                )?;
            }
        } else {
            f.write_char('W')?;
            let digits = if weights.iter().all(|weight| weight.abs() < 8) {
                1
            } else {
                2
            };
            for &weight in weights {
                let sign = u8::from(weight < 0) << (4 * digits - 1);
                write!(f, "{:0digits$x}", sign | weight.unsigned_abs())?;
            }
            if !state_weights.is_empty() {
                f.write_char(',')?;
            }
            for weight in state_weights {
                write!(f, "{weight:x}")?;
            }
        }
        match neighbourhood.tiling() {
            Tiling::Squares => Ok(()),
            Tiling::Hexagons => f.write_char('H'),
            Tiling::Triangles => f.write_char('L'),
        }
    }
}

/// The spelling makes no difference.
impl PartialEq for RangeRule {
    fn eq(&self, other: &Self) -> bool {
        self.mask == other.mask && self.states == other.states && self.written == other.written
    }
}

impl Eq for RangeRule {}

impl Hash for RangeRule {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.mask, self.states, &self.written).hash(hasher);
    }
}

impl fmt::Display for RangeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.print(&self.written[0], f)?;
        if self.alternates() {
            f.write_char('|')?;
            self.print(&self.written[1], f)?;
        }
        Ok(())
    }
}
