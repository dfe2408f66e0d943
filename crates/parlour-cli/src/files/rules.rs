//! Finds the rule files that patterns and `--rule` name.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use parlour::life::{
    PatternFile, ReadErrorKind, ReadOptions, ReadWarningKind, Rule, RuleError, RuleErrorKind,
    RuleFiles,
};

use super::Source;

/// In Golly's order of preference.
const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

/// They hold for every pattern and rule that one run of the program reads.
static CHOSEN: OnceLock<RuleArgs> = OnceLock::new();

#[derive(Debug, Default, clap::Args)]
pub(crate) struct RuleArgs {
    /// A folder of .rule, .table or .tree files, searched after the pattern's own and before Golly's
    #[arg(long, value_name = "DIR", global = true, display_order = 100)]
    rules: Vec<PathBuf>,
    /// Keep all seven states of a History rule
    #[arg(long, global = true, display_order = 100)]
    marks: bool,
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

/// The rule that `--rule` gives for a pattern, if there is one: a notation, a name or a file's path.
///
/// A bad rule is refused input, not wrong usage, as it is in a file.
pub(crate) fn rule(text: &str, pattern: Option<&Source>) -> Result<Rule> {
    let mut search = RuleSearch::new(pattern);
    let path = Path::new(text);
    if EXTENSIONS
        .iter()
        .any(|&end| path.extension() == Some(end.as_ref()))
    {
        return read(
            path,
            &path.file_stem().unwrap_or_default().to_string_lossy(),
        );
    }
    let rule = loop {
        match search.files.rule(text) {
            Ok(rule) => break rule,
            Err(error) if search.fetch(&error)? => {}
            Err(error) => {
                return Err(search
                    .explain(&error, error.clone())
                    .context("cannot read the rule"));
            }
        }
    };
    let name = text.split(':').next().unwrap_or(text).trim().to_lowercase();
    let has_marks = rule.states() == 2 && (name.ends_with("history") || name.ends_with("super"));
    if search.args.marks && has_marks {
        Ok(rule.with_history()?)
    } else {
        Ok(rule)
    }
}

/// The rule files that have been looked for, and where.
pub(super) struct RuleSearch {
    args: &'static RuleArgs,
    folders: Vec<PathBuf>,
    files: RuleFiles,
    tried: Vec<String>,
}

impl RuleSearch {
    /// A pattern that is not a file counts as lying in the working folder.
    pub(super) fn new(pattern: Option<&Source>) -> Self {
        let args = CHOSEN.get_or_init(RuleArgs::default);
        let file = pattern.and_then(Source::path).filter(|path| path.is_file());
        let beside = file
            .and_then(Path::parent)
            .filter(|folder| *folder != Path::new(""));
        let mut folders = vec![beside.unwrap_or(Path::new(".")).to_owned()];
        folders.extend(args.rules.iter().cloned().chain(golly_folders()));
        Self {
            args,
            folders,
            files: RuleFiles::on_demand(),
            tried: Vec::new(),
        }
    }

    /// Reads a pattern file, again after each rule file that it turns out to need.
    pub(super) fn read(mut self, bytes: &[u8], options: ReadOptions) -> Result<PatternFile> {
        loop {
            let options = options.clone().marks(self.args.marks);
            let read = PatternFile::read_with(bytes, &options.rule_files(self.files.clone()));
            let fault = match &read {
                Err(error) => Some(&error.kind),
                Ok(file) => file
                    .warnings()
                    .iter()
                    .find_map(|warning| match &warning.kind {
                        ReadWarningKind::UnreadablePattern(why) => Some(why),
                        _ => None,
                    }),
            };
            let Some(ReadErrorKind::Rule(unread)) = fault.cloned() else {
                return Ok(read?);
            };
            if !self.fetch(&unread)? {
                return read.map_err(|error| self.explain(&unread, error));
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
        match self.folders.iter().find_map(|folder| find(folder, &name)) {
            Some(path) => self.files.insert(read(&path, &name)?),
            None => self.files.mark_absent(&name),
        }
        self.tried.push(name);
        Ok(true)
    }

    /// Adds where it looked to an `error` whose cause is an unknown name.
    fn explain(&self, cause: &RuleError, error: impl Into<anyhow::Error>) -> anyhow::Error {
        let error = error.into();
        match cause.missing_rule() {
            Some(name) if cause.kind == RuleErrorKind::UnknownName => {
                let file = name + ".rule";
                let folders = &self.folders;
                anyhow::anyhow!(
                    "{error}; {file:?} is in none of {folders:?}, and --rules adds a folder"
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

/// A pattern that was made on Windows or macOS may spell the name in another letter case.
fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let wanted = EXTENSIONS.map(|extension| format!("{name}.{extension}"));
    let mut exact = wanted.iter().map(|file| folder.join(file));
    exact.find(|path| path.is_file()).or_else(|| {
        let names = folder
            .read_dir()
            .ok()?
            .flatten()
            .map(|entry| entry.file_name());
        let alike = names.filter(|file| {
            wanted
                .iter()
                .any(|wanted| file.eq_ignore_ascii_case(wanted))
        });
        alike
            .map(|file| folder.join(file))
            .filter(|path| path.is_file())
            .min()
    })
}

fn read(path: &Path, name: &str) -> Result<Rule> {
    let source = Source::from(path.as_os_str().to_owned());
    Rule::from_file(name, source.bytes()?).with_context(|| source.to_string())
}
