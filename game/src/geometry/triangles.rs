use fyrox::{
    core::{algebra::Vector3, math::TriangleDefinition},
    scene::mesh::{
        buffer::{VertexAttributeDataType, VertexAttributeUsage},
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
}

/// `None` while the surface is not loaded, or if it has no positions.
pub(crate) fn with_triangles<R>(
    surface: &SurfaceResource,
    read: impl FnOnce(&Triangles) -> R,
) -> Option<R> {
    let state = surface.state();
    let data = state.data_ref()?;
    let vertices = &data.vertex_buffer;
    let offset_of = |usage| {
        let attribute = vertices.layout().iter().find(|a| a.usage == usage)?;
        let is_vector = attribute.data_type == VertexAttributeDataType::F32 && attribute.size >= 3;
        is_vector.then_some(usize::from(attribute.offset))
    };
    Some(read(&Triangles {
        data,
        bytes: vertices.raw_data(),
        indices: data.geometry_buffer.triangles_ref(),
        stride: vertices.vertex_size().into(),
        position: offset_of(VertexAttributeUsage::Position)?,
        normal: offset_of(VertexAttributeUsage::Normal),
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
        let vertex = |index: u32| {
            let start = (index as usize).checked_mul(self.stride)?;
            let bytes = self.bytes.get(start..)?.get(offset..offset + size_of::<[f32; 3]>())?;
            Some(Vector3::from(bytemuck::pod_read_unaligned::<[f32; 3]>(bytes)))
        };
        let [a, b, c] = self.indices.get(triangle as usize)?.0;
        Some([vertex(a)?, vertex(b)?, vertex(c)?])
    }
}
