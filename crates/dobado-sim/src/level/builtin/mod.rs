//! The levels that come with the crate, each with a program that solves it.

use dobado_lang::Program;

use crate::level::checked::Level;

/// A built-in level, with a program that solves it at the default speed and turn.
///
/// ```
/// # use dobado_sim::{Builtin, Simulation};
/// for builtin in Builtin::ALL {
///     let outcome = Simulation::new(&builtin.level(), &builtin.program()).run(100_000);
///     assert_eq!(outcome.name(), "arrived");
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Builtin {
    name: &'static str,
    description: &'static str,
    level: &'static str,
    source: &'static str,
}

macro_rules! builtin {
    ($name:literal, $extension:literal, $description:literal) => {
        Builtin {
            name: $name,
            description: $description,
            level: include_str!(concat!($name, $extension)),
            source: include_str!(concat!($name, ".script")),
        }
    };
}

macro_rules! lesson {
    ($name:literal, $idea:literal) => {
        Builtin {
            name: $name,
            description: $idea,
            level: include_str!(concat!("course/", $name, ".json")),
            source: include_str!(concat!("course/", $name, ".script")),
        }
    };
}

impl Builtin {
    /// All of them but the [`COURSE`](Self::COURSE), from easy to hard.
    pub const ALL: &'static [Self] = &[
        builtin!("open-field", ".json", "nothing in the way"),
        builtin!("detour", ".json", "one block hides the objective"),
        builtin!(
            "race-track",
            ".json",
            "four starting points, and pillars to pass"
        ),
        builtin!("four-corners", ".json", "four objectives around a cross"),
        builtin!(
            "zigzag",
            ".json",
            "slanted walls that lead away from the objective"
        ),
        builtin!("labyrinth", ".txt", "a micromouse maze of 6 by 6 cells"),
        Self::WALL_FOLLOWER,
    ];

    pub(crate) const WALL_FOLLOWER: Self = builtin!(
        "wall-follower",
        ".txt",
        "a maze of 10 by 10 cells, with a program for nearly any maze without loops"
    );

    /// Levels that each teach one idea, in order. Each has a [`Lesson`](crate::level::Lesson), whose par
    /// its program meets. No program with fewer conditions arrives, and no earlier lesson's does.
    pub const COURSE: &'static [Self] = &[
        lesson!("lesson-1", "actions"),
        lesson!("lesson-2", "IF and ELSE"),
        lesson!("lesson-3", "turning to search"),
        lesson!("lesson-4", "laserDistance"),
        lesson!("lesson-5", "ELSE IF; wall and obstacle"),
        lesson!("lesson-6", "sliding"),
        lesson!("lesson-7", "objectiveDistance"),
        lesson!("lesson-8", "changeObjective"),
        lesson!("lesson-9", "the laser can miss"),
        lesson!("lesson-10", "distances in place of memory"),
    ];

    /// The one of this name, in any letter case.
    ///
    /// ```
    /// # use dobado_sim::Builtin;
    /// let level = Builtin::named("Lesson-1").unwrap().level();
    /// assert_eq!(level.lesson().unwrap().title(), Some("Straight on"));
    /// ```
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .chain(Self::COURSE)
            .copied()
            .find(|builtin| builtin.name.eq_ignore_ascii_case(name))
    }

    /// Its name, such as `open-field`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// A few words on the level.
    pub const fn description(&self) -> &'static str {
        self.description
    }

    /// The level, which each call builds anew.
    pub fn level(&self) -> Level {
        self.level
            .parse()
            .expect("a test reads every built-in level")
    }

    /// The program.
    pub fn program(&self) -> Program {
        self.source
            .parse()
            .expect("a test reads every built-in program")
    }

    /// The program's text, with its comments.
    pub const fn source(&self) -> &'static str {
        self.source
    }
}
