use super::{is_default, AssetRef};
use fyrox::core::color::Color;
use serde::{Deserialize, Serialize};

/// How a batched decal looks, and how it ages. Whatever is left out stays as the wall has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    /// Colour and coverage. The decal has its proportions, and its top edge points forward.
    /// Left empty, the decal has no colour, and covers what its first other map does.
    #[serde(skip_serializing_if = "is_default")]
    pub texture: AssetRef,
    /// A normal map, with green pointing down the picture.
    #[serde(skip_serializing_if = "is_default")]
    pub normal: Option<AssetRef>,
    /// A map whose red is the roughness, in place of the finish's.
    #[serde(skip_serializing_if = "is_default")]
    pub roughness: Option<AssetRef>,
    /// A map whose red is how metallic it is, in place of the finish's.
    #[serde(skip_serializing_if = "is_default")]
    pub metallic: Option<AssetRef>,
    /// The columns and rows of variants that each map holds.
    #[serde(skip_serializing_if = "is_default")]
    pub sheet: Option<(u32, u32)>,
    /// Multiplies the texture, alpha included.
    #[serde(skip_serializing_if = "is_default")]
    pub tint: Tint,
    /// If set, each decal takes a random tint between `tint` and this.
    #[serde(skip_serializing_if = "is_default")]
    pub tint_to: Option<Tint>,
    /// With none, and no roughness or metallic map, the decal shines as the wall does.
    #[serde(skip_serializing_if = "is_default")]
    pub finish: Option<Finish>,
    /// Light of its own.
    #[serde(skip_serializing_if = "is_default")]
    pub glow: Option<Glow>,
    /// A change of colour and roughness over time.
    #[serde(skip_serializing_if = "is_default")]
    pub drying: Option<Drying>,
    /// What its lifetime and weathering do to it.
    #[serde(skip_serializing_if = "is_default")]
    pub fading: Fading,
    /// Metres from the camera at which it is gone. It fades over the last fifth.
    #[serde(skip_serializing_if = "is_default")]
    pub draw_distance: Option<f32>,
}

impl Look {
    /// A look with only a colour texture.
    pub fn new(texture: impl Into<AssetRef>) -> Self {
        Self { texture: texture.into(), ..Self::default() }
    }

    /// The textures that it has, each with the name of its field. The first gives its coverage.
    pub fn textures(&self) -> impl Iterator<Item = (&'static str, &AssetRef)> {
        let names = ["texture", "normal", "roughness", "metallic", "glow.map"];
        names.into_iter().zip(self.maps()).filter_map(|(name, map)| Some((name, map?)))
    }

    /// Colour, normal, roughness, metallic and glow.
    pub(crate) fn maps(&self) -> [Option<&AssetRef>; 5] {
        [
            Some(&self.texture).filter(|texture| !texture.is_empty()),
            self.normal.as_ref(),
            self.roughness.as_ref(),
            self.metallic.as_ref(),
            self.glow.as_ref().and_then(|glow| glow.map.as_ref()),
        ]
    }

    pub(super) fn assets_mut(&mut self) -> impl Iterator<Item = &mut AssetRef> {
        let color = Some(&mut self.texture).filter(|texture| !texture.is_empty());
        let glow = self.glow.as_mut().and_then(|glow| glow.map.as_mut());
        let maps = [&mut self.normal, &mut self.roughness, &mut self.metallic];
        color.into_iter().chain(maps.into_iter().flatten()).chain(glow)
    }
}

/// Light that a decal gives off. It lights nothing else.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Glow {
    /// Its colour where it is hottest, which deepens as it cools. The alpha is its strength.
    pub color: Tint,
    /// A map whose red says where it is hot. With none, all that the decal covers is.
    #[serde(skip_serializing_if = "is_default")]
    pub map: Option<AssetRef>,
    /// Seconds until it is cold, the hottest parts last. With none, it glows for good.
    #[serde(skip_serializing_if = "is_default")]
    pub cooling: Option<f32>,
}

/// What a wet decal turns into.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Drying {
    /// Seconds until it is dry; 30 by default.
    pub seconds: f32,
    /// Multiplies its colour and alpha when dry. Mid grey by default.
    pub tint: Tint,
    /// Its roughness when dry, if it has a finish or a roughness map; 1 by default.
    pub roughness: f32,
}

impl Default for Drying {
    fn default() -> Self {
        Self { seconds: 30.0, tint: Tint(Color::opaque(128, 128, 128)), roughness: 1.0 }
    }
}

/// How a decal shows the alpha that its lifetime and weathering leave it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fading {
    /// All of it grows thinner.
    #[default]
    Alpha,
    /// It is eaten away from its thin parts inward, and what is left keeps its strength.
    Erode,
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
