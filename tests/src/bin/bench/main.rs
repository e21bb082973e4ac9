//! Times this project beside what Fyrox games do without it. See docs/performance.md.

mod editor;
mod frames;
mod growth;
mod hitches;
mod hits;
mod pools;
mod scaling;
mod scripts;
mod skins;
mod ticks;

use anyhow::{ensure, Result};
use executor::rig::Display;
use serde::Serialize;
use std::{cell::Cell, time::Instant};

type Group = fn() -> Result<Vec<Row>>;

#[derive(Serialize)]
struct Row {
    case: String,
    ours: f64,
    baseline: f64,
    unit: &'static str,
    ratio: f64,
}

impl Row {
    fn new(case: &str, [ours, baseline]: [f64; 2], unit: &'static str) -> Self {
        let row = Self { case: case.to_owned(), ours, baseline, unit, ratio: baseline / ours };
        println!("{case:<26} {ours:>9.2} {baseline:>9.2}  {unit:<4} {:>6.1}x", row.ratio);
        row
    }
}

fn main() -> Result<()> {
    let output = std::path::absolute("target/bench.json")?;
    let wanted = std::env::args().nth(1);
    println!("{:<26} {:>9} {:>9}  {:<4} {:>7}", "case", "ours", "baseline", "unit", "ratio");
    let groups: [(&str, Group); 11] = [
        ("frames", || with_display(frames::run)),
        ("extremes", || with_display(frames::run_extremes)),
        ("hits", || Ok(hits::run().into())),
        ("skins", || Ok(vec![skins::run()])),
        ("pools", || Ok(pools::run().into())),
        ("ticks", || Ok(vec![ticks::run()])),
        ("scaling", || Ok(scaling::run().into())),
        ("scripts", || Ok(vec![scripts::run()])),
        ("hitches", || Ok(hitches::run())),
        ("growth", || Ok(growth::run().into())),
        ("editor", || Ok(editor::run())),
    ];
    let mut rows = Vec::new();
    for (_, run) in groups.iter().filter(|(name, _)| wanted.as_ref().is_none_or(|w| w == name)) {
        rows.extend(run()?);
    }
    ensure!(!rows.is_empty(), "the groups are {:?}", groups.map(|(name, _)| name));
    output.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    std::fs::write(&output, serde_json::to_string_pretty(&rows)? + "\n")?;
    println!("Saved to {}", output.display());
    Ok(())
}

/// A process can open only one.
fn with_display(run: fn(&mut Display) -> Result<Vec<Row>>) -> Result<Vec<Row>> {
    thread_local!(static DISPLAY: Cell<Option<Display>> = const { Cell::new(None) });
    let mut display = DISPLAY.take().map_or_else(Display::open, Ok)?;
    let rows = run(&mut display);
    DISPLAY.set(Some(display));
    rows
}

fn milliseconds(action: impl FnOnce()) -> f64 {
    let started = Instant::now();
    action();
    started.elapsed().as_secs_f64() * 1e3
}

/// The value that `part` of the others are below: 0.5 for the median, 1 for the worst.
fn quantile(values: impl IntoIterator<Item = f64>, part: f64) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[((values.len() as f64 * part) as usize).min(values.len() - 1)]
}

/// One side of a comparison of small operations.
trait Side {
    fn operate(&mut self, index: usize);
    /// The engine's update between frames, which is not timed.
    fn rest(&mut self);
}

/// Mean microseconds for one operation on each side, taking turns after a warm-up.
fn race(sides: [&mut dyn Side; 2]) -> [f64; 2] {
    race_in_rounds_of(200, sides)
}

fn race_in_rounds_of(per_round: usize, mut sides: [&mut dyn Side; 2]) -> [f64; 2] {
    const WARM_UP: usize = 50;
    const ROUNDS: usize = 200;

    let mut seconds = [0.0; 2];
    for round in 0..WARM_UP + ROUNDS {
        for (side, seconds) in sides.iter_mut().zip(&mut seconds) {
            let started = Instant::now();
            (0..per_round).for_each(|index| side.operate(round * per_round + index));
            if round >= WARM_UP {
                *seconds += started.elapsed().as_secs_f64();
            }
            side.rest();
        }
    }
    seconds.map(|seconds| seconds * 1e6 / (ROUNDS * per_round) as f64)
}
