//! The rules that a registry must keep, whether it was typed or built in code.

use super::{
    locate::Segment, ranges::*, Cue, DecalEntry, Limits, Look, OverrideRow, RegistryData,
    RegistryError, Setting, SurfaceClass,
};
use crate::{lifecycle::Budget, name::IdMap, DirectDecal};
use std::{fmt::Display, ops::RangeInclusive};

const MAX_SURFACES: usize = 1024;
const MAX_CLASSES: usize = 128;
const MAX_BASE_DEPTH: usize = 32;
/// Entries of all decal lists together, with a sheet counted by its frames.
const MAX_VARIANTS: usize = 1 << 18;

/// A broken rule, and the way to the field that broke it.
pub(super) struct Fault {
    pub path: Vec<Segment>,
    message: String,
}

type Checked = Result<(), Fault>;

impl From<Fault> for RegistryError {
    fn from(fault: Fault) -> Self {
        let segments = fault.path.iter().map(|segment| match segment {
            Segment::Field(name) => format!(".{name}"),
            Segment::Index(index) => format!("[{index}]"),
        });
        let field: String = segments.collect();
        Self { field: field.trim_start_matches('.').to_owned(), ..Self::new(fault.message) }
    }
}

impl RegistryData {
    /// Checks ids, bases and ranges. Parsing does this itself.
    pub fn validate(&self) -> Result<(), RegistryError> {
        Ok(self.check()?)
    }

    pub(super) fn check(&self) -> Checked {
        field("limits", self.limits.check())?;
        field("surfaces", at_most(self.surfaces.len(), MAX_SURFACES, "surfaces"))?;

        let mut ids = IdMap::default();
        let mut classes = IdMap::default();
        each("surfaces", &self.surfaces, |surface| {
            field("id", unique(&mut ids, &surface.id, surface))?;
            each("aliases", &surface.aliases, |id| unique(&mut ids, id, surface))?;
            each("overrides", &surface.overrides, |row| {
                classes.insert_first(&row.class, ());
                field("class", at_most(classes.len(), MAX_CLASSES, "impact classes"))
            })?;
            surface.check()
        })?;
        field("surfaces", at_most(self.variant_count(), MAX_VARIANTS, "decal variants"))?;
        each("surfaces", &self.surfaces, |s| field("base", bases_end(s, &ids)))?;
        if let Some(id) = &self.default_surface {
            field("default_surface", known(id, &ids))?;
        }

        let mut cues = IdMap::default();
        each("cues", &self.cues, |cue| {
            field("id", unique(&mut cues, &cue.id, ()))?;
            cue.check()
        })
    }

    fn variant_count(&self) -> usize {
        let lists = self.surfaces.iter().flat_map(|surface| {
            surface.overrides.iter().map(|row| &row.decals).chain([&surface.decals])
        });
        let frames = |entry: &DecalEntry| match entry {
            DecalEntry::Batched(Look { sheet: Some((columns, rows)), .. }) => columns * rows,
            _ => 1,
        };
        lists.filter_map(Setting::get).flatten().map(|entry| frames(entry) as usize).sum()
    }
}

impl Limits {
    /// Checks that each limit is in its range.
    pub fn validate(&self) -> Result<(), RegistryError> {
        Ok(self.check()?)
    }

    fn check(&self) -> Checked {
        field("decals", budget(&self.decals))?;
        field("footprints", budget(&self.footprints))?;
        within("fade_speed", Some(self.fade_speed), FADE_SPEED)?;
        within("per_character", Some(self.per_character), NODE_COUNT)?;
        within("effects", Some(self.effects), NODE_COUNT)?;
        within("voices", Some(self.voices), NODE_COUNT)
    }
}

impl DirectDecal {
    /// Checks that each setting is in its range.
    pub fn validate(&self) -> Result<(), RegistryError> {
        within("size", self.size, SIZE)?;
        within("lifetime", self.lifetime.get().copied(), LIFETIME)?;
        placement(Some(self.scale), Some(self.allowed_edge_overlap))?;
        within("stack_limit", self.stack_limit, STACK)?;
        Ok(field("entry", entry(&self.entry))?)
    }
}

impl SurfaceClass {
    fn check(&self) -> Checked {
        decals(&self.decals)?;
        within("size", self.size, SIZE)?;
        within("lifetime", self.lifetime.get().copied(), LIFETIME)?;
        placement(self.scale, self.allowed_edge_overlap)?;
        within("stack_limit", self.stack_limit.get().copied(), STACK)?;
        within("initial_pool_size", self.initial_pool_size, NODE_COUNT)?;
        let mut classes = IdMap::default();
        each("overrides", &self.overrides, |row| {
            field("class", unique(&mut classes, &row.class, ()))?;
            row.check()
        })
    }
}

