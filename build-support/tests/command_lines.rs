//! The exact commands that reach `bisheng`, recorded by a script in its place.

use ascend_build::{Arch, Chip, Kernel};
use std::process::Command;
use std::{env, fs};

/// Notes its arguments, and writes the dependency file.
const FAKE: &str = r#"#!/bin/sh
echo "$*" >> commands
while [ $# -gt 0 ]; do [ "$1" = -MF ] && echo "object: deep.h" > "$2"; shift; done
echo "a remark" >&2
"#;

#[test]
fn the_flags_are_the_vendors_in_their_order() {
    if env::var_os("AS_BUILD_SCRIPT").is_some() {
        let mut kernel = Kernel::new("k");
        kernel.file("k.cpp").include("inc").define("A", "1").define("B", None).flag("-mllvm").flag("-x1");
        return kernel.chip(Chip::Ascend950).arch(Arch::Cube).try_compile().unwrap();
    }
    let dir = tempfile::tempdir().unwrap();
    let root = dir.path().canonicalize().unwrap();
    ["bin", "lib64", "include"].iter().for_each(|name| fs::create_dir(root.join(name)).unwrap());
    for (name, text) in [("bin/bisheng", FAKE), ("lib64/libacl_rt.so", ""), ("k.cpp", "")] {
        fs::write(root.join(name), text).unwrap();
    }
    assert!(Command::new("chmod").arg("+x").arg(root.join("bin/bisheng")).status().unwrap().success());
    let mut script = Command::new(env::current_exe().unwrap());
    script.arg("--nocapture").current_dir(&root).env("AS_BUILD_SCRIPT", "1").env("OUT_DIR", "out");
    let output = script.env("ASCEND_INSTALL_PATH", &root).output().unwrap();
    assert!(output.status.success(), "{output:?}");

    let commands = fs::read_to_string(root.join("commands")).unwrap();
    assert_eq!(
        commands.replace(root.to_str().unwrap(), "$A").replace("out/ascend-kernels/k/", ""),
        "-O2 -std=c++17 -fPIC -D_FORTIFY_SOURCE=2 -fstack-protector-strong -Wno-macro-redefined \
         -Wno-ignored-attributes -xcce -Xhost-start -Xhost-end -mllvm -cce-aicore-stack-size=0x8000 \
         -mllvm -cce-aicore-function-stack-size=0x8000 -mllvm -cce-aicore-record-overflow=true \
         -mllvm -cce-aicore-addr-transform -mllvm -cce-aicore-dcci-insert-for-scalar=false \
         --cce-aicore-arch=dav-c310-cube -Iinc -I$A/include -DA=1 -DB -mllvm -x1 \
         -MD -MT object -MF 0.d -c ./k.cpp -o 0.o\n\
         -shared -fPIC --cce-fatobj-link -s -Wl,-z,relro -Wl,-z,now -L$A/lib64 --cce-aicore-arch=dav-c310-cube \
         0.o -lruntime -lstdc++ -lascendcl -lm -o kernels.so\n"
    );
    let told = String::from_utf8(output.stdout).unwrap();
    for line in ["rerun-if-changed=deep.h", "rerun-if-env-changed=ASCEND_HOME_PATH", "warning=a remark"] {
        assert!(told.contains(&format!("cargo::{line}\n")), "{told}");
    }
}
