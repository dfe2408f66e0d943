//! Random programs and texts, and a plain recursive tree to check the flat one against.

use dobado_lang::{Action, Comparison, Condition, Program, ProgramBuilder, Reading, Scan};
use quickcheck::{Arbitrary, Gen, QuickCheck};

pub(crate) fn seeded(tests: u64) -> QuickCheck {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(30, 7))
        .tests(tests)
        .max_tests(tests)
}

pub(crate) fn program(text: &str) -> Program {
    text.parse()
        .unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn pick<T: Copy>(g: &mut Gen, choices: &[T]) -> T {
    *g.choose(choices).unwrap()
}

const NUMBERS: [u32; 8] = [0, 1, 2, 3, 4, 5, u32::MAX - 1, u32::MAX];

/// One reading of each class that the numbers above can tell apart.
pub(crate) fn readings() -> impl Iterator<Item = Reading> {
    let distances = || NUMBERS.into_iter().chain([6]);
    Scan::ALL.into_iter().flat_map(move |scan| {
        distances().flat_map(move |laser| {
            distances().map(move |objective| Reading::new(scan, laser, objective))
        })
    })
}

#[derive(Clone, Debug)]
pub(crate) enum Tree {
    Leaf(Action),
    If(Condition, Box<Tree>, Box<Tree>),
}

impl Tree {
    fn random(g: &mut Gen, depth: u32) -> Self {
        if depth == 0 || pick(g, &[true, false, false, false]) {
            let kinds = pick(g, &[2, 2, 5]);
            return Self::Leaf(pick(g, &Action::ALL[..kinds]));
        }
        let is = pick(
            g,
            &[
                Comparison::Less,
                Comparison::Equal,
                Comparison::Equal,
                Comparison::Greater,
            ],
        );
        let condition = match pick(g, &[0, 0, 0, 1, 2]) {
            0 => Condition::LaserDistance(is, pick(g, &NUMBERS)),
            1 => Condition::ObjectiveDistance(is, pick(g, &NUMBERS)),
            _ => Condition::LaserScan(pick(g, &Scan::ALL)),
        };
        Self::If(
            condition,
            Box::new(Self::random(g, depth - 1)),
            Box::new(Self::random(g, depth - 1)),
        )
    }

    pub(crate) fn decide(&self, reading: Reading) -> Action {
        let compare = |distance: u32, is, number| match is {
            Comparison::Less => distance < number,
            Comparison::Equal => distance == number,
            Comparison::Greater => distance > number,
        };
        match self {
            Self::Leaf(action) => *action,
            Self::If(condition, then, otherwise) => {
                let holds = match *condition {
                    Condition::LaserDistance(is, n) => compare(reading.laser_distance, is, n),
                    Condition::ObjectiveDistance(is, n) => {
                        compare(reading.objective_distance, is, n)
                    }
                    Condition::LaserScan(kind) => reading.laser_scan == kind,
                    _ => unreachable!(),
                };
                if holds { then } else { otherwise }.decide(reading)
            }
        }
    }

    pub(crate) fn program(&self) -> Program {
        match self {
            Self::Leaf(action) => Program::from(*action),
            Self::If(condition, then, otherwise) => {
                let mut builder = ProgramBuilder::new();
                builder
                    .condition(*condition)
                    .program(&then.program())
                    .program(&otherwise.program());
                builder.build().unwrap()
            }
        }
    }
}

impl Arbitrary for Tree {
    fn arbitrary(g: &mut Gen) -> Self {
        let depth = pick(g, &[1, 2, 3, 5, 7]);
        Self::random(g, depth)
    }

    /// Either branch alone, or the tree with a smaller branch.
    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let Self::If(condition, then, otherwise) = self else {
            return quickcheck::empty_shrinker();
        };
        let mut smaller = vec![*then.clone(), *otherwise.clone()];
        smaller.extend(
            then.shrink()
                .map(|then| Self::If(*condition, then, otherwise.clone())),
        );
        smaller.extend(
            otherwise
                .shrink()
                .map(|otherwise| Self::If(*condition, then.clone(), otherwise)),
        );
        Box::new(smaller.into_iter())
    }
}

/// A program's text with any spacing, letter case and comments.
#[derive(Clone, Debug)]
pub(crate) struct Untidy(pub(crate) Program, pub(crate) String);

impl Arbitrary for Untidy {
    fn arbitrary(g: &mut Gen) -> Self {
        const GAPS: [&str; 12] = [
            "",
            "",
            " ",
            " ",
            "\t",
            "\n",
            "\r\n",
            "\r",
            "\n\n",
            "\u{a0}",
            " # é 🤖 \n",
            "\n\n#IF\n\n",
        ];
        let program = Tree::random(g, 3).program();
        let mut text = pick(g, &GAPS).to_owned();
        for word in program.to_string().split_whitespace() {
            text += &pick(g, &[str::to_owned, str::to_lowercase, str::to_uppercase])(word);
            text += pick(g, &GAPS);
            text += pick(g, &GAPS);
        }
        Self(program, text)
    }

    /// Shorter texts of the same program.
    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let program = self.0.clone();
        let same = move |text: String| {
            (text.parse().as_ref() == Ok(&program)).then(|| Self(program.clone(), text))
        };
        Box::new(self.1.shrink().filter_map(same))
    }
}

/// A program's text with a few words lost or added.
#[derive(Clone, Debug)]
pub(crate) struct Broken(pub(crate) String);

impl Arbitrary for Broken {
    fn arbitrary(g: &mut Gen) -> Self {
        const JUNK: [&str; 20] = [
            "",
            "IF ",
            "ELSE ",
            "elif ",
            "turnLft ",
            "turn left ",
            "food ",
            ">= ",
            "-1 ",
            "2.5 ",
            "“",
            "(",
            "// x\n",
            "and ",
            "not ",
            "\u{1b}[2J",
            "\nMy robot\n",
            "🤖",
            "wall ",
            "laserScan ",
        ];
        let text = Tree::random(g, 3).program().to_string();
        let mut words: Vec<&str> = text.split_inclusive([' ', '\n']).collect();
        for _ in 0..pick(g, &[1, 1, 2, 5]) {
            let at = usize::arbitrary(g) % words.len();
            words.splice(at..at + pick(g, &[0, 1]), [pick(g, &JUNK)]);
        }
        Self(words.concat())
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(self.0.shrink().map(Self))
    }
}
