use crate::{v, Solid, World};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    material::Material,
    scene::{
        base::BaseBuilder,
        collider::{ColliderShape, GeometrySource},
        node::Node,
        terrain::{Layer, Terrain, TerrainBuilder},
    },
};

impl World {
    /// Two by two chunks, 32 metres across and centred on the origin, with cells of a quarter of a
    /// metre. Its layers are white, and have the materials `grass` and `rock`.
    pub fn terrain(&mut self, height: impl Fn(f32, f32) -> f32) -> Solid {
        let layers = ["grass", "rock"].map(|name| Layer {
            material: self
                .save_material(&format!("@/{name}.material"), Material::standard_terrain()),
            ..Layer::default()
        });
        let mesh: Handle<Node> = TerrainBuilder::new(BaseBuilder::new())
            .with_height_map_size(Vector2::repeat(67))
            .with_block_size(Vector2::repeat(9))
            .with_mask_size(Vector2::repeat(16))
            .with_holes(true)
            .with_layers(layers.into())
            .build(self.graph())
            .to_base();
        let terrain = self.terrain_mut(mesh);
        terrain.set_position(v(-16.0, 0.0, -16.0));
        terrain.for_each_height_map_pixel(|y, point| *y = height(point.x - 16.0, point.y - 16.0));
        for chunk in terrain.chunks_ref() {
            // A software renderer's anisotropic filter tears the ground apart.
            let maps = chunk.layer_masks.iter().chain([chunk.heightmap()]).chain(chunk.hole_mask());
            maps.for_each(|map| map.data_ref().set_anisotropy_level(1.0));
        }
        self.solid(v(0.0, 0.0, 0.0), ColliderShape::heightfield(GeometrySource(mesh)), mesh)
    }

    pub fn terrain_mut(&mut self, terrain: Handle<Node>) -> &mut Terrain {
        self.graph().node_mut(terrain).cast_mut().unwrap()
    }
}
