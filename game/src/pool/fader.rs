//! Fades the `Decal`s, meshes and lights of a prefab instance, and leaves shared materials alone.

use fyrox::{
    asset::untyped::UntypedResource,
    core::{color::Color, parking_lot::Mutex, pool::Handle},
    fxhash::FxHashMap,
    graph::{SceneGraph, SceneGraphNode},
    graphics::gpu_program::{
        ShaderProperty, ShaderPropertyKind, ShaderResourceDefinition, ShaderResourceKind,
    },
    material::{
        shader::{Shader, ShaderDefinition, ShaderResource},
        Material, MaterialProperty, MaterialResource,
    },
    scene::{
        decal::Decal,
        graph::Graph,
        light::BaseLight,
        mesh::{Mesh, RenderPath},
        node::Node,
    },
};
use std::sync::LazyLock;

const FADE_GROUP: &str = "impactFade";
const COLOR: &str = "diffuseColor";

#[derive(Clone, Debug)]
enum Target {
    Decal(Handle<Node>, Color),
    /// With its intensity.
    Light(Handle<Node>, f32),
    /// A forward material blends by the alpha of its colour.
    Blended(MaterialResource, Color),
    /// The G-buffer has no blending for meshes, so a deferred material drops pixels instead.
    Dissolved(MaterialResource),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Fader {
    targets: Vec<Target>,
    alpha: Option<f32>,
}

impl Fader {
    /// Gives each mesh under `root` materials of its own.
    pub fn new(graph: &mut Graph, root: Handle<Node>) -> Self {
        let mut targets = Vec::new();
        for handle in graph.traverse_handle_iter(root).collect::<Vec<_>>() {
            let node = graph.node_mut(handle);
            if let Some(decal) = node.cast::<Decal>() {
                targets.push(Target::Decal(handle, decal.color()));
            } else if let Some(light) = node.component_ref::<BaseLight>() {
                targets.push(Target::Light(handle, light.intensity()));
            } else if let Some(mesh) = node.cast_mut::<Mesh>() {
                mesh.set_cast_shadows(false);
                let path = mesh.render_path();
                for surface in mesh.surfaces_mut() {
                    let Some((copy, color)) = own_copy(surface.material()) else {
                        continue;
                    };
                    surface.set_material(copy.clone());
                    // Or each restore would swap in another copy, which this does not fade.
                    surface.set_unique_material(false);
                    targets.push(match color.filter(|_| path == RenderPath::Forward) {
                        Some(color) => Target::Blended(copy, color),
                        None => Target::Dissolved(copy),
                    });
                }
            }
        }
        Self { targets, alpha: Some(1.0) }
    }

    pub fn set(&mut self, graph: &mut Graph, alpha: f32) {
        if self.alpha.replace(alpha) == Some(alpha) {
            return;
        }
        let faded =
            |color: &Color| color.with_new_alpha((f32::from(color.a) * alpha).round() as u8);
        for target in &self.targets {
            match target {
                Target::Decal(handle, color) => {
                    if let Some(decal) =
                        graph.try_get_node_mut(*handle).ok().and_then(Node::cast_mut::<Decal>)
                    {
                        decal.set_color(faded(color));
                    }
                }
                Target::Light(handle, intensity) => {
                    if let Ok(light) = graph.try_get_mut_of_type::<BaseLight>(*handle) {
                        light.set_intensity(intensity * alpha);
                    }
                }
                Target::Blended(material, color) => {
                    if let Some(material) = material.state().data() {
                        material.set_property(COLOR, faded(color));
                    }
                }
                Target::Dissolved(material) => {
                    if let Some(material) = material.state().data() {
                        material
                            .try_get_or_insert_property_group(FADE_GROUP)
                            .set_property("lost", 1.0 - alpha);
                    }
                }
            }
        }
    }

