//! A pattern to open, run, draw on and save.

use parlour::draw::{DrawOptions, Scene, Theme};
use parlour::life::history::HistoryOptions;
use parlour::life::{
    Count, Format, Grid, History, Pattern, PatternFile, ReadOptions, Rule, RuleFiles, Universe,
    Viewport,
};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use super::UNIVERSE_OPTIONS;
use crate::{Result, strings};

/// More cells than this are kept as a macrocell, whose length does not follow their number.
const MOST_RLE_CELLS: u64 = 1 << 20;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Status {
    /// Whether it is still on its way to a generation.
    is_busy: bool,
    generation: String,
    population: String,
    rule: String,
    states: u16,
    engine: String,
    /// The left, the top, the width and the height of the live cells.
    bounds: Option<(f64, f64, f64, f64)>,
}

#[wasm_bindgen(js_name = builtinPatterns)]
pub fn builtin_patterns() -> Vec<String> {
    strings(Pattern::builtin_names())
}

#[wasm_bindgen]
struct Life {
    history: History,
    /// What the last pattern that was opened replaced, for `undo`.
    replaced: Option<History>,
    target: Option<Count>,
    rules: RuleFiles,
    /// A pattern file that waits for its rule file.
    waiting: Option<Vec<u8>>,
}

#[wasm_bindgen]
impl Life {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self> {
        Ok(Self {
            history: History::new(&Pattern::default())?,
            replaced: None,
            target: None,
            rules: RuleFiles::new(),
            waiting: None,
        })
    }

    /// Opens a pattern or a rule file, and returns any warnings. Pasted text has no name.
    pub fn open(&mut self, name: &str, bytes: Vec<u8>) -> Result<Vec<String>> {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        if ["rule", "table", "tree"].contains(&&*extension.to_lowercase())
            || name.is_empty() && bytes.trim_ascii_start().starts_with(b"@RULE")
        {
            return self.open_rule(Rule::from_file(stem, bytes)?);
        }
        let options = ReadOptions::new().rule_files(self.rules.clone());
        let file = PatternFile::read_with(&bytes, &options);
        let lacks_rule = file
            .as_ref()
            .is_err_and(|error| error.missing_rule().is_some());
        self.waiting = lacks_rule.then_some(bytes);
        let file = file?;
        let warnings = strings(file.warnings());
        self.start(&file.into_pattern())?;
        Ok(warnings)
    }

    #[wasm_bindgen(js_name = openBuiltin)]
    pub fn open_builtin(&mut self, name: &str) -> Result<()> {
        self.start(&Pattern::builtin(name).ok_or_else(|| JsError::new("no such pattern"))?)
    }

    /// Fills a torus at random, under the present rule. With a side of 0 the grid is just cleared.
    pub fn soup(&mut self, side: u32, seed: u32) -> Result<()> {
        let grid = if side == 0 {
            Grid::default()
        } else {
            Grid::torus(side, side)?
        };
        let rule = self.universe().rule().clone().with_grid(grid);
        self.start(&Pattern::soup(rule, side, side, 0.5, seed.into())?)
    }

    /// Returns any warnings.
    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(&mut self, text: &str) -> Result<Vec<String>> {
        let rule = self.rules.rule(text)?;
        self.target = None;
        self.history.edit(|universe| universe.set_rule(rule))?;
        Ok(Vec::new())
    }

    /// Paints cells, given as x, y, x, y and so on. A stroke that starts on its own state erases.
    pub fn draw(&mut self, places: &[f64], state: u8) -> Result<()> {
        let grid = self.universe().rule().grid();
        let cells = places
            .chunks_exact(2)
            .map(|place| (place[0] as i64, place[1] as i64));
        let mut cells = cells.filter(|&(x, y)| grid.contains(x, y)).peekable();
        let erases = cells
            .peek()
            .is_some_and(|&(x, y)| self.universe().get(x, y) == state);
        let state = if erases { 0 } else { state };
        self.target = None;
        Ok(self
            .history
            .edit(|universe| cells.try_for_each(|(x, y)| universe.set(x, y, state)))?)
    }

    /// Takes back the last edit, or else the last opening of a pattern.
    pub fn undo(&mut self) -> Result<()> {
        self.target = None;
        if !self.history.undo()?
            && let Some(replaced) = self.replaced.take()
        {
            self.history = replaced;
        }
        Ok(())
    }

