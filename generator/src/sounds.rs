//! The starter pack's clips: a burst of filtered noise over a few ringing tones.

use crate::canvas::prepared;
use anyhow::Result;
use fyrox::rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use std::f32::consts::TAU;

const FOLDER: &str = "data/impacts/sounds";
const RATE: u32 = 44_100;
const VARIANTS: u64 = 2;
const PEAK: f32 = 0.8;

struct Recipe {
    name: &'static str,
    seconds: f32,
    /// The cut-off in hertz, and the decay in seconds.
    noise: (f32, f32),
    /// Hertz, level, and the decay in seconds.
    tones: &'static [(f32, f32, f32)],
    /// The part of their pitch that the tones lose over the clip.
    fall: f32,
    /// When a second, softer strike comes: the toe after the heel.
    again: Option<f32>,
}

const fn strike(
    name: &'static str,
    seconds: f32,
    noise: (f32, f32),
    tones: &'static [(f32, f32, f32)],
) -> Recipe {
    Recipe { name, seconds, noise, tones, fall: 0.0, again: None }
}

const fn step(name: &'static str, noise: (f32, f32), tones: &'static [(f32, f32, f32)]) -> Recipe {
    Recipe { again: Some(0.07), ..strike(name, 0.3, noise, tones) }
}

const RECIPES: [Recipe; 17] = [
    strike("hit_concrete", 0.3, (5200.0, 0.035), &[(150.0, 0.4, 0.025), (1900.0, 0.15, 0.01)]),
    strike(
        "hit_metal",
        0.6,
        (9000.0, 0.01),
        &[(830.0, 0.4, 0.11), (1370.0, 0.35, 0.09), (2310.0, 0.3, 0.07), (3890.0, 0.2, 0.05)],
    ),
    strike(
        "hit_wood",
        0.25,
        (2600.0, 0.016),
        &[(210.0, 0.6, 0.035), (470.0, 0.45, 0.025), (1050.0, 0.2, 0.012)],
    ),
    Recipe { fall: 0.5, ..strike("hit_flesh", 0.25, (900.0, 0.035), &[(115.0, 0.5, 0.04)]) },
    Recipe { fall: 0.6, ..strike("blast", 1.4, (380.0, 0.26), &[(62.0, 0.25, 0.22)]) },
    Recipe { fall: 0.8, ..strike("sizzle", 0.3, (11000.0, 0.06), &[(1700.0, 0.3, 0.05)]) },
    Recipe { fall: 0.4, ..strike("hit_dirt", 0.3, (700.0, 0.05), &[(85.0, 0.5, 0.035)]) },
    strike("hit_snow", 0.25, (1500.0, 0.045), &[(95.0, 0.15, 0.02)]),
    Recipe {
        again: Some(0.11),
        ..strike(
            "hit_glass",
            0.5,
            (13000.0, 0.03),
            &[(3100.0, 0.4, 0.07), (4730.0, 0.35, 0.06), (6900.0, 0.3, 0.05)],
        )
    },
    strike("hit_fabric", 0.2, (1200.0, 0.022), &[(140.0, 0.35, 0.02)]),
    // A bubble's note rises.
    Recipe { fall: -2.5, ..strike("splash", 0.5, (3400.0, 0.1), &[(420.0, 0.5, 0.05)]) },
    step("step_dirt", (1300.0, 0.03), &[(80.0, 0.3, 0.02)]),
    step("step_snow", (3200.0, 0.055), &[(900.0, 0.06, 0.03)]),
    step("step_fabric", (500.0, 0.022), &[(90.0, 0.3, 0.02)]),
    step("step_stone", (2100.0, 0.016), &[(105.0, 0.3, 0.02)]),
    step("step_wood", (1000.0, 0.014), &[(130.0, 0.5, 0.035), (310.0, 0.25, 0.025)]),
    step(
        "step_metal",
        (3000.0, 0.01),
        &[(260.0, 0.35, 0.05), (690.0, 0.22, 0.045), (1480.0, 0.1, 0.03)],
    ),
];

pub fn write() -> Result<()> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    for (index, recipe) in (0..).zip(&RECIPES) {
        for variant in 1..=VARIANTS {
            let samples = recipe.synthesize(&mut Pcg32::seed_from_u64(index * 10 + variant));
            let loudest = samples.iter().fold(0.0, |loudest, sample| sample.abs().max(loudest));
            let mut file = hound::WavWriter::create(
                prepared(format!("{FOLDER}/{}_{variant}.wav", recipe.name))?,
                spec,
            )?;
            for sample in samples {
                file.write_sample((sample / loudest * PEAK * f32::from(i16::MAX)) as i16)?;
            }
            file.finalize()?;
        }
    }
    Ok(())
}

impl Recipe {
    fn synthesize(&self, rng: &mut Pcg32) -> Vec<f32> {
        let detune: Vec<f32> = self.tones.iter().map(|_| rng.gen_range(0.9..1.1)).collect();
        let (cutoff, noise_decay) = self.noise;
        let smoothing = 1.0 - (-TAU * cutoff / RATE as f32).exp();
        let mut filtered = [0.0; 2];
        let sample = |index: u32| {
            let time = index as f32 / RATE as f32;
            filtered[0] += (rng.gen_range(-1.0..1.0) - filtered[0]) * smoothing;
            filtered[1] += (filtered[0] - filtered[1]) * smoothing;
            let one_strike = |age: f32| {
                let bent = age * (1.0 - self.fall * age / self.seconds / 2.0);
                let tones = self.tones.iter().zip(&detune);
                let ring = tones.map(|(&(hertz, level, decay), detune)| {
                    (TAU * hertz * detune * bent).sin() * level * (-age / decay).exp()
                });
                let attack = (age / 0.001).min(1.0);
                attack
                    * (filtered[1] / smoothing.sqrt() * (-age / noise_decay).exp()
                        + ring.sum::<f32>())
            };
            let second =
                self.again.filter(|&at| time > at).map_or(0.0, |at| 0.5 * one_strike(time - at));
            (one_strike(time) + second) * ((self.seconds - time) / 0.02).min(1.0)
        };
        (0..(self.seconds * RATE as f32) as u32).map(sample).collect()
    }
}
