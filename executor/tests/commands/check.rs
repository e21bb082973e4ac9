use crate::{headless, project, write_model};
use fyrox::{
    core::{visitor::Visitor, TypeUuidProvider},
    scene::{base::BaseBuilder, collider::ColliderBuilder, Scene},
};
use fyrox_impacts::{Footsteps, SurfaceMarker};
use serde_json::{json, Value};
use std::{fs, path::Path};

/// The exit status, what it printed, and its JSON.
fn check(project: &Path, arguments: &str) -> (Option<i32>, String, Value) {
    let output = headless(project, &format!("check {arguments} --json out/found.json"));
    let found = serde_json::from_slice(&fs::read(project.join("out/found.json")).unwrap()).unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), found)
}

fn has_problem(found: &Value, severity: &str, text: &str) -> bool {
    found["problems"].as_array().unwrap().iter().any(|problem| {
        problem["severity"] == severity && problem["message"].as_str().unwrap().contains(text)
    })
}

#[test]
fn the_starter_pack_is_clean_and_each_part_of_each_scene_is_listed() {
    let project = project("check-clean");
    write_model(&project.join("model.gltf"));
    let (status, _, found) = check(&project, "");
    assert_eq!((status, found), (Some(0), json!({"problems": [], "parts": []})));

    let (status, printed, found) = check(&project, "data/range.rgs model.gltf");
    assert_eq!((status, &found["problems"]), (Some(0), &json!([])));
    assert!(printed.contains("model.gltf: 1 of 1 parts matched (100%)"), "{printed}");
    let parts = found["parts"].as_array().unwrap();
    let rock = json!({"scene": "model.gltf", "collider": "Rock_7", "mesh": "Rock_7",
        "name": "Rock_7", "surface": "concrete", "step": "material"});
    assert_eq!(parts.last(), Some(&rock));
    for step in ["marker", "tag", "material", "default"] {
        assert!(parts.iter().any(|part| part["step"] == step), "{step}");
    }
}

#[test]
fn errors_fail_the_check_and_warnings_do_not() {
    let project = project("check-faults");
    let with = |registry: &str, scenes: &str| {
        fs::write(project.join("mine.surfaces"), registry).unwrap();
        check(&project, &format!("{scenes} --registry mine.surfaces"))
    };
    let (status, printed, found) = with("()", "");
    assert!(status == Some(0) && has_problem(&found, "warning", "no default surface"));
    assert!(printed.ends_with("errors: 0, warnings: 1\n"), "{printed}");

    let (status, _, found) = with("()", "absent.rgs data/range.rgs");
    assert!(status == Some(1) && has_problem(&found, "error", "no file at absent.rgs"));
    assert!(has_problem(&found, "error", r#"data/range.rgs: marker on "Marked Wall""#));
    assert!(found["parts"].as_array().unwrap().iter().all(|part| part["surface"].is_null()));

    let (status, printed, found) = with(r#"(surfaces: [(id: "a\nb", effect: "gone.rgs")])"#, "");
    assert!(status == Some(1) && has_problem(&found, "error", r#""gone.rgs" is missing"#));
    assert!(printed.starts_with("error: a b: "), "{printed}");

    let (status, _, found) = with("(\nsurfaces: [(sise: 1)])", "data/range.rgs");
    assert!(status == Some(1) && has_problem(&found, "error", "mine.surfaces:2: surfaces[0].sise"));
    let (status, _, found) = check(&project, "--registry absent.surfaces");
    assert!(status == Some(1) && has_problem(&found, "error", "no registry at absent.surfaces"));
}

#[test]
fn a_marker_counts_behind_a_script_that_only_the_game_knows() {
    let project = project("check-foreign");
    let mut scene = Scene::new();
    let scripts = BaseBuilder::new()
        .with_script(Footsteps::default())
        .with_script(SurfaceMarker::new("snow"));
    ColliderBuilder::new(scripts).build(&mut scene.graph);
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    let foreign = visitor
        .save_ascii_to_string()
        .replace(&Footsteps::type_uuid().to_string(), "11111111-2222-4333-8444-555555555555");
    fs::write(project.join("level.rgs"), foreign).unwrap();
    let (status, _, found) = check(&project, "level.rgs");
    assert_eq!((status, &found["parts"][0]["surface"]), (Some(0), &json!("snow")));
}
