//! A little of a study on built-in data, while the user reads the first screen.
//!
//! A browser compiles wasm properly only once it has run for a while. That would otherwise take a
//! quarter of the first study's time.

use super::cross_validate::Fold;
use super::prepare::Prepare;
use super::read::{Read, SIMULATED_CITY};
use super::settings::AreaSettings;
use crate::run::Task;
use crate::study::input::Source;
use serde::{Deserialize, Serialize};

/// The sample table is read this many times over, which is enough for the browser to take notice.
const COPIES: usize = 8;

#[derive(Serialize, Deserialize)]
pub enum Rehearse {
    Reading,
    Learning,
}

impl Task for Rehearse {
    const NAME: &'static str = "rehearse";
    type Input = AreaSettings;
    type Output = Option<()>;

    fn run(self, settings: &AreaSettings) -> Option<()> {
        let (header, rows) =
            SIMULATED_CITY.split_at(SIMULATED_CITY.iter().position(|&byte| byte == b'\n')? + 1);
        let bytes = [header, &rows.repeat(if matches!(self, Self::Reading) { COPIES } else { 1 })].concat();
        let (areas, _) = Read(settings.clone())
            .run(&vec![Source::File { name: String::new(), bytes: bytes.into() }])
            .ok()?;
        if matches!(self, Self::Learning) {
            let areas = areas.unpack().ok()?;
            Fold { plan: Prepare(0).run(&areas), saved: None }.run(&areas).ok()?;
        }
        Some(())
    }
}
