use super::walker::Walker;
use fyrox::{
    core::algebra::Vector3,
    rand::{thread_rng, Rng},
    scene::Scene,
};
use fyrox_impacts::{class, first_solid_hit, Hit, Impacts, Report};
use std::f32::consts::TAU;

pub(super) const REACH: f32 = 1000.0;
const BLAST_RADIUS: f32 = 1.2;
const SPLATTER_REACH: f32 = 4.0;

pub(super) struct Weapon {
    pub class: &'static str,
    pub seconds_between_shots: f32,
    pellets: u32,
    /// Half the cone, in radians.
    spread: f32,
}

pub(super) const WEAPONS: [Weapon; 7] = [
    Weapon { class: class::BULLET, seconds_between_shots: 0.11, pellets: 1, spread: 0.01 },
    Weapon { class: class::BUCKSHOT, seconds_between_shots: 0.6, pellets: 10, spread: 0.07 },
    Weapon { class: class::SLUG, seconds_between_shots: 0.6, pellets: 1, spread: 0.0 },
    Weapon { class: class::BEAM, seconds_between_shots: 0.05, pellets: 1, spread: 0.0 },
    Weapon { class: class::PLASMA, seconds_between_shots: 0.25, pellets: 1, spread: 0.008 },
    Weapon { class: class::EXPLOSIVE, seconds_between_shots: 0.8, pellets: 1, spread: 0.0 },
    Weapon { class: class::MELEE, seconds_between_shots: 0.4, pellets: 1, spread: 0.0 },
];

impl Weapon {
    /// One report for each pellet that hit.
    pub fn fire(&self, scene: &mut Scene, impacts: &Impacts, walker: &Walker) -> Vec<Report> {
        let (eye, turn) = walker.view(&scene.graph);
        let mut rng = thread_rng();
        let pellet = |_| {
            let (sin, cos) = rng.gen_range(0.0..TAU).sin_cos();
            let sideways = Vector3::new(cos, sin, 0.0);
            let aim = turn * (Vector3::z() + sideways * self.spread * rng.gen::<f32>().sqrt());
            let target = first_solid_hit(&scene.graph, eye, aim, REACH, walker.body)?;
            let hit = match self.class {
                class::EXPLOSIVE => {
                    Hit::around(target.position.coords + target.normal * 0.1, BLAST_RADIUS)
                }
                class::MELEE => Hit::from(&target).direction(turn * (sideways + Vector3::x())),
                _ => Hit::from(&target).direction(aim),
            };
            impacts.impact(scene, Hit::behind(&target, aim, SPLATTER_REACH).ignoring(walker.body));
            Some(impacts.impact(scene, hit.class(self.class).ignoring(walker.body)))
        };
        (0..self.pellets).filter_map(pellet).collect()
    }
}
