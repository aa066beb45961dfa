//! The part of the page's address after `#`, which holds every setting.

use super::areas::AreaSettings;
use super::error::StudyError;
use super::grid::GridSettings;
use crate::grid::builtin::Builtin;
use crate::grid::limits::QLimits;
use crate::table::target::TargetChoice;
use std::fmt;

pub const DEFAULT_SEED: u32 = 1;
pub const METHOD: &str = "recommended";

#[derive(Clone, Debug, PartialEq)]
pub enum Address {
    Home,
    /// Without `sample`, the study is of the user's table, if there is one.
    Areas {
        sample: bool,
        settings: AreaSettings,
    },
    /// Without `cases`, the study is of the user's networks, if there are any.
    Grid {
        cases: Vec<Builtin>,
        settings: GridSettings,
    },
}

impl Address {
    pub fn seed(&self) -> u32 {
        match self {
            Self::Home => DEFAULT_SEED,
            Self::Areas { settings, .. } => settings.seed,
            Self::Grid { settings, .. } => settings.seed,
        }
    }

    pub fn with_seed(mut self, seed: u32) -> Self {
        match &mut self {
            Self::Home => {}
            Self::Areas { settings, .. } => settings.seed = seed,
            Self::Grid { settings, .. } => settings.seed = seed,
        }
        self
    }

    pub fn parse(fragment: &str) -> Result<Self, StudyError> {
        let fragment = fragment.trim_start_matches('#');
        let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let query = Query(form_urlencoded::parse(query.as_bytes()).into_owned().collect());
        let page = path.trim_matches('/').to_lowercase();
        if page.is_empty() {
            return Ok(Self::Home);
        }
        query.choice("method", &[METHOD], |method| method)?;
        let seed = query.seed()?;
        match page.as_str() {
            "areas" => {
                let rate = query.get("rate").map(|name| TargetChoice::Rate(name.into()));
                let target = rate
                    .or(query.get("target").map(|name| TargetChoice::Column(name.into())))
                    .unwrap_or_default();
                let sample = query.choice("sample", &["city"], |name| name)?.is_some();
                Ok(Self::Areas { sample, settings: AreaSettings { target, seed } })
            }
            "grid" => {
                query.choice("outages", &["off"], |state| state)?;
                let q_limits = query.choice("q_limits", &QLimits::ALL, QLimits::key)?.unwrap_or_default();
                Ok(Self::Grid { cases: query.cases()?, settings: GridSettings { q_limits, seed } })
            }
            _ => Err(StudyError::UnknownPage(path.into())),
        }
    }
}

/// Leaves out what has its default.
impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let encoded = |name: &str| form_urlencoded::byte_serialize(name.as_bytes()).collect::<String>();
        let (path, seed, pairs) = match self {
            Self::Home => return out.write_str("#/"),
            Self::Areas { sample, settings } => {
                let target = match &settings.target {
                    TargetChoice::Find => None,
                    TargetChoice::Column(name) => Some(format!("target={}", encoded(name))),
                    TargetChoice::Rate(name) => Some(format!("rate={}", encoded(name))),
                };
                ("areas", settings.seed, [sample.then(|| "sample=city".into()), target])
            }
            Self::Grid { cases, settings } => {
                let keys: Vec<&str> = cases.iter().map(|case| case.key()).collect();
                let limits = (settings.q_limits != QLimits::default())
                    .then(|| format!("q_limits={}", settings.q_limits.key()));
                (
                    "grid",
                    settings.seed,
                    [(!keys.is_empty()).then(|| format!("case={}", keys.join(","))), limits],
                )
            }
        };
        let seed = (seed != DEFAULT_SEED).then(|| format!("seed={seed}"));
        let query = pairs.into_iter().chain([seed]).flatten().collect::<Vec<_>>().join("&");
        write!(out, "#/{path}{}{query}", if query.is_empty() { "" } else { "?" })
    }
}

struct Query(Vec<(String, String)>);

impl Query {
    fn get(&self, name: &str) -> Option<&str> {
        let pair = self.0.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(name));
        pair.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
    }

    fn choice<T: Copy>(
        &self,
        name: &str,
        options: &[T],
        key: fn(T) -> &'static str,
    ) -> Result<Option<T>, StudyError> {
        self.get(name).map(|value| pick(name, value, options, key)).transpose()
    }

    fn seed(&self) -> Result<u32, StudyError> {
        let Some(value) = self.get("seed") else { return Ok(DEFAULT_SEED) };
        let allowed = vec![format!("0 … {}", u32::MAX)];
        value.parse().map_err(|_| StudyError::BadSetting {
            name: "seed".into(),
            value: value.into(),
            allowed,
        })
    }

    fn cases(&self) -> Result<Vec<Builtin>, StudyError> {
        let mut cases = Vec::new();
        for key in self.get("case").unwrap_or_default().split([',', ' ']).filter(|key| !key.is_empty()) {
            let case = pick("case", key, &Builtin::ALL, Builtin::key)?;
            if !cases.contains(&case) {
                cases.push(case);
            }
        }
        Ok(cases)
    }
}

fn pick<T: Copy>(
    name: &str,
    value: &str,
    options: &[T],
    key: fn(T) -> &'static str,
) -> Result<T, StudyError> {
    options.iter().copied().find(|&option| key(option).eq_ignore_ascii_case(value)).ok_or_else(|| {
        StudyError::BadSetting {
            name: name.into(),
            value: value.into(),
            allowed: options.iter().map(|&option| key(option).into()).collect(),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_written_as_it_was_read() {
        for text in [
            "#/",
            "#/areas",
            "#/areas?sample=city&seed=7",
            "#/areas?rate=Verlust+%26+%25",
            "#/areas?target=x",
            "#/grid?case=ieee57,ieee14&q_limits=one_way",
        ] {
            assert_eq!(Address::parse(text).unwrap().to_string(), text);
        }
    }

    #[test]
    fn defaults_case_and_repeats_do_not_matter() {
        let typed =
            Address::parse("#/Grid/?CASE=IEEE14%2C+ieee14&method=recommended&q_limits=ON&outages=off&seed=1");
        assert_eq!(typed.unwrap().to_string(), "#/grid?case=ieee14");
    }

    #[test]
    fn a_bad_setting_is_named() {
        for (text, expected) in [
            ("#/grid?case=ieee14,x", "case"),
            ("#/areas?seed=-1", "seed"),
            ("#/grid?q_limits=no", "q_limits"),
            ("#/areas?method=x", "method"),
        ] {
            assert!(
                matches!(Address::parse(text), Err(StudyError::BadSetting { name, .. }) if name == expected),
                "{text}"
            );
        }
        assert_eq!(Address::parse("#/nowhere"), Err(StudyError::UnknownPage("/nowhere".into())));
    }
}
