//! Finding the programs in a folder of hand-ins.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::console::{plain, warn};
use crate::files::{self, Source};

/// The most folders that lie inside one another, and the most files in all of them.
const MAX_DEPTH: usize = 16;
const MAX_FILES: usize = 100_000;

/// The extensions of a program, and of the documents that pupils hand in for one by mistake.
const HAND_INS: [&str; 9] = [
    "", "script", "txt", "rtf", "doc", "docx", "odt", "pages", "pdf",
];

/// The folder that an argument names, if it names one.
pub(super) fn of(source: &Source) -> Option<&Path> {
    source.path().filter(|path| path.is_dir())
}

/// The source for one of a folder's files.
pub(super) fn source(folder: &Path, file: &Path) -> Source {
    folder.join(file).into_os_string().into()
}

/// What a folder holds, as paths from that folder, in the order of their names.
#[derive(Default)]
pub(super) struct Listing {
    pub(super) programs: Vec<PathBuf>,
    /// The folders directly in it, but for those that hold only web pages, as earlier feedback does.
    pub(super) subfolders: Vec<PathBuf>,
    pages: usize,
}

impl Listing {
    /// Warns of each file that is left out, unless it is one that systems and editors make.
    pub(super) fn of(folder: &Path) -> Result<Self> {
        let mut listing = Self::default();
        listing.add(folder, Path::new(""))?;
        ensure!(
            !listing.programs.is_empty(),
            "the folder {} holds no programs",
            shown(folder)
        );
        Ok(listing)
    }

    fn add(&mut self, root: &Path, inner: &Path) -> Result<()> {
        let folder = root.join(inner);
        let depth = inner.components().count();
        ensure!(
            depth <= MAX_DEPTH,
            "{} is past the limit of {MAX_DEPTH} folders deep",
            shown(&folder)
        );
        let entries = fs::read_dir(&folder).and_then(Iterator::collect);
        let mut entries: Vec<fs::DirEntry> =
            entries.with_context(|| format!("cannot read {}", shown(&folder)))?;
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            if is_litter(&entry.file_name().to_string_lossy()) {
                continue;
            }
            let path = inner.join(entry.file_name());
            let extension = files::extension(&path);
            let kind = entry.file_type()?;
            if kind.is_dir() {
                let programs = self.programs.len();
                let pages = self.pages;
                self.add(root, &path)?;
                let is_feedback = self.pages > pages && self.programs.len() == programs;
                if depth == 0 && !is_feedback {
                    self.subfolders.push(path);
                }
            } else if !kind.is_file() {
                // A link could bring a file from outside the folder onto a pupil's page.
                warn(format_args!(
                    "left out {}: it is a link or a device",
                    shown(&entry.path())
                ));
            } else if HAND_INS.contains(&&*extension) {
                self.programs.push(path);
                ensure!(
                    self.programs.len() <= MAX_FILES,
                    "{} is past the limit of {MAX_FILES} files",
                    shown(root)
                );
            } else if extension == "html" {
                self.pages += 1;
            } else {
                warn(format_args!(
                    "left out {}: a program's name ends in .script or .txt",
                    shown(&entry.path())
                ));
            }
        }
        Ok(())
    }
}

/// Whether a name is one that an operating system, an archiver or an editor leaves behind.
fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '~'])
        || name.ends_with('~')
        || ["__macosx", "thumbs.db", "desktop.ini"].contains(&&*name.to_lowercase())
}

fn shown(path: &Path) -> String {
    plain(&path.to_string_lossy()).into_owned()
}
