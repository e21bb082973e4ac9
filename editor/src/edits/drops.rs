//! What becomes of an asset that is dropped on a surface or a row.

use super::{cues, free_name, Lens};
use crate::{
    model::Model,
    project::{self, AssetKind},
};
use fyrox::{
    core::futures::executor::block_on,
    resource::model::Model as Prefab,
    scene::{decal::Decal, mesh::Mesh, particle_system::ParticleSystem},
};
use fyrox_impacts::{same_id, AssetRef, Cue, DecalEntry, Look, Setting};
use std::path::Path;

/// A surface or one of its rows: anything with decals, an effect and a cue.
#[derive(Clone)]
pub(crate) struct Responder {
    /// For a cue that has to be made.
    name: String,
    pub decals: Lens<Setting<Vec<DecalEntry>>>,
    pub effect: Lens<Setting<AssetRef>>,
    pub cue: Lens<Setting<String>>,
}

impl Responder {
    pub fn surface(index: usize, id: &str) -> Self {
        let surface = Lens::surface(index);
        Self {
            name: id.to_owned(),
            decals: surface.to(|surface| &mut surface.decals),
            effect: surface.to(|surface| &mut surface.effect),
            cue: surface.to(|surface| &mut surface.cue),
        }
    }

    pub fn row(index: usize, id: &str, class: &str) -> Self {
        let row = Lens::surface(index).row(class);
        Self {
            name: format!("{id}_{class}"),
            decals: row.to(|row| &mut row.decals),
            effect: row.to(|row| &mut row.effect),
            cue: row.to(|row| &mut row.cue),
        }
    }

    /// Puts an asset to the use that suits it.
    pub fn take(&self, model: &mut Model, path: &Path) {
        match AssetKind::of(&model.resources, path) {
            Some(AssetKind::Prefab) if !is_decal_prefab(model, path) => {
                self.effect.setter("Effect")(
                    model,
                    Setting::Set(project::reference(&model.resources, path)),
                )
            }
            _ => self.add_decal(model, path),
        }
    }

    /// Like [`Self::take`], but any prefab is a decal.
    pub fn add_decal(&self, model: &mut Model, path: &Path) {
        let asset = project::reference(&model.resources, path);
        let entry = match AssetKind::of(&model.resources, path) {
            Some(AssetKind::Prefab) => DecalEntry::Prefab(asset),
            Some(AssetKind::Texture) => {
                let beside = |suffixes| map_beside(model, path, suffixes);
                DecalEntry::Batched(Look {
                    normal: beside(&["_normal", "_Normal", "_n", "_N"]),
                    roughness: beside(&["_roughness", "_Roughness"]),
                    metallic: beside(&["_metallic", "_Metallic"]),
                    ..Look::new(asset)
                })
            }
            Some(AssetKind::Sound) => return self.add_clip(model, asset),
            _ => {
                let name = project::file_name(path);
                return model.refuse(format!("{name} is not a texture, a prefab or a sound"));
            }
        };
        let mut place = model.selection.decal;
        self.decals.edit(model, "add a decal", |decals| {
            let mut list = decals.get().cloned().unwrap_or_default();
            place = list.len();
            list.push(entry);
            *decals = Setting::Set(list);
        });
        model.selection.decal = place;
    }

    /// The clip joins its cue if nothing else uses that. Otherwise it gets a cue of its own.
    pub fn add_clip(&self, model: &mut Model, clip: AssetRef) {
        model.edit("add a sound", |data| {
            let named = self.cue.reach(data).and_then(|cue| cue.get().cloned());
            let has_cue = |cues: &[Cue], id: &str| cues.iter().any(|cue| same_id(&cue.id, id));
            let own =
                named.filter(|id| cues::uses(data, id).count() == 1 || !has_cue(&data.cues, id));
            let id = own.unwrap_or_else(|| free_name(&self.name, |id| has_cue(&data.cues, id)));
            match data.cues.iter_mut().find(|cue| same_id(&cue.id, &id)) {
                Some(cue) => cue.clips.push(clip),
                None => data.cues.push(Cue { id: id.clone(), clips: vec![clip], ..Cue::default() }),
            }
            if let Some(cue) = self.cue.reach(data) {
                *cue = Setting::Set(id);
            }
        });
    }
}

/// The map that is named like a colour texture, with one of the usual suffixes.
fn map_beside(model: &Model, texture: &Path, suffixes: &[&str]) -> Option<AssetRef> {
    let (stem, extension) = (texture.file_stem()?.to_str()?, texture.extension()?.to_str()?);
    let mut names = suffixes.iter().map(|suffix| format!("{stem}{suffix}.{extension}"));
    let path =
        names.find_map(|name| Some(texture.with_file_name(name)).filter(|path| path.is_file()))?;
    Some(project::reference(&model.resources, &path))
}

/// One with a `Decal`, or with a mesh and no particles.
fn is_decal_prefab(model: &Model, path: &Path) -> bool {
    let prefab =
        model.resources.try_request::<Prefab>(path).and_then(|prefab| block_on(prefab).ok());
    prefab.is_some_and(|prefab| {
        prefab.state().data_ref().is_some_and(|prefab| {
            let nodes = || prefab.get_scene().graph.linear_iter();
            nodes().any(|node| node.cast::<Decal>().is_some())
                || (nodes().any(|node| node.cast::<Mesh>().is_some())
                    && nodes().all(|node| node.cast::<ParticleSystem>().is_none()))
        })
    })
}
