//! The material step. Fyrox materials have no names, so the names around them stand in.

use super::{MatchKind, MaterialRule, NameSource};
use crate::{
    name::{lowercase, with_lowercase, IdMap},
    registry::normalize_path,
    tables::SurfaceIndex,
    Name, SurfaceClass,
};
use aho_corasick::AhoCorasick;
use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource},
    core::{uuid::Uuid, ImmutableString},
    fxhash::FxHashMap,
    graph::SceneGraph,
    material::MaterialResource,
    scene::{graph::Graph, node::Node},
};
use std::{cmp::Reverse, path::Path};
use strum::VariantArray;

/// An index into [`Patterns::all`], whose order is the registry's.
type PatternId = usize;

/// The best pattern of each [`MatchKind`] for one name.
type Matches = [Option<PatternId>; 3];

struct File {
    path: Option<Name>,
    matches: Matches,
}

#[derive(Default)]
struct Patterns {
    all: Vec<(SurfaceIndex, Name)>,
    assets_by_id: FxHashMap<Uuid, PatternId>,
    assets_by_path: IdMap<PatternId>,
    meshes: IdMap<PatternId>,
    folders: IdMap<PatternId>,
    keywords: Vec<PatternId>,
    automaton: Option<AhoCorasick>,
}

pub(crate) struct Matcher {
    patterns: Patterns,
    files: FxHashMap<Uuid, File>,
    diffuse_slot: ImmutableString,
}

impl Matcher {
    pub fn new(surfaces: &[SurfaceClass]) -> Self {
        Self {
            patterns: Patterns::new(surfaces),
            files: FxHashMap::default(),
            diffuse_slot: "diffuseTexture".into(),
        }
    }

    pub fn find(
        &mut self,
        graph: &Graph,
        mesh: &Node,
        material: &MaterialResource,
        resources: &ResourceManager,
    ) -> Option<(SurfaceIndex, MaterialRule)> {
        let names = self.names(graph, mesh, material, resources);
        for &kind in MatchKind::VARIANTS {
            for &(source, id, ref matches) in &names {
                let found = match (source, kind) {
                    (NameSource::MeshNode, MatchKind::Claim) => {
                        self.patterns.meshes.get(mesh.name()).copied()
                    }
                    (NameSource::MeshNode, MatchKind::Keyword) => {
                        self.patterns.keyword_in(mesh.name())
                    }
                    _ => matches[kind as usize],
                };
                if let Some((surface, pattern)) =
                    found.and_then(|id| self.patterns.all.get(id)).cloned()
                {
                    let file = id.and_then(|id| self.files.get(&id)?.path.clone());
                    return Some((surface, MaterialRule { source, file, kind, pattern }));
                }
            }
        }
        None
    }

    /// The first name that there is.
    pub fn first_name(
        &mut self,
        graph: &Graph,
        mesh: &Node,
        material: &MaterialResource,
        resources: &ResourceManager,
    ) -> Option<(NameSource, Name)> {
        self.names(graph, mesh, material, resources).into_iter().find_map(|(source, id, _)| {
            let name = match source {
                NameSource::MeshNode => Some(mesh.name().trim().into()),
                _ => self.files.get(&id?)?.path.clone(),
            };
            Some((source, name.filter(|name: &Name| !name.is_empty())?))
        })
    }

    /// Each name in the order that they are tried, with the id of its file and what that matches.
    fn names(
        &mut self,
        graph: &Graph,
        mesh: &Node,
        material: &MaterialResource,
        resources: &ResourceManager,
    ) -> [(NameSource, Option<Uuid>, Matches); 4] {
        let (material, diffuse) = {
            let state = material.state();
            let slot = state.data_ref().and_then(|m| m.texture_ref(self.diffuse_slot.clone()));
            let diffuse = slot.and_then(|slot| file_id(slot.value.as_ref()?.as_ref()));
            (state.kind().is_external().then(|| state.resource_uuid()), diffuse)
        };
        // A scene loaded as derived is the model of every node made in it, but names none of them.
        let level = || graph.try_get_node(graph.get_root()).ok()?.resource();
        let model = mesh.root_resource().filter(|model| Some(model) != level().as_ref());
        let model = model.and_then(|model| file_id(model.as_ref()));

        let mut of_file = |id: Option<Uuid>| {
            let read = |&id: &Uuid| self.patterns.read_file(id, resources);
            id.map_or([None; 3], |id| self.files.entry(id).or_insert_with_key(read).matches)
        };
        [
            (NameSource::MaterialFile, material, of_file(material)),
            (NameSource::DiffuseTexture, diffuse, of_file(diffuse)),
            (NameSource::MeshNode, None, [None; 3]),
            (NameSource::ModelFile, model, of_file(model)),
        ]
    }

    /// The engine sends no event when a file is renamed.
    pub fn forget_moved(&mut self, resources: &ResourceManager) {
        self.files.retain(|&id, file| path_of(id, resources) == file.path);
    }
}

impl Patterns {
    fn new(surfaces: &[SurfaceClass]) -> Self {
        let mut this = Self::default();
        let mut keywords = Vec::new();
        for (index, surface) in surfaces.iter().enumerate() {
            let mut add = |text: &str| {
                this.all.push((SurfaceIndex(index), text.into()));
                this.all.len() - 1
            };
            for asset in &surface.assets {
                let pattern = add(&asset.path());
                this.assets_by_path.insert_first(&asset.path(), pattern);
                if let Some(id) = asset.id() {
                    this.assets_by_id.entry(id).or_insert(pattern);
                }
            }
            for name in not_blank(&surface.meshes) {
                this.meshes.insert_first(name, add(name));
            }
            for folder in not_blank(&surface.folders).map(normalize_path) {
                this.folders.insert_first(&folder, add(&folder));
            }
            for keyword in not_blank(&surface.keywords) {
                this.keywords.push(add(keyword));
                keywords.push(lowercase(keyword));
            }
        }
        // Building fails only past two billion states, far more than a registry file can hold.
        this.automaton = AhoCorasick::new(keywords).ok();
        this
    }

    fn read_file(&self, id: Uuid, resources: &ResourceManager) -> File {
        let path = path_of(id, resources);
        let matches = path.as_deref().map_or([None; 3], |text| {
            let path = Path::new(text);
            let claim = self.assets_by_id.get(&id).or(self.assets_by_path.get(text));
            let keyword = path.file_stem().and_then(|stem| self.keyword_in(stem.to_str()?));
            let folder = path.ancestors().skip(1).find_map(|f| self.folders.get(f.to_str()?));
            [claim.copied(), keyword, folder.copied()]
        });
        File { path, matches }
    }

    fn keyword_in(&self, name: &str) -> Option<PatternId> {
        let automaton = self.automaton.as_ref()?;
        let best = with_lowercase(name, |name| {
            let found = automaton.find_overlapping_iter(name);
            found.min_by_key(|found| (Reverse(found.len()), found.pattern()))
        });
        self.keywords.get(best?.pattern().as_usize()).copied()
    }
}

fn not_blank(list: &[String]) -> impl Iterator<Item = &str> {
    list.iter().map(|text| text.trim()).filter(|text| !text.is_empty())
}

fn file_id(resource: &UntypedResource) -> Option<Uuid> {
    let header = resource.lock();
    header.kind.is_external().then_some(header.uuid)
}

fn path_of(id: Uuid, resources: &ResourceManager) -> Option<Name> {
    let path = resources.uuid_to_resource_path(id)?;
    Some(normalize_path(&path.to_string_lossy()).into())
}
