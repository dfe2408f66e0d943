//! Seeded soups under seeded rules, on every grid and engine, cell for cell.

use std::fmt::Write;

use parlour::life::{Cell, Engine, Format, Pattern, Rule};

use crate::golly::{Scratch, run};

/// Knuth's 64-bit linear congruential generator.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as u32 % bound
    }

    fn counts(&mut self, fewest: u32, most: u32, lettered: bool) -> String {
        let mut text = String::new();
        for count in fewest..=most {
            if self.below(5) < 2 + u32::from(lettered) {
                let known = &"ceaiknjqrytwz"[..[0, 2, 6, 10, 13][count.min(8 - count) as usize]];
                let letters: String = known
                    .chars()
                    .filter(|_| lettered && self.below(2) == 0)
                    .collect();
                let minus = if !letters.is_empty() && self.below(2) == 0 {
                    "-"
                } else {
                    ""
                };
                write!(text, "{count}{minus}{letters}").unwrap();
            }
        }
        text
    }

    /// The first character decides B0.
    fn map(&mut self, length: usize, first: char) -> String {
        const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        let middle: String = (2..length)
            .map(|_| char::from(BASE64[self.below(64) as usize]))
            .collect();
        format!(
            "MAP{first}{middle}{}",
            ['A', 'Q', 'g', 'w'][self.below(4) as usize]
        )
    }

    /// One rule of each family, with the algorithm of Golly's that runs it.
    fn rules(&mut self) -> Vec<(String, &'static str)> {
        let mut rules = vec![(format!("W{}", 2 * self.below(128)), "HashLife")];
        for (most, suffix, lettered) in [
            (8, "", false),
            (8, "", true),
            (6, "H", false),
            (4, "V", false),
        ] {
            let births = self.counts(1, most, lettered);
            let survivals = self.counts(0, most - 1, lettered);
            let last = self.counts(most, most, false);
            let states = [3, 4, 5, 9, 17, 256][self.below(6) as usize];
            rules.extend([
                (format!("B{births}/S{survivals}{last}{suffix}"), "HashLife"),
                (format!("B0{births}/S{survivals}{suffix}"), "QuickLife"),
                (
                    format!("B0{births}/S{survivals}{most}{suffix}"),
                    "QuickLife",
                ),
                (
                    format!("{survivals}{last}/{births}/{states}{suffix}"),
                    "Generations",
                ),
            ]);
        }
        for length in [86, 22, 6] {
            rules.extend([
                (self.map(length, 'F'), "HashLife"),
                (self.map(length, 'q'), "QuickLife"),
                (self.map(length, 'W') + "/5", "Generations"),
            ]);
        }
        rules.extend(["Immigration", "QuadLife"].map(|name| (name.to_owned(), "RuleLoader")));
        rules
    }

    pub(crate) fn grids(&mut self) -> [String; 14] {
        let w = 2 + self.below(70);
        let h = 2 + self.below(40);
        let shift = 1 + self.below(9);
        [
            String::new(),
            format!(":P{w},{h}"),
            format!(":P{w},0"),
            format!(":T0,{h}"),
            format!(":T{w},0"),
            format!(":T{w},{h}"),
            format!(":T{w}+{shift},{h}"),
            format!(":T{w},{h}-{shift}"),
            format!(":K{w}*,{h}"),
            format!(":K{w},{h}*"),
            format!(":K{}*+1,{h}", w & !1),
            format!(":K{w},{}*+1", h & !1),
            format!(":C{w},{h}"),
            format!(":S{w}"),
        ]
    }
}

