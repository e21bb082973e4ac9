//! The `spray` command, run as a user runs it.

use fyrox_impacts_tests::scratch;
use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

fn project(name: &str) -> PathBuf {
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).join("project");
    scratch::make_project(&project);
    project
}

fn spray(project: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_executor"));
    command.current_dir(project).arg("spray").args(arguments.split(' '));
    command
}

fn headless(project: &Path, arguments: &str) -> Output {
    spray(project, arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap()
}

fn counts(project: &Path, arguments: &str) -> Value {
    let output = headless(project, &format!("{arguments} --json out/counts.json"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(String::from_utf8_lossy(&output.stdout).contains("decals placed"));
    serde_json::from_slice(&fs::read(project.join("out/counts.json")).unwrap()).unwrap()
}

fn sum(counts: &Value) -> u64 {
    counts.as_object().unwrap().values().filter_map(Value::as_u64).sum()
}

/// A model with no colliders: one triangle, a metre across if it is read as centimetres.
fn write_model(path: &Path) {
    let corners = [[0.0f32, 0.0, 0.0], [100.0, 0.0, 0.0], [0.0, 100.0, 0.0]];
    let mut bytes: Vec<u8> = corners.iter().flatten().flat_map(|part| part.to_le_bytes()).collect();
    bytes.extend([0u32, 1, 2].map(u32::to_le_bytes).concat());
    let model = serde_json::json!({
        "asset": {"version": "2.0"},
        "scene": 0,
        "materials": [{}],
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "name": "Rock_7"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
             "min": [0, 0, 0], "max": [100, 100, 0]},
            {"bufferView": 0, "byteOffset": 36, "componentType": 5125, "count": 3, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 48}],
        "buffers": [{"uri": "corners.bin", "byteLength": 48}],
    });
    fs::write(path.with_file_name("corners.bin"), bytes).unwrap();
    fs::write(path, model.to_string()).unwrap();
}

#[test]
fn spraying_the_range_needs_no_display_adds_up_and_repeats() {
    let project = project("range");
    let run = |seed| counts(&project, &format!("data/range.rgs --hits 1500 --seed {seed}"));
    let counts = run(1);
    let [hits, placed, live] = ["hits", "placed", "live"].map(|key| counts[key].as_u64().unwrap());
    assert_eq!(
        [hits, sum(&counts["surfaces"]), sum(&counts["steps"]), placed + sum(&counts["skipped"])],
        [1500; 4]
    );
    assert_eq!((live, &counts["nodes_after"]), (1200, &counts["nodes_before"]));
    assert_eq!(counts["skipped"]["marker_forbids"], hits - placed);
    assert_eq!(counts["surfaces"].as_object().unwrap().len(), 5);
    assert!(["marker", "tag", "material", "default"]
        .iter()
        .all(|step| counts["steps"][step].as_u64() > Some(0)));
    assert_eq!(counts["steps"]["override"], 0);
    assert!(run(1) == counts && run(2) != counts);
}

#[test]
fn a_model_gets_colliders_and_a_scale_and_may_be_outside_the_project() {
    let project = project("model");
    write_model(&project.join("../model.gltf"));
    let registry = r#"(surfaces: [(id: "stone", keywords: ["rock"], size: 0.4,
        overrides: [(class: "paint", decals: [Batched(texture: "data/impacts/textures/hole_1.png")])])])"#;
    fs::write(project.join("../mine.surfaces"), registry).unwrap();

    let run = |options| {
        counts(&project, &format!("../model.gltf --registry ../mine.surfaces --hits 200 {options}"))
    };
    assert_eq!(run("--seed 0")["skipped"]["none_authored"], 200);
    let (large, small) = (run("--class paint"), run("--class paint --scale 0.01"));
    assert_eq!(small["surfaces"]["stone"], 200);
    assert!(
        large["placed"].as_u64() > Some(190) && small["skipped"]["over_edge"].as_u64() > Some(100)
    );
}

#[test]
fn a_screenshot_frames_and_lights_the_scene_and_shows_the_decals() {
    let project = project("screenshot");
    let [bare, sprayed] = [0, 1000].map(|hits| {
        let output =
            spray(&project, &format!("data/range.rgs --hits {hits} --screenshot shot.png"))
                .output()
                .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        image::open(project.join("shot.png")).unwrap().into_luma8()
    });
    // The plain wall at the right, which nothing that moves passes in front of.
    let dark = |picture: &image::GrayImage| {
        let wall = image::imageops::crop_imm(picture, 1360, 160, 300, 140).to_image();
        wall.iter().filter(|&&level| level < 120).count()
    };
    assert!(dark(&sprayed) > dark(&bare) + 100, "{} and {}", dark(&bare), dark(&sprayed));
}

#[test]
fn bad_input_gets_a_message_that_names_the_cause() {
    let project = project("errors");
    fs::write(project.join("bad.surfaces"), "(surfaces: [\n(id: \"a\", sise: 1)])").unwrap();
    fs::write(project.join("bad.rgs"), "not a scene").unwrap();
    fs::write(project.join("bad.fbx"), "not a model").unwrap();
    let cases = [
        ("data/range.rgs --registry bad.surfaces", "bad.surfaces:2: surfaces[0].sise: "),
        ("data/range.rgs --registry absent.surfaces", "no registry at absent.surfaces"),
        ("absent.rgs", "no file at absent.rgs"),
        ("bad.rgs", "bad.rgs did not load"),
        ("bad.fbx", "bad.fbx"),
        ("bad.surfaces", "not a scene or a model"),
        ("data/impacts/prefabs/dust.rgs", "nothing solid to hit"),
        ("data/range.rgs --scale 0", "from 0.0001 to 10000"),
        ("data/range.rgs --hits 2000000", "1000000"),
        ("data/range.rgs --screenshot shot.png", "no display"),
    ];
    for (arguments, cause) in cases {
        let output = headless(&project, arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && message.contains(cause),
            "{arguments}: {message}"
        );
    }
}
