//! Runs `bgolly`, and compares its answer with ours.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use parlour::life::{Engine, Pattern, Universe, UniverseOptions};
use parlour_benches::{bgolly, life_files};

/// A folder for one test's files, removed with it.
pub(crate) struct Scratch(PathBuf);

impl Scratch {
    pub(crate) fn new() -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let name = format!(
            "life-{}-{}",
            std::process::id(),
            MADE.fetch_add(1, Ordering::Relaxed)
        );
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        std::fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    pub(crate) fn file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.join(name);
        std::fs::write(&path, content).unwrap();
        path
    }

    /// What Golly has at `generation`, or `None` if the algorithm does not take the file.
    ///
    /// QuickLife and Larger than Life can only save RLE, which loses the position.
    pub(crate) fn golly(&self, algorithm: &str, file: &Path, generation: u64) -> Option<Answer> {
        self.golly_from(algorithm, file, 0, generation)
    }

    /// The same for a file that is saved at generation `start`.
    pub(crate) fn golly_from(
        &self,
        algorithm: &str,
        file: &Path,
        start: u64,
        generation: u64,
    ) -> Option<Answer> {
        let placed = !["QuickLife", "Larger than Life"].contains(&algorithm);
        let out = self.file(if placed { "out.mc" } else { "out.rle" }, "");
        let rules = format!("{}/", self.0.display());
        let step = (generation - start).max(1).to_string();
        let options = [
            "-s".as_ref(),
            rules.as_ref(),
            "-o".as_ref(),
            out.as_ref(),
            "-i".as_ref(),
            step.as_ref(),
        ];
        let done = bgolly::command(algorithm, file, generation, &options)
            .output()
            .expect("bgolly is installed");
        let printed = String::from_utf8_lossy(&done.stdout);
        let saved = std::fs::read(out).unwrap();
        let population = bgolly::population(&printed).filter(|_| !saved.is_empty())?;
        let text = String::from_utf8_lossy(&saved);
        let rule = text
            .lines()
            .find_map(|line| line.split_once("rule = ").or(line.split_once("#R ")));
        Some(Answer {
            population,
            rule: rule.map_or("B3/S23", |(_, rule)| rule).to_owned(),
            pattern: life_files::read(&saved, &self.0).unwrap(),
            placed,
        })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir_all(&self.0);
    }
}

pub(crate) struct Answer {
    pub population: String,
    /// In Golly's spelling.
    pub rule: String,
    pub pattern: Pattern,
    placed: bool,
}

impl Answer {
    /// Whether `ours` has the same population and the same cells.
    pub(crate) fn matches(&self, ours: &Pattern) -> bool {
        let cells = |pattern: &Pattern| {
            let rect = pattern
                .bounds()
                .and_then(|bounds| bounds.to_rect())
                .filter(|_| !self.placed);
            let (x, y) = rect.map_or((0, 0), |rect| (rect.x(), rect.y()));
            pattern
                .translate(-x, -y)
                .with_name("")
                .with_comments([""; 0])
                .with_generation(0.into())
        };
        ours.population().to_string() == self.population && cells(ours) == cells(&self.pattern)
    }
}

/// Our pattern after some generations on an engine.
pub(crate) fn run(pattern: &Pattern, engine: Engine, generations: u64) -> Pattern {
    let ran = Universe::with_options(pattern, UniverseOptions::new().engine(engine)).and_then(
        |mut universe| {
            universe
                .advance(generations)
                .map(|()| universe.to_pattern())
        },
    );
    ran.unwrap_or_else(|error| panic!("{pattern:?} on {engine:?}: {error}"))
}
