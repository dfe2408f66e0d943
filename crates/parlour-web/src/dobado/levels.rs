//! Levels as the page stores them, in JSON: built in, generated, or read from a file.

use parlour::dobado::level::{Lesson, LevelBuilder, LevelFormat};
use parlour::dobado::syntax::TokenKind;
use parlour::dobado::{self, Builtin, Heading, Level, LevelFile};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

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
pub(super) struct OpenedLevel {
    json: String,
    title: Option<String>,
    task: Option<String>,
    par: Option<f64>,
    warnings: Vec<String>,
}

impl OpenedLevel {
    pub(super) fn new(level: &Level, warnings: Vec<String>) -> Result<Ts<Self>> {
        let lesson = level.lesson();
        let opened = Self {
            json: json(level)?,
            title: lesson.and_then(Lesson::title).map(str::to_owned),
            task: lesson.and_then(Lesson::task).map(str::to_owned),
            par: lesson.and_then(Lesson::par).map(|steps| steps as f64),
            warnings,
        };
        Ok(opened.into_ts()?)
    }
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
    let others = Builtin::ALL.iter().map(|other| describe(other, false));
    lessons.chain(others).collect()
}

/// An empty arena, with the robot on the left and an objective on the right.
#[wasm_bindgen(js_name = blankLevel)]
pub fn blank_level() -> Result<String> {
    let level = LevelBuilder::new()
        .arena(0.0, 0.0, 400.0, 300.0)
        .starting_point(40.0, 150.0, 10.0, Heading::from_degrees(0))
        .objective(350.0, 140.0, 20.0, 20.0);
    json(&level.build()?)
}

#[wasm_bindgen]
pub fn maze(side: usize, seed: u32) -> Result<String> {
    json(&Level::maze(side, side, seed.into())?)
}

/// Reads a file as a level, or gives nothing if it is a program. `text` is the same file, decoded.
///
/// Mazes and programs both come as `.txt`. One that is no level, and names an action or a sensor,
/// is a program, whatever errors it has.
#[wasm_bindgen(js_name = readLevelOrProgram)]
pub fn read_level_or_program(
    name: &str,
    bytes: &[u8],
    text: &str,
) -> Result<Option<Ts<OpenedLevel>>> {
    let name = name.to_lowercase();
    if name.ends_with(".script") {
        return Ok(None);
    }
    let is_word = |kind| matches!(kind, TokenKind::Action | TokenKind::Sensor);
    let has_words = || dobado::tokens(text).any(|token| is_word(token.kind));
    match LevelFile::read(bytes) {
        Ok(file) => OpenedLevel::new(file.level(), strings(file.warnings())).map(Some),
        Err(_) if !name.ends_with(".json") && has_words() => Ok(None),
        Err(error) => Err(error.into()),
    }
}

fn json(level: &Level) -> Result<String> {
    let (bytes, _warnings) = level.write(LevelFormat::Json)?;
    Ok(String::from_utf8(bytes)?)
}
