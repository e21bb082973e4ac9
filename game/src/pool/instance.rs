use super::{
    face::shows_something, fader::Fader, part::Part, pose::Pose, Blueprint, Checkout,
    PooledHitDecal, Role,
};
use crate::{
    geometry::Affine,
    node::{ImpactNode, Owner},
    tables::Dice,
    DecalId,
};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*},
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        graph::Graph,
        node::Node,
        particle_system::{CoordinateSystem, ParticleSystem, ParticleSystemRng},
        sound::Sound,
        Scene,
    },
};
use std::sync::Arc;

slotmap::new_key_type! {
    pub(crate) struct InstanceKey;
}

/// A prefab's nodes, under a holder that carries their place in the world.
pub(crate) struct Instance {
    pub root: Handle<Node>,
    /// The decal that it is showing.
    pub decal: Option<DecalId>,
    /// `None` for a node that the game placed, which is its own holder.
    pub(super) blueprint: Option<Arc<Blueprint>>,
    pub(super) holder: Handle<Node>,
    pub(super) parts: Vec<Part>,
    /// Tells one use from the next.
    pub(super) uses: u32,
    pub(super) is_reusable: bool,
    fader: Fader,
}

impl Instance {
    pub(super) fn new(scene: &mut Scene, blueprint: Arc<Blueprint>, owner: Owner) -> Self {
        let root = ModelResource::from(blueprint.model.clone()).instantiate(scene);
        let graph = &mut scene.graph;
        let holder = graph.add_node(ImpactNode::holder(owner));
        graph.link_nodes(root, holder);

        let is_decal = blueprint.role == Role::Decal;
        let handles: Vec<_> = graph.traverse_handle_iter(root).collect();
        if is_decal && !handles.iter().any(|&h| graph.node(h).has_script::<PooledHitDecal>()) {
            graph.node_mut(root).add_script(PooledHitDecal::default());
        }
        let fader = if is_decal { Fader::new(graph, root) } else { Fader::default() };
        let capture = |handle| {
            let node = graph.node_mut(handle);
            if blueprint.face_path.contains(&node.original_handle_in_resource()) {
                node.set_lifetime(None);
            }
            Part::capture(handle, node)
        };
        Self {
            root,
            decal: None,
            parts: handles.into_iter().map(capture).collect(),
            is_reusable: blueprint.is_pooled,
            blueprint: Some(blueprint),
            holder,
            uses: 0,
            fader,
        }
    }

    pub(super) fn adopt(graph: &mut Graph, node: Handle<Node>) -> Self {
        Self {
            root: node,
            decal: None,
            is_reusable: false,
            blueprint: None,
            holder: node,
            parts: Vec::new(),
            uses: 0,
            fader: Fader::new(graph, node),
        }
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.parts.iter().map(|part| part.handle).chain([self.holder])
    }

    /// Whether it has all its nodes and scripts, and nothing has been added under it.
    pub(super) fn is_intact(&self, graph: &Graph) -> bool {
        let children =
            self.nodes().filter_map(|h| graph.try_get_node(h).ok()).map(|n| n.children().len());
        self.parts.iter().all(|part| part.is_intact(graph))
            && children.sum::<usize>() == self.parts.len()
    }

    /// Whether the game has deleted its root, or all that its decal shows.
    pub(super) fn is_spent(&self, graph: &Graph) -> bool {
        !graph.is_valid_handle(self.root)
            || (self.decal.is_some() && !shows_something(graph, self.root))
    }

