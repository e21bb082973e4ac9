//! Skins, terrain, glass and corners.

use crate::studio::{count, in_studio, Studio, RED, WHITE};
use executor::{rig::Layer, stage};
use fyrox::{
    core::{
        algebra::{Point3, Vector3},
        color::Color,
    },
    graph::SceneGraph,
    scene::mesh::{Mesh, RenderPath},
};
use fyrox_impacts::Hit;
use fyrox_impacts_tests::{sphere, v, Solid};
use image::{Rgba, RgbaImage};

#[test]
fn a_decal_bends_with_the_skin_and_loses_no_pixel_to_it_and_the_far_side_is_clean() {
    in_studio(|studio| {
        studio.use_plain("limits: (per_character: 1),", "size: 0.08");
        let arm = studio.arm(2, 900);
        let material = studio.material_of(arm.mesh);
        studio.graph()[arm.bones[1]].set_rotation_z(0.3);
        studio.sync();
        studio.mark(0.15, 0.0);
        studio.mark(0.46, 0.02);
        for angle in [0.3, 1.5, -1.0] {
            studio.graph()[arm.bones[1]].set_rotation_z(angle);
            studio.look(v(0.4, 0.0, -0.8), v(0.4, 0.0, 0.0), 50.0);
            let [shown, all] = studio.red_with_and_without(|_, is_hidden| {
                let color = if is_hidden { Color::TRANSPARENT } else { Color::WHITE };
                material.data_ref().set_property("diffuseColor", color);
            });
            assert!(shown == all && shown > 400, "{shown} of {all} at {angle}");
            let on_skin = studio.graph()[arm.bones[1]]
                .global_transform()
                .transform_point(&Point3::new(6.5, 0.0, -6.0));
            assert_eq!(
                [on_skin.coords, v(0.15, 0.0, -0.06)].map(|at| studio.albedo_at(at)),
                [RED, WHITE]
            );
            studio.look(v(0.4, 0.0, 0.8), v(0.4, 0.0, 0.0), 50.0);
            assert_eq!(count(&studio.albedo(), RED), 0);
        }
    });
}

#[test]
fn on_terrain_a_decal_neither_sinks_nor_floats_at_any_level_of_detail() {
    in_studio(|studio| {
        studio.use_plain("", "size: 3, allowed_edge_overlap: 0.5");
        let height = |x: f32, z: f32| 0.25 * (x * 1.7).sin() * (z * 1.3).cos();
        let ground = studio.terrain(height);
        let target = studio.ray(v(0.4, 5.0, 0.3), -Vector3::y());
        let decal = studio.hit(Hit::from(&target)).decal.unwrap();

        let holes: Vec<_> = studio
            .terrain_mut(ground.mesh)
            .chunks_ref()
            .iter()
            .map(|c| c.hole_mask().unwrap().clone())
            .collect();
        let mut shapes = Vec::new();
        for metres in [4.0, 14.0, 70.0, 20.0, 4.0] {
            let camera = studio.look(
                v(0.3, 0.9, -0.3) * metres,
                decal.position,
                (5.0 / metres).atan().to_degrees(),
            );
            camera.projection_mut().set_z_far(150.0);
            camera.projection_mut().set_z_near(1.0);
            let [shown, all] = studio.red_with_and_without(|_, is_hidden| {
                holes.iter().for_each(|mask| {
                    mask.data_ref().modify().data_mut().fill(if is_hidden { 0 } else { 255 })
                });
            });
            assert!(shown == all && shown > 10_000, "it sinks at {metres} m: {shown} of {all}");

            // Ground that is raised by two centimetres and the decal's depth bias hides all that lay on it.
            let drawn = studio.triangles(decal.id);
            let lid = studio.graph()[ground.mesh].clone_box();
            let lid = studio.graph().add_node(lid);
            studio.graph()[lid].set_position(v(-16.0, 0.02 + 0.001 * metres, -16.0));

            assert_eq!(count(&studio.albedo(), RED), 0, "it floats at {metres} m");
            studio.graph().remove_node(lid);
            shapes.push(drawn);
        }
        assert!(shapes[0] != shapes[1] && shapes[1] != shapes[2] && shapes[0] == shapes[4]);
    });
}

fn make_forward(studio: &mut Studio, solid: Solid, color: Color) {
    studio.graph()[solid.mesh].cast_mut::<Mesh>().unwrap().set_render_path(RenderPath::Forward);
    studio.material_of(solid.mesh).data_ref().set_property("diffuseColor", color);
}

