use super::{prefetch_start, Binding};
use fyrox::{
    core::math::TriangleDefinition,
    scene::mesh::{
        buffer::{
            VertexAttributeDataType::{F32, U8},
            VertexAttributeUsage as Usage,
        },
        surface::{SurfaceData, SurfaceResource},
    },
};
use parry3d::glamx::Vec3A;

/// A triangle, as the places of its corners among a surface's vertices.
pub(crate) type Vertices = [u32; 3];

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
    stride: u8,
    position: u8,
    normal: Option<u8>,
    /// Of the bones' indices and their weights.
    binding: Option<(u8, u8)>,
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
        is_usable.then_some(attribute.offset)
    };
    Some(read(&Triangles {
        data,
        bytes: vertices.raw_data(),
        indices: data.geometry_buffer.triangles_ref(),
        stride: vertices.vertex_size(),
        position: offset_of(Usage::Position, F32, 3)?,
        normal: offset_of(Usage::Normal, F32, 3),
        binding: offset_of(Usage::BoneIndices, U8, 4).zip(offset_of(Usage::BoneWeight, F32, 4)),
    }))
}

impl Triangles<'_> {
    pub fn count(&self) -> u32 {
        self.indices.len() as u32
    }

    pub fn all(&self) -> impl Iterator<Item = Vertices> + '_ {
        self.indices.iter().map(|triangle| triangle.0)
    }

    #[inline]
    pub fn vertices(&self, triangle: u32) -> Option<Vertices> {
        Some(self.indices.get(triangle as usize)?.0)
    }

    #[inline]
    pub(super) fn prefetch_entry(&self, triangle: u32) {
        self.indices.get(triangle as usize).inspect(|entry| prefetch_start(*entry));
    }

    #[inline]
    pub(super) fn prefetch(&self, vertices: Vertices) {
        let start =
            |vertex: u32| self.bytes.get((vertex as usize).wrapping_mul(self.stride.into()));
        vertices.into_iter().filter_map(start).for_each(prefetch_start);
    }

    #[inline]
    pub fn corners(&self, vertices: Vertices) -> Option<[Vec3A; 3]> {
        self.read(vertices, self.position)
    }

    #[inline]
    pub fn normals(&self, vertices: Vertices) -> Option<[Vec3A; 3]> {
        self.read(vertices, self.normal?)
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
    fn read(&self, [a, b, c]: Vertices, offset: u8) -> Option<[Vec3A; 3]> {
        let vector = |vertex| self.attribute::<[f32; 3]>(vertex, offset).map(Vec3A::from);
        Some([vector(a)?, vector(b)?, vector(c)?])
    }

    #[inline]
    fn attribute<T: bytemuck::Pod>(&self, vertex: u32, offset: u8) -> Option<T> {
        let start =
            usize::try_from(u64::from(vertex) * u64::from(self.stride) + u64::from(offset)).ok()?;
        self.bytes.get(start..start.checked_add(size_of::<T>())?).map(bytemuck::pod_read_unaligned)
    }
}
