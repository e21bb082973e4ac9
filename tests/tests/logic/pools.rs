//! Pooled prefab decals.

use crate::{Kind, PREFAB_KINDS};

use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        decal::{Decal, DecalBuilder},
        mesh::{BatchingMode, Mesh},
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        Scene,
    },
};
use fyrox_impacts::{Checkout, PooledHitDecal, Role, Skip};
use fyrox_impacts_tests::{assert_near, prefabs, prefabs::part, scratch, v, World};

const MARK: &str = "@/mark.rgs";

fn stock_decals(world: &mut World) -> usize {
    world.graph().linear_iter().filter(|node| node.cast::<Decal>().is_some()).count()
}

fn decal_color(world: &mut World, root: Handle<Node>) -> Color {
    let graph = world.graph();
    graph[part(graph, root, "Mark")].cast::<Decal>().unwrap().color()
}

fn script(size: Option<f32>, lifetime: Option<f32>) -> PooledHitDecal {
    let mut script = PooledHitDecal::default();
    (*script.size, *script.lifetime) = (size, lifetime);
    script
}

/// Saves a `Decal` prefab after `edit` has had it and its root.
fn save_edited(world: &World, edit: impl FnOnce(&mut Scene, Handle<Node>)) {
    let mut scene = prefabs::stock_decal(world, "@/red.png");
    let root = scene.graph.get_root();
    edit(&mut scene, root);
    world.save_scene(MARK, &mut scene);
}

fn world_of(fields: &str, edit: impl FnOnce(&mut Scene, Handle<Node>)) -> World {
    let mut world = World::empty();
    save_edited(&world, edit);
    world.use_plain("", &format!("decals: [Prefab({MARK:?})], {fields}"));
    world.wall();
    world
}

#[test]
fn warm_up_fills_each_pool_once_over_several_ticks() {
    let mut world = World::empty();
    let [shared, variant, of_row] =
        ["shared", "variant", "row"].map(|name| Kind::StockDecal.entry(&world, name));
    world.save_scene("@/big.rgs", &mut prefabs::burst());
    world.save_scene("@/small.rgs", &mut prefabs::burst());
    world.use_registry(&format!(
        r#"(limits: (decals: (decal_limit: 5000), effects: 5000), surfaces: [
            (id: "a", decals: [{shared}, {variant}], effect: "@/small.rgs", initial_pool_size: 3),
            (id: "b", decals: [{shared}], effect: "@/big.rgs", initial_pool_size: 40),
            (id: "c", overrides: [(class: "slug", decals: [{of_row}])]),
        ])"#
    ));
    let idle = |world: &mut World| {
        ["shared", "variant", "row", "small", "big"].map(|n| world.pool(&format!("@/{n}.rgs")).idle)
    };
    assert_eq!(idle(&mut world), [40, 3, 16, 4, 10]);
    world.run(1.0);
    assert_eq!(idle(&mut world), [40, 3, 16, 4, 10]);

    world.scene = world.rig.add_scene(Scene::new());
    let made: usize = world.with(|impacts| {
        impacts.tick(0.0);
        impacts.pools().iter().map(|pool| pool.idle).sum()
    });
    assert!((1..20).contains(&made));
}

#[test]
fn any_prefab_can_be_preloaded_and_pools_grow_on_demand() {
    let mut world = Kind::Quad.world("", "initial_pool_size: 2");
    world.wall();
    (0..5).for_each(|_| _ = world.mark(0.0, 0.0));
    let pool = world.pool(MARK);
    assert_eq!((pool.idle, pool.in_use, pool.peak, pool.misses), (0, 5, 5, 3));

    let extra = world.save_scene("@/extra.rgs", &mut prefabs::burst());
    for _ in 0..2 {
        world.with(|impacts| impacts.preload(extra.as_str(), Role::Effect, 25));
        world.settle();
        assert_eq!(world.pool(&extra).idle, 25);
    }
}

