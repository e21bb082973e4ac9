//! Finds the rectangle that a decal prefab shows.

use crate::{
    geometry::{ancestors, narrow, unit, with_triangles, Affine},
    place::upright,
};
use fyrox::{
    core::{
        algebra::{Matrix3, Matrix4, Vector2, Vector3},
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        decal::Decal,
        graph::Graph,
        mesh::{
            buffer::{VertexAttributeUsage, VertexReadTrait},
            Mesh,
        },
        node::Node,
    },
};

/// A mesh thinner than this part of its size is a quad.
const FLATNESS: f32 = 0.02;

/// A rectangle in the space that the prefab's root stands in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    /// Right, up and normal.
    pub axes: Matrix3<f32>,
    pub centre: Vector3<f32>,
    pub extent: Vector2<f32>,
    /// A mesh has to be lifted off the wall; a `Decal` projects on to it.
    pub is_mesh: bool,
}

impl Default for Face {
    fn default() -> Self {
        Self {
            axes: Matrix3::identity(),
            centre: Vector3::zeros(),
            extent: Vector2::repeat(1.0),
            is_mesh: false,
        }
    }
}

pub(super) fn shows_something(graph: &Graph, node: Handle<Node>) -> bool {
    graph
        .traverse_iter(node)
        .any(|(_, n)| n.cast::<Decal>().is_some() || n.cast::<Mesh>().is_some())
}

impl Face {
    /// That of the first `Decal` or quad. Failing those, the first solid mesh stands on its origin.
    /// Gives the node that shows it too.
    pub(super) fn find(graph: &Graph, root: Handle<Node>) -> Option<(Handle<Node>, Self)> {
        let mut order = vec![root];
        let mut solid = None;
        while let Some(handle) = order.pop() {
            let node = graph.try_get_node(handle).ok()?;
            order.extend(node.children().iter().rev());
            let locals = ancestors(graph, handle).map(|(_, node)| node.local_transform().matrix());
            let placed = locals.fold(Matrix4::identity(), |inner, outer| outer * inner).into();
            let mesh = node.cast::<Mesh>();
            let flat = node.cast::<Decal>().and_then(|_| Self::of_decal(&placed));
            if let Some(face) = flat.or_else(|| Self::of_quad(mesh?, &placed)) {
                return Some((handle, face));
            }
            solid = solid.or_else(|| Some((handle, Self::of_solid(mesh?, &placed)?)));
        }
        solid
    }

    /// A `Decal` projects along its Y, with the top of its picture at -Z.
    fn of_decal(placed: &Affine) -> Option<Self> {
        let [x, y, z] = [0, 1, 2].map(|index| Vector3::from(placed.linear.column(index)));
        Self {
            axes: axes(unit(y)?, unit(-z)),
            centre: placed.offset,
            extent: Vector2::new(x.norm(), z.norm()),
            is_mesh: false,
        }
        .if_measurable()
    }

    fn of_quad(mesh: &Mesh, placed: &Affine) -> Option<Self> {
        let (normal, up) = first_triangle(mesh, placed)?;
        let axes = axes(normal, up);
        let bounds = bounds(mesh, placed, &axes);
        let extent = bounds.max - bounds.min;
        let face =
            Self { axes, centre: axes * bounds.center(), extent: extent.xy(), is_mesh: true };
        face.if_measurable().filter(|_| extent.z <= FLATNESS * extent.max())
    }

    fn of_solid(mesh: &Mesh, placed: &Affine) -> Option<Self> {
        let axes = axes(Vector3::y(), None);
        let bounds = bounds(mesh, placed, &axes);
        let extent = (bounds.max - bounds.min).xy();
        Self { axes, extent, is_mesh: true, ..Self::default() }.if_measurable()
    }

    fn if_measurable(self) -> Option<Self> {
        self.extent.iter().all(|side| side.is_finite() && *side > 0.0).then_some(self)
    }
}

fn axes(normal: Vector3<f32>, up: Option<Vector3<f32>>) -> Matrix3<f32> {
    let up = upright(normal, up);
    Matrix3::from_columns(&[up.cross(&normal), up, normal])
}

/// Its normal, and the way to the top of its texture.
fn first_triangle(mesh: &Mesh, placed: &Affine) -> Option<(Vector3<f32>, Option<Vector3<f32>>)> {
    let surface = mesh.surfaces().first()?.data_ref();
    let [a, b, c] = with_triangles(surface, |t| t.corners(t.vertices(0)?))??
        .map(|corner| placed.point(narrow(corner)));
    let normal = unit((b - a).cross(&(c - a)))?;

    let state = surface.state();
    let data = state.data_ref()?;
    let uv = |index: u32| {
        data.vertex_buffer.get(index as usize)?.read_2_f32(VertexAttributeUsage::TexCoord0).ok()
    };
    let up = match data.geometry_buffer.triangles_ref().first()?.0.map(uv) {
        [Some(at_a), Some(at_b), Some(at_c)] => {
            let (to_b, to_c) = (at_b - at_a, at_c - at_a);
            unit(((b - a) * to_c.x - (c - a) * to_b.x) / to_b.perp(&to_c))
        }
        _ => None,
    };
    Some((normal, up))
}

fn bounds(mesh: &Mesh, placed: &Affine, axes: &Matrix3<f32>) -> AxisAlignedBoundingBox {
    let mut bounds = AxisAlignedBoundingBox::default();
    for surface in mesh.surfaces() {
        with_triangles(surface.data_ref(), |triangles| {
            for corner in
                triangles.all().filter_map(|vertices| triangles.corners(vertices)).flatten()
            {
                bounds.add_point(axes.tr_mul(&placed.point(narrow(corner))));
            }
        });
    }
    bounds
}
