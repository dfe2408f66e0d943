//! A robot in a level, at any step of its run, and the search for a program in that level.

use parlour::dobado::{
    Builtin, Level, LevelFile, Program, Search, SearchOutcome, Simulation, SimulationOptions,
};
use parlour::draw::{DrawOptions, Replay, Theme};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::level_editor::{self, Stroke};
use super::levels::OpenedLevel;
use crate::progress::{Progress, drive};
use crate::{Result, strings, theme};

/// The most steps that one call goes forward, which take a few milliseconds.
const FRAME_STEPS: u64 = 1 << 14;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Moment {
    /// Done once the step that was asked for is reached, or the run has ended.
    progress: Progress,
    svg: String,
    step: f64,
    #[tsify(type = "'arrived' | 'never' | 'undecided'")]
    outcome: &'static str,
    /// The outcome in words, and what may explain it.
    verdict: String,
    hints: Vec<String>,
    laser_scan: &'static str,
    laser_distance: u32,
    objective_distance: u32,
    /// The next action, and the lines of the program that lead to it.
    action: Option<&'static str>,
    lines: Vec<usize>,
}

#[derive(Serialize, Tsify)]
struct SearchReport {
    verdict: String,
    /// The best so far.
    program: Option<String>,
}

fn replay(level: &Level, program: Option<&Program>, theme: Theme) -> Result<Replay> {
    let start = match program {
        Some(program) => Simulation::new(level, program),
        None => Simulation::without_program(level, SimulationOptions::new())?,
    };
    Ok(Replay::new(&start, &DrawOptions::new().theme(theme)))
}

#[wasm_bindgen]
struct Arena {
    replay: Replay,
    theme: Theme,
    search: Option<Search>,
}

#[wasm_bindgen]
impl Arena {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self> {
        let theme = Theme::default();
        Ok(Self {
            replay: replay(&Builtin::COURSE[0].level(), None, theme)?,
            theme,
            search: None,
        })
    }

    /// Reads a level, and puts a robot with no program at its start.
    pub fn open(&mut self, text: &str) -> Result<Ts<OpenedLevel>> {
        let level: Level = text.parse()?;
        self.replay = replay(&level, None, self.theme)?;
        self.search = None;
        OpenedLevel::new(&level, Vec::new())
    }

    /// Starts again with another program, or with none if the text has errors.
    #[wasm_bindgen(js_name = setProgram)]
    pub fn set_program(&mut self, text: &str) -> Result<()> {
        let program = text.parse().ok();
        self.replay = replay(self.level(), program.as_ref(), self.theme)?;
        Ok(())
    }

    /// The level as a stroke of the level editor would leave it, if that changes it.
    pub fn edited(&self, stroke: Ts<Stroke>) -> Result<Option<Ts<OpenedLevel>>> {
        let level = level_editor::apply(&self.replay, &stroke.to_rust()?)?;
        self.changed_to(&level, Vec::new())
    }

    /// The level that a text describes, if it differs from the present one.
    pub fn retyped(&self, text: &str) -> Result<Option<Ts<OpenedLevel>>> {
        let file = LevelFile::read(text.as_bytes())?;
        self.changed_to(file.level(), strings(file.warnings()))
    }

    /// Goes towards a step, and tells how things stand there.
    pub fn seek(&mut self, step: f64, is_light: bool) -> Result<Ts<Moment>> {
        if self.theme != theme(is_light) {
            self.theme = theme(is_light);
            self.replay = replay(self.level(), self.program(), self.theme)?;
        }
        let wanted = step as u64;
        let furthest = self.replay.simulation().steps() + FRAME_STEPS;
        if self.program().is_some() {
            self.replay.seek(wanted.min(furthest));
        }
        let simulation = self.replay.simulation();
        let robot = simulation.robot();
        let reading = robot.reading();
        let outcome = robot.outcome();
        // There are loops to explain only at the step that ends the run, where the page stops.
        let explanations = simulation.explain_loops();
        let moment = Moment {
            progress: Progress {
                is_done: wanted <= furthest || simulation.steps() < furthest,
                share: None,
            },
            svg: self.replay.scene().to_svg(),
            step: simulation.steps() as f64,
            outcome: outcome.name(),
            verdict: format!("The robot {outcome}."),
            hints: strings(explanations.iter().flat_map(|one| one.sentences())),
            laser_scan: reading.laser_scan.name(),
            laser_distance: reading.laser_distance,
            objective_distance: reading.objective_distance,
            action: robot.next_action().map(|action| action.name()),
            lines: Vec::from_iter(robot.next_spans().iter().map(|span| span.start.line)),
        };
        Ok(moment.into_ts()?)
    }

    #[wasm_bindgen(js_name = startSearch)]
    pub fn start_search(&mut self) {
        self.search = Some(Search::new(self.level()));
    }

    pub fn search(&mut self) -> Result<Ts<Progress>> {
        let progress = drive(self.started_search()?, Some(Search::DEFAULT_BUDGET))?;
        Ok(progress.into_ts()?)
    }

    /// What the search has found so far.
    #[wasm_bindgen(js_name = searchReport)]
    pub fn search_report(&mut self) -> Result<Ts<SearchReport>> {
        let search = self.started_search()?;
        let verdict = match search.run(0) {
            SearchOutcome::Undecided => "The search ended before it found a program.".to_owned(),
            outcome => format!("The level is {outcome}."),
        };
        let program = search.best_program().map(Program::to_string);
        Ok(SearchReport { verdict, program }.into_ts()?)
    }
}

impl Arena {
    fn level(&self) -> &Level {
        self.replay.simulation().level()
    }

    fn program(&self) -> Option<&Program> {
        self.replay.simulation().robot().program()
    }

    fn started_search(&mut self) -> Result<&mut Search> {
        let search = self.search.as_mut();
        search.ok_or_else(|| JsError::new("no search was started"))
    }

    fn changed_to(&self, level: &Level, warnings: Vec<String>) -> Result<Option<Ts<OpenedLevel>>> {
        if level == self.level() {
            return Ok(None);
        }
        OpenedLevel::new(&level_editor::without_course_text(level)?, warnings).map(Some)
    }
}