    /// Takes `alpha` out of the values that it was made with.
    pub fn undo(&mut self, alpha: f32) {
        let alpha = alpha.max(f32::EPSILON);
        self.alpha = None;
        for target in &mut self.targets {
            match target {
                Target::Decal(_, color) | Target::Blended(_, color) => {
                    color.a = (f32::from(color.a) / alpha).round() as u8;
                }
                Target::Light(_, intensity) => *intensity /= alpha,
                Target::Dissolved(_) => {}
            }
        }
    }

    /// Applies the last alpha again, to `Decal`s that were out of the graph when it was set.
    pub fn refresh(&mut self, graph: &mut Graph) {
        if let Some(alpha) = self.alpha.take() {
            self.set(graph, alpha);
        }
    }
}

/// A copy that uses the decal form of its shader, and its colour if the shader has one.
fn own_copy(shared: &MaterialResource) -> Option<(MaterialResource, Option<Color>)> {
    let shared = shared.state().data_ref()?.clone();
    let shader = decal_shader(shared.shader())?;
    let unset = default_color(&shader.state().data_ref()?.definition);
    let set = shared.property_group_ref("properties").and_then(|group| group.property_ref(COLOR));
    let color = set.and_then(MaterialProperty::as_color).or(unset);

    let mut copy = Material::from_shader(shader);
    for (name, binding) in shared.bindings() {
        copy.bind(name.clone(), binding.clone());
    }
    Some((MaterialResource::new_embedded(copy), color))
}

fn default_color(definition: &ShaderDefinition) -> Option<Color> {
    definition.resources.iter().find_map(|resource| match &resource.kind {
        ShaderResourceKind::PropertyGroup(group) => {
            match group.iter().find(|p| p.name.as_str() == COLOR)?.kind {
                ShaderPropertyKind::Color { r, g, b, a } => Some(Color::from_rgba(r, g, b, a)),
                _ => None,
            }
        }
        ShaderResourceKind::Texture { .. } => None,
    })
}

/// The shader with a dissolve and a depth bias added, and no culling, so that it can be mirrored.
fn decal_shader(authored: &ShaderResource) -> Option<ShaderResource> {
    const VERTEX_MAIN: &str = "
        void main() {
            authoredMain();
            gl_Position.z -= 2.5e-5 + 4.8e-7 * gl_Position.w;
        }";
    const FRAGMENT_MAIN: &str = "
        void main() {
            authoredMain();
            float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
            if (noise < impactFade.lost) discard;
        }";
    // One program for each authored shader, however many instances use it.
    static MADE: LazyLock<Mutex<FxHashMap<UntypedResource, ShaderResource>>> =
        LazyLock::new(Default::default);

    if let Some(made) = MADE.lock().get(authored.as_ref()) {
        return Some(made.clone());
    }
    let mut definition = authored.state().data_ref()?.definition.clone();
    if definition.resources.iter().any(|resource| resource.name.as_str() == FADE_GROUP) {
        return Some(authored.clone());
    }
    let groups = definition
        .resources
        .iter()
        .filter(|r| matches!(r.kind, ShaderResourceKind::PropertyGroup(_)));
    definition.resources.push(ShaderResourceDefinition {
        name: FADE_GROUP.into(),
        kind: ShaderResourceKind::PropertyGroup(vec![ShaderProperty::new_float("lost")]),
        binding: groups.map(|group| group.binding + 1).max().unwrap_or(0),
    });
    for pass in &mut definition.passes {
        pass.draw_parameters.cull_face = None;
        for (source, main) in
            [(&mut pass.vertex_shader.0, VERTEX_MAIN), (&mut pass.fragment_shader.0, FRAGMENT_MAIN)]
        {
            *source = format!("#define main authoredMain\n{source}\n#undef main\n{main}\n");
        }
    }
    let made = ShaderResource::new_embedded(Shader { definition, cache_index: Default::default() });
    MADE.lock().insert(authored.as_ref().clone(), made.clone());
    Some(made)
}
