//! The validator and the scan, as a game calls them.

use fyrox::{
    core::{futures::executor::block_on, pool::Handle},
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        node::Node,
        sprite::SpriteBuilder,
        Scene,
    },
};
use fyrox_impacts::{
    first_solid_hit, Hit, Place, RegistryData, ScannedPart, Severity, SurfaceMarker,
};
use fyrox_impacts_tests::{cube, prefabs, surface, v, World};

fn problems(world: &World, text: &str) -> Vec<(Severity, Place, String, String)> {
    let data = RegistryData::parse(world.path(text)).unwrap();
    let found = block_on(data.problems(world.resources())).into_iter();
    found
        .map(|p| (p.severity, p.place, p.field, p.message.replace(&world.path("@/"), "")))
        .collect()
}

fn scan(world: &mut World) -> Vec<ScannedPart> {
    let graph = &world.rig.engine.scenes[world.scene].graph;
    let parts = world.rig.impacts.system().unwrap().scan(graph);
    parts.unwrap()
}

#[test]
fn the_starter_pack_has_no_problems() {
    let world = World::starter();
    assert_eq!(problems(&world, &std::fs::read_to_string(executor::STARTER_REGISTRY).unwrap()), []);
}

#[test]
fn each_kind_of_problem_is_found_at_its_field() {
    let world = World::empty();
    world.save_scene("@/empty.rgs", &mut Scene::new());
    let mut stiff = prefabs::stock_decal(&world, "@/red.png");
    SpriteBuilder::new(BaseBuilder::new().with_name("Glint")).build(&mut stiff.graph);
    world.save_scene("@/stiff.rgs", &mut stiff);
    world.write("@/torn.png", "not a picture");
    let found = problems(
        &world,
        r#"(surfaces: [
            (id: "a", keywords: ["rock", " "], cue: "typo", effect: "@/empty.rgs", decals: [
                Batched(texture: "@/red.png", normal: "@/gone.png"), Batched(), Prefab("@/empty.rgs"),
                Prefab("@/stiff.rgs"), Prefab("@/red.png"), Batched(texture: "../out.png"),
            ]),
            (id: "b", keywords: ["ROCK"], assets: ["@/gone.png"], overrides: [(class: "slug", decals: [Batched(texture: "@/torn.png")])]),
        ], cues: [(id: "silent"), (id: "wrong", clips: ["@/red.png"])])"#,
    );
    use {Place::*, Severity::*};
    let expected = [
        (Error, Surface(0), "decals[0].normal", "a: the texture \"gone.png\" is missing"),
        (Error, Surface(0), "decals[1].texture", "a: an entry has no texture"),
        (Error, Surface(0), "decals[2].prefab", "has no Decal and no mesh to show"),
        (Error, Surface(0), "decals[4].prefab", "is another type of asset"),
        (Error, Surface(0), "decals[5].texture", "is missing"),
        (Error, Surface(0), "effect", "has nothing to show"),
        (
            Error,
            Row(1, 0),
            "decals[0].texture",
            "b, slug row: the texture \"torn.png\" did not load",
        ),
        (Error, Cue(1), "clips[0]", "is another type of asset"),
        (Warning, Registry, "default_surface", "no default surface"),
        (Warning, Surface(0), "decals[3].prefab", "cannot fade its node \"Glint\""),
        (Warning, Surface(1), "assets", "is missing"),
        (Warning, Surface(0), "keywords", "an empty keyword"),
        (Warning, Surface(1), "keywords", "\"ROCK\" is claimed by \"a\" too"),
        (Warning, Surface(0), "cue", "no cue has the id \"typo\""),
        (Warning, Cue(0), "clips", "it has no clips"),
    ];
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (found, (severity, place, field, words)) in found.iter().zip(expected) {
        assert_eq!((found.0, found.1, found.2.as_str()), (severity, place, field));
        assert!(found.3.contains(words), "{found:?}");
    }
}

#[test]
fn only_markers_that_name_nothing_known_are_problems() {
    let mut world = World::empty();
    let data = RegistryData::parse(r#"(surfaces: [(id: "steel", aliases: ["metal"])])"#).unwrap();
    let nodes = ["", " STEEL", "metal", "tin"].map(|id| {
        let node = world.wall().body;
        world.graph()[node].add_script(SurfaceMarker::new(id));
        node
    });
    let places: Vec<_> =
        data.marker_problems(world.graph()).iter().map(|problem| problem.place).collect();
    assert_eq!(places, [Place::Marker(nodes[3])]);
}

#[test]
fn the_scan_agrees_with_hits_all_over_the_range() {
    let mut world = World::starter();
    let range = world.load::<Model>(executor::RANGE);
    range.instantiate(world.scene_mut());
    world.sync();
    let parts = scan(&mut world);
    for step in 0..400 {
        let aim = v((step % 40) as f32 / 20.0 - 1.0, (step / 40) as f32 / 20.0 - 0.35, 1.0);
        let from = v(0.0, 1.5, 0.0);
        let Some(target) = first_solid_hit(world.graph(), from, aim, 50.0, Handle::<Node>::NONE)
        else {
            continue;
        };
        let found = world.with(|impacts| impacts.resolve(Hit::from(&target))).ok();
        let is_it =
            |part: &ScannedPart| part.collider == target.collider && part.resolution == found;
        assert!(parts.iter().any(is_it), "{found:?}");
    }
    assert!(parts.len() > 20);
}

#[test]
fn colliders_that_share_a_body_each_get_their_own_mesh_and_triggers_are_left_out() {
    let mut world = World::plain("");
    let body = world.wall().body;
    let mut pairs = Vec::new();
    for x in 10..15 {
        let mesh = world.mesh(vec![surface(cube(v(1.0, 1.0, 1.0)))]);
        let shape = ColliderShape::cuboid(0.5, 0.5, 0.5);
        let graph = world.graph();
        let collider =
            ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build(graph).to_base();
        for node in [mesh, collider] {
            graph[node].set_position(v(x as f32, 0.0, 0.0));
            graph.link_nodes(node, body);
        }
        pairs.push((collider, mesh));
    }
    let trigger = world.solid(v(0.0, 9.0, 0.0), ColliderShape::ball(1.0), Default::default());
    world.graph()[trigger.collider].as_collider_mut().set_is_sensor(true);
    let found: Vec<_> =
        scan(&mut world).iter().skip(1).map(|part| (part.collider, part.mesh)).collect();
    assert_eq!(found, pairs);
}
