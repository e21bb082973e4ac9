//! The one node type that the impact system adds to scenes.

use crate::{save::Save, scene::Decals};
use fyrox::{
    core::{
        log::Log, math::aabb::AxisAlignedBoundingBox, parking_lot::Mutex, reflect::prelude::*,
        type_traits::prelude::*, visitor::prelude::*,
    },
    graph::constructor::ConstructorProvider,
    renderer::{bundle::RenderContext, is_shadow_pass},
    scene::{
        base::{Base, BaseBuilder},
        graph::Graph,
        node::{constructor::NodeConstructor, Node, NodeTrait, RdcControlFlow},
    },
};
use std::{
    ops::{Deref, DerefMut},
    sync::{Arc, Weak},
};

/// Half the side of the canvas's bounds, in metres: any camera is inside them.
const WORLD_RADIUS: f32 = 1.0e6;

/// Either a scene's canvas, which draws its batched decals, or the holder of pooled nodes.
///
/// A copy, whether cloned or loaded from a save, has no owner, so the engine deletes it and all
/// under it on its next update. Only a loaded canvas waits until its decals have been taken.
#[derive(Debug, Default, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "0c7e52a4-19d6-4b83-a7f1-5e38d94b62c0")]
#[reflect(derived_type = "Node")]
pub(crate) struct ImpactNode {
    base: Base,
    #[reflect(hidden)]
    owner: Owner,
    /// Only a canvas has this. Its scene's state lives while it does.
    #[reflect(hidden)]
    presence: Option<Arc<()>>,
    #[reflect(hidden)]
    loaded: Option<Box<Save>>,
}

/// Ties nodes to the state of one scene.
pub(crate) type Owner = Weak<Mutex<Decals>>;

impl ImpactNode {
    pub fn canvas(owner: Owner, presence: Arc<()>) -> Node {
        let base = BaseBuilder::new().with_name("Impacts").build_base();
        Node::new(Self { base, owner, presence: Some(presence), loaded: None })
    }

    pub fn holder(owner: Owner) -> Node {
        let base = BaseBuilder::new().with_name("ImpactInstance").build_base();
        Node::new(Self { base, owner, presence: None, loaded: None })
    }

    pub fn is_owned_by(&self, decals: &Arc<Mutex<Decals>>) -> bool {
        std::ptr::eq(self.owner.as_ptr(), Arc::as_ptr(decals))
    }

    pub fn is_orphan(&self) -> bool {
        self.owner.strong_count() == 0
    }

    pub fn take_save(&mut self) -> Option<Box<Save>> {
        self.loaded.take()
    }
}

impl Clone for ImpactNode {
    fn clone(&self) -> Self {
        Self { base: self.base.clone(), ..Self::default() }
    }
}

impl Visit for ImpactNode {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let region = &mut visitor.enter_region(name)?;
        self.base.visit("Base", region)?;
        if region.is_reading() {
            // Losing the decals is better than losing the player's game.
            let refused = |error| Log::err(format!("the saved decals are left out: {error}"));
            self.loaded = Save::read(region).map_err(refused).ok().flatten().map(Box::new);
            return Ok(());
        }
        let decals = self.owner.upgrade().filter(|_| self.presence.is_some());
        let mut live = decals.and_then(|decals| decals.lock().save());
        live.as_mut().or(self.loaded.as_deref_mut()).map_or(Ok(()), |save| save.write(region))
    }
}

impl Deref for ImpactNode {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for ImpactNode {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}

impl ConstructorProvider<Node, Graph> for ImpactNode {
    fn constructor() -> NodeConstructor {
        NodeConstructor::new::<Self>()
    }
}

impl NodeTrait for ImpactNode {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        AxisAlignedBoundingBox::collapsed()
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        match self.presence {
            Some(_) => AxisAlignedBoundingBox::from_radius(WORLD_RADIUS),
            None => AxisAlignedBoundingBox::from_point(self.global_position()),
        }
    }

    fn id(&self) -> Uuid {
        Self::type_uuid()
    }

    fn is_alive(&self) -> bool {
        !self.is_orphan() || self.loaded.is_some()
    }

    fn collect_render_data(&self, ctx: &mut RenderContext) -> RdcControlFlow {
        if !self.is_globally_enabled() {
            return RdcControlFlow::Break;
        }
        if self.presence.is_some()
            && self.global_visibility()
            && !is_shadow_pass(ctx.render_pass_name)
        {
            if let Some(decals) = self.owner.upgrade() {
                decals.lock().batches.draw(ctx, self.handle());
            }
        }
        RdcControlFlow::Continue
    }
}
