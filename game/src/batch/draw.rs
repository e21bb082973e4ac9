//! Hands the chunks that a camera can see to the renderer.

use super::{
    chunk::Chunk,
    materials::Pass,
    relief::{drape, select},
    vertex::wrap_moves,
    Batches, Clock,
};
use crate::{
    geometry::{bone_matrix, bones, static_batch, Affine},
    place::Seat,
    Space,
};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    renderer::bundle::{RenderContext, SurfaceInstanceData},
    scene::{
        mesh::{surface::Surface, BatchingMode, Mesh, RenderPath},
        node::{Node, NodeTrait},
    },
};

/// After all opaque geometry, whose indices are around `u64::MAX / 2`.
const FIRST_SORT_INDEX: u64 = u64::MAX - u32::MAX as u64;

/// Two matrices give one point depths that differ by up to this much for each metre from the origin.
const ROUNDING: f32 = 3e-7;

impl Batches {
    /// `canvas` is the node that draws; its bounds hold the whole world.
    pub fn draw(&mut self, ctx: &mut RenderContext, canvas: Handle<Node>) {
        let (graph, clock) = (ctx.graph, self.clock);
        // Bundles are sorted unstably, so each chunk needs an index of its own.
        let (mut deferred, mut forward) = (FIRST_SORT_INDEX.., ForwardOrder::default());
        for (&handle, marked) in &mut self.by_receiver {
            let receiver = graph.try_get_node(handle).ok();
            let is_masked =
                receiver.is_some_and(|node| node.render_mask.0 & ctx.render_mask.0 == 0);
            if is_masked || marked.level.is_some_and(|l| !l.is_shown(graph, ctx.observer_position))
            {
                continue;
            }
            let mesh = receiver.and_then(Node::cast::<Mesh>);
            let shown = receiver.filter(|node| {
                node.should_be_rendered(ctx.frustum.filter(|_| mesh.is_some()), ctx.render_mask)
            });
            let is_baked = *marked.is_baked.get_or_insert_with(|| {
                mesh.is_some_and(|mesh| mesh.batching_mode() == BatchingMode::Dynamic)
                    || static_batch(graph, handle).is_some()
            });
            let mut rank = 0..;
            for track in &mut marked.tracks {
                let ground = select(ctx, shown, track.seat, &mut track.relief);
                for (chunk, rank) in track.chunks.iter_mut().zip(&mut rank) {
                    // Occlusion culling tests the bounds of the node that an instance names.
                    let mut instance =
                        SurfaceInstanceData { node_handle: canvas, ..Default::default() };
                    match (chunk.space, shown, track.seat) {
                        (Space::World, ..) => {}
                        (_, None, _) => continue,
                        (.., Seat::Skin(slot)) => {
                            let bones = bones(graph, handle, slot).iter();
                            instance.bone_matrices =
                                bones.map(|&bone| bone_matrix(graph, bone)).collect();
                            instance.node_handle = handle;
                        }
                        (_, Some(node), _) => {
                            instance.world_transform = node.global_transform();
                            instance.node_handle = mesh.map_or(canvas, |_| handle);
                        }
                    }
                    let is_seen = match chunk.layout.has_skin {
                        true => !instance.bone_matrices.is_empty(),
                        false => is_in_view(ctx, chunk, instance.world_transform),
                    };
                    if !is_seen {
                        continue;
                    }
                    ground.as_ref().inspect(|ground| drape(chunk, ground));

                    let shares_matrix =
                        !is_baked && track.seat == Seat::Rigid && chunk.space == Space::Receiver;
                    let slack = if shares_matrix {
                        0.0
                    } else {
                        ROUNDING * ctx.observer_position.translation.norm()
                    };
                    let (layout, numbers) = (chunk.layout, clock.numbers(chunk.epoch, slack));
                    let (surface, element_range) = chunk.surface();
                    instance = SurfaceInstanceData {
                        element_range,
                        blend_shapes_weights: numbers.into(),
                        ..instance
                    };
                    let mut push = |ctx: &mut RenderContext, pass, path, sort_index, instance| {
                        ctx.storage.push(
                            surface,
                            self.materials.get(pass, layout),
                            path,
                            sort_index,
                            instance,
                        )
                    };
                    match mesh.filter(|mesh| mesh.render_path() == RenderPath::Forward) {
                        None => push(
                            ctx,
                            Pass::Deferred,
                            RenderPath::Deferred,
                            deferred.next().unwrap_or(u64::MAX),
                            instance,
                        ),
                        Some(mesh) => {
                            let (first, last) = forward.of(ctx, mesh);
                            let copy = SurfaceInstanceData {
                                bone_matrices: instance.bone_matrices.clone(),
                                blend_shapes_weights: numbers.into(),
                                ..instance
                            };
                            push(
                                ctx,
                                Pass::Behind,
                                RenderPath::Forward,
                                first.saturating_sub(1 + rank),
                                copy,
                            );
                            push(
                                ctx,
                                Pass::Front,
                                RenderPath::Forward,
                                last.saturating_add(1 + rank),
                                instance,
                            );
                        }
                    }
                }
            }
        }
    }
}

impl Clock {
    /// What `decal.vert` reads in place of blend shape weights.
    fn numbers(&self, epoch: f64, slack: f32) -> [f32; 6] {
        let Self { now, impacts, footprints } = *self;
        [
            wrap_moves(impacts.moves),
            impacts.step,
            wrap_moves(footprints.moves),
            footprints.step,
            (now - epoch) as f32,
            slack,
        ]
    }
}

fn is_in_view(ctx: &RenderContext, chunk: &Chunk, to_world: Matrix4<f32>) -> bool {
    let bounds = Affine::from(to_world).bounds(chunk.bounds.center(), chunk.bounds.half_extents());
    let eye = ctx.observer_position.translation;
    eye.sup(&bounds.min).inf(&bounds.max).metric_distance(&eye) * chunk.nearness < 1.0
        && ctx.frustum.is_none_or(|frustum| frustum.is_intersects_aabb(&bounds))
}

/// When forward meshes are drawn. Those that share their data and material are drawn together, at
/// the turn of any one of them, so their decals go before the first and after the last.
#[derive(Default)]
struct ForwardOrder(Option<FxHashMap<[u64; 2], (u64, u64)>>);

impl ForwardOrder {
    fn of(&mut self, ctx: &RenderContext, mesh: &Mesh) -> (u64, u64) {
        let key = |surface: &Surface| [surface.data_ref().key(), surface.material().key()];
        let turn = |mesh: &Mesh| ctx.calculate_sorting_index(mesh.global_position());
        let widened = |(a, b): (u64, u64), (c, d): (u64, u64)| (a.min(c), b.max(d));
        let turns = self.0.get_or_insert_with(|| {
            let mut turns = FxHashMap::default();
            for other in ctx.graph.linear_iter().filter_map(Node::cast::<Mesh>) {
                if other.render_path() == RenderPath::Forward
                    && other.should_be_rendered(ctx.frustum, ctx.render_mask)
                {
                    for surface in other.surfaces() {
                        let span = turns.entry(key(surface)).or_insert((u64::MAX, 0));
                        *span = widened(*span, (turn(other), turn(other)));
                    }
                }
            }
            turns
        });
        let spans = mesh.surfaces().iter().filter_map(|surface| turns.get(&key(surface)));
        spans.copied().fold((turn(mesh), turn(mesh)), widened)
    }
}
