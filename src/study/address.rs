//! The part of the page's address after `#`, which holds every setting.

use super::areas::choices;
use super::areas::settings::AreaSettings;
use super::error::StudyError;
use super::fields::{Allowed, Choice, DEFAULT_SEED, Field, Method, Settings};
use super::grid::settings::GridSettings;
use crate::grid::builtin::Builtin;

use super::input::UserFiles;
use crate::table::choices::Choices;
use std::fmt;

pub const LESSON_KEY: &str = "lesson";

#[derive(Clone, Debug, PartialEq)]
pub enum Address {
    Home,
    /// Without `sample`, the study is of the user's table, if there is one.
    Areas {
        sample: bool,
        settings: Box<AreaSettings>,
    },
    /// Without `cases`, the study is of the user's networks, if there are any.
    Grid {
        cases: Vec<Builtin>,
        settings: Box<GridSettings>,
    },
}

impl Address {
    pub fn parse(fragment: &str) -> Result<Self, StudyError> {
        let (path, query) = Query::split(fragment);
        match path.trim_matches('/').to_lowercase().as_str() {
            "" => Ok(Self::Home),
            "areas" => {
                let mut settings: AreaSettings = query.settings()?;
                query
                    .filled()
                    .try_for_each(|(key, text)| choices::set(&mut settings.choices, key, text.trim()))?;
                Ok(Self::Areas { sample: query.has_only("sample", "city")?, settings: Box::new(settings) })
            }
            "grid" => Ok(Self::Grid { cases: query.cases()?, settings: Box::new(query.settings()?) }),
            _ => Err(StudyError::UnknownPage(path.into())),
        }
    }

    /// The keys in `fragment` that its page has no use for, which are likely typing errors.
    pub fn unknown_keys(fragment: &str) -> Vec<String> {
        let Ok(mut address) = Self::parse(fragment) else { return Vec::new() };
        let subject: Vec<&str> = match address {
            Self::Home => Vec::new(),
            Self::Areas { .. } => ["method", "sample"].into_iter().chain(choices::keys()).collect(),
            Self::Grid { .. } => vec!["method", "case"],
        };
        let known: Vec<&str> = address
            .fields()
            .iter()
            .map(|field| field.key)
            .chain(subject)
            .chain([super::record::LINK_KEY, LESSON_KEY])
            .collect();
        let keys = Query::split(fragment).1.0.into_iter().map(|(key, _)| key);
        keys.filter(|key| !known.contains(&key.to_lowercase().as_str())).collect()
    }

    pub fn value_in(fragment: &str, key: &str) -> Option<String> {
        Query::split(fragment).1.get(key).map(Into::into)
    }

    pub fn method_and_seed(&self) -> (Method, u32) {
        match self {
            Self::Home => (Method::default(), DEFAULT_SEED),
            Self::Areas { settings, .. } => (settings.method, settings.seed),
            Self::Grid { settings, .. } => (settings.method, settings.seed),
        }
    }

    /// With that method's own settings. What is studied, and the seed, stay.
    pub fn with_method(self, method: Method) -> Self {
        match self {
            Self::Home => Self::Home,
            Self::Areas { sample, settings } => {
                Self::Areas { sample, settings: Box::new(settings.with_method(method)) }
            }
            Self::Grid { cases, settings } => {
                Self::Grid { cases, settings: Box::new(settings.with_method(method)) }
            }
        }
    }

    /// Forgets what was said of the data that is open, since it would silently misread another file:
    /// answers about a table's marks and dates, and a network's edits.
    pub fn leave_its_data(&mut self, files: &UserFiles) {
        match self {
            Self::Areas { settings, .. } if files.table.is_some() => {
                settings.choices =
                    Choices { roles: std::mem::take(&mut settings.choices.roles), ..Choices::default() };
            }
            Self::Grid { cases, settings } if !cases.is_empty() || files.networks.is_some() => {
                settings.edits.0.clear()
            }
            _ => {}
        }
    }

    /// With every field as the method has it.
    pub fn without_changes(mut self) -> Self {
        let method = self.method_and_seed().0;
        if let Self::Grid { settings, .. } = &mut self {
            **settings = Settings::preset(method);
        }
        self.with_method(method)
    }

    pub fn with(mut self, key: &str, text: &str) -> Result<Self, StudyError> {
        match &mut self {
            Self::Home => {}
            Self::Areas { settings, .. } => settings.set(key, text)?,
            Self::Grid { settings, .. } => settings.set(key, text)?,
        }
        Ok(self)
    }

    pub fn fields(&mut self) -> Vec<Field<'_>> {
        match self {
            Self::Home => Vec::new(),
            Self::Areas { settings, .. } => settings.fields(),
            Self::Grid { settings, .. } => settings.fields(),
        }
    }

    /// The fields that differ from the method's own.
    pub fn changes(&self) -> Vec<(&'static str, String)> {
        match self {
            Self::Home => Vec::new(),
            Self::Areas { settings, .. } => settings.changes(),
            Self::Grid { settings, .. } => settings.changes(),
        }
    }
}

