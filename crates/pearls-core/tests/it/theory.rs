//! Misère values, genera, remoteness, sums and components, against the plain recursion.

use std::collections::HashMap;

use pearls_core::misere::Genus;
use pearls_core::play::StartOptions;
use pearls_core::{
    Catalog, Convention, Impartial, Outcome, Position, QuotientOptions, QuotientSearch, Search,
    SearchOptions, Solver, SolverOptions, Sum, SumSolver,
};
use quickcheck::{Arbitrary, Gen};

use crate::oracle::{General, Rows, Rules, game, seeded};
use crate::search::insist;

/// What the definitions say of a position beside a number of Nim heaps of 2 and of 1.
#[derive(Clone, Copy)]
struct Facts {
    value: u64,
    misere: u64,
    /// Under normal and under misère play: whether it is won, and in how many moves it ends.
    ends: [(bool, u64); 2],
}

type Options<'a> = &'a dyn Fn(&[u64]) -> Vec<Vec<u64>>;
type Key = (Vec<Vec<u64>>, usize, usize);

/// A sum of games, each with a way to list the options of its rows.
struct Plain<'a> {
    options: Vec<Options<'a>>,
    known: HashMap<Key, Facts>,
}

impl<'a> Plain<'a> {
    fn new(options: Vec<Options<'a>>) -> Self {
        Self {
            options,
            known: HashMap::new(),
        }
    }

    fn facts(&mut self, (mut rows, twos, ones): Key) -> Facts {
        for rows in &mut rows {
            rows.retain(|&size| size > 0);
            rows.sort_unstable();
        }
        if let Some(&facts) = self.known.get(&(rows.clone(), twos, ones)) {
            return facts;
        }
        let mut next = Vec::new();
        for (at, options) in self.options.iter().enumerate() {
            for option in options(&rows[at]) {
                next.push((
                    [&rows[..at], &[option], &rows[at + 1..]].concat(),
                    twos,
                    ones,
                ));
            }
        }
        next.extend(
            (0..2)
                .filter(|_| twos > 0)
                .map(|left| (rows.clone(), twos - 1, ones + left)),
        );
        next.extend((ones > 0).then(|| (rows.clone(), twos, ones - 1)));
        let next = Vec::from_iter(next.into_iter().map(|key| self.facts(key)));
        let mex = |of: fn(&Facts) -> u64| (0..).find(|&n| next.iter().all(|f| of(f) != n)).unwrap();
        let ends = [0, 1].map(|misere| {
            let ends = next.iter().map(|facts| facts.ends[misere]);
            match (ends.clone().filter(|end| !end.0).min(), ends.max()) {
                (Some((_, moves)), _) => (true, moves + 1),
                (_, Some((_, moves))) => (false, moves + 1),
                _ => (misere == 1, 0),
            }
        });
        let misere = if next.is_empty() {
            1
        } else {
            mex(|facts| facts.misere)
        };
        let facts = Facts {
            value: mex(|facts| facts.value),
            misere,
            ends,
        };
        self.known.insert((rows, twos, ones), facts);
        facts
    }

    fn end(&mut self, rows: &[Position], is_misere: bool) -> (bool, u64) {
        let rows = rows.iter().map(|rows| rows.rows().to_vec()).collect();
        self.facts((rows, 0, 0)).ends[usize::from(is_misere)]
    }

    fn assert_genus(&mut self, rows: &[u64], genus: &Genus) {
        for twos in 0..5 {
            let facts = self.facts((vec![rows.to_vec()], twos, 0));
            assert_eq!(genus.misere_value(twos), facts.misere, "{rows:?}: {genus}");
            assert_eq!(genus.grundy_value(), facts.value ^ (2 * (twos as u64 % 2)));
        }
        assert_eq!(genus.to_string().parse().as_ref(), Ok(genus));
    }
}

