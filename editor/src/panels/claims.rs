//! The names that a surface is recognised by, as chips.

use super::{
    fields::field,
    slots::{browse, only},
};
use crate::{
    edits::Lens,
    model::Model,
    project::{self, AssetKind},
    ui::*,
};
use fyrox_impacts::{same_id, AssetRef, SurfaceClass};

/// A longer list is cut short until it is asked for.
const MOST_CHIPS: usize = 12;
const CLAIMABLE: &[AssetKind] = &[AssetKind::Texture, AssetKind::Material, AssetKind::Prefab];

#[derive(Clone, Copy, PartialEq)]
enum Commas {
    Separate,
    AreText,
}

pub(super) fn claim_fields(
    model: &Model,
    surface: &SurfaceClass,
    lens: &Lens<SurfaceClass>,
) -> Element {
    let texts = |name, label, tip, list: &[String], lens: Lens<Vec<String>>, commas| {
        let adder = lens.clone();
        let add =
            input("", "Type to add", move |model, typed| add_texts(model, &adder, &typed, commas));
        field(model, name, label, tip).showing(chips(model, name, list, String::clone, &lens, add))
    };
    let folders = lens.to(|s| &mut s.folders);
    let dropped = folders.clone();
    stack([
        texts(
            "keywords",
            "Keywords",
            "Parts of the name of a material, texture, mesh or model",
            &surface.keywords,
            lens.to(|s| &mut s.keywords),
            Commas::Separate,
        ),
        texts(
            "tags",
            "Tags",
            "Node tags, such as Enemy",
            &surface.tags,
            lens.to(|s| &mut s.tags),
            Commas::AreText,
        ),
        assets(model, &surface.assets, lens.to(|s| &mut s.assets)),
        texts(
            "meshes",
            "Meshes",
            "Whole names of mesh nodes",
            &surface.meshes,
            lens.to(|s| &mut s.meshes),
            Commas::AreText,
        ),
        texts(
            "folders",
            "Folders",
            "Folders whose materials, textures and models are this surface.\nDrop one here.",
            &surface.folders,
            folders,
            Commas::AreText,
        )
        .on_drop(move |model, path| match path.is_dir() {
            true => add_texts(
                model,
                &dropped,
                &AssetRef::default().moved_to(path).path(),
                Commas::AreText,
            ),
            false => model.refuse(format!("{} is not a folder", project::file_name(path))),
        }),
        texts(
            "aliases",
            "Former ids",
            "Markers and hits that name one of these still find this surface",
            &surface.aliases,
            lens.to(|s| &mut s.aliases),
            Commas::AreText,
        ),
    ])
}

fn assets(model: &Model, list: &[AssetRef], lens: Lens<Vec<AssetRef>>) -> Element {
    let adder = lens.clone();
    let claim = only(CLAIMABLE, move |model, asset| {
        adder.edit(model, "claim an asset", |list| {
            if list.iter().all(|known| known.path() != asset.path()) {
                list.push(asset);
            }
        });
    });
    let label = |asset: &AssetRef| project::file_name(asset.path());
    let chips =
        chips(model, "assets", list, label, &lens, browse("Add...", CLAIMABLE, claim.clone()));
    let tip = "Materials, textures and models that are this surface,\nwhatever their names. Drop them here.";
    field(model, "assets", "Assets", tip)
        .showing(chips)
        .on_drop(move |model, path| claim(model, path))
}

fn chips<T: 'static>(
    model: &Model,
    name: &'static str,
    list: &[T],
    label: impl Fn(&T) -> String,
    lens: &Lens<Vec<T>>,
    adder: Element,
) -> Element {
    let shown = if model.selection.expanded == Some(name) { list.len() } else { MOST_CHIPS };
    let chips = list.iter().enumerate().take(shown).map(|(index, item)| {
        let lens = lens.clone();
        button(&format!("{}  ×", label(item)), move |model| {
            lens.edit(model, &format!("remove from {name}"), |list| {
                _ = list.drain(index..list.len().min(index + 1))
            });
        })
    });
    let more = (list.len() > shown).then(|| {
        button(&format!("{} more...", list.len() - shown), move |model| {
            model.selection.expanded = Some(name)
        })
    });
    row([stack([adder]).span(96.0), wrap(chips.chain(more)).fill()])
}

fn add_texts(model: &mut Model, lens: &Lens<Vec<String>>, typed: &str, commas: Commas) {
    let texts = typed.split(|mark| mark == ',' && commas == Commas::Separate).map(str::trim);
    lens.edit(model, &format!("add {typed}"), |list| {
        for text in texts.filter(|text| !text.is_empty()) {
            if !list.iter().any(|known| same_id(known, text)) {
                list.push(text.to_owned());
            }
        }
    });
}
