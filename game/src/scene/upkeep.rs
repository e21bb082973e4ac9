//! What happens between hits.

use super::{placing::Means, SceneImpacts};
use crate::{pool::Blueprint, tables::Stock, Skip};
use std::sync::Arc;

/// Warm-up is spread over ticks, so that it causes no hitch.
const INSTANCES_PER_TICK: usize = 8;
/// How often spare memory is freed, and caches are checked for dropped or renamed assets.
const SWEEP_SECONDS: f64 = 1.0;
/// The engine rewrites all instances after a reload, either before or after we hear of it.
const RELOAD_TICKS: u8 = 3;

impl SceneImpacts<'_> {
    /// Moves time on by `dt` seconds, unless the scene is disabled.
    ///
    /// [`ImpactPlugin`](crate::ImpactPlugin) calls this. Call it only on a system of your own.
    pub fn tick(&mut self, dt: f32) {
        self.registry.advance(self.stores);
        self.stores.poll();
        let Self { scene, state, stores, .. } = self;
        state.decals.lock().batches.follow(&stores.atlas);
        let graph = &mut scene.graph;
        state.locator.build_ahead(graph, &std::mem::take(&mut state.unseen), &mut stores.trees);
        if !state.is_confined {
            state.take_save(graph);
        }
        let revision = stores.blueprints.revision();
        if std::mem::replace(&mut state.blueprint_revision, revision) != revision {
            state.unsettled_ticks = RELOAD_TICKS;
        }
        if let Some(left) = state.unsettled_ticks.checked_sub(1) {
            state.unsettled_ticks = left;
            state.pools.outdate(graph);
        }
        if !*scene.enabled {
            return;
        }

        let dt = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        let now = state.decals.lock().advance(graph, &mut state.pools, dt);
        state.pools.advance(graph, now);
        state.effects.advance(graph, &mut state.pools, dt);
        state.player.advance(graph, now, state.limits.voices as usize);
        state.land_pending(&mut Means { scene, stores, tables: self.registry.tables_mut() });
        state.decals.lock().update_prefabs(&mut scene.graph, &mut state.pools);

        if now >= state.next_sweep {
            state.next_sweep = now + SWEEP_SECONDS;
            stores.trees.forget_dropped();
            state.decals.lock().trim();
            if let Some(tables) = self.registry.tables_mut() {
                tables.matcher.forget_moved(&stores.assets.resources);
            }
        }
        for _ in 0..INSTANCES_PER_TICK {
            let Some(Ok(blueprint)) = self.understocked() else {
                break;
            };
            self.state.pools.add_idle(self.scene, &blueprint);
        }
    }

    /// Whether loading and warm-up are over, so that the next hit lands at once and instantiates
    /// nothing. It only changes with [`tick`](Self::tick).
    pub fn is_ready(&mut self) -> bool {
        !self.registry.is_loading()
            && self.stores.is_ready()
            && self.state.unseen.is_empty()
            && self.state.pending.is_empty()
            && self.state.unsettled_ticks == 0
            && self.understocked().is_none()
    }

    /// A prefab whose pool is short, or `StillLoading` if only loading ones may be.
    fn understocked(&mut self) -> Option<Result<Arc<Blueprint>, Skip>> {
        let listed = self.registry.tables_mut().map_or(&[][..], |tables| &tables.stocks);
        let mut loading = None;
        for Stock { prefab, role, count } in listed.iter().chain(&self.state.preloads) {
            match self.stores.blueprint(prefab, *role) {
                Ok(blueprint) if self.state.pools.shortfall(&blueprint, *count) > 0 => {
                    return Some(Ok(blueprint))
                }
                Err(Skip::StillLoading) => loading = Some(Err(Skip::StillLoading)),
                _ => {}
            }
        }
        loading
    }
}
