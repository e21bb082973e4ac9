//! Skinning, as the engine's shader does it.

use super::{meshes::mesh, Affine};
use fyrox::{
    core::{
        algebra::{Matrix3, Matrix4, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// The bones that move a vertex, as places in its surface's list. The weights add up to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Binding {
    pub bones: [u8; 4],
    pub weights: [f32; 4],
}

impl Binding {
    /// The shader's perspective divide cancels any other sum of weights.
    pub(super) fn new(bones: [u8; 4], weights: [f32; 4]) -> Option<Self> {
        let sum: f32 = weights.iter().sum();
        sum.is_normal().then(|| Self { bones, weights: weights.map(|weight| weight / sum) })
    }

    pub(super) fn pulls(&self) -> impl Iterator<Item = (u8, f32)> {
        self.bones.into_iter().zip(self.weights).filter(|&(_, weight)| weight != 0.0)
    }

    pub(super) fn strongest(&self) -> u8 {
        self.pulls().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(bone, _)| bone)
    }
}

/// The bones of one of a mesh's surfaces.
pub(crate) fn bones(graph: &Graph, skin: Handle<Node>, slot: usize) -> &[Handle<Node>] {
    mesh(graph, skin).and_then(|mesh| mesh.surfaces().get(slot)).map_or(&[], |s| s.bones())
}

/// From a surface's stored vertices to the world, by one bone.
pub(crate) fn bone_matrix(graph: &Graph, bone: Handle<Node>) -> Matrix4<f32> {
    let bone = graph.try_get_node(bone);
    bone.map_or(Matrix4::identity(), |b| b.global_transform() * b.inv_bind_pose_transform())
}

/// Where each bone of one surface is now.
#[derive(Default)]
pub(crate) struct Pose(Vec<Affine>);

impl Pose {
    pub fn read(&mut self, graph: &Graph, bones: &[Handle<Node>]) -> &Self {
        self.0.clear();
        self.0.extend(bones.iter().map(|&bone| Affine::from(bone_matrix(graph, bone))));
        self
    }

    #[inline]
    pub(super) fn bone(&self, index: u8) -> Option<&Affine> {
        self.0.get(usize::from(index))
    }

    #[inline]
    pub fn point(&self, binding: &Binding, stored: Vector3<f32>) -> Vector3<f32> {
        let pulled = |(bone, weight)| Some(self.bone(bone)?.point(stored) * weight);
        binding.pulls().filter_map(pulled).sum()
    }

    pub fn linear(&self, binding: &Binding) -> Matrix3<f32> {
        binding.pulls().filter_map(|(bone, weight)| Some(self.bone(bone)?.linear * weight)).sum()
    }

    /// -1 for a mirrored rig, else 1.
    pub fn handedness(&self) -> f32 {
        self.0.first().map_or(1.0, Affine::handedness)
    }
}
