//! Reads what a caller must get right out of headers. They are parsed as C++, since some of the vendor's are that.

use anyhow::{Context, Result, ensure};
use clang::diagnostic::Severity;
use clang::{Entity, EntityKind, EvaluationResult, Index, TranslationUnit, Type, TypeKind, Unsaved};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

const SOURCE: &str = "probe.cpp";
const PROBE: &str = "value_of_";

pub struct Function {
    pub shape: String,
    /// From the include directory.
    pub header: PathBuf,
    pub since: Option<String>,
}

pub struct Layout {
    pub shape: String,
    /// Of a struct or a union: each member's path, and its place and shape.
    pub members: BTreeMap<String, String>,
}

/// All by name.
#[derive(Default)]
pub struct Declared {
    /// Those that a library must export under their name.
    pub functions: BTreeMap<String, Function>,
    pub types: BTreeMap<String, Layout>,
    pub constants: BTreeMap<String, String>,
    /// Each with the header that it is in.
    pub errors: Vec<(PathBuf, String)>,
}

/// `choice` is the flag that chooses a release.
pub fn ours(index: &Index, includes: &[&Path], headers: &[PathBuf], choice: &str) -> Result<Declared> {
    let unit = parse(index, includes, headers, &[choice], [].iter())?;
    let mut constants = Vec::new();
    for (entity, _) in declarations(unit.get_entity(), includes[0]) {
        match entity.get_kind() {
            EntityKind::MacroDefinition if !entity.is_function_like_macro() => constants.push(entity),
            EntityKind::VarDecl => constants.push(entity),
            EntityKind::EnumDecl => constants.extend(entity.get_children()),
            _ => {}
        }
    }
    let names = constants.iter().filter_map(Entity::get_name).filter(|name| !name.starts_with("ASCEND_"));
    let unit = parse(index, includes, headers, &[choice], Vec::from_iter(names).iter())?;
    let declared = describe(&unit, includes[0]);
    ensure!(declared.errors.is_empty(), "our headers do not compile: {}", declared.errors[0].1);
    Ok(declared)
}

/// Of the constants, it has only those that `ours` has.
pub fn theirs(index: &Index, includes: &[&Path], headers: &[PathBuf], ours: &Declared) -> Result<Declared> {
    let mut declared = describe(&parse(index, includes, headers, &[], ours.constants.keys())?, includes[0]);
    // They include another part's headers too.
    declared
        .functions
        .retain(|name, found| headers.contains(&found.header) || ours.functions.contains_key(name));
    Ok(declared)
}

/// The compiler gives each of `constants` its value, be it a macro, an enumerator or a variable.
fn parse<'i, 'n>(
    index: &'i Index,
    includes: &[&Path],
    headers: &[PathBuf],
    flags: &[&str],
    constants: impl Iterator<Item = &'n String>,
) -> Result<TranslationUnit<'i>> {
    let mut source =
        String::from_iter(headers.iter().map(|path| format!("#include \"{}\"\n", path.display())));
    source.extend(constants.map(|name| format!("const auto {PROBE}{name} = {name};\n")));
    // With spell checking, an absent name would take the value of a similar one.
    let fixed = ["-xc++", "-std=c++17", "-ferror-limit=0", "-fno-spell-checking", "-w"];
    let mut arguments = Vec::from_iter(fixed.iter().chain(flags).map(|flag| flag.to_string()));
    for dir in includes {
        // The vendor's headers name each other without their directories too.
        let dirs = [dir.to_path_buf(), dir.join("hccl"), dir.join("hcomm"), dir.join("aclnn")];
        arguments.extend(dirs.map(|dir| format!("-I{}", dir.display())));
    }
    // A libclang that was installed alone has no stddef.h.
    if let Ok(output) = Command::new("c++").arg("-print-file-name=include").output() {
        arguments.push(format!("-idirafter{}", String::from_utf8_lossy(&output.stdout).trim()));
    }
    let mut parser = index.parser(SOURCE);
    parser.arguments(&arguments).unsaved(&[Unsaved::new(SOURCE, source)]);
    parser.detailed_preprocessing_record(true).skip_function_bodies(true);
    parser.keep_going(true).parse().context("libclang failed")
}

fn file_of(entity: Entity<'_>) -> Option<PathBuf> {
    Some(entity.get_location()?.get_expansion_location().file?.get_path())
}

/// What the headers in `include` declare, each with its header.
fn declarations<'u>(scope: Entity<'u>, include: &Path) -> Vec<(Entity<'u>, PathBuf)> {
    let mut found = Vec::new();
    for entity in scope.get_children() {
        if matches!(entity.get_kind(), EntityKind::LinkageSpec | EntityKind::UnexposedDecl) {
            found.extend(declarations(entity, include));
        } else if let Some(header) = file_of(entity).as_ref().and_then(|file| file.strip_prefix(include).ok())
        {
            found.push((entity, header.into()));
        }
    }
    found
}

