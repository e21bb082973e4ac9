//! Hits for callers that have no ray, and the ray helper.

use crate::Kind;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{
        collider::{Collider, ColliderShape},
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use fyrox_impacts::{first_solid_hit, Hit, Skip, SurfaceMarker};
use fyrox_impacts_tests::{assert_near, cube, v, World};

#[test]
fn near_a_collider_finds_the_point_and_the_outward_normal_from_either_side() {
    let mut world = World::plain("allowed_edge_overlap: 0.5");
    let centre = v(3.0, 4.0, 5.0);
    let mut solids = [
        ColliderShape::ball(1.0),
        ColliderShape::capsule_y(1.0, 1.0),
        ColliderShape::cylinder(1.0, 1.0),
    ]
    .map(|shape| world.solid(centre, shape, Handle::NONE))
    .to_vec();
    solids.extend([
        world.block(centre, v(2.0, 2.0, 2.0)),
        world.trimesh(centre, cube(v(2.0, 2.0, 2.0))),
    ]);
    for solid in solids {
        for distance in [0.8, 1.0, 1.3] {
            let decal = world
                .hit(Hit::near(solid.collider, centre + Vector3::x() * distance))
                .decal
                .unwrap();
            assert_near!(decal.position, centre + Vector3::x());
            assert_near!(decal.normal, Vector3::x());
        }
    }
}

#[test]
fn a_blast_marks_each_face_around_it_once_with_one_cue() {
    let mut world = World::plain(r#"cue: "boom""#);
    let (floor, _) = (world.floor(), world.wall());
    let bare = world.block(v(-1.0, 1.0, -2.0), v(0.2, 2.0, 4.0));
    world.graph()[bare.body].add_script(SurfaceMarker::default().without_decals());
    let grenade = world.solid(v(0.0, 0.3, -0.7), ColliderShape::ball(0.1), Handle::NONE);
    let cues = world.rig.impacts.subscribe();

    let nearest =
        world.hit(Hit::around(v(0.0, 0.3, -0.7), 1.5).ignoring(grenade.body)).decal.unwrap();
    assert_eq!(nearest.receiver, floor.mesh);
    assert_near!(nearest.position, v(0.0, 0.0, -0.7));
    assert_eq!((world.counts().total(), cues.try_iter().count()), (1, 1));
    let on_wall =
        world.triangles(nearest.id).into_iter().flatten().filter(|corner| corner.z > -0.001);
    assert!(
        on_wall.clone().count() > 0
            && on_wall.clone().all(|c| c.metric_distance(&v(0.0, 0.3, 0.0)) < 0.08)
    );
    assert_near!(world.area(nearest.id), 0.02);
    assert_eq!(world.hit(Hit::around(v(5.0, 9.0, -5.0), 1.5)), Skip::NothingThere.into());
}

#[test]
fn a_blast_on_a_slope_or_at_the_very_surface_is_centred_under_itself() {
    let mut world = World::plain("");
    let slope = world.floor();
    world.graph()[slope.body].set_rotation_angles(0.3, 0.0, 0.2);
    world.sync();
    let ground = world.ray(v(1.0, 5.0, 1.0), -Vector3::y());
    for height in [0.5, 0.0, -0.01] {
        let decal = world
            .hit(Hit::around(ground.position.coords + ground.normal * height, 2.0))
            .decal
            .unwrap();
        assert_near!(decal.position, ground.position.coords, 0.003);
        assert_eq!(world.with(|impacts| impacts.clear()), 1);
    }
}

#[test]
fn a_contact_marks_what_the_striker_touched() {
    let mut world = World::plain("");
    let floor = world.floor();
    let ball = world.solid(v(2.0, 0.6, 3.0), ColliderShape::ball(0.5), Handle::NONE);
    world.graph()[ball.body].cast_mut::<RigidBody>().unwrap().set_body_type(RigidBodyType::Dynamic);
    world.run(1.0);

    for (striker, receiver, normal) in
        [(ball, floor.mesh, Vector3::y()), (floor, ball.collider, -Vector3::y())]
    {
        let graph = &*world.graph();
        let contact = graph[ball.collider]
            .cast::<Collider>()
            .unwrap()
            .contacts(&graph.physics)
            .next()
            .unwrap();
        let hit = Hit::from_contact(graph, &contact, striker.collider).unwrap();
        let decal = world.hit(hit).decal.unwrap();
        assert_eq!(decal.receiver, receiver);
        assert_near!(decal.position, v(2.0, 0.0, 3.0), 0.01);
        assert_near!(decal.normal, normal);
    }
}

#[test]
fn splatter_has_the_surface_of_the_body_and_lands_on_the_wall_behind() {
    let mut world = World::with_registry(
        r#"(default_surface: "plain", surfaces: [
            (id: "plain", decals: [Batched(texture: "@/blue.png")], cue: "tick"),
            (id: "flesh", base: "plain", tags: ["Enemy"], overrides: [(class: "splatter", decals: [Batched(texture: "@/red.png")])]),
        ])"#,
    );
    let (wall, body) = (world.wall(), world.block(v(0.0, 0.0, -2.0), v(0.5, 0.5, 0.5)));
    let target = world.aim(0.0, 0.0);
    let behind = |reach| Hit::behind(&target, v(0.0, 0.4, 1.0), reach);
    assert_eq!(world.hit(behind(3.0)).decal, Err(Skip::NoneAuthored));

    world.graph()[body.body].set_tag("Enemy".into());
    let report = world.hit(behind(3.0));
    assert_eq!((&*report.surface.unwrap().surface, report.cue), ("flesh", Err(Skip::NoneAuthored)));
    assert_near!(report.decal.unwrap().position, v(0.0, 0.9, 0.0));
    assert_eq!(world.hit(behind(1.0)), Skip::NothingThere.into());
    world.graph()[wall.body].add_script(SurfaceMarker::default().without_decals());
    assert_eq!(world.hit(behind(3.0)).decal, Err(Skip::MarkerForbids));
}

