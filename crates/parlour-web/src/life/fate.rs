//! How a pattern ends, and the objects that it leaves.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use parlour::life::{FateSearch, fate::FateOptions};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::UNIVERSE_OPTIONS;
use crate::Result;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct FateReport {
    is_done: bool,
    /// The share of the budget that is spent.
    share: f64,
    verdict: String,
    /// Names and counts, the commonest first.
    objects: Vec<(String, u32)>,
}

#[wasm_bindgen]
struct Fate(FateSearch);

#[wasm_bindgen]
impl Fate {
    #[wasm_bindgen(constructor)]
    pub fn new(pattern: &str) -> Result<Self> {
        let options = FateOptions::new().universe(UNIVERSE_OPTIONS);
        Ok(Self(FateSearch::with_options(&pattern.parse()?, options)?))
    }

    pub fn run(&mut self) -> Result<Ts<FateReport>> {
        let fate = self.0.run(FateSearch::FRAME_BUDGET)?;
        let share = self.0.work() as f64 / FateSearch::DEFAULT_BUDGET as f64;
        let mut counts = BTreeMap::new();
        // A pattern that has not settled has no objects, and its fate says so.
        for object in self.0.objects().unwrap_or_default() {
            let name = object.name().or(object.apgcode()).unwrap_or("unnamed");
            *counts.entry(name.to_owned()).or_default() += 1;
        }
        let mut objects = Vec::from_iter(counts);
        objects.sort_by_key(|&(_, count)| Reverse(count));
        let report = FateReport {
            is_done: self.0.is_done() || share >= 1.0,
            share,
            verdict: fate.to_string(),
            objects,
        };
        Ok(report.into_ts()?)
    }
}
