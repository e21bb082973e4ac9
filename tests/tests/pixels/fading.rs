//! Alpha on screen against the ledger's.

use crate::studio::{in_studio, Studio, SIDE};
use executor::rig::Layer;
use fyrox::{
    core::algebra::Vector3,
    scene::mesh::{Mesh, RenderPath},
};
use fyrox_impacts::{Footstep, PlacedDecal};
use fyrox_impacts_tests::{assert_near, prefabs, v};
use image::RgbaImage;

/// How much of a white wall's green a red decal hides, in the middle of a picture.
fn cover(picture: &RgbaImage) -> f32 {
    let middle =
        image::imageops::crop_imm(picture, SIDE / 2 - 16, SIDE / 2 - 16, 32, 32).to_image();
    1.0 - middle.pixels().map(|pixel| f32::from(pixel[1])).sum::<f32>() / (32.0 * 32.0 * 255.0)
}

fn assert_shader_agrees(studio: &mut Studio, decals: &[PlacedDecal], authored: f32) {
    let picture = studio.albedo();
    for decal in decals {
        let shown = 1.0 - f32::from(studio.at(&picture, decal.position)[1]) / 255.0;
        assert_near!(shown, authored * studio.alpha(decal.id).unwrap_or(0.0), 0.008);
    }
}

#[test]
fn the_shader_fades_as_the_ledger_does_on_both_clocks_and_after_a_day() {
    in_studio(|studio| {
        let look = r##"decals: [Batched(texture: "@/red.png", tint: "#ffffffcc")], size: 0.15, lifetime: 2"##;
        studio.use_plain("limits: (decals: (decal_limit: 4, weathered_limit: 2)),", look);
        studio.wall();
        for pause in [0.0, 86_400.0] {
            studio.with(|impacts| impacts.tick(pause));
            let mut decals = Vec::new();
            for place in 0..8 {
                decals.push(studio.mark(place as f32 * 0.25 - 0.9, 0.0));
                studio.with(|impacts| impacts.tick(0.031));
                assert_shader_agrees(studio, &decals, 0.8);
            }
            while studio.counts().total() > 0 {
                studio.with(|impacts| impacts.tick(0.093));
                assert_shader_agrees(studio, &decals, 0.8);
            }
        }
    });
}

#[test]
fn footprints_weather_by_their_own_arrivals() {
    in_studio(|studio| {
        let row = r#"overrides: [(class: "footstep", decals: [Batched(texture: "@/red.png")])]"#;
        studio.use_plain("limits: (footprints: (decal_limit: 1, weathered_limit: 3)),", row);
        studio.floor();
        studio.look(v(0.0, 2.0, -0.1), Vector3::zeros(), 60.0);
        let prints = [-0.6, -0.2, 0.2, 0.6]
            .map(|x| studio.with(|i| i.footstep(Footstep::below(v(x, 0.0, 0.0)))).decal.unwrap());
        assert_eq!(studio.alpha(prints[0].id), Some(0.25));
        assert_shader_agrees(studio, &prints, 1.0);
    });
}

#[test]
fn prefabs_weather_and_fade_on_screen_and_come_back_whole() {
    in_studio(|studio| {
        studio.wall();
        let [_, stock, quad] = studio.entries("@/red.png");
        // From outside its box the engine blends a `Decal` twice.
        let twice: fn(f32) -> f32 = |alpha| 1.0 - (1.0 - alpha).powi(2);
        for (entry, on_screen) in [(stock, twice), (quad, |alpha| alpha)] {
            let fields = format!(
                "decals: [{entry}], size: 1, spin: Fixed, lifetime: 10, initial_pool_size: 0"
            );
            studio.use_plain("limits: (decals: (decal_limit: 1, weathered_limit: 2)),", &fields);
            for _ in 0..2 {
                studio.mark(0.0, 0.0);
                for alpha in [1.0, 2.0 / 3.0] {
                    assert_near!(cover(&studio.albedo()), on_screen(alpha), 0.02);
                    studio.mark(1.4, 1.4);
                }
                studio.with(|impacts| impacts.tick(9.0));
                assert_near!(cover(&studio.albedo()), on_screen(0.5 / 3.0), 0.02);
                studio.with(|impacts| impacts.tick(1.1));
                assert_eq!(cover(&studio.albedo()), 0.0);
            }
        }
    });
}

#[test]
fn a_forward_quad_fades_by_blending() {
    in_studio(|studio| {
        studio.wall();
        executor::stage::light(studio.graph());
        let mut prefab = prefabs::quad(studio, "@/red.png");
        let quad = prefabs::part(&prefab.graph, prefab.graph.get_root(), "Mark");
        prefab.graph[quad].cast_mut::<Mesh>().unwrap().set_render_path(RenderPath::Forward);
        studio.save_scene("@/glass.rgs", &mut prefab);
        studio.use_plain("", r#"decals: [Prefab("@/glass.rgs")], size: 1, lifetime: 5"#);
        studio.mark(0.0, 0.0);

        let greens = [0.0, 4.3, 0.4, 0.4].map(|seconds| {
            studio.with(|impacts| impacts.tick(seconds));
            let picture = studio.shoot(Layer::Final);
            assert_eq!(picture[(SIDE / 2, SIDE / 2)], picture[(SIDE / 2 + 1, SIDE / 2)]);
            picture[(SIDE / 2, SIDE / 2)][1]
        });
        assert!(greens[0] < 10 && greens.is_sorted_by(|a, b| a + 10 < *b), "{greens:?}");
    });
}
