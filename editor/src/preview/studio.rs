//! A lit wall in a scene of its own, and the camera that orbits it.

use super::walls::{Wall, HALF_WALL};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector2, Vector3},
        color::Color,
        math::plane::Plane,
        pool::Handle,
    },
    engine::Engine,
    material::{Material, MaterialResource},
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{
        base::BaseBuilder,
        camera::{Camera, CameraBuilder, Exposure, PerspectiveProjection, Projection},
        light::{directional::DirectionalLightBuilder, BaseLightBuilder},
        mesh::{
            surface::{SurfaceBuilder, SurfaceResource},
            Mesh, MeshBuilder, RenderPath,
        },
        pivot::{Pivot, PivotBuilder},
        sound::listener::ListenerBuilder,
        EnvironmentLightingSource, Scene,
    },
};

const PLASTER: Color = Color::opaque(178, 174, 166);
const GLASS: Color = Color::from_rgba(70, 100, 115, 70);
const FOV_DEGREES: f32 = 40.0;
const RADIANS_PER_PIXEL: f32 = 0.008;

pub(super) struct Studio {
    pub scene: Handle<Scene>,
    pub wall: Handle<Mesh>,
    /// Out of sight: what later hits land on.
    pub elsewhere: Handle<Pivot>,
    pub kind: Wall,
    material: MaterialResource,
    bones: [Handle<Pivot>; 2],
    camera: Handle<Camera>,
    /// The size of the decals in metres, which the wall and the camera keep in proportion to.
    unit: f32,
    yaw_pitch: Vector2<f32>,
    /// In decal sizes.
    distance: f32,
}

impl Studio {
    pub fn new(engine: &mut Engine) -> Self {
        let mut scene = Scene::new();
        scene.set_skybox(None);
        let options = &mut *scene.rendering_options;
        options.clear_color = Some(Color::opaque(38, 40, 44));
        options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
        options.ambient_lighting_color = Color::opaque(120, 122, 128);

        let graph = &mut scene.graph;
        let [elsewhere, bones @ ..] =
            [(); 3].map(|()| PivotBuilder::new(BaseBuilder::new()).build(graph));
        let base = BaseBuilder::new().with_child(bones[0]).with_child(bones[1]);
        let wall = MeshBuilder::new(base.with_frustum_culling(false)).build(graph);

        // From above and to one side, so that normal maps show.
        let light = BaseLightBuilder::new(BaseBuilder::new().with_cast_shadows(false));
        let sun =
            DirectionalLightBuilder::new(light.with_intensity(2.0).with_scatter_enabled(false))
                .build(graph);
        let toward_sun =
            UnitQuaternion::rotation_between(&Vector3::y(), &Vector3::new(0.5, 0.6, -0.62));
        graph[sun].set_rotation(toward_sun.unwrap_or_default());

        let ears = ListenerBuilder::new(BaseBuilder::new()).build(graph);
        let camera = CameraBuilder::new(BaseBuilder::new().with_child(ears))
            .with_exposure(Exposure::Manual(1.0))
            .build(graph);
        let mut studio = Self {
            scene: Handle::NONE,
            wall,
            elsewhere,
            kind: Wall::default(),
            material: MaterialResource::new_embedded(Material::standard()),
            bones,
            camera,
            unit: 1.0,
            yaw_pitch: Vector2::new(0.25, 0.12),
            distance: 8.5,
        };
        studio.build_wall(&mut scene, Wall::default());
        Self { scene: engine.scenes.add(scene), ..studio }
    }

