//! The commands, run as a user runs them.

mod check;
mod spray;

use fyrox_impacts_tests::scratch;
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

fn executor(project: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_executor"));
    command.current_dir(project).args(arguments.split_whitespace());
    command
}

fn headless(project: &Path, arguments: &str) -> Output {
    executor(project, arguments)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap()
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
