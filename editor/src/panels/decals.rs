//! A list of decals as a strip of thumbnails, and the fields of the selected one.

use super::{
    fields::{field, Store},
    look_form::look_fields,
    slots::{browse, slot},
};
use crate::{edits::Responder, model::Model, project::AssetKind, ui::*};
use fyrox_impacts::{AssetRef, DecalEntry, Setting};
use std::rc::Rc;

const THUMBNAIL: f32 = 44.0;

pub(super) fn picture_of(entry: &DecalEntry) -> String {
    match entry {
        DecalEntry::Batched(look) => {
            look.textures().next().map_or_else(String::new, |(_, map)| map.path())
        }
        DecalEntry::Prefab(prefab) => prefab.path(),
    }
}

pub(super) fn decal_fields(
    model: &Model,
    responder: &Responder,
    own: &Setting<Vec<DecalEntry>>,
    folded: &[DecalEntry],
) -> Element {
    let selected = model.selection.decal.min(folded.len().saturating_sub(1));
    let tip = "Each hit picks one of these at random.\nDrop in textures, or prefabs with a Decal or a quad.";
    let strip = field(model, "decals", "Decals", tip).setting(
        (own, Some(folded.to_vec())),
        responder.decals.clone(),
        |list: Option<Vec<_>>, store| strip(responder, list.unwrap_or_default(), selected, store),
    );

    // Editing an inherited entry makes the list the surface's own first.
    let inherited = folded.to_vec();
    let entry = responder.decals.try_to(move |decals| {
        if decals.get().is_none() {
            *decals = Setting::Set(inherited.clone());
        }
        decals.get_mut()?.get_mut(selected)
    });
    let name = |field: &str| format!("decals[{selected}].{field}");
    let is_open = own.get().is_some() || model.selection.expanded == Some("decals");
    let details = match folded.get(selected).filter(|_| is_open) {
        None => Vec::new(),
        Some(DecalEntry::Batched(look)) => {
            let lens = entry.try_to(|entry| match entry {
                DecalEntry::Batched(look) => Some(look),
                DecalEntry::Prefab(_) => None,
            });
            look_fields(model, look, &lens, name)
        }
        Some(DecalEntry::Prefab(prefab)) => {
            let lens = entry.try_to(|entry| match entry {
                DecalEntry::Prefab(prefab) => Some(prefab),
                DecalEntry::Batched(_) => None,
            });
            let field = field(
                model,
                name("prefab"),
                "    Prefab",
                "Pooled nodes with a Decal or a quad mesh",
            );
            vec![field.value(prefab.clone(), lens, required(&[AssetKind::Prefab]))]
        }
    };
    stack([strip, stack(details).faded(own.get().is_none())])
}

fn strip(
    responder: &Responder,
    list: Vec<DecalEntry>,
    selected: usize,
    store: Store<Option<Vec<DecalEntry>>>,
) -> Element {
    let mut tiles: Vec<_> = (list.iter().enumerate())
        .map(|(index, entry)| {
            tile(thumbnail(Some(picture_of(entry)), THUMBNAIL).margin(3.0))
                .name(format!("decals[{index}]"))
                .selected(index == selected)
                .on_click(move |model| {
                    (model.selection.decal, model.selection.expanded) = (index, Some("decals"))
                })
        })
        .collect();
    let is_empty = list.is_empty();
    if is_empty {
        tiles.push(text("None. Drop a texture here").height(THUMBNAIL + 6.0));
    }
    let (adder, dropped, clear) = (responder.clone(), responder.clone(), store.clone());
    let remove = move |model: &mut Model| {
        let others = list.iter().enumerate().filter(|&(index, _)| index != selected);
        let others: Vec<_> = others.map(|(_, entry)| entry.clone()).collect();
        store(model, Some(others).filter(|others| !others.is_empty()));
    };
    let kinds = &[AssetKind::Texture, AssetKind::Prefab];
    let add = browse("Add...", kinds, Rc::new(move |model, path| adder.add_decal(model, path)));
    let none = button("None", move |model| clear(model, None))
        .tip("Leave no decal, whatever the base does");
    let buttons = stack([
        row([add.fill(), none.fill()]),
        button("Remove", remove).enabled(!is_empty).tip("Remove the selected decal"),
    ]);
    panel(Ink::WELL, [row([wrap(tiles).fill(), buttons.span(104.0)])])
        .margin(1.0)
        .on_drop(move |model, path| dropped.add_decal(model, path))
}

/// Clearing it leaves an empty entry, which is listed as a problem.
pub(super) fn required(
    kinds: &'static [AssetKind],
) -> impl FnOnce(AssetRef, Store<AssetRef>) -> Element {
    move |asset, store| {
        slot(kinds)(
            Some(asset),
            Rc::new(move |model, asset| store(model, asset.unwrap_or_default())),
        )
    }
}
