//! Cooling, drying and eroding.

use crate::studio::{count, in_studio, Studio, RED, WHITE};
use executor::rig::Layer;
use fyrox::{core::algebra::Vector3, scene::EnvironmentLightingSource};
use fyrox_impacts_tests::{assert_near, v};
use image::{Rgba, RgbaImage};

fn wait(studio: &mut Studio, seconds: f32) {
    studio.with(|impacts| impacts.tick(seconds));
}

#[test]
fn a_black_decal_glows_in_the_dark_and_cools_from_its_rim_to_nothing() {
    in_studio(|studio| {
        studio.wall();
        let options = &mut studio.scene_mut().rendering_options;
        options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
        options.ambient_lighting_color = fyrox::core::color::Color::BLACK;
        let heat =
            RgbaImage::from_fn(16, 16, |x, _| Rgba([if x < 8 { 255 } else { 100 }, 0, 0, 255]));
        studio.save_picture("@/heat.png", &heat);
        let look = |glow| {
            format!(
                r##"[Batched(texture: "@/red.png", tint: "#000000", glow: (color: "#00ff00", {glow}))]"##
            )
        };
        let (cooling, steady) = (look(r#"map: "@/heat.png", cooling: 10"#), look(""));
        studio.use_plain("", &format!(r#"decals: {cooling}, size: 0.5, spin: Fixed, overrides: [(class: "beam", decals: {steady})]"#));
        wait(studio, 5000.0);
        studio.mark(0.0, 0.0);
        studio.fire_class("beam", 0.0, 0.7).decal.unwrap();
        let [fresh, warm, cold] = [0.0, 5.0, 5.0].map(|seconds| {
            wait(studio, seconds);
            let picture = studio.shoot(Layer::Final);
            [v(0.15, 0.0, 0.0), v(-0.15, 0.0, 0.0), v(0.0, 0.7, 0.0), v(0.8, 0.0, 0.0)]
                .map(|at| studio.at(&picture, at)[1])
        });
        let [hot, rim, lamp, wall] = fresh;
        assert!(hot > rim + 30 && rim > 40 && lamp == hot && wall == 0, "{fresh:?}");
        assert!(warm[0] + 20 < hot && warm[0] > 60 && warm[1] == 0, "{warm:?}");
        assert_eq!(cold, [0, 0, lamp, 0]);
    });
}

#[test]
fn blood_dries_darker_and_rougher_beside_a_plain_decal_that_does_not() {
    in_studio(|studio| {
        studio.wall();
        let wet = r##"Batched(texture: "@/red.png", finish: (roughness: 0.2), drying: (seconds: 8, tint: "#400000", roughness: 0.8))"##;
        studio.use_plain(
            "",
            &format!(r#"size: 0.3, overrides: [(class: "blood", decals: [{wet}])]"#),
        );
        let before = studio.mark(0.5, 0.0);
        studio.albedo();
        studio.fire_class("blood", 0.0, 0.0).decal.unwrap();
        let after = studio.mark(-0.5, 0.0);
        for (seconds, red, roughness) in
            [(0.0, 255, 51), (4.0, 160, 128), (4.0, 64, 204), (3000.0, 64, 204)]
        {
            wait(studio, seconds);
            studio.mark(0.9, 0.9);
            let (albedo, material) = (studio.albedo(), studio.shoot(Layer::Material));
            assert!(studio.at(&albedo, Vector3::zeros())[0].abs_diff(red) <= 1, "after {seconds}");
            assert!(studio.at(&material, Vector3::zeros())[1].abs_diff(roughness) <= 1);
            assert_eq!([before, after].map(|plain| studio.at(&albedo, plain.position)), [RED; 2]);
        }
    });
}

#[test]
fn erosion_takes_the_thin_parts_first_and_leaves_the_rest_at_full_strength() {
    in_studio(|studio| {
        studio.wall();
        // A disc with a thin spike to its right.
        let blot = RgbaImage::from_fn(64, 64, |x, y| {
            let is_in =
                (x as f32 - 24.0).hypot(y as f32 - 32.0) < 20.0 || (x > 24 && y.abs_diff(32) < 3);
            Rgba([255, 0, 0, if is_in { 255 } else { 0 }])
        });
        studio.save_picture("@/blot.png", &blot);
        studio.use_plain("", r#"decals: [Batched(texture: "@/blot.png", fading: Erode)], size: 1.6, spin: Fixed, lifetime: 10"#);
        studio.mark(0.0, 0.0);
        let (core, spike, fresh) = (v(0.2, 0.0, 0.0), v(-0.6, 0.0, 0.0), studio.albedo());
        assert_eq!([core, spike].map(|at| studio.at(&fresh, at)), [RED; 2]);
        for (seconds, left) in [(8.8, 0.6), (0.6, 0.3)] {
            wait(studio, seconds);
            let worn = studio.albedo();
            assert_eq!([core, spike].map(|at| studio.at(&worn, at)), [RED, WHITE]);
            assert_near!(count(&worn, RED) as f32 / count(&fresh, RED) as f32, left, 0.1);
        }
    });
}

#[test]
fn a_stack_limit_takes_the_buried_decal_off_the_screen() {
    in_studio(|studio| {
        studio.wall();
        studio.use_plain("", "size: 1, spin: Fixed, stack_limit: 1");
        studio.mark(0.1, 0.0);
        studio.mark(-0.1, 0.0);
        assert_eq!([0.5, -0.5].map(|x| studio.albedo_at(v(x, 0.0, 0.0))), [WHITE, RED]);
    });
}
