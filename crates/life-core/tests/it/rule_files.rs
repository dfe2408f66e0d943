//! Rule tables and trees: what they mean, how they are saved, and what is refused.

use std::fmt::Write;

use life_core::{
    Cell, FateKind, FateSearch, Format, Grid, History, Neighbourhood, Pattern, PatternFile,
    ReadOptions, Rule, RuleFileErrorKind, RuleFiles, Task, Universe, UniverseError,
};

use crate::plain_step::{Random, check, engines_agree_with_plain_steps};

/// A neighbourhood's name, its neighbours in a table's order, and its own symmetries.
type Shape = (&'static str, &'static [(i32, i32)], &'static [&'static str]);

#[rustfmt::skip]
const SHAPES: [Shape; 4] = [
    ("vonNeumann", &[(0, -1), (1, 0), (0, 1), (-1, 0)], &["rotate4", "rotate4reflect", "reflect_horizontal"]),
    ("Moore", &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
     &["rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal"]),
    ("hexagonal", &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
     &["rotate2", "rotate3", "rotate6", "rotate6reflect"]),
    ("oneDimensional", &[(-1, 0), (1, 0)], &["reflect"]),
];

/// A table with no bound variables, which is simple enough to look up as written.
struct Table {
    states: u8,
    shape: Shape,
    symmetry: &'static str,
    /// The sets of the centre and the neighbours, a bit a state, and the new state.
    lines: Vec<(Vec<u32>, u8)>,
}

impl Table {
    fn random(random: &mut Random) -> Self {
        let states = random.pick(&[2, 3, 4, 5, 9]);
        let shape = random.pick(&SHAPES);
        let symmetry = random.pick(&[&["none", "permute"], shape.2].concat());
        let line = |_| {
            let set = |_| match random.below(4) {
                0 => 1 << random.below(states),
                1 => 1 + random.below((1 << states) - 1),
                _ => (1 << states) - 1,
            };
            (
                (0..=shape.1.len()).map(set).collect(),
                random.below(states) as u8,
            )
        };
        let mut lines = vec![(vec![1; shape.1.len() + 1], 0)];
        lines.extend((0..12).map(line));
        Self {
            states: states as u8,
            shape,
            symmetry,
            lines,
        }
    }

    fn rule(&self) -> Rule {
        let states = self.states;
        let name = self.shape.0;
        let symmetry = self.symmetry;
        let mut text = format!("n_states:{states}\nneighborhood:{name}\nsymmetries:{symmetry}\n");
        for (sets, output) in &self.lines {
            for (slot, set) in sets.iter().enumerate() {
                let members: Vec<_> = (0..states).filter(|state| set >> state & 1 == 1).collect();
                let members = format!("{members:?}");
                writeln!(
                    text,
                    "var v{slot} = {{{}}}",
                    members.trim_matches(['[', ']'])
                )
                .unwrap();
            }
            (0..sets.len()).for_each(|slot| write!(text, "v{slot},").unwrap());
            writeln!(text, "{output}").unwrap();
        }
        Rule::from_file("Random", text).unwrap()
    }

    fn next_state(&self, cell: u8, ring: &[u8]) -> u8 {
        let fits = |sets: &[u32]| {
            if self.symmetry == "permute" {
                return fits_in_any_order(sets, ring);
            }
            let turns = match self.symmetry.strip_prefix("rotate") {
                Some(rest) => rest[..1].parse().unwrap(),
                None => 1 + usize::from(self.symmetry == "reflect"),
            };
            let (mut ring, len) = (ring.to_vec(), ring.len());
            (0..2 * turns).any(|image| {
                ring.rotate_left(len / turns);
                if image == turns && self.symmetry.contains("reflect") {
                    ring[1..].reverse();
                }
                sets.iter()
                    .zip(&ring)
                    .all(|(set, state)| set >> state & 1 == 1)
            })
        };
        let mut lines = self.lines.iter();
        let first = lines.find(|(sets, _)| sets[0] >> cell & 1 == 1 && fits(&sets[1..]));
        first.map_or(cell, |line| line.1)
    }
}

/// Hall's theorem: every group of cells has at least as many slots that take one of them.
fn fits_in_any_order(sets: &[u32], ring: &[u8]) -> bool {
    (1..1u32 << ring.len()).all(|group| {
        let members = (0..ring.len()).filter(|at| group >> at & 1 == 1);
        let states = members.fold(0, |states, at| states | 1 << ring[at]);
        sets.iter().filter(|&set| set & states != 0).count() as u32 >= group.count_ones()
    })
}

