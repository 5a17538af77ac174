//! Defaults, and what is refused.

use crate::support::*;
use ascend_build::ErrorKind::{InvalidArgument, Io, NotInstalled};
use ascend_build::{Arch, Chip, Kernel, Language, Recipe};
use std::fs;

fn shmem() -> Kernel {
    kernel().recipe(Recipe::Shmem).clone()
}

fn has(kernel: &Kernel, flag: &str) -> bool {
    lines(kernel)[0].split(' ').any(|word| word == flag)
}

#[test]
fn the_compilers_first_date_chooses_shmems_language() {
    as_build_script(&[], || {
        for (stdout, stderr, flag) in [
            ("2026-03-26T23:59:59+08:00 clang version 15.0.5", "", "-xcce"),
            ("2026-03-27T00:00:00+08:00 clang version 15.0.5", "", "-xasc"),
            ("clang version 15.0.5", "built 2027-01-01", "-xasc"),
            ("2025-12-31 and 2026-04-01", "2026-05-01", "-xcce"),
            ("20260401 2026-4-1 2026-04", "-01", "-xcce"),
            ("", "", "-xcce"),
        ] {
            write("version.out", stdout);
            write("version.err", stderr);
            assert!(has(&shmem(), flag), "{stdout} {stderr}");
        }
    });
}

#[test]
fn shmem_before_1_5_knows_one_language() {
    as_build_script(&[], || {
        write("version.out", "2026-09-01");
        create("H/shmem/src/device/");
        assert!(has(&shmem(), "-xcce"));
        clean();
        fails(shmem().language(Language::Asc).try_compile(), InvalidArgument, "needs SHMEM 1.5");
        create("H/shmem/src/device_simt/");
        assert!(has(&shmem(), "-xasc"));
    });
}

#[test]
fn trap_5_what_is_chosen_explicitly_holds_whatever_the_date_and_the_environment() {
    as_build_script(&[("SOC_VERSION", "Ascend950PR_9599")], || {
        assert!(has(&kernel(), "--cce-aicore-arch=dav-c310-vec"));
        assert!(has(kernel().chip(Chip::A3), "--cce-aicore-arch=dav-c220-vec"));
        assert!(has(&shmem(), "--cce-aicore-arch=dav-c310"));
        assert!(has(shmem().language(Language::Asc), "-xasc"));
        write("version.out", "2026-09-01");
        assert!(has(shmem().language(Language::Cce), "-xcce"));
        // A new compiler must not give each block a second vector core.
        assert!(has(shmem().arch(Arch::Vec), "--cce-aicore-arch=dav-c310-vec"));
        clean();
        fails(
            shmem().arch(Arch::Vec).language(Language::Asc).try_compile(),
            InvalidArgument,
            "no flag for Arch::Vec",
        );
        assert!(has(
            kernel().arch(Arch::Mixed).language(Language::Asc),
            "--cce-auto-infer-kernel-type=false"
        ));
    });
}

#[test]
fn trap_6_the_string_abi_differs_by_recipe_and_no_cpp_type_crosses_a_launcher() {
    as_build_script(&[], || {
        create("A/include/pto/pto-inst.hpp");
        write("k.cpp", "extern \"C\" int f(std::string a, const std::string &b, const std::string *c);");
        assert!(has(kernel().recipe(Recipe::Pto), "-D_GLIBCXX_USE_CXX11_ABI=0"));
        assert!(has(&shmem(), "-D_GLIBCXX_USE_CXX11_ABI=1"));
        assert_eq!(manifest().matches(", \"?\")").count(), 3, "{}", manifest());
    });
}

#[test]
fn choices_that_do_not_go_together_are_refused_even_with_no_compiler() {
    as_build_script(&[], || {
        fs::remove_dir_all("A").unwrap();
        create("k.aicpu");
        for (kernel, words) in [
            (kernel().debug(true), "is for Recipe::Pto"),
            (kernel().multi_instance(true), "is for Recipe::Shmem"),
            (kernel().recipe(Recipe::Pto).language(Language::Asc), "needs Language::Cce"),
            (kernel().file("k.aicpu").arch(Arch::Cube), "a library of their own"),
            (kernel().file("k.aicpu").recipe(Recipe::Pto), "a library of their own"),
            (kernel().file("k.aicpu").language(Language::Cce), "a library of their own"),
            (kernel().link("../x"), "needs a library's name"),
            (kernel().link(""), "needs a library's name"),
        ] {
            fails(kernel.try_compile(), InvalidArgument, words);
        }
        for kernel in [&shmem(), kernel().file("k.aicpu"), kernel().link("m"), kernel().arch(Arch::Mixed)] {
            fails(kernel.try_compile_binary(), InvalidArgument, "with `compile`");
        }
    });
}

#[test]
fn a_missing_tree_is_named_now_and_at_the_launch() {
    let script = as_build_script(&[], || {
        fails(kernel().recipe(Recipe::Pto).try_compile(), NotInstalled, "$PTO_LIB_PATH is not set");
        assert!(manifest().contains("Set PTO_LIB_PATH to a checkout of pto-isa"));
        fs::remove_file("H/shmem/include/shmem.h").unwrap();
        fails(shmem().try_compile(), NotInstalled, "has no include/shmem.h");
        fs::remove_dir_all("H").unwrap();
        // One that is installed on this machine cannot be hidden.
        if ascend_build::Shmem::find().is_err() {
            fails(shmem().try_compile(), NotInstalled, "$SHMEM_HOME_PATH = H: does not exist");
            fails(kernel().link("shmem").try_compile(), NotInstalled, "no SHMEM installation found");
        }
        kernel().recipe(Recipe::Pto).compile();
    });
    let Some(told) = script else { return };
    assert!(
        told.contains("cargo::warning=kernel library `k` is not built and cannot be launched: PTO"),
        "{told}"
    );
}

