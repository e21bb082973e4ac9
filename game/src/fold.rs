//! Folds a surface, its bases and the override rows of one impact class into one answer.

use crate::{class, AssetRef, DecalEntry, OverrideRow, Setting, Space, Spin, SurfaceClass};

const DEFAULT_POOL_SIZE: u32 = 16;

/// Everything about a decal except what it shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DecalSettings {
    pub size: Option<f32>,
    pub size_multiplier: f32,
    pub scale: (f32, f32),
    pub lifetime: Setting<f32>,
    pub lifetime_multiplier: f32,
    pub overlap: f32,
    pub spin: Spin,
    pub weathering: bool,
    pub space: Space,
}

impl Default for DecalSettings {
    fn default() -> Self {
        fold(&[], &[], None).settings
    }
}

pub(crate) struct Folded<'a> {
    pub decals: &'a [DecalEntry],
    pub effect: Option<&'a AssetRef>,
    pub cue: Option<&'a str>,
    pub settings: DecalSettings,
    pub pool_size: u32,
}

/// The classes that take nothing from a surface's own decals, effect and cue.
pub(crate) const ROW_ONLY_CLASSES: [&str; 2] = [class::FOOTSTEP, class::SPLATTER];

/// `surfaces` is a surface and then its bases; `rows` are their rows for `class`, in that order.
pub(crate) fn fold<'a>(
    surfaces: &[&'a SurfaceClass],
    rows: &[&'a OverrideRow],
    class: Option<&str>,
) -> Folded<'a> {
    let is_row_only = class.is_some_and(|class| ROW_ONLY_CLASSES.contains(&class));
    let givers = if is_row_only { &[] } else { surfaces };

    let decals = nearest(rows, |r| r.decals.decided()).or(nearest(givers, |s| s.decals.decided()));
    let effect = nearest(rows, |r| r.effect.decided()).or(nearest(givers, |s| s.effect.decided()));
    let cue = nearest(rows, |r| r.cue.decided()).or(nearest(givers, |s| s.cue.decided()));
    let scale = nearest(rows, |r| r.scale).or(nearest(surfaces, |s| s.scale));
    let spin = nearest(rows, |r| r.spin).or(nearest(surfaces, |s| s.spin));
    let overlap =
        nearest(rows, |r| r.allowed_edge_overlap).or(nearest(surfaces, |s| s.allowed_edge_overlap));

    Folded {
        decals: decals.and_then(Setting::get).map_or(&[], Vec::as_slice),
        effect: effect.and_then(Setting::get),
        cue: cue.and_then(Setting::get).map(|cue| cue.trim()).filter(|cue| !cue.is_empty()),
        settings: DecalSettings {
            size: nearest(surfaces, |s| s.size),
            size_multiplier: nearest(rows, |r| r.size_multiplier).unwrap_or(1.0),
            scale: scale.unwrap_or((1.0, 1.0)),
            lifetime: nearest(surfaces, |s| s.lifetime.decided().copied()).unwrap_or_default(),
            lifetime_multiplier: nearest(rows, |r| r.lifetime_multiplier).unwrap_or(1.0),
            overlap: overlap.unwrap_or(0.25),
            spin: spin.unwrap_or_default(),
            weathering: nearest(surfaces, |s| s.weathering).unwrap_or(true),
            space: nearest(surfaces, |s| s.space).unwrap_or_default(),
        },
        pool_size: nearest(surfaces, |s| s.initial_pool_size).unwrap_or(DEFAULT_POOL_SIZE),
    }
}

fn nearest<'a, S, T>(sources: &[&'a S], field: impl Fn(&'a S) -> Option<T>) -> Option<T> {
    sources.iter().copied().find_map(field)
}
