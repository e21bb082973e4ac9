use crate::{
    geometry::{to_drawn, Affine, Contact, Facet, Locator, Touch, Trees},
    Skip,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// What a survey reads the scene through.
pub(crate) struct Surroundings<'a> {
    pub graph: &'a Graph,
    pub locator: &'a mut Locator,
    pub trees: &'a mut Trees,
}

/// Where a decal would lie.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub contact: Contact,
    pub receiver: Handle<Node>,
    pub point: Vector3<f32>,
    pub normal: Vector3<f32>,
    /// `None` for a receiver with no mesh.
    pub facet: Option<Facet>,
}

impl Site {
    pub fn of(graph: &Graph, contact: Contact) -> Result<Self, Skip> {
        graph.try_get_node(contact.collider).map_err(|_| Skip::NoCollider)?;
        let Some(touch) = contact.touch.filter(Touch::is_in_reach) else {
            let receiver = contact.collider;
            let drawn = to_drawn(graph, receiver).unwrap_or_else(Affine::identity);
            let (point, normal) = (drawn.point(contact.point), drawn.linear * contact.normal);
            return Ok(Self { contact, receiver, point, normal, facet: None });
        };
        let facet @ Facet { point, normal, .. } = touch.facet.ok_or(Skip::Pending)?;
        Ok(Self { contact, receiver: touch.mesh, point, normal, facet: Some(facet) })
    }

    /// The bone that moves it, if it is on a skin.
    pub fn bone(&self) -> Option<Handle<Node>> {
        self.facet.map(|facet| facet.bone).filter(|bone| bone.is_some())
    }
}
