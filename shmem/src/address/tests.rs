use super::network::Address;
use super::*;
use Release::*;
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::{fs, io};

const ALL: &[Release] = &[V1_0_1, V1_3_0, V1_5_1, Master];
const OLD: &[Release] = &[V1_0_1, V1_3_0];
const NEW: &[Release] = &[V1_5_1, Master];
const NODE: &str = "lo=127.0.0.1 eth10=10.0.10.2 eth1=10.0.1.2 eth0=10.0.0.2 -eth2=10.0.2.2 lo=::1 eth0=fe80::2 \
                    eth0=fd00::2 eth1=fe80::3 ib0=fd00:1:2:3:4:5:6:7";

/// A made-up host. An interface with `-` in front is down.
fn network(addresses: &str) -> Network {
    let address = |(name, ip): (&str, &str)| Address {
        interface: name.trim_start_matches('-').into(),
        ip: ip.parse().unwrap(),
        is_loopback: name == "lo",
        is_running: !name.starts_with('-'),
    };
    Network {
        addresses: addresses.split_whitespace().map(|pair| address(pair.split_once('=').unwrap())).collect(),
        resolve: |name| {
            let ips: &[&str] = match name {
                "both" => &["fd00::2", "10.0.0.2"],
                "four" => &["10.0.0.2"],
                "six" => &["fd00::2"],
                "near" => &["fe80::2"],
                _ => return Err(io::Error::other("no such name")),
            };
            Ok(ips.iter().map(|ip| ip.parse().unwrap()).collect())
        },
        bind: |address| match address.port() {
            _ if !NODE.contains(&format!("={}", address.ip())) => Err(io::ErrorKind::AddrNotAvailable.into()),
            7000 => Err(io::ErrorKind::AddrInUse.into()),
            _ => Ok(()),
        },
    }
}

fn set<'a>(pairs: &'a [(&str, &str)]) -> impl Fn(&str) -> Option<OsString> + 'a {
    |wanted| pairs.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.into())
}

fn check(name: &str, value: &str, release: Release) -> Result<()> {
    check_unique_id(&set(&[(name, value)]), &network(NODE), release)
}

#[track_caller]
fn says<T: std::fmt::Debug>(result: Result<T>, words: &[&str]) {
    let error = result.expect_err(&words.join(" "));
    assert_eq!(error.kind(), ErrorKind::InvalidArgument);
    assert!(words.iter().all(|words| error.to_string().contains(words)), "{words:?} are not in: {error}");
}

#[test]
fn a_session_id_is_taken_by_the_releases_that_can_use_it() {
    for (value, releases) in [
        ("10.0.0.2:1025", ALL),
        ("127.0.0.1:65535", ALL),
        ("10.0.0.2: +05000", ALL),
        ("[fd00:1:2:3:4:5:6:7]:5000", ALL),
        ("10.0.0.2:5000\n", OLD),
        ("[fd00::2]:5000", NEW),
        ("[fd00:0:0:0:0:0:0:2]:5000", NEW),
        ("[fd00:1:2:3:4:5:6:7%2]:5000", NEW),
        ("fd00:1:2:3:4:5:6:7:5000", NEW),
        ("both:5000", NEW),
        ("six:5000", NEW),
        ("[both]:5000", NEW),
    ] {
        for &release in ALL {
            let result = check(SESSION_ID, value, release);
            assert_eq!(result.is_ok(), releases.contains(&release), "{value:?} in {release}: {result:?}");
        }
    }
}

