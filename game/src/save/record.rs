//! The saved data, and the rules that it must keep to be let in.

use crate::{
    batch::floats_per_vertex,
    lifecycle::{Clocks, Fade, Standing, Wear},
    place::Seat,
    ranges,
    scene::{Anchor, Placement, Tenancy},
    Budget, Limits, Space,
};
use fyrox::{core::pool::Handle, scene::node::Node};
use serde::{Deserialize, Serialize};

/// Far more seconds, or moves, than any game reaches.
const LATEST: f64 = 1e15;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    /// They hold until the registry has loaded.
    #[serde(with = "StoredLimits")]
    pub limits: Limits,
    /// Whether the game set them, in place of the registry's.
    pub has_own_limits: bool,
    pub clocks: Clocks,
    pub cutouts: Vec<SavedCutout>,
    /// Oldest first.
    pub decals: Vec<SavedDecal>,
}

/// A place in [`Save::assets`](super::Save::assets).
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct AssetIndex(pub usize);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedCutout {
    pub maps: [Option<AssetIndex>; 5],
    pub sheet: [u32; 2],
    pub frame: u32,
    pub ages: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedDecal {
    pub standing: Standing,
    pub anchor: Anchor,
    pub form: SavedForm,
    /// Empty with no stack limit. The lowest grade is its own, and any others follow from that.
    pub stacks: Vec<Tenancy>,
    /// The characters whose caps it counts in, each with the skin that it lies on.
    pub characters: Vec<[Handle<Node>; 2]>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum SavedForm {
    Batched(Vec<Piece>),
    Prefab(AssetIndex, Placement),
    /// A node that the game placed, which is saved as any other is, faded to this alpha.
    Placed(f32),
}

/// One patch of a batched decal, as it was in its chunk.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Piece {
    pub receiver: Handle<Node>,
    pub seat: Seat,
    pub space: Space,
    pub has_ageing: bool,
    pub epoch: f64,
    /// A place in [`Record::cutouts`].
    pub cutout: usize,
    pub vertices: Vec<f32>,
    pub triangles: Vec<[u32; 3]>,
}

// The public types leave out unset fields, which a format with no names cannot.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Limits")]
struct StoredLimits {
    #[serde(with = "StoredBudget")]
    decals: Budget,
    #[serde(with = "StoredBudget")]
    footprints: Budget,
    per_character: u32,
    fade_speed: f32,
    effects: u32,
    voices: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Budget")]
struct StoredBudget {
    decal_limit: u32,
    weathered_limit: u32,
    hard_cap: Option<u32>,
}

impl Record {
    pub(super) fn is_sound(&self, assets: usize) -> bool {
        let is_asset = |&AssetIndex(index): &AssetIndex| index < assets;
        let is_cutout = |SavedCutout { maps, sheet, frame, .. }: &SavedCutout| {
            maps.iter().flatten().all(is_asset)
                && sheet.iter().all(|count| ranges::SHEET.contains(count))
                && *frame < sheet.iter().product()
        };
        let is_form = |form: &SavedForm| match form {
            SavedForm::Batched(pieces) => pieces.iter().all(|p| p.is_sound(self.cutouts.len())),
            SavedForm::Prefab(asset, Placement { local, size, born, .. }) => {
                is_asset(asset) && local.inverse().is_some() && size.is_finite() && is_time(*born)
            }
            SavedForm::Placed(alpha) => ranges::UNIT.contains(alpha),
        };
        self.limits.validate().is_ok()
            && is_time(self.clocks.now)
            && self.clocks.moves.iter().all(|&moves| is_time(moves as f64))
            && self.cutouts.iter().all(is_cutout)
            && self.decals.iter().all(|decal| {
                self.could_be(decal.standing)
                    && are_finite(&decal.anchor.point)
                    && is_form(&decal.form)
            })
    }

    fn could_be(&self, Standing { kind, fade: Fade { expiry, wear }, .. }: Standing) -> bool {
        expiry.is_none_or(|expiry| is_time(expiry.at) && expiry.lifetime > 0.0)
            && match wear {
                Wear::Fresh => true,
                Wear::Weathered { since } => since <= self.clocks.moves[kind as usize],
                Wear::Fading { ends, speed } => {
                    is_time(ends) && ranges::FADE_SPEED.contains(&speed)
                }
            }
    }
}

impl Piece {
    fn is_sound(&self, cutouts: usize) -> bool {
        let stride = floats_per_vertex(self.seat, self.has_ageing);
        let count = self.vertices.len() / stride;
        self.cutout < cutouts
            && is_time(self.epoch)
            && self.vertices.len() == count * stride
            && are_finite(&self.vertices)
            && self.triangles.iter().flatten().all(|&index| (index as usize) < count)
    }
}

fn is_time(time: f64) -> bool {
    (0.0..LATEST).contains(&time)
}

fn are_finite<'a>(numbers: impl IntoIterator<Item = &'a f32>) -> bool {
    numbers.into_iter().all(|number| number.is_finite())
}
