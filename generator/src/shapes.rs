//! Nodes and meshes for the range.

use crate::walls::TILE_METRES;
use anyhow::{anyhow, Result};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3},
        math::curve::{Curve, CurveKey, CurveKeyKind},
        pool::Handle,
    },
    material::MaterialResource,
    scene::{
        animation::Track,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        mesh::{
            surface::{Surface, SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
            MeshBuilder,
        },
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};

pub const ORIGIN: [f32; 3] = [0.0; 3];

pub fn at(name: &str, position: [f32; 3]) -> BaseBuilder {
    let transform = TransformBuilder::new().with_local_position(position.into());
    BaseBuilder::new().with_name(name).with_local_transform(transform.build())
}

pub fn surface(data: SurfaceData, material: &MaterialResource) -> Surface {
    SurfaceBuilder::new(SurfaceResource::new_embedded(data)).with_material(material.clone()).build()
}

/// A filled sack, lying along X.
pub fn sack(half: [f32; 3]) -> Result<SurfaceData> {
    let mut data = SurfaceData::make_sphere(18, 18, 1.0, &Matrix4::identity());
    for vertex in
        data.vertex_buffer.modify().cast_data_mut::<StaticVertex>().map_err(|e| anyhow!("{e}"))?
    {
        let rounded: Vector3<f32> =
            vertex.position / vertex.position.map(|part: f32| part.abs().powi(3)).sum().cbrt();
        vertex.position = rounded.component_mul(&Vector3::from(half));
        vertex.normal =
            rounded.component_mul(&rounded.abs()).component_div(&Vector3::from(half)).normalize();
        vertex.tex_coord =
            Vector2::new(vertex.position.x, vertex.position.y + vertex.position.z) * 2.0;
    }
    data.calculate_tangents()?;
    Ok(data)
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

pub fn there_and_back(mut track: Track, from: [f32; 3], to: [f32; 3]) -> Track {
    let eased = CurveKeyKind::Cubic { left_tangent: 0.0, right_tangent: 0.0 };
    for (axis, curve) in track.data_container_mut().curves_mut().iter_mut().enumerate() {
        let keys = [(0.0, from), (4.0, to), (8.0, from)]
            .map(|(time, value)| CurveKey::new(time, value[axis], eased.clone()));
        *curve = Curve::from(keys.to_vec());
    }
    track
}

/// A box with a collider. Returns its mesh.
pub fn block(
    graph: &mut Graph,
    base: BaseBuilder,
    size: [f32; 3],
    material: &MaterialResource,
) -> Result<Handle<Node>> {
    let mesh = add_mesh(graph, at("Mesh", ORIGIN), vec![surface(cuboid(ORIGIN, size)?, material)]);
    let [x, y, z] = size.map(|side| side / 2.0);
    add_body(graph, base, RigidBodyType::Static, mesh, ColliderShape::cuboid(x, y, z), ORIGIN);
    Ok(mesh)
}

pub fn add_mesh(graph: &mut Graph, base: BaseBuilder, surfaces: Vec<Surface>) -> Handle<Node> {
    MeshBuilder::new(base).with_surfaces(surfaces).build(graph).to_base()
}

pub fn add_body(
    graph: &mut Graph,
    base: BaseBuilder,
    kind: RigidBodyType,
    mesh: Handle<Node>,
    shape: ColliderShape,
    offset: [f32; 3],
) -> Handle<Node> {
    let collider = ColliderBuilder::new(at("Collider", offset)).with_shape(shape).build(graph);
    RigidBodyBuilder::new(base.with_child(mesh).with_child(collider))
        .with_body_type(kind)
        .build(graph)
        .to_base()
}