#[test]
fn the_ray_helper_skips_sensors_and_the_shooter_among_any_number_of_colliders() {
    let mut world = World::empty();
    let far_first: Vec<_> = (1..80)
        .rev()
        .map(|z| world.solid(v(0.0, 0.0, z as f32), ColliderShape::ball(0.4), Handle::NONE))
        .collect();
    let [.., target, sensor, shooter] = far_first[..] else { unreachable!() };
    world.graph()[sensor.collider].cast_mut::<Collider>().unwrap().set_is_sensor(true);

    let cast = |world: &mut World, direction, reach| {
        first_solid_hit(world.graph(), v(0.0, 0.0, 1.0), direction, reach, shooter.body)
    };
    assert_eq!(
        cast(&mut world, Vector3::z(), f32::INFINITY).unwrap().collider.to_base(),
        target.collider
    );
    assert_eq!(cast(&mut world, Vector3::z(), 1.0), None);
    assert_eq!(cast(&mut world, Vector3::zeros(), 100.0), None);
}

#[test]
fn a_blast_at_a_rockets_own_hit_marks_the_front_of_that_face_and_the_others() {
    for depth in [-0.0005, 0.0, 0.0005] {
        for is_trimesh in [false, true] {
            let mut world = World::plain("");
            world.floor();
            let centre = v(0.0, 2.0, 0.5);
            match is_trimesh {
                true => world.trimesh(centre, cube(v(4.0, 4.0, 1.0))),
                false => world.block(centre, v(4.0, 4.0, 1.0)),
            };
            let decal = world.hit(Hit::around(v(0.0, 0.5, depth), 0.8)).decal.unwrap();
            assert_near!(decal.normal, -Vector3::z());
            assert_near!(decal.position, v(0.0, 0.5, 0.0), 0.003);
            let is_on_floor = |corner: &Vector3<f32>| corner.y < 0.001 && corner.z < -0.03;
            assert!(world.triangles(decal.id).iter().flatten().any(is_on_floor));
        }
    }
}

#[test]
fn a_seeded_blast_is_the_same_with_and_without_sound() {
    let [heard, silent] = [true, false].map(|plays_sound| {
        let mut world = World::empty();
        let cues = r#"cues: [(id: "boom", clips: ["data/impacts/sounds/blast_1.wav"])],"#;
        let entry = Kind::Quad.entry(&world, "mark");
        world.use_plain(cues, &format!(r#"decals: [{entry}], cue: "boom", scale: (0.2, 1)"#));
        world.rig.impacts.system().unwrap().set_plays_sound(plays_sound);
        world.floor();
        world.wall();
        world.hit(Hit::around(v(0.0, 0.4, -0.7), 1.5).seed(5));
        assert_eq!(world.with(|impacts| impacts.voices_playing()), usize::from(plays_sound));
        let graph = world.graph();
        let marks =
            graph.linear_iter().filter(|node| node.name() == "Mark" && node.is_globally_enabled());
        marks.map(|mark| mark.global_transform()).collect::<Vec<_>>()
    });
    assert!(heard.len() == 2 && heard == silent);
}

#[test]
fn a_sensor_hit_box_with_no_mesh_supports_its_own_decal() {
    let mut world = World::plain("");
    let hit_box = world.solid(Vector3::zeros(), ColliderShape::ball(0.5), Handle::NONE);
    world.graph()[hit_box.collider].cast_mut::<Collider>().unwrap().set_is_sensor(true);
    world.sync();
    assert!(world.hit(Hit::near(hit_box.collider, Vector3::x())).decal.is_ok());
}
