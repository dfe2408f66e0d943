//! The names that people give to rules.

use super::block::{self, BlockRule};
use super::marks::Marks;

/// Names that keep their meaning whatever rule files there are, in lower case and with no marks.
const RESERVED: [(&str, &str); 8] = [
    ("life", "B3/S23"),
    ("conway", "B3/S23"),
    ("conwayslife", "B3/S23"),
    ("highlife", "B36/S23"),
    ("seeds", "B2/S"),
    ("daynight", "B3678/S34678"),
    ("briansbrain", "/2/3"),
    ("starwars", "345/2/4"),
];

/// Names that give way to a rule file of the same name.
const COMMON: &[(&str, &str)] = &[
    ("Game of Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Day and Night", "B3678/S34678"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("AntiLife", "B0123478/S01234678"),
    ("Assimilation", "B345/S4567"),
    ("Bacteria", "B34/S456"),
    ("Coagulations", "B378/S235678"),
    ("Coral", "B3/S45678"),
    ("Diamoeba", "B35678/S5678"),
    ("DotLife", "B3/S023"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("Flakes", "B3/S012345678"),
    ("Flock", "B3/S12"),
    ("Fredkin", "B1357/S02468"),
    ("Gnarl", "B1/S1"),
    ("HoneyLife", "B38/S238"),
    ("Iceballs", "B25678/S5678"),
    ("Inkspot", "B3/S012345678"),
    ("Land Rush", "B35/S234578"),
    ("Life without Death", "B3/S012345678"),
    ("Live Free or Die", "B2/S0"),
    ("Long Life", "B345/S5"),
    ("LowDeath", "B368/S238"),
    ("LowLife", "B3/S13"),
    ("Majority", "B5678/S45678"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Morley", "B368/S245"),
    ("Move", "B368/S245"),
    ("Pedestrian Life", "B38/S23"),
    ("Persian Rug", "B234/S"),
    ("Pseudo Life", "B357/S238"),
    ("Replicator", "B1357/S1357"),
    ("Serviettes", "B234/S"),
    ("Stains", "B3678/S235678"),
    ("Vote", "B5678/S45678"),
    ("Walled Cities", "B45678/S2345"),
    // Non-totalistic.
    ("Just Friends", "B2-a/S12"),
    ("Conway++", "B3/S234c"),
    ("Conway--", "B3/S2-ei3"),
    ("LeapLife", "B2n3/S23-q"),
    ("Salad", "B2i34c/S2-i3"),
    ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    ("tDryLife", "B37/S2-i34q"),
    ("tHighLife", "B36/S2-i34q"),
    ("tlife", "B3/S2-i34q"),
    // Larger than Life.
    #[cfg(feature = "larger-than-life")]
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
    #[cfg(feature = "larger-than-life")]
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    #[cfg(feature = "larger-than-life")]
    ("Bugs", "R5,C0,M1,S34..58,B34..45,NM"),
    #[cfg(feature = "larger-than-life")]
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
    // Margolus blocks.
    ("BBM", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"),
    ("Bounce Gas", "M0,8,4,3,2,5,9,14,1,6,10,13,12,11,7,15"),
    ("Critters", "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0"),
    ("HPP Gas", "M0,8,4,12,2,10,9,14,1,6,5,13,3,11,7,15"),
    ("Sand", "M0,4,8,12,4,12,12,13,8,12,12,14,12,13,14,15"),
    ("Single Rotation", "M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15"),
    ("Tron", "M15,1,2,3,4,5,6,7,8,9,10,11,12,13,14,0"),
    // Generations.
    ("Frogs", "12/34/3"),
    ("Sticks", "3456/2/6"),
    ("Transers", "345/26/5"),
];

/// What a text with no spaces and no grid means, if it keeps that meaning whatever rule files there
/// are: a 3 x 3 rule by its notation or a reserved name, or its History. `Super` is not reserved,
/// as Golly once ran it from a file, and patterns still come with one.
pub(super) fn reserved(text: &str) -> Option<(BlockRule, Option<Marks>)> {
    let plain = |text: &str| {
        let name = without_joiners(text, &['\'', '&']).unwrap_or_default();
        let known = RESERVED.iter().find(|known| known.0 == name);
        block::parse(known.map_or(text, |known| known.1)).ok()
    };
    match Marks::split(text) {
        Some((before, Marks::History)) => {
            let rule = plain(before).filter(|rule| rule.states() == 2)?;
            Some((rule, Some(Marks::History)))
        }
        _ => Some((plain(text)?, None)),
    }
}

/// The name under which a rule file prints: one that, when it is read again, means a file.
#[cfg(feature = "rule-files")]
pub(super) fn printed_name(name: &str) -> Option<String> {
    let name = super::file_name::file_name(name)?;
    Some(match reserved(&name) {
        Some(_) => name + "-file",
        None => name,
    })
}

/// The spelling of the rule with this name. `name` has no spaces.
pub(super) fn common(name: &str) -> Option<&'static str> {
    let wanted = key(name);
    // No name holds these, and most notations do.
    if wanted.contains(['/', ',']) {
        return None;
    }
    let mut all = RESERVED.iter().chain(COMMON);
    all.find(|known| key(known.0) == wanted)
        .map(|known| known.1)
}

/// What two spellings of a name share: letter case, spaces and a mark between words do not count.
pub(super) fn key(name: &str) -> String {
    let name = name.replace(' ', "").replace('×', "x");
    without_joiners(&name, &['\'', '’', '&', '-', '_']).unwrap_or_else(|| name.to_ascii_lowercase())
}

/// In lower case. `None` if a joiner does not stand between two words: `Conway--` is not `Conway`.
fn without_joiners(name: &str, joiners: &[char]) -> Option<String> {
    let words = name.split(joiners);
    let is_whole = words.clone().all(|word| !word.is_empty());
    is_whole.then(|| words.map(str::to_ascii_lowercase).collect())
}

#[cfg(test)]
mod tests {
    use super::COMMON;
    use crate::rule::Rule;

    #[test]
    fn each_name_gives_its_own_rule() {
        for (name, spelling) in COMMON {
            assert_eq!(name.parse::<Rule>().unwrap().to_string(), *spelling);
        }
    }

    #[test]
    fn a_name_is_matched_whole() {
        for name in [
            "Life-",
            "-Life",
            "Life'",
            "Life&",
            "Life and",
            "Conway-",
            "L rush",
            "WireWorld--",
        ] {
            assert!(name.parse::<Rule>().is_err(), "{name}");
        }
        for name in ["day-and-night", "Day&Night", "day_night"] {
            assert_eq!(name.parse(), "B3678/S34678".parse::<Rule>(), "{name}");
        }
    }
}
