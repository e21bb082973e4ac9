use super::{
    decals::{Body, Decals, Form},
    placing::{Laid, Means},
    SceneState,
};
use crate::{
    batch::Paint,
    geometry::{is_skinned, Affine, Contact, Owner},
    lifecycle::Fade,
    place::{Frame, Gate, Patch, Request, Site, Surroundings},
    resolve::resolve,
    tables::BatchedLook,
    DecalId, DecalSettings, PlacedDecal, Skip, Space, Step,
};
use fyrox::{
    core::color::Color,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use smallvec::SmallVec;

impl SceneState {
    pub(super) fn place_batched(
        &mut self,
        means: &mut Means,
        site: &Site,
        request: &Request,
        look: &BatchedLook,
    ) -> Result<PlacedDecal, Skip> {
        let proportions = look.sprite.cell()?.proportions;
        let frame =
            request.frame(site.point, site.normal, DecalSettings::DEFAULT_SIZE, proportions)?;
        let mut laid = Laid { request, site, frame: Frame { wraps: request.wraps, ..frame } };
        self.survey_for(means, &mut laid)?;

        let graph = &means.scene.graph;
        let mut decals = self.decals.lock();
        let (id, fade) = decals.enter(graph, &laid, self.survey.patches())?;
        let space = request.settings.space;
        if space == Space::World {
            self.survey.freeze(graph);
        }
        let tint = mix(look.tints, request.tint_mix);
        let paint = Paint {
            sprite: &look.sprite,
            style: &look.style,
            tint,
            mirrored: request.mirrored,
            fade,
        };
        let patches = self.survey.patches();
        decals.batches.follow(&means.stores.atlas);
        patches.iter().for_each(|patch| decals.batches.push(id, patch, space, &paint));
        for on_skin in patches.iter().filter(|patch| !patch.bindings.is_empty()) {
            decals.count_on_skin(graph, &self.locator, on_skin.receiver, id);
        }
        decals.mirror(&mut means.scene.graph, &mut self.pools);
        Ok(PlacedDecal { tint, is_cut_short: self.survey.is_cut_short, ..laid.report(id) })
    }

    /// Leaves the decal's patches in `self.survey`, if it passes the edge test.
    fn survey_for(
        &mut self,
        means: &mut Means,
        Laid { request, site, frame }: &mut Laid,
    ) -> Result<(), Skip> {
        let Self { survey, locator, neighbours, chain, .. } = self;
        let Means { scene, stores, tables } = means;
        let graph = &scene.graph;
        survey.lay(&mut Surroundings { graph, locator, trees: &mut stores.trees }, site, frame)?;
        neighbours.clear();
        if survey.may_run_on(site, frame) {
            locator.within(graph, &frame.bounds(&Affine::identity()), neighbours);
        }

        let mut is_allowed = |contact: Contact| {
            chain.trace(graph, &contact);
            let (Gate::Surface(class), Some(tables)) = (&request.gate, tables.as_deref_mut())
            else {
                return chain.allows_decals(graph);
            };
            chain.allows_decals(graph)
                && resolve(graph, tables, stores, chain, &contact, None).is_ok_and(
                    |(index, found)| {
                        let response = tables.surface(index).map(|s| s.response(class.as_deref()));
                        response.is_some_and(|response| !response.decals.options().is_empty())
                            && (found.step != Step::Default || tables.source.fallback_allows_decals)
                    },
                )
        };
        neighbours.retain(|&[collider, mesh]| {
            let is_skin =
                graph.try_get_node(mesh).ok().and_then(Node::cast).is_some_and(is_skinned);
            !survey.covers(mesh)
                && (frame.wraps || is_skin == site.bone().is_some())
                && !Owner::of(graph, request.ignoring).owns(graph, collider)
                && Contact::on_each_material(graph, collider, mesh).any(&mut is_allowed)
        });
        neighbours.sort_unstable_by_key(|&[_, mesh]| mesh);
        neighbours.dedup_by_key(|&mut [_, mesh]| mesh);

        let around = &mut Surroundings { graph, locator, trees: &mut stores.trees };
        neighbours.iter().try_for_each(|&[_, mesh]| survey.run_on_to(around, mesh, frame))?;
        survey.test_edges(around, site, frame, request.settings.overlap)
    }
}

impl Decals {
    /// Enters a surveyed decal in the ledger, or adds its receivers to the one that it joins.
    fn enter(
        &mut self,
        graph: &Graph,
        laid: &Laid,
        patches: &[Patch],
    ) -> Result<(DecalId, Fade), Skip> {
        let receivers = patches.iter().map(|patch| patch.receiver);
        if let Some((id, fade, Form::Batched(known))) = laid.request.joins.and_then(|id| {
            let entry = self.ledger.get_mut(id)?;
            Some((id, entry.fade, &mut entry.body.form))
        }) {
            receivers
                .for_each(|receiver| known.extend(Some(receiver).filter(|r| !known.contains(r))));
            return Ok((id, fade));
        }
        let mut known: SmallVec<_> = receivers.collect();
        known.dedup();
        let body = Body { anchor: laid.anchor(graph)?.0, form: Form::Batched(known) };
        Ok(self.admit(graph, laid, laid.request.admission(None), body))
    }
}

fn mix((from, to): (Color, Color), part: f32) -> Color {
    let channel = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * part + 0.5) as u8;
    Color::from_rgba(
        channel(from.r, to.r),
        channel(from.g, to.g),
        channel(from.b, to.b),
        channel(from.a, to.a),
    )
}
