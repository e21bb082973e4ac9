//! Stand-ins for a game's own scripts. The engine drops an unknown script with all that follow it
//! on its node, markers included.

use anyhow::{anyhow, Result};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    engine::SerializationContext,
    script::{constructor::ScriptConstructor, Script, ScriptTrait},
};
use std::path::Path;

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e5a80c37-61bd-4f92-8d14-c9f3b7025a6e")]
struct StandIn {}

impl ScriptTrait for StandIn {}

/// Registers one for each type that a scene file names. Those of nodes are never asked for.
pub fn stand_in_for(scene: &Path, types: &SerializationContext) -> Result<()> {
    let visitor = Visitor::load_from_memory(&std::fs::read(scene)?);
    let text = visitor.map_err(|error| anyhow!("{error}"))?.save_ascii_to_string();
    let named =
        text.split("TypeUuid<uuid:").filter_map(|rest| rest.split_once('>')?.0.parse().ok());
    let mut scripts = types.script_constructors.map();
    for id in named {
        scripts.entry(id).or_insert_with(|| ScriptConstructor {
            constructor: Box::new(|| Script::new(StandIn {})),
            name: "Stand-in".to_owned(),
            source_path: file!(),
            assembly_name: env!("CARGO_PKG_NAME"),
        });
    }
    Ok(())
}
