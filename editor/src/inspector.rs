//! Gives the Inspector's surface ids a dropdown. Other strings keep the editor that they had.

use crate::{
    model::Model,
    panels::surface_picker,
    ui::{Thumbnails, View},
};
use fyrox::{
    core::{parking_lot::Mutex, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    gui::{
        inspector::{
            editors::{
                string::StringPropertyEditorDefinition, PropertyEditorBuildContext,
                PropertyEditorDefinition, PropertyEditorDefinitionContainer,
                PropertyEditorInstance, PropertyEditorMessageContext,
                PropertyEditorTranslationContext,
            },
            InspectorError, PropertyChanged,
        },
        message::UiMessage,
        stack_panel::StackPanelBuilder,
        text::TextMessage,
        widget::WidgetBuilder,
        UiNode, UserInterface,
    },
};
use fyrox_impacts::SurfaceMarker;
use std::{any::TypeId, sync::Arc};

/// The ids that the Inspector has been given since they were last shown, by widget.
type Arrivals = Arc<Mutex<Vec<(Handle<UiNode>, String)>>>;

#[derive(Debug)]
struct Definition {
    other_strings: Box<dyn PropertyEditorDefinition>,
    arrivals: Arrivals,
}

impl PropertyEditorDefinition for Definition {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<String>()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        if ctx.property_info.tag != SurfaceMarker::ID_TAG {
            return self.other_strings.create_instance(ctx);
        }
        let host = StackPanelBuilder::new(WidgetBuilder::new()).build(ctx.build_context).to_base();
        self.arrivals.lock().push((host, ctx.property_info.cast_value::<String>()?.clone()));
        Ok(PropertyEditorInstance::simple(host))
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        if ctx.property_info.tag != SurfaceMarker::ID_TAG {
            return self.other_strings.create_message(ctx);
        }
        self.arrivals
            .lock()
            .push((ctx.instance, ctx.property_info.cast_value::<String>()?.clone()));
        Ok(None)
    }

    /// A picker reports as a text box does.
    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        let (environment, definition_container) =
            (ctx.environment.clone(), ctx.definition_container.clone());
        let copy = PropertyEditorTranslationContext { environment, definition_container, ..ctx };
        self.other_strings
            .translate_message(ctx)
            .or_else(|| StringPropertyEditorDefinition.translate_message(copy))
    }
}

pub(crate) struct Pickers {
    arrivals: Arrivals,
    shown: FxHashMap<Handle<UiNode>, (View, String)>,
}

impl Pickers {
    pub fn new(editors: &PropertyEditorDefinitionContainer) -> Self {
        let arrivals = Arrivals::default();
        let mut definitions = editors.definitions_mut();
        // The entry keeps its owner, so that reloading a game's library does not take it for the game's.
        if let Some(entry) = definitions.get_mut(&TypeId::of::<String>()) {
            let other_strings = std::mem::replace(
                &mut entry.property_editor,
                Box::new(StringPropertyEditorDefinition),
            );
            entry.property_editor =
                Box::new(Definition { other_strings, arrivals: arrivals.clone() });
        }
        Self { arrivals, shown: FxHashMap::default() }
    }

    pub fn has_arrivals(&self) -> bool {
        !self.arrivals.lock().is_empty()
    }

    pub fn show(&mut self, model: &Model, ui: &mut UserInterface, thumbnails: &mut Thumbnails) {
        for (host, id) in self.arrivals.lock().drain(..) {
            self.shown.entry(host).or_insert_with(|| (View::new(host), String::new())).1 = id;
        }
        self.shown.retain(|&host, _| ui.is_valid_handle(host));
        for (&host, (view, id)) in &mut self.shown {
            let sender = ui.sender();
            let store = move |_: &mut Model, id| {
                // The receiver is the interface that is calling this.
                let _ = sender.send(UiMessage::from_widget(host, TextMessage::Text(id)));
            };
            view.show(surface_picker(model, id, store), ui, thumbnails);
        }
    }

    pub fn handle_ui_message(
        &mut self,
        message: &UiMessage,
        ui: &mut UserInterface,
        model: &mut Model,
    ) {
        self.shown.values_mut().for_each(|(view, _)| view.handle_ui_message(message, ui, model));
    }
}
