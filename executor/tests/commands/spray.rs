use crate::{executor, headless, project, write_model};
use serde_json::Value;
use std::{fs, path::Path};

fn counts(project: &Path, arguments: &str) -> Value {
    let output = headless(project, &format!("spray {arguments} --json out/counts.json"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(String::from_utf8_lossy(&output.stdout).contains("decals placed"));
    serde_json::from_slice(&fs::read(project.join("out/counts.json")).unwrap()).unwrap()
}

fn sum(counts: &Value) -> u64 {
    counts.as_object().unwrap().values().filter_map(Value::as_u64).sum()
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
    assert!(placed > 1300 && live <= placed && live > placed * 9 / 10, "{counts}");
    assert_eq!(counts["nodes_after"], counts["nodes_before"]);
    let reasons: Vec<_> = counts["skipped"].as_object().unwrap().keys().collect();
    // A few rays start below the terrain.
    assert_eq!(reasons, ["marker_forbids", "no_face", "none_authored"]);
    assert_eq!(counts["surfaces"].as_object().unwrap().len(), 10, "{counts}");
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
        overrides: [(class: "paint", decals: [Batched(texture: "data/impacts/textures/plasma.png")])])])"#;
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
        let output = executor(
            &project,
            &format!("spray data/range.rgs --hits {hits} --screenshot shot.png"),
        )
        .output()
        .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        image::open(project.join("shot.png")).unwrap().into_luma8()
    });
    let darkened =
        bare.iter().zip(sprayed.iter()).filter(|(&bare, &now)| now < bare.saturating_sub(30));
    let (darkened, lit) = (darkened.count(), bare.iter().filter(|&&level| level > 60).count());
    assert!(darkened > 1000 && lit > bare.len() / 2, "{darkened} darkened and {lit} lit");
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
        let output = headless(&project, &format!("spray {arguments}"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && message.contains(cause),
            "{arguments}: {message}"
        );
    }
}
