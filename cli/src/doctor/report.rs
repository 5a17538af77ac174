//! The findings, as text and as JSON.

use acl::sys::loader::diagnosis::Diagnosis;
use serde_json::{Map, Value, json};
use std::fmt::Write;

/// In the order that they are shown.
const AREAS: [&str; 10] =
    ["toolkit", "operators", "driver", "devices", "network", "hccl", "rank-table", "shmem", "bisheng", "mpi"];

#[derive(Clone, Copy, PartialEq)]
pub enum Severity {
    Ok,
    /// Something optional is absent, or was not checked.
    Note,
    Warning,
    Fault,
}

impl Severity {
    fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Fault => "fault",
        }
    }
}

pub struct Finding {
    /// Stable, and listed in docs/errors.md.
    pub id: String,
    pub severity: Severity,
    message: String,
    cure: Option<String>,
    details: Map<String, Value>,
}

impl Finding {
    pub fn new(severity: Severity, id: &str, message: impl Into<String>) -> Self {
        Self { id: id.into(), severity, message: message.into(), cure: None, details: Map::new() }
    }

    pub fn ok(id: &str, message: impl Into<String>) -> Self {
        Self::new(Severity::Ok, id, message)
    }

    pub fn note(id: &str, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, id, message)
    }

    pub fn warning(id: &str, message: impl Into<String>, cure: impl Into<String>) -> Self {
        Self { cure: Some(cure.into()), ..Self::new(Severity::Warning, id, message) }
    }

    pub fn fault(id: &str, message: impl Into<String>, cure: impl Into<String>) -> Self {
        Self { cure: Some(cure.into()), ..Self::new(Severity::Fault, id, message) }
    }

    /// What a program would be told. `id` and `cure` are for an error that has no diagnosis.
    pub fn of_error(error: &acl::Error, id: &str, cure: &str) -> Self {
        let (id, cure) = error.diagnosis().map_or((id, cure), |found| (found.id, &found.cure));
        let text = error.to_string();
        let lines = Vec::from_iter(text.lines().map(str::trim).filter(|line| *line != cure));
        let finding = Self::fault(id, lines.join("\n"), cure);
        finding.with("function", error.function()).with("code", error.code()).with("device", error.device())
    }

    /// Adds a fact for programs to read, unless it is null.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.details.extend(Some((name.into(), value.into())).filter(|(_, value)| !value.is_null()));
        self
    }

    pub fn at_most_a_warning(&mut self) {
        if self.severity == Severity::Fault {
            self.severity = Severity::Warning;
        }
    }

    pub fn to_json(&self) -> Value {
        let Self { id, severity, message, cure, details } = self;
        json!({"id": id, "severity": severity.name(), "message": message, "cure": cure, "details": details})
    }

    pub fn from_json(value: &Value) -> Option<Self> {
        let text = |name| value[name].as_str().map(String::from);
        let severities = [Severity::Ok, Severity::Note, Severity::Warning, Severity::Fault];
        Some(Self {
            id: text("id")?,
            severity: severities.into_iter().find(|severity| value["severity"] == severity.name())?,
            message: text("message")?,
            cure: text("cure"),
            details: value["details"].as_object()?.clone(),
        })
    }
}

impl From<Diagnosis> for Finding {
    fn from(found: Diagnosis) -> Self {
        let make = if found.is_fault { Self::fault } else { Self::warning };
        make(found.id, found.problem, found.cure)
    }
}

#[derive(Default)]
pub struct Report {
    pub is_simulator: bool,
    /// Each with its area.
    pub findings: Vec<(&'static str, Finding)>,
}

impl Report {
    pub fn add(&mut self, area: &'static str, finding: impl Into<Finding>) {
        self.findings.push((area, finding.into()));
    }

    pub fn add_all(&mut self, area: &'static str, findings: impl IntoIterator<Item: Into<Finding>>) {
        findings.into_iter().for_each(|finding| self.add(area, finding));
    }

    fn faults(&self) -> impl Iterator<Item = &(&'static str, Finding)> {
        self.findings.iter().filter(|(_, finding)| finding.severity == Severity::Fault)
    }

    pub fn has_fault(&self, id: &str) -> bool {
        self.faults().any(|(_, finding)| finding.id == id)
    }

    pub fn has_fault_in(&self, area: &str) -> bool {
        self.faults().any(|(own, _)| *own == area)
    }

    pub fn is_healthy(&self) -> bool {
        self.faults().next().is_none()
    }

    fn sorted(&self) -> Vec<&(&'static str, Finding)> {
        let mut findings = Vec::from_iter(&self.findings);
        findings.sort_by_key(|(area, _)| AREAS.iter().position(|known| known == area));
        findings
    }

    pub fn json(&self) -> String {
        let findings = Vec::from_iter(self.sorted().into_iter().map(|(area, finding)| {
            let mut value = finding.to_json();
            value["area"] = (*area).into();
            value
        }));
        let all = json!({"healthy": self.is_healthy(), "simulator": self.is_simulator, "findings": findings});
        // JSON lets some of them stand in a string.
        escaped(&format!("{all:#}\n"), |c| {
            c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect()
        })
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for (area, Finding { id, severity, message, cure, .. }) in self.sorted() {
            let body = match cure {
                Some(cure) => format!("[{id}] {message}\ncure: {}", cure.replace('\n', "\n      ")),
                None => message.clone(),
            };
            let mut head = format!("{:<7} {area:<10} ", severity.name());
            for line in body.lines() {
                let _ = writeln!(text, "{head}{line}");
                head = " ".repeat(head.len());
            }
        }
        text += &match self.faults().count() {
            0 if self.is_simulator => {
                "\nNo fault found. This is the simulator, and says nothing of an NPU.\n".into()
            }
            0 => "\nNo fault found.\n".into(),
            1 => "\n1 fault found.\n".into(),
            count => format!("\n{count} faults found. Cure the first: it may cause the others.\n"),
        };
        escaped(&text, |c| c.escape_default().to_string())
    }
}

/// A library's or a program's words must not steer the terminal, or turn the text round.
fn escaped(text: &str, escape: impl Fn(char) -> String) -> String {
    let steers = |c: char| {
        c.is_control() && c != '\n' || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().map(|c| if steers(c) { escape(c) } else { c.into() }).collect()
}
