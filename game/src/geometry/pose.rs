//! Skinning, as the engine's shader does it.

use super::{meshes::mesh, wide};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use parry3d::glamx::{Affine3A, Mat3A, Mat4, Vec3A};

/// The bones that move a vertex, as places in its surface's list. The weights add up to 1, and
/// the greatest is first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Binding {
    pub bones: [u8; 4],
    pub weights: [f32; 4],
}

impl Binding {
    /// The shader's perspective divide cancels any other sum of weights.
    pub(super) fn new(bones: [u8; 4], weights: [f32; 4]) -> Option<Self> {
        let sum: f32 = weights.iter().sum();
        let mut pulls: [_; 4] = std::array::from_fn(|place| (bones[place], weights[place] / sum));
        pulls.sort_unstable_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        sum.is_normal()
            .then(|| Self { bones: pulls.map(|pull| pull.0), weights: pulls.map(|pull| pull.1) })
    }

    #[inline]
    pub(super) fn pulls(&self) -> impl Iterator<Item = (u8, f32)> {
        self.bones.into_iter().zip(self.weights).filter(|&(_, weight)| weight != 0.0)
    }

    pub(super) fn weight(&self, bone: u8) -> f32 {
        self.pulls().filter(|&(own, _)| own == bone).map(|(_, weight)| weight).sum()
    }

    pub(super) fn strongest(&self) -> u8 {
        self.bones[0]
    }
}

/// The bones of one of a mesh's surfaces.
pub(crate) fn bones(graph: &Graph, skin: Handle<Node>, slot: usize) -> &[Handle<Node>] {
    mesh(graph, skin).and_then(|mesh| mesh.surfaces().get(slot)).map_or(&[], |s| s.bones())
}

/// From a surface's stored vertices to the world, by one bone.
pub(crate) fn bone_matrix(graph: &Graph, bone: Handle<Node>) -> Matrix4<f32> {
    let bone = graph.try_get_node(bone).map(|node| &***node);
    bone.map_or(Matrix4::identity(), |b| b.global_transform() * b.inv_bind_pose_transform())
}

/// Where each bone of one surface is now: in the world, or as seen from somewhere in it.
#[derive(Default)]
pub(crate) struct Pose(Vec<Affine3A>);

impl Pose {
    pub fn read(&mut self, graph: &Graph, bones: &[Handle<Node>]) -> &mut Self {
        self.0.clear();
        let matrix = |&bone| Mat4::from_cols_array_2d(&bone_matrix(graph, bone).into());
        self.0.extend(bones.iter().map(matrix).map(Affine3A::from_mat4));
        self
    }

    /// Moves it into the space that has these axes of unit length at `origin`.
    pub fn seen_from(&mut self, origin: Vector3<f32>, [x, y, z]: [Vector3<f32>; 3]) -> &Self {
        let (origin, turn) =
            (wide(origin), Mat3A::from_cols(wide(x), wide(y), wide(z)).transpose());
        for Affine3A { matrix3, translation } in &mut self.0 {
            (*matrix3, *translation) = (turn * *matrix3, turn * (*translation - origin));
        }
        self
    }

    /// One that the surface lacks pulls nothing.
    #[inline]
    pub(super) fn bone(&self, index: u8) -> &Affine3A {
        self.0.get(usize::from(index)).unwrap_or(&Affine3A::ZERO)
    }

    /// What a bone's whole weight adds to the place that another gives.
    #[inline]
    pub(super) fn apart(&self, bone: u8, from: &Affine3A) -> Affine3A {
        let bone = self.bone(bone);
        Affine3A {
            matrix3: bone.matrix3 - from.matrix3,
            translation: bone.translation - from.translation,
        }
    }

    /// From a stored vertex to where it is now.
    #[inline(always)]
    pub fn blend(&self, Binding { bones, weights }: &Binding) -> Affine3A {
        let pull = |place: usize| {
            let Affine3A { matrix3, translation } = *self.bone(bones[place]);
            (matrix3 * weights[place], translation * weights[place])
        };
        let add = |a: (Mat3A, Vec3A), b: (Mat3A, Vec3A)| (a.0 + b.0, a.1 + b.1);
        let mut sum = add(pull(0), pull(1));
        if weights[2] != 0.0 {
            sum = add(sum, add(pull(2), pull(3)));
        }
        Affine3A { matrix3: sum.0, translation: sum.1 }
    }

    pub fn point(&self, binding: &Binding, stored: Vec3A) -> Vec3A {
        self.blend(binding).transform_point3a(stored)
    }

    pub fn direction(&self, binding: &Binding, stored: Vec3A) -> Vec3A {
        self.blend(binding).transform_vector3a(stored)
    }

    /// -1 for a mirrored rig, else 1.
    pub fn handedness(&self) -> f32 {
        self.0.first().map_or(1.0, |bone| bone.matrix3.determinant().signum())
    }
}
