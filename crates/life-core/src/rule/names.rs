//! The names that people give to rules.

/// Names that keep their meaning whatever rule files there are, as [`reserved`] spells them.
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
    // Generations.
    ("Frogs", "12/34/3"),
    ("Sticks", "3456/2/6"),
    ("Transers", "345/26/5"),
];

/// The spelling of the rule with this reserved name. `name` has no spaces.
pub(super) fn reserved(name: &str) -> Option<&'static str> {
    let name = without_joiners(name, &['\'', '&'])?;
    RESERVED
        .iter()
        .find(|known| known.0 == name)
        .map(|known| known.1)
}

/// The spelling of the rule with this name. `name` has no spaces.
pub(super) fn common(name: &str) -> Option<&'static str> {
    let wanted = key(name);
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
