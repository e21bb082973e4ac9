//! What differs between two versions of a registry. Most edits touch one surface of many.

use fyrox_impacts::{RegistryData, SurfaceClass};
use std::ops::Range;

/// What turns one version into another.
pub(super) struct Difference {
    /// Has only the surfaces that stand in for `replaced`.
    other: RegistryData,
    replaced: Range<usize>,
}

impl Difference {
    /// `None` if they are the same.
    pub fn between(from: &RegistryData, to: &RegistryData) -> Option<Self> {
        let is_same = |(a, b): &(&SurfaceClass, &SurfaceClass)| a == b;
        let head = from.surfaces.iter().zip(&to.surfaces).take_while(is_same).count();
        let (old, new) = (&from.surfaces[head..], &to.surfaces[head..]);
        let tail = old.iter().rev().zip(new.iter().rev()).take_while(is_same).count();
        let replaced = head..from.surfaces.len() - tail;
        let other = with_surfaces(to, &new[..new.len() - tail]);
        (!replaced.is_empty() || other != with_surfaces(from, &[]))
            .then_some(Self { other, replaced })
    }

    /// Changes `data`, and becomes the way back.
    pub fn swap(&mut self, data: &mut RegistryData) {
        let mut surfaces = std::mem::take(&mut data.surfaces);
        let incoming = std::mem::take(&mut self.other.surfaces);
        let arrived = self.replaced.start..self.replaced.start + incoming.len();
        let replaced = std::mem::replace(&mut self.replaced, arrived);
        data.surfaces = surfaces.splice(replaced, incoming).collect();
        std::mem::swap(data, &mut self.other);
        data.surfaces = surfaces;
    }
}

fn with_surfaces(data: &RegistryData, surfaces: &[SurfaceClass]) -> RegistryData {
    RegistryData {
        surfaces: surfaces.to_vec(),
        default_surface: data.default_surface.clone(),
        cues: data.cues.clone(),
        ..*data
    }
}
