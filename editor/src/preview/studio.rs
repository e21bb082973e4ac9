//! A lit wall in a scene of its own, and the camera that orbits it.

use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector2, Vector3},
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
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            Mesh, MeshBuilder,
        },
        sound::listener::ListenerBuilder,
        EnvironmentLightingSource, Scene,
    },
};

/// Half the wall's width, height and thickness, in decal sizes.
const HALF_WALL: Vector3<f32> = Vector3::new(3.6, 2.7, 0.4);
const PLASTER: Color = Color::opaque(178, 174, 166);
const RADIANS_PER_PIXEL: f32 = 0.008;

pub(super) struct Studio {
    pub scene: Handle<Scene>,
    pub wall: Handle<Mesh>,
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
        let mut material = Material::standard();
        material.set_property("diffuseColor", PLASTER);
        let block = SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&(HALF_WALL * 2.0)));
        let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(block))
            .with_material(MaterialResource::new_embedded(material));
        let wall =
            MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface.build()]).build(graph);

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
        let scene = engine.scenes.add(scene);
        Self { scene, wall, camera, unit: 1.0, yaw_pitch: Vector2::new(0.25, 0.12), distance: 8.5 }
    }

    /// The texture that the scene renders into, made anew when its size changes.
    pub fn target(&self, scene: &mut Scene, size: Vector2<f32>) -> TextureResource {
        let size = size.map(|pixels| (pixels as u32).max(16));
        let target = &mut scene.rendering_options.render_target;
        target.take_if(|target| target.data_ref().kind().rectangle_size() != Some(size));
        target.get_or_insert_with(|| TextureResource::new_render_target(size.x, size.y)).clone()
    }

    pub fn cover(&self, scene: &mut Scene, texture: Option<TextureResource>) {
        for surface in scene.graph[self.wall].surfaces() {
            let mut material = surface.material().data_ref();
            material.set_property(
                "diffuseColor",
                if texture.is_some() { Color::WHITE } else { PLASTER },
            );
            material.bind("diffuseTexture", texture.clone());
        }
    }

    pub fn fit(&mut self, scene: &mut Scene, decal_size: f32) {
        self.unit = decal_size;
        scene.graph[self.wall].set_scale(Vector3::repeat(decal_size));
        scene.graph.update_hierarchical_data_for_descendants(self.wall);
    }

    /// A spot on the front, which faces -Z, in the world.
    pub fn point(&self, spot: Vector2<f32>) -> Vector3<f32> {
        HALF_WALL.component_mul(&spot.push(-1.0)) * self.unit
    }

    pub fn spot_under(
        &self,
        scene: &Scene,
        cursor: Vector2<f32>,
        frame: Vector2<f32>,
    ) -> Option<Vector2<f32>> {
        let ray = scene.graph[self.camera].make_ray(cursor, frame);
        let front = Plane::from_normal_and_point(&-Vector3::z(), &self.point(Vector2::zeros()))?;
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

    pub fn place_camera(&self, scene: &mut Scene) {
        let turn = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), self.yaw_pitch.x)
            * UnitQuaternion::from_axis_angle(&Vector3::x_axis(), self.yaw_pitch.y);
        let camera = &mut scene.graph[self.camera];
        camera.set_position(
            self.point(Vector2::zeros()) - turn * Vector3::z() * self.distance * self.unit,
        );
        camera.set_rotation(turn);
        camera.set_projection(Projection::Perspective(PerspectiveProjection {
            fov: 40f32.to_radians(),
            z_near: 0.1 * self.unit,
            z_far: 200.0 * self.unit,
        }));
        // The engine's own update is past for this frame.
        scene.graph.update_hierarchical_data_for_descendants(self.camera);
        let size = scene.rendering_options.render_target.as_ref();
        let size = size.and_then(|target| target.data_ref().kind().rectangle_size());
        scene.graph[self.camera].calculate_matrices(size.unwrap_or(Vector2::repeat(1)).cast());
    }
}
