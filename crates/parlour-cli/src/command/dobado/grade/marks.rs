//! What each pupil has earned on each level.

use std::collections::HashMap;

use parlour::dobado::contest::Total;
use parlour::dobado::{Grade, Grading, Level, Program};

use super::class::{Class, Entry};
use crate::command::dobado::contest_args::Entries;

/// One entry on one level.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub(super) entry: &'a Entry,
    /// The entry's program or, if it is broken, what the safe fixes make of it.
    pub(super) program: Option<&'a Program>,
    /// How that program did, unless the level is broken.
    run: Option<&'a Grade>,
}

impl<'a> Attempt<'a> {
    /// What it earns as it was handed in.
    pub(super) fn grade(&self) -> Option<&'a Grade> {
        self.run.filter(|_| self.entry.error.is_none())
    }

    /// What a broken entry would earn after the safe fixes.
    pub(super) fn grade_if_fixed(&self) -> Option<&'a Grade> {
        self.run.filter(|_| self.entry.error.is_some())
    }

    /// Orders attempts from the best: valid ones first, then by credit, then by steps.
    fn inferiority(&self) -> impl Ord + use<> {
        // Credit is never negative, so its bits sort as it does.
        let credit = self.run.map(|run| run.credit.to_bits());
        (
            self.grade().is_none(),
            std::cmp::Reverse(credit),
            self.run.map(|run| run.steps),
        )
    }
}

pub(super) struct Pupil<'a> {
    pub(super) name: &'a str,
    /// For each level, the attempts at it. The first is the best, and is the one that counts.
    pub(super) attempts: Vec<Vec<Attempt<'a>>>,
    pub(super) total: Total,
    /// The total if the safe fixes were applied to the broken entries that count.
    pub(super) total_if_fixed: Total,
    pub(super) place: usize,
}

pub(super) struct Marks<'a> {
    /// In the order in which they were given.
    pub(super) pupils: Vec<Pupil<'a>>,
    /// Each level's name, with the level or else what is wrong with it.
    pub(super) levels: Vec<(&'a str, Result<&'a Level, &'a str>)>,
    pub(super) has_folder: bool,
}

impl<'a> Marks<'a> {
    pub(super) fn new(class: &'a Class, levels: &'a Entries<Level>, grading: &'a Grading) -> Self {
        let attempt = |entry: usize, level: Option<usize>| {
            let entry = &class.entries[entry];
            let pair = entry.program.zip(level);
            Attempt {
                entry,
                program: entry.program.map(|index| &class.programs[index]),
                run: pair.and_then(|(program, level)| grading.grade(program, level)),
            }
        };
        let mut pupils = Vec::new();
        for (name, candidates) in class.pupils.iter().zip(&class.candidates) {
            let mut attempts = Vec::new();
            for (entries, (_, level)) in candidates.iter().zip(&levels.all) {
                let level = level.as_ref().ok().copied();
                let mut tried: Vec<Attempt<'a>> =
                    entries.iter().map(|&entry| attempt(entry, level)).collect();
                tried.sort_by_key(Attempt::inferiority);
                attempts.push(tried);
            }
            pupils.push(Pupil {
                name,
                total: Total::of(attempts.iter().map(|tried| tried.first()?.grade())),
                total_if_fixed: Total::of(attempts.iter().map(|tried| tried.first()?.run)),
                attempts,
                place: 0,
            });
        }
        let totals: Vec<Total> = pupils.iter().map(|pupil| pupil.total).collect();
        for (pupil, place) in pupils.iter_mut().zip(Total::places(&totals)) {
            pupil.place = place;
        }
        let level = |(name, index): &'a (String, Result<usize, String>)| {
            let level = index.as_ref().map(|&index| &levels.valid[index]);
            (name.as_str(), level.map_err(String::as_str))
        };
        Self {
            pupils,
            levels: levels.all.iter().map(level).collect(),
            has_folder: class.has_folder,
        }
    }

    /// The groups of pupils whose programs for a level are the same, but for layout and comments.
    pub(super) fn identical(&self, level: usize) -> Vec<Vec<usize>> {
        let mut groups: HashMap<&Program, Vec<usize>> = HashMap::new();
        for (index, pupil) in self.pupils.iter().enumerate() {
            if let Some(program) = pupil.attempts[level]
                .first()
                .and_then(|attempt| attempt.program)
            {
                groups.entry(program).or_default().push(index);
            }
        }
        let mut groups: Vec<Vec<usize>> = groups
            .into_values()
            .filter(|group| group.len() > 1)
            .collect();
        groups.sort_unstable();
        groups
    }
}

/// Four decimals, which are 1 only for a robot that has arrived.
pub(super) fn rounded_down(credit: f64) -> f64 {
    (credit * 1e4).floor() / 1e4
}

pub(super) fn percent(credit: f64) -> String {
    format!("{}%", (credit * 1e4).round() as u32 / 100)
}
