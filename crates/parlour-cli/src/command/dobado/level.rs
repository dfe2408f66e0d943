//! `parlour dobado level`.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ArgGroup;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use parlour::dobado::level::{Lesson, LevelFormat, LevelWarning, MazeStyle};
use parlour::dobado::{
    Action, Builtin, Level, Reachability, Reading, Simulation, SimulationOptions,
};
use parlour::draw::{DrawOptions, Replay};
use serde::Serialize;

use crate::command::driver::Driver;
use crate::command::picture_file::{Kind, PictureFile};
use crate::command::{number, text_file};
use crate::console::{Reporter, counted, take_warnings, warn};
use crate::files::{self, Source};

/// The widest arena, in units, that is drawn as text unless it was just generated.
const MAX_DRAWN_WIDTH: f64 = 1280.0;

/// Check, convert, draw or generate a level; with no level, list the built-in ones
#[derive(Debug, clap::Args)]
#[command(
    group = ArgGroup::new("input").args(["level", "maze"]),
    after_help = "\
Examples:
  parlour dobado level lesson-4 --out lesson-4.svg
  parlour dobado level --maze 12x8 --seed 7 --style braid --out maze.json"
)]
pub(crate) struct Args {
    /// A level's file in any format, a built-in name, or `-`
    level: Option<Source>,
    /// Generate a maze of this many columns and rows
    #[arg(long, value_name = "WxH", value_parser = size)]
    maze: Option<(usize, usize)>,
    /// Another seed gives another maze
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = number::whole, requires = "maze", conflicts_with = "level")]
    seed: u64,
    /// How the maze is made; only braid and loops have more than one way between two cells
    #[arg(
        long, default_value_t, ignore_case = true, requires = "maze", conflicts_with = "level",
        value_parser = PossibleValuesParser::new(MazeStyle::ALL.iter().map(|style| style.name())).try_map(|name| name.parse::<MazeStyle>()),
    )]
    style: MazeStyle,
    /// Save it as .json, .txt or .maze (micromouse), .num or .maz, or draw it as .svg, .png or .gif
    #[arg(long, value_name = "FILE", requires = "input")]
    out: Option<PathBuf>,
    /// The format to save in, whatever the file's name
    #[arg(
        long, ignore_case = true, requires = "out",
        value_parser = PossibleValuesParser::new(LevelFormat::ALL.iter().map(|format| format.name())).try_map(|name| LevelFormat::named(&name).context("no format")),
    )]
    format: Option<LevelFormat>,
    /// The most work to spend on whether the objectives can be reached
    #[arg(long, value_name = "WORK", default_value_t = Reachability::DEFAULT_BUDGET, value_parser = number::whole)]
    budget: u64,
}

fn size(text: &str) -> Result<(usize, usize)> {
    let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let size = columns.trim().parse().ok().zip(rows.trim().parse().ok());
    size.context("a size is columns by rows, as in 16x12")
}

impl Args {
    pub(super) fn run(self, reporter: Reporter) -> Result<()> {
        let (name, level, format, mut warnings) = match (&self.level, self.maze) {
            (Some(source), _) => {
                let file = files::level_file(source)?;
                let format = file.format();
                let warnings = file.warnings().to_vec();
                (
                    source.to_string(),
                    file.into_level(),
                    Some(format),
                    warnings,
                )
            }
            (None, Some((columns, rows))) => {
                let level = Level::maze_in_style(columns, rows, self.seed, self.style)?;
                (
                    format!(
                        "A {columns}x{rows} {} maze of seed {}",
                        self.style, self.seed
                    ),
                    level,
                    None,
                    Vec::new(),
                )
            }
            (None, None) => return reporter.report(&Catalogue::new()),
        };
        let lost = self
            .out
            .as_deref()
            .map(|path| self.save(&level, path))
            .transpose()?;
        let mut check = Reachability::new(&level);
        let _ = Driver::new(self.budget).drive(&mut check, |_| "looking for a way".into());
        let reachable = check.run(0);
        warnings.extend(
            check
                .warnings()
                .iter()
                .cloned()
                .chain(lost.into_iter().flatten()),
        );
        for warning in &warnings {
            warn(format_args!("{name}: {warning}"));
        }
        let is_drawn =
            self.out.is_none() && (self.maze.is_some() || level.arena().width() <= MAX_DRAWN_WIDTH);
        reporter.report(&Report {
            name,
            format: format.map(LevelFormat::name),
            width: level.arena().width(),
            height: level.arena().height(),
            obstacles: level.obstacles().len(),
            segments: level.segments().len(),
            objectives: level.objectives().len(),
            other_goals: level.other_goals().len(),
            starting_points: level.starting_points().len(),
            lesson: level.lesson().map(LessonReport::of),
            reachable,
            reading: Simulation::new(&level, &Action::MoveForward.into())
                .robot()
                .reading(),
            warnings: take_warnings(),
            maze: is_drawn.then(|| drawing(&level)).flatten(),
        })
    }