#[test]
fn size_and_lifetime_come_from_the_surface_then_the_script_then_the_prefab() {
    let cases = [
        ("", None, Checkout { size: 0.4, lifetime: Some(9.0) }),
        ("", Some(script(Some(0.3), Some(5.0))), Checkout { size: 0.3, lifetime: Some(5.0) }),
        (
            "size: 0.2, lifetime: 2",
            Some(script(Some(0.3), Some(5.0))),
            Checkout { size: 0.2, lifetime: Some(2.0) },
        ),
        (
            "lifetime: None",
            Some(script(Some(0.0), Some(5.0))),
            Checkout { size: 0.4, lifetime: None },
        ),
    ];
    for (fields, script, expected) in cases {
        let mut world = world_of(fields, |scene, root| {
            scene.graph[root].set_lifetime(Some(9.0));
            script.into_iter().for_each(|script| scene.graph[root].add_script(script));
        });
        let decal = world.mark(0.0, 0.0);
        let root = &world.graph()[decal.node.unwrap()];
        assert_eq!(root.try_get_script::<PooledHitDecal>().unwrap().checkout(), Some(expected));
        assert_eq!(root.script_count(), 1);
        world.drawn(&decal).assert_sides(expected.size, expected.size / 2.0);

        world.run(expected.lifetime.unwrap_or(20.0) - 0.1);
        assert!(world.alpha(decal.id).is_some());
        world.run(0.2);
        assert_eq!(world.pool(MARK).idle, if expected.lifetime.is_some() { 16 } else { 15 });
    }
}

#[test]
fn a_decal_anywhere_in_the_tree_is_centred_sized_and_turned() {
    let mut world = world_of("size: 0.3", |scene, root| {
        let mark = part(&scene.graph, root, "Mark");
        let between =
            PivotBuilder::new(BaseBuilder::new().with_child(mark)).build(&mut scene.graph);
        scene.graph[between].set_rotation_angles(0.4, 1.0, 2.0);
        scene.graph[between].set_position(v(1.0, 2.0, 3.0));
        scene.graph[root].set_uniform_scale(7.0);
    });
    let decal = world.mark(0.5, 0.5);
    let drawn = world.drawn(&decal);
    drawn.assert_sides(0.3, 0.15);
    assert_near!(drawn.centre, v(0.5, 0.5, 0.0));
    assert_near!(drawn.normal, -Vector3::z());
}

#[test]
fn fading_multiplies_the_authored_alpha_and_reuse_restores_it() {
    let authored = Color::from_rgba(10, 20, 30, 200);
    let mut world = world_of("lifetime: 1, initial_pool_size: 1", |scene, root| {
        let mark = part(&scene.graph, root, "Mark");
        scene.graph[mark].cast_mut::<Decal>().unwrap().set_color(authored);
    });
    let root = world.mark(0.0, 0.0).node.unwrap();
    world.run(0.9);
    assert_eq!(decal_color(&mut world, root), authored.with_new_alpha(100));
    let mark = part(world.graph(), root, "Mark");
    world.graph()[mark].cast_mut::<Decal>().unwrap().set_color(Color::GREEN);
    world.graph()[mark].set_position(v(5.0, 5.0, 5.0));
    world.run(0.2);

    let again = world.mark(0.0, 0.0);
    assert_eq!((again.node, decal_color(&mut world, root)), (Some(root), authored));
    assert_near!(world.drawn(&again).centre, Vector3::zeros());
}

#[test]
fn a_quad_gets_its_own_material_once() {
    let mut world = Kind::Quad.world("", "lifetime: 0.5, initial_pool_size: 2");
    world.wall();
    let material_of = |graph: &fyrox::scene::graph::Graph, root| {
        graph[part(graph, root, "Mark")].cast::<Mesh>().unwrap().surfaces()[0].material().key()
    };
    let mut keys = std::collections::HashSet::new();
    for _ in 0..5 {
        for root in [(); 2].map(|()| world.mark(0.0, 0.0).node.unwrap()) {
            keys.insert(material_of(world.graph(), root));
        }
        world.run(0.6);
    }
    let prefab = world.load::<Model>(MARK);
    let prefab = prefab.data_ref();
    let graph = &prefab.get_scene().graph;
    assert!(keys.len() == 2 && !keys.contains(&material_of(graph, graph.get_root())));
}

