//! The changes that panels make to the registry.

mod cues;
mod drops;
mod lens;
mod surfaces;

pub(crate) use drops::Responder;
pub(crate) use lens::Lens;

/// `wanted`, or the first of "`wanted` 2", "`wanted` 3" and so on that is free.
fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{wanted} {number}"));
    std::iter::once(wanted.to_owned())
        .chain(numbered)
        .find(|name| !is_taken(name))
        .unwrap_or_default()
}
