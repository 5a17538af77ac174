//! What the root rank writes: the table or the JSON, the progress bar and the chart.

use crate::job::say;
use crate::options::{name, quoted};
use crate::plan::Plan;
use crate::plot::{self, Chart, Point};
use crate::{invalid, simulator, sizes};
use hccl::{Error, ErrorKind, Result};
use serde_json::json;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

const SIMULATED: &str = "SIMULATED: these figures are the CPU simulator's, and say nothing about an NPU";
/// The vendor's four columns, and then ours.
const HEADER: &str =
    "data_size(Bytes): | aveg_time(us): | alg_bandwidth(GB/s): | check_result: | bus_bandwidth(GB/s):";

pub struct Row {
    /// As the sweep has it, before the count is rounded.
    pub size: usize,
    pub count: usize,
    /// What the bandwidth counts.
    pub bytes: usize,
    pub time_us: f64,
    pub failed_ranks: Vec<usize>,
}

impl Row {
    /// The algorithm's and the bus's, in GB/s. The time may be too short for the device's clock.
    fn bandwidths(&self, bus_factor: f64) -> [Option<f64>; 2] {
        let algorithm = Some(self.bytes as f64 / self.time_us / 1000.0).filter(|rate| rate.is_finite());
        [algorithm, algorithm.map(|rate| rate * bus_factor)]
    }

    fn verdict(&self, is_checked: bool) -> Option<&'static str> {
        is_checked.then_some(if self.failed_ranks.is_empty() { "success" } else { "failed" })
    }

    fn line(&self, bus_factor: f64, is_checked: bool) -> String {
        let [algorithm, bus] =
            self.bandwidths(bus_factor).map(|rate| rate.map_or("NULL".into(), |it| format!("{it:.5}")));
        let verdict = self.verdict(is_checked).unwrap_or("NULL");
        format!("{:<17} | {:<14.2} | {algorithm:<20} | {verdict:<13} | {bus}\n", self.size, self.time_us)
    }
}

pub struct Report<'a> {
    plan: &'a Plan,
    rows: Vec<Row>,
    bus_factor: f64,
    is_simulated: bool,
    /// Whether the reader of stdout has left.
    is_unread: bool,
}

fn unwritable(path: &Path, why: impl std::fmt::Display) -> Error {
    invalid(format!("--plot cannot write {}: {why}", quoted(&path.to_string_lossy())))
}

/// It changes nothing, so that a run that fails leaves an earlier chart as it was.
fn check_writable(path: &Path) -> Result<()> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        return Err(unwritable(path, "the chart is SVG, so its name must end in .svg"));
    }
    let opened = match fs::metadata(path) {
        Ok(found) if found.is_file() => File::options().write(true).open(path).map(drop),
        Ok(_) => Err(io::Error::other("it is not a regular file")),
        Err(_) => File::create_new(path).and_then(|_| fs::remove_file(path)),
    };
    opened.map_err(|error| unwritable(path, error))
}

fn draw_bar(text: &str) {
    if io::stderr().is_terminal() {
        _ = io::stderr().write_all(format!("\r\x1b[K{text}").as_bytes());
    }
}

impl<'a> Report<'a> {
    pub fn new(plan: &'a Plan) -> Result<Self> {
        plan.options.plot.as_deref().map_or(Ok(()), check_writable)?;
        plan.notes.iter().for_each(|note| say(format_args!("warning: {note}")));
        let bus_factor = plan.options.collective.bus_factor(plan.ranks);
        Ok(Self {
            plan,
            rows: Vec::new(),
            bus_factor,
            is_simulated: simulator::is_loaded(),
            is_unread: false,
        })
    }

    /// It is drawn only between sizes, so that it takes none of the time that is measured.
    pub fn show_progress(&self, size: usize) {
        let (done, all) = (self.rows.len(), self.plan.sizes.len());
        let (bar, label) = ("#".repeat(30 * done / all), if self.is_simulated { " (simulated)" } else { "" });
        draw_bar(&format!("[{bar:.<30}] {done}/{all}, now {}{label}", plot::size_label(size)));
    }

    /// Gives whether further rows have a reader.
    pub fn add(&mut self, row: Row) -> Result<bool> {
        let options = &self.plan.options;
        draw_bar("");
        if !options.json {
            let head = if self.rows.is_empty() { self.head() } else { String::new() };
            self.print(&(head + &row.line(self.bus_factor, options.check > 0)))?;
        }
        self.rows.push(row);
        Ok(!self.is_unread || options.plot.is_some())
    }