#[test]
fn genus_and_remoteness_of_heap_games_follow_the_definitions() {
    fn agree(octal: Rules, General(general): General, is_octal: bool, Rows(mut rows): Rows<8>) {
        rows.truncate(2);
        let rules = if is_octal { octal } else { general };
        let options = |rows: &[u64]| rules.options(rows);
        let mut plain = Plain::new(vec![&options]);
        let position = Position::from(&rows[..]);
        let mut solver = Solver::with_options(rules.game(), SolverOptions::new().budget(20_000));
        plain.assert_genus(&rows, &insist(|| solver.genus(&position)));
        let (is_won, moves) = plain.end(std::slice::from_ref(&position), rules.misere);
        assert_eq!(insist(|| solver.moves_to_end(&position)), moves);
        let best = insist(|| solver.best_move(&position));
        let next =
            best.map(|mv| plain.end(&[rules.game().after(&position, mv).unwrap()], rules.misere));
        assert_eq!(next, moves.checked_sub(1).map(|moves| (!is_won, moves)));
        let marks = insist(|| solver.marked_moves(&position).map(Vec::from_iter));
        assert_eq!(marks.len(), rules.options(&rows).len());
        for (mv, mark) in marks {
            let next = rules.game().after(&position, mv).unwrap();
            assert_eq!(mark == Outcome::Losing, plain.end(&[next], rules.misere).0);
        }
    }
    seeded(if cfg!(feature = "memo") { 120 } else { 8 }).quickcheck(agree as fn(_, _, _, _));
}

#[test]
fn the_formula_for_the_length_of_nim_follows_the_definition() {
    let rules = Rules::nim();
    let options = |rows: &[u64]| rules.options(rows);
    let mut plain = Plain::new(vec![&options]);
    for (text, is_misere) in [("nim", true), ("nim normal", false)] {
        let mut solver = Solver::new(game(text));
        for position in (0..3645).map(|n| Position::from([n % 9, n / 9 % 9, n / 81 % 9, n / 729])) {
            let moves = plain.end(std::slice::from_ref(&position), is_misere).1;
            assert_eq!(solver.moves_to_end(&position), Ok(moves), "{position}");
            let next = solver
                .best_move(&position)
                .unwrap()
                .map(|mv| position.after(mv).unwrap());
            assert_eq!(
                next.map(|next| plain.end(&[next], is_misere).1),
                moves.checked_sub(1)
            );
        }
    }
}

#[cfg(feature = "memo")]
#[test]
fn the_first_wild_heap_is_the_first_that_the_search_finds_wild() {
    fn agree(octal: Rules, General(general): General) {
        for game in [octal.game(), general.game()] {
            let mut solver = Solver::new(game.clone());
            let mut search = Search::new(game);
            let wild = (0..=16).find(|&heap| !search.is_tame(&[heap].into()).unwrap());
            assert_eq!(solver.first_wild_heap(16), Ok(wild), "{}", solver.game());
            for heap in (0..wild.unwrap_or(17)).map(|heap| Position::from([heap])) {
                assert_eq!(solver.genus(&heap), search.genus(&heap));
            }
        }
    }
    seeded(150).quickcheck(agree as fn(_, _));
}

#[test]
fn a_tame_game_costs_what_normal_play_does() {
    for text in ["0.56", "lasker", "allbut:2,3,7", "subtract:squares"] {
        let position = Position::from([100_000, 5]);
        let [misere, normal] = [game(text), game(&format!("{text} normal"))].map(|game| {
            let mut solver = Solver::new(game.clone());
            let next = game.after(&position, solver.winning_move(&position).unwrap().unwrap());
            assert_eq!(solver.outcome(&next.unwrap()), Ok(Outcome::Losing));
            solver.work()
        });
        assert!(
            misere < normal + normal / 4 + 5_000_000,
            "{text}: {misere}, {normal}"
        );
    }
}

