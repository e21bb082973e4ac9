//! The maps of a look, each alone.

use crate::studio::{count, in_studio, Studio, RED, WHITE};
use executor::{rig::Layer, stage};
use fyrox::core::algebra::Vector3;
use fyrox_impacts_tests::v;
use image::{Rgba, RgbaImage};

/// A map whose left half is one colour and whose right half is another.
fn halves(studio: &Studio, path: &str, left: [u8; 4], right: [u8; 4]) {
    studio.save_picture(
        path,
        &RgbaImage::from_fn(16, 16, |x, _| Rgba(if x < 8 { left } else { right })),
    );
}

fn mark_with(studio: &mut Studio, look: &str) {
    studio.with(|impacts| impacts.clear());
    studio.use_plain("", &format!("decals: [Batched({look})], size: 1, spin: Fixed"));
    studio.mark(0.0, 0.0);
}

/// The camera has +X on its left.
fn left_and_right(studio: &mut Studio, layer: Layer) -> [[u8; 3]; 2] {
    let picture = studio.shoot(layer);
    [0.25, -0.25].map(|x| studio.at(&picture, v(x, 0.0, 0.0)))
}

#[test]
fn a_normal_only_decal_shades_its_bumps_and_changes_nothing_else() {
    in_studio(|studio| {
        studio.wall();
        stage::add_sun(studio.graph(), v(-0.8, 0.0, 0.6), 2.0);
        studio.shoot(Layer::Final);
        let bare = [Layer::Albedo, Layer::Material].map(|layer| studio.shoot(layer));
        let [lit, _] = left_and_right(studio, Layer::Final);
        halves(studio, "@/dent.png", [220, 128, 215, 255], [128, 128, 255, 255]);
        mark_with(studio, r#"normal: "@/dent.png""#);
        assert!([Layer::Albedo, Layer::Material].map(|layer| studio.shoot(layer)) == bare);
        let [tilted, flat] = left_and_right(studio, Layer::Final);
        assert!(
            tilted[0] + 50 < lit[0] && flat[0].abs_diff(lit[0]) < 4,
            "{tilted:?} {flat:?} {lit:?}"
        );
    });
}

#[test]
fn roughness_and_metallic_maps_replace_the_finish_texel_by_texel() {
    in_studio(|studio| {
        studio.wall();
        halves(studio, "@/map.png", [40, 0, 0, 255], [200, 0, 0, 255]);
        for (look, expected) in [
            (r#"roughness: "@/map.png""#, [[0, 40, 255], [0, 200, 255]]),
            (r#"metallic: "@/map.png", finish: (roughness: 0.2)"#, [[40, 51, 255], [200, 51, 255]]),
        ] {
            mark_with(studio, look);
            assert_eq!(left_and_right(studio, Layer::Material), expected);
            assert_eq!(left_and_right(studio, Layer::Albedo), [WHITE; 2]);
        }
    });
}

#[test]
fn a_sheet_shows_one_whole_frame_and_a_tint_range_is_on_screen_as_reported() {
    in_studio(|studio| {
        studio.wall();
        halves(studio, "@/sheet.png", [255, 0, 0, 255], [0, 0, 255, 255]);
        studio
            .use_plain("", r#"decals: [Batched(texture: "@/sheet.png", sheet: (2, 1))], size: 1"#);
        for _ in 0..2 {
            studio.with(|impacts| impacts.clear());
            let shown = [RED, [0, 0, 255]][studio.mark(0.0, 0.0).variant];
            let picture = studio.albedo();
            assert!(
                count(&picture, shown) > 5000
                    && count(&picture, shown) + count(&picture, WHITE) == picture.len() / 4
            );
        }

        studio.use_plain("", r##"decals: [Batched(texture: "@/red.png", tint_to: "#000000")]"##);
        let decals = [-0.5, 0.0, 0.5].map(|x| studio.mark(x, 0.8));
        let picture = studio.albedo();
        assert_eq!(decals.map(|d| studio.at(&picture, d.position)[0]), decals.map(|d| d.tint.r));
        assert_ne!(decals[0].tint, decals[1].tint);
    });
}

#[test]
fn a_decal_fades_over_the_last_fifth_of_its_draw_distance_and_is_then_not_drawn() {
    in_studio(|studio| {
        studio.wall();
        let bare = studio.draw_calls();
        mark_with(studio, r#"texture: "@/red.png", draw_distance: 20"#);
        let greens = [15.9, 18.0, 20.1].map(|metres| {
            studio.look(v(0.0, 0.0, -metres), Vector3::zeros(), 10.0);
            studio.albedo_at(Vector3::zeros())[1]
        });
        assert!(greens[0] == 0 && greens[1].abs_diff(128) < 4 && greens[2] == 255, "{greens:?}");
        assert_eq!(studio.draw_calls(), bare);
    });
}
