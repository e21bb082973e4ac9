use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    gui::{
        message::{ButtonState, MouseButton, OsEvent},
        scroll_bar::{ScrollBar, ScrollBarMessage},
        window::WindowMessage,
    },
    scene::{camera::Camera, mesh::Mesh, particle_system::ParticleSystem, Scene},
};
use fyrox_impacts::PooledHitDecal;
use fyrox_impacts_tests::Desk;
use fyroxed_base::Editor;

const REGISTRY: &str = r#"(
    limits: (per_character: 8, decals: (decal_limit: 20, weathered_limit: 10), footprints: (decal_limit: 5, weathered_limit: 2)),
    surfaces: [(
        id: "stone", lifetime: 20, allowed_edge_overlap: 0.5, decals: [Batched(texture: "@/textures/holes.png")],
        overrides: [
            (class: "plasma", decals: [Prefab("@/prefabs/plasma_mark.rgs")], effect: "@/prefabs/sparks.rgs"),
            (class: "footstep", decals: [Batched(texture: "@/textures/bootprints.png")]),
        ],
    )],
)"#;

/// With the opening burst of twelve on the wall.
fn open() -> Desk {
    let desk = Desk::with_registry(REGISTRY);
    desk.open_window("Surfaces");
    desk.click("Preview...");
    stages(&desk, [12, 0, 0]);
    desk
}

fn counts(desk: &Desk) -> Vec<usize> {
    desk.text("stages")
        .split(" | ")
        .map(|bar| bar.split(' ').nth(1).unwrap().parse().unwrap())
        .collect()
}

#[track_caller]
fn stages(desk: &Desk, expected: [usize; 3]) {
    desk.wait_until(counts, expected);
}

fn scrub(desk: &Desk, slider: &str, value: f32) {
    let slider = desk.part::<ScrollBar>(slider, 0);
    desk.reach(slider);
    desk.ui(move |ui| ui.send(slider, ScrollBarMessage::Value(value)));
    desk.steps(3);
}

/// The scene that has no tab.
fn studio(editor: &Editor) -> &Scene {
    let is_studio = |scene: &&Scene| {
        scene.graph.find_by_name_from_root("Impacts").is_some()
            && scene.graph.find_by_name_from_root("Plain Wall").is_none()
    };
    editor.engine.scenes.iter().find(is_studio).unwrap()
}

fn prefab_sizes(desk: &Desk) -> Vec<f32> {
    desk.with(|editor| {
        let shown = studio(editor).graph.linear_iter().filter(|node| node.is_globally_enabled());
        shown
            .filter_map(|node| Some(node.try_get_script::<PooledHitDecal>()?.checkout()?.size))
            .collect()
    })
}

#[test]
fn the_wall_is_shot_by_click_burst_and_auto_fire_and_is_paused_and_cleared() {
    let desk = open();
    assert_eq!(desk.text("stages"), "Active 12 / 20 | Weathered 0 / 10 | Fading 0 / 30");
    desk.click("preview wall");
    stages(&desk, [13, 0, 0]);
    desk.click("Burst");
    stages(&desk, [20, 5, 0]);
    desk.click("ImpactPreview > Clear");
    stages(&desk, [0, 0, 0]);

    desk.click("Auto-fire");
    desk.steps(30);
    desk.click("Pause");
    let (paused, age) = (counts(&desk), desk.text("Age, s"));
    assert!((5..20).contains(&paused[0]), "{paused:?}");
    desk.steps(30);
    assert_eq!((counts(&desk), desk.text("Age, s")), (paused, age));
}

#[test]
fn dragging_orbits_and_does_not_shoot() {
    let desk = open();
    let camera = |editor: &mut Editor| {
        studio(editor)
            .graph
            .linear_iter()
            .find(|node| node.cast::<Camera>().is_some())
            .unwrap()
            .global_position()
    };
    let (before, start) = (desk.with(camera), desk.reach(desk.find("preview wall")));
    let button = |state| OsEvent::MouseInput { button: MouseButton::Left, state };
    let to = |position| OsEvent::CursorMoved { position };
    for event in [
        to(start),
        button(ButtonState::Pressed),
        to(start + Vector2::x() * 80.0),
        button(ButtonState::Released),
    ] {
        desk.ui(move |ui| ui.process_os_event(&event));
        desk.steps(2);
    }
    assert!(desk.with(camera).metric_distance(&before) > 0.3);
    assert_eq!(counts(&desk), [12, 0, 0]);
}

