//! Casts the rays of hits that came without one.

use super::{Hit, Spot, Target};
use crate::{
    geometry::{is_finite, nearest_solid, Locator, Owner, Trees},
    Skip,
};
use fyrox::{
    core::{algebra::Vector3, arrayvec::ArrayVec},
    scene::graph::Graph,
};

const MOST_BLAST_MARKS: usize = 4;
/// Normals with at least this dot product belong to one face of a room.
const SAME_FACE: f32 = 0.7;
/// A blast within this many metres of a face is moved that far out in front of it.
const TOUCHING: f32 = 0.01;
/// A foot may have sunk this far into the ground.
const SUNKEN_FOOT: f32 = 0.2;

/// Where a hit comes down.
pub(crate) struct Landing {
    pub spot: Spot,
    /// Further places that get only a decal.
    pub others: ArrayVec<Spot, MOST_BLAST_MARKS>,
    /// The body whose surface it is, if that is not what stands at `spot`.
    pub source: Option<Spot>,
}

impl Landing {
    pub fn find(
        graph: &Graph,
        hit: &Hit,
        locator: &mut Locator,
        trees: &mut Trees,
    ) -> Result<Self, Skip> {
        let ignored = || Owner::of(graph, hit.ignoring);
        let cast = |from, direction, reach, owners: &[Owner]| {
            let is_other = |collider| !owners.iter().any(|owner| owner.owns(graph, collider));
            nearest_solid(graph, from, direction, reach, |i| is_other(i.collider.to_base()))
                .map(|intersection| Spot::from(&intersection))
        };
        let at = |spot| Self { spot, others: ArrayVec::new(), source: None };
        match hit.target {
            Target::On(Spot { point, .. })
            | Target::Below { point, .. }
            | Target::Around { centre: point, .. }
                if !is_finite(&point) =>
            {
                Err(Skip::BadInput)
            }
            Target::On(spot) => Ok(at(spot)),
            Target::Below { point, reach } => {
                let from = point + Vector3::y() * SUNKEN_FOOT;
                let ground = cast(from, -Vector3::y(), reach + SUNKEN_FOOT, &[ignored()]);
                ground.map(at).ok_or(Skip::NothingThere)
            }
            Target::Behind { body, reach } => {
                let direction = hit.direction.ok_or(Skip::BadInput)?;
                let victim = locator.skins.rig_of(graph, body.collider);
                let owners = [ignored(), Owner::of(graph, victim)];
                let wall = cast(body.point, direction, reach, &owners).ok_or(Skip::NothingThere)?;
                Ok(Self { source: Some(body), ..at(wall) })
            }
            Target::Around { centre, radius } => {
                let owners = [ignored()];
                let blast_at = |centre| blast(centre, |way| cast(centre, way, radius, &owners));
                let mut others = blast_at(centre);
                // A rocket's own hit is on either side of the wall, as rounding has it.
                let is_touching = |spot: &&Spot| spot.point.metric_distance(&centre) < TOUCHING;
                if let Some(&touched) = others.first().filter(is_touching) {
                    let skin = locator.locate(graph, trees, Spot { normal: None, ..touched }, None);
                    others = blast_at(skin.point + skin.normal * TOUCHING.min(radius / 2.0));
                }
                let spot = others.pop_at(0).ok_or(Skip::NothingThere)?;
                Ok(Self { others, ..at(spot) })
            }
        }
    }
}

/// The point of each face around `centre` that is nearest to it, nearest first.
fn blast(
    centre: Vector3<f32>,
    cast: impl Fn(Vector3<f32>) -> Option<Spot>,
) -> ArrayVec<Spot, MOST_BLAST_MARKS> {
    let lattice = (0..27).map(|i| Vector3::new(i % 3, i / 3 % 3, i / 9).map(|n| n as f32 - 1.0));
    let mut found: ArrayVec<Spot, 27> = lattice.filter_map(&cast).collect();
    let distance = |spot: &Spot| spot.point.metric_distance(&centre);
    let same_face = |a: &Spot, b: &Spot| match a.normal.zip(b.normal) {
        Some((a, b)) => a.dot(&b) > SAME_FACE,
        None => a.collider == b.collider,
    };
    for spot in &mut found {
        let head_on = spot.normal.and_then(|normal| cast(-normal));
        if let Some(nearer) = head_on.filter(|h| same_face(h, spot) && distance(h) < distance(spot))
        {
            *spot = nearer;
        }
    }
    found.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)));

    let mut marks = ArrayVec::new();
    for spot in found {
        if !marks.is_full() && !marks.iter().any(|mark| same_face(mark, &spot)) {
            marks.push(spot);
        }
    }
    marks
}
