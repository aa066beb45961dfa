//! The usable headroom: where each kind of limit is first broken.

use super::names::{branch_name, generator_name};
use crate::grid::case::Case;
use crate::grid::headroom::{Breach, Element, Finding, Limit};
use crate::numeric::order::sorted_by;
use crate::report::format::{ABSENT, capitalised, count, decimals_for, fixed, significant};
use crate::report::summary::{Card, TextTable};
use crate::run::Stage;
use crate::study::grid::trace::System;

/// Such as "bus 14 is below 0.94 pu".
pub fn breach_name(case: &Case, limit: Limit, breach: &Breach) -> String {
    let (bound, number) = (short(breach.bound), |bus: usize| case.buses[bus].number);
    match breach.element {
        Element::Bus(bus) => {
            let side = if limit == Limit::LowVoltage { tr!("below") } else { tr!("above") };
            trf!("bus\u{a0}{} is {side} {bound}\u{a0}pu", number(bus))
        }
        Element::Branch(branch) => {
            trf!("branch\u{a0}{} is above {bound}\u{a0}MVA", branch_name(case, branch))
        }
        Element::Generator(unit) => {
            trf!("the generator at {} is above {bound}\u{a0}MW", generator_name(case, unit))
        }
        Element::Slack(bus) => trf!("slack bus\u{a0}{} is above {bound}\u{a0}MW", number(bus)),
    }
}

/// Without zeros at the end, as its file has it.
fn short(bound: f64) -> String {
    fixed(bound, decimals_for(bound, 4).max(1)).trim_end_matches('0').trim_end_matches('.').into()
}

fn limit_name(limit: Limit) -> &'static str {
    match limit {
        Limit::LowVoltage => tr!("Low voltage"),
        Limit::HighVoltage => tr!("High voltage"),
        Limit::Rating => tr!("Branch rating"),
        Limit::Generation => tr!("Generator’s maximum"),
    }
}

pub fn card(system: &System) -> Card {
    let curve = &system.curve;
    let row = |what: String, lambda: Option<f64>| match lambda {
        Some(lambda) => vec![what, fixed(lambda, 4), significant(curve.added_mw(lambda))],
        None => vec![what, ABSENT.into(), ABSENT.into()],
    };
    let mut breaches: Vec<(String, Option<f64>)> =
        curve.headroom.iter().flat_map(|finding| breaches(&system.case, finding)).collect();
    breaches.push((tr!("Voltage collapse").into(), Some(curve.critical_sample().lambda)));
    breaches = sorted_by(breaches, |a, b| a.1.unwrap_or(f64::MAX).total_cmp(&b.1.unwrap_or(f64::MAX)));
    let rows = breaches.into_iter().map(|(what, lambda)| row(what, lambda));
    let note = tr!(
        "The usable headroom ends at the first of these, except that a voltage which is already too high at the base load does not count. \
         Each bus has its file’s voltage band, or 0.9 to 1.1\u{a0}pu, unless you set one here."
    );
    Card::table(
        Stage::Trace,
        TextTable::new(tr!("What is broken first"), [tr!("Limit"), "λ", tr!("More load (MW)")], rows),
    )
    .note(note)
    .settings(&["v_min", "v_max"])
}

fn breaches(case: &Case, finding: &Finding) -> Vec<(String, Option<f64>)> {
    let named = |breach: &Breach| capitalised(&breach_name(case, finding.limit, breach));
    let others = match finding.broken_at_base {
        ..=1 => String::new(),
        all => trf!(" (and {}\u{a0}more)", count(all - 1)),
    };
    let at_base = finding.worst_at_base.map(|breach| (trf!("{} already{others}", named(&breach)), Some(1.0)));
    let next = finding.next.map(|breach| (named(&breach), Some(breach.lambda)));
    let never = trf!(
        "{}: {}",
        limit_name(finding.limit),
        if finding.watched == 0 { tr!("none is given") } else { tr!("not reached") }
    );
    let never = (at_base.is_none() && next.is_none()).then_some((never, None));
    [at_base, next, never].into_iter().flatten().collect()
}
