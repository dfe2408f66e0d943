//! Grades a folder of robot programs on one level, with partial credit.
//!
//! ```sh
//! cargo run --example grader -- FOLDER LEVEL
//! ```
//!
//! `LEVEL` is a file, or the name of a built-in level such as `detour`.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use parlour::dobado::{Builtin, Grading};

fn read<T: std::str::FromStr<Err: Error + 'static>>(path: &Path) -> Result<T, Box<dyn Error>> {
    Ok(fs::read_to_string(path)?.parse()?)
}

fn report(folder: &str, level: &str) -> Result<(), Box<dyn Error>> {
    let level = match Builtin::named(level) {
        Some(builtin) => builtin.level(),
        None => read(Path::new(level)).map_err(|error| format!("{level}: {error}"))?,
    };
    let mut names = Vec::new();
    let mut programs = Vec::new();
    let mut grades = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| format!("{folder}: {error}"))? {
        let entry = entry?;
        let path = entry.path();
        if path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("script"))
        {
            match read(&path) {
                Ok(program) => {
                    names.push(entry.file_name());
                    programs.push(program);
                }
                Err(error) => grades.push((0, entry.file_name(), error.to_string())),
            }
        }
    }
    let mut grading = Grading::new(&programs, &[level]);
    grading.run(Grading::DEFAULT_BUDGET);
    for grade in grading.grades() {
        let points = (100.0 * grade.credit) as u32;
        grades.push((
            points,
            names[grade.program].clone(),
            grade.outcome.to_string(),
        ));
    }
    if grades.is_empty() {
        return Err(format!("{folder} has no .script files").into());
    }
    grades.sort_by(|a, b| b.0.cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    for (points, name, remark) in grades {
        println!(
            "{points:3}  {}: {remark}",
            name.to_string_lossy().escape_debug()
        );
    }
    Ok(())
}

fn main() -> ExitCode {
    let [folder, level] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        eprintln!("usage: grader FOLDER LEVEL");
        return ExitCode::from(2);
    };
    if let Err(error) = report(folder, level) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
