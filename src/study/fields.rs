//! Settings as named fields, so that the address, the form and grid search all set them one way.

use super::error::StudyError;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::str::FromStr;

pub const DEFAULT_SEED: u32 = 1;
/// What an optional number is called while the study chooses it.
pub const AUTO: &str = "auto";

/// A set of settings to start from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    #[default]
    Recommended,
    Paper,
}

/// A setting with a few values, each a word in the address.
pub trait Choice: Copy + PartialEq + 'static {
    const OPTIONS: &[(Self, &str)];

    fn word(self) -> &'static str {
        Self::OPTIONS.iter().find(|option| option.0 == self).map_or("", |option| option.1)
    }

    fn from_word(name: &str, word: &str) -> Result<Self, StudyError> {
        let option = Self::OPTIONS.iter().find(|option| option.1.eq_ignore_ascii_case(word));
        option.map(|option| option.0).ok_or_else(|| words::<Self>().refuse(name, word))
    }
}

impl Choice for Method {
    const OPTIONS: &[(Self, &str)] = &[(Self::Recommended, "recommended"), (Self::Paper, "paper")];
}

impl Choice for bool {
    const OPTIONS: &[(Self, &str)] = &[(true, "on"), (false, "off")];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Allowed {
    Words(Vec<String>),
    /// Text of the same form as this example.
    Like(String),
    Numbers {
        least: f64,
        most: f64,
        whole: bool,
        auto: bool,
    },
}

fn words<T: Choice>() -> Allowed {
    Allowed::Words(T::OPTIONS.iter().map(|option| option.1.into()).collect())
}

impl Allowed {
    pub fn refuse(self, name: &str, value: &str) -> StudyError {
        StudyError::BadSetting { name: name.into(), value: value.into(), allowed: self }
    }
}

pub trait Number: Copy {
    const WHOLE: bool;
    const AUTO: bool = false;

    /// `None` stands for automatic.
    fn get(self) -> Option<f64>;
    fn set(&mut self, number: Option<f64>);
}

macro_rules! numbers {
    ($($type:ty: $whole:literal),*) => {$(
        impl Number for $type {
            const WHOLE: bool = $whole;

            fn get(self) -> Option<f64> {
                Some(self as f64)
            }

            fn set(&mut self, number: Option<f64>) {
                *self = number.unwrap_or_default() as $type;
            }
        }
    )*};
}
numbers!(f64: false, u8: true, u32: true, usize: true);

impl<T: Number + Default> Number for Option<T> {
    const WHOLE: bool = T::WHOLE;
    const AUTO: bool = true;

    fn get(self) -> Option<f64> {
        self?.get()
    }

    fn set(&mut self, number: Option<f64>) {
        *self = None;
        number.iter().for_each(|_| self.get_or_insert_default().set(number));
    }
}

/// Says whether the text was a valid value, and so was stored.
type Setter<'a> = Box<dyn FnOnce(&str) -> bool + 'a>;

pub struct Field<'a> {
    pub key: &'static str,
    pub text: String,
    pub allowed: Allowed,
    set: Setter<'a>,
}

impl<'a> Field<'a> {
    pub fn choice<T: Choice>(key: &'static str, value: &'a mut T) -> Self {
        let text = value.word().into();
        Self {
            key,
            text,
            allowed: words::<T>(),
            set: Box::new(move |word| T::from_word(key, word).map(|new| *value = new).is_ok()),
        }
    }

    pub fn number<T: Number>(key: &'static str, value: &'a mut T, range: RangeInclusive<f64>) -> Self {
        let text = value.get().map_or(AUTO.into(), |number| number.to_string());
        let allowed =
            Allowed::Numbers { least: *range.start(), most: *range.end(), whole: T::WHOLE, auto: T::AUTO };
        let set = move |text: &str| {
            // A decimal comma is fine, but "1,000" trees is not one tree.
            let number = if T::WHOLE {
                text.parse::<u32>().map(f64::from).ok()
            } else {
                text.replace(',', ".").parse().ok()
            };
            let number = number.filter(|number| range.contains(number));
            let valid = number.is_some() || (T::AUTO && (text.is_empty() || text.eq_ignore_ascii_case(AUTO)));
            if valid {
                value.set(number);
            }
            valid
        };
        Self { key, text, allowed, set: Box::new(set) }
    }

    /// Its text goes into the address as it is, so it must hold no `&`, `+`, `%`, `#` or space.
    pub fn parsed<T: FromStr + ToString>(key: &'static str, value: &'a mut T, example: &str) -> Self {
        let text = value.to_string();
        Self {
            key,
            text,
            allowed: Allowed::Like(example.into()),
            set: Box::new(|text| text.parse().map(|new| *value = new).is_ok()),
        }
    }

    pub fn seed(value: &'a mut u32) -> Self {
        Self::number("seed", value, 0.0..=u32::MAX.into())
    }
}

pub trait Settings: Clone {
    fn preset(method: Method) -> Self;
    fn method(&self) -> Method;

    /// That method's own settings. The seed stays, and so does whatever says what is studied.
    fn with_method(self, method: Method) -> Self;
    fn fields(&mut self) -> Vec<Field<'_>>;

    /// A key that is not one of these settings changes nothing.
    fn set(&mut self, key: &str, text: &str) -> Result<(), StudyError> {
        match self.fields().into_iter().find(|field| field.key.eq_ignore_ascii_case(key)) {
            Some(Field { key, allowed, set, .. }) => {
                set(text.trim()).then_some(()).ok_or_else(|| allowed.refuse(key, text))
            }
            None => Ok(()),
        }
    }

    /// Each field's key and text.
    fn texts(&self) -> Vec<(&'static str, String)> {
        self.clone().fields().into_iter().map(|field| (field.key, field.text)).collect()
    }

    /// The fields that differ from the method's own.
    fn changes(&self) -> Vec<(&'static str, String)> {
        let preset = Self::preset(self.method()).texts();
        self.texts().into_iter().filter(|field| !preset.contains(field)).collect()
    }
}