    pub fn build_wall(&mut self, scene: &mut Scene, kind: Wall) {
        let bones = self.bones.iter().filter(|_| kind == Wall::Skin).map(|bone| bone.to_base());
        let surfaces = kind.parts().into_iter().map(|part| {
            let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(part));
            surface.with_material(self.material.clone()).with_bones(bones.clone().collect()).build()
        });
        let wall = &mut scene.graph[self.wall];
        wall.set_surfaces(surfaces.collect());
        wall.set_render_path(if kind == Wall::Glass {
            RenderPath::Forward
        } else {
            RenderPath::Deferred
        });
        self.kind = kind;
        let texture = self.material.data_ref().texture("diffuseTexture");
        self.cover(texture);
    }

    /// Folds a skin to and fro. It is flat at 0 seconds, when it is shot.
    pub fn bend(&self, scene: &mut Scene, seconds: f32) {
        for (bone, way) in self.bones.into_iter().zip([1.0, -1.0]) {
            scene.graph[bone].set_rotation_y(way * 0.5 * (2.0 * seconds).sin());
            scene.graph.update_hierarchical_data_for_descendants(bone);
        }
    }

    /// The texture that the scene renders into, made anew when its size changes.
    pub fn target(&self, scene: &mut Scene, size: Vector2<f32>) -> TextureResource {
        let size = size.map(|pixels| (pixels as u32).max(16));
        let target = &mut scene.rendering_options.render_target;
        target.take_if(|target| target.data_ref().kind().rectangle_size() != Some(size));
        target.get_or_insert_with(|| TextureResource::new_render_target(size.x, size.y)).clone()
    }

    pub fn cover(&self, texture: Option<TextureResource>) {
        let color = match (self.kind, &texture) {
            (Wall::Glass, _) => GLASS,
            (_, Some(_)) => Color::WHITE,
            (_, None) => PLASTER,
        };
        let mut material = self.material.data_ref();
        material.set_property("diffuseColor", color);
        material.bind("diffuseTexture", texture);
    }

    pub fn fit(&mut self, scene: &mut Scene, decal_size: f32) {
        self.unit = decal_size;
        scene.graph[self.wall].set_scale(Vector3::repeat(decal_size));
        scene.graph.update_hierarchical_data_for_descendants(self.wall);
    }

    /// A spot on the front, which faces -Z, in the world.
    pub fn point(&self, spot: Vector2<f32>) -> Vector3<f32> {
        self.kind.point(spot) * self.unit
    }

    pub fn spot_under(
        &self,
        scene: &Scene,
        cursor: Vector2<f32>,
        frame: Vector2<f32>,
    ) -> Option<Vector2<f32>> {
        let ray = scene.graph[self.camera].make_ray(cursor, frame);
        let front = Plane::from_normal_and_point(&-Vector3::z(), &self.point(Vector2::x()))?;
        let spot =
            (ray.plane_intersection_point(&front)? / self.unit).component_div(&HALF_WALL).xy();
        (spot.amax() <= 1.0).then_some(spot)
    }

    /// It stays in front of the wall.
    pub fn orbit(&mut self, pixels: Vector2<f32>) {
        let turn = Vector2::new(-pixels.x, pixels.y) * RADIANS_PER_PIXEL;
        self.yaw_pitch = (self.yaw_pitch + turn).map(|angle| angle.clamp(-1.4, 1.4));
    }

    pub fn zoom(&mut self, notches: f32) {
        self.distance = (self.distance * 0.85f32.powf(notches)).clamp(1.0, 60.0);
    }

    /// It stands `further` metres back, and zooms in so that the wall keeps its size.
    pub fn place_camera(&self, scene: &mut Scene, further: f32) {
        let near = self.distance * self.unit;
        let turn = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), self.yaw_pitch.x)
            * UnitQuaternion::from_axis_angle(&Vector3::x_axis(), self.yaw_pitch.y);
        let camera = &mut scene.graph[self.camera];
        camera.set_position(self.point(Vector2::zeros()) - turn * Vector3::z() * (near + further));
        camera.set_rotation(turn);
        camera.set_projection(Projection::Perspective(PerspectiveProjection {
            fov: 2.0 * ((FOV_DEGREES / 2.0).to_radians().tan() * near / (near + further)).atan(),
            z_near: 0.1 * self.unit + 0.9 * further,
            z_far: 200.0 * self.unit + further,
        }));
        // The engine's own update is past for this frame.
        scene.graph.update_hierarchical_data_for_descendants(self.camera);
        let size = scene.rendering_options.render_target.as_ref();
        let size = size.and_then(|target| target.data_ref().kind().rectangle_size());
        scene.graph[self.camera].calculate_matrices(size.unwrap_or(Vector2::repeat(1)).cast());
    }
}