#[test]
fn idle_and_hidden_instances_hold_no_decal_node_and_are_disabled() {
    let mut world = Kind::StockDecal.world("", "");
    let wall = world.wall();
    assert_eq!(stock_decals(&mut world), 0);
    let decal = world.mark(0.0, 0.0);
    for is_shown in [true, false, true] {
        world.graph()[wall.body].set_visibility(is_shown);
        world.run(1.0 / 60.0);
        assert_eq!(stock_decals(&mut world), usize::from(is_shown));
    }
    world.with(|impacts| impacts.remove(decal.id));
    assert_eq!(stock_decals(&mut world), 0);
    assert!(!world.graph()[decal.node.unwrap()].is_globally_enabled());
}

#[test]
fn an_instance_is_not_put_under_a_static_batch_or_under_the_scene_of_an_editor() {
    let mut world = Kind::Quad.world("", "");
    let wall = world.wall();
    let is_under = |world: &mut World, ancestor| {
        let root = world.mark(0.0, 0.0).node.unwrap();
        world.graph().traverse_handle_iter(ancestor).any(|node| node == root)
    };
    assert!(is_under(&mut world, wall.mesh));
    world.graph()[wall.mesh].cast_mut::<Mesh>().unwrap().set_batching_mode(BatchingMode::Static);
    assert!(!is_under(&mut world, wall.mesh));

    let preview: Handle<Node> =
        PivotBuilder::new(BaseBuilder::new()).build(world.graph()).to_base();
    world.with(|impacts| impacts.confine_to(preview));
    assert!(is_under(&mut world, preview));
}

#[test]
fn a_prefab_can_opt_out_of_pooling() {
    let mut world = world_of("lifetime: 1", |scene, root| {
        let mut script = PooledHitDecal::default();
        *script.pooled = false;
        scene.graph[root].add_script(script);
    });
    let before = world.graph().node_count();
    let root = world.mark(0.0, 0.0).node.unwrap();
    world.run(1.1);
    assert!(!world.graph().is_valid_handle(root));
    assert_eq!((world.graph().node_count(), world.pool(MARK).idle), (before, 0));
}

