//! Replacing a file whole: a draft is written beside it, and then takes its name.

use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::inputs;
use crate::interrupt::OnInterrupt;

/// A file that is removed, when dropped or on a signal, unless it is committed.
pub(super) struct Draft {
    file: NamedTempFile,
    _tidy: OnInterrupt,
}

impl Draft {
    /// An empty draft for `target`, with the owner and permissions of the `old` file there.
    pub(super) fn new(target: &Path, old: Option<&Metadata>) -> Result<Self> {
        inputs::check_replaceable(target)?;
        let read_only = old.is_some_and(|old| old.permissions().readonly());
        ensure!(!read_only, "it is read-only");
        let name = Arc::new(Mutex::new(PathBuf::new()));
        let tidy = OnInterrupt::new({
            let name = Arc::clone(&name);
            move || {
                let name = name.lock().unwrap_or_else(PoisonError::into_inner);
                let _ = fs::remove_file(&*name);
                // The process ends next. Until then, the lock keeps a draft from being made.
                std::mem::forget(name);
            }
        });
        // Made here and not by `tempfile`, which would let only its owner read it.
        let create = |path: &Path| {
            let mut name = name.lock().unwrap_or_else(PoisonError::into_inner);
            File::create_new(path).inspect(|_| path.clone_into(&mut name))
        };
        let folder = target.parent().context("it is no file's name")?;
        let file = (tempfile::Builder::new().prefix(".parlour-")).make_in(folder, create)?;
        if let Some(old) = old {
            copy_access(old, file.as_file());
        }
        Ok(Self { file, _tidy: tidy })
    }

    pub(super) fn file(&self) -> &File {
        self.file.as_file()
    }

    pub(super) fn commit(self, target: &Path) -> Result<()> {
        // A full disk may show only now.
        self.file().sync_all()?;
        self.file.persist(target).map_err(|failed| failed.error)?;
        Ok(())
    }
}

/// Errors are ignored: only root may give a file away, and some file systems have no permissions.
fn copy_access(old: &Metadata, new: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    let _ = new.set_permissions(old.permissions());
}