/// Coloured Life as a rule table, which Golly lacks. The first line that fits a cell decides it.
fn coloured_table(name: &str, colours: u8) -> String {
    let live = (1..=colours)
        .map(|colour| colour.to_string())
        .collect::<Vec<_>>()
        .join(",");
    let mut text = format!(
        "@RULE {name}\n@TABLE\nn_states:{}\nneighborhood:Moore\nsymmetries:permute\n",
        colours + 1
    );
    "abcd"
        .chars()
        .for_each(|name| writeln!(text, "var {name}={{{live}}}").unwrap());
    "efghijkl"
        .chars()
        .for_each(|name| writeln!(text, "var {name}={{0,{live}}}").unwrap());
    text += "0,a,a,b,0,0,0,0,0,a\n";
    for missing in (1..=4).filter(|_| colours == 4) {
        let parents: Vec<_> = (1..=4)
            .filter(|&colour| colour != missing)
            .map(|colour| colour.to_string())
            .collect();
        writeln!(text, "0,{},0,0,0,0,0,{missing}", parents.join(",")).unwrap();
    }
    text + "a,b,c,e,0,0,0,0,0,a\na,e,f,g,h,i,j,k,l,0\n"
}

/// A soup that fills the grid, or 40 cells of an endless side.
pub(crate) fn soup(rule: &Rule, seed: u64) -> Pattern {
    let [width, height] =
        [rule.grid().width(), rule.grid().height()].map(|side| if side == 0 { 40 } else { side });
    Pattern::soup(rule.clone(), width, height, 0.4, seed).unwrap()
}

fn check(scratch: &Scratch, pattern: &Pattern, algorithm: &str, generations: u64, written: &str) {
    let text = pattern
        .write(Format::Rle)
        .unwrap()
        .replace(&pattern.rule().to_string(), written);
    let answer = scratch.golly(algorithm, &scratch.file("in.rle", &text), generations);
    let answer = answer.unwrap_or_else(|| panic!("Golly refuses {written}"));
    assert_eq!(pattern.rule().to_string(), answer.rule);
    let hashlife = pattern.rule().grid().is_open().then_some(Engine::HashLife);
    for engine in [Engine::Reference, Engine::Bitboard, Engine::Auto]
        .into_iter()
        .chain(hashlife)
    {
        let ours = run(pattern, engine, generations);
        assert!(
            answer.matches(&ours),
            "{engine:?} after {generations} generations of\n{text}"
        );
    }
}

#[test]
#[ignore = "needs golly"]
fn random_rules_of_each_family_agree_on_each_grid_and_engine() {
    let scratch = Scratch::new();
    let mut random = Random(1);
    scratch.file("Immigration.rule", coloured_table("Immigration", 2));
    scratch.file("QuadLife.rule", coloured_table("QuadLife", 4));
    // The open plane, where HashLife runs too, gets the extra rounds.
    for grid in (0..14).chain([0, 0]) {
        for (rule, algorithm) in random.rules() {
            let written = rule + &random.grids()[grid];
            let rule: Rule = written.parse().unwrap();
            // Some of a soup's cells start out dying.
            let age = |cell: Cell| match algorithm {
                "Generations" if (cell.x + 2 * cell.y) % 3 == 0 => Cell {
                    state: 2 + cell.x.unsigned_abs() as u8,
                    ..cell
                },
                _ => cell,
            };
            let pattern = Pattern::from_cells(rule.clone(), soup(&rule, random.0).cells().map(age));
            check(
                &scratch,
                &pattern,
                algorithm,
                5 + u64::from(random.below(20)),
                &written,
            );
        }
    }
}

#[test]
#[ignore = "needs golly"]
fn soups_round_a_words_width_agree() {
    let scratch = Scratch::new();
    for side in [1, 63, 64, 65, 257] {
        for grid in [
            String::new(),
            format!(":T{side},{side}"),
            format!(":P{side},{side}"),
        ] {
            for rule in ["B3/S23", "B36/S0238"].map(|rule| format!("{rule}{grid}")) {
                let density = if side == 1 { 1.0 } else { 0.5 };
                let soup =
                    Pattern::soup(rule.parse().unwrap(), side, side, density, side.into()).unwrap();
                check(&scratch, &soup, "QuickLife", 61, &rule);
            }
        }
    }
}