#[test]
fn nodes_that_the_game_deletes_are_forgotten_and_the_pools_refill() {
    for kind in PREFAB_KINDS {
        let mut world = World::empty();
        world.save_scene("@/burst.rgs", &mut prefabs::burst());
        world.use_plain(
            "",
            &format!(r#"decals: [{}], effect: "@/burst.rgs""#, kind.entry(&world, "mark")),
        );
        world.wall();
        let nodes = world.graph().node_count();
        let [first, second, third] = [(); 3].map(|()| world.fire(0.0, 0.0));
        world.run(1.0);
        let playing = world.fire(1.0, 0.0).effect.unwrap();
        let idle = [first.effect, second.effect]
            .into_iter()
            .flatten()
            .find(|&root| root != playing)
            .unwrap();

        let inner = part(world.graph(), third.decal.unwrap().node.unwrap(), "Mark");
        world.graph().remove_nodes(&[first.decal.unwrap().node.unwrap(), inner, idle, playing]);
        assert_eq!(
            (world.counts().total(), world.with(|impacts| impacts.effects_playing())),
            (2, 0)
        );
        world.settle();
        assert_eq!((world.pool(MARK).idle, world.pool("@/burst.rgs").idle), (14, 4));
        assert_eq!(world.graph().node_count(), nodes);

        for _ in 0..98 {
            let report = world.fire(0.0, 0.0);
            assert!(report.decal.is_ok() && report.effect.is_ok());
        }
        assert_eq!((world.counts().total(), world.pool(MARK).in_use), (100, 100));
    }
}

#[test]
fn deleting_our_own_node_or_copying_a_marked_wall_leaks_nothing() {
    let mut world = Kind::StockDecal.world("", "");
    let wall = world.wall();
    let nodes = world.graph().node_count();
    world.mark(0.0, 0.0);
    let (mut copy, handles) = world.scene_mut().clone_one_to_one();
    copy.update(Default::default(), 0.01, Default::default());
    assert!(copy.graph[handles.inner()[&wall.mesh]].children().is_empty());
    assert_eq!(copy.graph.node_count(), 4);

    let ours = world.graph().find_by_name_from_root("Impacts").unwrap().0;
    world.graph().remove_node(ours);
    world.sync();
    world.settle();
    assert_eq!(
        (stock_decals(&mut world), world.counts().total(), world.graph().node_count()),
        (0, 0, nodes)
    );
}

#[test]
fn a_reloaded_prefab_replaces_the_idle_instances() {
    let mut world = world_of("", |_, _| ());
    let nodes = world.graph().node_count();
    save_edited(&world, |scene, root| scene.graph[root].set_uniform_scale(2.0));
    let (sender, events) = std::sync::mpsc::channel();
    let prefab = world.load::<Model>(MARK).into_untyped();
    world.resources().state().event_broadcaster.add(sender);
    world.resources().state().reload_resource(prefab);
    events.iter().find(|event| matches!(event, fyrox::asset::event::ResourceEvent::Reloaded(_)));
    world.sync();
    world.settle();

    assert_eq!((stock_decals(&mut world), world.graph().node_count()), (0, nodes));
    assert_near!(world.mark(0.0, 0.0).size, 0.8);
}

#[test]
fn a_decal_that_the_game_placed_joins_the_budget() {
    let mut world = World::empty();
    world.use_plain("limits: (decals: (decal_limit: 1, weathered_limit: 1)),", "");
    world.wall();
    save_edited(&world, |scene, root| scene.graph[root].add_script(PooledHitDecal::default()));
    let placed = world.load::<Model>(MARK).instantiate(world.scene_mut());
    world.sync();
    assert_eq!(world.counts().total(), 1);
    for is_visible in [false, true] {
        world.graph()[placed].set_visibility(is_visible);
        world.sync();
        assert!(world.graph()[placed].is_enabled());
    }

    world.mark(0.0, 0.0);
    world.sync();
    assert_eq!(decal_color(&mut world, placed).a, 128);
    world.mark(0.0, 0.0);
    world.run(1.0);
    assert!(!world.graph().is_valid_handle(placed));
}

#[test]
fn a_placed_decal_fades_and_goes_alike_with_and_without_the_plugin() {
    for mut world in [World::empty(), World::new(None, scratch::folder())] {
        let mut prefab = prefabs::stock_decal(&world, "@/red.png");
        let root = prefab.graph.get_root();
        prefab.graph[root].add_script(script(None, Some(2.0)));
        let (placed, _) = prefab.graph.copy_node(
            root,
            world.graph(),
            false,
            &mut |_, _| true,
            &mut |_, _| (),
            &mut |_, _, _| (),
        );
        world.sync();
        world.run(1.8);
        assert!(decal_color(&mut world, placed).a.abs_diff(128) <= 1);
        world.run(0.25);
        assert!(!world.graph().is_valid_handle(placed));
    }
}

#[test]
fn an_instance_with_a_collider_is_marked_only_while_in_use_and_never_comes_back_marked() {
    let mut world = world_of("allowed_edge_overlap: 0.5", |scene, _| {
        let graph = &mut scene.graph;
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::ball(0.3))
            .build(graph);
        let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider));
        body.with_body_type(RigidBodyType::Static).build(graph);
    });
    let arrow = world.mark(0.0, 0.0);
    world.sync();
    world.with(|impacts| impacts.remove(arrow.id));
    assert_eq!(world.fire(0.0, 0.0).decal, Err(Skip::NoCollider));

    world.sync();
    let arrow = world.mark(0.0, 0.0);
    world.sync();
    assert!(world.mark(0.0, 0.0).position.z < -0.2);
    world.with(|impacts| impacts.remove(arrow.id));
    assert_eq!(world.counts().total(), 0);
    assert!(!world.graph().is_valid_handle(arrow.node.unwrap()));
}

#[test]
fn a_short_lived_glow_ends_by_itself_and_stays_ended() {
    let mut world = world_of("", |scene, _| {
        DecalBuilder::new(BaseBuilder::new().with_lifetime(0.3)).build(&mut scene.graph);
    });
    for _ in 0..2 {
        let decal = world.mark(0.0, 0.0);
        assert_eq!(stock_decals(&mut world), 2);
        world.run(1.0);
        for is_visible in [false, true] {
            world.graph()[decal.receiver].set_visibility(is_visible);
            world.sync();
        }
        assert_eq!((stock_decals(&mut world), world.alpha(decal.id)), (1, Some(1.0)));
        world.with(|impacts| impacts.clear());
    }
}
