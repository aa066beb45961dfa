//! A little of a study on built-in data, while the user reads the first screen.
//!
//! A browser compiles wasm properly only once it has run for a while. That would otherwise take a
//! quarter of the first study's time.

use super::read::{Read, SIMULATED_CITY};
use super::settings::AreaSettings;
use crate::learn::regressor::RegressorSettings;
use crate::run::{Packed, Serial, Task};
use crate::study::input::Source;
use futures::FutureExt;
use serde::{Deserialize, Serialize};

/// The sample table is read this many times over, which is enough for the browser to take notice.
const COPIES: usize = 8;
const TREES: usize = 30;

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
        let file = |copies| {
            vec![Source::File { name: String::new(), bytes: [header, &rows.repeat(copies)].concat().into() }]
        };
        match self {
            Self::Reading => Read(settings.clone()).run(&file(COPIES)).ok().map(drop),
            Self::Learning => {
                let brief = AreaSettings {
                    folds: 3,
                    model: RegressorSettings { trees: Some(TREES), ..settings.model },
                    ..settings.clone()
                };
                super::run(&Serial, &Packed::new(&file(1)).ok()?, &brief).now_or_never()?.ok().map(drop)
            }
        }
    }
}
