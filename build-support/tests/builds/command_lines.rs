//! The exact commands of each recipe. The expected text follows the vendor's build files.

use crate::support::*;
use ascend_build::{Arch, Chip, Kernel, Language, Recipe};

const COMMON: &str = "-O2 -std=c++17 -fPIC -D_FORTIFY_SOURCE=2 -fstack-protector-strong -Wno-macro-redefined \
                      -Wno-ignored-attributes";
const LLVM: &str = "-mllvm -cce-aicore-stack-size=0x8000 -mllvm -cce-aicore-function-stack-size=0x8000 \
                    -mllvm -cce-aicore-record-overflow=true -mllvm -cce-aicore-addr-transform \
                    -mllvm -cce-aicore-dcci-insert-for-scalar=false";
const LINK: &str = "-shared -fPIC --cce-fatobj-link -s -Wl,-z,relro -Wl,-z,now -L$A/lib64";
const FILES: &str = "-MD -MT object -MF 0.d -c ./k.cpp -o 0.o";

const TOOLKIT_INCLUDES: &str = "-I$A/include -I$A/include/aclnn -I$A/include/experiment/runtime \
    -I$A/include/experiment/msprof -I$P/include -I$P/pkg_inc -I$P/pkg_inc/profiling -I$P/pkg_inc/runtime \
    -I$A/compiler/tikcpp -I$A/compiler/tikcpp/tikcfw -I$A/compiler/tikcpp/tikcfw/impl \
    -I$A/compiler/tikcpp/tikcfw/interface -I$P/tikcpp -I$P/tikcpp/tikcfw -I$P/tikcpp/tikcfw/impl \
    -I$P/tikcpp/tikcfw/interface";
const ASC_INCLUDES: &str = "-I$P/asc -I$P/asc/include -I$P/asc/include/interface -I$P/asc/include/utils \
    -I$P/asc/impl/basic_api -I$P/ascendc/include/basic_api -I$P/ascendc/include/basic_api/impl \
    -I$P/include/ascendc/basic_api";
const SHMEM_INCLUDES: &str = "-I$S/include -I$S/src -I$S/src/device -I$S/src/device_simt";
const SHMEM_DEFINES: &str = "-DL2_CACHE_HINT -DTILING_KEY_VAR -D_GLIBCXX_USE_CXX11_ABI=1";
const SHMEM_LIBRARIES: &str =
    "-lruntime -lstdc++ -lascendcl -lm -ltiling_api -lplatform -lc_sec -ldl -lnnopbase -lpthread";

const TARGETS: [(Chip, Arch, &str); 9] = [
    (Chip::A2, Arch::Vec, "--cce-aicore-arch=dav-c220-vec"),
    (Chip::A2, Arch::Cube, "--cce-aicore-arch=dav-c220-cube"),
    (Chip::A2, Arch::Mixed, "--cce-aicore-arch=dav-c220"),
    (Chip::A3, Arch::Vec, "--cce-aicore-arch=dav-c220-vec"),
    (Chip::A3, Arch::Cube, "--cce-aicore-arch=dav-c220-cube"),
    (Chip::A3, Arch::Mixed, "--cce-aicore-arch=dav-c220"),
    (Chip::Ascend950, Arch::Vec, "--cce-aicore-arch=dav-c310-vec"),
    (Chip::Ascend950, Arch::Cube, "--cce-aicore-arch=dav-c310-cube"),
    (Chip::Ascend950, Arch::Mixed, "--cce-aicore-arch=dav-c310"),
];

fn create_includes(flags: &str) {
    let platform = format!("A/{}-linux", std::env::consts::ARCH);
    let dirs = flags.replace("$A", "A").replace("$P", &platform).replace("$S", "H/shmem");
    dirs.split_whitespace().for_each(|dir| create(&format!("{}/", dir.trim_start_matches("-I"))));
}

/// Those of every recipe, so that each shows which it takes.
fn create_all_includes() {
    create_includes(&format!(
        "{TOOLKIT_INCLUDES} {ASC_INCLUDES} {SHMEM_INCLUDES} $A/include/hccl driver/kernel/inc"
    ));
}

