//! The pattern that is open: to run, draw on, show and save.

use parlour::draw::{DrawOptions, Scene};
use parlour::life::fate::FateOptions;
use parlour::life::history::HistoryOptions;
use parlour::life::{
    Count, FateSearch, Format, Grid, History, Pattern, RuleFiles, Universe, UniverseError, Viewport,
};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use super::UNIVERSE_OPTIONS;
use super::fate::FateReport;
use super::reading::{self, Found, stored_text};
use super::status::Status;
use crate::progress::{Progress, drive};
use crate::{Result, strings, theme};

const SOUP_DENSITY: f64 = 0.5;

/// A run as the page stores it. Each text is a pattern.
#[derive(Deserialize, Serialize, Tsify)]
struct Recording {
    /// The drawing at the start, then each later generation that was edited.
    edits: Vec<String>,
    /// The generation that is shown, unless that is the last of the edits.
    #[serde(default)]
    #[tsify(type = "string | undefined")]
    reached: Option<String>,
}

/// A rectangle of pixels, each of which is 2 to the power `zoom` cells wide.
#[derive(Deserialize, Tsify)]
struct View {
    x: f64,
    y: f64,
    width: u32,
    height: u32,
    zoom: u32,
}

#[derive(Serialize, Tsify)]
struct SavedFile {
    text: String,
    warnings: Vec<String>,
}

#[wasm_bindgen]
struct Life {
    history: History,
    /// The rule files of this visit. A stored pattern carries its own, and never needs these.
    rules: RuleFiles,
    fate: Option<FateSearch>,
}

#[wasm_bindgen]
impl Life {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self> {
        Ok(Self {
            history: History::new(&Pattern::default())?,
            rules: RuleFiles::new(),
            fate: None,
        })
    }

    pub fn restore(&mut self, recording: Ts<Recording>) -> Result<()> {
        let recording = recording.to_rust()?;
        let mut edits: Vec<Pattern> = Vec::new();
        for text in &recording.edits {
            edits.push(text.parse()?);
        }
        let present = match recording.reached {
            Some(text) => text.parse()?,
            None => edits.last().cloned().unwrap_or_default(),
        };
        let options = HistoryOptions::new().universe(UNIVERSE_OPTIONS);
        self.history = History::restore(edits, &present, options)?;
        self.fate = None;
        // A rule that came inside the pattern can be named from now on.
        if present.rule().file_text().is_some() {
            self.rules.insert(present.rule().clone());
        }
        Ok(())
    }

    pub fn recording(&self) -> Result<Ts<Recording>> {
        let last_edit = self.history.edits().last().map(Pattern::generation);
        let has_moved = last_edit != Some(self.universe().generation());
        let recording = Recording {
            edits: self
                .history
                .edits()
                .map(stored_text)
                .collect::<Result<_>>()?,
            reached: has_moved.then(|| self.text()).transpose()?,
        };
        Ok(recording.into_ts()?)
    }

    /// The present generation's cells, as the page stores them.
    pub fn text(&self) -> Result<String> {
        stored_text(&self.universe().to_pattern())
    }

    /// The present generation's number, in full.
    pub fn generation(&self) -> String {
        self.universe().generation().to_string()
    }

    /// Reads a pattern or a rule file. The open pattern stays as it is.
    pub fn read(&mut self, name: &str, bytes: &[u8]) -> Result<Ts<Found>> {
        Ok(reading::read(name, bytes, &mut self.rules)?.into_ts()?)
    }

    #[wasm_bindgen(js_name = knowsRule)]
    pub fn knows_rule(&self, name: &str) -> bool {
        self.rules.rule(name).is_ok()
    }

    /// A copy of the present cells under another rule, on the same grid.
    #[wasm_bindgen(js_name = underRule)]
    pub fn under_rule(&self, name: &str) -> Result<String> {
        let rule = self.rules.rule(name)?;
        let rule = rule.with_grid(self.universe().rule().grid());
        stored_text(&self.universe().to_pattern().with_rule(rule))
    }

    /// A torus filled at random, under the present rule. A side of 0 gives an empty, endless grid.
    pub fn soup(&self, side: u32, seed: u32) -> Result<String> {
        let grid = match side {
            0 => Grid::default(),
            _ => Grid::torus(side, side)?,
        };
        let rule = self.universe().rule().clone().with_grid(grid);
        stored_text(&Pattern::soup(rule, side, side, SOUP_DENSITY, seed.into())?)
    }

    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(&mut self, text: &str) -> Result<()> {
        let rule = self.rules.rule(text)?;
        self.edit(|universe| universe.set_rule(rule))
    }

