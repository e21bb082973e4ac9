use super::{
    decals::{Anchor, Body, Form},
    placing::{Laid, Means},
    SceneState,
};
use crate::{
    geometry::{static_batch, Affine},
    lifecycle::{Admission, Fade},
    place::{Request, Site, Surroundings},
    pool::{Blueprint, InstanceKey},
    Checkout, DecalId, DecalKind, PlacedDecal, Skip, Space,
};
use fyrox::{
    core::{
        algebra::{Matrix3, Vector3},
        pool::Handle,
    },
    scene::{graph::Graph, node::Node},
};
use std::sync::Arc;

/// Quads write depth, so each is lifted by its own amount in this range of metres.
const QUAD_LIFT: (f32, f32) = (0.0005, 0.002);

impl SceneState {
    /// Enters a node that the game placed into the ledger.
    pub(super) fn enrol(&mut self, graph: &mut Graph, node: Handle<Node>, lifetime: Option<f32>) {
        let anchor =
            Anchor { receiver: node, collider: node, carrier: node, point: Vector3::zeros() };
        let key = self.pools.adopt(graph, node);
        let terms = Admission { kind: DecalKind::Impact, lifetime, weathering: true };
        let entered = self.decals.ledger.admit(terms, Body { anchor, form: Form::Prefab(key) });
        self.track_instance(key, &anchor, entered);
        self.decals.mirror(graph, &mut self.pools);
    }

    pub(super) fn place_prefab(
        &mut self,
        Means { scene, stores, .. }: &mut Means,
        site: &Site,
        request: &Request,
        blueprint: &Arc<Blueprint>,
    ) -> Result<PlacedDecal, Skip> {
        let (graph, face) = (&scene.graph, &blueprint.face);
        let frame = request.frame(site.point, site.normal, blueprint.size, face.extent)?;
        let around =
            &mut Surroundings { graph, locator: &mut self.locator, trees: &mut stores.trees };
        self.survey.test_prefab(around, site, &frame, request.settings.overlap)?;

        let laid = Laid { request, site, frame };
        let anchor = laid.anchor(graph)?;
        let follows = anchor.space() == Space::Receiver && !self.is_confined;
        // A statically batched mesh never draws what is added under it.
        let parent = follows.then(|| {
            static_batch(graph, anchor.carrier).map_or(anchor.carrier, |batch| batch.parent())
        });

        let mut dice = request.dice.clone();
        let flip = Vector3::new(if request.mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);
        let scale = Matrix3::from_diagonal(&(flip * frame.size / face.extent.max()));
        let linear = frame.axes() * scale * face.axes.transpose();
        let lift = if face.is_mesh { dice.between(QUAD_LIFT) } else { 0.0 };
        let offset = frame.centre + frame.normal * lift - linear * face.centre;

        let terms = request.admission(blueprint.seconds);
        let (key, instance) = self.pools.check_out(
            scene,
            blueprint,
            parent,
            &Affine { linear, offset },
            &mut dice,
        )?;
        instance
            .configure(&mut scene.graph, Checkout { size: frame.size, lifetime: terms.lifetime });
        let node = Some(instance.root);
        let entered @ (id, _) =
            self.admit(&scene.graph, &laid, terms, Body { anchor, form: Form::Prefab(key) });
        self.track_instance(key, &anchor, entered);
        if site.bone().is_some() {
            self.count_on_skin(&scene.graph, site.receiver, id);
        }
        Ok(PlacedDecal { node, ..laid.report(id) })
    }

    pub(super) fn track_instance(
        &mut self,
        key: InstanceKey,
        anchor: &Anchor,
        (id, fade): (DecalId, Fade),
    ) {
        self.decals.prefabs.add(&self.decals.ledger, id, anchor, fade);
        if let Some(instance) = self.pools.get_mut(key) {
            instance.decal = Some(id);
        }
    }
}
