use crate::Name;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use strum_macros::{Display, IntoStaticStr, VariantArray};

/// Which surface was hit, and how that was decided.
#[derive(Clone, Debug, PartialEq)]
pub struct Resolution {
    /// The surface's id.
    pub surface: Name,
    /// The step that answered.
    pub step: Step,
    /// The node with the marker, the tag or the material. `NONE` for the other steps.
    pub node: Handle<Node>,
    /// What matched, for the material step.
    pub rule: Option<MaterialRule>,
}

/// The steps of resolving, in the order that they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Step {
    /// The hit named the surface.
    Override,
    /// A [`SurfaceMarker`](crate::SurfaceMarker) did.
    Marker,
    /// A node's tag is in the surface's list.
    Tag,
    /// A name of the triangle's material, mesh or model matched.
    Material,
    /// Nothing answered, so it is the registry's default.
    Default,
}

/// The match that answered the material step.
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialRule {
    /// The name that matched.
    pub source: NameSource,
    /// The path behind that name, unless it is the mesh node's.
    pub file: Option<Name>,
    /// The way it matched.
    pub kind: MatchKind,
    /// The surface's claim, keyword or folder.
    pub pattern: Name,
}

/// The names that stand in for a material's, in the order that they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
pub enum NameSource {
    /// The `.material` file.
    #[strum(to_string = "material")]
    MaterialFile,
    /// The diffuse texture's file.
    #[strum(to_string = "diffuse texture")]
    DiffuseTexture,
    /// The mesh node.
    #[strum(to_string = "mesh")]
    MeshNode,
    /// The model file that the mesh came from.
    #[strum(to_string = "model")]
    ModelFile,
}

/// The ways that a name can match, in the order that they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum MatchKind {
    /// The surface lists this very asset or mesh name.
    Claim,
    /// The name holds one of the surface's keywords.
    Keyword,
    /// The file is in one of the surface's folders.
    Folder,
}

impl Resolution {
    /// The reason in words, such as `keyword "rock" matches mesh "Rock_1"`.
    pub fn explain(&self, graph: &Graph) -> String {
        let node = graph.try_get_node(self.node).ok();
        let (name, tag) = node.map_or(("a deleted node", ""), |node| (node.name(), node.tag()));
        match (self.step, &self.rule) {
            (_, Some(MaterialRule { source, file, kind, pattern })) => {
                let matched = file.as_deref().unwrap_or(name);
                format!("{kind} {pattern:?} matches {source} {matched:?}")
            }
            (Step::Override, _) => "named by the hit".to_owned(),
            (Step::Marker, _) => format!("marker on {name:?}"),
            (Step::Tag, _) => format!("tag {tag:?} on {name:?}"),
            (Step::Material | Step::Default, _) => "no marker, tag or material matches".to_owned(),
        }
    }
}