    /// Writes the level or its picture, and returns what its format does not keep.
    fn save(&self, level: &Level, path: &Path) -> Result<Vec<LevelWarning>> {
        let format = match (self.format, files::extension(path).as_str()) {
            (Some(format), _) => format,
            _ if Kind::of(path).is_some() => {
                let replay = Replay::new(&at_the_start(level), &DrawOptions::new());
                PictureFile::new(path)?.save(&replay.scene())?;
                return Ok(Vec::new());
            }
            (_, "json" | "") => LevelFormat::Json,
            (_, "txt" | "maze" | "map") => LevelFormat::Micromouse,
            (_, "num") => LevelFormat::Num,
            (_, "maz") => LevelFormat::Maz,
            _ if files::is_stream(path) => LevelFormat::Json,
            _ => bail!(
                "{}: give --format, or end its name in .json, .txt, .num, .maz, .svg, .png or .gif",
                files::cannot_write(path)
            ),
        };
        text_file::check(path, "a level", &self.level)?;
        let (bytes, lost) = level
            .write(format)
            .with_context(|| files::cannot_write(path))?;
        files::replace(path, |out| Ok(out.write_all(&bytes)?))?;
        Ok(lost)
    }
}

/// A robot on every starting point or, if they overlap, on the first.
fn at_the_start(level: &Level) -> Simulation {
    let programs = vec![Action::MoveForward.into(); level.starting_points().len()];
    Simulation::race(level, &programs, SimulationOptions::new())
        .unwrap_or_else(|_| Simulation::new(level, &programs[0]))
}

/// The level as a micromouse maze, if that shows it truly.
fn drawing(level: &Level) -> Option<String> {
    let level = level.to_builder().lesson(Lesson::new()).build().ok()?;
    let (bytes, lost) = level.write(LevelFormat::Micromouse).ok()?;
    String::from_utf8(bytes).ok().filter(|_| lost.is_empty())
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip)]
    name: String,
    format: Option<&'static str>,
    width: f64,
    height: f64,
    obstacles: usize,
    segments: usize,
    objectives: usize,
    other_goals: usize,
    starting_points: usize,
    lesson: Option<LessonReport<'a>>,
    /// Null if the budget ended first.
    reachable: Option<bool>,
    /// What the first robot senses before its first step.
    reading: Reading,
    warnings: Vec<String>,
    maze: Option<String>,
}

#[derive(Serialize)]
struct LessonReport<'a> {
    title: Option<&'a str>,
    task: Option<&'a str>,
    par: Option<u64>,
    speed: Option<f64>,
    turn: Option<u32>,
}

impl<'a> LessonReport<'a> {
    fn of(lesson: &'a Lesson) -> Self {
        Self {
            title: lesson.title(),
            task: lesson.task(),
            par: lesson.par(),
            speed: lesson.speed(),
            turn: lesson.turn(),
        }
    }
}

/// The drawing comes last, so that the whole text reads back as the maze under a title.
impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{}: {} by {} units, with {}, {}, {} and {}.",
            self.name,
            self.width,
            self.height,
            counted(self.obstacles, "obstacle"),
            counted(self.segments, "thin wall"),
            counted(self.objectives, "objective"),
            counted(self.starting_points, "starting point"),
        )?;
        if self.other_goals > 0 {
            let goals = counted(self.other_goals, "other goal");
            writeln!(
                f,
                "It has {goals}: reaching any is as good as reaching objective 1."
            )?;
        }
        if let Some(lesson) = &self.lesson {
            let lines = [
                lesson.title.map(|title| format!("Title: {title}")),
                lesson.task.map(|task| format!("Task: {task}")),
                lesson
                    .par
                    .map(|par| format!("Par: {}", counted(par, "step"))),
                lesson
                    .speed
                    .map(|speed| format!("Speed: {}", counted(speed, "unit"))),
                lesson
                    .turn
                    .map(|turn| format!("Turn: {}", counted(turn, "degree"))),
            ];
            for line in lines.iter().flatten() {
                writeln!(f, "{line}")?;
            }
        }
        writeln!(f, "At the start the robot senses {}.", self.reading)?;
        f.write_str(match self.reachable {
            Some(true) => "The robot has a way to every objective.\n",
            Some(false) => "The robot cannot reach every objective.\n",
            None => "The budget ended before a way was found or ruled out.\n",
        })?;
        f.write_str(self.maze.as_deref().unwrap_or_default())
    }
}

/// The built-in levels, the course first.
#[derive(Serialize)]
struct Catalogue {
    levels: Vec<Listed>,
}

#[derive(Serialize)]
struct Listed {
    name: &'static str,
    description: &'static str,
}

impl Catalogue {
    fn new() -> Self {
        let listed = |builtin: &Builtin| Listed {
            name: builtin.name(),
            description: builtin.description(),
        };
        Self {
            levels: Builtin::COURSE
                .iter()
                .chain(Builtin::ALL)
                .map(listed)
                .collect(),
        }
    }
}

impl fmt::Display for Catalogue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for level in &self.levels {
            writeln!(f, "{:14}{}", level.name, level.description)?;
        }
        Ok(())
    }
}
