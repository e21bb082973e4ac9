use crate::{
    geometry::{Affine, Contact},
    place::{upright, Frame},
    pool::{Blueprint, InstanceKey, Pools},
    tables::Dice,
    Skip,
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    scene::{graph::Graph, node::Node, Scene},
};
use std::{collections::VecDeque, sync::Arc};

/// The effects that are playing, oldest first, with the seconds that each has left.
#[derive(Default)]
pub(super) struct Effects(VecDeque<(InstanceKey, f32)>);

impl Effects {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn spawn(
        &mut self,
        scene: &mut Scene,
        pools: &mut Pools,
        blueprint: &Arc<Blueprint>,
        contact: &Contact,
        cap: usize,
        dice: &mut Dice,
    ) -> Result<Handle<Node>, Skip> {
        self.keep_at_most(&mut scene.graph, pools, cap.checked_sub(1).ok_or(Skip::NoBudget)?);
        let Contact { point, normal, .. } = *contact;
        let frame = Frame::new(point, normal, upright(normal, None), 1.0, Vector2::repeat(1.0));
        let world = Affine { linear: frame.axes(), offset: point };
        let (key, instance) = pools.check_out(scene, blueprint, None, &world, dice)?;
        self.0.push_back((key, blueprint.seconds.unwrap_or_default()));
        Ok(instance.root)
    }

    pub fn advance(&mut self, graph: &mut Graph, pools: &mut Pools, dt: f32) {
        self.0.retain_mut(|(key, seconds)| {
            *seconds -= dt;
            if *seconds <= 0.0 {
                pools.release(graph, *key);
            }
            *seconds > 0.0
        });
    }

    pub fn end(&mut self, graph: &mut Graph, pools: &mut Pools, key: InstanceKey) {
        self.0.retain(|&(playing, _)| playing != key);
        pools.release(graph, key);
    }

    pub fn keep_at_most(&mut self, graph: &mut Graph, pools: &mut Pools, count: usize) {
        for (key, _) in self.0.drain(..self.0.len().saturating_sub(count)) {
            pools.release(graph, key);
        }
    }
}