#[test]
fn plain_ascend_c() {
    as_build_script(&[], || {
        create_all_includes();
        write("version.out", "2026-09-01");
        let (rest, libraries) =
            (format!("{TOOLKIT_INCLUDES} {ASC_INCLUDES} {FILES}"), "-lruntime -lstdc++ -lascendcl -lm");
        for (chip, cores, arch) in TARGETS {
            let compile = format!("{COMMON} -xcce -Xhost-start -Xhost-end {LLVM} {arch} {rest}");
            let link = format!("{LINK} {arch} 0.o {libraries} -o kernels.so");
            assert_eq!(lines(kernel().chip(chip).arch(cores)), [compile, link]);
        }
        let compile = format!("{COMMON} -xasc --npu-arch=dav-2201 {rest}");
        let link = format!("{LINK} 0.o {libraries} -lhcomm -o kernels.so");
        assert_eq!(lines(kernel().language(Language::Asc).link("hcomm")), [compile, link]);
    });
}

#[test]
fn pto() {
    as_build_script(&[("PTO_LIB_PATH", "isa")], || {
        create_all_includes();
        create("isa/include/pto/pto-inst.hpp A/include/pto/pto-inst.hpp");
        write("version.out", "2026-09-01");
        let link = format!(
            "{LINK} 0.o -lruntime -lstdc++ -lascendcl -lhcomm -lm -ltiling_api -lplatform -lc_sec -ldl -lnnopbase \
             -lpthread -o kernels.so"
        );
        for (chip, cores, arch) in TARGETS {
            let family = if chip == Chip::Ascend950 { "A5" } else { "A2A3" };
            for (debug, flags) in [(false, ""), (true, " -D_DEBUG --cce-enable-print")] {
                let compile = format!(
                    "{COMMON} -xcce -Xhost-start -Xhost-end {LLVM} --cce-pto-enable {arch} -DMEMORY_BASE \
                     -D_GLIBCXX_USE_CXX11_ABI=0 -DPTO_NPU_ARCH_{family}{flags} -Iisa/include -Imine -I$A/include \
                     -I$A/include/hccl -Idriver/kernel/inc {ASC_INCLUDES} {FILES}"
                );
                let built =
                    lines(kernel().recipe(Recipe::Pto).include("mine").chip(chip).arch(cores).debug(debug));
                assert_eq!(built, [compile, link.clone()]);
            }
        }
    });
}

#[test]
fn shmem_with_an_old_compiler() {
    as_build_script(&[], || {
        create_all_includes();
        for (chip, cores, arch) in TARGETS {
            let ffts = if chip == Chip::Ascend950 { "" } else { " -DFFTS_CONFIG=1" };
            let compile = format!(
                "{COMMON} -xcce -Xhost-start -ftrapv -Xhost-end {LLVM} {arch} {SHMEM_DEFINES}{ffts} {SHMEM_INCLUDES} \
                 {TOOLKIT_INCLUDES} {FILES}"
            );
            let link = format!("{LINK} {arch} 0.o {SHMEM_LIBRARIES} -o kernels.so");
            assert_eq!(lines(kernel().recipe(Recipe::Shmem).chip(chip).arch(cores)), [compile, link]);
        }
    });
}

#[test]
fn shmem_with_a_new_compiler_instances_logging_and_host_calls() {
    as_build_script(&[], || {
        create_all_includes();
        create("A/lib64/libunified_dlog.so");
        write("version.out", "2026-03-27");
        let a2 = format!(
            "dav-2201 --cce-auto-infer-kernel-type=false --cce-auto-set-ffts=false {SHMEM_DEFINES} -DFFTS_CONFIG=1"
        );
        let a5 = format!("dav-3510 --cce-auto-infer-kernel-type=false {SHMEM_DEFINES}");
        for (chip, flags) in [(Chip::A2, &a2), (Chip::A3, &a2), (Chip::Ascend950, &a5)] {
            let compile = format!(
                "{COMMON} -xasc -Xhost-start -ftrapv -Xhost-end --npu-arch={flags} -DMULTI_INSTANCE {SHMEM_INCLUDES} \
                 {TOOLKIT_INCLUDES} {FILES}"
            );
            let link = format!("{LINK} -L$S/lib 0.o {SHMEM_LIBRARIES} -lunified_dlog -lshmem -o kernels.so");
            let built = lines(kernel().recipe(Recipe::Shmem).chip(chip).multi_instance(true).link("shmem"));
            assert_eq!(built, [compile, link]);
        }
    });
}

