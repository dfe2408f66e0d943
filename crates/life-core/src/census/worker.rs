//! Has a settler run one soup after another, and counts what they leave.

use super::growth_code;
use super::shard::{ObjectCount, Shard};
use super::source::Source;
use crate::ash::prover::End;
use crate::fate::settler::{Remains, Settler};
use crate::hash::{self, Map};
use crate::rule::Rule;

/// One thread's settler, and what it has found since it was last drained.
#[derive(Clone, Debug)]
pub(super) struct Worker {
    rule: Rule,
    names_growth: bool,
    settler: Settler,
    counts: Counts,
    unsettled: Vec<u64>,
}

#[derive(Clone, Debug)]
struct Counts(Map<String, ObjectCount>);

impl Counts {
    fn record(&mut self, apgcode: &str, soup: u64) {
        match self.0.get_mut(apgcode) {
            Some(object) => object.record(soup),
            None => {
                let object = ObjectCount::first(apgcode, soup);
                self.0.insert(apgcode.to_owned(), object);
            }
        }
    }
}

impl Worker {
    pub(super) fn new(shard: &Shard, settler: Settler) -> Self {
        Self {
            rule: shard.rule.clone(),
            names_growth: shard.settings.growth,
            settler,
            counts: Counts(hash::map()),
            unsettled: Vec::new(),
        }
    }

    /// Runs a soup and counts its objects. The numbers must rise from call to call.
    pub(super) fn run(&mut self, source: &Source, seed: &str, number: u64) {
        let remains = self.settle(source, seed, number);
        let prover = self.settler.prover();
        match remains {
            Some(Remains::Run(End::Settled(separation))) => {
                for (_, entry) in separation.parts() {
                    for object in prover.catalogue.objects(entry) {
                        self.counts.record(&object.counted_as(), number);
                    }
                }
            }
            Some(Remains::Objects(objects)) => {
                for object in objects {
                    self.counts.record(&object.counted_as(), number);
                }
            }
            Some(Remains::Run(End::Limit)) if self.names_growth => {
                let codes = growth_code::codes(prover).unwrap_or_default();
                if codes.is_empty() {
                    self.unsettled.push(number);
                }
                for code in codes {
                    self.counts.record(&code, number);
                }
            }
            Some(Remains::Run(End::Limit | End::Abandoned)) | None => self.unsettled.push(number),
        }
    }

    /// `None` if a universe cannot run it.
    fn settle(&mut self, source: &Source, seed: &str, number: u64) -> Option<Remains> {
        let symmetry = match source {
            Source::Soups(symmetry) => *symmetry,
            Source::Patterns(patterns) => {
                return self.settler.settle(&patterns[number as usize]).ok();
            }
        };
        let rows = symmetry.rows(seed, number).into_iter();
        if let Some(end) = self.settler.settle_rows(symmetry.centre(), rows) {
            return Some(Remains::Run(end));
        }
        let soup = symmetry.soup(self.rule.clone(), seed, number);
        self.settler.settle(&soup).ok()
    }

    /// Moves what it has found into a shard, and returns the work that it took.
    pub(super) fn drain_into(&mut self, shard: &mut Shard) -> u64 {
        shard.add(self.counts.0.values(), &self.unsettled);
        self.counts.0.clear();
        self.unsettled.clear();
        std::mem::take(&mut self.settler.prover().work)
    }
}
