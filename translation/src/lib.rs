//! Puts the Chinese of each text beside its English, at compile time. So a missing translation
//! fails the build, and `format!` checks the placeholders of both.

use proc_macro::TokenStream;
use proc_macro2::TokenStream as Tokens;
use quote::quote;
use std::collections::HashMap;
use std::sync::LazyLock;
use syn::LitStr;
use syn::parse::{ParseStream, Parser};

static CHINESE: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../chinese.json")).expect("chinese.json maps English to Chinese")
});

/// A text in the reader's language. What follows `##` only tells two meanings of a word apart.
#[proc_macro]
pub fn tr(input: TokenStream) -> TokenStream {
    either_language(input, |text, rest| quote!(#text #rest))
}

/// `format!` in the reader's language.
#[proc_macro]
pub fn trf(input: TokenStream) -> TokenStream {
    either_language(input, |template, arguments| quote!(format!(#template #arguments)))
}

fn either_language(input: TokenStream, branch: fn(LitStr, &Tokens) -> Tokens) -> TokenStream {
    let expand = |input: ParseStream| {
        let (literal, rest): (LitStr, Tokens) = (input.parse()?, input.parse()?);
        let (key, span) = (literal.value(), literal.span());
        let missing = || syn::Error::new(span, "translation/chinese.json lacks this text");
        let chinese = CHINESE.get(&key).ok_or_else(missing)?;
        let english = key.split_once("##").map_or(key.as_str(), |(text, _)| text);
        // With the literal's span, `format!` captures the caller's variables.
        let [chinese, english] = [chinese, english].map(|text| branch(LitStr::new(text, span), &rest));
        Ok(quote!(if crate::report::language::is_chinese() { #chinese } else { #english }))
    };
    expand.parse(input).unwrap_or_else(syn::Error::into_compile_error).into()
}
