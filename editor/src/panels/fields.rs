//! The lines of a form, and the editors that go in them.

use crate::{edits::Lens, model::Model, ui::*};
use fyrox_impacts::{ranges, Setting, Spin, Wrap};
use std::{ops::RangeInclusive, rc::Rc};

const LABEL_WIDTH: f32 = 126.0;
const RESET_WIDTH: f32 = 68.0;

pub(super) const METRES: Dial = Dial { range: ranges::SIZE, step: 0.01, decimals: 3 };
pub(super) const SECONDS: Dial = Dial { range: ranges::LIFETIME, step: 1.0, decimals: 3 };
pub(super) const FACTOR: Dial = Dial { range: ranges::FACTOR, step: 0.05, decimals: 3 };
pub(super) const OVERLAP: Dial = Dial { range: ranges::OVERLAP, step: 0.05, decimals: 2 };
pub(super) const PART: Dial = Dial { range: ranges::UNIT, step: 0.05, decimals: 2 };

/// Stores an editor's new value.
pub(super) type Store<T> = Rc<dyn Fn(&mut Model, T)>;

/// Makes the widgets for a value.
pub(super) trait Editor<T>: FnOnce(T, Store<T>) -> Element {}

impl<T, F: FnOnce(T, Store<T>) -> Element> Editor<T> for F {}

/// One line of a form.
pub(super) struct Field<'a> {
    model: &'a Model,
    /// As the file spells it, and as problems name it.
    name: String,
    label: &'static str,
    tip: &'static str,
}

pub(super) fn field<'a>(
    model: &'a Model,
    name: impl Into<String>,
    label: &'static str,
    tip: &'static str,
) -> Field<'a> {
    Field { model, name: name.into(), label, tip }
}

impl Field<'_> {
    pub fn showing(self, editor: Element) -> Element {
        self.line(editor, gap())
    }

    pub fn value<T: 'static>(self, value: T, lens: Lens<T>, editor: impl Editor<T>) -> Element {
        let editor = editor(value, Rc::new(lens.setter(self.label)));
        self.showing(editor)
    }

    /// Shows `folded`, faintly while it is not the field's `own`.
    pub fn inheritable<T: 'static>(
        self,
        (own, folded): (Option<T>, T),
        lens: Lens<Option<T>>,
        editor: impl Editor<T>,
    ) -> Element {
        let set = lens.setter(self.label);
        let reset = set.clone();
        let editor = editor(folded, Rc::new(move |model, value| set(model, Some(value))));
        self.resettable(own.is_some(), editor, move |model| reset(model, None))
    }

    /// Like [`Self::inheritable`], for a field that can also say "none".
    pub fn setting<T: 'static, Own>(
        self,
        (own, folded): (&Setting<Own>, Option<T>),
        lens: Lens<Setting<T>>,
        editor: impl Editor<Option<T>>,
    ) -> Element {
        let set = lens.setter(self.label);
        let reset = set.clone();
        let store = move |model: &mut Model, value: Option<T>| {
            set(model, value.map_or(Setting::None, Setting::Set))
        };
        let is_own = !matches!(own, Setting::Inherit);
        self.resettable(is_own, editor(folded, Rc::new(store)), move |model| {
            reset(model, Setting::Inherit)
        })
    }

    fn resettable(
        self,
        is_own: bool,
        editor: Element,
        reset: impl Fn(&mut Model) + 'static,
    ) -> Element {
        let reset = button(if is_own { "Reset" } else { "inherited" }, reset);
        let reset = reset.name(format!("{}.reset", self.name)).enabled(is_own);
        self.line(editor.faded(!is_own), stack([reset]))
    }

    fn line(self, editor: Element, reset: Element) -> Element {
        let is_sought = self.model.selection.field.as_ref() == Some(&self.name);
        let label = stack([text(self.label).height(LINE)]);
        let line = row([label.span(LABEL_WIDTH), editor.fill(), reset.span(RESET_WIDTH)]);
        let ink = if is_sought { Ink::ACCENT } else { Ink::CLEAR };
        panel(ink, [line]).name(self.name).tip(self.tip).sought(is_sought)
    }
}

