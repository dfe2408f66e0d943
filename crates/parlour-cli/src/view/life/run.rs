//! The pattern in the viewer: running it a slice at a time, editing it, and foreseeing its fate.

use std::time::Duration;

use parlour::life::{
    Count, Fate, FateKind, FateSearch, History, HistoryError, Pattern, Task, Universe,
    UniverseError,
};

use crate::view::pace::Pace;

/// The work on the fate in one frame, about 4 ms, which leaves most of the frame to the run.
const FATE_SLICE: u64 = 200_000;

/// The work after which the viewer gives up on a fate, about 10 s.
const FATE_BUDGET: u64 = 500_000_000;

/// What is known of the fate of the pattern as it was last edited.
enum Foresight {
    NotBegun,
    Searching(Box<FateSearch>),
    Ended(Option<Fate>),
}

pub(super) struct Run {
    history: History,
    pub(super) pace: Pace,
    playing: bool,
    foresight: Foresight,
    /// The generation that the foresight starts from.
    foreseen_from: Count,
    /// The edits since the last save.
    unsaved: usize,
}

impl Run {
    pub(super) fn new(pattern: &Pattern) -> Result<Self, UniverseError> {
        Ok(Self {
            history: History::new(pattern)?,
            pace: Pace::new(4, 128),
            playing: false,
            foresight: Foresight::NotBegun,
            foreseen_from: Count::ZERO,
            unsaved: 0,
        })
    }

    pub(super) fn universe(&self) -> &Universe {
        self.history.universe()
    }

    pub(super) fn is_playing(&self) -> bool {
        self.playing
    }

    pub(super) fn is_stepping(&self) -> bool {
        self.history.target().is_some()
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.unsaved > 0
    }

    pub(super) fn mark_saved(&mut self) {
        self.unsaved = 0;
    }

    pub(super) fn has_died(&self) -> bool {
        let universe = self.universe();
        // Under B0, cells are born from nothing.
        let stays_dead = self.fate().is_none_or(|fate| fate.kind() == FateKind::Dies);
        stays_dead && !universe.background_alive() && universe.population().is_zero()
    }

    pub(super) fn fate(&self) -> Option<&Fate> {
        match &self.foresight {
            Foresight::Ended(fate) if *self.universe().generation() >= self.foreseen_from => {
                fate.as_ref()
            }
            _ => None,
        }
    }

    pub(super) fn play(&mut self) {
        self.playing = true;
    }

    /// Stops where it is, even in the middle of a long step.
    pub(super) fn pause(&mut self) {
        self.playing = false;
        self.history.stop();
    }

    pub(super) fn step_forward(&mut self) {
        self.pause_for_step();
        self.history.aim_forward(&1.into());
    }

    /// Returns whether there is an earlier generation.
    pub(super) fn step_back(&mut self) -> bool {
        self.pause_for_step();
        self.history.aim_back(&1.into())
    }

    pub(super) fn go_to(&mut self, generation: Count) -> Result<(), HistoryError> {
        self.history.aim_at(generation)?;
        self.playing = false;
        Ok(())
    }

    pub(super) fn rewind(&mut self) {
        self.playing = false;
        self.history.aim_at_start();
    }

    /// Drops a leap of playing, but keeps a step that is under way, so that quick presses add up.
    fn pause_for_step(&mut self) {
        if self.playing {
            self.pause();
        }
    }

    pub(super) fn edit(
        &mut self,
        change: impl FnOnce(&mut Universe) -> Result<(), UniverseError>,
    ) -> Result<(), UniverseError> {
        self.pause();
        self.history.edit(change)?;
        self.unsaved += 1;
        self.foresight = Foresight::NotBegun;
        Ok(())
    }

    /// Returns whether there was an edit to take back.
    pub(super) fn undo(&mut self) -> Result<bool, UniverseError> {
        self.pause();
        let undone = self.history.undo()?;
        if undone {
            self.unsaved = self.unsaved.saturating_sub(1);
            self.foresight = Foresight::NotBegun;
        }
        Ok(undone)
    }

    /// Does a frame's work. An error pauses the run where it is.
    pub(super) fn pass(&mut self, elapsed: Duration) -> Result<(), HistoryError> {
        self.foresee();
        if let Some(exponent) = self.pace.leap(elapsed)
            && self.playing
            && !self.is_stepping()
        {
            self.history.aim_forward(&Count::power_of_two(exponent));
        }
        if !self.is_stepping() {
            return Ok(());
        }
        let stepped = self.history.proceed(History::FRAME_BUDGET);
        if stepped.is_err() || self.has_died() {
            self.playing = false;
        }
        stepped.map(drop)
    }

    /// Does a frame's work on the fate. Errors are left for the run itself to report.
    fn foresee(&mut self) {
        match &mut self.foresight {
            Foresight::NotBegun => {
                let pattern = self.history.universe().to_pattern();
                self.foreseen_from = pattern.generation().clone();
                self.foresight = match FateSearch::new(&pattern) {
                    Ok(search) => Foresight::Searching(Box::new(search)),
                    Err(_) => Foresight::Ended(None),
                };
            }
            Foresight::Searching(search) => match search.run(FATE_SLICE) {
                Ok(fate) if fate.kind() != FateKind::Unknown => {
                    self.foresight = Foresight::Ended(Some(fate));
                }
                Ok(_) if search.work() < FATE_BUDGET => {}
                _ => self.foresight = Foresight::Ended(None),
            },
            Foresight::Ended(_) => {}
        }
    }
}
