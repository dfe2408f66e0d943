//! Everyday questions about games, side by side with the plain code that answers each.
//!
//! The plain code is a recursion with the standard `HashMap`, or a table in an array. An argument
//! keeps only the rows whose names hold it.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;

use parlour_benches::timed;
use pearls_core::play::LevelSearch;
use pearls_core::{
    Convention, FnGame, Game, Outcome, Position, Search, Solver, SolverOptions, SumSolver,
};

fn is_wanted(name: &str) -> bool {
    let mut words = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .peekable();
    words.peek().is_none() || words.any(|word| name.contains(&word))
}

fn compare<T: PartialEq + Debug>(name: &str, ours: impl FnOnce() -> T, plain: impl FnOnce() -> T) {
    if is_wanted(name) {
        let (answer, our_time) = timed(ours);
        let (expected, plain_time) = timed(plain);
        assert_eq!(answer, expected, "{name}");
        let ratio = plain_time / our_time;
        println!("{name}: {our_time:.5} s, plain {plain_time:.5} s, ratio {ratio:.1}");
    }
}

/// A question that the plain code does not answer in minutes.
fn alone<T: Debug>(name: &str, ours: impl FnOnce() -> T) {
    if is_wanted(name) {
        let (answer, time) = timed(ours);
        println!("{name}: {time:.5} s, for {answer:?}");
    }
}

fn mex(values: &[u32]) -> u32 {
    let mut seen = vec![false; values.len() + 1];
    for &value in values {
        if let Some(is_seen) = seen.get_mut(value as usize) {
            *is_seen = true;
        }
    }
    seen.iter().take_while(|&&is_seen| is_seen).count() as u32
}

fn memo_value<P: Clone + Eq + Hash, I: IntoIterator<Item = P>>(
    options: &impl Fn(&P) -> I,
    memo: &mut HashMap<P, u32>,
    position: &P,
) -> u32 {
    if let Some(&value) = memo.get(position) {
        return value;
    }
    let values = options(position)
        .into_iter()
        .map(|next| memo_value(options, memo, &next));
    let value = mex(&Vec::from_iter(values));
    memo.insert(position.clone(), value);
    value
}

fn memo_wins<P: Clone + Eq + Hash, I: IntoIterator<Item = P>>(
    options: &impl Fn(&P) -> I,
    memo: &mut HashMap<P, bool>,
    position: &P,
) -> bool {
    if let Some(&wins) = memo.get(position) {
        return wins;
    }
    let wins = options(position)
        .into_iter()
        .any(|next| !memo_wins(options, memo, &next));
    memo.insert(position.clone(), wins);
    wins
}

/// The remoteness under normal or misère play.
fn memo_length<P: Clone + Eq + Hash, I: IntoIterator<Item = P>>(
    options: &impl Fn(&P) -> I,
    is_misere: bool,
    memo: &mut HashMap<P, u64>,
    position: &P,
) -> u64 {
    if let Some(&length) = memo.get(position) {
        return length;
    }
    let mut fastest_win = None;
    let mut longest = 0;
    for next in options(position) {
        let length = memo_length(options, is_misere, memo, &next) + 1;
        longest = longest.max(length);
        if length.is_multiple_of(2) == is_misere && fastest_win.is_none_or(|best| length < best) {
            fastest_win = Some(length);
        }
    }
    let length = fastest_win.unwrap_or(longest);
    memo.insert(position.clone(), length);
    length
}

fn compare_value<P: Clone + Eq + Hash, I: IntoIterator<Item = P>>(
    name: &str,
    options: impl Fn(&P) -> I,
    start: P,
) {
    compare(
        name,
        || Search::new(FnGame::new(Convention::Normal, &options)).grundy_value(&start),
        || Ok(memo_value(&options, &mut HashMap::new(), &start).into()),
    );
}

