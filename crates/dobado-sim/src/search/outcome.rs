//! What a search has found.

use std::fmt;

use dobado_lang::Program;

/// Where a [`Search`](crate::Search) stands.
///
/// With `serde` it is an object whose `outcome` is its [`name`](Self::name), beside its fields.
///
/// ```
/// # use dobado_sim::{Level, Search};
/// let level: Level = "o---o---o\n| S | G |\no---o---o".parse()?;
/// let outcome = Search::new(&level).run(10_000);
/// assert_eq!(outcome.to_string(), "impossible: the robot has no way through to objective 1");
/// # Ok::<(), dobado_sim::level::LevelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "outcome", rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum SearchOutcome {
    /// A program arrives, as a [`Simulation`](crate::Simulation) of it has shown.
    #[non_exhaustive]
    Solved {
        /// The best so far.
        program: Program,
        /// How many steps it takes, in all the levels together.
        steps: u64,
        /// Whether it is proved that no program with fewer conditions arrives.
        smallest: bool,
    },
    /// No program arrives.
    #[non_exhaustive]
    Impossible {
        /// How that is known.
        proof: Proof,
    },
    /// Neither is known yet.
    Undecided,
}

impl SearchOutcome {
    /// `solved`, `impossible` or `undecided`.
    ///
    /// ```
    /// assert_eq!(dobado_sim::SearchOutcome::Undecided.name(), "undecided");
    /// ```
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Solved { .. } => "solved",
            Self::Impossible { .. } => "impossible",
            Self::Undecided => "undecided",
        }
    }
}

impl fmt::Display for SearchOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved {
                program,
                steps,
                smallest,
            } => {
                let plural = |count: u64| if count == 1 { "" } else { "s" };
                let conditions = program.conditions() as u64;
                let proved = if *smallest { "proved" } else { "not proved" };
                write!(
                    f,
                    "solved with {conditions} condition{} ({proved} the fewest), ",
                    plural(conditions)
                )?;
                write!(f, "arriving after {steps} step{}", plural(*steps))
            }
            Self::Impossible { proof } => write!(f, "impossible: {proof}"),
            Self::Undecided => f.write_str("undecided: the budget ended first"),
        }
    }
}

/// Why no program arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Proof {
    /// A disc of the robot's size cannot get to an objective, however it is steered.
    #[non_exhaustive]
    NoWayThrough {
        /// The objective's index in [`Level::objectives`](crate::Level::objectives).
        objective: usize,
    },
    /// Every state that the robot can get into, by any actions, was visited.
    Exhausted,
}

/// Counts objectives from 1.
impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoWayThrough { objective } => write!(
                f,
                "the robot has no way through to objective {}",
                objective.saturating_add(1)
            ),
            Self::Exhausted => f.write_str("no sequence of actions arrives"),
        }
    }
}
