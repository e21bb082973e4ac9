//! Reading and writing the text of a `.surfaces` file.

use super::{locate::line_of, AssetRef, RegistryData, RegistryError};
use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::{de::DeserializeOwned, Deserialize, Serialize};

const MAX_FILE_BYTES: usize = 4 << 20;

/// The version of the `.surfaces` format. A file that gives none is version 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct FormatVersion(u32);

impl FormatVersion {
    /// The version that this release writes.
    pub const CURRENT: Self = Self(1);
}

impl TryFrom<u32> for FormatVersion {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        let Self(current) = Self::CURRENT;
        match version {
            0 => Err("format versions start at 1".to_owned()),
            _ if version > current => Err(format!(
                "the file has format version {version}, which is newer than the version \
                 {current} that this release reads; update fyrox-impacts"
            )),
            _ => Ok(Self(version)),
        }
    }
}

impl From<FormatVersion> for u32 {
    fn from(FormatVersion(version): FormatVersion) -> Self {
        version
    }
}

/// Read first, so that a newer file is called newer rather than blamed for its new fields.
#[derive(Deserialize)]
#[serde(rename = "RegistryData")]
struct Header {
    #[serde(rename = "version")]
    _version: Option<FormatVersion>,
}

impl RegistryData {
    /// Parses and validates the contents of a `.surfaces` file.
    pub fn parse(contents: impl AsRef<[u8]>) -> Result<Self, RegistryError> {
        let text = decode(contents.as_ref())?;
        if text.trim().is_empty() {
            let message = "the file is empty; the smallest registry is `()`";
            return Err(RegistryError { line: Some(1), ..RegistryError::new(message) });
        }
        let data: Self = read(&text).map_err(|error| {
            if text.contains('\r') && !text.contains('\n') {
                let message = "its lines end in CR alone; save the file with LF or CRLF".to_owned();
                return RegistryError { message, ..error };
            }
            let header = read::<Header>(&text).err();
            header.filter(|e| e.field == "version").unwrap_or(error)
        })?;
        data.check()
            .map_err(|fault| RegistryError { line: line_of(&text, &fault.path), ..fault.into() })?;
        Ok(data)
    }

    /// The text of a `.surfaces` file: one field a line, and only those that are set.
    pub fn to_text(&self) -> Result<String, RegistryError> {
        self.validate()?;
        let style = PrettyConfig::new().new_line("\n");
        let text = options().to_string_pretty(self, style);
        Ok(text.map_err(RegistryError::new)? + "\n")
    }

    /// Rewrites references to assets in the contents of a file, and keeps its layout and comments.
    /// Returns `None` if `moved` replaced nothing.
    pub fn repoint(
        contents: &[u8],
        moved: impl Fn(&AssetRef) -> Option<AssetRef>,
    ) -> Result<Option<String>, RegistryError> {
        let literal = |asset: &AssetRef| format!("{:?}", asset.to_string());
        let mut data = Self::parse(contents)?;
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for asset in data.assets_mut() {
            if let Some(replacement) = moved(asset) {
                before.push(literal(asset));
                after.push(literal(&replacement));
                *asset = replacement;
            }
        }
        if before.is_empty() {
            return Ok(None);
        }
        let literals = aho_corasick::AhoCorasick::new(&before).map_err(RegistryError::new)?;
        let patched = literals.replace_all(&decode(contents)?, &after);
        if Self::parse(&patched)? != data {
            let message = "a moved asset's path is written with escapes; correct it by hand";
            return Err(RegistryError::new(message));
        }
        Ok(Some(patched))
    }
}

pub(super) fn options() -> ron::Options {
    let terse = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    ron::Options::default().with_default_extension(terse)
}

fn decode(bytes: &[u8]) -> Result<String, RegistryError> {
    if bytes.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        let message = format!("the file is larger than the limit of {limit} MiB");
        return Err(RegistryError::new(message));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let is_bad = |line: &str| line.contains(char::REPLACEMENT_CHARACTER);
        return Err(RegistryError {
            line: text.lines().position(is_bad).map(|index| index + 1),
            ..RegistryError::new("the text is not UTF-8; save the file as UTF-8")
        });
    }
    Ok(text.into_owned())
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T, RegistryError> {
    let at = |error: ron::error::SpannedError, field: String| RegistryError {
        line: Some(error.span.end.line),
        field: field.trim_end_matches(['.', '?']).to_owned(),
        ..match error.code {
            ron::Error::InvalidEscape(_) => RegistryError::new(
                "a single backslash starts an escape; write paths with forward slashes",
            ),
            code => RegistryError::new(code),
        }
    };
    let mut reader = ron::Deserializer::from_str_with_options(text, &options())
        .map_err(|error| at(error, String::new()))?;
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        let field = error.path().to_string();
        at(reader.span_error(error.into_inner()), field)
    })?;
    let end = reader.end();
    end.map_err(|error| at(reader.span_error(error), String::new()))?;
    Ok(value)
}
