//! Levels that are set up in awkward ways.

use crate::studio::{count, in_studio, RED, SIDE, WHITE};
use fyrox::{
    core::{algebra::Vector3, color::Color},
    graph::SceneGraph,
    renderer::QualitySettings,
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{
        base::{LevelOfDetail, LodGroup},
        collider::{BitMask, ColliderShape, GeometrySource},
        mesh::{BatchingMode, Mesh},
    },
};
use fyrox_impacts::Hit;
use fyrox_impacts_tests::{cube, surface, v};

#[test]
fn a_batched_wall_loses_no_pixel_of_its_decal_at_the_origin_or_five_kilometres_out() {
    in_studio(|studio| {
        studio.use_plain("", "size: 1");
        for mode in [BatchingMode::Static, BatchingMode::Dynamic] {
            for origin in [Vector3::zeros(), v(3000.0, 0.0, 4000.0)] {
                let origin = origin + Vector3::y() * 20.0 * f32::from(mode as u8);
                let (wall, batch) =
                    (studio.block(origin, v(4.0, 4.0, 0.2)), studio.mesh(Vec::new()));
                studio.graph()[wall.body].set_rotation_y(0.4);
                studio.graph().link_nodes(wall.body, batch);
                let batched = if mode == BatchingMode::Static { batch } else { wall.mesh };
                let batched = studio.graph()[batched].cast_mut::<Mesh>().unwrap();
                batched.set_batching_mode(mode);
                batched.set_frustum_culling(false);
                studio.sync();
                let target = studio.ray(origin - Vector3::z() * 3.0, Vector3::z());
                let centre = studio.hit(Hit::from(&target)).decal.unwrap().position;
                let material = studio.material_of(wall.mesh);
                for eye in [v(0.0, 0.0, -1.0), v(1.0, 0.5, -2.0), v(-4.0, 1.0, -2.0)] {
                    studio.look(centre + eye, centre, 60.0);
                    let [shown, all] = studio.red_with_and_without(|_, is_hidden| {
                        let color = if is_hidden { Color::TRANSPARENT } else { Color::WHITE };
                        material.data_ref().set_property("diffuseColor", color);
                    });
                    assert!(
                        shown == all && shown > 500 && count(&studio.albedo(), WHITE) > 500,
                        "{shown} of {all}: {mode:?} {origin:?}"
                    );
                }
            }
        }
    });
}

#[test]
fn five_kilometres_out_terrain_and_skins_lose_no_pixel_either() {
    in_studio(|studio| {
        studio.use_plain("", "size: 0.1");
        let origin = v(3000.0, 0.0, 4000.0);
        let (ground, arm) = (studio.terrain(|_, _| -0.3), studio.arm(2, 400));
        [ground.body, arm.root]
            .into_iter()
            .for_each(|node| studio.graph()[node].set_position(origin));

        studio.sync();
        for (x, receiver) in [(0.3, arm.mesh), (-0.2, ground.mesh)] {
            studio.with(|impacts| impacts.clear());
            let target = studio.ray(origin + v(x, 1.0, 0.0), -Vector3::y());
            let decal = studio.hit(Hit::from(&target)).decal.unwrap();
            let centre = decal.position;
            assert_eq!(decal.receiver, receiver);
            for step in 0..12 {
                studio.look(
                    centre + v(0.03 * step as f32, 0.4 + 0.05 * step as f32, -0.1),
                    centre,
                    30.0,
                );
                let picture = studio.albedo();
                let near =
                    [-0.02, 0.0, 0.02].map(|off| studio.at(&picture, centre + v(off, 0.0, off)));
                assert_eq!(near, [RED; 3], "at {x}, step {step}");
            }
        }
    });
}

#[test]
fn a_decal_is_on_whichever_level_of_detail_is_shown_and_on_no_other() {
    in_studio(|studio| {
        studio.use_plain("", "size: 0.2");
        // The coarse wall's front is behind the fine one's, by more than a decal is deep.
        let [fine, coarse] =
            [0.6, 0.2].map(|depth| studio.mesh(vec![surface(cube(v(4.0, 4.0, depth)))]));
        let solid = studio.solid(
            Vector3::zeros(),
            ColliderShape::trimesh(vec![GeometrySource(fine)]),
            fine,
        );
        studio.graph().link_nodes(coarse, solid.body);
        let levels = vec![
            LevelOfDetail::new(0.0, 0.005, vec![fine]),
            LevelOfDetail::new(0.005, 1.0, vec![coarse]),
        ];
        studio.graph()[solid.body].set_lod_group(Some(LodGroup { levels }));
        studio.sync();
        studio.mark(0.0, 0.0);
        for (metres, expected) in [(3.0, [RED, WHITE]), (30.0, [WHITE, RED])] {
            studio.look(v(1.0, 0.0, -0.5).normalize() * metres, Vector3::zeros(), 100.0 / metres);
            assert_eq!([-0.3, -0.1].map(|z| studio.albedo_at(v(0.0, 0.0, z))), expected);
        }
        assert_eq!(studio.counts().total(), 1);
    });
}

#[test]
fn each_of_two_cameras_sees_the_decals_of_the_walls_that_its_mask_lets_through() {
    in_studio(|studio| {
        for space in ["Receiver", "World"] {
            studio.with(|impacts| impacts.clear());
            studio.use_plain("", &format!("size: 0.5, space: {space}"));
            let y = if space == "World" { 10.0 } else { 0.0 };
            for (x, mask) in [(0.5, 1), (-0.5, 2)] {
                let wall = studio.block(v(x, y, 0.1), v(0.9, 0.9, 0.2));
                studio.graph()[wall.mesh].render_mask.set_value_and_mark_modified(BitMask(mask));
                studio.mark(x, y);
            }
            let first = studio.look(v(0.0, y, -2.0), v(0.0, y, 0.0), 60.0);
            first.render_mask.set_value_and_mark_modified(BitMask(1));
            let target = TextureResource::new_render_target(SIDE, SIDE);
            let second =
                executor::stage::add_camera(studio.graph(), v(0.0, y, -2.0), v(0.0, y, 0.0), 60.0);
            let second_camera = &mut studio.graph()[second];
            second_camera.render_mask.set_value_and_mark_modified(BitMask(2));

            second_camera.set_render_target(Some(target));
            let picture = studio.albedo();
            let scene = studio.scene;
            let other = studio
                .rig
                .capture_camera(scene, second.to_base(), executor::rig::Layer::Albedo)
                .unwrap();
            let sides = |picture: &image::RgbaImage| {
                [SIDE / 4, 3 * SIDE / 4].map(|x| picture[(x, SIDE / 2)].0[..3] == RED)
            };
            assert_eq!([sides(&picture), sides(&other)], [[true, false], [false, true]], "{space}");
            studio.graph().remove_node(second);
        }
    });
}

#[test]
fn occlusion_culling_keeps_the_decals_of_skins_and_terrain() {
    in_studio(|studio| {
        studio.cull_occluded(QualitySettings::low());
        studio.use_plain("", "size: 0.1");
        studio.terrain(|_, _| -0.3);
        studio.arm(2, 400);
        let target = studio.ray(v(-0.2, 1.0, 0.0), -Vector3::y());
        let decals = [studio.mark(0.3, 0.0), studio.hit(Hit::from(&target)).decal.unwrap()];
        studio.look(v(0.0, 0.5, -1.2), Vector3::zeros(), 60.0);
        for _ in 0..6 {
            let picture = studio.albedo();
            assert_eq!(decals.map(|decal| studio.at(&picture, decal.position)), [RED; 2]);
        }
    });
}
