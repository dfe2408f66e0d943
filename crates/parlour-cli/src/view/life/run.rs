//! The pattern in the viewer: running it a slice at a time, editing it, and foreseeing its fate.

use std::time::Duration;

use anyhow::ensure;
use parlour::life::{
    Count, Fate, FateKind, FateSearch, History, HistoryError, Pattern, Universe, UniverseError,
};

use crate::view::pace::Pace;

/// The work of one frame on stepping and on the fate, and the frames that a fate may take.
const STEP_SLICE: u64 = 500_000;
const FATE_SLICE: u64 = 200_000;
const FATE_FRAMES: u32 = 2500;

/// What is known of the fate of the pattern as it was last edited.
enum Foresight {
    NotBegun,
    Searching {
        search: Box<FateSearch>,
        frames: u32,
    },
    Ended(Option<Fate>),
}

pub(super) struct Run {
    history: History,
    pub(super) pace: Pace,
    playing: bool,
    /// The generation that is being gone to.
    target: Option<Count>,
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
            target: None,
            foresight: Foresight::NotBegun,
            foreseen_from: Count::ZERO,
            unsaved: 0,
        })
    }

    pub(super) fn universe(&self) -> &Universe {
        self.history.universe()
    }

    /// A sentence on the cells that the rule's grid had no place for, if any.
    pub(super) fn dropped(&self) -> String {
        match self.universe().dropped() {
            none if none.is_zero() => String::new(),
            cells => format!("Cells outside the rule's grid are dropped: {cells}."),
        }
    }

    pub(super) fn is_playing(&self) -> bool {
        self.playing
    }

    pub(super) fn is_stepping(&self) -> bool {
        self.target.is_some()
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
        self.target = None;
    }

    pub(super) fn step_forward(&mut self) {
        self.target = Some(&self.pause_for_step() + &1.into());
    }

    /// Returns whether there is an earlier generation.
    pub(super) fn step_back(&mut self) -> bool {
        let from = self.pause_for_step();
        let earlier = from
            .checked_sub(&1.into())
            .filter(|to| to >= self.history.earliest());
        self.target = earlier.clone().or(Some(from));
        earlier.is_some()
    }

    pub(super) fn go_to(&mut self, generation: Count) -> anyhow::Result<()> {
        let earliest = self.history.earliest();
        ensure!(
            generation >= *earliest,
            "the first generation is {earliest}"
        );
        (self.playing, self.target) = (false, Some(generation));
        Ok(())
    }

    pub(super) fn rewind(&mut self) {
        (self.playing, self.target) = (false, Some(self.history.earliest().clone()));
    }

    /// The generation to count a step from, so that quick presses add up.
    fn pause_for_step(&mut self) -> Count {
        let pending = self.target.take().filter(|_| !self.playing);
        self.playing = false;
        pending.unwrap_or_else(|| self.universe().generation().clone())
    }

    pub(super) fn edit(
        &mut self,
        change: impl FnOnce(&mut Universe) -> Result<(), UniverseError>,
    ) -> Result<(), UniverseError> {
        self.pause();
        self.history.edit(change)?;
        self.unsaved = self.unsaved + 1;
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
        let leap = self.pace.leap(elapsed);
        if let Some(exponent) = leap.filter(|_| self.playing && self.target.is_none()) {
            self.target = Some(self.universe().generation() + &Count::power_of_two(exponent));
        }
        let Some(target) = self.target.take() else {
            return Ok(());
        };
        let arrived = self
            .history
            .seek(&target, STEP_SLICE)
            .inspect_err(|_| self.pause())?;
        self.target = (!arrived).then_some(target);
        self.playing &= !self.has_died();
        Ok(())
    }

    fn foresee(&mut self) {
        self.foresight = match &mut self.foresight {
            Foresight::NotBegun => {
                let pattern = self.history.universe().to_pattern();
                self.foreseen_from = pattern.generation().clone();
                FateSearch::new(&pattern).map_or(Foresight::Ended(None), |search| {
                    Foresight::Searching {
                        search: Box::new(search),
                        frames: 0,
                    }
                })
            }
            Foresight::Searching { search, frames } => match search.run(FATE_SLICE) {
                Ok(fate) if fate.kind() != FateKind::Unknown => Foresight::Ended(Some(fate)),
                Ok(_) if *frames < FATE_FRAMES => return *frames += 1,
                // The run itself reports a pattern that outgrows the limits.
                _ => Foresight::Ended(None),
            },
            Foresight::Ended(_) => return,
        };
    }
}
