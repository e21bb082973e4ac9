//! The things that the preview shoots at. Lengths are in decal sizes, and the front faces -Z.

use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3, Vector4},
        math::TriangleDefinition,
    },
    scene::mesh::{
        buffer::{TriangleBuffer, VertexBuffer},
        surface::SurfaceData,
        vertex::AnimatedVertex,
    },
};

/// Half the wall's width, height and thickness.
pub(super) const HALF_WALL: Vector3<f32> = Vector3::new(3.6, 2.7, 0.4);
/// Half the pillar's width, and how far it stands out.
const PILLAR: Vector2<f32> = Vector2::new(0.9, 0.35);
const SKIN_COLUMNS: u32 = 24;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Wall {
    #[default]
    Flat,
    /// With a pillar in the middle.
    Corners,
    /// Forward-rendered.
    Glass,
    /// A sheet whose two halves are moved by two bones.
    Skin,
}

impl Wall {
    pub(super) fn parts(self) -> Vec<SurfaceData> {
        let block = |half: Vector3<f32>| {
            SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&(half * 2.0)))
        };
        match self {
            Self::Flat | Self::Glass => vec![block(HALF_WALL)],
            Self::Corners => vec![
                block(HALF_WALL),
                block(Vector3::new(PILLAR.x, HALF_WALL.y + 0.01, HALF_WALL.z + PILLAR.y)),
            ],
            Self::Skin => sheet().into_iter().collect(),
        }
    }

    /// A spot of the front, which runs from -1 to 1 each way.
    pub(super) fn point(self, spot: Vector2<f32>) -> Vector3<f32> {
        let point = HALF_WALL.component_mul(&spot.push(-1.0));
        let is_on_pillar = self == Self::Corners && point.x.abs() < PILLAR.x;
        point - Vector3::z() * if is_on_pillar { PILLAR.y } else { 0.0 }
    }
}

fn sheet() -> Option<SurfaceData> {
    let vertices = (0..2 * (SKIN_COLUMNS + 1)).map(|index| {
        let tex_coord = Vector2::new((index / 2) as f32 / SKIN_COLUMNS as f32, (index % 2) as f32);
        let weight = (tex_coord.x * 2.0 - 0.5).clamp(0.0, 1.0);
        AnimatedVertex {
            position: Wall::Skin.point(tex_coord.map(|along| 1.0 - 2.0 * along)),
            tex_coord,
            normal: -Vector3::z(),
            tangent: Vector4::new(-1.0, 0.0, 0.0, 1.0),
            bone_weights: [1.0 - weight, weight, 0.0, 0.0],
            bone_indices: [0, 1, 0, 0],
        }
    });
    let vertices: Vec<_> = vertices.collect();
    let quads = (0..SKIN_COLUMNS).map(|column| 2 * column);
    let triangles =
        quads.flat_map(|a| [[a, a + 1, a + 2], [a + 1, a + 3, a + 2]]).map(TriangleDefinition);
    Some(SurfaceData::new(
        VertexBuffer::new(vertices.len(), vertices).ok()?,
        TriangleBuffer::new(triangles.collect()),
    ))
}