fn describe(unit: &TranslationUnit<'_>, include: &Path) -> Declared {
    let mut declared = Declared::default();
    for (entity, header) in declarations(unit.get_entity(), include) {
        let (Some(name), Some(ty)) = (entity.get_name(), entity.get_type()) else { continue };
        match entity.get_kind() {
            EntityKind::FunctionDecl
                if !entity.is_inline_function() && entity.get_mangled_name().as_ref() == Some(&name) =>
            {
                let comment = entity.get_comment().unwrap_or_default();
                let since = comment.strip_prefix("/** Since ").and_then(|rest| rest.strip_suffix(". */"));
                let function = Function { shape: shape(ty), header, since: since.map(Into::into) };
                declared.functions.insert(name, function);
            }
            EntityKind::StructDecl
            | EntityKind::UnionDecl
            | EntityKind::EnumDecl
            | EntityKind::TypedefDecl
            | EntityKind::TypeAliasDecl
                if !name.contains(' ') && !name.starts_with("ascend_") =>
            {
                let mut members = BTreeMap::new();
                add_members(ty, "", 0, &mut members);
                declared.types.insert(name, Layout { shape: shape(ty), members });
            }
            _ => {}
        }
    }
    declared.constants.extend(unit.get_entity().get_children().into_iter().filter_map(constant));
    for error in unit.get_diagnostics().iter().filter(|found| found.get_severity() >= Severity::Error) {
        let file = error.get_location().get_expansion_location().file.map(|file| file.get_path());
        // A probe fails if its name is absent, or is no value.
        if let Some(file) = Some(file.unwrap_or_default()).filter(|file| file != Path::new(SOURCE)) {
            declared.errors.push((file.strip_prefix(include).unwrap_or(&file).into(), error.to_string()));
        }
    }
    declared
}

fn constant(probe: Entity<'_>) -> Option<(String, String)> {
    let name = probe.get_name()?.strip_prefix(PROBE)?.into();
    let value = match Some(probe).filter(|probe| !probe.is_invalid_declaration())?.evaluate()? {
        EvaluationResult::SignedInteger(value) => value.to_string(),
        EvaluationResult::UnsignedInteger(value) => value.to_string(),
        EvaluationResult::Float(value) => value.to_string(),
        EvaluationResult::String(value) => format!("{value:?}"),
        _ => return None,
    };
    Some((name, value))
}

/// A type with no names, which may differ, and no qualifiers.
fn shape(ty: Type<'_>) -> String {
    let ty = ty.get_canonical_type();
    let (of, bits) =
        (|ty: Option<Type<'_>>| ty.map(shape).unwrap_or_default(), 8 * ty.get_sizeof().unwrap_or(0));
    match ty.get_kind() {
        TypeKind::Void => "void".into(),
        TypeKind::Bool => "bool".into(),
        TypeKind::CharS | TypeKind::CharU => "char".into(),
        TypeKind::Float | TypeKind::Double => format!("f{bits}"),
        TypeKind::Enum => format!("enum{bits}"),
        _ if ty.is_integer() => format!("{}{bits}", if ty.is_signed_integer() { 'i' } else { 'u' }),
        TypeKind::Pointer | TypeKind::LValueReference => format!("*{}", of(ty.get_pointee_type())),
        TypeKind::ConstantArray | TypeKind::IncompleteArray => {
            format!("[{}; {}]", of(ty.get_element_type()), ty.get_size().unwrap_or(0))
        }
        TypeKind::FunctionPrototype => {
            let mut arguments = Vec::from_iter(ty.get_argument_types().into_iter().flatten().map(shape));
            arguments.extend(ty.is_variadic().then(|| "...".into()));
            format!("fn({}) -> {}", arguments.join(", "), of(ty.get_result_type()))
        }
        TypeKind::Record => match ty.get_alignof() {
            Ok(alignment) => format!("{{{} bytes, aligned to {alignment}}}", bits / 8),
            Err(_) => "opaque".into(),
        },
        _ => ty.get_display_name(),
    }
}

/// The members of a record with no name count as those of the one around it. `start` is in bits.
fn add_members(record: Type<'_>, path: &str, start: usize, members: &mut BTreeMap<String, String>) {
    for field in record.get_canonical_type().get_fields().into_iter().flatten() {
        let (Some(ty), Ok(offset)) = (field.get_type(), field.get_offset_of_field()) else { continue };
        let (name, at) = (field.get_name().filter(|name| !name.contains(' ')), start + offset);
        let inner = ty.get_canonical_type();
        let has_no_name =
            ["(unnamed", "(anonymous"].iter().any(|word| inner.get_display_name().contains(word));
        if inner.get_kind() == TypeKind::Record && has_no_name {
            add_members(inner, &name.map_or(path.into(), |name| format!("{path}{name}.")), at, members);
        } else if let Some(name) = name {
            let place = match field.get_bit_field_width() {
                Some(width) => format!("{width} bits at bit {at}"),
                None => format!("{} at byte {}", shape(ty), at / 8),
            };
            members.insert(format!("{path}{name}"), place);
        }
    }
}
