//! The one-line diagram at one loading: of a whole network, or of the part around one bus.

use super::names::{branch_name, bus_name, system_name};
use crate::grid::case::{Branch, BusKind, Case};
use crate::grid::headroom::Element;
use crate::grid::layout;
use crate::grid::network::Control;
use crate::grid::state::{Flow, State};
use crate::grid::topology::{nearest, neighbours};
use crate::numeric::order::sorted_by_key;
use crate::numeric::stats::extremes;
use crate::report::figure::diagram::{Diagram, Link, LinkKind, Node, Shape};
use crate::report::figure::one_line::BranchMark;
use crate::report::figure::palette::Tone;
use crate::report::figure::{Body, Figure, Key, Style};
use crate::report::format::{decimals_for, fixed, significant};
use crate::study::grid::trace::System;
use num_complex::Complex64;

/// Up to this many buses, the diagram has their symbols. Past it, they are dots.
pub const MOST_SYMBOLS: usize = 130;
/// Up to this many, it also has each voltage and flow in figures.
pub const MOST_FIGURES: usize = 60;
pub const NEIGHBOURHOOD: usize = 24;
/// In CSS pixels, the room that a branch needs with figures and without.
const BRANCH_LENGTHS: [f64; 2] = [84.0, 60.0];
const OVERVIEW_HEIGHT: f64 = 620.0;

/// From the highest, the least voltage of each colour.
fn voltage_bands() -> [(f64, Tone, &'static str); 4] {
    [
        (1.100_001, Tone::Purple, tr!("Above 1.1 pu")),
        (0.95, Tone::Blue, tr!("0.95 to 1.1 pu")),
        (0.9, Tone::Amber, tr!("0.9 to 0.95 pu")),
        (0.0, Tone::Vermilion, tr!("Below 0.9 pu")),
    ]
}

/// The buses that a diagram shows, and where. It is the same at every loading.
#[derive(PartialEq)]
pub struct Sheet {
    buses: Vec<usize>,
    places: Vec<[f32; 2]>,
    centre: Option<usize>,
}

impl Sheet {
    pub fn whole(system: &System) -> Self {
        Self { buses: (0..system.places.len()).collect(), places: system.places.to_vec(), centre: None }
    }

    pub fn around(case: &Case, centre: usize) -> Self {
        let links = case.branches.iter().map(Branch::ends);
        let near = nearest(&neighbours(case.buses.len(), links.clone()), centre, NEIGHBOURHOOD);
        let buses: Vec<usize> = near.into_iter().map(|found| found.0).collect();
        let on_sheet = |bus: usize| buses.iter().position(|&other| other == bus);
        let links: Vec<_> = links.filter_map(|[from, to]| Some([on_sheet(from)?, on_sheet(to)?])).collect();
        Self { places: layout::place(buses.len(), &links), buses, centre: Some(centre) }
    }
}

/// What a click on the diagram picked. Its rows are the buses, and then the branches.
pub fn picked(case: &Case, row: usize) -> Element {
    row.checked_sub(case.buses.len()).map_or(Element::Bus(row), Element::Branch)
}

pub fn figure(system: &System, sheet: &Sheet, state: &State) -> Figure {
    let drawing = Drawing::new(system, sheet, state);
    let spans = [0, 1].map(|axis| extremes(sheet.places.iter().map(|place| f64::from(place[axis]))));
    let share = |place: [f32; 2], axis: usize| match spans[axis] {
        (low, high) if high - low > 0.1 => (f64::from(place[axis]) - low) / (high - low),
        _ => 0.5,
    };
    let nodes = sheet
        .buses
        .iter()
        .zip(&sheet.places)
        .map(|(&bus, &place)| drawing.node(bus, [0, 1].map(|axis| share(place, axis))));
    let (nodes, links) = drawing.weakest_on_top(nodes.collect(), drawing.links());
    let branch_length = BRANCH_LENGTHS[usize::from(!drawing.has_figures)];
    let [least_width, height] = match drawing.has_symbols {
        true => spans.map(|(low, high)| (branch_length * (high - low)).min(2_400.0) + 90.0),
        false => [0.0, OVERVIEW_HEIGHT],
    };
    let subject = sheet.centre.map_or(trf!("of {}", system_name(&system.name)), |bus| {
        trf!("around bus\u{a0}{}", system.case.buses[bus].number)
    });
    Figure {
        title: trf!("One-line diagram {subject}, at λ\u{a0}=\u{a0}{}", fixed(state.lambda, 3)),
        legend: drawing.legend(&links),
        body: Body::Diagram(Diagram { nodes, links, least_width, height, margins: [44.0, 30.0] }),
    }
}

fn power(what: &str, power: Complex64) -> String {
    // Rounding leaves a trace where there is none.
    let [p, q] = [power.re, power.im].map(|part| significant(if part.abs() < 1e-6 { 0.0 } else { part }));
    trf!("{what}: {p} MW, {q} Mvar")
}

struct Drawing<'a> {
    case: &'a Case,
    sheet: &'a Sheet,
    state: &'a State,
    weakest: u32,
    /// For each bus with a generator in service.
    outputs: Vec<Option<Complex64>>,
    flows: Vec<Option<Flow>>,
    /// The flows at the collapse, against which widths are scaled so that they grow with λ.
    heaviest: Vec<Option<Flow>>,
    has_symbols: bool,
    has_figures: bool,
}

