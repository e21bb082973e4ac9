//! Folds a surface, its bases and the override rows of one impact class into one answer.

use crate::{
    class, same_id, AssetRef, DecalEntry, OverrideRow, RegistryData, Setting, Space, Spin,
    SurfaceClass, Wrap,
};

const DEFAULT_POOL_SIZE: u32 = 16;

/// Everything about a decal except what it shows. The fields are a [`SurfaceClass`]'s and an
/// [`OverrideRow`]'s, with the defaults filled in.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DecalSettings {
    /// The longer side in metres. With none, it is [`Self::DEFAULT_SIZE`] or a prefab's own.
    pub size: Option<f32>,
    /// Multiplies the size.
    pub size_multiplier: f32,
    /// The least and greatest random factor on the size.
    pub scale: (f32, f32),
    /// Seconds until it is gone. `Inherit` leaves a prefab its own.
    pub lifetime: Setting<f32>,
    /// Multiplies the lifetime.
    pub lifetime_multiplier: f32,
    /// How much of it may hang over an edge.
    pub overlap: f32,
    /// How it is turned.
    pub spin: Spin,
    /// When it bends round corners.
    pub wrap: Wrap,
    /// How many may lie on one spot.
    pub stack_limit: Option<u32>,
    /// Whether newer decals wear it away.
    pub weathering: bool,
    /// What it is fixed to.
    pub space: Space,
}

impl DecalSettings {
    /// The size of a batched decal whose surface sets none, in metres.
    pub const DEFAULT_SIZE: f32 = 0.1;
}

impl Default for DecalSettings {
    fn default() -> Self {
        fold(&[], &[], None).settings
    }
}

/// What a hit of one impact class leaves on one surface.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Folded<'a> {
    /// The decals to pick from.
    pub decals: &'a [DecalEntry],
    /// The effect's prefab.
    pub effect: Option<&'a AssetRef>,
    /// The cue's id.
    pub cue: Option<&'a str>,
    /// How the decal is placed, and how long it stays.
    pub settings: DecalSettings,
    /// Instances of each decal prefab to make ahead.
    pub pool_size: u32,
}

impl RegistryData {
    /// What a hit of `class` leaves on `surface`, with its bases and rows folded in.
    pub fn fold<'a>(&'a self, surface: &'a SurfaceClass, class: Option<&str>) -> Folded<'a> {
        let lineage = self.lineage(surface);
        let rows: Vec<_> = lineage.iter().filter_map(|surface| surface.row(class?)).collect();
        fold(&lineage, &rows, class)
    }
}

/// The classes that take nothing from a surface's own decals, effect and cue.
pub(crate) const ROW_ONLY_CLASSES: [&str; 2] = [class::FOOTSTEP, class::SPLATTER];

/// `surfaces` is a surface and then its bases; `rows` are their rows for `class`, in that order.
pub(crate) fn fold<'a>(
    surfaces: &[&'a SurfaceClass],
    rows: &[&'a OverrideRow],
    class: Option<&str>,
) -> Folded<'a> {
    let is_row_only = class.is_some_and(|class| ROW_ONLY_CLASSES.iter().any(|c| same_id(c, class)));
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
            wrap: nearest(rows, |r| r.wrap).or(nearest(surfaces, |s| s.wrap)).unwrap_or_default(),
            stack_limit: nearest(surfaces, |s| s.stack_limit.decided())
                .and_then(Setting::get)
                .copied(),
            weathering: nearest(surfaces, |s| s.weathering).unwrap_or(true),
            space: nearest(surfaces, |s| s.space).unwrap_or_default(),
        },
        pool_size: nearest(surfaces, |s| s.initial_pool_size).unwrap_or(DEFAULT_POOL_SIZE),
    }
}

fn nearest<'a, S, T>(sources: &[&'a S], field: impl Fn(&'a S) -> Option<T>) -> Option<T> {
    sources.iter().copied().find_map(field)
}
