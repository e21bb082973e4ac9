use super::{
    colliders::{project_on_primitive, to_drawn},
    face_table::FaceTable,
    meshes::{candidates, is_shown, mesh, sources},
    nearest::{Facing, Probe},
    nearest_solid, with_triangles, Affine, Facet, Trees,
};
use crate::hit::Spot;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        mesh::{surface::Surface, Mesh},
        node::{Node, NodeTrait},
    },
};
use parry3d::partitioning::BvhLeafCost;

/// A mesh farther than this many metres from the point is not what was hit there.
const REACH: f32 = 0.5;
/// A face index is believed if its triangle is this close to the point.
const FACE_TOLERANCE: f32 = 0.01;

/// A hit, with everything known about what it touched.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub collider: Handle<Node>,
    pub point: Vector3<f32>,
    pub normal: Vector3<f32>,
    pub face: Option<u32>,
    pub touch: Option<Touch>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub mesh: Handle<Node>,
    pub surface: usize,
    /// `None` while the surface's tree is being built.
    pub facet: Option<Facet>,
    /// Whether the collider was baked from this very triangle.
    pub is_baked: bool,
}

impl Contact {
    pub fn mesh(&self) -> Handle<Node> {
        self.touch.map_or(Handle::NONE, |touch| touch.mesh)
    }

    pub fn surface<'a>(&self, graph: &'a Graph) -> Option<(&'a Mesh, &'a Surface)> {
        let touch = self.touch?;
        let mesh = mesh(graph, touch.mesh)?;
        Some((mesh, mesh.surfaces().get(touch.surface)?))
    }

    /// The mesh that can carry a decal here. The stored triangles of a skinned one are not where
    /// it is drawn, so it counts only where the collider is made of them too.
    pub fn carrier(&self, graph: &Graph) -> Option<Touch> {
        let is_rigid = self.surface(graph)?.1.bones().is_empty();
        self.touch.filter(|touch| touch.is_in_reach() && (is_rigid || touch.is_baked))
    }
}

impl Touch {
    fn is_in_reach(&self) -> bool {
        self.facet.is_none_or(|facet| facet.distance <= REACH)
    }
}

/// Turns spots into contacts, for one scene.
#[derive(Default)]
pub(crate) struct Locator {
    face_tables: FxHashMap<Handle<Node>, FaceTable>,
    meshes: Vec<Handle<Node>>,
    by_distance: Vec<(f32, Handle<Node>)>,
}

impl Locator {
    pub fn forget(&mut self, node: Handle<Node>) {
        self.face_tables.remove(&node);
    }

    /// Starts the trees of the meshes behind those of `nodes` that are colliders.
    pub fn build_ahead(
        &mut self,
        graph: &Graph,
        nodes: impl IntoIterator<Item = Handle<Node>>,
        trees: &mut Trees,
    ) {
        let mut seen = FxHashSet::default();
        for collider in nodes.into_iter().filter_map(|h| graph.try_get_node(h).ok()?.cast()) {
            // The primitive colliders of one body all stand for the same meshes.
            if sources(collider).is_empty() && !seen.insert(collider.parent()) {
                continue;
            }
            candidates(graph, collider, is_shown, &mut self.meshes);
            let meshes = self.meshes.iter().filter(|&&handle| seen.insert(handle));
            for surface in meshes.filter_map(|&h| mesh(graph, h)).flat_map(Mesh::surfaces) {
                trees.build_ahead(surface.data_ref());
            }
        }
    }

    pub fn locate(
        &mut self,
        graph: &Graph,
        trees: &mut Trees,
        spot: Spot,
        direction: Option<Vector3<f32>>,
    ) -> Contact {
        let against = direction.map(|direction| -direction);
        let collider = graph.try_get_node(spot.collider).ok().and_then(Node::cast::<Collider>);
        let mut spot = match (spot.normal, collider) {
            (None, Some(collider)) => onto_collider(graph, collider, spot),
            _ => spot,
        };

        let to_drawn = to_drawn(graph, spot.collider);
        let drawn = |normal: Vector3<f32>| to_drawn.map_or(normal, |to| to.linear * normal);
        let probe = Probe {
            point: to_drawn.map_or(spot.point, |to| to.point(spot.point)),
            facing: match spot.normal {
                Some(normal) => Facing::Known(drawn(normal)),
                None => Facing::Likely(against.unwrap_or_default()),
            },
        };
        let touch = match collider {
            Some(collider) => self.touch(graph, trees, collider, spot.face, &probe),
            // A mesh given in place of a collider stands for itself.
            None => {
                self.meshes.clear();
                self.meshes.push(spot.collider);
                self.nearest(graph, trees, &probe)
            }
        };

        if let (None, Some(facet)) = (spot.normal, touch.and_then(|touch| touch.facet)) {
            let back = to_drawn.and_then(|to| to.inverse()).unwrap_or_else(Affine::identity);
            spot.point = back.point(facet.point);
            spot.normal = Some(back.linear * facet.normal);
        }
        Contact {
            collider: spot.collider,
            point: spot.point,
            normal: spot.normal.or(against).unwrap_or_else(Vector3::y),
            face: spot.face,
            touch,
        }
    }

