//! Things to shoot at.

use crate::{v, World};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3},
        math::TriangleDefinition,
        pool::Handle,
    },
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        mesh::{
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{Surface, SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
            MeshBuilder,
        },
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};

/// A body with a collider and, unless it is bare, a mesh.
#[derive(Clone, Copy)]
pub struct Solid {
    pub body: Handle<Node>,
    pub collider: Handle<Node>,
    pub mesh: Handle<Node>,
}

pub fn cube(size: Vector3<f32>) -> SurfaceData {
    SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&size))
}

pub fn sphere(radius: f32, triangles: usize) -> SurfaceData {
    let rings = (triangles as f32 / 2.0).sqrt().ceil() as usize;
    SurfaceData::make_sphere(rings, rings, radius, &Matrix4::identity())
}

/// A square of `cells` by `cells` quads that faces -Z, with one side only.
pub fn grid(centre: Vector3<f32>, side: f32, cells: u32) -> SurfaceData {
    let row = cells + 1;
    let vertices = (0..row * row).map(|index| {
        let uv = Vector2::new(index % row, index / row).cast::<f32>() / cells as f32;
        StaticVertex::from_pos_uv_normal(
            centre + (uv.add_scalar(-0.5) * side).push(0.0),
            uv,
            -Vector3::z(),
        )
    });
    let corners = (0..cells * cells).map(|cell| cell / cells * row + cell % cells);
    let triangles = corners.flat_map(|a| [[a, a + row, a + 1], [a + 1, a + row, a + row + 1]]);
    let vertices = VertexBuffer::new((row * row) as usize, vertices.collect()).unwrap();
    let mut data = SurfaceData::new(
        vertices,
        TriangleBuffer::new(triangles.map(TriangleDefinition).collect()),
    );
    data.calculate_tangents().unwrap();
    data
}

/// A surface with a white material of its own.
pub fn surface(data: SurfaceData) -> Surface {
    let material = MaterialResource::new_embedded(Material::standard());
    SurfaceBuilder::new(SurfaceResource::new_embedded(data)).with_material(material).build()
}

impl World {
    /// A wall four metres square whose front is the plane z = 0, and faces -Z.
    pub fn wall(&mut self) -> Solid {
        self.block(v(0.0, 0.0, 0.1), v(4.0, 4.0, 0.2))
    }

    /// A floor twenty metres square whose top is the plane y = 0.
    pub fn floor(&mut self) -> Solid {
        self.block(v(0.0, -0.1, 0.0), v(20.0, 0.2, 20.0))
    }

    /// A box mesh with a box collider.
    pub fn block(&mut self, centre: Vector3<f32>, size: Vector3<f32>) -> Solid {
        let mesh = self.mesh(vec![surface(cube(size))]);
        self.solid(centre, ColliderShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0), mesh)
    }

    /// A mesh with a collider of its own triangles.
    pub fn trimesh(&mut self, centre: Vector3<f32>, data: SurfaceData) -> Solid {
        let mesh = self.mesh(vec![surface(data)]);
        self.solid(centre, ColliderShape::trimesh(vec![GeometrySource(mesh)]), mesh)
    }

    pub fn material_of(&mut self, mesh: Handle<Node>) -> MaterialResource {
        self.graph()[mesh].as_mesh().surfaces()[0].material().clone()
    }

    pub fn mesh(&mut self, surfaces: Vec<Surface>) -> Handle<Node> {
        MeshBuilder::new(BaseBuilder::new()).with_surfaces(surfaces).build(self.graph()).to_base()
    }

    /// `mesh` may be `NONE`. It is ready to be shot at.
    pub fn solid(
        &mut self,
        centre: Vector3<f32>,
        shape: ColliderShape,
        mesh: Handle<Node>,
    ) -> Solid {
        let graph = self.graph();
        let collider =
            ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build(graph).to_base();
        let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider).with_child(mesh));
        let body: Handle<Node> =
            body.with_body_type(RigidBodyType::KinematicPositionBased).build(graph).to_base();
        graph[body].set_position(centre);
        self.sync();
        Solid { body, collider, mesh }
    }
}
