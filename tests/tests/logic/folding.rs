//! Override rows, bases and the gates on decals.

use fyrox::{core::pool::Handle, scene::node::Node};
use fyrox_impacts::{Footstep, Hit, Report, Skip, SurfaceMarker};
use fyrox_impacts_tests::{assert_near, prefabs, v, World};

fn world(surfaces: &str) -> World {
    let mut world = World::empty();
    world.save_scene("@/a.rgs", &mut prefabs::burst());
    world.save_scene("@/b.rgs", &mut prefabs::burst());
    let surfaces = surfaces
        .replace("RED", r##"Batched(texture: "@/red.png", tint: "#ff0000")"##)
        .replace("BLUE", r##"Batched(texture: "@/blue.png", tint: "#0000ff")"##);
    world.use_registry(&format!(r#"(default_surface: "s", surfaces: [{surfaces}])"#));
    world.wall();
    world
}

/// The decal's colour, the effect's prefab and the cue, with a dash for each that is missing.
fn summary(world: &mut World, report: Report) -> String {
    let decal = report.decal.map_or("-", |decal| if decal.tint.r == 255 { "red" } else { "blue" });
    let first = world.load("@/a.rgs");
    let effect = report.effect.map_or("-", |root| {
        if world.graph()[root].resource() == Some(first) {
            "a"
        } else {
            "b"
        }
    });
    format!("{decal} {effect} {}", report.cue.as_deref().unwrap_or("-"))
}

fn fire(world: &mut World, class: &str) -> String {
    let report = world.fire_class(class, 0.0, 0.0);
    summary(world, report)
}

#[test]
fn a_row_replaces_each_part_alone_or_says_none() {
    let mut world = world(
        r#"(id: "s", decals: [RED], effect: "@/a.rgs", cue: "x", overrides: [
            (class: "slug", decals: [BLUE]),
            (class: "beam", effect: "@/b.rgs"),
            (class: "Frost Ray", cue: "y"),
            (class: "melee", decals: None, effect: None, cue: None),
            (class: "plasma", decals: []),
        ])"#,
    );
    assert_eq!(fire(&mut world, "bullet"), "red a x");
    assert_eq!(fire(&mut world, "SLUG"), "blue a x");
    assert_eq!(fire(&mut world, "beam"), "red b x");
    assert_eq!(fire(&mut world, "frost ray"), "red a y");
    assert_eq!(fire(&mut world, "melee"), "- - -");
    assert_eq!(fire(&mut world, "plasma"), "- a x");
    assert_eq!(world.fire_class("plasma", 0.0, 0.0).decal, Err(Skip::NoneAuthored));
}

#[test]
fn a_row_multiplies_size_and_lifetime_and_replaces_scale_overlap_and_spin() {
    let mut world = world(
        r#"(id: "s", decals: [RED], size: 0.2, lifetime: 1, scale: (0.5, 0.5), overrides: [
            (class: "slug", size_multiplier: 3, lifetime_multiplier: 2, scale: (2, 2), allowed_edge_overlap: 0.5, spin: Fixed),
        ])"#,
    );
    let (plain, slug) = (world.mark(0.0, 0.0), world.fire_class("slug", 1.999, 0.0).decal.unwrap());
    assert_near!(plain.size, 0.1);
    assert_near!(slug.size, 1.2);
    assert_near!(slug.up, v(0.0, 1.0, 0.0));
    assert_eq!(world.fire(1.999, 0.0).decal, Err(Skip::OverEdge));
    world.run(1.5);
    assert_eq!((world.alpha(plain.id), world.alpha(slug.id)), (None, Some(1.0)));
    world.run(0.6);
    assert_eq!(world.alpha(slug.id), None);
}

#[test]
fn each_field_comes_from_the_nearest_row_and_else_from_the_nearest_surface() {
    let mut world = world(
        r#"(id: "top", decals: [RED], effect: "@/a.rgs", cue: "top", size: 0.5, lifetime: 0.1,
            overrides: [(class: "explosive", decals: [BLUE], cue: "top row", size_multiplier: 2)]),
           (id: "middle", base: "top", effect: "@/b.rgs", size: 0.3),
           (id: "s", base: "MIDDLE", decals: [RED], cue: "own", lifetime: None,
            overrides: [(class: "explosive", cue: "own row")])"#,
    );
    assert_eq!(fire(&mut world, "bullet"), "red b own");
    assert_eq!(fire(&mut world, "explosive"), "blue b own row");
    assert_near!(world.fire_class("explosive", 0.0, 0.0).decal.unwrap().size, 0.6);
    world.run(1.0);
    assert_eq!(world.counts().total(), 3);
}

