//! Holds a Rust declaration to the C++ one, while the user's crate compiles.

use std::marker::PhantomData;

/// What `ascend_build` writes: the library's name, what was built for each chip or why nothing was, and its launchers.
pub type Manifest = (&'static str, Result<&'static [Built], &'static str>, &'static [Declared]);

/// A library's bytes, what it was built for, the names of the libraries that it links, and its toolkit's version or nothing.
type Built = (&'static [u8], &'static str, &'static [&'static str], &'static str);

/// A launcher's name, whether it returns a status, and each parameter's text and shape.
type Declared = (&'static str, bool, &'static [(&'static str, &'static str)]);

/// A parameter as Rust declares it, with the name of its type or its elements' type.
#[derive(Clone, Copy, Debug)]
pub enum Parameter {
    /// `&[T]`.
    Read(&'static str),
    /// `&mut [T]`.
    Write(&'static str),
    /// A value.
    Scalar(&'static str),
    /// `&Stream`.
    Stream,
    /// A read-only struct in device memory, with the name that C++ must give it if it must have one.
    Struct(Option<&'static str>),
}

/// `<Name<T>>::NAME` is what the manifest calls `T`. An inherent constant wins over [`Unnamed`]'s.
#[derive(Debug)]
pub struct Name<T>(PhantomData<T>);

/// The name of all other types.
pub trait Unnamed {
    /// No shape has this name.
    const NAME: &'static str = "another type";
}

impl<T> Unnamed for Name<T> {}

macro_rules! names {
    ($($ty:ty = $name:ident),*) => {$(
        impl Name<$ty> {
            /// As in the manifest.
            pub const NAME: &'static str = stringify!($name);
        }
    )*};
}

names!(
    i8 = i8,
    i16 = i16,
    i32 = i32,
    i64 = i64,
    isize = i64,
    u8 = u8,
    u16 = u16,
    u32 = u32,
    u64 = u64,
    usize = u64
);
names!(bool = bool, f32 = f32, f64 = f64, crate::f16 = f16, crate::bf16 = bf16);

/// Whether `text` is `prefix` followed by `rest`.
const fn is(text: &str, prefix: &str, rest: &str) -> bool {
    match text.split_at_checked(prefix.len()) {
        Some((start, end)) => same(start, prefix) && same(end, rest),
        None => false,
    }
}

const fn is_start(text: &str, prefix: &str) -> bool {
    matches!(text.split_at_checked(prefix.len()), Some((start, _)) if same(start, prefix))
}

const fn same(a: &str, b: &str) -> bool {
    let (a, b, mut at) = (a.as_bytes(), b.as_bytes(), 0);
    while at < a.len() && at < b.len() && a[at] == b[at] {
        at += 1;
    }
    at == a.len() && at == b.len()
}

impl Parameter {
    const fn fits(self, shape: &str) -> bool {
        let (pointer, element) = match self {
            Self::Read(element) => ("*const ", element),
            Self::Write(element) => ("*mut ", element),
            Self::Scalar(name) => return same(shape, name),
            Self::Stream => return same(shape, "stream") || same(shape, "*mut _"),
            Self::Struct(None) if same(shape, "*const struct CommDeviceContext") => return false,
            Self::Struct(None) if is_start(shape, "*const struct ") => return true,
            Self::Struct(Some(name)) if is(shape, "*const struct ", name) => return true,
            Self::Struct(_) => ("*const ", "_"),
        };
        is(shape, pointer, element) || is(shape, pointer, "u8") || is(shape, pointer, "_")
    }

    /// What C++ must have in place of `shape`.
    const fn needs(self, shape: &str) -> &'static str {
        let is_unknown =
            same(shape, "?") || is_start(shape, "*const struct ") || is_start(shape, "*mut struct ");
        match self {
            Self::Scalar(name) if same(name, <Name<()>>::NAME) => {
                "taken by another Rust type: a number or bool, a reference such as `&Context`, or `Zeroed<'_>` with its lifetime"
            }
            Self::Struct(_) => "a const pointer to its struct, to bytes or to void",
            _ if is_unknown => {
                "a type that the check knows: a standard integer, float or bool, a pointer to one or to void, \
                 GM_ADDR or aclrtStream. It follows no macro or typedef of yours, and no #if among parameters"
            }
            Self::Read(_) => "a const pointer to that type, to bytes or to void",
            Self::Write(_) => "a non-const pointer to that type, to bytes or to void",
            Self::Scalar(_) => "an integer, float or bool of the same size and sign",
            Self::Stream => "aclrtStream or void *",
        }
    }
}

/// Stops the build with the parts as one message.
#[track_caller]
const fn refuse(parts: &[&str]) -> ! {
    let (mut text, mut length, mut at) = ([0; 2048], 0, 0);
    while at < parts.len() && length + parts[at].len() <= text.len() {
        let part = parts[at].as_bytes();
        text.split_at_mut(length).1.split_at_mut(part.len()).0.copy_from_slice(part);
        (length, at) = (length + part.len(), at + 1);
    }
    match str::from_utf8(text.split_at(length).0) {
        Ok(text) => panic!("{}", text),
        Err(_) => panic!("a launcher's declarations differ"),
    }
}

/// Panics unless the library has this launcher with these parameters, each with its text in Rust.
#[track_caller]
pub const fn check(manifest: &Manifest, launcher: &str, parameters: &[(&str, Parameter)]) {
    let (library, _, mut all) = *manifest;
    let (returns_status, declared) = loop {
        match all {
            [(name, returns_status, declared), ..] if same(name, launcher) => {
                break (*returns_status, *declared);
            }
            [_, rest @ ..] => all = rest,
            [] => refuse(&[
                "kernel library `",
                library,
                "` has no extern \"C\" host function `",
                launcher,
                "`. Macros are not expanded",
            ]),
        }
    };
    if !returns_status {
        refuse(&[
            "`",
            launcher,
            "` must return an int status in C++, such as aclrtGetLastError(ACL_RT_THREAD_LEVEL)",
        ]);
    }
    let mut at = 0;
    while at < parameters.len() && at < declared.len() {
        let ((rust, parameter), (cpp, shape)) = (parameters[at], declared[at]);
        if !parameter.fits(shape) {
            let needed = parameter.needs(shape);
            refuse(&[
                "`",
                launcher,
                "` has `",
                rust,
                "` in Rust and `",
                cpp,
                "` in C++, which must be ",
                needed,
            ]);
        }
        at += 1;
    }
    if at < declared.len() {
        refuse(&["`", launcher, "` has a further parameter in C++: `", declared[at].0, "`"]);
    }
    if at < parameters.len() {
        refuse(&["`", launcher, "` has no parameter in C++ for `", parameters[at].0, "`"]);
    }
}

#[cfg(test)]
mod tests {
    use super::Parameter::*;
    use super::*;

    const TYPED: &[(&str, &str)] = &[
        ("const float *x", "*const f32"),
        ("GM_ADDR y", "*mut u8"),
        ("int n", "i32"),
        ("void *s", "*mut _"),
    ];
    const MANIFEST: Manifest = (
        "lib",
        Err(""),
        &[
            ("typed", true, TYPED),
            ("silent", false, &[]),
            ("alias", true, &[("Count n", "?")]),
            ("named", true, &[("const Real *x", "*const struct Real")]),
        ],
    );

    fn problem(launcher: &str, parameters: &[Parameter]) -> Option<String> {
        let named: Vec<_> = parameters.iter().map(|parameter| ("p", *parameter)).collect();
        std::panic::catch_unwind(|| check(&MANIFEST, launcher, &named))
            .err()
            .map(|text| *text.downcast().unwrap())
    }

    #[test]
    fn each_difference_is_named() {
        let right = [Read("f32"), Write(<Name<[u8; 3]>>::NAME), Scalar(<Name<i32>>::NAME), Stream];
        assert_eq!(problem("typed", &right), None);
        for (at, wrong, words) in [
            (0, Read("f16"), "`p` in Rust and `const float *x` in C++"),
            (0, Write("f32"), "a non-const pointer"),
            (1, Read("u8"), "a const pointer"),
            (1, Scalar("u64"), "`GM_ADDR y`"),
            (2, Scalar("u32"), "same size and sign"),
            (2, Stream, "aclrtStream"),
        ] {
            let mut parameters = right;
            parameters[at] = wrong;
            assert!(problem("typed", &parameters).unwrap().contains(words), "{words}");
        }
        assert!(problem("typed", &right[..3]).unwrap().contains("further parameter in C++: `void *s`"));
        assert!(problem("typed", &[&right[..], &[Stream]].concat()).unwrap().contains("no parameter in C++"));
        assert!(problem("type", &right).unwrap().contains("has no extern \"C\" host function `type`"));
        assert!(problem("alias", &[Scalar("u32")]).unwrap().contains("no macro or typedef"));
        assert!(problem("named", &[Read("f32")]).unwrap().contains("no macro or typedef"));
        assert!(problem("named", &[Struct(Some("Other"))]).unwrap().contains("pointer to its struct"));
        assert_eq!(problem("named", &[Struct(Some("Real"))]), None);
    }

    #[test]
    fn trap_2_a_launcher_that_returns_no_status_is_refused() {
        assert!(problem("silent", &[]).unwrap().contains("must return an int status"));
    }
}
