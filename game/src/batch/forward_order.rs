use fyrox::{
    fxhash::FxHashMap,
    renderer::bundle::RenderContext,
    scene::{
        mesh::{surface::Surface, Mesh, RenderPath},
        node::{Node, NodeTrait},
    },
};

/// When forward meshes are drawn. Those that share their data and material are drawn together, at
/// the turn of any one of them, so their decals go before the first and after the last.
#[derive(Default)]
pub(super) struct ForwardOrder(Option<FxHashMap<[u64; 2], (u64, u64)>>);

impl ForwardOrder {
    pub fn of(&mut self, ctx: &RenderContext, mesh: &Mesh) -> (u64, u64) {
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
