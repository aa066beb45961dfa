//! The language that `tr!` and `trf!` speak. Workers never set it, so their files are in English.

use std::cell::Cell;
use std::fmt::{Display, Write};

thread_local! {
    static IS_CHINESE: Cell<bool> = const { Cell::new(false) };
}

pub fn is_chinese() -> bool {
    IS_CHINESE.get()
}

pub fn set_chinese(is_chinese: bool) {
    IS_CHINESE.set(is_chinese);
}

/// Of the English and the Chinese, which a NUL parts.
#[inline(never)]
pub fn pick(both: &'static str) -> &'static str {
    both.split('\0').nth(usize::from(is_chinese())).unwrap_or(both)
}

/// Puts each value in place of its number in braces.
#[inline(never)]
pub fn fill(templates: &'static str, values: &[&dyn Display]) -> String {
    let mut text = String::new();
    for (place, part) in pick(templates).split(['{', '}']).enumerate() {
        match part.parse::<usize>().ok().filter(|_| place % 2 == 1) {
            Some(number) => _ = write!(text, "{}", values[number]),
            None => text.push_str(part),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::format::{counted, list};

    #[test]
    fn counts_and_lists_follow_the_language() {
        let sentence =
            || list([counted(1, tr!("bus")), counted(2, tr!("bus")), counted(3, tr!("branch"))], tr!("and"));
        assert_eq!(sentence(), "1 bus, 2 buses and 3 branches");
        set_chinese(true);
        assert_eq!(sentence(), "1 条母线、2 条母线和3 条支路");
    }

    #[test]
    fn a_template_is_filled_in_either_language_and_a_value_is_never_a_template() {
        let period = "{0}";
        assert_eq!([trf!("Saved in {period}"), trf!("{} to {}", 1, 2.5)], ["Saved in {0}", "1 to 2.5"]);
        set_chinese(true);
        assert_eq!(trf!("Saved in {period}"), "{0} 可节省");
    }
}
