//! Which level a file is named after, however a pupil has spelt it: `Lesson 02.txt`, `ann_lesson2`.

use std::ops::Range;

use parlour::dobado::Builtin;

use crate::files::Source;

/// A run of letters or of digits, in lower case and without leading zeros, and where it stands.
type Word = (String, Range<usize>);

fn words(name: &str) -> Vec<Word> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for (start, letter) in name
        .char_indices()
        .filter(|(_, letter)| letter.is_alphanumeric())
    {
        let end = start + letter.len_utf8();
        match ranges.last_mut() {
            Some(last)
                if last.end == start
                    && is_number(&name[last.clone()]) == letter.is_ascii_digit() =>
            {
                last.end = end;
            }
            _ => ranges.push(start..end),
        }
    }
    let word = |range: Range<usize>| {
        (
            name[range.clone()].trim_start_matches('0').to_lowercase(),
            range,
        )
    };
    ranges.into_iter().map(word).collect()
}

/// A zero has lost all its digits, and is the empty word.
fn is_number(word: &str) -> bool {
    word.chars()
        .next()
        .is_none_or(|first| first.is_ascii_digit())
}

/// A level that a name speaks of.
#[derive(Debug, PartialEq)]
pub(super) struct Mention {
    /// Its index among the levels that are graded; `None` for one that is not among them.
    pub(super) level: Option<usize>,
    /// What is left of the name without it, such as the pupil's.
    pub(super) rest: String,
}

pub(super) struct LevelNames {
    /// The words of each level that is graded.
    graded: Vec<Vec<Word>>,
    course: Vec<Vec<Word>>,
}

impl LevelNames {
    pub(super) fn new(levels: &[Source]) -> Self {
        let name = |source: &Source| {
            let stem = source.path().and_then(|path| path.file_stem());
            words(&stem.unwrap_or_default().to_string_lossy())
        };
        Self {
            graded: levels.iter().map(name).collect(),
            course: Builtin::COURSE
                .iter()
                .map(|lesson| words(lesson.name()))
                .collect(),
        }
    }

    /// The graded level with the longest name that stands in `name`. Failing that, a lesson of the
    /// course or a level that differs from a graded one in its number: work for another day.
    pub(super) fn find(&self, name: &str) -> Option<Mention> {
        let own = words(name);
        let place = |level: &[Word], alike: fn(&str, &str) -> bool| {
            let mut windows = own
                .windows(level.len().max(1))
                .filter(|_| !level.is_empty());
            let found =
                windows.find(|window| window.iter().zip(level).all(|(a, b)| alike(&a.0, &b.0)))?;
            Some(found[0].1.start..found[found.len() - 1].1.end)
        };
        let mention = |level, place: Range<usize>| {
            let rest = [&name[..place.start], &name[place.end..]];
            let rest = rest.map(|part| part.trim_matches(|letter: char| !letter.is_alphanumeric()));
            Mention {
                level,
                rest: rest.join(" ").trim().to_owned(),
            }
        };
        let exact = self.graded.iter().enumerate();
        let exact = exact.filter_map(|(index, level)| Some((index, place(level, |a, b| a == b)?)));
        if let Some((index, place)) = exact.rev().max_by_key(|(_, place)| place.len()) {
            return Some(mention(Some(index), place));
        }
        // A level whose whole name is a number would take every numbered file for its kin.
        let mut kin = self
            .graded
            .iter()
            .chain(&self.course)
            .filter(|level| level.len() > 1);
        let other =
            kin.find_map(|level| place(level, |a, b| a == b || (is_number(a) && is_number(b))))?;
        Some(mention(None, other))
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::OsString;

    use super::*;

    #[test]
    fn a_level_is_found_however_it_is_spelt() {
        let levels = ["lesson-1", "lesson-10", "levels/Week 2.json"];
        let names = LevelNames::new(&levels.map(|name| OsString::from(name).into()));
        for (name, level, rest) in [
            ("lesson-1", Some(0), ""),
            ("Lesson_01", Some(0), ""),
            ("lesson10", Some(1), ""),
            ("Ann Lee - week2", Some(2), "Ann Lee"),
            ("lesson-3", None, ""),
            ("week-7_bob", None, "bob"),
        ] {
            let rest = rest.to_owned();
            assert_eq!(names.find(name), Some(Mention { level, rest }), "{name}");
        }
        assert_eq!(names.find("robot-1"), None);
    }
}
