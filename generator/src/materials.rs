//! The range's materials. Their names are what the starter pack's keywords find.

use crate::{project::Project, walls::FOLDER};
use anyhow::Result;
use fyrox::{
    core::{algebra::Vector2, color::Color},
    material::{Material, MaterialResource},
    resource::texture::Texture,
};
use std::path::Path;

/// How many times a layer's texture repeats across the terrain.
const LAYER_REPEATS: f32 = 12.0;

pub struct Materials {
    pub concrete: MaterialResource,
    pub wood: MaterialResource,
    pub metal: MaterialResource,
    pub painted: MaterialResource,
    pub stripes: MaterialResource,
    pub plaster: MaterialResource,
    pub skin: MaterialResource,
    pub sacking: MaterialResource,
    pub water: MaterialResource,
    pub glass: MaterialResource,
    /// Soil, grass and snow.
    pub layers: [MaterialResource; 3],
}

impl Materials {
    pub fn save(project: &Project) -> Result<Self> {
        let save_as = |mut material: Material, name: &str, texture: &str| {
            for (slot, suffix) in
                [("diffuse", ""), ("normal", "_normal"), ("roughness", "_roughness")]
            {
                let path = format!("{FOLDER}/{texture}{suffix}.png");
                if Path::new(&path).is_file() {
                    material
                        .bind(format!("{slot}Texture").as_str(), project.load::<Texture>(&path)?);
                }
            }
            project.save_material(&format!("{FOLDER}/{name}.material"), material)
        };
        let tinted = |name, texture, tint: Color| {
            let mut material = Material::standard();
            material.set_property("diffuseColor", tint);
            save_as(material, name, texture)
        };
        let plain = |name, texture| tinted(name, texture, Color::WHITE);
        let layer = |name, texture| {
            let mut material = Material::standard_terrain();
            material.set_property("texCoordScale", Vector2::repeat(LAYER_REPEATS));
            save_as(material, name, texture)
        };
        Ok(Self {
            concrete: plain("Wall_Concrete_02", "concrete")?,
            wood: plain("Wood_Planks", "planks")?,
            metal: plain("Metal_Plates", "plates")?,
            painted: tinted("Painted_Green", "plates", Color::opaque(225, 255, 185))?,
            stripes: plain("Warning_Stripes", "stripes")?,
            plaster: plain("Plain_White", "plaster")?,
            skin: tinted("Dummy_Foam", "plaster", Color::opaque(255, 222, 190))?,
            sacking: plain("Burlap", "sacking")?,
            water: plain("Still_Water", "water")?,
            glass: plain("Clear_Glass", "pane")?,
            layers: [layer("Soil", "soil")?, layer("Grass", "grass")?, layer("Snow", "snow")?],
        })
    }
}
