//! The material step, and finding the mesh and the triangle for it.

use fyrox::{
    core::{algebra::Vector3, futures::executor::block_on, pool::Handle},
    graph::SceneGraph,
    material::Material,
    resource::{
        model::{Model, ModelResourceExtension},
        texture::Texture,
    },
    scene::{
        base::BaseBuilder,
        collider::{ColliderShape, GeometrySource},
        mesh::{
            surface::{Surface, SurfaceData},
            Mesh, MeshBuilder,
        },
        node::Node,
        Scene,
    },
};
use fyrox_impacts::{Hit, MatchKind, NameSource, Step};
use fyrox_impacts_tests::{cube, grid, surface, v, World};
use image::RgbaImage;

const KEYWORDS: &str = r#"(default_surface: "plain", surfaces: [
    (id: "plain", keywords: ["", " "], decals: [Batched(texture: "@/red.png")]),
    (id: "concrete", base: "plain", keywords: ["concrete", "rebar", "rock"]),
    (id: "metal", base: "plain", keywords: ["metal"]),
    (id: "wood", base: "plain", keywords: ["wood", "Ébène"]),
    (id: "rocket", keywords: ["rocket", "metal"]),
])"#;

fn surface_at(world: &mut World, x: f32) -> String {
    world.fire(x, 0.0).surface.unwrap().surface.to_string()
}

fn textured(world: &World, slot: &str, path: &str) -> Material {
    let mut material = Material::standard();
    material.bind(slot, world.load::<Texture>(&world.save_picture(path, &RgbaImage::new(2, 2))));
    material
}

fn made_of(world: &World, name: &str, data: SurfaceData) -> Surface {
    let mut surface = surface(data);
    surface.set_material(world.save_material(&format!("@/{name}.material"), Material::standard()));
    surface
}

fn set_material(world: &mut World, mesh: Handle<Node>, path: &str, material: Material) {
    let material = world.save_material(path, material);
    world.graph()[mesh].cast_mut::<Mesh>().unwrap().surfaces_mut()[0].set_material(material);
}

/// A wall whose four names are `@/m/a.material`, `@/t/b.png`, `c` and `@/p/d.rgs`.
fn wall_with_four_names(world: &mut World) {
    let mut model = Scene::new();
    let mut surface = surface(cube(v(4.0, 4.0, 0.2)));
    surface.set_material(
        world.save_material("@/m/a.material", textured(world, "diffuseTexture", "@/t/b.png")),
    );
    MeshBuilder::new(BaseBuilder::new().with_name("c"))
        .with_surfaces(vec![surface])
        .build(&mut model.graph);
    let model = world.load::<Model>(&world.save_scene("@/p/d.rgs", &mut model));
    let instance = model.instantiate(world.scene_mut());
    world.solid(Vector3::zeros(), ColliderShape::cuboid(2.0, 2.0, 0.1), instance);
}

#[test]
fn keywords_match_any_part_in_any_case_longest_first_then_in_registry_order() {
    let mut world = World::with_registry(KEYWORDS);
    let wall = world.wall();
    let cases = [
        ("Wall_Concrete_02", "concrete"),
        ("REBAR", "concrete"),
        ("wood_rocket", "rocket"),
        ("SheetMetal", "metal"),
        ("table ÉBÈNE", "wood"),
        ("nothing at all", "plain"),
    ];
    for (name, expected) in cases {
        world.graph()[wall.mesh].set_name(name);
        assert_eq!(surface_at(&mut world, 0.0), expected, "{name}");
    }
    assert_eq!(world.fire(0.0, 0.0).surface.unwrap().step, Step::Default);
}

