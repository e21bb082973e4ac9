use super::{
    colliders::{project_on_primitive, to_drawn},
    contact::REACH,
    face_table::FaceTable,
    is_skinned,
    meshes::{candidates, is_shown, mesh, sources},
    nearest::{Facing, Probe},
    nearest_solid, wide, with_triangles, Affine, Contact, Pose, Skins, Touch, Trees, Triangles,
};
use crate::hit::Spot;
use fyrox::{
    core::{algebra::Vector3, math::aabb::AxisAlignedBoundingBox, pool::Handle},
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::{physics::QueryFilter, Graph},
        mesh::Mesh,
        node::Node,
        terrain::Terrain,
    },
};
use parry3d::{partitioning::BvhLeafCost, shape::Cuboid};
use std::cell::RefCell;

/// A triangle this close to the point, in metres, is the one that was hit.
const FACE_TOLERANCE: f32 = 0.01;
/// What is within this many metres of a hit is likely to be under its decal.
const LIKELY_RADIUS: f32 = 0.06;
/// A mesh may stand this many metres out of its collider.
const PROUD: f32 = 0.25;

/// Turns spots into contacts, for one scene.
#[derive(Default)]
pub(crate) struct Locator {
    pub skins: Skins,
    face_tables: FxHashMap<Handle<Node>, FaceTable>,
    meshes: Vec<Handle<Node>>,
    by_distance: Vec<(f32, Handle<Node>)>,
    colliders: RefCell<Vec<Handle<Node>>>,
    pose: Pose,
}

impl Locator {
    pub fn forget(&mut self, node: Handle<Node>) {
        self.face_tables.remove(&node);
        self.skins.forget(node);
    }

    /// Takes note of new nodes, and starts the trees of the meshes behind those that are colliders.
    pub fn build_ahead(&mut self, graph: &Graph, nodes: &[Handle<Node>], trees: &mut Trees) {
        for skin in
            nodes.iter().filter_map(|&node| mesh(graph, node)).filter(|mesh| is_skinned(mesh))
        {
            // Its hit boxes may be hung on its bones at any time.
            self.skins.add(graph, skin.handle());
            skin.surfaces().iter().for_each(|surface| trees.build_ahead(surface));
        }
        let mut seen = FxHashSet::default();
        for collider in nodes.iter().filter_map(|&h| graph.try_get_node(h).ok()?.cast()) {
            // The primitive colliders of one body all stand for the same meshes.
            if sources(collider).is_empty() && !seen.insert(collider.parent()) {
                continue;
            }
            candidates(graph, collider, &self.skins, is_shown, &mut self.meshes);
            let meshes = self.meshes.iter().filter(|&&handle| seen.insert(handle));
            for surface in meshes.filter_map(|&h| mesh(graph, h)).flat_map(Mesh::surfaces) {
                trees.build_ahead(surface);
            }
        }
    }

    /// Fills `found` with the colliders that may meet `bounds`, each with a mesh of its that does.
    pub fn within(
        &mut self,
        graph: &Graph,
        bounds: &AxisAlignedBoundingBox,
        found: &mut Vec<[Handle<Node>; 2]>,
    ) {
        // The engine has no overlap query, but a cast asks its filter about each collider near it.
        let note = |handle, _: &Collider| {
            self.colliders.borrow_mut().push(handle);
            false
        };
        let filter = QueryFilter { predicate: Some(&note), ..Default::default() };
        let (shape, place) = (Cuboid::new(bounds.half_extents().into()), bounds.center().into());
        graph.physics.cast_shape(graph, &shape, &place, &Vector3::zeros(), 1.0, true, filter);

        found.clear();
        for handle in self.colliders.get_mut().drain(..) {
            let Some(collider) = graph.try_get_node(handle).ok().and_then(Node::cast) else {
                continue;
            };
            candidates(graph, collider, &self.skins, is_shown, &mut self.meshes);
            let is_near = |node: &Node| {
                !collider.is_sensor() && node.world_bounding_box().is_intersects_aabb(bounds)
                    || node.cast().is_some_and(is_skinned)
            };
            let near = self.meshes.iter().filter(|&&h| graph.try_get_node(h).is_ok_and(is_near));
            found.extend(near.map(|&mesh| [handle, mesh]));
        }
    }

