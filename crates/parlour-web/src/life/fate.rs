//! How a pattern ends, and the objects that it leaves.

use parlour::life::FateSearch;
use parlour::life::fate::Tally;
use serde::Serialize;
use tsify::Tsify;

use crate::Result;

#[derive(Serialize, Tsify)]
pub(super) struct FateReport {
    verdict: String,
    /// Names and counts, the commonest first.
    objects: Vec<(String, u32)>,
}

impl FateReport {
    pub(super) fn new(search: &mut FateSearch) -> Result<Self> {
        let fate = search.run(0)?;
        let mut verdict = match fate.generation() {
            Some(_) => format!("It {fate}."),
            None => {
                let reached = search.generation().brief();
                format!("Its fate is unknown: the search ended at generation {reached}.")
            }
        };
        if let Some(emitter) = search.emitter() {
            verdict += &format!(" It is {emitter}.");
        }
        // A pattern that has not settled has no objects, and its fate says so.
        let objects = search.objects().unwrap_or_default();
        let tallies = Tally::of(&objects);
        let counted = |tally: &Tally| (tally.label().to_owned(), tally.count() as u32);
        let objects = tallies.iter().map(counted).collect();
        Ok(Self { verdict, objects })
    }
}
