use super::Binding;
use fyrox::{
    core::{algebra::Vector3, math::TriangleDefinition},
    scene::mesh::{
        buffer::{
            VertexAttributeDataType::{F32, U8},
            VertexAttributeUsage as Usage,
        },
        surface::{SurfaceData, SurfaceResource},
    },
};

/// Changes whenever a surface's geometry is edited or replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Revision {
    edits: [u64; 2],
    addresses: [usize; 2],
    lengths: [usize; 2],
}

/// Reads a surface's triangles in place.
pub(crate) struct Triangles<'a> {
    data: &'a SurfaceData,
    bytes: &'a [u8],
    indices: &'a [TriangleDefinition],
    stride: usize,
    position: usize,
    normal: Option<usize>,
    /// Of the bones' indices and their weights.
    binding: Option<(usize, usize)>,
}

/// `None` while the surface is not loaded, or if it has no positions.
pub(crate) fn with_triangles<R>(
    surface: &SurfaceResource,
    read: impl FnOnce(&Triangles) -> R,
) -> Option<R> {
    let state = surface.state();
    let data = state.data_ref()?;
    let vertices = &data.vertex_buffer;
    let offset_of = |usage, data_type, size| {
        let attribute = vertices.layout().iter().find(|a| a.usage == usage)?;
        let is_usable = attribute.data_type == data_type && attribute.size >= size;
        is_usable.then_some(usize::from(attribute.offset))
    };
    Some(read(&Triangles {
        data,
        bytes: vertices.raw_data(),
        indices: data.geometry_buffer.triangles_ref(),
        stride: vertices.vertex_size().into(),
        position: offset_of(Usage::Position, F32, 3)?,
        normal: offset_of(Usage::Normal, F32, 3),
        binding: offset_of(Usage::BoneIndices, U8, 4).zip(offset_of(Usage::BoneWeight, F32, 4)),
    }))
}

impl Triangles<'_> {
    pub fn count(&self) -> u32 {
        self.indices.len() as u32
    }

    #[inline]
    pub fn corners(&self, triangle: u32) -> Option<[Vector3<f32>; 3]> {
        self.read(triangle, self.position)
    }

    #[inline]
    pub fn normals(&self, triangle: u32) -> Option<[Vector3<f32>; 3]> {
        self.read(triangle, self.normal?)
    }

    pub fn normal(&self, vertex: u32) -> Option<Vector3<f32>> {
        self.vector(vertex, self.normal?)
    }

    pub(super) fn vertices(&self, triangle: u32) -> Option<[u32; 3]> {
        Some(self.indices.get(triangle as usize)?.0)
    }

    pub(super) fn binding(&self, vertex: u32) -> Option<Binding> {
        let (bones, weights) = self.binding?;
        Binding::new(self.attribute(vertex, bones)?, self.attribute(vertex, weights)?)
    }

    pub(super) fn revision(&self) -> Revision {
        let SurfaceData { vertex_buffer, geometry_buffer, .. } = self.data;
        Revision {
            edits: [vertex_buffer.modifications_count(), geometry_buffer.modifications_count()],
            addresses: [self.bytes.as_ptr().addr(), self.indices.as_ptr().addr()],
            lengths: [self.bytes.len(), self.indices.len()],
        }
    }

    #[inline]
    fn read(&self, triangle: u32, offset: usize) -> Option<[Vector3<f32>; 3]> {
        let [a, b, c] = self.vertices(triangle)?;
        Some([self.vector(a, offset)?, self.vector(b, offset)?, self.vector(c, offset)?])
    }

    #[inline]
    fn vector(&self, vertex: u32, offset: usize) -> Option<Vector3<f32>> {
        self.attribute::<[f32; 3]>(vertex, offset).map(Vector3::from)
    }

    #[inline]
    fn attribute<T: bytemuck::Pod>(&self, vertex: u32, offset: usize) -> Option<T> {
        let start = (vertex as usize).checked_mul(self.stride)?;
        let bytes = self.bytes.get(start..)?.get(offset..offset + size_of::<T>())?;
        Some(bytemuck::pod_read_unaligned(bytes))
    }
}
