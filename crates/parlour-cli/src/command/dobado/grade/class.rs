//! Who has handed in what, and for which levels.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use parlour::dobado::contest::ContestOptions;
use parlour::dobado::{self, Grading, Level, Program};

use super::level_name::{LevelNames, Mention};
use crate::command::dobado::contest_args::Entries;
use crate::command::dobado::folder::{self, Listing};
use crate::console::{self, plain, warn};
use crate::files::{self, Source};

/// One file, or one built-in program.
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) pupil: usize,
    /// The level that it is named after, by its place among the arguments.
    level: Option<usize>,
    pub(super) text: String,
    /// Why it is no program.
    pub(super) error: Option<String>,
    /// Its index in [`Class::programs`]. If it has an error, that is what the safe fixes make of it.
    pub(super) program: Option<usize>,
}

#[derive(Default)]
pub(super) struct Class {
    pub(super) pupils: Vec<String>,
    pub(super) entries: Vec<Entry>,
    pub(super) programs: Vec<Program>,
    /// Whether any of it came from a folder. If not, each program stands for a pupil.
    pub(super) has_folder: bool,
    /// For each pupil and each level of the arguments, the entries that run there.
    pub(super) candidates: Vec<Vec<Vec<usize>>>,
}

impl Class {
    /// Loads files and folders, and reports the broken programs on standard error.
    pub(super) fn load(arguments: &[Source], levels: &[Source]) -> Result<Self> {
        let names = LevelNames::new(levels);
        let folders = arguments.iter().filter_map(folder::of).count();
        let mut class = Self::default();
        for argument in arguments {
            if let Some(path) = folder::of(argument) {
                class.add_folder(path, &names, folders > 1)?;
            } else {
                class.pupils.push(argument.to_string());
                class.add_entry(argument, class.pupils.len() - 1, None);
            }
        }
        class.assign_levels(levels.len());
        Ok(class)
    }

    /// With `is_one_of_several`, pupils' names start with the folder's, which keeps them apart.
    fn add_folder(
        &mut self,
        folder: &Path,
        names: &LevelNames,
        is_one_of_several: bool,
    ) -> Result<()> {
        self.has_folder = true;
        let listing = Listing::of(folder)?;
        let whole_path = folder.canonicalize()?;
        let own_name = whole_path.file_name().unwrap_or_default().to_string_lossy();
        let mut known = HashMap::new();
        let mut pupil = |pupils: &mut Vec<String>, name: &str| {
            *known.entry(name.to_owned()).or_insert_with(|| {
                let name = match name {
                    "" => own_name.to_string(),
                    _ if is_one_of_several => format!("{own_name}/{name}"),
                    _ => name.to_owned(),
                };
                pupils.push(plain(&name).into_owned());
                pupils.len() - 1
            })
        };
        // A pupil who has handed in nothing has a row too.
        for subfolder in &listing.subfolders {
            let name = subfolder.to_string_lossy();
            if names
                .find(&name)
                .is_none_or(|mention| !mention.rest.is_empty())
            {
                pupil(&mut self.pupils, &name);
            }
        }
        for file in &listing.programs {
            let source = folder::source(folder, file);
            let (name, mention) = author_and_level(file, names);
            let pupil = pupil(&mut self.pupils, &name);
            match mention {
                Some(Mention { level: None, .. }) => {
                    warn(format_args!(
                        "left out {source}: it is named after a level that is not graded"
                    ));
                }
                _ => self.add_entry(&source, pupil, mention.and_then(|mention| mention.level)),
            }
        }
        Ok(())
    }

    fn add_entry(&mut self, source: &Source, pupil: usize, level: Option<usize>) {
        let (text, parsed) = match files::program_text(source) {
            Ok(text) => {
                let parsed = text.parse().map_err(|error| format!("{source}: {error}"));
                (text, parsed)
            }
            Err(error) => (String::new(), Err(format!("{error:#}"))),
        };
        let error = parsed.as_ref().err().cloned();
        if let Some(error) = &error {
            console::error(format_args!("{error}"));
        }
        let program = parsed.ok().or_else(|| dobado::fix(&text).text.parse().ok());
        self.entries.push(Entry {
            name: source.to_string(),
            pupil,
            level,
            text,
            error,
            program: program.is_some().then_some(self.programs.len()),
        });
        self.programs.extend(program);
    }

    /// A file that is named after no level runs on each for which its pupil has no such file.
    fn assign_levels(&mut self, levels: usize) {
        self.candidates = vec![vec![Vec::new(); levels]; self.pupils.len()];
        let mut unnamed = vec![Vec::new(); self.pupils.len()];
        for (index, entry) in self.entries.iter().enumerate() {
            match entry.level {
                Some(level) => self.candidates[entry.pupil][level].push(index),
                None => unnamed[entry.pupil].push(index),
            }
        }
        for (candidates, unnamed) in self.candidates.iter_mut().zip(unnamed) {
            for open in candidates.iter_mut().filter(|named| named.is_empty()) {
                open.clone_from(&unnamed);
            }
        }
    }

    /// A grading of each program on the levels that it is meant for.
    pub(super) fn grading(
        &self,
        levels: &Entries<Level>,
        options: ContestOptions,
    ) -> Result<Grading> {
        let mut is_wanted = vec![vec![false; levels.valid.len()]; self.programs.len()];
        for candidates in &self.candidates {
            for (entries, (_, level)) in candidates.iter().zip(&levels.all) {
                for &entry in entries {
                    if let (Some(program), Ok(level)) = (self.entries[entry].program, level) {
                        is_wanted[program][*level] = true;
                    }
                }
            }
        }
        Ok(Grading::of_pairs(
            &self.programs,
            &levels.valid,
            options,
            |program, level| is_wanted[program][level],
        )?)
    }
}

/// The pupil and the level that a path within a folder of hand-ins speaks of.
///
/// The pupil is the first part of the path that is more than a level's name: `ann/lesson-2.txt`,
/// `lesson-2/ann.txt` and `ann-lesson-2.txt` are all Ann's. With no such part, the name is empty.
fn author_and_level(file: &Path, names: &LevelNames) -> (String, Option<Mention>) {
    let folders = file.parent().into_iter().flatten();
    let mut parts: Vec<String> = folders
        .map(|name| name.to_string_lossy().into_owned())
        .collect();
    // An editor may have added an extension of its own: `ann.script.txt`.
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    parts.push(stem.trim_end_matches(".script").to_owned());
    let mut author = None;
    let mut level = None;
    for (index, part) in parts.iter().enumerate() {
        let is_file = index + 1 == parts.len();
        match names.find(part) {
            // A pupil's folder keeps its whole name, whatever that holds.
            Some(mention) if is_file || mention.rest.is_empty() || author.is_some() => {
                if author.is_none() && !mention.rest.is_empty() {
                    author = Some(mention.rest.clone());
                }
                level = Some(mention);
            }
            _ => author = author.or(Some(part.clone())),
        }
    }
    (author.unwrap_or_default(), level)
}