pub(super) fn heading(title: impl Into<String>) -> Element {
    panel(Ink::BAND, [text(title).height(LINE - 2.0)]).margin(2.0)
}

pub(super) fn amount(dial: Dial) -> impl Editor<f32> {
    move |value, store: Store<f32>| number(value, dial, move |model, value| store(model, value))
}

pub(super) fn count(range: RangeInclusive<u32>) -> impl Editor<u32> {
    let dial = Dial { range: *range.start() as f32..=*range.end() as f32, step: 1.0, decimals: 0 };
    move |value, store: Store<u32>| {
        number(value as f32, dial, move |model, value| store(model, value.round() as u32))
    }
}

/// Each end pushes the other along, so the least is never above the greatest.
pub(super) fn span(dial: Dial) -> impl Editor<(f32, f32)> {
    move |(least, most): (f32, f32), store: Store<(f32, f32)>| {
        let store_most = store.clone();
        row([
            number(least, dial.clone(), move |model, new| store(model, (new, most.max(new))))
                .fill(),
            text("to"),
            number(most, dial, move |model, new| store_most(model, (least.min(new), new))).fill(),
        ])
    }
}

pub(super) fn flag(is_on: bool, store: Store<bool>) -> Element {
    check(is_on, move |model, is_on| store(model, is_on))
}

pub(super) fn words(text: String, store: Store<String>) -> Element {
    input(&text, "", move |model, text| store(model, text.trim().to_owned()))
}

pub(super) fn one_of<T: Clone + PartialEq + 'static>(
    options: impl IntoIterator<Item = (impl Into<String>, T)>,
) -> impl Editor<T> {
    move |value, store: Store<T>| choice(options, &value, move |model, value| store(model, value))
}

/// A tick box before an editor, which shows `unset` while the box is clear.
pub(super) fn optional<T: Clone + 'static>(
    unset: T,
    editor: impl Editor<T>,
) -> impl Editor<Option<T>> {
    move |value: Option<T>, store: Store<Option<T>>| {
        let (is_set, value) = (value.is_some(), value.unwrap_or(unset));
        let (start, toggle) = (value.clone(), store.clone());
        let editor = editor(value, Rc::new(move |model, value| store(model, Some(value))));
        let tick = check(is_set, move |model, is_on| toggle(model, is_on.then(|| start.clone())));
        row([tick, editor.enabled(is_set).fill()])
    }
}

/// The registry's surfaces, or none.
pub(super) fn surface_or_none(model: &Model) -> impl Editor<Option<String>> + '_ {
    |id: Option<String>, store| {
        let ids =
            model.data().surfaces.iter().map(|surface| (&*surface.id, Some(surface.id.clone())));
        let named = id.and_then(|id| Some(model.data().surface(&id)?.id.clone()));
        one_of([("(none)", None)].into_iter().chain(ids))(named, store)
    }
}

pub(super) const SPINS: [(&str, Spin); 3] =
    [("Random", Spin::Random), ("Fixed", Spin::Fixed), ("Along the hit", Spin::AlongDirection)];

pub(super) const WRAPS: [(&str, Wrap); 3] =
    [("For blasts", Wrap::Blasts), ("Always", Wrap::Always), ("Never", Wrap::Never)];

/// The fields that surfaces and rows both have.
pub(super) fn scale(model: &Model) -> Field<'_> {
    field(model, "scale", "Random scale", "The least and greatest random factor on the size")
}

pub(super) fn overlap(model: &Model) -> Field<'_> {
    let tip = "The part of a decal that may hang over an edge.\n0.5 accepts every decal.";
    field(model, "allowed_edge_overlap", "Edge overlap", tip)
}

pub(super) fn spin(model: &Model) -> Field<'_> {
    field(
        model,
        "spin",
        "Spin",
        "How each decal is turned on the wall.\nFootprints always face forward.",
    )
}

pub(super) fn wrapping(model: &Model) -> Field<'_> {
    let tip =
        "When a batched decal bends round corners,\nand on to whatever stands within its reach";
    field(model, "wrap", "Wraps corners", tip)
}
