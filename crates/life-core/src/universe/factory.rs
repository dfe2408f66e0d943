//! Builds the engines that a rule, the options and the features allow.

use super::error::UniverseError;
use super::options::UniverseOptions;
#[cfg(feature = "hashlife")]
use crate::engine::hashlife::HashLife;
use crate::engine::reference::Reference;
use crate::engine::{Backend, Engine, Fault};
#[cfg(feature = "bitboard")]
use crate::engine::{dense::Dense, tiled::Tiled};
#[cfg(any(feature = "bitboard", feature = "hashlife"))]
use crate::kernel::Kernel;
use crate::pattern::{Body, MAX_LEVEL, Strip};
use crate::rule::Rule;
#[cfg(any(feature = "bitboard", all(feature = "hashlife", feature = "parallel")))]
use parlour_base::Threads;

/// An [`Engine`], with the two bitboard ones told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Reference,
    Dense,
    Tiled,
    HashLife,
    /// The bitboard engine of range rules and Margolus rules.
    Range,
}

#[derive(Clone, Debug)]
pub(super) struct Factory {
    pub rule: Rule,
    pub options: UniverseOptions,
    /// For a rule of range 1. The engines get clones of it, so the rule is compiled once.
    #[cfg(any(feature = "bitboard", feature = "hashlife"))]
    kernel: Option<Kernel>,
    #[cfg(any(feature = "bitboard", all(feature = "hashlife", feature = "parallel")))]
    threads: Threads,
}

impl Factory {
    pub(super) fn new(rule: &Rule, options: UniverseOptions) -> Self {
        Self {
            rule: rule.clone(),
            options,
            #[cfg(any(feature = "bitboard", feature = "hashlife"))]
            kernel: (!rule.runs_on_patches()).then(|| Kernel::new(rule)),
            #[cfg(any(feature = "bitboard", all(feature = "hashlife", feature = "parallel")))]
            threads: Threads::new(options.threads),
        }
    }

    /// The work in a generation of the dense engine, if that can run.
    pub(super) fn dense_cost(&self) -> Option<u64> {
        #[cfg(feature = "bitboard")]
        return Dense::cost(&self.rule, self.kernel.as_ref()?, self.options.memory_limit);
        #[cfg(not(feature = "bitboard"))]
        None
    }

    /// The work in a generation of one tile.
    pub(super) fn tile_cost(&self) -> u64 {
        #[cfg(feature = "bitboard")]
        return self.kernel.as_ref().map_or(1, Kernel::cost);
        #[cfg(not(feature = "bitboard"))]
        1
    }

    #[cfg(any(feature = "bitboard", feature = "hashlife"))]
    fn kernel(&self) -> Kernel {
        self.kernel
            .clone()
            .expect("only rules of range 1 get the engines that need it")
    }

    pub(super) fn allows(&self, kind: Kind) -> bool {
        let on_patches = self.rule.runs_on_patches();
        let quiescent = self.rule.traits().quiescent;
        let (engine, suits) = match kind {
            Kind::Reference => (
                Engine::Reference,
                self.options.engine == Engine::Reference
                    || !Engine::Bitboard.is_built()
                    || (!quiescent && self.dense_cost().is_none()),
            ),
            Kind::Dense => (Engine::Bitboard, self.dense_cost().is_some()),
            Kind::Tiled => (Engine::Bitboard, quiescent && !on_patches),
            Kind::HashLife => (
                Engine::HashLife,
                quiescent && !on_patches && self.rule.grid().is_open(),
            ),
            Kind::Range => (Engine::Bitboard, on_patches),
        };
        suits && engine.is_built() && [Engine::Auto, engine].contains(&self.options.engine)
    }

