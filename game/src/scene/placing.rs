//! Turns a request into a decal on screen.

use super::{
    decals::{Anchor, Body, Decals},
    SceneState,
};
use crate::{
    geometry::{Affine, Contact, Locator},
    lifecycle::{Admission, Fade},
    place::{Frame, Request, Site},
    pool::Role,
    stores::Stores,
    tables::{Tables, Variant},
    DecalId, DecalKind, PlacedDecal, Skip, Space,
};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, Scene},
};

/// What a decal is placed with.
pub(super) struct Means<'a> {
    pub scene: &'a mut Scene,
    pub stores: &'a mut Stores,
    /// `None` with no registry.
    pub tables: Option<&'a mut Tables>,
}

/// A decal that has its place.
pub(super) struct Laid<'a> {
    pub request: &'a Request,
    pub site: &'a Site,
    pub frame: Frame,
}

impl SceneState {
    /// Fails with `Pending` if it is worth trying again later.
    pub(super) fn place(
        &mut self,
        means: &mut Means,
        contact: Contact,
        request: &Request,
    ) -> Result<PlacedDecal, Skip> {
        let budget = match request.kind {
            DecalKind::Impact => self.limits.decals,
            DecalKind::Footprint => self.limits.footprints,
        };
        let site = Site::of(&means.scene.graph, contact)?;
        if budget.cap() == 0 || (site.bone().is_some() && self.limits.per_character == 0) {
            return Err(Skip::NoBudget);
        } else if !self.pools.mark(&means.scene.graph, site.receiver) {
            return Err(Skip::NoCollider);
        }
        match &request.variant {
            Variant::Batched(look) => self.place_batched(means, &site, request, look),
            Variant::Prefab(prefab) => match means.stores.blueprint(prefab, Role::Decal) {
                Ok(blueprint) => self.place_prefab(means, &site, request, &blueprint),
                Err(Skip::StillLoading) => Err(Skip::Pending),
                Err(reason) => Err(reason),
            },
            Variant::Unusable => Err(Skip::MissingAsset),
        }
    }
}

impl Decals {
    /// Enters a decal in the ledger, once those that it buries have made room.
    pub(super) fn admit(
        &mut self,
        graph: &Graph,
        laid: &Laid,
        terms: Admission,
        body: Body,
    ) -> (DecalId, Fade) {
        let (ledger, stacks) = (&mut self.ledger, &mut self.stacks);
        let stacked = |limit| {
            Some((limit, body.anchor.footing(graph, laid.request.nominal_size(&laid.frame))?))
        };
        let Some((limit, footing)) = laid.request.settings.stack_limit.and_then(stacked) else {
            return ledger.admit(terms, body);
        };
        for &buried in stacks.buried(footing, limit, |id| ledger.get(id).is_some()) {
            ledger.remove(buried);
        }
        let (id, fade) = ledger.admit(terms, body);
        stacks.lodge(id, footing.tenancy());
        self.prune_stacks();
        (id, fade)
    }

    /// Counts a decal toward the cap of the character whose skin it lies on.
    pub(super) fn count_on_skin(
        &mut self,
        graph: &Graph,
        locator: &Locator,
        skin: Handle<Node>,
        id: DecalId,
    ) {
        let character = locator.skins.character(graph, skin).unwrap_or(skin);
        self.count_on(character, skin, id);
    }

    pub(super) fn count_on(&mut self, character: Handle<Node>, skin: Handle<Node>, id: DecalId) {
        let (cap, is_live) = (self.limits.per_character, |id| self.ledger.get(id).is_some());
        for (id, skin) in self.characters.add(character, (id, skin), cap, is_live) {
            self.take_off(skin, id);
        }
    }
}

impl Laid<'_> {
    /// With the transform from the world to its carrier.
    pub fn anchor(&self, graph: &Graph) -> Result<(Anchor, Affine), Skip> {
        let Site { receiver, contact, point, .. } = *self.site;
        let in_world =
            Anchor { receiver, collider: contact.collider, carrier: Handle::NONE, point };
        if self.request.settings.space == Space::World {
            return Ok((in_world, Affine::identity()));
        }
        let carrier = self.site.bone().unwrap_or(receiver);
        let to_world =
            graph.try_get_node(carrier).map_err(|_| Skip::NoCollider)?.global_transform();
        let from_world = Affine::from(to_world).inverse().ok_or(Skip::NoFace)?;
        Ok((Anchor { carrier, point: from_world.point(point), ..in_world }, from_world))
    }

    pub fn report(&self, id: DecalId) -> PlacedDecal {
        PlacedDecal {
            id,
            receiver: self.site.receiver,
            node: None,
            variant: self.request.variant_index,
            size: self.frame.size,
            position: self.frame.centre,
            normal: self.frame.normal,
            up: self.frame.up,
            mirrored: self.request.mirrored,
            tint: Color::WHITE,
            is_cut_short: false,
        }
    }
}
