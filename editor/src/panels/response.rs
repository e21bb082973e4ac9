//! The decals, effect and cue of a surface or a row.

use super::{
    decals::decal_fields,
    fields::{field, Store},
    slots::{browse, only, slot},
};
use crate::{edits::Responder, model::Model, project::AssetKind, ui::*};
use fyrox_impacts::{AssetRef, DecalEntry, Folded, Setting};
use std::rc::Rc;

pub(super) fn response_fields(
    model: &Model,
    responder: &Responder,
    (decals, effect, cue): (&Setting<Vec<DecalEntry>>, &Setting<AssetRef>, &Setting<String>),
    folded: &Folded,
) -> Element {
    let effect = field(
        model,
        "effect",
        "Effect",
        "A prefab that plays once at the point, with +Z out of the wall",
    )
    .setting(
        (effect, folded.effect.cloned()),
        responder.effect.clone(),
        slot(&[AssetKind::Prefab]),
    );
    let tip = "The id of the sound to publish.\nDrop a sound here to make a cue of it.";
    let cue = field(model, "cue", "Cue", tip).setting(
        (cue, folded.cue.map(str::to_owned)),
        responder.cue.clone(),
        |id, store| cue_picker(model, responder, id, store),
    );
    stack([decal_fields(model, responder, decals, folded.decals), effect, cue])
}

fn cue_picker(
    model: &Model,
    responder: &Responder,
    id: Option<String>,
    store: Store<Option<String>>,
) -> Element {
    let cues = model.data().cues.iter().map(|cue| (&*cue.id, Some(Some(cue.id.clone()))));
    let (pick, responder) = (store.clone(), responder.clone());
    let add_clip = only(&[AssetKind::Sound], move |model, clip| responder.add_clip(model, clip));
    let typed = move |model: &mut Model, id: String| {
        store(model, Some(id.trim().to_owned()).filter(|id| !id.is_empty()))
    };
    let add_dropped = Rc::clone(&add_clip);
    row([
        input(id.as_deref().unwrap_or_default(), "None. Drop a sound here", typed).fill(),
        choice([("(none)", Some(None))].into_iter().chain(cues), &None, move |model, id| {
            pick(model, id.flatten())
        })
        .width(LINE + 4.0),
        browse("...", &[AssetKind::Sound], add_clip).width(LINE),
    ])
    .on_drop(move |model, path| add_dropped(model, path))
}