#[test]
fn a_wrong_pto_path_does_not_fall_back_on_the_toolkit_and_the_users_own_tree_wins() {
    as_build_script(&[("PTO_LIB_PATH", "typo")], || {
        create("A/include/pto/pto-inst.hpp mine/pto/pto-inst.hpp");
        fails(kernel().recipe(Recipe::Pto).try_compile(), NotInstalled, "$PTO_LIB_PATH (\"typo\") has no");
        assert!(
            lines(kernel().recipe(Recipe::Pto).include("mine"))[0].contains("A2A3 -Imine -I$A/include -MD")
        );
    });
}

#[test]
fn our_headers_come_last_and_only_when_included() {
    as_build_script(&[], || {
        let has_ours = || lines(kernel().include("inc"))[0].contains("-I$A/include -Iinclude -MD");
        write("k.cpp", "#include <outer.h>\n// #include \"ascend_rs/comm_context.h\"");
        write("inc/outer.h", "#include \"inner.h\"");
        assert!(!has_ours());
        for name in ["\"ascend_rs/comm_context.h\"", "<ascend_rs/aicpu_context.h>"] {
            write("inc/inner.h", &format!("#include {name}"));
            assert!(has_ours());
        }
        let written = fs::read_to_string("out/ascend-kernels/k/include/ascend_rs/comm_context.h").unwrap();
        assert_eq!(written, include_str!("../../include/ascend_rs/comm_context.h"));
    });
}

#[test]
fn a_device_binary_that_cannot_be_built_holds_the_reason() {
    let script = as_build_script(&[], || {
        fs::remove_file("A/bin/ld.lld").unwrap();
        kernel().compile_binary();
        let text = fs::read_to_string("out/k.o").unwrap();
        assert!(text.starts_with(ascend_build::NOT_COMPILED) && text.contains("no `ld.lld`"), "{text}");
        clean();
        fails(kernel().file("absent.cpp").try_compile_binary(), Io, "absent.cpp");
    });
    let Some(told) = script else { return };
    assert!(told.contains("cargo::warning=device binary `k` is not built"), "{told}");
}

#[test]
fn a_name_is_built_once_even_with_no_toolkit() {
    as_build_script(&[], || {
        let named = |name| Kernel::new(name).file("k.cpp").clone();
        // An attempt that fails leaves the name to the next.
        fails(kernel().recipe(Recipe::Pto).try_compile(), NotInstalled, "PTO");
        kernel().compile();
        let first = manifest();
        fails(
            kernel().chip(Chip::Ascend950).try_compile(),
            InvalidArgument,
            "already built a kernel library named `k`",
        );
        assert_eq!(manifest(), first);
        fs::remove_file("A/bin/ld.lld").unwrap();
        kernel().compile_binary();
        fails(kernel().try_compile_binary(), InvalidArgument, "already built a device binary named `k`");
        fs::remove_dir_all("A").unwrap();
        named("a-b").compile();
        fails(named("a_b").try_compile(), InvalidArgument, "`-` counts as `_`");
    });
}

#[test]
fn a_wheel_gives_its_headers_its_device_code_and_the_chips_back_end() {
    let script = as_build_script(&[("SOC_VERSION", "Ascend950PR_9599"), ("CARGO_FEATURE_LINK", "1")], || {
        fs::remove_dir_all("H/shmem/lib").unwrap();
        create("H/shmem/backends/910/libshmem.so H/shmem/backends/950/libshmem.so");
        create("H/shmem/src/device/ H/shmem/include/device_simt/");
        write("version.out", "2026-09-01");
        for (chip, backend) in [(Chip::A3, "910"), (Chip::Ascend950, "950")] {
            let [compile, link] = lines(shmem().chip(chip).link("shmem"));
            assert!(
                compile.contains("-xasc") && compile.contains("-I$S/include -I$S/src -I$S/src/device "),
                "{compile}"
            );
            assert!(link.contains(&format!("-L$S/backends/{backend} ")), "{link}");
        }
        ascend_build::sys::shmem_crate(&["shmem"]);
        fs::remove_dir_all("H/shmem/backends/950").unwrap();
        ascend_build::sys::shmem_crate(&["shmem"]);
    });
    let Some(told) = script else { return };
    assert!(told.contains("cargo::rustc-link-search=native=@/H/shmem/backends/950\n"), "{told}");
    assert!(told.contains("cannot link: SHMEM in \"@/H/shmem\" has no back end for an Ascend 950"), "{told}");
}

#[test]
fn several_chips_get_one_build_for_each_kind_of_core() {
    as_build_script(&[("SOC_VERSION", "Ascend950PR_9599")], || {
        let both = kernel().chips([Chip::A3, Chip::Ascend950, Chip::A2]).clone();
        assert!(has(&both, "--cce-aicore-arch=dav-c220-vec"));
        for output in ["0.o", "kernels.so"] {
            let line = line_of(&format!("ascend-kernels/k/Ascend950/{output}"));
            assert!(line.contains("--cce-aicore-arch=dav-c310-vec"), "{line}");
        }
        assert_eq!(manifest().matches("include_bytes!").count(), 2, "{}", manifest());
        clean();
        fails(both.try_compile_binary(), InvalidArgument, "a name for each");
        fails(kernel().chips([]).try_compile(), InvalidArgument, "no chip");
        kernel().chips([Chip::A2, Chip::A3]).try_compile_binary().unwrap();
    });
}
