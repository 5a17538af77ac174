use super::*;

fn summary(launchers: &[Launcher]) -> Vec<String> {
    let one = |launcher: &Launcher| {
        let shapes: Vec<_> = launcher.parameters.iter().map(|p| p.shape.as_str()).collect();
        format!(
            "{}({}){}",
            launcher.name,
            shapes.join(", "),
            if launcher.returns_status { "" } else { " void" }
        )
    };
    launchers.iter().map(one).collect()
}

fn found(text: &str) -> Vec<String> {
    summary(&declarations(&tokenize(text).0))
}

#[test]
fn only_host_functions_with_c_linkage_are_launchers() {
    let text = r#"
        // extern "C" int commented(int);
        /* extern "C" int commented(int); */
        #define TRAP extern "C" int in_macro(int);
        #error don't
        const char *text = "extern \"C\" int quoted(int); {", *raw = R"x(" { )x";
        extern "C" __global__ __aicore__ void kernel(GM_ADDR x) { if (1'000) { helper('}'); } }
        int mangled(int n);
        namespace a { extern "C" [[nodiscard]] aclError one(aclrtStream stream) { return inner(1); } }
        #ifdef __cplusplus
        extern "C" {
        #endif
        struct Tiling { int size(int); };
        static int hidden(int);
        __attribute__((visibility("default"))) int32_t two(void);
        void three(unsigned);
        }
        int after(int);
        #if 0
        #ifdef NESTED
        #else
        #endif
        extern "C" int four(float disabled) {
        #else
        extern "C" MY_API auto four(int n) noexcept(true) -> std::int32_t {
        #endif
        }
        EXTERN_C ::aclError five();
    "#;
    assert_eq!(found(text), ["one(stream)", "two()", "three(u32) void", "four(i32)", "five()"]);
}

#[test]
fn each_spelling_has_its_shape() {
    for (c, shape) in [
        ("const __gm__ float *x", "*const f32"),
        ("float const* __restrict x", "*const f32"),
        ("float *const x", "*mut f32"),
        ("half *", "*mut f16"),
        ("const bfloat16_t *x", "*const bf16"),
        ("GM_ADDR x", "*mut u8"),
        ("void *stream", "*mut _"),
        ("const std::uint64_t n", "u64"),
        ("unsigned long long int n = 4", "u64"),
        ("unsigned n", "u32"),
        ("unsigned short", "u16"),
        ("long double", "?"),
        ("unsigned __int128", "?"),
        ("char c", "?"),
        ("half h", "?"),
        ("float **x", "?"),
        ("float &x", "?"),
        ("float x[4]", "*mut f32"),
        ("const float x[]", "*const f32"),
        ("float x[4][4]", "?"),
        ("unsigned short[]", "?"),
        ("signed int n", "i32"),
        ("long unsigned int n = MAX(1, 2)", "u64"),
        ("float x[N * 2]", "*mut f32"),
        ("\n#ifdef DEBUG\nint level,\n#endif\nvoid *stream", "?"),
        ("signed long n", "i64"),
        ("Tiling t", "?"),
        ("const __gm__ struct a::b::Tiling *__restrict t = nullptr", "*const struct Tiling"),
        ("::Tiling const *", "*const struct Tiling"),
        ("Tiling *const t", "*mut struct Tiling"),
        ("Tiling **", "?"),
        ("Tiling *&t", "?"),
        ("Tiling *t[2]", "?"),
        ("Box<int> *t", "?"),
        ("const char *text", "?"),
        ("long double *x", "?"),
        ("GM_ADDR *x", "?"),
    ] {
        assert_eq!(found(&format!("extern \"C\" int f({c});")), [format!("f({shape})")], "{c}");
    }
}

#[test]
fn broken_text_does_not_panic() {
    let text = "extern \"C\" { } } int f(é, __attribute__(( [[ R\"( ) ' \" /* #include";
    for (end, _) in text.char_indices() {
        assert_eq!(found(&text[..end]), [""; 0]);
        assert_eq!(found(&text[end..]), [""; 0]);
    }
}

#[test]
fn headers_are_followed_however_they_were_saved_and_must_agree() {
    let dir = tempfile::tempdir().unwrap();
    let (source, header) = (dir.path().join("k.cpp"), dir.path().join("k.h"));
    fs::write(&source, "\u{feff}#include \"k.h\" // ours\r\n#include \"absent.h\"").unwrap();
    fs::write(&header, b"// \xD6\xD0\r\n#include \"k.h\"\r\nextern \"C\" int \\\r\nf(float *x);\r\n")
        .unwrap();
    let sources = read(std::slice::from_ref(&source), &[]).unwrap();
    assert_eq!((summary(&sources.launchers), sources.files.len()), (vec!["f(*mut f32)".into()], 2));

    fs::write(&source, "#include \"k.h\"\nextern \"C\" int f(double *x) { return 0; }").unwrap();
    assert!(read(&[source], &[]).err().unwrap().to_string().contains("declares `f` with other types"));
}
