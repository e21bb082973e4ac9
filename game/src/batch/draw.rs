//! Hands the chunks that a camera can see to the renderer.

use super::{
    chunk::Chunk,
    forward_order::ForwardOrder,
    materials::{Materials, Pass},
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
    graph::SceneGraph,
    renderer::bundle::{RenderContext, SurfaceInstanceData},
    scene::{
        mesh::{BatchingMode, Mesh, RenderPath},
        node::Node,
    },
};

/// After all opaque geometry, whose indices are around `u64::MAX / 2`.
const FIRST_SORT_INDEX: u64 = u64::MAX - u32::MAX as u64;

/// Two matrices give one point depths that differ by up to this much for each metre from the origin.
const ROUNDING: f32 = 3e-7;

/// With fewer marked receivers than this, none joins a convoy, which occlusion cannot cull.
const MANY_RECEIVERS: usize = 16;

/// Pushes chunks for one camera.
struct Painter<'a> {
    materials: &'a mut Materials,
    clock: Clock,
    /// Bundles are sorted unstably, so each chunk needs an index of its own.
    next_deferred: u64,
}

/// Whether a chunk is drawn with the very matrix that its receiver is.
#[derive(Clone, Copy, PartialEq)]
enum Matrix {
    Shared,
    Other,
}

impl Batches {
    /// `canvas` is the node that draws; its bounds hold the whole world.
    pub fn draw(&mut self, ctx: &mut RenderContext, canvas: Handle<Node>) {
        let Self { clock, by_receiver, materials, convoys, .. } = self;
        let mut painter = Painter { materials, clock: *clock, next_deferred: FIRST_SORT_INDEX };
        let (graph, mut forward) = (ctx.graph, ForwardOrder::default());
        let are_many = by_receiver.len() >= MANY_RECEIVERS;
        for (&handle, marked) in by_receiver.iter_mut() {
            let receiver = graph.try_get_node(handle).ok();
            let is_masked =
                receiver.is_some_and(|node| node.render_mask.0 & ctx.render_mask.0 == 0);
            if is_masked || marked.level.is_some_and(|l| !l.is_shown(graph, ctx.observer_position))
            {
                continue;
            }
            let mesh = receiver.and_then(Node::cast::<Mesh>);
            let glass = mesh.filter(|mesh| mesh.render_path() == RenderPath::Forward);
            let shown = receiver.filter(|node| {
                node.should_be_rendered(ctx.frustum.filter(|_| mesh.is_some()), ctx.render_mask)
            });
            let is_baked = *marked.is_baked.get_or_insert_with(|| {
                mesh.is_some_and(|mesh| mesh.batching_mode() == BatchingMode::Dynamic)
                    || static_batch(graph, handle).is_some()
            });
            if are_many
                && marked.berth.is_none()
                && glass.is_none()
                && marked.small_chunk().is_some()
            {
                marked.berth = Some(convoys.board(handle));
            }
            let mut ranks = 1..;
            for track in &mut marked.tracks {
                let ground = select(ctx, shown, track.seat, &mut track.relief);
                for (chunk, rank) in track.chunks.iter_mut().zip(&mut ranks) {
                    let Some(instance) = instance(ctx, chunk, (shown, track.seat), canvas) else {
                        continue;
                    };
                    ground.as_ref().inspect(|ground| drape(chunk, ground));
                    let matrix = match (is_baked, track.seat, chunk.space) {
                        (false, Seat::Rigid, Space::Receiver) => Matrix::Shared,
                        _ => Matrix::Other,
                    };
                    match (glass, marked.berth) {
                        (Some(glass), _) => {
                            let (first, last) = forward.of(ctx, glass);
                            let copy = SurfaceInstanceData {
                                bone_matrices: instance.bone_matrices.clone(),
                                blend_shapes_weights: Vec::new(),
                                ..instance
                            };
                            painter.push(
                                ctx,
                                chunk,
                                (Pass::Behind, first.saturating_sub(rank)),
                                matrix,
                                copy,
                            );
                            painter.push(
                                ctx,
                                chunk,
                                (Pass::Front, last.saturating_add(rank)),
                                matrix,
                                instance,
                            );
                        }
                        (None, Some(berth)) => convoys.show(berth, instance.world_transform),
                        (None, None) => painter.push_deferred(ctx, chunk, matrix, instance),
                    }
                }
            }
        }
        for (chunk, bone_matrices) in convoys.shown(by_receiver, clock.now) {
            let instance =
                SurfaceInstanceData { node_handle: canvas, bone_matrices, ..Default::default() };
            painter.push_deferred(ctx, chunk, Matrix::Other, instance);
        }
    }
}

/// Where a chunk is, if the camera can see it. The receiver is given only if it is shown.
fn instance(
    ctx: &RenderContext,
    chunk: &Chunk,
    (receiver, seat): (Option<&Node>, Seat),
    canvas: Handle<Node>,
) -> Option<SurfaceInstanceData> {
    // Occlusion culling tests the bounds of the node that an instance names.
    let mut instance = SurfaceInstanceData { node_handle: canvas, ..Default::default() };
    if chunk.space == Space::Receiver {
        let receiver = receiver?;
        instance.node_handle = receiver.cast::<Mesh>().map_or(canvas, |mesh| mesh.handle());
        if let Seat::Skin(slot) = seat {
            let bones = bones(ctx.graph, receiver.handle(), slot).iter();
            instance.bone_matrices = bones.map(|&bone| bone_matrix(ctx.graph, bone)).collect();
            return (!instance.bone_matrices.is_empty()).then_some(instance);
        }
        instance.world_transform = receiver.global_transform();
    }
    is_in_view(ctx, chunk, instance.world_transform).then_some(instance)
}

impl Painter<'_> {
    fn push_deferred(
        &mut self,
        ctx: &mut RenderContext,
        chunk: &mut Chunk,
        matrix: Matrix,
        instance: SurfaceInstanceData,
    ) {
        self.next_deferred += 1;
        self.push(ctx, chunk, (Pass::Deferred, self.next_deferred), matrix, instance);
    }

    fn push(
        &mut self,
        ctx: &mut RenderContext,
        chunk: &mut Chunk,
        (pass, sort_index): (Pass, u64),
        matrix: Matrix,
        instance: SurfaceInstanceData,
    ) {
        let slack = match matrix {
            Matrix::Shared => 0.0,
            Matrix::Other => ROUNDING * ctx.observer_position.translation.norm(),
        };
        let path = if pass == Pass::Deferred { RenderPath::Deferred } else { RenderPath::Forward };
        let material = self.materials.get(pass, chunk.layout);
        let blend_shapes_weights = self.clock.numbers(chunk.epoch, slack).into();
        let (surface, element_range) = chunk.surface();
        let instance = SurfaceInstanceData { element_range, blend_shapes_weights, ..instance };
        ctx.storage.push(surface, material, path, sort_index, instance);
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
