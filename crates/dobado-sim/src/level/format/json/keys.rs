//! A pass over the keys of a valid JSON level. It reads the lesson, and refuses each key that
//! would have changed the run if it had been understood.

use serde::Deserialize;
use serde_json::{Deserializer, Value};

use super::{lesson, unknown_key};
use crate::level::error::LevelError;
use crate::level::lesson::Lesson;
use crate::level::warning::LevelWarning;

/// The most warnings about one text.
const MAX_WARNINGS: usize = 20;

/// What an object in a level is, which decides the keys that mean something in it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Level,
    Arena,
    /// An obstacle or an objective.
    Rectangle,
    /// An item of `walls`: a rectangle or a segment.
    Wall,
    Start,
    Segment,
    Point,
    Size,
    Lesson,
    /// A value that has no keys, or lies under a key that is ignored.
    Other,
}

impl Scope {
    /// The deepest that a key which means something can lie.
    const DEPTH: usize = 3;

    /// The scope of a key's value, if the key is known here. The key is in lower case.
    fn enter(self, key: &str) -> Option<Self> {
        Some(match (self, key) {
            (Self::Level, "arena") => Self::Arena,
            (Self::Level, "obstacles" | "objective" | "objectives" | "other_goals") => {
                Self::Rectangle
            }
            (Self::Level, "startingpoints" | "starting_points") => Self::Start,
            (Self::Level, "segments") => Self::Segment,
            (Self::Level, "walls") => Self::Wall,
            (Self::Level, "lesson") => Self::Lesson,
            (Self::Rectangle | Self::Wall | Self::Start, "position")
            | (Self::Segment | Self::Wall, "from" | "to") => Self::Point,
            (Self::Rectangle | Self::Wall | Self::Start, "size") => Self::Size,
            (Self::Rectangle | Self::Wall | Self::Start, "rotation" | "velocity")
            | (Self::Arena | Self::Point, "x" | "y")
            | (Self::Level | Self::Arena | Self::Size, "width" | "height") => Self::Other,
            (Self::Level | Self::Lesson, _) if lesson::KEYS.contains(&key) => Self::Other,
            _ => return None,
        })
    }
}

/// A key of an object.
struct Key<'a> {
    /// How many objects it is in.
    depth: usize,
    /// The offset of its opening quote.
    offset: usize,
    name: &'a str,
    /// The text from its value on.
    value: &'a str,
}

impl Key<'_> {
    /// Its value, if that is no list and no object, which may be large.
    fn scalar(&self) -> Option<Value> {
        if self.value.starts_with(['[', '{']) {
            return None;
        }
        // The rest of the level is read in any letter case, so `NULL` gets this far.
        if self.value.starts_with(['n', 'N']) {
            return Some(Value::Null);
        }
        Value::deserialize(&mut Deserializer::from_str(self.value)).ok()
    }
}

/// What is to be said about a key that is not obeyed.
enum Objection {
    /// It cannot change the run, so a warning will do.
    Ignored(String),
    Refused(String),
}

/// Takes in a key of a scope, whose `name` is in lower case.
fn judge(scope: Scope, name: &str, key: &Key<'_>, lesson: &mut Lesson) -> Result<(), Objection> {
    let shown = || format!("the key {:?}", name.chars().take(40).collect::<String>());
    match (scope, name) {
        (Scope::Other, _) => Ok(()),
        (Scope::Level, "lesson") if !key.value.starts_with('{') => match key.scalar() {
            Some(Value::Null) => Ok(()),
            Some(_) => Err(Objection::Ignored(format!(
                "{} does nothing: it must be an object",
                shown()
            ))),
            None => Err(Objection::Refused(format!("{} must be an object", shown()))),
        },
        (Scope::Level | Scope::Lesson, _) if lesson::KEYS.contains(&name) => {
            let value = key.scalar().unwrap_or(Value::Array(Vec::new()));
            lesson::set(lesson, name, &value).map_err(|fault| {
                if lesson::is_text(name) {
                    Objection::Ignored(format!("{} does nothing: it {fault}", shown()))
                } else {
                    Objection::Refused(format!("{} {fault}", shown()))
                }
            })
        }
        // The game's files say 0 wherever these do not apply.
        (Scope::Rectangle | Scope::Wall, "rotation" | "velocity") => {
            let number = key.scalar().and_then(|value| value.as_f64()).unwrap_or(0.0);
            if number == 0.0 || (name == "rotation" && number % 360.0 == 0.0) {
                return Ok(());
            }
            Err(Objection::Refused(format!(
                "{} must be 0 here: obstacles and objectives are upright and stand still, \
                 and a slanted wall is one of the `segments`",
                shown()
            )))
        }
        _ if scope.enter(name).is_some() => Ok(()),
        _ => Err(match unknown_key::advice(key.name, key.value) {
            Some(advice) => {
                let clipped: String = name.chars().take(40).collect();
                Objection::Refused(format!("unknown key {clipped:?}: {advice}"))
            }
            None => Objection::Ignored(format!("{} does nothing", shown())),
        }),
    }
}

/// The keys of a text that is valid JSON, in order.
fn keys(text: &str) -> impl Iterator<Item = Key<'_>> {
    let mut depth = 0;
    let mut open = None;
    let mut escaped = false;
    text.bytes().enumerate().filter_map(move |(index, byte)| {
        match (byte, open) {
            _ if escaped => escaped = false,
            (b'\\', _) => escaped = true,
            (b'{', None) => depth += 1,
            (b'}', None) => depth -= 1,
            (b'"', None) => open = Some(index),
            (b'"', Some(offset)) => {
                open = None;
                let value = text[index + 1..]
                    .trim_start()
                    .strip_prefix(':')?
                    .trim_start();
                let name = &text[offset + 1..index];
                return Some(Key {
                    depth,
                    offset,
                    name,
                    value,
                });
            }
            _ => {}
        }
        None
    })
}

/// Reads the lesson, and warns once about each key that does nothing.
///
/// # Errors
///
/// If a key that could change the run is unknown, or has a value that cannot be obeyed.
pub(super) fn review(
    text: &str,
    first_line: usize,
) -> Result<(Lesson, Vec<LevelWarning>), LevelError> {
    let locate = |key: &Key<'_>| {
        let before = &text[..key.offset];
        let line = before.rsplit('\n').next().unwrap_or_default();
        (
            first_line + before.matches('\n').count(),
            line.chars().count() + 1,
        )
    };
    let mut lesson = Lesson::new();
    let mut warnings = Vec::<LevelWarning>::new();
    // The scope of the object that is open at each depth.
    let mut scopes = [Scope::Level; Scope::DEPTH + 1];
    let mut name = String::new();
    for key in keys(text) {
        key.name.clone_into(&mut name);
        name.make_ascii_lowercase();
        let scope = scopes.get(key.depth - 1).copied().unwrap_or(Scope::Other);
        let verdict = judge(scope, &name, &key, &mut lesson);
        if let Some(inner) = scopes.get_mut(key.depth) {
            *inner = scope.enter(&name).unwrap_or(Scope::Other);
        }
        match verdict {
            Ok(()) => {}
            Err(Objection::Refused(message)) => {
                let (line, column) = locate(&key);
                return Err(LevelError::syntax(line, Some(column), message));
            }
            Err(Objection::Ignored(message)) => {
                let is_new = warnings.iter().all(|earlier| earlier.message() != message);
                if is_new && warnings.len() < MAX_WARNINGS {
                    warnings.push(LevelWarning::new(Some(locate(&key)), message));
                }
            }
        }
    }
    Ok((lesson, warnings))
}
