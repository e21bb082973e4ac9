//! Brings the studio's wall to the state that the panel asks for. The runtime only runs forward,
//! so going back, or any edit, clears the wall and plays the same seeded shots again.

use super::{state::PreviewState, studio::Studio};
use crate::model::Model;
use fyrox::{
    asset::{manager::ResourceManager, untyped::ResourceKind},
    core::{algebra::Vector3, log::Log, uuid::Uuid},
    graph::SceneGraph,
    resource::texture::{TextureKind, TexturePixelKind, TextureResource, TextureResourceExtension},
    scene::Scene,
};
use fyrox_impacts::{
    class, same_id, DecalEntry, DecalKind, DecalSettings, DirectDecal, Hit, ImpactSystem, Limits,
    Look, PlacedDecal, PooledHitDecal, RegistryData, Skip, SurfaceClass, SurfaceRegistryResource,
};
use std::sync::Arc;

/// With a huge budget, scrubbing catches up over several frames.
const LATER_HITS_PER_FRAME: u32 = 4000;
/// Long enough for an effect to play.
const SHORTEST_AGE_SPAN: f32 = 3.0;
/// For a prefab that keeps its own size, in metres.
const LIKELY_PREFAB_SIZE: f32 = 0.25;

#[derive(Clone, Copy, Default)]
struct Progress {
    fired: u64,
    shown: usize,
    later: u32,
    age: f32,
}

/// The registry, the surface and the class on show.
struct Subject {
    data: Arc<RegistryData>,
    surface: usize,
    class: String,
}

pub(super) struct Replay {
    system: ImpactSystem,
    subject: Option<Subject>,
    done: Progress,
    /// Shots up to this number have had their effect and sound.
    heard: u64,
    /// Whether a decal is landing late, and so at the wrong time.
    is_waiting: bool,
    /// What later hits leave: nothing to see, but a place in the queue.
    filler: Option<DirectDecal>,
}

impl Replay {
    pub fn new(resources: ResourceManager) -> Self {
        let kind = TextureKind::Rectangle { width: 1, height: 1 };
        let clear = TextureResource::from_bytes(
            Uuid::new_v4(),
            kind,
            TexturePixelKind::RGBA8,
            vec![0; 4],
            ResourceKind::Embedded,
        );
        Self {
            system: ImpactSystem::new(resources),
            subject: None,
            done: Progress::default(),
            heard: 0,
            is_waiting: false,
            filler: clear.map(|clear| DirectDecal {
                size: Some(0.001),
                allowed_edge_overlap: 0.5,
                ..DirectDecal::new(DecalEntry::Batched(Look::new(clear)))
            }),
        }
    }

    pub fn catch_up(&mut self, model: &mut Model, studio: &mut Studio, scene: &mut Scene) {
        let is_new = self.follow_selection(model, studio, scene);
        let has_arrived = self.is_waiting && self.system.scene(scene).is_ready();
        let (limits, class) = (model.data().limits, &model.selection.class);
        let state = &mut model.preview;
        if is_new || has_arrived || self.is_ahead_of(state) {
            self.system.scene(scene).clear();
            self.done =
                Progress { fired: state.fired - state.shots.len() as u64, ..Progress::default() };
            (self.is_waiting, state.skip) = (false, None);
        }

        let unplayed = (state.fired - self.done.fired) as usize;
        for index in state.shots.len().saturating_sub(unplayed)..state.shots.len() {
            self.play_shot(index, state, (class, limits), studio, scene);
        }
        let mut impacts = self.system.scene(scene);
        let behind = Hit::at(studio.elsewhere, Vector3::zeros(), Vector3::z()).class(class);
        let goal = state.later.min(self.done.later + LATER_HITS_PER_FRAME);
        while let (true, Some(filler)) = (self.done.later < goal && !self.is_waiting, &self.filler)
        {
            self.is_waiting = impacts.place_decal(behind, filler) == Err(Skip::Pending);
            self.done.later += 1;
        }
        let age = if self.done.later == state.later { state.age } else { 0.0 };
        impacts.tick(age - std::mem::replace(&mut self.done.age, age));

        let (kind, budget) = match same_id(class, class::FOOTSTEP) {
            true => (DecalKind::Footprint, limits.footprints),
            false => (DecalKind::Impact, limits.decals),
        };
        (state.counts, state.budget) = (impacts.counts(kind), budget);
        studio.bend(scene, age);
        state.is_settled = !state.is_moving() && !self.is_waiting && self.done.later == state.later;
    }

    fn is_ahead_of(&self, state: &PreviewState) -> bool {
        let done = self.done;
        let unplayed = (state.fired - done.fired) as usize;
        let is_cleared = done.shown > 0 && state.shots.len() <= unplayed;
        let is_out_of_order = state.age < done.age || (state.later > done.later && done.age > 0.0);
        is_cleared || state.later < done.later || (unplayed == 0 && is_out_of_order)
    }

