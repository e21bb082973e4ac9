//! Runs the editor's validator and scan with no display.

mod findings;

pub use findings::Findings;

use crate::{
    output::save_json,
    rig::Rig,
    stage::{self, Loader},
};
use anyhow::{ensure, Context, Result};
use fyrox::{core::futures::executor::block_on, scene::Scene};
use fyrox_impacts::Severity;
use std::path::{Path, PathBuf};

#[derive(clap::Args, Debug)]
pub struct Options {
    /// Scenes (.rgs) or models (.fbx, .gltf, .glb). With none, only the registry is checked.
    #[arg(value_name = "SCENE")]
    pub scenes: Vec<PathBuf>,
    #[command(flatten)]
    pub stage: stage::Options,
    /// Saves the problems and the parts as JSON.
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
}

/// Prints problems and coverage, and fails if any problem is an error.
pub fn run(options: &Options) -> Result<()> {
    let mut findings = Findings::default();
    if let Err(error) = check(options, &mut findings) {
        findings.add_problem(Severity::Error, format!("{error:#}"));
    }
    print!("{findings}");
    if let Some(path) = &options.json {
        save_json(path, &findings)?;
    }
    ensure!(findings.count(Severity::Error) == 0, "the check found errors");
    Ok(())
}

fn check(options: &Options, findings: &mut Findings) -> Result<()> {
    let mut rig = Rig::new(Some(options.stage.plugin()?), Path::new("data"))?;
    let empty = rig.add_scene(Scene::new());
    rig.settle(empty)?;
    let registry = rig.registry()?;
    for problem in block_on(registry.problems(&rig.engine.resource_manager)) {
        findings.add_problem(problem.severity, problem.message);
    }
    let mut system = rig.impacts.system().context("the rig has no plugin")?;
    for path in &options.scenes {
        let graph = match Loader::from(&rig.engine).load(path, options.stage.scale) {
            Ok(scene) => scene.graph,
            Err(error) => {
                findings.add_problem(Severity::Error, format!("{error:#}"));
                continue;
            }
        };
        for problem in registry.marker_problems(&graph) {
            findings
                .add_problem(problem.severity, format!("{}: {}", path.display(), problem.message));
        }
        findings.add_parts(path, &graph, system.scan(&graph)?);
    }
    Ok(())
}