#[test]
fn claims_beat_keywords_beat_folders_each_over_the_four_names_in_order() {
    use {MatchKind::*, NameSource::*};
    let mut world = World::empty();
    wall_with_four_names(&mut world);
    let weakest_first = [
        (r#"folders: ["@/p"]"#, Folder, ModelFile),
        (r#"folders: ["@/t/"]"#, Folder, DiffuseTexture),
        (r#"folders: ["./@/m"]"#, Folder, MaterialFile),
        (r#"keywords: ["d"]"#, Keyword, ModelFile),
        (r#"keywords: ["c"]"#, Keyword, MeshNode),
        (r#"keywords: ["b"]"#, Keyword, DiffuseTexture),
        (r#"keywords: ["a"]"#, Keyword, MaterialFile),
        (r#"assets: ["@/p/d.rgs"]"#, Claim, ModelFile),
        (r#"meshes: ["C"]"#, Claim, MeshNode),
        (r#"assets: ["@/t/b.png"]"#, Claim, DiffuseTexture),
        (r#"assets: ["@/m/a.material"]"#, Claim, MaterialFile),
    ];
    let mut surfaces = String::new();
    for (index, (rule, kind, source)) in weakest_first.into_iter().enumerate() {
        surfaces += &format!(r#"(id: "{index}", {rule}),"#);
        world.use_registry(&format!("(surfaces: [{surfaces}])"));
        let found = world.fire(0.0, 0.0).surface.unwrap();
        let rule = found.rule.unwrap();
        assert_eq!((found.surface.parse(), rule.kind, rule.source), (Ok(index), kind, source));
    }
}

#[test]
fn the_deepest_folder_wins_and_only_whole_names_are_folders() {
    let mut world = World::with_registry(
        r#"(surfaces: [(id: "outer", folders: ["@/a"]), (id: "inner", folders: ["@/a/b"]), (id: "part", folders: ["@/a/b/c"])])"#,
    );
    let wall = world.wall();
    set_material(&mut world, wall.mesh, "@/a/b/cd/x.material", Material::standard());
    assert_eq!(surface_at(&mut world, 0.0), "inner");
}

#[test]
fn keywords_see_neither_folders_nor_extensions_nor_other_texture_slots() {
    let mut world = World::with_registry(&KEYWORDS.replace(r#""rebar""#, r#""material", "png""#));
    let wall = world.wall();
    let mut mattress = textured(&world, "metallicTexture", "@/Mattress_Metallic.png");
    mattress.bind("diffuseTexture", world.load::<Texture>("@/red.png"));
    set_material(&mut world, wall.mesh, "@/wood/Mattress.material", mattress);
    assert_eq!(surface_at(&mut world, 0.0), "plain");
}

#[test]
fn a_changed_material_applies_to_the_next_hit_and_none_is_cloned() {
    let mut world = World::with_registry(KEYWORDS);
    let wall = world.wall();
    let first = textured(&world, "diffuseTexture", "@/wood.png");
    set_material(&mut world, wall.mesh, "@/x.material", first);
    let material = world.load::<Material>("@/x.material");
    assert_eq!(surface_at(&mut world, 0.0), "wood");

    let changed = textured(&world, "diffuseTexture", "@/metal.png");
    *material.data_ref() = changed;
    assert_eq!(surface_at(&mut world, 0.0), "metal");
    assert!(world.graph()[wall.mesh].cast::<Mesh>().unwrap().surfaces()[0].material() == &material);
}

#[test]
fn a_rename_changes_keywords_but_not_claims() {
    let mut world = World::empty();
    let walls = [0.0, 5.0].map(|x| world.block(v(x, 0.0, 0.0), v(1.0, 1.0, 1.0)));
    set_material(&mut world, walls[0].mesh, "@/claimed.material", Material::standard());
    set_material(&mut world, walls[1].mesh, "@/wood.material", Material::standard());
    world.use_registry(
        &KEYWORDS.replace(r#"id: "rocket","#, r#"id: "rocket", assets: ["@/claimed.material"],"#),
    );
    assert_eq!([0.0, 5.0].map(|x| surface_at(&mut world, x)), ["rocket", "wood"]);

    for (from, to) in
        [("@/claimed.material", "@/wood_2.material"), ("@/wood.material", "@/metal.material")]
    {
        block_on(world.resources().move_resource_by_path(world.path(from), world.path(to), false))
            .unwrap();
    }
    world.run(1.1);
    assert_eq!([0.0, 5.0].map(|x| surface_at(&mut world, x)), ["rocket", "metal"]);
}

#[test]
fn every_triangle_of_two_meshes_gives_its_own_surface_from_both_sides() {
    let mut world = World::with_registry(KEYWORDS);
    let panel = |name, x| made_of(&world, name, grid(v(x, 0.0, 0.0), 1.0, 2));
    let mut nothing = cube(v(1.0, 1.0, 1.0));
    nothing.geometry_buffer.set_triangles(Vec::new());
    let first = vec![panel("wood", -1.0), made_of(&world, "rocket", nothing), panel("metal", 0.0)];
    let second = vec![panel("concrete", 1.0)];
    let sources = [first, second].map(|surfaces| GeometrySource(world.mesh(surfaces)));
    let solid =
        world.solid(Vector3::zeros(), ColliderShape::trimesh(sources.to_vec()), Handle::NONE);

    for (centre, expected) in [(-1.0, "wood"), (0.0, "metal"), (1.0, "concrete")] {
        for (x, y) in [-0.4, -0.1, 0.1, 0.4]
            .into_iter()
            .flat_map(|x| [-0.35, -0.15, 0.15, 0.35].map(|y| (x, y)))
        {
            for side in [-1.0, 1.0] {
                let target = world.ray(v(centre + x, y, side), v(0.0, 0.0, -side));
                let no_face_index = Hit::at(solid.collider, target.position.coords, target.normal);
                for hit in [Hit::from(&target), no_face_index] {
                    let report = world.hit(hit);
                    assert_eq!(&*report.surface.unwrap().surface, expected);
                    assert!(world.drawn(&report.decal.unwrap()).normal.z * side > 0.999);
                }
            }
        }
    }
}

#[test]
fn a_box_collider_takes_the_nearest_triangle_under_its_body_or_else_above_it() {
    let mut world = World::with_registry(KEYWORDS);
    let panels = [("wood", -1.0), ("metal", 1.0)]
        .map(|(name, x)| made_of(&world, name, grid(v(x, 0.0, 0.0), 2.0, 3)));
    let mesh = world.mesh(panels.to_vec());
    let solid = world.solid(Vector3::zeros(), ColliderShape::cuboid(2.0, 1.0, 0.1), mesh);
    assert_eq!([-0.01, 0.01].map(|x| surface_at(&mut world, x)), ["wood", "metal"]);

    world.graph().unlink_node(mesh);
    assert_eq!(surface_at(&mut world, 0.5), "plain");
    world.graph().link_nodes(solid.body, mesh);
    assert_eq!([-0.01, 0.01].map(|x| surface_at(&mut world, x)), ["wood", "metal"]);
}

#[test]
fn a_hidden_collision_mesh_gives_way_to_the_mesh_that_is_drawn() {
    let mut world = World::with_registry(KEYWORDS);
    let solid = world.trimesh(Vector3::zeros(), cube(v(2.1, 2.1, 2.1)));
    world.graph()[solid.mesh].set_visibility(false);
    let drawn = world.mesh(vec![made_of(&world, "wood", cube(v(2.0, 2.0, 2.0)))]);
    world.graph().link_nodes(drawn, solid.body);
    world.sync();

    assert_eq!(surface_at(&mut world, 0.0), "wood");
    let decal = world.mark(0.0, 0.0);
    assert_eq!((decal.receiver, decal.position.z), (drawn, -1.0));
}

#[test]
fn a_mesh_edited_after_its_collider_was_baked_is_read_as_it_is_now() {
    let mut world = World::with_registry(KEYWORDS);
    let solid = world.trimesh(Vector3::zeros(), grid(Vector3::zeros(), 2.0, 8));
    world.mark(0.9, 0.9);
    let data = world.graph()[solid.mesh].cast::<Mesh>().unwrap().surfaces()[0].data();
    *data.data_ref() = grid(v(0.0, 0.0, 0.05), 2.0, 1);

    let decal = world.mark(0.9, 0.9);
    assert!(world
        .triangles(decal.id)
        .iter()
        .flatten()
        .all(|corner| (corner.z - 0.05).abs() < 1e-5));
}