    /// An empty engine of a kind that is allowed.
    pub(super) fn build(&self, kind: Kind) -> Box<dyn Backend> {
        let rule = &self.rule;
        let limit = self.options.memory_limit;
        #[cfg(feature = "bitboard")]
        if kind == Kind::Range
            && let Some(engine) = crate::engine::patches::build(rule, limit)
        {
            return engine;
        }
        match kind {
            #[cfg(feature = "bitboard")]
            Kind::Dense => Box::new(Dense::new(rule, self.kernel(), self.threads.clone(), limit)),
            #[cfg(feature = "bitboard")]
            Kind::Tiled => Box::new(Tiled::new(rule, self.kernel(), self.threads.clone(), limit)),
            #[cfg(feature = "hashlife")]
            Kind::HashLife => {
                let engine = HashLife::new(rule, self.kernel(), limit);
                #[cfg(feature = "parallel")]
                let engine = if self.options.is_repeatable {
                    engine
                } else {
                    engine.with_threads(self.threads.clone())
                };
                Box::new(engine)
            }
            _ => Box::new(Reference::new(rule, limit)),
        }
    }

    /// Fails if the rule cannot run on its grid.
    pub(super) fn check_grid(&self) -> Result<(), UniverseError> {
        match self.rule.grid_fault() {
            Some(why) => Err(UniverseError::UnsupportedGrid { why }),
            None => Ok(()),
        }
    }

    /// The likeliest engine for `body` that can hold it.
    pub(super) fn start(&self, body: &Body) -> Result<(Kind, Box<dyn Backend>), UniverseError> {
        self.check_grid()?;
        // A few cells on a large grid start on tiles.
        let most_cells = self
            .dense_cost()
            .map_or(0, |cost| cost / self.tile_cost() / 4);
        let sparse = most_cells > 0 && has_at_most(body, most_cells);
        let order = match body {
            _ if sparse => [Kind::Tiled, Kind::Dense, Kind::HashLife],
            Body::Strips(strips) if !is_repetitive(strips) => {
                [Kind::Dense, Kind::Tiled, Kind::HashLife]
            }
            _ => [Kind::HashLife, Kind::Dense, Kind::Tiled],
        };
        let mut refusal = None;
        for kind in order
            .into_iter()
            .chain([Kind::Range, Kind::Reference])
            .filter(|&kind| self.allows(kind))
        {
            let mut backend = self.build(kind);
            match backend.paste(body) {
                Ok(()) => return Ok((kind, backend)),
                Err(fault) => refusal = Some(self.error(fault, backend.engine())),
            }
        }
        Err(refusal.unwrap_or_else(|| self.why_none_is_allowed()))
    }

    fn why_none_is_allowed(&self) -> UniverseError {
        let engine = self.options.engine;
        if !engine.is_built() {
            UniverseError::EngineNotBuilt { engine }
        } else if self.rule.runs_on_patches() {
            let family = self.rule.family_name();
            UniverseError::UnsupportedFamily { engine, family }
        } else if engine == Engine::Bitboard {
            self.error(Fault::Memory, engine)
        } else {
            UniverseError::BoundedGrid { engine }
        }
    }

    pub(super) fn error(&self, fault: Fault, engine: Engine) -> UniverseError {
        match fault {
            Fault::Memory => UniverseError::MemoryLimit {
                engine,
                limit: self.options.memory_limit,
            },
            Fault::Range if engine == Engine::HashLife => UniverseError::TooFar {
                engine,
                bits: MAX_LEVEL - 3,
            },
            Fault::Range => UniverseError::TooFar { engine, bits: 62 },
        }
    }
}

fn has_at_most(body: &Body, cells: u64) -> bool {
    // Each cell is in one strip a plane at most, so a long list need not be counted.
    let is_long = matches!(body, Body::Strips(strips) if strips.len() as u64 / 8 > cells);
    !is_long && body.population() <= cells
}

/// Whether there are many strips, of which a sample has few that differ. Just making tiles for
/// those can take longer than HashLife's whole run.
fn is_repetitive(strips: &[Strip]) -> bool {
    const SAMPLE: usize = 256;
    if strips.len() < 16 * SAMPLE {
        return false;
    }
    let sample = strips.iter().step_by(strips.len() / SAMPLE);
    let mut words: Vec<u64> = sample.map(|strip| strip.bits).collect();
    words.sort_unstable();
    words.dedup();
    words.len() <= SAMPLE / 4
}
