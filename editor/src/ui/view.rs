//! Keeps a tree of widgets in step with a tree of elements, and routes what the user does to it.

use super::{widgets, Element, Event, Handler, Kind, Styling, Thumbnails, Viewports};
use crate::model::Model;
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    gui::{
        dropdown_list::DropdownListMessage,
        message::UiMessage,
        scroll_viewer::{ScrollViewer, ScrollViewerMessage},
        widget::WidgetMessage,
        UiNode, UserInterface,
    },
};
use std::ops::Range;

/// A scroll viewer learns of new content's size in the layout after it arrives.
const UPDATES_BEFORE_SCROLLING: u8 = 2;

struct Mounted {
    widget: Handle<UiNode>,
    kind: Kind,
    style: Styling,
    children: Vec<Mounted>,
}

impl Mounted {
    fn find(&self, widget: Handle<UiNode>) -> Option<&Self> {
        Some(self)
            .filter(|own| own.widget == widget)
            .or_else(|| self.children.iter().find_map(|child| child.find(widget)))
    }
}

enum Sought {
    Widget,
    Span(Range<f32>),
}

pub(crate) struct View {
    host: Handle<UiNode>,
    root: Option<Mounted>,
    handlers: FxHashMap<Handle<UiNode>, Vec<Handler>>,
    /// Fields that show what the user entered, which may have been refused.
    touched: Vec<Handle<UiNode>>,
    scrolls: Vec<Handle<UiNode>>,
    sought: Vec<(Handle<UiNode>, Sought, u8)>,
}

/// What mounting needs beside the view.
struct Tools<'a> {
    ui: &'a mut UserInterface,
    thumbnails: &'a mut Thumbnails,
}

impl View {
    pub fn new(host: Handle<UiNode>) -> Self {
        Self {
            host,
            root: None,
            handlers: FxHashMap::default(),
            touched: Vec::new(),
            scrolls: Vec::new(),
            sought: Vec::new(),
        }
    }

    pub fn host(&self) -> Handle<UiNode> {
        self.host
    }

    pub fn show(&mut self, element: Element, ui: &mut UserInterface, thumbnails: &mut Thumbnails) {
        self.handlers.clear();
        self.scrolls.clear();
        let mut roots = Vec::from_iter(self.root.take());
        self.update_children(self.host, &mut roots, vec![element], &mut Tools { ui, thumbnails });
        self.root = roots.pop();
        // Keys go nowhere once the widget with the focus is gone, undo's among them.
        if self.touched.drain(..).next_back().is_some_and(|last| !self.handlers.contains_key(&last))
        {
            ui.send(self.host, WidgetMessage::Focus);
        }
    }

    /// Acts on a message if it comes from one of this view's widgets.
    pub fn handle_ui_message(
        &mut self,
        message: &UiMessage,
        ui: &mut UserInterface,
        model: &mut Model,
    ) {
        let widget = message.destination();
        let Some(handlers) = self.handlers.get(&widget) else {
            return;
        };
        if let Some(DropdownListMessage::Open) = message.data_for(widget) {
            if let Some(opened) = self.root.as_ref().and_then(|root| root.find(widget)) {
                widgets::unfold(ui, widget, &opened.kind);
            }
        }
        let Some(event) = widgets::event(message, ui) else {
            return;
        };
        handlers.iter().for_each(|handler| handler(model, &event));
        model.redraw();
        self.touched.push(widget);
        // These leave the focus in the asset browser or a closed popup.
        if let Event::Drop(_) | Event::Color(_) = event {
            ui.send(self.host, WidgetMessage::Focus);
        }
    }

    /// Scrolls to what is sought, and says whether any list now shows another span.
    pub fn follow_scrolling(&mut self, ui: &UserInterface, viewports: &mut Viewports) -> bool {
        self.sought.retain_mut(|(widget, sought, wait)| {
            *wait -= 1;
            if *wait == 0 {
                scroll_to(ui, *widget, sought);
            }
            *wait > 0
        });
        let mut has_moved = false;
        for viewer in
            self.scrolls.iter().filter_map(|&h| ui.try_get_of_type::<ScrollViewer>(h).ok())
        {
            let span = span_in_view(ui, viewer);
            if !span.is_empty() && viewports.0.get(viewer.name()) != Some(&span) {
                viewports.0.insert(viewer.name().to_owned(), span);
                has_moved = true;
            }
        }
        has_moved
    }

    pub fn is_scrolling(&self) -> bool {
        !self.sought.is_empty()
    }

