//! Makes any scene or model fit to be shot at and looked at.

mod foreign_scripts;
mod loader;
mod view;

pub use loader::Loader;
pub use view::{add_camera, add_sun, frame, light, outline, take_over_cameras};

use crate::open_io::engine_path;
use anyhow::{ensure, Result};
use fyrox_impacts::ImpactPlugin;
use std::path::PathBuf;

/// The options that playing and spraying share.
#[derive(clap::Args, Clone, Debug)]
#[group(skip)]
pub struct Options {
    /// The registry to use. The editor's Play button sets the default, as FYROX_IMPACTS_REGISTRY.
    #[arg(long, value_name = "FILE", default_value_os_t = default_registry())]
    pub registry: PathBuf,
    /// Scales the scene; 0.01 suits models made in centimetres.
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = scale, allow_negative_numbers = true)]
    pub scale: f32,
}

fn default_registry() -> PathBuf {
    std::env::var_os("FYROX_IMPACTS_REGISTRY").unwrap_or(crate::STARTER_REGISTRY.into()).into()
}

fn scale(text: &str) -> Result<f32> {
    let scale = text.parse()?;
    ensure!((1e-4..=1e4).contains(&scale), "it must be from 0.0001 to 10000");
    Ok(scale)
}

impl Options {
    pub fn plugin(&self) -> Result<ImpactPlugin> {
        ensure!(
            self.registry.is_file(),
            "there is no registry at {}; run this from a project that has the starter pack in \
             data/impacts, or name one with --registry",
            self.registry.display()
        );
        Ok(ImpactPlugin::new(&*engine_path(&self.registry)?.to_string_lossy()))
    }
}
