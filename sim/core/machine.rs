//! The simulated machine, as `ASCEND_SIM_MACHINE` describes it.

use std::env;
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq)]
pub enum Soc {
    A2,
    A3,
    Ascend950,
}

/// What the vendor's platform file says of a chip.
pub struct Chip {
    pub architecture: i64,
    /// Each is a cube core with two vector cores.
    pub ai_cores: i64,
    pub ai_cpus: i64,
    pub l2_bytes: i64,
    pub memory_bytes: usize,
}

impl Soc {
    pub fn chip(self) -> Chip {
        let (architecture, ai_cores, l2_bytes, memory_bytes) = match self {
            Soc::A2 | Soc::A3 => (2201, 24, 192 << 20, 64 << 30),
            Soc::Ascend950 => (3510, 36, 128 << 20, 128 << 30),
        };
        Chip { architecture, ai_cores, ai_cpus: 6, l2_bytes, memory_bytes }
    }
}

pub struct Machine {
    /// Prefixes every socket of this machine.
    pub name: String,
    pub soc: Soc,
    /// Major * 100 + minor.
    pub release: u32,
    /// The same for SHMEM, whose development branch is 199.
    pub shmem_release: u32,
    pub check: bool,
    pub seed: Option<u64>,
    pub cards: u32,
    pub cards_per_server: u32,
    /// The physical id of each logical device, or `None` if `ASCEND_RT_VISIBLE_DEVICES` is unusable.
    pub visible: Option<Vec<u32>>,
}

/// The variable is `name,key=value,…`.
pub static MACHINE: LazyLock<Machine> = LazyLock::new(|| {
    let description = env::var("ASCEND_SIM_MACHINE").unwrap_or_default();
    let value =
        |key: &str| description.split(',').find_map(|field| field.strip_prefix(key)?.strip_prefix('='));
    let number = |key, default| value(key).and_then(|value| value.parse().ok()).unwrap_or(default);
    let cards = number("devices", 8u32).saturating_mul(number("servers", 1)).min(4096);
    Machine {
        name: description.split(',').next().unwrap_or_default().chars().take(40).collect(),
        soc: match value("soc") {
            Some("a3") => Soc::A3,
            Some("950") => Soc::Ascend950,
            _ => Soc::A2,
        },
        release: number("release", 901),
        shmem_release: number("shmem", 105),
        check: number("check", 1) != 0,
        seed: value("seed").and_then(|seed| seed.parse().ok()),
        cards,
        cards_per_server: number("devices", 8).max(1),
        visible: visible(cards, env::var("ASCEND_RT_VISIBLE_DEVICES").ok().as_deref()),
    }
});

fn visible(cards: u32, list: Option<&str>) -> Option<Vec<u32>> {
    let Some(list) = list else { return Some((0..cards).collect()) };
    let ids: Vec<u32> = list
        .split(',')
        .map_while(|id| id.parse().ok().filter(|card| *card < cards && !id.starts_with('+')))
        .collect();
    (!ids.is_empty() && ids.is_sorted_by(|a, b| a < b)).then_some(ids)
}

#[cfg(test)]
mod tests {
    use super::visible;

    #[test]
    fn the_visible_list_stops_at_a_bad_item_and_must_ascend() {
        assert_eq!(visible(2, None), Some(vec![0, 1]));
        assert_eq!(visible(8, Some("1,3,9,4")), Some(vec![1, 3]));
        assert_eq!(visible(8, Some("2,x,5")), Some(vec![2]));
        for unusable in ["3,1", "1,1", "+1", "", "8"] {
            assert_eq!(visible(8, Some(unusable)), None, "{unusable}");
        }
    }
}
