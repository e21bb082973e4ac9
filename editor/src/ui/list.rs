//! Lists that have widgets only for the rows in view.

use super::{stack, Element, Kind};
use fyrox::fxhash::FxHashMap;
use std::ops::Range;

/// Rows kept beyond each end, so that the frame after a scroll is not bare.
const SPARE_ROWS: usize = 2;
/// Before a list has been laid out.
const LIKELY_SPAN: Range<f32> = 0.0..400.0;

/// The span of each list's content that is in view, by the list's name.
#[derive(Default)]
pub(crate) struct Viewports(pub(super) FxHashMap<String, Range<f32>>);

impl Viewports {
    pub fn height(&self, name: &str) -> f32 {
        let span = self.span(name);
        span.end - span.start
    }

    fn span(&self, name: &str) -> &Range<f32> {
        self.0.get(name).unwrap_or(&LIKELY_SPAN)
    }
}

/// `sought` is scrolled into view whenever it changes.
pub(crate) fn list<T>(
    name: &str,
    viewports: &Viewports,
    items: &[T],
    row_height: f32,
    sought: Option<usize>,
    row: impl Fn(&T) -> Element,
) -> Element {
    let shown = (viewports.height(name) / row_height) as usize + 2 + 2 * SPARE_ROWS;
    let first = ((viewports.span(name).start / row_height) as usize).saturating_sub(SPARE_ROWS);
    let first = first.min(items.len().saturating_sub(shown));
    let rows = items.iter().skip(first).take(shown).map(|item| row(item).height(row_height));

    let mut content = stack(rows);
    content.style.margin.top = first as f32 * row_height;
    content.style.margin.bottom = items.len().saturating_sub(first + shown) as f32 * row_height;
    let sought = sought.map(|index| index as f32 * row_height).map(|top| top..top + row_height);
    Element::new(Kind::Scroll(sought), [content]).name(name)
}