/// Counts the won positions among `starts`.
fn compare_outcomes<P: Clone + Eq + Hash, I: IntoIterator<Item = P>>(
    name: &str,
    options: impl Fn(&P) -> I,
    starts: &[P],
) {
    let mut search = Search::new(FnGame::new(Convention::Normal, &options));
    let mut memo = HashMap::new();
    compare(
        name,
        || {
            starts
                .iter()
                .filter(|start| search.outcome(start) == Ok(Outcome::Winning))
                .count()
        },
        || {
            starts
                .iter()
                .filter(|start| memo_wins(&options, &mut memo, start))
                .count()
        },
    );
}

fn wythoff(&(a, b): &(u32, u32)) -> impl Iterator<Item = (u32, u32)> + use<> {
    let one = (0..a)
        .map(move |a| (a, b))
        .chain((0..b).map(move |b| (a, b)));
    one.chain((1..=a.min(b)).map(move |n| (a - n, b - n)))
}

/// Take one number from one, two or all three of three sorted heaps.
fn three_heaps(&heaps: &[u32; 3]) -> impl Iterator<Item = [u32; 3]> + use<> {
    (1..8u32).flat_map(move |set| {
        let chosen = [0, 1, 2].map(|at| set >> at & 1);
        let most = (0..3)
            .filter(|&at| chosen[at] == 1)
            .map(|at| heaps[at])
            .min();
        (1..most.unwrap_or(0) + 1).map(move |count| {
            let [a, b, c] = [0, 1, 2].map(|at| heaps[at] - count * chosen[at]);
            let least = a.min(b).min(c);
            let most = a.max(b).max(c);
            [least, a + b + c - least - most, most]
        })
    })
}

fn squares(heap: u64) -> impl Iterator<Item = u64> {
    (1..heap.isqrt() + 1).map(move |root| heap - root * root)
}

/// Take a divisor of the heap.
fn divisors(heap: u64) -> impl Iterator<Item = u64> {
    let small = (1..heap.isqrt() + 1).filter(move |&count| heap.is_multiple_of(count));
    small.flat_map(move |count| [heap - count, heap - heap / count])
}

fn quotients(&heap: &u64) -> impl Iterator<Item = u64> + use<> {
    [2, 3, 5, 7, 11]
        .into_iter()
        .filter(move |_| heap > 0)
        .map(move |by| heap / by)
}

/// The lengths of a bar's rows, without the bite of the poisoned corner.
fn chomp(rows: &[u8]) -> Vec<Vec<u8>> {
    let mut options = Vec::new();
    for row in 0..rows.len() {
        for kept in u8::from(row == 0)..rows[row] {
            let mut next = rows.to_vec();
            for length in &mut next[row..] {
                *length = kept.min(*length);
            }
            options.push(next);
        }
    }
    options
}

/// Claim a free vertex of a fixed graph, and its neighbours.
fn node_kayles(&free: &u64) -> impl Iterator<Item = u64> + use<> {
    const WIDTH: u32 = 7;
    let vertices = (0..64)
        .map(|at| 1u64 << at)
        .filter(move |vertex| free & vertex != 0);
    vertices.map(move |at| free & !(at | at << 1 | at >> 1 | at << WIDTH | at >> WIDTH))
}

