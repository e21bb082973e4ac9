//! Turns a request into a decal on screen.

use super::{
    decals::{Anchor, Body, Form},
    SceneState,
};
use crate::{
    batch::Paint,
    geometry::{ancestors, Affine, Contact},
    lifecycle::Admission,
    place::{Frame, Request, Site, Surroundings},
    pool::{Blueprint, InstanceKey, Role},
    stores::Stores,
    tables::{BatchedLook, Variant},
    Checkout, DecalId, DecalKind, DecalSettings, PlacedDecal, Skip, Space,
};
use fyrox::{
    core::{
        algebra::{Matrix3, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        graph::Graph,
        mesh::{BatchingMode, Mesh},
        node::Node,
        Scene,
    },
};
use std::sync::Arc;

/// Quads write depth, so each is lifted by its own amount in this range of metres.
const QUAD_LIFT: (f32, f32) = (0.0005, 0.002);

impl SceneState {
    /// Fails with `Pending` if it is worth trying again later.
    pub(super) fn place(
        &mut self,
        scene: &mut Scene,
        stores: &mut Stores,
        contact: Contact,
        request: &Request,
    ) -> Result<PlacedDecal, Skip> {
        let budget = match request.kind {
            DecalKind::Impact => self.limits.decals,
            DecalKind::Footprint => self.limits.footprints,
        };
        if budget.cap() == 0 {
            return Err(Skip::NoBudget);
        }
        let site = Site::of(&scene.graph, contact)?;
        if !self.pools.mark(&scene.graph, site.receiver) {
            return Err(Skip::NoCollider);
        }
        let placed = match &request.variant {
            Variant::Batched(look) => {
                self.place_batched(&scene.graph, stores, &site, request, look)
            }
            Variant::Prefab(prefab) => match stores.blueprint(prefab, Role::Decal) {
                Ok(blueprint) => self.place_prefab(scene, stores, &site, request, &blueprint),
                Err(Skip::StillLoading) => Err(Skip::Pending),
                Err(reason) => Err(reason),
            },
            Variant::Unusable => Err(Skip::MissingAsset),
        };
        self.decals.mirror(&mut scene.graph, &mut self.pools);
        placed
    }

    /// Enters a node that the game placed into the ledger.
    pub(super) fn enrol(&mut self, graph: &mut Graph, node: Handle<Node>, lifetime: Option<f32>) {
        let anchor = Anchor {
            receiver: node,
            collider: node,
            space: Space::Receiver,
            point: Vector3::zeros(),
        };
        let key = self.pools.adopt(graph, node);
        let terms = Admission { kind: DecalKind::Impact, lifetime, weathering: true };
        self.admit_instance(key, anchor, terms);
        self.decals.mirror(graph, &mut self.pools);
    }

    fn place_batched(
        &mut self,
        graph: &Graph,
        stores: &mut Stores,
        site: &Site,
        request: &Request,
        look: &BatchedLook,
    ) -> Result<PlacedDecal, Skip> {
        let proportions = look.sprite.cell()?.proportions;
        let frame =
            request.frame(site.point, site.normal, DecalSettings::DEFAULT_SIZE, proportions)?;
        let around =
            &mut Surroundings { graph, locator: &mut self.locator, trees: &mut stores.trees };
        let patches = self.survey.run(around, site, &frame, request.settings.overlap)?;

        let anchor = anchor(site, request, &patches.first().ok_or(Skip::NoFace)?.from_world);
        let form = Form::Batched(patches.iter().map(|patch| patch.receiver).collect());
        let (id, fade) = self.decals.ledger.admit(request.admission(None), Body { anchor, form });
        let tint = mix(look.tints, request.tint_mix);
        let mut batches = self.decals.batches.lock();
        batches.follow(&stores.atlas);
        for patch in patches {
            let (sprite, finish) = (look.sprite.clone(), look.finish);
            let paint = Paint {
                sprite,
                tint,
                finish,
                mirrored: request.mirrored,
                kind: request.kind,
                fade,
            };
            batches.push(id, patch, anchor.space, frame.right, paint);
        }
        Ok(PlacedDecal { tint, ..placed(id, site, request, &frame) })
    }

    fn place_prefab(
        &mut self,
        scene: &mut Scene,
        stores: &mut Stores,
        site: &Site,
        request: &Request,
        blueprint: &Arc<Blueprint>,
    ) -> Result<PlacedDecal, Skip> {
        let (graph, face) = (&scene.graph, &blueprint.face);
        let frame = request.frame(site.point, site.normal, blueprint.size, face.extent)?;
        let around =
            &mut Surroundings { graph, locator: &mut self.locator, trees: &mut stores.trees };
        self.survey.test(around, site, &frame, request.settings.overlap)?;

        let receiver = graph.try_get_node(site.receiver).map_err(|_| Skip::NoCollider)?;
        let from_world = Affine::from(receiver.global_transform()).inverse().ok_or(Skip::NoFace)?;
        let anchor = anchor(site, request, &from_world);
        let follows = anchor.space == Space::Receiver && !self.is_confined;
        let parent = follows.then(|| outside_static_batches(graph, site.receiver));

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
        let id = self.admit_instance(key, anchor, terms);
        Ok(PlacedDecal { node, ..placed(id, site, request, &frame) })
    }

    fn admit_instance(&mut self, key: InstanceKey, anchor: Anchor, terms: Admission) -> DecalId {
        let (id, fade) = self.decals.ledger.admit(terms, Body { anchor, form: Form::Prefab(key) });
        self.decals.prefabs.add(&self.decals.ledger, id, &anchor, fade);
        if let Some(instance) = self.pools.get_mut(key) {
            instance.decal = Some(id);
        }
        id
    }
}

fn anchor(site: &Site, request: &Request, from_world: &Affine) -> Anchor {
    let space = request.settings.space;
    Anchor {
        receiver: site.receiver,
        collider: site.contact.collider,
        space,
        point: match space {
            Space::Receiver => from_world.point(site.point),
            Space::World => site.point,
        },
    }
}

fn placed(id: DecalId, site: &Site, request: &Request, frame: &Frame) -> PlacedDecal {
    PlacedDecal {
        id,
        receiver: site.receiver,
        node: None,
        variant: request.variant_index,
        size: frame.size,
        position: frame.centre,
        normal: frame.normal,
        up: frame.up,
        mirrored: request.mirrored,
        tint: Color::WHITE,
    }
}

fn mix((from, to): (Color, Color), part: f32) -> Color {
    let channel =
        |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * part).round() as u8;
    Color::from_rgba(
        channel(from.r, to.r),
        channel(from.g, to.g),
        channel(from.b, to.b),
        channel(from.a, to.a),
    )
}

/// A statically batched mesh never draws what is added under it.
fn outside_static_batches(graph: &Graph, receiver: Handle<Node>) -> Handle<Node> {
    let is_static = |node: &Node| {
        node.cast::<Mesh>().is_some_and(|m| m.batching_mode() == BatchingMode::Static)
    };
    let outermost = ancestors(graph, receiver).filter(|(_, node)| is_static(node)).last();
    outermost.map_or(receiver, |(_, node)| node.parent())
}
