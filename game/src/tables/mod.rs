//! The registry, compiled into what a hit reads.

mod choice;
mod variant;

pub(crate) use choice::{Choice, Dice};
pub(crate) use variant::{BatchedLook, Variant};

use crate::{
    class,
    fold::{fold, DecalSettings, ROW_ONLY_CLASSES},
    name::{lowercase, IdMap},
    pool::{Prefab, Role},
    resolve::Matcher,
    stores::Stores,
    Cue, DecalEntry, Name, OverrideRow, RegistryData, SurfaceClass,
};
use fyrox::{asset::untyped::UntypedResource, fxhash::FxHashMap, scene::sound::SoundBuffer};
use std::{collections::BTreeMap, sync::Arc};

/// The tag that Unity gives to untagged objects, and that imported levels carry over.
const NO_TAG: &str = "untagged";
const LEAST_EFFECT_POOL: u32 = 4;

/// A surface's place in the registry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SurfaceIndex(pub usize);

/// What one impact class leaves on one surface.
pub(crate) struct Response {
    /// `None` for hits that no row applies to.
    pub class: Option<Name>,
    pub decals: Arc<Choice<Variant>>,
    pub effect: Option<Prefab>,
    pub cue: Option<Name>,
    pub settings: DecalSettings,
}

pub(crate) struct Surface {
    pub id: Name,
    plain: Arc<Response>,
    by_class: IdMap<Arc<Response>>,
}

impl Surface {
    pub fn response(&self, class: Option<&str>) -> &Arc<Response> {
        class.and_then(|class| self.by_class.get(class)).unwrap_or(&self.plain)
    }
}

pub(crate) struct Playable {
    pub cue: Cue,
    pub clips: Choice<Option<UntypedResource>>,
}

/// How many instances of a prefab to have ready.
#[derive(Clone)]
pub(crate) struct Stock {
    pub prefab: Prefab,
    pub role: Role,
    pub count: usize,
}

pub(crate) struct Tables {
    pub source: Arc<RegistryData>,
    pub default: Option<SurfaceIndex>,
    pub ids: IdMap<SurfaceIndex>,
    pub tags: IdMap<SurfaceIndex>,
    pub classes: IdMap<Name>,
    pub matcher: Matcher,
    pub cues: IdMap<Playable>,
    pub stocks: Vec<Stock>,
    surfaces: Vec<Surface>,
}

impl Tables {
    /// `source` must be valid.
    pub fn compile(source: Arc<RegistryData>, stores: &mut Stores) -> Self {
        let (ids, mut tags, mut classes) = (source.ids(), IdMap::default(), IdMap::default());
        for class in class::WEAPONS.into_iter().chain(ROW_ONLY_CLASSES) {
            classes.insert_first(class, class.into());
        }
        for (index, surface) in source.surfaces.iter().enumerate() {
            let is_tag = |tag: &&String| !matches!(lowercase(tag.trim()).as_str(), "" | NO_TAG);
            for tag in surface.tags.iter().filter(is_tag) {
                tags.insert_first(tag, SurfaceIndex(index));
            }
            for row in &surface.overrides {
                classes.insert_first(&row.class, row.class.trim().into());
            }
        }

        let mut cues = IdMap::default();
        for cue in &source.cues {
            let clips = cue.clips.iter().map(|clip| stores.request::<SoundBuffer>(clip));
            let clips = Choice::new(clips.collect());
            cues.insert_first(&cue.id, Playable { cue: cue.clone(), clips });
        }

        let mut compiler =
            Compiler { stores, lists: FxHashMap::default(), stocks: BTreeMap::new() };
        let base_of = |s: &&SurfaceClass| source.surfaces.get(ids.get(s.base.as_ref()?)?.0);
        let surfaces = source.surfaces.iter().map(|surface| {
            let lineage: Vec<_> = std::iter::successors(Some(surface), base_of).collect();
            compiler.surface(&surface.id, &lineage)
        });
        Self {
            surfaces: surfaces.collect(),
            stocks: compiler.stocks.into_values().collect(),
            default: source.default_surface.as_ref().and_then(|id| ids.get(id).copied()),
            matcher: Matcher::new(&source.surfaces),
            ids,
            tags,
            classes,
            cues,
            source,
        }
    }

    pub fn surface(&self, SurfaceIndex(index): SurfaceIndex) -> Option<&Surface> {
        self.surfaces.get(index)
    }
}

struct Compiler<'a> {
    stores: &'a mut Stores,
    /// By the address of the authored list, so that its heirs share its no-repeat history.
    lists: FxHashMap<*const [DecalEntry], Arc<Choice<Variant>>>,
    stocks: BTreeMap<(u64, Role), Stock>,
}

impl Compiler<'_> {
    fn surface(&mut self, id: &str, lineage: &[&SurfaceClass]) -> Surface {
        let row_only = ROW_ONLY_CLASSES.map(|class| (class.to_owned(), Vec::new()));
        let mut rows: BTreeMap<String, Vec<&OverrideRow>> = row_only.into();
        for row in lineage.iter().flat_map(|surface| &surface.overrides) {
            rows.entry(lowercase(row.class.trim())).or_default().push(row);
        }
        let mut by_class = IdMap::default();
        for (class, rows) in &rows {
            by_class.insert_first(class, self.response(lineage, rows, Some(class)));
        }
        Surface { id: id.trim().into(), plain: self.response(lineage, &[], None), by_class }
    }

    fn response(
        &mut self,
        lineage: &[&SurfaceClass],
        rows: &[&OverrideRow],
        class: Option<&str>,
    ) -> Arc<Response> {
        let folded = fold(lineage, rows, class);
        let decals = self.lists.entry(folded.decals).or_insert_with(|| {
            let variants = folded.decals.iter().flat_map(|entry| Variant::all(entry, self.stores));
            Arc::new(Choice::new(variants.collect()))
        });
        let decals = decals.clone();
        let effect = folded.effect.map(|asset| Prefab::request(asset, self.stores));
        for variant in decals.options() {
            if let Variant::Prefab(prefab) = variant {
                self.stock(prefab, Role::Decal, folded.pool_size);
            }
        }
        if let Some(prefab) = &effect {
            self.stock(prefab, Role::Effect, (folded.pool_size / 4).max(LEAST_EFFECT_POOL));
        }
        Arc::new(Response {
            class: class.map(Name::from),
            decals,
            effect,
            cue: folded.cue.map(Name::from),
            settings: folded.settings,
        })
    }

    fn stock(&mut self, prefab: &Prefab, role: Role, count: u32) {
        let stock = self.stocks.entry((prefab.key(), role)).or_insert_with(|| Stock {
            prefab: prefab.clone(),
            role,
            count: 0,
        });
        stock.count = stock.count.max(count as usize);
    }
}
