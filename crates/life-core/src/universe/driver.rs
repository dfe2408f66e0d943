//! Runs the present engine, and changes it when the choice says so or when it is stuck.
//!
//! Two engines share the memory limit while cells move. Tiles and a dense grid hold at most half of
//! it at rest. HashLife gets half while it is filled or races, and a quarter while tiles are filled.

use super::cycles::CycleFinder;
use super::engine_choice::{Decision, EngineChoice};
use super::error::UniverseError;
use super::factory::{Factory, Kind};
use super::migration::{Migration, Purpose, Status};
use super::rival::Rival;
use crate::engine::{Area, Backend, Fault, Stretch};
use crate::number::Count;

/// No move is begun with more pieces than one for each so many bytes of the limit, as each piece
/// needs tiles of its own.
const BYTES_PER_PIECE: u64 = 1 << 12;
/// Pieces are copied in batches of one for each so many bytes of the limit, which keeps their strips
/// to a few hundredths of it.
const BYTES_PER_BATCHED_PIECE: u64 = 1 << 17;
const MAX_BATCH: u64 = 1024;

#[derive(Clone, Debug)]
pub(super) struct Driver {
    pub factory: Factory,
    pub backend: Box<dyn Backend>,
    kind: Kind,
    pub choice: EngineChoice,
    cycles: CycleFinder,
    migration: Option<Migration>,
    rival: Option<Rival>,
    /// The last engine on the open plane, emptied, so that it comes back with what it has learnt.
    parked: Option<(Kind, Box<dyn Backend>)>,
}

impl Driver {
    pub(super) fn new(factory: Factory, kind: Kind, backend: Box<dyn Backend>) -> Self {
        Self {
            cycles: CycleFinder::new(&factory.rule),
            factory,
            backend,
            kind,
            choice: EngineChoice::default(),
            migration: None,
            rival: None,
            parked: None,
        }
    }

    fn memory_limit(&self) -> u64 {
        self.factory.options.memory_limit
    }

    /// As [`Backend::advance`], on whichever engine is best.
    pub(super) fn advance(
        &mut self,
        wanted: &Count,
        odd: bool,
        budget: u64,
    ) -> Result<Stretch, UniverseError> {
        // `Universe::empty` takes any rule.
        self.factory.check_grid()?;
        if self.migration.is_none() {
            match self.cycles.skip(&mut *self.backend, wanted) {
                Ok(Some(stretch)) => return Ok(stretch),
                Err(Fault::Range) => return Err(self.error(Fault::Range)),
                Ok(None) | Err(Fault::Memory) => {}
            }
            if self.choice.until_review() == 0 {
                self.review(wanted);
            }
        }
        if self.migration.is_some() {
            return Ok(Stretch::new(0, self.migrate(wanted, budget)?));
        }
        if self.choice.race_credit() > 0
            && let Some(way) = self.rival.as_ref().and_then(|rival| rival.way_left(wanted))
            && let Some(rival) = self.rival.take()
        {
            return Ok(self.race(rival, way, odd, budget));
        }
        // On the open plane it is HashLife that makes use of repeats.
        let is_bounded = !self.factory.rule.grid().is_open();
        let allowed = is_bounded.then(|| self.cycles.allow(wanted));
        let budget = budget.min(self.choice.until_review());
        match (self.backend).advance(allowed.as_ref().unwrap_or(wanted), odd, budget) {
            Ok(mut stretch) => {
                self.choice.record(&stretch);
                if let Some(rival) = &mut self.rival {
                    rival.fall_behind(&stretch.generations);
                }
                if is_bounded {
                    let limit = self.memory_limit();
                    self.cycles.record(&*self.backend, &mut stretch, limit);
                }
                Ok(stretch)
            }
            Err(fault) => {
                self.begin_rescue(fault)?;
                Ok(Stretch::new(0, 1))
            }
        }
    }

    /// Gives the rival a turn on the `way` that it has left, and the cells if it is ahead and faster.
    fn race(&mut self, mut rival: Rival, way: Count, odd: bool, budget: u64) -> Stretch {
        // Only steps as short as the caller's show how fast it would be in the other's place.
        let wanted = way.min(self.choice.stride().clone());
        let budget = budget.min(self.choice.race_credit());
        let Ok(stretch) = rival.advance(&wanted, odd, budget) else {
            self.choice.back_off();
            return Stretch::new(0, 1);
        };
        let is_faster = self.choice.record_rival(&stretch, rival.backend.size());
        match rival.lead() {
            Some(generations) if is_faster => {
                self.hand_over(Kind::HashLife, rival.backend);
                Stretch {
                    generations,
                    work: stretch.work,
                }
            }
            _ => {
                self.rival = Some(rival);
                Stretch::new(0, stretch.work)
            }
        }
    }

    fn end_race(&mut self) {
        if let Some(rival) = self.rival.take() {
            self.park(Kind::HashLife, rival.backend);
        }
    }

