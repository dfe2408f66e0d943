//! Heap games straight from their definition, and seeded random games and positions.

use std::collections::{BTreeSet, HashMap};

use pearls_core::{Game, Outcome, Position, Quotient, QuotientOptions, QuotientSearch};
use quickcheck::{Arbitrary, Gen, QuickCheck};

pub(crate) fn seeded(tests: u64) -> QuickCheck {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 7))
        .tests(tests)
}

pub(crate) fn game(text: &str) -> Game {
    text.parse().unwrap()
}

pub(crate) fn quotient(text: &str, up_to: u64) -> Quotient {
    let mut search = QuotientSearch::new(&game(text), QuotientOptions::new().up_to(up_to));
    search.run(10_000_000_000).unwrap().clone()
}

/// Runs a property that may discard its inputs, and fails unless it has judged `tests` of them.
pub(crate) fn seeded_with_discards(tests: u64) -> QuickCheck {
    seeded(tests).min_tests_passed(tests).max_tests(10 * tests)
}

fn below(g: &mut Gen, bound: u64) -> u64 {
    *g.choose(&Vec::from_iter(0..bound)).unwrap()
}

/// A game as its text and its digits, with the outcomes found so far.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(crate) text: String,
    digits: Vec<u8>,
    pub(crate) misere: bool,
    losing: HashMap<Vec<u64>, bool>,
}

impl Arbitrary for Rules {
    fn arbitrary(g: &mut Gen) -> Self {
        let mut rules = match below(g, 10) {
            0 => Self::nim(),
            1 => {
                let amounts: BTreeSet<_> = (0..=below(g, 4)).map(|_| 1 + below(g, 9)).collect();
                let list: Vec<_> = amounts.iter().map(u64::to_string).collect();
                let digits = (0..10).map(|n| 3 * u8::from(amounts.contains(&n)));
                Self::new(format!("subtract:{}", list.join(",")), digits.collect())
            }
            kind => {
                let digits: String = (0..=below(g, 4)).map(|_| below(g, 8).to_string()).collect();
                Self::code(&format!("{}.{digits}", if kind == 2 { 4 } else { 0 }))
            }
        };
        rules.misere = below(g, 3) > 0;
        rules
    }

    /// A plain code without its last digit, or with one bit fewer in a digit.
    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let mut simpler = Vec::new();
        if self.text.contains('.') && !self.text.contains(['[', '!']) {
            if self.digits.len() > 2 {
                simpler.push(self.digits[..self.digits.len() - 1].to_vec());
            }
            for (at, &digit) in self
                .digits
                .iter()
                .enumerate()
                .filter(|&(_, &digit)| digit > 0)
            {
                let mut digits = self.digits.clone();
                digits[at] = digit & (digit - 1);
                simpler.push(digits);
            }
        }
        let misere = self.misere;
        Box::new(simpler.into_iter().map(move |digits| {
            let mut text = String::from_iter(digits.iter().map(|digit| format!("{digit:X}")));
            text.insert(1, '.');
            Self {
                misere,
                ..Self::code(&text)
            }
        }))
    }
}

/// A rule with three parts, unequal parts, repeating digits or an endless set.
#[derive(Clone, Debug)]
pub(crate) struct General(pub(crate) Rules);

impl Arbitrary for General {
    fn arbitrary(g: &mut Gen) -> Self {
        let digits = |g: &mut Gen, bound: u64| -> String {
            let length = below(g, 2);
            let digit = |_| {
                let digit = below(g, bound);
                let is_unequal = below(g, 6) == 0 && digit >= 4;
                format!("{digit:X}{}", if is_unequal { "!" } else { "" })
            };
            (0..=length).map(digit).collect()
        };
        let set = |text: String, has: &dyn Fn(u64) -> bool| {
            Rules::new(
                text,
                (0..300).map(|n| 3 * u8::from(n > 0 && has(n))).collect(),
            )
        };
        let whole = *g
            .choose(&["0", "0", "0", "0", "0", "4", "4!", "8", "C!"])
            .unwrap();
        let mut rules = match below(g, 10) {
            0 => {
                let a = 1 + below(g, 4);
                let b = 1 + below(g, 9);
                set(format!("allbut:{a},{b}"), &|n| n != a && n != b)
            }
            1 => match below(g, 5) {
                0 => set("subtract:squares".into(), &|n| n.isqrt().pow(2) == n),
                1 => set("subtract:cubes".into(), &|n| {
                    (1..9u64).any(|root| root.pow(3) == n)
                }),
                2 => set("subtract:primes".into(), &|n| {
                    n > 1 && (2..n).all(|d| n % d > 0)
                }),
                3 => set("subtract:powers-of-2".into(), &u64::is_power_of_two),
                _ => set("subtract:fibonacci".into(), &|n| {
                    [5 * n * n - 4, 5 * n * n + 4]
                        .iter()
                        .any(|m| m.isqrt().pow(2) == *m)
                }),
            },
            kind @ 2..=4 => {
                let listed = digits(g, 16);
                let cycle = digits(g, 1 << kind);
                let mut rules = Rules::code(&format!("{whole}.{listed}{}", cycle.repeat(100)));
                rules.text = format!("{whole}.{listed}[{cycle}]");
                rules
            }
            _ => Rules::code(&format!(
                "{whole}.{}{}",
                digits(g, 16),
                below(g, 2) * below(g, 10)
            )),
        };
        rules.misere = below(g, 2) > 0;
        Self(rules)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(self.0.shrink().map(Self))
    }
}

impl Rules {
    fn new(text: String, digits: Vec<u8>) -> Self {
        let misere = true;
        let losing = HashMap::new();
        Self {
            text,
            digits,
            misere,
            losing,
        }
    }