impl OverrideRow {
    fn check(&self) -> Checked {
        decals(&self.decals)?;
        within("size_multiplier", self.size_multiplier, FACTOR)?;
        within("lifetime_multiplier", self.lifetime_multiplier, FACTOR)?;
        placement(self.scale, self.allowed_edge_overlap)
    }
}

impl Cue {
    fn check(&self) -> Checked {
        within("gain", Some(self.gain), GAIN)?;
        span("pitch", Some(self.pitch), PITCH)?;
        within("radius", Some(self.radius), RADIUS)
    }
}

fn budget(budget: &Budget) -> Checked {
    within("decal_limit", Some(budget.decal_limit), DECAL_COUNT)?;
    within("weathered_limit", Some(budget.weathered_limit), DECAL_COUNT)?;
    within("hard_cap", budget.hard_cap, HARD_CAP)
}

fn placement(scale: Option<(f32, f32)>, overlap: Option<f32>) -> Checked {
    span("scale", scale, FACTOR)?;
    within("allowed_edge_overlap", overlap, OVERLAP)
}

fn decals(list: &Setting<Vec<DecalEntry>>) -> Checked {
    list.get().map_or(Ok(()), |list| each("decals", list, entry))
}

fn entry(entry: &DecalEntry) -> Checked {
    let DecalEntry::Batched(look) = entry else {
        return Ok(());
    };
    let metallic = within("metallic", look.finish.map(|f| f.metallic), UNIT);
    let roughness = within("roughness", look.finish.map(|f| f.roughness), UNIT);
    field("finish", metallic.and(roughness))?;
    within("sheet", look.sheet.map(|(columns, _)| columns), SHEET)?;
    within("sheet", look.sheet.map(|(_, rows)| rows), SHEET)?;
    field("glow", within("cooling", look.glow.as_ref().and_then(|g| g.cooling), LIFETIME))?;
    field("drying", within("seconds", look.drying.map(|d| d.seconds), LIFETIME))?;
    field("drying", within("roughness", look.drying.map(|d| d.roughness), UNIT))?;
    within("draw_distance", look.draw_distance, DISTANCE)
}

fn bases_end(start: &SurfaceClass, ids: &IdMap<&SurfaceClass>) -> Checked {
    start.base.as_ref().map_or(Ok(()), |id| known(id, ids))?;
    let bases = std::iter::successors(Some(start), |s| ids.get(s.base.as_ref()?).copied());
    let mut seen: Vec<&str> = Vec::new();
    for surface in bases {
        let again = seen.contains(&surface.id.as_str());
        seen.push(&surface.id);
        if again {
            return fault(format!("the bases form a cycle: {}", seen.join(" -> ")));
        }
        at_most(seen.len() - 1, MAX_BASE_DEPTH, "levels of bases")?;
    }
    Ok(())
}

fn known<T>(id: &str, ids: &IdMap<T>) -> Checked {
    match ids.get(id) {
        Some(_) => Ok(()),
        None => fault(format!("no surface has the id {id:?}")),
    }
}

fn unique<T>(ids: &mut IdMap<T>, id: &str, value: T) -> Checked {
    if id.trim().is_empty() {
        fault("an id is needed here".to_owned())
    } else if !ids.insert_first(id, value) {
        fault(format!("duplicate id {id:?} (ids ignore case)"))
    } else {
        Ok(())
    }
}

fn at_most(count: usize, limit: usize, things: &str) -> Checked {
    if count > limit {
        return fault(format!("more than the limit of {limit} {things}"));
    }
    Ok(())
}

fn within<T>(name: &'static str, value: Option<T>, range: RangeInclusive<T>) -> Checked
where
    T: PartialOrd + Display,
{
    let (least, most) = (range.start(), range.end());
    match value.filter(|value| !range.contains(value)) {
        Some(value) => field(name, fault(format!("{value} is outside {least} to {most}"))),
        None => Ok(()),
    }
}

fn span(name: &'static str, span: Option<(f32, f32)>, range: RangeInclusive<f32>) -> Checked {
    let Some((least, most)) = span else {
        return Ok(());
    };
    within(name, Some(least), range.clone())?;
    within(name, Some(most), range)?;
    if least > most {
        return field(name, fault(format!("the least, {least}, is above the greatest, {most}")));
    }
    Ok(())
}

fn each<'a, T>(
    name: &'static str,
    list: &'a [T],
    mut check: impl FnMut(&'a T) -> Checked,
) -> Checked {
    let mut items = list.iter().enumerate();
    field(name, items.try_for_each(|(i, item)| under(Segment::Index(i), check(item))))
}

fn field(name: &'static str, checked: Checked) -> Checked {
    under(Segment::Field(name), checked)
}

fn under(segment: Segment, checked: Checked) -> Checked {
    checked.map_err(|mut fault| {
        fault.path.insert(0, segment);
        fault
    })
}

fn fault(message: String) -> Checked {
    Err(Fault { path: Vec::new(), message })
}
