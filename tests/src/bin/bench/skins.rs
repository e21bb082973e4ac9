//! A hit on an animated mesh, against skinning and clipping all of it.

use crate::{race_in_rounds_of, Row, Side};
use executor::rig::TICK;
use fyrox::{
    core::{
        algebra::{Matrix4, Point3, Vector3},
        arrayvec::ArrayVec,
    },
    rand::{Rng, SeedableRng},
    scene::{graph::physics::Intersection, mesh::vertex::AnimatedVertex},
};
use fyrox_impacts::{class, Hit};
use fyrox_impacts_tests::{v, Arm, World};
use rand_pcg::Pcg32;
use std::hint::black_box;

/// Twelve bones give the 1.8 square metres of a person's skin.
const BONES: u8 = 12;
const TRIANGLES: u32 = 50_000;
const SIZE: f32 = 0.08;
const HITS_PER_POSE: usize = 8;

pub fn run() -> Row {
    let (mut ours, mut baseline) = (
        Ours(Puppet::new()),
        Baseline { puppet: Puppet::new(), posed: Vec::new(), kept: Vec::new() },
    );
    let times = race_in_rounds_of(HITS_PER_POSE, [&mut ours, &mut baseline]);
    assert!(ours.0.world.counts().total() == 32 && baseline.kept.len() > 100);
    Row::new("hit_skinned", times, "us")
}

struct Puppet {
    world: World,
    arm: Arm,
    rng: Pcg32,
    targets: Vec<(Intersection, Vector3<f32>)>,
}

impl Puppet {
    fn new() -> Self {
        let mut world = World::plain(&format!("size: {SIZE}, lifetime: 600"));
        let arm = world.arm(BONES, TRIANGLES);
        let mut puppet = Self { world, arm, rng: Pcg32::seed_from_u64(5), targets: Vec::new() };
        puppet.next_pose();
        puppet
    }

    fn next_pose(&mut self) {
        let Self { world, arm, rng, targets } = self;
        for &bone in &arm.bones {
            world.graph()[bone].set_rotation_angles(
                0.0,
                rng.gen_range(-0.7..0.7),
                rng.gen_range(-0.7..0.7),
            );
        }
        world.rig.step(TICK);
        world.sync();
        targets.clear();
        for _ in 0..HITS_PER_POSE {
            let bone =
                world.graph()[arm.bones[rng.gen_range(0..arm.bones.len())]].global_transform();
            let point =
                bone.transform_point(&Point3::new(rng.gen_range(0.0..40.0), 0.0, 0.0)).coords;
            let (sin, cos) = rng.gen_range(0.0f32..6.3).sin_cos();
            let way = bone.transform_vector(&v(0.0, sin, cos)).normalize();
            targets.push((world.ray(point - way * 0.2, way), way));
        }
    }
}

struct Ours(Puppet);

impl Side for Ours {
    fn operate(&mut self, index: usize) {
        let (target, way) = &self.0.targets[index % HITS_PER_POSE];
        black_box(self.0.world.hit(Hit::from(target).class(class::BULLET).direction(*way)))
            .decal
            .unwrap();
    }

    fn rest(&mut self) {
        self.0.next_pose();
    }
}

/// It skins each vertex once, straight into the decal's box, and allocates nothing.
struct Baseline {
    puppet: Puppet,
    posed: Vec<Vector3<f32>>,
    kept: Vec<Vector3<f32>>,
}

impl Side for Baseline {
    fn operate(&mut self, index: usize) {
        let Puppet { world, arm, targets, .. } = &mut self.puppet;
        let (target, way) = &targets[index % HITS_PER_POSE];
        let centre = target.position + way * 0.02;
        let to_box = Matrix4::new_scaling(2.0 / SIZE)
            * Matrix4::look_at_rh(&centre, &(centre + way), &way.yzx().cross(way));
        let graph = world.graph();
        let bones = arm
            .bones
            .iter()
            .map(|&b| to_box * graph[b].global_transform() * graph[b].inv_bind_pose_transform());
        let bones: ArrayVec<_, 256> = bones.collect();
        let data = graph[arm.mesh].as_mesh().surfaces()[0].data_ref().data_ref();
        self.posed.clear();
        self.posed.extend(
            data.vertex_buffer.cast_data_ref::<AnimatedVertex>().unwrap().iter().map(|vertex| {
                let pulls = vertex.bone_indices.iter().zip(vertex.bone_weights);
                pulls
                    .map(|(&bone, weight)| {
                        (bones[bone as usize] * vertex.position.push(1.0)).xyz() * weight
                    })
                    .sum::<Vector3<f32>>()
            }),
        );
        self.kept.clear();
        for triangle in data.geometry_buffer.iter() {
            let corners @ [a, b, c] = triangle.0.map(|index| self.posed[index as usize]);
            let is_near = a.inf(&b).inf(&c).max() <= 1.0 && a.sup(&b).sup(&c).min() >= -1.0;
            if is_near && (b - a).cross(&(c - a)).z > 0.0 {
                self.kept.extend(clip(corners));
            }
        }
        black_box(&self.kept);
    }

    fn rest(&mut self) {
        self.puppet.next_pose();
    }
}

fn clip(corners: [Vector3<f32>; 3]) -> ArrayVec<Vector3<f32>, 9> {
    let mut polygon: ArrayVec<_, 9> = corners.into_iter().collect();
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let beyond = |point: &Vector3<f32>| point[axis] * sign - 1.0;

        let whole = polygon.take();
        for (from, to) in whole.iter().zip(whole.iter().cycle().skip(1)) {
            polygon.extend((beyond(from) <= 0.0).then_some(*from));
            if (beyond(from) > 0.0) != (beyond(to) > 0.0) {
                polygon.push(from.lerp(to, beyond(from) / (beyond(from) - beyond(to))));
            }
        }
    }
    polygon
}
