use fyrox_impacts::{Report, Step};
use serde::Serialize;
use std::{collections::BTreeMap, fmt};
use strum::VariantArray;

type Counts = BTreeMap<String, u32>;

/// What a spray did. This is the JSON object too.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Tally {
    pub hits: u32,
    /// Hits that left a decal.
    pub placed: u32,
    /// Decals still there at the end.
    pub live: usize,
    /// Nodes after warm-up, before the first hit.
    pub nodes_before: u32,
    pub nodes_after: u32,
    /// Why the other hits left none.
    pub skipped: Counts,
    pub surfaces: Counts,
    pub steps: Counts,
}

impl Tally {
    pub(super) fn new(nodes_before: u32) -> Self {
        let steps = Step::VARIANTS.iter().map(|step| (step.to_string(), 0)).collect();
        Self { nodes_before, steps, ..Self::default() }
    }

    pub(super) fn count(&mut self, report: &Report) {
        let add =
            |counts: &mut Counts, name: &str| *counts.entry(name.to_owned()).or_default() += 1;
        self.hits += 1;
        match report.decal {
            Ok(_) => self.placed += 1,
            Err(reason) => add(&mut self.skipped, reason.into()),
        }
        if let Ok(found) = &report.surface {
            add(&mut self.surfaces, &found.surface);
            add(&mut self.steps, found.step.into());
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let row = |f: &mut fmt::Formatter, name: &str, count: u32| {
            let percent = 100.0 * f64::from(count) / f64::from(self.hits.max(1));
            writeln!(f, "{name:<22} {count:>8} {percent:>6.1}%")
        };
        writeln!(f, "{:<22} {:>8}", "hits", self.hits)?;
        row(f, "decals placed", self.placed)?;
        writeln!(f, "{:<22} {:>8}", "decals live", self.live)?;
        writeln!(f, "{:<22} {:>8}", "nodes before", self.nodes_before)?;
        writeln!(f, "{:<22} {:>8}", "nodes after", self.nodes_after)?;
        for (title, counts) in
            [("surfaces", &self.surfaces), ("steps", &self.steps), ("skipped", &self.skipped)]
        {
            let mut rows: Vec<_> = counts.iter().collect();
            rows.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
            writeln!(f, "\n{title}{}", if rows.is_empty() { ": none" } else { "" })?;
            for (name, &count) in rows {
                row(f, &format!("  {}", name.escape_debug()), count)?;
            }
        }
        Ok(())
    }
}