    /// Nim on heaps below 1,000.
    pub(crate) fn nim() -> Self {
        Self::new(
            "nim".into(),
            (0..1000).map(|n| 3 * u8::from(n > 0)).collect(),
        )
    }

    pub(crate) fn code(code: &str) -> Self {
        let mut digits = Vec::new();
        for sign in code.chars() {
            digits.extend(sign.to_digit(16).map(|digit| digit as u8));
            if sign == '!' {
                *digits.last_mut().unwrap() |= 16;
            }
        }
        Self::new(code.into(), digits)
    }

    /// The same game, given as a function.
    pub(crate) fn as_function(&self) -> Game {
        let rules = self.clone();
        Game::from_fn(move |heap| rules.leaves(heap)).with_convention(self.game().convention())
    }

    /// Grundy values from the list of every option.
    pub(crate) fn plain_values(&self, heaps: u64) -> Vec<u64> {
        let mut values: Vec<u64> = Vec::new();
        for heap in 0..heaps {
            let xor = |parts: Vec<u64>| parts.iter().fold(0, |xor, &n| xor ^ values[n as usize]);
            let seen = BTreeSet::from_iter(self.leaves(heap).into_iter().map(xor));
            values.extend((0..).find(|value| !seen.contains(value)));
        }
        values
    }

    pub(crate) fn game(&self) -> Game {
        game(&format!(
            "{} {}",
            self.text,
            if self.misere { "misere" } else { "normal" }
        ))
    }

    /// How many moves a heap has.
    pub(crate) fn plain_moves(&self, heap: u64) -> usize {
        self.leaves(heap).len()
    }

    /// What each move leaves of a heap, by rising remainder.
    fn leaves(&self, heap: u64) -> Vec<Vec<u64>> {
        let mut leaves = Vec::new();
        for (taken, digit) in self.digits.iter().enumerate().take(heap as usize + 1).rev() {
            let rest = heap - taken as u64;
            if (digit & 1 != 0 && rest == 0) || (digit & 2 != 0 && rest > 0) {
                leaves.push(vec![rest]);
            }
            let twos = (1..rest)
                .filter(|_| digit & 4 != 0)
                .map(|a| [0, a, rest - a]);
            let firsts = (1..rest).filter(|_| digit & 8 != 0);
            let threes = firsts.flat_map(|a| (a..rest - a).map(move |b| [a, b, rest - a - b]));
            let rising = twos
                .chain(threes)
                .filter(|[a, b, c]| b <= c && (digit & 16 == 0 || a != b && b != c));
            leaves.extend(rising.map(|parts| parts[usize::from(parts[0] == 0)..].to_vec()));
        }
        leaves
    }

    pub(crate) fn options(&self, rows: &[u64]) -> Vec<Vec<u64>> {
        let of_row = |row: usize| {
            let leaves = self.leaves(rows[row]).into_iter();
            leaves.map(move |parts| [&rows[..row], &parts, &rows[row + 1..]].concat())
        };
        (0..rows.len()).flat_map(of_row).collect()
    }

    pub(crate) fn is_losing(&mut self, rows: &[u64]) -> bool {
        let mut key: Vec<_> = rows.iter().copied().filter(|&size| size > 0).collect();
        key.sort_unstable();
        if let Some(&known) = self.losing.get(&key) {
            return known;
        }
        let options = self.options(&key);
        let losing = if options.is_empty() {
            !self.misere
        } else {
            !options.iter().any(|next| self.is_losing(next))
        };
        self.losing.insert(key, losing);
        losing
    }

    pub(crate) fn outcome(&mut self, rows: &[u64]) -> Outcome {
        if self.is_losing(rows) {
            Outcome::Losing
        } else {
            Outcome::Winning
        }
    }

    pub(crate) fn winning_options(&mut self, rows: &[u64]) -> Vec<Position> {
        let options = self.options(rows).into_iter();
        options
            .filter(|next| self.is_losing(next))
            .map(Position::from)
            .collect()
    }

    pub(crate) fn grundy_values(&self, heaps: usize) -> Vec<u64> {
        let mut values: Vec<u64> = Vec::new();
        for heap in 0..heaps {
            let mut seen = vec![false; 2 * *values.iter().max().unwrap_or(&0) as usize + 2];
            for (rest, digit) in (0..=heap).rev().zip(&self.digits) {
                if (digit & 1 != 0 && rest == 0) || (digit & 2 != 0 && rest > 0) {
                    seen[values[rest] as usize] = true;
                }
                for left in (1..=rest / 2).take_while(|_| digit & 4 != 0) {
                    seen[(values[left] ^ values[rest - left]) as usize] = true;
                }
            }
            values.push(seen.iter().position(|&seen| !seen).unwrap() as u64);
        }
        values
    }
}

/// Up to four rows of less than `SIZE`.
#[derive(Clone, Debug)]
pub(crate) struct Rows<const SIZE: u64>(pub(crate) Vec<u64>);

impl<const SIZE: u64> Arbitrary for Rows<SIZE> {
    fn arbitrary(g: &mut Gen) -> Self {
        Self((0..below(g, 5)).map(|_| below(g, SIZE)).collect())
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(self.0.shrink().map(Self))
    }
}

/// Every position with at most `pearls` pearls and no row above `largest`.
pub(crate) fn partitions(pearls: u64, largest: u64) -> Vec<Vec<u64>> {
    let with_first = |first: u64| {
        let rests = partitions(pearls - first, first).into_iter();
        rests.map(move |rest| [&[first], &rest[..]].concat())
    };
    (1..=largest.min(pearls))
        .flat_map(with_first)
        .chain([vec![]])
        .collect()
}
