//! The starter pack's effects, and its one prefab decal. Effects spray along +Z.

use crate::{decals, project::Project, shapes::at};
use anyhow::Result;
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        color::Color,
        color_gradient::{ColorGradient, GradientPoint},
    },
    material::{Material, MaterialResource},
    resource::texture::{Texture, TextureResource},
    scene::{
        base::BaseBuilder,
        light::{point::PointLightBuilder, BaseLightBuilder},
        mesh::{
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            MeshBuilder,
        },
        particle_system::{
            emitter::{base::BaseEmitterBuilder, sphere::SphereEmitterBuilder},
            ParticleSystemBuilder,
        },
        Scene,
    },
};
use fyrox_impacts::{PooledEffect, PooledHitDecal};
use std::f32::consts::PI;

const FOLDER: &str = "data/impacts/prefabs";
/// The engine measures particle velocity in metres per tick.
const TICKS_PER_SECOND: f32 = 60.0;

/// One burst of particles, in metres and seconds.
struct Burst {
    name: &'static str,
    texture: &'static str,
    count: u32,
    seconds: f32,
    size: f32,
    growth: f32,
    speed: f32,
    sideways: f32,
    gravity: f32,
    /// At birth and near the end, as RGBA.
    colors: [u32; 2],
}

/// A flash of light.
struct Flash {
    color: u32,
    radius: f32,
    seconds: f32,
}

const PUFF: Burst = Burst {
    name: "Puff",
    texture: "puff",
    count: 9,
    seconds: 0.8,
    size: 0.1,
    growth: 0.45,
    speed: 0.7,
    sideways: 0.18,
    gravity: 0.3,
    colors: [0xb9b2a6c0, 0xa9a49c40],
};
const CHIPS: Burst = Burst {
    name: "Chips",
    texture: "speck",
    count: 14,
    seconds: 0.55,
    size: 0.012,
    growth: 0.0,
    speed: 3.0,
    sideways: 1.4,
    gravity: 9.81,
    colors: [0x4a4741ff, 0x4a4741ff],
};
const SPARKS: Burst = Burst {
    name: "Sparks",
    texture: "spark",
    count: 26,
    seconds: 0.45,
    size: 0.045,
    speed: 3.2,
    sideways: 2.0,
    colors: [0xfff3c8ff, 0xff6410ff],
    ..CHIPS
};
const FIRE: Burst = Burst {
    name: "Fire",
    count: 18,
    seconds: 0.4,
    size: 0.4,
    growth: 1.4,
    speed: 2.4,
    sideways: 1.6,
    gravity: -2.0,
    colors: [0xfff6d8ff, 0xf07818a0],
    ..PUFF
};
const SMOKE: Burst = Burst {
    name: "Smoke",
    count: 14,
    seconds: 1.4,
    size: 0.45,
    growth: 0.7,
    speed: 1.0,
    sideways: 0.6,
    gravity: -0.6,
    colors: [0x24211e70, 0x3a383670],
    ..PUFF
};

pub fn write(project: &Project) -> Result<()> {
    let effects: [(&str, &[Burst], Option<Flash>); 11] = [
        ("dust", &[PUFF, CHIPS], None),
        ("sparks", &[SPARKS], Some(Flash { color: 0xffc070ff, radius: 0.6, seconds: 0.06 })),
        (
            "splinters",
            &[
                Burst { colors: [0xb08c5ca0, 0x9a805e30], ..PUFF },
                Burst { texture: "sliver", size: 0.03, colors: [0xc9985aff; 2], ..CHIPS },
            ],
            None,
        ),
        (
            "blood",
            &[
                Burst { seconds: 0.35, colors: [0x6a0504e0, 0x4a030340], ..PUFF },
                Burst { speed: 2.0, colors: [0x520303ff; 2], ..CHIPS },
            ],
            None,
        ),
        (
            "clods",
            &[
                Burst { size: 0.13, colors: [0x6b573cd0, 0x7a6a5240], ..PUFF },
                Burst { count: 24, size: 0.014, sideways: 0.9, colors: [0x2e2114ff; 2], ..CHIPS },
            ],
            None,
        ),
        (
            "powder",
            &[
                Burst {
                    count: 10,
                    size: 0.13,
                    speed: 1.2,
                    gravity: 1.2,
                    colors: [0xffffffd0, 0xeef3ff50],
                    ..PUFF
                },
                Burst { speed: 2.2, colors: [0xf4f8ffff; 2], ..CHIPS },
            ],
            None,
        ),
        (
            "shards",
            &[Burst {
                texture: "shard",
                count: 20,
                seconds: 0.7,
                size: 0.018,
                speed: 1.6,
                sideways: 0.9,
                colors: [0xe8f8ffe0; 2],
                ..CHIPS
            }],
            None,
        ),
        (
            "fibres",
            &[
                Burst { count: 4, colors: [0xb3a58a90, 0xb3a58a30], ..PUFF },
                Burst {
                    texture: "sliver",
                    seconds: 0.9,
                    size: 0.014,
                    speed: 0.7,
                    sideways: 0.4,
                    gravity: 0.8,
                    colors: [0xc4b592ff; 2],
                    ..CHIPS
                },
            ],
            None,
        ),
        (
            "splash",
            &[
                Burst {
                    count: 9,
                    seconds: 0.55,
                    speed: 2.0,
                    growth: 0.15,
                    gravity: 6.0,
                    colors: [0xe6f4f8c0, 0xe6f4f840],
                    ..PUFF
                },
                Burst { count: 30, seconds: 0.6, sideways: 0.6, colors: [0xdff1f7e0; 2], ..CHIPS },
            ],
            None,
        ),
        (
            "arcs",
            &[
                Burst { seconds: 0.3, colors: [0x9fdcffe0, 0x1e6cff30], ..PUFF },
                Burst { speed: 2.5, gravity: 2.0, colors: [0xe0f8ffff, 0x2080ffff], ..SPARKS },
            ],
            None,
        ),
        (
            "blast",
            &[SMOKE, FIRE, Burst { seconds: 0.9, size: 0.05, speed: 7.0, sideways: 5.0, ..SPARKS }],
            Some(Flash { color: 0xffa040ff, radius: 4.0, seconds: 0.15 }),
        ),
    ];
    for (name, bursts, flash) in effects {
        let mut scene = prefab(name);
        let root = scene.graph.get_root();
        scene.graph[root]
            .add_script(PooledEffect { world_gravity: true.into(), ..Default::default() });
        for burst in bursts {
            burst.build(&mut scene, texture(project, burst.texture)?);
        }
        flash.inspect(|flash| flash.build(&mut scene));
        project.save_scene(&format!("{FOLDER}/{name}.rgs"), scene)?;
    }
    project
        .save_scene(&format!("{FOLDER}/plasma_mark.rgs"), plasma_mark(texture(project, "plasma")?))
}

