//! The chart: bandwidth above and time below, over one logarithmic axis of sizes.

use std::ops::Range;

const WIDTH: f64 = 960.0;
const HEIGHT: f64 = 700.0;
const ACROSS: Range<f64> = 92.0..924.0;
/// From the bottom up.
const PANELS: [Range<f64>; 2] = [392.0..140.0, 630.0..430.0];
/// More points than this are drawn as a line alone.
const MOST_MARKED: usize = 64;

const INK: &str = "#1f2933";
const MUTED: &str = "#52606d";
const RED: &str = "#c62828";
/// Name, colour, dashes and panel. The colours also differ for the colour-blind.
const SERIES: [(&str, &str, &str, usize); 3] = [
    ("Algorithm bandwidth", "#0072b2", "none", 0),
    ("Bus bandwidth", "#e69f00", "7 5", 0),
    ("Time per call", "#009e73", "none", 1),
];

pub struct Point {
    pub size: usize,
    /// One for each series. They are finite, and a time is above 0.
    pub values: [Option<f64>; 3],
    pub has_failed: bool,
}

pub struct Chart {
    pub title: String,
    pub subtitle: String,
    pub warning: Option<&'static str>,
    /// At least one, by rising size.
    pub points: Vec<Point>,
}

struct Axis {
    values: Range<f64>,
    pixels: Range<f64>,
    scale: fn(f64) -> f64,
    ticks: Vec<(f64, String)>,
}

/// In the largest unit that gives it exactly.
pub fn size_label(size: usize) -> String {
    let power = (size.trailing_zeros() as usize / 10).min(4);
    format!("{} {}", size >> (10 * power), ["B", "KiB", "MiB", "GiB", "TiB"][power])
}

/// The numbers 1, 2, 5, 10, 20 and so on, with the decimals that each needs. Number 0 is 1.
fn round_number(index: i32) -> (f64, usize) {
    let power = index.div_euclid(3);
    ([1.0, 2.0, 5.0][index.rem_euclid(3) as usize] * 10f64.powi(power), (-power).max(0) as usize)
}

/// The index of the first round number that is at least `value`.
fn round_up(value: f64) -> i32 {
    (-60..60).find(|index| round_number(*index).0 >= value).unwrap_or(60)
}

impl Axis {
    fn of_sizes(points: &[Point]) -> Self {
        let (first, last) = (points[0].size, points[points.len() - 1].size);
        let powers = first.next_power_of_two().ilog2()..last.ilog2() + 1;
        let ticks = match powers.len() {
            0..3 => Vec::from_iter(points.iter().step_by(points.len().div_ceil(6)).map(|point| point.size)),
            count => powers.step_by(count.div_ceil(12)).map(|power| 1 << power).collect(),
        };
        let margin = if first == last { 2.0 } else { (last as f64 / first as f64).powf(0.03) };
        let ticks = ticks.into_iter().map(|size| (size as f64, size_label(size))).collect();
        Self { values: first as f64 / margin..last as f64 * margin, pixels: ACROSS, scale: f64::ln, ticks }
    }

    fn from_zero(most: f64, pixels: Range<f64>) -> Self {
        let most = if most > 0.0 { most * 1.04 } else { 1.0 };
        let (step, decimals) = round_number(round_up(most / 6.0));
        let steps = (most / step).ceil();
        let ticks =
            (0..=steps as u32).map(|tick| f64::from(tick) * step).map(|at| (at, format!("{at:.decimals$}")));
        Self { values: 0.0..steps * step, pixels, scale: |value| value, ticks: ticks.collect() }
    }

    fn logarithmic(least: f64, most: f64, pixels: Range<f64>) -> Self {
        let (least, most) = if least <= most { (least, most) } else { (1.0, 1.0) };
        let (low, high) = (round_up(least / 1.05) - 1, round_up(most * 1.05));
        // Over a wide range only the powers of ten are named.
        let ticks = (low..=high).filter(|index| high - low < 8 || index % 3 == 0).map(round_number);
        let ticks = ticks.map(|(at, decimals)| (at, format!("{at:.decimals$}"))).collect();
        Self { values: round_number(low).0..round_number(high).0, pixels, scale: f64::ln, ticks }
    }

