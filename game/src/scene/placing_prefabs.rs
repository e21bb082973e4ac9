use super::{
    decals::{Anchor, Body, Decals, Form},
    placing::{Laid, Means},
    Placement, SceneState,
};
use crate::{
    geometry::{static_batch, Affine},
    lifecycle::{Admission, Fade},
    place::{Request, Site, Surroundings},
    pool::{Blueprint, InstanceKey, Pools},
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
        // Scripts start again when a save is loaded.
        if self.pools.has(node) {
            return;
        }
        let anchor =
            Anchor { receiver: node, collider: node, carrier: node, point: Vector3::zeros() };
        let key = self.pools.adopt(graph, node);
        let terms = Admission { kind: DecalKind::Impact, lifetime, weathering: true };
        let mut decals = self.decals.lock();
        let entered = decals.ledger.admit(terms, Body { anchor, form: Form::Prefab(key) });
        decals.track_instance(&mut self.pools, key, &anchor, entered);
        decals.mirror(graph, &mut self.pools);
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
        let (anchor, to_carrier) = laid.anchor(graph)?;
        let parent = anchor.parent(graph).filter(|_| !self.is_confined);

        let mut dice = request.dice.clone();
        let flip = Vector3::new(if request.mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);
        let scale = Matrix3::from_diagonal(&(flip * frame.size / face.extent.max()));
        let linear = frame.axes() * scale * face.axes.transpose();
        let lift = if face.is_mesh { dice.between(QUAD_LIFT) } else { 0.0 };
        let offset = frame.centre + frame.normal * lift - linear * face.centre;

        let world = Affine { linear, offset };
        let local = to_carrier.after(&world);

        let terms = request.admission(blueprint.seconds);
        let (key, instance) = self.pools.check_out(scene, blueprint, parent, &world, &mut dice)?;
        instance
            .configure(&mut scene.graph, Checkout { size: frame.size, lifetime: terms.lifetime });
        let node = Some(instance.root);
        let mut decals = self.decals.lock();
        let entered @ (id, _) =
            decals.admit(&scene.graph, &laid, terms, Body { anchor, form: Form::Prefab(key) });
        decals.track_instance(&mut self.pools, key, &anchor, entered);
        let placement = Placement { local, size: frame.size, born: decals.ledger.now() };
        decals.prefabs.placements.insert(key, (blueprint.model.clone(), placement));
        if site.bone().is_some() {
            decals.count_on_skin(&scene.graph, &self.locator, site.receiver, id);
        }
        decals.mirror(&mut scene.graph, &mut self.pools);
        Ok(PlacedDecal { node, ..laid.report(id) })
    }
}

impl Decals {
    pub(super) fn track_instance(
        &mut self,
        pools: &mut Pools,
        key: InstanceKey,
        anchor: &Anchor,
        (id, fade): (DecalId, Fade),
    ) {
        self.prefabs.add(&self.ledger, id, anchor, fade);
        if let Some(instance) = pools.get_mut(key) {
            instance.decal = Some(id);
        }
    }
}

impl Anchor {
    /// What a prefab instance goes under, to follow its carrier.
    pub(super) fn parent(&self, graph: &Graph) -> Option<Handle<Node>> {
        // A statically batched mesh never draws what is added under it.
        let drawn = || static_batch(graph, self.carrier).map_or(self.carrier, |b| b.parent());
        (self.space() == Space::Receiver).then(drawn)
    }
}