    /// `direction` is the way that the hit was travelling.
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
            Some(collider) => {
                let way = spot.normal.zip(direction).filter(|(normal, way)| normal.dot(way) < 0.0);
                let shot = way.map(|(_, way)| drawn(way)).map(|way| Probe {
                    point: probe.point - way * PROUD,
                    facing: Facing::Met(way),
                });
                self.touch(graph, trees, collider, spot.face, (&probe, shot))
            }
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
        (probe, mut shot): (&Probe, Option<Probe>),
    ) -> Option<Touch> {
        let baked = face.and_then(|face| self.baked(graph, trees, collider, face, probe));
        if baked.is_some_and(|touch| graph.try_get_node(touch.mesh).is_ok_and(is_shown)) {
            return baked;
        }
        candidates(graph, collider, &self.skins, is_shown, &mut self.meshes);
        // Under a coarse collider, the mark belongs where the shot was going. A skin's is never fine.
        let has_skin = self.meshes.iter().any(|&h| mesh(graph, h).is_some_and(is_skinned));
        if let Some(met) = shot.take_if(|_| has_skin).and_then(|s| self.met_by(graph, trees, &s)) {
            return Some(met);
        }
        let shown = self.nearest(graph, trees, probe);
        let touch = shown.filter(Touch::is_in_reach).or(baked).or_else(|| {
            candidates(graph, collider, &self.skins, |_| true, &mut self.meshes);
            self.nearest(graph, trees, probe)
        });
        let is_off = touch.and_then(|t| t.facet).is_some_and(|f| f.distance > FACE_TOLERANCE);
        shot.filter(|_| is_off).and_then(|shot| self.met_by(graph, trees, &shot)).or(touch)
    }

    fn met_by(&mut self, graph: &Graph, trees: &mut Trees, shot: &Probe) -> Option<Touch> {
        self.nearest(graph, trees, shot).filter(|met| met.facet.is_some())
    }

    fn baked(
        &mut self,
        graph: &Graph,
        trees: &Trees,
        collider: &Collider,
        face: u32,
        probe: &Probe,
    ) -> Option<Touch> {
        matches!(collider.shape(), ColliderShape::Trimesh(_)).then_some(())?;
        let read = |table: &FaceTable| {
            let (handle, slot, triangle) = table.get(face)?;
            let mesh = mesh(graph, handle)?;
            let world = mesh.global_transform().into();
            let surface = mesh.surfaces().get(slot)?;

            let facet = with_triangles(surface.data_ref(), |triangles| {
                let tree = trees.rigid.last_built(surface.data_ref());
                if let Some((tree, near)) = tree.zip(probe.surroundings(&world, LIKELY_RADIUS)) {
                    tree.prefetch(triangles, triangle, near);
                }
                probe.facet(triangles, triangles.vertices(triangle)?, &world)
            })??;
            let touch = Touch { mesh: handle, slot, facet: Some(facet) };
            // The stored triangles of a skin are not where it is drawn.
            (facet.distance <= FACE_TOLERANCE)
                .then_some(surface.bones().is_empty().then_some(touch))
        };
        let table = self.face_tables.entry(collider.handle()).or_default();
        read(table).or_else(|| {
            table.rebuild(graph, collider);
            read(table)
        })?
    }

    /// The nearest triangle of `self.meshes`.
    fn nearest(&mut self, graph: &Graph, trees: &mut Trees, probe: &Probe) -> Option<Touch> {
        let first = graph.try_get_node(*self.meshes.first()?).ok()?;
        if let Some(terrain) = first.cast::<Terrain>() {
            let (facet, slot) = probe.search_terrain(terrain)?;
            return Some(Touch { mesh: terrain.handle(), slot, facet: Some(facet) });
        }
        let distance = |&handle: &Handle<Node>| {
            let node = graph.try_get_node(handle).ok()?;
            // The engine's bounds of a skin do not follow its bones.
            let (is_anywhere, bounds) = (is_skinned(node.cast()?), node.world_bounding_box());
            Some((
                if is_anywhere {
                    0.0
                } else {
                    probe.least_cost([bounds.min, bounds.max].map(wide))
                },
                handle,
            ))
        };
        self.by_distance.clear();
        self.by_distance.extend(self.meshes.iter().filter_map(distance));
        let least = self.by_distance.iter().map(|&(metres, _)| metres).fold(f32::MAX, f32::min);
        self.by_distance.retain(|&(metres, _)| metres <= least + 2.0 * REACH && metres < f32::MAX);
        self.by_distance.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));

        let (mut best, mut limit) = (None::<Touch>, f32::MAX);
        for &(least_cost, handle) in &self.by_distance {
            let Some(mesh) = mesh(graph, handle).filter(|_| best.is_none() || least_cost < limit)
            else {
                break;
            };
            let world = Affine::from(mesh.global_transform());
            let can_wait = matches!(probe.facing, Facing::Known(_))
                && self.by_distance.len() == 1
                && mesh.surfaces().len() == 1;
            for (slot, surface) in mesh.surfaces().iter().enumerate() {
                let (data, bones) = (surface.data_ref(), surface.bones());
                // `None` if it has to wait for its tree.
                let search = |triangles: &Triangles| {
                    if !bones.is_empty() {
                        let tree = trees.skinned.get(data, triangles)?;
                        return Some(probe.search_skin(
                            tree,
                            self.pose.read(graph, bones),
                            bones,
                            limit,
                        ));
                    }
                    let tree = trees.rigid.get(data, triangles);
                    let is_flat = || best.is_none() && world.inverse().is_none();
                    (tree.is_some() || !can_wait).then(|| {
                        let found = probe.search(triangles, tree, &world, limit);
                        found.or_else(|| probe.in_place().filter(|_| is_flat()))
                    })
                };
                let touch = |facet| Some(Touch { mesh: handle, slot, facet });
                match with_triangles(data, search) {
                    Some(None) => return touch(None),
                    Some(Some(Some(facet))) => (best, limit) = (touch(Some(facet)), facet.cost()),
                    _ => {}
                }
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