    fn pixel(&self, value: f64) -> f64 {
        let [start, at, end] = [self.values.start, value, self.values.end].map(self.scale);
        self.pixels.start + (at - start) / (end - start) * (self.pixels.end - self.pixels.start)
    }
}

fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{FFFE}' | '\u{FFFF}'), "\u{FFFD}")
}

/// The elements so far.
struct Svg(Vec<String>);

impl Svg {
    fn text(&mut self, x: f64, y: f64, style: &str, text: &str) {
        self.0.push(format!(r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, escaped(text)));
    }

    fn line(&mut self, points: &[(f64, f64)], colour: &str, width: f64, dashes: &str) {
        let points = Vec::from_iter(points.iter().map(|(x, y)| format!("{x:.1},{y:.1}"))).join(" ");
        self.0.push(format!(
            r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}" stroke-linejoin="round"/>"#
        ));
    }

    /// The bus bandwidth's is a ring, since it may lie on the algorithm's.
    fn mark(&mut self, (x, y): (f64, f64), series: usize) {
        let colour = SERIES[series].1;
        let (radius, fill) = if series == 1 { (5.0, "none") } else { (2.8, colour) };
        self.0.push(format!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{fill}" stroke="{colour}" stroke-width="1.6"/>"#
        ));
    }

    fn cross(&mut self, (x, y): (f64, f64)) {
        for rise in [-6.0, 6.0] {
            self.line(&[(x - 6.0, y - rise), (x + 6.0, y + rise)], RED, 2.5, "none");
        }
    }

    fn panel(&mut self, x: &Axis, y: &Axis, label: &str) {
        let (Range { start: left, end: right }, Range { start: bottom, end: top }) =
            (ACROSS, y.pixels.clone());
        for (value, name) in &y.ticks {
            let at = y.pixel(*value);
            self.line(&[(left, at), (right, at)], "#e4e7eb", 1.0, "none");
            self.text(left - 9.0, at + 4.0, r#"text-anchor="end""#, name);
        }
        for (value, name) in &x.ticks {
            let at = x.pixel(*value);
            self.line(&[(at, top), (at, bottom)], "#eef0f3", 1.0, "none");
            self.text(at, bottom + 18.0, r#"text-anchor="middle""#, name);
        }
        self.line(&[(left, top), (left, bottom), (right, bottom)], "#9aa5b1", 1.0, "none");
        let style = format!(r#"transform="rotate(-90)" text-anchor="middle" font-size="14" fill="{INK}""#);
        self.text(-(top + bottom) / 2.0, 26.0, &style, label);
    }

    fn legend(&mut self, has_failures: bool) {
        let (y, left) = (120.0, |entry: usize| ACROSS.start + [0.0, 200.0, 365.0, 520.0][entry]);
        let style = format!(r#"font-size="13" fill="{INK}""#);
        for (series, (name, colour, dashes, _)) in SERIES.into_iter().enumerate() {
            self.line(&[(left(series), y), (left(series) + 31.0, y)], colour, 2.2, dashes);
            self.mark((left(series) + 15.5, y), series);
            self.text(left(series) + 39.0, y + 4.5, &style, name);
        }
        if has_failures {
            self.cross((left(3) + 15.5, y));
            self.text(left(3) + 32.0, y + 4.5, &style, "Check failed");
        }
    }
}

impl Chart {
    pub fn svg(&self) -> String {
        let all = |series: usize| self.points.iter().filter_map(move |point| point.values[series]);
        let x = Axis::of_sizes(&self.points);
        let [upper, lower] = PANELS;
        let y = [
            Axis::from_zero(all(0).chain(all(1)).fold(0.0, f64::max), upper),
            Axis::logarithmic(all(2).fold(f64::MAX, f64::min), all(2).fold(0.0, f64::max), lower),
        ];
        let mut svg = Svg(vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" font-family="Helvetica, Arial, 'DejaVu Sans', sans-serif" font-size="12" fill="{MUTED}">"#
            ),
            format!("<title>{}</title>", escaped(&format!("{}: {}", self.title, self.subtitle))),
            r#"<rect width="100%" height="100%" fill="white"/>"#.into(),
        ]);
        svg.text(
            ACROSS.start,
            38.0,
            &format!(r#"font-size="22" font-weight="bold" fill="{INK}""#),
            &self.title,
        );
        svg.text(ACROSS.start, 61.0, r#"font-size="13""#, &self.subtitle);
        if let Some(warning) = self.warning {
            let (left, width) = (ACROSS.start, ACROSS.end - ACROSS.start);
            svg.0.push(format!(
                r##"<rect x="{left}" y="73" width="{width}" height="27" rx="4" fill="#fff3cd"/>"##
            ));
            svg.text(left + 10.0, 91.0, r##"font-size="13" font-weight="bold" fill="#7a4b00""##, warning);
        }
        svg.legend(self.points.iter().any(|point| point.has_failed));
        svg.panel(&x, &y[0], "Bandwidth (GB/s)");
        svg.panel(&x, &y[1], "Time (µs, log scale)");
        let style = format!(r#"text-anchor="middle" font-size="14" fill="{INK}""#);
        svg.text((ACROSS.start + ACROSS.end) / 2.0, HEIGHT - 22.0, &style, "Data size (log scale)");

        for (series, (_, colour, dashes, panel)) in SERIES.into_iter().enumerate() {
            let place =
                |point: &Point| Some((x.pixel(point.size as f64), y[panel].pixel(point.values[series]?)));
            let places = Vec::from_iter(self.points.iter().filter_map(place));
            svg.line(&places, colour, 2.2, dashes);
            if places.len() <= MOST_MARKED {
                places.iter().for_each(|place| svg.mark(*place, series));
            }
            self.points
                .iter()
                .filter(|point| point.has_failed)
                .filter_map(place)
                .for_each(|at| svg.cross(at));
        }
        svg.0.join("\n") + "\n</svg>\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn svg(title: &str, rows: &[(usize, Option<f64>)]) -> String {
        let points = rows.iter().map(|&(size, value)| Point { size, values: [value; 3], has_failed: false });
        Chart { title: title.into(), subtitle: String::new(), warning: None, points: points.collect() }.svg()
    }

    #[test]
    fn every_point_lies_inside_its_panel() {
        let cases: [&[_]; 4] = [
            &[(1, Some(1.0))],
            &[(4096, None)],
            &[(1 << 30, Some(20.0)), ((1 << 30) + 1, Some(20.0))],
            &[(1, Some(1e-7)), (1000, None), (1 << 40, Some(3e7))],
        ];
        for rows in cases {
            let svg = svg("", rows);
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{rows:?}");
            // The first three are the legend's.
            let marks = Vec::from_iter(svg.lines().filter(|line| line.starts_with("<circle")).skip(3));
            assert_eq!(marks.len(), 3 * rows.iter().filter(|(_, value)| value.is_some()).count());
            for mark in marks {
                let [x, y] = [1, 3].map(|field| mark.split('"').nth(field).unwrap().parse::<f64>().unwrap());
                let panel = &PANELS[usize::from(mark.contains(SERIES[2].1))];
                assert!(ACROSS.contains(&x) && (panel.end..=panel.start).contains(&y), "{mark}");
            }
        }
    }

    #[test]
    fn text_stays_text() {
        let svg = svg("<b>&\0", &[(3 << 20, Some(1.0))]);
        assert!(svg.contains(">&lt;b&gt;&amp;\u{FFFD}<") && !svg.contains("<b>") && svg.contains(">3 MiB<"));
    }
}
