use crate::{scratch, v};
use executor::{
    rig::{Rig, TICK},
    stage::Loader,
};
use fyrox::{
    asset::{manager::ResourceManager, Resource, ResourceData, TypedResourceData},
    core::{algebra::Vector3, futures::executor::block_on, pool::Handle, visitor::Visitor},
    material::{Material, MaterialResource},
    scene::{
        graph::{physics::Intersection, Graph},
        node::Node,
        Scene,
    },
};
use fyrox_impacts::{
    class, first_solid_hit, DecalId, DecalKind, DecalState, Hit, ImpactPlugin, PlacedDecal,
    PoolStats, Report, SceneImpacts, StageCounts,
};
use image::{Rgba, RgbaImage};
use std::path::{Path, PathBuf};

/// A real engine with the plugin, one scene, and a folder of its own.
///
/// In paths and registries, `@/` stands for that folder. It starts with `red.png`, `green.png`
/// and `blue.png`.
pub struct World {
    pub rig: Rig,
    pub scene: Handle<Scene>,
    folder: PathBuf,
    registries: u32,
}

impl World {
    /// A world whose default surface, `plain`, has these fields and then, if it lists no decals,
    /// one red decal.
    pub fn plain(fields: &str) -> Self {
        let mut world = Self::empty();
        world.use_plain("", fields);
        world
    }

    pub fn with_registry(text: &str) -> Self {
        let mut world = Self::empty();
        world.use_registry(text);
        world
    }

    /// A world with no registry yet.
    pub fn empty() -> Self {
        Self::new(Some(ImpactPlugin::default().with_sound()), scratch::folder())
    }

    /// A world that sees the repository's `data`, with the starter registry.
    pub fn starter() -> Self {
        let mut world = Self::empty();
        world.resources().state().resource_registry.lock().set_path("data/resources.registry");
        world.resources().update_or_load_registry();
        world.open_registry(executor::STARTER_REGISTRY);
        world
    }