fn is_red(studio: &mut Studio, point: Vector3<f32>) -> bool {
    let picture = studio.shoot(Layer::Final);
    let [red, green, _] = studio.at(&picture, point);
    red > green.saturating_add(40)
}

#[test]
fn a_decal_on_glass_shows_from_both_sides_and_on_an_opaque_forward_wall_from_one() {
    in_studio(|studio| {
        studio.use_plain("", "size: 0.5, lifetime: 5");
        stage::add_sun(studio.graph(), v(0.0, -0.3, 1.0), 1.0);
        let pane = studio.block(v(0.0, 0.0, 0.01), v(2.0, 2.0, 0.02));
        studio.mark(0.0, 0.0);
        for (alpha, is_seen_through) in [(40, true), (255, false)] {
            make_forward(studio, pane, Color::from_rgba(90, 90, 90, alpha));
            for (side, is_seen) in [(-1.0, true), (1.0, is_seen_through)] {
                studio.look(v(0.0, 0.0, 2.0 * side), Vector3::zeros(), 60.0);
                assert_eq!(
                    [0.0, 0.6].map(|x| is_red(studio, v(x, 0.0, 0.0))),
                    [is_seen, false],
                    "{alpha} from {side}"
                );
            }
        }
        studio.look(v(0.0, 0.0, -2.0), Vector3::zeros(), 60.0);
        studio.with(|impacts| impacts.tick(4.99));
        assert!(!is_red(studio, Vector3::zeros()));
    });
}

#[test]
fn forward_walls_that_are_drawn_together_do_not_paint_over_each_others_decals() {
    in_studio(|studio| {
        studio.use_plain("", "size: 0.3");
        stage::add_sun(studio.graph(), v(0.0, -0.3, 1.0), 1.0);
        let walls =
            [(0.5, 0.0), (-0.5, 1.0)].map(|(x, z)| studio.block(v(x, 0.0, z), v(0.8, 0.8, 0.02)));
        let shared = studio.graph()[walls[0].mesh].as_mesh().surfaces().to_vec();
        studio.graph()[walls[1].mesh].as_mesh_mut().set_surfaces(shared);
        walls.into_iter().for_each(|wall| make_forward(studio, wall, Color::opaque(90, 90, 90)));
        let decals = [0.5, -0.5].map(|x| studio.mark(x, 0.0));
        assert_eq!(decals.map(|decal| is_red(studio, decal.position)), [true; 2]);
    });
}

#[test]
fn a_wrapped_picture_goes_on_up_a_wall_unstretched() {
    in_studio(|studio| {
        // Green, with a red band a quarter of the way from its top to its middle.
        let banded = RgbaImage::from_fn(32, 32, |_, y| {
            Rgba(if (4..8).contains(&y) { [255, 0, 0, 255] } else { [0, 255, 0, 255] })
        });
        studio.save_picture("@/band.png", &banded);
        studio.floor();
        studio.wall();
        studio.look(v(0.0, 1.0, -2.0), Vector3::zeros(), 60.0);
        for (wrap, expected) in [("Blasts", [[0, 255, 0], RED, WHITE]), ("Never", [WHITE; 3])] {
            studio.with(|impacts| impacts.clear());
            let look = r#"decals: [Batched(texture: "@/band.png")], size: 2, spin: Fixed"#;
            studio.use_plain("", &format!("{look}, wrap: {wrap}"));
            studio.hit(Hit::around(v(0.0, 0.1, -0.4), 0.3)).decal.unwrap();
            assert_eq!([0.04, 0.22, 0.65].map(|y| studio.albedo_at(v(0.0, y, 0.0))), expected);
        }
    });
}

#[test]
fn a_decal_fades_out_where_a_ball_curves_away() {
    in_studio(|studio| {
        studio.use_plain("", "size: 2.4, spin: Fixed, allowed_edge_overlap: 0.5");
        studio.trimesh(Vector3::zeros(), sphere(0.5, 5000));
        studio.settle();
        studio.mark(0.0, 0.0);
        studio.look(v(2.0, 0.0, -1.0), Vector3::zeros(), 30.0);
        let picture = studio.albedo();
        let greens = [40.0f32, 62.0, 66.0, 69.0, 80.0].map(|degrees| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            studio.at(&picture, v(sin, 0.0, -cos) * 0.5)[1]
        });
        assert!(
            greens[0] == 0 && greens[4] == 255 && greens.is_sorted_by(|a, b| a < b),
            "{greens:?}"
        );
    });
}