/// Leaves out what has its default.
impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let encoded = |name: &str| form_urlencoded::byte_serialize(name.as_bytes()).collect::<String>();
        let (path, subject) = match self {
            Self::Home => ("", Vec::new()),
            Self::Areas { sample, settings } => {
                let chosen = choices::pairs(&settings.choices).map(|(key, text)| (key, encoded(text)));
                ("areas", sample.then(|| ("sample", "city".into())).into_iter().chain(chosen).collect())
            }
            Self::Grid { cases, .. } => {
                let words: Vec<&str> = cases.iter().map(|case| case.word()).collect();
                ("grid", Vec::from_iter((!words.is_empty()).then(|| ("case", words.join(",")))))
            }
        };
        let method = Some(self.method_and_seed().0).filter(|&method| method != Method::default());
        let pairs = subject
            .into_iter()
            .chain(method.map(|method| ("method", method.word().into())))
            .chain(self.changes());
        write!(out, "#/{path}")?;
        pairs.enumerate().try_for_each(|(index, (key, text))| {
            write!(out, "{}{key}={text}", if index == 0 { '?' } else { '&' })
        })
    }
}

struct Query(Vec<(String, String)>);

impl Query {
    /// A fragment's path and its query.
    fn split(fragment: &str) -> (&str, Self) {
        let fragment = fragment.trim_start_matches('#');
        let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        (path, Self(form_urlencoded::parse(query.as_bytes()).into_owned().collect()))
    }

    fn filled(&self) -> impl Iterator<Item = &(String, String)> {
        self.0.iter().filter(|(_, text)| !text.trim().is_empty())
    }

    fn get(&self, name: &str) -> Option<&str> {
        let pair = self.0.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(name));
        pair.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
    }

    /// Whether `name` is set. `word` is its one valid value.
    fn has_only(&self, name: &str, word: &str) -> Result<bool, StudyError> {
        match self.get(name) {
            Some(value) if !value.eq_ignore_ascii_case(word) => {
                Err(Allowed::Words(vec![word.into()]).refuse(name, value))
            }
            value => Ok(value.is_some()),
        }
    }

    fn settings<S: Settings>(&self) -> Result<S, StudyError> {
        let method = self.get("method").map(|word| Method::from_word("method", word)).transpose()?;
        let mut settings = S::preset(method.unwrap_or_default());
        self.filled().try_for_each(|(key, text)| settings.set(key, text))?;
        Ok(settings)
    }

    fn cases(&self) -> Result<Vec<Builtin>, StudyError> {
        let mut cases = Vec::new();
        for word in self.get("case").unwrap_or_default().split([',', ' ']).filter(|word| !word.is_empty()) {
            let case = Builtin::from_word("case", word)?;
            if !cases.contains(&case) {
                cases.push(case);
            }
        }
        Ok(cases)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_written_as_it_was_read() {
        let addresses = [
            "#/",
            "#/areas",
            "#/areas?sample=city&seed=7",
            "#/areas?rate=Verlust+%26+%25&ignore=a&ignore=b&sheet=May&decimal=comma&dates=dmy",
            "#/areas?target=x&method=paper&cleaning=off&depth=auto&subsample=0.5",
            "#/grid?case=ieee57,ieee14&q_limits=one_way",
        ];
        for text in addresses {
            assert_eq!(Address::parse(text).unwrap().to_string(), text);
        }
    }

    #[test]
    fn defaults_case_and_repeats_do_not_matter() {
        let typed =
            Address::parse("#/Grid/?CASE=IEEE14%2C+ieee14&method=recommended&q_limits=ON&seed=1&slope=2,0");
        assert_eq!(typed.unwrap().to_string(), "#/grid?case=ieee14");
    }

    #[test]
    fn edits_are_forgotten_with_their_network_and_kept_for_one_to_come() {
        let left = ["#/grid?case=ieee14&edits=trip:1-5", "#/grid?edits=trip:1-5"].map(|text| {
            let mut address = Address::parse(text).unwrap();
            address.leave_its_data(&UserFiles::default());
            address.to_string()
        });
        assert_eq!(left, ["#/grid?case=ieee14", "#/grid?edits=trip:1-5"]);
    }

    #[test]
    fn a_bad_setting_is_named() {
        for query in [
            "grid?case=x",
            "areas?seed=-1",
            "grid?q_limits=no",
            "areas?method=x",
            "areas?trees=1,000",
            "areas?subsample=NaN",
            "grid?hidden=auto",
        ] {
            let error = Address::parse(&format!("#/{query}"));
            assert!(
                matches!(error, Err(StudyError::BadSetting { name, .. }) if query.contains(&format!("?{name}="))),
                "{query}"
            );
        }
        assert_eq!(Address::parse("#/nowhere"), Err(StudyError::UnknownPage("/nowhere".into())));
    }
}
