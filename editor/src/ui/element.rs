//! The description of a widget.

use crate::model::Model;
use fyrox::{
    core::color::Color,
    gui::{style::Style, Orientation, Thickness},
    resource::texture::TextureResource,
};
use std::{
    ops::{Range, RangeInclusive},
    path::{Path, PathBuf},
    rc::Rc,
};

/// The height of one line of a form.
pub(crate) const LINE: f32 = 24.0;

pub(crate) struct Element {
    pub(super) kind: Kind,
    pub(super) style: Styling,
    pub(super) children: Vec<Element>,
    pub(super) handlers: Vec<Handler>,
}

pub(super) type Handler = Rc<dyn Fn(&mut Model, &Event)>;

pub(super) enum Event {
    Click,
    Text(String),
    Number(f32),
    Check(bool),
    Choice(usize),
    Color(Color),
    Drop(PathBuf),
}

#[derive(Clone, PartialEq)]
pub(super) enum Kind {
    Stack,
    Wrap,
    /// The extent across, and each child's along.
    Grid(Orientation, Extent, Vec<Extent>),
    /// With the span of its content that is to be kept in view.
    Scroll(Option<Range<f32>>),
    Panel,
    Text(String, Overflow),
    Button(Relief, bool),
    Input {
        text: String,
        hint: &'static str,
    },
    Search(String),
    Number(f32, Dial),
    Slider {
        value: f32,
        most: f32,
    },
    /// How full, from 0 to 1.
    Meter(f32),
    Check(bool),
    Choice(Vec<String>, Option<usize>),
    Color(Color),
    Thumbnail(String),
    Frame(TextureResource),
}

