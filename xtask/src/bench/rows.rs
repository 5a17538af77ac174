//! What is measured, and the targets.

pub struct Row {
    pub name: &'static str,
    pub case: &'static str,
    /// How many streams, or writes of a batch, take turns.
    pub live: usize,
    /// The case of the raw call.
    pub raw: Option<&'static str>,
    /// Whether cudarc has the operation.
    pub has_peer: bool,
    /// Vendor calls, allocations, and instructions as a share of cudarc's.
    pub most: Option<(f64, f64, Option<f64>)>,
}

const fn row(name: &'static str, case: &'static str, calls: f64, ratio: Option<f64>) -> Row {
    Row { name, case, live: 1, raw: Some(case), has_peer: true, most: Some((calls, 0.0, ratio)) }
}

const fn alternating(name: &'static str, case: &'static str) -> Row {
    Row { live: 2, ..row(name, case, 5.0, None) }
}

const BATCH: Row = Row { live: 100, raw: Some("write"), has_peer: false, ..row("", "write", 2.0, None) };

pub const ROWS: &[Row] = &[
    row("copy", "copy", 2.0, Some(0.6)),
    row("launch with 3 buffers", "launch", 2.0, Some(0.3)),
    row("all-reduce", "all-reduce", 2.0, Some(0.8)),
    Row {
        raw: Some("all-reduce"),
        ..row("all-reduce, a second stream exists", "all-reduce-fenced", 4.0, Some(0.8))
    },
    alternating("copy, two streams in turn", "copy"),
    alternating("launch, two streams in turn", "launch"),
    alternating("all-reduce, two streams in turn", "all-reduce"),
    Row { raw: None, most: Some((0.1, 1.0, Some(0.5))), ..row("allocate and drop", "allocate", 0.0, None) },
    Row { has_peer: false, ..row("SHMEM put", "put", 2.0, None) },
    Row { name: "channel write, batch of 100 submitted again", ..BATCH },
    Row { name: "channel write, batch of 100 built anew", case: "write-anew", most: None, ..BATCH },
];

pub struct Flat {
    pub name: &'static str,
    pub case: &'static str,
    /// With a number, the operations grow. With none, this does.
    pub live: Option<usize>,
}

const fn flat(name: &'static str, case: &'static str, live: Option<usize>) -> Flat {
    Flat { name, case, live }
}

pub const FLAT: &[Flat] = &[
    flat("long: copy", "copy", Some(1)),
    flat("long: launch, two streams in turn", "launch", Some(2)),
    flat("long: all-reduce, a second stream exists", "all-reduce-fenced", Some(1)),
    flat("long: allocate, copy and drop", "temporary", Some(1)),
    flat("long: SHMEM put behind a signal wait", "put-held", Some(1)),
    flat("wide: copy to each buffer", "copy-buffers", None),
    flat("wide: copy to each slice of a buffer", "copy-slices", None),
    flat("wide: allocate and drop beside live buffers", "allocate", None),
    flat("wide: SHMEM put to each slice", "put", None),
    flat("wide: SHMEM put to each slice, behind a signal wait", "put-held", None),
    flat("wide: channel write from each slice, in one batch", "write-anew", None),
];
