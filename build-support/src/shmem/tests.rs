use super::*;
use std::fs;

fn install(root: &Path, files: &str) {
    for file in files.split_whitespace().map(|file| root.join(file)) {
        fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(file, "")).unwrap();
    }
}

const WHEEL: &str = "shmem/backends/910/libshmem.so shmem/backends/950/libshmem.so";

#[test]
fn every_layout_is_found_and_in_order() {
    let system = tempfile::tempdir().unwrap();
    let at = |place: &str| system.path().join(place);
    let var = |name: &str| Some(at(if name == "PATH" { "python/bin" } else { name }).into());
    let find = || Shmem::found(SHMEM.find_in(system.path(), var));
    install(system.path(), "python/bin/python3 SHMEM_HOME_PATH/lib/libshmem.so PYTHONPATH/shmem/__init__.py");
    let error = find().unwrap_err().to_string();
    for words in ["SHMEM_HOME_PATH: has no shmem/lib/libshmem.so", "latest: does not exist", "site-packages"]
    {
        assert!(error.contains(words), "{error}");
    }
    for (place, files) in [
        ("usr/lib/python3/dist-packages", WHEEL),
        ("usr/local/lib64/python3.9/site-packages", WHEEL),
        ("usr/local/lib/python3.11/dist-packages", WHEEL),
        ("python/lib/python3.10/site-packages", "shmem/libshmem.so shmem/__init__.py"),
        ("HOME/.local/lib/python3.10/site-packages", WHEEL),
        ("CONDA_PREFIX/lib/python3.10/site-packages", WHEEL),
        ("VIRTUAL_ENV/lib/python3.13t/site-packages", WHEEL),
        ("PYTHONPATH", WHEEL),
        ("usr/local/Ascend/shmem/latest", "shmem/lib/libshmem.so"),
        ("HOME/Ascend/shmem/latest", "shmem/lib/libshmem.so"),
        ("SHMEM_HOME_PATH", "shmem/lib/libshmem.so"),
    ] {
        install(&at(place), files);
        let (shmem, first) = (find().unwrap(), files.split(' ').next().unwrap());
        assert_eq!(shmem.lib_dir().join(LIBRARY), at(place).join(first));
        assert_eq!(
            [shmem.include_dir(), shmem.source_dir()],
            ["include", "src"].map(|dir| at(place).join("shmem").join(dir))
        );
    }
}

#[test]
fn a_wheel_gives_each_chip_its_back_end_or_says_what_it_has() {
    let site = tempfile::tempdir().unwrap();
    let package = site.path().join("shmem");
    install(site.path(), WHEEL);
    for root in [site.path(), &package] {
        for (chip, name) in [(Chip::A2, "910"), (Chip::A3, "910"), (Chip::Ascend950, "950")] {
            assert_eq!(
                Shmem::at(root).unwrap().lib_dir_for(chip).unwrap(),
                package.join("backends").join(name)
            );
        }
    }
    fs::remove_dir_all(package.join("backends/950")).unwrap();
    let error = Shmem::at(&package).unwrap().lib_dir_for(Chip::Ascend950).unwrap_err().to_string();
    assert!(error.contains("for an Ascend 950, only for the Atlas A2 and A3. Build SHMEM"), "{error}");
}

#[test]
fn trap_7_a_kernel_is_held_to_the_tree_of_the_loaded_library() {
    let dir = tempfile::tempdir().unwrap();
    let at = |place: &str| dir.path().join(place);
    let headers = "shmem/include/shmem.h shmem/src/device/rma.hpp";
    install(&at("built"), &format!("{headers} shmem/lib/libshmem.so shmem/src/device/rma.cpp"));
    install(&at("wheel"), &format!("{headers} {WHEEL}"));
    let mark = crate::origin::mark(Chip::A2, dir.path(), Shmem::at(&at("built")).as_ref());
    let loaded = at("wheel/shmem/backends/910");
    let refusal = || crate::origin::refusal(&mark, "Ascend910B1", dir.path(), Some(&loaded));
    for header in headers.split(' ').map(|header| at("wheel").join(header)) {
        assert_eq!(refusal(), None);
        fs::write(&header, "changed").unwrap();
        assert!(refusal().unwrap().contains(&format!("another release of SHMEM than the one in {loaded:?}")));
        fs::write(&header, "").unwrap();
    }
}
