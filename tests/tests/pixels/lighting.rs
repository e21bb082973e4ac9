//! How a decal takes the light.

use crate::studio::{in_studio, Studio};
use executor::{rig::Layer, stage};
use fyrox::{
    core::algebra::{UnitQuaternion, Vector3},
    resource::texture::Texture,
};
use fyrox_impacts::{Foot, Footstep, Hit};
use fyrox_impacts_tests::{sphere, v};
use image::{Rgba, RgbaImage};

/// A white look whose normal map is a cone-shaped pit.
fn crater(studio: &Studio) -> String {
    let normals = RgbaImage::from_fn(64, 64, |x, y| {
        let inward = v(31.5 - x as f32, 31.5 - y as f32, 0.0).normalize() * 0.6 + v(0.0, 0.0, 0.8);
        Rgba(inward.map(|part| (part * 127.5 + 127.5) as u8).push(255).into())
    });
    studio.save_picture("@/white.png", &RgbaImage::from_pixel(4, 4, Rgba([255; 4])));
    studio.save_picture("@/pit.png", &normals);
    r#"decals: [Batched(texture: "@/white.png", normal: "@/pit.png")]"#.to_owned()
}

/// The wall of a pit that is farther from the light faces it.
fn assert_lit_from(
    studio: &mut Studio,
    centre: Vector3<f32>,
    toward_light: Vector3<f32>,
    across: Vector3<f32>,
) {
    let picture = studio.shoot(Layer::Final);
    let [far, near, one_side, other_side] = [-toward_light, toward_light, across, -across]
        .map(|way| i32::from(studio.at(&picture, centre + way * 0.3)[0]));
    assert!(
        far > one_side + 10 && one_side > near + 30 && (one_side - other_side).abs() < 8,
        "{far} {near} {one_side} {other_side}"
    );
}

#[test]
fn a_crater_is_lit_on_the_same_side_at_any_spin_and_any_roll_of_the_camera() {
    in_studio(|studio| {
        let look = crater(studio);
        studio.use_plain("", &format!("{look}, size: 1, spin: AlongDirection"));
        let wall = studio.wall();
        studio.graph()[wall.mesh].set_scale(v(1.0, 5.0, 1.0));
        stage::add_sun(studio.graph(), v(-0.8, 0.0, 0.6), 2.0);
        let target = studio.aim(0.0, 0.0);
        for (spin, roll) in [(0.0f32, 0.0), (1.6, 0.0), (3.1, 1.0), (4.0, 2.5)] {
            studio.hit(Hit::from(&target).direction(v(spin.sin(), spin.cos(), 1.0))).decal.unwrap();
            studio
                .look(v(0.0, 0.0, -2.0), Vector3::zeros(), 60.0)
                .set_rotation(UnitQuaternion::from_euler_angles(0.0, 0.0, roll));
            assert_lit_from(studio, Vector3::zeros(), Vector3::x(), Vector3::y());
        }
    });
}

#[test]
fn a_mirrored_crater_is_still_a_pit() {
    in_studio(|studio| {
        let look = crater(studio);
        studio.use_plain("", &format!(r#"size: 1, overrides: [(class: "footstep", {look})]"#));
        studio.floor();
        studio.look(v(0.0, 2.0, -0.001), Vector3::zeros(), 60.0);
        stage::add_sun(studio.graph(), v(-0.8, -0.6, 0.0), 2.0);
        for (forward, foot) in
            [(Vector3::z(), Foot::Left), (Vector3::x(), Foot::Left), (Vector3::x(), Foot::Right)]
        {
            studio
                .with(|impacts| {
                    impacts.footstep(Footstep::below(Vector3::zeros()).facing(forward).foot(foot))
                })
                .decal
                .unwrap();
            assert_lit_from(studio, Vector3::zeros(), Vector3::x(), Vector3::z());
            studio.run(0.2);
        }
    });
}

#[test]
fn a_decal_of_the_walls_own_colour_cannot_be_seen_on_a_curved_glowing_wall() {
    in_studio(|studio| {
        let ball = studio.trimesh(v(0.0, 0.0, 0.5), sphere(1.0, 600));
        let material = studio.material_of(ball.mesh);
        material.data_ref().bind("lightmapTexture", studio.load::<Texture>("@/blue.png"));
        stage::add_sun(studio.graph(), v(-0.7, -0.3, 0.6), 1.5);
        studio.shoot(Layer::Final);
        let bare = studio.shoot(Layer::Final);

        studio.save_picture("@/white.png", &RgbaImage::from_pixel(4, 4, Rgba([255; 4])));
        studio.save_picture("@/flat.png", &RgbaImage::from_pixel(4, 4, Rgba([128, 128, 255, 255])));
        for (look, is_seen) in [
            (r#""@/white.png""#, false),
            (r#""@/white.png", normal: "@/flat.png""#, false),
            (r#""@/red.png""#, true),
        ] {
            studio.use_plain("", &format!("decals: [Batched(texture: {look})], size: 0.8"));
            studio.mark(0.1, 0.1);
            let picture = studio.shoot(Layer::Final);
            let largest_change =
                picture.iter().zip(bare.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
            assert_eq!(largest_change > 4, is_seen, "{look} changed a pixel by {largest_change}");
        }
    });
}

#[test]
fn a_finish_replaces_the_walls_own() {
    in_studio(|studio| {
        let shiny = r#"(class: "shiny", decals: [Batched(texture: "@/red.png", finish: (metallic: 1, roughness: 0.2))])"#;
        studio.use_plain("", &format!("size: 0.4, overrides: [{shiny}]"));
        studio.wall();
        let decals = [studio.mark(0.5, 0.0), studio.fire_class("shiny", -0.5, 0.0).decal.unwrap()];
        let picture = studio.shoot(Layer::Material);
        assert_eq!(
            decals.map(|decal| studio.at(&picture, decal.position)),
            [[0, 255, 255], [255, 51, 255]]
        );
    });
}