    pub fn new(plugin: Option<ImpactPlugin>, folder: PathBuf) -> Self {
        for (name, color) in [("red", [255, 0, 0]), ("green", [0, 255, 0]), ("blue", [0, 0, 255])] {
            let [r, g, b] = color;
            let picture = RgbaImage::from_pixel(8, 8, Rgba([r, g, b, 255]));
            picture.save(folder.join(name).with_extension("png")).unwrap();
        }
        let mut rig = Rig::new(plugin, &folder).unwrap();
        if let Some(mut system) = rig.impacts.system() {
            system.reseed(1);
        }
        Self { scene: rig.add_scene(Scene::new()), rig, folder, registries: 0 }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Expands `@/`.
    pub fn path(&self, text: &str) -> String {
        text.replace("@/", &format!("{}/", self.folder.display()))
    }

    /// `top` holds fields of the registry itself, each with its comma.
    pub fn use_plain(&mut self, top: &str, fields: &str) {
        let decals = r#"decals: [Batched(texture: "@/red.png")],"#;
        let decals = if fields.starts_with("decals") { "" } else { decals };
        let surface = format!(r#"(id: "plain", {decals} {fields})"#);
        self.use_registry(&format!(r#"({top} default_surface: "plain", surfaces: [{surface}])"#));
    }

    /// Saves a registry, switches to it and waits for it. It must be valid.
    pub fn use_registry(&mut self, text: &str) -> String {
        self.registries += 1;
        let path = self.write(&format!("@/{}.surfaces", self.registries), self.path(text));
        self.open_registry(&path);
        assert_eq!(self.rig.impacts.system().unwrap().registry_error(), None);
        path
    }

    pub fn open_registry(&mut self, path: &str) {
        self.rig.impacts.system().unwrap().set_registry(path);
        self.settle();
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> String {
        let path = self.path(path);
        std::fs::create_dir_all(Path::new(&path).parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn save_picture(&self, path: &str, picture: &RgbaImage) -> String {
        let path = self.write(path, []);
        picture.save(&path).unwrap();
        path
    }

    pub fn save_scene(&self, path: &str, scene: &mut Scene) -> String {
        let mut visitor = Visitor::new();
        scene.save("Scene", &mut visitor).unwrap();
        self.write(path, visitor.save_ascii_to_string())
    }

    /// The scene as a game saves it.
    pub fn save_game(&mut self) -> Vec<u8> {
        let mut visitor = Visitor::new();
        self.scene_mut().save("Scene", &mut visitor).unwrap();
        visitor.save_binary_to_vec().unwrap()
    }

    /// Replaces the scene by a saved one, which is not updated yet.
    pub fn load_game(&mut self, path: &str) {
        let loaded = Loader::from(&self.rig.engine).read_scene(self.path(path).as_ref()).unwrap();
        self.rig.engine.scenes.remove(self.scene);
        self.scene = self.rig.add_scene(loaded);
    }

    pub fn save_and_load(&mut self) {
        let save = self.save_game();
        self.load_game(&self.write("@/save.rgs", save));
    }

    /// All decals, oldest first.
    pub fn decals(&mut self) -> Vec<DecalState> {
        self.with(|impacts| {
            impacts.decal_ids().iter().filter_map(|&id| impacts.decal(id)).collect()
        })
    }

    pub fn save_material(&self, path: &str, mut material: Material) -> MaterialResource {
        material.save(Path::new(&self.write(path, []))).unwrap();
        self.load(path)
    }

    pub fn load<T: TypedResourceData>(&self, path: &str) -> Resource<T> {
        block_on(self.resources().request(self.path(path))).unwrap()
    }

    pub fn resources(&self) -> &ResourceManager {
        &self.rig.engine.resource_manager
    }

    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.rig.engine.scenes[self.scene]
    }

    pub fn graph(&mut self) -> &mut Graph {
        &mut self.scene_mut().graph
    }

    pub fn with<R>(&mut self, action: impl FnOnce(&mut SceneImpacts) -> R) -> R {
        self.rig.with(self.scene, action)
    }

    pub fn settle(&mut self) {
        self.rig.settle(self.scene).unwrap();
    }

    /// Lets transforms and colliders catch up with changes, in next to no time.
    pub fn sync(&mut self) {
        self.rig.step(1e-6);
        self.rig.step(1e-6);
    }

    pub fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds / TICK).round() as u32 {
            self.rig.step(TICK);
        }
    }

    /// What a ray meets. It must meet something.
    pub fn ray(&mut self, from: Vector3<f32>, direction: Vector3<f32>) -> Intersection {
        first_solid_hit(self.graph(), from, direction, 1000.0, Handle::<Node>::NONE)
            .expect("the ray hits")
    }

    /// What a ray along +Z meets at (x, y).
    pub fn aim(&mut self, x: f32, y: f32) -> Intersection {
        self.ray(v(x, y, -20.0), Vector3::z())
    }

    pub fn hit(&mut self, hit: Hit) -> Report {
        self.with(|impacts| impacts.impact(hit))
    }

    /// A hit of the given class along +Z.
    pub fn fire_class(&mut self, class: &str, x: f32, y: f32) -> Report {
        let target = self.aim(x, y);
        self.hit(Hit::from(&target).class(class))
    }

    /// A bullet along +Z.
    pub fn fire(&mut self, x: f32, y: f32) -> Report {
        self.fire_class(class::BULLET, x, y)
    }

    /// The decal of a bullet along +Z. It must leave one.
    pub fn mark(&mut self, x: f32, y: f32) -> PlacedDecal {
        self.fire(x, y).decal.expect("the hit leaves a decal")
    }

    pub fn counts(&mut self) -> StageCounts {
        self.with(|impacts| impacts.counts(DecalKind::Impact))
    }

    /// `None` once the decal is gone.
    pub fn alpha(&mut self, id: DecalId) -> Option<f32> {
        self.with(|impacts| impacts.decal(id)).map(|decal| decal.alpha)
    }

    pub fn triangles(&mut self, id: DecalId) -> Vec<[Vector3<f32>; 3]> {
        self.with(|impacts| impacts.decal_triangles(id))
    }

    /// The area of a batched decal in the world.
    pub fn area(&mut self, id: DecalId) -> f32 {
        self.triangles(id).iter().map(|[a, b, c]| (b - a).cross(&(c - a)).norm() / 2.0).sum()
    }

    pub fn pool(&mut self, prefab: &str) -> PoolStats {
        let prefab = self.load(prefab);
        let pools = self.with(|impacts| impacts.pools());
        pools.into_iter().find(|pool| pool.prefab == prefab).expect("the prefab has a pool")
    }

    pub fn problems(&self) -> Vec<String> {
        self.rig.impacts.system().unwrap().problems().to_vec()
    }
}
