//! What settings are called.

use super::format::{fixed, list};
use super::{areas, grid};
use crate::run::Stage;
use crate::study::fields::{AUTO, Allowed, Method};

/// A title, and the key and label of each setting under it.
pub type Group = (&'static str, Vec<(&'static str, &'static str)>);

/// A switch that adds an analysis: its key, an offer to run it, and where its result shows.
pub type Analysis = (&'static str, &'static str, Stage);

pub fn groups() -> impl Iterator<Item = Group> {
    areas::controls::groups().into_iter().chain(grid::controls::groups())
}

pub fn analyses() -> impl Iterator<Item = Analysis> {
    areas::controls::analyses().into_iter().chain(grid::controls::analyses())
}

pub fn label(key: &str) -> Option<&'static str> {
    groups().flat_map(|group| group.1).find(|field| field.0 == key).map(|field| field.1)
}

pub fn method_name(method: Method) -> &'static str {
    match method {
        Method::Recommended => tr!("Recommended"),
        Method::Paper => tr!("Paper"),
    }
}

/// A choice in a form, from its word in the address.
pub fn word_name(word: &str) -> &str {
    match word {
        "on" => tr!("on##a setting"),
        "off" => tr!("off##a setting"),
        "one_way" => tr!("one way"),
        "calibrated" => tr!("calibrated"),
        "relative" => tr!("relative"),
        other => other,
    }
}

/// Such as "a whole number from 1 to 100, or auto".
pub fn allowed(allowed: &Allowed) -> String {
    match allowed {
        Allowed::Words(words) => list(words, tr!("or")),
        Allowed::Like(example) => trf!("something like {example}"),
        Allowed::Numbers { least, most, whole, auto } => {
            let [least, most] = [least, most]
                .map(|&bound| if bound.fract() == 0.0 { fixed(bound, 0) } else { bound.to_string() });
            let (kind, or_auto) = (
                if *whole { tr!("a whole number") } else { tr!("a number") },
                if *auto { trf!(", or {AUTO}") } else { String::new() },
            );
            trf!("{kind} from {least} to {most}{or_auto}")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::address::Address;

    #[test]
    fn every_setting_has_a_label_and_a_line_in_the_manual() {
        let studies = [
            ("#/areas", include_str!("../../docs/area-settings.md"), areas::controls::groups()),
            ("#/grid", include_str!("../../docs/grid-settings.md"), grid::controls::groups()),
        ];
        for (address, manual, groups) in studies {
            let mut keys: Vec<&str> =
                Address::parse(address).unwrap().fields().iter().map(|field| field.key).collect();
            assert_eq!(keys.iter().find(|key| !manual.contains(&format!("`{key}`"))), None);
            keys.retain(|key| *key != "seed" && !["q_limits", "edits", "outages"].contains(key));
            assert_eq!(keys.iter().find(|key| label(key).is_none()), None);
            assert_eq!(keys.len(), groups.iter().map(|group| group.1.len()).sum::<usize>());
        }
    }
}