#[test]
fn a_wrong_session_id_is_corrected_to_one_that_passes() {
    for (value, releases, problem, meant) in [
        ("tcp://10.0.0.2:5000", ALL, "scheme", "10.0.0.2:5000"),
        ("tcp6://[::1]:5000", NEW, "scheme", "[::1]:5000"),
        (" 10.0.0.2:5000", ALL, "blanks", "10.0.0.2:5000"),
        ("'tcp://10.0.0.2'", ALL, "quotes", "10.0.0.2:8666"),
        ("10.0.0.2", ALL, "no port", "10.0.0.2:8666"),
        ("10.0.0.2:", ALL, "no port", "10.0.0.2:8666"),
        ("fd00::2", NEW, "no port", "[fd00::2]:8666"),
        ("[fd00::2]5000", NEW, "no colon", "[fd00::2]:5000"),
        ("10.0.0.2:1024", ALL, "1025 to 65535", "10.0.0.2:8666"),
        ("10.0.0.2:70536", ALL, "1025 to 65535", "10.0.0.2:8666"),
        ("10.0.0.2:5000x", ALL, "\"5000x\"", "10.0.0.2:8666"),
        ("[10.0.0.2]:5000", ALL, "brackets", "10.0.0.2:5000"),
        ("10.0.0.2%eth0:5000", ALL, "zone", "10.0.0.2:5000"),
        ("[fd00:1:2:3:4:5:6:7%ib0]:5000", ALL, "zone", "[fd00:1:2:3:4:5:6:7]:5000"),
        ("fd00:1:2:3:4:5:6:7:5000", OLD, "without brackets", "[fd00:1:2:3:4:5:6:7]:5000"),
        ("both:5000", OLD, "host name, which needs SHMEM 1.5.1", "10.0.0.2:5000"),
        ("[four]:5000", NEW, "IPv6", "four:5000"),
    ] {
        for &release in releases {
            let (named, cure) = (format!("{SESSION_ID}={value:?}"), format!("Write {SESSION_ID}={meant}"));
            says(check(SESSION_ID, value, release), &[&named, problem, &cure]);
            check(SESSION_ID, meant, release).unwrap();
        }
    }
}

#[test]
fn a_session_id_past_correction_is_explained() {
    for (value, words) in [
        ("", ["is empty", "Unset it"]),
        (":5000", ["no host", "IPV4:PORT"]),
        ("10.0.0.256:5000", ["neither", "IPV4:PORT"]),
        ("010.0.0.2:5000", ["neither", "IPV4:PORT"]),
        ("[::1:5000", ["neither", "[IPV6]:PORT"]),
        ("nöde\0:5000", ["neither", "HOST:PORT"]),
        ("[fe80::2]:5000", ["link-local", "eth0:inet6 (fd00::2)"]),
        ("[fe80::2%eth0]:5000", ["drops a zone", "eth0:inet6 (fd00::2)"]),
        ("near:5000", ["link-local", "eth0:inet4 (10.0.0.2)"]),
        ("nowhere:5000", ["no such name", "IPV4:5000"]),
        ("10.9.9.9:5000", ["not an address of this host", "eth0:inet4 (10.0.0.2)"]),
        ("10.0.0.2:7000", ["in use", "another port"]),
    ] {
        ALL.iter().for_each(|&release| says(check(SESSION_ID, value, release), &words));
    }
    says(check(SESSION_ID, "[::1]:5000", V1_3_0), &["run of zeros", "1.5.1", "this is 1.3.0"]);
}

#[test]
fn the_session_id_hides_the_interface_even_when_empty() {
    let with = |id, name| check_unique_id(&set(&[(SESSION_ID, id), (IFNAME, name)]), &network(NODE), Master);
    with("10.0.0.2:5000", "absent").unwrap();
    says(with("", "eth0:inet4"), &[SESSION_ID, "is empty"]);
}

#[test]
fn an_interface_is_taken_by_the_releases_that_can_use_it() {
    for (value, releases) in [
        ("eth0:inet4", ALL),
        ("eth:inet4", ALL),
        ("ib0:inet6", ALL),
        ("eth0:inet6", NEW),
        ("", NEW),
        ("eth0", &[Master]),
        ("ib0", &[Master]),
    ] {
        for &release in ALL {
            let result = check(IFNAME, value, release);
            assert_eq!(result.is_ok(), releases.contains(&release), "{value:?} in {release}: {result:?}");
        }
    }
}

