//! Each kind of element as one of the editor's widgets: making it, changing it, and hearing it.

use super::{Event, Extent, Ink, Kind, Overflow, Relief, Styling};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    gui::{
        border::BorderBuilder,
        brush::Brush,
        button::{Button, ButtonBuilder, ButtonMessage},
        check_box::{CheckBoxBuilder, CheckBoxMessage},
        color::{ColorFieldBuilder, ColorFieldMessage},
        decorator::{DecoratorBuilder, DecoratorMessage},
        dropdown_list::{DropdownList, DropdownListBuilder, DropdownListMessage},
        formatted_text::WrapMode,
        grid::{GridBuilder, GridDimension},
        image::{ImageBuilder, ImageMessage},
        message::{DeliveryMode, MessageDirection, UiMessage},
        numeric::{NumericUpDownBuilder, NumericUpDownMessage},
        progress_bar::{ProgressBarBuilder, ProgressBarMessage},
        scroll_bar::{ScrollBarBuilder, ScrollBarMessage},
        scroll_viewer::ScrollViewerBuilder,
        searchbar::{SearchBarBuilder, SearchBarMessage},
        stack_panel::StackPanelBuilder,
        style::{
            resource::{StyleResource, StyleResourceExt},
            Style, StyledProperty,
        },
        text::{TextBuilder, TextMessage},
        text_box::{EmptyTextPlaceholder, TextBoxBuilder, TextCommitMode},
        utils::{make_dropdown_list_option, make_simple_tooltip},
        widget::{WidgetBuilder, WidgetMessage},
        wrap_panel::WrapPanelBuilder,
        BuildContext, HorizontalAlignment, Orientation, Thickness, UiNode, UserInterface,
        VerticalAlignment,
    },
};
use fyroxed_base::asset::item::AssetItem;
use std::mem::discriminant;

const FADED: f32 = 0.62;
/// A dropdown with more options than this holds only the chosen one until it is opened.
const LONG_CHOICE: usize = 16;
/// Left alone, its list would be as high as all its options, and run off the screen.
const LONG_CHOICE_HEIGHT: f32 = 320.0;
const LONG_CHOICE_WIDTH: f32 = 200.0;

