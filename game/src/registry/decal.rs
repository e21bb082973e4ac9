use super::{is_default, AssetRef};
use fyrox::core::color::Color;
use serde::{Deserialize, Serialize};

/// One entry of a decal list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DecalEntry {
    /// Textures laid on the receiver's own triangles, with no node of their own.
    Batched(Look),
    /// Pooled instances of a prefab that holds a `Decal` or a quad mesh.
    Prefab(AssetRef),
}

impl DecalEntry {
    pub(super) fn assets_mut(&mut self) -> impl Iterator<Item = &mut AssetRef> {
        let (first, second) = match self {
            Self::Batched(look) => (&mut look.texture, look.normal.as_mut()),
            Self::Prefab(prefab) => (prefab, None),
        };
        std::iter::once(first).chain(second)
    }
}

/// How a batched decal looks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    /// Colour and coverage. The decal has its proportions, and its top edge points forward.
    pub texture: AssetRef,
    /// A normal map, with green pointing down the picture. With none, the wall's own bumps show.
    #[serde(skip_serializing_if = "is_default")]
    pub normal: Option<AssetRef>,
    /// Multiplies the texture, alpha included.
    #[serde(skip_serializing_if = "is_default")]
    pub tint: Tint,
    /// If set, each decal takes a random tint between `tint` and this.
    #[serde(skip_serializing_if = "is_default")]
    pub tint_to: Option<Tint>,
    /// With none, the decal is as rough and as metallic as the wall.
    #[serde(skip_serializing_if = "is_default")]
    pub finish: Option<Finish>,
}

impl Look {
    /// A look with only a colour texture.
    pub fn new(texture: impl Into<AssetRef>) -> Self {
        Self { texture: texture.into(), ..Self::default() }
    }

    /// Its textures, each with the name of its field.
    pub(crate) fn textures(&self) -> impl Iterator<Item = (&'static str, &AssetRef)> {
        let slots = [("texture", Some(&self.texture)), ("normal", self.normal.as_ref())];
        slots.into_iter().filter_map(|(name, texture)| Some((name, texture?)))
    }
}

/// How a decal reflects light.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Finish {
    /// From 0 (the default) to 1.
    pub metallic: f32,
    /// From 0 (a mirror) to 1 (the default).
    pub roughness: f32,
}

impl Default for Finish {
    fn default() -> Self {
        Self { metallic: 0.0, roughness: 1.0 }
    }
}

/// A colour, written `"#rrggbb"` or `"#rrggbbaa"`. White by default.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Tint(pub Color);

impl Default for Tint {
    fn default() -> Self {
        Self(Color::WHITE)
    }
}

impl TryFrom<String> for Tint {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        let is_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let rgba = match (digits.len(), u32::from_str_radix(digits, 16)) {
            (6, Ok(rgb)) if is_hex => rgb << 8 | 0xff,
            (8, Ok(rgba)) if is_hex => rgba,
            _ => return Err(format!("{text:?} is not a colour like \"#c0a080\"")),
        };
        let [r, g, b, a] = rgba.to_be_bytes();
        Ok(Self(Color::from_rgba(r, g, b, a)))
    }
}

impl From<Tint> for String {
    fn from(Tint(Color { r, g, b, a }): Tint) -> Self {
        format!("#{r:02x}{g:02x}{b:02x}{a:02x}")
    }
}

/// How a decal is turned about the normal. Footprints always face the way they are given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spin {
    /// Any angle.
    #[default]
    Random,
    /// The picture's top points up a wall, or along +Z on a floor or ceiling.
    Fixed,
    /// The picture's top points along the hit's direction. Like `Fixed` for a head-on hit.
    AlongDirection,
}

/// What a decal is fixed to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Space {
    /// It moves, hides and goes with its receiver.
    #[default]
    Receiver,
    /// It stays where it fell.
    World,
}