impl<'a> Drawing<'a> {
    fn new(system: &'a System, sheet: &'a Sheet, state: &'a State) -> Self {
        let (case, curve) = (&*system.case, &system.curve);
        let (balances, mut outputs) = (state.generation(case), vec![None; case.buses.len()]);
        case.running_generators().for_each(|unit| outputs[unit.bus] = Some(balances[unit.bus]));
        Self {
            case,
            sheet,
            state,
            weakest: curve.weakest_bus,
            outputs,
            flows: state.flows(case),
            heaviest: curve.states[curve.critical_state].flows(case),
            has_symbols: sheet.buses.len() <= MOST_SYMBOLS,
            has_figures: sheet.buses.len() <= MOST_FIGURES,
        }
    }

    fn generator(&self, bus: usize) -> Option<(Tone, &'static str)> {
        self.outputs[bus].map(|_| match self.state.limit(bus) {
            _ if self.case.buses[bus].kind == BusKind::Slack => (Tone::Ink, tr!("Slack generator")),
            Some(Control::AtMax) => (Tone::Vermilion, tr!("Generator at its upper reactive limit")),
            Some(_) => (Tone::Vermilion, tr!("Generator at its lower reactive limit")),
            None => (Tone::Green, tr!("Generator")),
        })
    }

    fn node(&self, bus: usize, at: [f64; 2]) -> Node {
        let (voltage, generator, load) =
            (self.state.voltage(bus), self.generator(bus), self.state.load(self.case, bus));
        let tone = voltage
            .and_then(|voltage| voltage_bands().into_iter().find(|band| voltage >= band.0))
            .map_or(Tone::Grey, |band| band.1);
        let (number, has_load) = (self.case.buses[bus].number, load.re != 0.0 || load.im != 0.0);
        let (shape, label) = if self.case.buses[bus].is_star {
            (Shape::Dot { radius: 2.0, row: bus }, Vec::new())
        } else if self.has_symbols {
            let figures = voltage.filter(|_| self.has_figures).map(|voltage| fixed(voltage, 3));
            let shape = Shape::Bus { generator: generator.map(|kind| kind.0), has_load, row: bus };
            (shape, [number.to_string()].into_iter().chain(figures).collect())
        } else if number == self.weakest {
            (Shape::Dot { radius: 6.0, row: bus }, vec![trf!("Weakest: {number}")])
        } else {
            let radius = (70.0 / (self.sheet.buses.len() as f64).sqrt()).max(1.5);
            (
                Shape::Dot { radius: if tone == Tone::Blue { radius } else { radius + 1.0 }, row: bus },
                Vec::new(),
            )
        };
        let level = voltage.zip(self.state.angle_degrees(bus));
        let details = [
            Some(bus_name(self.case, bus)),
            level.is_none().then(|| tr!("No supply").into()),
            (has_load && self.has_symbols).then(|| power(tr!("Load"), load)),
            generator.zip(self.outputs[bus]).map(|(kind, output)| power(kind.1, output)),
        ];
        Node { at, shape, tone, label, voltage: level, details: details.into_iter().flatten().collect() }
    }

