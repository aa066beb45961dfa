//! The form in which an edit is typed.

use crate::grid::case::Case;
use crate::grid::edits::Edit;
use crate::grid::headroom::Element;
use crate::report::format::decimals_for;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    TripBranch,
    TripGenerator,
    Capacitor,
    Load,
    Grow,
}

impl Kind {
    pub const ALL: [Self; 5] =
        [Self::TripBranch, Self::TripGenerator, Self::Capacitor, Self::Load, Self::Grow];

    pub fn name(self) -> &'static str {
        match self {
            Self::TripBranch => tr!("Trip a branch"),
            Self::TripGenerator => tr!("Trip a generator"),
            Self::Capacitor => tr!("Add a capacitor"),
            Self::Load => tr!("Change a load"),
            Self::Grow => tr!("Choose where load grows"),
        }
    }

    pub fn labels(self) -> Vec<&'static str> {
        match self {
            Self::TripBranch => vec![tr!("From bus"), tr!("To bus"), tr!("Circuit, if several")],
            Self::TripGenerator => vec![tr!("Bus"), tr!("Unit, if several")],
            Self::Capacitor => vec![tr!("Bus"), tr!("Mvar at 1 pu")],
            Self::Load => vec![tr!("Bus"), "MW", "Mvar"],
            Self::Grow => vec![tr!("Buses, such as 9, 12-14")],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    pub kind: Kind,
    /// One for each of the kind's labels.
    pub texts: [String; 3],
}

impl Form {
    /// Filled in for `bus`, or for the branch or generator nearest to hand.
    pub fn at_bus(kind: Kind, case: &Case, bus: usize) -> Self {
        let number = case.buses[bus].number;
        let edit = match kind {
            Kind::TripBranch => {
                let touches = |branch: &_| case.conducts(branch) && branch.ends().contains(&bus);
                case.branches.iter().position(touches).map(|branch| Edit::trip_branch(case, branch))
            }
            Kind::TripGenerator => {
                let running = (0..case.generators.len()).filter(|&unit| case.generators[unit].in_service);
                // The first is usually the slack bus's, which cannot be spared.
                let unit =
                    running.clone().find(|&unit| case.generators[unit].bus == bus).or(running.clone().nth(1));
                unit.map(|unit| Edit::trip_generator(case, unit))
            }
            Kind::Capacitor => {
                let loads = case.buses.iter().map(|bus| bus.p_load.abs()).filter(|&load| load > 0.0);
                let usual = loads.clone().sum::<f64>() / loads.count().max(1) as f64;
                Some(Edit::Capacitor { bus: number, mvar: rounded(usual / 2.0, 1) })
            }
            Kind::Load => {
                let [mw, mvar] =
                    [case.buses[bus].p_load, case.buses[bus].q_load].map(|load| rounded(load, 6));
                Some(Edit::Load { bus: number, mw, mvar })
            }
            Kind::Grow => Some(Edit::Grow(vec![[number; 2]])),
        };
        Self::showing(kind, edit)
    }

    /// The form after `element` is picked. For a bus, it stays of its kind if it can.
    pub fn picking(&self, case: &Case, element: Element) -> Self {
        match element {
            Element::Branch(branch) => Self::showing(Kind::TripBranch, Some(Edit::trip_branch(case, branch))),
            Element::Generator(unit) => {
                Self::showing(Kind::TripGenerator, Some(Edit::trip_generator(case, unit)))
            }
            Element::Bus(bus) | Element::Slack(bus) => {
                let generates = case.running_generators().any(|unit| unit.bus == bus);
                let fits = self.kind != Kind::TripBranch && (generates || self.kind != Kind::TripGenerator);
                Self::at_bus(if fits { self.kind } else { Kind::Capacitor }, case, bus)
            }
        }
    }

    fn showing(kind: Kind, edit: Option<Edit>) -> Self {
        let text = edit.map(|edit| edit.to_string()).unwrap_or_default();
        let text = if kind == Kind::TripBranch { text.replace('-', ":") } else { text };
        let mut parts = text.split(':').skip(1).map(String::from);
        Self { kind, texts: std::array::from_fn(|_| parts.next().unwrap_or_default()) }
    }

    /// `None` where a field is not filled in rightly.
    pub fn edit(&self) -> Option<Edit> {
        let [first, second, third] = self.texts.each_ref().map(|text| text.trim().replace(['–', '−'], "-"));
        // A decimal comma is fine, but "1,000" could be either.
        let number = |text: &str| match text.split_once(',') {
            Some((_, rest)) if rest.len() == 3 => None,
            _ => Some(text.replace(',', ".")),
        };
        let text = match self.kind {
            // A branch is named as 2-3 everywhere else, so it may be typed so.
            Kind::TripBranch if first.contains('-') => format!("trip:{first}:{third}"),
            Kind::TripBranch => format!("trip:{first}-{second}:{third}"),
            Kind::TripGenerator => format!("gen:{first}:{second}"),
            Kind::Capacitor => format!("cap:{first}:{}", number(&second)?),
            Kind::Load => format!("load:{first}:{}:{}", number(&second)?, number(&third)?),
            Kind::Grow => {
                let spans = first.split('-').map(str::trim).collect::<Vec<_>>().join("-");
                let spans: Vec<&str> = spans.split([',', ';', ' ']).filter(|span| !span.is_empty()).collect();
                format!("grow:{}", spans.join(":"))
            }
        };
        text.trim_end_matches(':').parse().ok()
    }
}

fn rounded(value: f64, digits: i32) -> f64 {
    format!("{value:.*}", decimals_for(value, digits)).parse().unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{builtin::Builtin, formats};

    #[test]
    fn every_suggestion_is_a_valid_edit() {
        let case = formats::read("", Builtin::Ieee14.matpower_text()).unwrap().case;
        let found = Kind::ALL.map(|kind| Form::at_bus(kind, &case, 3).edit().unwrap().to_string());
        assert_eq!(found, ["trip:2-4", "gen:2", "cap:4:12", "load:4:47.8:-3.9", "grow:4"]);
    }

    #[test]
    fn typing_is_forgiven_but_never_guessed() {
        let typed = |kind, texts: [&str; 3]| {
            Form { kind, texts: texts.map(String::from) }.edit().map(|edit| edit.to_string())
        };
        assert_eq!(typed(Kind::Load, [" 9", "2,5", "−1"]).unwrap(), "load:9:2.5:-1");
        assert_eq!(typed(Kind::Grow, ["9, 12 – 14", "", ""]).unwrap(), "grow:9:12-14");
        for texts in [["9", "1,000", "0"], ["9", "", "0"], ["x", "1", "1"], ["9", "nan", "1"]] {
            assert_eq!(typed(Kind::Load, texts), None);
        }
    }
}
