//! Starting.

use super::*;
use acl::{Device, ErrorKind};
use shmem::{Engine, LogLevel};
use std::net::TcpListener;
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;
use std::{env, fmt, thread};
use tracing::{Event, Metadata, span};

/// Passes a value round the ring, and ends.
pub fn work_and_finalize(shmem: Shmem) {
    let ((me, next, previous), stream) = (ring(&shmem), shmem.device().stream().unwrap());
    let inbox = shmem.zeros::<usize>(1).unwrap();
    shmem.put_value(me + 10, &inbox.remote(next, ..).unwrap(), &stream).unwrap();
    shmem.barrier(&stream).unwrap();
    assert_eq!(stream.download(&inbox).unwrap(), [previous + 10]);
    shmem.finalize().unwrap();
}

fn open() -> (World, Device) {
    let world = World::from_env().unwrap();
    let device = world.device().unwrap();
    (world, device)
}

/// A socket of PE 0's, and its port.
fn listen(world: &World) -> (Option<TcpListener>, u16) {
    let socket = (world.rank() == 0).then(|| TcpListener::bind("127.0.0.1:0").unwrap());
    let mut port = [socket.as_ref().map_or(0, |socket| socket.local_addr().unwrap().port())];
    world.broadcast(&mut port, 0).unwrap();
    (socket, port[0])
}