#[test]
fn the_ai_cpu() {
    as_build_script(&[], || {
        let (hcc, target) = ("$A/toolkit/toolchain/hcc", "aarch64-target-linux-gnu");
        let (includes, cpp) = (
            "-I$A/include -I$A/include/hccl -I$P/asc/include/aicpu_api",
            format!("{hcc}/{target}/include/c++/7.3.0"),
        );
        create_includes(&format!("{includes} {cpp}/{target} {cpp}/backward"));
        write("k.aicpu", "extern \"C\" int on_the_device(int);");
        let built =
            lines(Kernel::new("k").file("k.aicpu").file("k.cpp").chip(Chip::Ascend950).define("A", None));
        let compile = format!(
            "-O2 -std=c++17 -fPIC -fvisibility=default -fvisibility-inlines-hidden -D_GLIBCXX_USE_CXX11_ABI=0 \
             -D_FORTIFY_SOURCE=2 -D_GNU_SOURCE --cce-aicpu-L$A/lib64/device/lib64 --cce-aicpu-laicpu_api \
             --cce-aicpu-toolkit-path={hcc}/bin --cce-aicpu-sysroot={hcc}/sysroot -isystem {hcc}/{target}/include \
             -isystem {cpp} -isystem {cpp}/{target} -isystem {cpp}/backward -x aicpu {includes} -DA \
             -MD -MT object -MF 0.d -c ./k.aicpu -o 0.o"
        );
        let link = format!(
            "{LINK} 0.o 1.o -lhcomm -lascendc_runtime -lprofapi -lascendalog -lc_sec -lmmpa -lerror_manager \
             -lascend_dump -lruntime -lstdc++ -lascendcl -lm -o kernels.so"
        );
        assert_eq!(built, [compile, link]);
        let launcher = format!(
            "{COMMON} -xasc --npu-arch=dav-3510 -I$A/include -I$P/asc -I$P/asc/include -I$A/include/hccl \
             -I$P/asc/include/aicpu_api -DA -MD -MT object -MF 1.d -c ./k.cpp -o 1.o"
        );
        assert_eq!(line_of("ascend-kernels/k/1.o"), launcher);
        assert!(!manifest().contains("on_the_device"));
    });
}

#[test]
fn a_device_binary_is_compiled_alone_and_linked_for_the_ai_core() {
    as_build_script(&[], || {
        kernel().chip(Chip::Ascend950).arch(Arch::Cube).try_compile_binary().unwrap();
        let compile = format!(
            "-O2 -std=c++17 -Wno-macro-redefined -Wno-ignored-attributes -xcce --cce-aicore-only {LLVM} \
             --cce-aicore-arch=dav-c310-cube -I$A/include {FILES}"
        );
        let link =
            "-m aicorelinux -Ttext=0 0.o --defsym=ascend_rs_for_Ascend950__CANN__=0 -static -o out/k.o";
        assert_eq!([line_of("ascend-binaries/k/0.o"), line_of("k.o")], [&compile, link]);
    });
}

#[test]
fn trap_4_flags_keep_their_order_and_repeats_and_none_are_added() {
    let others =
        [("CFLAGS", "-m64"), ("CXXFLAGS", "-m64"), ("CXX", "false"), ("OPT_LEVEL", "0"), ("DEBUG", "true")];
    as_build_script(&others, || {
        let mine = "-mllvm -x -mllvm -x -Xhost-start -O2 -Xhost-end";
        let mut kernel = kernel();
        mine.split(' ').fold(kernel.define("B", "1").include("inc"), Kernel::flag).define("A", None);
        let compile = format!(
            "{COMMON} -xcce -Xhost-start -Xhost-end {LLVM} --cce-aicore-arch=dav-c220-vec -Iinc -I$A/include -DB=1 \
             {mine} -DA {FILES}"
        );
        assert_eq!(lines(&kernel)[0], compile);
    });
}
