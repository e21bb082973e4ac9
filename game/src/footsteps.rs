//! Footsteps with no code and no animation.

use crate::{
    first_solid_hit,
    geometry::{collider_pose, lowest_point, unit, Owner},
    Foot, Footstep, ImpactContext,
};
use fyrox::{
    core::{
        algebra::{Point3, Vector3},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};

/// The search for ground starts this far above the feet, which may have sunk into it.
const KNEE: f32 = 0.25;
/// A move of more metres than this in one tick is a teleport.
const LONGEST_MOVE: f32 = 3.0;
/// Slower than this, in metres a second, is the jitter of standing.
const SLOWEST_WALK: f32 = 0.1;
const SHORTEST_STRIDE: f32 = 0.05;

/// Leaves footsteps as its node walks over the ground.
///
/// Put it on a character's rigid body or on any node under it. The feet are at the bottom of the
/// body's colliders, or at its origin if there are none.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7a5d13c9-e0b2-4f68-83a4-c61f29e7d05b")]
#[visit(optional)]
pub struct Footsteps {
    /// Metres walked from one step to the next.
    #[reflect(min_value = 0.05, step = 0.05)]
    pub stride: InheritableVariable<f32>,
    /// Metres between the left and the right prints.
    #[reflect(min_value = 0.0, step = 0.01)]
    pub stance: InheritableVariable<f32>,
    /// Feet higher than this many metres above the ground are in the air.
    #[reflect(min_value = 0.0, step = 0.01)]
    pub ground_clearance: InheritableVariable<f32>,
    /// Multiplies the size of the prints.
    #[reflect(min_value = 0.01, step = 0.05)]
    pub size_factor: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    gait: Gait,
}

#[derive(Clone, Debug, Default)]
struct Gait {
    /// The last ground, and the feet in its own space, so that being carried is not walking.
    stood: Option<(Handle<Node>, Point3<f32>)>,
    walked: f32,
    next: Foot,
}

impl Default for Footsteps {
    fn default() -> Self {
        Self {
            stride: 0.75.into(),
            stance: 0.22.into(),
            ground_clearance: 0.15.into(),
            size_factor: 1.0.into(),
            gait: Gait::default(),
        }
    }
}

impl Footsteps {
    /// The step that this tick's movement completes, if it does.
    fn walk(&mut self, graph: &Graph, node: Handle<Node>, dt: f32) -> Option<Footstep<'static>> {
        let stood = self.gait.stood.take();
        let Owner(walker) = Owner::of(graph, node);
        let mut feet = collider_pose(graph, walker)?.translation.vector;
        feet.y = lowest_point(graph, walker).unwrap_or(feet.y);
        let reach = KNEE + *self.ground_clearance;
        let ground =
            first_solid_hit(graph, feet + Vector3::y() * KNEE, -Vector3::y(), reach, node)?;
        let collider = ground.collider.to_base();
        self.gait.stood =
            Some((collider, collider_pose(graph, collider)?.inverse_transform_point(&feet.into())));

        let (last_ground, last_feet) = stood?;
        let mut moved = feet - (collider_pose(graph, last_ground)? * last_feet).coords;
        moved.y = 0.0;
        let forward =
            unit(moved).filter(|_| (SLOWEST_WALK * dt..LONGEST_MOVE).contains(&moved.norm()))?;
        self.gait.walked += moved.norm();
        let stride = self.stride.max(SHORTEST_STRIDE);
        if self.gait.walked < stride {
            return None;
        }
        self.gait.walked %= stride;

        let foot = self.gait.next;
        let (side, next) = match foot {
            Foot::Left => (-0.5, Foot::Right),
            Foot::Right => (0.5, Foot::Left),
        };
        self.gait.next = next;
        let ankle = ground.position.coords + forward.cross(&Vector3::y()) * side * *self.stance;
        Some(
            Footstep::below(ankle)
                .facing(forward)
                .foot(foot)
                .ignoring(node)
                .size_factor(*self.size_factor),
        )
    }
}

impl ScriptTrait for Footsteps {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some(step) = self.walk(&ctx.scene.graph, ctx.handle, ctx.dt) {
            ctx.footstep(step);
        }
        Ok(())
    }
}
