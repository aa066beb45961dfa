//! Changes to a case, and the text that holds them in the address: `trip:1-5,cap:14:20`.

use super::case::{Case, Generator};
use super::error::GridError;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// Past any real load or capacitor, in MW or Mvar.
const LARGEST_POWER: f64 = 1e7;

/// Buses go by their numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// Without a circuit, the first in service.
    TripBranch { ends: [u32; 2], circuit: Option<String> },
    /// Without an ID, every generator of the bus. The slack bus makes up their power.
    TripGenerator { bus: u32, id: Option<String> },
    /// Mvar at 1 pu. A negative size is a reactor.
    Capacitor { bus: u32, mvar: f64 },
    /// The bus's new load at λ = 1.
    Load { bus: u32, mw: f64, mvar: f64 },
    /// Load grows only in these ranges of buses. The last such edit counts.
    Grow(Vec<[u32; 2]>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Edits(pub Vec<Edit>);

/// A circuit's or a generator's ID, in characters that an address can hold.
pub fn key(id: &str) -> String {
    let written = |c: char| match c.is_ascii_alphanumeric() {
        true => c.to_ascii_uppercase().to_string(),
        false => format!("_{:X}", u32::from(c)),
    };
    id.chars().map(written).collect()
}

impl Edits {
    pub fn apply(&self, case: &mut Case) -> Result<(), GridError> {
        let is_growth = |edit: &&Edit| matches!(edit, Edit::Grow(_));
        let in_order = self.0.iter().filter(|edit| !is_growth(edit)).chain(self.0.iter().rfind(is_growth));
        in_order.into_iter().try_for_each(|edit| {
            edit.apply(case).ok_or_else(|| GridError::NoSuchElement { edit: edit.to_string() })
        })
    }
}

impl Edit {
    pub fn trip_branch(case: &Case, index: usize) -> Self {
        let branch = &case.branches[index];
        let joins = |ends: [usize; 2]| ends == branch.ends() || ends == [branch.to, branch.from];
        let has_parallel = case.branches.iter().filter(|other| joins(other.ends())).count() > 1;
        let ends = branch.ends().map(|bus| case.buses[bus].number);
        Self::TripBranch { ends, circuit: has_parallel.then(|| key(&branch.circuit)) }
    }

    pub fn trip_generator(case: &Case, index: usize) -> Self {
        let Generator { bus, id, .. } = &case.generators[index];
        let has_company = case.generators.iter().filter(|other| other.bus == *bus).count() > 1;
        Self::TripGenerator { bus: case.buses[*bus].number, id: has_company.then(|| key(id)) }
    }

    /// `None` where the case has no such element in service.
    fn apply(&self, case: &mut Case) -> Option<()> {
        let matches =
            |wanted: &Option<String>, id: &str| wanted.as_ref().is_none_or(|wanted| *wanted == key(id));
        match self {
            Self::TripBranch { ends, circuit } => {
                let [a, b] = [case.bus_index(ends[0])?, case.bus_index(ends[1])?];
                let found = case.branches.iter().position(|branch| {
                    branch.in_service
                        && [[a, b], [b, a]].contains(&branch.ends())
                        && matches(circuit, &branch.circuit)
                })?;
                case.tripping_with(found)
                    .into_iter()
                    .for_each(|index| case.branches[index].in_service = false);
            }
            Self::TripGenerator { bus, id } => {
                let bus = case.bus_index(*bus)?;
                let is_meant = |unit: &Generator| unit.in_service && unit.bus == bus && matches(id, &unit.id);
                case.generators.iter().find(|unit| is_meant(unit))?;
                case.generators
                    .iter_mut()
                    .filter(|unit| is_meant(unit))
                    .for_each(|unit| unit.in_service = false);
            }
            Self::Capacitor { bus, mvar } => {
                let bus = case.bus_index(*bus)?;
                case.buses[bus].b_shunt += mvar;
            }
            Self::Load { bus, mw, mvar } => {
                let bus = case.bus_index(*bus)?;
                (case.buses[bus].p_load, case.buses[bus].q_load) = (*mw, *mvar);
            }
            Self::Grow(ranges) => grow_only(ranges, case)?,
        }
        Some(())
    }
}

/// Generators keep their shares of the added load, so they grow more slowly than it does.
fn grow_only(ranges: &[[u32; 2]], case: &mut Case) -> Option<()> {
    let holds = |&[first, last]: &[u32; 2], number: u32| (first..=last).contains(&number);
    ranges.iter().all(|range| case.buses.iter().any(|bus| holds(range, bus.number))).then_some(())?;
    let growing = |case: &Case| case.buses.iter().map(|bus| bus.p_load).sum::<f64>();
    let before = growing(case);
    for bus in case.buses.iter_mut().filter(|bus| !ranges.iter().any(|range| holds(range, bus.number))) {
        bus.p_steady += std::mem::take(&mut bus.p_load);
        bus.q_steady += std::mem::take(&mut bus.q_load);
    }
    case.generation_growth *= if before == 0.0 { 0.0 } else { growing(case) / before };
    Some(())
}

/// `7` or `7-12`.
fn span(text: &str) -> Option<[u32; 2]> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Some([first.parse().ok()?, last.parse().ok()?])
}

impl FromStr for Edit {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let power = |text: &str| text.parse().ok().filter(|power: &f64| power.abs() <= LARGEST_POWER);
        let id = |rest: &[&str]| match rest {
            [] => Some(None),
            [id] if !id.is_empty() && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') => {
                Some(Some(id.to_ascii_uppercase()))
            }
            _ => None,
        };
        let parse = |parts: &[&str]| {
            Some(match *parts {
                ["trip", ends, ref rest @ ..] if ends.contains('-') => {
                    Self::TripBranch { ends: span(ends)?, circuit: id(rest)? }
                }
                ["gen", bus, ref rest @ ..] => Self::TripGenerator { bus: bus.parse().ok()?, id: id(rest)? },
                ["cap", bus, mvar] => Self::Capacitor { bus: bus.parse().ok()?, mvar: power(mvar)? },
                ["load", bus, mw, mvar] => {
                    Self::Load { bus: bus.parse().ok()?, mw: power(mw)?, mvar: power(mvar)? }
                }
                ["grow", ref spans @ ..] if !spans.is_empty() => {
                    Self::Grow(spans.iter().map(|text| span(text)).collect::<Option<_>>()?)
                }
                _ => return None,
            })
        };
        parse(&text.to_ascii_lowercase().split(':').map(str::trim).collect::<Vec<_>>()).ok_or(())
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let suffix = |id: &Option<String>| id.as_ref().map(|id| format!(":{id}")).unwrap_or_default();
        match self {
            Self::TripBranch { ends: [from, to], circuit } => {
                write!(out, "trip:{from}-{to}{}", suffix(circuit))
            }
            Self::TripGenerator { bus, id } => write!(out, "gen:{bus}{}", suffix(id)),
            Self::Capacitor { bus, mvar } => write!(out, "cap:{bus}:{mvar}"),
            Self::Load { bus, mw, mvar } => write!(out, "load:{bus}:{mw}:{mvar}"),
            Self::Grow(ranges) => {
                write!(out, "grow")?;
                ranges.iter().try_for_each(|[first, last]| match first == last {
                    true => write!(out, ":{first}"),
                    false => write!(out, ":{first}-{last}"),
                })
            }
        }
    }
}

impl FromStr for Edits {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        text.split(',')
            .filter(|edit| !edit.trim().is_empty())
            .map(str::parse)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl fmt::Display for Edits {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.iter().map(Edit::to_string).collect::<Vec<_>>().join(","))
    }
}
