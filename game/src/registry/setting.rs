use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A field that can be left to its base, or switched off despite it.
///
/// In a file, leave the field out for `Inherit` and write `None` for `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Setting<T> {
    /// Falls through to the next row or surface.
    #[default]
    Inherit,
    /// Nothing, whatever the bases say.
    None,
    /// This value.
    Set(T),
}

impl<T> Setting<T> {
    /// The value, if there is one.
    pub fn get(&self) -> Option<&T> {
        match self {
            Self::Set(value) => Some(value),
            Self::Inherit | Self::None => None,
        }
    }

    /// The value, if there is one.
    pub fn get_mut(&mut self) -> Option<&mut T> {
        match self {
            Self::Set(value) => Some(value),
            Self::Inherit | Self::None => None,
        }
    }

    /// `Some` unless the field falls through.
    pub(crate) fn decided(&self) -> Option<&Self> {
        (!matches!(self, Self::Inherit)).then_some(self)
    }
}

impl<T: Serialize> Serialize for Setting<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Setting<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::deserialize(deserializer)?.map_or(Self::None, Self::Set))
    }
}
