//! The file in which a long run keeps its work, so that it can go on later.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::destination::Destination;
use super::{Source, cannot_write, check_writable, replace};
use crate::console;
use crate::interrupt::Deferral;

/// While this lives no other job can open the file, and a signal only stops the driver, so that the
/// command can save before the process ends.
pub(crate) struct SavedWork {
    path: PathBuf,
    /// A stream has no earlier contents, and needs no lock.
    lock: Option<Lock>,
    _deferral: Deferral,
}

impl SavedWork {
    /// Fails if the file cannot be written, or if another job has it open.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        check_writable(path)?;
        let deferral = Deferral::new();
        let lock = match Destination::of(path)? {
            Destination::File { target, .. } => {
                Some(Lock::take(&target).with_context(|| cannot_write(path))?)
            }
            _ => None,
        };
        Ok(Self {
            path: path.to_owned(),
            lock,
            _deferral: deferral,
        })
    }

    /// Whether a save replaces the one before it, as it does not on a stream.
    pub(crate) fn is_file(&self) -> bool {
        self.lock.is_some()
    }

    /// What `parse` makes of the file, or `None` if it is absent or empty.
    ///
    /// The caller must go on from this work or refuse, since a save replaces it.
    pub(crate) fn earlier<T>(&self, parse: impl FnOnce(&Source) -> Result<T>) -> Result<Option<T>> {
        let is_empty = !fs::metadata(&self.path).is_ok_and(|file| file.len() > 0);
        if is_empty || !self.is_file() {
            return Ok(None);
        }
        let source = Source::from(self.path.clone().into_os_string());
        let work = parse(&source).with_context(|| format!("{source} is left as it is"))?;
        source.may_be_replaced_by(&self.path);
        Ok(Some(work))
    }

    /// Replaces the file, and tells whether that worked. A failure is shown and sets the exit
    /// status, but the command goes on to print its answer.
    pub(crate) fn save(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> bool {
        console::go_on_after(replace(&self.path, write))
    }
}

/// A lock on a file beside the saved one, which cannot hold it itself: each save is a new file.
struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    fn take(target: &Path) -> Result<Self> {
        let name = target.file_name().context("it is no file's name")?;
        let path = target.with_file_name(format!(".{}.lock", name.display()));
        loop {
            let file = File::options().append(true).create(true).open(&path)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => {
                    bail!("another job is saving its work there; give each job its own file")
                }
                Err(TryLockError::Error(error)) => return Err(error).context("cannot lock it"),
            }
            // The last holder may have removed this file since it was opened here.
            let file = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|named| named == file) {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A lock file that stays behind is free, and does no harm.
        let _ = fs::remove_file(&self.path);
    }
}
