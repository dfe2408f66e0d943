//! The keys of a level's lesson, which may stand in `lesson` or beside it.

use serde_json::Value;

use crate::level::lesson::Lesson;
use crate::level::motion::{checked_turn, speed_in_ticks};

pub(super) const KEYS: [&str; 5] = ["title", "task", "par", "speed", "turn"];

/// Whether a key holds words for people, and so cannot change a run.
pub(super) fn is_text(key: &str) -> bool {
    matches!(key, "title" | "task")
}

/// Sets the field of one of the [`KEYS`], or else says what is wrong with the value.
pub(super) fn set(lesson: &mut Lesson, key: &str, value: &Value) -> Result<(), &'static str> {
    let text = || {
        value
            .as_str()
            .map(str::to_owned)
            .ok_or("must be a text in quotes")
    };
    match key {
        _ if value.is_null() => Ok(()),
        "title" => set_once(&mut lesson.title, text()?),
        "task" => set_once(&mut lesson.task, text()?),
        "par" => {
            let steps = whole(value).ok_or("must be a whole number of steps")?;
            set_once(&mut lesson.par, steps)
        }
        "speed" => {
            let ticks = value.as_f64().and_then(speed_in_ticks);
            set_once(
                &mut lesson.speed,
                ticks.ok_or("must be a number from 0.01 to 100000")?,
            )
        }
        _ => {
            let degrees = whole(value)
                .and_then(|degrees| checked_turn(degrees.try_into().ok()?))
                .ok_or("must be a whole number of degrees, from 1 to 359")?;
            set_once(&mut lesson.turn, degrees.into())
        }
    }
}

/// A number that is whole and not negative, even if it is written as `1e2` or `90.0`.
fn whole(value: &Value) -> Option<u64> {
    let real = value
        .as_f64()
        .filter(|real| *real >= 0.0 && real.fract() == 0.0)?;
    Some(value.as_u64().unwrap_or(real as u64))
}

fn set_once<T: PartialEq>(field: &mut Option<T>, value: T) -> Result<(), &'static str> {
    if field.as_ref().is_some_and(|earlier| *earlier != value) {
        return Err("is given twice, with different values");
    }
    *field = Some(value);
    Ok(())
}

/// The fields that a lesson has, with their keys.
pub(crate) fn fields(lesson: &Lesson) -> impl Iterator<Item = (&'static str, Value)> {
    let values: [Value; 5] = [
        lesson.title().into(),
        lesson.task().into(),
        lesson.par().into(),
        lesson.speed().into(),
        lesson.turn().into(),
    ];
    KEYS.into_iter()
        .zip(values)
        .filter(|(_, value)| !value.is_null())
}
