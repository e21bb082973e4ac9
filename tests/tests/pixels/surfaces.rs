//! Which pixels a decal covers.

use crate::studio::{count, in_studio, RED, SIDE, WHITE};
use fyrox::{
    core::{algebra::Vector3, color::Color},
    resource::texture::Texture,
    scene::{
        camera::{OrthographicProjection, Projection},
        decal::DecalBuilder,
    },
};
use fyrox_impacts::{Foot, Footstep, Hit};
use fyrox_impacts_tests::v;
use image::{Rgba, RgbaImage};

#[test]
fn no_pixel_fights_with_the_floor_near_far_or_at_a_grazing_angle() {
    in_studio(|studio| {
        studio.use_plain("", "size: 30");
        for origin in [Vector3::zeros(), v(3000.0, 0.0, 4000.0)] {
            let floor = studio.block(origin, v(500.0, 1.0, 500.0));
            studio.graph()[floor.body].set_rotation_y(0.4);
            studio.sync();
            let target = studio.ray(origin + v(11.0, 9.0, 7.0), -Vector3::y());
            let centre = studio.hit(Hit::from(&target)).decal.unwrap().position;
            let material = studio.material_of(floor.mesh);
            for distance in (0..12).map(|step| 0.3 * 1.87f32.powi(step)) {
                for (degrees, fov) in
                    [80.0f32, 15.0, 3.0].into_iter().flat_map(|d| [(d, 75.0), (d, 10.0)])
                {
                    let (sin, cos) = degrees.to_radians().sin_cos();
                    studio.look(centre + v(0.0, sin, -cos) * distance, centre, fov);
                    // A clear floor fails its alpha test, and leaves no depth to fight with.
                    let [with_floor, alone] = [Color::WHITE, Color::TRANSPARENT].map(|color| {
                        material.data_ref().set_property("diffuseColor", color);
                        count(&studio.albedo(), RED)
                    });
                    let view =
                        format!("{distance} m, {degrees} degrees, fov {fov}, around {origin:?}");
                    assert_eq!(with_floor, alone, "{view}");
                    assert!(alone > 0 || distance > 100.0, "{view}");
                }
            }
        }
    });
}

#[test]
fn a_box_that_passes_through_a_floor_decal_is_not_painted() {
    in_studio(|studio| {
        studio.use_plain("", "size: 1");
        studio.floor();
        let target = studio.ray(Vector3::y(), -Vector3::y());
        studio.hit(Hit::from(&target)).decal.unwrap();
        let visitor = studio.block(v(0.0, 0.0, 0.0), v(0.3, 0.1, 0.3));
        let material = studio.material_of(visitor.mesh);
        material.data_ref().set_property("diffuseColor", Color::BLUE);
        studio.look(v(0.5, 1.0, -1.5), Vector3::zeros(), 40.0);

        let with_decal = studio.albedo();
        studio.with(|impacts| impacts.clear());
        let (blue, alone) = ([0, 0, 255], studio.albedo());
        assert!(count(&with_decal, RED) > 5000 && count(&alone, blue) > 2000);
        // The decal is lifted by under a millimetre, so the one row that touches the floor may go.
        let is_box = |x, y| alone.get_pixel_checked(x, y).is_some_and(|pixel| pixel.0[..3] == blue);
        for (x, y, pixel) in with_decal.enumerate_pixels() {
            assert!(pixel.0[..3] == blue || !is_box(x, y) || !is_box(x, y + 1), "at {x}, {y}");
        }
    });
}

#[test]
fn nothing_shows_through_a_thin_wall_with_either_kind_of_camera() {
    in_studio(|studio| {
        studio.use_plain("", "size: 0.5");
        studio.block(v(0.0, 0.0, 0.005), v(2.0, 2.0, 0.01));
        studio.mark(0.0, 0.0);
        studio.block(v(0.0, 0.0, -0.015), v(0.2, 0.2, 0.01));
        let flat = Projection::Orthographic(OrthographicProjection {
            vertical_size: 1.0,
            ..Default::default()
        });
        for projection in [None, Some(flat)] {
            for side in [-1.0, 1.0] {
                let camera = studio.look(v(0.1, 0.1, 2.0 * side), Vector3::zeros(), 60.0);
                projection.clone().map(|projection| camera.set_projection(projection));
                let picture = studio.albedo();
                assert_eq!(count(&picture, RED) > 0, side < 0.0);
                assert_eq!(picture[(SIDE / 2, SIDE / 2)].0[..3], WHITE);
            }
        }
    });
}

#[test]
fn every_kind_of_print_points_forward_and_the_left_one_is_mirrored() {
    in_studio(|studio| {
        // Red at the top right, on green.
        let picture = RgbaImage::from_fn(32, 16, |x, y| {
            Rgba(if x >= 16 && y < 8 { [255, 0, 0, 255] } else { [0, 255, 0, 255] })
        });
        let texture = studio.save_picture("@/print.png", &picture);
        studio.floor();
        studio.look(v(0.0, 2.0, -0.1), Vector3::zeros(), 40.0);
        let (forward, right) = (Vector3::x(), Vector3::z());
        for entry in studio.entries(&texture) {
            studio.use_plain(
                "",
                &format!(r#"size: 1, overrides: [(class: "footstep", decals: [{entry}])]"#),
            );
            for (foot, side) in [(Foot::Right, 1.0), (Foot::Left, -1.0)] {
                let step = Footstep::below(Vector3::zeros()).facing(forward).foot(foot);
                studio.with(|impacts| impacts.footstep(step)).decal.unwrap();
                let quarters = [(1.0, side), (1.0, -side), (-1.0, side), (-1.0, -side)];
                let are_red = quarters.map(|(ahead, aside)| {
                    studio.albedo_at(forward * ahead * 0.12 + right * aside * 0.25) == RED
                });
                assert_eq!(are_red, [true, false, false, false], "{foot:?} with {entry}");
                studio.with(|impacts| impacts.clear());
                studio.run(0.2);
            }
        }
    });
}

#[test]
fn a_missing_texture_leaves_no_square() {
    in_studio(|studio| {
        studio.wall();
        studio.use_plain(
            "",
            r##"decals: [Batched(texture: "@/gone.png", tint: "#000000")], size: 1"##,
        );
        let before = studio.albedo();
        studio.fire(0.0, 0.0);
        studio.settle();
        assert!(studio.albedo() == before);
    });
}

#[test]
fn stock_decals_still_see_the_layer_of_the_wall_under_ours() {
    in_studio(|studio| {
        studio.use_plain("", "size: 1");
        let wall = studio.wall();
        let material = studio.material_of(wall.mesh);
        material.data_ref().set_property("layerIndex", 3u32);
        studio.mark(0.0, 0.0);
        let blue = studio.load::<Texture>("@/blue.png");
        let stock =
            DecalBuilder::new(Default::default()).with_diffuse_texture(blue).build(studio.graph());
        assert_eq!(studio.albedo_at(Vector3::zeros()), RED);
        studio.graph()[stock].set_layer(3);
        assert_eq!(studio.albedo_at(Vector3::zeros()), [0, 0, 255]);
    });
}
