use super::input::Input;
use crate::stage;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector2, Vector3},
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
    },
    graph::SceneGraph,
    keyboard::KeyCode,
    scene::{
        base::BaseBuilder,
        camera::Camera,
        collider::{ColliderBuilder, ColliderShape},
        graph::{physics::CoefficientCombineRule, Graph},
        node::Node,
        rigidbody::{RigidBody, RigidBodyBuilder},
        sound::listener::{Listener, ListenerBuilder},
    },
};
use fyrox_impacts::{first_solid_hit, Footsteps};
use std::f32::consts::FRAC_PI_2;

/// The body's origin is at the eye, this many metres above the soles.
const EYE_HEIGHT: f32 = 1.6;
const RADIUS: f32 = 0.3;
const WALK_SPEED: f32 = 3.0;
const JUMP_SPEED: f32 = 5.0;
const RADIANS_PER_PIXEL: f32 = 0.0025;
const KEY_TURN_SPEED: f32 = 1.2;
/// With no ground this far below, the walker flies rather than falls.
const LONGEST_DROP: f32 = 50.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gait {
    Walking,
    Flying,
}

pub(super) struct Walker {
    pub body: Handle<RigidBody>,
    camera: Handle<Camera>,
    /// Yaw and pitch.
    look: Vector2<f32>,
    pub gait: Gait,
    ticks: u32,
}

impl Walker {
    /// Starts at the scene's own camera, or else in front of everything.
    pub fn spawn(graph: &mut Graph) -> Self {
        let (eye, gaze) = stage::take_over_cameras(graph).unwrap_or_else(|| {
            let bounds = AxisAlignedBoundingBox::from_points(&stage::outline(graph));
            let gaze = Vector3::new(0.0, -0.3, 1.0).normalize();
            (bounds.center() - gaze * (bounds.half_extents().norm() * 1.5 + 1.0), gaze)
        });
        for listener in graph.linear_iter_mut().filter_map(Node::cast_mut::<Listener>) {
            listener.set_enabled(false);
        }

        let camera = stage::add_camera(graph, Vector3::zeros(), Vector3::z(), 65.0);
        let ears = ListenerBuilder::new(BaseBuilder::new()).build(graph);
        graph.link_nodes(ears, camera);
        let soles = Vector3::y() * (RADIUS - EYE_HEIGHT);
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::capsule(soles, Vector3::zeros(), RADIUS))
            .with_friction(0.0)
            .with_friction_combine_rule(CoefficientCombineRule::Min)
            .build(graph);
        let base = BaseBuilder::new().with_name("Walker").with_script(Footsteps::default());
        let body = RigidBodyBuilder::new(base.with_child(collider).with_child(camera))
            .with_locked_rotations(true)
            .with_can_sleep(false)
            .build(graph);
        graph[body].set_position(eye);

        let look = Vector2::new(gaze.x.atan2(gaze.z), (-gaze.y).atan2(gaze.xz().norm()));
        Self { body, camera, look, gait: Gait::Walking, ticks: 0 }
    }

    /// The eye, and the way it looks.
    pub fn view(&self, graph: &Graph) -> (Vector3<f32>, UnitQuaternion<f32>) {
        let eye = graph.try_get(self.camera).map(|camera| camera.global_position());
        (eye.unwrap_or_default(), self.turn())
    }

    pub fn toggle_gait(&mut self) {
        self.gait = if self.gait == Gait::Walking { Gait::Flying } else { Gait::Walking };
    }

    pub fn update(&mut self, graph: &mut Graph, input: &mut Input, dt: f32) -> Option<()> {
        use KeyCode::*;

        let keys = Vector2::new(input.axis(ArrowRight, ArrowLeft), input.axis(ArrowDown, ArrowUp));
        let turned = input.take_mouse() * RADIANS_PER_PIXEL + keys * KEY_TURN_SPEED * dt;
        self.look = Vector2::new(
            self.look.x - turned.x,
            (self.look.y + turned.y).clamp(-FRAC_PI_2, FRAC_PI_2),
        );
        graph.try_get_mut(self.camera).ok()?.set_rotation(self.turn());

        let drop =
            first_solid_hit(graph, self.view(graph).0, -Vector3::y(), LONGEST_DROP, self.body);
        // Rays find nothing until physics has taken the colliders in.
        self.ticks = self.ticks.saturating_add(1);
        if drop.is_none() && self.ticks > 3 {
            self.gait = Gait::Flying;
        }

        let wish = Vector3::new(input.axis(KeyA, KeyD), 0.0, input.axis(KeyW, KeyS));
        let speed = WALK_SPEED * if input.is_held(ShiftLeft) { 2.0 } else { 1.0 };
        let wish = wish.try_normalize(0.1).unwrap_or_default() * speed;
        let body = graph.try_get_mut(self.body).ok()?;
        let velocity = match self.gait {
            Gait::Flying => {
                self.turn() * wish + Vector3::y() * speed * input.axis(Space, ControlLeft)
            }
            Gait::Walking => {
                let jumps =
                    input.is_held(Space) && drop.is_some_and(|hit| hit.toi < EYE_HEIGHT + 0.05);
                let rise = if jumps { JUMP_SPEED } else { body.lin_vel().y };
                UnitQuaternion::from_euler_angles(0.0, self.look.x, 0.0) * wish
                    + Vector3::y() * rise
            }
        };
        body.set_gravity_scale(if self.gait == Gait::Flying { 0.0 } else { 1.0 });
        body.set_lin_vel(velocity);
        Some(())
    }

    fn turn(&self) -> UnitQuaternion<f32> {
        UnitQuaternion::from_euler_angles(self.look.y, self.look.x, 0.0)
    }
}