#[test]
fn age_and_later_hits_scrub_forward_and_back() {
    let desk = open();
    scrub(&desk, "Age, s", 20.0);
    stages(&desk, [0, 0, 0]);
    scrub(&desk, "Age, s", 0.0);
    stages(&desk, [12, 0, 0]);
    scrub(&desk, "Later hits", 25.0);
    stages(&desk, [20, 10, 7]);
    scrub(&desk, "Age, s", 2.0);
    stages(&desk, [20, 10, 0]);
    desk.enter("Later hits", "11");
    stages(&desk, [20, 3, 0]);
    scrub(&desk, "Later hits", 0.0);
    stages(&desk, [12, 0, 0]);

    desk.choose("ImpactPreview > class", "footstep");
    desk.see("stages", "Active 5 / 5 | Weathered 2 / 2");
    desk.choose("ImpactPreview > class", "splatter");
    desk.see("ImpactPreview", "No decal: the surface has none");
}

#[test]
fn prefab_decals_and_effects_show_and_an_edit_is_on_the_wall_in_its_own_frame() {
    let desk = open();
    desk.enter("size", "0.12");
    desk.choose("ImpactPreview > class", "plasma");
    desk.wait_until(prefab_sizes, [0.12; 12]);
    desk.click("preview wall");
    desk.wait_for("sparks", |desk| {
        desk.with(|editor| {
            let mut systems =
                studio(editor).graph.linear_iter().filter_map(|node| node.cast::<ParticleSystem>());
            systems.any(|system| !system.particles().is_empty()).then_some(())
        })
    });

    desk.type_over("size", 0, "0.15");
    let (button, state) = (fyrox::gui::message::KeyCode::Enter, ButtonState::Pressed);
    desk.ui(move |ui| {
        ui.process_os_event(&OsEvent::KeyboardInput { button, state, text: String::new() })
    });
    desk.steps(1);
    assert_eq!(prefab_sizes(&desk), [0.15; 13]);
    desk.saved(|data| data.surfaces[0].size, Some(0.15));
}

#[test]
fn the_wall_can_be_corners_glass_or_a_skin_with_its_cap_and_be_seen_from_afar() {
    let desk = open();
    for (wall, active) in [("on a skin", 8), ("on corners", 12), ("on glass", 12)] {
        desk.choose("wall", wall);
        stages(&desk, [active, 0, 0]);
    }
    assert_eq!(desk.try_find("Away, m"), None);
    let draw_distance = desk.part::<fyrox::gui::check_box::CheckBox>("decals[0].draw_distance", 0);
    desk.click_at(desk.reach(draw_distance));
    scrub(&desk, "Away, m", 35.0);
    let metres = desk.with(|editor| {
        let mut cameras =
            studio(editor).graph.linear_iter().filter(|node| node.cast::<Camera>().is_some());
        cameras.next().unwrap().global_position().norm()
    });
    assert!((35.0..37.0).contains(&metres), "{metres}");
}

#[test]
fn a_closed_preview_is_not_rendered_and_lets_the_editor_sleep() {
    let desk = open();
    desk.drop_on("preview wall", "data/range/planks.png");
    assert!(desk.with(|editor| {
        let graph = &studio(editor).graph;
        let (_, wall): (Handle<_>, &Mesh) = graph.find_component(graph.get_root()).unwrap();
        let texture = wall.surfaces()[0].material().data_ref().texture("diffuseTexture");
        texture.is_some() && *studio(editor).enabled
    }));
    assert!(desk.with(Editor::is_in_preview_mode));

    let window = desk.find("ImpactPreview");
    desk.ui(move |ui| ui.send(window, WindowMessage::Close));
    desk.steps(2);
    assert!(desk.with(|editor| !*studio(editor).enabled));
    desk.wait_until(|desk| desk.with(Editor::is_in_preview_mode), false);
}
