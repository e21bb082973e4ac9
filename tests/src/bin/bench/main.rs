//! Times this project beside what Fyrox games do without it. See docs/performance.md.

mod frames;
mod hits;
mod pools;
mod ticks;

use anyhow::Result;
use serde::Serialize;
use std::{path::PathBuf, time::Instant};

#[derive(Serialize)]
struct Row {
    case: &'static str,
    ours: f64,
    baseline: f64,
    unit: &'static str,
    ratio: f64,
}

impl Row {
    fn new(case: &'static str, [ours, baseline]: [f64; 2], unit: &'static str) -> Self {
        let row = Self { case, ours, baseline, unit, ratio: baseline / ours };
        println!("{case:<22} {ours:>9.2} {baseline:>9.2}  {unit:<4} {:>6.1}x", row.ratio);
        row
    }
}

fn main() -> Result<()> {
    let output = std::env::args_os().nth(1).map_or("target/bench.json".into(), PathBuf::from);
    let output = std::path::absolute(output)?;
    println!("{:<22} {:>9} {:>9}  {:<4} {:>7}", "case", "ours", "baseline", "unit", "ratio");
    let mut rows = frames::run()?;
    rows.extend(hits::run());
    rows.extend(pools::run());
    rows.push(ticks::run());
    output.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    std::fs::write(&output, serde_json::to_string_pretty(&rows)? + "\n")?;
    println!("Saved to {}", output.display());
    Ok(())
}

/// One side of a comparison of small operations.
trait Side {
    fn operate(&mut self, index: usize);
    /// The engine's update between frames, which is not timed.
    fn rest(&mut self);
}

/// Mean microseconds for one operation on each side, taking turns after a warm-up.
fn race(mut sides: [&mut dyn Side; 2]) -> [f64; 2] {
    const WARM_UP: usize = 50;
    const ROUNDS: usize = 200;
    const PER_ROUND: usize = 200;

    let mut seconds = [0.0; 2];
    for round in 0..WARM_UP + ROUNDS {
        for (side, seconds) in sides.iter_mut().zip(&mut seconds) {
            let started = Instant::now();
            (0..PER_ROUND).for_each(|index| side.operate(round * PER_ROUND + index));
            if round >= WARM_UP {
                *seconds += started.elapsed().as_secs_f64();
            }
            side.rest();
        }
    }
    seconds.map(|seconds| seconds * 1e6 / (ROUNDS * PER_ROUND) as f64)
}