#[test]
fn a_table_gives_the_state_of_its_first_line_that_matches() {
    check(60, |seed| {
        let random = &mut Random(seed);
        let table = Table::random(random);
        let rule = table.rule();
        let offsets = table.shape.1;
        (0..100).all(|_| {
            let block =
                [[(); 3]; 3].map(|row| row.map(|()| random.below(table.states.into()) as u8));
            let at = |dx: i32, dy: i32| block[(dy + 1) as usize][(dx + 1) as usize];
            let ring: Vec<u8> = offsets.iter().map(|&(dx, dy)| at(dx, dy)).collect();
            rule.next_state(at) == table.next_state(at(0, 0), &ring)
        })
    });
}

#[test]
fn every_engine_runs_a_table_on_every_grid() {
    check(30, |seed| {
        let random = &mut Random(seed);
        let rule = Table::random(random).rule();
        let w = random.pick(&[1, 7, 64, 70]);
        let h = random.pick(&[1, 9, 57]);
        let grid = random.pick(&[
            Grid::torus(w, h),
            Grid::plane(w, h),
            Grid::plane(0, 0),
            Grid::plane(0, 0),
        ]);
        let soup = Pattern::soup(rule.with_grid(grid.unwrap()), 12, 9, 0.5, seed).unwrap();
        engines_agree_with_plain_steps(&soup, random.pick(&[1, 7, 19]))
    });
}

fn von_neumann(body: &str) -> Result<Rule, life_core::RuleFileError> {
    let head = "n_states:4\nneighborhood:vonNeumann\nsymmetries:rotate4\n";
    Rule::from_file("Test", format!("{head}{body}"))
}

#[test]
fn the_variable_whose_name_sorts_first_changes_fastest() {
    for (name, expected) in [("a", 2), ("z", 1)] {
        let body = "var @={1,2}\nvar b={1,2}\n3,@,b,b,@,@";
        let rule = von_neumann(&body.replace('@', name)).unwrap();
        let cells = |dx: i32, dy: i32| [1, 3, 2][(dx + dy + 1).clamp(0, 2) as usize];
        assert_eq!(rule.next_state(cells), expected);
    }
}

#[test]
fn a_fault_in_a_table_has_its_line_and_cause() {
    use RuleFileErrorKind::*;
    let wide: String = ('a'..='e')
        .map(|name| format!("var {name}={{0,1,2,3}}\n"))
        .collect();
    for (body, line, kind) in [
        ("0,1,0,0,0,4".to_owned(), 4, State(3)),
        (
            "\n# A comment.\n0,1,0,0,1".to_owned(),
            6,
            ShortTransition(6),
        ),
        ("0,1,q,0,0,1".to_owned(), 4, Variable("q".to_owned())),
        (format!("{wide}0,a,b,c,d,e"), 9, UnboundOutput),
    ] {
        let error = von_neumann(&body).unwrap_err();
        assert_eq!((error.line, error.kind), (line, kind), "{body}");
    }
    let all: Vec<_> = (0..256).map(|state| state.to_string()).collect();
    let variables = format!("var a={{{}}}\nvar b=a\nvar c=a\nvar d=a", all.join(","));
    let huge = format!(
        "n_states:256\nneighborhood:Moore\nsymmetries:none\n{variables}\n1,a,a,b,b,c,c,d,d,1"
    );
    let error = Rule::from_file("Huge", huge).unwrap_err();
    assert_eq!((error.line, error.kind), (8, TooManyTransitions(1 << 18)));
}

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    let clean = "@RULE A\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,2\n@COLORS\n2 1 2 3\n";
    let expected = Rule::from_file("A", clean).unwrap();
    assert_eq!(expected.state_colour(2), Some([1, 2, 3]));
    for text in [
        format!("\u{feff}{}\x1a", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace('\n', "\r").replace(',', "\t").into_bytes(),
        clean.replace(',', "").replace(':', " : ").into_bytes(),
        clean
            .replace("@RULE A", "@RULE Other\n@ICONS\nXPM")
            .to_lowercase()
            .into_bytes(),
        [b"By Ren\xe9\n\n", clean.as_bytes()].concat(),
    ] {
        assert_eq!(
            Rule::from_file("A", &text).as_ref(),
            Ok(&expected),
            "{}",
            text.escape_ascii()
        );
    }
}

fn cyclic() -> Rule {
    let next = |cell: u8, neighbours: &[u8]| match (cell + 1) % 3 {
        next if neighbours.contains(&next) => next,
        _ => cell,
    };
    Rule::from_fn("Cyclic", 3, Neighbourhood::Hexagonal, next).unwrap()
}