pub(super) fn build(
    ctx: &mut BuildContext,
    kind: &Kind,
    style: &Styling,
    children: &[Handle<UiNode>],
) -> Handle<UiNode> {
    let mut base = WidgetBuilder::new()
        .with_name(&style.name)
        .with_margin(style.margin)
        .with_width(style.width.unwrap_or(f32::NAN))
        .with_height(style.height.unwrap_or(f32::NAN))
        .with_enabled(!style.is_disabled)
        .with_opacity(style.is_faded.then_some(FADED))
        .with_allow_drop(style.takes_drops);
    if !style.tooltip.is_empty() {
        base = base.with_tooltip(make_simple_tooltip(ctx, &style.tooltip));
    }
    let ink = brush(&ctx.style, style.ink);
    let content = children.first().copied().unwrap_or_default();
    let holding = |base: WidgetBuilder| base.with_children(children.iter().copied());
    match kind {
        Kind::Stack => StackPanelBuilder::new(holding(base)).build(ctx).to_base(),
        Kind::Wrap => WrapPanelBuilder::new(holding(base))
            .with_orientation(Orientation::Horizontal)
            .build(ctx)
            .to_base(),
        Kind::Grid(orientation, across, extents) => {
            for (index, &child) in children.iter().enumerate() {
                match orientation {
                    Orientation::Horizontal => ctx[child].set_column(index),
                    Orientation::Vertical => ctx[child].set_row(index),
                };
            }
            let along = extents.iter().map(dimension).collect();
            let grid = GridBuilder::new(holding(base));
            let grid = match orientation {
                Orientation::Horizontal => grid.add_columns(along).add_row(dimension(across)),
                Orientation::Vertical => grid.add_rows(along).add_column(dimension(across)),
            };
            grid.build(ctx).to_base()
        }
        Kind::Scroll(_) => {
            ScrollViewerBuilder::new(base).with_content(content).build(ctx).to_base()
        }
        Kind::Panel => borderless(holding(base).with_background(ink)).build(ctx).to_base(),
        Kind::Text(text, overflow) => TextBuilder::new(base.with_foreground(ink))
            .with_text(text)
            .with_wrap(if *overflow == Overflow::Wrap { WrapMode::Word } else { WrapMode::NoWrap })
            .with_trim_text(*overflow == Overflow::Trim && !style.is_centred)
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .with_horizontal_text_alignment(match style.is_centred {
                true => HorizontalAlignment::Center,
                false => HorizontalAlignment::Left,
            })
            .build(ctx)
            .to_base(),
        Kind::Button(relief, is_selected) => {
            let normal = match relief {
                Relief::Raised => Ink::Theme(Style::BRUSH_LIGHT),
                Relief::Flat => Ink::CLEAR,
            };
            let border = borderless(WidgetBuilder::new()).with_corner_radius(3.0.into());
            let back = DecoratorBuilder::new(border.with_pad_by_corner_radius(false))
                .with_normal_brush(brush(&ctx.style, Some(normal)))
                .with_hover_brush(ctx.style.property(Style::BRUSH_LIGHTER))
                .with_pressed_brush(ctx.style.property(Style::BRUSH_LIGHTEST))
                .with_selected_brush(brush(&ctx.style, Some(Ink::ACCENT)))
                .with_selected(*is_selected)
                .build(ctx);
            ButtonBuilder::new(base).with_back(back).with_content(content).build(ctx).to_base()
        }
        Kind::Input { text, hint } => TextBoxBuilder::new(base)
            .with_text(text)
            .with_empty_text_placeholder(EmptyTextPlaceholder::Text(hint))
            .with_text_commit_mode(TextCommitMode::Changed)
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .build(ctx)
            .to_base(),
        Kind::Search(text) => {
            let hint = EmptyTextPlaceholder::Text("Search");
            let bar = SearchBarBuilder::new(base).with_empty_text_placeholder(hint).build(ctx);
            ctx.inner().send_sync(bar, SearchBarMessage::Text(text.clone()));
            bar.to_base()
        }
        Kind::Number(value, dial) => NumericUpDownBuilder::new(base)
            .with_min_value(*dial.range.start())
            .with_max_value(*dial.range.end())
            .with_value(*value)
            .with_step(dial.step)
            .with_precision(dial.decimals)
            .build(ctx)
            .to_base(),
        Kind::Slider { value, most } => ScrollBarBuilder::new(base)
            .with_orientation(Orientation::Horizontal)
            .with_max(*most)
            .with_value(*value)
            .build(ctx)
            .to_base(),
        Kind::Meter(part) => {
            let [body, indicator] = [brush(&ctx.style, Some(Ink::WELL)), ink].map(|fill| {
                borderless(WidgetBuilder::new().with_background(fill)).build(ctx).to_base()
            });
            let bar = ProgressBarBuilder::new(base).with_body(body).with_indicator(indicator);
            bar.with_progress(*part).build(ctx).to_base()
        }
        Kind::Check(is_on) => {
            let base = base
                .with_horizontal_alignment(HorizontalAlignment::Left)
                .with_vertical_alignment(VerticalAlignment::Center);
            CheckBoxBuilder::new(base).checked(Some(*is_on)).build(ctx).to_base()
        }
        Kind::Choice(labels, chosen) => {
            let (labels, chosen) = match labels.len() > LONG_CHOICE {
                true => (
                    chosen.and_then(|index| labels.get(index..=index)).unwrap_or_default(),
                    chosen.map(|_| 0),
                ),
                false => (&labels[..], *chosen),
            };
            DropdownListBuilder::new(base)
                .with_items(options(ctx, labels))
                .with_opt_selected(chosen)
                .with_close_on_selection(true)
                .build(ctx)
                .to_base()
        }
        Kind::Color(color) => ColorFieldBuilder::new(base).with_color(*color).build(ctx).to_base(),
        Kind::Thumbnail(_) => {
            let base = base.with_background(brush(&ctx.style, None));
            ImageBuilder::new(base).with_sync_with_texture_size(false).build(ctx).to_base()
        }
        Kind::Frame(target) => ImageBuilder::new(base)
            .with_texture(target.clone())
            .with_flip(true)
            .with_keep_aspect_ratio(false)
            .with_sync_with_texture_size(false)
            .build(ctx)
            .to_base(),
    }
}

