//! Pearls against published tables and independent searches.

#[path = "../../crates/pearls-core/examples/chomp/bar.rs"]
mod chomp;
#[path = "../../crates/pearls-core/examples/cram/board.rs"]
mod cram;
#[path = "../../crates/pearls-core/examples/notakto/board.rs"]
mod notakto;

use parlour::pearls::misere::Genus;
use parlour::pearls::{
    Catalog, Convention, Game, Outcome, Period, PeriodOptions, PeriodSearch, Position,
    QuotientOptions, QuotientSearch, Search, SearchOptions, Solver, SumSolver,
};
use parlour_benches::table;

#[test]
#[ignore = "needs pearls/periods.tsv"]
fn periods_are_the_published_ones() {
    for row in table("pearls/periods.tsv") {
        let [preperiod, period] = [1, 2].map(|column| row[column].parse().unwrap());
        // The benchmark against ogsolve proves the longer ones.
        if preperiod <= 1_000_000 {
            let mut search = PeriodSearch::new(&row[0].parse().unwrap(), PeriodOptions::new());
            let found = search.run(10_000_000_000).unwrap().unwrap();
            assert_eq!(
                (found.preperiod(), found.period()),
                (preperiod, period),
                "{row:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs pearls/quotients.tsv"]
fn quotients_are_the_published_ones() {
    for row in table("pearls/quotients.tsv") {
        let options = match row[1].as_str() {
            "" => QuotientOptions::new(),
            heap => QuotientOptions::new().up_to(heap.parse().unwrap()),
        };
        let mut search = QuotientSearch::new(&row[0].parse().unwrap(), options);
        let quotient = search.run(10_000_000_000).unwrap();
        let found = [quotient.order(), quotient.p_positions().count()];
        assert_eq!(found.map(|count| count.to_string()), row[2..], "{row:?}");
        assert_eq!(quotient.is_complete(), row[1].is_empty(), "{row:?}");
        assert_eq!(quotient.to_string().parse().as_ref(), Ok(quotient));
    }
}

fn number(text: &str) -> u64 {
    text.parse().unwrap()
}

fn numbers(text: &str) -> Vec<u64> {
    text.split(',').map(number).collect()
}

fn convention(text: &str) -> Convention {
    format!("nim {text}").parse::<Game>().unwrap().convention()
}

fn values_to(game: &str, last: u64) -> PeriodSearch {
    let mut search = PeriodSearch::new(&game.parse().unwrap(), PeriodOptions::new().up_to(last));
    search.run(u64::MAX).unwrap();
    search
}

#[test]
#[ignore = "needs pearls/hexadecimal.tsv"]
fn hexadecimal_games_have_their_values_and_periods() {
    for row in table("pearls/hexadecimal.tsv") {
        let search = values_to(&row[0], 800);
        assert_eq!(Vec::from_iter(search.values().take(31)), numbers(&row[4]));
        assert_eq!(search.values().nth(800), Some(number(&row[5])), "{row:?}");
        let fields = |p: Period| [p.preperiod(), p.period(), p.saltus()].map(|n| n.to_string());
        let apparent = search.apparent().map(fields);
        assert_eq!(
            apparent.unwrap_or(["-"; 3].map(String::from)),
            row[1..4],
            "{row:?}"
        );
        if row[1] != "-" {
            let proved = values_to(&row[0], 5000).run(0).unwrap();
            assert_eq!(
                proved.map(fields).as_ref().map(|p| &p[..]),
                Some(&row[1..4]),
                "{row:?}"
            );
        }
    }
    // This one looks periodic for a long while.
    assert!(values_to("0.F6", 1900).apparent().is_some());
    assert_eq!(values_to("0.F6", 2500).run(0), Ok(None));
}

#[test]
#[ignore = "needs pearls/sparse-space.tsv"]
fn sparse_spaces_are_the_published_ones() {
    for row in table("pearls/sparse-space.tsv") {
        let last = row[1]
            .strip_prefix("2^")
            .map_or(u64::MAX, |power| (1 << number(power)) - 1);
        // Past its preperiod of ten million, 0.354 has nothing new.
        let search = values_to(&row[0], if row[0] == "0.354" { 1_000_000 } else { last });
        let found = search.statistics(search.heaps() - 1);
        let position = if found.mask_has_position { "+pos" } else { "" };
        let [count, last] = [found.rare_count, found.last_rare].map(|n| n.unwrap().to_string());
        let mask = format!("{:x}{position}", found.mask.unwrap());
        let found = [
            found.max_value.to_string(),
            found.first_heap_of_max.to_string(),
            mask,
            count,
            last,
        ];
        let mut given = row[2..]
            .iter()
            .zip(&found)
            .filter(|(given, _)| !given.is_empty());
        assert!(
            given.all(|(given, found)| given == found),
            "{row:?}: {found:?}"
        );
    }
}

#[test]
#[ignore = "takes seconds"]
fn grundys_game_and_subtract_a_square_have_their_known_values() {
    let grundy = values_to("grundy", (1 << 21) - 1);
    let lost = Vec::from_iter(
        (0..=100_000)
            .zip(grundy.values())
            .filter_map(|(heap, value)| (value == 0).then_some(heap)),
    );
    assert_eq!(
        (lost.len(), &lost[..7], lost.last()),
        (42, &[0, 1, 2, 4, 7, 10, 20][..], Some(&1222))
    );
    let found = grundy.statistics(u64::MAX);
    assert_eq!(
        (
            grundy.values().nth(100_000),
            found.max_value,
            found.first_heap_of_max
        ),
        (Some(101), 231, 763_622)
    );
    assert_eq!(
        [found.mask, found.rare_count, found.last_rare],
        [0xfe, 1274, 82_860].map(Some)
    );
    assert_eq!(
        values_to("subtract:squares", 1_000_000)
            .values()
            .nth(1_000_000),
        Some(67)
    );
}

#[test]
#[ignore = "needs pearls/genus.tsv"]
fn genera_are_those_of_cgsuite() {
    for row in table("pearls/genus.tsv") {
        let mut solver = Solver::new(row[1].parse().unwrap());
        let found = Vec::from_iter((0..=20).map(|heap| solver.genus(&[heap].into()).unwrap()));
        assert_eq!(
            Vec::from_iter(found.iter().map(Genus::grundy_value)),
            numbers(&row[2])
        );
        assert_eq!(
            Vec::from_iter(found.iter().map(|g| g.misere_value(0))),
            numbers(&row[3])
        );
        let mut in_brackets = false;
        let given = row[4].split(|sign| {
            in_brackets ^= "()".contains(sign);
            sign == ',' && !in_brackets
        });
        assert_eq!(
            found,
            Vec::from_iter(given.map(|text| text.parse::<Genus>().unwrap()))
        );
    }
}

#[test]
#[ignore = "needs pearls/growth.tsv"]
fn quotients_grow_where_miseresolver_says() {
    for row in table("pearls/growth.tsv") {
        let options = QuotientOptions::new().up_to(number(&row[1]));
        let mut search = QuotientSearch::new(&row[0].parse().unwrap(), options);
        let quotient = search.run(QuotientSearch::DEFAULT_BUDGET).unwrap();
        let steps = quotient
            .growth()
            .map(|s| format!("{}:{}/{}", s.heap, s.order, s.p_positions));
        let [order, in_p] =
            [quotient.order(), quotient.p_positions().count()].map(|n| n.to_string());
        assert_eq!(
            [order, in_p, Vec::from_iter(steps).join(" ")],
            row[2..],
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "needs pearls/remoteness.tsv"]
fn games_last_as_long_as_an_independent_search_says() {
    for row in table("pearls/remoteness.tsv") {
        let mut solver = Solver::new(format!("{} {}", row[0], row[2]).parse().unwrap());
        let position = row[1].parse().unwrap();
        assert_eq!(
            solver.outcome(&position) == Ok(Outcome::Winning),
            row[3] == "winning"
        );
        assert_eq!(
            solver.moves_to_end(&position),
            Ok(number(&row[4])),
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "needs pearls/sums.tsv"]
fn sums_end_as_an_independent_search_says() {
    for row in table("pearls/sums.tsv") {
        let terms = row[0]
            .split(" + ")
            .map(|term| term.split_once(':').unwrap());
        let terms = terms.map(|(game, heap)| (game.parse().unwrap(), [number(heap)].into()));
        let (games, position): (Vec<Game>, Vec<Position>) = terms.unzip();
        let mut sum = SumSolver::new(games, convention(&row[1]));
        assert_eq!(
            sum.outcome(&position) == Ok(Outcome::Winning),
            row[2] == "winning"
        );
        assert_eq!(sum.moves_to_end(&position), Ok(number(&row[3])), "{row:?}");
    }
}

#[test]
#[ignore = "needs pearls/cram.tsv"]
fn cram_has_its_known_values() {
    for row in table("pearls/cram.tsv") {
        let [rows, columns] = [0, 1].map(|at| number(&row[at]) as u32);
        // The benchmark against igs takes the larger boards, but for those that symmetry decides.
        let game = cram::Cram::new(rows, columns, convention(&row[2]));
        if let Some(game) = game.filter(|_| rows * columns <= 36 || (rows | columns) % 2 == 0) {
            let board = game.empty_board;
            let mut search = Search::new(game);
            let value = if row[2] == "normal" {
                search.grundy_value(&board)
            } else {
                search.misere_value(&board)
            };
            assert_eq!(value, Ok(number(&row[3])), "{row:?}");
        }
    }
}

#[test]
#[ignore = "needs pearls/chomp.tsv"]
fn chomp_is_won_by_the_known_bites() {
    for row in table("pearls/chomp.tsv") {
        let [rows, columns] = [0, 1].map(|at| number(&row[at]) as u32);
        let whole = chomp::bar(rows, columns).unwrap();
        let mut search = Search::new(chomp::Chomp::new(rows, columns));
        let won = search.winning_moves(&whole).unwrap();
        let mut bites = Vec::from_iter(won.map(|left| chomp::bite(left, columns)));
        bites.sort_unstable();
        let bites = bites.iter().map(|(row, column)| format!("{row},{column}"));
        assert_eq!(Vec::from_iter(bites).join(" "), row[2], "{row:?}");
    }
}

/// Another tool picks other generators, so the two are held to the same classes and outcomes.
#[test]
#[ignore = "needs pearls/notakto.tsv"]
fn notakto_has_the_quotient_of_plambeck_and_whitehead() {
    let catalog = Catalog::new(notakto::Notakto, &0, SearchOptions::new()).unwrap();
    let options = QuotientOptions::new().up_to(catalog.last_heap());
    let mut search = QuotientSearch::new(catalog.heap_game(), options);
    let quotient = search.run(QuotientSearch::DEFAULT_BUDGET).unwrap();
    assert_eq!(
        (
            catalog.last_heap(),
            quotient.order(),
            quotient.p_positions().count()
        ),
        (46, 18, 4)
    );
    let rows = table("pearls/notakto.tsv");
    let heap = |row: &[String]| {
        catalog
            .rows(&[notakto::board(&row[0]).unwrap()])
            .unwrap()
            .rows()[0]
    };
    for (x, y) in rows.iter().flat_map(|x| rows.iter().map(move |y| (x, y))) {
        assert_eq!(
            quotient.image(heap(x)) == quotient.image(heap(y)),
            x[1] == y[1],
            "{x:?} {y:?}"
        );
    }
    let with = |word: &str| heap(rows.iter().find(|row| row[1] == word).unwrap());
    for lost in [["a", "1"], ["b", "b"], ["c", "c"], ["b", "d"]] {
        assert_eq!(
            quotient.outcome(&lost.map(with).into()),
            Some(Outcome::Losing)
        );
    }
}
