//! The way of a hit: land, resolve, fold, then decal, effect and cue.

use super::{SceneImpacts, SceneState};
use crate::{
    geometry::Contact,
    hit::{Landing, Spot, Target},
    place::Request,
    pool::Role,
    resolve::resolve,
    stores::Stores,
    tables::{Dice, Response, SurfaceIndex, Tables, Variant},
    CueEvent, DirectDecal, Footstep, Hit, PlacedDecal, Report, Resolution, Skip, Step,
};
use fyrox::scene::{graph::Graph, Scene};

/// A hit that has found its place and its surface.
struct Struck {
    landing: Landing,
    contact: Contact,
    index: SurfaceIndex,
    resolution: Resolution,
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
        let landing = Landing::find(&scene.graph, &hit, |spot| {
            state.contact(&scene.graph, stores, spot, &hit)
        })?;
        state.refuse_repeat(&hit)?;
        let variant = Variant::new(&decal.entry, stores);
        let mut dice = Dice::new(hit.seed, &mut stores.rng);
        let mut place = |spot| {
            let contact = state.contact(&scene.graph, stores, spot, &hit);
            let request = Request::roll(
                (0, variant.clone()),
                decal.settings(),
                &hit,
                decal.mirrored_foot,
                &mut dice,
            );
            state.place_or_queue(scene, stores, contact, request)
        };
        let placed = place(landing.spot);
        for spot in landing.others {
            let _ = place(spot);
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
        let tables = &*tables;
        let response = tables.surface(struck.index).ok_or(Skip::NoSurface)?.response(hit.class);
        let mut dice = Dice::new(hit.seed, &mut stores.rng);
        let Struck { contact, resolution, .. } = &struck;

        let decal = state.mark(scene, stores, (tables, response), (hit, &struck), &mut dice.fork());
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
                state.player.play(
                    &mut scene.graph,
                    state.canvas,
                    &event(),
                    playable,
                    cap,
                    sound_dice,
                );
            }
        }
        let cue = response.cue.clone().ok_or(Skip::NoneAuthored);
        for &spot in &struck.landing.others {
            // Each further face of a blast has its own surface and gates, and no report.
            let _ = self.mark_only(&Hit { target: Target::On(spot), ..*hit }, &mut dice);
        }
        Ok(Report { surface: Ok(struck.resolution), decal, effect, cue })
    }

    fn mark_only(&mut self, hit: &Hit, dice: &mut Dice) -> Result<PlacedDecal, Skip> {
        let tables = self.registry.tables_mut().ok_or(Skip::NoRegistry)?;
        let struck = self.state.strike(&self.scene.graph, tables, self.stores, hit)?;
        let response = tables.surface(struck.index).ok_or(Skip::NoSurface)?.response(hit.class);
        self.state.mark(self.scene, self.stores, (tables, response), (hit, &struck), dice)
    }
}

impl SceneState {
    fn contact(&mut self, graph: &Graph, stores: &mut Stores, spot: Spot, hit: &Hit) -> Contact {
        self.locator.locate(graph, &mut stores.trees, spot, hit.direction)
    }

    fn refuse_repeat(&mut self, hit: &Hit) -> Result<(), Skip> {
        match self.steps.is_repeat(hit, self.decals.ledger.now()) {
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
        let landing = Landing::find(graph, hit, |spot| self.contact(graph, stores, spot, hit))?;
        let mut contact = self.contact(graph, stores, landing.source.unwrap_or(landing.spot), hit);
        self.chain.trace(graph, &contact);
        let (index, resolution) =
            resolve(graph, tables, stores, &self.chain, &contact, hit.surface)?;
        if landing.source.is_some() {
            contact = self.contact(graph, stores, landing.spot, hit);
            self.chain.trace(graph, &contact);
        }
        Ok(Struck { landing, contact, index, resolution })
    }

    /// Passes the gates, picks a variant and places it.
    fn mark(
        &mut self,
        scene: &mut Scene,
        stores: &mut Stores,
        (tables, response): (&Tables, &Response),
        (hit, struck): (&Hit, &Struck),
        dice: &mut Dice,
    ) -> Result<PlacedDecal, Skip> {
        let is_fallback = struck.resolution.step == Step::Default || hit.class.is_none();
        if !self.chain.allows_decals(&scene.graph) {
            return Err(Skip::MarkerForbids);
        } else if is_fallback && !tables.source.fallback_allows_decals {
            return Err(Skip::FallbackForbids);
        } else if response.decals.options().is_empty() {
            return Err(Skip::NoneAuthored);
        }
        let picked = response.decals.pick(dice, |variant| variant.is_usable(stores));
        let (index, variant) = picked.ok_or(Skip::MissingAsset)?;
        let mirrored_foot = tables.source.mirrored_foot;
        let request =
            Request::roll((index, variant.clone()), response.settings, hit, mirrored_foot, dice);
        let placed = self.place_or_queue(scene, stores, struck.contact, request);
        if matches!(placed, Ok(_) | Err(Skip::Pending)) {
            response.decals.remember(index, dice);
        }
        placed
    }
}
