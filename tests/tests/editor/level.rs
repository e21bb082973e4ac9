use crate::{marker, name_of, save_scene, send};
use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder, collider::ColliderBuilder, particle_system::ParticleSystem,
        rigidbody::RigidBodyBuilder,
    },
};
use fyrox_impacts_tests::Desk;
use fyroxed_base::{message::Message, scene::GameScene};

fn open() -> Desk {
    let desk = Desk::starter();
    desk.open_window("Scene Surfaces");
    desk
}

/// Clicks where the viewport shows a point near a node.
fn shoot(desk: &Desk, node: &'static str, offset: Vector3<f32>) -> String {
    let position = desk.with(move |editor| {
        let host =
            editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>().unwrap();
        let frame = editor.scene_viewer.frame_bounds(editor.engine.user_interfaces.first());
        let graph = &editor.engine.scenes[host.scene].graph;
        let point = graph.find_by_name_from_root(node).unwrap().1.global_position() + offset;
        frame.position + graph[host.camera_controller.camera].project(point, frame.size).unwrap()
    });
    desk.click_at(position);
    desk.text("shot")
}

fn has_node(desk: &Desk, name: &'static str) -> bool {
    desk.graph(move |graph| graph.find_by_name_from_root(name).is_some())
}

#[test]
fn test_fire_and_colours_explain_the_level_and_leave_no_trace_in_it() {
    let desk = open();
    let (saved, nodes) =
        (save_scene(&desk, "data/before.rgs"), desk.graph(|graph| graph.node_count()));
    desk.click("Test-fire");
    desk.click("Colours");
    let above = Vector3::y();
    let shot = desk.wait_for("a decal", |desk| {
        Some(shoot(desk, "Marked Wall", above))
            .filter(|s| s.contains("Effect: played") && s.contains("Decal:"))
    });
    assert!(shot.starts_with("Surface metal: marker on \"Marked Wall\"."), "{shot}");
    assert!(shot.ends_with("Cue: hit_metal."), "{shot}");
    desk.wait_for("sparks", |desk| {
        desk.graph(|graph| {
            let mut systems = graph.linear_iter().filter_map(|node| node.cast::<ParticleSystem>());
            systems.any(|system| !system.particles().is_empty()).then_some(())
        })
    });
    let shot = shoot(&desk, "No-Decal Wall", Vector3::new(-0.5, -1.4, 0.0));
    assert!(shot.contains("No decal: a marker forbids decals here."), "{shot}");
    assert!(shoot(&desk, "Marked Wall", above * 3.0).contains("no collider"));
    desk.choose("SceneSurfaces > class", "plasma");
    assert!(shoot(&desk, "Wood Wall", above).contains("Decal:"));

    assert!(has_node(&desk, "SurfaceColors"));
    let again = save_scene(&desk, "data/before.rgs");
    // The engine gives a terrain's textures new ids at each save.
    let changed = again.lines().zip(saved.lines()).filter(|(now, before)| now != before);
    assert!(changed.map(|(now, _)| now).all(|line| line.contains("[Uuid<")));
    assert_eq!(again.len(), saved.len());
    let history = desk.with(|editor| {
        let entry = editor.scenes.current_scene_entry_ref();
        (entry.command_stack.commands.len(), entry.has_unsaved_changes)
    });
    assert_eq!(history, (0, false));
    desk.click("Test-fire");
    desk.click("Colours");
    assert_eq!(desk.graph(|graph| graph.node_count()), nodes);
}

#[test]
fn a_command_after_a_loud_shot_is_harmless() {
    let desk = open();
    desk.click("Test-fire");
    desk.wait_for("a voice", |desk| {
        shoot(desk, "Marked Wall", Vector3::y());
        has_node(desk, "ImpactVoice").then_some(())
    });
    desk.click("scanned Wood_Planks.material");
    desk.click("Show");
    assert!(shoot(&desk, "Marked Wall", Vector3::y()).ends_with("Cue: hit_metal."));
}

#[test]
fn closing_the_scene_under_the_tools_is_harmless() {
    let desk = open();
    desk.click("Test-fire");
    desk.click("Colours");
    desk.with(|editor| {
        editor.message_sender.send(Message::CloseScene(editor.scenes.current_scene_entry_ref().id))
    });
    desk.see("SceneSurfaces", "Open a scene");
    send(&desk, || Message::LoadScene(executor::RANGE.into()));
    desk.see("SceneSurfaces", "Wood_Planks.material | wood");
}

#[test]
fn the_scan_lists_unmatched_names_first_and_assigns_several_in_one_step() {
    let desk = Desk::with_registry(
        r#"(default_surface: "plain", surfaces: [
            (id: "plain"),
            (id: "wood", keywords: ["plank"], assets: ["data/range/Metal_Plates.material"]),
            (id: "metal"),
        ])"#,
    );
    desk.with(|editor| {
        let host =
            editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>().unwrap();
        let graph = &mut editor.engine.scenes[host.scene].graph;
        let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Fence")).build(graph);
        let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider)).build(graph);
        graph.link_nodes(body, host.scene_content_root);
    });
    desk.open_window("Scene Surfaces");
    let planks = desk.text("scanned Wood_Planks.material");
    assert!(
        planks.contains("| wood |") && planks.contains("× material: keyword \"plank\""),
        "{planks}"
    );
    assert_eq!(
        desk.text("scanned Fence"),
        "Fence | plain | 1 × collider: no marker, tag or material matches"
    );
    let all = desk.text("scan");
    assert!(all.rfind("| plain |") < all.find("| wood |"), "{all}");

    for name in ["Metal_Plates.material", "Plain_White.material", "Fence"] {
        desk.click(&format!("scanned {name}"));
    }
    desk.choose("assign", "metal");
    let claims = |data: fyrox_impacts::RegistryData| {
        data.surfaces
            .iter()
            .map(|s| s.assets.iter().map(name_of).collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
    };
    desk.saved(claims, ["", "", "Plain_White.material Metal_Plates.material"]);
    desk.see("scan", "Plain_White.material | metal");
    desk.see("scan", "Fence | metal");
    assert_eq!(marker(&desk, "Fence").unwrap(), "metal");

    desk.click("Select unmatched");
    desk.choose("assign", "wood");
    desk.see("SceneSurfaces", " 0 unmatched");
    send(&desk, || Message::UndoCurrentSceneCommand);
    assert_eq!(marker(&desk, "Fence"), None);
    desk.see("SceneSurfaces", " 1 unmatched");
}
