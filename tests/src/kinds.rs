use crate::{prefabs, World};

/// The ways that a decal can be made. Each is twice as wide as it is high.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Batched,
    StockDecal,
    Quad,
}

pub const KINDS: [Kind; 3] = [Kind::Batched, Kind::StockDecal, Kind::Quad];
pub const PREFAB_KINDS: [Kind; 2] = [Kind::StockDecal, Kind::Quad];

impl Kind {
    /// Saves `@/<name>.png` or `@/<name>.rgs`, and returns its entry for a decal list.
    pub fn entry(self, world: &World, name: &str) -> String {
        let prefab = |mut scene| {
            format!("Prefab({:?})", world.save_scene(&format!("@/{name}.rgs"), &mut scene))
        };
        match self {
            Self::StockDecal => prefab(prefabs::stock_decal(world, "@/red.png")),
            Self::Quad => prefab(prefabs::quad(world, "@/red.png")),
            Self::Batched => {
                let picture = image::RgbaImage::from_pixel(16, 8, image::Rgba([255, 0, 0, 255]));
                format!(
                    "Batched(texture: {:?})",
                    world.save_picture(&format!("@/{name}.png"), &picture)
                )
            }
        }
    }

    /// Like [`World::plain`], with one decal of this kind called `mark`.
    pub fn world(self, top: &str, fields: &str) -> World {
        let mut world = World::empty();
        world.use_plain(top, &format!("decals: [{}], {fields}", self.entry(&world, "mark")));
        world
    }
}