    pub fn finish(mut self) -> Result<()> {
        if self.plan.options.json {
            self.print(&format!("{:#}\n", self.json()))?;
        }
        let Some(path) = &self.plan.options.plot else { return Ok(()) };
        fs::write(path, self.chart().svg()).map_err(|error| unwritable(path, error))
    }

    fn print(&mut self, text: &str) -> Result<()> {
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_unread = true,
            Err(error) => {
                return Err(Error::new(ErrorKind::Other, format!("cannot write to stdout: {error}")));
            }
            Ok(()) => {}
        }
        Ok(())
    }

    fn head(&self) -> String {
        let (options, [min, max]) = (&self.plan.options, sizes::range(&self.plan.options, self.plan.ranks));
        let (iters, warmup) = (options.iters, options.warmup_iters);
        let label = if self.is_simulated { format!("{SIMULATED}\n") } else { String::new() };
        format!(
            "{label}the minbytes is {min}, maxbytes is {max}, iters is {iters}, warmup_iters is {warmup}\n{HEADER}\n"
        )
    }

    fn json(&self) -> serde_json::Value {
        let (plan, options) = (self.plan, &self.plan.options);
        let row = |row: &Row| {
            let [algorithm, bus] = row.bandwidths(self.bus_factor);
            json!({
                "size_bytes": row.size,
                "count": row.count,
                "buffer_bytes": row.bytes,
                "time_us": row.time_us,
                "device_time_only": plan.is_gated(row.size),
                "alg_bandwidth_gb_s": algorithm,
                "bus_bandwidth_gb_s": bus,
                "check": row.verdict(options.check > 0),
                "failed_ranks": row.failed_ranks,
            })
        };
        json!({
            "simulated": self.is_simulated,
            "device": plan.device.name(),
            "cann": plan.release.to_string(),
            "ranks": plan.ranks,
            "collective": name(options.collective),
            "datatype": name(options.datatype),
            "op": options.collective.reduces().then(|| name(plan.operation())),
            "root": options.root,
            "iters": options.iters,
            "warmup_iters": options.warmup_iters,
            "accelerator": options.accelerator.map(name),
            "symmetric_memory": options.symmetric_memory,
            "zero_copy": options.zero_copy,
            "nslb": options.nslb,
            "in_place": plan.is_in_place(),
            "bus_factor": self.bus_factor,
            "warnings": plan.notes,
            "rows": Vec::from_iter(self.rows.iter().map(row)),
        })
    }

    fn chart(&self) -> Chart {
        let (plan, options) = (self.plan, &self.plan.options);
        let ranks = if plan.ranks == 1 { "1 rank".into() } else { format!("{} ranks", plan.ranks) };
        let device = format!("{}{}", if self.is_simulated { "simulated " } else { "" }, plan.device.name());
        let details = [
            Some(name(options.datatype)),
            options.collective.reduces().then(|| name(plan.operation())),
            Some(format!("{device}, CANN {}", plan.release)),
            Some(format!("-n {} -w {}", options.iters, options.warmup_iters)),
            options.accelerator.map(name),
            options.onlydevicetime.then(|| "device time".into()),
            options.symmetric_memory.then(|| "symmetric memory".into()),
            options.zero_copy.then(|| "zero copy".into()),
            options.nslb.then(|| "nslb".into()),
            (options.check == 0).then(|| "unchecked".into()),
        ];
        let point = |row: &Row| {
            let ([algorithm, bus], has_failed) =
                (row.bandwidths(self.bus_factor), !row.failed_ranks.is_empty());
            Point {
                size: row.size,
                values: [algorithm, bus, Some(row.time_us).filter(|time| *time > 0.0)],
                has_failed,
            }
        };
        Chart {
            title: format!("{} on {ranks}", name(options.collective)),
            subtitle: Vec::from_iter(details.into_iter().flatten()).join(" · "),
            warning: self.is_simulated.then_some(SIMULATED),
            points: self.rows.iter().map(point).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_has_the_vendors_widths_and_formula() {
        let mut row = Row { size: 8190, count: 683, bytes: 8196, time_us: 12.5, failed_ranks: Vec::new() };
        let columns = "8190              | 12.50          | 0.65568              | ";
        assert_eq!(row.line(0.75, true), format!("{columns}success       | 0.49176\n"));
        assert_eq!(row.line(1.0, false), format!("{columns}NULL          | 0.65568\n"));
        row.failed_ranks.push(2);
        assert_eq!(row.verdict(true), Some("failed"));
        row.time_us = 0.0;
        assert_eq!(row.bandwidths(0.0), [None, None]);
    }
}