#[test]
fn a_wrong_interface_is_corrected_or_the_right_ones_are_listed() {
    let offers = "has eth10:inet4 (10.0.10.2), eth1:inet4 (10.0.1.2), eth0:inet4 (10.0.0.2), eth0:inet6 (fd00::2), \
                  ib0:inet6 (fd00:1:2:3:4:5:6:7).";
    for (value, problem, cure) in [
        ("\"eth0:inet4\"", "quotes", "Write SHMEM_UID_SOCK_IFNAME=eth0:inet4"),
        ("ib0:ipv6", "\"ipv6\"", "Write SHMEM_UID_SOCK_IFNAME=ib0:inet6"),
        ("eth1:inet4", "would give eth10", "Write SHMEM_UID_SESSION_ID=10.0.1.2:8666"),
        ("lo:inet4", "loopback", "SHMEM_UID_SESSION_ID=127.0.0.1:8666"),
        (":inet4", "no interface", offers),
        ("bond0:inet4", "no interface", offers),
        ("eth2:inet4", "down", offers),
        ("ib0:inet4", "no IPv4", offers),
        ("eth1:inet6", "link-local", offers),
    ] {
        let named = format!("{IFNAME}={value:?}");
        ALL.iter().for_each(|&release| says(check(IFNAME, value, release), &[&named, problem, cure]));
    }
    says(check(IFNAME, "ib0", V1_5_1), &["master", "this is 1.5.1", "Write SHMEM_UID_SOCK_IFNAME=ib0:inet6"]);
}

#[test]
fn with_neither_variable_each_release_searches_in_its_own_way() {
    for (addresses, releases) in [
        (NODE, ALL),
        ("lo=127.0.0.1 enp1s0=10.0.0.2", NEW),
        ("eth0=fe80::2 eth0=fd00:1:2:3:4:5:6:7", NEW),
        ("eth0=169.254.0.2", OLD),
        ("lo=127.0.0.1 docker0=172.17.0.1 -eth0=10.0.0.2", &[]),
        ("", &[]),
    ] {
        for release in ALL {
            match check_unique_id(&set(&[]), &network(addresses), *release) {
                result if releases.contains(release) => result.unwrap(),
                result => says(result, &["neither", "SHMEM_UID_SESSION_ID=127.0.0.1:8666"]),
            }
        }
    }
}

#[test]
fn an_address_becomes_the_url_that_the_release_reads() {
    let url = |address, release| endpoint::url(address, &network(NODE), release);
    for address in ["10.0.0.2:5000", "tcp://10.0.0.2:5000", "both:5000", "[::ffff:10.0.0.2]:5000"] {
        ALL.iter().for_each(|&release| assert_eq!(url(address, release).unwrap(), "tcp://10.0.0.2:5000"));
    }
    for address in
        ["[fd00::2]:5000", "tcp6://[fd00::2]:5000", "[fd00::2%eth0]:5000", "six:5000", "[both]:5000"]
    {
        assert_eq!(url(address, V1_5_1).unwrap(), "tcp6://[fd00::2]:5000");
        assert_eq!(url(address, V1_3_0).unwrap(), "tcp6://[fd00:0:0:0:0:0:0:2]:5000");
    }
    for (address, words) in [
        ("", ["no host", "HOST:PORT"]),
        ("node", ["no port", "Write node:8666"]),
        ("node:80", ["1025 to 65535", "Write node:8666"]),
        ("node:5000\n", ["blanks", "Write node:5000"]),
        ("http://node:5000", ["scheme", "Write node:5000"]),
        ("fd00::2:5000", ["brackets", "Write [fd00::2]:5000"]),
        ("[fe80::2%eth0]:5000", ["link-local", "fd00::2"]),
        ("nowhere:5000", ["no such name", "Check the name"]),
    ] {
        says(url(address, Master), &[&format!("the address {address:?}"), words[0], words[1]]);
    }
}

