//! An argument that names input: a file, `-` for standard input, or something built in.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};

use super::inputs;
use crate::console::{plain, warn};

/// The most that is read from one source, in MiB.
const MAX_MIB: u64 = 512;

/// Where input comes from. It prints as a name that is safe on a terminal.
#[derive(Clone, Debug)]
pub(crate) struct Source(PathBuf);

impl Source {
    /// The path, unless this is standard input. A built-in name is a path to no file.
    pub(crate) fn path(&self) -> Option<&Path> {
        (self.0.as_os_str() != "-").then_some(&self.0)
    }

    /// The path by which outputs are kept from the file, which the shell may have opened as
    /// standard input.
    fn guarded_path(&self) -> &Path {
        self.path().unwrap_or(Path::new("/dev/stdin"))
    }

    /// Looks a bare name up among the built-in ones, unless a file has that name.
    pub(super) fn builtin<T>(
        &self,
        find: impl FnOnce(&str) -> Option<T>,
        names: impl Iterator<Item = &'static str>,
    ) -> Result<Option<T>> {
        let name = match self.path().and_then(Path::to_str) {
            Some(name) if !name.contains(['.', '/', '\\']) => name,
            _ => return Ok(None),
        };
        if self.0.exists() && !self.0.is_dir() {
            return Ok(None);
        }
        match find(name) {
            None if !self.0.exists() => {
                let names = names.collect::<Vec<_>>().join(", ");
                bail!("there is no file `{self}`, and the built-in names are: {names}")
            }
            found => Ok(found),
        }
    }

    pub(crate) fn bytes(&self) -> Result<Vec<u8>> {
        self.read().with_context(|| format!("cannot read {self}"))
    }

    /// The text, as [`decode`](Self::decode) gives it.
    pub(crate) fn text(&self) -> Result<String> {
        Ok(self.decode(&self.bytes()?))
    }

    /// The text of this source's bytes: UTF-8, or what a byte order mark names.
    ///
    /// Any other encoding would be a guess. So its ASCII is kept and other bytes become U+FFFD, with a
    /// warning; and then no output may replace the file.
    pub(crate) fn decode(&self, bytes: &[u8]) -> String {
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed || text.contains('\0') {
            let before = text.split(['\0', char::REPLACEMENT_CHARACTER]).next();
            let line = before.unwrap_or_default().matches('\n').count() + 1;
            let encoding = encoding.name();
            warn(format_args!(
                "{self}: line {line} is not {encoding} text; if the file has another encoding, \
                 convert it, as with `iconv -f WINDOWS-1252 -t UTF-8` or `iconv -f UTF-16LE -t UTF-8`"
            ));
            self.holds_unread(format!("the bytes that are not {encoding} text"));
        }
        text.into_owned()
    }

    /// Keeps any output from replacing this file, which holds `what` beside all that was read.
    pub(crate) fn holds_unread(&self, what: impl fmt::Display) {
        inputs::record_unread(self.guarded_path(), what.to_string());
    }

    /// Says that `output` is of this source's kind and carries on what was read from it, so that it
    /// may be the same file. Without this call, no output replaces a file that was read.
    pub(crate) fn may_be_replaced_by(&self, output: &Path) {
        inputs::release(self.guarded_path(), output);
    }

    fn read(&self) -> Result<Vec<u8>> {
        static STDIN_TAKEN: AtomicBool = AtomicBool::new(false);
        inputs::record_read(self.guarded_path());
        let Some(path) = self.path() else {
            let taken = STDIN_TAKEN.swap(true, Ordering::Relaxed);
            ensure!(!taken, "only one argument can be `-`");
            return read_within_limit(io::stdin().lock(), 0);
        };
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        read_within_limit(file, size)
    }
}

/// Reads to the end. A pipe or a device may hold more than its `known_size`.
fn read_within_limit(reader: impl Read, known_size: u64) -> Result<Vec<u8>> {
    let limit = MAX_MIB << 20;
    let within = |size| {
        ensure!(size <= limit, "it is past the limit of {MAX_MIB} MiB");
        Ok(())
    };
    within(known_size)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(usize::try_from(known_size)?)?;
    reader.take(limit + 1).read_to_end(&mut bytes)?;
    within(bytes.len() as u64)?;
    Ok(bytes)
}

impl From<OsString> for Source {
    fn from(argument: OsString) -> Self {
        Self(argument.into())
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path() {
            Some(path) => f.pad(&plain(&path.to_string_lossy())),
            None => f.pad("standard input"),
        }
    }
}
