use centuria_engine::analysis::forecast;
use centuria_engine::battle::Battle;
use wasm_bindgen::prelude::*;

use crate::boundary::*;

/// A forecast. Each worker has one to fight battles, and the page one to add them up.
#[wasm_bindgen]
pub struct Forecasting {
    forecaster: forecast::Forecaster,
    runs: Vec<forecast::Run>,
}

#[wasm_bindgen]
impl Forecasting {
    #[wasm_bindgen(constructor)]
    pub fn new(snapshot: &str, seed: Option<u32>) -> Answer<Self> {
        let battle = Battle::load(snapshot).map_err(refuse)?;
        Ok(Self {
            forecaster: forecast::Forecaster::new(&battle, seed_or_fresh(seed)?).map_err(refuse)?,
            runs: Vec::new(),
        })
    }

    /// Fights the battles with these indices, and gives their results for `add`.
    pub fn fight(&mut self, first: u32, battles: u32) -> Vec<u32> {
        let mut numbers = Vec::new();
        (first..first.saturating_add(battles)).for_each(|index| numbers.extend(self.forecaster.run(index).numbers()));
        numbers
    }

    pub fn add(&mut self, fought: &[u32]) {
        self.runs.extend(self.forecaster.runs_from(fought));
    }

    #[wasm_bindgen(unchecked_return_type = "Forecast")]
    pub fn result(&self) -> Answer {
        write(&self.forecaster.summarise(&self.runs))
    }
}