#[test]
fn sums_of_heap_games_follow_the_definitions() {
    fn agree(a: Rules, General(b): General, Rows(mut left): Rows<6>, right: u8) {
        left.truncate(2);
        let position = [Position::from(left), Position::from([u64::from(right % 7)])];
        let games = [a.game(), b.game()];
        let convention = a.game().convention();
        let options = (
            |rows: &[u64]| a.options(rows),
            |rows: &[u64]| b.options(rows),
        );
        let mut plain = Plain::new(vec![&options.0, &options.1]);
        let (is_won, moves) = plain.end(&position, a.misere);
        let mut sum =
            SumSolver::with_options(games.clone(), convention, SolverOptions::new().budget(9000));
        assert_eq!(
            insist(|| sum.outcome(&position)) == Outcome::Winning,
            is_won
        );
        assert_eq!(insist(|| sum.moves_to_end(&position)), moves);
        let mut after = |(at, mv): (usize, _)| {
            let mut next = position.clone();
            next[at] = games[at].after(&position[at], mv).unwrap();
            plain.end(&next, a.misere)
        };
        let won = insist(|| sum.winning_move(&position)).map(&mut after);
        assert_eq!(won.map(|end| end.0), (is_won && moves > 0).then_some(false));
        let best = insist(|| sum.best_move(&position)).map(&mut after);
        assert_eq!(best, moves.checked_sub(1).map(|moves| (!is_won, moves)));

        let [left, right] = position;
        let [a, b] = games;
        let outcome = Search::new(Sum::new(a, b, convention)).outcome(&(Some(left), Some(right)));
        assert_eq!(outcome == Ok(Outcome::Winning), is_won);
    }
    seeded(if cfg!(feature = "memo") { 120 } else { 8 }).quickcheck(agree as fn(_, _, _, _));
}

/// A random game: each node has options that are sums of earlier nodes.
#[derive(Clone, Debug)]
struct Graph(Vec<Vec<Vec<u64>>>, Convention);

impl Arbitrary for Graph {
    fn arbitrary(g: &mut Gen) -> Self {
        let mut below = |bound: u64| u64::arbitrary(g) % bound;
        let mut nodes = vec![Vec::new()];
        for node in 1..if cfg!(feature = "memo") { 9 } else { 5 } {
            let options = (0..below(5)).map(|_| {
                let first = below(node);
                vec![first, below(node - first)]
            });
            nodes.push(options.collect());
        }
        Self(
            nodes,
            [Convention::Misere, Convention::Normal][below(2) as usize],
        )
    }
}

impl Impartial for Graph {
    type Position = Vec<u64>;

    fn options(&self, nodes: &Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
        (0..nodes.len()).flat_map(move |at| {
            let options = self.0[nodes[at] as usize].iter();
            options.map(move |parts| [&nodes[..at], parts, &nodes[at + 1..]].concat())
        })
    }

    fn convention(&self) -> Convention {
        self.1
    }

    fn canonical(&self, mut nodes: Vec<u64>) -> Vec<u64> {
        nodes.retain(|&node| node > 0);
        nodes.sort_unstable();
        nodes
    }

    fn components(&self, nodes: &Vec<u64>) -> Option<impl Iterator<Item = Vec<u64>>> {
        Some(nodes.iter().map(|&node| vec![node]))
    }

    fn size(&self, nodes: &Vec<u64>) -> usize {
        nodes.iter().sum::<u64>() as usize
    }
}