    fn play_shot(
        &mut self,
        index: usize,
        state: &mut PreviewState,
        (class, limits): (&str, Limits),
        studio: &Studio,
        scene: &mut Scene,
    ) {
        let Some(&shot) = state.shots.get(index) else {
            return;
        };
        let number = state.fired - (state.shots.len() - index) as u64 + 1;
        let is_live = number > self.heard;
        self.heard = self.heard.max(number);
        self.system.set_plays_sound(is_live && state.plays_sound);
        studio.bend(scene, 0.0);
        let mut impacts = self.system.scene(scene);
        Log::verify(
            impacts
                .set_limits(Limits { effects: if is_live { limits.effects } else { 0 }, ..limits }),
        );
        impacts.tick(shot.delay - self.done.age);
        self.done = Progress { fired: number, shown: self.done.shown + 1, later: 0, age: 0.0 };

        let hit = Hit::at(studio.wall, studio.point(shot.spot), -Vector3::z());
        let swing = if same_id(class, class::FOOTSTEP) {
            Vector3::y()
        } else {
            Vector3::new(-1.0, -0.6, 1.0)
        };
        let surface = self.subject.as_ref().and_then(|s| s.data.surfaces.get(s.surface));
        let hit = hit.class(class).surface(surface.map_or("", |surface| &surface.id));
        let decal = impacts.impact(hit.direction(swing).seed(number)).decal;
        self.is_waiting |= decal == Err(Skip::Pending);
        state.skip = decal.err().filter(|&skip| skip != Skip::Pending);
        state.longest_age =
            state.longest_age.max(decal.map_or(0.0, |decal| prefab_lifetime(scene, &decal)));
    }

    /// Says whether there is something else to show now.
    fn follow_selection(
        &mut self,
        model: &mut Model,
        studio: &mut Studio,
        scene: &mut Scene,
    ) -> bool {
        let (data, selection) = (model.data().clone(), &model.selection);
        let is_shown = |shown: &Subject| {
            Arc::ptr_eq(&shown.data, &data)
                && shown.surface == selection.surface
                && shown.class == selection.class
        };
        if self.subject.as_ref().is_some_and(is_shown) && studio.kind == model.preview.wall {
            return false;
        } else if studio.kind != model.preview.wall {
            studio.build_wall(scene, model.preview.wall);
        }
        let surface = model.surface().cloned().unwrap_or_default();
        let folded = data.fold(&surface, Some(&selection.class));
        let settings = folded.settings;
        let own_size = match folded.decals.first() {
            Some(DecalEntry::Prefab(_)) => LIKELY_PREFAB_SIZE,
            _ => DecalSettings::DEFAULT_SIZE,
        };
        // In steps, so that a small change of size shows as one and not as a closer camera.
        let size = settings.size.unwrap_or(own_size) * settings.size_multiplier * settings.scale.1;
        studio.fit(scene, 0.125 * 3f32.powf((size / 0.125).log(3.0).round()));

        let lifetime =
            settings.lifetime.get().map_or(0.0, |seconds| seconds * settings.lifetime_multiplier);
        let final_fade = 255f32.ln() / data.limits.fade_speed;
        let state = &mut model.preview;
        let looks = folded.decals.iter().filter_map(|entry| match entry {
            DecalEntry::Batched(look) => Some(look),
            DecalEntry::Prefab(_) => None,
        });
        let ageing = looks.clone().flat_map(|look| {
            [look.glow.as_ref().and_then(|g| g.cooling), look.drying.map(|d| d.seconds)]
        });
        state.longest_age =
            ageing.flatten().fold(lifetime.max(final_fade).max(SHORTEST_AGE_SPAN), f32::max);
        state.farthest = looks.filter_map(|look| look.draw_distance).reduce(f32::max);
        state.further = state.further.min(state.farthest.unwrap_or(0.0));
        state.age = state.age.min(state.longest_age);

        self.system.set_registry(SurfaceRegistryResource::new_embedded(
            excerpt(&data, &surface, &selection.class).into(),
        ));
        self.subject =
            Some(Subject { surface: selection.surface, class: selection.class.clone(), data });
        true
    }
}

/// Only what one class on one surface needs, so that a large registry costs an edit nothing.
fn excerpt(data: &RegistryData, surface: &SurfaceClass, class: &str) -> RegistryData {
    let lineage = data.lineage(surface).into_iter().filter(|surface| !surface.id.is_empty());
    let surfaces = lineage.map(|surface| SurfaceClass {
        overrides: surface.row(class).cloned().into_iter().collect(),
        initial_pool_size: Some(0),
        ..surface.clone()
    });
    let cue = data.fold(surface, Some(class)).cue.unwrap_or_default();
    RegistryData {
        surfaces: surfaces.collect(),
        cues: data.cues.iter().filter(|known| same_id(&known.id, cue)).cloned().collect(),
        default_surface: None,
        ..*data
    }
}

fn prefab_lifetime(scene: &Scene, decal: &PlacedDecal) -> f32 {
    let mut nodes = decal.node.into_iter().flat_map(|root| scene.graph.traverse_iter(root));
    let checkout = nodes.find_map(|(_, node)| node.try_get_script::<PooledHitDecal>()?.checkout());
    checkout.and_then(|checkout| checkout.lifetime).unwrap_or(0.0)
}
