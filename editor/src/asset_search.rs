//! Each save makes the asset browser list its folder again, and drop the results of its search.
//! Someone who drags in one result after another needs them back.

use fyrox::{
    graph::SceneGraph,
    gui::{
        searchbar::{SearchBar, SearchBarMessage},
        text_box::TextBox,
    },
};
use fyroxed_base::Editor;
use std::time::Duration;

/// By then the browser has heard of the save.
pub(crate) const DELAY: Duration = Duration::from_millis(100);

pub(crate) fn repeat(editor: &Editor) -> Option<()> {
    let ui = editor.engine.user_interfaces.first();
    let (bar, _) = ui.find_component::<SearchBar>(editor.asset_browser.window)?;
    let text = ui.find_component::<TextBox>(bar)?.1.text();
    (!text.is_empty()).then(|| ui.post(bar, SearchBarMessage::Text(text)))
}