#[test]
fn a_game_with_components_follows_the_definitions_however_often_it_is_paused() {
    fn agree(graph: Graph, Rows(mut nodes): Rows<9>, budget: u8) {
        nodes.truncate(2);
        nodes
            .iter_mut()
            .for_each(|node| *node %= graph.0.len() as u64);
        let options = |nodes: &[u64]| Vec::from_iter(graph.options(&nodes.to_vec()));
        let mut plain = Plain::new(vec![&options]);
        let facts = plain.facts((vec![nodes.clone()], 0, 0));
        let (is_won, moves) = facts.ends[usize::from(graph.1 == Convention::Misere)];
        let limits = SearchOptions::new().budget(u64::from(budget) + 1);
        let mut search = Search::with_options(graph.clone(), limits);
        assert_eq!(
            insist(|| search.outcome(&nodes)) == Outcome::Winning,
            is_won
        );
        assert_eq!(
            insist(|| search.winning_move(&nodes)).is_some(),
            is_won && moves > 0
        );
        assert_eq!(insist(|| search.grundy_value(&nodes)), facts.value);
        assert_eq!(insist(|| search.misere_value(&nodes)), facts.misere);
        assert_eq!(insist(|| search.moves_to_end(&nodes)), moves);
        let best = insist(|| search.best_move(&nodes));
        assert_eq!(
            best.map(|next| insist(|| search.moves_to_end(&next))),
            moves.checked_sub(1)
        );
        plain.assert_genus(&nodes, &insist(|| search.genus(&nodes)));

        let catalog = Catalog::new(graph.clone(), &nodes, SearchOptions::new()).unwrap();
        let options = QuotientOptions::new().up_to(catalog.last_heap());
        if let Ok(quotient) = QuotientSearch::new(catalog.heap_game(), options).run(1_000_000) {
            let outcome = quotient.outcome(&catalog.rows(&[nodes]).unwrap());
            assert_eq!(
                outcome.map(|outcome| outcome == Outcome::Winning),
                Some(facts.ends[1].0)
            );
        }
    }
    seeded(200).quickcheck(agree as fn(_, _, _));
}

#[cfg(feature = "memo")]
#[test]
fn components_may_have_large_values_and_may_not_circle() {
    use pearls_core::{FnGame, SolveError};

    let nim = || FnGame::new(Convention::Normal, |&n: &u64| 0..n);
    let mut search = Search::new(Sum::new(nim(), nim(), Convention::Normal));
    assert_eq!(search.outcome(&(Some(70), Some(70))), Ok(Outcome::Losing));
    assert_eq!(search.grundy_value(&(Some(31), Some(100))), Ok(31 ^ 100));

    let wheel = || FnGame::new(Convention::Normal, |&n: &u64| [(n + 1) % 7]);
    let mut search = Search::new(Sum::new(nim(), wheel(), Convention::Normal));
    assert_eq!(search.outcome(&(Some(3), Some(0))), Err(SolveError::Cycle));
    assert_eq!(
        Catalog::new(wheel(), &0, SearchOptions::new()).err(),
        Some(SolveError::Cycle)
    );
}

#[test]
fn a_starting_position_has_the_length_asked_for_on_any_budget() {
    for text in ["nim", "kayles normal"] {
        let level = StartOptions::new().rows(2).largest_row(5).win_in(3);
        let starts = [50, u64::MAX].map(|budget| {
            let mut solver = Solver::with_options(game(text), SolverOptions::new().budget(budget));
            Vec::from_iter(
                (0..12).map(|seed| insist(|| solver.starting_position(&level, seed)).unwrap()),
            )
        });
        assert!(starts[0] == starts[1] && starts[0].iter().any(|start| *start != starts[0][0]));
        let mut search = Search::new(game(text));
        for start in &starts[0] {
            assert_eq!(search.outcome(start), Ok(Outcome::Winning));
            assert_eq!(
                search.moves_to_end(start).map(|moves| moves.div_ceil(2)),
                Ok(3)
            );
        }
    }
}

#[cfg(feature = "memo")]
#[test]
fn the_genus_past_a_partial_quotient_is_that_of_the_whole_tree() {
    // So little memory stops the quotient early, and the search then ends at what it covers.
    for (text, heap) in [("kayles", 24), ("0.07", 33), ("0.6", 22)] {
        let options = SolverOptions::new().memory_limit(1 << 22);
        let mut solver = Solver::with_options(game(&format!("{text} normal")), options);
        let mut search = Search::new(game(text));
        for rows in (0..=heap).map(|heap| Position::from([heap])) {
            assert_eq!(solver.genus(&rows), search.genus(&rows), "{text}: {rows}");
        }
    }
}
