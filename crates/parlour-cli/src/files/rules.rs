//! Finds the rule files that patterns and `--rule` name.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use parlour::life::{
    PatternFile, ReadErrorKind, ReadOptions, Rule, RuleError, RuleErrorKind, RuleFileError,
    RuleFileErrorKind, RuleFiles,
};

use super::output::extension;
use super::source::Source;

/// In Golly's order of preference.
const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

/// They hold for every pattern and rule that one run of the program reads.
static CHOSEN: OnceLock<RuleArgs> = OnceLock::new();

#[derive(Debug, Default, clap::Args)]
pub(crate) struct RuleArgs {
    /// A folder of .rule, .table or .tree files, searched after the pattern's own and before Golly's
    #[arg(long, value_name = "DIR", global = true, display_order = 100)]
    rules: Vec<PathBuf>,
}

impl RuleArgs {
    pub(crate) fn apply(self) -> Result<()> {
        for folder in &self.rules {
            ensure!(folder.is_dir(), "--rules: {folder:?} is not a folder");
        }
        CHOSEN.get_or_init(|| self);
        Ok(())
    }
}

/// The rule for a notation, a name or a rule file's path. Its file may lie beside `pattern`.
pub(crate) fn rule(text: &str, pattern: Option<&Source>) -> Result<Rule> {
    RuleSearch::new(pattern, None).rule(text)
}

/// Whether the text of `--rule` is a rule file's path.
fn is_path(text: &str) -> bool {
    EXTENSIONS.contains(&extension(Path::new(text)).as_str())
}

/// The rule files that have been looked for, and where.
pub(super) struct RuleSearch {
    /// The most bytes that compiling a file may take, if not the library's default.
    memory: Option<u64>,
    folders: Vec<PathBuf>,
    files: RuleFiles,
    tried: Vec<String>,
}

impl RuleSearch {
    /// A pattern that is not a file counts as lying in the working folder.
    pub(super) fn new(pattern: Option<&Source>, memory: Option<u64>) -> Self {
        let args = CHOSEN.get_or_init(RuleArgs::default);
        let file = pattern.and_then(Source::path).filter(|path| path.is_file());
        let beside = file
            .and_then(Path::parent)
            .filter(|folder| *folder != Path::new(""));
        let mut folders = vec![beside.unwrap_or(Path::new(".")).to_owned()];
        folders.extend(args.rules.iter().cloned().chain(golly_folders()));
        Self {
            memory,
            folders,
            files: RuleFiles::on_demand(),
            tried: Vec::new(),
        }
    }

    /// A bad rule is refused input, not wrong usage, as it is in a file.
    pub(super) fn rule(mut self, text: &str) -> Result<Rule> {
        if is_path(text) {
            let path = Path::new(text);
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            return match self.read_file(path, &name) {
                Err(error) if has_no_transitions(&error) => self.rule(&name).or(Err(error)),
                read => read,
            };
        }
        loop {
            match self.files.rule(text) {
                Ok(rule) => return Ok(rule),
                Err(error) if self.fetch(&error)? => {}
                Err(error) => {
                    return Err(self
                        .explain(&error, error.clone())
                        .context("cannot read the rule"));
                }
            }
        }
    }

    /// Reads a pattern file, and again whenever it turns out to need rule files.
    pub(super) fn read(mut self, bytes: &[u8], options: &ReadOptions) -> Result<PatternFile> {
        loop {
            let read =
                PatternFile::read_with(bytes, &options.clone().rule_files(self.files.clone()));
            let errors = match &read {
                Ok(file) => file.errors(),
                Err(error) => std::slice::from_ref(error),
            };
            let mut has_learnt = false;
            for error in errors {
                if let ReadErrorKind::Rule(cause) = &error.kind {
                    has_learnt |= self.fetch(cause)?;
                }
            }
            if !has_learnt {
                return read.map_err(|error| match error.kind.clone() {
                    ReadErrorKind::Rule(cause) => self.explain(&cause, error),
                    ReadErrorKind::StateWithoutRule(_) => anyhow::anyhow!("{error}, with --rule"),
                    _ => error.into(),
                });
            }
        }
    }

    /// Looks for the file that `error` misses. Returns whether another try could end otherwise.
    fn fetch(&mut self, error: &RuleError) -> Result<bool> {
        let Some(name) = error
            .missing_rule()
            .filter(|name| !self.tried.contains(name))
        else {
            return Ok(false);
        };
        self.files.mark_absent(&name);
        for path in self.folders.iter().flat_map(|folder| find(folder, &name)) {
            match self.read_file(&path, &name) {
                // Golly keeps the colours and icons of its built-in rules in such files.
                Err(error) if has_no_transitions(&error) => {}
                rule => {
                    self.files.insert(rule?);
                    break;
                }
            }
        }
        self.tried.push(name);
        Ok(true)
    }

    fn read_file(&self, path: &Path, name: &str) -> Result<Rule> {
        let source = Source::from(path.as_os_str().to_owned());
        let bytes = source.bytes()?;
        let rule = match self.memory {
            Some(limit) => Rule::from_file_within(name, bytes, limit),
            None => Rule::from_file(name, bytes),
        };
        rule.with_context(|| source.to_string())
    }

    /// Adds where it looked to an `error` whose cause is an unknown name.
    fn explain(&self, cause: &RuleError, error: impl Into<anyhow::Error>) -> anyhow::Error {
        let error = error.into();
        match cause.missing_rule() {
            Some(name) if cause.kind == RuleErrorKind::UnknownName => {
                let file = name + ".rule";
                let folders = &self.folders;
                anyhow::anyhow!(
                    "{error}; {file:?} is in none of {folders:?} with a table or a tree, and --rules adds a folder"
                )
            }
            _ => error,
        }
    }
}

/// Where Golly keeps its user's rules, and then its own, on Linux, macOS and Windows.
fn golly_folders() -> impl Iterator<Item = PathBuf> {
    let under = |variable, path| Some(PathBuf::from(env::var_os(variable)?).join(path));
    let folders = [
        under("HOME", ".golly/Rules"),
        under("HOME", "Library/Application Support/Golly/Rules"),
        under("APPDATA", "Golly/Rules"),
        Some("/usr/local/share/golly/Rules".into()),
        Some("/usr/share/golly/Rules".into()),
    ];
    folders.into_iter().flatten().filter(|path| path.is_dir())
}

fn has_no_transitions(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<RuleFileError>();
    cause.is_some_and(|cause| cause.kind == RuleFileErrorKind::NoTransitions)
}

/// A folder's files for a rule, the likeliest first. A pattern that was made on Windows or macOS
/// may spell the name in another letter case.
fn find(folder: &Path, name: &str) -> Vec<PathBuf> {
    let wanted = EXTENSIONS.map(|extension| format!("{name}.{extension}"));
    let mut alike = Vec::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let file = entry.file_name();
        if wanted
            .iter()
            .any(|wanted| file.eq_ignore_ascii_case(wanted) && file != **wanted)
        {
            alike.push(folder.join(file));
        }
    }
    alike.sort();
    let exact = wanted.iter().map(|file| folder.join(file));
    exact.chain(alike).filter(|path| path.is_file()).collect()
}

/// Whether a rule's text names a grid, even the open plane. If not, a pattern keeps its own.
pub(crate) fn names_grid(text: &str) -> bool {
    text.contains(':') && !is_path(text)
}
