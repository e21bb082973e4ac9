use crate::growth::room_to_add;

/// Values that keep their places. Unlike a `SlotMap`, it grows gently and can shrink.
pub(super) struct Slots<T> {
    all: Vec<Option<T>>,
    free: Vec<u32>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { all: Vec::new(), free: Vec::new() }
    }
}

impl<T> Slots<T> {
    pub fn len(&self) -> usize {
        self.all.len() - self.free.len()
    }

    pub fn capacity(&self) -> usize {
        self.all.capacity()
    }

    pub fn get(&self, slot: u32) -> Option<&T> {
        self.all.get(slot as usize)?.as_ref()
    }

    pub fn get_mut(&mut self, slot: u32) -> Option<&mut T> {
        self.all.get_mut(slot as usize)?.as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        (0..).zip(&self.all).filter_map(|(slot, value)| Some((slot, value.as_ref()?)))
    }

    pub fn insert(&mut self, value: T) -> u32 {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.all.reserve_exact(room_to_add(self.all.len(), self.all.capacity()));
            self.all.push(None);
            self.all.len() as u32 - 1
        });
        self.all[slot as usize] = Some(value);
        slot
    }

    pub fn remove(&mut self, slot: u32) -> Option<T> {
        let value = self.all.get_mut(slot as usize)?.take()?;
        self.free.push(slot);
        Some(value)
    }

    /// Frees the places after the last that is in use, and hands out the first ones next.
    pub fn trim(&mut self) {
        while self.all.pop_if(|last| last.is_none()).is_some() {}
        self.free.retain(|&slot| (slot as usize) < self.all.len());
        self.free.sort_unstable_by(|a, b| b.cmp(a));
        self.all.shrink_to_fit();
        self.free.shrink_to_fit();
    }
}
