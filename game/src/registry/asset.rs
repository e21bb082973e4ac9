use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource, Resource, TypedResourceData},
    core::uuid::Uuid,
};
use serde::{Deserialize, Serialize, Serializer};
use std::{fmt, path::Path};

/// A texture, prefab, clip, material or model that the registry names.
///
/// In a file it is a path from the project's root: `"data/hole.png"`. Saving appends the asset's id
/// (`"data/hole.png#<uuid>"`), which finds it again once nothing is left at that path. In code it
/// is made from such a string or from a resource.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "String")]
pub struct AssetRef {
    path: String,
    id: Option<Uuid>,
    resource: Option<UntypedResource>,
}

impl AssetRef {
    /// The path, with forward slashes. Empty for a resource that was given directly.
    pub fn path(&self) -> String {
        normalize_path(&self.path)
    }

    /// The id that the asset has in the project, if known.
    pub fn id(&self) -> Option<Uuid> {
        let of_resource = || self.resource.as_ref().map(UntypedResource::resource_uuid);
        self.id.or_else(of_resource)
    }

    /// The same asset at another path.
    pub fn moved_to(&self, path: &Path) -> Self {
        Self { path: normalize_path(&path.to_string_lossy()), ..self.clone() }
    }

    /// Whether it names nothing.
    pub fn is_empty(&self) -> bool {
        self.path.trim().is_empty() && self.id.is_none() && self.resource.is_none()
    }

    pub(crate) fn resource(&self) -> Option<&UntypedResource> {
        self.resource.as_ref()
    }

    /// The same asset, with the path that its id has now.
    pub(crate) fn followed(&self, resources: &ResourceManager) -> Self {
        match self.id().and_then(|id| resources.uuid_to_resource_path(id)) {
            Some(path) => self.moved_to(&path),
            None => self.clone(),
        }
    }

    /// Finds the asset as loading a registry does. The path wins while a file is there, so that
    /// retyping it is never ignored; otherwise the id leads to where the asset has moved.
    pub async fn locate(&mut self, resources: &ResourceManager) {
        if resources.resource_io().exists(Path::new(&self.path())).await {
            self.identify(resources);
        } else {
            *self = self.followed(resources);
        }
    }

    /// Replaces the id by that of the file at the path.
    pub(crate) fn identify(&mut self, resources: &ResourceManager) {
        let registry = resources.state().resource_registry.clone();
        self.id = registry.lock().path_to_uuid(Path::new(&self.path()));
    }
}

/// Spells a path as the engine does, however it was typed.
pub(crate) fn normalize_path(typed: &str) -> String {
    // A single backslash before one of these letters was read as an escape.
    let escapes = [('\t', "/t"), ('\n', "/n"), ('\r', "/r"), ('\0', "/0")];
    let unescaped = |path: String, (escape, meant)| path.replace(escape, meant);
    let typed = escapes.into_iter().fold(typed.trim().to_owned(), unescaped);
    let root = if typed.starts_with(['/', '\\']) { "/" } else { "" };
    let parts = typed.split(['/', '\\']);
    let parts: Vec<_> = parts.filter(|part| !matches!(*part, "" | ".")).collect();
    format!("{root}{}", parts.join("/"))
}

impl From<&str> for AssetRef {
    fn from(text: &str) -> Self {
        let with_id = text.rsplit_once('#');
        let with_id = with_id.and_then(|(path, id)| Some((path, Some(id.parse().ok()?))));
        let (path, id) = with_id.unwrap_or((text, None));
        Self { path: path.to_owned(), id, resource: None }
    }
}

impl From<String> for AssetRef {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl<T: TypedResourceData> From<Resource<T>> for AssetRef {
    fn from(resource: Resource<T>) -> Self {
        Self { resource: Some(resource.into_untyped()), ..Self::default() }
    }
}

impl fmt::Display for AssetRef {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.path)?;
        self.id().map_or(Ok(()), |id| write!(f, "#{id}"))
    }
}

impl Serialize for AssetRef {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.resource.as_ref().is_some_and(UntypedResource::is_embedded) {
            let message = "an asset exists only in memory; save it to a file first";
            return Err(serde::ser::Error::custom(message));
        }
        serializer.collect_str(self)
    }
}
