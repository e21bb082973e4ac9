//! The game of `scripts/adopt`. A script shoots at a marked wall, the plugin sets off a blast, and
//! the game exits once both have left decals and cues. A fault ends in a panic.

use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::{
        base::BaseBuilder,
        camera::CameraBuilder,
        collider::{ColliderBuilder, ColliderShape},
        mesh::{
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            MeshBuilder,
        },
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        Scene,
    },
    script::{ScriptContext, ScriptTrait},
};
use fyrox_impacts::{class, first_solid_hit, Hit, ImpactContext, Impacts, Step, SurfaceMarker};
use std::{path::Path, sync::mpsc::Receiver};

pub use fyrox;

const LEVEL: &str = "data/level.rgs";
/// The script raises this and rebuilds, to see the code reloaded.
const EDITION: u32 = 1;
const ROUNDS: u32 = 10;

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7a2d94c1-3e5b-4f08-b6d9-51c8e0f7a234")]
struct Gun {
    is_triggered: bool,
}

impl ScriptTrait for Gun {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if std::mem::take(&mut self.is_triggered) {
            let (muzzle, aim) = (Vector3::zeros(), Vector3::z());
            let target = first_solid_hit(&ctx.scene.graph, muzzle, aim, 100.0, ctx.handle).unwrap();
            // Plasma leaves a prefab, so both kinds of decal are made.
            for class in [class::BULLET, class::PLASMA] {
                let report = ctx.impact(Hit::from(&target).class(class).direction(aim));
                assert_eq!(report.surface.unwrap().step, Step::Marker);
                report.decal.unwrap();
            }
        }
        Ok(())
    }
}

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct Game {
    ready_frames: u32,
    #[visit(skip)]
    #[reflect(hidden)]
    rounds: u32,
    #[visit(skip)]
    #[reflect(hidden)]
    cues: Option<Receiver<fyrox_impacts::CueEvent>>,
}

impl Plugin for Game {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        ctx.serialization_context.script_constructors.add::<Gun>("Gun");
        Ok(())
    }

    fn init(&mut self, _: Option<&str>, mut ctx: PluginContext) -> GameResult {
        if !Path::new(LEVEL).exists() {
            let mut visitor = Visitor::new();
            level().save("Scene", &mut visitor).unwrap();
            visitor.save_ascii_to_file(LEVEL).unwrap();
        }
        ctx.load_scene_or_ui::<Self>(LEVEL);
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let impacts = Impacts::of(ctx.resource_manager);
        let Some(scene) = ctx.scenes.iter_mut().next() else {
            return Ok(());
        };
        self.ready_frames += u32::from(impacts.with(scene, |i| i.is_ready()).unwrap());
        if self.ready_frames < 5 {
            return Ok(());
        }
        let cues = self.cues.get_or_insert_with(|| impacts.subscribe());
        self.rounds += 1;
        if self.rounds <= ROUNDS {
            let blast = Hit::around(Vector3::new(1.0, 0.0, 2.0), 1.0).class(class::EXPLOSIVE);
            let scorch = impacts.impact(scene, blast).decal.unwrap();
            assert_eq!(impacts.with(scene, |i| i.decal_ids().pop()).unwrap(), Some(scorch.id));
            let mut guns = scene.graph.linear_iter_mut().filter_map(|n| n.try_get_script_mut());
            *guns.next().unwrap() = Gun { is_triggered: true };
        } else if self.rounds == ROUNDS + 30 {
            let decals = impacts.with(scene, |impacts| impacts.decal_ids().len()).unwrap();
            assert!(decals >= 3 && cues.try_iter().count() == 3 * ROUNDS as usize);
            assert_eq!(impacts.system().unwrap().problems(), [""; 0]);
            println!("Edition {EDITION} has {decals} decals, and heard each cue.");
            let last = std::env::var("LAST_EDITION").map_or(1, |last| last.parse().unwrap());
            if EDITION == last {
                ctx.loop_controller.exit();
            }
        }
        Ok(())
    }
}

fn level() -> Scene {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let half = Vector3::new(3.0, 3.0, 0.5);
    let cube = SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&(half * 2.0)));
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(cube)).build();
    let mesh = MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(graph);
    let shape = ColliderShape::cuboid(half.x, half.y, half.z);
    let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build(graph);
    let marker = SurfaceMarker::new("metal");
    let base = BaseBuilder::new().with_child(mesh).with_child(collider).with_script(marker);
    let wall = RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static).build(graph);
    graph[wall].set_position_xyz(0.0, 0.0, 3.0);
    CameraBuilder::new(BaseBuilder::new().with_script(Gun::default())).build(graph);
    scene
}
