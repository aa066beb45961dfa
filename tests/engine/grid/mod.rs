mod case_files;
mod continuation;
mod references;
mod study;

use losslab::grid::error::GridError;
use losslab::grid::limits::QLimits;
use losslab::study::fields::{Method, Settings};
use losslab::study::grid::settings::GridSettings;
use losslab::study::grid::trace::System;

fn trace(text: &str, q_limits: QLimits) -> Result<System, GridError> {
    System::trace("", None, text, &GridSettings { q_limits, ..Settings::preset(Method::Recommended) })
}

/// A slack bus feeding a load through a lossless line of reactance 0.2 pu.
fn two_buses(p_mw: f64, q_mvar: f64) -> String {
    format!(
        "function mpc = two\nmpc.baseMVA = 100;\n\
         mpc.bus = [\n1 3 0 0 0 0 1 1 0 230;\n2 1 {p_mw} {q_mvar} 0 0 1 1 0 230;\n];\n\
         mpc.gen = [1 0 0 99 -99 1 100 1];\n\
         mpc.branch = [\n1 2 0 0.2 0 0 0 0 0 0 1;\n];\n"
    )
}
