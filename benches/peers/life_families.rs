//! Rules beside plain code and beside Life, on one thread: `cargo bench --bench life_families`.
//!
//! The first rows make many rules from their transitions, and run a small pattern under each, as a
//! search of rule space does. The others give the cost of alternating and Margolus rules in Life's.

use std::hint::black_box;

use parlour::life::rule::{Neighbourhood, RuleRange, RuleSpace, Transition};
use parlour::life::{Engine, Pattern, Rule, Universe, UniverseOptions};
use parlour_benches::{median, timed};

const ROUNDS: usize = 5;
const RULES: u64 = 1000;
const GENERATIONS: usize = 100;
/// No cell can reach the edge of the plain loop's grid in that time.
const SIDE: usize = 2 * GENERATIONS + 8;

/// Where the rules come from, and the pattern.
const SEARCHES: [(&str, &str, &str); 3] = [
    ("glider, near Life", "B3/S23 - B3678/S23678", "bo$2bo$3o!"),
    (
        "R-pentomino, near Life",
        "B3/S23 - B3678/S23678",
        "b2o$2o$bo!",
    ),
    (
        "R-pentomino, any rule",
        "B/S - B2-a345678/S012345678",
        "b2o$2o$bo!",
    ),
];

const FAMILIES: [&str; 4] = ["B3/S23|B36/S23", "B3/S23|B36/S125", "BBM", "Critters"];

/// What a user would write: a table of 512 entries, and a byte a cell within the bounding box.
struct PlainLoop {
    grids: [Vec<[u8; SIDE]>; 2],
}

impl PlainLoop {
    /// `blocks` holds the table's entries for each transition. Returns the population.
    fn run(&mut self, blocks: &[&[u16]], cells: &[(usize, usize)]) -> u64 {
        let mut table = [0u8; 512];
        for &block in blocks.iter().copied().flatten() {
            table[usize::from(block)] = 1;
        }
        let [now, next] = &mut self.grids;
        for &(x, y) in cells {
            now[SIDE / 2 + y][SIDE / 2 + x] = 1;
        }
        let [mut left, mut top, mut right, mut bottom] = [0, 0, 2, 2].map(|at| SIDE / 2 + at);
        for _ in 0..GENERATIONS {
            let columns = left - 1..right + 2;
            let rows = top - 1..bottom + 2;
            [left, top, right, bottom] = [SIDE, SIDE, 0, 0];
            for y in rows.clone() {
                let mut block = 0;
                for x in columns.clone() {
                    let column = now[y - 1][x + 1] << 6 | now[y][x + 1] << 3 | now[y + 1][x + 1];
                    block = block << 1 & 0o666 | usize::from(column);
                    next[y][x] = table[block];
                }
                let row = &next[y][columns.clone()];
                if let Some(first) = row.iter().position(|&cell| cell == 1) {
                    let last = row.iter().rposition(|&cell| cell == 1).unwrap();
                    left = left.min(columns.start + first);
                    right = right.max(columns.start + last);
                    top = top.min(y);
                    bottom = y;
                }
            }
            for y in rows {
                now[y][columns.clone()].fill(0);
            }
            std::mem::swap(now, next);
            if top > bottom {
                return 0;
            }
        }
        let cells = now[top..=bottom]
            .iter_mut()
            .flat_map(|row| &mut row[left..=right]);
        cells.map(|cell| u64::from(std::mem::take(cell))).sum()
    }
}

/// The entries of a table of 512 that a transition sets.
fn blocks_of(transition: Transition) -> Vec<u16> {
    let rule = Rule::from_transitions(Neighbourhood::Moore, [transition]).unwrap();
    let lives = |block: &u16| rule.next_state(|dx, dy| (block >> (4 - dx - 3 * dy) & 1) as u8) == 1;
    (0..512).filter(lives).collect()
}

fn search(name: &str, range: &RuleRange, pattern: &Pattern) {
    let all = Transition::all(RuleSpace::Isotropic, Neighbourhood::Moore);
    let all: Vec<_> = all
        .map(|transition| (transition, blocks_of(transition)))
        .collect();
    let chosen = |seed| -> (Vec<Transition>, Vec<&[u16]>) {
        let rule = range.sample(seed);
        let own = all
            .iter()
            .filter(|(transition, _)| rule.has_transition(*transition));
        own.map(|(transition, blocks)| (*transition, &blocks[..]))
            .unzip()
    };
    let rules: Vec<_> = (0..RULES).map(chosen).collect();
    let make = |transitions: &[Transition]| {
        Rule::from_transitions(Neighbourhood::Moore, transitions.iter().copied()).unwrap()
    };
    let cells: Vec<_> = pattern
        .cells()
        .map(|cell| (cell.x as usize, cell.y as usize))
        .collect();
    let mut plain = PlainLoop {
        grids: [(); 2].map(|()| vec![[0; SIDE]; SIDE]),
    };
    let ours = |transitions: &[Transition]| {
        let mut universe = Universe::new(&pattern.clone().with_rule(make(transitions))).unwrap();
        universe.advance(GENERATIONS as u64).unwrap();
        universe.population().to_u64().unwrap()
    };
    let round = || {
        let (_, making) = timed(|| {
            rules
                .iter()
                .map(|rule| black_box(make(&rule.0)))
                .collect::<Vec<_>>()
        });
        let (found, seconds) = timed(|| Vec::from_iter(rules.iter().map(|rule| ours(&rule.0))));
        let (expected, plain_seconds) =
            timed(|| Vec::from_iter(rules.iter().map(|rule| plain.run(&rule.1, &cells))));
        assert_eq!(found, expected, "{name}");
        [making, seconds, plain_seconds].map(|seconds| seconds * 1e6 / RULES as f64)
    };
    let [making, ours, plain] = medians(round);
    println!(
        "{name:26} parlour {ours:7.1} µs ({making:.1} for the rule)  plain loop {plain:7.1} µs {:5.2} x",
        plain / ours
    );
}

fn medians<const N: usize>(round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let rounds: Vec<[f64; N]> = std::iter::repeat_with(round).take(ROUNDS).collect();
    std::array::from_fn(|at| median(&rounds.iter().map(|round| round[at]).collect::<Vec<_>>()))
}

/// The seconds for 1,000 generations of a soup of 1024 x 1024 cells.
fn soup_seconds(rule: &str) -> f64 {
    let soup = Pattern::soup(rule.parse().unwrap(), 1024, 1024, 0.5, 1).unwrap();
    let options = UniverseOptions::new().threads(1).engine(Engine::Bitboard);
    let mut universe = Universe::with_options(&soup, options).unwrap();
    timed(|| universe.advance(1000).unwrap()).1
}

fn main() {
    for (name, range, cells) in SEARCHES {
        search(name, &range.parse().unwrap(), &cells.parse().unwrap());
    }
    for grid in [":T1024,1024", ""] {
        for rule in FAMILIES.map(|rule| format!("{rule}{grid}")) {
            let [life, own] =
                medians(|| [soup_seconds(&format!("Life{grid}")), soup_seconds(&rule)]);
            println!(
                "{rule:26} {:7.1} ms, {:5.2} times the cost of Life",
                own * 1e3,
                own / life
            );
        }
    }
}
