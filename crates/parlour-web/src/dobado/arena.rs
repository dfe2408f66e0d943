//! A robot in a level, at any step of its run.

use parlour::dobado::{
    Builtin, Lesson, Level, LevelFile, LevelFormat, Outcome, Program, Simulation, SimulationOptions,
};
use parlour::draw::{DrawOptions, Replay};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::level_editor::{self, Stroke};
use crate::{Result, strings};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct BuiltinLevel {
    name: &'static str,
    title: String,
    is_lesson: bool,
    level: String,
    /// A lesson's answer, or else an example.
    program: &'static str,
}

#[derive(Serialize, Tsify)]
struct OpenedLevel {
    json: String,
    title: Option<String>,
    task: Option<String>,
    par: Option<f64>,
    warnings: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Moment {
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

#[wasm_bindgen(js_name = builtinLevels)]
pub fn builtin_levels() -> Result<Vec<Ts<BuiltinLevel>>> {
    let describe = |builtin: &Builtin, is_lesson| {
        let level = builtin.level();
        let title = level.lesson().and_then(Lesson::title);
        let described = BuiltinLevel {
            name: builtin.name(),
            title: title.unwrap_or(builtin.name()).to_owned(),
            is_lesson,
            level: json(&level)?,
            program: builtin.source(),
        };
        Ok(described.into_ts()?)
    };
    let lessons = Builtin::COURSE.iter().map(|lesson| describe(lesson, true));
    lessons
        .chain(Builtin::ALL.iter().map(|other| describe(other, false)))
        .collect()
}

#[wasm_bindgen]
pub fn maze(side: usize, seed: u32) -> Result<String> {
    json(&Level::maze(side, side, seed.into())?)
}

fn json(level: &Level) -> Result<String> {
    Ok(String::from_utf8(level.write(LevelFormat::Json)?.0)?)
}

fn replay(level: &Level, program: Option<&Program>) -> Result<Replay> {
    let start = match program {
        Some(program) => Simulation::new(level, program),
        None => Simulation::without_program(level, SimulationOptions::new())?,
    };
    Ok(Replay::new(&start, &DrawOptions::new()))
}

#[wasm_bindgen]
struct Arena(Replay);

#[wasm_bindgen]
impl Arena {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self> {
        replay(&Builtin::COURSE[0].level(), None).map(Self)
    }

    /// Reads a level in any format, and puts the robot at its start.
    pub fn open(&mut self, bytes: &[u8]) -> Result<Ts<OpenedLevel>> {
        let file = LevelFile::read(bytes)?;
        let level = file.level();
        let lesson = file.level().lesson();
        let opened = OpenedLevel {
            json: json(level)?,
            title: lesson.and_then(Lesson::title).map(str::to_owned),
            task: lesson.and_then(Lesson::task).map(str::to_owned),
            par: lesson.and_then(Lesson::par).map(|steps| steps as f64),
            warnings: strings(file.warnings()),
        };
        self.0 = replay(level, self.0.simulation().robot().program())?;
        Ok(opened.into_ts()?)
    }

    /// Starts again with another program, or with none if the text has errors.
    #[wasm_bindgen(js_name = setProgram)]
    pub fn set_program(&mut self, text: &str) -> Result<()> {
        self.0 = replay(self.0.simulation().level(), text.parse().ok().as_ref())?;
        Ok(())
    }

    /// The level as it would be after a stroke of the level editor.
    pub fn edited(&self, stroke: Ts<Stroke>) -> Result<String> {
        json(&level_editor::apply(&self.0, &stroke.to_rust()?)?)
    }

    pub fn seek(&mut self, step: f64) -> Result<Ts<Moment>> {
        if self.0.simulation().robot().program().is_some() {
            self.0.seek(step as u64);
        }
        let robot = self.0.simulation().robot();
        let reading = robot.reading();
        let outcome = robot.outcome();
        let program = robot
            .program()
            .filter(|_| !matches!(outcome, Outcome::Arrived { .. }));
        let spans = program
            .iter()
            .flat_map(|program| program.path(reading).filter_map(|node| program.span(node)));
        let moment = Moment {
            svg: self.0.scene().to_svg(),
            step: self.0.simulation().steps() as f64,
            outcome: outcome.name(),
            verdict: format!("The robot {outcome}."),
            hints: strings(robot.hints()),
            laser_scan: reading.laser_scan.name(),
            laser_distance: reading.laser_distance,
            objective_distance: reading.objective_distance,
            action: program.map(|program| program.decide(reading).name()),
            lines: spans.map(|span| span.start.line).collect(),
        };
        Ok(moment.into_ts()?)
    }
}