fn trees() {
    compare_value("memo: Wythoff's value at 499 499", wythoff, (499, 499));
    compare_value(
        "memo: Chomp's value at 7 x 10",
        |rows: &Vec<u8>| chomp(rows),
        vec![10; 7],
    );
    compare_value(
        "memo: node Kayles's value on 32 vertices",
        node_kayles,
        (1 << 32) - 1,
    );
    compare_value("memo: a small value", wythoff, (12, 9));
    let pairs = (0..=100).flat_map(|c| (0..=c).map(move |b| (b, c)));
    let triples = Vec::from_iter(pairs.flat_map(|(b, c)| (0..=b).map(move |a| [a, b, c])));
    compare_outcomes(
        "memo: outcomes of three heaps to 100",
        three_heaps,
        &triples,
    );
    compare_outcomes("memo: Wythoff's outcome at 200 350", wythoff, &[(200, 350)]);
    compare_outcomes(
        "memo: Chomp's outcome at 8 x 11",
        |rows: &Vec<u8>| chomp(rows),
        &[vec![11; 8]],
    );
    compare_outcomes(
        "memo: node Kayles's outcome on 36 vertices",
        node_kayles,
        &[(1 << 36) - 1],
    );
    compare_outcomes(
        "memo: outcome of squares at 200,000",
        |&heap| squares(heap),
        &[200_000],
    );
    let chain = |&heap: &u32| {
        [1, 3, 4]
            .into_iter()
            .filter_map(move |count| heap.checked_sub(count))
    };
    compare_outcomes("memo: outcome a million deep", chain, &[1_000_000]);

    let table = Vec::from_iter((0..500).flat_map(|a| (0..500).map(move |b| (a, b))));
    let index = |&(a, b): &(u32, u32)| (500 * a + b) as usize;
    compare(
        "array: Wythoff's table of 500 x 500",
        || {
            let mut search =
                Search::new(FnGame::new(Convention::Normal, wythoff).with_index(index));
            table.iter().map(|at| search.grundy_value(at)).sum()
        },
        || {
            let mut values = vec![0u32; table.len()];
            for at in &table {
                let mut seen = [false; 1500];
                wythoff(at).for_each(|next| seen[values[index(&next)] as usize] = true);
                values[index(at)] = seen.iter().take_while(|&&is_seen| is_seen).count() as u32;
            }
            Ok(values.into_iter().map(u64::from).sum::<u64>())
        },
    );
    let index = |&[a, b, c]: &[u32; 3]| ((c * 101 + b) * 101 + a) as usize;
    compare(
        "array: outcomes of three heaps to 100",
        || {
            let mut search =
                Search::new(FnGame::new(Convention::Normal, three_heaps).with_index(index));
            triples
                .iter()
                .filter(|at| search.outcome(at) == Ok(Outcome::Winning))
                .count()
        },
        || {
            let mut wins = vec![false; 101 * 101 * 101];
            for at in &triples {
                wins[index(at)] = three_heaps(at).any(|next| !wins[index(&next)]);
            }
            wins.iter().filter(|&&wins| wins).count()
        },
    );
}

fn solver(game: &str) -> Solver {
    Solver::new(game.parse().expect("a game"))
}

