//! The way of a hit: land, resolve, fold, then decal, effect and cue.

use super::{placing::Means, SceneImpacts, SceneState};
use crate::{
    geometry::Contact,
    hit::{Landing, Spot, Target},
    place::{Gate, Request},
    pool::Role,
    resolve::resolve,
    stores::Stores,
    tables::{Choice, Dice, Response, Tables, Variant},
    CueEvent, DecalId, DirectDecal, Footstep, Hit, PlacedDecal, Report, Resolution, Skip, Step,
};
use fyrox::{core::algebra::Vector3, scene::graph::Graph};
use std::sync::Arc;

/// A blast's further face is left to its first decal if it is within this part of that one's size.
const WRAPPED_OVER: f32 = 0.4;

/// A hit that has found its place and its surface.
struct Struck {
    landing: Landing,
    contact: Contact,
    resolution: Resolution,
    response: Arc<Response>,
}

impl SceneImpacts<'_> {
    /// Leaves the decal, effect and cue that the registry gives for a hit.
    pub fn impact(&mut self, hit: Hit) -> Report {
        self.try_impact(&hit).unwrap_or_else(Report::from)
    }

    /// Leaves the print, effect and cue that the registry gives for a footstep.
    pub fn footstep(&mut self, step: Footstep) -> Report {
        self.impact(step.0)
    }

    /// Finds the surface of a hit, and leaves nothing: for hearing, ricochets and the like.
    pub fn resolve(&mut self, hit: Hit) -> Result<Resolution, Skip> {
        let tables = self.registry.tables_mut().ok_or(Skip::NoRegistry)?;
        Ok(self.state.strike(&self.scene.graph, tables, self.stores, &hit)?.resolution)
    }

    /// Places the given decal, with no registry and whatever the markers say.
    pub fn place_decal(&mut self, hit: Hit, decal: &DirectDecal) -> Result<PlacedDecal, Skip> {
        let Self { scene, state, stores, .. } = self;
        if let Err(error) = decal.validate() {
            stores.problems.report(&error.field, || format!("a direct decal is refused: {error}"));
            return Err(Skip::BadInput);
        }
        let landing = Landing::find(&scene.graph, &hit, &mut state.locator, &mut stores.trees)?;
        state.refuse_repeat(&hit)?;
        let variants = Choice::new(Variant::all(&decal.entry, stores));
        let mut dice = Dice::new(hit.seed, &mut stores.rng);
        let mut place = |spot, first: Option<&PlacedDecal>| {
            let contact = state.contact(&scene.graph, stores, spot, &hit);
            let (index, variant) =
                variants.pick(&mut dice.clone(), |_| true).ok_or(Skip::MissingAsset)?;
            let mut request = Request::roll(
                (index, variant.clone()),
                decal.settings(),
                &hit,
                decal.mirrored_foot,
                &mut dice,
            );
            request.joins = joined(first, &request, spot.point)?;
            state.place_or_queue(&mut Means { scene, stores, tables: None }, contact, request)
        };
        let placed = place(landing.spot, None);
        for spot in landing.others {
            let _ = place(spot, placed.as_ref().ok());
        }
        placed
    }

    /// Places the given footprint, with no registry and whatever the markers say.
    pub fn place_footprint(
        &mut self,
        step: Footstep,
        print: &DirectDecal,
    ) -> Result<PlacedDecal, Skip> {
        self.place_decal(step.0, print)
    }

    fn try_impact(&mut self, hit: &Hit) -> Result<Report, Skip> {
        let Self { scene, state, stores, .. } = self;
        let tables = self.registry.tables_mut().ok_or(Skip::NoRegistry)?;
        let struck = state.strike(&scene.graph, tables, stores, hit)?;
        state.refuse_repeat(hit)?;
        let mut dice = Dice::new(hit.seed, &mut stores.rng);
        let Struck { contact, resolution, response, .. } = &struck;

        let means = &mut Means { scene, stores, tables: Some(tables) };
        let decal = state.mark(means, (hit, &struck), None, &mut dice.fork());
        let (effect_dice, sound_dice) = (&mut dice.fork(), &mut dice.fork());
        let effect = response.effect.as_ref().ok_or(Skip::NoneAuthored).and_then(|prefab| {
            let blueprint = stores.blueprint(prefab, Role::Effect)?;
            let cap = state.limits.effects as usize;
            state.effects.spawn(scene, &mut state.pools, &blueprint, contact, cap, effect_dice)
        });

        if let Some(cue) = &response.cue {
            let event = || CueEvent {
                cue: cue.clone(),
                surface: resolution.surface.clone(),
                class: hit
                    .class
                    .map(|c| tables.classes.get(c).cloned().unwrap_or_else(|| c.into())),
                collider: contact.collider,
                point: contact.point,
                normal: contact.normal,
            };
            self.subscribers.send(event);
            state.listeners.send(&scene.graph, event);
            if let Some(playable) = self.plays_sound.then(|| tables.cues.get(cue)).flatten() {
                let cap = state.limits.voices as usize;
                let home = state.player.home(&mut scene.graph, &state.pools);
                state.player.play(&mut scene.graph, home, &event(), playable, cap, sound_dice);
            }
        }
        let cue = response.cue.clone().ok_or(Skip::NoneAuthored);
        for &spot in &struck.landing.others {
            // Each further face of a blast has its own surface and gates, and no report.
            let _ = self.mark_further(hit, spot, decal.as_ref().ok(), &mut dice);
        }
        Ok(Report { surface: Ok(struck.resolution), decal, effect, cue })
    }

    fn mark_further(
        &mut self,
        blast: &Hit,
        spot: Spot,
        first: Option<&PlacedDecal>,
        dice: &mut Dice,
    ) -> Result<PlacedDecal, Skip> {
        let Self { scene, state, stores, .. } = self;
        let tables = self.registry.tables_mut().ok_or(Skip::NoRegistry)?;
        let hit = Hit { target: Target::On(spot), direction: None, ..*blast };
        let struck = state.strike(&scene.graph, tables, stores, &hit)?;
        state.mark(
            &mut Means { scene, stores, tables: Some(tables) },
            (blast, &struck),
            first,
            dice,
        )
    }
}

