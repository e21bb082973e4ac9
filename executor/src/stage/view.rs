//! Lights and cameras.

use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
    },
    graph::{SceneGraph, SceneGraphNode},
    scene::{
        base::BaseBuilder,
        camera::{Camera, CameraBuilder, PerspectiveProjection, Projection},
        graph::Graph,
        light::{directional::DirectionalLightBuilder, BaseLight, BaseLightBuilder},
        mesh::Mesh,
        terrain::Terrain,
        transform::TransformBuilder,
    },
};

/// The corners of the bounds of each mesh and terrain that is drawn, or else of a unit box.
pub fn outline(graph: &Graph) -> Vec<Vector3<f32>> {
    let shown = graph.linear_iter().filter(|n| n.global_visibility() && n.is_globally_enabled());
    let solid = shown.filter(|n| n.cast::<Mesh>().is_some() || n.cast::<Terrain>().is_some());
    let boxes = solid.map(|node| (node.local_bounding_box(), node.global_transform()));
    let boxes = boxes.filter(|(local, _)| local.is_valid());
    let corners: Vec<_> =
        boxes.flat_map(|(local, world)| local.transform(&world).corners()).collect();
    if corners.is_empty() {
        AxisAlignedBoundingBox::unit().corners().into()
    } else {
        corners
    }
}

/// A light that shines the given way.
pub fn add_sun(graph: &mut Graph, way: Vector3<f32>, intensity: f32) {
    let turn = UnitQuaternion::rotation_between(&-Vector3::y(), &way).unwrap_or_default();
    let transform = TransformBuilder::new().with_local_rotation(turn).build();
    let base = BaseBuilder::new().with_name("Sun").with_local_transform(transform);
    let light = BaseLightBuilder::new(base).with_intensity(intensity).with_scatter_enabled(false);
    DirectionalLightBuilder::new(light).build(graph);
}

/// Adds a sun to a scene that has no light.
pub fn light(graph: &mut Graph) {
    let is_light = |node: &fyrox::scene::node::Node| node.component_ref::<BaseLight>().is_some();
    if !graph.linear_iter().any(|node| node.is_globally_enabled() && is_light(node)) {
        add_sun(graph, Vector3::new(0.5, -0.8, 0.6), 3.0);
    }
}

/// Switches the scene's cameras off, and returns the place and the gaze of the first that was on.
pub fn take_over_cameras(graph: &mut Graph) -> Option<(Vector3<f32>, Vector3<f32>)> {
    let cameras = graph.linear_iter_mut().filter_map(|node| node.cast_mut::<Camera>());
    let views = cameras
        .filter_map(|c| c.set_enabled(false).then(|| (c.global_position(), c.look_vector())));
    views.collect::<Vec<_>>().first().copied()
}

/// A camera at `eye` that looks at `target`.
pub fn add_camera(
    graph: &mut Graph,
    eye: Vector3<f32>,
    target: Vector3<f32>,
    fov_degrees: f32,
) -> Handle<Camera> {
    let gaze = target - eye;
    let up = if gaze.xz().norm() < 1e-3 * gaze.norm() { Vector3::z() } else { Vector3::y() };
    let transform = TransformBuilder::new()
        .with_local_position(eye)
        .with_local_rotation(UnitQuaternion::face_towards(&gaze, &up));
    CameraBuilder::new(BaseBuilder::new().with_local_transform(transform.build()))
        .with_projection(Projection::Perspective(PerspectiveProjection {
            fov: fov_degrees.to_radians(),
            z_near: 0.025f32.max(gaze.norm() / 1000.0),
            z_far: 2048f32.max(gaze.norm() * 4.0),
        }))
        .build(graph)
}

/// Replaces the scene's cameras by one that just takes it all in, from the front and above.
pub fn frame(graph: &mut Graph, aspect: f32) {
    const FOV_DEGREES: f32 = 40.0;
    const MARGIN: f32 = 1.05;

    take_over_cameras(graph);
    let gaze = Vector3::new(0.2, -0.36, 0.9).normalize();
    let view = UnitQuaternion::face_towards(&gaze, &Vector3::y());
    let seen: Vec<_> = outline(graph).iter().map(|corner| view.inverse() * corner).collect();
    // Slides two opposite sides of the view in until each touches, and finds where they cross.
    let fit = |axis: usize, slope: f32| {
        let low = seen.iter().map(|p| p[axis] + slope * p.z).fold(f32::MAX, f32::min);
        let high = seen.iter().map(|p| p[axis] - slope * p.z).fold(f32::MIN, f32::max);
        ((low + high) / 2.0, (low - high) / (2.0 * slope))
    };
    let slope = (FOV_DEGREES / 2.0).to_radians().tan() / MARGIN;
    let ((x, z_across), (y, z_up)) = (fit(0, slope * aspect), fit(1, slope));
    let eye = Vector3::new(x, y, z_across.min(z_up));
    let depth = seen.iter().map(|p| p.z - eye.z).fold(0.1, f32::max);
    add_camera(graph, view * eye, view * eye + gaze * depth, FOV_DEGREES);
}