/// Whether messages can turn a widget of the one kind and style into one of the other.
pub(super) fn can_become(old: (&Kind, &Styling), new: (&Kind, &Styling)) -> bool {
    let is_same_kind = match (old.0, new.0) {
        (Kind::Text(_, old), Kind::Text(_, new)) => old == new,
        (Kind::Button(old, _), Kind::Button(new, _)) => old == new,
        (Kind::Input { hint: old, .. }, Kind::Input { hint: new, .. }) => old == new,
        (Kind::Number(_, old), Kind::Number(_, new)) => old == new,
        (Kind::Choice(old, _), Kind::Choice(new, _)) if old.len() <= LONG_CHOICE => old == new,
        (Kind::Grid(..) | Kind::Thumbnail(_) | Kind::Choice(..), _) => old.0 == new.0,
        // Another list must not start where this one was scrolled to.
        (Kind::Scroll(_), Kind::Scroll(_)) => old.1.name == new.1.name,
        (old, new) => discriminant(old) == discriminant(new),
    };
    is_same_kind && (old.1.takes_drops, old.1.is_centred) == (new.1.takes_drops, new.1.is_centred)
}

pub(super) fn set_value(ui: &UserInterface, widget: Handle<UiNode>, kind: &Kind) {
    match kind {
        Kind::Text(text, _) | Kind::Input { text, .. } => {
            ui.send_sync(widget, TextMessage::Text(text.clone()))
        }
        Kind::Button(_, is_selected) => {
            ui.send_sync(content_slot(ui, widget), DecoratorMessage::Select(*is_selected))
        }
        Kind::Search(text) => ui.send_sync(widget, SearchBarMessage::Text(text.clone())),
        Kind::Number(value, _) => ui.send_sync(widget, NumericUpDownMessage::Value(*value)),
        Kind::Slider { value, most } => {
            // A maximum under its value would make the bar report a move, as if it were dragged.
            ui.send_sync(widget, ScrollBarMessage::Value(*value));
            ui.send_sync(widget, ScrollBarMessage::MaxValue(*most));
            ui.send_sync(widget, ScrollBarMessage::Value(*value));
        }
        Kind::Meter(part) => ui.send_sync(widget, ProgressBarMessage::Progress(*part)),
        Kind::Check(is_on) => ui.send_sync(widget, CheckBoxMessage::Check(Some(*is_on))),
        Kind::Choice(_, chosen) => ui.send_sync(widget, DropdownListMessage::Selection(*chosen)),
        Kind::Color(color) => ui.send_sync(widget, ColorFieldMessage::Color(*color)),
        Kind::Frame(target) => ui.send_sync(widget, ImageMessage::Texture(Some(target.clone()))),
        Kind::Stack | Kind::Wrap | Kind::Grid(..) | Kind::Scroll(_) | Kind::Panel => {}
        Kind::Thumbnail(_) => {}
    }
}

/// Gives a long dropdown all its options, as it opens.
pub(super) fn unfold(ui: &mut UserInterface, widget: Handle<UiNode>, kind: &Kind) {
    let (Kind::Choice(labels, chosen), Ok(dropdown)) =
        (kind, ui.try_get_of_type::<DropdownList>(widget))
    else {
        return;
    };
    if dropdown.items.len() < labels.len() {
        let list = *dropdown.list_view;
        ui.send(list, WidgetMessage::Height(LONG_CHOICE_HEIGHT));
        // With no width, its scroll bar is out of sight.
        ui.send(list, WidgetMessage::Width(dropdown.actual_local_size().x.max(LONG_CHOICE_WIDTH)));
        let items = options(&mut ui.build_ctx(), labels);
        // Set directly, since a change of selection would close the popup.
        ui[list].selection = Vec::from_iter(*chosen);
        if let Ok(dropdown) = ui.try_get_mut_of_type::<DropdownList>(widget) {
            *dropdown.selection = *chosen;
        }
        ui.send_sync(widget, DropdownListMessage::Items(items));
    }
}

