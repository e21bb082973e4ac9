//! Nodes and meshes for the range.

use crate::walls::TILE_METRES;
use anyhow::{anyhow, Result};
use fyrox::{
    core::algebra::{Matrix4, Vector2, Vector3},
    material::MaterialResource,
    scene::{
        base::BaseBuilder,
        mesh::{
            surface::{Surface, SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
        },
        transform::TransformBuilder,
    },
};

pub fn at(name: &str, position: [f32; 3]) -> BaseBuilder {
    let transform = TransformBuilder::new().with_local_position(position.into());
    BaseBuilder::new().with_name(name).with_local_transform(transform.build())
}

pub fn surface(data: SurfaceData, material: &MaterialResource) -> Surface {
    SurfaceBuilder::new(SurfaceResource::new_embedded(data)).with_material(material.clone()).build()
}

/// A box whose texture keeps its scale on every face, and stands upright on its sides.
pub fn cuboid(centre: [f32; 3], size: [f32; 3]) -> Result<SurfaceData> {
    let size = Vector3::from(size);
    let mut data = SurfaceData::make_cube(
        Matrix4::new_translation(&centre.into()) * Matrix4::new_nonuniform_scaling(&size),
    );
    for vertex in
        data.vertex_buffer.modify().cast_data_mut::<StaticVertex>().map_err(|e| anyhow!("{e}"))?
    {
        vertex.normal.normalize_mut();
        let from_corner = vertex.position - Vector3::from(centre) + size / 2.0;
        let metres = match vertex.normal.iamax() {
            0 => Vector2::new(from_corner.z, -from_corner.y),
            1 => from_corner.xz(),
            _ => Vector2::new(from_corner.x, -from_corner.y),
        };
        vertex.tex_coord = metres / TILE_METRES;
    }
    data.calculate_tangents()?;
    Ok(data)
}
