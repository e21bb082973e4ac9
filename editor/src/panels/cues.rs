//! The cues that the sound player plays.

use super::{
    fields::*,
    slots::{browse, only, slot},
    surface_list::adder,
};
use crate::{edits::Lens, model::Model, project::AssetKind, ui::*};
use fyrox_impacts::{ranges, AssetRef, Cue};
use std::rc::Rc;

const SOUND: &[AssetKind] = &[AssetKind::Sound];

pub(super) fn cues_tab(model: &Model) -> Element {
    let selected = model.selection.cue;
    let cues: Vec<_> = model.data().cues.iter().enumerate().collect();
    let rows = list("cue list", &model.viewports, &cues, LINE, Some(selected), |&(index, cue)| {
        tile(text(&cue.id))
            .name(format!("cue {}", cue.id))
            .selected(index == selected)
            .on_click(move |model| (model.selection.cue, model.selection.field) = (index, None))
    });
    let pane = column([
        panel(Ink::WELL, [rows]).margin(1.0).fill(),
        adder("Type a name to add a cue", Model::add_cue).name("new cue"),
        button("Delete", Model::delete_cue).enabled(!cues.is_empty()),
    ]);
    let help = "A cue is what the sound player plays for a hit. Add one here, or drop a sound on a surface.";
    let form =
        cues.get(selected).map_or_else(|| stack([paragraph(help)]), |&(_, cue)| form(model, cue));
    panes([pane.span(220.0), form.fill()])
}

fn form(model: &Model, cue: &Cue) -> Element {
    let index = model.selection.cue;
    let lens = Lens::cue(index);
    let clips = cue.clips.iter().enumerate().map(|(place, clip)| {
        let lens = lens.clone();
        let store = move |model: &mut Model, clip: Option<AssetRef>| {
            lens.edit(model, "change a clip", |cue| {
                _ = cue.clips.splice(place..cue.clips.len().min(place + 1), clip)
            });
        };
        field(model, format!("clips[{place}]"), "", "")
            .showing(slot(SOUND)(Some(clip.clone()), Rc::new(store)))
    });
    let adder = lens.clone();
    let add = only(SOUND, move |model, clip| {
        _ = adder.edit(model, "add a clip", |cue| cue.clips.push(clip))
    });
    let dial = |range, step| Dial { range, step, decimals: 2 };
    let fields =
        [
            field(model, "id", "Id", "The name that surfaces and rows use").showing(input(
                &cue.id,
                "",
                move |model, id| model.rename_cue(index, &id),
            )),
            field(model, "gain", "Gain", "The volume. 1 plays a clip as it is.").value(
                cue.gain,
                lens.to(|cue| &mut cue.gain),
                amount(dial(ranges::GAIN, 0.05)),
            ),
            field(model, "pitch", "Random pitch", "The least and greatest factor on the pitch")
                .value(cue.pitch, lens.to(|cue| &mut cue.pitch), span(dial(ranges::PITCH, 0.05))),
            field(model, "radius", "Radius, m", "Metres within which it is at full volume").value(
                cue.radius,
                lens.to(|cue| &mut cue.radius),
                amount(dial(ranges::RADIUS, 1.0)),
            ),
            field(model, "bus", "Bus", "The name of the scene's audio bus to play on").value(
                cue.bus.clone(),
                lens.to(|cue| &mut cue.bus),
                words,
            ),
            field(model, "clips", "Clips", "Each hit picks one at random").showing(row([
                text("Drop sounds here").ink(Ink::FAINT).fill(),
                browse("Add...", SOUND, add.clone()),
            ])),
            stack(clips),
        ];
    scroll(stack(fields)).name("cue form").on_drop(move |model, path| add(model, path))
}