pub(super) fn restyle(
    ui: &mut UserInterface,
    widget: Handle<UiNode>,
    kind: &Kind,
    old: &Styling,
    new: &Styling,
) {
    let mut changes = Vec::new();
    if old.tooltip != new.tooltip {
        let make = || make_simple_tooltip(&mut ui.build_ctx(), &new.tooltip);
        changes.push(WidgetMessage::Tooltip((!new.tooltip.is_empty()).then(make)));
    }
    if old.name != new.name {
        ui.node_mut(widget).set_name(&new.name);
    }
    let ink = || match kind {
        Kind::Text(..) => WidgetMessage::Foreground(brush(&ui.style, new.ink)),
        _ => WidgetMessage::Background(brush(&ui.style, new.ink)),
    };
    let others = [
        (old.ink != new.ink).then(ink),
        (old.margin != new.margin).then_some(WidgetMessage::Margin(new.margin)),
        (old.width != new.width).then_some(WidgetMessage::Width(new.width.unwrap_or(f32::NAN))),
        (old.height != new.height).then_some(WidgetMessage::Height(new.height.unwrap_or(f32::NAN))),
        (old.is_disabled != new.is_disabled).then_some(WidgetMessage::Enabled(!new.is_disabled)),
        (old.is_faded != new.is_faded)
            .then_some(WidgetMessage::Opacity(new.is_faded.then_some(FADED))),
    ];
    for change in changes.into_iter().chain(others.into_iter().flatten()) {
        ui.send(widget, change);
    }
}

/// The widget that an element's children hang under.
pub(super) fn content_slot(ui: &UserInterface, widget: Handle<UiNode>) -> Handle<UiNode> {
    ui.try_get_of_type::<Button>(widget).map_or(widget, |button| *button.decorator)
}

/// What the user did to the message's widget, if that is what the message tells.
pub(super) fn event(message: &UiMessage, ui: &UserInterface) -> Option<Event> {
    if message.direction() != MessageDirection::FromWidget
        || message.delivery_mode == DeliveryMode::SyncOnly
    {
        return None;
    }
    Some(if let Some(ButtonMessage::Click) = message.data() {
        Event::Click
    } else if let Some(TextMessage::Text(text)) = message.data() {
        Event::Text(text.clone())
    } else if let Some(SearchBarMessage::Text(text)) = message.data() {
        Event::Text(text.clone())
    } else if let Some(&NumericUpDownMessage::<f32>::Value(value)) = message.data() {
        Event::Number(value)
    } else if let Some(&ScrollBarMessage::Value(value)) = message.data() {
        Event::Number(value)
    } else if let Some(&CheckBoxMessage::Check(is_on)) = message.data() {
        Event::Check(is_on?)
    } else if let Some(&DropdownListMessage::Selection(index)) = message.data() {
        Event::Choice(index?)
    } else if let Some(&ColorFieldMessage::Color(color)) = message.data() {
        Event::Color(color)
    } else if let Some(&WidgetMessage::Drop(item)) = message.data() {
        Event::Drop(ui.try_get_of_type::<AssetItem>(item).ok()?.relative_path().ok()?)
    } else {
        return None;
    })
}

fn options(ctx: &mut BuildContext, labels: &[String]) -> Vec<Handle<UiNode>> {
    labels.iter().map(|label| make_dropdown_list_option(ctx, label)).collect()
}

fn borderless(base: WidgetBuilder) -> BorderBuilder {
    BorderBuilder::new(base).with_stroke_thickness(Thickness::zero().into())
}

fn dimension(extent: &Extent) -> GridDimension {
    match *extent {
        Extent::Own => GridDimension::auto(),
        Extent::Rest => GridDimension::stretch(),
        Extent::Pixels(pixels) => GridDimension::strict(pixels),
    }
}

fn brush(style: &StyleResource, ink: Option<Ink>) -> StyledProperty<Brush> {
    match ink {
        Some(Ink::Theme(name)) => style.property(name),
        Some(Ink::Solid(color)) => Brush::Solid(color).into(),
        None => Brush::Solid(Color::TRANSPARENT).into(),
    }
}
