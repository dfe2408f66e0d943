//! A pass over the keys of a valid JSON level: slips, keys that do nothing, and the lesson's.

use serde::Deserialize;
use serde_json::Deserializer;

use super::lesson;
use crate::level::{Lesson, LevelError, LevelWarning};

/// The most warnings about one text.
const MAX_WARNINGS: usize = 20;

/// The keys that may be left out, so that a slip in one would silently change the level.
const OPTIONAL_KEYS: [&str; 8] = [
    "arena",
    "obstacles",
    "segments",
    "objective",
    "objectives",
    "startingpoints",
    "rotation",
    "velocity",
];

/// What an object in a level is, which decides the keys that mean something in it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Level,
    Arena,
    /// An obstacle or an objective.
    Rectangle,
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
            (Self::Level, "obstacles" | "objective" | "objectives") => Self::Rectangle,
            (Self::Level, "startingpoints" | "starting_points") => Self::Start,
            (Self::Level, "segments") => Self::Segment,
            (Self::Level, "lesson") => Self::Lesson,
            (Self::Rectangle | Self::Start, "position") | (Self::Segment, "from" | "to") => {
                Self::Point
            }
            (Self::Rectangle | Self::Start, "size") => Self::Size,
            (Self::Rectangle | Self::Start, "rotation" | "velocity")
            | (Self::Arena | Self::Point, "x" | "y")
            | (Self::Arena | Self::Size, "width" | "height") => Self::Other,
            (Self::Lesson, _) if lesson::KEYS.contains(&key) => Self::Other,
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
/// If a key is one slip from an optional one.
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
        let known = scope.enter(&name);
        if let Some(inner) = scopes.get_mut(key.depth) {
            *inner = known.unwrap_or(Scope::Other);
        }
        if known.is_none()
            && let Some(meant) = slip_for(&name)
        {
            let (line, column) = locate(&key);
            let message = format!("unknown key {name:?}: did you mean `{meant}`?");
            return Err(LevelError::syntax(line, Some(column), message));
        }
        let value = || Deserializer::from_str(key.value);
        let reason = match (scope, &*name, known) {
            (Scope::Other, ..) => continue,
            (Scope::Level, "lesson", _) if !key.value.starts_with(['{', 'n', 'N']) => {
                scopes[1] = Scope::Other;
                ": it must be an object"
            }
            (Scope::Lesson, _, Some(_)) => match lesson::set(&mut lesson, &name, &mut value()) {
                Ok(()) => continue,
                Err(reason) => reason,
            },
            // The game's files say 0 wherever these do not apply.
            (Scope::Rectangle, "rotation" | "velocity", _)
                if f64::deserialize(&mut value()).is_ok_and(|number| number != 0.0) =>
            {
                ": obstacles and objectives are upright, and stand still"
            }
            (.., Some(_)) => continue,
            (Scope::Level, "walls", _) => ": thin walls are `segments`, and solid ones `obstacles`",
            (Scope::Level, ..) if lesson::KEYS.contains(&&*name) => ": it belongs inside `lesson`",
            _ => "",
        };
        if warnings.len() < MAX_WARNINGS {
            let clipped: String = name.chars().take(40).collect();
            let message = format!("the key {clipped:?} does nothing{reason}");
            if warnings.iter().all(|earlier| earlier.message() != message) {
                warnings.push(LevelWarning::new(Some(locate(&key)), message));
            }
        }
    }
    Ok((lesson, warnings))
}

/// The optional key that `name` is a slip for.
fn slip_for(name: &str) -> Option<&'static str> {
    let is_right = OPTIONAL_KEYS.contains(&name) || name == "starting_points";
    OPTIONAL_KEYS
        .into_iter()
        .find(|known| !is_right && one_slip(name, known))
}

/// Whether two words differ by at most one letter added, dropped, changed or swapped with the next.
fn one_slip(a: &str, b: &str) -> bool {
    let a = a.as_bytes();
    let b = b.as_bytes();
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    match (&a[same..], &b[same..]) {
        ([a0, a1, a @ ..], [b0, b1, b @ ..]) if (a0, a1, a) == (b1, b0, b) => true,
        (a, b) => a.get(1..) == b.get(1..) || a.get(1..) == Some(b) || b.get(1..) == Some(a),
    }
}
