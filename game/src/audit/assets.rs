//! Assets that are missing, or no good for their use.

use super::{Audit, Leavings, Place, Severity};
use crate::{
    assets::{request_path, AssetKind},
    batch::texture_flaw,
    pool::flaw,
    AssetRef, DecalEntry, RegistryData, Role,
};
use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource},
    fxhash::FxHashMap,
    resource::{model::Model, texture::Texture},
    scene::sound::SoundBuffer,
};
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Use {
    Texture,
    Prefab(Role),
    Clip,
    Claim,
}

type Verdict = Result<(), (Severity, String)>;

impl Audit<'_> {
    pub(super) async fn assets(&mut self, resources: &ResourceManager) {
        let mut verdicts: FxHashMap<_, Verdict> = FxHashMap::default();
        for (place, field, asset, used_as) in uses(self.registry) {
            let key = (asset.to_string(), used_as);
            let verdict = match verdicts.get(&key) {
                Some(known) => known.clone(),
                None => judge(asset, used_as, resources).await,
            };
            if let Err((severity, what)) = &verdict {
                self.report(*severity, place, &field, what);
            }
            verdicts.insert(key, verdict);
        }
    }
}

fn uses(registry: &RegistryData) -> Vec<(Place, String, &AssetRef, Use)> {
    let mut all = Vec::new();
    for Leavings { place, decals, effect, .. } in registry.leavings() {
        for (index, entry) in decals.iter().enumerate() {
            let field = |name| format!("decals[{index}].{name}");
            match entry {
                DecalEntry::Prefab(prefab) => {
                    all.push((place, field("prefab"), prefab, Use::Prefab(Role::Decal)))
                }
                DecalEntry::Batched(look) if look.textures().next().is_none() => {
                    all.push((place, field("texture"), &look.texture, Use::Texture))
                }
                DecalEntry::Batched(look) => all
                    .extend(look.textures().map(|(name, t)| (place, field(name), t, Use::Texture))),
            }
        }
        all.extend(effect.map(|e| (place, "effect".to_owned(), e, Use::Prefab(Role::Effect))));
    }
    for (index, surface) in registry.surfaces.iter().enumerate() {
        let place = Place::Surface(index);
        all.extend(surface.assets.iter().map(|a| (place, "assets".to_owned(), a, Use::Claim)));
    }
    for (index, cue) in registry.cues.iter().enumerate() {
        let clips = cue.clips.iter().enumerate();
        all.extend(
            clips.map(|(i, clip)| (Place::Cue(index), format!("clips[{i}]"), clip, Use::Clip)),
        );
    }
    all
}

async fn judge(asset: &AssetRef, used_as: Use, resources: &ResourceManager) -> Verdict {
    let path = asset.followed(resources).path();
    let (noun, severity) = match used_as {
        Use::Texture => (Texture::NOUN, Severity::Error),
        Use::Prefab(_) => (Model::NOUN, Severity::Error),
        Use::Clip => (SoundBuffer::NOUN, Severity::Error),
        Use::Claim => ("claimed asset", Severity::Warning),
    };
    let fault = |severity, why: &str| (severity, format!("the {noun} {path:?} {why}"));

    let resource = match asset.resource() {
        Some(resource) => resource.clone(),
        None if path.is_empty() => return Err((severity, format!("an entry has no {noun}"))),
        None if !resources.resource_io().is_file(Path::new(&path)).await => {
            return Err(fault(severity, "is missing"))
        }
        None if used_as == Use::Claim => return Ok(()),
        None => request_path(resources, Path::new(&path)).map_err(|why| fault(severity, why))?,
    };
    let resource: UntypedResource =
        resource.await.map_err(|error| fault(severity, &format!("did not load: {error}")))?;
    let is_right_type = match used_as {
        Use::Texture => {
            let is_texture = resource.try_cast::<Texture>().is_some();
            if let Some(why) = is_texture.then(|| texture_flaw(&resource)).flatten() {
                return Err(fault(severity, &why));
            }
            is_texture
        }
        Use::Clip => resource.try_cast::<SoundBuffer>().is_some(),
        Use::Claim => true,
        Use::Prefab(role) => {
            let model = resource.try_cast::<Model>();
            if let Some((severity, why)) = model.as_ref().and_then(|model| flaw(model, role)) {
                return Err(fault(severity, &why));
            }
            model.is_some()
        }
    };
    is_right_type.then_some(()).ok_or_else(|| fault(severity, "is another type of asset"))
}
