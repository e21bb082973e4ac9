//! A scene's decals as they are kept in a saved game.

mod record;

pub(crate) use record::{AssetIndex, Piece, Record, SavedCutout, SavedDecal, SavedForm};

use bincode::Options;
use fyrox::{
    asset::untyped::UntypedResource,
    core::visitor::{prelude::*, BinaryBlob},
};

/// Of [`Record`]. A change to it, or to a type in it, needs a new number and a migration.
const VERSION: u32 = 1;
const REGION: &str = "Decals";

#[derive(Debug)]
pub(crate) struct Save {
    /// The engine stores these, so they are found as the scene's own are.
    pub assets: Vec<UntypedResource>,
    pub record: Record,
}

impl Save {
    pub fn write(&mut self, visitor: &mut Visitor) -> VisitResult {
        let region = &mut visitor.enter_region(REGION)?;
        let mut bytes = bincode::options().serialize(&self.record).map_err(refusal)?;
        { VERSION }.visit("Version", region)?;
        self.assets.visit("Assets", region)?;
        BinaryBlob { vec: &mut bytes }.visit("Record", region)
    }

    /// `None` if no decals were saved here.
    pub fn read(visitor: &mut Visitor) -> Result<Option<Self>, VisitError> {
        if !visitor.has_region(REGION) {
            return Ok(None);
        }
        let region = &mut visitor.enter_region(REGION)?;
        let (mut version, mut assets, mut bytes) = (0u32, Vec::new(), Vec::<u8>::new());
        version.visit("Version", region)?;
        if version != VERSION {
            return Err(refusal(format!(
                "they have format version {version}, and this release reads {VERSION}"
            )));
        }
        assets.visit("Assets", region)?;
        BinaryBlob { vec: &mut bytes }.visit("Record", region)?;
        let record: Record = bincode::options().deserialize(&bytes).map_err(refusal)?;
        match record.is_sound(assets.len()) {
            true => Ok(Some(Self { assets, record })),
            false => Err(refusal("their data is damaged")),
        }
    }

    pub fn asset(&self, AssetIndex(index): AssetIndex) -> Option<&UntypedResource> {
        self.assets.get(index)
    }
}

fn refusal(cause: impl ToString) -> VisitError {
    VisitError::User(cause.to_string())
}
