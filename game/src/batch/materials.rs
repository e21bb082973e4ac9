//! The shaders of batched decals. Each is compiled when it is first needed.

use super::{pack::Sheets, vertex::Layout};
use fyrox::{
    core::parking_lot::Mutex,
    fxhash::FxHashMap,
    material::{
        shader::{Shader, ShaderResource},
        Material, MaterialResource,
    },
};
use std::sync::{Arc, LazyLock};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pass {
    Deferred,
    /// On a forward-rendered receiver, seen from the decal's side.
    Front,
    /// The same, seen through the receiver.
    Behind,
}

/// One scene's materials.
#[derive(Default)]
pub(super) struct Materials {
    sheets: Option<Arc<Sheets>>,
    made: FxHashMap<(Pass, Layout), MaterialResource>,
}

impl Materials {
    /// Says whether these are other textures than before.
    pub fn use_sheets(&mut self, sheets: &Arc<Sheets>) -> bool {
        let is_new = !self.sheets.as_ref().is_some_and(|old| Arc::ptr_eq(old, sheets));
        if is_new {
            *self = Self { sheets: Some(sheets.clone()), ..Self::default() };
        }
        is_new
    }

    pub fn get(&mut self, pass: Pass, layout: Layout) -> &MaterialResource {
        self.made.entry((pass, layout)).or_insert_with(|| {
            let mut material = Material::from_shader(shader(pass, layout));
            if let Some(sheets) = &self.sheets {
                material.bind("colorAtlas", sheets.color.clone());
                material.bind("detailAtlas", sheets.details.clone());
                material.bind("ageingAtlas", sheets.ageing.clone());
            }
            MaterialResource::new_embedded(material)
        })
    }
}

fn shader(pass: Pass, layout: Layout) -> ShaderResource {
    static SHADERS: LazyLock<Mutex<FxHashMap<(Pass, Layout), ShaderResource>>> =
        LazyLock::new(Mutex::default);
    let parse = || {
        let is_forward = pass != Pass::Deferred;
        let switches =
            [("FORWARD", is_forward), ("SKIN", layout.has_skin), ("AGEING", layout.has_ageing)];
        let defines =
            switches.map(|(name, is_on)| format!("#define {name} {}\n", u8::from(is_on))).concat();
        let resource = |name: &str, binding: u8, is_used: bool| match is_used {
            true => format!("(name: {name:?}, kind: PropertyGroup([]), binding: {binding}),"),
            false => String::new(),
        };
        let resources = [
            resource("fyrox_boneMatrices", 2, layout.has_skin),
            resource("fyrox_lightData", 3, is_forward),
            resource("fyrox_lightsBlock", 4, is_forward),
        ];
        let text = include_str!("decal.shader")
            .replace("{resources}", &resources.concat())
            .replace("{pass}", if is_forward { "Forward" } else { "GBuffer" })
            .replace("{culled}", if pass == Pass::Behind { "Front" } else { "Back" })
            .replace("{vertex}", &(defines.clone() + include_str!("decal.vert")))
            .replace("{fragment}", &(defines + include_str!("decal.frag")));
        ShaderResource::new_embedded(
            Shader::from_string(&text).expect("the built-in shader is valid"),
        )
    };
    SHADERS.lock().entry((pass, layout)).or_insert_with(parse).clone()
}