#[test]
fn pe_0_learns_that_it_cannot_listen() {
    let check = |address| endpoint::check_listener(address, &network(NODE));
    ["tcp://10.0.0.2:5000", "six:5000", "[::1]:5000"].into_iter().try_for_each(check).unwrap();
    says(check("four:7000"), &["\"four:7000\"", "in use (10.0.0.2:7000)"]);
    says(check("10.9.9.9:5000"), &["not an address of this host", "eth0:inet4 (10.0.0.2)"]);
}

#[test]
fn the_attribute_is_a_c_string() {
    let text =
        |address| ip_port(address, V1_0_1).unwrap().map(|byte| byte as u8 as char).iter().collect::<String>();
    assert_eq!(text("127.0.0.1:5000"), format!("{:\0<64}", "tcp://127.0.0.1:5000"));
    let longest = "tcp6://[fd00:1111:2222:3333:4444:5555:6666:7777]:65535";
    assert_eq!(text(longest), format!("{longest:\0<64}"));
}

#[test]
fn this_hosts_loopback_is_listed_and_a_busy_port_is_seen() {
    let (host, listener) = (Network::of_this_host(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = listener.local_addr().unwrap();
    assert!(host.addresses.iter().any(|own| own.ip == address.ip() && own.is_loopback && own.is_running));
    let check = || check_listener(&address.to_string());
    says(check(), &["in use"]);
    drop(listener);
    check().unwrap();
}

#[test]
fn trap_15_the_toolkits_directory_is_held_to_each_releases_rule() {
    let home = tempfile::tempdir().unwrap();
    let (lib64, pairs) = (home.path().join("lib64"), [("ASCEND_HOME_PATH", home.path().to_str().unwrap())]);
    let check = |user, release| settings::check_toolkit(&set(&pairs), user, release);
    says(settings::check_toolkit(&set(&[]), 0, V1_0_1), &["ASCEND_HOME_PATH is not set", "set_env.sh"]);
    says(check(0, V1_0_1), &[pairs[0].1, "has no lib64", "set_env.sh"]);
    fs::create_dir(&lib64).unwrap();
    says(check(0, V1_0_1), &["lib64/libascendcl.so"]);
    fs::write(lib64.join("libascendcl.so"), "").unwrap();
    // Root's directory passes for everyone, so root gives it away, if it can.
    let _ = std::os::unix::fs::chown(&lib64, Some(1000), None);
    let owner = lib64.metadata().unwrap().uid();
    for mode in [0o775, 0o757] {
        fs::set_permissions(&lib64, fs::Permissions::from_mode(mode)).unwrap();
        check(owner + 1, V1_3_0).unwrap();
        says(check(owner, V1_5_1), &[&format!("mode {mode:o}"), "chmod go-w"]);
    }
    fs::set_permissions(&lib64, fs::Permissions::from_mode(0o755)).unwrap();
    check(owner, Master).unwrap();
    match check(owner + 1, Master) {
        result if owner == 0 => result.unwrap(),
        result => says(result, &[&format!("belongs to user {owner}"), "chown root"]),
    }
}

#[test]
fn a_log_level_must_be_spelled_exactly() {
    let check = |value| settings::check_log_level(&set(&[("SHMEM_LOG_LEVEL", value)]));
    settings::check_log_level(&set(&[])).unwrap();
    ["", "DEBUG", "INFO", "WARN", "ERROR", "FATAL"].into_iter().try_for_each(check).unwrap();
    says(check("debug"), &["SHMEM_LOG_LEVEL=\"debug\"", "Write SHMEM_LOG_LEVEL=DEBUG"]);
    says(check("WARNING "), &["Write SHMEM_LOG_LEVEL=WARN"]);
    says(check("3"), &["DEBUG, INFO, WARN, ERROR, FATAL"]);
}