/// The decal that a blast's further face is a part of. It fails if that covers the face already.
fn joined(
    first: Option<&PlacedDecal>,
    request: &Request,
    point: Vector3<f32>,
) -> Result<Option<DecalId>, Skip> {
    match first
        .filter(|first| first.node.is_none() && matches!(request.variant, Variant::Batched(_)))
    {
        Some(first)
            if request.wraps
                && first.position.metric_distance(&point) < first.size * WRAPPED_OVER =>
        {
            Err(Skip::NothingThere)
        }
        first => Ok(first.map(|first| first.id)),
    }
}

impl SceneState {
    fn contact(&mut self, graph: &Graph, stores: &mut Stores, spot: Spot, hit: &Hit) -> Contact {
        // For a step or a blast, the direction only turns the picture.
        let travels = matches!(hit.target, Target::On(_) | Target::Behind { .. });
        self.locator.locate(graph, &mut stores.trees, spot, hit.direction.filter(|_| travels))
    }

    fn refuse_repeat(&mut self, hit: &Hit) -> Result<(), Skip> {
        match self.steps.is_repeat(hit, self.now()) {
            true => Err(Skip::RepeatedStep),
            false => Ok(()),
        }
    }

    /// Leaves `self.chain` traced from the contact that it returns.
    fn strike(
        &mut self,
        graph: &Graph,
        tables: &mut Tables,
        stores: &mut Stores,
        hit: &Hit,
    ) -> Result<Struck, Skip> {
        let landing = Landing::find(graph, hit, &mut self.locator, &mut stores.trees)?;
        let mut contact = self.contact(graph, stores, landing.source.unwrap_or(landing.spot), hit);
        self.chain.trace(graph, &contact);
        let (index, resolution) =
            resolve(graph, tables, stores, &self.chain, &contact, hit.surface)?;
        if landing.source.is_some() {
            contact = self.contact(graph, stores, landing.spot, hit);
            self.chain.trace(graph, &contact);
        }
        let response = tables.surface(index).ok_or(Skip::NoSurface)?.response(hit.class).clone();
        Ok(Struck { landing, contact, resolution, response })
    }

    /// Passes the gates, picks a variant and places it. `first` is the blast's first decal.
    fn mark(
        &mut self,
        means: &mut Means,
        (hit, struck): (&Hit, &Struck),
        first: Option<&PlacedDecal>,
        dice: &mut Dice,
    ) -> Result<PlacedDecal, Skip> {
        let tables = means.tables.as_deref().ok_or(Skip::NoRegistry)?;
        let (step, response @ Response { decals, .. }) =
            (struck.resolution.step, &*struck.response);
        if !self.chain.allows_decals(&means.scene.graph) {
            return Err(Skip::MarkerForbids);
        } else if (step == Step::Default || hit.class.is_none())
            && !tables.source.fallback_allows_decals
        {
            return Err(Skip::FallbackForbids);
        } else if decals.options().is_empty() {
            return Err(Skip::NoneAuthored);
        }
        let picked = decals.pick(dice, |variant| variant.is_usable(means.stores));
        let (index, variant) = picked.ok_or(Skip::MissingAsset)?;
        let mirrored_foot = tables.source.mirrored_foot;
        let mut request =
            Request::roll((index, variant.clone()), response.settings, hit, mirrored_foot, dice);
        request.joins = joined(first, &request, struck.contact.point)?;
        // Where the surface is not the receiver's own, a neighbour's has no say either.
        if step != Step::Override && struck.landing.source.is_none() {
            request.gate = Gate::Surface(response.class.clone());
        }
        let placed = self.place_or_queue(means, struck.contact, request);
        if matches!(placed, Ok(_) | Err(Skip::Pending)) {
            decals.remember(index, dice);
        }
        placed
    }
}
