//! The editor's panels on a large registry and a large level. The baselines are time budgets.

use crate::{quantile, Row};
use cpu_time::ThreadTime;
use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    gui::{
        button::ButtonMessage,
        numeric::{NumericUpDown, NumericUpDownMessage},
        searchbar::SearchBarMessage,
        text::TextMessage,
        text_box::TextBox,
        UserInterface,
    },
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        mesh::MeshBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use fyrox_impacts::class;
use fyrox_impacts_tests::{cube, surface, v, Desk};
use fyroxed_base::scene::GameScene;
use std::{thread::sleep, time::Duration};

const FRAME_MS: f64 = 1000.0 / 60.0;
const SURFACES: usize = 200;
const COLLIDERS: usize = 5000;
const TRIES: usize = 30;
/// An event, the widgets that it changes, and their layout.
const STEPS: usize = 4;

pub fn run() -> Vec<Row> {
    let desk = Desk::with_registry(&registry());
    // Outlining the range's terrain takes longer than all else, and would drown the figures in noise.
    desk.with(|editor| editor.settings.debugging.show_physics = false);
    desk.open_window("Surfaces");
    desk.open_window("Impact Preview");
    desk.see("stages", "Active 12");
    let mut rows = Vec::new();
    for (tab, field, [edit, select, search]) in [
        ("Surfaces", "size", ["editor_edit", "editor_select", "editor_search"]),
        (
            "Overrides",
            "size_multiplier",
            ["editor_grid_edit", "editor_grid_select", "editor_grid_search"],
        ),
    ] {
        desk.click(&format!("Surfaces > {tab}"));
        let number = desk.part::<NumericUpDown<f32>>(field, 0);
        rows.push(time(&desk, edit, FRAME_MS, |turn| {
            move |ui: &mut UserInterface| {
                ui.send(number, NumericUpDownMessage::Value(0.1 + turn as f32 / 1000.0))
            }
        }));
        desk.see(field, "0.129");
        rows.push(time(&desk, select, FRAME_MS, |turn| {
            let name = if tab == "Surfaces" { "surface s#" } else { "cell s# slug" };
            let tile = desk.find(&name.replace('#', &(turn % 4).to_string()));
            move |ui: &mut UserInterface| ui.post(tile, ButtonMessage::Click)
        }));
        let bar = desk.find("Surfaces > search");
        rows.push(time(&desk, search, FRAME_MS, |turn| {
            let text = ["s1", "s17", "7", "nothing", "word", ""][turn % 6];
            move |ui: &mut UserInterface| ui.post(bar, SearchBarMessage::Text(text.to_owned()))
        }));
    }
    desk.click("Surfaces > Surfaces");
    for (case, field, names) in [("editor_rename", "id", 2), ("editor_add", "new surface", TRIES)] {
        rows.push(time(&desk, case, FRAME_MS, |turn| {
            let (input, text) =
                (desk.part::<TextBox>(field, 0), format!("{field} {}", turn % names));
            move |ui: &mut UserInterface| ui.post(input, TextMessage::Text(text))
        }));
    }
    desk.see("surface list", "new surface 29");
    drop(desk);
    rows.extend([scan("editor_scan", 1), scan("editor_scan_one_body", COLLIDERS)]);
    rows
}

/// Ten rows a surface, with lists of decals that differ in length from one to the next.
pub fn registry() -> String {
    let decals = |n: usize| {
        let one = |i| {
            format!(
                r#"Batched(texture: "@/textures/{}_holes.png"),"#,
                ["wood", "metal", "dirt"][(n + i) % 3]
            )
        };
        (0..=n % 3).map(one).collect::<String>()
    };
    let surfaces = (0..SURFACES).map(|n| {
        let classes = class::WEAPONS.into_iter().chain([class::FOOTSTEP, class::SPLATTER, "acid"]);
        let rows = classes.enumerate().map(|(row, class)| match (n + row) % 3 {
            0 => format!("(class: {class:?}, size_multiplier: 2, cue: None),"),
            _ => format!("(class: {class:?}, decals: [{}]),", decals(n + row)),
        });
        let (rows, base) = (rows.collect::<String>(), if n > 0 { "base: \"s0\"," } else { "" });
        let effect = "effect: \"@/prefabs/dust.rgs\"";
        format!(r#"(id: "s{n}", {base} keywords: ["word{n}x"], {effect}, decals: [{}], overrides: [{rows}]),"#, decals(n))
    });
    format!(r#"(default_surface: "s0", surfaces: [{}])"#, surfaces.collect::<String>())
}

fn scan(case: &'static str, per_body: usize) -> Row {
    let desk = Desk::with_registry(&registry());
    desk.with(move |editor| {
        let host =
            editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>().unwrap();
        let graph = &mut editor.engine.scenes[host.scene].graph;
        let block = surface(cube(Vector3::repeat(1.0)));
        for first in (0..COLLIDERS).step_by(per_body) {
            let body = RigidBodyBuilder::new(BaseBuilder::new())
                .with_body_type(RigidBodyType::Static)
                .build(graph);
            graph.link_nodes(body, host.scene_content_root);
            for n in first..first + per_body {
                let named =
                    BaseBuilder::new().with_name(format!("word{}x part {}", n % 300, n % 1500));
                let mesh = MeshBuilder::new(named)
                    .with_surfaces(vec![block.clone()])
                    .build(graph)
                    .to_base();
                let shape = ColliderShape::cuboid(0.5, 0.5, 0.5);
                let collider = ColliderBuilder::new(BaseBuilder::new())
                    .with_shape(shape)
                    .build(graph)
                    .to_base();
                for node in [mesh, collider] {
                    graph.node_mut(node).set_position(v((n % 70) as f32, -9.0, (n / 70) as f32));
                    graph.link_nodes(node, body);
                }
            }
        }
    });
    desk.open_window("Scene Surfaces");
    desk.click("Colours");
    desk.see("SceneSurfaces", "× mesh");
    let button = desk.find("Scan");
    time(&desk, case, 1000.0, |_| {
        move |ui: &mut UserInterface| ui.post(button, ButtonMessage::Click)
    })
}

/// The main thread's time for the steps after an event, less that of as many idle steps.
fn time<F>(desk: &Desk, case: &'static str, budget: f64, event: impl Fn(usize) -> F) -> Row
where
    F: FnOnce(&mut UserInterface) + Send + 'static,
{
    let steps = || {
        let now = || desk.with(|_| ThreadTime::now().as_duration());
        let started = now();
        desk.steps(STEPS);
        (now() - started).as_secs_f64() * 1000.0
    };
    let costs = (0..TRIES).map(|turn| {
        sleep(Duration::from_millis(50));
        desk.steps(STEPS);
        let idle = steps();
        desk.ui(event(turn));
        steps() - idle
    });

    // The ninth decile, since half of the searches are cheap ones.
    Row::new(case, [quantile(costs, 0.9), budget], "ms")
}
