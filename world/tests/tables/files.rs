//! Paths, waiting, the environment, and the file that HCCL is given.

use super::*;

const PLACEHOLDER: &str = r#"{"status": "initializing"}"#;
const LONG: Duration = Duration::from_secs(60);

fn written(directory: &Path, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = directory.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

#[test]
fn what_is_no_regular_file_of_a_fit_size_is_refused_without_waiting() {
    let directory = tempfile::tempdir().unwrap();
    let (pipe, huge) = (directory.path().join("pipe.json"), directory.path().join("huge.json"));
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    fs::File::create(&huge).unwrap().set_len((256 << 20) + 1).unwrap();
    let faulty = written(directory.path(), "faulty.json", edited(ONE, "/version"));
    let cases = [
        (directory.path(), "it is a directory"),
        (&pipe, "it is a pipe"),
        (Path::new("/dev/zero"), "it is a device"),
        (&huge, "it is larger than the limit of 256 MiB"),
        (&faulty, "version is missing"),
        (Path::new(""), "it cannot be read"),
    ];
    for (path, words) in cases {
        let words = format!("the rank table {path:?} cannot be used: {words}");
        says(RankTable::wait_for(path, LONG).unwrap_err(), ErrorKind::InvalidArgument, &words);
    }
}

#[test]
fn a_placeholder_is_not_ready_rather_than_malformed() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("hccl.json");
    says(RankTable::open(&path).unwrap_err(), ErrorKind::InvalidArgument, "no such file");
    says(RankTable::wait_for(&path, Duration::ZERO).unwrap_err(), ErrorKind::Timeout, "no such file");
    for text in [PLACEHOLDER, &edited(LAYERS, r#"/status="initializing""#)] {
        fs::write(&path, text).unwrap();
        says(
            RankTable::open(&path).unwrap_err(),
            ErrorKind::Timeout,
            "is not ready: its status is \"initializing\"",
        );
    }
    says(
        RankTable::wait_for(&path, Duration::from_millis(20)).unwrap_err(),
        ErrorKind::Timeout,
        "after a wait of 20ms",
    );
}

#[test]
fn a_table_cut_anywhere_is_waited_for() {
    let directory = tempfile::tempdir().unwrap();
    let text = edited(ONE, r#"/note=["机🚀\u0007", -1.5e-9, true, null]"#);
    for bytes in [format!("\u{FEFF}{text}").into_bytes(), utf16(&text, u16::to_le_bytes)] {
        for length in 0..bytes.len() {
            let path = written(directory.path(), &format!("{}-{length}", bytes.len()), &bytes[..length]);
            says(RankTable::wait_for(path, Duration::ZERO).unwrap_err(), ErrorKind::Timeout, "is not ready");
        }
    }
}

#[test]
fn waiting_follows_a_mount_whose_link_is_swapped() {
    let directory = tempfile::tempdir().unwrap();
    let at = |name| directory.path().join(name);
    symlink("..data/hccl.json", at("hccl.json")).unwrap();
    thread::scope(|scope| {
        let waiter = scope.spawn(|| RankTable::wait_for(at("hccl.json"), Duration::MAX));
        for (stage, text) in ["", "{}", PLACEHOLDER, &TWO[..99], TWO].into_iter().enumerate() {
            thread::sleep(Duration::from_millis(15));
            written(directory.path(), &format!("..{stage}/hccl.json"), text);
            symlink(format!("..{stage}"), at("..new")).unwrap();
            fs::rename(at("..new"), at("..data")).unwrap();
        }
        let table = waiter.join().unwrap().unwrap();
        assert_eq!((table.size(), given(&table).0), (4, at("hccl.json")));
    });
}

/// The path that HCCL gets, and what it would read there.
fn given(table: &RankTable) -> (PathBuf, Vec<u8>) {
    let file = table.for_hccl(None, 0).unwrap();
    // It may be used and dropped on another thread.
    let read =
        move || (file.path().to_str().unwrap().into(), fs::read(file.path().to_str().unwrap()).unwrap());
    thread::spawn(read).join().unwrap()
}

#[test]
fn hccl_gets_the_users_file_if_it_can_read_it_and_else_a_copy_of_the_same_bytes() {
    let directory = tempfile::tempdir().unwrap();
    let file = |name, bytes: &[u8]| written(directory.path(), name, bytes);
    let marked = format!("\u{FEFF}{}", ONE.replace('\n', "\r\n"));
    let link = directory.path().join("link.json");
    symlink(file("blob", ONE.as_bytes()), &link).unwrap();
    let cases = [
        (file("plain.json", ONE.as_bytes()), ONE, true),
        (file("marked.json", marked.as_bytes()), &marked, true),
        (file("950.txt", LAYERS.as_bytes()), LAYERS, true),
        (file("marked.txt", marked.as_bytes()), &marked, false),
        (file("a.json.d/b.json", ONE.as_bytes()), ONE, false),
        (file(".json", ONE.as_bytes()), ONE, false),
        (file("wide.json", &utf16(LAYERS, u16::to_le_bytes)), LAYERS, false),
        (link, ONE, false),
    ];
    for (path, text, own) in cases {
        let (handed, bytes) = given(&RankTable::open(&path).unwrap());
        assert_eq!((handed == path, handed.exists(), &*bytes), (own, own, text.as_bytes()), "{path:?}");
    }
}

#[test]
fn a_file_that_has_changed_or_gone_is_not_given_to_hccl() {
    let directory = tempfile::tempdir().unwrap();
    let path = written(directory.path(), "hccl.json", ONE);
    let table = RankTable::open(&path).unwrap();
    fs::write(&path, ONE.replace('7', "4")).unwrap();
    assert_eq!(given(&table).1, ONE.as_bytes());
    fs::remove_file(&path).unwrap();
    let file = table.for_hccl(None, 0).unwrap();
    let copy = PathBuf::from(file.path().to_str().unwrap());
    assert_eq!(fs::read_to_string(&copy).unwrap(), ONE);
    assert_eq!(fs::metadata(copy.parent().unwrap()).unwrap().permissions().mode() & 0o777, 0o700);
    drop(file);
    assert!(!copy.parent().unwrap().exists());
}

#[test]
fn hccl_gets_the_old_form_as_version_1_0() {
    let directory = tempfile::tempdir().unwrap();
    let old = RankTable::open(written(directory.path(), "hccl.json", PODS)).unwrap();
    let new = RankTable::parse(given(&old).1).unwrap();
    assert_eq!((new.version(), places(&new)), (Version::V1_0, places(&old)));
    assert_eq!(each(&new, Member::device_ip), each(&old, Member::device_ip));
}

/// It runs itself again under each environment.
#[test]
fn variables_name_the_table_and_extend_the_rules() {
    if let Ok(expected) = env::var("TABLE_TEST_EXPECTS") {
        let outcome =
            RankTable::from_env().and_then(|table| Ok((table.size(), table.for_hccl(Some(Chip::A3), 0)?)));
        let outcome = match outcome {
            Ok((size, file)) => format!("{size} ranks at {}", file.path().to_str().unwrap()),
            Err(error) => format!("{:?}: {error}", error.kind()),
        };
        return assert!(outcome.contains(&expected), "{outcome}");
    }
    let directory = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("one.json", ONE),
        ("two.json", TWO),
        ("wait.json", PLACEHOLDER),
        ("pod.json", &one_super_node()),
        ("a.json.d/t", ONE),
    ] {
        written(directory.path(), name, text);
    }
    let cases = [
        ("", "Launcher: no rank table is named"),
        ("RANK_TABLE_FILE=one.json RANKTABLEFILE=two.json", "3 ranks at /"),
        ("RANK_TABLE_FILE= RANKTABLEFILE=two.json", "4 ranks at /"),
        ("RANK_TABLE_FILE=wait.json ASCEND_WORLD_TIMEOUT=0.02", "20ms. ASCEND_WORLD_TIMEOUT gives it more"),
        ("RANK_TABLE_FILE=one.json ASCEND_WORLD_TIMEOUT=soon", "ASCEND_WORLD_TIMEOUT is \"soon\""),
        (
            "RANK_TABLE_FILE=one.json HCCL_INTRA_ROCE_ENABLE=1",
            "ranks 0-2 lack device_ip, which HCCL_INTRA_ROCE_ENABLE=1",
        ),
        (
            "RANK_TABLE_FILE=pod.json HCCL_INTER_HCCS_DISABLE=TRUE",
            "ranks 0-3 lack device_ip, which HCCL_INTER_HCCS",
        ),
        ("RANK_TABLE_FILE=a.json.d/t TMPDIR=a.json.d", "3 ranks at /tmp/ascend-ranks-"),
        ("RANK_TABLE_FILE=a.json.d/t TMPDIR=absent", "Set TMPDIR"),
    ];
    for (settings, expected) in cases {
        let mut command = Command::new(env::current_exe().unwrap());
        command
            .args(["--exact", "files::variables_name_the_table_and_extend_the_rules"])
            .current_dir(&directory);
        command.env_remove("RANK_TABLE_FILE").env_remove("RANKTABLEFILE").env("TABLE_TEST_EXPECTS", expected);
        let output =
            command.envs(settings.split(' ').filter_map(|pair| pair.split_once('='))).output().unwrap();
        let text = String::from_utf8_lossy(&output.stdout);
        assert!(text.contains("1 passed"), "{settings}: {text}");
    }
}