fn prefab(name: &str) -> Scene {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    let root = scene.graph.get_root();
    scene.graph[root].set_name(name);
    scene
}

fn texture(project: &Project, name: &str) -> Result<TextureResource> {
    project.load::<Texture>(&format!("{}/{name}.png", decals::FOLDER))
}

fn color(rgba: u32) -> Color {
    let [r, g, b, a] = rgba.to_be_bytes();
    Color::from_rgba(r, g, b, a)
}

/// A glowing quad that lights what is round it, which a batched decal cannot.
fn plasma_mark(picture: TextureResource) -> Scene {
    let mut scene = prefab("plasma_mark");
    let mut material = Material::standard();
    material.bind("diffuseTexture", picture.clone());
    material.bind("emissionTexture", picture);
    let quad = SurfaceResource::new_embedded(SurfaceData::make_quad(&Matrix4::new_scaling(0.2)));
    let surface = SurfaceBuilder::new(quad).with_material(MaterialResource::new_embedded(material));
    let mut script = PooledHitDecal::default();
    script.lifetime = Some(6.0).into();
    let base = BaseBuilder::new().with_name("Mark").with_script(script);
    MeshBuilder::new(base).with_surfaces(vec![surface.build()]).build(&mut scene.graph);
    // The quad faces -Z.
    add_light(&mut scene, at("Light", [0.0, 0.0, -0.09]), 0x3c9cffff, 0.6);
    scene
}

impl Burst {
    fn build(&self, scene: &mut Scene, texture: TextureResource) {
        let (speed, sideways) = (self.speed / TICKS_PER_SECOND, self.sideways / TICKS_PER_SECOND);
        let emitter = BaseEmitterBuilder::new()
            .with_position(Vector3::z() * self.size)
            .with_max_particles(self.count)
            .with_spawn_rate(self.count * 120)
            .resurrect_particles(false)
            .with_lifetime_range(self.seconds * 0.5..self.seconds)
            .with_size_range(self.size * 0.5..self.size)
            .with_size_modifier_range(self.growth * 0.5..self.growth + 1e-4)
            .with_x_velocity_range(-sideways..sideways)
            .with_y_velocity_range(-sideways..sideways)
            .with_z_velocity_range(speed * 0.2..speed)
            .with_rotation_range(-PI..PI)
            .with_rotation_speed_range(-3.0..3.0);
        let [born, old] = self.colors.map(color);
        let mut gradient = ColorGradient::new();
        for (age, color) in [(0.0, born), (0.65, old), (1.0, old.with_new_alpha(0))] {
            gradient.add_point(GradientPoint::new(age, color));
        }
        let mut material = Material::standard_particle_system();
        material.bind("diffuseTexture", texture);
        ParticleSystemBuilder::new(
            BaseBuilder::new().with_name(self.name).with_cast_shadows(false),
        )
        .with_emitters(vec![SphereEmitterBuilder::new(emitter)
            .with_radius(self.size * 0.5)
            .build()])
        .with_material(MaterialResource::new_embedded(material))
        .with_acceleration(-Vector3::y() * self.gravity)
        .with_color_over_lifetime_gradient(gradient)
        .build(&mut scene.graph);
    }
}

impl Flash {
    fn build(&self, scene: &mut Scene) {
        let base = at("Flash", [0.0, 0.0, self.radius / 6.0]).with_lifetime(self.seconds);
        add_light(scene, base, self.color, self.radius);
    }
}

fn add_light(scene: &mut Scene, base: BaseBuilder, rgba: u32, radius: f32) {
    let light = BaseLightBuilder::new(base.with_cast_shadows(false))
        .with_color(color(rgba))
        .with_intensity(4.0)
        .with_scatter_enabled(false);
    PointLightBuilder::new(light).with_radius(radius).build(&mut scene.graph);
}
