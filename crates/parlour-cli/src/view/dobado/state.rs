//! A run or a race as it is watched, and what the keys do.

use std::time::Duration;

use anyhow::Result;
use parlour::dobado::run::{Explanation, Timeline};
use parlour::dobado::{Action, Level, Outcome, Robot, Simulation, SimulationOptions};
use ratatui::crossterm::event::KeyCode;

use super::script::Script;

use super::watched_file::WatchedFile;
use crate::files::{self, Source};
use crate::view::pace::Pace;
use crate::view::page::Keys;

pub(super) const KEYS: Keys = &[
    ("Space", "play, pause"),
    ("n b", "step, back"),
    ("a", "next action"),
    ("+ -", "speed"),
    ("r", "restart"),
    ("↑↓", "scroll"),
    ("Tab", "robot"),
    ("q", "quit"),
];

/// How often the files are looked at.
const POLL_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Paused,
    Playing,
    /// Running at full speed, from the step `since`, until the shown robot's next action is another.
    Seeking {
        action: Action,
        since: u64,
    },
}

pub(super) struct DobadoView {
    /// One for each robot. A robot has no program while its text has errors.
    pub(super) scripts: Vec<Script>,
    /// The index of the robot whose program and readings are shown.
    pub(super) shown: usize,
    level_file: WatchedFile,
    options: SimulationOptions,
    pub(super) timeline: Timeline,
    /// Those of the run's loops, kept because each costs a replay of its loop.
    explanations: Vec<Explanation>,
    pub(super) pace: Pace,
    pub(super) mode: Mode,
    /// The line that the user has scrolled to.
    scrolled: Option<usize>,
    since_poll: Duration,
    pub(super) message: String,
    pub(super) closed: bool,
}

impl DobadoView {
    pub(super) fn new(
        programs: Vec<Source>,
        level: Source,
        options: SimulationOptions,
    ) -> Result<Self> {
        let level_file = WatchedFile::new(level);
        let (level, message) = read_level(&level_file.source)?;
        let scripts = programs
            .into_iter()
            .map(Script::read)
            .collect::<Result<Vec<_>>>()?;
        Ok(Self {
            timeline: start(&scripts, &level, options)?,
            scripts,
            shown: 0,
            explanations: Vec::new(),
            level_file,
            options,
            pace: Pace::new(6, 20),
            mode: Mode::Playing,
            scrolled: None,
            since_poll: Duration::ZERO,
            message,
            closed: false,
        })
    }

    pub(super) fn simulation(&self) -> &Simulation {
        self.timeline.simulation()
    }

    pub(super) fn script(&self) -> &Script {
        &self.scripts[self.shown]
    }

