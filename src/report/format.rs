//! Numbers and lists as a reader sees them.

use super::language::is_chinese;

/// Stands for a missing value, and for any that is not finite.
pub const ABSENT: &str = "–";

/// With grouped digits and a true minus sign.
pub fn fixed(value: f64, decimals: usize) -> String {
    if !value.is_finite() {
        return ABSENT.into();
    }
    let digits = format!("{:.decimals$}", value.abs());
    let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    let negative = value < 0.0 && digits.contains(|c: char| c.is_ascii_digit() && c != '0');
    format!("{}{}{fraction}", if negative { "−" } else { "" }, groups.join(","))
}

/// How many decimals show `digits` significant ones of `value`.
pub fn decimals_for(value: f64, digits: i32) -> usize {
    if value.is_normal() { (digits - 1 - value.abs().log10().floor() as i32).clamp(0, 9) as usize } else { 0 }
}

/// At least three significant digits.
pub fn significant(value: f64) -> String {
    fixed(value, decimals_for(value, 3))
}

pub fn count(count: usize) -> String {
    fixed(count as f64, 0)
}

/// Such as "1 row" or "1,200 rows".
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {}", count(number), if number == 1 { noun.into() } else { plural(noun) })
}

pub fn plural(noun: &str) -> String {
    match noun {
        _ if is_chinese() => noun.into(),
        _ if noun.ends_with('s') || noun.ends_with("nch") => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

pub fn percent(share: f64) -> String {
    format!("{}\u{a0}%", fixed(100.0 * share, 1))
}

pub fn energy(kwh: f64) -> String {
    let (value, unit) = [(1e6, "GWh"), (1e3, "MWh")]
        .into_iter()
        .find(|(size, _)| kwh >= *size)
        .map_or((kwh, "kWh"), |(size, unit)| (kwh / size, unit));
    format!("{}\u{a0}{unit}", significant(value))
}

pub fn power_of_ten(exponent: i32) -> String {
    let raise = |digit: char| {
        digit.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or('⁻')
    };
    format!("10{}", exponent.to_string().chars().map(raise).collect::<String>())
}

pub fn scientific(value: f64) -> String {
    let text = format!("{value:.1e}");
    match text.split_once('e').and_then(|(mantissa, exponent)| Some((mantissa, exponent.parse().ok()?))) {
        Some((mantissa, 0)) => mantissa.into(),
        Some((mantissa, exponent)) => format!("{mantissa}\u{a0}×\u{a0}{}", power_of_ten(exponent)),
        None => ABSENT.into(),
    }
}

/// Such as "a, b and c".
pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().into()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            trf!("{} {conjunction} {last}", rest.join(if is_chinese() { "、" } else { ", " }))
        }
        _ => items.concat(),
    }
}

/// Greek letters stay as they are, since their case is their meaning.
pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(characters).collect()
}

pub fn quoted(text: impl AsRef<str>) -> String {
    format!("“{}”", text.as_ref())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well_and_nan_never_shows() {
        assert_eq!(
            [fixed(-1_234_567.891, 2), fixed(-0.001, 1), fixed(999.96, 1)],
            ["−1,234,567.89", "0.0", "1,000.0"]
        );
        assert_eq!([significant(0.012_345), significant(1234.5), significant(0.0)], ["0.0123", "1,234", "0"]);
        assert_eq!(scientific(9.96e-7), "1.0\u{a0}×\u{a0}10⁻⁶");
        assert_eq!(energy(2_340_000.0), "2.34\u{a0}GWh");
        assert_eq!([fixed(f64::NAN, 1), significant(f64::INFINITY), scientific(f64::NAN)], [ABSENT; 3]);
    }

    #[test]
    fn lists_have_one_conjunction() {
        assert_eq!([list(["a"], "or"), list(["a", "b", "c"], "or")], ["a", "a, b or c"]);
    }
}