    /// Aims `2^exponent` generations further on. [`run`](Self::run) does the work.
    pub fn forward(&mut self, exponent: u32) {
        self.target = Some(self.aim() + &Count::power_of_two(exponent));
    }

    /// Aims `2^exponent` generations back, or at the earliest.
    pub fn back(&mut self, exponent: u32) {
        let earlier = self.aim().checked_sub(&Count::power_of_two(exponent));
        self.target = Some(
            earlier
                .unwrap_or_default()
                .max(self.history.earliest().clone()),
        );
    }

    /// Aims at the earliest generation.
    pub fn rewind(&mut self) {
        self.target = Some(self.history.earliest().clone());
    }

    /// Stays where it is, even in the middle of a long step.
    pub fn stop(&mut self) {
        self.target = None;
    }

    /// Does a frame's work towards the generation that it aims at.
    pub fn run(&mut self) -> Result<Ts<Status>> {
        if let Some(target) = self.target.take() {
            let arrived = self.history.seek(&target, History::FRAME_BUDGET)?;
            self.target = (!arrived).then_some(target);
        }
        let universe = self.universe();
        let status = Status {
            is_busy: self.target.is_some(),
            generation: universe.generation().brief(),
            population: universe.population().brief(),
            rule: universe.rule().to_string(),
            states: universe.rule().states(),
            engine: universe.engine().to_string(),
            bounds: (universe.bounds()).map(|b| {
                (
                    b.x().to_f64(),
                    b.y().to_f64(),
                    b.width().to_f64(),
                    b.height().to_f64(),
                )
            }),
        };
        Ok(status.into_ts()?)
    }

    /// A viewport's pixels, for an `ImageData`.
    pub fn pixels(
        &self,
        x: f64,
        y: f64,
        width: u32,
        height: u32,
        zoom: u32,
    ) -> Result<Clamped<Vec<u8>>> {
        let mut bytes = vec![0; width as usize * height as usize];
        let viewport = Viewport::new(x as i64, y as i64, width, height).zoom_out(zoom);
        self.universe().render(&viewport, &mut bytes)?;
        let palette = Theme::Dark.palette(self.universe().rule(), zoom);
        let palette = palette.map(|[red, green, blue]| [red, green, blue, u8::MAX]);
        let pixels = Vec::from_iter(bytes.iter().map(|&byte| palette[usize::from(byte)]));
        Ok(Clamped(pixels.into_flattened()))
    }

    /// The text of a file with this extension: a pattern's, or `svg`.
    pub fn save(&self, extension: &str) -> Result<String> {
        Ok(match Format::from_extension(extension) {
            Some(format) => self.universe().to_pattern().write(format)?,
            None => Scene::cells(self.universe(), &DrawOptions::new())?.to_svg(),
        })
    }

    /// The pattern with its rule, in a form that stays short and that [`open`](Self::open) reads.
    pub fn text(&self) -> Result<String> {
        let pattern = self.universe().to_pattern();
        let is_small = pattern.population() <= MOST_RLE_CELLS.into();
        let rle = is_small.then(|| pattern.write(Format::Rle).ok()).flatten();
        Ok(rle.map_or_else(|| pattern.write(Format::Macrocell), Ok)?)
    }
}

impl Life {
    fn universe(&self) -> &Universe {
        self.history.universe()
    }

    /// Steps count from here, so that quick presses add up.
    fn aim(&self) -> &Count {
        self.target.as_ref().unwrap_or(self.universe().generation())
    }

    fn start(&mut self, pattern: &Pattern) -> Result<()> {
        let history =
            History::with_options(pattern, HistoryOptions::new().universe(UNIVERSE_OPTIONS))?;
        // A rule that came inside the pattern's file can be named from now on.
        if pattern.rule().file_text().is_some() {
            self.rules.insert(pattern.rule().clone());
        }
        self.replaced = Some(std::mem::replace(&mut self.history, history));
        self.target = None;
        Ok(())
    }

    fn open_rule(&mut self, rule: Rule) -> Result<Vec<String>> {
        let name = rule.to_string();
        self.rules.insert(rule);
        match self.waiting.take() {
            Some(bytes) => self.open("", bytes),
            None => self.set_rule(&name),
        }
    }
}