    pub(super) fn robot(&self) -> Robot<'_> {
        let simulation = self.simulation();
        simulation
            .robots()
            .nth(self.shown)
            .unwrap_or(simulation.robot())
    }

    pub(super) fn key(&mut self, key: KeyCode) {
        self.message.clear();
        match key {
            KeyCode::Char(' ') if self.mode == Mode::Paused => self.enter(Mode::Playing),
            KeyCode::Char(' ') => self.enter(Mode::Paused),
            KeyCode::Char('n' | '.') | KeyCode::Right => {
                self.enter(Mode::Paused);
                self.advance(1);
            }
            KeyCode::Char('b' | ',') | KeyCode::Left => {
                self.enter(Mode::Paused);
                self.timeline.step_back();
            }
            KeyCode::Char('a') => {
                let since = self.simulation().steps();
                self.enter(
                    self.robot()
                        .next_action()
                        .map_or(Mode::Paused, |action| Mode::Seeking { action, since }),
                );
            }
            KeyCode::Tab => {
                self.shown = (self.shown + 1) % self.scripts.len();
                self.scrolled = None;
            }
            KeyCode::Char('+' | '=') => self.pace.faster(),
            KeyCode::Char('-') => self.pace.slower(),
            KeyCode::Char('r') => self.restart(self.simulation().level().clone()),
            KeyCode::Up => self.scroll(-3),
            KeyCode::Down => self.scroll(3),
            KeyCode::PageUp => self.scroll(-20),
            KeyCode::PageDown => self.scroll(20),
            KeyCode::Char('q') => self.closed = true,
            _ => {}
        }
        self.explain_loops();
    }

    /// Lets time pass, and returns whether more work is waiting.
    pub(super) fn pass(&mut self, elapsed: Duration) -> bool {
        self.since_poll += elapsed;
        if self.since_poll >= POLL_INTERVAL {
            self.since_poll = Duration::ZERO;
            if let Err(error) = self.reload() {
                self.message = format!("{error:#}. ");
            }
        }
        let frame = Simulation::FRAME_BUDGET / self.scripts.len() as u64;
        match (self.mode, self.pace.leap(elapsed)) {
            (Mode::Playing, Some(exponent)) => self.advance(frame.min(1 << exponent)),
            // Reading the sensors again before each step makes it dearer.
            (Mode::Seeking { action, since }, _) => self.seek(action, since, frame / 4),
            _ => {}
        }
        self.explain_loops();
        matches!(self.mode, Mode::Seeking { .. })
    }

    /// Explains the run's loops once they are proved, and forgets them if it goes back before that.
    fn explain_loops(&mut self) {
        if !matches!(self.simulation().outcome(), Outcome::Never { .. }) {
            self.explanations.clear();
        } else if self.explanations.is_empty() {
            self.explanations = self.simulation().explain_loops();
        }
    }

    /// Why the shown robot never arrives, once that is proved.
    pub(super) fn hints(&self) -> &[String] {
        let own = self
            .explanations
            .iter()
            .find(|explanation| explanation.robot() == self.shown);
        own.map_or(&[], Explanation::sentences)
    }

    /// Whether every program is valid, and some robot may still move or turn.
    pub(super) fn can_run(&self) -> bool {
        self.first_broken().is_none() && !self.simulation().is_at_rest()
    }

    pub(super) fn first_broken(&self) -> Option<&Script> {
        self.scripts
            .iter()
            .find(|script| script.checked.program().is_none())
    }

    /// The line to keep in sight: the user's, the live action's, or the first diagnostic's.
    pub(super) fn focus(&self) -> usize {
        let first_fault = self
            .script()
            .checked
            .diagnostics()
            .first()
            .map(|found| found.span());
        let span = self.robot().next_spans().pop().or(first_fault);
        self.scrolled
            .or(span.map(|span| span.start.line))
            .unwrap_or(1)
    }

    fn enter(&mut self, mode: Mode) {
        self.mode = mode;
        self.scrolled = None;
    }

    fn scroll(&mut self, lines: isize) {
        let line = self.focus().saturating_add_signed(lines);
        self.scrolled = Some(line.clamp(1, self.script().last_line()));
    }

    fn advance(&mut self, steps: u64) {
        if self.can_run() {
            self.timeline.advance(steps);
        }
    }

    /// Makes at most `budget` steps, and pauses once the next action is not `action` or never will be.
    fn seek(&mut self, action: Action, since: u64, budget: u64) {
        for _ in 0..budget {
            let made = self.simulation().steps() - since;
            let has_gone_round = matches!(self.robot().outcome(), Outcome::Never { cycle, .. } if made > cycle.length.get());
            if self.robot().next_action() != Some(action) || has_gone_round || !self.can_run() {
                return self.enter(Mode::Paused);
            }
            self.timeline.advance(1);
        }
    }

    /// Starts again with each file that has been saved.
    fn reload(&mut self) -> Result<()> {
        for index in 0..self.scripts.len() {
            if self.scripts[index].file.has_changed() {
                self.scripts[index] = Script::read(self.scripts[index].file.source.clone())?;
                self.message = "Reloaded. ".into();
                self.restart(self.simulation().level().clone());
            }
        }
        if self.level_file.has_changed() {
            let (level, warning) = read_level(&self.level_file.source)?;
            self.message = format!("Reloaded. {warning}");
            self.restart(level);
        }
        Ok(())
    }

    /// A level that has no room for the robots leaves the run as it is.
    fn restart(&mut self, level: Level) {
        match start(&self.scripts, &level, self.options) {
            Ok(timeline) => {
                self.timeline = timeline;
                self.explanations.clear();
                self.enter(if self.mode == Mode::Playing {
                    Mode::Playing
                } else {
                    Mode::Paused
                });
            }
            Err(error) => self.message = format!("{error:#}. "),
        }
    }
}

/// A level, and its first warning as a sentence, which standard error could not show.
fn read_level(source: &Source) -> Result<(Level, String)> {
    let file = files::level_file(source)?;
    let warning = file
        .warnings()
        .first()
        .map(|warning| format!("{source}: {warning}. "));
    Ok((file.into_level(), warning.unwrap_or_default()))
}

fn start(scripts: &[Script], level: &Level, options: SimulationOptions) -> Result<Timeline> {
    let mut simulation = Simulation::race(
        level,
        &vec![Action::MoveForward.into(); scripts.len()],
        options,
    )?;
    for (robot, script) in scripts.iter().enumerate() {
        simulation.set_program(robot, script.checked.program())?;
    }
    simulation.set_keep_moving(true);
    Ok(Timeline::new(simulation))
}
