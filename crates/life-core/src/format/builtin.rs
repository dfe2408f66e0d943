//! Well-known patterns of Conway's Life, by name.

use crate::pattern::Pattern;

/// The name to ask for, the title and the cells.
const PATTERNS: &[(&str, &str, &str)] = &[
    ("block", "Block", "2o$2o!"),
    ("beehive", "Beehive", "b2o$o2bo$b2o!"),
    ("loaf", "Loaf", "b2o$o2bo$bobo$2bo!"),
    ("boat", "Boat", "2o$obo$bo!"),
    ("tub", "Tub", "bo$obo$bo!"),
    ("eater", "Eater 1", "2o$obo$2bo$2b2o!"),
    ("pond", "Pond", "b2o$o2bo$o2bo$b2o!"),
    ("ship", "Ship", "2o$obo$b2o!"),
    ("long-boat", "Long boat", "2o$obo$bobo$2bo!"),
    ("barge", "Barge", "bo$obo$bobo$2bo!"),
    ("mango", "Mango", "b2o$o2bo$bo2bo$2b2o!"),
    ("snake", "Snake", "2obo$ob2o!"),
    ("carrier", "Aircraft carrier", "2o$o2bo$2b2o!"),
    (
        "eater-2",
        "Eater 2",
        "3bob2o$b3ob2o$o$b3ob2o$3bobo$3bobo$4bo!",
    ),
    (
        "honey-farm",
        "Honey farm",
        "6bo$5bobo$5bobo$6bo2$b2o7b2o$o2bo5bo2bo$b2o7b2o2$6bo$5bobo$5bobo$6bo!",
    ),
    ("blinker", "Blinker", "3o!"),
    ("toad", "Toad", "b3o$3o!"),
    ("beacon", "Beacon", "2o$2o$2b2o$2b2o!"),
    ("clock", "Clock", "2bo$obo$bobo$bo!"),
    (
        "traffic-light",
        "Traffic light",
        "2b3o2$o5bo$o5bo$o5bo2$2b3o!",
    ),
    (
        "pulsar",
        "Pulsar",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$\
         2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    ),
    (
        "pentadecathlon",
        "Pentadecathlon",
        "2bo4bo$2ob4ob2o$2bo4bo!",
    ),
    ("figure-eight", "Figure eight", "3o$3o$3o$3b3o$3b3o$3b3o!"),
    (
        "queen-bee-shuttle",
        "Queen bee shuttle",
        "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
    ),
    ("glider", "Glider", "bo$2bo$3o!"),
    ("lwss", "Lightweight spaceship", "o2bo$4bo$o3bo$b4o!"),
    ("mwss", "Middleweight spaceship", "2bo$o3bo$5bo$o4bo$b5o!"),
    ("hwss", "Heavyweight spaceship", "2b2o$o4bo$6bo$o5bo$b6o!"),
    (
        "copperhead",
        "Copperhead",
        "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!",
    ),
    (
        "gosper-gun",
        "Gosper glider gun",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
         2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    ),
    (
        "simkin-gun",
        "Simkin glider gun",
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$\
         26bo4$20b2o$20bo$21b3o$23bo!",
    ),
    ("r-pentomino", "R-pentomino", "b2o$2o$bo!"),
    ("pi-heptomino", "Pi-heptomino", "3o$obo$obo!"),
    ("b-heptomino", "B-heptomino", "ob2o$3o$bo!"),
    ("herschel", "Herschel", "o$3o$obo$2bo!"),
    ("century", "Century", "2b2o$3o$bo!"),
    ("queen-bee", "Queen bee", "2o$2bo$3bo$3bo$3bo$2bo$2o!"),
    ("switch-engine", "Switch engine", "bobo$o$bo2bo$3b3o!"),
    ("acorn", "Acorn", "bo$3bo$2o2b3o!"),
    ("diehard", "Diehard", "6bo$2o$bo3b3o!"),
];

impl Pattern {
    /// A well-known pattern, by one of the [`builtin_names`](Self::builtin_names) or by its title.
    /// Letter case, spaces, `-` and `_` do not matter.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let gun = Pattern::builtin("gosper-gun").expect("it is built in");
    /// assert_eq!(gun.name(), Some("Gosper glider gun"));
    /// assert_eq!(Pattern::builtin("Lightweight spaceship"), Pattern::builtin("lwss"));
    /// ```
    pub fn builtin(name: &str) -> Option<Self> {
        let is_wanted = |other: &str| letters(other).eq(letters(name));
        let mut all = PATTERNS.iter();
        let (.., title, cells) =
            all.find(|(name, title, _)| is_wanted(name) || is_wanted(title))?;
        Some(cells.parse::<Self>().ok()?.with_name(title))
    }

    /// The names of the built-in patterns: still lifes, oscillators, spaceships, then the rest.
    ///
    /// ```
    /// assert!(life_core::Pattern::builtin_names().any(|name| name == "acorn"));
    /// ```
    pub fn builtin_names() -> impl ExactSizeIterator<Item = &'static str> {
        PATTERNS.iter().map(|&(name, ..)| name)
    }
}

/// What counts in a name.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    let kept = name.bytes().filter(|byte| !b" -_".contains(byte));
    kept.map(|byte| byte.to_ascii_lowercase())
}
