//! Makes the tables, a few surfaces at a time if need be.

use super::{Choice, Playable, Response, Stock, Surface, SurfaceIndex, Tables, Variant};
use crate::{
    class,
    fold::{fold, ROW_ONLY_CLASSES},
    name::{lowercase, IdMap},
    pool::{Prefab, Role},
    resolve::Matcher,
    stores::Stores,
    Name, OverrideRow, RegistryData, SurfaceClass,
};
use fyrox::{fxhash::FxHashMap, scene::sound::SoundBuffer};
use std::{collections::BTreeMap, sync::Arc};

/// The tag that Unity gives to untagged objects, and that imported levels carry over.
const NO_TAG: &str = "untagged";
const LEAST_EFFECT_POOL: u32 = 4;
/// A step ends once it has made this many, which takes about a millisecond.
const RESPONSES_PER_STEP: usize = 256;

pub(crate) struct Compiler {
    pub source: Arc<RegistryData>,
    ids: IdMap<SurfaceIndex>,
    tags: IdMap<SurfaceIndex>,
    classes: IdMap<Name>,
    surfaces: Vec<Surface>,
    /// By the address and length of the authored list, so that its heirs share its no-repeat history.
    lists: FxHashMap<(usize, usize), Arc<Choice<Variant>>>,
    stocks: BTreeMap<(u64, Role), Stock>,
}

impl Compiler {
    /// `source` must be valid.
    pub fn new(source: Arc<RegistryData>) -> Self {
        let mut classes = IdMap::default();
        for class in class::WEAPONS.into_iter().chain(ROW_ONLY_CLASSES) {
            classes.insert_first(class, class.into());
        }
        Self {
            ids: source.ids(),
            source,
            tags: IdMap::default(),
            classes,
            surfaces: Vec::new(),
            lists: FxHashMap::default(),
            stocks: BTreeMap::new(),
        }
    }

    /// Compiles some surfaces, and says whether any are left.
    pub fn step(&mut self, stores: &mut Stores) -> bool {
        let (source, mut responses) = (self.source.clone(), 0);
        for (index, surface) in source.surfaces.iter().enumerate().skip(self.surfaces.len()) {
            if responses >= RESPONSES_PER_STEP {
                return true;
            }
            let is_tag = |tag: &&String| !matches!(lowercase(tag.trim()).as_str(), "" | NO_TAG);
            for tag in surface.tags.iter().filter(is_tag) {
                self.tags.insert_first(tag, SurfaceIndex(index));
            }
            for row in &surface.overrides {
                self.classes.insert_first(&row.class, row.class.trim().into());
            }
            let base_of =
                |s: &&SurfaceClass| source.surfaces.get(self.ids.get(s.base.as_ref()?)?.0);
            let lineage: Vec<_> = std::iter::successors(Some(surface), base_of).collect();
            let compiled = self.surface(stores, &surface.id, &lineage);
            responses += 1 + compiled.by_class.len();
            self.surfaces.push(compiled);
        }
        false
    }

    pub fn finish(mut self, stores: &mut Stores) -> Tables {
        while self.step(stores) {}
        let Self { source, ids, tags, classes, surfaces, stocks, .. } = self;
        let mut cues = IdMap::default();
        for cue in &source.cues {
            let clips = cue.clips.iter().map(|clip| stores.request::<SoundBuffer>(clip));
            cues.insert_first(
                &cue.id,
                Playable { cue: cue.clone(), clips: Choice::new(clips.collect()) },
            );
        }
        Tables {
            stocks: stocks.into_values().collect(),
            default: source.default_surface.as_ref().and_then(|id| ids.get(id).copied()),
            matcher: Matcher::new(&source.surfaces),
            surfaces,
            ids,
            tags,
            classes,
            cues,
            source,
        }
    }

    fn surface(&mut self, stores: &mut Stores, id: &str, lineage: &[&SurfaceClass]) -> Surface {
        let row_only = ROW_ONLY_CLASSES.map(|class| (class.to_owned(), Vec::new()));
        let mut rows: BTreeMap<String, Vec<&OverrideRow>> = row_only.into();
        for row in lineage.iter().flat_map(|surface| &surface.overrides) {
            rows.entry(lowercase(row.class.trim())).or_default().push(row);
        }
        let mut by_class = IdMap::default();
        for (class, rows) in &rows {
            by_class.insert_first(class, self.response(stores, lineage, rows, Some(class)));
        }
        Surface { id: id.trim().into(), plain: self.response(stores, lineage, &[], None), by_class }
    }

    fn response(
        &mut self,
        stores: &mut Stores,
        lineage: &[&SurfaceClass],
        rows: &[&OverrideRow],
        class: Option<&str>,
    ) -> Arc<Response> {
        let folded = fold(lineage, rows, class);
        let decals = self
            .lists
            .entry((folded.decals.as_ptr().addr(), folded.decals.len()))
            .or_insert_with(|| {
                let variants = folded.decals.iter().flat_map(|entry| Variant::all(entry, stores));
                Arc::new(Choice::new(variants.collect()))
            });
        let decals = decals.clone();
        let effect = folded.effect.map(|asset| Prefab::request(asset, stores));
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
