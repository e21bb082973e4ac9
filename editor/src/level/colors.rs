//! Draws each material of the level over again, in the colour of its surface.

use fyrox::{
    core::{
        algebra::Matrix4,
        color::{Color, Hsv},
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    fxhash::FxHashMap,
    graph::SceneGraph,
    material::{
        shader::{Shader, ShaderResource},
        Material, MaterialResource,
    },
    renderer::{
        bundle::{RenderContext, SurfaceInstanceData},
        is_shadow_pass,
    },
    scene::{
        base::{Base, BaseBuilder},
        mesh::{Mesh, RenderPath},
        node::{Node, NodeTrait, RdcControlFlow},
    },
};
use fyrox_impacts::{RegistryData, ScannedPart};
use std::{
    ops::{Deref, DerefMut},
    sync::LazyLock,
};

/// It is drawn in stripes.
const UNMATCHED: Color = Color::opaque(255, 0, 200);
/// Degrees that the eye tells apart, and then saturations and values for each further round.
const HUES: [f32; 7] = [270.0, 55.0, 215.0, 28.0, 0.0, 120.0, 178.0];
const SHADES: [(f32, f32); 3] = [(80.0, 95.0), (35.0, 100.0), (90.0, 50.0)];
/// After the meshes that it covers, some of which are drawn in this pass too.
const SORT_INDEX: u64 = u64::MAX;

static SHADER: LazyLock<ShaderResource> = LazyLock::new(|| {
    let shader = Shader::from_string(include_str!("colors.shader"));
    ShaderResource::new_embedded(shader.expect("the built-in shader is valid"))
});

/// `None` is for what matches nothing.
pub(crate) fn surface_color(data: &RegistryData, id: Option<&str>) -> Color {
    let Some(place) =
        id.and_then(|id| data.surfaces.iter().position(|surface| surface.answers_to(id)))
    else {
        return UNMATCHED;
    };
    let (round, hue) = (place / HUES.len(), HUES[place % HUES.len()]);
    let (saturation, value) = SHADES[round % SHADES.len()];
    Hsv::new(hue, saturation, value).into()
}

pub(super) fn overlay(data: &RegistryData, parts: &[ScannedPart]) -> Node {
    let mut materials = FxHashMap::default();
    let mut painted = FxHashMap::default();
    // Where colliders share a mesh and disagree, an unmatched one shows, or else the most usual.
    let vote = |part: &ScannedPart| {
        (part.mesh, part.slot, part.resolution.as_ref().map(|r| r.surface.clone()))
    };
    let mut votes: FxHashMap<_, usize> = FxHashMap::default();
    parts.iter().for_each(|part| *votes.entry(vote(part)).or_default() += 1);
    let mut ranked: Vec<_> = parts.iter().filter(|part| part.mesh.is_some()).collect();
    ranked.sort_by_cached_key(|part| (part.is_unmatched(), votes.get(&vote(part)).copied()));
    for part in ranked {
        let id =
            part.resolution.as_ref().filter(|_| !part.is_unmatched()).map(|found| &*found.surface);
        let material = materials.entry(id).or_insert_with(|| {
            let mut material = Material::from_shader(SHADER.clone());
            material.set_property("color", surface_color(data, id));
            material.set_property("isStriped", id.is_none());
            MaterialResource::new_embedded(material)
        });
        painted.insert((part.mesh, part.slot), material.clone());
    }
    let base = BaseBuilder::new().with_name("SurfaceColors").build_base();
    Node::new(Overlay { base, painted })
}

#[derive(Clone, Debug, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "e3c58f17-0b9a-4c62-b7d5-81a4f29c6e30")]
#[reflect(derived_type = "Node")]
struct Overlay {
    base: Base,
    /// By mesh, and place among its surfaces.
    #[visit(skip)]
    #[reflect(hidden)]
    painted: FxHashMap<(Handle<Node>, usize), MaterialResource>,
}

impl Deref for Overlay {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for Overlay {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}

impl NodeTrait for Overlay {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        AxisAlignedBoundingBox::collapsed()
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        AxisAlignedBoundingBox::collapsed()
    }

    fn id(&self) -> Uuid {
        Self::type_uuid()
    }

    fn collect_render_data(&self, ctx: &mut RenderContext) -> RdcControlFlow {
        if is_shadow_pass(ctx.render_pass_name) || !self.should_be_rendered(None, ctx.render_mask) {
            return RdcControlFlow::Break;
        }
        for (&(node_handle, slot), material) in &self.painted {
            let mesh = ctx.graph.try_get_of_type::<Mesh>(node_handle).ok();
            let mesh = mesh.filter(|mesh| mesh.should_be_rendered(ctx.frustum, ctx.render_mask));
            let Some((mesh, surface)) =
                mesh.and_then(|mesh| Some((mesh, mesh.surfaces().get(slot)?)))
            else {
                continue;
            };
            let pose = |&bone: &Handle<Node>| {
                let bone = ctx.graph.try_get_node(bone);
                bone.map_or(Matrix4::identity(), |bone| {
                    bone.global_transform() * bone.inv_bind_pose_transform()
                })
            };
            let is_rigid = surface.bones().is_empty();
            let instance = SurfaceInstanceData {
                world_transform: if is_rigid {
                    mesh.global_transform()
                } else {
                    Matrix4::identity()
                },
                bone_matrices: surface.bones().iter().map(pose).collect(),
                node_handle,
                ..Default::default()
            };
            if surface.data_ref().is_ok() {
                ctx.storage.push(
                    surface.data_ref(),
                    material,
                    RenderPath::Forward,
                    SORT_INDEX,
                    instance,
                );
            }
        }
        RdcControlFlow::Break
    }
}
