use super::{material, Facet};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    material::MaterialResource,
    scene::{graph::Graph, node::Node},
};

/// A rigid mesh farther than this many metres from the point is not what was hit there.
pub(super) const REACH: f32 = 0.5;

/// A hit, with everything known about what it touched.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub collider: Handle<Node>,
    pub point: Vector3<f32>,
    pub normal: Vector3<f32>,
    pub face: Option<u32>,
    pub touch: Option<Touch>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    /// A mesh or a terrain.
    pub mesh: Handle<Node>,
    /// The mesh's surface, or the terrain's layer.
    pub slot: usize,
    /// `None` while the surface's tree is being built.
    pub facet: Option<Facet>,
}

impl Contact {
    /// What a hit would be on each material of a collider's mesh, wherever it came down.
    pub fn on_each_material(
        graph: &Graph,
        collider: Handle<Node>,
        mesh: Handle<Node>,
    ) -> impl Iterator<Item = Self> + '_ {
        let touches = (0..).map(move |slot| Some(Touch { mesh, slot, facet: None }));
        let contacts = touches.map(move |touch| Self { touch, ..Self::anywhere_on(collider) });
        contacts.take_while(|contact| contact.material(graph).is_some())
    }

    pub fn anywhere_on(collider: Handle<Node>) -> Self {
        Self { collider, point: Vector3::zeros(), normal: Vector3::y(), face: None, touch: None }
    }

    pub fn mesh(&self) -> Handle<Node> {
        self.touch.map_or(Handle::NONE, |touch| touch.mesh)
    }

    pub fn material<'a>(&self, graph: &'a Graph) -> Option<(&'a Node, &'a MaterialResource)> {
        let touch = self.touch?;
        let receiver = graph.try_get_node(touch.mesh).ok()?;
        Some((receiver, material(receiver, touch.slot)?))
    }
}

impl Touch {
    /// Whether it can carry a decal. A limb can swing far from a collider that does not follow it.
    pub fn is_in_reach(&self) -> bool {
        self.facet.is_none_or(|facet| facet.distance <= REACH || facet.bone.is_some())
    }
}
