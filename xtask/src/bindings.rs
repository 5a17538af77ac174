//! Turns the -sys crates' headers into their `src/generated/` files.
//!
//! bindgen supplies the types and constants as they are. Its function declarations become calls of
//! `acl_sys::__bind!`, which loads or links them.

mod crates;

use crate::install;
use anyhow::{Context, Result, ensure};
use bindgen::callbacks::{DeriveTrait, ImplementsTrait, IntKind, ParseCallbacks};
use crates::{CRATES, Crate, Older};
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use syn::{ForeignItem, ForeignItemFn, Item};

const BANNER: &str = "// Written by `cargo xtask bindgen` from the headers in include/. Do not edit.\n\n";

pub fn generate(check: bool) -> Result<()> {
    install::ensure(&[install::LIBCLANG])?;
    for krate in CRATES {
        let dir = Path::new(krate.dir).join("src/generated");
        for (name, text) in files(krate).with_context(|| format!("cannot bind {}", krate.dir))? {
            let (file, text) = (dir.join(name), BANNER.to_owned() + &text);
            if check {
                let fresh = fs::read_to_string(&file).is_ok_and(|committed| committed == text);
                ensure!(fresh, "{} is stale; run `cargo xtask bindgen`", file.display());
            } else {
                fs::create_dir_all(&dir)?;
                fs::write(file, text)?;
            }
        }
    }
    eprintln!("xtask: the bindings match the headers");
    Ok(())
}

