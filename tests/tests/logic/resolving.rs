//! Overrides, markers and tags.

use fyrox::{
    core::pool::Handle,
    scene::{
        base::BaseBuilder,
        collider::{ColliderShape, GeometrySource},
        node::Node,
        pivot::PivotBuilder,
    },
};
use fyrox_impacts::{Hit, Resolution, Skip, Step, SurfaceMarker};
use fyrox_impacts_tests::{cube, logs::Logs, surface, v, World};

const REGISTRY: &str = r#"(default_surface: "plain", surfaces: [
    (id: "plain"),
    (id: "metal", aliases: ["tin"], decals: [Batched(texture: "@/red.png")]),
    (id: "Métal"),
    (id: "flesh", tags: ["Player", "Enemy", "", "Untagged"]),
    (id: "wood", keywords: ["wood"]),
])"#;

fn resolve(world: &mut World) -> Resolution {
    let target = world.aim(0.0, 0.0);
    world.with(|impacts| impacts.resolve(Hit::from(&target))).unwrap()
}

fn answer(world: &mut World) -> (String, Step) {
    let found = resolve(world);
    (found.surface.to_string(), found.step)
}

fn parent_of(world: &mut World, children: &[Handle<Node>]) -> Handle<Node> {
    let base = children.iter().fold(BaseBuilder::new(), |base, &child| base.with_child(child));
    PivotBuilder::new(base).build(world.graph()).to_base()
}

#[test]
fn the_steps_go_override_marker_tag_material_default_and_nothing_is_cached() {
    let mut world = World::with_registry(REGISTRY);
    let wall = world.wall();
    assert_eq!(answer(&mut world), ("plain".into(), Step::Default));
    world.graph()[wall.mesh].set_name("OldWood");
    assert_eq!(answer(&mut world), ("wood".into(), Step::Material));
    world.graph()[wall.body].set_tag("Enemy".into());
    assert_eq!(answer(&mut world), ("flesh".into(), Step::Tag));
    world.graph()[wall.body].add_script(SurfaceMarker::new("metal"));
    assert_eq!(answer(&mut world), ("metal".into(), Step::Marker));
    *world.graph()[wall.body].try_get_script_mut::<SurfaceMarker>().unwrap().surface =
        "wood".into();
    assert_eq!(answer(&mut world), ("wood".into(), Step::Marker));

    let target = world.aim(0.0, 0.0);
    let given = world.hit(Hit::from(&target).surface("flesh")).surface.unwrap();
    assert_eq!((&*given.surface, given.step), ("flesh", Step::Override));
}

#[test]
fn the_chain_is_collider_mesh_their_own_ancestors_then_the_shared_ones() {
    let mut world = World::with_registry(REGISTRY);
    let mesh = world.mesh(vec![surface(cube(v(2.0, 2.0, 2.0)))]);
    let solid = world.solid(
        v(0.0, 0.0, 0.0),
        ColliderShape::trimesh(vec![GeometrySource(mesh)]),
        Handle::NONE,
    );
    let above_body = parent_of(&mut world, &[solid.body]);
    let above_mesh = parent_of(&mut world, &[mesh]);
    let shared = parent_of(&mut world, &[above_mesh, above_body]);
    let top = parent_of(&mut world, &[shared]);
    let last_first = [top, shared, above_mesh, above_body, solid.body, mesh, solid.collider];

    for node in last_first {
        world.graph()[node].set_tag("Player".into());
        assert_eq!((resolve(&mut world).step, resolve(&mut world).node), (Step::Tag, node));
    }
    for node in last_first {
        world.graph()[node].add_script(SurfaceMarker::new("metal"));
        assert_eq!((resolve(&mut world).step, resolve(&mut world).node), (Step::Marker, node));
    }
}

