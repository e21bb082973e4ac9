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
    texture: "puff_1",
    count: 7,
    seconds: 0.7,
    size: 0.06,
    growth: 0.3,
    speed: 0.7,
    sideways: 0.18,
    gravity: 0.3,
    colors: [0xb9b2a6c0, 0xa9a49c40],
};
const CHIPS: Burst = Burst {
    name: "Chips",
    texture: "speck_1",
    count: 14,
    seconds: 0.55,
    size: 0.009,
    growth: 0.0,
    speed: 3.0,
    sideways: 1.4,
    gravity: 9.81,
    colors: [0x4a4741ff, 0x4a4741ff],
};
const SPARKS: Burst = Burst {
    name: "Sparks",
    count: 26,
    seconds: 0.45,
    size: 0.014,
    speed: 4.0,
    sideways: 2.6,
    colors: [0xfff3c8ff, 0xff6410ff],
    ..CHIPS
};
const FIRE: Burst = Burst {
    name: "Fire",
    count: 18,
    seconds: 0.4,
    size: 0.25,
    growth: 0.9,
    speed: 2.4,
    sideways: 1.6,
    gravity: -2.0,
    colors: [0xffe9a8ff, 0xe04a0890],
    ..PUFF
};
const SMOKE: Burst = Burst {
    name: "Smoke",
    count: 14,
    seconds: 1.4,
    size: 0.25,
    growth: 0.45,
    speed: 1.0,
    sideways: 0.6,
    gravity: -0.6,
    colors: [0x24211e70, 0x3a383670],
    ..PUFF
};

pub fn write(project: &Project) -> Result<()> {
    let effects: [(&str, &[Burst], Option<Flash>); 5] = [
        ("dust", &[PUFF, CHIPS], None),
        ("sparks", &[SPARKS], Some(Flash { color: 0xffc070ff, radius: 0.6, seconds: 0.06 })),
        (
            "splinters",
            &[
                Burst { colors: [0xb08c5ca0, 0x9a805e30], ..PUFF },
                Burst { size: 0.012, colors: [0xc9985aff; 2], ..CHIPS },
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
        ("blast", &[SMOKE, FIRE], Some(Flash { color: 0xffa040ff, radius: 4.0, seconds: 0.15 })),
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
    project.save_scene(
        &format!("{FOLDER}/plasma_mark.rgs"),
        plasma_mark(texture(project, "molten_1")?),
    )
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

/// A glowing quad, which batched decals cannot be.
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
            .with_z_velocity_range(speed * 0.2..speed);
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
        let base = at("Flash", [0.0, 0.0, self.radius / 6.0])
            .with_lifetime(self.seconds)
            .with_cast_shadows(false);
        let light = BaseLightBuilder::new(base)
            .with_color(color(self.color))
            .with_intensity(4.0)
            .with_scatter_enabled(false);
        PointLightBuilder::new(light).with_radius(self.radius).build(&mut scene.graph);
    }
}
