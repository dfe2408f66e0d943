//! Saving and tidying up when Ctrl-C, `kill` or a closed terminal ends the process, which runs no
//! destructors.

use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Once, PoisonError, Weak};

type Action = dyn Fn() + Send + Sync;

static ACTIONS: Mutex<Vec<Weak<Action>>> = Mutex::new(Vec::new());
/// How many [`Deferral`]s live.
static DEFERRALS: AtomicUsize = AtomicUsize::new(0);
/// The signal that came during a deferral, or 0.
static PENDING: AtomicI32 = AtomicI32::new(0);
static WATCH: Once = Once::new();

/// While this lives, Ctrl-C, `kill` and a closed terminal only ask the work to stop. `timeout` and
/// shells send a signal twice, so a second one does no more. SIGQUIT still ends the process at once.
#[must_use]
pub(crate) struct Deferral(());

impl Deferral {
    pub(crate) fn new() -> Self {
        DEFERRALS.fetch_add(1, Ordering::SeqCst);
        WATCH.call_once(watch);
        Self(())
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        DEFERRALS.fetch_sub(1, Ordering::SeqCst);
    }
}

/// Whether a signal has asked the work to stop.
pub(crate) fn is_pending() -> bool {
    PENDING.load(Ordering::SeqCst) != 0
}

/// Ends the process by the signal that was deferred, if any, so that a script around it stops too.
pub(crate) fn obey_pending() {
    if is_pending() {
        let _ = signal_hook::low_level::emulate_default_handler(PENDING.load(Ordering::SeqCst));
    }
}

/// An action that is run if the process is interrupted while this value lives.
#[must_use]
pub(crate) struct OnInterrupt {
    _action: Arc<Action>,
}

impl OnInterrupt {
    /// The first call starts a thread, so a command with nothing to tidy pays nothing.
    pub(crate) fn new(action: impl Fn() + Send + Sync + 'static) -> Self {
        WATCH.call_once(watch);
        let action: Arc<Action> = Arc::new(action);
        let mut actions = ACTIONS.lock().unwrap_or_else(PoisonError::into_inner);
        actions.retain(|action| action.strong_count() > 0);
        actions.push(Arc::downgrade(&action));
        Self { _action: action }
    }
}

#[cfg(unix)]
fn watch() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    // Catching a signal that `nohup` or `&` has set to be ignored would let it end the process.
    let ignored = ignored_signals();
    let watched = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ].into_iter();
    let watched = watched.filter(|signal| ignored >> (signal - 1) & 1 == 0);
    // Without a watcher a signal still ends the process, only less tidily.
    let Ok(mut signals) = signal_hook::iterator::Signals::new(watched) else {
        return;
    };
    std::thread::spawn(move || {
        // Once it is caught, passing the limit on a file's size is an error like a full disk.
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            if signal != SIGQUIT && DEFERRALS.load(Ordering::SeqCst) > 0 {
                PENDING.store(signal, Ordering::SeqCst);
                continue;
            }
            let actions = ACTIONS.lock().unwrap_or_else(PoisonError::into_inner);
            for action in actions.iter().rev().filter_map(Weak::upgrade) {
                action();
            }
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

/// The signals that this process ignores, with signal 1 as the lowest bit.
///
/// Asking `sigaction` would need `unsafe`. Where there is no `/proc`, a process that is not on a
/// terminal is taken to ignore the terminal's signals: a draft left behind is the smaller loss.
#[cfg(unix)]
fn ignored_signals() -> u64 {
    use std::io::{IsTerminal, stdin, stdout};

    const HUP_INT_QUIT: u64 = 0b111;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask,
        None if stdin().is_terminal() && stdout().is_terminal() => 0,
        None => HUP_INT_QUIT,
    }
}

#[cfg(not(unix))]
fn watch() {}