    /// Starts it afresh under `parent`, with its prefab's space at `world`.
    pub(super) fn start(
        &mut self,
        graph: &mut Graph,
        parent: Handle<Node>,
        world: &Affine,
        dice: &mut Dice,
    ) -> Option<()> {
        let to_parent =
            Affine::from(graph.try_get_node(parent).ok()?.global_transform()).inverse()?;
        let pose = Pose::of(&to_parent.after(world))?;
        self.uses = self.uses.wrapping_add(1);

        let has_world_gravity = self.blueprint.as_ref().is_some_and(|b| b.has_world_gravity);
        let mut falling = Vec::new();
        for part in &mut self.parts {
            part.restore(graph);
            if let Some(particles) =
                graph.try_get_node_mut(part.handle).ok()?.cast_mut::<ParticleSystem>()
            {
                particles.clear_particles();
                reseed(particles, dice.seed());
                if has_world_gravity && particles.coordinate_system() == CoordinateSystem::Local {
                    falling.push(part.handle);
                }
            }
        }
        self.fader.set(graph, 1.0);

        if let Some(inner) = pose.inner {
            let transform = graph.try_get_node_mut(self.root).ok()?.local_transform_mut();
            transform.set_position(inner * **transform.position());
            transform.set_pre_rotation(inner * **transform.pre_rotation());
        }
        let holder = graph.try_get_node_mut(self.holder).ok()?;
        holder.set_enabled(true);
        holder
            .local_transform_mut()
            .set_position(pose.position)
            .set_rotation(pose.rotation)
            .set_scale(pose.scale);
        self.hang_under(graph, parent);

        for handle in falling {
            let particles = graph.try_get_node_mut(handle).ok()?.cast_mut::<ParticleSystem>()?;
            if let Some(to_local) = Affine::from(particles.global_transform()).inverse() {
                particles.set_acceleration(to_local.linear * particles.acceleration());
            }
        }
        Some(())
    }

    /// Makes it idle: neither drawn nor updated.
    pub(super) fn rest(&mut self, graph: &mut Graph, home: Handle<Node>) {
        self.decal = None;
        self.uses = self.uses.wrapping_add(1);
        self.switch(graph, false);
        self.hang_under(graph, home);
    }

    pub fn set_shown(&mut self, graph: &mut Graph, is_shown: bool) {
        // A node that the game placed is the game's to show and hide.
        if self.blueprint.is_none() {
            return;
        }
        self.switch(graph, is_shown);
        self.fader.refresh(graph);
        graph.update_hierarchical_data_for_descendants(self.holder);
    }

    pub fn set_alpha(&mut self, graph: &mut Graph, alpha: f32) {
        self.fader.set(graph, alpha);
    }

    /// Notes that what it captured as authored was faded already.
    pub fn was_faded_to(&mut self, alpha: f32) {
        self.fader.undo(alpha);
    }

    /// Stops the sounds and the bursts of particles that play once, when it lands.
    pub fn skip_opening(&self, graph: &mut Graph) {
        for part in &self.parts {
            let Ok(node) = graph.try_get_node_mut(part.handle) else {
                continue;
            };
            if let Some(sound) = node.cast_mut::<Sound>().filter(|sound| !sound.is_looping()) {
                sound.stop();
            } else if let Some(particles) = node.cast_mut::<ParticleSystem>() {
                let goes_on = particles.emitters.iter().any(|e| e.is_particles_resurrects());
                particles.play(goes_on && particles.is_playing());
            }
        }
    }

    pub fn configure(&self, graph: &mut Graph, checkout: Checkout) {
        for part in &self.parts {
            let node = graph.try_get_node_mut(part.handle).ok();
            if let Some(script) = node.and_then(|node| node.try_get_script_mut::<PooledHitDecal>())
            {
                script.configure(checkout);
            }
        }
    }

    fn switch(&mut self, graph: &mut Graph, is_on: bool) {
        for part in &mut self.parts {
            part.set_parked(graph, !is_on || part.has_ended);
        }
        if let Ok(holder) = graph.try_get_node_mut(self.holder) {
            holder.set_enabled(is_on);
        }
    }

    /// Propagates at once, since the graph's own update may already be past for this frame.
    fn hang_under(&self, graph: &mut Graph, parent: Handle<Node>) {
        let is_elsewhere =
            graph.try_get_node(self.holder).is_ok_and(|holder| holder.parent() != parent);
        if is_elsewhere && graph.is_valid_handle(parent) {
            graph.link_nodes(self.holder, parent);
        }
        graph.update_hierarchical_data_for_descendants(self.holder);
    }
}

/// Copies share the authored seed, and the generator has no setter.
fn reseed(particles: &mut ParticleSystem, seed: u64) {
    particles.field_mut("rng", &mut |field| {
        if let Some(field) = field {
            field.downcast_mut(&mut |rng: Option<&mut ParticleSystemRng>| {
                if let Some(rng) = rng {
                    *rng = ParticleSystemRng::new(seed);
                }
            });
        }
    });
}
