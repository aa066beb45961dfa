//! The ranking of single outages.

use super::listing::{Column, Listing, Row};
use super::names::{branch_name, generator_name};
use super::words::more_load;
use crate::grid::case::Case;
use crate::grid::headroom::Element;
use crate::grid::outages::{Outage, Outcome};
use crate::report::figure::palette::Tone;
use crate::report::figure::{Body, Figure, Part};
use crate::report::format::{capitalised, count, counted, fixed, list, significant};
use crate::study::grid::sweep::Ranking;
use crate::study::grid::trace::System;

const BARS: usize = 7;
/// How many are named before "and others".
const NAMED: usize = 3;

/// The numbers of the buses that a branch outage separates: two, or a three-winding transformer's three.
pub(super) fn ends(case: &Case, branch: usize) -> Vec<u32> {
    let buses = case.tripping_with(branch).into_iter().flat_map(|winding| case.branches[winding].ends());
    buses.map(|bus| &case.buses[bus]).filter(|bus| !bus.is_star).map(|bus| bus.number).collect()
}

fn outage_name(case: &Case, outage: Outage) -> String {
    match outage {
        Outage::Branch(branch) if case.buses[case.branches[branch].to].is_star => {
            let buses: Vec<String> = ends(case, branch).iter().map(u32::to_string).collect();
            trf!("transformer\u{a0}{} (circuit {})", buses.join("–"), case.branches[branch].circuit)
        }
        Outage::Branch(branch) => trf!("branch\u{a0}{}", branch_name(case, branch)),
        Outage::Generator(unit) => trf!("generator at {}", generator_name(case, unit)),
    }
}

fn some_of(names: impl Iterator<Item = String> + Clone) -> String {
    let rest = names.clone().count().saturating_sub(NAMED);
    // A line must not break inside a branch's name.
    let names = names.map(|name| name.replace('–', "–\u{2060}"));
    list(names.take(NAMED).chain((rest > 0).then(|| trf!("{} more", count(rest)))), tr!("and"))
}

fn outcome_name(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Margin { weakest_bus, .. } => trf!("Weakest is bus {weakest_bus}"),
        Outcome::Islanded { buses, load_mw } => {
            trf!(
                "Islands bus {}, with {}\u{a0}MW",
                some_of(buses.iter().map(u32::to_string)),
                significant(*load_mw)
            )
        }
        Outcome::NoSolution => tr!("No solution at the base load").into(),
        Outcome::Untraced { lambda } => trf!("Not traced past λ\u{a0}=\u{a0}{}", fixed(*lambda, 4)),
        Outcome::LastSlack => tr!("Not studied: it holds the slack bus").into(),
    }
}

/// The sentence for the answer.
pub(super) fn worst(case: &Case, ranking: &Ranking) -> Option<String> {
    let unsolved =
        ranking.iter().filter(|pair| pair.1 == Outcome::NoSolution).map(|pair| outage_name(case, pair.0));
    if unsolved.clone().next().is_some() {
        return Some(trf!(
            "A single outage can leave no solution even at the base load: {}.",
            some_of(unsolved)
        ));
    }
    let (outage, lambda) = ranking.iter().find_map(|(outage, outcome)| Some((*outage, outcome.lambda()?)))?;
    let drops_load =
        ranking.iter().any(|pair| matches!(pair.1, Outcome::Islanded { load_mw, .. } if load_mw > 0.0));
    let scope = if drops_load {
        tr!("Some single outages cut load off. The worst of the others")
    } else {
        tr!("The worst single outage")
    };
    Some(trf!("{scope}, {}, leaves a margin of {}.", outage_name(case, outage), more_load(lambda)))
}

pub fn summary(case: &Case, ranking: &Ranking) -> Vec<String> {
    let named = |what: &str, is_meant: fn(&Outcome) -> bool| {
        let names =
            ranking.iter().filter(move |pair| is_meant(&pair.1)).map(|pair| outage_name(case, pair.0));
        names.clone().next().map(|_| trf!("{what} ({}): {}.", count(names.clone().count()), some_of(names)))
    };
    let method = trf!(
        "Each branch and generator was taken out in turn, {} in all, and the network traced to its collapse again. The slack bus makes up a lost generator’s power.",
        counted(ranking.len(), tr!("outage")),
    );
    let groups = [
        named(tr!("No solution at the base load"), |outcome| *outcome == Outcome::NoSolution),
        named(tr!("A bus is islanded"), |outcome| matches!(outcome, Outcome::Islanded { .. })),
        named(tr!("Not traced to the end"), |outcome| matches!(outcome, Outcome::Untraced { .. })),
    ];
    [method].into_iter().chain(groups.into_iter().flatten()).collect()
}

pub fn least_margins(system: &System, ranking: &Ranking) -> Figure {
    let part = |label: String, lambda: f64, tone| Part {
        label,
        value: 100.0 * (lambda - 1.0),
        tone,
        detail: more_load(lambda),
    };
    let margins = ranking.iter().filter_map(|(outage, outcome)| {
        let name = capitalised(&outage_name(&system.case, *outage));
        match outcome {
            Outcome::NoSolution => {
                Some(Part { detail: tr!("No solution").into(), ..part(name, 1.0, Tone::Vermilion) })
            }
            _ => Some(part(name, outcome.lambda()?, Tone::Vermilion)),
        }
    });
    let intact = part(tr!("No outage").into(), system.curve.critical_sample().lambda, Tone::Grey);
    let parts: Vec<Part> = margins.take(BARS).chain([intact]).collect();
    Figure {
        title: tr!("The outages that leave the least margin").into(),
        legend: Vec::new(),
        body: Body::bars(parts, tr!("Margin to collapse (%)")),
    }
}

/// That of the branches, and that of the generators.
pub fn listings(system: &System, ranking: &Ranking) -> [Listing; 2] {
    let system = system.clone();
    let row = move |(outage, outcome): &(Outage, Outcome)| Row {
        cells: vec![
            capitalised(&outage_name(&system.case, *outage)).into(),
            outcome_name(outcome).into(),
            outcome.lambda().into(),
            outcome.lambda().map(|lambda| system.curve.added_mw(lambda)).into(),
        ],
        element: Some(match *outage {
            Outage::Branch(branch) => Element::Branch(branch),
            Outage::Generator(unit) => Element::Generator(unit),
        }),
    };
    let columns = [
        Column::text(tr!("Outage")),
        Column::text(tr!("Outcome")),
        Column::number("λ", 4),
        Column::number(tr!("Margin (MW)"), 1),
    ];
    [(tr!("Branch outages"), true), (tr!("Generator outages"), false)].map(|(title, of_branches)| {
        let own = ranking.iter().filter(|pair| matches!(pair.0, Outage::Branch(_)) == of_branches);
        Listing::new(title, columns, own.cloned().collect(), row.clone())
    })
}
