//! The Life viewer's modes, and what the keys and the mouse do in each.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use parlour::life::{Count, Pattern, PatternFile};
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};

use super::camera::{Camera, Pixel, Scale};
use super::question::Question;
use super::run::Run;
use super::selection::Selection;
use super::stamp::Stamp;
use crate::console::plain;
use crate::files::PatternFormat;
use crate::view::cells;
use crate::view::page::Keys;
use crate::view::terminal::{Input, direction};

const WATCHING_KEYS: Keys = &[
    ("Space", "play, pause"),
    ("+ -", "speed"),
    ("n b", "step, back"),
    ("r", "rewind"),
    ("g", "go to"),
    ("i o", "zoom"),
    ("f", "fit"),
    ("hjkl", "pan"),
    ("←↑↓→", "cursor"),
    ("Enter", "draw"),
    ("c", "colour"),
    ("p", "place"),
    ("v", "select"),
    ("R", "rule"),
    ("u", "undo"),
    ("s", "save"),
    ("q", "quit"),
];
const PLACING_KEYS: Keys = &[
    ("Tab", "next pattern"),
    ("Shift-Tab", "previous"),
    ("r", "rotate"),
    ("←↑↓→", "move"),
    ("hjkl", "pan"),
    ("i o", "zoom"),
    ("Enter", "place"),
    ("Esc", "cancel"),
];
const SELECTING_KEYS: Keys = &[
    ("←↑↓→", "stretch"),
    ("hjkl", "stretch far"),
    ("a", "all"),
    ("i o", "zoom"),
    ("y", "copy"),
    ("x", "cut"),
    ("d", "clear"),
    ("%", "fill at random"),
    ("Esc", "cancel"),
];
const OFF_GRID: &str = "That is outside the rule's grid.";
const ZOOM_IN_FIRST: &str = "Zoom in with i to draw.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Watching,
    /// The left button is down. The stroke is one edit, made when it comes up.
    Drawing {
        state: u8,
        stroke: Vec<Pixel>,
    },
    /// The right button is down on this pixel.
    Dragging(Pixel),
    Placing(Stamp),
    Selecting(Selection),
    Asking {
        question: Question,
        text: String,
    },
    Naming {
        then_quit: bool,
    },
    Replacing {
        then_quit: bool,
    },
    Quitting,
}

pub(super) struct LifeView {
    pub(super) run: Run,
    pub(super) camera: Camera,
    pub(super) mode: Mode,
    /// The state that drawing gives a cell.
    pub(super) brush: u8,
    pub(super) file_name: String,
    /// The file last saved to, which is replaced without asking.
    saved_to: Option<PathBuf>,
    pub(super) message: String,
    /// Text on its way to the clipboard.
    pub(super) copied: Option<String>,
    pub(super) closed: bool,
}

impl LifeView {
    pub(super) fn new(pattern: &Pattern, file_name: String) -> Result<Self> {
        let run = Run::new(pattern)?;
        Ok(Self {
            message: String::new(),
            run,
            camera: Camera::new(),
            mode: Mode::Watching,
            brush: 1,
            file_name,
            saved_to: None,
            copied: None,
            closed: false,
        })
    }

    pub(super) fn keys(&self) -> Keys {
        match self.mode {
            Mode::Watching | Mode::Drawing { .. } | Mode::Dragging(_) => WATCHING_KEYS,
            Mode::Placing(_) => PLACING_KEYS,
            Mode::Selecting(_) => SELECTING_KEYS,
            Mode::Asking { .. } => &[("Enter", "done"), ("Esc", "cancel")],
            Mode::Naming { .. } => &[
                ("Enter", "save as .rle, .cells, .lif or .mc"),
                ("Esc", "cancel"),
            ],
            Mode::Replacing { .. } => &[("y", "replace it"), ("n", "choose another name")],
            Mode::Quitting => &[
                ("s", "save and quit"),
                ("y", "quit without saving"),
                ("n", "stay"),
            ],
        }
    }

    pub(super) fn stamp(&self) -> Option<&Stamp> {
        match &self.mode {
            Mode::Placing(stamp) => Some(stamp),
            _ => None,
        }
    }