    /// Prefers what is drawn, since levels often collide with a hidden stand-in.
    fn touch(
        &mut self,
        graph: &Graph,
        trees: &mut Trees,
        collider: &Collider,
        face: Option<u32>,
        probe: &Probe,
    ) -> Option<Touch> {
        let baked = face.and_then(|face| self.baked(graph, collider, face, probe));
        if baked.and_then(|touch| mesh(graph, touch.mesh)).is_some_and(is_shown) {
            return baked;
        }
        candidates(graph, collider, is_shown, &mut self.meshes);
        let shown = self.nearest(graph, trees, probe);
        shown.filter(Touch::is_in_reach).or(baked).or_else(|| {
            candidates(graph, collider, |_| true, &mut self.meshes);
            self.nearest(graph, trees, probe)
        })
    }

    fn baked(
        &mut self,
        graph: &Graph,
        collider: &Collider,
        face: u32,
        probe: &Probe,
    ) -> Option<Touch> {
        matches!(collider.shape(), ColliderShape::Trimesh(_)).then_some(())?;
        let read = |table: &FaceTable| {
            let (handle, surface, triangle) = table.get(face)?;
            let mesh = mesh(graph, handle)?;
            let world = mesh.global_transform().into();
            let data = mesh.surfaces().get(surface)?.data_ref();
            let facet = with_triangles(data, |t| probe.facet(t, triangle, &world))??;
            (facet.distance <= FACE_TOLERANCE).then_some(Touch {
                mesh: handle,
                surface,
                facet: Some(facet),
                is_baked: true,
            })
        };
        let table = self.face_tables.entry(collider.handle()).or_default();
        read(table).or_else(|| {
            table.rebuild(graph, collider);
            read(table)
        })
    }

    /// The nearest triangle of `self.meshes`.
    fn nearest(&mut self, graph: &Graph, trees: &mut Trees, probe: &Probe) -> Option<Touch> {
        let distance =
            |&h: &Handle<Node>| Some((probe.distance_to(&mesh(graph, h)?.world_bounding_box()), h));
        self.by_distance.clear();
        self.by_distance.extend(self.meshes.iter().filter_map(distance));
        let least = self.by_distance.iter().map(|&(metres, _)| metres).fold(f32::MAX, f32::min);
        self.by_distance.retain(|&(metres, _)| metres <= least + REACH);
        self.by_distance.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));

        let (mut best, mut limit) = (None, f32::MAX);
        for &(least_cost, handle) in &self.by_distance {
            let Some(mesh) = mesh(graph, handle).filter(|_| best.is_none() || least_cost < limit)
            else {
                break;
            };
            let world = Affine::from(mesh.global_transform());
            let can_wait = matches!(probe.facing, Facing::Known(_))
                && self.by_distance.len() == 1
                && mesh.surfaces().len() == 1;
            for (index, surface) in mesh.surfaces().iter().enumerate() {
                let touch = |facet| Touch { mesh: handle, surface: index, facet, is_baked: false };
                with_triangles(surface.data_ref(), |triangles| {
                    let tree = trees.get(surface.data_ref(), triangles);
                    if tree.is_none() && can_wait {
                        best = Some(touch(None));
                    } else if let Some(facet) = probe.search(triangles, tree, &world, limit) {
                        (best, limit) = (Some(touch(Some(facet))), facet.cost());
                    } else if best.is_none() && world.inverse().is_none() {
                        best = probe.in_place().map(Some).map(touch);
                    }
                });
            }
        }
        best
    }
}

/// Moves a spot with no normal onto the collider, where its shape tells how.
fn onto_collider(graph: &Graph, collider: &Collider, spot: Spot) -> Spot {
    const TERRAIN_REACH: f32 = 100.0;

    if let ColliderShape::Heightfield(_) = collider.shape() {
        let from = spot.point + Vector3::y() * TERRAIN_REACH;
        let ground = nearest_solid(graph, from, -Vector3::y(), 2.0 * TERRAIN_REACH, |hit| {
            hit.collider.to_base() == spot.collider
        });
        return ground.map_or(spot, |hit| Spot::from(&hit));
    }
    match project_on_primitive(graph, spot.collider, spot.point) {
        Some((point, normal)) => Spot { point, normal: Some(normal), face: None, ..spot },
        None => spot,
    }
}