#[test]
fn a_pattern_that_is_saved_brings_its_rule_file() {
    let table = von_neumann("0,1,0,0,0,2").unwrap();
    for rule in [cyclic(), table, "WireWorld".parse().unwrap()] {
        let rule = rule.with_grid(Grid::torus(9, 8).unwrap());
        let pattern = Pattern::soup(rule, 5, 5, 0.5, 1).unwrap();
        for format in [Format::Rle, Format::Macrocell] {
            assert_eq!(pattern.write(format).unwrap().parse(), Ok(pattern.clone()));
        }
        #[cfg(feature = "serde")]
        {
            let both = (pattern.rule().clone(), pattern);
            let json = serde_json::to_string(&both).unwrap();
            assert_eq!(
                serde_json::from_str::<(Rule, Pattern)>(&json).unwrap(),
                both
            );
        }
    }
    assert_eq!(cyclic().symmetry().to_string(), "D12");
}

#[test]
fn a_file_comes_before_a_common_name_but_never_before_a_released_one() {
    let mut files = RuleFiles::new();
    let table = "n_states:3\nneighborhood:Moore\nsymmetries:none";
    for (name, states) in [
        ("Life", 2),
        ("B3_S23", 2),
        ("Maze", 3),
        ("WireWorld", 3),
        ("Banks-I", 3),
    ] {
        files.add(name, table).unwrap();
        let text = format!("x = 1, y = 1, rule = {name}\no!");
        let options = ReadOptions::new().rule_files(files.clone());
        let file = PatternFile::read_with(text.as_bytes(), &options).unwrap();
        assert_eq!(file.into_pattern().rule().states(), states, "{name}");
    }
    let error = PatternFile::read(b"x = 1, y = 1, rule = JvN29:T5,5\nA!").unwrap_err();
    assert_eq!(error.missing_rule().unwrap(), "JvN29");
    assert!(error.to_string().contains("Rule Table Repository"));
}

#[test]
fn birth_in_empty_space_needs_a_finite_grid() {
    let rule = von_neumann("0,0,0,0,0,1\n1,1,1,1,1,2").unwrap();
    let nothing = |rule| Pattern::from_cells(rule, [] as [Cell; 0]);
    let refused = Universe::new(&nothing(rule.clone())).unwrap_err();
    assert!(matches!(refused, UniverseError::UnsupportedGrid { .. }));
    assert_eq!(Universe::empty(rule.clone()).advance(1), Err(refused));
    let bounded = nothing(rule.with_grid(Grid::plane(70, 5).unwrap()));
    assert!(engines_agree_with_plain_steps(&bounded, 3));
}

#[test]
fn fate_and_history_serve_a_table() {
    let clock: Pattern = "x = 4, y = 3, rule = WireWorld\n.BA$C2.C$.2C!"
        .parse()
        .unwrap();
    let fate = FateSearch::new(&clock).unwrap().run(1 << 24).unwrap();
    assert_eq!(
        (fate.kind(), fate.period()),
        (FateKind::Oscillator, Some(6))
    );
    let mut history = History::new(&clock).unwrap();
    for generation in [100, 6] {
        history.aim_at(generation.into()).unwrap();
        assert!(history.proceed(u64::MAX).unwrap().is_done());
    }
    assert!(history.universe().cells().eq(clock.cells()));
}

#[test]
fn a_rule_file_keeps_all_its_sections() {
    let table = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,2\n";
    let text = format!("@RULE Zap\nNotes.\n@NUTSHELL\nsource\n{table}@ICONS\ndiamonds\n");
    assert_eq!(Rule::from_file("", &text).unwrap().file_text(), Some(text));
    let late = Rule::from_file("", format!("{table}@RULE Zap\nNotes.\n")).unwrap();
    assert_eq!(
        late.file_text(),
        Some(format!("@RULE Zap\nNotes.\n{table}"))
    );
}

#[test]
fn a_file_of_colours_alone_gives_way_to_the_built_in_rule() {
    let colours = "@RULE WireWorld\n@COLORS\n1 255 0 0\n";
    let mut files = RuleFiles::on_demand();
    files.add("WireWorld", colours).unwrap();
    assert_eq!(files.rule("WireWorld"), "WireWorld".parse());
    let error = files.add("Unheard", colours).unwrap_err();
    assert_eq!(error.kind, RuleFileErrorKind::NoTransitions);
}
