use fyrox::{
    core::{
        math::aabb::AxisAlignedBoundingBox, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    scene::{
        base::Base,
        decal::Decal,
        node::{Node, NodeTrait},
    },
};
use std::ops::{Deref, DerefMut};

/// Takes the place of an idle `Decal`, and is not drawn. It is saved as a `Decal`: on loading a node
/// of another type than its prefab's, the engine logs a warning and leaks memory.
#[derive(Clone, Debug, Default, Reflect, ComponentProvider)]
#[reflect(derived_type = "Node")]
pub(super) struct StandIn {
    blank: Decal,
}

impl Visit for StandIn {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        self.blank.visit(name, visitor)
    }
}

impl Deref for StandIn {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.blank
    }
}

impl DerefMut for StandIn {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.blank
    }
}

impl NodeTrait for StandIn {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        AxisAlignedBoundingBox::collapsed()
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        AxisAlignedBoundingBox::from_point(self.global_position())
    }

    fn id(&self) -> Uuid {
        Decal::type_uuid()
    }
}