fn files(krate: &Crate) -> Result<[(&'static str, String); 4]> {
    let headers = headers(&Path::new(krate.dir).join("include"), Path::new(""))?;
    let (mut types, declared) = parse(krate, &headers, None)?;
    let status = status_names(krate, &types);
    let mut functions = String::new();
    for function in &declared {
        functions += &binding(krate, &headers, function, None)?;
    }
    for older in krate.older {
        let (old_types, old_functions) = parse(krate, &headers, Some(older))?;
        for item in old_types.iter().filter(|item| defined_name(item).is_some_and(|name| older.covers(&name)))
        {
            types.push(syn::parse2(renamed(item.to_token_stream(), older))?);
        }
        for function in old_functions.iter().filter(|function| older.covers(&function.sig.ident.to_string()))
        {
            functions += &binding(krate, &headers, function, Some(older))?;
        }
    }
    let types = prettyplease::unparse(&syn::parse_quote!(#(#types)*));
    let prelude = format!("use super::types::*;\n{}\n\n", krate.imports);
    let mut libraries: Vec<_> = krate.libraries.iter().map(|library| library.name).collect();
    libraries.sort();
    let root = "#![allow(missing_docs, missing_debug_implementations, nonstandard_style, unused_imports)]\n\
                #![allow(clippy::too_many_arguments, clippy::unused_unit, clippy::missing_transmute_annotations)]\n\
                #![allow(clippy::identity_op)]\n\n\
                mod functions;\nmod status;\nmod types;\n\n\
                pub use functions::*;\npub use status::*;\npub use types::*;\n";
    Ok([
        ("mod.rs", root.into()),
        ("types.rs", format!("{}\n\n{types}", krate.imports)),
        ("functions.rs", format!("use crate::{{{}}};\n{prelude}{functions}", libraries.join(", "))),
        ("status.rs", format!("use super::types::*;\n\n{status}")),
    ])
}

/// Each header in `root`'s folder `dir`, with its path from `root` and its text, in a fixed order.
pub fn headers(root: &Path, dir: &Path) -> Result<Vec<(PathBuf, String)>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(root.join(dir))? {
        let entry = entry?;
        let name = dir.join(entry.file_name());
        if entry.path().is_dir() {
            found.extend(headers(root, &name)?);
        } else {
            found.push((name, fs::read_to_string(entry.path())?));
        }
    }
    found.sort();
    Ok(found)
}

#[derive(Debug)]
struct Hints;

impl ParseCallbacks for Hints {
    /// Everything left out is an integer, a handle or an address.
    fn blocklisted_type_implements_trait(&self, _: &str, _: DeriveTrait) -> Option<ImplementsTrait> {
        Some(ImplementsTrait::Yes)
    }

    /// Gives status macros the type that functions return them in.
    fn int_macro(&self, name: &str, _: i64) -> Option<IntKind> {
        (name.starts_with("ACL_ERROR") || name.ends_with("_SUCCESS") || name == "OK").then_some(IntKind::I32)
    }
}

/// The crate's own types and constants, and its functions, as one release has them.
fn parse(
    krate: &Crate,
    headers: &[(PathBuf, String)],
    older: Option<&Older>,
) -> Result<(Vec<Item>, Vec<ForeignItemFn>)> {
    let mut source =
        older.map(|older| format!("#define {} {}\n", krate.release_macro, older.number)).unwrap_or_default();
    for (path, _) in headers {
        writeln!(source, "#include \"{}\"", path.display())?;
    }
    let bindings = bindgen::builder()
        .header_contents("all.h", &source)
        .clang_args([format!("-I{}/include", krate.dir), "-Iacl-sys/include".into(), "-std=c11".into()])
        .allowlist_file(format!(".*{}/include/.*", krate.dir))
        .blocklist_item("(ASCEND|ascend)_.*")
        .blocklist_type("__.*|u?int[0-9]+_t|in6?_addr.*")
        .blocklist_file(if krate.dir == "acl-sys" { "none" } else { ".*acl-sys/include/.*" })
        .use_core()
        .prepend_enum_name(false)
        .disable_header_comment()
        .formatter(bindgen::Formatter::None)
        .parse_callbacks(Box::new(Hints))
        .generate()?;
    let (mut types, mut functions) = (Vec::new(), Vec::new());
    for item in syn::parse_file(&bindings.to_string())?.items {
        match item {
            Item::ForeignMod(block) => {
                functions.extend(block.items.into_iter().filter_map(|item| match item {
                    ForeignItem::Fn(function) => Some(function),
                    _ => None,
                }))
            }
            item => types.push(item),
        }
    }
    Ok((types, functions))
}

/// The name that an item defines or, for a layout test, checks.
fn defined_name(item: &Item) -> Option<String> {
    match item {
        Item::Const(test) if test.ident == "_" => {
            let text = test.expr.to_token_stream().to_string();
            Some(text.split_once("Size of ")?.1.split_once('"')?.0.into())
        }
        Item::Const(item) => Some(item.ident.to_string()),
        Item::Struct(item) => Some(item.ident.to_string()),
        Item::Union(item) => Some(item.ident.to_string()),
        Item::Type(item) => Some(item.ident.to_string()),
        _ => None,
    }
}

fn renamed(tokens: TokenStream, older: &Older) -> TokenStream {
    let one = |token| match token {
        TokenTree::Ident(name) => Ident::new(&older.rename(&name.to_string()), name.span()).into(),
        TokenTree::Group(group) => Group::new(group.delimiter(), renamed(group.stream(), older)).into(),
        other => other,
    };
    tokens.into_iter().map(one).collect()
}

fn binding(
    krate: &Crate,
    headers: &[(PathBuf, String)],
    function: &ForeignItemFn,
    older: Option<&Older>,
) -> Result<String> {
    let symbol = function.sig.ident.to_string();
    let declares = |text: &str| [' ', '*'].iter().any(|before| text.contains(&format!("{before}{symbol}(")));
    let (header, _) =
        headers.iter().find(|(_, text)| declares(text)).context("no header declares a function")?;
    let header = header.display().to_string();
    let library =
        krate.libraries.iter().find(|library| header.starts_with(library.headers)).context("no library")?;
    let comments: String = function.attrs.iter().map(|doc| doc.to_token_stream().to_string()).collect();
    let since = comments
        .split_once("Since ")
        .and_then(|(_, rest)| rest.split_once(".\""))
        .map(|(release, _)| release);

    let mut signature = function.sig.clone();
    let variadic = signature.variadic.take().is_some();
    if matches!(signature.output, syn::ReturnType::Default) {
        signature.output = syn::parse_quote!(-> ());
    }
    let mut doc = format!("Declared in `{header}`.");
    let mut tokens = signature.to_token_stream();
    if let Some(older) = older {
        tokens = renamed(tokens, older);
        write!(doc, " This is its form in {} {}.", krate.product, older.releases)?;
    } else if let Some(release) = since {
        write!(doc, " Since {} {release}.", krate.product)?;
    }
    let same_everywhere = since.is_none() && !krate.older.iter().any(|older| older.covers(&symbol));
    let how = match library.name {
        name if variadic => format!("variadic {name}"),
        name if library.linked && same_everywhere => format!("linked {name}"),
        name => format!("{name}, {symbol:?}, {since:?}"),
    };
    Ok(format!("{}::__bind!({how}, {doc:?},\n    {});\n", krate.macro_home, one_line(tokens)?))
}

fn one_line(signature: TokenStream) -> Result<String> {
    let text = prettyplease::unparse(&syn::parse2(quote::quote!(#signature {}))?);
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    Ok(text.replace("( ", "(").replace(", )", ")").replace("< ", "<").replace(", >", ">").replace(" {}", ""))
}

fn status_names(krate: &Crate, types: &[Item]) -> String {
    let mut text = format!(
        "/// The name of a status code, or `None` for one that no supported release has.\n\
         pub fn status_name(code: {}) -> Option<&'static str> {{\n    Some(match code {{\n",
        krate.status_type
    );
    for item in types {
        if let Item::Const(constant) = item
            && (krate.is_status)(&constant.ident.to_string(), &constant.ty.to_token_stream().to_string())
        {
            let _ = writeln!(text, "        {0} => \"{0}\",", constant.ident);
        }
    }
    text + "        _ => return None,\n    })\n}\n"
}