    /// Adds pasted text to what is being typed, or else takes the pattern in it in hand.
    pub(super) fn take_pasted(&mut self, text: &str) -> Result<()> {
        self.message.clear();
        self.release()?;
        match &mut self.mode {
            Mode::Naming { .. } => self.file_name += &plain(text.trim()),
            Mode::Asking { text: typed, .. } => *typed += &plain(text.trim()),
            Mode::Watching | Mode::Placing(_) => {
                let file = PatternFile::read(text.as_bytes()).context("Not a pattern")?;
                let warning = file.warnings().first().map(ToString::to_string);
                let pattern = file.into_pattern();
                let own = self.run.universe().rule();
                self.mode = Mode::Placing(Stamp::new(&pattern)?);
                self.message = match pattern.rule().clone().with_grid(own.grid()) {
                    rule if rule != *own => format!("Placing a pattern of {rule} under {own}."),
                    _ => warning.unwrap_or_default(),
                };
                self.run.pause();
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn pass(&mut self, elapsed: Duration) {
        let before = self.run.universe().generation().clone();
        if let Err(error) = self.run.pass(elapsed) {
            self.message = format!("Stopped: {error}.");
        }
        if *self.run.universe().generation() != before {
            self.camera.follow(|| self.run.universe().bounds());
        }
    }

    pub(super) fn react(&mut self, input: Input) {
        let result = match input {
            Input::Key(key) => self.key(key),
            Input::Mouse(mouse) => self.mouse(mouse),
            Input::Interrupt if self.mode == Mode::Quitting => self.key(KeyCode::Char('y')),
            Input::Interrupt => self.interrupt(),
        };
        if let Err(error) = result {
            self.message = format!("{error:#}");
        }
        // The rule may have changed.
        let last_state = self.run.universe().rule().states() - 1;
        self.brush = self.brush.min(last_state as u8);
    }

    fn key(&mut self, key: KeyCode) -> Result<()> {
        self.message.clear();
        self.release()?;
        match (&mut self.mode, key) {
            (_, KeyCode::Esc) | (Mode::Quitting, KeyCode::Char('n')) => self.mode = Mode::Watching,
            (Mode::Quitting, KeyCode::Char('y')) => self.closed = true,
            (Mode::Quitting, KeyCode::Char('s')) => self.mode = Mode::Naming { then_quit: true },
            (Mode::Naming { .. }, KeyCode::Char(letter)) => self.file_name.push(letter),
            (Mode::Naming { .. }, KeyCode::Backspace) => _ = self.file_name.pop(),
            (&mut Mode::Naming { then_quit }, KeyCode::Enter) => {
                if self.would_replace() {
                    self.mode = Mode::Replacing { then_quit }
                } else {
                    self.save(then_quit)?
                }
            }
            (&mut Mode::Replacing { then_quit }, KeyCode::Char('y')) => self.save(then_quit)?,
            (&mut Mode::Replacing { then_quit }, KeyCode::Char('n')) => {
                self.mode = Mode::Naming { then_quit }
            }
            (Mode::Asking { text, .. }, KeyCode::Char(letter)) => text.push(letter),
            (Mode::Asking { text, .. }, KeyCode::Backspace) => _ = text.pop(),
            (Mode::Asking { question, text }, KeyCode::Enter) => {
                question.answer(text, &mut self.run)?;
                self.mode = Mode::Watching;
            }
            (Mode::Placing(stamp), KeyCode::Tab | KeyCode::Char('p')) => *stamp = stamp.next(1)?,
            (Mode::Placing(stamp), KeyCode::BackTab) => *stamp = stamp.next(-1)?,
            (Mode::Placing(stamp), KeyCode::Char('r')) => stamp.rotate()?,
            (Mode::Placing(_), KeyCode::Enter) => self.place()?,
            (Mode::Placing(_) | Mode::Selecting(_) | Mode::Watching, KeyCode::Char('q')) => {
                self.quit()
            }
            (&mut Mode::Selecting(selection), _) => self.select(selection, key)?,
            (Mode::Placing(_), _) => self.steer(key),
            (Mode::Watching, _) => self.command(key)?,
            _ => {}
        }
        Ok(())
    }

    fn command(&mut self, key: KeyCode) -> Result<()> {
        match key {
            KeyCode::Char(' ') if self.run.is_playing() || self.run.is_stepping() => {
                self.run.pause()
            }
            KeyCode::Char(' ') => self.run.play(),
            KeyCode::Char('+' | '=') => self.run.pace.faster(),
            KeyCode::Char('-') => self.run.pace.slower(),
            KeyCode::Char('n') => self.run.step_forward(),
            KeyCode::Char('b') => {
                let has_stepped = self.run.step_back();
                ensure!(has_stepped, "There is no earlier generation.");
            }
            KeyCode::Char('u') => {
                let is_undone = self.run.undo()?;
                ensure!(is_undone, "There is no edit to undo.");
            }
            KeyCode::Char('r') => self.run.rewind(),
            KeyCode::Char('g') => self.ask(Question::Generation),
            KeyCode::Char('R') => self.ask(Question::Rule),
            KeyCode::Char('v') => {
                self.run.pause();
                self.mode = Mode::Selecting(Selection::new(&self.camera)?);
            }
            KeyCode::Char('c') => {
                let last = self.run.universe().rule().states() - 1;
                self.brush = (u16::from(self.brush) % last + 1) as u8;
                self.message = format!("Drawing in state {} of {last}.", self.brush);
            }
            KeyCode::Enter => {
                self.press()?;
                self.release()?;
            }
            KeyCode::Char('p') => {
                self.run.pause();
                self.mode = Mode::Placing(Stamp::glider()?);
            }
            KeyCode::Char('s') => {
                self.run.pause();
                self.mode = Mode::Naming { then_quit: false };
            }
            _ => self.steer(key),
        }
        Ok(())
    }

    fn ask(&mut self, question: Question) {
        self.run.pause();
        let text = String::new();
        self.mode = Mode::Asking { question, text };
    }

    fn select(&mut self, selection: Selection, key: KeyCode) -> Result<()> {
        let rect = selection.rect(&self.camera);
        match key {
            KeyCode::Char('a') => {
                self.mode = Mode::Selecting(Selection::all(self.run.universe(), &mut self.camera)?)
            }
            KeyCode::Char('%') => self.ask(Question::Density(rect?)),
            KeyCode::Char(letter @ ('y' | 'x')) => {
                let rect = rect?;
                let all = self.run.universe().to_pattern();
                let cells = (all.crop(rect).at_origin().with_generation(Count::ZERO))
                    .with_rule(all.rule().clone().with_grid(Default::default()))
                    .with_name("")
                    .with_comments([""; 0]);
                let stamp = Stamp::new(&cells.clone().with_name("the copied cells"))?;
                if letter == 'x' {
                    self.run.edit(|universe| universe.clear(rect))?;
                }
                self.mode = Mode::Placing(stamp);
                self.copied = Some(cells.to_string());
            }
            KeyCode::Char('d') | KeyCode::Delete | KeyCode::Backspace => {
                let rect = rect?;
                self.run.edit(|universe| universe.clear(rect))?;
                self.mode = Mode::Watching;
            }
            _ => self.steer(key),
        }
        Ok(())
    }

    fn steer(&mut self, key: KeyCode) {
        match key {
            KeyCode::Char('h') => self.camera.page((-1, 0)),
            KeyCode::Char('j') => self.camera.page((0, 1)),
            KeyCode::Char('k') => self.camera.page((0, -1)),
            KeyCode::Char('l') => self.camera.page((1, 0)),
            KeyCode::Char('i') => self.camera.zoom_in(),
            KeyCode::Char('o') => self.camera.zoom_out(),
            KeyCode::Char('f') => self.camera.fit(self.run.universe().bounds()),
            _ => {
                if let Some(by) = direction(key) {
                    self.camera.move_cursor(by);
                }
            }
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Result<()> {
        use MouseEventKind::{Down, Drag, ScrollDown, ScrollUp, Up};
        if let Up(_) = mouse.kind {
            return self.release();
        }
        let Some(offset) = cells::offset(self.camera.area, mouse.column, mouse.row) else {
            return Ok(());
        };
        let at = self.camera.pixel_at(offset);
        match (&mut self.mode, mouse.kind) {
            (Mode::Watching | Mode::Placing(_) | Mode::Selecting(_), ScrollUp) => {
                self.camera.zoom_in()
            }
            (Mode::Watching | Mode::Placing(_) | Mode::Selecting(_), ScrollDown) => {
                self.camera.zoom_out()
            }
            (Mode::Watching, Down(MouseButton::Left)) => {
                self.camera.point_at(at);
                self.message.clear();
                // At smaller scales the mouse cannot tell the cells of a character apart.
                ensure!(self.camera.scale == Scale::Large, ZOOM_IN_FIRST);
                self.press()?;
            }
            (Mode::Watching, Down(_)) => self.mode = Mode::Dragging(at),
            (Mode::Placing(_), Down(MouseButton::Left)) => {
                self.camera.point_at(at);
                self.place()?;
            }
            (Mode::Selecting(selection), Down(MouseButton::Left)) => {
                self.camera.point_at(at);
                *selection = Selection::new(&self.camera)?;
            }
            (Mode::Selecting(_), Drag(MouseButton::Left)) => self.camera.point_at(at),
            (Mode::Drawing { stroke, .. }, Drag(_)) => {
                stroke.extend(line(self.camera.cursor, at));
                self.camera.point_at(at);
            }
            (&mut Mode::Dragging(held), Drag(_)) => self.camera.pan((held.0 - at.0, held.1 - at.1)),
            _ => {}
        }
        Ok(())
    }

    /// Starts a stroke at the cursor, which erases if the cell there has the brush's state.
    fn press(&mut self) -> Result<()> {
        let (x, y) = self.camera.cell().context(ZOOM_IN_FIRST)?;
        let state = if self.run.universe().get(x, y) == self.brush {
            0
        } else {
            self.brush
        };
        self.run.pause();
        self.mode = Mode::Drawing {
            state,
            stroke: vec![(x, y)],
        };
        Ok(())
    }

    /// Ends a stroke or a drag, if one is under way.
    fn release(&mut self) -> Result<()> {
        match std::mem::replace(&mut self.mode, Mode::Watching) {
            Mode::Drawing { state, stroke } => self.paint(stroke, state)?,
            Mode::Dragging(_) => {}
            other => self.mode = other,
        }
        Ok(())
    }

    fn place(&mut self) -> Result<()> {
        let middle = self.camera.cell().context(ZOOM_IN_FIRST)?;
        let rule = self.run.universe().rule();
        ensure!(rule.grid().contains(middle.0, middle.1), OFF_GRID);
        let stamp = self.stamp().context("There is nothing to place.")?;
        let pattern = Pattern::from_cells(rule.clone(), stamp.cells(middle, self.brush));
        self.run.edit(|universe| universe.paste(&pattern, 0, 0))?;
        self.mode = Mode::Watching;
        Ok(())
    }

    fn paint(&mut self, mut cells: Vec<Pixel>, state: u8) -> Result<()> {
        let grid = self.run.universe().rule().grid();
        cells.retain(|&(x, y)| grid.contains(x, y));
        ensure!(!cells.is_empty(), OFF_GRID);
        Ok(self.run.edit(|universe| {
            for (x, y) in cells {
                universe.set(x, y, state)?;
            }
            Ok(())
        })?)
    }

    fn interrupt(&mut self) -> Result<()> {
        self.release()?;
        self.quit();
        Ok(())
    }

    fn quit(&mut self) {
        self.run.pause();
        self.mode = Mode::Quitting;
        self.closed = !self.run.is_unsaved();
    }

    fn would_replace(&self) -> bool {
        let path = Path::new(&self.file_name);
        path.exists() && self.saved_to.as_deref() != Some(path)
    }

    /// If it fails, the name is asked for again.
    fn save(&mut self, then_quit: bool) -> Result<()> {
        self.mode = Mode::Naming { then_quit };
        let path = PathBuf::from(&self.file_name);
        let format = PatternFormat::of(&path)?;
        let pattern = self.run.universe().to_pattern();
        format.save(&path, &pattern)?;
        self.run.mark_saved();
        self.message = match format.misreading(&pattern) {
            Some(misreading) => format!("Saved as {}, but {misreading}.", self.file_name),
            None => format!("Saved as {}.", self.file_name),
        };
        self.saved_to = Some(path);
        self.mode = Mode::Watching;
        self.closed = then_quit;
        Ok(())
    }
}

/// The cells after `from` on the way to `to`. A mouse that moves quickly reports only some of them.
fn line(from: Pixel, to: Pixel) -> impl Iterator<Item = Pixel> {
    let dx = to.0 - from.0;
    let dy = to.1 - from.1;
    let steps = dx.abs().max(dy.abs());
    (1..=steps).map(move |step| (from.0 + dx * step / steps, from.1 + dy * step / steps))
}