    fn update_children(
        &mut self,
        parent: Handle<UiNode>,
        mounted: &mut Vec<Mounted>,
        elements: Vec<Element>,
        tools: &mut Tools,
    ) {
        let before: Vec<_> = mounted.iter().map(|child| child.widget).collect();
        let mut old = std::mem::take(mounted).into_iter();
        for element in elements {
            mounted.push(match old.next() {
                Some(old) if can_become(&old, &element) => self.update(old, element, tools),
                Some(old) => {
                    let new = self.mount(element, tools);
                    let (row, column) = (tools.ui[old.widget].row(), tools.ui[old.widget].column());
                    tools.ui[new.widget].set_row(row).set_column(column);
                    new
                }
                None => self.mount(element, tools),
            });
        }
        let after: Vec<_> = mounted.iter().map(|child| child.widget).collect();
        if after != before {
            let slot = widgets::content_slot(tools.ui, parent);
            tools.ui.send(slot, WidgetMessage::ReplaceChildren(after));
        }
    }

    fn mount(&mut self, element: Element, tools: &mut Tools) -> Mounted {
        let Element { kind, style, children, handlers } = element;
        let children: Vec<_> = children.into_iter().map(|child| self.mount(child, tools)).collect();
        let handles: Vec<_> = children.iter().map(|child| child.widget).collect();
        let widget = widgets::build(&mut tools.ui.build_ctx(), &kind, &style, &handles);
        if let Kind::Thumbnail(path) = &kind {
            tools.thumbnails.show(tools.ui, widget, path);
        }
        let new = Mounted { widget, kind, style, children };
        self.register(&new, None, handlers);
        new
    }

    fn update(&mut self, mut old: Mounted, element: Element, tools: &mut Tools) -> Mounted {
        let Element { kind, style, children, handlers } = element;
        let widget = old.widget;
        if kind != old.kind || self.touched.contains(&widget) {
            widgets::set_value(tools.ui, widget, &kind);
        }
        if style != old.style {
            widgets::restyle(tools.ui, widget, &kind, &old.style, &style);
        }
        let mut mounted = std::mem::take(&mut old.children);
        self.update_children(widget, &mut mounted, children, tools);
        let new = Mounted { widget, kind, style, children: mounted };
        self.register(&new, Some(&old), handlers);
        new
    }

    fn register(&mut self, new: &Mounted, old: Option<&Mounted>, handlers: Vec<Handler>) {
        if !handlers.is_empty() {
            self.handlers.insert(new.widget, handlers);
        }
        if matches!(new.kind, Kind::Scroll(_)) && !new.style.name.is_empty() {
            self.scrolls.push(new.widget);
        }
        let sought = match &new.kind {
            Kind::Scroll(Some(span)) if old.is_none_or(|old| old.kind != new.kind) => {
                Sought::Span(span.clone())
            }
            _ if new.style.is_sought && !old.is_some_and(|old| old.style.is_sought) => {
                Sought::Widget
            }
            _ => return,
        };
        self.sought.push((new.widget, sought, UPDATES_BEFORE_SCROLLING));
    }
}

fn can_become(old: &Mounted, new: &Element) -> bool {
    // A scroll viewer's content cannot be swapped.
    let keeps_content = || old.children.iter().zip(&new.children).all(|(a, b)| can_become(a, b));
    widgets::can_become((&old.kind, &old.style), (&new.kind, &new.style))
        && (!matches!(new.kind, Kind::Scroll(_)) || keeps_content())
}

fn span_in_view(ui: &UserInterface, viewer: &ScrollViewer) -> Range<f32> {
    let top = ui.try_get(viewer.v_scroll_bar).map_or(0.0, |bar| *bar.value);
    top..top + viewer.actual_local_size().y
}

fn scroll_to(ui: &UserInterface, widget: Handle<UiNode>, sought: &Sought) {
    let Some((handle, viewer)) = ui.find_component_up::<ScrollViewer>(widget) else {
        return;
    };
    let shown = span_in_view(ui, viewer);
    let span = match (sought, ui.try_get_node(widget)) {
        (Sought::Span(span), _) => span.clone(),
        (Sought::Widget, Ok(widget)) => {
            let offset = viewer.screen_to_local(widget.screen_position()).y + shown.start;
            offset..offset + widget.actual_local_size().y
        }
        (Sought::Widget, Err(_)) => return,
    };
    if span.start < shown.start || span.end > shown.end {
        let centred = (span.start + span.end - (shown.end - shown.start)) / 2.0;
        ui.send(handle, ScrollViewerMessage::VerticalScroll(centred));
    }
}
