//! Fields that hold assets.

use super::fields::{Editor, Store};
use crate::{
    model::{Model, OnAsset, Request},
    project::{self, AssetKind},
    ui::*,
};
use fyrox_impacts::AssetRef;
use std::{path::Path, rc::Rc};

/// Hands on assets of these kinds, and refuses others.
pub(super) fn only(
    kinds: &'static [AssetKind],
    action: impl Fn(&mut Model, AssetRef) + 'static,
) -> OnAsset {
    Rc::new(move |model: &mut Model, path: &Path| {
        if AssetKind::of(&model.resources, path).is_some_and(|kind| kinds.contains(&kind)) {
            return action(model, project::reference(&model.resources, path));
        }
        let nouns: Vec<_> = kinds.iter().map(|kind| kind.noun()).collect();
        model.refuse(format!("{} is not {}", project::file_name(path), nouns.join(" or ")));
    })
}

/// Opens the editor's list of the project's assets.
pub(super) fn browse(label: &str, kinds: &'static [AssetKind], action: OnAsset) -> Element {
    button(label, move |model| model.requests.push(Request::Browse(kinds.to_vec(), action.clone())))
}

pub(super) fn remove(action: impl Fn(&mut Model) + 'static) -> Element {
    button("×", action).name("remove").width(LINE - 2.0)
}

pub(super) fn slot(kinds: &'static [AssetKind]) -> impl Editor<Option<AssetRef>> {
    move |asset: Option<AssetRef>, store: Store<Option<AssetRef>>| {
        let clear = store.clone();
        let take = only(kinds, move |model, asset| store(model, Some(asset)));
        let path = asset.map(|asset| asset.path()).filter(|path| !path.is_empty());
        let label = match (&path, kinds.first()) {
            (Some(path), _) => text(project::file_name(path)).tip(path),
            (None, kind) => {
                text(format!("None. Drop {} here", kind.map_or("it", |kind| kind.noun())))
            }
        };
        let content = row([
            thumbnail(path.clone(), LINE - 2.0),
            label.fill(),
            browse("...", kinds, take.clone()).width(LINE),
            remove(move |model| clear(model, None)).enabled(path.is_some()),
        ]);
        panel(Ink::WELL, [content]).margin(1.0).on_drop(move |model, path| take(model, path))
    }
}
