//! Text as plain words, so that spellings of one name compare equal.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Lower-case words with no accents, each between two spaces. A number, a percent sign and a
/// Chinese character are each a word.
pub fn words(text: &str) -> String {
    let (mut words, mut previous) = (String::from(" "), ' ');
    let stands_alone = |c: char| matches!(c, '%' | '‰') || ('\u{4e00}'..='\u{9fff}').contains(&c);
    for character in text.nfkd().filter(|&c| !is_combining_mark(c)).chain([' ']) {
        let kept = character.is_alphanumeric() || stands_alone(character);
        // The k of kWh is not a word.
        let camel_case = previous.is_lowercase() && character.is_uppercase() && !words.ends_with(" k");
        let parts = camel_case
            || previous.is_ascii_digit() != character.is_ascii_digit()
            || stands_alone(character)
            || stands_alone(previous);
        if (!kept || parts) && !words.ends_with(' ') {
            words.push(' ');
        }
        if kept {
            words.extend(character.to_lowercase());
        }
        previous = character;
    }
    words
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}