/// The error of a start that PE `culprit` gets wrong.
#[track_caller]
fn fails_on(culprit: usize, world: &World, started: shmem::Result<Shmem>, kind: ErrorKind, words: &str) {
    let error = fails(started, if world.rank() == culprit { kind } else { ErrorKind::Communication }, words);
    assert!(
        world.rank() == culprit || error.to_string().contains(&format!("failed on PE {culprit}")),
        "{error}"
    );
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_10_pe_0_makes_a_new_unique_id_for_each_start() {
    on_pes(3, || {
        let (world, device) = open();
        for _ in 0..2 {
            let shmem = Shmem::new(&world, &device).unwrap();
            assert_eq!((shmem.rank(), shmem.size()), (world.rank(), 3));
            assert_eq!(shmem.release().to_string(), env::var("EXPECTED_RELEASE").unwrap());
            work_and_finalize(shmem);
        }
        assert_eq!(count(&all_calls(), "aclshmemx_get_uniqueid"), if world.rank() == 0 { 2 } else { 0 });
        drop(device);
        assert_balanced(&all_calls());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn pes_meet_at_an_address_and_a_bad_one_is_an_error_on_all() {
    on_pes(2, || {
        let (world, device) = open();
        let (socket, port) = listen(&world);
        let at = |address: &str| small().address(address).start(&world, &device);
        fails_on(0, &world, at(&format!("127.0.0.1:{port}")), ErrorKind::InvalidArgument, "in use");
        fails(at("127.0.0.1"), ErrorKind::InvalidArgument, "Write 127.0.0.1:8666");
        drop(socket);
        fails(at(&format!("127.0.0.1:{}", port - world.rank() as u16)), ErrorKind::Communication, "at port");
        assert_eq!(count(&all_calls(), "aclshmemx_init_attr"), 0);
        work_and_finalize(at(&format!("127.0.0.1:{port}")).unwrap());
        assert_eq!(count(&all_calls(), "aclshmemx_get_uniqueid"), 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn pes_meet_over_mpi_once_and_on_one_thread() {
    const UNDER_MPI: &str = "ASCEND_TEST_UNDER_MPI";
    if env::var_os(UNDER_MPI).is_some() {
        let (world, device) = open();
        let shmem = small().mpi().start(&world, &device).unwrap();
        thread::scope(|scope| {
            _ = scope.spawn(|| fails(shmem.signals(1), ErrorKind::NotAllowed, "only the thread"))
        });
        work_and_finalize(shmem);
        fails(small().mpi().start(&world, &device), ErrorKind::NotAllowed, "only once");
        return;
    }
    let test = "symmetric::starts::pes_meet_over_mpi_once_and_on_one_thread";
    node::needs_shmem();
    node::needs_devices(2);
    if pair::setting("mpi").as_deref() == Some("false") {
        needs(Need::Mpi);
    }
    for release in shmem_releases() {
        let machine = (!node::is_in_use()).then(|| this_pair().shmem_release(release).start().unwrap());
        let mut mpirun = Command::new("mpirun");
        mpirun.envs(machine.iter().flat_map(|machine| machine.env()));
        // A container on a node often has no other user.
        mpirun.envs([("OMPI_ALLOW_RUN_AS_ROOT", "1"), ("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1")]);
        mpirun.args(["-np", "2"]).arg(env::current_exe().unwrap()).args([
            test,
            "--exact",
            "--include-ignored",
        ]);
        let output = mpirun.env(UNDER_MPI, "1").output().unwrap();
        let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        let is_clean = output.status.success()
            && stdout.matches(" 1 passed").count() == 2
            && !stderr.contains(": error: ");
        assert!(is_clean, "{release}: {stdout}\n{stderr}");
    }
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_start_over_mpi_needs_its_launcher() {
    on_pes(2, || {
        let (world, device) = open();
        fails(small().mpi().start(&world, &device), ErrorKind::InvalidArgument, "no MPI launcher");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn the_variables_are_checked_before_the_vendor_reads_them() {
    for (variable, value, cure) in [
        ("SHMEM_UID_SESSION_ID", "tcp://127.0.0.1:8666", "Write SHMEM_UID_SESSION_ID=127.0.0.1:8666"),
        ("SHMEM_UID_SESSION_ID", "[fe80::1%lo]:8666", "link-local"),
        ("SHMEM_UID_SOCK_IFNAME", "nowhere0", "SHMEM_UID_SESSION_ID=127.0.0.1:8666"),
    ] {
        on_releases(Run { ranks: 2, env: &[(variable, value), ("CURE", cure)], ..Run::default() }, || {
            let (world, device) = open();
            fails_on(
                0,
                &world,
                Shmem::new(&world, &device),
                ErrorKind::InvalidArgument,
                &env::var("CURE").unwrap(),
            );
            assert_eq!(count(&all_calls(), "aclshmemx_get_uniqueid"), 0);
        });
        if is_child() {
            break;
        }
    }
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_9_the_heap_is_rounded_and_bad_options_never_reach_the_vendor() {
    on_pes(2, || {
        let (world, device) = open();
        let start = |options: Builder| options.start(&world, &device);
        for bytes in [0, (40 << 30) + 1, usize::MAX] {
            fails(start(small().heap_size(bytes)), ErrorKind::InvalidArgument, "from 1 to 42949672960 bytes");
        }
        fails(
            start(small().timeout(Duration::from_secs(9)).deadline(Duration::ZERO)),
            ErrorKind::InvalidArgument,
            "zero",
        );
        fails_on(
            1,
            &world,
            start(small().tls_info("\0".repeat(world.rank()))),
            ErrorKind::InvalidArgument,
            "NUL",
        );
        let (engine, words) = match pair::soc() {
            Soc::Ascend950 => (Engine::Sdma, "needs an Atlas A2 or A3"),
            _ => (Engine::Udma, "needs an Ascend 950"),
        };
        fails(start(small().engine(engine)), ErrorKind::Unsupported, words);
        let error =
            fails(start(small().heap_size((1 + world.rank()) << 21)), ErrorKind::Communication, "2 MiB");
        assert!(error.to_string().contains("4 MiB"), "{error}");
        assert_eq!(count(&all_calls(), "aclshmemx_init_attr"), 0);

        let shmem = start(small().heap_size((2 << 20) + 1).timeout(Duration::MAX)).unwrap();
        assert_eq!(shmem.heap_size(), 4 << 20);
        shmem.free(shmem.zeros::<u8>(4 << 20).unwrap()).unwrap();
        work_and_finalize(shmem);
    });
}

/// Keeps the events of the target `shmem`.
struct Log;

static LINES: Mutex<Vec<String>> = Mutex::new(Vec::new());

impl tracing::Subscriber for Log {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target() == "shmem"
    }
    fn event(&self, event: &Event<'_>) {
        let level = event.metadata().level();
        event.record(&mut |_: &_, text: &dyn fmt::Debug| {
            LINES.lock().unwrap().push(format!("{level} {text:?}"))
        });
    }
    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }
    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}

fn log_of(options: Builder) -> String {
    let (_, shmem, []) = start(options.log_to_tracing(true));
    work_and_finalize(shmem);
    std::mem::take(&mut *LINES.lock().unwrap()).join("\n")
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_11_the_tls_switch_is_passed_on_and_is_on_by_default() {
    needs(Need::Figures);
    on_releases(Run { env: &[("SHMEM_LOG_LEVEL", "DEBUG")], ..Run::default() }, || {
        tracing::subscriber::set_global_default(Log).unwrap();
        for (options, words) in [
            (small(), "TLS is on"),
            (small().tls(false), "TLS is off"),
            (small().tls_info("tlsCaPath:/ca/;"), "tlsCaPath:/ca/;"),
        ] {
            let log = log_of(options);
            assert!(log.contains(words), "{log}");
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn the_log_level_outlasts_the_start() {
    on_pes(1, || {
        tracing::subscriber::set_global_default(Log).unwrap();
        assert_eq!(log_of(small()), "");
        assert!(log_of(small().log_level(LogLevel::Info)).contains("INFO "));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_14_a_process_is_one_pe_whose_threads_may_share_it() {
    on_pes(2, || {
        let (world, shmem, streams) = start::<4>(small());
        fails(Shmem::new(&world, shmem.device()), ErrorKind::NotAllowed, "running in this process already");
        let ((me, next, previous), inbox) = (ring(&shmem), shmem.zeros::<i32>(4 * 20).unwrap());
        thread::scope(|scope| {
            for (lane, stream) in streams.iter().enumerate() {
                let (shmem, inbox) = (&shmem, &inbox);
                scope.spawn(move || {
                    for at in (lane..inbox.len()).step_by(4) {
                        shmem
                            .put_value(pattern(me, 80)[at], &inbox.remote(next, at..=at).unwrap(), stream)
                            .unwrap();
                    }
                });
            }
        });
        shmem.barrier(&streams[0]).unwrap();
        assert_eq!(streams[1].download(&inbox).unwrap(), pattern(previous, 80));
        shmem.finalize().unwrap();
    });
}

#[cfg(not(feature = "link"))]
#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_15_it_starts_with_no_library_path_and_names_the_variable_that_it_needs() {
    on_releases(Run { env: &[("LD_LIBRARY_PATH", "")], ..Run::default() }, || {
        let (world, device) = open();
        let home = env::var_os("ASCEND_HOME_PATH").unwrap();
        // SAFETY: no other thread reads the environment now.
        unsafe { env::remove_var("ASCEND_HOME_PATH") };
        let error = Shmem::new(&world, &device).unwrap_err();
        assert!(error.to_string().contains("ASCEND_HOME_PATH"), "{error}");
        // SAFETY: as above.
        unsafe { env::set_var("ASCEND_HOME_PATH", home) };
        work_and_finalize(Shmem::new(&world, &device).unwrap());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_pe_that_never_comes_is_a_timeout() {
    on_releases(Run { ranks: 2, lost: Some(1), ..Run::default() }, || {
        let (world, device) = open();
        if world.rank() == 1 {
            return thread::sleep(20 * MOMENT);
        }
        let error = small().timeout(2 * MOMENT).start(&world, &device).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::Timeout | ErrorKind::Communication), "{error}");
        assert!(error.to_string().contains("needs every PE"), "{error}");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn the_pes_of_a_host_with_no_network_meet_on_its_loopback() {
    needs(Need::Addresses);
    const CUT_OFF: &str = "ASCEND_TEST_CUT_OFF";
    if env::var_os(CUT_OFF).is_some() {
        return on_pes(2, || {
            let (_, shmem, []) = start(small());
            work_and_finalize(shmem);
            assert_eq!(count(&all_calls(), "aclshmemx_get_uniqueid"), 0);
        });
    }
    let cut_off = || {
        let mut command = Command::new("env");
        command.args([
            "unshare",
            "--map-root-user",
            "--net",
            "sh",
            "-c",
            "ip link set lo up && exec \"$@\"",
            "-",
        ]);
        command
    };
    if !cut_off().arg("true").output().unwrap().status.success() {
        // Unlike `eprintln!`, this is not captured.
        return std::io::Write::write_all(
            &mut std::io::stderr(),
            b"NOT RUN: network namespaces cannot be made here\n",
        )
        .unwrap();
    }
    let test = "symmetric::starts::the_pes_of_a_host_with_no_network_meet_on_its_loopback";
    let output = cut_off()
        .arg(env::current_exe().unwrap())
        .args([test, "--exact", "--include-ignored"])
        .env(CUT_OFF, "1")
        .output()
        .unwrap();
    let stdout = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && stdout.contains(" 1 passed"), "{stdout}");
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn it_runs_in_the_primary_context_of_one_device() {
    on_pes(1, || {
        let start = |device: acl::Result<Device>| small().start(&World::single(), &device.unwrap());
        fails(start(Device::with_new_context(0)), ErrorKind::Unsupported, "primary context");
        work_and_finalize(start(Device::new(1)).unwrap());
        fails(start(Device::new(0)), ErrorKind::Unsupported, "has run on device 1");
        work_and_finalize(start(Device::new(1)).unwrap());
    });
}
