use crate::model::Model;
use fyrox_impacts::{same_id, Cue, OverrideRow, RegistryData, SurfaceClass};
use std::rc::Rc;

type Reach<T> = dyn for<'a> Fn(&'a mut RegistryData) -> Option<&'a mut T>;

/// The way to one part of the registry.
pub(crate) struct Lens<T>(Rc<Reach<T>>);

impl<T> Clone for Lens<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl Lens<RegistryData> {
    pub fn root() -> Self {
        Self(Rc::new(|data| Some(data)))
    }
}

impl Lens<SurfaceClass> {
    pub fn surface(index: usize) -> Self {
        Lens::root().try_to(move |data| data.surfaces.get_mut(index))
    }

    /// Its row for a class, which the first edit makes.
    pub fn row(&self, class: &str) -> Lens<OverrideRow> {
        let class = class.to_owned();
        self.try_to(move |surface| {
            if surface.row(&class).is_none() {
                surface.overrides.push(OverrideRow::new(&class));
            }
            surface.overrides.iter_mut().find(|row| same_id(&row.class, &class))
        })
    }
}

impl Lens<Cue> {
    pub fn cue(index: usize) -> Self {
        Lens::root().try_to(move |data| data.cues.get_mut(index))
    }
}

impl<T: 'static> Lens<T> {
    pub fn to<U: 'static>(&self, step: fn(&mut T) -> &mut U) -> Lens<U> {
        self.try_to(move |outer| Some(step(outer)))
    }

    pub fn try_to<U>(&self, step: impl Fn(&mut T) -> Option<&mut U> + 'static) -> Lens<U> {
        let outer = self.0.clone();
        Lens(Rc::new(move |data| step(outer(data)?)))
    }

    pub fn reach<'a>(&self, data: &'a mut RegistryData) -> Option<&'a mut T> {
        self.0(data)
    }

    /// Says whether the edit stands.
    pub fn edit(&self, model: &mut Model, name: &str, change: impl FnOnce(&mut T)) -> bool {
        model.edit(name, |data| self.reach(data).map_or((), change))
    }

    /// An action that stores its value here.
    pub fn setter(&self, label: &str) -> impl Fn(&mut Model, T) + Clone + 'static {
        let (lens, name) = (self.clone(), format!("change {label}"));
        move |model, value| _ = lens.edit(model, &name, |field| *field = value)
    }
}