fn function<I>(options: impl Fn(u64) -> I + Send + Sync + 'static) -> Game
where
    I: Iterator<Item = u64> + Send + Sync + 'static,
{
    Game::from_fn(move |heap| options(heap).map(|rest| [rest])).with_convention(Convention::Normal)
}

fn sieve(heap: usize, amounts: impl Iterator<Item = usize>) -> Outcome {
    let amounts = Vec::from_iter(amounts.take_while(|&count| count <= heap));
    let mut wins = vec![false; heap + 1];
    for lost in 0..heap {
        if !wins[lost] {
            for count in amounts.iter().take_while(|&count| lost + count <= heap) {
                wins[lost + count] = true;
            }
        }
    }
    if wins[heap] {
        Outcome::Winning
    } else {
        Outcome::Losing
    }
}

fn heaps() {
    for (game, power, heap) in [
        ("squares", 2, 1_000_000),
        ("squares", 2, 10_000_000),
        ("cubes", 3, 5_000_000),
    ] {
        compare(
            &format!("sieve: who wins {game} at {heap}"),
            || solver(&format!("subtract:{game} normal")).outcome(&[heap as u64].into()),
            || Ok(sieve(heap, (1..).map(|root: usize| root.pow(power)))),
        );
    }
    compare(
        "function: values of divisor Nim to 300,000",
        || {
            function(divisors)
                .grundy_values()
                .take(300_001)
                .sum::<u64>()
        },
        || {
            let mut values: Vec<u32> = Vec::new();
            for heap in 0..=300_000 {
                let seen =
                    divisors(heap).fold(0u64, |seen, rest| seen | 1 << values[rest as usize]);
                values.push(seen.trailing_ones());
            }
            values.into_iter().map(u64::from).sum()
        },
    );
    let far = 10u64.pow(12);
    compare(
        "function: a sparse value at 10^12",
        || Solver::new(function(|heap| quotients(&heap))).grundy_value(&[far].into()),
        || Ok(memo_value(&quotients, &mut HashMap::new(), &far).into()),
    );
    compare(
        "function: who wins squares at 200,000",
        || Solver::new(function(squares)).outcome(&[200_000].into()) == Ok(Outcome::Winning),
        || memo_wins(&|&heap| squares(heap), &mut HashMap::new(), &200_000),
    );
}

/// The options of sorted heaps under an octal code, given by its digits after the point.
fn octal(digits: &[u8], heaps: &[u8]) -> Vec<Vec<u8>> {
    let mut options = Vec::new();
    for (row, &heap) in heaps.iter().enumerate() {
        if row > 0 && heaps[row - 1] == heap {
            continue;
        }
        for (rest, digit) in (0..heap).rev().zip(digits) {
            for left in 0..=rest / 2 {
                let parts = u8::from(left > 0) + u8::from(rest > 0);
                if digit >> parts & 1 == 1 {
                    let mut next =
                        [&heaps[..row], &[left, rest - left], &heaps[row + 1..]].concat();
                    next.retain(|&heap| heap > 0);
                    next.sort_unstable();
                    options.push(next);
                }
            }
        }
    }
    options
}

/// The remoteness, once the best move has been found too.
fn shortest(game: &str, rows: impl Into<Position>) -> u64 {
    let limits = SolverOptions::new().budget(u64::MAX);
    let mut solver = Solver::with_options(game.parse().expect("a game"), limits);
    let rows = rows.into();
    solver.best_move(&rows).expect("a move");
    solver.moves_to_end(&rows).expect("a length")
}

fn shortest_wins() {
    for (game, digits, rows) in [
        ("kayles", &[7, 7][..], &[20, 25][..]),
        ("kayles normal", &[7, 7], &[20, 25]),
        ("dawsons-chess normal", &[1, 3, 7], &[30, 41]),
        ("dawsons-kayles", &[0, 7], &[19, 21, 22]),
        ("officers normal", &[6], &[18, 27]),
        ("0.156 normal", &[1, 5, 6], &[33, 34]),
        ("subtract:1,3,4", &[3, 0, 3, 3], &[60, 70, 81]),
    ] {
        let is_misere = !game.ends_with("normal");
        compare(
            &format!("shortest: {game} {rows:?}"),
            || {
                shortest(
                    game,
                    Position::from_iter(rows.iter().map(|&size| size.into())),
                )
            },
            || {
                memo_length(
                    &|heaps: &Vec<u8>| octal(digits, heaps),
                    is_misere,
                    &mut HashMap::new(),
                    &rows.to_vec(),
                )
            },
        );
    }
    compare(
        "shortest: squares at 50,000",
        || shortest("subtract:squares normal", [50_000]),
        || memo_length(&|&heap| squares(heap), false, &mut HashMap::new(), &50_000),
    );
    alone("shortest: lasker [40]", || shortest("lasker", [40]));
    alone("shortest: nim=20,30 nim=40,50", || {
        let mut sum = SumSolver::new([Game::default(), Game::default()], Convention::Misere);
        sum.moves_to_end(&[[20, 30].into(), [40, 50].into()])
    });
    alone("long: kayles [31, 40]", || shortest("kayles", [31, 40]));
    alone("long: kayles normal [31, 40]", || {
        shortest("kayles normal", [31, 40])
    });
    for name in Game::names() {
        for convention in [Convention::Misere, Convention::Normal] {
            alone(&format!("levels: {name} {convention}"), || {
                let mut search =
                    LevelSearch::new(&Game::parse_under(name, convention).expect("a game"), 1);
                Vec::from_iter(search.run(u64::MAX).iter().map(|level| level.number))
            });
        }
    }
}

fn main() -> std::io::Result<()> {
    // The plain recursion needs a deep stack.
    let rows = std::thread::Builder::new().stack_size(1 << 30).spawn(|| {
        trees();
        heaps();
        shortest_wins();
    })?;
    rows.join().expect("every answer agrees");
    Ok(())
}
