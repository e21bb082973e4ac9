use fyrox::{graph::SceneGraph, scene::graph::Graph};
use fyrox_impacts::{ScannedPart, Severity};
use serde::{Serialize, Serializer};
use std::{cmp::Reverse, collections::BTreeMap, fmt, path::Path};

/// Of each scene's unmatched names. The JSON has them all.
const MOST_LISTED: usize = 20;

/// What a check found. This is the JSON object too.
#[derive(Debug, Default, Serialize)]
pub struct Findings {
    problems: Vec<Problem>,
    parts: Vec<Part>,
}

#[derive(Debug, Serialize)]
struct Problem {
    #[serde(serialize_with = "as_text")]
    severity: Severity,
    message: String,
}

/// One material of one collider.
#[derive(Debug, Serialize)]
struct Part {
    scene: String,
    collider: String,
    mesh: Option<String>,
    name: Option<String>,
    surface: Option<String>,
    step: Option<&'static str>,
    #[serde(skip)]
    is_unmatched: bool,
}

fn as_text<S: Serializer>(severity: &Severity, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(severity)
}

impl Findings {
    pub(super) fn add_problem(&mut self, severity: Severity, message: String) {
        self.problems.push(Problem { severity, message });
    }

    pub(super) fn add_parts(&mut self, scene: &Path, graph: &Graph, parts: Vec<ScannedPart>) {
        let name = |node| graph.try_get_node(node).ok().map(|node| node.name().to_owned());
        self.parts.extend(parts.iter().map(|part| Part {
            scene: scene.display().to_string(),
            collider: name(part.collider).unwrap_or_default(),
            mesh: name(part.mesh),
            name: part.name.as_ref().map(|(_, name)| name.to_string()),
            surface: part.resolution.as_ref().map(|found| found.surface.to_string()),
            step: part.resolution.as_ref().map(|found| found.step.into()),
            is_unmatched: part.is_unmatched(),
        }));
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.problems.iter().filter(|problem| problem.severity == severity).count()
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for parts in self.parts.chunk_by(|a, b| a.scene == b.scene) {
            write_coverage(f, parts)?;
        }
        for Problem { severity, message } in &self.problems {
            writeln!(f, "{severity}: {}", printable(message))?;
        }
        let [errors, warnings] = [Severity::Error, Severity::Warning].map(|s| self.count(s));
        writeln!(f, "errors: {errors}, warnings: {warnings}")
    }
}

/// `parts` are those of one scene.
fn write_coverage(f: &mut fmt::Formatter, parts: &[Part]) -> fmt::Result {
    let scene = parts.first().map_or("", |part| &part.scene);
    let matched = parts.iter().filter(|part| !part.is_unmatched).count();
    let percent = 100 * matched / parts.len().max(1);
    writeln!(f, "{}: {matched} of {} parts matched ({percent}%)", printable(scene), parts.len())?;

    let surfaces = parts.iter().map(|part| part.surface.as_deref().unwrap_or("(no surface)"));
    for (surface, count) in commonest(surfaces) {
        writeln!(f, "  {count:>7}  {}", printable(surface))?;
    }
    let unmatched = parts.iter().filter(|part| part.is_unmatched);
    let names = commonest(unmatched.map(|part| part.name.as_deref().unwrap_or(&part.collider)));
    if !names.is_empty() {
        writeln!(f, "  unmatched:")?;
    }
    for (name, count) in names.iter().take(MOST_LISTED) {
        writeln!(f, "  {count:>7}  {}", printable(name))?;
    }
    if names.len() > MOST_LISTED {
        writeln!(f, "  and {} more names", names.len() - MOST_LISTED)?;
    }
    writeln!(f)
}

fn commonest<'a>(names: impl Iterator<Item = &'a str>) -> Vec<(&'a str, usize)> {
    let mut counts = BTreeMap::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

/// Names come from users' files, and must not steer the terminal or start a line of their own.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