    fn park(&mut self, kind: Kind, mut backend: Box<dyn Backend>) {
        if self.factory.rule.grid().is_open() && backend.clear(Area::ALL).is_ok() {
            self.parked = Some((kind, backend));
        }
    }

    /// Goes on with another engine, which has the present cells.
    fn hand_over(&mut self, kind: Kind, backend: Box<dyn Backend>) {
        let mut old = std::mem::replace(&mut self.backend, backend);
        if self.kind == Kind::HashLife {
            // It goes on from where it is, so nothing that it has learnt is in vain.
            old.limit_memory(self.memory_limit() / 2);
            self.rival = Some(Rival::new(old));
        } else {
            self.park(self.kind, old);
        }
        self.kind = kind;
        self.backend.limit_memory(self.memory_limit());
        self.choice.moved();
    }

    pub(super) fn edit(
        &mut self,
        edit: impl Fn(&mut dyn Backend) -> Result<(), Fault>,
    ) -> Result<(), UniverseError> {
        // The pieces that have moved would miss the edit.
        if self.migration.is_some() {
            self.migration = None;
            self.abandon_migration();
        }
        self.cycles = CycleFinder::new(&self.factory.rule);
        self.end_race();
        self.choice.edited();
        while let Err(fault) = edit(&mut *self.backend) {
            self.begin_rescue(fault)?;
            while self.migration.is_some() {
                self.migrate(&Count::ZERO, u64::MAX)?;
            }
        }
        Ok(())
    }

    fn error(&self, fault: Fault) -> UniverseError {
        self.factory.error(fault, self.backend.engine())
    }

    fn review(&mut self, wanted: &Count) {
        let decision = (self.choice).review(
            &self.factory,
            self.kind,
            &*self.backend,
            wanted,
            self.rival.is_some(),
        );
        match decision {
            Some(Decision::MoveTo(kind)) => self.begin_migration(kind, Purpose::Choice),
            Some(Decision::ProbeTiles) => self.begin_migration(Kind::Tiled, Purpose::Probe(0)),
            Some(Decision::BeginRace) => self.begin_migration(Kind::HashLife, Purpose::Race),
            Some(Decision::EndRace) => self.end_race(),
            None => {}
        }
    }

    /// Moves on from an engine that is stuck to one that holds more, if there is one.
    fn begin_rescue(&mut self, fault: Fault) -> Result<(), UniverseError> {
        let error = self.error(fault);
        let stuck = matches!(self.kind, Kind::Tiled | Kind::Reference);
        let roomier = [Kind::HashLife, Kind::Dense]
            .into_iter()
            .find(|&kind| stuck && self.factory.allows(kind));
        self.choice.back_off();
        self.end_race();
        if let Some(kind) = roomier {
            self.begin_migration(kind, Purpose::Rescue(error.clone()));
        }
        match self.migration {
            Some(_) => Ok(()),
            None => Err(error),
        }
    }

    fn begin_migration(&mut self, kind: Kind, purpose: Purpose) {
        let limit = self.memory_limit();
        // A probe is not worth what HashLife would have to forget to make room for it.
        let is_probe = matches!(purpose, Purpose::Probe(_));
        let has_room = !(is_probe && self.backend.cache_bytes() > limit / 4)
            && self.backend.limit_memory(limit / 4);
        let most_pieces = usize::try_from(limit / BYTES_PER_PIECE).unwrap_or(usize::MAX);
        let Some(pieces) = has_room.then(|| self.backend.pieces(most_pieces)).flatten() else {
            return self.abandon_migration();
        };
        let parked = (self.parked).take_if(|(parked, _)| *parked == kind && !is_probe);
        let mut target = parked.map_or_else(|| self.factory.build(kind), |(_, target)| target);
        target.limit_memory(limit / 2);
        let planes = self.factory.rule.planes() as u64;
        self.migration = Some(Migration {
            kind,
            target,
            pieces,
            purpose,
            batch: (limit / BYTES_PER_BATCHED_PIECE / planes).min(MAX_BATCH),
        });
    }

    fn abandon_migration(&mut self) {
        self.backend.limit_memory(self.memory_limit());
        self.choice.back_off();
    }

    /// Goes on with a migration, and returns the work.
    fn migrate(&mut self, wanted: &Count, budget: u64) -> Result<u64, UniverseError> {
        let Some(mut migration) = self.migration.take() else {
            return Ok(1);
        };
        let Ok((work, status)) = migration.run(&*self.backend, wanted, budget) else {
            self.abandon_migration();
            return match migration.purpose {
                Purpose::Rescue(error) => Err(error),
                _ => Ok(1),
            };
        };
        match status {
            Status::Unfinished => self.migration = Some(migration),
            Status::Measured(rate) => {
                self.backend.limit_memory(self.memory_limit());
                self.choice.probed(rate / self.backend.size().max(1) as f64);
            }
            Status::Copied => match migration.purpose {
                Purpose::Race => self.rival = Some(Rival::new(migration.target)),
                _ => self.hand_over(migration.kind, migration.target),
            },
        }
        Ok(work)
    }
}