    fn links(&self) -> Vec<Link> {
        let mut on_sheet = vec![None; self.case.buses.len()];
        self.sheet.buses.iter().enumerate().for_each(|(index, &bus)| on_sheet[bus] = Some(index));
        let ends_of = |(index, branch): (usize, &Branch)| {
            let (a, b) = (on_sheet[branch.from]?, on_sheet[branch.to]?);
            Some(([a.min(b), a.max(b)], index))
        };
        let drawn =
            sorted_by_key(self.case.branches.iter().enumerate().filter_map(ends_of).collect(), |pair| pair.0);
        let heaviest = drawn.iter().filter_map(|&(_, branch)| self.heaviest[branch]);
        let most = heaviest.map(|flow| flow.ends[0].re.abs()).fold(f64::MIN_POSITIVE, f64::max);
        let mut links = Vec::new();
        for circuits in drawn.chunk_by(|a, b| a.0 == b.0) {
            for (lane, &(ends, branch)) in circuits.iter().enumerate() {
                let flow = self.flows[branch];
                // Where it leaves the link's first end.
                let sent = flow.map(|flow| {
                    flow.ends[usize::from(self.sheet.buses[ends[0]] != self.case.branches[branch].from)].re
                });
                let is_overloaded = flow
                    .zip(self.case.branches[branch].rating)
                    .is_some_and(|(flow, rating)| flow.mva() > rating);
                let weight = sent.map_or(0.0, |sent| (sent.abs() / most).sqrt().min(1.3));
                let tone = if is_overloaded { Tone::Vermilion } else { Tone::Grey };
                let lane = lane as f64 - (circuits.len() - 1) as f64 / 2.0;
                if self.has_symbols {
                    let kind = LinkKind::Branch(Box::new(self.mark(branch, sent, lane, most)));
                    links.push(Link { ends, tone, width: 0.8 + 3.4 * weight, kind });
                } else if flow.is_some() {
                    links.push(Link { ends, tone, width: 0.3 + 2.0 * weight, kind: LinkKind::Line });
                }
            }
        }
        links
    }

    fn mark(&self, index: usize, sent: Option<f64>, lane: f64, most: f64) -> BranchMark {
        let branch = &self.case.branches[index];
        let mut details = vec![trf!("Branch {}", branch_name(self.case, index))];
        match self.flows[index] {
            Some(flow) => {
                let from = trf!("From bus {}", self.case.buses[branch.from].number);
                details.extend([power(&from, flow.ends[0]), power(tr!("Loss"), flow.loss())]);
                details.extend(branch.rating.map(|rating| {
                    trf!("{} % of its {} MVA", fixed(100.0 * flow.mva() / rating, 0), significant(rating))
                }));
            }
            None => details.push(tr!("Carries nothing").into()),
        }
        // The sending end carries the loss too.
        let larger = self.flows[index].map(|flow| flow.ends[0].re.max(flow.ends[1].re));
        BranchMark {
            is_transformer: branch.tap.is_some() || branch.shift_degrees != 0.0,
            flow_mw: sent,
            label: larger.filter(|_| self.has_figures).map(|mw| fixed(mw, decimals_for(most, 3))),
            lane,
            details,
            row: self.case.buses.len() + index,
        }
    }

    /// Among thousands of dots, those in trouble must not be covered.
    fn weakest_on_top(&self, nodes: Vec<Node>, mut links: Vec<Link>) -> (Vec<Node>, Vec<Link>) {
        let mut nodes: Vec<(usize, Node)> = nodes.into_iter().enumerate().collect();
        nodes = sorted_by_key(nodes, |(_, node)| {
            (!node.label.is_empty(), node.tone != Tone::Blue, node.tone == Tone::Vermilion)
        });
        let mut moved_to = vec![0; nodes.len()];
        nodes.iter().enumerate().for_each(|(new, (old, _))| moved_to[*old] = new);
        links.iter_mut().for_each(|link| link.ends = link.ends.map(|end| moved_to[end]));
        (nodes.into_iter().map(|pair| pair.1).collect(), links)
    }

    fn legend(&self, links: &[Link]) -> Vec<Key> {
        let bands = voltage_bands().into_iter().map(|(_, tone, label)| (label, tone, Style::Square));
        let symbols = [
            (tr!("Slack generator"), Tone::Ink, Style::Ring),
            (tr!("Generator"), Tone::Green, Style::Ring),
            (tr!("At a reactive limit"), Tone::Vermilion, Style::Ring),
            (tr!("Load"), Tone::Muted, Style::Triangle),
        ];
        let is_open = |link: &Link| matches!(&link.kind, LinkKind::Branch(mark) if mark.flow_mw.is_none());
        let branches = [
            Some((
                if self.has_figures { tr!("Flow (MW)") } else { tr!("Flow (thicker is more)") },
                Tone::Grey,
                Style::Line,
            )),
            links.iter().any(|link| link.tone == Tone::Vermilion).then_some((
                tr!("Above its rating"),
                Tone::Vermilion,
                Style::Line,
            )),
            links.iter().any(is_open).then_some((tr!("Switched out"), Tone::Grey, Style::Guide)),
        ];
        let keys = bands
            .chain(symbols.into_iter().filter(|_| self.has_symbols))
            .chain(branches.into_iter().flatten());
        keys.map(|(label, tone, style)| Key::new(label, tone, style)).collect()
    }
}
