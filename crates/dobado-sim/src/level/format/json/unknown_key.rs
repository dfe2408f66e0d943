//! Tells whether a key that levels do not have only describes a level, or could change its run.

/// The keys that may be left out, so that a slip in one would silently change the level.
const OPTIONAL_KEYS: [&str; 14] = [
    "arena",
    "obstacles",
    "segments",
    "walls",
    "objective",
    "objectives",
    "other_goals",
    "startingpoints",
    "rotation",
    "velocity",
    "lesson",
    "speed",
    "width",
    "height",
];

/// Words that speak of a level and not of what happens in it. Each also stands for its plural.
const DESCRIPTIVE_WORDS: &str = "about annotation at author background by category class color \
    colour comment copyright course created creator credit date description difficulty doc editor \
    email fill format generated generator hint icon id image index info keyword label lang \
    language licence license link meta metadata modified name note number opacity order origin \
    rating reference remark revision schema school seed source star stroke style subtitle summary \
    tag teacher texture theme timestamp tip topic updated url uuid version week year";

/// Words that would choose how a run goes, even if their value is a text.
const RULE_WORDS: &str = "angle behavior behaviour boundary collision direction edge facing \
    friction goal grid heading layout map maze mode motion movement objective obstacle orientation \
    physic radius rotation rule segment sensor shape size solid speed start target turn velocity \
    wall wrap";

/// Other words for keys that levels do have, with what to write.
const SYNONYMS: [(&str, &str); 8] = [
    (
        "heading angle direction facing",
        "a starting point's heading is its `rotation`",
    ),
    (
        "goal goals target targets exit exits",
        "what a robot must reach is its `objective`",
    ),
    (
        "start starts robot robots",
        "robots stand at the `startingpoints`",
    ),
    (
        "velocity",
        "a level has a `speed`, and a starting point a `velocity`",
    ),
    (
        "speed",
        "a starting point has a `velocity`, and a level a `speed`",
    ),
    (
        "radius",
        "a robot's radius is half the `width` in its `size`",
    ),
    ("size bounds", "the level's size is its `arena`"),
    (
        "turn par",
        "it belongs at the top of the level, or in its `lesson`",
    ),
];

/// What to tell the author of an unknown key, unless the key only describes.
///
/// `value` is the JSON text from the key's value on.
pub(super) fn advice(name: &str, value: &str) -> Option<String> {
    let lower = name.to_ascii_lowercase();
    let is_note = name.starts_with(['_', '$', '#', '/', '@']) || lower.starts_with("x-");
    if is_note {
        return None;
    }
    let words = words(name);
    // The last word is the noun: `wallColor` is a colour, and `colorWalls` are walls.
    let is_descriptive = words
        .last()
        .is_some_and(|last| is_among(last, DESCRIPTIVE_WORDS));
    let is_slip_for = |known: &&str| **known != lower && is_one_slip(&lower, known);
    if !is_descriptive && let Some(meant) = OPTIONAL_KEYS.into_iter().find(is_slip_for) {
        return Some(format!("did you mean `{meant}`?"));
    }
    if is_descriptive || is_nothing(value) {
        return None;
    }
    if is_prose(value) && !words.iter().any(|word| is_among(word, RULE_WORDS)) {
        return None;
    }
    let synonym = SYNONYMS
        .iter()
        .find(|(others, _)| others.split(' ').any(|other| other == lower));
    let cause = synonym.map_or("the run would ignore it", |(_, advice)| advice);
    Some(format!(
        "{cause}; if it only describes the level, start its name with `_`"
    ))
}

/// The words of a name such as `wallColor` or `max_steps`, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for letter in name.chars() {
        if letter.is_uppercase() && follows_lower_case {
            spaced.push(' ');
        }
        follows_lower_case = letter.is_lowercase();
        spaced.extend(letter.to_lowercase());
    }
    let parts = spaced.split(|letter: char| !letter.is_alphabetic());
    parts
        .filter(|part| !part.is_empty())
        .map(str::to_owned)
        .collect()
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace()
        .any(|listed| word == listed || word.strip_suffix('s') == Some(listed))
}

/// Whether a value is `null`, `[]` or `{}`.
fn is_nothing(value: &str) -> bool {
    let inside = value.strip_prefix(['[', '{']).unwrap_or_default();
    value.starts_with(['n', 'N']) || inside.trim_start().starts_with([']', '}'])
}

/// Whether a value is a text, and no number or truth value in quotes.
fn is_prose(value: &str) -> bool {
    let Some(rest) = value.strip_prefix('"') else {
        return false;
    };
    let text = rest.split('"').next().unwrap_or_default().trim();
    text.parse::<f64>().is_err() && text.to_ascii_lowercase().parse::<bool>().is_err()
}

/// Whether two words differ by at most one letter added, dropped, changed or swapped with the next.
fn is_one_slip(a: &str, b: &str) -> bool {
    strsim::osa_distance(&a.chars().take(b.len() + 2).collect::<String>(), b) <= 1
}
