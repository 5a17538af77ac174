//! Tells what a launcher's parameter is, from its tokens.

use super::tokens::is_word;
use super::{Parameter, after_group};

pub(super) fn parameter(tokens: &[&str]) -> Parameter {
    let text = tokens.join(" ").replace("* ", "*").replace(" : : ", "::");
    let ignored = ["__gm__", "volatile", "__restrict", "__restrict__", "std", "AscendC", ":"];
    let written = tokens.split(|token| *token == "=").next().unwrap_or_default();
    let mut tokens: Vec<_> = written.iter().copied().filter(|token| !ignored.contains(token)).collect();
    let constant = tokens.iter().take_while(|token| **token != "*").any(|token| *token == "const");
    tokens.retain(|token| *token != "const");
    let is_name = |token: &str| token.chars().all(is_word) && !INTEGER_WORDS.contains(&token);
    // An array parameter is a pointer.
    if let Some(open) = tokens.iter().position(|token| *token == "[")
        && let [element @ .., name] = &tokens[..open]
        && is_name(name)
        && after_group(&tokens[open..], "[", "]").is_empty()
    {
        tokens = [element, &["*"]].concat();
    }
    let unnamed = match tokens.split_last() {
        Some((name, rest)) if is_name(name) => rest,
        _ => &[],
    };
    let access = if constant { "const" } else { "mut" };
    let known = shape(&tokens, access).or_else(|| shape(unnamed, access));
    let shape = known.or_else(|| Some(format!("*{access} struct {}", pointee(written)?)));
    Parameter { text, shape: shape.unwrap_or_else(|| "?".into()) }
}

/// The last segment of `a::Name`, if the parameter is a single pointer to a type of that form.
fn pointee<'a>(tokens: &[&'a str]) -> Option<&'a str> {
    let ignored = ["const", "struct", "class", "__gm__", "volatile", "__restrict", "__restrict__"];
    let tokens: Vec<_> = tokens.iter().copied().filter(|token| !ignored.contains(token)).collect();
    // The recipes differ in the C++ library's ABI, so none of its types may cross a launcher.
    let mut rest = Some(&tokens[..]).filter(|tokens| !tokens.contains(&"std"))?;
    while let [":", ":", inner @ ..] | [_, ":", ":", inner @ ..] = rest {
        rest = inner;
    }
    let ([name, "*"] | [name, "*", _]) = rest else { return None };
    let is_built_in = INTEGER_WORDS.contains(name) || shape(&[name], "").is_some();
    let are_words = rest.iter().enumerate().all(|(at, token)| at == 1 || token.chars().all(is_word));
    (are_words && !is_built_in).then_some(name)
}

fn shape(tokens: &[&str], access: &str) -> Option<String> {
    Some(match tokens {
        ["aclrtStream" | "rtStream_t"] => "stream".into(),
        ["GM_ADDR"] => format!("*{access} u8"),
        ["void", "*"] => format!("*{access} _"),
        ["half" | "aclFloat16" | "__fp16" | "_Float16", "*"] => format!("*{access} f16"),
        ["bfloat16_t", "*"] => format!("*{access} bf16"),
        [element @ .., "*"] => format!("*{access} {}", scalar(element)?),
        _ => scalar(tokens)?.into(),
    })
}

const INTEGER_WORDS: &[&str] = &["signed", "unsigned", "char", "short", "int", "long", "double", "__int128"];

/// Plain `char` is absent: its sign differs between x86-64 and aarch64.
pub(super) fn scalar(tokens: &[&str]) -> Option<&'static str> {
    let tokens = match tokens {
        [size @ .., "int"] if !size.is_empty() => size,
        _ => tokens,
    };
    let tokens = match tokens {
        ["signed", size @ ..] if matches!(size, ["short" | "long", ..]) => size,
        _ => tokens,
    };
    Some(match tokens {
        ["bool"] => "bool",
        ["float"] => "f32",
        ["double"] => "f64",
        ["int8_t"] | ["signed", "char"] => "i8",
        ["uint8_t"] | ["unsigned", "char"] => "u8",
        ["int16_t" | "short"] => "i16",
        ["uint16_t"] | ["unsigned", "short"] => "u16",
        ["int32_t" | "int" | "signed" | "aclError" | "rtError_t"] => "i32",
        ["uint32_t" | "unsigned"] => "u32",
        ["int64_t" | "long" | "ssize_t" | "ptrdiff_t" | "intptr_t"] | ["long", "long"] => "i64",
        ["uint64_t" | "size_t" | "uintptr_t"]
        | ["long", "unsigned"]
        | ["unsigned", "long"]
        | ["unsigned", "long", "long"] => "u64",
        _ => return None,
    })
}
