//! Saves assets through the engine, so that they refer to each other by id.

use crate::canvas::prepared;
use anyhow::{anyhow, Result};
use executor::rig::Rig;
use fyrox::{
    asset::{Resource, ResourceData, TypedResourceData},
    core::{futures::executor::block_on, visitor::Visitor},
    material::{Material, MaterialResource},
    scene::Scene,
    walkdir::WalkDir,
};
use fyrox_impacts::ImpactPlugin;
use std::{fs, path::Path};

pub struct Project(Rig);

impl Project {
    pub fn open() -> Result<Self> {
        Rig::new(Some(ImpactPlugin::default()), Path::new("data")).map(Self)
    }

    pub fn load<T: TypedResourceData>(&self, path: &str) -> Result<Resource<T>> {
        block_on(self.0.engine.resource_manager.request(path))
            .map_err(|error| anyhow!("{path}: {error}"))
    }

    pub fn save_material(&self, path: &str, mut material: Material) -> Result<MaterialResource> {
        material.save(Path::new(path)).map_err(|error| anyhow!("{path}: {error}"))?;
        self.give_ids();
        self.load(path)
    }

    pub fn save_scene(&self, path: &str, mut scene: Scene) -> Result<()> {
        let mut visitor = Visitor::new();
        scene.graph.update_hierarchical_data();
        let saved = scene.save("Scene", &mut visitor);
        prepared(path)?;
        saved
            .and_then(|()| visitor.save_ascii_to_file(path))
            .map_err(|error| anyhow!("{path}: {error}"))?;
        self.give_ids();
        Ok(())
    }

    fn give_ids(&self) {
        self.0.engine.resource_manager.update_or_load_registry();
    }
}

/// A crate can embed only files that are inside it. Git stores the two copies once.
pub fn copy_pack_to_editor() -> Result<()> {
    let copy = Path::new("editor/starter");
    if copy.exists() {
        fs::remove_dir_all(copy)?;
    }
    for entry in WalkDir::new("data/impacts") {
        let from = entry?.into_path();
        if from.is_file() {
            fs::copy(&from, prepared(copy.join(from.strip_prefix("data/impacts")?))?)?;
        }
    }
    Ok(())
}