#[test]
fn markers_with_no_surface_or_an_unknown_one_are_passed_over_with_one_warning() {
    let mut world = World::with_registry(REGISTRY);
    let (wall, logs) = (world.wall(), Logs::listen());
    world.graph()[wall.collider].add_script(SurfaceMarker::default());
    world.graph()[wall.mesh].add_script(SurfaceMarker::new("unobtainium"));
    world.graph()[wall.body].add_script(SurfaceMarker::new("metal"));
    for _ in 0..50 {
        assert_eq!(resolve(&mut world).node, wall.body);
    }
    assert_eq!(logs.count("unobtainium"), 1);
}

#[test]
fn an_empty_tag_and_untagged_never_match() {
    let mut world = World::with_registry(REGISTRY);
    let wall = world.wall();
    for tag in ["", " ", "Untagged"] {
        world.graph()[wall.collider].set_tag(tag.into());
        assert_eq!(resolve(&mut world).step, Step::Default);
    }
}

#[test]
fn ids_ignore_case_and_former_ids_still_work() {
    let mut world = World::with_registry(REGISTRY);
    world.wall();
    let target = world.aim(0.0, 0.0);
    for (typed, id) in
        [("METAL", "metal"), (" metal ", "metal"), ("Tin", "metal"), ("MÉTAL", "Métal")]
    {
        assert_eq!(&*world.hit(Hit::from(&target).surface(typed)).surface.unwrap().surface, id);
    }
}

#[test]
fn with_no_match_and_no_default_the_hit_ends_quietly() {
    let mut world = World::with_registry(r#"(surfaces: [(id: "metal", cue: "ping")])"#);
    world.wall();
    assert_eq!(world.fire(0.0, 0.0), Skip::NoSurface.into());
    assert!(world.problems().is_empty());
}

#[test]
fn an_edit_of_the_registry_applies_to_the_next_hit() {
    let mut world = World::with_registry(REGISTRY);
    world.wall();
    let registry = world.rig.impacts.system().unwrap().registry().unwrap();
    for id in ["wood", "metal"] {
        registry.data_ref().default_surface = Some(id.into());
        assert_eq!(answer(&mut world).0, id);
    }

    registry.data_ref().surfaces[1].size = Some(f32::NAN);
    assert_eq!(world.fire(0.0, 0.0), Skip::NoRegistry.into());
    assert!(world.problems()[0].contains("surfaces[1].size"));
    registry.data_ref().surfaces[1].size = None;
    assert!(world.fire(0.0, 0.0).decal.is_ok());
}

#[test]
fn resolving_alone_leaves_nothing_and_explains_itself() {
    let mut world = World::with_registry(REGISTRY);
    let wall = world.wall();
    let explain = |world: &mut World| resolve(world).explain(world.graph());
    world.graph()[wall.body].set_name("Gate");
    world.graph()[wall.mesh].set_name("OldWood");
    assert_eq!(explain(&mut world), r#"keyword "wood" matches mesh "OldWood""#);
    world.graph()[wall.body].set_tag("Enemy".into());
    assert_eq!(explain(&mut world), r#"tag "Enemy" on "Gate""#);
    world.graph()[wall.body].add_script(SurfaceMarker::new("metal"));
    assert_eq!(explain(&mut world), r#"marker on "Gate""#);
    assert_eq!(world.counts().total(), 0);
}

#[test]
fn a_marker_survives_saving_and_loading() {
    let mut world = World::with_registry(REGISTRY);
    let wall = world.wall();
    world.graph()[wall.body].add_script(SurfaceMarker::new("metal").without_decals());
    let mut copy = world.scene_mut().clone_one_to_one().0;
    let path = world.save_scene("@/level.rgs", &mut copy);

    let loaded = executor::stage::Loader::from(&world.rig.engine).load(path.as_ref(), 1.0).unwrap();
    assert!(loaded.graph.linear_iter().any(|node| node.has_script::<SurfaceMarker>()));
    world.scene = world.rig.add_scene(loaded);
    world.sync();
    assert_eq!(answer(&mut world), ("metal".into(), Step::Marker));
    assert_eq!(world.fire(0.0, 0.0).decal, Err(Skip::MarkerForbids));
}
