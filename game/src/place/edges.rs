//! The edge test.

use super::{
    patch::{corners, flush_tolerance, FLUSH_FACING},
    Frame, Patch, Site, Surroundings,
};
use crate::{
    geometry::{is_solid, nearest_accepted, to_drawn, Affine},
    Skip,
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    scene::node::Node,
};

const NO_TEST: f32 = 0.5;
/// Just inside the corners, where rounding cannot hide the receiver's own triangles.
const RIM: f32 = 0.98;

pub(super) fn applies(site: &Site, overlap: f32) -> bool {
    overlap < NO_TEST && site.bone().is_none()
}

pub(super) fn test(
    around: &mut Surroundings,
    (site, frame): (&Site, &Frame),
    patches: &[Patch],
    overlap: f32,
) -> Result<(), Skip> {
    let counts = |p: &&Patch| site.facet.is_some() && (frame.wraps || p.receiver == site.receiver);
    for corner in corners((1.0 - 2.0 * overlap).min(RIM)) {
        let is_covered = patches.iter().filter(counts).any(|patch| patch.supports(corner));
        if !is_covered && !has_neighbour(around, site, frame, corner)? {
            return Err(Skip::OverEdge);
        }
    }
    Ok(())
}

/// Whether a collider supports a corner that the decal's own triangles do not.
fn has_neighbour(
    around: &mut Surroundings,
    site: &Site,
    frame: &Frame,
    corner: Vector2<f32>,
) -> Result<bool, Skip> {
    let Surroundings { graph, locator, trees } = around;
    let reach = frame.size / 4.0;
    let on_plane = frame.box_to_world().point(corner.push(0.0));
    let to_physics = to_drawn(graph, site.contact.collider).and_then(|drawn| drawn.inverse());
    let to_physics = to_physics.unwrap_or_else(Affine::identity);
    let normal = to_physics.linear * frame.normal;
    // Colliders often stand proud of their meshes.
    let proud = (site.contact.point - to_physics.point(site.point)).dot(&normal);
    let from = to_physics.point(on_plane) + normal * (proud + reach);
    let is_bare_receiver =
        |collider: Handle<Node>| site.facet.is_none() && collider == site.receiver;
    let Some(hit) =
        nearest_accepted(graph, from, -normal, 2.0 * reach, |hit| {
            match is_bare_receiver(hit.collider.to_base()) {
                true => hit.normal.dot(&normal) > 0.0,
                false => hit.normal.dot(&normal) > FLUSH_FACING && is_solid(graph, hit),
            }
        })
    else {
        return Ok(false);
    };
    if is_bare_receiver(hit.collider.to_base()) {
        return Ok(true);
    }
    let found = Site::of(graph, locator.locate(graph, trees, (&hit).into(), None))?;
    Ok(found.point.metric_distance(&on_plane) <= flush_tolerance(frame)
        && found.normal.dot(&frame.normal) > FLUSH_FACING
        && found.receiver != site.receiver)
}
