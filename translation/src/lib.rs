//! Puts the Chinese of each text beside its English, at compile time. So a missing translation, or
//! one with other placeholders, fails the build.

use proc_macro::TokenStream;
use quote::{ToTokens, quote};
use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;
use syn::punctuated::Punctuated;
use syn::{Error, Expr, ExprLit, Ident, Lit, Token, parse_macro_input};

/// One string for both languages is a smaller download than a pair of them.
const SEPARATOR: &str = "\0";

static CHINESE: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../chinese.json")).expect("chinese.json maps English to Chinese")
});

/// A text in the reader's language. What follows `##` only tells two meanings of a word apart.
#[proc_macro]
pub fn tr(input: TokenStream) -> TokenStream {
    let text = both_languages(&parse_macro_input!(input))
        .map(|texts| texts.join(SEPARATOR))
        .map(|both| quote!(crate::report::language::pick(#both)));
    text.unwrap_or_else(Error::into_compile_error).into()
}

/// `format!` in the reader's language, with `{}`, `{0}` and `{name}`. One `format!` for each language would
/// compile the arguments twice, and make the page a longer download.
#[proc_macro]
pub fn trf(input: TokenStream) -> TokenStream {
    let parts = parse_macro_input!(input with Punctuated::<Expr, Token![,]>::parse_terminated);
    let expand = || {
        let Some(Expr::Lit(ExprLit { lit: Lit::Str(literal), .. })) = parts.first() else {
            return Err(Error::new_spanned(&parts, "the template must come first"));
        };
        let (given, mut names) = (parts.len() - 1, Vec::new());
        let [(english, used), (chinese, also_used)] =
            both_languages(literal)?.map(|text| numbered(&text, given, &mut names));
        if used != also_used || !used.into_iter().eq(0..given + names.len()) {
            return Err(Error::new(
                literal.span(),
                "the placeholders of each language must match the arguments",
            ));
        }
        // With the literal's span, a name is the caller's variable.
        let named = names.iter().map(|name| Ident::new(name, literal.span()).into_token_stream());
        let values = parts.iter().skip(1).map(ToTokens::to_token_stream).chain(named);
        let both = [english, chinese].join(SEPARATOR);
        Ok(quote!(crate::report::language::fill(#both, &[#(&(#values)),*])))
    };
    expand().unwrap_or_else(Error::into_compile_error).into()
}

fn both_languages(literal: &syn::LitStr) -> Result<[String; 2], Error> {
    let key = literal.value();
    let chinese = CHINESE
        .get(&key)
        .ok_or_else(|| Error::new(literal.span(), "translation/chinese.json lacks this text"))?;
    Ok([key.split_once("##").map_or(&key[..], |(text, _)| text).into(), chinese.clone()])
}

/// The template with a number in each placeholder, and those numbers. Names follow the `given` arguments.
fn numbered(template: &str, given: usize, names: &mut Vec<String>) -> (String, BTreeSet<usize>) {
    let (mut unnamed, mut used) = (0.., BTreeSet::new());
    let mut number_of =
        |name: &str| match name.parse().ok().or_else(|| name.is_empty().then(|| unnamed.next())?) {
            Some(number) => number,
            None => {
                names.extend((!names.iter().any(|known| known == name)).then(|| name.into()));
                given + names.iter().take_while(|&known| known != name).count()
            }
        };
    let parts = template.split(['{', '}']).enumerate().map(|(place, part)| {
        if place % 2 == 0 {
            return part.into();
        }
        let number = number_of(part);
        used.insert(number);
        format!("{{{number}}}")
    });
    (parts.collect(), used)
}