/// How much of a row or column an element takes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Extent {
    #[default]
    Own,
    Rest,
    Pixels(f32),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Overflow {
    Trim,
    Wrap,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Relief {
    Raised,
    Flat,
}

/// The numbers that a field takes.
#[derive(Clone, PartialEq)]
pub(crate) struct Dial {
    pub range: RangeInclusive<f32>,
    pub step: f32,
    pub decimals: usize,
}

/// A brush of the editor's theme, or a colour that means something of its own.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ink {
    Theme(&'static str),
    Solid(Color),
}

impl Ink {
    pub const TEXT: Self = Self::Theme(Style::BRUSH_TEXT);
    pub const FAINT: Self = Self::Theme(Style::BRUSH_BRIGHT);
    pub const WARNING: Self = Self::Theme(Style::BRUSH_WARNING);
    /// The theme's pure red is hard to read on grey.
    pub const ERROR: Self = Self::Solid(Color::opaque(255, 110, 100));
    pub const WELL: Self = Self::Theme(Style::BRUSH_DARK);
    pub const BAND: Self = Self::Theme(Style::BRUSH_LIGHTER_PRIMARY);
    pub const ACCENT: Self = Self::Theme(Style::BRUSH_DIM_BLUE);
    pub const CLEAR: Self = Self::Solid(Color::TRANSPARENT);
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Styling {
    pub name: String,
    pub tooltip: String,
    pub extent: Extent,
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub margin: Thickness,
    /// The colour of a text, or the fill of a panel.
    pub ink: Option<Ink>,
    pub is_disabled: bool,
    pub is_faded: bool,
    pub is_centred: bool,
    pub takes_drops: bool,
    /// Scrolled into view when this becomes true.
    pub is_sought: bool,
}

impl Element {
    pub(super) fn new(kind: Kind, children: impl IntoIterator<Item = Self>) -> Self {
        let children = children.into_iter().collect();
        Self { kind, style: Styling::default(), children, handlers: Vec::new() }
    }

    /// The widget's name, by which it can be found.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.style.name = name.into();
        self
    }

    pub fn tip(mut self, tooltip: impl Into<String>) -> Self {
        self.style.tooltip = tooltip.into();
        self
    }

    /// Shares what is left of its row or column.
    pub fn fill(mut self) -> Self {
        self.style.extent = Extent::Rest;
        self
    }

    /// Takes this much of its row or column.
    pub fn span(mut self, pixels: f32) -> Self {
        self.style.extent = Extent::Pixels(pixels);
        self
    }

    pub fn width(mut self, pixels: f32) -> Self {
        self.style.width = Some(pixels);
        self
    }

    pub fn height(mut self, pixels: f32) -> Self {
        self.style.height = Some(pixels);
        self
    }

    pub fn margin(mut self, pixels: f32) -> Self {
        self.style.margin = Thickness::uniform(pixels);
        self
    }

    pub fn ink(mut self, ink: Ink) -> Self {
        self.style.ink = Some(ink);
        self
    }

    pub fn centred(mut self) -> Self {
        self.style.is_centred = true;
        self
    }

    pub fn enabled(mut self, is_enabled: bool) -> Self {
        self.style.is_disabled = !is_enabled;
        self
    }

    pub fn faded(mut self, is_faded: bool) -> Self {
        self.style.is_faded = is_faded;
        self
    }

    pub fn sought(mut self, is_sought: bool) -> Self {
        self.style.is_sought = is_sought;
        self
    }

    /// For a button or a tile.
    pub fn selected(mut self, is_selected: bool) -> Self {
        if let Kind::Button(_, selected) = &mut self.kind {
            *selected = is_selected;
        }
        self
    }

    pub fn on_click(self, action: impl Fn(&mut Model) + 'static) -> Self {
        self.on(move |model, event| {
            if let Event::Click = event {
                action(model)
            }
        })
    }

    /// Takes items from the asset browser.
    pub fn on_drop(mut self, action: impl Fn(&mut Model, &Path) + 'static) -> Self {
        self.style.takes_drops = true;
        self.on(move |model, event| {
            if let Event::Drop(path) = event {
                action(model, path)
            }
        })
    }

    fn on(mut self, handler: impl Fn(&mut Model, &Event) + 'static) -> Self {
        self.handlers.push(Rc::new(handler));
        self
    }
}

/// A field that hands the value of one kind of event to an action.
macro_rules! field {
    ($kind:expr, $event:ident => $action:ident) => {
        Element::new($kind, []).margin(1.0).on(move |model, event| {
            if let Event::$event(value) = event {
                $action(model, Clone::clone(value))
            }
        })
    };
}

pub(crate) fn stack(children: impl IntoIterator<Item = Element>) -> Element {
    Element::new(Kind::Stack, children)
}

pub(crate) fn wrap(children: impl IntoIterator<Item = Element>) -> Element {
    Element::new(Kind::Wrap, children)
}

/// As high as its highest child.
pub(crate) fn row(children: impl IntoIterator<Item = Element>) -> Element {
    grid(Orientation::Horizontal, Extent::Own, children)
}

/// A row that takes the height that it is given.
pub(crate) fn panes(children: impl IntoIterator<Item = Element>) -> Element {
    grid(Orientation::Horizontal, Extent::Rest, children)
}

/// Unlike a stack, it takes the height that it is given.
pub(crate) fn column(children: impl IntoIterator<Item = Element>) -> Element {
    grid(Orientation::Vertical, Extent::Rest, children)
}

fn grid(
    orientation: Orientation,
    across: Extent,
    children: impl IntoIterator<Item = Element>,
) -> Element {
    let children: Vec<_> = children.into_iter().collect();
    let extents = children.iter().map(|child| child.style.extent).collect();
    Element::new(Kind::Grid(orientation, across, extents), children)
}

pub(crate) fn scroll(content: Element) -> Element {
    Element::new(Kind::Scroll(None), [content])
}

pub(crate) fn panel(ink: Ink, content: impl IntoIterator<Item = Element>) -> Element {
    Element::new(Kind::Panel, content).ink(ink)
}

pub(crate) fn gap() -> Element {
    panel(Ink::CLEAR, [])
}

/// One line, cut short if it does not fit.
pub(crate) fn text(text: impl Into<String>) -> Element {
    let mut element = Element::new(Kind::Text(text.into(), Overflow::Trim), []).ink(Ink::TEXT);
    element.style.margin = Thickness { left: 4.0, right: 4.0, top: 0.0, bottom: 0.0 };
    element
}

pub(crate) fn paragraph(text: impl Into<String>) -> Element {
    Element::new(Kind::Text(text.into(), Overflow::Wrap), []).ink(Ink::TEXT).margin(4.0)
}

pub(crate) fn button(label: &str, action: impl Fn(&mut Model) + 'static) -> Element {
    let button = Element::new(Kind::Button(Relief::Raised, false), [text(label).centred()]);
    button.name(label).height(LINE - 2.0).margin(1.0).on_click(action)
}

/// Something in a list that can be clicked and selected.
pub(crate) fn tile(content: Element) -> Element {
    Element::new(Kind::Button(Relief::Flat, false), [content])
}

/// Acts on Enter, or on leaving it.
pub(crate) fn input(
    text: &str,
    hint: &'static str,
    action: impl Fn(&mut Model, String) + 'static,
) -> Element {
    field!(Kind::Input { text: text.to_owned(), hint }, Text => action).height(LINE - 2.0)
}

pub(crate) fn search(text: &str, action: impl Fn(&mut Model, String) + 'static) -> Element {
    field!(Kind::Search(text.to_owned()), Text => action).height(LINE - 2.0)
}

pub(crate) fn number(
    value: f32,
    dial: Dial,
    action: impl Fn(&mut Model, f32) + 'static,
) -> Element {
    field!(Kind::Number(value, dial), Number => action).height(LINE - 2.0)
}

pub(crate) fn slider(value: f32, most: f32, action: impl Fn(&mut Model, f32) + 'static) -> Element {
    field!(Kind::Slider { value, most }, Number => action).height(LINE - 6.0)
}

pub(crate) fn meter(part: f32) -> Element {
    Element::new(Kind::Meter(part), [])
}

pub(crate) fn check(is_on: bool, action: impl Fn(&mut Model, bool) + 'static) -> Element {
    field!(Kind::Check(is_on), Check => action)
}

pub(crate) fn color(value: Color, action: impl Fn(&mut Model, Color) + 'static) -> Element {
    field!(Kind::Color(value), Color => action).height(LINE - 4.0)
}

/// A dropdown of labelled values.
pub(crate) fn choice<T: Clone + PartialEq + 'static>(
    options: impl IntoIterator<Item = (impl Into<String>, T)>,
    chosen: &T,
    action: impl Fn(&mut Model, T) + 'static,
) -> Element {
    let options = options.into_iter().map(|(label, value)| (label.into(), value));
    let (labels, values): (Vec<_>, Vec<_>) = options.unzip();
    let chosen = values.iter().position(|value| value == chosen);
    let pick = move |model: &mut Model, index: usize| {
        if let Some(value) = values.get(index) {
            action(model, value.clone());
        }
    };
    field!(Kind::Choice(labels, chosen), Choice => pick).height(LINE - 2.0)
}

/// The asset browser's picture of the asset at a path, on a grey that dark decals show against.
pub(crate) fn thumbnail(path: Option<String>, side: f32) -> Element {
    let ink = if path.is_some() { Ink::Solid(Color::repeat_opaque(150)) } else { Ink::WELL };
    let picture = Element::new(Kind::Thumbnail(path.unwrap_or_default()), []);
    panel(ink, [picture.width(side).height(side)]).width(side).height(side).margin(1.0)
}

/// What a scene renders into `target`.
pub(crate) fn frame(target: TextureResource) -> Element {
    Element::new(Kind::Frame(target), [])
}