#[test]
fn tags_and_keywords_are_not_inherited() {
    let mut world =
        world(r#"(id: "s", base: "top"), (id: "top", tags: ["Tag"], keywords: ["word"])"#);
    let wall = world.block(v(9.0, 0.0, 0.0), v(1.0, 1.0, 1.0));
    world.graph()[wall.mesh].set_name("word");
    assert_eq!(&*world.fire(9.0, 0.0).surface.unwrap().surface, "top");
    world.graph()[wall.mesh].set_tag("Tag".into());
    assert_eq!(&*world.fire(9.0, 0.0).surface.unwrap().surface, "top");
}

#[test]
fn the_first_marker_decides_on_decals_even_with_no_surface_or_a_given_one() {
    let mut world = world(r#"(id: "s", decals: [RED], effect: "@/a.rgs", cue: "x")"#);
    let wall = world.block(v(9.0, 0.0, 0.0), v(1.0, 1.0, 1.0));
    let target = world.aim(9.0, 0.0);
    let mut both_routes = |node: Handle<Node>, marker| {
        world.graph()[node].add_script::<SurfaceMarker>(marker);
        [Hit::from(&target), Hit::from(&target).surface("s")].map(|hit| {
            let report = world.hit(hit);
            summary(&mut world, report)
        })
    };
    assert_eq!(both_routes(wall.body, SurfaceMarker::new("s").without_decals()), ["- a x"; 2]);
    assert_eq!(both_routes(wall.mesh, SurfaceMarker::default()), ["red a x"; 2]);
    assert_eq!(both_routes(wall.collider, SurfaceMarker::default().without_decals()), ["- a x"; 2]);
}

#[test]
fn the_fallback_gate_stops_default_and_classless_hits_and_is_read_live() {
    let mut world = world(
        r#"(id: "s", decals: [RED], cue: "x", overrides: [(class: "footstep", decals: [RED])])"#,
    );
    let target = world.aim(0.0, 0.0);
    let (bare, named) = (Hit::from(&target), Hit::from(&target).surface("s"));
    let routes = [bare.class("bullet"), named, Hit::around(v(0.0, 0.0, -0.5), 1.0).class("slug")];
    assert!(routes.iter().all(|&hit| world.hit(hit).decal.is_ok()));

    world.rig.impacts.system().unwrap().registry().unwrap().data_ref().fallback_allows_decals =
        false;
    for hit in routes {
        let report = world.hit(hit);
        assert_eq!((report.decal, report.cue.as_deref()), (Err(Skip::FallbackForbids), Ok("x")));
    }
    let step = world.with(|impacts| impacts.footstep(Footstep::below(v(0.0, 2.1, 0.1))));
    assert_eq!(step.decal, Err(Skip::FallbackForbids));
    assert!(world.hit(named.class("bullet")).decal.is_ok());
}

#[test]
fn a_footstep_takes_only_what_footstep_rows_give() {
    let mut world = world(
        r#"(id: "s", decals: [RED], effect: "@/a.rgs", cue: "x"),
           (id: "soft", base: "s", overrides: [(class: "footstep", decals: [BLUE])]),
           (id: "mud", base: "soft", decals: [RED], overrides: [(class: "Footstep", cue: "squelch")])"#,
    );
    for (surface, expected) in [("s", "- - -"), ("soft", "blue - -"), ("mud", "blue - squelch")] {
        let report = world
            .with(|impacts| impacts.footstep(Footstep::below(v(0.0, 2.1, 0.1)).surface(surface)));
        assert_eq!(summary(&mut world, report), expected);
        world.run(0.2);
    }
}

#[test]
fn unset_a_decal_is_ten_centimetres_and_stays() {
    let mut world = World::plain("");
    world.wall();
    let decal = world.mark(0.0, 0.0);
    world.drawn(&decal).assert_sides(0.1, 0.1);
    world.rig.step(100_000.0);
    assert_eq!(world.alpha(decal.id), Some(1.0));
}