    /// Paints cells, given as x, y, x, y and so on. A stroke that starts on its own state erases.
    pub fn draw(&mut self, places: &[f64], state: u8) -> Result<()> {
        let grid = self.universe().rule().grid();
        let cells: Vec<(i64, i64)> = places
            .chunks_exact(2)
            .map(|place| (place[0] as i64, place[1] as i64))
            .filter(|&(x, y)| grid.contains(x, y))
            .collect();
        let Some(&(x, y)) = cells.first() else {
            return Err(JsError::new("That is beyond the grid's edge."));
        };
        let erases = self.universe().get(x, y) == state;
        let state = if erases { 0 } else { state };
        self.edit(|universe| {
            for (x, y) in cells {
                universe.set(x, y, state)?;
            }
            Ok(())
        })
    }

    /// Aims `2^exponent` generations further on. [`run`](Self::run) does the work.
    pub fn forward(&mut self, exponent: u32) {
        self.history.aim_forward(&Count::power_of_two(exponent));
    }

    /// Aims `2^exponent` generations back, or at the earliest.
    pub fn back(&mut self, exponent: u32) {
        self.history.aim_back(&Count::power_of_two(exponent));
    }

    pub fn rewind(&mut self) {
        self.history.aim_at_start();
    }

    /// Stays where it is, even in the middle of a long step.
    pub fn stop(&mut self) {
        self.history.stop();
    }

    /// Does a frame's work towards the generation that it aims at.
    pub fn run(&mut self, is_light: bool) -> Result<Ts<Status>> {
        let progress = drive(&mut self.history, None)?;
        Ok(Status::new(self.universe(), progress, theme(is_light)).into_ts()?)
    }

    /// A view's pixels, for an `ImageData`.
    pub fn pixels(&self, view: Ts<View>, is_light: bool) -> Result<Clamped<Vec<u8>>> {
        let view = view.to_rust()?;
        let viewport = Viewport::new(view.x as i64, view.y as i64, view.width, view.height);
        let colours = theme(is_light).pixels(self.universe(), &viewport.zoom_out(view.zoom))?;
        let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, u8::MAX];
        let pixels: Vec<[u8; 4]> = colours.into_iter().map(opaque).collect();
        Ok(Clamped(pixels.into_flattened()))
    }

    /// Does a frame's work towards the fate. The search starts at the last edit, since the pattern
    /// may have settled long before the generation that is shown.
    #[wasm_bindgen(js_name = seekFate)]
    pub fn seek_fate(&mut self) -> Result<Ts<Progress>> {
        let mut search = match self.fate.take() {
            Some(search) => search,
            None => {
                let start = self.history.edits().last().cloned().unwrap_or_default();
                FateSearch::with_options(&start, FateOptions::new().universe(UNIVERSE_OPTIONS))?
            }
        };
        let progress = drive(&mut search, Some(FateSearch::DEFAULT_BUDGET))?;
        self.fate = Some(search);
        Ok(progress.into_ts()?)
    }

    /// What is known of the fate, unless the pattern has changed since it was sought.
    #[wasm_bindgen(js_name = fateReport)]
    pub fn fate_report(&mut self) -> Result<Option<Ts<FateReport>>> {
        match &mut self.fate {
            Some(search) => Ok(Some(FateReport::new(search)?.into_ts()?)),
            None => Ok(None),
        }
    }

    /// The present generation as a file with this extension: a pattern's, or `svg`.
    pub fn save(&self, extension: &str, is_light: bool) -> Result<Ts<SavedFile>> {
        let file = match Format::from_extension(extension) {
            Some(format) => {
                let pattern = self.universe().to_pattern();
                SavedFile {
                    text: pattern.write(format)?,
                    warnings: strings(pattern.golly_misreading(format)),
                }
            }
            None => {
                let options = DrawOptions::new().theme(theme(is_light));
                SavedFile {
                    text: Scene::cells(self.universe(), &options)?.to_svg(),
                    warnings: Vec::new(),
                }
            }
        };
        Ok(file.into_ts()?)
    }
}

impl Life {
    fn universe(&self) -> &Universe {
        self.history.universe()
    }

    fn edit(
        &mut self,
        change: impl FnOnce(&mut Universe) -> std::result::Result<(), UniverseError>,
    ) -> Result<()> {
        self.history.edit(change)?;
        self.fate = None;
        Ok(())
    }
}
